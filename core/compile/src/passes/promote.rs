//! A loop that keeps a sum in an element of an array, as in `f(i) = f(i) + ...`, could only run in order. So the sum is
//! kept in a scalar, whose trips can be shared out, and added to the element afterwards.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;

use super::Context;
use super::writer::Writer;
use crate::analysis::{Effects, Liveness, Verdict, accumulations, judge};
use crate::ir::{Advice, Block, Helper, Ir, Kind, Loc, Loop, Place, Renaming, Ty, Val, contains, each_block, walk_mut};

/// A shorter loop is not worth another order of rounding.
const MIN_TRIPS: f64 = 24.0;
/// An inner loop of so few trips, such as one over three coordinates, is written out to give each element a place.
const MAX_WRITTEN_OUT: i64 = 4;

struct Promoted {
    array: Loc,
    place: Place,
    op: Op,
    var: Loc,
}

pub fn promote_sums(context: &mut Context, body: &mut Block) {
    let (liveness, least) = (Liveness::of(context.ir, body), if context.options.all_kernels { 0.0 } else { MIN_TRIPS });
    visit(context.ir, body, &liveness, least, &[]);
}

fn visit(ir: &mut Ir, block: &mut Block, liveness: &Liveness, least: f64, around: &[Val]) {
    for mut stmt in std::mem::take(block) {
        let mut sums = Vec::new();
        match &mut stmt.kind {
            Kind::For(own) if own.source.advice == Advice::NoKernel => {}
            Kind::For(own) => {
                if own.source.user && ir.graph.typical(ir.graph.count(own.counter)) >= least {
                    sums = promote(ir, own, liveness, around);
                }
                visit(ir, &mut own.body, liveness, least, &[around, &[own.counter]].concat());
            }
            kind => kind.blocks_mut().for_each(|inner| visit(ir, inner, liveness, least, around)),
        }
        let mut writer = Writer { ir, origin: stmt.origin, block: std::mem::take(block) };
        for &Promoted { op, var, .. } in &sums {
            let value = writer.ir.graph.identity_of(op, writer.ir[var].ty);
            writer.push(Kind::Set { var, value });
        }
        writer.block.push(stmt);
        sums.into_iter().for_each(|sum| add_to_element(&mut writer, sum));
        *block = writer.block;
    }
}

/// Changes the loop, if that lets its trips run in any order.
fn promote(ir: &mut Ir, own: &mut Loop, liveness: &Liveness, around: &[Val]) -> Vec<Promoted> {
    let Effects { reads, writes, .. } = Effects::of(&own.body);
    // After an error, a persistent variable must have what the trips before it added.
    let updated: Vec<_> = reads.intersection(&writes).filter(|&&loc| ir[loc].array && !ir[loc].lasting).collect();
    let is_replaced = |loc: Loc| contains(&own.body, &|kind| kind.mentions(loc) && kind.access().is_none());
    let folded = updated.into_iter().filter(|&&array| !is_replaced(array));
    let folded = folded.filter_map(|&array| Some((array, accumulations(&mut ir.graph, &own.body, array)?)));
    let folded: BTreeMap<_, _> = folded.filter(|own| !own.1.may_repeat).map(|(array, own)| (array, own.op)).collect();
    if folded.is_empty() {
        return Vec::new();
    }
    let (mut trial, mut sums) = (own.clone(), Vec::<Promoted>::new());
    write_out_short_loops(ir, &mut trial.body);
    walk_mut(&mut trial.body, &mut |stmt| {
        let Some((array, place)) = stmt.kind.access() else { return };
        let is_fixed =
            place.iter().all(|&(at, extent)| ir.graph.older(at, own.counter) && ir.graph.older(extent, own.counter));
        let (Some(&op), true) = (folded.get(&array), is_fixed) else { return };
        let known = sums.iter().find(|sum| sum.array == array && sum.place == *place).map(|sum| sum.var);
        let var = known.unwrap_or_else(|| {
            let var = ir.var(ir[array].ty);
            ir.name_loc(var, &format!("{}_sum", ir[array].name.as_deref().unwrap_or("element")));
            sums.push(Promoted { array, place: place.clone(), op, var });
            var
        });
        match stmt.kind {
            Kind::Load { to, .. } => stmt.kind = Kind::Get { to, var },
            Kind::Store { value, .. } => stmt.kind = Kind::Set { var, value },
            _ => {}
        }
    });
    if sums.is_empty() || matches!(judge(ir, &trial, &liveness.after_loop(own.counter), around), Verdict::Serial(_)) {
        return Vec::new();
    }
    *own = trial;
    sums
}

fn write_out_short_loops(ir: &mut Ir, body: &mut Block) {
    each_block(body, &mut |block| {
        for stmt in std::mem::take(block) {
            let Kind::For(own) = &stmt.kind else {
                block.push(stmt);
                continue;
            };
            match ir.graph.as_int(ir.graph.count(own.counter)) {
                Some(trips @ ..=MAX_WRITTEN_OUT) if !contains(&own.body, &Kind::is_loop) => {
                    for trip in 0..trips {
                        block.extend(Renaming::of([(own.counter, ir.graph.int(trip))]).block(ir, &own.body));
                    }
                }
                _ => block.push(stmt),
            }
        }
    });
}

/// Where no trip added anything, the element need not exist.
fn add_to_element(writer: &mut Writer, Promoted { array, place, op, var }: Promoted) {
    let (sum, graph) = (writer.get(var), &mut writer.ir.graph);
    let nothing = graph.identity_of(op, graph.ty(sum));
    let is_nothing = graph.helper(Helper::Identical, &[sum, nothing], Ty::LOGICAL);
    let matters = graph.not(is_nothing);
    writer.when(&[matters], |this| {
        let old = this.load(array, place.clone());
        let value = this.ir.graph.math(op, &[old, sum]);
        this.push(Kind::Store { array, place, value });
    });
}
