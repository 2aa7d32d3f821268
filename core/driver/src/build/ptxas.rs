//! What each kernel takes of a multiprocessor, as ptxas reports it. It needs no GPU.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Build, Key, Stage};
use crate::Result;
use crate::machine::process;

/// For each thread, but shared memory for each block. Of a kernel with several versions, the most that any takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resources {
    pub registers: u32,
    pub spill_bytes: u32,
    pub stack_bytes: u32,
    pub shared_bytes: u32,
}

impl Build<'_> {
    /// Compiles `source` for the newest of the build's architectures.
    pub fn resources(&self, source: &str, kernels: &[&str]) -> Result<BTreeMap<String, Resources>> {
        let quiet = Build { job: &self.job.filtered(|_| None), ..*self };
        let stage = Stage::new(&quiet)?;
        let mut compiler = self.compiler.clone();
        compiler.flags.architectures = Vec::from_iter(compiler.flags.architectures.pop());
        let command = || {
            let mut command = compiler.command(&self.folder.runtime, source, &self.custom.include_folders);
            command.args(["-Xptxas=-v", "-o", "objects/kernels.o"]);
            command
        };
        let key = Key::default().with(compiler.identity()).with(process::command_line(&command()));
        let key = self.with_custom_code(self.folder.files.iter().fold(key, |key, (_, text)| key.with(text)))?;
        let said: String =
            stage.cache.remember(&key, self.job, || stage.run(command(), &format!("compile {source}")))?;
        Ok(parse(&said, kernels))
    }
}

fn parse(said: &str, kernels: &[&str]) -> BTreeMap<String, Resources> {
    let mut found = BTreeMap::<_, Resources>::new();
    for entry in said.split("Function properties for ").skip(1) {
        let symbol = entry.lines().next().unwrap_or_default();
        let Some(name) = kernels.iter().find(|name| symbol.contains(&format!("6matlab{}{name}", name.len()))) else {
            continue;
        };
        let before = |words: &str| entry.split_once(words)?.0.rsplit(' ').next()?.parse().ok();
        let own = found.entry((*name).to_owned()).or_default();
        for (figure, words) in [
            (&mut own.registers, " registers"),
            (&mut own.spill_bytes, " bytes spill stores"),
            (&mut own.stack_bytes, " bytes stack frame"),
            (&mut own.shared_bytes, " bytes smem"),
        ] {
            *figure = before(words).unwrap_or(0).max(*figure);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_of_a_kernel_give_their_largest_figures() {
        let version = |flag: u8, spill: u32, used: &str| {
            format!(
                "ptxas info    : Function properties for _ZN6matlab9f_kernel1ILb{flag}EEEvPd\n    \
                 40 bytes stack frame, {spill} bytes spill stores, 8 bytes spill loads\nptxas info    : Used {used}\n"
            )
        };
        let said = version(0, 24, "80 registers, used 0 barriers") + &version(1, 0, "32 registers, 1024 bytes smem");
        let largest = Resources { registers: 80, spill_bytes: 24, stack_bytes: 40, shared_bytes: 1024 };
        assert_eq!(parse(&said, &["f_kernel10", "f_kernel1"]), [("f_kernel1".to_owned(), largest)].into());
    }
}
