//! The steps. Each blocks until it is done, so call it off the UI thread; none changes or saves the project.

mod card;
mod check;
mod custom;
mod define;
mod diagnose;
mod doctor;
mod fingerprint;
mod generate;
mod judge;
mod listing;
mod options;
mod output;
mod package;
mod profile;
mod record;
mod results;
mod run;
mod screen;
mod target;

pub use card::{Gpu, usable_gpu};
pub use check::{Check, CheckOptions, check, verify};
pub use define::autodefine;
pub use doctor::{Finding, doctor};
pub use generate::{Generated, compile_command, generate, kernel_resources};
pub use listing::{Kernel, Listing, Remark};
pub use package::package;
pub use profile::{
    Advice, Bound, KernelFigures, LineTime, Profile, ProfileOptions, Recording, Topic, call_for_nsight, profile,
    record_on_cpu,
};
pub(crate) use profile::{profile_call, ratio};
pub(crate) use record::last_built_in;
pub use record::last_generated;
pub use results::{keeping_results, last_results};
pub use run::{Script, run};
pub use screen::screen;
pub(crate) use target::load_generated;
