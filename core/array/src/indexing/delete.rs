use super::{Region, Selection, Subscript, end_value, selection::select_existing, true_positions};
use crate::{Dims, Error, Result, Value, memory};

/// `target(subscripts) = []`
pub fn delete(target: &mut Value, subscripts: &[Subscript]) -> Result<()> {
    let old = target.dims();
    let count = subscripts.len();
    let removed = select_existing(old, subscripts)?;
    let mut kept: Vec<Selection> = (0..count).map(|k| Selection::span(0, end_value(old, k, count))).collect();
    let mut partial = Vec::new();
    for k in (0..count).filter(|&k| !subscripts[k].is_colon()) {
        partial.push((k, complement(&removed[k], kept[k].count())?));
    }
    // A subscript that lists its whole dimension is as good as a colon, unless all do.
    if partial.iter().any(|(_, rest)| rest.count() > 0) {
        partial.retain(|(_, rest)| rest.count() > 0);
    } else {
        partial.truncate(1);
    }
    let (dim, rest) = partial.pop().unwrap_or((0, Selection::span(0, 0)));
    let removes_nothing = removed.iter().any(|selection| selection.count() == 0);
    if count == 0 || (removes_nothing && (count == 1 || !partial.is_empty())) {
        return Ok(());
    }
    if !partial.is_empty() {
        let message = "deletion must leave a rectangle: all subscripts but one must be `:`";
        return Err(Error::new("MATLAB:null_assignment_multiple_indices", message));
    }
    kept[dim] = rest;
    let dims = match (subscripts, &old[..]) {
        ([only], _) if only.is_colon() => Dims::matrix(0, 0),
        ([_], [rows, 1]) if *rows != 1 => Dims::matrix(kept[0].count(), 1),
        ([_], _) => Dims::matrix(1, kept[0].count()),
        _ if dim + 1 < count => old.with(dim, kept[dim].count()),
        _ => kept.iter().map(Selection::count).collect(),
    };
    *target = Region::new(old, kept).read(target, dims)?;
    Ok(())
}

fn complement(selection: &Selection, extent: usize) -> Result<Selection> {
    let mut stays = memory::filled(extent, true)?;
    (0..selection.count()).for_each(|k| stays[selection.at(k)] = false);
    Ok(Selection::list(true_positions(&stays)?))
}
