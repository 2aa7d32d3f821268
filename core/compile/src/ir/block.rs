//! Walks over blocks, and simple questions about them.

use mat2cuda_syntax::Span;

use super::{Block, Call, Graph, Kind, Loop, Routine, Stmt, Val};

/// Visits every statement, at any depth, in order.
pub fn walk<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for stmt in block {
        visit(stmt);
        stmt.kind.blocks().for_each(|inner| walk(inner, visit));
    }
}

/// Every statement, at any depth, in order.
pub fn statements(block: &[Stmt]) -> Vec<&Stmt> {
    let mut all = Vec::new();
    walk(block, &mut |stmt| all.push(stmt));
    all
}

pub fn walk_mut(block: &mut [Stmt], visit: &mut dyn FnMut(&mut Stmt)) {
    for stmt in block {
        visit(stmt);
        stmt.kind.blocks_mut().for_each(|inner| walk_mut(inner, visit));
    }
}

/// Visits every block, inner ones first.
pub fn each_block(block: &mut Block, visit: &mut dyn FnMut(&mut Block)) {
    block.iter_mut().flat_map(|stmt| stmt.kind.blocks_mut()).for_each(|inner| each_block(inner, visit));
    visit(block);
}

/// Visits each parallel loop that is inside no other.
pub fn each_outer_parallel(block: &mut [Stmt], visit: &mut dyn FnMut(&mut Loop, Span)) {
    for stmt in block {
        match &mut stmt.kind {
            Kind::For(own) if own.parallel => visit(own, stmt.origin),
            kind => kind.blocks_mut().for_each(|inner| each_outer_parallel(inner, visit)),
        }
    }
}

/// Statements that all come from one place.
pub fn placed(kinds: Vec<Kind>, origin: Span) -> Block {
    kinds.into_iter().map(|kind| kind.at(origin)).collect()
}

/// The oldest value that the block defines.
pub fn first_defined(block: &[Stmt]) -> Option<Val> {
    let mut defined = Vec::new();
    walk(block, &mut |stmt| defined.extend(stmt.kind.defines()));
    defined.into_iter().min()
}

/// Whether any statement, at any depth, passes the test.
pub fn contains(block: &[Stmt], test: &dyn Fn(&Kind) -> bool) -> bool {
    block.iter().any(|stmt| test(&stmt.kind) || stmt.kind.blocks().any(|inner| contains(inner, test)))
}

/// How many statements, at any depth, pass the test.
pub fn count(block: &[Stmt], test: &dyn Fn(&Kind) -> bool) -> usize {
    let mut count = 0;
    walk(block, &mut |stmt| count += usize::from(test(&stmt.kind)));
    count
}

/// Whether the statement calls a `__device__` function of the user's, which the host cannot.
pub fn calls_in_thread(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(Call { routine: Routine::InThread(..), .. }))
}

/// Whether the code passes values between threads, and so must run in whole blocks of a kernel.
pub fn exchanges_values(block: &[Stmt]) -> bool {
    contains(block, &|kind| matches!(kind, Kind::Transform(_) | Kind::Shuffle { .. }))
}

/// Whether control never reaches the end of the block.
pub fn diverges(block: &[Stmt], graph: &Graph) -> bool {
    block.last().is_some_and(|last| match &last.kind {
        Kind::Leave(_) | Kind::Return(_) | Kind::Repeat(_) => true,
        Kind::Check(check) => graph.as_bool(check.condition) == Some(false),
        Kind::Call(call) => matches!(call.routine, Routine::Raise(_)),
        Kind::If { then, otherwise, .. } => diverges(then, graph) && diverges(otherwise, graph),
        _ => false,
    })
}
