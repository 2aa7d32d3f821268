//! Runs each script of `tests/scripts`, in an empty folder of its own. The scripts check themselves with `same`.

use std::path::Path;

use mat2cuda_eval::{Disk, Interpreter, Options, Resolver};

use crate::support::{Recorder, empty_folder, run};

fn passes(name: &str) {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts");
    let (resolver, host) =
        (Resolver::new(Disk, vec![empty_folder(name), scripts.clone(), scripts.join("helpers")]), Recorder::default());
    let script = resolver.load(&scripts.join(format!("{name}.m"))).unwrap();
    if let Err(error) = Interpreter::new(resolver.clone(), &host, Options::default()).run_script(&script) {
        let places = error.span.into_iter().chain(error.trace.iter().map(|call| call.span));
        panic!("{error}\nat {:?}", places.map(|span| resolver.place(span)).collect::<Vec<_>>());
    }
}

macro_rules! scripts {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            passes(concat!("test_", stringify!($name)));
        }
    )*};
}

scripts!(containers control data_files display functions limits saved_tables streams string_arrays text workspaces);

#[test]
fn a_script_that_changes_folder_can_run_again() {
    let resolver = Resolver::new(Disk, vec![empty_folder("twice")]);
    for _ in 0..2 {
        run(&resolver, &Recorder::default(), "mkdir inner; cd inner; assert(~isfolder('../../inner'))").unwrap();
    }
}
