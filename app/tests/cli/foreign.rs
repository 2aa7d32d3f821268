//! `coder.ceval`: the user's own C++.

use crate::shell::{Folder, TOOL, finish, have_program, repository};

#[test]
fn ceval_calls_the_users_code_with_values_and_pointers() {
    let function = "function [y, kept, total, n] = f(x)
        coder.cinclude('mine.h');
        y = x + 1; kept = y; total = 0; n = int32(0);
        coder.ceval('scale', coder.ref(y, 'gpu'), int32(numel(y)), 10);
        for k = 1:2
            n = coder.ceval('add_up', coder.rref(y), int32(numel(y)), coder.ref(total), ['four' 0]);
        end
        y = y + 1;\nend";
    let header = "void scale(double* x, int n, double by);
        int add_up(const double* x, int n, double* total, const char* word);";
    let source = r#"#include <cstring>
        #include "rt/runtime.h"
        static __global__ void times(double* x, double by) { x[threadIdx.x] *= by; }
        void scale(double* x, int n, double by) { rt::launch(times, 1, n, x, by); }
        int add_up(const double* x, int n, double* total, const char* word) {
            while (n--) *total += x[n];
            return std::strlen(word);
        }"#;
    let folder = Folder::new().with("f.m", function).with("mine.h", header).with("mine.cu", source);
    let script =
        "codegen -silent f -args {1:3} mine.cu\n[y, kept, total, n] = f_mex(1:3); fprintf('%d ', y, kept, total, n)";
    folder.interpret(script).exits(0).prints("21 31 41 2 3 4 180 4 ");
    folder.write("f.m", "function f(x)\ncoder.ceval('g', coder.ref(x(2)));\ny = coder.ceval('g');\nend");
    folder.run("codegen f.m --args {1:3}").exits(1).says("takes a whole variable").says("assign it first");
}

#[test]
fn device_functions_run_inside_kernels() {
    let folder = Folder::new();
    let mut command = folder.command(repository().join("tests/clients/run"));
    finish(command.args(["ceval", "cpu", "."]).env("MAT2CUDA", TOOL))
        .exits(0)
        .prints_among(" passed")
        .says("a launch of one thread");
    folder.write(
        "f.m",
        "function x = f(x)\ncoder.ceval('-gpudevicefcn', 'g', coder.ref(x));\ncoder.ceval('-gpudevicefcn', 'g');\nend",
    );
    folder.run("codegen f.m --args {ones(9)}").exits(1).says("at most 64 elements").says("nothing comes back");
}

#[test]
fn a_zip_holds_the_users_sources_and_the_headers_that_they_reach() {
    let folder = Folder::new()
        .with("f.m", "function y = f(x)\ncoder.cinclude('mine.h');\ny = 0;\ny = coder.ceval('tripled', x);\nend")
        .with("mine.h", "double tripled(double x);")
        .with("c/mine.cpp", "#include \"mine.h\"\n#include \"parts/k.h\"\ndouble tripled(double x) { return k * x; }")
        .with("c/parts/k.h", "#include \"three.h\"\nconstexpr double k = three;")
        .with("c/parts/three.h", "constexpr double three = 3;");
    folder.interpret("codegen -config:exe -c f -args {0} c/mine.cpp -package all").exits(0);
    if have_program("cmake") {
        let build = "cmake -E tar xf all.zip; rm -r c codegen mine.h; cmake -S f -B b -DCMAKE_BUILD_TYPE=Debug >&2; cmake --build b -j 2 >&2";
        folder.shell(&format!("{build}; b/f")).exits(0).prints("f ran.\ny = 3\n");
    }
}

#[test]
fn flags_name_headers_from_the_current_folder() {
    let source = "function y = f(x)\ny = x + 7;\nif ~coder.target('MATLAB')
        coder.cinclude('add.h'); y = coder.ceval('add', x);\nend\nend";
    let folder = Folder::new().with("f.m", source).with("first.h", "#define FIRST 3\n");
    let folder = folder.with("inc/add.h", "inline double add(double x) { return x + FIRST + SECOND; }\n");
    folder.run("check f.m --args {1} --flags='-Iinc -Igone -include first.h -D SECOND=4'").exits(0);
}
