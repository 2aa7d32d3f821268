//! What goes wrong, and the way back from it.

use eframe::egui::{Key, Modifiers};

use crate::user::User;

pub const TWICE: (&str, &str) = ("twice.m", "function y = twice(x)\ny = 2 * x;\nend\n");

pub const UNREADY: (&str, &str) = (
    "smooth.m",
    "function y = smooth(x, width) %#codegen\n%SMOOTH A moving average, scaled by a gain.\n\
     window = ones(1, width) / width;\ny = conv(x, window, 'same');\n\n\
     gain = eval('2 * width');\ny = gain * normalise(y);\nend\n",
);

fn autodefine(user: &mut User, test: &str) {
    user.fill("Test script or call", test);
    user.click("Autodefine Input Types");
}

#[test]
fn unsupported_code_is_listed_and_fixed_in_the_editor() {
    let mut user = User::working_on(&[(UNREADY.0, &UNREADY.1.replace('\n', "\r\n"))]);
    user.expect("Readiness: failed");
    user.expect("Problem at smooth.m, line 6");
    user.click("Problem at smooth.m, line 7");
    assert!(user.control("Text of smooth.m").is_focused());

    user.fill("Text of smooth.m", "function y = smooth(x)\ny = x;\nend\n");
    user.press(Modifiers::COMMAND, Key::S);
    user.expect("Ready for code generation");
    assert_eq!(user.read("smooth.m"), "function y = smooth(x)\r\ny = x;\r\nend\r\n");
    user.click("Next");
    assert!(!user.sees("Readiness"));
}

#[test]
fn a_syntax_error_names_its_line() {
    User::working_on(&[("f.m", "function y = f(x)\n\ny = (x + ;\nend\n")]).expect("Problem at f.m, line 3");
}

#[test]
fn a_test_that_never_calls_the_function_fails_the_step() {
    let mut user = User::working_on(&[TWICE]);
    assert!(!user.is_enabled("Autodefine Input Types"));
    autodefine(&mut user, "x = 1;");
    user.expect("Input types: failed");
    user.expect("never");
    autodefine(&mut user, "twice(1);");
    user.expect("Input types: done");
}

#[test]
fn a_run_time_error_opens_its_line_and_saving_checks_again() {
    let last = |index| format!("function y = last(x)\ny = x({index});\nend\n");
    let mut user = User::working_on(&[("last.m", &last("end + 1"))]);
    user.fill("Test script or call", "last(1:4);");
    user.click("Autodefine Input Types");
    user.expect("Input types: failed");
    user.click("Check: to do");
    user.click("Check for Issues");
    user.expect("Check: failed");
    user.expect("Problem at last.m, line 2");

    user.fill("Text of last.m", &last("end"));
    user.click("Save and check again");
    user.expect("The results agree");
    user.expect("Input types: done");
}

#[test]
fn cancel_stops_an_endless_test_and_keeps_the_types_seen() {
    let mut user = User::working_on(&[TWICE]);
    user.fill("Test script or call", "twice(ones(2, 3)); while true, end");
    user.start("Autodefine Input Types");
    user.wait_until(|user| user.sees("Size of x") || !user.sees("Cancel"));
    user.expect("Input types: running");
    user.click("Cancel");
    user.expect("was cancelled");
    assert_eq!(user.value("Size of x"), "2x3");
}

#[test]
fn a_step_asked_for_while_another_runs_follows_it() {
    let mut user = User::working_on(&[TWICE]);
    user.fill("Test script or call", &format!("twice(1); while ~isfile('{}'), end", user.path("go").display()));
    user.start("Autodefine Input Types");
    user.start("Generate: to do");
    user.start("Generate");
    user.expect("Generate: running");
    user.write("go", "");
    user.wait();
    user.expect("Generate: done");
}

#[test]
fn cancel_stops_endless_generated_code() {
    let spin = "function y = spin(x)\ny = x;\nwhile y > 0 && ~coder.target('MATLAB')\n  y = cos(y);\nend\nend\n";
    let mut user = User::working_on(&[("spin.m", spin)]);
    autodefine(&mut user, "disp('calling'); spin(1);");
    user.click("Next");
    user.click("Output");
    user.start("Check for Issues");
    user.wait_until(|user| user.sees("Printed output") || !user.sees("Cancel"));
    user.click("Cancel");
    user.expect("Check: to do");
}

#[test]
fn saving_never_overwrites_a_change_made_outside() {
    let mut user = User::working_on(&[TWICE]);
    user.fill("Text of twice.m", "% ours");
    let theirs = TWICE.1.replace('2', "2.0");
    user.write("twice.m", &theirs);
    user.press(Modifiers::COMMAND, Key::S);
    user.expect("changed by another program");
    assert_eq!(user.read("twice.m"), theirs);
    user.click("Drop my edits and reload");
    assert_eq!(user.value("Text of twice.m"), theirs);
}

#[test]
fn leaving_asks_about_unsaved_edits() {
    let mut user = User::working_on(&[TWICE]);
    user.fill("Text of twice.m", "% edited");
    user.click("Start page");
    user.click("Close");
    assert_eq!(user.value("Text of twice.m"), "% edited");
    user.click("Start page");
    user.click("Save");
    user.expect("Reopen twice.prj");
    assert_eq!(user.read("twice.m"), "% edited");
}

/// A check whose two sides disagree in part of a matrix.
pub fn differing() -> User {
    let source = "function y = relief(x)\ny = sin(x) .* cos(x');\nif ~coder.target('MATLAB')\n  \
                  y(20:30, 40:50) = 0;\nend\nend\n";
    let mut user = User::working_on(&[("relief.m", source)]);
    autodefine(&mut user, "relief(linspace(0, 9, 64));");
    user.click("Next");
    user.click("Check for Issues");
    user
}

#[test]
fn a_difference_fails_the_check_and_is_drawn() {
    let user = differing();
    for text in ["Check: failed", "The results differ", "Picture of y"] {
        user.expect(text);
    }
}
