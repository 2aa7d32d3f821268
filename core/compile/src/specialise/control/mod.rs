//! Control flow: branches, jumps and loops, and the merging of values that they cause.

mod branch;
mod fills;
mod liveness;
mod loops;
mod versions;

pub(super) use branch::Target;
pub(super) use fills::Fills;
pub(super) use liveness::Liveness;
pub(super) use loops::LoopContext;
pub(super) use versions::Assumptions;
