//! Turns short branches into choices of values. Code without branches lets its loads and its arithmetic overlap.

use std::collections::BTreeMap;

use crate::analysis::Effects;
use crate::ir::{Block, Ir, Kind, Loc, Stmt, Val};

/// The values that variables have so far. One that is missing has none that matters.
pub type Values = BTreeMap<Loc, Val>;

/// Appends code that does what `block` does where `only_if` holds. Stores must be to the thread's own arrays.
pub fn speculate(ir: &mut Ir, block: Block, only_if: Val, values: &mut Values, out: &mut Block) {
    for Stmt { kind, origin } in block {
        let graph = &mut ir.graph;
        match kind {
            Kind::If { ref then, .. } if kind.is_fallback(graph) => {
                let set = Effects::of(then).writes.into_iter();
                out.extend(set.filter_map(|var| Some(Kind::Set { var, value: values.remove(&var)? }.at(origin))));
                out.push(kind.at(origin));
            }
            Kind::Set { var, value } => drop(values.insert(var, value)),
            Kind::Get { to, var } if values.contains_key(&var) => {
                out.push(Kind::Let { to, value: values[&var] }.at(origin))
            }
            Kind::Load { .. } if graph.as_bool(only_if).is_none() => out.extend(load_if(ir, only_if, kind.at(origin))),
            Kind::Store { array, place, value } => {
                let to = graph.pin(graph.ty(value));
                out.push(Kind::Load { to, array, place: place.clone() }.at(origin));
                out.push(Kind::Store { array, place, value: graph.select(only_if, value, to) }.at(origin));
            }
            Kind::If { condition, then, otherwise } => {
                let tests = [condition, graph.not(condition)].map(|test| graph.and(only_if, test));
                let mut taken = values.clone();
                let loaded: Vec<_> =
                    then.iter().filter(|own| own.kind.access().is_some()).flat_map(|own| own.kind.defines()).collect();
                speculate(ir, then, tests[0], &mut taken, out);
                speculate(ir, otherwise, tests[1], values, out);
                for (var, value) in taken {
                    let other = values.entry(var).or_insert(value);
                    // A load that is not made gives zero as it is.
                    let is_chosen = loaded.contains(&value) && *other == ir.graph.zero(ir.graph.ty(value));
                    *other = if is_chosen { value } else { ir.graph.select(condition, value, *other) };
                }
            }
            kind => out.push(kind.at(origin)),
        }
    }
}

/// A load that is made only if the condition holds, and otherwise gives zero. The GPU does that without a branch.
pub fn load_if(ir: &mut Ir, condition: Val, load: Stmt) -> Block {
    let Stmt { kind: Kind::Load { to, array, place }, origin } = load else { return vec![load] };
    let ty = ir[array].ty;
    let (var, value) = (ir.var(ty), ir.graph.pin(ty));
    ir.name_loc(var, &format!("{}_k", ir[array].name.as_deref().unwrap_or("value")));
    let then = [Kind::Load { to: value, array, place }, Kind::Set { var, value }].map(|kind| kind.at(origin)).to_vec();
    let (unread, guarded) =
        (Kind::Set { var, value: ir.graph.zero(ty) }, Kind::If { condition, then, otherwise: Block::new() });
    [unread, guarded, Kind::Get { to, var }].map(|kind| kind.at(origin)).to_vec()
}
