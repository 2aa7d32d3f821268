//! Renders the wizard in both themes. `UPDATE_SCREENSHOTS=1` writes the pictures to `screenshots/`.

use std::path::Path;

use eframe::egui::{Theme, vec2};
use eframe::wgpu::{Backends, Instance};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbImage};

use crate::user::User;
use crate::{entry_points, figures, input_types, problems, profile, walkthrough};

#[test]
fn of_each_step() {
    if has_renderer() {
        walkthrough::run(&mut User::with_files(&[]), &mut shoot);
    }
}

#[test]
fn of_other_pages() {
    if has_renderer() {
        let mut user = User::working_on(&[problems::UNREADY]);
        user.click("Problem at smooth.m, line 6");
        user.harness.set_size(vec2(1024.0, 640.0));
        shoot(&mut user, "readiness");
        shoot(&mut problems::differing(), "difference");
        shoot(&mut figures::charts(), "figures");
        let mut user = entry_points::two();
        shoot(&mut user, "entry-points");
        entry_points::define(&mut user);
        shoot(&mut user, "entry-point-types");
        let mut user = input_types::by_hand();
        user.harness.set_size(vec2(1024.0, 640.0));
        shoot(&mut user, "smallest-window");
    }
}

#[test]
fn of_a_profile() {
    if has_renderer() {
        let mut user = profile::recorded();
        for (tab, name) in [("Verdict", "verdict"), ("Time", "timeline"), ("Kernels", "kernels"), ("By line", "lines")]
        {
            user.click(tab);
            shoot(&mut user, &format!("profile-{name}"));
        }
    }
}

fn has_renderer() -> bool {
    let found = !pollster::block_on(Instance::default().enumerate_adapters(Backends::all())).is_empty();
    if !found {
        let why = "screenshots need a Vulkan or OpenGL driver";
        assert!(std::env::var_os("MAT2CUDA_NO_SKIPS").is_none(), "{why}");
        // Past the test runner's capture, so that it shows.
        std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {why}\n").as_bytes()).unwrap();
    }
    found
}

fn shoot(user: &mut User, name: &str) {
    let [light, dark] = [(Theme::Light, "light"), (Theme::Dark, "dark")].map(|(theme, suffix)| {
        user.harness.ctx.set_theme(theme);
        user.harness.run_steps(3);
        // Until scrolling ends, and syntax colours stop coming from their thread.
        user.wait_until(|user| !user.harness.ctx.has_requested_repaint());
        let picture = DynamicImage::from(user.harness.render().unwrap()).into_rgb8();
        if std::env::var_os("UPDATE_SCREENSHOTS").is_some() {
            save(&picture, &format!("{name}-{suffix}.png"));
        }
        picture.iter().map(|&level| f64::from(level)).sum::<f64>() / picture.len() as f64
    });
    assert!(dark < 100.0 && light > 130.0, "{name} is at {dark} in the dark theme and {light} in the light one");
}

fn save(picture: &RgbImage, name: &str) {
    let mut png = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::NoFilter))
        .unwrap();
    mat2cuda_core::write_atomically(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../screenshots").join(name), &png)
        .unwrap();
}
