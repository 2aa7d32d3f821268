//! Clicks through the wizard as a user would. Only `screenshots` needs a renderer; none needs a display.

mod entry_points;
mod figures;
mod input_types;
mod problems;
mod profile;
mod projects;
mod screenshots;
mod trace;
mod user;
mod walkthrough;
