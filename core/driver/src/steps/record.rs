//! What a build leaves in its folder so that a later run can show it, verify it and call it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Generated, Project, Result, files};

pub(super) const RECORD: &str = ".mat2cuda-build.json";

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

pub(super) fn record(project: &Project, generated: &Generated) -> Result<()> {
    let record = Record {
        project_folder: project.folder().to_owned(),
        entry: project.relative(&project.entry),
        more_entries: project.more_entries.iter().map(|entry| project.relative(entry)).collect(),
        search_path: project.search_path.clone(),
        generated: generated.clone(),
    };
    // A path that is not Unicode cannot be recorded; the build is then only not remembered.
    serde_json::to_vec(&record).map_or(Ok(()), |bytes| files::write_atomically(&generated.folder.join(RECORD), &bytes))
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
    for path in generated.listing.paths_mut().chain(&mut generated.product) {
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
