//! The smaller commands around `codegen`.

use std::process::Command;

use mat2cuda_array::{StructArray, Value};
use mat2cuda_eval::{Instance, decode_text};

use super::{Call, config};
use crate::report::Format;
use crate::session::{self, Sources};
use crate::steps::profile_call;
use crate::values::example_of;
use crate::{Error, ErrorKind, Generated, ProfileOptions, Project, Result, files, worker};

/// `coder.runTest(test, function, mex)`
pub(super) fn run_test(call: &mut Call) -> Result<Vec<Value>> {
    let test = call.text(0, "the test's name")?;
    let listed = call.args.get(1).and_then(Value::as_cell).and_then(|names| names.items().first()?.as_text());
    let function = listed.map_or_else(|| call.text(1, "the function's name"), Ok)?;
    let mex = if call.args.len() > 2 { call.text(2, "the MEX's name")? } else { format!("{function}_mex") };
    if !call.tools.has_mex(&mex) {
        return Err(call.wrong(format_args!("{mex} has not been built")).hint("run `codegen` first"));
    }
    let built = &call.tools.built.borrow()[&mex];
    verify(call, &built.project, &built.generated, &test).map(|()| Vec::new())
}

/// Runs a test against a build. Unlike GPU Coder, it also compares the results with the interpreter's.
pub(super) fn verify(call: &Call, project: &Project, generated: &Generated, test: &str) -> Result<()> {
    let mut project = project.clone();
    let script = format!("{test}.m");
    project.test = if project.locate(&script).is_file() { script } else { test.to_owned() };
    let check = crate::verify(&project, generated, &call.tools.job)?;
    call.tools.job.tell(check.notes);
    if check.differences.is_empty() {
        Ok(())
    } else {
        Err(Error { kind: ErrorKind::Input, messages: check.differences })
    }
}

/// `result = coder.checkGpuInstall(environment)`
pub(super) fn check_install(call: &mut Call) -> Result<Vec<Value>> {
    let asked = |name| {
        call.args.first().and_then(|given| given.as_object::<Instance>()?.get(name)?.is_true().ok()) == Some(true)
    };
    let mut findings = crate::doctor(&call.tools.job)?;
    let passed = |label| findings.iter().any(|finding| finding.label == label && finding.outcome.is_ok());
    let result = StructArray::scalar(
        [
            ("gpu", passed("Compatible GPU")),
            ("cuda", passed("CUDA Environment")),
            ("cudnn", false),
            ("tensorrt", false),
            ("basiccodegen", asked("BasicCodegen") && passed("Basic Code Generation")),
            ("basiccodeexec", asked("BasicCodeexec") && passed("Basic Code Execution")),
            ("deepcodegen", false),
            ("deepcodeexec", false),
            ("tensorrtdatatype", false),
            ("profiling", asked("Profiling") && passed("Basic Code Execution")),
        ]
        .map(|(name, passed)| (name, passed.into())),
    );
    findings.retain(|_| !asked("Quiet"));
    findings.iter().for_each(|finding| call.print(&format!("{finding}\n")));
    Ok((call.nargout > 0).then(|| result.into()).into_iter().collect())
}

/// `coder.screener(function)`
pub(super) fn screener(call: &mut Call) -> Result<Vec<Value>> {
    let project = call.project(&call.text(0, "a function's name")?, &[])?;
    let findings = crate::screen(&project, &call.tools.job)?;
    if findings.is_empty() {
        call.tools.job.note(format!("{} is ready for code generation", project.name()));
    }
    call.tools.job.tell(findings);
    Ok(Vec::new())
}

