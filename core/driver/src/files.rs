//! Reading and writing the user's files without ever leaving half of one.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE};
use mat2cuda_eval::{decode_text, disk};

use crate::machine::process::POLL;
use crate::{Error, Job, Result, shown};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| Error::file("read", path, cause))
}

/// For a file that may be anything, such as one that never ends.
pub(crate) fn read_at_most(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| Error::file("read", path, cause))? as u64 > megabytes << 20 {
        true => Err(Error::file("read", path, format_args!("it is longer than {megabytes} MB"))),
        false => Ok(bytes),
    }
}

/// Replaces a file in one step, creating its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_file(path, bytes, false)
}

pub(crate) fn replace_file(path: &Path, bytes: &[u8], program: bool) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| disk::replace(path, bytes, program)).map_err(|cause| Error::unwritable(path, &cause))
}

/// Waits until no other run holds the file, and holds it until it is dropped. Where the file system has no locks, both
/// go on, and each file that they write is still whole.
pub(crate) fn hold(file: File, job: &Job) -> Result<File> {
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        job.proceed()?;
        std::thread::sleep(POLL);
    }
    Ok(file)
}

/// The longest source or project, in MB.
const LONGEST_TEXT: u64 = 32;

/// A source file open for editing. Saving keeps its encoding and line ends.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    pub path: PathBuf,
    /// As on disk when it was last read or saved, with `\n` line ends.
    pub text: String,
    bytes: Vec<u8>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile> {
        let bytes = read_at_most(path, LONGEST_TEXT)?;
        Ok(SourceFile { path: path.to_owned(), text: decode_text(&bytes), bytes })
    }

    pub fn changed_outside(&self) -> bool {
        std::fs::read(&self.path).is_ok_and(|bytes| bytes != self.bytes)
    }

    /// Refuses to overwrite a change made outside, or to drop a character that the file's encoding lacks.
    pub fn save(&mut self, text: &str) -> Result<()> {
        let name = shown(&self.path).display();
        if self.changed_outside() {
            return Err(Error::input(format!("{name} was changed by another program, so it was not saved"))
                .hint("copy your edits, then reload the file"));
        }
        let (encoding, mark) = disk::encoding_of(&self.bytes);
        let (before, _, malformed) = encoding.decode(&self.bytes);
        if malformed && text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::input(format!(
                "{name} has bytes that are not {}, which saving would lose",
                encoding.name()
            ))
            .hint("type the characters that show as \u{fffd} again, or remove them"));
        }
        let ended = if before.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
        let mut bytes = self.bytes[..mark].to_vec();
        if encoding == UTF_16LE || encoding == UTF_16BE {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            bytes.extend(ended.encode_utf16().flat_map(order));
        } else {
            let (encoded, _, lossy) = encoding.encode(&ended);
            if lossy {
                return Err(Error::input(format!("{name} is in {}, which lacks a new character", encoding.name()))
                    .hint("remove the character, or convert the file to UTF-8"));
            }
            bytes.extend_from_slice(&encoded);
        }
        write_atomically(&self.path, &bytes)?;
        (self.text, self.bytes) = (text.to_owned(), bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resaved(before: &[u8], edit: impl Fn(&str) -> String) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("f.m");
        std::fs::write(&path, before).unwrap();
        let mut file = SourceFile::read(&path)?;
        file.save(&edit(&file.text))?;
        read(&path)
    }

    #[test]
    fn saving_keeps_the_encoding_and_line_ends() {
        let add = |text: &str| format!("{text}y\n");
        assert_eq!(resaved(b"% caf\xe9 cr\xe8me\r\n", add).unwrap(), b"% caf\xe9 cr\xe8me\r\ny\r\n");
        assert_eq!(resaved(b"\xef\xbb\xbfx\n", add).unwrap(), b"\xef\xbb\xbfx\ny\n");
        assert_eq!(resaved(b"\xff\xfex\0\n\0", add).unwrap(), b"\xff\xfex\0\n\0y\0\n\0");
        assert!(resaved(b"% caf\xe9 cr\xe8me\n", |text| format!("{text}% 日本")).is_err());
        assert!(resaved(b"\xef\xbb\xbf% caf\xe9\n", add).is_err());
    }

    #[test]
    fn saving_never_overwrites_a_change_made_outside() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut source = SourceFile::read(file.path()).unwrap();
        std::fs::write(file.path(), "theirs").unwrap();
        assert!(source.save("ours").is_err());
        assert_eq!(read(file.path()).unwrap(), b"theirs");
    }
}
