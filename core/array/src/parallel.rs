//! Spreads work on large arrays over the cores. The pieces depend on sizes alone, so results repeat.

/// Less work than this, counted in simple operations, is not worth waking a thread for.
const GRAIN: usize = 1 << 17;

/// Calls `work(first, piece)` on pieces of `items` that are whole groups of `group` items; `first` is the number of
/// the piece's first group. `cost` is roughly the number of operations that one group takes.
pub fn for_pieces<T: Send>(items: &mut [T], group: usize, cost: usize, work: &(dyn Fn(usize, &mut [T]) + Sync)) {
    if !items.is_empty() {
        split(0, items, group, (GRAIN / cost.max(1)).max(1), work);
    }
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
