//! Each command: its options become a project, the facade does the step, and the result becomes text and a status.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use mat2cuda_core::{
    self as facade, Check, CheckOptions, Error, ErrorKind, Job, Project, Result, Script, Severity, shown,
};

use super::arguments::{Arguments, Codegen, Command, Source};
use super::terminal::Terminal;
use super::{Status, save_figure, summary};

pub struct Commands {
    pub job: Job,
    pub terminal: Terminal,
}

impl Commands {
    pub fn execute(&self, command: Command) -> Result<Status> {
        match command {
            Command::Run { script, code, figures } => {
                let script = script.map_or_else(|| Script::Statements(code.unwrap_or_default()), Script::File);
                self.run(&script, figures.as_deref())?;
            }
            Command::Screen { file } => return self.screen(&file),
            Command::Check { mut source, on, tol, races } => {
                source.flags.extend(races.then(|| facade::FIND_RACES.to_owned()));
                let options = CheckOptions { on: on.or(races.then_some(facade::Device::Cpu)), tolerance: tol };
                return Ok(self.verdict(&facade::check(&self.project(source)?, options, &self.job)?));
            }
            Command::Codegen(options) => return self.codegen(options),
            Command::Profile(options) => self.profile(options)?,
            Command::Doctor { install_toolkit } => return self.doctor(install_toolkit),
            Command::Example { name } => self.example(name.as_deref())?,
            Command::Export { source } => {
                let mut project = self.project(source)?;
                if project.signatures.is_empty() {
                    project.signatures = facade::autodefine(&project, &self.job.muted())?;
                }
                self.terminal.print(project.to_script());
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "mat2cuda", &mut script);
                self.terminal.print(String::from_utf8_lossy(&script));
            }
        }
        Ok(Status::Fine)
    }

    fn run(&self, script: &Script, folder: Option<&Path>) -> Result<()> {
        let figures = facade::run(script, &current_folder()?, &self.job)?;
        let Some(folder) = folder else { return Ok(()) };
        figures.iter().try_for_each(|figure| save_figure(figure, &folder.join(format!("figure{}.png", figure.number))))
    }

    fn screen(&self, file: &Path) -> Result<Status> {
        let project = self.open(file)?;
        let findings = facade::screen(&project, &self.job)?;
        findings.iter().for_each(|finding| self.terminal.say(finding));
        if findings.iter().any(|finding| finding.severity == Severity::Error) {
            return Ok(Status::Input);
        }
        self.terminal.say(format_args!("{} is ready for code generation.", project.name()));
        Ok(Status::Fine)
    }

    fn codegen(&self, options: Codegen) -> Result<Status> {
        let mut project = self.project(options.source)?;
        let settings = &mut project.settings;
        settings.build = options.build.unwrap_or(settings.build);
        settings.device = options.on.unwrap_or(settings.device);
        settings.report |= options.report;
        settings.nsight |= options.nsight;
        if let Some(arch) = options.arch {
            settings.compute_capability = arch;
        }
        if let Some(name) = options.output {
            settings.output_name = name;
        }
        if let Some(folder) = options.folder {
            settings.output_folder = Some(current_folder()?.join(folder));
        }
        let generated = facade::generate(&project, &self.job)?;
        self.terminal.say(summary::generated(&generated));
        options.zip.iter().try_for_each(|zip| facade::package(&generated, zip))?;
        if options.verify {
            return Ok(self.verdict(&facade::verify(&project, &generated, &self.job)?));
        }
        Ok(Status::Fine)
    }

    fn verdict(&self, check: &Check) -> Status {
        self.terminal.say(summary::check(check));
        if check.agrees() { Status::Fine } else { Status::Differs }
    }

    fn doctor(&self, install: bool) -> Result<Status> {
        if install {
            let folder = facade::install_toolkit(&self.job)?;
            self.terminal.print(format_args!("The CUDA toolkit is in {}\n", folder.display()));
        }
        let findings = facade::doctor(&self.job)?;
        findings.iter().for_each(|finding| self.terminal.print(format_args!("{finding}\n")));
        // An install that worked is a success even where there is no GPU.
        let fine = install || findings.iter().all(|finding| finding.outcome.is_ok());
        Ok(if fine { Status::Fine } else { Status::Missing })
    }

    fn example(&self, name: Option<&str>) -> Result<()> {
        let examples = facade::examples();
        let Some(name) = name else {
            examples.iter().for_each(|one| self.terminal.print(format_args!("{:<20}{}\n", one.name, one.summary)));
            return Ok(());
        };
        let unknown = || Error::new(ErrorKind::Usage, format!("there is no example named {name}"));
        let example = examples.iter().find(|example| example.name == name);
        let project =
            example.ok_or_else(|| unknown().hint("`mat2cuda example` lists them"))?.copy_to(&current_folder()?)?;
        self.terminal.say(format_args!("Copied. Try: mat2cuda check {}", shown(&project).display()));
        Ok(())
    }

    /// A function stands alone here: a project beside it is neither read nor written.
    fn open(&self, file: &Path) -> Result<Project> {
        if file.extension().is_some_and(|extension| extension == "m") {
            return Ok(Project::new(&current_folder()?, file));
        }
        let (project, notes) = Project::read(file)?;
        notes.iter().for_each(|note| self.terminal.say(note));
        Ok(project)
    }

    pub(super) fn project(&self, source: Source) -> Result<Project> {
        self.terminal.show_build_log(source.verbose);
        let mut project = self.open(&source.file)?;
        let is_function = project.entry == source.file;
        for file in &source.more {
            project.set_entry(project.entries().count(), &current_folder()?.join(file))?;
        }
        if source.test.is_some() || !source.args.is_empty() {
            project.signatures.clear();
            project.args = example_inputs(&source.args, project.entries().count())?;
            project.test = source.test.unwrap_or_default();
            if project.test_path().is_some() {
                project.test = current_folder()?.join(project.test.trim()).to_string_lossy().into_owned();
            }
        } else if is_function {
            return Err(Error::new(ErrorKind::Usage, "a function needs --test or --args, to give its input types")
                .hint("for example --test f_test.m, --test 'f(rand(3))' or --args '{rand(3)}'"));
        }
        let settings = &mut project.settings;
        source.flags.iter().for_each(|flags| settings.compiler_flags += &format!(" {flags}"));
        settings.fast |= source.fast;
        settings.all_kernels |= source.all_kernels;
        project.any_size |= source.any_size;
        Ok(project)
    }
}

/// The project's `args`, from one `--args` for each of its functions.
fn example_inputs(given: &[String], functions: usize) -> Result<String> {
    match given.len() {
        0 => Ok(String::new()),
        1 if functions == 1 => Ok(given[0].clone()),
        count if count == functions => Ok(format!("{{{}}}", given.join(", "))),
        _ => Err(Error::new(ErrorKind::Usage, "give --args once for each function, in their order")),
    }
}

fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::input(format!("cannot use the current folder: {cause}")))
}
