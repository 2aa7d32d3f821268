//! The passes, in the order they run. Each is one function over one program function.

mod ahead;
mod batch;
mod cheapen;
mod coalesce;
mod coarsen;
mod collapse;
mod commit;
mod copies;
mod cover;
mod dead;
mod draws;
mod fourier;
mod hoist;
mod induction;
mod inline;
mod lower;
mod merge;
mod ordinary;
mod pairs;
mod parallelise;
mod places;
mod planes;
mod promote;
mod recompute;
mod schedule;
mod simplify;
mod sink;
mod speculate;
mod split;
mod state;
mod stencil;
mod tabulate;
mod tally;
mod wavefront;
mod widen;
mod writer;

use mat2cuda_eval::Resolver;
use mat2cuda_syntax::Span;

pub use self::commit::{BATCH_FACTOR, BATCH_TRIPS};
pub use self::copies::crossings;
pub use self::schedule::only_counts;
use crate::ir::{Block, Function, Ir, verify};
use crate::{Control, Failure, Remark, RemarkKind, Settings};

/// What a pass may use and add to.
pub struct Context<'a> {
    pub ir: &'a mut Ir,
    pub resolver: &'a Resolver,
    pub options: &'a Settings,
    /// The entry point, after which kernels are named.
    pub name: String,
    pub remarks: Vec<Remark>,
    pub kernels: Vec<crate::Kernel>,
}

type Pass = fn(&mut Context, &mut Block);

/// Simplifying also renumbers values in program order, which the analyses rely on.
const TIDY: (&str, Pass) = ("simplify", |context, body| {
    simplify::simplify(context, body);
    dead::remove_dead(context, body);
    context.ir.unsure = crate::analysis::unsure_arrays(context.ir, body);
});

const PASSES: &[(&str, Pass)] = &[
    TIDY,
    ("induction", induction::count_from_counters),
    TIDY,
    ("draws", draws::reserve_before_loops),
    ("hoist", hoist::hoist_invariants),
    TIDY,
    ("commit", commit::commit_to_loops),
    TIDY,
    ("hoist", hoist::hoist_invariants),
    TIDY,
    ("inline", inline::inline_maps),
    TIDY,
    ("expansions", inline::inline_expansions),
    TIDY,
    ("lower", lower::lower_maps),
    ("cover", cover::mark_overwrites),
    TIDY,
    ("batch", batch::batch_calls),
    TIDY,
    ("coalesce", coalesce::update_in_place),
    TIDY,
    ("promote", promote::promote_sums),
    TIDY,
    ("ahead", ahead::look_ahead),
    TIDY,
    ("parallelise", parallelise::parallelise),
    ("foresee", ahead::foresee_errors),
    ("merge", merge::merge_inner_loops),
    TIDY,
    ("collapse", collapse::choose_levels),
    TIDY,
    ("wavefront", wavefront::skew_nests),
    TIDY,
    ("tabulate", tabulate::tabulate),
    TIDY,
    ("coalesce", coalesce::update_in_place),
    ("widen", widen::widen_nests),
    TIDY,
    ("rows", coarsen::take_whole_rows),
    TIDY,
    ("merge", merge::merge_siblings),
    TIDY,
    ("merge", merge::merge_siblings),
    TIDY,
    ("coalesce", coalesce::update_moved_rows),
    ("sink", sink::sink_loops),
    TIDY,
    ("merge", merge::merge_siblings),
    TIDY,
    ("lines", merge::merge_along_lines),
    TIDY,
    ("recompute", recompute::recompute),
    TIDY,
    ("pairs", pairs::share_between_pairs),
    TIDY,
    ("split", split::split_reductions),
    TIDY,
    ("stencil", stencil::block_time_steps),
    ("fourier", fourier::fuse_transforms),
    TIDY,
    ("places", places::note_trips),
    TIDY,
    ("coarsen", coarsen::coarsen),
    TIDY,
    ("tally", tally::count_in_integers),
    TIDY,
    ("cheapen", cheapen::cheapen),
    TIDY,
    ("ordinary", ordinary::assume_ordinary_operands),
    TIDY,
    ("planes", planes::join_transforms),
    ("omit", dead::omit_unused_results),
    ("release", dead::release_arrays),
    ("schedule", schedule::schedule),
    ("state", state::wait_before_changes),
    ("copies", copies::explain_copies),
];

/// The passes without which there is no correct code. Any other may be left out, to test the rest or to find a fault.
const NEEDED: [&str; 5] = ["simplify", "lower", "foresee", "schedule", "state"];

/// The passes that make kernels, or shape loops in ways that suit only a kernel.
const FOR_KERNELS: [&str; 12] = [
    "promote",
    "ahead",
    "wavefront",
    "lines",
    "pairs",
    "split",
    "stencil",
    "fourier",
    "coarsen",
    "cheapen",
    "ordinary",
    "schedule",
];

pub fn optional_passes() -> std::collections::BTreeSet<&'static str> {
    PASSES.iter().map(|(name, _)| *name).filter(|name| !NEEDED.contains(name)).collect()
}

/// Fails with the name of the pass that broke the IR. Only builds with debug assertions look.
pub fn optimise(context: &mut Context, function: &mut Function, control: &Control) -> Result<(), Failure> {
    let check = |ir: &Ir, function: &Function, pass: &str| match cfg!(debug_assertions) {
        true => verify(ir, function).map_err(|flaw| Failure::Bug(format!("after `{pass}`: {flaw}"))),
        false => Ok(()),
    };
    check(context.ir, function, "specialise")?;
    let unwanted = if context.options.no_kernels { &FOR_KERNELS[..] } else { &[] };
    let wanted = |name: &&str| !unwanted.contains(name) && !control.skipped.iter().any(|skipped| skipped == name);
    for (name, pass) in PASSES.iter().filter(|(name, _)| wanted(name)) {
        control.proceed()?;
        pass(context, &mut function.body);
        check(context.ir, function, name)?;
    }
    verify(context.ir, function).map_err(Failure::Bug)
}

impl Context<'_> {
    fn remark(&mut self, span: Span, kind: RemarkKind, text: impl Into<String>) {
        self.remarks.push(Remark { span, kind, text: text.into() });
    }

    /// The user's code at a span, with its line.
    fn quote(&self, span: Span) -> String {
        let source = self.resolver.source(span.file);
        let text = source.snippet(span).lines().next().unwrap_or_default().trim();
        let shown: String = text.chars().take(60).collect();
        format!(
            "`{shown}{}` (line {})",
            if shown.len() < text.len() { "..." } else { "" },
            source.line_column(span.start).0
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_name_real_passes() {
        for name in NEEDED.iter().chain(&FOR_KERNELS) {
            assert!(PASSES.iter().any(|(own, _)| own == name), "there is no pass `{name}`");
        }
    }
}
