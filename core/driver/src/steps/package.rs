//! A build as a zip file.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::machine::linux;
use crate::{Error, Generated, Result, files};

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
