//! The interpreter from outside: self-checking MATLAB scripts, error reports, figures and the host's hooks.

mod errors;
mod figures;
mod host;
mod misuse;
mod scripts;
mod support;
