//! The compiler's account of its work, as plain data.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use mat2cuda_compile::metrics::{self, Line, Metrics};
use mat2cuda_compile::{self as compile, Compiled, RemarkKind};
use mat2cuda_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::session::{Places, Sources};
use crate::{Place, Resources};

/// The CUDA beside the MATLAB that it came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    /// The text of `NAME.cu`.
    pub cuda: String,
    /// The user's files that went into it, the entry points first.
    pub sources: Vec<(PathBuf, String)>,
    /// For each line of `cuda`, where it came from: an index into `sources` and a line, counted from 1.
    pub origins: Vec<Vec<(usize, usize)>>,
    pub remarks: Vec<Remark>,
    pub kernels: Vec<Kernel>,
    /// Where a variable is assigned, and its type.
    pub variables: Vec<(Place, String)>,
    pub metrics: Metrics,
    /// By kernel, once ptxas has been asked.
    pub resources: BTreeMap<String, Resources>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub place: Place,
    pub kind: RemarkKind,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    pub places: Vec<Place>,
    /// Its lines in `Listing::cuda`, counted from 0.
    pub lines: Range<usize>,
}

impl Listing {
    pub(super) fn new(sources: &Sources, compiled: &Compiled, cuda: String) -> Listing {
        let resolver = &sources.resolver;
        let mut files: Vec<_> = sources.entries.iter().map(|entry| entry.callable.source.clone()).collect();
        let mut origin = |span: &Span| {
            let source = Some(resolver.source(span.file)).filter(|source| !source.is_library)?;
            let index = files.iter().position(|file| file.id == source.id).unwrap_or(files.len());
            files.extend((index == files.len()).then(|| source.clone()));
            Some((index, source.line_column(span.start).0))
        };
        let mut origins: Vec<Vec<_>> =
            compiled.origins.iter().map(|spans| spans.iter().filter_map(&mut origin).collect()).collect();
        origins.iter_mut().for_each(Vec::dedup);
        origins.resize(cuda.lines().count(), Vec::new());

        let remark = |remark: &compile::Remark| Remark {
            place: resolver.locate(remark.span),
            kind: remark.kind,
            text: remark.text.clone(),
        };
        let kernel = |kernel: &compile::Kernel| Kernel {
            name: kernel.name.clone(),
            places: kernel.spans.iter().map(|span| resolver.locate(*span)).collect(),
            lines: kernel.lines.clone(),
        };
        Listing {
            cuda,
            sources: files.iter().map(|file| (file.path.clone(), file.text.clone())).collect(),
            origins,
            remarks: compiled.remarks.iter().map(remark).collect(),
            kernels: compiled.kernels.iter().map(kernel).collect(),
            variables: compiled.variables.iter().map(|(span, of)| (resolver.locate(*span), of.clone())).collect(),
            metrics: compiled.metrics.clone(),
            resources: BTreeMap::new(),
        }
    }

    /// With its files named as a [`Line`] names them, so that it says nothing of this machine's folders.
    pub(super) fn portable(mut self) -> Listing {
        let folder = self.folder().to_owned();
        self.paths_mut().for_each(|path| *path = metrics::file_name(path, &folder).into());
        self
    }

    pub(super) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let places = (self.remarks.iter_mut().map(|remark| &mut remark.place))
            .chain(self.kernels.iter_mut().flat_map(|kernel| &mut kernel.places))
            .chain(self.variables.iter_mut().map(|variable| &mut variable.0));
        places.map(|place| &mut place.file).chain(self.sources.iter_mut().map(|source| &mut source.0))
    }

    fn folder(&self) -> &Path {
        self.sources.first().and_then(|(entry, _)| entry.parent()).unwrap_or(Path::new(""))
    }

    pub fn line_of(&self, place: &Place) -> Line {
        Line { file: metrics::file_name(&place.file, self.folder()), line: place.line }
    }

    /// The place of a line's file in `sources`.
    pub fn source_of(&self, line: &Line) -> Option<usize> {
        self.sources.iter().position(|(path, _)| metrics::file_name(path, self.folder()) == line.file)
    }

    pub fn code_at(&self, line: &Line) -> &str {
        let text = self.source_of(line).map_or("", |file| &self.sources[file].1);
        text.lines().nth(line.line.wrapping_sub(1)).unwrap_or_default().trim()
    }

    pub(crate) fn remarks_at(&self, line: &Line) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(|remark| remark.place.line == line.line && self.line_of(&remark.place) == *line)
    }

    /// Whether every number that stands for a file, a line of CUDA, a kernel or an array has one.
    pub(crate) fn is_consistent(&self) -> bool {
        let Metrics { steps, arrays, transfers, .. } = &self.metrics;
        let used = steps
            .iter()
            .flat_map(|step| step.reads.iter().chain(&step.writes).chain(step.strided.iter().map(|own| &own.array)));
        let kernel = |remark: &Remark| match remark.kind {
            RemarkKind::Kernel(kernel) | RemarkKind::Fused(kernel) => kernel < self.kernels.len(),
            _ => true,
        };
        used.chain(transfers.iter().map(|transfer| &transfer.array)).all(|&array| array < arrays.len())
            && self.origins.iter().flatten().all(|&(file, _)| file < self.sources.len())
            && self.kernels.iter().all(|kernel| kernel.lines.end <= self.origins.len())
            && self.remarks.iter().all(kernel)
    }
}
