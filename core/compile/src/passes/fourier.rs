//! Folds element-wise loops around Fourier transforms of short columns. A chain of them becomes one loop in which a
//! thread holds a few elements from start to end, so only the chain's inputs and results touch memory.
//!
//! Every member still stores its result; the simplification that follows drops the stores that nothing reads.

use std::collections::HashSet;

use mat2cuda_runtime::Library;
use mat2cuda_syntax::Span;

use super::{Context, TIDY};
use crate::analysis::{Effects, Liveness, reductions};
use crate::ir::{
    Advice, Block, Call, IntOp, Ir, Kind, Loc, Loop, LoopSource, Operand, Renaming, Routine, Stmt, Team, Transform, Ty,
    Val, contains, count, diverges, each_block, walk, walk_mut,
};

/// How many elements a thread holds: `rt::fourier::held`.
const HELD: i64 = 16;
/// A shorter column would be read in pieces of less than a memory sector; a longer one does not fit a block.
const LENGTHS: std::ops::RangeInclusive<i64> = 64..=4096;
/// A function of more statements is not worth printing twice.
const LONGEST_VERSIONED: usize = 300;

/// A call of the library's transform that a kernel could do itself.
#[derive(Clone, Copy)]
struct Fft {
    input: Loc,
    output: Loc,
    length: i64,
    columns: Val,
    inverse: bool,
}

/// Statements of one block, in order, that will run where the last of them is.
struct Chain {
    first: Fft,
    elements: Val,
    members: Vec<usize>,
}

pub fn fuse_transforms(context: &mut Context, body: &mut Block) {
    fuse_chains(context, body);
    let Some((extent, usual)) = deciding_extent(context.ir, body) else { return };
    // Callers vary the number of columns far more often than their length, so the length seen gets its own version.
    let mut version = Renaming::of([(extent, usual)]).block(context.ir, body);
    for step in [TIDY.1, TIDY.1, fuse_chains] {
        step(context, &mut version);
    }
    let transforms = |block: &[Stmt]| count(block, &|kind| matches!(kind, Kind::Transform(_)));
    if transforms(&version) > transforms(body) {
        let (condition, origin) = (context.ir.graph.equal(extent, usual), body[0].origin);
        *body = vec![Kind::If { condition, then: version, otherwise: std::mem::take(body) }.at(origin)];
    }
}

/// An extent of an input, with the value that was seen, such that knowing it would let a kernel do a transform.
fn deciding_extent(ir: &mut Ir, body: &[Stmt]) -> Option<(Val, Val)> {
    let (mut calls, mut defined, mut size) = (Vec::new(), HashSet::new(), 0);
    walk(body, &mut |stmt| {
        size += 1;
        defined.extend(stmt.kind.defines());
        let is_fft = matches!(&stmt.kind, Kind::Call(call) if call.routine.library() == Some(Library::Fft));
        calls.extend((is_fft && as_fft(ir, &stmt.kind).is_none()).then_some(stmt));
    });
    (size <= LONGEST_VERSIONED && diverges(body, &ir.graph)).then_some(())?;
    calls.into_iter().find_map(|call| {
        let mut extents = Vec::from_iter(Effects::nodes(&ir.graph, std::slice::from_ref(call)));
        extents
            .retain(|val| ir.graph.node(*val).is_pinned() && ir.graph.ty(*val) == Ty::Index && !defined.contains(val));
        extents.sort();
        extents.into_iter().find_map(|extent| {
            let hint = ir.graph.facts(extent).hint;
            let (usual, mut kind) = (ir.graph.int(hint as i64), call.kind.clone());
            Renaming::of([(extent, usual)]).simple(&mut ir.graph, &mut kind);
            as_fft(ir, &kind).map(|_| (extent, usual))
        })
    })
}

fn fuse_chains(context: &mut Context, body: &mut Block) {
    if !contains(body, &|kind| as_fft(context.ir, kind).is_some()) {
        return;
    }
    let liveness = Liveness::of(context.ir, body);
    each_block(body, &mut |block| {
        let mut at = 0;
        while at < block.len() {
            match Chain::around(context.ir, &liveness, block, at) {
                Some(chain) => at = chain.replace(context.ir, block),
                None => at += 1,
            }
        }
    });
}

fn as_fft(ir: &Ir, kind: &Kind) -> Option<Fft> {
    use Operand::{Array, Scalar};
    let Kind::Call(Call { routine: Routine::Device(name), outs, args }) = kind else { return None };
    let ("fft", &[Array(output)], &[Array(input), Scalar(pre), Scalar(length), Scalar(columns), Scalar(inverse)]) =
        (name.as_str(), &outs[..], &args[..])
    else {
        return None;
    };
    let (length, inverse) = (ir.graph.as_int(length)?, ir.graph.as_bool(inverse)?);
    let fits = ir.graph.as_int(pre) == Some(1) && LENGTHS.contains(&length) && length.count_ones() == 1;
    fits.then_some(Fft { input, output, length, columns, inverse })
}

