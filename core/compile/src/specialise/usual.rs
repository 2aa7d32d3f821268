//! A second version of an entry point, for calls like those that were seen: the same short lengths and window widths,
//! and no implicit expansion that those calls did not have. Its loops unroll and fuse where the general one's cannot.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mat2cuda_array::scalar::Op;
use mat2cuda_eval::Callable;

use super::Specialiser;
use super::boundary::argument_name;
use crate::ir::{
    Block, Call, Facts, Function, Graph, Helper, Kind, MAX_EXTENT, Node, Operand, Routine, Stmt, Ty, Val, contains,
    walk,
};
use crate::{Signature, Type};

/// The longest length that is taken as fixed, and how many times longer another must be.
const SHORT: f64 = 64.0;
const CONTRAST: f64 = 8.0;
/// Smaller calls are not worth a second version.
const MIN_ELEMENTS: f64 = 16384.0;

/// What the usual version knows of a scalar input, or of one extent of an array.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usual {
    Exactly(i64),
    /// A whole number, at least 2, with the value seen.
    Several(i64),
    /// The same as an earlier extent.
    Like(Key),
}

/// The number of a parameter, and the dimension; zero for a scalar.
pub(super) type Key = (usize, usize);

/// A scalar or an extent that may differ between calls.
struct Input {
    key: Key,
    val: Val,
    name: String,
    seen: f64,
}

impl Specialiser<'_> {
    /// Makes the usual version, if it is worth having, and the statement with which the general one passes calls on.
    pub(super) fn usual_version(
        &mut self,
        general: &mut Function,
        (callable, signature): (&Callable, &Signature),
        outputs: &[Type],
    ) -> Option<Function> {
        let inputs = variable_inputs(&self.ir.graph, general, callable, signature);
        let largest = general.params.iter().map(|param| match param {
            Operand::Tensor(_, dims) => dims.iter().map(|&dim| self.ir.graph.facts(dim).hint).product(),
            _ => 0.0,
        });
        let squares = inputs.iter().map(|input| input.seen * input.seen);
        (largest.chain(squares).any(|count| count >= MIN_ELEMENTS)).then_some(())?;
        let facts = usual_facts(&self.ir.graph, general, &inputs)?;

        let kept = (
            std::mem::take(&mut self.errors),
            self.variables.clone(),
            std::mem::take(&mut self.emitted),
            std::mem::take(&mut self.walked),
        );
        self.usual = facts.clone();
        let name = format!("{}_usual", general.name);
        let (usual, found) = self.entry_function(&name, (callable, signature), Some(outputs));
        let sound = self.errors.is_empty() && found.as_deref() == Some(outputs);
        (self.errors, self.variables, self.emitted, self.walked) = kept;
        sound.then_some(())?;
        general.shortcut = Some((self.shortcut(general, &inputs, &facts, name), described(&inputs, &facts)));
        Some(usual)
    }

    /// The value of a parameter, or of one of its extents, and what receives it. `pin` is what the general version has.
    pub(super) fn as_usual(&mut self, key: Key, pin: Val, earlier: &dyn Fn(Key) -> Val) -> (Val, Val) {
        let graph = &mut self.ir.graph;
        let (value, received) = match self.usual.remove(&key) {
            None => return (pin, pin),
            Some(Usual::Exactly(value)) => (graph.int(value), pin),
            Some(Usual::Like(other)) => (earlier(other), pin),
            Some(Usual::Several(seen)) => {
                let most = graph.facts(pin).hi.min(MAX_EXTENT as f64);
                let count = graph.pin_with(Ty::Index, Facts { hint: seen as f64, ..Facts::between(2.0, most) });
                (count, count)
            }
        };
        (graph.cast(value, graph.ty(pin)), received)
    }

    fn shortcut(&mut self, general: &Function, inputs: &[Input], facts: &BTreeMap<Key, Usual>, name: String) -> Stmt {
        let (graph, mut args, mut tests) = (&mut self.ir.graph, general.params.clone(), Vec::new());
        for input in inputs {
            let Some(&fact) = facts.get(&input.key) else { continue };
            let (number, index) = (graph.cast(input.val, Ty::DOUBLE), graph.cast(input.val, Ty::Index));
            let (op, other) = match fact {
                Usual::Exactly(value) => (Op::Eq, graph.double(value as f64)),
                Usual::Like(key) => (Op::Eq, inputs.iter().find(|own| own.key == key).map_or(index, |own| own.val)),
                Usual::Several(_) => {
                    tests.push(graph.helper(Helper::IsIndex, &[number], Ty::LOGICAL));
                    if let Operand::Scalar(passed) = &mut args[input.key.0] {
                        *passed = index;
                    }
                    (Op::Ge, graph.double(2.0))
                }
            };
            tests.push(graph.math(op, &[number, other]));
        }
        let condition = graph.all(&tests);
        graph.set_name(condition, "usual");
        let call = Kind::Call(Call { routine: Routine::Instead(name), outs: Vec::new(), args });
        Kind::If { condition, then: vec![call.at(general.origin)], otherwise: Block::new() }.at(general.origin)
    }
}

