//! Figures in the window.

use eframe::egui::{Event, Key, Modifiers, vec2};

use crate::problems::TWICE;
use crate::user::User;

const CHARTS: &str = "t = linspace(0, 4 * pi, 200);
subplot(2, 2, 1); plot(t, twice(sin(t)), t, cos(t), '--'); grid on
legend('2 sin t', 'cos t'); xlabel('t'); ylabel('amplitude'); title('plot')
subplot(2, 2, 2); semilogy(1:12, 0.3 .^ (1:12), 'o-'); title('semilogy')
subplot(2, 2, 3); histogram(randn(1, 2000)); title('histogram')
subplot(2, 2, 4); imagesc(sin(t') * cos(t)); colorbar; title('imagesc')
";

pub fn drawn_by(script: &str) -> User {
    let mut user = User::working_on(&[TWICE, ("twice_test.m", script)]);
    user.fill("Test script or call", "twice_test.m");
    user.press(Modifiers::NONE, Key::Enter);
    user
}

pub fn charts() -> User {
    drawn_by(CHARTS)
}

#[test]
fn the_value_under_the_pointer_follows_the_zoom() {
    let mut user = drawn_by("imagesc(twice([1 2 3; 4 5 6; 7 8 9])); axis off");
    let picture = user.control("Picture of Figure 1").rect();
    let top_right = picture.right_top() + vec2(-40.0, 40.0);
    user.point_at(top_right);
    user.expect("(1, 3) = 6");

    user.point_at(picture.center());
    user.harness.event(Event::Zoom(8.0));
    user.harness.step();
    user.point_at(top_right);
    user.expect("(2, 2) = 10");
    user.click("Reset zoom");
    user.point_at(top_right);
    user.expect("(1, 3) = 6");
}

#[test]
fn figures_and_output_are_there_after_reopening_and_nothing_runs() {
    let mut user = drawn_by("plot(twice([1 NaN 3])); disp('drawn'); fclose(fopen('ran', 'w'));");
    std::fs::remove_file(user.path("ran")).unwrap();
    user.quit_and_start_again();
    user.click("Reopen twice.prj");
    user.expect("Picture of Figure 1");
    user.click("Output");
    user.expect("Printed output");
    assert!(!user.path("ran").exists());

    user.write("codegen/.mat2cuda-twice.results", &"damaged ".repeat(9));
    user.quit_and_start_again();
    user.click("Reopen twice.prj");
    assert!(!user.sees("Picture of"));
}

#[test]
fn figures_export_as_png_and_svg() {
    let mut user = charts();
    for format in ["PNG", "SVG"] {
        user.click(format);
        user.click("Save");
    }
    assert_eq!(image::image_dimensions(user.path("twice.png")).unwrap(), (1080, 810));
    let svg = user.read("twice.svg");
    assert!(svg.contains("amplitude") && svg.contains("<image") && svg.contains("<polyline"));
}

#[test]
fn awkward_data_draws_and_text_stays_text() {
    let mut user = drawn_by(
        "subplot(2, 3, 1); plot(twice([NaN Inf -Inf])); title('<script>&')
         subplot(2, 3, 2); plot([]); subplot(2, 3, 3); plot([5 5 5]); subplot(2, 3, 4); imagesc(NaN(2)); colorbar
         subplot(2, 3, 5); loglog([0 -1], [0 -1]); subplot(2, 3, 6); bar([realmax -realmax NaN])",
    );
    user.click("SVG");
    user.click("Save");
    let svg = user.read("twice.svg");
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("NaN"));
}
