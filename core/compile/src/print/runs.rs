//! Neighbouring elements that a thread loads or stores in one instruction.

use super::Printer;
use super::expression::Code;
use crate::ir::{Graph, Kind, Loc, Stmt, Touch, Val};

/// The widest access, and the alignment of every array.
const MAX_BYTES: usize = 16;

/// The places in `block` of accesses like its first, to the elements of one aligned run, in the order of those.
fn run(graph: &Graph, block: &[Stmt], bytes: usize) -> Option<Vec<usize>> {
    let (array, place) = block[0].kind.access()?;
    let (terms, first) = graph.terms(place[0].0);
    let alike = |kind: &Kind| {
        let (own, place) =
            kind.access().filter(|_| std::mem::discriminant(kind) == std::mem::discriminant(&block[0].kind))?;
        Some(graph.terms(place[0].0)).filter(|other| own == array && other.0 == terms).map(|other| other.1)
    };
    let is_load = matches!(block[0].kind, Kind::Load { .. });
    let passable = |stmt: &&Stmt| {
        let mut conflicts = false;
        stmt.kind.touches(|loc, touch| conflicts |= loc == array && !(is_load && touch == Touch::Read));
        let plain =
            stmt.kind.access().is_some() || matches!(stmt.kind, Kind::Get { .. } | Kind::Set { .. } | Kind::Comment(_));
        plain && (!conflicts || alike(&stmt.kind).is_some())
    };
    let offsets: Vec<_> = block.iter().take(400).take_while(passable).map(|stmt| alike(&stmt.kind)).collect();
    let widths = [16, 8, 4, 2].into_iter().filter(|width| width * bytes <= MAX_BYTES).map(|width| width as i64);
    widths.filter(|width| terms.iter().all(|term| term.1 % width == 0)).find_map(|width| {
        let only = |offset: i64| {
            let mut places = (0..offsets.len()).filter(|&k| offsets[k] == Some(offset));
            places.next().filter(|_| places.next().is_none())
        };
        (0..width).map(|k| only(first - first.rem_euclid(width) + k)).collect()
    })
}

/// A run of stores that is being collected.
pub struct Pending {
    members: Vec<*const Stmt>,
    values: Vec<Option<String>>,
    first: Val,
}

impl Printer<'_, '_> {
    /// Prints the block's first statement if it is part of a run.
    pub(super) fn in_run(&mut self, block: &[Stmt]) -> bool {
        let found = |this: &Self, array: Loc| {
            let shared = this.device.as_ref()?.holds_all_of(array);
            run(&this.file.ir.graph, block, this.file.ir[array].ty.bytes()).filter(|_| shared)
        };
        let position = |k: usize| block[k].kind.access().map(|access| access.1[0].0).expect("a run is of accesses");
        match block[0].kind {
            Kind::Load { to, .. } if self.vals.contains_key(&to) => {}
            Kind::Load { array, .. } => {
                let Some(members) = found(self, array) else { return false };
                let (at, name) =
                    (self.offset(position(members[0])), self.names.fresh(&format!("{}_k", self.locs[&array])));
                self.line(format!("const auto {name} = rt::load<{}>(&{}[{at}]);", members.len(), self.locs[&array]));
                for (k, to) in members.into_iter().flat_map(|member| block[member].kind.defines()).enumerate() {
                    self.bind(to, Code::atom(format!("{name}[{k}]")));
                }
            }
            Kind::Store { array, value, .. } => {
                let is_member = |run: &Pending| run.members.contains(&(&raw const block[0]));
                if !self.runs.iter().any(is_member) {
                    let Some(members) = found(self, array) else { return false };
                    let (values, first) = (vec![None; members.len()], position(members[0]));
                    self.runs.push(Pending {
                        members: members.iter().map(|&k| &raw const block[k]).collect(),
                        values,
                        first,
                    });
                }
                let Some(mut run) = self.runs.extract_if(.., |run| is_member(run)).next() else { return false };
                self.collect(&mut run, block, value);
                match run.values.iter().cloned().collect::<Option<Vec<_>>>() {
                    Some(values) => {
                        let (guard, at) = (self.by_leader(array), self.offset(run.first));
                        self.wrapped(&format!("{guard}rt::store(&{}[{at}], {});", self.locs[&array], values.join(", ")))
                    }
                    None => self.runs.push(run),
                }
            }
            _ => return false,
        }
        true
    }

    fn collect(&mut self, run: &mut Pending, block: &[Stmt], value: Val) {
        let left = run.values.iter().filter(|value| value.is_none()).count();
        let text = self.text(value);
        // What stands between the stores may change what the text reads.
        let follow = block.iter().take(left).all(|stmt| run.members.contains(&(&raw const *stmt)));
        let text = if follow { text } else { self.define(value, &text, "").text };
        let slot = run.members.iter().position(|&member| std::ptr::eq(member, &block[0]));
        slot.into_iter().for_each(|slot| run.values[slot] = Some(text.clone()));
    }
}
