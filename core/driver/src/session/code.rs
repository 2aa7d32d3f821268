//! Hands a project's entry points to the compiler.

use std::path::PathBuf;

use mat2cuda_array::Value;
use mat2cuda_compile::{self as compile, Compiled, Failure, RemarkKind};

use super::{Places, Sources};
use crate::{BuildType, Error, ErrorKind, InputType, Job, Message, Result, Settings, Severity, Signature};

/// The compiler's result, with what it was asked for.
pub struct Code {
    pub compiled: Compiled,
    /// Each with its place among the project's entry points.
    pub signatures: Vec<(usize, compile::Signature)>,
    /// The user's files that were read.
    pub files: Vec<PathBuf>,
    /// For a MEX, the globals that the code only reads, with the values that it takes them to have.
    pub globals: Vec<(String, Value)>,
}

impl Sources<'_> {
    /// Compiles the signatures into one program, and sends its warnings to the job.
    pub fn compile(&self, signatures: &[Signature], settings: &Settings, job: &Job) -> Result<Code> {
        job.stage("Generating code");
        self.find_shared_globals(job)?;
        if !self.globals.all_known() {
            self.first_call(job)?;
        }
        let observed = self.observed(signatures);
        let mut signatures: Vec<_> =
            signatures.iter().map(|signature| self.resolve_signature(signature, job)).collect::<Result<_>>()?;
        signatures.sort_by_key(|(entry, _)| *entry);
        let wanted: Vec<_> = signatures.iter().map(|(_, signature)| signature.clone()).collect();
        let control = compile::Control { cancel: job.cancelled.clone(), skipped: skipped_passes()? };
        let compiled = compile::compile(&self.resolver, &self.project.name(), &wanted, settings, &observed, &control);
        let compiled = compiled.map_err(|failure| match failure {
            Failure::Refused(diagnostics) => self.resolver.refusal(&diagnostics),
            Failure::Bug(text) => Error::bug(text),
            Failure::Cancelled => Error::cancelled(),
        })?;
        for warning in compiled.remarks.iter().filter(|remark| remark.kind == RemarkKind::Warning) {
            let place = self.resolver.locate(warning.span);
            job.tell([Message::new(Severity::Warning, &warning.text).at(Some(place))]);
        }
        let files = self.resolver.user_files().iter().map(|source| source.path.clone()).collect();
        let globals = if settings.build == BuildType::Mex { self.constant_globals() } else { Vec::new() };
        job.proceed().map(|()| Code { compiled, signatures, files, globals })
    }

    /// Whether the entry points compile for these signatures.
    pub fn accepts(&self, signatures: &[Signature], job: &Job) -> bool {
        let wanted: Result<Vec<_>> = signatures.iter().map(|own| Ok(self.resolve_signature(own, job)?.1)).collect();
        let observed = self.observed(signatures);
        wanted.is_ok_and(|wanted| compile::accepts(&self.resolver, &wanted, &self.project.settings, &observed))
    }

    fn observed(&self, signatures: &[Signature]) -> compile::Observed {
        let growing = signatures.iter().flat_map(|signature| signature.growing.clone()).collect();
        let complex = signatures.iter().flat_map(|signature| signature.complex.clone()).collect();
        compile::Observed { globals: self.globals.values(), growing, complex }
    }

    fn resolve_signature(&self, signature: &Signature, job: &Job) -> Result<(usize, compile::Signature)> {
        let entry = self.project.entry_of(signature).ok_or_else(|| {
            Error::input(format!("a signature is for `{}`, which is not an entry point", signature.function))
                .hint("add the function to `more_entries`, or remove the signature")
        })?;
        let inputs = signature.inputs.iter().map(|(name, of)| self.resolve(name, of, job)).collect::<Result<_>>()?;
        let marked = |(_, (name, of)): &(usize, &(String, InputType))| signature.on_gpu.contains(name) && of.fits_gpu();
        let on_gpu = signature.inputs.iter().enumerate().filter(marked).map(|(position, _)| position).collect();
        let function = self.entries[entry].name.clone();
        Ok((
            entry,
            compile::Signature { function, inputs, on_gpu, nargout: signature.nargout, seen: signature.seen.clone() },
        ))
    }

    fn resolve(&self, name: &str, of: &InputType, job: &Job) -> Result<compile::Type> {
        if let Some(flaw) = of.flaw() {
            return Err(Error::input(format!("the type of `{name}` is not valid: {flaw}")));
        }
        let of = if self.project.any_size { of.any_size() } else { of.clone() };
        of.resolve(&mut |expression| self.evaluate(expression, job))
    }
}

fn skipped_passes() -> Result<Vec<String>> {
    let named = std::env::var("MAT2CUDA_SKIP_PASSES").unwrap_or_default();
    let known = compile::optional_passes();
    let checked = |name: &str| {
        known.contains(name).then(|| name.to_owned()).ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("MAT2CUDA_SKIP_PASSES names `{name}`, which is no optional pass"))
                .hint(format!("the passes are: {}", Vec::from_iter(known.iter().copied()).join(", ")))
        })
    };
    named.split([',', ' ']).filter(|name| !name.is_empty()).map(checked).collect()
}
