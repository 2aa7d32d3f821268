//! The output folder. It lists the files that we wrote, and we replace or remove no others.

use std::fs::File;
use std::path::{Component, Path, PathBuf};

use super::record::RECORD;
use crate::build::Key;
use crate::{Error, Job, Message, Result, Severity, files, shown};

/// A line for each file: its name, and then after tabs the hashes of what we may have left in it.
const LIST: &str = ".mat2cuda-files";

pub(super) struct Output {
    folder: PathBuf,
    listed: Vec<Listed>,
    _turn: File,
}

/// A file that is ours. One that nobody edits, such as a library, has no hashes.
struct Listed {
    name: String,
    hashes: Vec<String>,
}

impl Output {
    /// Waits for any other build in the folder.
    pub fn open(folder: &Path, job: &Job) -> Result<Output> {
        let opened = std::fs::create_dir_all(folder).and_then(|()| File::open(folder));
        let turn = files::hold(opened.map_err(|cause| Error::unwritable(folder, &cause))?, job)?;
        let list = std::fs::read_to_string(folder.join(LIST)).unwrap_or_default();
        let listed = |line: &str| {
            let mut words = line.split('\t').map(str::to_owned);
            let inside = |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            Some(Listed { name: words.next().filter(inside)?, hashes: words.collect() })
        };
        Ok(Output { folder: folder.to_owned(), listed: list.lines().filter_map(listed).collect(), _turn: turn })
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.listed.iter().map(|listed| PathBuf::from(&listed.name)).collect()
    }

    pub fn in_the_way(path: &Path) -> Error {
        Error::input(format!("{} is in the way, and mat2cuda did not generate it", shown(path).display()))
            .hint("move it away, or choose another output folder or name")
    }

    /// Makes these the folder's generated files. If one would overwrite a stranger, nothing changes.
    pub fn replace_all(&mut self, files: &[(String, String)], job: &Job) -> Result<()> {
        let listed = |(name, text): &(String, String)| Listed { name: name.clone(), hashes: vec![hash(text)] };
        files.iter().try_for_each(|file| self.claim(listed(file), file.1.as_bytes()))?;
        self.listed.iter().try_for_each(|listed| self.keep_edits(listed, job))?;
        self.save_list()?;
        let names = self.listed.iter().map(|listed| listed.name.as_str()).chain([RECORD]);
        for stale in names.filter(|old| files.iter().all(|(new, _)| new != old)) {
            let path = self.folder.join(stale);
            std::fs::remove_file(&path).ok();
            // Only an empty folder goes.
            let folders = path.ancestors().skip(1).take_while(|folder| *folder != self.folder);
            folders.for_each(|folder| drop(std::fs::remove_dir(folder)));
        }
        files.iter().try_for_each(|(name, text)| self.write(name, text.as_bytes(), false))?;
        self.listed = files.iter().map(listed).collect();
        self.save_list()
    }

    pub fn add(&mut self, name: &str, bytes: &[u8], program: bool) -> Result<()> {
        self.claim(Listed { name: name.to_owned(), hashes: Vec::new() }, bytes)?;
        self.save_list()?;
        self.write(name, bytes, program)
    }

    /// Files are listed before they are written, so that an interrupted build leaves no strangers.
    fn claim(&mut self, file: Listed, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(&file.name);
        match self.listed.iter_mut().find(|listed| listed.name == file.name) {
            Some(listed) if listed.hashes.is_empty() => {}
            Some(listed) => listed.hashes.extend(file.hashes),
            None if path.symlink_metadata().is_ok() && !holds(&path, bytes) => return Err(Output::in_the_way(&path)),
            None => self.listed.push(file),
        }
        Ok(())
    }

    /// Copies a file that the user has changed to a name that we never replace.
    fn keep_edits(&self, Listed { name, hashes }: &Listed, job: &Job) -> Result<()> {
        let path = self.folder.join(name);
        let edited = |bytes: &Vec<u8>| !hashes.is_empty() && !hashes.contains(&hash(bytes));
        let Some(bytes) = std::fs::read(&path).ok().filter(edited) else { return Ok(()) };
        let mut names = (1..).map(|number| path.with_added_extension(format!("edited{number}")));
        let kept = names.find(|kept| !kept.exists() || holds(kept, &bytes)).unwrap_or_default();
        files::write_atomically(&kept, &bytes)?;
        let text = format!("{name} had been edited, so that version is kept as {}", shown(&kept).display());
        job.tell([Message::new(Severity::Warning, text)]);
        Ok(())
    }

    /// An unchanged file keeps its date, so that the user's own build does not start over.
    fn write(&self, name: &str, bytes: &[u8], program: bool) -> Result<()> {
        let path = self.folder.join(name);
        if holds(&path, bytes) { Ok(()) } else { files::replace_file(&path, bytes, program) }
    }

    fn save_list(&self) -> Result<()> {
        let line = |Listed { name, hashes }: &Listed| [std::slice::from_ref(name), hashes].concat().join("\t") + "\n";
        self.write(LIST, self.listed.iter().map(line).collect::<String>().as_bytes(), false)
    }
}

fn hash(contents: impl AsRef<[u8]>) -> String {
    Key::default().with(contents).text()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    std::fs::read(path).is_ok_and(|found| found == bytes)
}
