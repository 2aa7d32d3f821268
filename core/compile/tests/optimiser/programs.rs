//! The whole programs of `tests/cases/programs`, at realistic sizes. `programs.txt` holds what each becomes;
//! `UPDATE_SNAPSHOTS=1` writes it anew.

use crate::{compile_for, count, evaluate};
use mat2cuda_compile::RemarkKind;
use mat2cuda_eval::{Disk, Resolver};
use std::{fmt::Write, fs, path::Path};

#[test]
fn kernel_and_copy_counts_are_as_recorded() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (here, cases) = (root.join("tests/optimiser"), root.join("../../tests/cases/programs"));
    let sizes = evaluate(&Resolver::new(Disk, vec![here.clone()]), "realistic_inputs()");
    let mut table = format!("{:20} kernels libraries copies\n", "program");
    for name in sizes.as_struct().unwrap().names() {
        let resolver = Resolver::new(Disk, vec![cases.join(name), here.clone()]);
        let compiled = compile_for(&resolver, name, &format!("getfield(realistic_inputs(), '{name}')"))
            .unwrap_or_else(|failure| panic!("{name}: {failure:#?}"));
        let [libraries, copies] = [RemarkKind::Library, RemarkKind::Copy].map(|kind| count(&compiled, kind));
        writeln!(table, "{name:20} {:7} {libraries:9} {copies:6}", compiled.kernels.len()).unwrap();
    }
    let record = here.join("programs.txt");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&record, &table).unwrap();
    }
    let recorded = fs::read_to_string(record).unwrap();
    assert!(table.lines().eq(recorded.lines()), "programs.txt is out of date; the counts are now\n{table}");
}
