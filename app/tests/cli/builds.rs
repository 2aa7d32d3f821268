//! Each build type, called by a real client. Without a GPU, the code runs on the CPU stand-in.

use crate::shell::{DOUBLE_IT, Folder, TOOL, finish, have, have_nvcc, have_program, repository};

fn built(build: &str) -> Folder {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    folder
        .run(&format!("codegen f.m --args '{{[1 2 3]}}' --on cpu --all-kernels --verify --build {build}"))
        .exits(0)
        .says("agree");
    folder
}

#[test]
fn codegen_explains_each_loop() {
    let body =
        "function x = f(x)\nx = sin(x);\nfor k = 2:numel(x)\n    x(k) = cos(x(k - 1)) + x(k); % <script>\nend\nend";
    let folder = Folder::new().with("f.m", body);
    folder
        .run("codegen f.m --args '{ones(1e5, 1)}' --all-kernels --report")
        .exits(0)
        .prints("")
        .says("f.m:3:")
        .says("serial: ")
        .says("kernel: ");
    assert!(folder.read("codegen/source/f/report.html").contains("% &lt;script&gt;"));
}

#[test]
fn verify_runs_what_is_on_disk() {
    mat2cuda_core::use_worker(TOOL.as_ref());
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = x + 12345;\nend");
    let mut project = mat2cuda_core::Project::new(&folder.path, "f.m".as_ref());
    (project.test, project.settings.device) = ("f(1);".into(), mat2cuda_core::Device::Cpu);
    let job = mat2cuda_core::Job::silent();
    let generated = mat2cuda_core::generate(&project, &job).unwrap();
    folder.write("codegen/source/f/f.cu", generated.listing.cuda.replace("12345", "54321"));
    assert!(!mat2cuda_core::verify(&project, &generated, &job).unwrap().agrees());
    folder.write("f.m", DOUBLE_IT);
    assert!(mat2cuda_core::verify(&project, &generated, &job).unwrap_err().to_string().contains("out of date"));
}

#[test]
fn the_executable_runs() {
    built("exe").shell("codegen/exe/f/f").exits(0);
}

const CALLER: &str = r#"#include <cstdio>
#include "f.h"
#include "f_terminate.h"
int main() {
    const double x[3] = {1, 2, 3};
    double y[3];
    f(x, y);
    std::printf("%g %g %g\n", y[0], y[1], y[2]);
    f_terminate();
}"#;

#[test]
fn a_caller_links_against_either_library() {
    for (build, library) in [("lib", "libf.a"), ("dll", "libf.so")] {
        let link = format!("c++ -I codegen/{build}/f caller.cpp codegen/{build}/f/{library} -pthread -o caller");
        let run = format!("{link}; LD_LIBRARY_PATH=codegen/{build}/f ./caller");
        built(build).with("caller.cpp", CALLER).shell(&run).exits(0).prints("3 5 7\n");
    }
}

#[test]
fn a_zipped_folder_builds_elsewhere_with_cmake() {
    if !have_program("cmake") {
        return;
    }
    let lists = "cmake_minimum_required(VERSION 3.20)\nproject(caller CXX)\nadd_subdirectory(f)
        add_executable(caller caller.cpp)\ntarget_link_libraries(caller f)";
    for build in ["lib", "dll"] {
        let elsewhere = Folder::new().with("caller.cpp", CALLER).with("CMakeLists.txt", lists);
        let folder = Folder::new().with("f.m", DOUBLE_IT);
        finish(
            folder
                .tool(&format!("codegen f.m --args '{{[1 2 3]}}' --on cpu --build {build} --zip"))
                .arg(elsewhere.path.join("f.zip")),
        )
        .exits(0);
        drop(folder);
        elsewhere
            .shell("cmake -E tar xf f.zip; cmake -B build >&2; cmake --build build -j 2 >&2; build/caller")
            .exits(0)
            .prints("3 5 7\n");
    }
}

#[test]
fn pip_installs_the_python_package() {
    let tools = Folder::new().shell("python3 -c 'import numpy, setuptools, wheel, pip'");
    if have("Python with NumPy, pip, setuptools and wheel", tools.status == Some(0)) {
        let install =
            "python3 -m pip install -q --no-index --no-deps --no-build-isolation --target site codegen/python/f";
        let call = "PYTHONPATH=site python3 -c 'from f import f; import numpy; print(f(numpy.arange(3.0)), \"Twice\" in f.__doc__)'";
        built("python").shell(&format!("{install}; rm -r codegen; {call}")).exits(0).prints("[[1. 3. 5.]] True\n");
    }
}

