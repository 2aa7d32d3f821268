//! Tabulates a costly expression in a parallel nest that a serial loop around it would compute alike on every trip.

use std::collections::HashSet;

use super::Context;
use super::hoist::is_harmless;
use crate::RemarkKind;
use crate::analysis::{Effects, Locs, operations};
use crate::ir::{Block, Graph, Ir, Kind, Loop, Renaming, Stmt, Ty, Val, contains, first_defined};

/// Cheaper expressions are computed faster than they are loaded: from the cache, and from memory.
const MIN_COST: f64 = 30.0;
const MIN_COST_FROM_MEMORY: f64 = 40.0;
const CACHED_BYTES: f64 = 24e6;
const MAX_BYTES: f64 = 192e6;
const MIN_TRIPS: f64 = 4.0;

pub fn tabulate(context: &mut Context, body: &mut Block) {
    for mut stmt in std::mem::take(body) {
        let own = match &mut stmt.kind {
            Kind::Scope(_, inner) if inner.len() == 1 => &mut inner[0],
            _ => &mut stmt,
        };
        let graph = &context.ir.graph;
        let repeats = match &own.kind {
            Kind::For(own) => !own.parallel && graph.typical(graph.count(own.counter)) >= MIN_TRIPS,
            kind => kind.is_loop(),
        };
        match first_defined(std::slice::from_ref(own)).filter(|_| repeats) {
            Some(mark) => {
                let mut changed = Effects::of_stmt(own).writes;
                // A test in the loop may be what shows that an array is defined.
                if contains(std::slice::from_ref(own), &|kind| matches!(kind, Kind::Check(_) | Kind::Leave(_))) {
                    changed.extend(&context.ir.unsure);
                }
                for nest in own.kind.blocks_mut().flatten() {
                    let Some((fill, val)) = tabulated(context.ir, nest, mark, &changed) else { continue };
                    let text = "the same on every trip of the outer loop, so it is computed once, into a table";
                    context.remark(context.ir.graph.origin(val).unwrap_or(nest.origin), RemarkKind::Folded, text);
                    body.extend(fill);
                }
            }
            None if matches!(&own.kind, Kind::For(own) if own.parallel) => {}
            None => own.kind.blocks_mut().for_each(|inner| tabulate(context, inner)),
        }
        body.push(stmt);
    }
}

/// Makes the nest read a table. Gives the code that fills it, and the expression that it replaces.
fn tabulated(ir: &mut Ir, nest: &mut Stmt, mark: Val, changed: &Locs) -> Option<(Block, Val)> {
    let original = nest.clone();
    let Kind::For(outer @ Loop { parallel: true, .. }) = &mut nest.kind else { return None };
    let at = outer.body.iter().position(|stmt| matches!(stmt.kind, Kind::For(_)))?;
    let (before, [Stmt { kind: Kind::For(inner), .. }, ..]) = outer.body.split_at_mut(at) else { return None };
    let (graph, counters) = (&mut ir.graph, [inner.counter, outer.counter]);
    let counts = counters.map(|counter| graph.count(counter));
    let (mut steady, mut loads) = (counters.to_vec(), Block::new());
    for stmt in before.iter().chain(&inner.body) {
        let Kind::Load { to, array, .. } = stmt.kind else { continue };
        let alone = std::slice::from_ref(stmt);
        if !changed.contains(&array)
            && stmt.kind.uses(graph).iter().all(|&val| is_steady(graph, val, mark, &steady))
            && is_harmless(graph, alone)
        {
            steady.push(to);
            loads.push(stmt.clone());
        }
    }
    let varies = |val: Val| {
        loads
            .iter()
            .flat_map(|load| load.kind.defines())
            .chain([inner.counter])
            .any(|on| on >= inner.counter && graph.depends(val, on))
    };
    let nodes = Effects::nodes(graph, &inner.body)
        .into_iter()
        .filter(|&val| graph.ty(val) != Ty::Index && is_steady(graph, val, mark, &steady));
    let costs =
        nodes.filter(|&val| varies(val)).map(|val| (operations(graph, val, inner.counter, &mut HashSet::new()), val));
    let (cost, val) = costs.filter(|own| own.0 >= MIN_COST).max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
    let (len, ty) = (graph.product(&counts), graph.ty(val));
    let most = if cost < MIN_COST_FROM_MEMORY { CACHED_BYTES } else { MAX_BYTES } / ty.bytes() as f64;
    (graph.older(len, mark) && graph.facts(len).hi.min(graph.facts(len).hint) <= most).then_some(())?;
    // Each count is tested by itself too, so that their product cannot overflow.
    let (most, none) = (graph.int(most as i64), graph.int(0));
    let tests = [counts[0], counts[1], len].map(|count| graph.at_most(count, most));
    let fits = graph.all(&tests);
    let len = graph.select(fits, len, none);

    let counter = graph.counter(len);
    let mut renaming = Renaming::of(counters.into_iter().zip(graph.subscripts(counter, &counts)));
    let (array, origin) = (ir.array(ty), nest.origin);
    ir.name_loc(array, "table");
    loads.push(Kind::Store { array, place: counters.into_iter().zip(counts).collect(), value: val }.at(origin));
    let fill = Kind::For(Loop { parallel: true, ..Loop::independent(counter, renaming.block(ir, &loads)) });
    let load = Kind::Load { to: ir.graph.pin(ty), array, place: counters.into_iter().zip(counts).collect() };
    read_at_first_use(ir, &mut inner.body, val, &load.at(origin));
    if ir.graph.as_bool(fits).is_none() {
        let otherwise = Renaming::default().block(ir, &[original]);
        nest.kind = Kind::If { condition: fits, then: vec![nest.clone()], otherwise };
    }
    Some((vec![Kind::Alloc { array, len }.at(origin), fill.at(origin)], val))
}

fn is_steady(graph: &Graph, val: Val, mark: Val, steady: &[Val]) -> bool {
    !graph.any_part(val, |part| part >= mark && graph.node(part).is_pinned() && !steady.contains(&part))
}

/// Loads as late as possible, so that trips which skip the expression skip the load.
fn read_at_first_use(ir: &mut Ir, block: &mut Block, val: Val, load: &Stmt) {
    let Some(at) = block.iter().position(|stmt| Effects::nodes(&ir.graph, std::slice::from_ref(stmt)).contains(&val))
    else {
        return;
    };
    let direct = block[at].kind.uses(&ir.graph).iter().any(|&used| ir.graph.depends(used, val));
    match &mut block[at].kind {
        Kind::If { then, otherwise, .. } if !direct && otherwise.is_empty() => read_at_first_use(ir, then, val, load),
        _ => {
            let rest = Renaming::of([(val, load.kind.defines()[0])]).block(ir, &block.split_off(at));
            block.extend([vec![load.clone()], rest].concat());
        }
    }
}
