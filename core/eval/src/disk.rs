//! Bytes on disk: the one place that decodes text, and the one that replaces a file.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes a text file. Every line of the result ends in `\n` alone.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Decodes as [`decode_text`] does, and keeps the line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).0.decode(bytes).0.into_owned()
}

/// What a byte-order mark names, else UTF-8, else the likeliest legacy encoding; and the length of the mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).or(str::from_utf8(bytes).ok().map(|_| (UTF_8, 0))).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        (detector.guess(None, Utf8Detection::Allow), 0)
    })
}

/// Replaces a file in one step, so that a failure, a kill or a power cut leaves the old one or the new one, whole.
/// A link stays a link, and the permissions stay; a new `program` may be run.
pub fn replace(path: &Path, bytes: &[u8], program: bool) -> io::Result<()> {
    let old = path.metadata().ok();
    match &old {
        // Such as /dev/stdout.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let fill = |mut file: &File| {
        file.write_all(bytes)?;
        old.as_ref().map_or(Ok(()), |old| file.set_permissions(old.permissions()).and_then(|()| file.sync_data()))
    };
    let mode = if program { 0o777 } else { 0o666 };
    let mut drafts = tempfile::Builder::new();
    drafts.prefix(".mat2cuda");
    // Where the file system allows, the draft has no name until it is whole, so that a kill leaves nothing.
    if let Ok(draft) = File::options().write(true).mode(mode).custom_flags(libc::O_TMPFILE).open(folder) {
        fill(&draft)?;
        if let Ok(named) = drafts.make_in(folder, |name| give_name(&draft, name)) {
            return Ok(named.persist(&path)?);
        }
    }
    let draft = drafts.permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
    fill(draft.as_file())?;
    Ok(draft.persist(&path).map(drop)?)
}

fn give_name(file: &File, name: &Path) -> io::Result<()> {
    let from = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let to = CString::new(name.as_os_str().as_bytes())?;
    // SAFETY: both are C strings.
    match unsafe { libc::linkat(libc::AT_FDCWD, from.as_ptr(), libc::AT_FDCWD, to.as_ptr(), libc::AT_SYMLINK_FOLLOW) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_permissions_outlast_a_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        replace(&file, b"old", false).unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        replace(&link, b"new", false).unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_read_only_file_is_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
        assert_eq!(replace(file.path(), b"new", false).unwrap_err().kind(), io::ErrorKind::PermissionDenied);
    }

    #[test]
    fn a_pipe_is_written_to() {
        let (reader, writer) = io::pipe().unwrap();
        replace(format!("/proc/self/fd/{}", writer.as_raw_fd()).as_ref(), b"text", false).unwrap();
        drop(writer);
        assert_eq!(io::read_to_string(reader).unwrap(), "text");
    }
}
