//! The facade: projects, and the steps that the wizard, the command line and `codegen` scripts all call.
//!
//! Every step takes a [`Project`] and a [`Job`]. Generated code never runs in this process, only in a worker.

mod build;
mod error;
mod files;
mod job;
mod machine;
mod project;
pub mod report;
mod script;
mod session;
mod steps;
mod values;
mod worker;

pub use build::{FIND_RACES, Resources};
pub use error::*;
pub use files::{SourceFile, write_atomically};
pub use job::{Event, Job};
pub use machine::{Allocator, Toolkit, install_toolkit};
pub use mat2cuda_array::Class;
pub use mat2cuda_compile::metrics::Line;
pub use mat2cuda_compile::{ArrayType, Dim, RemarkKind};
pub use mat2cuda_eval::figure;
pub use mat2cuda_syntax as syntax;
pub use project::*;
pub use session::use_figure_saver;
pub use steps::*;
pub use values::OutputView;
pub use worker::{Ceilings, Times, WORKER_FLAG, serve_as_worker, use_worker};
