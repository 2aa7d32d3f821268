//! Where source text comes from.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mat2cuda_syntax::MAX_SOURCE_BYTES;

/// The only way that function lookup reaches files.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// The real file system. It reads just enough of a file that is too long for the parser to refuse it.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    }
}

/// Files held in memory, such as a test's.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(HashMap<PathBuf, String>);

impl MemoryFiles {
    #[must_use]
    pub fn with(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.clone().into_bytes())
    }
}
