//! Where names are needed: which values are shared, which reads can be written in place, where variables are declared.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::ir::{Graph, Ir, Kind, Loc, Stmt, Touch, Val, Vals};

#[derive(Default)]
pub struct Layout {
    uses: HashMap<Val, usize>,
    /// Results of `Get` and `Load` whose source still holds them at every use.
    transparent: HashSet<Val>,
    /// The variables to declare just before a statement.
    declarations: HashMap<*const Stmt, Vec<Loc>>,
}

/// A statement in printing order.
struct Step<'s> {
    stmt: &'s Stmt,
    /// The steps that enclose it, outermost first, each with the block that leads here.
    path: Vec<(usize, *const Stmt)>,
    /// The last step inside it.
    end: usize,
}

impl Layout {
    pub fn of(ir: &Ir, body: &[Stmt]) -> Layout {
        let (mut layout, mut steps) = (Layout::default(), Vec::new());
        number(body, &mut Vec::new(), &mut steps);
        let (mut seen, mut last_use) = (HashSet::new(), HashMap::new());
        for (at, step) in steps.iter().enumerate().rev() {
            for root in roots(&ir.graph, &step.stmt.kind) {
                *layout.uses.entry(root).or_default() += 1;
                ir.graph.reach(root, &mut seen, &mut |val| {
                    last_use.insert(val, at);
                    ir.graph
                        .node(val)
                        .operands()
                        .into_iter()
                        .for_each(|operand| *layout.uses.entry(operand).or_default() += 1);
                });
            }
        }
        let mut touching = BTreeMap::<Loc, Vec<(usize, bool)>>::new();
        for (at, step) in steps.iter().enumerate() {
            let mut note = |loc: Loc, changes: bool| touching.entry(loc).or_default().push((at, changes));
            match &step.stmt.kind {
                Kind::Kernel(kernel) => {
                    crate::analysis::exposed(&ir.graph, &kernel.body).into_iter().for_each(|loc| note(loc, false));
                    kernel.results.iter().for_each(|&loc| note(loc, true));
                }
                kind => kind.touches(|loc, touch| note(loc, touch != Touch::Read || ir[loc].lasting)),
            }
        }
        for (at, step) in steps.iter().enumerate() {
            let (Kind::Get { to, var: source } | Kind::Load { to, array: source, .. }) = step.stmt.kind else {
                continue;
            };
            let Some(&last) = last_use.get(&to) else { continue };
            let in_place = if ir[source].array {
                let plain = |between: &Step| match between.stmt.kind {
                    Kind::Store { array, .. } => array != source,
                    _ => matches!(
                        between.stmt.kind,
                        Kind::Load { .. } | Kind::Get { .. } | Kind::Check(_) | Kind::Comment(_)
                    ),
                };
                let direct = matches!(steps[last].stmt.kind, Kind::Store { .. } | Kind::Set { .. });
                layout.uses[&to] == 1 && direct && steps[last].path == step.path && steps[at..last].iter().all(plain)
            } else {
                // A use in a loop, or by a statement with a body, lasts to the end of that.
                let loops = steps[last]
                    .path
                    .iter()
                    .map(|outer| outer.0)
                    .filter(|&outer| outer > at && steps[outer].stmt.kind.is_loop());
                let end = loops
                    .chain(steps[last].stmt.kind.is_loop().then_some(last))
                    .map(|outer| steps[outer].end + 1)
                    .max();
                let launch = matches!(steps[last].stmt.kind, Kind::Kernel(_));
                let users = &touching[&source];
                let later = users[users.partition_point(|user| user.0 <= at)..].iter();
                let changed = later.take_while(|user| user.0 < end.unwrap_or(last)).any(|user| user.1);
                !ir[source].lasting && !launch && !changed
            };
            layout.transparent.extend(in_place.then_some(to));
        }
        for (loc, users) in touching {
            let (first, last) = (&steps[users[0].0], &steps[users[users.len() - 1].0]);
            let shared = first.path.iter().zip(&last.path).take_while(|(a, b)| a == b).count();
            let before = first.path.get(shared).map_or(first.stmt, |outer| steps[outer.0].stmt);
            layout.declarations.entry(before).or_default().push(loc);
        }
        layout
    }

    /// Takes note of expressions that are in no statement.
    pub fn count_uses(&mut self, graph: &Graph, roots: &[Val]) {
        let mut seen = HashSet::new();
        let mut count = |val| {
            graph.node(val).operands().into_iter().for_each(|operand| *self.uses.entry(operand).or_default() += 1)
        };
        roots.iter().for_each(|&root| graph.reach(root, &mut seen, &mut count));
    }

    pub fn is_shared(&self, val: Val) -> bool {
        self.uses.get(&val).is_some_and(|&uses| uses > 1)
    }

    pub fn is_transparent(&self, val: Val) -> bool {
        self.transparent.contains(&val)
    }

    pub fn declarations(&self, stmt: &Stmt) -> Vec<Loc> {
        self.declarations.get(&(&raw const *stmt)).cloned().unwrap_or_default()
    }
}

/// A kernel is one step: it is printed apart.
fn number<'s>(block: &'s [Stmt], path: &mut Vec<(usize, *const Stmt)>, steps: &mut Vec<Step<'s>>) {
    for stmt in block {
        let at = steps.len();
        steps.push(Step { stmt, path: path.clone(), end: at });
        for inner in stmt.kind.blocks().filter(|_| !matches!(stmt.kind, Kind::Kernel(_))) {
            path.push((at, inner.as_ptr()));
            number(inner, path, steps);
            path.pop();
        }
        steps[at].end = steps.len() - 1;
    }
}

fn roots(graph: &Graph, kind: &Kind) -> Vals {
    match kind {
        Kind::Kernel(kernel) => kind.uses(graph).into_iter().chain(super::launch::captures(graph, kernel)).collect(),
        _ => kind.uses(graph),
    }
}
