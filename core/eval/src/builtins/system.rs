//! The clock and the machine.

use std::sync::LazyLock;
use std::time::Instant;

use super::call::{Native, effect, one};

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub const NATIVES: &[Native] = &[effect("m2c.now", 0..=0, |_, _| one(START.elapsed().as_secs_f64()))];
