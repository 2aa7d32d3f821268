//! What the threads of a team do together: shared loops, folds, barriers and giving up.

use super::expression::Code;
use super::names::type_name;
use super::{Jump, Printer};
use crate::ir::{Fold, Kind, Loc, Spread, Team, contains};

pub(super) fn team_name(team: Team) -> &'static str {
    ["rt::Thread", "rt::Warp", "rt::ThreadBlock", "rt::Grid"][team as usize]
}

impl Printer<'_, '_> {
    /// The threads that run the current statement together.
    fn team(&self) -> Team {
        let workers = self
            .jumps
            .iter()
            .rev()
            .find_map(|jump| if let Jump::Spread { workers, .. } = jump { Some(*workers) } else { None });
        workers.unwrap_or(Team::Grid)
    }

    fn team_object(&self) -> &'static str {
        if self.team() == Team::Grid { "grid" } else { "team" }
    }

    pub(super) fn is_own(&self, array: Loc) -> bool {
        self.device.as_ref().is_some_and(|device| device.own.contains(&array))
    }

    /// What makes one thread of a team do a store that all of them reach.
    pub(super) fn by_leader(&self, array: Loc) -> String {
        if self.team() == Team::Thread || self.is_own(array) {
            String::new()
        } else if self.team() == Team::Grid && self.device.as_ref().is_some_and(|device| device.ends_in_fold) {
            "if (grid.has_total) ".to_owned()
        } else {
            format!("if ({}.leader()) ", self.team_object())
        }
    }

    /// Gives up the trips that this thread or team has left.
    fn abandon(&mut self) -> String {
        let cooperates = self.device.as_ref().is_some_and(|device| device.cooperates);
        let label = self
            .jumps
            .iter_mut()
            .rev()
            .find_map(|jump| if let Jump::Spread { label, .. } = jump { Some(label) } else { None });
        match label.filter(|_| cooperates) {
            Some(label) => format!("goto {};", label.get_or_insert_with(|| self.names.lasting("finished"))),
            None => "return;".to_owned(),
        }
    }

    pub(super) fn record_fault(&mut self, site: usize, args: &str) {
        let rank = self.jumps.iter().find_map(|jump| if let Jump::Rank(order) = jump { Some(*order) } else { None });
        let spreads = self
            .jumps
            .iter()
            .filter_map(|jump| if let Jump::Spread { order, .. } = jump { Some(*order) } else { None });
        let trips = rank.map_or_else(|| spreads.collect(), |rank| vec![rank]);
        let order = match &trips.into_iter().map(|trip| self.text(trip)).collect::<Vec<_>>()[..] {
            [] => "0".to_owned(),
            [only] => only.clone(),
            [outer, inner, ..] => format!("{{{outer}, {inner}}}"),
        };
        let abandon = self.abandon();
        match abandon.as_str() {
            "return;" => self.line(format!("return fault.record({order}, {site}{args});")),
            _ => [format!("fault.record({order}, {site}{args});"), "failed = true;".to_owned(), abandon]
                .into_iter()
                .for_each(|line| self.line(line)),
        }
    }

    /// Calls a method of the team that waits for all its threads. `call` lacks its last argument and parenthesis.
    pub(super) fn barrier(&mut self, call: &str) {
        let team = self.team_object();
        match self.device.as_ref().is_some_and(|device| device.checks) {
            true => {
                let abandon = self.abandon();
                self.line(format!("if ({team}.{call}failed)) {abandon}"));
            }
            false => self.line(format!("{team}.{});", call.trim_end_matches(", "))),
        }
    }

    pub(super) fn spread(&mut self, spread: &Spread) {
        let count = self.trip_count(spread.counter);
        let outer = if self.team() == Team::Grid { "" } else { "team, " };
        let lanes = spread.fold.as_ref().filter(|_| spread.workers > Team::Thread);
        let starts: Vec<_> = lanes
            .iter()
            .flat_map(|fold| &fold.vars)
            .map(|var| (self.locs[var].clone(), self.names.fresh("start")))
            .collect();
        starts.iter().for_each(|(var, start)| self.line(format!("const auto {start} = {var};")));
        self.hoist_costly(&spread.body, spread.counter);
        if spread.unroll {
            self.line("#pragma unroll 4");
        }
        self.jumps.push(Jump::Spread { workers: spread.workers, order: spread.order, label: None });
        let shuffles = contains(&spread.body, &|kind| matches!(kind, Kind::Shuffle { .. }));
        let workers = if shuffles { "rt::Lane" } else { team_name(spread.workers) };
        let is_covered = outer.is_empty() && self.device.as_ref().is_some_and(|device| device.covers_trips);
        let sweep = self.device.as_ref().and_then(|device| device.sweep.as_ref()).filter(|_| outer.is_empty());
        let sweep = sweep.map_or(String::new(), |name| format!(", {name}"));
        let trips = if is_covered { "trip" } else { "trips" };
        self.names.open();
        let name = self.name_for(spread.counter, "i");
        self.braced(&format!("for (const int {name} : rt::{trips}<{workers}>({outer}{count}{sweep}))"), |this| {
            this.bind(spread.counter, Code::atom(&name));
            if spread.workers > Team::Thread {
                this.line(format!("const {} team;", team_name(spread.workers)));
            }
            this.block(&spread.body);
        });
        self.names.close();
        if let Some(Jump::Spread { label: Some(label), .. }) = self.jumps.pop() {
            self.line(format!("{label}:;"));
        }
        // All threads of a worker hold its result, which must count once.
        starts.iter().for_each(|(var, start)| {
            self.line(format!("if (!{}::leader()) {var} = {start};", team_name(spread.workers)))
        });
        if let Some(fold) = &spread.fold {
            self.braced("", |this| this.fold(fold));
        }
    }

    fn fold(&mut self, fold: &Fold) {
        let vars: Vec<_> = fold.vars.iter().map(|var| self.locs[var].clone()).collect();
        let members: String = fold
            .vars
            .iter()
            .zip(&vars)
            .map(|(&var, name)| format!(" {} {name};", type_name(self.file.ir[var].ty)))
            .collect();
        let [left, right, total] = ["left", "right", "total"].map(|name| self.names.fresh(name));
        self.line(format!("struct Partial {{{members} }} {total} = {{{}}};", vars.join(", ")));
        self.braced(&format!("const auto combine = [](Partial {left}, Partial {right})"), |this| {
            for ((name, &a), &b) in vars.iter().zip(&fold.left).zip(&fold.right) {
                this.bind(a, Code::atom(format!("{left}.{name}")));
                this.bind(b, Code::atom(format!("{right}.{name}")));
            }
            this.layout.count_uses(&this.file.ir.graph, &fold.combined);
            let values: Vec<_> = fold.combined.iter().map(|&val| this.text(val)).collect();
            this.line(format!("return Partial{{{}}};", values.join(", ")));
        });
        self.lines.last_mut().into_iter().for_each(|line| line.0.push(';'));
        match self.team() == Team::Grid && self.device.as_ref().is_some_and(|device| !device.persistent) {
            true => self.line(format!("grid.reduce_at_end({total}, combine);")),
            false => self.barrier(&format!("reduce({total}, combine, ")),
        }
        vars.iter().for_each(|name| self.line(format!("{name} = {total}.{name};")));
    }
}
