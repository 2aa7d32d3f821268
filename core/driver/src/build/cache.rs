//! Compiled files, kept under a hash of all that went into them. Any number of runs may share the cache.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::{Error, Job, Result, files};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Entries unused for this long are removed.
const KEPT_FOR: Duration = DAY.saturating_mul(14);

/// A hash of a list of things.
#[derive(Clone, Default)]
pub struct Key(blake3::Hasher);

impl Key {
    #[must_use]
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Key {
        let part = part.as_ref();
        self.0.update(&part.len().to_le_bytes()).update(part);
        self
    }

    pub fn text(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

pub struct Cache {
    root: PathBuf,
    /// Every run holds a shared lock on this file.
    in_use: File,
}

impl Cache {
    pub fn open() -> Result<Cache> {
        const REMEDY: &str = "set MAT2CUDA_CACHE to a folder that you can write";
        let named = std::env::var_os("MAT2CUDA_CACHE").and_then(|folder| std::path::absolute(folder).ok());
        let root = named.or_else(|| Some(dirs::cache_dir()?.join("mat2cuda")));
        let root = root.ok_or_else(|| Error::missing("there is no home folder for the build cache", REMEDY))?;
        Cache::at(&root).map_err(|cause| Error::missing(format!("cannot use {}: {cause}", root.display()), REMEDY))
    }

    fn at(root: &Path) -> io::Result<Cache> {
        std::fs::create_dir_all(root)?;
        let cache = Cache { root: root.to_owned(), in_use: create(&root.join("lock"))? };
        make_folder(&cache.entries())?;
        make_folder(&cache.scratch_folders())?;
        // With nobody else at work, a scratch folder is what a killed run left.
        if cache.in_use.try_lock().is_ok() {
            sweep(&cache.scratch_folders(), Duration::ZERO);
        }
        cache.in_use.lock_shared().ok();
        let swept = root.join("swept");
        if age(&swept).is_none_or(|age| age > DAY) {
            create(&swept)?.set_modified(SystemTime::now())?;
            sweep(&cache.entries(), KEPT_FOR);
            sweep(&cache.scratch_folders(), DAY);
        }
        Ok(cache)
    }

    fn entries(&self) -> PathBuf {
        self.root.join("compiled")
    }

    fn scratch_folders(&self) -> PathBuf {
        self.root.join("building")
    }

    /// A folder to build in, on the cache's file system. It is safe from sweeps while this `Cache` lives.
    pub fn scratch(&self) -> Result<TempDir> {
        let parent = self.scratch_folders();
        tempfile::Builder::new().prefix("run").tempdir_in(&parent).map_err(|cause| Error::unwritable(&parent, &cause))
    }

    /// Keeps a scratch folder for as long as an entry, and says where.
    pub fn keep(&self, scratch: &TempDir) -> io::Result<PathBuf> {
        let kept = self.entries().join(scratch.path().file_name().unwrap_or_default());
        std::fs::rename(scratch.path(), &kept).map(|()| kept)
    }

    /// Waits until no other run holds `key`, and holds it until the file is dropped.
    pub fn lock(&self, key: &Key, job: &Job) -> Result<File> {
        let entry = self.entries().join(key.text());
        let created = make_folder(&entry).and_then(|()| create(&entry.join("lock")));
        let lock = created.map_err(|cause| Error::unwritable(&entry, &cause))?;
        files::hold(lock, job)
    }

    /// Has the next `get` make the file again.
    pub fn forget(&self, key: &Key) {
        std::fs::remove_file(self.entries().join(key.text()).join("sum")).ok();
    }

    /// The file kept under `key`. When it is absent or damaged, `make` gives a new one in a scratch folder,
    /// while other runs that want it wait.
    pub fn get(&self, key: &Key, job: &Job, make: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
        let entry = self.entries().join(key.text());
        let (file, sum) = (entry.join("file"), entry.join("sum"));
        let failed = |cause| Error::unwritable(&entry, &cause);
        let _lock = self.lock(key, job)?;
        let checksum = || std::fs::read(&file).map(|bytes| Key::default().with(bytes).text());
        if !checksum().is_ok_and(|found| std::fs::read_to_string(&sum).is_ok_and(|kept| kept == found)) {
            std::fs::remove_dir_all(&file).ok();
            std::fs::rename(make()?, &file).map_err(failed)?;
            checksum().and_then(|found| create(&sum)?.write_all(found.as_bytes())).map_err(failed)?;
        }
        File::open(&entry).and_then(|entry| entry.set_modified(SystemTime::now())).ok();
        Ok(file)
    }

    /// The same for a value.
    pub fn remember<T>(&self, key: &Key, job: &Job, mut make: impl FnMut() -> Result<T>) -> Result<T>
    where
        T: Serialize + DeserializeOwned,
    {
        let scratch = self.scratch()?;
        let file = scratch.path().join("value.json");
        let write = || files::write_atomically(&file, &serde_json::to_vec(&make()?).unwrap_or_default()).map(|()| file);
        // Another version may have kept it in another form.
        serde_json::from_slice(&files::read(&self.get(key, job, write)?)?).or_else(|_| make())
    }
}

/// Makes a folder, even where a damaged cache has a file.
fn make_folder(path: &Path) -> io::Result<()> {
    if path.is_file() {
        std::fs::remove_file(path).ok();
    }
    std::fs::create_dir_all(path)
}

/// Makes a file, even where a damaged cache has an empty folder.
fn create(path: &Path) -> io::Result<File> {
    std::fs::remove_dir(path).ok();
    File::options().read(true).write(true).create(true).truncate(true).open(path)
}

fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

fn sweep(folder: &Path, older_than: Duration) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if age(&entry.path()).is_some_and(|age| age >= older_than) {
            std::fs::remove_dir_all(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_file_is_made_once_and_again_when_damaged() {
        let root = tempfile::tempdir().unwrap();
        let made = AtomicUsize::new(0);
        let get = || {
            let cache = Cache::at(root.path()).unwrap();
            let scratch = cache.scratch().unwrap();
            let make = || {
                made.fetch_add(1, Ordering::Relaxed);
                std::fs::write(scratch.path().join("new"), "whole").unwrap();
                Ok(scratch.path().join("new"))
            };
            cache.get(&Key::default().with("key"), &Job::silent(), make).unwrap()
        };
        std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(get))));
        assert_eq!(made.load(Ordering::Relaxed), 1);
        std::fs::write(get(), "who").unwrap();
        assert_eq!(std::fs::read(get()).unwrap(), b"whole");
        assert_eq!(made.load(Ordering::Relaxed), 2);

        let entry = get().parent().unwrap().to_owned();
        for name in ["file", "sum", "lock"] {
            std::fs::remove_file(entry.join(name)).and_then(|()| std::fs::create_dir(entry.join(name))).unwrap();
        }
        assert_eq!(std::fs::read(get()).unwrap(), b"whole");
        std::fs::remove_dir_all(&entry).and_then(|()| std::fs::write(&entry, "")).unwrap();
        assert_eq!(std::fs::read(get()).unwrap(), b"whole");
    }
}
