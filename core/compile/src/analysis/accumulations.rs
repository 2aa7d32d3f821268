//! Arrays that a piece of code only ever folds values into, so that the order of its updates does not matter.

use mat2cuda_array::scalar::Op;

use super::dependence::comparable;
use super::reductions::{FOLDS, any_uses, contribution, folds, used_elsewhere};
use crate::ir::{Graph, Kind, Loc, Place, Stmt, Val, statements};

pub struct Accumulations {
    pub op: Op,
    /// Each load, with what its store adds.
    pub terms: Vec<(Val, Val)>,
    /// One statement updates several elements that may be the same, as `x(list) = x(list) + y` does. Only the last of
    /// those counts, so the terms of the others are then the identity.
    pub may_repeat: bool,
}

pub fn accumulations(graph: &mut Graph, body: &[Stmt], array: Loc) -> Option<Accumulations> {
    let stmts = statements(body);
    let is_access = |stmt: &Stmt| stmt.kind.access().is_some_and(|access| access.0 == array);
    let (mut updates, mut ops, mut loaded) = (Vec::new(), FOLDS.to_vec(), Vec::<(Val, &Place)>::new());
    for &stmt in stmts.iter().filter(|stmt| is_access(stmt)) {
        match &stmt.kind {
            Kind::Load { to, place, .. } => loaded.push((*to, place)),
            Kind::Store { place, value, .. } => {
                let (old, _) = loaded.remove(loaded.iter().position(|load| load.1 == place)?);
                let mut later: Vec<_> = loaded.iter().map(|load| same_element(graph, load.1, place)).collect();
                later.retain(|&same| graph.as_bool(same) != Some(false));
                (later.is_empty() || stores_follow(body, stmt, array) >= loaded.len()).then_some(())?;
                ops.retain(|&op| folds(graph, op, *value, &[old]) && (op == Op::Plus || !graph.ty(old).is_complex()));
                updates.push((old, *value, graph.any(&later)));
            }
            Kind::Accumulate { op, .. } if loaded.is_empty() => ops.retain(|own| own == op),
            _ => return None,
        }
    }
    let op = *ops.first().filter(|_| loaded.is_empty())?;
    let may_repeat = updates.iter().any(|update| graph.as_bool(update.2).is_none());
    let term = |(old, value, is_replaced): (Val, Val, Val)| {
        let (term, nothing) = (contribution(graph, op, value, &[old]), graph.identity_of(op, graph.ty(value)));
        (old, graph.select(is_replaced, nothing, term))
    };
    let terms: Vec<_> = updates.into_iter().map(term).collect();
    let olds: Vec<_> = terms.iter().map(|term| term.0).collect();
    let is_update = |stmt: &Stmt| matches!(stmt.kind, Kind::Store { array: own, .. } if own == array);
    // An update may use its own old value, and no other.
    let places = stmts.iter().filter(|stmt| is_access(stmt)).flat_map(|stmt| stmt.kind.access()).flat_map(|own| own.1);
    let others = places.map(|dim| dim.0).chain(terms.iter().map(|term| term.1));
    (!any_uses(graph, others, &olds) && !used_elsewhere(graph, &stmts, &olds, &is_update)).then_some(Accumulations {
        op,
        terms,
        may_repeat,
    })
}

fn same_element(graph: &mut Graph, a: &Place, b: &Place) -> Val {
    let equal: Vec<_> = comparable(graph, a, b).into_iter().map(|(a, b)| graph.equal(a, b)).collect();
    graph.all(&equal)
}

/// How many stores to the array come straight after `store`, in its block.
fn stores_follow(body: &[Stmt], store: &Stmt, array: Loc) -> usize {
    let inner = statements(body).into_iter().flat_map(|stmt| stmt.kind.blocks().map(Vec::as_slice));
    let rest = inner
        .chain([body])
        .find_map(|block| Some(&block[block.iter().position(|own| std::ptr::eq(own, store))? + 1..]));
    let rest = rest.unwrap_or_default().iter().filter(|stmt| !matches!(stmt.kind, Kind::Check(_) | Kind::Comment(_)));
    rest.take_while(|stmt| matches!(stmt.kind, Kind::Store { array: own, .. } if own == array)).count()
}
