//! Operations on vectors that may have lost their orientation. Each runs as if they had not. Trials on empty constants,
//! whose code is dropped, tell how its results then differ; where they cannot tell, it gets the true sizes as values.

use mat2cuda_array::Class;

use super::{Emptied, Size, any_emptied, emptied_of, oriented};
use crate::ir::{Block, Check, Fault, Kind, Val};
use crate::specialise::emit::Mark;
use crate::specialise::value::{Array, Data, Value};
use crate::specialise::{Body, Result, Specialiser, Stop};

/// With more ways for its arguments to be empty, an operation gets their sizes as values.
const MAX_CASES: usize = 16;

/// What an operation does with empty constants in place of some arguments. No results if it fails.
struct Trial {
    results: Option<Vec<Array>>,
    checks: Vec<Check>,
}

/// One way for arguments to be empty, tried with their true sizes and with the orientations that they keep.
struct Case {
    condition: Val,
    exact: Trial,
    kept: Trial,
}

impl Specialiser<'_> {
    pub(in crate::specialise) fn keeping_orientation(
        &mut self,
        args: Vec<Value>,
        run: &mut Body<'_, Self>,
    ) -> Result<Vec<Value>> {
        self.by_trials(args, run, &|this, exact| this.fixed_numel(&exact.dims) == Some(0))
    }

    /// The same for a concatenation. It leaves out empty pieces, so their sizes show only in a result that is empty.
    pub(in crate::specialise) fn joined_keeping_orientation(
        &mut self,
        dim: usize,
        pieces: Vec<Value>,
    ) -> Result<Value> {
        let run = &mut |this: &mut Self, pieces| Ok(vec![this.concatenate(dim, pieces)?]);
        Ok(self.by_trials(pieces, run, &|_, _| true)?.remove(0))
    }

    /// `differs_if_empty` tells whether a result with the true sizes is as usual unless it is empty.
    fn by_trials(
        &mut self,
        args: Vec<Value>,
        run: &mut Body<'_, Self>,
        differs_if_empty: &dyn Fn(&Self, &Array) -> bool,
    ) -> Result<Vec<Value>> {
        if !any_emptied(&args) {
            return run(self, args);
        }
        let (mark, cases) = (self.mark(), self.cases(&args, run));
        let is_conclusive = |case: &Case| match (&case.exact.results, &case.kept.results) {
            (Some(exact), Some(kept)) if exact.len() == kept.len() => exact.iter().zip(kept).all(|(exact, kept)| {
                let is_old = self.settled(exact.clone()).dims.iter().all(|&dim| self.ir.graph.older(dim, mark.val));
                exact.ty == kept.ty
                    && (self.are_sized_alike(exact, kept, mark) || is_old && differs_if_empty(self, exact))
                    && self.has_evident_elements(exact, mark)
            }),
            (exact, _) => exact.is_none(),
        };
        let Some(cases) = cases.filter(|cases| cases.iter().all(is_conclusive)) else {
            let args = self.all_settled(args);
            return run(self, args);
        };
        for case in &cases {
            self.repeat_checks(case, mark)?;
        }
        let mut results = run(self, args.into_iter().map(oriented).collect())?;
        for Case { condition, exact, kept } in &cases {
            let pairs = exact.results.iter().flatten().zip(kept.results.iter().flatten());
            for (result, (exact, kept)) in results.iter_mut().zip(pairs) {
                if self.are_sized_alike(exact, kept, mark) {
                    result.each_array(&mut |array| self.correct_elements(array, *condition, [exact, kept], mark));
                } else if self.loop_depth > 0 && self.fixed_numel(&kept.dims).is_some_and(|count| count > 0) {
                    // A scalar that may be empty would keep the loop from running in parallel.
                    let elsewhere = self.ir.graph.not(*condition);
                    self.check_kept(elsewhere)?;
                } else {
                    result.each_array(&mut |array| *array = self.resized(array.clone(), *condition, [exact, kept]));
                }
            }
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

    /// `None` if the operation is refused, or gives anything but arrays.
    fn trial(&mut self, args: Vec<Value>, run: &mut Body<'_, Self>) -> Option<Trial> {
        let (errors, emitted) = (self.errors.len(), self.emitted);
        let (block, results): (Block, _) = self.nested(|this| run(this, args));
        let refused = self.errors.drain(errors..).count() > 0 || !matches!(results, Ok(_) | Err(Stop::Left));
        self.emitted = emitted;
        let checks =
            block.into_iter().filter_map(|stmt| if let Kind::Check(own) = stmt.kind { Some(own) } else { None });
        let array = |result| if let Value::Array(array) = result { Some(array) } else { None };
        let results = match results {
            Ok(results) => Some(results.into_iter().map(array).collect::<Option<_>>()?),
            Err(_) => None,
        };
        (!refused).then(|| Trial { results, checks: checks.collect() })
    }

    /// Lengths that each trial worked out at run time count as equal.
    fn are_sized_alike(&mut self, exact: &Array, kept: &Array, mark: Mark) -> bool {
        let [own, theirs] = [exact, kept].map(|array| self.settled(array.clone()).dims);
        let is_new = |dim: Val| !self.ir.graph.older(dim, mark.val);
        let found_alike =
            |k: usize| theirs.len() == 2 && is_new(own[k]) && is_new(theirs[k]) && own[1 - k] == theirs[1 - k];
        own == theirs || self.only_varying(&own).is_some_and(found_alike)
    }

    /// An empty argument has no data, so numbers that are worked out at run time do not depend on its orientation.
    /// Truths and texts, as of `isequal`, may.
    fn has_evident_elements(&self, result: &Array, mark: Mark) -> bool {
        match result.ty.class() {
            _ if self.fixed_numel(&result.dims) == Some(0) => true,
            Class::Char => false,
            Class::Logical => matches!(result.data, Data::Elements(_)) && self.visible(result, mark),
            _ => true,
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

    /// The result with the size of `exact` while `condition` holds and that is empty.
    fn resized(&mut self, result: Array, condition: Val, [exact, kept]: [&Array; 2]) -> Array {
        let size = self.settled(exact.clone()).dims;
        let fits = match self.fixed_numel(&exact.dims) {
            Some(_) => {
                self.fixed_numel(&kept.dims) == Some(0) && size.iter().all(|&dim| self.ir.graph.facts(dim).hi <= 1.0)
            }
            None => result.dims.iter().any(|&dim| self.ir.graph.as_int(dim) == Some(1)),
        };
        if fits && self.only_varying(&result.dims).is_some() {
            return self.sized_when(result, condition, &size);
        }
        let (result, count) = (self.settled(result), self.numel(exact));
        let tests = [condition, self.ir.graph.is_zero(count)];
        let applies = self.ir.graph.all(&tests);
        let extent = |k: usize| {
            let (own, usual) = (self.extent(&size, k), self.extent(&result.dims, k));
            self.ir.graph.select(applies, own, usual)
        };
        let dims = (0..size.len().max(result.dims.len())).map(extent).collect();
        self.array(result.ty, dims, result.data)
    }

    /// A few results, as of `isrow`, tell the orientation itself.
    fn correct_elements(&mut self, result: &mut Array, condition: Val, [exact, kept]: [&Array; 2], mark: Mark) {
        if let (Data::Elements(own), Data::Elements(usual)) = (&exact.data, &result.data)
            && own.len() == usual.len()
            && exact.data != kept.data
            && self.visible(exact, mark)
        {
            let each = own.iter().zip(usual.iter()).map(|(&own, &usual)| self.ir.graph.select(condition, own, usual));
            result.data = Data::Elements(each.collect());
        }
    }

    fn check_kept(&mut self, holds: Val) -> Result<()> {
        let message = "a vector has lost its only element, and with it its orientation, so that this fails in MATLAB or \
                       gives an empty result; do it only if the vector is not empty";
        self.check_fault(
            holds,
            Fault { id: "mat2cuda:lostOrientation".into(), message: message.into(), ours: true },
            &[],
        )
    }
}
