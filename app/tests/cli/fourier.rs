//! Which transforms share a kernel with the work around them. The case `fft_chains` checks their results.

use crate::shell::Folder;

/// How many transforms are inside kernels, and how many go to cuFFT.
fn transforms(body: &str, rows: &str) -> (usize, usize) {
    let folder = Folder::new().with("f.m", format!("function y = f(x, k)\n{body}\nend"));
    folder.run(&format!("codegen f.m --args '{{coder.typeof(1i, [{rows} 256]), zeros(1, 256)}}'")).exits(0);
    let code = folder.read("codegen/source/f/f.cu");
    (code.matches("rt::fft_in_block<").count(), code.matches("rt::fft(").count())
}

#[test]
fn a_filter_is_one_kernel() {
    assert_eq!(transforms("y = abs(ifft(fft(x) .* k));", "256"), (2, 0));
}

#[test]
fn with_any_size_the_length_seen_fuses_and_the_others_still_work() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = abs(ifft(fft(x) .* x));\nend");
    let test =
        "--test 'f(rand(100, 3)); f(rand(1, 128)); f(rand(128, 3)); f(rand(128, 40)); f(zeros(128, 0));' --any-size";
    folder.run(&format!("codegen f.m {test}")).exits(0);
    let code = folder.read("codegen/source/f/f.cu");
    assert!(code.contains("rt::fft_in_block<128") && code.contains("rt::fft("), "{code}");
    folder.run(&format!("check f.m {test} --on cpu")).exits(0);
}

#[test]
fn other_lengths_and_dimensions_go_to_cufft() {
    for rows in ["32", "384", "8192"] {
        assert_eq!(transforms("y = abs(fft(x));", rows), (0, 1));
    }
    assert_eq!(transforms("y = abs(fft(x, [], 2));", "256"), (0, 1));
}

#[test]
fn work_that_is_not_element_wise_stays_outside() {
    for body in ["y = fft(x);", "y = fft(x); y = y + y.';", "y = fft(x); y = y(k, :);", "y = sum(abs(fft(x)), 'all');"]
    {
        assert_eq!(transforms(body, "256"), (0, 1), "{body}");
    }
}
