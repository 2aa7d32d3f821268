//! A project's MATLAB code at work: found, interpreted, compiled, and called in its generated form.

mod code;
mod console;
mod entry;
mod globals;
mod places;
mod runnable;
mod sources;

pub(crate) use code::Code;
pub use console::use_figure_saver;
pub(crate) use console::{Answer, Console, Reference};
pub(crate) use entry::{Call, EntryPoint};
pub(crate) use globals::Globals;
pub(crate) use places::Places;
pub(crate) use runnable::Runnable;
pub(crate) use sources::{Sources, blocks};