/// `gpucoder`, `gpucoder name`, `gpucoder -build name` and `gpucoder -tocode name -script file`
pub(super) fn open_wizard(call: &mut Call) -> Result<Vec<Value>> {
    let words: Vec<_> = call.args.iter().filter_map(Value::as_text).collect();
    let file = words.iter().find(|word| !word.starts_with('-')).map(|name| match name.ends_with(".m") {
        true => name.clone(),
        false => format!("{}.prj", name.trim_end_matches(".prj")),
    });
    let here = call.tools.resolver.current_folder();
    match (words.first().map(String::as_str), file) {
        (Some("-build"), Some(file)) => drop(crate::generate(&call.project(&file, &[])?, &call.tools.job)?),
        (Some("-tocode"), Some(file)) => {
            let script = call.project(&file, &[])?.to_script();
            match call.option("-script").and_then(Value::as_text).map(|name| here.join(name).with_extension("m")) {
                Some(path) if path.exists() => {
                    return Err(call.wrong(format_args!("{} exists already", path.display())));
                }
                Some(path) => files::write_atomically(&path, script.as_bytes())?,
                None => call.print(&script),
            }
        }
        (_, file) => {
            let file = file.filter(|file| here.join(file).exists());
            let shown =
                worker::program().and_then(|program| Command::new(program).args(file).current_dir(&here).status());
            if !shown.is_ok_and(|status| status.success()) {
                return Err(Error::new(ErrorKind::Missing, "the wizard could not be opened"));
            }
        }
    }
    Ok(Vec::new())
}

/// `gpuPerformanceAnalyzer(function, inputs, Config=cfg)`, and the older `gpucoder.profile`.
pub(super) fn profile(call: &mut Call) -> Result<Vec<Value>> {
    let mut project = call.project(&call.text(0, "a function's name")?, &[])?;
    if let Some(given) = call.option("Config").or(call.option("CodegenConfig")) {
        project.settings = config::read(call, given)?;
    }
    let inputs =
        call.args.get(1).and_then(Value::as_cell).ok_or_else(|| call.wrong("argument 2 must be a cell of inputs"))?;
    let examples: mat2cuda_array::Result<Vec<_>> = inputs.items().iter().map(example_of).collect();
    let examples = examples.map_err(|cause| call.wrong(cause))?;
    let entry = Sources::open(&project)?.entries.remove(0);
    let nargout = entry.all_outputs();
    project.signatures = vec![entry.signature_of(inputs.items(), nargout)?];
    let timed = session::Call { entry: 0, args: examples, nargout };
    let profile = profile_call(&Sources::open(&project)?, &timed, ProfileOptions::default(), &call.tools.job)?;
    call.print(&profile.report().to_string());
    if let Some(folder) = call.option("OutFolder").and_then(Value::as_text) {
        for format in [Format::Html, Format::Json] {
            let file = project.locate(&folder).join(format!("{}_profile.{}", profile.name, format.extension()));
            files::write_atomically(&file, &profile.export(format, None)?)?;
        }
    }
    Ok(Vec::new())
}

/// `type file`
pub(super) fn show_file(call: &mut Call) -> Result<Vec<Value>> {
    call.print(&format!("\n{}\n", text_of(call)?.trim_end()));
    Ok(Vec::new())
}

/// `coder.example.extractLines(file, from, to, withFirst, withLast)` prints from the first line that holds `from`
/// to the next that holds `to`.
pub(super) fn extract_lines(call: &mut Call) -> Result<Vec<Value>> {
    let (text, from, to) = (text_of(call)?, call.text(1, "text")?, call.text(2, "text")?);
    let flag = |position: usize, usual| call.args.get(position).map_or(usual, |flag| flag.is_true().unwrap_or(usual));
    let lines: Vec<_> = text.lines().skip_while(|line| !line.contains(&from)).collect();
    if lines.is_empty() {
        return Err(call.wrong(format_args!("no line holds `{from}`")));
    }
    let last = lines.iter().skip(1).position(|line| line.contains(&to));
    let end = last.map_or(lines.len(), |last| last + 1 + usize::from(flag(4, false)));
    lines[usize::from(!flag(3, true))..end].iter().for_each(|line| call.print(&format!("{line}\n")));
    Ok(Vec::new())
}

/// The text of the file that the first argument names, on the path, with or without its `.m`.
fn text_of(call: &Call) -> Result<String> {
    let name = call.text(0, "a file's name")?;
    let folders = call.tools.resolver.path();
    let mut candidates = folders.iter().flat_map(|folder| [folder.join(&name), folder.join(format!("{name}.m"))]);
    let path =
        candidates.find(|path| path.is_file()).unwrap_or_else(|| call.tools.resolver.current_folder().join(&name));
    Ok(decode_text(&files::read(&path)?))
}
