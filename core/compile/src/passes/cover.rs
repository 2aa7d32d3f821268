//! Finds loop nests that overwrite a whole array, and allocates the array afresh before them. Its old contents, such
//! as the zeros it was preallocated with, are then dead, and a scratch array is seen to be private to each trip.

use super::Context;
use crate::analysis::Effects;
use crate::ir::{Block, Graph, Kind, Loc, Place, Stmt, Val, contains, each_block};

pub fn mark_overwrites(context: &mut Context, body: &mut Block) {
    let ir = &mut *context.ir;
    each_block(body, &mut |block| {
        for stmt in std::mem::take(block) {
            if let Kind::For(own) = &stmt.kind {
                let (effects, mut stores) = (Effects::of_stmt(&stmt), Vec::new());
                sure_stores(&stmt, &mut Vec::new(), &mut stores);
                stores.retain(|(array, ..)| !effects.escapes && !effects.reads.contains(array));
                // After an error, a persistent variable still has the elements that the loop did not reach.
                stores.retain(|(array, ..)| !ir[*array].lasting || !contains(&own.body, &Kind::can_fail));
                let graph = &mut ir.graph;
                for (array, place, counters) in &stores {
                    let len = graph.length(place);
                    let fresh =
                        matches!(block.last(), Some(Stmt { kind: Kind::Alloc { array: own, .. }, .. }) if own == array);
                    let siblings: Vec<_> = stores
                        .iter()
                        .filter(|other| other.0 == *array && other.2 == *counters)
                        .map(|other| other.1)
                        .collect();
                    if !fresh && graph.older(len, own.counter) && covers(graph, place, counters, &siblings) {
                        block.push(Kind::Alloc { array: *array, len }.at(stmt.origin));
                    }
                }
            }
            block.push(stmt);
        }
    });
}

/// The stores that run on every trip of the loops around them, with those loops' counters.
fn sure_stores<'a>(stmt: &'a Stmt, counters: &mut Vec<Val>, found: &mut Vec<(Loc, &'a Place, Vec<Val>)>) {
    match &stmt.kind {
        Kind::Store { array, place, .. } => found.push((*array, place, counters.clone())),
        Kind::For(own) => {
            counters.push(own.counter);
            own.body.iter().for_each(|inner| sure_stores(inner, counters, found));
            counters.pop();
        }
        _ => {}
    }
}

/// Whether every loop walks a whole dimension, and any other dimension is spelt out by the sibling stores.
fn covers(graph: &mut Graph, place: &Place, counters: &[Val], siblings: &[&Place]) -> bool {
    if let [only] = counters
        && graph.is_each_element(place, *only)
    {
        return true;
    }
    // One loop may walk several dimensions, as when a page is assigned.
    let in_order: Place = counters.iter().rev().map(|&counter| (counter, graph.count(counter))).collect();
    if graph.position(place) == graph.position(&in_order) && graph.length(&in_order) == graph.length(place) {
        return true;
    }
    let walked = |&(at, extent): &(Val, Val)| counters.contains(&at) && graph.count(at) == extent;
    let rest: Vec<_> = (0..place.len()).filter(|&dim| !walked(&place[dim])).collect();
    let all_used = counters.iter().all(|counter| place.iter().filter(|dim| dim.0 == *counter).count() == 1)
        && rest.iter().all(|&dim| !counters.contains(&place[dim].0));
    all_used
        && match rest[..] {
            [] => true,
            [dim] => graph.as_int(place[dim].1).is_some_and(|extent| {
                (0..extent).all(|k| {
                    let mut wanted = place.clone();
                    wanted[dim].0 = graph.int(k);
                    siblings.contains(&&wanted)
                })
            }),
            _ => false,
        }
}
