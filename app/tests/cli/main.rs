//! Runs the `mat2cuda` program as a user would. A test that needs nvcc, Octave, CMake or Python skips without it.

mod builds;
mod cases;
mod checking;
mod clients;
mod copies;
mod entry_points;
mod failures;
mod foreign;
mod fourier;
mod interruptions;
mod profiles;
mod projects;
mod races;
mod recording;
mod reports;
mod scripts;
mod shell;
mod text;
