//! Questions about the IR that several passes ask. Nothing here changes a statement.

mod accumulations;
mod cost;
mod dependence;
mod effects;
mod liveness;
mod reductions;
mod rows;

pub use accumulations::{Accumulations, accumulations};
pub use cost::{operation, operations, work};
pub use dependence::{Obstacle, Verdict, judge, linear, scattered};
pub use effects::{Effects, Locs, exposed, outliving, shows_its_order, unsure_arrays};
pub use liveness::Liveness;
pub use reductions::{Reduction, is_folded, keeping_reductions, reads_of, reductions};
pub use rows::{offset_in_row, own_row};