#[test]
fn octave_calls_the_mex() {
    if have_program("mkoctfile") && have_program("octave-cli") {
        let folder = built("mex");
        folder.shell(r#"octave-cli -q --eval 'printf("%d ", f_mex([1 2 3]))'"#).exits(0).prints("3 5 7 ");
        folder
            .with("f_mex.mex", "theirs")
            .run("codegen f.m --args {1} --on cpu --build mex")
            .exits(1)
            .says("f_mex.mex is in the way");
    }
}

#[test]
fn a_mex_keeps_wide_text_and_refuses_a_global_that_has_changed() {
    if have_program("mkoctfile") && have_program("octave-cli") {
        let source = "function [y, text] = f(x)\nglobal gain unset\ny = [x * gain, unset];\ntext = 'é → 日';\nend";
        let folder = Folder::new().with("f.m", source);
        folder.run("codegen f.m --test 'global gain; gain = 2; [y, t] = f(1);' --on cpu --build mex").exits(0);
        let calls = "global gain unset; gain = 2; [y, text] = f_mex(3); assert(y == 6); disp(text)
            unset = 1; try, f_mex(3); catch e, disp(e.message); end
            gain = 5; try, f_mex(3); catch e, disp(e.message); end";
        let outcome = folder.with("calls.m", calls).shell("octave-cli -q calls.m");
        outcome.prints_among("é → 日\n").prints_among("global 'unset' is").prints_among("global 'gain' is");
    }
}

#[test]
fn a_character_that_c_cannot_hold_is_an_error() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = char(x + 300);\nend");
    folder.run("codegen f.m --args {1} --on cpu --build exe").exits(0);
    folder.shell("codegen/exe/f/f").exits(1).says("above 255");
}

#[test]
fn a_mex_takes_every_class_and_blames_the_nearest_signature() {
    if !have_program("mkoctfile") || !have_program("octave-cli") {
        return;
    }
    let test = "c = {1, 'ab', {int8(3), [true false]}};
        for k = strsplit('double single int8 uint8 int16 uint16 int32 uint32 int64 uint64 logical char')
            x = cast([1 0 65; 1 2 3], k{1}); [y, d] = f(x, c);
            assert(isequal(y, x) && isa(y, k{1}) && isequal(d, [{2}, c(2:3)]));
        end
        [y, d] = f([1i 2], c); assert(isequal(y, [1i 2]));";
    let folder = Folder::new().with("f.m", "function [x, c] = f(x, c)\nc{1} = c{1} + 1;\nend").with("t.m", test);
    folder.run("codegen f.m --test t.m --on cpu --build mex -o f").exits(0);
    let refused = "t; try, f(int8([1 2]), c); catch e, disp(e.message); end";
    folder
        .shell(&format!("rm f.m; octave-cli -q --eval '{refused}'"))
        .exits(0)
        .prints_among("'x' must be 2x3, not 1x2");
}

#[test]
fn with_no_mex_builder_a_script_finishes_the_build() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    finish(folder.tool("codegen f.m --args {1} --build mex").env("PATH", ""))
        .exits(0)
        .says("codegen/mex/f/build_f_mex.m");
    assert!(folder.has("codegen/mex/f/build_f_mex.m"));
}

#[test]
fn nvcc_builds_the_examples() {
    if !have_nvcc() {
        return;
    }
    let folder = Folder::new();
    for example in mat2cuda_core::examples() {
        let name = mat2cuda_core::function_name(&example.copy_to(&folder.path).unwrap());
        folder.run(&format!("codegen {}/{name}.prj --build dll --arch 9.0 -v", example.name)).exits(0);
        assert!(folder.has(&format!("{}/codegen/dll/{name}/lib{name}.so", example.name)));
    }
}

#[test]
fn nvcc_builds_every_type_and_an_executable_says_that_it_has_no_gpu() {
    if have_nvcc() && have_program("mkoctfile") {
        let folder = Folder::new().with("f.m", DOUBLE_IT);
        for build in ["lib", "mex", "exe"] {
            folder
                .run(&format!("codegen f.m --args '{{ones(99)}}' --all-kernels --arch sm_90 --build {build}"))
                .exits(0);
        }
        folder.run("codegen f.m --args {1} --arch 2.0 --build dll").exits(0).says("no longer builds for sm_20");
        assert!(folder.has("codegen/lib/f/libf.a") && folder.has("f_mex.mex"));
        folder.shell("codegen/exe/f/f").exits(1).says("GPU");
    }
}

#[test]
fn the_release_archive_works_from_an_empty_folder() {
    let folder = Folder::new();
    finish(folder.command(repository().join("scripts/release")).arg(&folder.path).env("MAT2CUDA", TOOL)).exits(0);
    let main_job = "tar -xzf mat2cuda-*.tar.gz --strip-components=1; bin/mat2cuda example loop_hints; bin/mat2cuda check loop_hints/*.prj";
    folder.shell(main_job).exits(0).says("Results agree");
    assert!(folder.read("share/bash-completion/completions/mat2cuda").contains("--all-kernels"));
}
