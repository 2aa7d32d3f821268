//! Questions about the IR that several passes ask. Nothing here changes a statement.

mod cost;
mod dependence;
mod effects;
mod liveness;
mod reductions;
mod rows;

pub use cost::{operation, operations, work};
pub use dependence::{Obstacle, Verdict, accumulations, judge, linear};
pub use effects::{Effects, Locs, exposed, outliving, unsure_arrays};
pub use liveness::Liveness;
pub use reductions::{Reduction, is_folded, keeping_reductions, reductions};
pub use rows::{offset_in_row, own_row};
