//! A profile from a GPU, opened and exported on a machine without one.

use std::path::PathBuf;

use mat2cuda_core::Profile;

use crate::reports::{HOSTILE, clicking};
use crate::shell::{Folder, have, repository};

const EVERY_EXPORT: &str =
    "--json out.json --csv out.csv --pdf out.pdf --html out.html --trace trace.json --charts charts";

fn stored_path() -> PathBuf {
    repository().join("tests/profiles/fog_rectification.json")
}

pub fn stored() -> Profile {
    Profile::read(&stored_path()).unwrap()
}

fn holding(profile: &Profile) -> Folder {
    Folder::new().with("in.json", profile.to_json())
}

fn pdf_text(folder: &Folder) -> Option<String> {
    let found = folder.command("pdftotext").arg("-v").output().is_ok();
    have("pdftotext", found).then(|| folder.shell("pdftotext -layout out.pdf -").exits(0).stdout)
}

#[test]
fn every_export_holds_every_kernel() {
    let (profile, folder) = (stored(), holding(&stored()));
    let printed = folder.run(&format!("profile in.json {EVERY_EXPORT}")).exits(0).stdout;
    assert!(printed.starts_with("fog_rectification on NVIDIA H100"), "{printed}");
    let texts = ["out.json", "out.csv", "out.html", "trace.json"].map(|name| folder.read(name));
    assert!(!profile.kernels().is_empty());
    for text in texts.iter().chain(&pdf_text(&folder)).chain([&printed]) {
        profile.kernels().iter().for_each(|kernel| assert!(text.contains(&kernel.name), "{}: {text}", kernel.name));
    }
    assert!(folder.read("out.csv").contains(&format!("\nresident_ms,{},", profile.times.resident_ms)));
    assert_eq!(Profile::read(&folder.path.join("out.json")).unwrap().report().to_string(), printed);
    for chart in ["call-times", "timeline", "roofline"] {
        assert!(folder.read(&format!("charts/{chart}.svg")).contains("<text"));
        let picture = image::open(folder.path.join(format!("charts/{chart}.png"))).unwrap().into_rgb8();
        assert!(picture.pixels().any(|pixel| pixel.0 == mat2cuda_core::report::Ink::Kernel.rgb()), "{chart}");
    }
}

#[test]
fn the_lines_account_for_all_the_time() {
    let profile = stored();
    let on_lines: f64 = profile.recording.lines().iter().map(|line| line.gpu_ms).sum();
    let in_kernels: f64 = profile.kernels().iter().map(|kernel| kernel.ms).sum();
    assert!((on_lines / in_kernels - 1.0).abs() < 1e-9);
}

#[test]
fn it_says_plainly_when_the_gpu_loses() {
    let mut profile = stored();
    (profile.times.warm_ms, profile.times.resident_ms, profile.cpu_ms) = (4.0, 0.5, Some(2.0));
    let verdict =
        "! the GPU loses: the CPU is 2.00x as fast; with the data on the GPU already, the GPU is 4.00x as fast";
    holding(&profile).run("profile in.json").exits(0).prints_among(verdict).prints_among("dominated by copies: 88%");
}

#[test]
fn two_profiles_are_compared() {
    let mut slower = stored();
    slower.times.resident_ms *= 3.0;
    let folder = holding(&stored()).with("before.json", slower.to_json());
    let compared = folder.run("profile in.json --against before.json --html out.html").exits(0);
    compared
        .prints_among("a resident call is 3.00x as fast as before")
        .prints_among("a call with copies is about as fast");
    assert!(folder.read("out.html").contains("Before and after"));
}

#[test]
fn a_damaged_recording_is_refused() {
    let mut mismatched = stored();
    mismatched.recording.trace.steps.pop();
    holding(&mismatched).run("profile in.json").exits(1).says("its parts do not match");
    holding(&Profile { format: 99, ..stored() }).run("profile in.json").exits(1).says("a later version");
    Folder::new().with("in.json", &stored().to_json()[..999]).run("profile in.json").exits(1).says("--json FILE");
}

#[test]
fn names_and_comments_stay_text_in_every_export() {
    let mut profile = stored();
    (profile.name, profile.gpu.name) = (HOSTILE.into(), HOSTILE.into());
    let listing = &mut profile.recording.listing;
    listing.sources[0].1 = listing.sources[0].1.lines().map(|_| format!("{HOSTILE}\n")).collect();
    listing.metrics.steps.iter_mut().for_each(|step| step.name = HOSTILE.into());
    listing.metrics.arrays.iter_mut().for_each(|array| array.name = HOSTILE.into());
    let folder = holding(&profile);
    folder.run(&format!("profile in.json {EVERY_EXPORT}")).exits(0);

    let csv = folder.read("out.csv");
    assert!(csv.contains(&format!(",\"'{}\"", HOSTILE.replace('"', "\"\""))));
    assert!(!csv.contains(",=") && !csv.contains(",\"="), "{csv}");
    assert_eq!(Profile::read(&folder.path.join("out.json")).unwrap().name, HOSTILE);
    assert!(folder.read("trace.json").contains(&HOSTILE.replace('"', "\\\"")));
    ["timeline", "roofline"]
        .iter()
        .for_each(|chart| assert!(!folder.read(&format!("charts/{chart}.svg")).contains("<script")));
    pdf_text(&folder).iter().for_each(|text| assert!(text.contains("<script>document.title")));
    if let Some(seen) = clicking(&folder, "out.html", "td a") {
        assert_eq!((seen.scripts, seen.lit_matlab.len()), (1, 1));
        assert!(seen.title.starts_with(HOSTILE) && seen.lit_matlab[0].ends_with(HOSTILE), "{seen:?}");
    }
}

#[test]
fn the_pdf_holds_any_script() {
    // No font has the last two, which are for private use.
    const NAME: &str = "Łódź_Δt_скорость_計算_\u{10fff0}\u{10fff1}";
    let folder = holding(&Profile { name: NAME.into(), ..stored() });
    folder.run("profile in.json --pdf out.pdf").exits(0);
    pdf_text(&folder).iter().for_each(|text| assert!(text.contains(NAME), "{text}"));
}
