//! The MATLAB beside the CUDA.

use eframe::egui::{Key, Modifiers, vec2};

use crate::user::User;

const FILES: [(&str, &str); 2] = [
    ("waves.m", "function y = waves(x)\n\nheight = 3 * x;\ny = ripple(height);\nend\n"),
    ("ripple.m", "function y = ripple(x)\n\n\n\ny = tanh(x);\nend\n"),
];

fn traced() -> User {
    let mut user = User::working_on(&FILES);
    user.click("Enter them by hand");
    user.fill("Size of x", "2000x2000");
    user.click("Generate: to do");
    user.click("Generate");
    user.expect("1 kernel");
    user
}

#[test]
fn pointing_at_matlab_gives_its_remark_and_the_types_of_its_variables() {
    let mut user = traced();
    user.point_at(user.line_in("MATLAB: waves.m", 3) - vec2(30.0, 0.0));
    user.expect("GPU 1");
    user.expect("Line 3");
    user.expect("height: double 2000x2000");
}

#[test]
fn a_cuda_line_leads_back_to_its_source_in_another_file() {
    let mut user = traced();
    user.press(Modifiers::COMMAND, Key::F);
    assert!(user.control("Search the code").is_focused());
    user.fill("Search the code", "rt::tanh");
    user.expect("1 line");
    user.expect("MATLAB: ripple.m");
    user.expect("Line 5");
}

#[test]
fn a_click_pins_a_line_and_the_arrow_keys_move_it() {
    let mut user = traced();
    let line = user.line_in("MATLAB: waves.m", 2);
    user.harness.drag_at(line);
    user.harness.drop_at(line);
    user.point_at(user.line_in("MATLAB: waves.m", 3));
    assert!(!user.sees("Line 3"));
    user.press(Modifiers::NONE, Key::ArrowDown);
    user.expect("Line 3");
}

#[test]
fn the_end_of_twenty_thousand_lines_is_one_search_away() {
    let notes = "% y(k) = 3 * x(k - 1) + sin(x(k));\n".repeat(20_000);
    let long = format!("function y = ripple(x)\nx = x + 1;\n{notes}y = tanh(x);\nend\n");
    let mut user = User::working_on(&[FILES[0], ("ripple.m", &long)]);
    user.click("Enter them by hand");
    user.click("Generate: to do");
    user.click("Generate");
    user.fill("Search the code", "rt::tanh");
    user.expect("host\nLine 20003");
    assert!(user.read("codegen/source/waves/waves.cu").lines().count() > 20_000);
}
