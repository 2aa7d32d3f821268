//! Running a call under NVIDIA's own profilers.

use super::{first_call, signatures, take_turn};
use crate::build::Effort;
use crate::machine::process::shell_word;
use crate::session::{Places, Sources};
use crate::steps::card::usable_card;
use crate::steps::target::Target;
use crate::{Device, Job, Project, Result, Settings};

/// Makes the test's first call twice, cold and warm, in an optimised build with line numbers and NVTX ranges.
pub fn call_for_nsight(project: &Project, job: &Job) -> Result<()> {
    let sources = Sources::open(project)?;
    usable_card(project.settings.cuda_device, job)?;
    let call = first_call(&sources, job)?;
    let settings = Settings { nsight: true, ..project.settings.for_running(Device::Gpu) };
    let (target, _) = Target::new(project, settings, job)?.optimised();
    let code = sources.compile(&signatures(&sources, &call, job)?, &target.settings, job)?;
    target.library(&code, &target.folder(&code), Effort::Full, job)?;
    let _turn = take_turn(job)?;
    let mut runnable = target.start(&code, Effort::Full, &job.without_messages())?;
    for _ in 0..2 {
        let (answer, _) = runnable.call(&call, &sources.resolver, &job.muted())?;
        answer.map_err(|error| sources.resolver.failure(&error))?;
    }
    Ok(())
}

/// The command for [`call_for_nsight`], in the project's folder. Empty when the inputs came from a script.
pub(super) fn command(project: &Project) -> String {
    let text = |path: &std::path::Path| project.relative(path).to_string_lossy().into_owned();
    let as_saved = |saved: &Project| {
        (&saved.test, &saved.args, &saved.settings) == (&project.test, &project.args, &project.settings)
    };
    let mut words = vec!["mat2cuda".to_owned(), "profile".to_owned()];
    if Project::read(&project.path).is_ok_and(|(saved, _)| as_saved(&saved)) {
        words.push(text(&project.path));
    } else {
        let (option, value) = match project.test_path() {
            _ if !project.args.is_empty() => ("--args", project.args.clone()),
            Some(path) => ("--test", text(&path)),
            None if project.test.is_empty() => return String::new(),
            None => ("--test", project.test.clone()),
        };
        let settings = &project.settings;
        words.extend([text(&project.entry_path()), option.to_owned(), value]);
        let switches = [("--fast", settings.fast), ("--all-kernels", settings.all_kernels)];
        words.extend(switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()));
        words.extend(
            (!settings.compiler_flags.is_empty()).then(|| format!("--flags={}", settings.compiler_flags.trim())),
        );
    }
    words.extend(project.any_size.then(|| "--any-size".to_owned()));
    words.iter().map(|word| shell_word(word) + " ").collect::<String>() + "--nsight"
}
