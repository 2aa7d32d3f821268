//! The output folder. It lists the files that we wrote, and we replace or remove no others.

use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::machine::linux;
use crate::{Error, Generated, Project, Result, files, shown};

const LIST: &str = ".mat2cuda-files";
const RECORD: &str = ".mat2cuda-build.json";

pub(super) struct Output {
    folder: PathBuf,
    /// The files that are ours.
    listed: Vec<String>,
}

/// A finished build, with its paths as they were when the project was in `project_folder`.
#[derive(Serialize, Deserialize)]
struct Record {
    project_folder: PathBuf,
    entry: PathBuf,
    #[serde(default)]
    more_entries: Vec<PathBuf>,
    search_path: Vec<PathBuf>,
    generated: Generated,
}

impl Output {
    pub fn open(folder: &Path) -> Output {
        let list = std::fs::read_to_string(folder.join(LIST)).unwrap_or_default();
        let inside = |file: &&str| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        Output { folder: folder.to_owned(), listed: list.lines().filter(inside).map(str::to_owned).collect() }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.listed.iter().map(PathBuf::from).collect()
    }

    pub fn in_the_way(path: &Path) -> Error {
        Error::input(format!("{} is in the way, and mat2cuda did not generate it", shown(path).display()))
            .hint("move it away, or choose another output folder or name")
    }

    /// Makes these the folder's generated files. If one would overwrite a stranger, nothing changes.
    pub fn replace_all(&mut self, files: &[(String, String)]) -> Result<()> {
        let earlier = self.listed.clone();
        self.claim(files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())))?;
        for stale in
            earlier.iter().map(String::as_str).chain([RECORD]).filter(|old| files.iter().all(|(new, _)| new != old))
        {
            let path = self.folder.join(stale);
            std::fs::remove_file(&path).ok();
            // Only an empty folder goes.
            path.ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.folder)
                .for_each(|folder| drop(std::fs::remove_dir(folder)));
        }
        files.iter().try_for_each(|(name, text)| self.write(name, text.as_bytes(), false))?;
        self.listed = files.iter().map(|(name, _)| name.clone()).collect();
        self.save_list()
    }

    pub fn add(&mut self, name: &str, bytes: &[u8], program: bool) -> Result<()> {
        self.claim([(name, bytes)].into_iter())?;
        self.write(name, bytes, program)
    }

    /// Files are listed before they are written, so that an interrupted build leaves no strangers.
    fn claim<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
        for (name, bytes) in files {
            if !self.listed.iter().any(|listed| listed == name) {
                let path = self.folder.join(name);
                if path.symlink_metadata().is_ok() && !holds(&path, bytes) {
                    return Err(Output::in_the_way(&path));
                }
                self.listed.push(name.to_owned());
            }
        }
        self.save_list()
    }

    /// An unchanged file keeps its date, so that the user's own build does not start over.
    fn write(&self, name: &str, bytes: &[u8], program: bool) -> Result<()> {
        let path = self.folder.join(name);
        if holds(&path, bytes) { Ok(()) } else { files::replace_file(&path, bytes, program) }
    }

    fn save_list(&self) -> Result<()> {
        files::write_atomically(&self.folder.join(LIST), (self.listed.join("\n") + "\n").as_bytes())
    }

    pub fn record(&self, project: &Project, generated: &Generated) -> Result<()> {
        let record = Record {
            project_folder: project.folder().to_owned(),
            entry: project.relative(&project.entry),
            more_entries: project.more_entries.iter().map(|entry| project.relative(entry)).collect(),
            search_path: project.search_path.clone(),
            generated: generated.clone(),
        };
        // A path that is not Unicode cannot be recorded; the build is then only not remembered.
        serde_json::to_vec(&record).map_or(Ok(()), |bytes| files::write_atomically(&self.folder.join(RECORD), &bytes))
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    std::fs::read(path).is_ok_and(|found| found == bytes)
}

/// What the last `generate` with these settings left on disk.
pub fn last_generated(project: &Project) -> Option<Generated> {
    let (_, generated) = last_built_in(&project.output_folder(), project.folder())?;
    (generated.name == project.name()).then_some(generated)
}

/// The build in an output folder, with enough of its project to call it. The project may have moved.
pub(crate) fn last_built_in(folder: &Path, project_folder: &Path) -> Option<(Project, Generated)> {
    let record: Record = serde_json::from_slice(&std::fs::read(folder.join(RECORD)).ok()?).ok()?;
    let mut generated = record.generated;
    let listing = &mut generated.listing;
    let places = (listing.remarks.iter_mut().map(|remark| &mut remark.place))
        .chain(listing.kernels.iter_mut().flat_map(|kernel| &mut kernel.places))
        .chain(listing.variables.iter_mut().map(|(place, _)| place));
    let sources = listing.sources.iter_mut().map(|(path, _)| path);
    for path in places.map(|place| &mut place.file).chain(sources).chain(&mut generated.product) {
        if let Ok(rest) = path.strip_prefix(&record.project_folder) {
            *path = project_folder.join(rest);
        }
    }
    generated.folder = folder.to_owned();
    let mut project = Project::new(project_folder, &record.entry);
    project.more_entries = record.more_entries;
    (project.search_path, project.settings) = (record.search_path, generated.settings.clone());
    (!generated.files.is_empty()).then_some((project, generated))
}

/// Packs the output folder and the product as a zip file.
pub fn package(generated: &Generated, zip: &Path) -> Result<()> {
    let inside = generated.files.iter().map(|file| (generated.folder.join(file), file.as_path()));
    let outside = generated.product.iter().filter(|product| !product.starts_with(&generated.folder));
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, name) in inside.chain(outside.filter_map(|mex| Some((mex.clone(), mex.file_name()?.as_ref())))) {
        let options =
            SimpleFileOptions::default().unix_permissions(if linux::is_program(&path) { 0o755 } else { 0o644 });
        let name = format!("{}/{}", generated.name, name.display());
        writer.start_file(name, options).map_err(|cause| Error::file("write", zip, cause))?;
        writer.write_all(&files::read(&path)?).map_err(|cause| Error::file("write", zip, cause))?;
    }
    files::write_atomically(zip, writer.finish().map_err(|cause| Error::file("write", zip, cause))?.get_ref())
}
