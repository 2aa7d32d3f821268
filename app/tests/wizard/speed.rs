//! Profiles, measured here or recorded elsewhere.

use mat2cuda_core::Profile;

use crate::problems::TWICE;
use crate::user::User;

/// Invented figures.
const RECORDING: &str = r#"{
  "name": "twice",
  "gpu": {"name": "Test card", "compute_capability": [9, 0], "memory_bytes": 1, "multiprocessors": 1},
  "first_call_ms": 200, "warm_ms": 2, "resident_ms": 0.5, "cpu_ms": 12,
  "input_bytes": 8000000, "output_bytes": 8000000, "launches": 1, "copies": 0, "peak_device_bytes": 16000000,
  "ceilings": {"fill_gb_per_s": 1000, "copy_gb_per_s": 900, "dgemm_1024_ms": null, "l2_cache_bytes": 1},
  "advice": [{"severity": "Note", "text": "dominated by copies", "place": null, "related": [], "hint": null}]
}"#;

fn on_the_speed_tab() -> User {
    let mut user = User::working_on(&[TWICE, ("recorded.json", RECORDING), ("other.json", "[]")]);
    user.fill("Test script or call", "twice(ones(1000));");
    user.click("Profile: to do");
    user
}

#[test]
fn profiling_needs_a_gpu() {
    let mut user = on_the_speed_tab();
    let gpu = mat2cuda_core::usable_gpu(&mat2cuda_core::Job::silent());
    assert_eq!(user.is_enabled("Profile"), gpu.is_ok());
    if let Ok(gpu) = gpu {
        user.click("Profile");
        user.expect(&format!("twice on {}", gpu.name));
    }
}

#[test]
fn a_recording_from_another_machine_opens_and_exports() {
    let mut user = on_the_speed_tab();
    user.click("Open a recording");
    user.click("Choose other.json");
    user.expect("Cannot read the profile");
    user.click("Open a recording");
    user.click("Choose recorded.json");
    for text in ["twice on Test card", "500 µs", "Dominated by copies"] {
        user.expect(text);
    }
    assert!(!user.sees("Cannot read"));
    user.click("Export");
    user.click("Recording as JSON");
    user.click("Save");
    assert_eq!(Profile::read(&user.path("twice.json")), Profile::read(&user.path("recorded.json")));
}