/// The array and the value that a loop's last statement stores.
fn last_store(stmt: &Stmt) -> Option<(Loc, Val)> {
    let Kind::For(own) = &stmt.kind else { return None };
    let Kind::Store { array, value, .. } = own.body.last()?.kind else { return None };
    Some((array, value))
}

impl Chain {
    /// The longest chain whose first transform is the statement `at`, unless that is alone and so best left to cuFFT.
    fn around(ir: &mut Ir, liveness: &Liveness, block: &[Stmt], at: usize) -> Option<Chain> {
        let first = as_fft(ir, &block[at].kind)?;
        let elements = ir.graph.sum(&[(first.columns, first.length)], 0);
        let mut chain = Chain { first, elements, members: vec![at] };
        let producer = block[..at].iter().rposition(|stmt| Effects::of_stmt(stmt).writes.contains(&first.input));
        if let Some(producer) =
            producer.filter(|&found| last_store(&block[found]).is_some_and(|last| last.0 == first.input))
        {
            chain.members.insert(0, producer);
            if !chain.is_sound(ir, liveness, block) {
                chain.members.remove(0);
            }
        }
        let mut current = Some(first.output);
        while let Some(array) = current {
            let last = chain.members[chain.members.len() - 1];
            let Some(next) = (last + 1..block.len()).find(|&k| Effects::of_stmt(&block[k]).touches(array)) else {
                break;
            };
            current = match as_fft(ir, &block[next].kind) {
                Some(fft) if fft.input == array && ir[array].ty == ir[first.input].ty => Some(fft.output),
                None if matches!(block[last].kind, Kind::Call(_)) => last_store(&block[next]).map(|store| store.0),
                _ => break,
            };
            chain.members.push(next);
            if !chain.is_sound(ir, liveness, block) {
                chain.members.pop();
                break;
            }
        }
        (chain.members.len() > 1).then_some(chain)
    }

    fn is_sound(&self, ir: &mut Ir, liveness: &Liveness, block: &[Stmt]) -> bool {
        let (mut moved, mut written) = (Effects::default(), Effects::default());
        self.members.iter().for_each(|&member| written.extend(&Effects::of_stmt(&block[member])));
        (self.members[0]..=self.members[self.members.len() - 1]).all(|at| {
            let effects = Effects::of_stmt(&block[at]);
            if !self.members.contains(&at) {
                return !effects.escapes && effects.conflicts(&moved).next().is_none();
            }
            let fits = match (&block[at].kind, as_fft(ir, &block[at].kind)) {
                (Kind::For(own), _) => self.is_element_wise(ir, liveness, own, &written),
                // Its result is allocated ahead of the whole chain.
                (_, Some(fft)) => {
                    (fft.length, fft.columns) == (self.first.length, self.first.columns)
                        && (fft.output == fft.input || !moved.touches(fft.output))
                }
                _ => false,
            };
            moved.extend(&effects);
            fits
        })
    }

    /// Whether each trip stands alone, cannot fail, and touches only its own element of what the chain writes.
    fn is_element_wise(&self, ir: &mut Ir, liveness: &Liveness, own: &Loop, chain: &Effects) -> bool {
        let mut sound = own.parallel
            && ir.graph.count(own.counter) == self.elements
            && liveness.knows(own.counter)
            && reductions(ir, own, &liveness.after_loop(own.counter)).is_ok_and(|found| found.is_empty());
        let Some((last, before)) = own.body.split_last() else { return false };
        // A store before the end could change an element that a later load would take from the thread's copy.
        let early = Effects::of(before).writes;
        sound &= Effects::of(&own.body).reads.iter().all(|loc| !ir[*loc].array || !early.contains(loc));
        sound &= !matches!(last.kind, Kind::If { .. });
        walk(&own.body, &mut |stmt| {
            sound &= match &stmt.kind {
                Kind::Load { array, place, .. } | Kind::Store { array, place, .. } => {
                    !chain.writes.contains(array) || ir.graph.position(place) == own.counter
                }
                kind => matches!(kind, Kind::Get { .. } | Kind::Set { .. } | Kind::If { .. } | Kind::Comment(_)),
            }
        });
        sound
    }

