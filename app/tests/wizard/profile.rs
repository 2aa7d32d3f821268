//! Profiles, measured here or recorded elsewhere; and the reports that need no GPU.

use eframe::egui::vec2;
use mat2cuda_core::Profile;

use crate::problems::TWICE;
use crate::user::User;

const STORED: (&str, &str) = ("recorded.json", include_str!("../../../tests/profiles/fog_rectification.json"));

/// As the first version wrote them, with invented figures.
const TIMES_ALONE: &str = r#"{
  "name": "twice",
  "gpu": {"name": "Test card", "compute_capability": [9, 0], "memory_bytes": 1, "multiprocessors": 1},
  "first_call_ms": 200, "warm_ms": 2, "resident_ms": 0.5, "cpu_ms": 12,
  "input_bytes": 8000000, "output_bytes": 8000000, "launches": 1, "copies": 0, "peak_device_bytes": 16000000,
  "ceilings": {"fill_gb_per_s": 1000, "copy_gb_per_s": 900, "dgemm_1024_ms": null, "l2_cache_bytes": 1},
  "advice": [{"severity": "Note", "text": "dominated by copies", "place": null, "related": [], "hint": null}]
}"#;

fn on_the_profile_page() -> User {
    let mut user = User::working_on(&[TWICE, STORED, ("old.json", TIMES_ALONE), ("other.json", "[]")]);
    user.fill("Test script or call", "twice(ones(1000));");
    user.click("Profile: to do");
    user
}

/// The stored recording, with no project.
pub fn recorded() -> User {
    User::working_on(&[STORED])
}

#[test]
fn profiling_needs_a_gpu() {
    let mut user = on_the_profile_page();
    let gpu = mat2cuda_core::usable_gpu(&mat2cuda_core::Job::silent());
    assert_eq!(user.is_enabled("Profile"), gpu.is_ok());
    if let Ok(gpu) = gpu {
        user.click("Profile");
        user.expect(&format!("twice on {}", gpu.name));
    }
}

#[test]
fn recordings_from_other_machines_open_and_compare() {
    let mut user = on_the_profile_page();
    user.click("Open a recording");
    user.click("Choose other.json");
    user.expect("Cannot read the profile");
    user.click("Open a recording");
    user.click("Choose old.json");
    for text in ["twice on Test card", "500 µs", "Dominated by copies"] {
        user.expect(text);
    }
    assert!(!user.sees("Cannot read"));
    user.click("Compare with");
    user.click("Choose recorded.json");
    user.expect("A resident call is");
    user.expect("The earlier profile is of fog_rectification on NVIDIA H100");
}

#[test]
fn a_recording_opens_without_a_project_and_exports() {
    let mut user = recorded();
    user.expect("fog_rectification on NVIDIA H100");
    user.click("Export");
    user.click("Recording as JSON");
    user.click("Save");
    assert_eq!(Profile::read(&user.path("fog_rectification.json")).unwrap().report().to_string(), {
        Profile::read(&user.path(STORED.0)).unwrap().report().to_string()
    });
    user.click("Time");
    user.click("SVG");
    user.click("Save");
    assert!(user.read("fog_rectification-timeline.svg").contains("Copies"));
    user.click("Card");
    user.expect("ncu --target-processes all");
}

#[test]
fn the_timeline_zooms_and_leads_to_the_line() {
    let mut user = recorded();
    user.click("Time");
    let copies_lane = user.control("Chart: Timeline").rect().left_center();
    let found = (60..1100).step_by(12).map(|x| copies_lane + vec2(x as f32, 0.0)).find(|&at| {
        user.point_at(at);
        user.sees("to the GPU: ")
    });
    let at = found.expect("the timeline has an upload");
    user.click("Zoom in");
    user.click("Show the whole call");
    user.harness.drag_at(at);
    user.harness.drop_at(at);
    user.wait();
    user.expect("MATLAB: fog_rectification.m");
    user.expect("in copies and");
}

#[test]
fn generating_gives_a_report_and_static_metrics() {
    let mut user = on_the_profile_page();
    user.click("Generate: to do");
    user.click("Generate");
    user.click("Report");
    user.expect("double 1000x1000");
    user.click("Metrics");
    user.expect("Peak device memory");
    if mat2cuda_core::Toolkit::find().is_ok() {
        user.click("Count registers");
        user.expect("Resources, from ptxas");
    }
    user.click("twice.m:1");
    user.expect("MATLAB: twice.m");
}
