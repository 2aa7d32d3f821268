//! Computes an array directly in the variable that it is moved to, in place where only the same element is read.

use super::Context;
use crate::analysis::{Effects, own_row};
use crate::ir::{Block, Graph, Kind, Loc, Stmt, Touch, contains, each_block, walk, walk_mut};

pub fn update_in_place(context: &mut Context, body: &mut Block) {
    coalesce(context, body, 1);
}

/// Only for loops over whole rows. Any other that is left writes a new array for a reason.
pub fn update_moved_rows(context: &mut Context, body: &mut Block) {
    coalesce(context, body, 2);
}

/// A loop works in place if each of its trips has at least `least` elements to itself.
fn coalesce(context: &mut Context, body: &mut Block, least: usize) {
    let ir = &mut *context.ir;
    each_block(body, &mut |block| {
        let mut effects: Vec<_> = block.iter().map(Effects::of_stmt).collect();
        for at in 0..block.len() {
            let Kind::Copy { to, from, last: true, .. } = block[at].kind else { continue };
            let Some(start) = block[..at].iter().rposition(|stmt| defines(stmt, from)).filter(|_| to != from) else {
                continue;
            };
            let users: Vec<_> = (start..at).filter(|&k| effects[k].touches(to)).collect();
            let in_place = match users[..] {
                _ if effects[start..at].iter().any(|between| between.escapes) => continue,
                // After an error, a persistent variable still has its old value.
                _ if ir[to].lasting && contains(&block[start..at], &Kind::can_fail) => continue,
                [] => false,
                [only] if only == start && matches!(block[start].kind, Kind::Copy { .. }) => false,
                [only]
                    if matches!(block[start].kind, Kind::Alloc { .. })
                        && elementwise(&mut ir.graph, &block[only], [to, from], least) =>
                {
                    if (start + 1..only).any(|k| effects[k].touches(from)) {
                        continue;
                    }
                    true
                }
                _ => continue,
            };
            walk_mut(&mut block[start..=at], &mut |stmt| {
                stmt.kind.rename_locs(|loc, _| if loc == from { to } else { loc })
            });
            if in_place {
                // The allocation goes the way of the copy, which is now of an array to itself.
                block[start].kind = block[at].kind.clone();
            }
            (start..=at).for_each(|k| effects[k] = Effects::of_stmt(&block[k]));
        }
        block.retain(|stmt| !is_self_copy(stmt));
    });
}

fn defines(stmt: &Stmt, array: Loc) -> bool {
    let mut found = false;
    stmt.kind.touches(|loc, touch| found |= loc == array && touch == Touch::Define);
    found && !is_self_copy(stmt)
}

fn is_self_copy(stmt: &Stmt) -> bool {
    matches!(stmt.kind, Kind::Copy { to, from, .. } if to == from)
}

/// Whether a loop reads each element of `old` only just before it stores the same element of `new`.
fn elementwise(graph: &mut Graph, stmt: &Stmt, [old, new]: [Loc; 2], least: usize) -> bool {
    let Kind::For(own) = &stmt.kind else { return false };
    let [Some(before), Some(after)] = [old, new].map(|array| own_row(graph, own, array)) else { return false };
    let alike = before.scale == after.scale && before.offsets.iter().all(|offset| after.offsets.contains(offset));
    let mut fits = alike && after.covered.is_some() && before.len == after.covered && after.offsets.len() >= least;
    let mut stored = Vec::new();
    walk(&own.body, &mut |inner| match inner.kind.access() {
        Some((array, place)) if array == old => {
            fits &= matches!(inner.kind, Kind::Load { .. }) && !stored.contains(&graph.position(place))
        }
        Some((array, place)) if array == new => {
            fits &= own.body.iter().any(|top| std::ptr::eq(top, inner));
            stored.push(graph.position(place));
        }
        _ => {}
    });
    fits
}
