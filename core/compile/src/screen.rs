//! Readiness: what can be refused without knowing any types.

use mat2cuda_eval::Resolver;
use mat2cuda_syntax::Diagnostic;

pub fn screen(resolver: &Resolver, name: &str) -> Vec<Diagnostic> {
    resolver.resolve(name, None).err().unwrap_or_default()
}
