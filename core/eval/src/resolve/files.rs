//! Where source text comes from.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The only way that function lookup reaches files.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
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

/// Decodes a text file: by its byte-order mark, else as UTF-8, else as the likeliest legacy encoding.
/// Every line of the result ends in `\n` alone.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Decodes as [`decode_text`] does, and keeps the line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    if let (None, Ok(text)) = (Encoding::for_bom(bytes), std::str::from_utf8(bytes)) {
        return text.to_owned();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}
