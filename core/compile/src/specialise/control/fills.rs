//! A loop that fills an array which was not preallocated would grow it on every trip, and so run in order. When the
//! loop is sure to reach all those elements and does nothing else with the array, it gets its final size first.

use std::collections::{BTreeSet, HashMap};

use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind, Stmt, StmtKind, Target};
use mat2cuda_syntax::{Span, visit};

use super::loops::Trips;
use crate::ir::{Advice, LoopSource, Node, Ty, Val};
use crate::specialise::emit::{Mark, reached};
use crate::specialise::value::{Absence, Array, Lineage, Value};
use crate::specialise::{Result, Specialiser, Stop};

/// The assignments that fill arrays in the loop in hand, by the span of their target.
#[derive(Default)]
pub struct Fills {
    /// While the loop is tried as written: where it starts, and what each has done, or `None` if that was irregular.
    watched: HashMap<Span, (Mark, Option<Vec<Reach>>)>,
    /// Those whose array has its final size.
    settled: BTreeSet<Span>,
}

/// The furthest that an assignment gets.
#[derive(Clone, PartialEq)]
struct Reach {
    /// `None` for a colon.
    last: Vec<Option<Val>>,
    /// Those of what it assigns.
    ty: Ty,
    dims: Vec<Val>,
    /// The counts of the loops around it.
    trips: Vec<Val>,
}

