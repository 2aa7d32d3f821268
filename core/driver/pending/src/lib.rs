//! The compiler's interface, until the compiler is there.
#![allow(warnings)]
#[path = "../../../compile/src/signature.rs"] mod signature; pub use signature::*;
use mat2cuda_eval::Resolver; use mat2cuda_syntax::*; use std::ops::Range;
pub fn compile(resolver: &Resolver, name: &str, signatures: &[Signature], options: &Options) -> Result<Compiled, Failure> {Err(Failure::Bug("the compiler is not linked in".into()))}
pub fn screen(resolver: &Resolver, name: &str) -> Vec<Diagnostic> {Vec::new()}
pub enum Failure { Refused(Vec<Diagnostic>), Bug(String) }
pub struct Options { pub fast: bool, pub all_kernels: bool, pub cublas: bool, pub cufft: bool, pub cusolver: bool, pub kernel_prefix: String, pub comments: bool, pub source_comments: bool, pub max_blocks: usize }
pub struct Compiled { pub name: String, pub code: String, pub origins: Vec<Vec<Span>>, pub entries: Vec<Entry>, pub remarks: Vec<Remark>, pub kernels: Vec<Kernel>, pub variables: Vec<(Span, String)>, pub has_state: bool }
#[derive(Clone)] pub struct Entry { pub function: String, pub inputs: Vec<(String, Type)>, pub outputs: Vec<(String, Type)> }
pub struct Remark { pub span: Span, pub kind: RemarkKind, pub text: String }
#[derive(PartialEq)] pub enum RemarkKind { Kernel(usize), Fused(usize), Library, Host, Serial, Copy, Warning }
pub struct Kernel { pub name: String, pub spans: Vec<Span>, pub lines: Range<usize> }
pub mod interface { use super::*; use mat2cuda_runtime::*;
pub enum Build { Source, Mex, Lib, Dll, Exe, Python }
pub struct Settings { pub build: Build, pub target: Target, pub architectures: Vec<String>, pub cuda_flags: Vec<String> , pub example_main: bool, pub custom: Custom }
pub struct Custom { pub sources: Vec<String>, pub include_dirs: Vec<String>, pub libraries: Vec<String>, pub source_code: String, pub header_code: String }
pub fn folder(compiled: &Compiled, settings: &Settings) -> Folder {todo!()}
pub struct Folder { pub files: Vec<(String, String)>, pub sources: Vec<String>, pub gateway: Option<String>, pub runtime: Runtime, pub product: Option<String> }
}
