//! From the Mandelbrot example to a checked build, and back to it after quitting.

use crate::user::User;

const PROJECT: &str = "mat2cuda-examples/mandelbrot/mandelbrot_count.prj";

/// Is told of each moment worth a picture.
type Look<'a> = &'a mut dyn FnMut(&mut User, &str);

#[test]
fn mandelbrot() {
    run(&mut User::with_files(&[]), &mut |_, _| {});
}

/// On the GPU when there is one; `MAT2CUDA_TEST_ON=gpu` insists.
pub fn run(user: &mut User, look: Look) {
    user.wait();
    user.expect("Compatible GPU");
    let has_nvcc = !user.sees("Install the CUDA toolkit");
    look(user, "start");
    user.click("Open the example mandelbrot");
    user.click("Select: done");
    user.expect("Ready for code generation");
    look(user, "select");
    user.click("Next");

    define_types(user);
    look(user, "input-types");
    user.click("Next");

    let device = check(user);
    look(user, "check");
    user.click("Compare");
    user.expect("Picture of count");
    look(user, "compare");
    user.click("Next");

    user.click(if has_nvcc { "MEX" } else { "Source code" });
    generate(user, device, look);
    user.click("Next");
    user.click("C++");
    user.expect("\nmandelbrot_count(maxIterations, xGrid, yGrid, count);");
    user.click("Python");
    user.expect("count = mandelbrot_count(maxIterations, xGrid, yGrid)");
    user.click("MATLAB");
    user.expect("count = mandelbrot_count_mex(maxIterations, xGrid, yGrid);");
    look(user, "finish");
    reopen(user, device, look);
}

fn define_types(user: &mut User) {
    user.fill("Test script or call", "mandelbrot_test.m");
    user.click("Autodefine Input Types");
    for (input, size) in [("maxIterations", "1x1"), ("xGrid", "1000x1000"), ("yGrid", "1000x1000")] {
        assert_eq!(user.value(&format!("Class of {input}")), "double");
        assert_eq!(user.value(&format!("Size of {input}")), size);
    }
    user.expect("Input types: done");
    user.expect("Picture of Figure 1");
}

/// Gives the name of the device that it ran on.
fn check(user: &mut User) -> &'static str {
    let wants_gpu = std::env::var("MAT2CUDA_TEST_ON").is_ok_and(|device| device == "gpu");
    let device = if wants_gpu || user.is_enabled("GPU") { "GPU" } else { "CPU" };
    assert_eq!(user.sees("the GPU cannot be chosen"), device == "CPU", "{}", user.text());
    user.click(device);
    user.click("Check for Issues");
    user.expect("The results agree");
    user.expect(&format!("1 call compared, on the {device}."));
    user.expect("Picture of Figure 1");
    println!("checked on the {device}");
    device
}

fn generate(user: &mut User, device: &str, look: Look) {
    user.click("More Settings");
    user.click("GPU Code");
    user.fill("Compiler Flags", "--fmad=false");
    user.wait();
    look(user, "settings");
    user.click("Close");
    user.click("Generate");
    user.expect("Generate: done");
    user.expect("mandelbrot_count.cu");
    let folder = user.project(PROJECT).output_folder();
    assert!(std::fs::read_to_string(folder.join("mandelbrot_count.cu")).unwrap().contains("__global__"));

    user.click("Verify");
    user.expect(&format!("The results agree on the {device}"));
}

fn reopen(user: &mut User, device: &str, look: Look) {
    user.quit_and_start_again();
    user.click("Reopen mandelbrot_count.prj");
    for text in ["Input types: done", "Generate: done", "Finish: done", "Show mandelbrot_count.cu"] {
        user.expect(text);
    }
    user.click("Back");
    user.point_at(user.line_in("MATLAB: mandelbrot_count.m", 11));
    user.expect("Line 11");
    look(user, "trace");
    user.click("Check: done");
    user.expect(&format!("1 call compared, on the {device}."));
    assert_eq!(user.project(PROJECT).settings.compiler_flags, "--fmad=false");
}
