//! From how often each part of a kernel ran to the bytes and operations of the whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Line, Operations};

/// An addition takes about as long as moving this many bytes, on the cards where both are fast.
const BYTES_PER_OPERATION: f64 = 0.25;

/// The counters of a build with [`super::Probes::Counts`].
#[derive(Clone, Debug, Default)]
pub struct Counters(pub(super) Vec<Region>);

/// Statements of a kernel that always run together, and what they do each time.
#[derive(Clone, Debug, Default)]
pub(super) struct Region {
    pub step: usize,
    /// Otherwise the whole grid runs it in step, and it is counted once.
    pub is_shared_out: bool,
    pub operations: BTreeMap<Line, Operations>,
    pub accesses: Vec<Access>,
}

#[derive(Clone, Debug)]
pub(super) struct Access {
    pub line: Line,
    pub array: usize,
    pub bytes: f64,
    pub writes: bool,
    pub strided: bool,
    /// The counter of the grid's code around it. Each time that runs, the array may have to come from memory again.
    pub pass: usize,
}

/// What a kernel or a library call did in one call of the function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// What has to pass between the chip and its memory, if a pass fetches no element twice.
    pub read_bytes: f64,
    pub written_bytes: f64,
    /// What the threads load and store, repeats included; and the part of that which is not coalesced.
    pub accessed_bytes: f64,
    pub strided_bytes: f64,
    pub operations: Operations,
    /// What the threads of a warp that took another path could have done meanwhile.
    pub idle_operations: f64,
    /// An estimate of how the work divides among the lines that were fused. The shares add up to one.
    pub shares: Vec<(Line, f64)>,
}

impl Counters {
    /// Two for each region: the threads that ran it, and the others of their warps.
    pub fn count(&self) -> usize {
        2 * self.0.len()
    }

    /// `counts` has a total for each counter, and `bytes_of` gives the mean size of an array at this step.
    pub fn work(&self, step: usize, counts: &[u64], bytes_of: impl Fn(usize) -> f64) -> Work {
        let (mut work, mut weights) = (Work::default(), BTreeMap::<&Line, f64>::new());
        let mut traffic = BTreeMap::<_, Vec<(&Line, f64)>>::new();
        for (region, counts) in self.0.iter().zip(counts.chunks(2)).filter(|(region, _)| region.step == step) {
            let (count, idle) = (counts[0] as f64, counts[1] as f64);
            for (line, &operations) in &region.operations {
                work.operations.add(operations, count);
                work.idle_operations += if region.is_shared_out { operations.total() * idle } else { 0.0 };
                *weights.entry(line).or_default() += operations.total() * count * BYTES_PER_OPERATION;
            }
            for access in &region.accesses {
                let bytes = access.bytes * count;
                work.accessed_bytes += bytes;
                work.strided_bytes += if access.strided { bytes } else { 0.0 };
                traffic.entry((access.array, access.writes, access.pass)).or_default().push((&access.line, bytes));
            }
        }
        for ((array, writes, pass), accesses) in traffic {
            let accessed: f64 = accesses.iter().map(|access| access.1).sum();
            let moved = accessed.min(bytes_of(array) * counts[2 * pass] as f64);
            *(if writes { &mut work.written_bytes } else { &mut work.read_bytes }) += moved;
            for (line, bytes) in accesses.into_iter().filter(|access| access.1 > 0.0) {
                *weights.entry(line).or_default() += moved * bytes / accessed;
            }
        }
        weights.retain(|_, weight| *weight > 0.0);
        let total: f64 = weights.values().sum();
        work.shares = weights.into_iter().map(|(line, weight)| (line.clone(), weight / total)).collect();
        work
    }
}
