//! The environment check.

use std::fmt;
use std::path::Path;

use super::card::ask_driver;
use crate::build::Cache;
use crate::machine::{MexTool, Toolkit, host_compiler, process};
use crate::{BuildType, CheckOptions, Device, Error, ErrorKind, Job, Message, Project, Result, files};

/// One line of the environment check.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub label: &'static str,
    /// Listed under the finding before it.
    pub nested: bool,
    /// What was found, or what is wrong with its remedy as the hint.
    pub outcome: std::result::Result<String, Message>,
}

pub fn doctor(job: &Job) -> Result<Vec<Finding>> {
    job.stage("Checking this machine");
    let mut findings = Vec::new();
    let mut note = |label, nested, outcome: Result<String>| {
        findings.push(Finding { label, nested, outcome: outcome.map_err(|mut error| error.messages.swap_remove(0)) });
    };
    note("Compatible GPU", false, ask_driver(0, job).map(|gpu| gpu.to_string()));
    let toolkit = Toolkit::find();
    let nvcc = |toolkit: Toolkit| format!("CUDA {}, {}", toolkit.release().unwrap_or_default(), toolkit.nvcc.display());
    note("CUDA Environment", false, toolkit.clone().map(nvcc));
    for (label, name) in
        [("Runtime", "cudart_static"), ("cuFFT", "cufft"), ("cuSOLVER", "cusolver"), ("cuBLAS", "cublas")]
    {
        let library = toolkit.clone().and_then(|toolkit| toolkit.library(name));
        note(label, true, library.map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned()));
    }
    let version = |path: &Path| Some(process::ask(path, &["--version"])?.lines().next()?.to_owned());
    note("Host Compiler", false, host_compiler().map(|path| version(&path).unwrap_or(path.display().to_string())));
    let by_hand = "no `mex` or `mkoctfile`, so a MEX build leaves a script to run in MATLAB";
    note("MEX Builder", false, Ok(MexTool::find().map_or(by_hand.into(), |tool| tool.program().display().to_string())));

    let cache = Cache::open()?;
    let folder = cache.scratch()?;
    let trial = trial_project(folder.path())?;
    note(
        "Basic Code Generation",
        false,
        crate::generate(&trial, job).map(|_| "nvcc built a small function".to_owned()),
    );
    for (label, device) in [("Basic Code Execution", Device::Gpu), ("Execution on the CPU", Device::Cpu)] {
        let checked = crate::check(&trial, CheckOptions { on: Some(device), tolerance: None }, &job.muted());
        note(
            label,
            false,
            checked.and_then(|check| match check.differences.is_empty() {
                true => Ok("its results are the interpreter's".to_owned()),
                false => Err(Error { kind: ErrorKind::Bug, messages: check.differences }),
            }),
        );
    }
    job.proceed().map(|()| findings)
}

fn trial_project(folder: &Path) -> Result<Project> {
    let mut project = Project::new(folder, Path::new("trial.m"));
    files::write_atomically(&project.entry_path(), b"function y = trial(x)\ny = 2 * x + 1;\nend\n")?;
    project.test = "trial(1:1000);".to_owned();
    (project.settings.build, project.settings.all_kernels) = (BuildType::Dll, true);
    Ok(project)
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<22}: ", format!("{}{}", if self.nested { "    " } else { "" }, self.label))?;
        match &self.outcome {
            Ok(found) => write!(f, "PASSED ({found})"),
            Err(fault) => {
                write!(f, "FAILED ({})", fault.text)?;
                fault.hint.iter().try_for_each(|remedy| write!(f, "\n{:24}remedy: {remedy}", ""))
            }
        }
    }
}
