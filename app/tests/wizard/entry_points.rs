//! Several entry points in one project.

use crate::user::User;

const FILES: [(&str, &str); 3] = [
    (
        "encode.m",
        "function code = encode(signal, step)\n%ENCODE Quantise a signal.\ncode = int16(signal / step);\nend\n",
    ),
    ("decode.m", "function signal = decode(code, step)\n%DECODE Undo ENCODE.\nsignal = double(code) * step;\nend\n"),
    ("codec_test.m", "signal = sin((1:48000)' / 4000);\nagain = decode(encode(signal, 0.1), 0.1);\n"),
];

/// On the Select page.
pub fn two() -> User {
    let mut user = User::with_files(&FILES);
    user.click("New project");
    user.click("Choose encode.m");
    user.click("Select: done");
    user.click("Add an entry point");
    user.click("Choose decode.m");
    user
}

pub fn define(user: &mut User) {
    user.click("Next");
    user.fill("Test script or call", "codec_test.m");
    user.click("Autodefine Input Types");
    user.click("signal is on the GPU");
}

#[test]
fn they_are_defined_checked_and_built_together() {
    let mut user = two();
    define(&mut user);
    assert_eq!(user.value("Class of code"), "int16");
    user.click("Autodefine Input Types");
    user.click("Next");
    user.click("Check for Issues");
    user.expect("2 calls compared");
    user.click("Compare");
    user.click("encode: code");
    user.click("Next");
    user.click("Generate");
    assert!(user.read("codegen/source/encode/encode.h").contains("In device memory: signal."));
    user.click("Next");
    user.click("MATLAB");
    user.expect("signal = encode_mex('decode', code, step);");
    user.click("Python");
    user.expect("from encode import encode, decode");
}

#[test]
fn one_that_the_test_never_calls_is_typed_by_hand_or_removed() {
    let mut user = two();
    user.click("Add an entry point");
    user.click("Choose decode.m");
    user.expect("an entry point already");
    user.click("Next");
    user.fill("Test script or call", "encode(1, 2);");
    user.click("Autodefine Input Types");
    user.expect("decode has no input types");
    user.click("Add a signature of decode");
    user.click("Autodefine Input Types");
    user.expect("Size of code");
    user.expect("Input types: done");
    user.click("Back");
    user.click("Remove encode.m");
    let project = user.project("encode.prj");
    assert_eq!((project.name().as_str(), project.signatures.len()), ("decode", 1));
}
