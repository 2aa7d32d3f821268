//! Finds the cause of a difference by experiment: build again without a suspect, and see whether it goes.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use mat2cuda_array::Value;
use mat2cuda_eval::{Disk, Files};
use mat2cuda_syntax::ast::StmtKind;
use mat2cuda_syntax::{Span, visit};

use super::judge::compare_outputs;
use super::target::Target;
use crate::build::Effort;
use crate::session::{Call, Places, Sources, blocks};
use crate::values::{Comparison, Mismatch};
use crate::{Device, ErrorKind, Job, Message, Result, Settings, Signature};

/// The largest relative difference that is put down to the order of a loop's sum.
const SLIGHT: f64 = 1e-2;

/// The evidence on a call that differed.
pub(super) struct Suspects {
    /// The calls that lead up to it, and then that one.
    pub calls: Vec<Call>,
    pub expected: Vec<Value>,
    pub tolerance: Option<f64>,
    /// What an ulp in sums does to the output that differed, if that is enough to explain the difference.
    pub moved_by_rounding: Option<f64>,
    pub comparison: Comparison,
}

impl Suspects {
    /// Gives `difference` its likely cause.
    pub fn explain(
        &self,
        sources: &Sources,
        signatures: &[Signature],
        target: &Target,
        difference: &mut Message,
        job: &Job,
    ) -> Result<()> {
        job.stage("Looking for the cause of the difference");
        let job = &job.muted().without_messages();
        let settings = &target.settings;
        let exact = Target {
            settings: Settings { fast: false, ..settings.clone() },
            flags: target.flags.exact(),
            custom: target.custom.clone(),
        };
        let inexact = settings.fast || (settings.device == Device::Gpu && target.flags.fuses());
        let pragmas = kernel_pragmas(sources);

        let in_order = Target {
            settings: Settings { no_kernels: true, ..exact.settings.clone() },
            flags: exact.flags.clone(),
            custom: exact.custom.clone(),
        };
        let slight = self.comparison.is_float && self.comparison.difference < SLIGHT;

        let cause = if let Some(Mismatch::Type(..)) = self.comparison.mismatch {
            "a struct in generated code has one order of fields, whichever path runs: give it its fields from the \
             start, as with `struct`. If that is not the cause, please report it"
                .to_owned()
        } else if inexact && self.agree(sources, signatures, &exact, job)? {
            let remedy = if settings.fast { "turn fast arithmetic (--fast) off" } else { "build with --fmad=false" };
            let rewrites = if settings.fast { " and the other fast rewrites round" } else { " rounds" };
            format!("fused multiply-add{rewrites} differently from MATLAB, and the results agree without it: {remedy}")
        } else if !pragmas.is_empty()
            && self.agree(
                &Sources::open_in(sources.project, Blanked::new(sources, &pragmas))?,
                signatures,
                &exact,
                job,
            )?
        {
            let blamed = |span: &Span| {
                (sources.resolver.locate(*span), "this says that the iterations are independent".to_owned())
            };
            difference.related.extend(pragmas.iter().map(blamed));
            "the results agree without `coder.gpu.kernel`, so iterations of its loop depend on each other: remove it"
                .to_owned()
        } else if let Some(moved) = self.moved_by_rounding {
            format!(
                "a reordered sum is the likely cause: parallel code adds in another order, and one ulp in sums \
                 moves this output by {moved:.1e}; if the difference is acceptable, raise --tol"
            )
        } else if slight && self.agree(sources, signatures, &in_order, job)? {
            let functions =
                if settings.device == Device::Gpu { ", or the GPU's last bit in `exp` and its kin" } else { "" };
            format!(
                "the results agree without kernels, so the likely cause is a reordered sum{functions}: a parallel loop \
                 adds in another order; add in double, or raise --tol if the difference is acceptable"
            )
        } else {
            "neither fused multiply-add, a reordered sum nor a pragma explains this. Functions such as `exp` and `sin` \
             may differ in the last bit, which some algorithms amplify; otherwise please report it"
                .to_owned()
        };
        difference.hint = Some(cause);
        Ok(())
    }

    fn agree(&self, sources: &Sources, signatures: &[Signature], target: &Target, job: &Job) -> Result<bool> {
        let experiment = || {
            let mut runnable = target.start(&sources.compile(signatures, &target.settings, job)?, Effort::Full, job)?;
            let mut last = None;
            for call in &self.calls {
                last = runnable.call(call, &sources.resolver, job)?.0.ok();
            }
            let entry = self.calls.last().map_or(0, |call| call.entry);
            let compared = last.map(|found| compare_outputs(sources, entry, &self.expected, &found, self.tolerance));
            Result::Ok(compared.is_some_and(|compared| compared.iter().all(Comparison::agrees)))
        };
        experiment().or_else(|error| if error.kind == ErrorKind::Cancelled { Err(error) } else { Ok(false) })
    }
}

/// Each `coder.gpu.kernel` statement in the user's files.
fn kernel_pragmas(sources: &Sources) -> Vec<Span> {
    let mut spans = Vec::new();
    for source in sources.resolver.user_files() {
        for block in blocks(&source) {
            visit::statements(block, &mut |statement| {
                let StmtKind::Expr { expr, .. } = &statement.kind else { return };
                if source.snippet(expr.span).split('(').next().map(str::trim) == Some("coder.gpu.kernel") {
                    spans.push(expr.span);
                }
            });
        }
    }
    spans
}

/// The files on disk, with some statements turned into spaces.
struct Blanked(HashMap<PathBuf, Vec<u8>>);

impl Blanked {
    fn new(sources: &Sources, spans: &[Span]) -> Blanked {
        let mut files = HashMap::new();
        for span in spans {
            let source = sources.resolver.source(span.file);
            let text: &mut Vec<u8> = files.entry(source.path.clone()).or_insert_with(|| source.text.clone().into());
            text[span.range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        Blanked(files)
    }
}

impl Files for Blanked {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().map_or_else(|| Disk.read(path), Ok)
    }
}
