//! Moves maps that a loop would compute alike on every trip to before the loop. Fusion then weighs, as for any other
//! map, whether to compute the elements where they are used after all.

use super::Context;
use crate::analysis::Effects;
use crate::ir::{Block, Graph, Ir, Kind, Map, Stmt, contains, walk};

pub fn hoist_maps(context: &mut Context, body: &mut Block) {
    hoist_in(context.ir, body);
}

fn hoist_in(ir: &mut Ir, block: &mut Block) {
    for mut stmt in std::mem::take(block) {
        stmt.kind.blocks_mut().for_each(|inner| hoist_in(ir, inner));
        let own = match &mut stmt.kind {
            Kind::Scope(_, body) => body.last_mut(),
            _ => Some(&mut stmt),
        };
        let hoisted =
            own.filter(|own| matches!(own.kind, Kind::For(_) | Kind::Repeat(_))).map(|own| invariants(ir, own));
        match (&mut stmt.kind, hoisted) {
            // A scope that only wraps its loop must stay so.
            (Kind::Scope(_, body), Some(hoisted)) if body.len() > 1 => {
                drop(body.splice(body.len() - 1..body.len() - 1, hoisted))
            }
            (_, hoisted) => block.extend(hoisted.into_iter().flatten()),
        }
        block.push(stmt);
    }
}

/// Takes out the maps that depend on nothing in the loop.
fn invariants(ir: &mut Ir, stmt: &mut Stmt) -> Block {
    let (mut changed, mut pinned, mut copied) = (Effects::of_stmt(stmt).writes, Vec::new(), Vec::new());
    walk(std::slice::from_ref(stmt), &mut |inner| {
        pinned.extend(inner.kind.defines());
        copied.extend(if let Kind::Copy { from, .. } = inner.kind { Some(from) } else { None });
    });
    let (Some(body), Some(&mark)) = (stmt.kind.blocks_mut().next(), pinned.iter().min()) else { return Block::new() };
    let movable = |inner: &mut Stmt| {
        let Kind::Map(Map { array, .. }) = inner.kind else { return false };
        let (map, mut own) = (std::slice::from_ref(&*inner), Vec::new());
        walk(map, &mut |part| own.extend(part.kind.defines()));
        let outside = |val: &_| ir.graph.older(*val, mark) || !ir.graph.node(*val).is_pinned() || own.contains(val);
        let effects = Effects::of(map);
        let invariant = effects.reads.difference(&effects.writes).all(|loc| !changed.contains(loc))
            && Effects::nodes(&ir.graph, map).iter().all(outside);
        // The start of an array that the loop goes on to update would only have to be copied on each trip.
        !copied.contains(&array) && invariant && is_harmless(&mut ir.graph, map) && changed.remove(&array)
    };
    body.extract_if(.., movable).collect()
}

/// The loop may have no trips, so the code must be safe to run whatever the loop's own tests would have found.
pub(super) fn is_harmless(graph: &mut Graph, block: &[Stmt]) -> bool {
    let mut harmless = !contains(block, &|kind| matches!(kind, Kind::Check(_)));
    walk(block, &mut |stmt| {
        for &(at, extent) in stmt.kind.access().iter().flat_map(|access| access.1) {
            let room = graph.sum(&[(extent, 1), (at, -1)], -1);
            harmless &= graph.proves_non_negative(at, &[]) && graph.proves_non_negative(room, &[]);
        }
    });
    harmless
}