impl Specialiser<'_> {
    /// Emits the loop through `emit`.
    pub(super) fn with_final_sizes(
        &mut self,
        trips: Trips,
        emit: impl Fn(&mut Self, Trips) -> Result<()>,
    ) -> Result<()> {
        let mut targets = if trips.source.user { self.filling_targets(trips.stmt) } else { Vec::new() };
        if targets.is_empty() {
            return emit(self, trips);
        }
        let (mark, origin, mut reaches) = (self.mark(), self.origin, HashMap::new());
        let before: HashMap<_, _> = targets.iter().map(|own| (&own.name.text, self.binding(&own.name.text))).collect();
        self.filling.watched.extend(targets.iter().map(|target| (target.span, (mark, Some(Vec::new())))));
        // The loop as written is kept only if it fills nothing. Failing is how the trial is undone.
        let plain = self.tentatively(|this| {
            let (result, all) = (emit(this, trips), targets.clone());
            reaches
                .extend(all.iter().map(|own| (own.span, this.filling.watched.remove(&own.span).and_then(|own| own.1))));
            targets.retain(|target| {
                let name = &target.name.text;
                let seen = all.iter().filter(|other| other.name.text == *name).map(|own| reaches[&own.span].as_ref());
                seen.collect::<Option<Vec<_>>>()
                    .is_some_and(|seen| are_alike(seen.into_iter().flatten(), &before[name]))
                    && this.binding(name).is_some_and(|value| is_array(&value))
            });
            if targets.is_empty() { result } else { reached(result).and(Err(Stop::Reported)) }
        });
        if targets.is_empty() || !matches!(plain, Err(Stop::Reported)) {
            return plain;
        }
        let each = |target: &Target| reaches[&target.span].iter().flatten();
        let one = self.ir.graph.int(1);
        let counts = targets.iter().flat_map(|target| each(target).flat_map(|reach| &reach.trips));
        let tests: Vec<_> = counts.map(|&count| self.ir.graph.at_most(one, count)).collect();
        let (all_run, quiet) = (self.ir.graph.all(&tests), trips.source.clone());
        let quiet = LoopSource { user: false, advice: Advice::NoKernel, ..quiet };
        self.origin = origin;
        self.fork_statements(trips.stmt, all_run, &mut |this, all_run| {
            if !all_run {
                return emit(this, Trips { source: &quiet, ..trips });
            }
            for target in &targets {
                this.locate(target.span);
                each(target).try_for_each(|reach| this.grow_to(&target.name.text, reach))?;
            }
            this.origin = origin;
            this.filling.settled.extend(targets.iter().map(|target| target.span));
            let result = emit(this, trips);
            targets.iter().for_each(|target| _ = this.filling.settled.remove(&target.span));
            result
        })
    }

    fn grow_to(&mut self, name: &str, reach: &Reach) -> Result<()> {
        let target = match self.binding(name) {
            Some(Value::Maybe(present, _, value)) => {
                let array = self.array_of(&value)?;
                self.or_empty(present, array, reach.last.len() == 1)
            }
            Some(Value::Array(array)) => array,
            _ => {
                let (zero, dims) = (self.ir.graph.double(0.0), self.extents(&[0, 0]));
                self.filled(zero, dims)
            }
        };
        let subscript = |last: &Option<Val>| match *last {
            Some(last) => {
                let number = self.ir.graph.cast(last, Ty::DOUBLE);
                self.scalar(number).into()
            }
            None => self.text(":"),
        };
        let (subscripts, zero): (Vec<Value>, _) =
            (reach.last.iter().map(subscript).collect(), self.ir.graph.zero(reach.ty));
        let value = self.filled(zero, reach.dims.clone());
        let (grown, _) = self.with_room(target, &subscripts, &value, name)?;
        self.bind(name, grown.into())
    }

    /// Notes the assignment in hand, if it is watched. Gives whether its array has its final size.
    pub(in crate::specialise) fn note_fill(&mut self, subscripts: &[Value], value: &Array) -> bool {
        let span = self.frame().target;
        if let Some((mark, Some(mut seen))) = self.filling.watched.get(&span).cloned() {
            let seen = self.reach(subscripts, value, mark.val).map(|reach| {
                seen.extend((!seen.contains(&reach)).then_some(reach));
                seen
            });
            self.filling.watched.insert(span, (mark, seen));
        }
        self.filling.settled.contains(&span)
    }

    /// It must follow from values older than `mark`.
    fn reach(&mut self, subscripts: &[Value], value: &Array, mark: Val) -> Option<Reach> {
        let counters = self.preludes.iter().map(|prelude| prelude.counter).filter(|&counter| counter >= mark);
        let trips: Vec<_> = counters.map(|counter| self.ir.graph.count(counter)).collect();
        trips.iter().chain(&value.dims).all(|&val| self.ir.graph.older(val, mark)).then_some(())?;
        let mut last = Vec::new();
        for subscript in subscripts {
            last.push(match subscript {
                _ if self.is_colon(subscript) => None,
                Value::Array(own) if own.ty == Ty::DOUBLE && own.loc().is_none() && self.is_scalar(own) => {
                    let (number, graph) = (self.first_element(own), &mut self.ir.graph);
                    let index = graph.known_index(number)?;
                    let is_regular =
                        |atom: Val| graph.older(atom, mark) || matches!(graph.node(atom), Node::Counter(..));
                    graph.terms(index).0.into_iter().all(|term| is_regular(term.0)).then_some(())?;
                    Some(graph.bound(index, true, mark)?)
                }
                _ => return None,
            });
        }
        Some(Reach { last, ty: value.ty, dims: value.dims.clone(), trips })
    }

    /// The targets of the assignments to arrays that would grow, and that the loop only fills.
    fn filling_targets<'s>(&mut self, stmt: &'s Stmt) -> Vec<&'s Target> {
        let nest = std::slice::from_ref(stmt);
        let mut targets = surely_filled(nest, &|span| self.resolver.source(span.file).snippet(span).to_owned());
        targets.retain(|target| {
            let name = &target.name.text;
            let would_grow = match self.binding(name) {
                None | Some(Value::Absent(Absence::Undefined)) => true,
                Some(Value::Maybe(_, Absence::Undefined, value)) => {
                    matches!(&*value, Value::Array(own @ Array { lineage: Lineage::Growing, .. }) if own.loc().is_some())
                }
                Some(Value::Array(array)) => {
                    let is_open = matches!(array.lineage, Lineage::Growing) || self.fixed_numel(&array.dims) == Some(0);
                    is_open && array.emptied.is_empty()
                }
                _ => false,
            };
            let is_taken = self.filling.watched.contains_key(&target.span) || self.filling.settled.contains(&target.span);
            would_grow && !is_taken && !self.frame().lasting.contains_key(name) && !self.frame().liveness.shared.contains(name)
        });
        if targets.is_empty() {
            return targets;
        }
        let (mut mentioned, mut changed, mut jumps) = (BTreeSet::new(), BTreeSet::new(), false);
        visit::expressions(nest, &mut |expr| mentioned.extend(name_in(expr)));
        visit::statements(nest, &mut |stmt| match &stmt.kind {
            StmtKind::Assign { targets, .. } => changed.extend(targets.iter().flatten().map(|own| &own.name.text)),
            kind => jumps |= matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return),
        });
        let mut others: Vec<_> = visit::assigned(nest);
        others.retain(|name| !targets.iter().any(|target| target.name == **name && is_steady(target, &changed)));
        mentioned.extend(others.into_iter().map(|name| &name.text));
        targets.retain(|target| !jumps && !mentioned.contains(&target.name.text));
        targets
    }
}