fn variable_inputs(graph: &Graph, general: &Function, callable: &Callable, signature: &Signature) -> Vec<Input> {
    let named = signature.inputs.iter().enumerate();
    let leaves = named.flat_map(|(k, ty)| ty.named_leaves(&argument_name(&callable.function.inputs, k)));
    let mut inputs = Vec::new();
    for (number, ((name, leaf), param)) in leaves.zip(&general.params).enumerate() {
        match param {
            &Operand::Scalar(val) if !leaf.complex => inputs.extend(signature.seen.get(&name).map(|&seen| Input {
                key: (number, 0),
                val,
                name,
                seen: seen as f64,
            })),
            Operand::Tensor(_, dims) => {
                let free = dims.iter().enumerate().filter(|(dim, _)| !matches!(leaf.dims[*dim], crate::Dim::Fixed(_)));
                inputs.extend(free.map(|(dim, &val)| Input {
                    key: (number, dim),
                    val,
                    name: format!("size({name}, {})", dim + 1),
                    seen: graph.facts(val).hint,
                }));
            }
            _ => {}
        }
    }
    inputs.retain(|input| (1.0..MAX_EXTENT as f64).contains(&input.seen));
    inputs
}

fn usual_facts(graph: &Graph, general: &Function, inputs: &[Input]) -> Option<BTreeMap<Key, Usual>> {
    let (mut shaping, mut compared) = (HashSet::new(), Vec::new());
    note_shapes(graph, &general.body, false, &mut shaping);
    let (mut seen, mut expands) = (HashSet::new(), false);
    walk(&general.body, &mut |stmt| {
        for root in stmt.kind.uses(graph) {
            graph.reach(root, &mut seen, &mut |val| match graph.node(val) {
                Node::Math(Op::Power, parts) => drop(shaping.insert(parts[1])),
                node @ (Node::Broadcast(_) | Node::Zero(_)) => {
                    expands |= matches!(node, Node::Broadcast(_));
                    compared.push(val);
                }
                _ => {}
            });
        }
    });
    let fixed = general.params.iter().flat_map(Operand::vals).map(|&val| graph.facts(val).hint);
    let longest = fixed.chain(inputs.iter().map(|input| input.seen)).fold(0.0, f64::max);
    let is_extent = |input: &Input| graph.ty(input.val) == Ty::Index;
    let mut facts = BTreeMap::new();
    for input in inputs.iter().filter(|input| is_extent(input) || shaping.contains(&input.val)) {
        let short = input.seen <= SHORT && input.seen * CONTRAST <= longest && shaping.contains(&input.val);
        let seen = input.seen as i64;
        facts.insert(input.key, if short || seen == 1 { Usual::Exactly(seen) } else { Usual::Several(seen) });
    }
    let gains = |input: &Input| {
        facts.get(&input.key).is_some_and(|fact| matches!(fact, Usual::Exactly(_)) || !is_extent(input))
    };
    (expands || inputs.iter().any(gains)).then_some(())?;

    // Extents that the code compares, and that were equal, are taken to be equal.
    let mut groups: Vec<BTreeSet<usize>> = Vec::new();
    for test in compared {
        let involved: Vec<_> =
            (0..inputs.len()).filter(|&k| is_extent(&inputs[k]) && graph.depends(test, inputs[k].val)).collect();
        for &k in &involved {
            let mut group: BTreeSet<_> =
                involved.iter().copied().filter(|&j| inputs[j].seen == inputs[k].seen).collect();
            let overlapping: Vec<_> = groups.extract_if(.., |other| !other.is_disjoint(&group)).collect();
            group.extend(overlapping.into_iter().flatten());
            groups.push(group);
        }
    }
    for group in groups {
        let keys: Vec<_> = group.into_iter().map(|k| inputs[k].key).collect();
        let exact = keys.iter().map(|key| facts[key]).find(|fact| matches!(fact, Usual::Exactly(_)));
        let skipped = usize::from(exact.is_none());
        facts.extend(keys[skipped..].iter().map(|&key| (key, exact.unwrap_or(Usual::Like(keys[0])))));
    }
    (!facts.is_empty()).then_some(facts)
}

/// Finds what decides the shape of a matrix or the length of an innermost loop. The number of time steps does not.
fn note_shapes(graph: &Graph, block: &[Stmt], nested: bool, shaping: &mut HashSet<Val>) {
    for stmt in block {
        let shapes = match &stmt.kind {
            Kind::Map(map) => nested || map.dims.iter().filter(|&&dim| graph.as_int(dim) != Some(1)).count() > 1,
            Kind::For(own) => nested && !contains(&own.body, &Kind::is_loop),
            _ => false,
        };
        if shapes {
            graph.reach(graph.count(stmt.kind.defines()[0]), shaping, &mut |_| {});
        }
        stmt.kind.blocks().for_each(|inner| note_shapes(graph, inner, nested || stmt.kind.is_loop(), shaping));
    }
}

fn described(inputs: &[Input], facts: &BTreeMap<Key, Usual>) -> String {
    let exact = inputs.iter().filter(|input| matches!(facts.get(&input.key), Some(Usual::Exactly(_))));
    let exact: Vec<_> = exact.map(|input| format!("`{}` is {}", input.name, input.seen)).collect();
    let calls = match exact.is_empty() {
        true => "whose sizes agree as in the example".to_owned(),
        false => format!("like the example, where {}", exact.join(" and ")),
    };
    format!("compiled twice: for calls {calls}, which these remarks describe; and, less fast, for all others")
}
