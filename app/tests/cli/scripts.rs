//! GPU Coder's commands inside `mat2cuda run`.

use crate::shell::{DOUBLE_IT, Folder, finish};

const DONE: &str = "Code generation successful.\n";

#[test]
fn a_gpu_coder_script_runs_unchanged_with_no_gpu_and_no_nvcc() {
    let script = "X = rand(64); Y = rand(64);
        cfg = coder.gpuConfig(\"mex\");
        cfg.GpuConfig.CompilerFlags = '--fmad=false';
        codegen product.m -config cfg -args {X, Y};
        fprintf('%d\\n', norm(product_mex(X, Y) - X * Y) < 1e-9, isequal(product_mex(X, eye(64)), X));";
    let folder = Folder::new().with("product.m", "function C = product(A, B)\nC = A * B;\nend").with("s.m", script);
    let outcome =
        finish(folder.tool("run s.m").env("MAT2CUDA_TOOLKIT", &folder.path)).exits(0).prints(&format!("{DONE}1\n1\n"));
    assert_eq!(outcome.stderr.matches("runs on the CPU").count(), 1, "{}", outcome.stderr);
    folder.interpret("disp(size(product_mex(eye(64), eye(64))))").exits(0).prints("    64    64\n");
    folder
        .interpret("product_mex(1, 2)")
        .exits(1)
        .says("`A` is 1x1 double, but the code was generated for double 64x64");
}

#[test]
fn lines_of_the_generated_code_can_be_shown() {
    let folder = Folder::new().with("product.m", "function C = product(A, B)\nC = A * B;\nend");
    let shown = folder.interpret(
        "cfg = coder.gpuConfig('mex'); X = rand(1024); codegen -c -config cfg product -args {X,X}
        coder.example.extractLines('codegen/mex/product/product.cu', 'void product', '// End of code'); type product",
    );
    let shown = shown.exits(0).prints_among("cublasDgemm").prints_among("C = A * B;\nend\n");
    assert!(!shown.stdout.contains("End of code"));
}

#[test]
fn types_constants_and_signatures_reach_the_mex() {
    let folder = Folder::new()
        .with("f.m", "function y = f(s, how)\nif strcmp(how, 'sum'), y = sum(s.v); else, y = {}; end\nend");
    let script =
        "s.v = coder.typeof(0, [1 Inf]); t.v = coder.newtype('int8', [1 4], [0 1]); how = coder.Constant('sum');
        codegen('-config:mex', 'f', '-args', {s, how}, '-args', {t, how}, '-o', 'total', '-silent');
        fprintf('%d\\n', total(struct('v', 1:9), 'sum'), total(struct('v', int8([100 100])), 'sum'));
        try, total(struct('v', int8(1:5)), 'sum'); catch e, disp(contains(e.message, ':4')); end";
    folder.interpret(script).exits(0).prints("45\n127\n   1\n");
}

#[test]
fn a_type_is_a_value_with_properties() {
    let script = "v = coder.typeof(0, [3 4], [1 0]); w = v; w.SizeVector(2) = 9; w.ClassName = 'single';
        s = coder.typeof(struct('a', 0, 'c', {{1, 'x'}})); s.Fields.a = w; s.Fields.c = s.Fields.c.makeHeterogeneous();
        fprintf('%s ', class(s), v.ClassName, mat2str([v.SizeVector, s.Fields.a.SizeVector, w.VariableDims]));
        cfg = coder.EmbeddedCodeConfig; cfg.GpuConfig = coder.GpuCodeConfig; cfg.GenCodeOnly = true;
        cfg.DeepLearningConfig = coder.DeepLearningConfig('cudnn');
        result = codegen('-silent', '-std:c++11', '-config', cfg, 'f', '-args', {s}); disp(result.summary.passed)";
    let folder = Folder::new().with("f.m", "function y = f(s)\ny = s.a;\nend");
    folder.interpret(script).exits(0).prints("coder.StructType double [3 4 3 9 1 0]    1\n").says("DeepLearningConfig");
    assert!(folder.read("codegen/lib/f/f_types.h").contains("float data[27]"));
    folder.interpret("t = coder.typeof(0); t.SizeVector = [1 -2];").exits(1).says("-2 is not a size");
    folder.interpret("coder.typeof({1}, 'Gpu', true)").exits(1).says("cannot be on the GPU");
}

#[test]
fn constants_keep_their_exact_value() {
    let script = "k = {pi, single(0.1), -0, [NaN Inf; 1i 2], intmax('uint64') - 1, ['a''b' 10], \"s\", {}, {{1}}, ...
            zeros(0, 3), struct('a', {1, 'x'}), true(2, 1, 2)};
        codegen -silent f -args {coder.Constant(k)}
        disp(f_mex(k))";
    Folder::new().with("f.m", "function n = f(k)\nn = numel(k);\nend").interpret(script).exits(0).prints("    12\n");
}

#[test]
fn settings_take_effect_get_a_note_or_are_refused() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    let build = |settings: &str| {
        let config = "cfg = coder.gpuConfig('lib'); cfg.GenCodeOnly = true;";
        folder.interpret(&format!("{config} {settings}; codegen -config cfg f -args {{ones(1e3)}}"))
    };
    build("cfg.GpuConfig.KernelNamePrefix = 'Mine_'; cfg.GpuConfig.ComputeCapability = '8.6'; cfg.GenerateReport = 1")
        .exits(0);
    assert!(folder.read("codegen/lib/f/f.cu").contains("Mine_") && folder.has("codegen/lib/f/report.html"));
    assert!(folder.read("codegen/lib/f/CMakeLists.txt").contains("86"));
    build("cfg.GpuConfig.MallocMode = 'unified'; cfg.StackUsageMax = 9")
        .exits(0)
        .says("no effect here: MallocMode, StackUsageMax");
    build("cfg.GpuConfig.EnableCublas = false").exits(1).says("EnableCUBLAS");
    build("cfg.GpuConfig.SafeBuild = 'yes'").exits(1).says("SafeBuild takes true or false");
    build("cfg.RowMajor = true").exits(1).says("column-major");
}

#[test]
fn a_refusal_is_shown_at_its_line_and_can_be_caught() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = blurr(x);\nend");
    folder
        .interpret("try, codegen f -args {1}, catch, disp('caught'), end")
        .exits(0)
        .prints("caught\n")
        .says("f.m:2:5");
    folder.interpret("coder.screener('f')").exits(0).says("f.m:2:5");
}

#[test]
fn run_test_redirects_a_test_to_the_mex() {
    let folder = Folder::new().with("f.m", DOUBLE_IT).with("t.m", "fprintf('%d\\n', f(4));");
    folder.interpret("codegen f -args {0}\ncoder.runTest('t', 'f')").exits(0).prints(&format!("{DONE}9\n"));
}

#[test]
fn a_custom_main_makes_the_executable() {
    let main = "#include <cstdio>\n#include \"f.h\"\nint main() { std::printf(\"%g\\n\", f(20.5)); }\n";
    let folder = Folder::new().with("f.m", DOUBLE_IT).with("my app.cpp", main).with("domain.cpp", "// int main()\n");
    for (source, printed) in [("my app.cpp", "42\n"), ("domain.cpp", "f ran.\ny = 3\n")] {
        let script =
            format!("cfg = coder.config('exe'); cfg.CustomSource = '\"{source}\"'; codegen -config cfg f -args 0");
        folder.interpret(&script).exits(0);
        folder.shell("codegen/exe/f/f").exits(0).prints(printed);
    }
}
