//! Sends mutants of the cases through the compiler. Any may be refused, but none may cause a panic, an internal
//! error, a hang, or an allocation past the cap. A debug build also verifies the IR after each pass.
//!
//! `FUZZ_SEED` and `FUZZ_ROUNDS` choose other inputs and more of them. The input in hand is always on disk, as
//! `target/tmp/fuzz/compiled.m`, so it is there after a crash.

mod corpus;
mod mutate;

use std::alloc::System;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{fs, thread};

use cap::Cap;
use fastrand::Rng;
use mat2cuda_compile::{Control, Failure, Observed, Settings, Signature, compile};
use mat2cuda_eval::{MemoryFiles, Resolver};

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 1 << 30);

/// Far more than any mutant needs, even on a busy machine.
const HANG: Duration = Duration::from_secs(120);

#[test]
fn mutated_cases() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let (seed, count) = (number("FUZZ_SEED", 1), 100 * number("FUZZ_ROUNDS", 1));
    let (mut random, cases) = (Rng::with_seed(seed), corpus::cases());
    let in_hand = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz/compiled.m");
    fs::create_dir_all(in_hand.parent().unwrap()).unwrap();
    let (mut accepted, mut faults, mut spent) = (0, BTreeSet::new(), vec![0; cases.len()]);
    for _ in 0..count {
        // Each case gets about the same time, for which the size of its generated code stands.
        let (at, case) =
            random.choose_multiple(cases.iter().enumerate(), 8).into_iter().min_by_key(|own| spent[own.0]).unwrap();
        let (source, signature) = (mutate::mutant(case, &mut random), case.signature(random.bool()));
        let shown = format!("{source}% The inputs are those of {}.\n", case.folder.display());
        // Some file systems wait for the disk when a file is overwritten.
        fs::remove_file(&in_hand).ok();
        fs::write(&in_hand, &shown).unwrap();
        let settings = Settings { all_kernels: random.bool(), fast: random.u8(..4) == 0, ..Settings::default() };
        match outcome(&source, signature, &settings) {
            Ok(size) => (accepted, spent[at]) = (accepted + u64::from(size > 0), spent[at] + size + 1000),
            Err(fault) if faults.insert(fault.clone()) => println!("Fault: {fault}\n{shown}"),
            Err(_) => {}
        }
    }
    println!("{count} inputs from seed {seed} reached the compiler, {accepted} compiled");
    assert!(faults.is_empty() && accepted > count / 4);
}

/// The length of the generated code, which is zero after a refusal; or else the compiler's fault.
fn outcome(source: &str, signature: Signature, settings: &Settings) -> Result<usize, String> {
    let resolver = Resolver::new(MemoryFiles::default().with("/f.m", source), vec!["/".into()]);
    let (control, (running, watched)) = (Control::default(), channel::<()>());
    let cancel = control.cancel.clone();
    thread::spawn(move || {
        cancel.store(watched.recv_timeout(HANG) == Err(RecvTimeoutError::Timeout), Ordering::Relaxed)
    });
    let run = || compile(&resolver, "f", &[signature], settings, &Observed::default(), &control);
    let result = catch_unwind(AssertUnwindSafe(run));
    drop(running);
    match result {
        Ok(Ok(compiled)) => Ok(compiled.code.len()),
        Ok(Err(Failure::Refused(reasons))) if reasons.is_empty() => Err("a refusal without a reason".to_owned()),
        Ok(Err(Failure::Refused(_))) => Ok(0),
        Ok(Err(Failure::Bug(text))) => Err(text),
        Ok(Err(Failure::Cancelled)) => Err("a hang".to_owned()),
        Err(panic) => {
            Err(panic.downcast_ref().cloned().unwrap_or_else(|| format!("{:?}", panic.downcast_ref::<&str>())))
        }
    }
}
