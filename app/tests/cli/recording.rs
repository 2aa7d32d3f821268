//! What the profiler counts and advises, recorded on the CPU stand-in. No test here looks at a time.

use mat2cuda_core::{Job, Project, Recording};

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
