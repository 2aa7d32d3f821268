//! Finds the CUDA toolkit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::linux;
use super::process::{ask, on_path};
use crate::{Error, Result};

/// Where NVIDIA's wheels put the toolkit, under a `site-packages` folder.
pub(super) const WHEEL_ROOT: &str = "nvidia/cu13";
/// Volta. The runtime's grid barrier needs its memory model.
pub const OLDEST_ARCHITECTURE: u32 = 70;
const INSTALL: &str = "run `mat2cuda doctor --install-toolkit`, or set CUDA_HOME to a CUDA toolkit";

#[derive(Clone, Debug)]
pub struct Toolkit {
    pub nvcc: PathBuf,
    library_folders: Vec<PathBuf>,
}

impl Toolkit {
    /// Looks where the user says, then on `PATH`, in conda, in our own install, in the usual places, and in pip.
    pub fn find() -> Result<Toolkit> {
        let named = |variable| std::env::var_os(variable).filter(|root| !root.is_empty()).map(PathBuf::from);
        let under = |root: PathBuf| Toolkit::at(&root.join("bin/nvcc"));
        if let Some(root) = named("MAT2CUDA_TOOLKIT") {
            let text = format!("nvcc was not found in {}, which MAT2CUDA_TOOLKIT names", root.display());
            return under(root).ok_or_else(|| Error::missing(text, INSTALL));
        }
        let usual = [named("CONDA_PREFIX"), own_folder().map(|own| own.join(WHEEL_ROOT))].into_iter().flatten();
        (["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(named).find_map(under))
            .or_else(|| Toolkit::at(&on_path("nvcc")?))
            .or_else(|| usual.chain(["/usr/local/cuda", "/opt/cuda"].map(PathBuf::from)).find_map(under))
            .or_else(|| {
                let folders = ask(python()?, &["-c", "import sys; print(*sys.path[1:], sep='\\n')"])?;
                folders.lines().find_map(|folder| under(Path::new(folder).join(WHEEL_ROOT)))
            })
            .ok_or_else(|| Error::missing("nvcc, the CUDA compiler, was not found", INSTALL))
    }

    pub(super) fn at(nvcc: &Path) -> Option<Toolkit> {
        // Run through a link, nvcc does not find its own headers.
        let nvcc = nvcc.canonicalize().ok().filter(|nvcc| linux::is_program(nvcc))?;
        let root = nvcc.parent()?.parent()?;
        let processor = std::env::consts::ARCH;
        let folders = [
            root.join("lib64"),
            root.join(format!("targets/{processor}-linux/lib")),
            root.join("targets/sbsa-linux/lib"),
            root.join("lib"),
            PathBuf::from(format!("/usr/lib/{processor}-linux-gnu")),
        ];
        Some(Toolkit { library_folders: folders.into_iter().filter(|folder| folder.is_dir()).collect(), nvcc })
    }

    /// Such as `13.0`.
    pub fn release(&self) -> Option<String> {
        let said = ask(&self.nvcc, &["--version"])?;
        Some(said.split_once("release ")?.1.split(',').next()?.to_owned())
    }

    /// Those that it compiles our code for, such as 75.
    pub fn architectures(&self) -> BTreeSet<u32> {
        let listed = ask(&self.nvcc, &["--list-gpu-arch"]).unwrap_or_default();
        let all = listed.lines().filter_map(|line| line.strip_prefix("compute_")?.parse().ok());
        all.filter(|&architecture| architecture >= OLDEST_ARCHITECTURE).collect()
    }

    pub fn has_nvtx(&self) -> bool {
        let beside = self.library_folders.iter().filter_map(|folder| folder.parent()).chain([Path::new("/usr")]);
        beside.map(|root| root.join("include/nvtx3/nvToolsExt.h")).any(|header| header.is_file())
    }

    /// The file of a library such as `cublas` or `cudart_static`.
    pub fn library(&self, name: &str) -> Result<PathBuf> {
        let in_folder = |folder: &PathBuf| {
            let plain = ["so", "a"].into_iter().map(|extension| folder.join(format!("lib{name}.{extension}")));
            plain
                .chain(versioned(folder).filter(|(path, stem)| path.is_file() && stem == name).map(|(path, _)| path))
                .find(|path| path.is_file())
        };
        self.library_folders.iter().find_map(in_folder).ok_or_else(|| {
            Error::missing(format!("the toolkit of {} has no {name} library", self.nvcc.display()), INSTALL)
        })
    }
}

/// Each `libNAME.so.N` in a folder, with its NAME. Wheels have no `libNAME.so`.
pub(super) fn versioned(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().to_str()?.strip_prefix("lib")?.split_once(".so.")?.0.to_owned();
        Some((entry.path(), name))
    })
}

pub(super) fn own_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("mat2cuda/toolkit"))
}

pub(super) fn python() -> Option<PathBuf> {
    ["python3", "python"].into_iter().find_map(on_path)
}