/// Whether the array gets the same class, and its colons the same extents, whichever assignment comes first. `before`
/// is what it was.
fn are_alike<'r>(reaches: impl Iterator<Item = &'r Reach>, before: &Option<Value>) -> bool {
    let kind = |own: &'r Reach| (own.ty.class(), Vec::from_iter(own.last.iter().map(Option::is_some)), &own.dims);
    let kinds: Vec<_> = reaches.map(kind).collect();
    let suits = |class| match before {
        Some(Value::Maybe(_, _, value)) => matches!(&**value, Value::Array(old) if old.ty.class() == class),
        _ => true,
    };
    kinds.first().is_some_and(|first| kinds.iter().all(|own| own == first) && suits(first.0))
}

fn is_array(value: &Value) -> bool {
    if let Value::Maybe(_, _, value) = value { is_array(value) } else { matches!(value, Value::Array(_)) }
}

/// Text counts too, for `exist('name', 'var')`.
fn name_in(expr: &Expr) -> Option<&String> {
    if let ExprKind::Name(name) = &expr.kind { Some(name) } else { expr.as_text() }
}

fn subscripts_of(target: &Target) -> Option<&[Expr]> {
    if let [Accessor { kind: AccessorKind::Paren(all), .. }] = &target.accessors[..] { Some(all) } else { None }
}

/// Whether only the loops' own variables move the target.
fn is_steady(target: &Target, changed: &BTreeSet<&String>) -> bool {
    let mut steady = true;
    for subscript in subscripts_of(target).unwrap_or_default() {
        visit::subexpressions(subscript, &mut |expr| {
            steady &= expr.kind != ExprKind::End && name_in(expr).is_none_or(|name| !changed.contains(name))
        });
    }
    steady
}

/// The targets with subscripts that a block assigns on every trip of its loops, or that all arms of a branch do alike.
fn surely_filled<'s>(block: &'s [Stmt], text: &dyn Fn(Span) -> String) -> Vec<&'s Target> {
    let each = block.iter().flat_map(|stmt| match &stmt.kind {
        StmtKind::Assign { targets, display: false, .. } => {
            targets.iter().flatten().filter(|target| subscripts_of(target).is_some()).collect()
        }
        StmtKind::For { body, .. } => surely_filled(body, text),
        StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. } => {
            let mut has_loops = false;
            visit::statements(std::slice::from_ref(stmt), &mut |own| {
                has_loops |= matches!(own.kind, StmtKind::For { .. })
            });
            let arms = branches.iter().map(|branch| &branch.1).chain([otherwise]);
            let arms: Vec<_> = arms.map(|arm| surely_filled(arm, text)).collect();
            let in_all =
                |own: &&Target| arms.iter().all(|arm| arm.iter().any(|other| text(other.span) == text(own.span)));
            arms.iter().flatten().copied().filter(|own| !has_loops && in_all(own)).collect()
        }
        _ => Vec::new(),
    });
    each.collect()
}
