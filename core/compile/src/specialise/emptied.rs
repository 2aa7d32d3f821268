//! Vectors that lose their orientation with their only element. In MATLAB `x(false)` is 0-by-0 and `x(2:end)` is 1-by-0
//! when `x` is 1-by-1, though a longer column stays a column. If orientations were values for that reason, so would be
//! the size of every sum. Instead such an array keeps its orientation, and lists the other sizes that it may have.

use std::collections::HashMap;

use mat2cuda_array::Class;

use super::emit::Mark;
use super::value::{Array, Data, Shape, Value};
use super::{Body, Result, Specialiser, Stop};
use crate::ir::{Block, Check, Fault, Kind, Val};

pub(super) type Size = [usize; 2];

pub(super) const EMPTY_SIZES: [Size; 3] = [[0, 0], [1, 0], [0, 1]];

/// While one of the conditions holds, the array is empty and has that size. No two hold together.
pub(super) type Emptied = Vec<(Val, Size)>;

/// Such arrays by the size that was given out for them, so that `zeros(size(x))` is as much a vector as `x`.
pub(super) type GivenSizes = HashMap<Vec<Val>, (Vec<Val>, Emptied)>;

/// With more ways for its arguments to be empty, an operation gets their sizes as values.
const MAX_CASES: usize = 16;

/// What an operation does with empty constants in place of some arguments. No results if it fails.
struct Trial {
    results: Option<Vec<Value>>,
    checks: Vec<Check>,
}

/// One way for arguments to be empty, tried with their true sizes and with the orientations that they keep.
struct Case {
    condition: Val,
    exact: Trial,
    kept: Trial,
}

