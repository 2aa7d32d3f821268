//! The `codegen` command, in command form and call form.

use std::path::{Path, PathBuf};

use mat2cuda_array::{StructArray, Value};
use mat2cuda_eval::Definition;

use super::{Call, config};
use crate::machine::Toolkit;
use crate::session::{Places, Sources};
use crate::values::{CoderType, example_of, literal};
use crate::{BuildType, Device, Project, Result, Settings, shown};

const IDLE_OPTIONS: [&str; 5] = ["-gpuprofile", "-profile", "-jit", "-singleC", "-preservearraydims"];

/// What a `codegen` line asks for.
#[derive(Default)]
struct Request {
    entries: Vec<Entry>,
    settings: Option<Settings>,
    source_only: bool,
    report: bool,
    silent: bool,
    verbose: bool,
    debug: bool,
    folder: Option<PathBuf>,
    output: Option<String>,
    search_path: Vec<PathBuf>,
    custom_files: Vec<PathBuf>,
    globals: Vec<(String, Value)>,
    test: Option<String>,
    zip: Option<PathBuf>,
    to_project: Option<PathBuf>,
}

#[derive(Default)]
struct Entry {
    /// Empty while only options have been seen.
    name: String,
    /// Each `-args`, with the `-nargout` that follows it.
    calls: Vec<(Vec<Value>, Option<usize>)>,
    nargout: Option<usize>,
}

pub(super) fn codegen(call: &mut Call) -> Result<Vec<Value>> {
    let request = parse(call)?;
    build(call, &request, project_for(call, &request)?)?;
    if !request.silent && request.to_project.is_none() {
        call.print("Code generation successful.\n");
    }
    let summary = StructArray::scalar([("passed", true.into())]);
    Ok((call.nargout > 0).then(|| StructArray::scalar([("summary", summary.into())]).into()).into_iter().collect())
}

fn parse(call: &mut Call) -> Result<Request> {
    let mut request = Request { entries: vec![Entry::default()], ..Request::default() };
    let mut words = call.args.iter();
    while let Some(word) = words.next() {
        let word = word
            .as_text()
            .ok_or_else(|| call.wrong(format_args!("a {} stands where an option should", word.describe())))?;
        let needs_more = call.wrong(format_args!("{word} needs a value after it"));
        let mut value = || words.next().ok_or_else(|| needs_more.clone());
        let mut text = || value()?.as_text().ok_or_else(|| needs_more.clone());
        let last = request.entries.len() - 1;
        match word.as_str() {
            "-args" => {
                let given = call.evaluated(value()?)?;
                let items = given.as_cell().map_or_else(|| vec![given.clone()], |cell| cell.items().to_vec());
                request.entries[last].calls.push((items, None));
            }
            "-nargout" => {
                let count = call.evaluated(value()?)?.as_f64().filter(|count| *count >= 0.0 && count.fract() == 0.0);
                let entry = &mut request.entries[last];
                let slot = entry.calls.last_mut().map_or(&mut entry.nargout, |(_, nargout)| nargout);
                *slot = Some(count.ok_or_else(|| call.wrong("-nargout takes a whole number"))? as usize);
            }
            "-config" => {
                let given = call.evaluated(value()?)?;
                request.settings = Some(config::read(call, &given)?);
            }
            "-c" => request.source_only = true,
            "-report" | "-launchreport" => request.report = true,
            "-silent" => request.silent = true,
            "-v" => request.verbose = true,
            "-g" => request.debug = true,
            "-d" => request.folder = Some(text()?.into()),
            "-o" => request.output = Some(text()?),
            "-I" => request.search_path.push(text()?.into()),
            "-test" => request.test = Some(text()?),
            "-package" => request.zip = Some(Path::new(&text()?).with_extension("zip")),
            "-toproject" => request.to_project = Some(Path::new(&text()?).with_extension("prj")),
            "-rowmajor" => return Err(config::row_major()),
            "-globals" => {
                let given = call.evaluated(value()?)?;
                let pairs = given.as_cell().and_then(|cell| cell.items().chunks(2).map(initial_value).collect());
                request.globals = pairs.ok_or_else(|| call.wrong("-globals takes a cell of names and values"))?;
            }
            "-O" => call.tools.job.note(format!("`codegen -O {}` has no effect here", text()?)),
            _ if IDLE_OPTIONS.contains(&word.as_str()) || word.starts_with("-lang:") || word.starts_with("-std:") => {
                call.tools.job.note(format!("`codegen {word}` has no effect here"));
            }
            _ => request.other_word(call, word)?,
        }
    }
    if request.entries[0].name.is_empty() {
        return Err(call.wrong("name a function or a project"));
    }
    Ok(request)
}

/// A name from `-globals` with its value, which may follow its type in a cell.
fn initial_value(pair: &[Value]) -> Option<(String, Value)> {
    let [name, value] = pair else { return None };
    let value = match value.as_cell().map(|cell| cell.items()) {
        Some([of, value]) if of.as_object::<CoderType>().is_some() => value,
        _ => value,
    };
    Some((name.as_text()?, example_of(value).ok()?))
}

