//! The project file: RON, with a format number, and paths relative to its folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Project, import};
use crate::{Error, Message, Place, Result, Severity, SourceFile, files, shown};

/// The first line of our files. It marks even a damaged one as ours.
const HEADING: &str = "// mat2cuda project";
const CURRENT: u32 = 1;

/// The version of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Format(u32);

impl Default for Format {
    fn default() -> Format {
        Format(CURRENT)
    }
}

impl Project {
    /// Reads one of our projects, imports one of MathWorks', or for a `.m` file gives the project beside it or a new
    /// one. The messages say what an import left behind. Nothing is run or written.
    pub fn read(path: &Path) -> Result<(Project, Vec<Message>)> {
        let (project, mut notes) = Project::find(path)?;
        // A flag can name a program for the compiler to run, so none is used unseen.
        if !project.settings.compiler_flags.is_empty() {
            let text = format!("the project sets the compiler flags {}", project.settings.compiler_flags);
            notes.push(Message::new(Severity::Note, text));
        }
        Ok((project, notes))
    }

    fn find(path: &Path) -> Result<(Project, Vec<Message>)> {
        let path = std::path::absolute(path).map_err(|cause| Error::file("read", path, cause))?;
        let text = text_of(&path)?;
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("m") => Ok((beside(&path)?, Vec::new())),
            Some("prj") if text.trim_start().starts_with('<') => {
                let ours = path.with_extension("mat2cuda.prj");
                if !ours.exists() {
                    return import::from_mathworks(&path, &text, ours);
                }
                let text = format!("using {}, which was imported earlier", shown(&ours).display());
                let note =
                    Message { hint: Some("delete it to import again".into()), ..Message::new(Severity::Note, text) };
                Ok((load(&ours)?, vec![note]))
            }
            Some("prj") => Ok((parse(&path, &text)?, Vec::new())),
            _ => Err(Error::input(format!("{} is neither a .m file nor a .prj file", shown(&path).display()))),
        }
    }

    /// Writes the project file, atomically. A file there that is not ours is left alone.
    pub fn save(&self) -> Result<()> {
        if self.path.exists() && !is_ours(&self.path) {
            return Err(Error::input(format!(
                "{} is not a mat2cuda project, so it is kept",
                shown(&self.path).display()
            )));
        }
        let mut saved = self.clone();
        saved.move_places(|path| self.relative(path));
        let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(4).compact_arrays(false);
        let text =
            ron::ser::to_string_pretty(&saved, style).map_err(|cause| Error::file("write", &self.path, cause))?;
        files::write_atomically(&self.path, format!("{HEADING}\n{text}\n").as_bytes())
    }

    fn move_places(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        let messages =
            self.last_check.iter_mut().flat_map(|check| check.differences.iter_mut().chain(&mut check.notes));
        for message in messages {
            let places = message.place.iter_mut().chain(message.related.iter_mut().map(|(place, _)| place));
            places.for_each(|place| place.file = moved(&place.file));
        }
    }
}

/// The project of a `.m` file: `NAME.prj`, or `NAME.mat2cuda.prj` when something else has that name.
fn beside(entry: &Path) -> Result<Project> {
    let mut new = Project::new(entry.parent().unwrap_or(entry), entry.file_name().unwrap_or_default().as_ref());
    let second = new.path.with_extension("mat2cuda.prj");
    if is_ours(&new.path) {
        let found = load(&new.path)?;
        if found.entry_path() == new.entry_path() {
            return Ok(found);
        }
    }
    if second.exists() {
        return load(&second);
    }
    if new.path.exists() {
        new.path = second;
    }
    Ok(new)
}

fn is_ours(path: &Path) -> bool {
    text_of(path).is_ok_and(|text| text.starts_with(HEADING) || parse(path, &text).is_ok())
}

fn load(path: &Path) -> Result<Project> {
    parse(path, &text_of(path)?)
}

fn text_of(path: &Path) -> Result<String> {
    SourceFile::read(path).map(|file| file.text)
}

fn parse(path: &Path, text: &str) -> Result<Project> {
    #[derive(Deserialize)]
    #[serde(rename = "Project")]
    struct Version {
        format: u32,
    }
    const REPAIR: &str = "mend it, or move it away and open the .m file to start a new project";
    let name = shown(path).display();
    let damaged = |fault: ron::error::SpannedError| {
        let (line, column) = (fault.span.start.line, fault.span.start.col);
        let code = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().chars().take(200).collect();
        let newer = matches!(fault.code, ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. });
        let cause = if newer { "damaged, or from a newer mat2cuda" } else { "damaged" };
        let mut error = Error::input(format!("this project file is {cause}: {}", fault.code)).hint(REPAIR);
        error.messages[0].place = Some(Place { file: path.to_owned(), line, column, end_line: line, width: 1, code });
        error
    };
    if let Ok(Version { format }) = ron::from_str(text)
        && format > CURRENT
    {
        return Err(
            Error::input(format!("{name} is in format {format}, from a newer mat2cuda")).hint("upgrade mat2cuda")
        );
    }
    let mut project: Project = ron::from_str(text).map_err(damaged)?;
    if project.entry.as_os_str().is_empty() {
        return Err(Error::input(format!("{name} names no entry point")).hint(REPAIR));
    }
    project.path = path.to_owned();
    let folder = project.folder().to_owned();
    project.move_places(|place| folder.join(place));
    Ok(project)
}
