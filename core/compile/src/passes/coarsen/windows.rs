//! Where trips in step add up overlapping windows of whole numbers, each sum follows from the one before.

use std::collections::HashSet;

use mat2cuda_array::scalar::Op;

use crate::ir::{Block, Graph, Ir, Node, Renaming, Val, each_block};

pub fn slide_sums(ir: &mut Ir, body: &mut Block) {
    each_block(body, &mut |block| in_block(ir, block));
}

fn in_block(ir: &mut Ir, body: &mut Block) {
    // The sums of the block's own statements, in the order that they are needed.
    let (graph, mut sums, mut seen) = (&mut ir.graph, Vec::new(), HashSet::new());
    for root in body.iter().flat_map(|stmt| stmt.kind.uses(graph)) {
        graph.reach(root, &mut seen, &mut |val| sums.extend(addends(graph, val).map(|_| val)));
    }
    let partial: HashSet<_> = sums.iter().flat_map(|&sum| addends(graph, sum)).map(|parts| parts[0]).collect();
    sums.retain(|sum| !partial.contains(sum));
    let windows: Vec<_> = sums.into_iter().map(|sum| (sum, terms(graph, sum))).filter(|own| own.1.len() > 4).collect();
    let mut renaming = Renaming::default();
    for (at, (sum, own)) in windows.iter().enumerate() {
        // Only a sum that starts from zero is sure not to be -0.
        let slides = |(before, theirs): &(Val, Vec<Val>)| {
            let from_zero = own[0] == theirs[0] && graph.is_positive_zero(own[0]);
            let (newest, kept) = own[1..].split_last()?;
            (from_zero && theirs[2..] == *kept).then_some((*before, theirs[1], *newest))
        };
        if let Some((before, oldest, newest)) = windows[..at].iter().rev().take(16).find_map(slides) {
            let rest = graph.math(Op::Minus, &[before, oldest]);
            renaming.equals.insert(*sum, graph.math(Op::Plus, &[rest, newest]));
        }
    }
    if !renaming.equals.is_empty() {
        *body = renaming.block(ir, body);
    }
}

/// The two parts of a sum that no order of adding could round. Only integers give such a range, so it is no NaN.
fn addends(graph: &Graph, val: Val) -> Option<&[Val]> {
    match graph.node(val) {
        Node::Math(Op::Plus, parts) if graph.ty(val).is_float() && graph.is_exact_with_room(val) => Some(parts),
        _ => None,
    }
}

fn terms(graph: &Graph, mut sum: Val) -> Vec<Val> {
    let mut found = Vec::new();
    while let Some(parts) = addends(graph, sum) {
        found.push(parts[1]);
        sum = parts[0];
    }
    found.push(sum);
    found.reverse();
    found
}
