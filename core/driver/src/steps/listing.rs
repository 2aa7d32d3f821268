//! The compiler's account of its work, as plain data.

use std::ops::Range;
use std::path::PathBuf;

use mat2cuda_compile::{self as compile, Compiled, RemarkKind};
use mat2cuda_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::Place;
use crate::session::{Places, Sources};

/// The CUDA beside the MATLAB that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        }
    }
}
