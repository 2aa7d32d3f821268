//! Spreads work over the cores and over wide registers. Neither changes a result.

/// Less work than this, counted in simple operations, is not worth waking a thread for.
const GRAIN: usize = 1 << 17;

/// Calls `work(first, piece)` on pieces of `items` that are whole groups of `group` items; `first` is the number of
/// the piece's first group. `cost` is roughly the number of operations that one group takes.
pub fn for_pieces<T: Send>(items: &mut [T], group: usize, cost: usize, work: &(dyn Fn(usize, &mut [T]) + Sync)) {
    if !items.is_empty() {
        split(0, items, group, (GRAIN / cost.max(1)).max(1), work);
    }
}

/// Shares out the results of folding an array of `height` x `length` x anything along its second dimension. Calls
/// `work(start, results)` for runs of neighbouring rows; `start` is the position of the run's first element.
pub(crate) fn for_rows<T: Send>(
    results: &mut [T],
    height: usize,
    length: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    // A run of few rows would read a little of every cache line.
    let cost = if height == 1 { length } else { length.min(GRAIN / 512) };
    for_pieces(results, 1, cost, &|first, mut piece| {
        let (mut slab, mut row) = (first / height, first % height);
        while !piece.is_empty() {
            let (run, rest) = piece.split_at_mut((height - row).min(piece.len()));
            work(slab * height * length + row, run);
            (slab, row, piece) = (slab + 1, 0, rest);
        }
    });
}

fn split<T: Send>(first: usize, items: &mut [T], group: usize, most: usize, work: &(dyn Fn(usize, &mut [T]) + Sync)) {
    let groups = items.len() / group;
    if groups <= most {
        return work(first, items);
    }
    let (left, right) = items.split_at_mut(groups / 2 * group);
    join(&mut || split(first, left, group, most, work), &mut || split(first + groups / 2, right, group, most, work));
}

/// Not generic, so that rayon's machinery is compiled once.
fn join(left: &mut (dyn FnMut() + Send), right: &mut (dyn FnMut() + Send)) {
    rayon::join(left, right);
}

/// Evaluates a loop with AVX2 where the processor has it. What the loop calls must be inlined to gain from that.
macro_rules! widely {
    ($body:expr) => {
        $crate::parallel::with_wide_registers(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use widely;

#[inline(always)]
pub(crate) fn with_wide_registers<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}
