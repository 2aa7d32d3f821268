//! Writes the generated folder, and builds what it is for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use mat2cuda_compile::interface::Folder;
use mat2cuda_runtime::abi;
use serde::{Deserialize, Serialize};

use super::define::define_all;
use super::output::Output;
use super::record::record;
use super::target::Target;
use crate::build::{Compiler, Effort, Product};
use crate::machine::{MexTool, process};
use crate::project::is_identifier;
use crate::session::{Code, Sources};
use crate::{
    BuildType, Device, Error, Event, Job, Listing, Message, Project, Resources, Result, Settings, Severity, Signature,
    files, shown,
};

/// What `generate` made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    pub name: String,
    pub build: BuildType,
    pub folder: PathBuf,
    /// Relative to `folder`, `NAME.cu` first.
    pub files: Vec<PathBuf>,
    /// The MEX, library or executable, when one was built.
    pub product: Option<PathBuf>,
    pub log: String,
    pub notes: Vec<Message>,
    pub listing: Listing,
    /// What it was generated for, "any size" included.
    pub signatures: Vec<Signature>,
    pub settings: Settings,
}

impl Generated {
    /// The same code, compiled again from the sources, which must not have changed.
    pub(super) fn code(&self, sources: &Sources, job: &Job) -> Result<Code> {
        let code = sources.compile(&self.signatures, &self.settings, &job.without_messages())?;
        let stale = || Error::input(format!("the code in {} is out of date", shown(&self.folder).display()));
        if self.listing.cuda.starts_with(&code.compiled.code) {
            Ok(code)
        } else {
            Err(stale().hint("generate it again"))
        }
    }
}

/// The source is written even when building it fails.
pub fn generate(project: &Project, job: &Job) -> Result<Generated> {
    let sources = Sources::open(project)?;
    let mut settings = project.settings.clone();
    if !settings.output_name.is_empty() && !is_identifier(&settings.output_name) {
        return Err(Error::input(format!("`{}` cannot be an output name", settings.output_name))
            .hint("use letters, digits and underscores, with no folder and no extension"));
    }
    if settings.device == Device::Cpu {
        (settings.cublas, settings.cufft, settings.cusolver) = (false, false, false);
    }
    let target = Target::new(project, settings, job)?;
    let mut signatures = define_all(&sources, job)?;
    if project.any_size {
        signatures.iter_mut().flat_map(|signature| &mut signature.inputs).for_each(|(_, of)| *of = of.any_size());
    }
    let code = sources.compile(&signatures, &target.settings, job)?;
    let mut folder = target.folder(&code);
    let name = code.compiled.name.clone();
    folder.files.sort_by_key(|(path, _)| (*path != format!("{name}.cu"), path.contains('/')));

    let mut output = Output::open(&project.output_folder(), job)?;
    output.replace_all(&folder.files, job)?;
    let mut generated = Generated {
        name,
        build: target.settings.build,
        folder: project.output_folder(),
        files: Vec::new(),
        product: None,
        log: String::new(),
        notes: Vec::new(),
        listing: Listing::new(&sources, &code.compiled, folder.files[0].1.clone()),
        signatures,
        settings: target.settings.clone(),
    };
    let (sender, log) = mpsc::channel();
    let logged = job.filtered(move |event| {
        if let Event::Log(line) = &event {
            sender.send(format!("{line}\n")).ok();
        }
        Some(event)
    });
    let built = build(project, &target, &code, &folder, &mut generated, &mut output, &logged);
    generated.log = log.try_iter().collect();
    if built.is_ok() && generated.product.is_some() && generated.log.is_empty() {
        generated.log = "Nothing has changed, so the build came from the cache.\n".to_owned();
    }
    if target.settings.report {
        // The report is worth having without them, as when there is no nvcc or the build has failed.
        generated.listing.resources = target.resources(&code, job).unwrap_or_default();
        generated.files = output.files();
        output.add("report.html", generated.to_html().as_bytes(), false)?;
    }
    generated.files = output.files();
    built.and_then(|()| record(project, &generated)).map(|()| generated)
}

fn build(
    project: &Project,
    target: &Target,
    code: &Code,
    folder: &Folder,
    generated: &mut Generated,
    output: &mut Output,
    job: &Job,
) -> Result<()> {
    let Some(usual) = folder.product.clone().filter(|_| !target.settings.source_only) else { return Ok(()) };
    let chosen = &target.settings.output_name;
    let named = |prefix: &str, suffix: &str| {
        if chosen.is_empty() { usual.clone() } else { format!("{prefix}{chosen}{suffix}") }
    };
    let product = match generated.build {
        BuildType::Source | BuildType::Python => Product::Shared(usual.clone()),
        BuildType::Dll => Product::Shared(named("lib", ".so")),
        BuildType::Lib => Product::Static(named("lib", ".a")),
        BuildType::Exe => Product::Executable(named("", "")),
        BuildType::Mex => match MexTool::find() {
            Some(tool) => Product::Mex(named("", ""), tool),
            None => {
                let script = generated.folder.join(format!("build_{usual}.m"));
                let hint = format!("run {} in MATLAB to finish the build", shown(&script).display());
                let note =
                    Message::new(Severity::Warning, "neither `mex` nor `mkoctfile` was found, so no MEX was built");
                generated.notes.push(Message { hint: Some(hint), ..note });
                return Ok(());
            }
        },
    };
    let bytes = files::read(&target.build(code, folder, &product, Effort::Full, job)?)?;
    let file = product.file_name();
    generated.product = Some(if generated.build == BuildType::Mex {
        let path = project.locate(&file);
        ensure_ours(&path, &generated.name)?;
        files::replace_file(&path, &bytes, true).map(|()| path)?
    } else {
        output.add(&file, &bytes, generated.build != BuildType::Lib).map(|()| generated.folder.join(&file))?
    });
    Ok(())
}

/// A MEX lands among the user's files, where only one of our own may be replaced.
fn ensure_ours(mex: &Path, name: &str) -> Result<()> {
    let symbol = abi::symbol(name);
    match std::fs::read(mex) {
        Ok(bytes) if !bytes.windows(symbol.len()).any(|window| window == symbol.as_bytes()) => {
            Err(Output::in_the_way(mex))
        }
        _ => Ok(()),
    }
}

/// What ptxas says of the kernels of a build.
pub fn kernel_resources(project: &Project, generated: &Generated, job: &Job) -> Result<BTreeMap<String, Resources>> {
    let code = generated.code(&Sources::open(project)?, job)?;
    Target::new(project, generated.settings.clone(), job)?.resources(&code, job)
}

/// The command that compiles `NAME.cu` under the project's settings. It may look for the card.
pub fn compile_command(project: &Project) -> Result<String> {
    let target = Target::new(project, project.settings.clone(), &Job::silent())?;
    let compiler = Compiler::by_name(target.settings.device, target.flags);
    let source = format!("{}.cu", project.name());
    Ok(process::command_line(&compiler.command(&compiler.whole_runtime(), &source, &target.custom.include_folders)))
}
