//! Whether a finished step still holds. Projects save fingerprints, so the same project must always give the same one.

use std::path::PathBuf;

use crate::build::Key;
use crate::{Device, Project, Settings, Signature, Step};

/// A value as text: the named fields, which the first project format had, and then any others that are in use. So a new
/// field needs no change here, and puts no saved project out of date.
macro_rules! described {
    ($Type:ident, $value:expr, $($field:ident)*) => {{
        let (mut rest, usual) = ($value.clone(), $Type::default());
        let first = [$(format!("{}: {:?}", stringify!($field), rest.$field)),*].join(", ");
        $(rest.$field.clone_from(&usual.$field);)*
        let later = if rest == usual { String::new() } else { ron::to_string(&rest).unwrap_or_default() };
        format!("{} {{ {first} }}{later}", stringify!($Type))
    }};
}

impl Project {
    /// A hash of all that a step's result depends on. It reads the `compiled_files`, and runs nothing.
    pub fn fingerprint(&self, step: Step, compiled: &[PathBuf]) -> String {
        let runs_test = matches!(step, Step::Define | Step::Check);
        let files = if runs_test { self.with_test_file(compiled) } else { compiled.to_vec() };
        let key = files.iter().fold(Key::default(), |key, file| key.with(std::fs::read(file).unwrap_or_default()));
        let key = if runs_test { key.with(&self.test).with(&self.args) } else { key };
        let settings = match step {
            Step::Select | Step::Readiness | Step::Define => return key.text(),
            Step::Check => self.settings.for_running(Device::Gpu),
            Step::Generate | Step::Finish | Step::Profile => self.settings.clone(),
        };
        let signature = |signature: &Signature| described!(Signature, signature, inputs nargout growing);
        let signatures = self.signatures.iter().map(signature).collect::<Vec<_>>().join(", ");
        let settings = described!(Settings, settings,
            build device output_name output_folder report source_only fast all_kernels compiler_flags compute_capability
            cublas cufft cusolver kernel_prefix comments source_comments max_blocks cuda_device safe_build example_main
            custom globals);
        key.with(format!("[{signatures}] {} {settings}", self.any_size)).text()
    }
}
