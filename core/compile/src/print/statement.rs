//! Statements.

use std::collections::HashSet;

use super::expression::Code;
use super::names::{loc_type, type_name};
use super::{Jump, Printer};
use crate::analysis::{operation, work};
use crate::interface::text;
use crate::ir::{Check, Kind, Label, Lanes, Loc, Loop, LoopSource, Node, Place, Stmt, Ty, Val, contains};

const COSTLY: f64 = 5.0;
const MAX_UNROLLED_WORK: f64 = 600.0;

impl Printer<'_, '_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        for (at, stmt) in block.iter().enumerate() {
            self.origin = stmt.origin;
            self.quote_source(stmt);
            let mut undeclared = self.layout.declarations(stmt);
            undeclared.retain(|loc| !self.locs.contains_key(loc));
            for &loc in &undeclared {
                let info = self.file.ir[loc].clone();
                let name =
                    self.names.fresh(info.name.as_deref().unwrap_or(if info.array { "temporary" } else { "value" }));
                if !matches!(stmt.kind, Kind::Set { var, .. } if var == loc) {
                    self.line(format!("{} {name}{};", loc_type(&info), if info.array { "" } else { "{}" }));
                }
                self.locs.insert(loc, name);
            }
            self.assigning =
                if let Kind::Set { value, .. } | Kind::Store { value, .. } = stmt.kind { Some(value) } else { None };
            match &stmt.kind {
                Kind::Set { var, value } if undeclared.contains(var) => {
                    let value = self.text(*value);
                    self.line(format!("{} {} = {value};", type_name(self.file.ir[*var].ty), self.locs[var]));
                }
                _ if self.in_run(&block[at..]) => {}
                kind => self.statement(kind),
            }
        }
    }

    /// Shows each MATLAB line above the first code that it gives.
    fn quote_source(&mut self, stmt: &Stmt) {
        if !self.file.options.source_comments
            || matches!(stmt.kind, Kind::Comment(_) | Kind::Release(_) | Kind::Alloc { .. } | Kind::Return(_))
        {
            return;
        }
        let source = self.file.resolver.source(stmt.origin.file);
        let line = source.line_column(stmt.origin.start).0;
        if self.quoted.insert((stmt.origin.file, line)) {
            self.comment(&format!("line {line}: {}", source.line(line).trim()));
        }
    }

    pub(super) fn comment(&mut self, comment: &str) {
        text::comment(&comment.replace("??", "? ?")).lines().for_each(|line| self.line(line));
    }

    fn element(&mut self, array: Loc, place: &Place) -> (String, String) {
        (self.locs[&array].clone(), self.offset(place[0].0))
    }

    fn statement(&mut self, kind: &Kind) {
        let line = match kind {
            Kind::Get { to, var } => return self.read(*to, *var, self.locs[var].clone(), "old"),
            Kind::Load { to, array, place } => {
                let (name, at) = self.element(*array, place);
                return self.read(
                    *to,
                    *array,
                    if self.device.is_some() { format!("{name}[{at}]") } else { format!("{name}.get({at})") },
                    "k",
                );
            }
            Kind::Set { var, value } => format!("{} = {};", self.locs[var].clone(), self.text(*value)),
            Kind::Store { array, place, value } => match (self.element(*array, place), self.text(*value)) {
                ((name, at), value) if self.device.is_some() => {
                    format!("{}{name}[{at}] = {value};", self.by_leader(*array))
                }
                ((name, at), value) => format!("{name}.set({at}, {value});"),
            },
            Kind::Accumulate { array, place, op, value } => {
                let ((name, at), value) = (self.element(*array, place), self.text(*value));
                let fold = format!("rt::{op:?}");
                match &self.device {
                    Some(device) if device.histograms.contains_key(array) => {
                        format!("{}{}.add({at}, {value});", self.by_leader(*array), device.histograms[array])
                    }
                    Some(_) if self.is_own(*array) => format!("{name}[{at}] = {fold}()({name}[{at}], {value});"),
                    Some(_) => format!("{}rt::atomic({fold}(), &{name}[{at}], {value});", self.by_leader(*array)),
                    None => format!("{name}.set({at}, {fold}()({name}.get({at}), {value}));"),
                }
            }
            Kind::Alloc { array, len } => format!("{}.allocate({});", self.locs[array].clone(), self.text(*len)),
            Kind::Resize { array, len } => format!("{}.resize({});", self.locs[array].clone(), self.text(*len)),
            Kind::Copy { to, from, last: true, .. } => format!("{} = std::move({});", self.locs[to], self.locs[from]),
            Kind::Copy { to, from, .. } => format!("{} = {};", self.locs[to], self.locs[from]),
            Kind::Swap(a, b) => format!("rt::exchange({}, {});", self.locs[a], self.locs[b]),
            Kind::Shuffle { to, value, from } => {
                let text = match from {
                    Lanes::Further(offset) => format!("rt::from_lane({}, {offset})", self.text(*value)),
                    Lanes::Next => format!("rt::from_next_lane({})", self.text(*value)),
                };
                return drop(self.define(*to, &text, "neighbour"));
            }
            Kind::Transform(own) => {
                format!("rt::fft_in_block<{}, {}>({});", own.length, own.inverse, self.locs[&own.array])
            }
            Kind::Release(array) => format!("{}.release();", self.locs[array]),
            Kind::Leave(label) => self.jump(*label),
            Kind::Comment(comment) => return self.comment(comment),
            Kind::Check(check) => return self.check(check),
            Kind::If { condition, then, otherwise } => return self.branch(*condition, then, otherwise),
            Kind::Scope(label, body) => return self.scope(*label, body),
            Kind::For(_) | Kind::Repeat(_) => return self.repeated(kind, None),
            Kind::Call(call) => return self.call(call),
            Kind::Return(operands) => return self.give_results(operands),
            Kind::Kernel(kernel) => return self.launch(kernel),
            Kind::Spread(spread) => return self.spread(spread),
            Kind::Sync => return self.barrier("sync("),
            Kind::Let { .. } | Kind::Map(_) | Kind::Hole(_) => unreachable!("the passes remove these"),
        };
        self.line(line);
    }

    fn read(&mut self, to: Val, source: Loc, text: String, suffix: &str) {
        if self.layout.is_transparent(to) {
            return self.bind(to, Code::atom(text));
        }
        let name = format!("{}_{suffix}", self.file.ir[source].name.as_deref().unwrap_or("value"));
        self.define(to, &text, &name);
    }

    fn branch(&mut self, condition: Val, then: &[Stmt], otherwise: &[Stmt]) {
        let condition = self.text(condition);
        if let ([Stmt { kind: Kind::Leave(label), .. }], []) = (then, otherwise) {
            let jump = self.jump(*label);
            return self.line(format!("if ({condition}) {jump}"));
        }
        self.braced(&format!("if ({condition})"), |this| this.block(then));
        if !otherwise.is_empty() {
            self.lines.pop();
            self.braced("} else", |this| this.block(otherwise));
        }
    }

    fn check(&mut self, check: &Check) {
        let site = self.file.site(self.origin, &check.fault.id, &check.fault.message);
        let report = |this: &mut Self| {
            let args: String = check
                .args
                .iter()
                .map(|&arg| {
                    let shown = this.file.ir.graph.cast(arg, Ty::DOUBLE);
                    let source = if this.file.ir.graph.ty(arg).is_complex() { shown } else { arg };
                    format!(", {}", this.text(source))
                })
                .collect();
            match this.device.is_some() {
                true => this.record_fault(site, &args),
                false => this.line(format!("rt::raise(sites[{site}]{args});")),
            }
        };
        if self.file.ir.graph.as_bool(check.condition) == Some(false) {
            return report(self);
        }
        let (failing, start) = (self.negated(check.condition), self.lines.len());
        self.braced(&format!("if ({failing})"), report);
        if let [head, only, _] = &self.lines[start..] {
            let joined = (format!("{}{}", head.0.trim_end_matches('{'), only.0.trim()), head.1.clone());
            self.lines.splice(start.., [joined]);
        }
    }

    fn scope(&mut self, label: Label, body: &[Stmt]) {
        self.jumps.push(Jump::Scope(label, None));
        match body {
            [only]
                if matches!(only.kind, Kind::For(_) | Kind::Repeat(_)) && self.layout.declarations(only).is_empty() =>
            {
                self.repeated(&only.kind, Some(label))
            }
            _ => self.braced("", |this| this.block(body)),
        }
        if let Some(Jump::Scope(_, Some(name))) = self.jumps.pop() {
            self.line(format!("{name}:;"));
        }
    }

    /// A count that a loop can compare with.
    pub(super) fn trip_count(&mut self, counter: Val) -> String {
        let count = self.file.ir.graph.count(counter);
        if !self.is_wide(count) || self.is_wide(counter) {
            return self.simple(count);
        }
        let (text, name) = (self.text(count), self.names.fresh("count"));
        let narrowed = if self.device.is_some() { "int" } else { "rt::trip_count" };
        self.line(format!("const int {name} = {narrowed}({text});"));
        name
    }

    /// Writes before a kernel's loop what is costly and the same on all its trips. The C++ compiler does not always.
    pub(super) fn hoist_costly(&mut self, body: &[Stmt], counter: Val) {
        let (graph, mut seen, mut costly) = (&self.file.ir.graph, HashSet::new(), Vec::new());
        let is_new = |val: Val| !self.vals.contains_key(&val);
        for stmt in body.iter().filter(|stmt| self.device.is_some() && !matches!(stmt.kind, Kind::Check(_))) {
            for root in stmt.kind.uses(graph) {
                graph.reach_where(root, &is_new, &mut seen, &mut |val| {
                    costly.extend((graph.older(val, counter) && operation(graph, val) >= COSTLY).then_some(val))
                });
            }
        }
        // These may be computed only where the program does so.
        let is_guarded = |val: Val| {
            let mut guarded = false;
            graph.reach_where(val, &is_new, &mut HashSet::new(), &mut |part| {
                guarded |= match *graph.node(part) {
                    Node::Subscript { position, .. } => !matches!(graph.node(position), Node::Counter(..)),
                    ref node => matches!(node, Node::Table(..)),
                }
            });
            guarded
        };
        costly.retain(|&val| !is_guarded(val));
        for val in costly {
            self.simple(val);
        }
    }

    /// Left alone, the C++ compiler writes out a whole nest with fixed counts, and runs out of registers.
    /// Two short trips together can still share a load.
    fn unrolling(&self, own: &Loop) -> Option<usize> {
        let graph = &self.file.ir.graph;
        let fixed = |count: Val| graph.as_int(count).map_or(1.0, |count| count as f64);
        let each = work(graph, &own.body, own.counter, &fixed, &mut HashSet::new());
        let is_nest = self.device.is_some() && contains(&own.body, &Kind::is_loop);
        let is_fixed = !contains(&own.body, &|kind| match kind {
            Kind::For(inner) => graph.as_int(graph.count(inner.counter)).is_none(),
            kind => kind.is_loop(),
        });
        let trips = if is_fixed && 4.0 * each <= MAX_UNROLLED_WORK { 2 } else { 1 };
        (is_nest && fixed(graph.count(own.counter)) * each > MAX_UNROLLED_WORK).then_some(trips)
    }

    fn repeated(&mut self, kind: &Kind, after: Option<Label>) {
        let (head, body) = match kind {
            Kind::For(own) => {
                let count = self.trip_count(own.counter);
                self.hoist_costly(&own.body, own.counter);
                match own.source.unroll.or_else(|| self.unrolling(own)) {
                    Some(0) => self.line("#pragma unroll"),
                    Some(trips) => self.line(format!("#pragma unroll {trips}")),
                    None => {}
                }
                self.names.open();
                let name = self.name_for(own.counter, "k");
                self.bind(own.counter, Code::atom(&name));
                (format!("for ({} {name} = 0; {name} < {count}; ++{name})", self.type_of(own.counter)), &own.body)
            }
            _ => {
                self.names.open();
                ("while (true)".to_owned(), kind.blocks().next().expect("a loop has a body"))
            }
        };
        let depth = self.jumps.len();
        if let Kind::For(own @ Loop { source: LoopSource { ranks_faults: true, .. }, .. }) = kind {
            self.jumps.push(Jump::Rank(own.order));
        }
        self.braced(&head, |this| match body.as_slice() {
            [only @ Stmt { kind: Kind::Scope(next, inner), .. }] if this.layout.declarations(only).is_empty() => {
                this.jumps.extend([Jump::Loop { after, next: Some(*next) }, Jump::Scope(*next, None)]);
                this.braced_if_jumped(inner);
                this.jumps.pop();
            }
            _ => {
                this.jumps.push(Jump::Loop { after, next: None });
                this.block(body);
                this.jumps.pop();
            }
        });
        self.jumps.truncate(depth);
        self.names.close();
    }

    /// The body of a loop, where `continue` does unless a jump comes from an inner loop.
    fn braced_if_jumped(&mut self, body: &[Stmt]) {
        let start = self.lines.len();
        self.braced("", |this| this.block(body));
        match self.jumps.pop() {
            Some(Jump::Scope(_, Some(name))) => self.line(format!("{name}:;")),
            _ => {
                self.lines.pop();
                self.lines.remove(start);
                self.lines[start..].iter_mut().for_each(|line| drop(line.0.drain(..4)));
            }
        }
    }

    fn jump(&mut self, to: Label) -> String {
        match self.jumps.iter().rfind(|jump| !matches!(jump, Jump::Scope(..))) {
            Some(Jump::Loop { after, .. }) if *after == Some(to) => return "break;".to_owned(),
            Some(Jump::Loop { next, .. }) if *next == Some(to) => return "continue;".to_owned(),
            _ => {}
        }
        let target = self
            .jumps
            .iter_mut()
            .find_map(|jump| if let Jump::Scope(own, name) = jump { (*own == to).then_some(name) } else { None });
        format!(
            "goto {};",
            target.expect("the verifier has seen the scope").get_or_insert_with(|| self.names.lasting("done"))
        )
    }
}