impl Request {
    fn other_word(&mut self, call: &Call, word: String) -> Result<()> {
        let extension = Path::new(&word).extension().and_then(|extension| extension.to_str());
        if let Some(build) = word.strip_prefix("-config:").and_then(BuildType::from_name) {
            self.settings = Some(Settings { build, device: Device::Cpu, ..Settings::default() });
        } else if word.starts_with('-') {
            return Err(call.wrong(format_args!("there is no option {word}")));
        } else if matches!(extension, Some("c" | "cc" | "cpp" | "cu" | "h" | "hpp" | "cuh" | "a" | "so")) {
            self.custom_files.push(word.into());
        } else if self.entries[0].name.is_empty() {
            self.entries[0].name = word;
        } else {
            self.entries.push(Entry { name: word, ..Entry::default() });
        }
        Ok(())
    }
}

impl Call<'_, '_> {
    /// A project for a function that the script names, on the script's path, or a project file.
    pub(super) fn project(&self, name: &str, search_path: &[PathBuf]) -> Result<Project> {
        let resolver = &self.tools.resolver;
        let here = resolver.current_folder();
        if name.ends_with(".prj") {
            let (project, notes) = Project::read(&here.join(name))?;
            self.tools.job.tell(notes);
            return Ok(project);
        }
        let function = name.strip_suffix(".m").unwrap_or(name);
        let file = match resolver.resolve_user(function, None).map_err(|errors| resolver.refusal(&errors))? {
            Some(Definition::Function(found)) => found.source.path.clone(),
            _ => {
                let file = format!("{function}.m");
                let mut candidates = search_path.iter().map(|folder| here.join(folder).join(&file));
                candidates.find(|path| path.exists()).unwrap_or(file.into())
            }
        };
        let mut project = Project::new(&here, &file);
        project.search_path =
            resolver.path().iter().skip(1).chain(search_path).map(|folder| project.relative(folder)).collect();
        Ok(project)
    }
}

/// The project that the line names, or a new one of the functions that it names.
fn entry_points(call: &Call, request: &Request) -> Result<Project> {
    let mut project = call.project(&request.entries[0].name, &request.search_path)?;
    match &request.entries[..] {
        [only] if only.name.ends_with(".prj") => return Ok(project),
        all if all.iter().any(|entry| entry.name.ends_with(".prj")) => {
            return Err(call.wrong("name either one project or its functions"));
        }
        _ => {}
    }
    for entry in &request.entries[1..] {
        project.more_entries.push(call.project(&entry.name, &request.search_path)?.entry);
    }
    let mut signatures = Vec::new();
    for (entry, function) in request.entries.iter().zip(&Sources::open(&project)?.entries) {
        if entry.calls.is_empty() && !function.callable.function.inputs.is_empty() {
            return Err(call
                .wrong(format_args!("{} has inputs, so it needs -args", entry.name))
                .hint("for example: -args {x, y}"));
        }
        let no_inputs = [(Vec::new(), None)];
        for (args, nargout) in if entry.calls.is_empty() { &no_inputs[..] } else { &entry.calls } {
            signatures.push(function.signature_of(args, nargout.or(entry.nargout).unwrap_or(function.all_outputs()))?);
        }
    }
    let settings = Settings { build: BuildType::Mex, device: Device::Cpu, ..Settings::default() };
    Ok(Project { signatures, settings, ..project })
}

fn project_for(call: &Call, request: &Request) -> Result<Project> {
    let mut project = entry_points(call, request)?;
    let globals = Sources::open(&project)?.declared_globals();
    let settings = &mut project.settings;
    if let Some(given) = &request.settings {
        *settings = given.clone();
    }
    for name in globals {
        let given = request.globals.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone());
        if let Some(value) = given.or_else(|| call.interpreter.global(&name)) {
            let unfit = || call.wrong(format_args!("the global `{name}` holds a function handle or an object"));
            settings.globals.insert(0, (name.clone(), literal(&value).ok_or_else(unfit)?));
        }
    }
    settings.source_only |= request.source_only;
    settings.report |= request.report;
    settings.compiler_flags += if request.debug { " -g -G" } else { "" };
    settings.output_folder = request.folder.clone().or(settings.output_folder.take());
    if let Some(name) = &request.output {
        settings.output_name = name.clone();
    }
    for file in &request.custom_files {
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("a" | "so") => settings.custom.libraries.push(file.clone()),
            Some("h" | "hpp" | "cuh") => settings.custom.include_folders.extend(file.parent().map(Path::to_owned)),
            _ => settings.custom.sources.push(file.clone()),
        }
    }
    Ok(project)
}

fn build(call: &Call, request: &Request, mut project: Project) -> Result<()> {
    let job = &call.tools.job;
    if let Some(file) = &request.to_project {
        let entries = project.entry_paths();
        project.path = project.locate(file);
        entries.iter().enumerate().try_for_each(|(at, entry)| project.set_entry(at, entry))?;
        return project.save();
    }
    let is_mex = project.settings.build == BuildType::Mex;
    // The script can still call the code, on the CPU, so a missing nvcc is no reason to stop it.
    if is_mex && project.settings.device == Device::Gpu && Toolkit::find().is_err() {
        project.settings.source_only = true;
    }
    let generated = crate::generate(&project, job)?;
    job.tell(generated.notes.clone());
    if request.verbose {
        job.print(true, &generated.log);
    }
    if project.settings.report {
        call.tools.job.note(format!("the report is {}", shown(&generated.folder.join("report.html")).display()));
    }
    request.zip.iter().try_for_each(|zip| crate::package(&generated, &project.locate(zip)))?;
    if let Some(test) = &request.test {
        super::tools::verify(call, &project, &generated, test)?;
    }
    if is_mex {
        call.tools.add_mex(project, generated);
    }
    Ok(())
}
