//! What each report says.

mod comparison;
mod generation;
mod profile;