impl Specialiser<'_> {
    /// The array with its true size.
    pub(super) fn settled(&mut self, mut array: Array) -> Array {
        let (emptied, kept) = (std::mem::take(&mut array.emptied), array.dims.clone());
        if emptied.is_empty() {
            return array;
        }
        let length = self.only_varying(&kept);
        for &(condition, size) in &emptied {
            for (k, dim) in array.dims.iter_mut().enumerate() {
                let extent = size.get(k).copied().unwrap_or(1);
                if extent > 0 || length != Some(k) {
                    let extent = self.ir.graph.int(extent as i64);
                    *dim = self.ir.graph.select(condition, extent, *dim);
                }
            }
        }
        if length.is_some() {
            self.given_sizes.insert(array.dims.clone(), (kept, emptied));
        }
        array
    }

    pub(super) fn all_settled(&mut self, mut values: Vec<Value>) -> Vec<Value> {
        values.iter_mut().for_each(|value| value.each_array(&mut |array| *array = self.settled(array.clone())));
        values
    }

    /// Undoes [`Self::settled`], also for another array of the same size.
    pub(super) fn unsettle(&self, value: &mut Value) {
        if let Value::Array(array) = value
            && let Some(given) = self.given_sizes.get(&array.dims).filter(|_| !self.in_library())
        {
            (array.dims, array.emptied) = given.clone();
        }
    }

    /// The only dimension of a matrix whose extent is not a constant.
    fn only_varying(&self, dims: &[Val]) -> Option<usize> {
        let fixed: Vec<_> = dims.iter().map(|&dim| self.ir.graph.as_int(dim)).collect();
        match fixed[..] {
            [None, Some(1..)] | [Some(0), Some(1..)] => Some(0),
            [Some(1..), None] | [Some(1..), Some(0)] => Some(1),
            _ => None,
        }
    }

    /// The array with these other sizes, as values if it has no orientation to keep.
    pub(super) fn with_emptied(&mut self, array: Array, mut emptied: Emptied) -> Array {
        emptied.retain(|own| self.ir.graph.as_bool(own.0) != Some(false));
        let array = Array { emptied, ..array };
        if self.only_varying(&array.dims).is_some() { array } else { self.settled(array) }
    }

    /// While `condition` holds the array has this size, if that is one of the [`EMPTY_SIZES`].
    fn sized_when(&mut self, array: Array, condition: Val, size: &[Val]) -> Array {
        let mut emptied = Emptied::new();
        for empty in EMPTY_SIZES {
            let extents = self.extents(&empty);
            let is_own =
                self.only_varying(&array.dims).is_some_and(|k| empty[k] == 0 && array.dims[1 - k] == extents[1 - k]);
            let (now, before) = (self.same_dims(size, &extents), self.is_emptied_to(&array, empty));
            emptied.extend((!is_own).then(|| (self.ir.graph.select(condition, now, before), empty)));
        }
        self.with_emptied(array, emptied)
    }

    pub(super) fn is_emptied_to(&mut self, array: &Array, size: Size) -> Val {
        array.emptied.iter().find(|own| own.1 == size).map_or_else(|| self.ir.graph.truth(false), |own| own.0)
    }

    /// An array, or a cell or struct array, that has this size if it is empty while `condition` holds.
    pub(super) fn sized_if_empty(&mut self, mut value: Value, condition: Val, size: Size) -> Value {
        let (dims, size) = (self.dims_of(&value), self.extents(&size));
        let count = self.ir.graph.product(&dims);
        let empty = self.ir.graph.is_zero(count);
        let condition = self.ir.graph.and(condition, empty);
        let (sized, is_container) = match &mut value {
            _ if self.ir.graph.as_bool(condition) == Some(false) => return value,
            Value::Compound(Shape::Records(_), fields) => (&mut fields[..], true),
            Value::Compound(Shape::Collection(_), parts) => (&mut parts[..1], true),
            Value::Compound(..) => return value,
            numbers => (std::slice::from_mut(numbers), false),
        };
        for part in sized {
            part.each_array(&mut |array| {
                let sized = self.sized_when(array.clone(), condition, &size);
                *array = if is_container { self.settled(sized) } else { sized };
            });
        }
        value
    }

    /// Runs an operation on arguments that keep their orientations. Trials on empty constants tell how its results
    /// differ with the true sizes; where they cannot tell, it gets those.
    pub(super) fn keeping_orientation(&mut self, args: Vec<Value>, run: &mut Body<'_, Self>) -> Result<Vec<Value>> {
        if !any_emptied(&args) {
            return run(self, args);
        }
        let mark = self.mark();
        let cases = self.cases(&args, run).filter(|cases| cases.iter().all(|case| self.is_conclusive(case, mark)));
        let Some(cases) = cases else {
            let args = self.all_settled(args);
            return run(self, args);
        };
        for case in &cases {
            self.repeat_checks(case, mark)?;
        }
        let mut results = run(self, args.into_iter().map(oriented).collect())?;
        for Case { condition, exact, kept } in cases {
            let pairs = arrays_in(exact.results).into_iter().zip(arrays_in(kept.results));
            let (mut pairs, mut outcome) = (pairs.collect::<Vec<_>>().into_iter(), Ok(()));
            for result in &mut results {
                result.each_array(&mut |array| {
                    if let (Some((exact, kept)), Ok(())) = (pairs.next(), &outcome) {
                        outcome = self.correct(array, condition, [exact, kept], mark);
                    }
                });
            }
            outcome?;
        }
        Ok(results)
    }

    fn cases(&mut self, args: &[Value], run: &mut Body<'_, Self>) -> Option<Vec<Case>> {
        let mut distinct: Vec<&Emptied> = args.iter().filter_map(emptied_of).collect();
        distinct.sort();
        distinct.dedup();
        let mut ways = vec![(self.ir.graph.truth(true), args.to_vec(), args.to_vec())];
        for emptied in distinct {
            let lost = self.ir.graph.any(&Vec::from_iter(emptied.iter().map(|own| own.0)));
            let mut options = vec![(self.ir.graph.not(lost), None)];
            options.extend(emptied.iter().map(|&(condition, size)| (condition, Some(size))));
            (ways.len() * options.len() <= MAX_CASES).then_some(())?;
            for (so_far, exact, kept) in std::mem::take(&mut ways) {
                for &(condition, size) in &options {
                    let (mut exact, mut kept) = (exact.clone(), kept.clone());
                    for k in (0..args.len()).filter(|&k| emptied_of(&args[k]) == Some(emptied)) {
                        [exact[k], kept[k]] = self.stand_ins(&args[k], size);
                    }
                    ways.push((self.ir.graph.and(so_far, condition), exact, kept));
                }
            }
        }
        // The first is that none has lost its orientation.
        let case = |(condition, exact, kept)| {
            Some(Case { condition, exact: self.trial(exact, run)?, kept: self.trial(kept, run)? })
        };
        ways.into_iter().skip(1).map(case).collect()
    }

    /// An argument that has been emptied to `size`, if at all: as it is, and with the orientation that it keeps.
    fn stand_ins(&mut self, arg: &Value, size: Option<Size>) -> [Value; 2] {
        let (Value::Array(array), Some(size)) = (arg, size) else { return [(); 2].map(|()| oriented(arg.clone())) };
        let kept = array.dims.iter().map(|&dim| self.ir.graph.as_int(dim).unwrap_or(0) as usize).collect();
        [size.to_vec(), kept].map(|size| {
            let dims = self.extents(&size);
            self.array(array.ty, dims, Data::Elements([].into())).into()
        })
    }

    /// `None` if the operation is refused.
    fn trial(&mut self, args: Vec<Value>, run: &mut Body<'_, Self>) -> Option<Trial> {
        let (errors, emitted) = (self.errors.len(), self.emitted);
        let (block, results): (Block, _) = self.nested(|this| run(this, args));
        let refused = self.errors.drain(errors..).count() > 0 || !matches!(results, Ok(_) | Err(Stop::Left));
        self.emitted = emitted;
        let checks =
            block.into_iter().filter_map(|stmt| if let Kind::Check(own) = stmt.kind { Some(own) } else { None });
        (!refused).then(|| Trial { results: results.ok(), checks: checks.collect() })
    }

    /// Whether [`Self::correct`] can be trusted with the results. An empty argument has no data, so numbers that
    /// are worked out at run time do not depend on its orientation; truths and texts, as of `isequal`, may.
    fn is_conclusive(&mut self, case: &Case, mark: Mark) -> bool {
        let [exact, kept] = [&case.exact, &case.kept].map(|trial| arrays_in(trial.results.clone()));
        let is_plain = |results: &[Value]| results.iter().all(|result| !matches!(result, Value::Mixed(_)));
        let mut comparable = |(exact, kept): (&Array, &Array)| {
            let [own, theirs] = [exact, kept].map(|array| self.settled(array.clone()).dims);
            let is_new = |dim: &Val| !self.ir.graph.older(*dim, mark.val);
            let sized = own.iter().chain(&theirs).all(|dim| !is_new(dim))
                || self.only_varying(&own).is_some_and(|k| {
                    theirs.len() == 2 && is_new(&own[k]) && is_new(&theirs[k]) && own[1 - k] == theirs[1 - k]
                });
            let is_number = !matches!(exact.ty.class(), Class::Logical | Class::Char);
            let is_evident = self.fixed_numel(&exact.dims) == Some(0)
                || matches!(exact.data, Data::Elements(_))
                    && self.visible(exact, mark)
                    && exact.ty.class() != Class::Char;
            exact.ty == kept.ty && sized && (is_number || is_evident)
        };
        match (&case.exact.results, &case.kept.results) {
            (None, _) => true,
            (Some(own), Some(theirs)) => {
                is_plain(own)
                    && is_plain(theirs)
                    && exact.len() == kept.len()
                    && exact.iter().zip(&kept).all(&mut comparable)
            }
            (Some(_), None) => false,
        }
    }

    /// Raises the errors that only the true sizes would.
    fn repeat_checks(&mut self, case: &Case, mark: Mark) -> Result<()> {
        let elsewhere = self.ir.graph.not(case.condition);
        for check in case.exact.checks.iter().filter(|_| case.kept.results.is_some()) {
            let is_old = [check.condition].iter().chain(&check.args).all(|&val| self.ir.graph.older(val, mark.val));
            if is_old && !check.fault.ours && case.kept.checks.iter().all(|other| other.condition != check.condition) {
                let holds = self.ir.graph.or(elsewhere, check.condition);
                let fault = Fault { id: check.fault.id.clone(), message: check.fault.message.clone(), ours: false };
                self.check_fault(holds, fault, &check.args)?;
                if self.ir.graph.as_bool(check.condition) == Some(false) {
                    return Ok(());
                }
            }
        }
        if case.exact.results.is_none() && case.kept.results.is_some() { self.check_kept(elsewhere) } else { Ok(()) }
    }

    /// Makes a result what the trial with the true sizes gave, while `condition` holds.
    fn correct(&mut self, result: &mut Array, condition: Val, [exact, kept]: [Array; 2], mark: Mark) -> Result<()> {
        let [own, theirs] = [&exact, &kept].map(|array| self.settled(array.clone()).dims);
        if own != theirs && own.iter().all(|&dim| self.ir.graph.older(dim, mark.val)) {
            let (counts, one) = ([self.numel(&exact), self.numel(&kept)], self.ir.graph.int(1));
            let mut tests = counts.map(|count| self.ir.graph.is_zero(count)).to_vec();
            let empty = self.ir.graph.all(&tests);
            if self.only_varying(&result.dims).is_some() || self.fixed_dims(&result.dims).is_some() {
                tests.extend(own.iter().map(|&dim| self.ir.graph.at_most(dim, one)));
                *result = self.sized_when(result.clone(), condition, &own);
            } else {
                let (applies, rank) = (self.ir.graph.and(condition, empty), own.len().max(result.dims.len()));
                let extent = |k: usize| {
                    let (own, usual) = (self.extent(&own, k), self.extent(&result.dims, k));
                    self.ir.graph.select(applies, own, usual)
                };
                result.dims = (0..rank).map(extent).collect();
            }
            let ways = [self.ir.graph.not(condition), self.same_dims(&own, &theirs), self.ir.graph.all(&tests)];
            let holds = self.ir.graph.any(&ways);
            return self.check_kept(holds);
        }
        if let (Data::Elements(own), Data::Elements(usual)) = (&exact.data, &result.data)
            && exact.dims == result.dims
            && exact.data != kept.data
            && self.visible(&exact, mark)
        {
            let each = own.iter().zip(usual.iter()).map(|(&own, &usual)| self.ir.graph.select(condition, own, usual));
            result.data = Data::Elements(each.collect());
        }
        Ok(())
    }

    fn check_kept(&mut self, holds: Val) -> Result<()> {
        let message = "a vector has lost its only element, and with it its orientation, so this would give a result of \
                       another size than usual; test `isempty` first, or keep a column by writing `x(:)`";
        self.check_fault(
            holds,
            Fault { id: "mat2cuda:lostOrientation".into(), message: message.into(), ours: true },
            &[],
        )
    }

    /// The other sizes of an element-wise result of two rows or of two columns. Trials would allow for lengths that
    /// do not match.
    pub(super) fn emptied_by_expansion(&mut self, args: &[Value]) -> Option<Emptied> {
        let [Value::Array(a), Value::Array(b)] = args else { return None };
        let (along, one) = (self.only_varying(&a.dims)?, self.ir.graph.int(1));
        (self.only_varying(&b.dims) == Some(along) && [a, b].iter().all(|own| own.dims[1 - along] == one))
            .then_some(())?;
        if a.emptied == b.emptied {
            return Some(a.emptied.clone());
        }
        let turned = EMPTY_SIZES[1 + along];
        let [blanks, turns] = [[0, 0], turned].map(|size| [a, b].map(|own| self.is_emptied_to(own, size)));
        let (graph, mut short) = (&mut self.ir.graph, blanks.to_vec());
        let (is_turned, is_blank) = (graph.any(&turns), graph.any(&blanks));
        for (own, turns) in [a, b].into_iter().zip(turns) {
            let tests = [graph.is_zero(own.dims[along]), graph.not(turns)];
            short.push(graph.all(&tests));
        }
        let short = graph.any(&short);
        let (crossed, long) = (graph.and(is_turned, short), graph.not(short));
        Some(vec![(graph.or(is_blank, crossed), [0, 0]), (graph.and(is_turned, long), turned)])
    }
}

fn emptied_of(value: &Value) -> Option<&Emptied> {
    if let Value::Array(array) = value { Some(&array.emptied).filter(|own| !own.is_empty()) } else { None }
}

pub(super) fn any_emptied(values: &[Value]) -> bool {
    values.iter().any(|value| emptied_of(value).is_some())
}

/// The value where its orientation while it is empty makes no difference.
pub(super) fn oriented(value: Value) -> Value {
    if let Value::Array(array) = value { Array { emptied: Emptied::new(), ..array }.into() } else { value }
}

fn arrays_in(values: Option<Vec<Value>>) -> Vec<Array> {
    let mut arrays = Vec::new();
    values.into_iter().flatten().for_each(|mut value| value.each_array(&mut |array| arrays.push(array.clone())));
    arrays
}