    /// Puts one loop in place of the members, and gives the index of the statement that followed the first of them.
    fn replace(&self, ir: &mut Ir, block: &mut Block) -> usize {
        let members: Block = self.members.iter().map(|&at| block[at].clone()).collect();
        let origin = members[members.len() - 1].origin;
        let mut fusion = Fusion::new(ir, self);
        let mut replacement = Block::new();
        let mut body = vec![Kind::Alloc { array: fusion.held, len: fusion.ir.graph.int(HELD) }.at(origin)];
        let mut current = None;
        for (index, member) in members.iter().enumerate() {
            let Some(fft) = as_fft(fusion.ir, &member.kind) else {
                body.push(fusion.stage(member, current, index + 1 < members.len()));
                continue;
            };
            if index == 0 {
                body.push(fusion.copy(fft.input, true, member.origin));
            }
            if fft.output != fft.input {
                replacement.push(Kind::Alloc { array: fft.output, len: self.elements }.at(member.origin));
            }
            let transform = Transform { array: fusion.held, length: fft.length, inverse: fft.inverse };
            body.extend([Kind::Transform(transform).at(member.origin), fusion.copy(fft.output, false, member.origin)]);
            current = Some(fft.output);
        }
        let absorbed = members.iter().map(|member| member.origin).collect();
        let source = LoopSource { advice: Advice::Independent, absorbed, ..LoopSource::default() };
        replacement.push(Kind::For(Loop { parallel: true, ..Loop::new(fusion.thread, body, source) }).at(origin));
        let (&last, earlier) = self.members.split_last().expect("a chain has members");
        block.splice(last..=last, replacement);
        earlier.iter().rev().for_each(|&at| drop(block.remove(at)));
        self.members[0]
    }
}

/// Builds the parts of the fused loop, whose trips are threads.
struct Fusion<'a> {
    ir: &'a mut Ir,
    thread: Val,
    /// The elements that a thread holds.
    held: Loc,
    elements: Val,
    /// The position of a thread's first element, and the distance to its next.
    start: Val,
    stride: i64,
    /// Whole blocks must reach the transforms, so the last one may have threads without a column.
    has_column: Val,
}

impl<'a> Fusion<'a> {
    fn new(ir: &'a mut Ir, chain: &Chain) -> Self {
        let Fft { input, length, columns, .. } = chain.first;
        let held = ir.array(ir[input].ty);
        ir.name_loc(held, "held");
        let (graph, stride, block) = (&mut ir.graph, length / HELD, Team::Block.threads());
        let (busy, block_size) = (graph.sum(&[(columns, stride)], 0), graph.int(block));
        let rounded = graph.offset(busy, block - 1);
        let blocks = graph.int_op(IntOp::Div, rounded, block_size);
        let threads = if stride == block { busy } else { graph.mul(blocks, block_size) };
        let thread = graph.counter(threads);
        let extents = [graph.int(stride), graph.sum(&[(blocks, block / stride)], 0)];
        let place = graph.subscripts(thread, &extents);
        let start = graph.sum(&[(place[0], 1), (place[1], length)], 0);
        let has_column = if threads == busy { graph.truth(true) } else { graph.less(thread, busy) };
        Fusion { ir, thread, held, elements: chain.elements, start, stride, has_column }
    }

    /// A counter over the thread's elements, the place of one in `held`, and its position in the arrays.
    fn each_element(&mut self) -> (Val, Vec<(Val, Val)>, Val) {
        let count = self.ir.graph.int(HELD);
        let counter = self.ir.graph.counter(count);
        (counter, vec![(counter, count)], self.ir.graph.sum(&[(self.start, 1), (counter, self.stride)], 0))
    }

    fn guarded(&self, counter: Val, body: Block) -> Kind {
        let origin = body[0].origin;
        let each = Kind::For(Loop::new(counter, body, LoopSource::default())).at(origin);
        Kind::If { condition: self.has_column, then: vec![each], otherwise: Block::new() }
    }

    /// Moves the thread's elements from an array into `held`, or back.
    fn copy(&mut self, array: Loc, inwards: bool, origin: Span) -> Stmt {
        let (counter, own, position) = self.each_element();
        let value = self.ir.graph.pin(self.ir[array].ty);
        let (outside, inside) = ((array, vec![(position, self.elements)]), (self.held, own));
        let (from, to) = if inwards { (outside, inside) } else { (inside, outside) };
        let body =
            [Kind::Load { to: value, array: from.0, place: from.1 }, Kind::Store { array: to.0, place: to.1, value }];
        self.guarded(counter, body.map(|kind| kind.at(origin)).to_vec()).at(origin)
    }

    /// A member loop over the thread's elements. It reads `current` from `held`, and if it `feeds` a transform, it
    /// leaves its result there.
    fn stage(&mut self, member: &Stmt, current: Option<Loc>, feeds: bool) -> Stmt {
        let Kind::For(old) = &member.kind else { unreachable!("a chain has only loops and transforms") };
        let (counter, own, position) = self.each_element();
        let mut body = Renaming::of([(old.counter, position)]).block(self.ir, &old.body);
        walk_mut(&mut body, &mut |stmt| match &mut stmt.kind {
            Kind::Load { array, place, .. } if Some(*array) == current => (*array, *place) = (self.held, own.clone()),
            _ => {}
        });
        if let (true, Some(&Stmt { kind: Kind::Store { value, .. }, origin })) = (feeds, body.last()) {
            body.push(Kind::Store { array: self.held, place: own, value }.at(origin));
        }
        self.guarded(counter, body).at(member.origin)
    }
}
