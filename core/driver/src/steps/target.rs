//! From compiled code and settings to files, and on to a library that runs here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use mat2cuda_compile::interface::{self, Folder, Recipe};

use super::card::{card, lacking};
use super::custom::{beside_sources, copies, defines_main};
use crate::build::{Build, Compiler, Effort, Flags, Product};
use crate::session::{Code, Runnable, Sources};
use crate::{
    BuildType, CustomCode, Device, Generated, Job, Message, Project, Resources, Result, Settings, Severity, files,
};

/// Where and how code is to be built.
pub(super) struct Target {
    pub settings: Settings,
    pub flags: Flags,
    /// With absolute paths.
    pub custom: CustomCode,
}

impl Target {
    pub fn new(project: &Project, settings: Settings, job: &Job) -> Result<Target> {
        let found = || (settings.device == Device::Gpu).then(|| card(settings.cuda_device, job).ok()).flatten();
        let mut flags = Flags::new(&settings, found)?;
        // As for a compiler, an `-I` of a folder that is not there is no error.
        let named = flags.take_include_folders().into_iter().filter(|folder| project.locate(folder).is_dir());
        let folders: Vec<_> = settings.custom.include_folders.iter().cloned().chain(named).collect();
        flags.locate_headers(project.folder())?;
        let located = |paths: &[PathBuf]| paths.iter().map(|path| project.locate(path)).collect();
        let mut custom = CustomCode {
            sources: located(&settings.custom.sources),
            include_folders: located(&folders),
            libraries: located(&settings.custom.libraries),
            ..settings.custom.clone()
        };
        // The user's headers usually stand beside their sources.
        let beside = custom.sources.iter().filter_map(|source| Some(source.parent()?.to_owned()));
        for folder in beside.collect::<BTreeSet<_>>() {
            custom.include_folders.extend((!custom.include_folders.contains(&folder)).then_some(folder));
        }
        Ok(Target { settings, flags, custom })
    }

    /// Every file of the generated folder.
    pub fn folder(&self, code: &Code) -> Folder {
        let (Target { settings, flags, .. }, copies) = (self, copies(&beside_sources(&self.custom, code), code));
        let recipe = Recipe {
            settings,
            architectures: &flags.architectures,
            cuda_flags: &flags.cuda,
            custom: &copies.custom,
            has_main: self.custom.sources.iter().any(|source| defines_main(source)),
            globals: &code.globals,
        };
        let mut folder = interface::folder(&code.compiled, recipe);
        // The user's sources include our headers, of which an older build may have left some beside them.
        let is_ours = |copy: &String| {
            folder.files.iter().any(|(own, _)| copy.split_once('/').is_some_and(|(_, name)| name == own))
        };
        let theirs: Vec<_> =
            copies.files.into_iter().filter(|(copy, _)| !(copy.ends_with(".h") && is_ours(copy))).collect();
        folder.files.extend(theirs);
        folder
    }

    /// Without the flags that slow code down for debugging, which it also gives.
    pub fn optimised(mut self) -> (Target, Vec<String>) {
        let dropped = self.flags.drop_debugging();
        (self, dropped)
    }

    /// Gives the product's path in the cache.
    pub fn build(&self, code: &Code, folder: &Folder, product: &Product, effort: Effort, job: &Job) -> Result<PathBuf> {
        self.with_build(code, folder, effort, job, |build| build.make(product))
    }

    /// A library for the worker to load.
    pub fn library(&self, code: &Code, folder: &Folder, effort: Effort, job: &Job) -> Result<PathBuf> {
        self.build(code, folder, &Product::Shared(format!("lib{}.so", code.compiled.name)), effort, job)
    }

    /// What ptxas says of each kernel.
    pub fn resources(&self, code: &Code, job: &Job) -> Result<BTreeMap<String, Resources>> {
        let kernels: Vec<_> = code.compiled.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
        if kernels.is_empty() || self.settings.device == Device::Cpu {
            return Ok(BTreeMap::new());
        }
        job.stage("Asking ptxas for the kernels' registers");
        let (source, folder) = (format!("{}.cu", code.compiled.name), self.folder(code));
        self.with_build(code, &folder, Effort::Full, &job.without_messages(), |build| {
            build.resources(&source, &kernels)
        })
    }

    fn with_build<T>(
        &self,
        code: &Code,
        folder: &Folder,
        effort: Effort,
        job: &Job,
        act: impl FnOnce(&Build) -> Result<T>,
    ) -> Result<T> {
        let mut compiler = Compiler::find(self.settings.device, self.flags.clone())?;
        compiler.effort = effort;
        let asked_for = !self.settings.compute_capability.is_empty();
        job.tell(compiler.fit_architecture(asked_for)?);
        if self.settings.nsight && compiler.toolkit.as_ref().is_some_and(|toolkit| !toolkit.has_nvtx()) {
            let text = "this toolkit has no nvtx3/nvToolsExt.h, so the build has line numbers but no NVTX ranges";
            let hint = Some("install the toolkit's NVTX part: cuda-nvtx, or with pip nvidia-nvtx".to_owned());
            job.tell([Message { hint, ..Message::new(Severity::Warning, text) }]);
        }
        act(&Build {
            folder,
            custom: &beside_sources(&self.custom, code),
            calls_foreign_code: code.compiled.calls_foreign_code,
            compiler: &compiler,
            job,
        })
    }

    pub fn start(&self, code: &Code, effort: Effort, job: &Job) -> Result<Runnable> {
        self.start_folder(code, &self.folder(code), effort, job)
    }

    fn start_folder(&self, code: &Code, folder: &Folder, effort: Effort, job: &Job) -> Result<Runnable> {
        Runnable::start(code, &self.settings, job, || self.library(code, folder, effort, job))
    }
}

/// What `generate` left on disk, ready to call.
pub(crate) struct Loaded {
    pub code: Code,
    pub runnable: Runnable,
    /// Why it runs on the CPU, when it was built for a GPU.
    pub note: Option<Message>,
    pub(super) target: Target,
}

/// Loads a dynamic library as it is. Other builds cannot be loaded, so their `NAME.cu` is linked as one.
pub(crate) fn load_generated(sources: &Sources, generated: &Generated, job: &Job) -> Result<Loaded> {
    let built = &generated.settings;
    let code = generated.code(sources, job)?;
    let reason = if built.device == Device::Gpu { lacking(built.cuda_device, job)? } else { None };
    let device = if reason.is_some() { Device::Cpu } else { built.device };
    let note =
        reason.map(|reason| Message::new(Severity::Note, format!("{reason}, so the generated CUDA runs on the CPU")));
    let settings = Settings { compute_capability: built.compute_capability.clone(), ..built.for_running(device) };
    let target = Target::new(sources.project, settings, job)?;
    let is_library = |product: &&Path| {
        device == built.device && matches!(built.build, BuildType::Dll | BuildType::Python) && product.exists()
    };
    let runnable = if let Some(library) = generated.product.as_deref().filter(is_library) {
        Runnable::start(&code, &target.settings, job, || Ok(library.to_owned()))?
    } else {
        let mut folder = target.folder(&code);
        let on_disk = String::from_utf8_lossy(&files::read(&generated.folder.join(&generated.files[0]))?).into_owned();
        if let Some((_, text)) = folder.files.iter_mut().find(|(path, _)| Path::new(path) == generated.files[0]) {
            *text = on_disk;
        }
        target.start_folder(&code, &folder, Effort::Full, job)?
    };
    Ok(Loaded { code, runnable, note, target })
}
