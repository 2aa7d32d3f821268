//! Keeps the tests at a grid's borders from slowing the steps.

use super::march::WARP;
use crate::ir::{Block, Ir, Kind, Node, Renaming, Val, contains, walk_mut};
use crate::passes::speculate::{Values, speculate};

/// Away from the borders no test in the steps can fail, in any lane, so there the warp runs a copy without them.
pub fn with_interior(ir: &mut Ir, general: Block, lane: Val, mark: Val) -> Kind {
    let (graph, mut tests) = (&mut ir.graph, Vec::new());
    let mut interior = general.clone();
    let steps =
        interior.iter_mut().flat_map(|columns| columns.kind.blocks_mut()).flatten().filter(|stmt| stmt.kind.is_loop());
    for stmt in steps {
        walk_mut(std::slice::from_mut(stmt), &mut |stmt| {
            let Kind::If { condition, .. } = &mut stmt.kind else { return };
            let mut parts = graph.conjuncts(*condition);
            parts.retain(|&part| {
                let affine = matches!(*graph.node(part), Node::NonNegative(sum) if graph.terms(sum).0.iter().all(|term| term.0 == lane || !graph.depends(term.0, lane)));
                let Some(test) = graph.sufficient(part, mark).filter(|_| affine) else { return true };
                tests.extend([0, WARP - 1].map(|end| Renaming::of([(lane, graph.int(end))]).val(graph, test)));
                false
            });
            *condition = graph.all(&parts);
        });
    }
    tests.sort();
    tests.dedup();
    let condition = graph.all(&tests);
    graph.set_name(condition, "interior");
    let mut arms = [Renaming::default().block(ir, &interior), general];
    for steps in arms.iter_mut().flatten().flat_map(|columns| columns.kind.blocks_mut()).flatten() {
        if let Kind::For(own) = &mut steps.kind {
            own.body = without_branches(ir, std::mem::take(&mut own.body));
        }
    }
    let [then, otherwise] = arms;
    Kind::If { condition, then, otherwise }
}

/// Turns the branches that load nothing into choices of values, so that the steps can overlap. All their stores are
/// to the thread's own arrays.
fn without_branches(ir: &mut Ir, block: Block) -> Block {
    let mut out = Block::new();
    for stmt in block {
        let loads = contains(std::slice::from_ref(&stmt), &|kind| matches!(kind, Kind::Load { .. }));
        match stmt.kind {
            Kind::If { .. } if !loads => {
                let always = ir.graph.truth(true);
                speculate(ir, vec![stmt], always, &mut Values::new(), &mut out)
            }
            _ => out.push(stmt),
        }
    }
    out
}
