//! A large loop that loads an element of an earlier loop's result, and has at hand nearly all that went into it, works
//! it out again. An array that nothing loads any more is then never stored.

use std::collections::{HashMap, HashSet};

use super::Context;
use crate::analysis::{Effects, operations};
use crate::ir::{Block, Graph, Ir, Kind, Loc, Loop, Renaming, Stmt, Val, each_block};

/// A smaller array stays in the cache.
const MIN_ELEMENTS: f64 = 5e5;
/// The most extra arithmetic that a load is worth.
const MAX_COST: f64 = 6.0;
/// How many statements back the earlier loop may be.
const WINDOW: usize = 64;

pub fn recompute(context: &mut Context, body: &mut Block) {
    let least = if context.options.all_kernels { 0.0 } else { MIN_ELEMENTS };
    each_block(body, &mut |block| {
        for at in 0..block.len() {
            let (earlier, [Stmt { kind: Kind::For(own), .. }, ..]) = block.split_at_mut(at) else { continue };
            if own.parallel && context.ir.graph.typical(context.ir.graph.count(own.counter)) >= least {
                in_loop(context.ir, own, &earlier[at.saturating_sub(WINDOW)..]);
            }
        }
    });
}

fn in_loop(ir: &mut Ir, own: &mut Loop, earlier: &[Stmt]) {
    // Only the loads at the start are sure to be made, and may change places.
    let leading = own.body.iter().take_while(|stmt| matches!(stmt.kind, Kind::Load { .. } | Kind::Comment(_))).count();
    let mut loaded = loads(&mut ir.graph, &own.body[..leading]);
    if loaded.len() < 2 || loaded.iter().any(|(element, _)| ir.graph.newest(element.1) > Some(own.counter)) {
        return;
    }
    let (mut changed, known) = (Effects::of(&own.body), Effects::nodes(&ir.graph, &own.body));
    let mut replaced = Vec::new();
    for stmt in earlier.iter().rev() {
        let effects = Effects::of_stmt(stmt);
        if let Kind::For(source @ Loop { parallel: true, .. }) = &stmt.kind
            && ir.graph.count(source.counter) == ir.graph.count(own.counter)
            && !effects.escapes
        {
            let kept = |array: &Loc| !changed.writes.contains(array);
            let mut inputs = loaded.clone();
            inputs.retain(|(array, _), _| kept(array) && !effects.writes.contains(array));
            for (array, value) in results(&mut ir.graph, source).into_iter().filter(|result| kept(&result.0)) {
                let Some(&to) = loaded.get(&(array, own.counter)) else { continue };
                let Some(value) = carried_over(&mut ir.graph, value, source, own.counter, &inputs) else { continue };
                if operations(&ir.graph, value, own.counter, &mut known.iter().copied().collect()) <= MAX_COST {
                    replaced.push((to, value));
                    // What one rests on must stay a load.
                    loaded.retain(|element, _| {
                        !inputs.contains_key(element) || !ir.graph.depends(value, inputs[element])
                    });
                    loaded.remove(&(array, own.counter));
                }
            }
        }
        changed.extend(&effects);
    }
    for (to, value) in replaced {
        if let Some(at) = own.body.iter().position(|stmt| stmt.kind.defines().contains(&to)) {
            let origin = own.body.remove(at).origin;
            own.body.insert(leading - 1, Kind::Let { to, value }.at(origin));
        }
    }
}

/// The values that statements load, by array and position.
fn loads(graph: &mut Graph, block: &[Stmt]) -> HashMap<(Loc, Val), Val> {
    let loads = block.iter().filter_map(|stmt| match &stmt.kind {
        Kind::Load { to, array, place } => Some(((*array, graph.position(place)), *to)),
        _ => None,
    });
    loads.collect()
}

/// The arrays that a loop writes only by storing to each trip's own element, with the value.
fn results(graph: &mut Graph, source: &Loop) -> Vec<(Loc, Val)> {
    let stores = source.body.iter().enumerate().filter_map(|(at, stmt)| {
        let Kind::Store { array, place, value } = &stmt.kind else { return None };
        let others = [&source.body[..at], &source.body[at + 1..]];
        let alone = others.iter().all(|other| !Effects::of(other).writes.contains(array));
        (alone && graph.position(place) == source.counter).then_some((*array, *value))
    });
    stores.collect()
}

/// A value of `source` in terms of a later loop's counter and loads, if those are all that it needs.
fn carried_over(
    graph: &mut Graph,
    value: Val,
    source: &Loop,
    counter: Val,
    inputs: &HashMap<(Loc, Val), Val>,
) -> Option<Val> {
    let mut renaming = Renaming::of([(source.counter, counter)]);
    for stmt in &source.body {
        let Kind::Load { to, array, place } = &stmt.kind else { continue };
        let position = graph.position(place);
        let element = (*array, renaming.val(graph, position));
        renaming.vals.extend(inputs.get(&element).map(|&same| (*to, same)));
    }
    let mut complete = true;
    graph.reach(value, &mut HashSet::new(), &mut |val| {
        let is_own = val >= source.counter && graph.node(val).is_pinned();
        complete &= !is_own || renaming.vals.get(&val).is_some_and(|&new| new != val);
    });
    complete.then(|| renaming.val(graph, value))
}
