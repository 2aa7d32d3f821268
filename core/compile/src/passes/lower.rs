//! Turns the maps that remain into loops that store.

use super::Context;
use crate::ir::{Block, Kind, Loop, Map, each_block};

pub fn lower_maps(context: &mut Context, body: &mut Block) {
    let graph = &mut context.ir.graph;
    each_block(body, &mut |block| {
        for stmt in std::mem::take(block) {
            let Kind::Map(Map { array, dims, counter, mut body, value }) = stmt.kind else {
                block.push(stmt);
                continue;
            };
            let place = graph.subscripts(counter, &dims).into_iter().zip(dims);
            let place = place.filter(|&(_, extent)| graph.as_int(extent) != Some(1)).collect();
            body.push(Kind::Store { array, place, value }.at(stmt.origin));
            block.push(Kind::Alloc { array, len: graph.count(counter) }.at(stmt.origin));
            block.push(Kind::For(Loop::independent(counter, body)).at(stmt.origin));
        }
    });
}
