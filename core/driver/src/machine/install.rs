//! Installs the CUDA toolkit from NVIDIA's pip wheels.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::linux;
use super::process::run;
use super::toolkit::{Toolkit, WHEEL_ROOT, own_folder, python, versioned};
use crate::build::{Cache, Key};
use crate::{Error, Event, Job, Result};

/// Pinned through the meta-package, because the parts alone resolve to mixed versions.
const WHEELS: &str = "cuda-toolkit[nvcc,cccl,cublas,cufft,cusolver,nvtx]==13.0.*";
const DRAFT: &str = "installing";

/// Puts NVIDIA's pip wheels in the user's data folder, unless they are there, and gives the toolkit's folder.
pub fn install_toolkit(job: &Job) -> Result<PathBuf> {
    let folder = own_folder().ok_or_else(|| Error::missing("there is no home folder to install into", "set HOME"))?;
    let root = folder.join(WHEEL_ROOT);
    let _turn = Cache::open()?.lock(&Key::default().with("installing"), job)?;
    if Toolkit::at(&root.join("bin/nvcc")).is_some() {
        return Ok(root);
    }
    const GET_PIP: &str = "the install needs Python with pip, a network and 2 GB of disk (Debian: python3-pip)";
    let python = python().ok_or_else(|| Error::missing("Python was not found", GET_PIP))?;
    let unwritable = |cause| Error::unwritable(&folder, &cause);
    let parent = folder.parent().unwrap_or(&folder);
    // What a killed installation left, and a damaged toolkit.
    [&parent.join(DRAFT), &folder].into_iter().for_each(|old| drop(std::fs::remove_dir_all(old)));
    std::fs::create_dir_all(parent).map_err(unwritable)?;

    // The toolkit gets its name only when it is whole.
    let scratch = tempfile::Builder::new().prefix(DRAFT).rand_bytes(0).tempdir_in(parent).map_err(unwritable)?;
    let wheels = scratch.path().join("wheels");
    job.stage("Downloading the CUDA toolkit (1.8 GB installed)");
    let mut pip = Command::new(python);
    pip.args(["-m", "pip", "install", "--no-input", "--no-cache-dir", "--disable-pip-version-check", "--target"]);
    pip.arg(&wheels).arg(WHEELS).env("TMPDIR", scratch.path());
    let finished = run(pip, job)?;
    if !finished.succeeded {
        let reason = finished.output.lines().rev().find(|line| !line.trim().is_empty()).unwrap_or_default();
        return Err(Error::missing(format!("pip could not install the toolkit: {reason}"), GET_PIP));
    }
    add_usual_names(&wheels.join(WHEEL_ROOT)).map_err(unwritable)?;
    std::fs::rename(&wheels, &folder).map_err(unwritable)?;
    job.send(Event::Log(format!("installed in {}", root.display())));
    Ok(root)
}

/// Adds the `lib64` and `libNAME.so` links that CMake and plain `-l` options expect.
fn add_usual_names(root: &Path) -> std::io::Result<()> {
    linux::symlink("lib", root.join("lib64"))?;
    for (path, name) in versioned(&root.join("lib")).collect::<Vec<_>>() {
        let plain = path.with_file_name(format!("lib{name}.so"));
        if !plain.exists() {
            linux::symlink(path.file_name().unwrap_or_default(), plain)?;
        }
    }
    Ok(())
}
