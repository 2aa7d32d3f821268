//! Clicks through the wizard as a user would. Only `screenshots` needs a renderer; none needs a display.

mod entry_points;
mod figures;
mod input_types;
mod problems;
mod projects;
mod screenshots;
mod speed;
mod trace;
mod user;
mod walkthrough;
