//! The sizes of arrays, and the most device memory that they take at once.

use std::collections::{BTreeMap, HashMap};

use mat2cuda_syntax::Span;

use super::{Amount, Role};
use crate::ir::{Function, Graph, Ir, Kind, Loc, Operand, Stmt, Touch, Val, walk};

pub(super) fn amount(graph: &Graph, count: Val) -> Amount {
    match graph.facts(count) {
        facts if facts.lo == facts.hi => Amount::Exactly(facts.lo),
        facts if facts.hint.is_nan() => Amount::Unknown,
        _ => Amount::About(graph.typical(count)),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Held {
    pub bytes: Amount,
    /// Where it is first touched.
    pub origin: Span,
    pub role: Role,
}

/// Every array of a function, with the largest size that any statement gives it.
pub(super) fn arrays(ir: &Ir, function: &Function) -> HashMap<Loc, Held> {
    let mut found = HashMap::<Loc, Held>::new();
    let mut note = |array: Loc, dims: Option<&[Val]>, origin, role| {
        let usual = if ir[array].lasting { Role::Persistent } else { Role::Temporary };
        let held = found.entry(array).or_insert(Held { bytes: Amount::Unknown, origin, role: usual });
        let width = Amount::Exactly(ir[array].ty.bytes() as f64);
        let extent = |dim| match ir.graph.facts(dim) {
            // An input's fixed size is a parameter all the same, whose bound is its typical value.
            facts if role == Role::Input && facts.hint == facts.hi => Amount::Exactly(facts.hi),
            _ => amount(&ir.graph, dim),
        };
        let bytes = dims.map(|dims| dims.iter().fold(width, |bytes, &dim| bytes.times(extent(dim))));
        let rank = |bytes: Amount| (bytes.value(), matches!(bytes, Amount::Exactly(_)));
        held.bytes = bytes.filter(|&bytes| rank(bytes) > rank(held.bytes)).unwrap_or(held.bytes);
        held.role = if held.role == Role::Temporary { role } else { held.role };
    };
    let tensors = |operands: &[Operand]| -> Vec<_> {
        let tensor = |own: &Operand| Some((own.array()?, own.vals().to_vec()));
        operands.iter().filter_map(tensor).filter(|(_, dims)| !dims.is_empty()).collect()
    };
    tensors(&function.params).iter().for_each(|(array, dims)| note(*array, Some(dims), function.origin, Role::Input));
    walk(&function.body, &mut |&Stmt { ref kind, origin }| {
        kind.touches(|loc, _| {
            if ir[loc].array {
                note(loc, None, origin, Role::Temporary)
            }
        });
        let (sized, role) = match (kind, kind.access()) {
            (&Kind::Alloc { array, len } | &Kind::Resize { array, len }, _) => {
                (vec![(array, vec![len])], Role::Temporary)
            }
            (&Kind::Copy { to, from, len, .. }, _) => (vec![(to, vec![len]), (from, vec![len])], Role::Temporary),
            (Kind::Return(results), _) => (tensors(results), Role::Output),
            (_, Some((array, place))) => (vec![(array, place.iter().map(|at| at.1).collect())], Role::Temporary),
            _ => return,
        };
        sized.iter().for_each(|(array, dims)| note(*array, Some(dims), origin, role));
    });
    found
}

/// Follows the statements once, in order. `on_device` gives the size of each array that the GPU uses.
pub(super) fn peak(body: &[Stmt], on_device: impl Fn(Loc) -> Option<Amount>) -> Amount {
    let (mut live, mut peak) = (BTreeMap::new(), Amount::Exactly(0.0));
    walk(body, &mut |stmt| {
        match stmt.kind {
            Kind::Release(array) => {
                live.remove(&array);
                return;
            }
            Kind::Copy { from, last: true, .. } => _ = live.remove(&from),
            _ => {}
        }
        let before = live.len();
        stmt.kind.touches(|loc, touch| {
            let moves = touch == Touch::Read && matches!(stmt.kind, Kind::Copy { .. });
            live.extend(on_device(loc).filter(|_| !moves).map(|bytes| (loc, bytes)));
        });
        if live.len() > before {
            let total = live.values().fold(Amount::Exactly(0.0), |total, &bytes| total.combine(bytes, |a, b| a + b));
            peak = peak.combine(total, f64::max);
        }
    });
    peak
}
