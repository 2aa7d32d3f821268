//! What the profiler counts and advises, recorded on the CPU stand-in. No test here looks at a time.

use mat2cuda_core::{Job, Profile, Project, Recording, Topic};

use crate::profiles::stored;
use crate::shell::{Folder, TOOL, have_nvcc};

pub fn record(source: &str, test: &str) -> Recording {
    mat2cuda_core::use_worker(TOOL.as_ref());
    let folder = Folder::new().with("f.m", source);
    let project = Project { test: test.into(), ..Project::new(&folder.path, "f.m".as_ref()) };
    mat2cuda_core::record_on_cpu(&project, &Job::silent()).unwrap()
}

#[test]
fn bytes_count_each_element_once_and_operations_the_trips_that_ran() {
    let source = "function [y, steps] = f(x)
        y = x(1:end-1) + 2 * x(2:end);
        steps = zeros(size(x), 'single');
        for i = 1:numel(x)
            left = single(x(i));
            while left > 0
                left = left - 1;
            end
            steps(i) = left;
        end";
    let recording = record(source, "[y, steps] = f(10 * ones(50000, 1));");
    let total = |of: fn(&_) -> f64| recording.work.iter().map(of).sum::<f64>();
    assert_eq!(total(|work| work.written_bytes), 8.0 * 49_999.0 + 4.0 * 50_000.0);
    assert_eq!(total(|work| work.read_bytes), 2.0 * 8.0 * 50_000.0);
    assert_eq!(total(|work| work.operations.fp64), 2.0 * 49_999.0);
    // A conversion, eleven tests and ten subtractions.
    assert_eq!(total(|work| work.operations.fp32), 22.0 * 50_000.0);
    let steps = &recording.trace.steps;
    assert_eq!(steps.iter().map(|step| step.uploads.amount).sum::<f64>(), 8.0 * 50_000.0);
    assert_eq!(steps.iter().map(|step| step.downloads.count).sum::<u64>(), 2);
}

#[test]
fn a_library_call_has_its_textbook_work() {
    let recording = record("function c = f(a, b)\nc = a * b;", "f(ones(200, 300), ones(300, 100));");
    let work = recording.work.iter().find(|work| work.operations.total() > 0.0).unwrap();
    assert_eq!((work.operations.fp64, work.read_bytes, work.written_bytes), (12e6, 720e3, 160e3));
}

/// The stored profile, with another program's steps, each kernel taking a millisecond.
fn on_the_stored_card(mut recording: Recording) -> Profile {
    recording.trace.steps.iter_mut().for_each(|step| step.device.ms = step.device.count as f64);
    Profile { recording, ..stored() }
}

#[test]
fn copies_in_a_loop_are_counted() {
    let source = "function x = f(x)
        for k = 1:40
            x = sqrt(x) + 1;
            for i = 2:numel(x)
                x(i) = cos(x(i - 1)) + x(i);
            end
        end";
    let mut recording = record(source, "f(ones(20000, 1));");
    recording.trace.steps.iter_mut().for_each(|step| step.downloads.ms = step.downloads.count as f64);
    let advice = on_the_stored_card(recording).advice();
    let copies = advice.iter().find(|one| one.topic == Topic::CopiesInLoop && one.line.line == 4).unwrap();
    assert!(copies.text.contains("copies between host and GPU, 6.40 MB in all"), "{}", copies.text);
}

#[test]
fn advice_is_ranked_by_the_time_at_stake() {
    let source = std::fs::read_to_string(crate::shell::repository().join("tests/profiles/recurrence.m")).unwrap();
    let mut profile = on_the_stored_card(record(&source.replace("= recurrence", "= f"), "f(ones(50000, 1));"));
    (profile.times.warm_ms, profile.times.resident_ms) = (100.0, 80.0);
    let first_when_the_host_takes = |ms: f64| {
        let mut profile = profile.clone();
        profile.recording.trace.steps.iter_mut().for_each(|step| step.host_ms = ms);
        profile.advice().remove(0)
    };
    let serial = first_when_the_host_takes(70.0);
    assert_eq!((serial.topic, serial.line.line, serial.at_stake_ms), (Topic::SerialLoop, 4, Some(70.0)));
    assert!(serial.text.contains("writes an element of `y` that `y(i - 1)` (line 5) may read"), "{}", serial.text);
    assert_eq!(first_when_the_host_takes(5.0).topic, Topic::KeepOnGpu);
}

#[test]
fn a_kernel_is_judged_against_the_ceilings() {
    let recording = record("function y = f(x)\ny = x + 1;", "f(ones(50000, 1));");
    let verdict = |gb_per_s: f64, gflops: f64, l2_cache_bytes, launch_ms| {
        let mut profile = on_the_stored_card(recording.clone());
        let card = &mut profile.ceilings;
        (card.copy_gb_per_s, card.fp64_gflops, card.l2_cache_bytes) = (gb_per_s, gflops, l2_cache_bytes);
        card.launch_ms = launch_ms;
        profile.kernels().remove(0).verdict
    };
    // It moves 0.8 GB/s, and makes 0.05 unfused additions a nanosecond.
    assert_eq!(
        verdict(0.8 / 0.96, 9.0, 0, 0.0),
        "memory-bound, at 96% of what this card reaches: nothing left to gain"
    );
    assert!(verdict(0.8 / 0.96, 9.0, 800_000, 0.0).ends_with("its arrays fit in L2, which flatters that"));
    assert_eq!(verdict(9.0, 0.1 / 0.6, 0, 0.0), "compute-bound, at about 60% of what this card reaches");
    assert!(verdict(9.0, 9.0, 0, 2.0).starts_with("too little work"));
    assert!(verdict(9.0, 9.0, 0, 0.0).starts_with("near neither limit"));
}

#[test]
fn the_form_that_the_cpu_is_timed_in_has_no_kernels_and_the_same_results() {
    mat2cuda_core::use_worker(TOOL.as_ref());
    let source = "function u = f(u)\nfor k = 1:4\nu = conv2(u, ones(3) / 9, 'same');\nend\nu = u / max(u(:));";
    let folder = Folder::new().with("f.m", source);
    let mut project = Project { test: "f(rand(400));".into(), ..Project::new(&folder.path, "f.m".as_ref()) };
    project.settings.no_kernels = true;
    assert_eq!(mat2cuda_core::generate(&project, &Job::silent()).unwrap().listing.kernels, []);
    let options = mat2cuda_core::CheckOptions { on: Some(mat2cuda_core::Device::Cpu), ..Default::default() };
    assert!(mat2cuda_core::check(&project, options, &Job::silent()).unwrap().agrees());
}

#[test]
fn nvcc_accepts_the_probes() {
    if !have_nvcc() {
        return;
    }
    let probed =
        "#include \"rt/trace/probes.h\"\n__global__ void counts() { rt::trace::count(1); rt::trace::count_once(0); }\n";
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = 2 * x;").with("out/probed.cu", probed);
    folder.run("codegen f.m --args {ones(3)} -d out").exits(0);
    let mut nvcc = folder.command(mat2cuda_core::Toolkit::find().unwrap().nvcc);
    crate::shell::finish(nvcc.args(["-std=c++17", "-Iout", "-c", "out/probed.cu"])).exits(0);
}
