//! Opening, saving and moving projects; settings; the keyboard.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, Modifiers, Theme};
use mat2cuda_core::Settings;

use crate::problems::TWICE;
use crate::user::User;

fn generated() -> User {
    let mut user = User::working_on(&[("work/twice.m", TWICE.1)]);
    user.click("Enter them by hand");
    user.click("Generate: to do");
    user.click("Generate");
    user.expect("Generate: done");
    user
}

#[test]
fn a_missing_file_and_a_damaged_project_are_explained_and_left_alone() {
    let damaged = "// mat2cuda project\nProject(format: 1, entry: \"twi";
    let mut user = User::with_files(&[TWICE, ("twice.prj", damaged)]);
    user.open("absent.m");
    user.expect("absent.m");
    user.open("twice.prj");
    user.expect("damaged");
    assert_eq!(user.read("twice.prj"), damaged);
}

#[test]
fn a_mathworks_project_opens_with_a_list_of_what_stayed_behind() {
    let theirs = include_str!("../cli/mathworks.prj");
    let source = "function y = scale(x, options)\ny = x * options.gain;\nend\n";
    let user = User::working_on(&[("old.prj", theirs), ("src/scale.m", source)]);
    for text in ["carried over from", "MallocMode", "Saved in old.mat2cuda.prj"] {
        user.expect(text);
    }
    assert_eq!((user.value("Size of x").as_str(), user.read("old.prj").as_str()), (":Inf x :80", theirs));
}

#[test]
fn our_own_picker_opens_a_function_and_its_project_appears() {
    let mut user = User::with_files(&[("work/twice.m", TWICE.1)]);
    user.press(Modifiers::COMMAND, Key::O);
    user.click("Choose work");
    user.click("Choose twice.m");
    user.expect("Define Input Types");
    assert_eq!(user.project("work/twice.prj").name(), "twice");
}

#[test]
fn a_dropped_file_opens() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|cause| cause.to_string())
        }
    }
    let mut user = User::with_files(&[TWICE]);
    let file = Arc::new(Dropped(user.path("twice.m")));
    user.harness.input_mut().dropped_files.push(file);
    user.wait();
    user.expect("Saved in twice.prj");
}

#[test]
fn a_moved_folder_reopens_where_it_was_left() {
    let mut user = generated();
    user.quit_and_start_again();
    std::fs::rename(user.path("work"), user.path("moved")).unwrap();
    user.open("~/moved/twice.prj");
    user.expect("Generate: done");
    user.expect("MATLAB: twice.m");
}

#[test]
fn a_missing_source_can_be_located() {
    let mut user = User::working_on(&[TWICE]);
    user.click("Enter them by hand");
    user.click("Start page");
    std::fs::remove_file(user.path("twice.m")).unwrap();
    user.write("sources/twice.m", TWICE.1);
    user.click("Reopen twice.prj");
    user.click("Locate it");
    user.fill("File name", "sources/twice.m");
    user.click("Choose");
    user.expect("Ready for code generation");
    let project = user.project("twice.prj");
    assert_eq!((project.entry.to_str(), project.signatures.len()), (Some("sources/twice.m"), 1));
}

#[test]
fn an_edit_in_another_program_puts_later_steps_out_of_date() {
    let mut user = generated();
    user.write("work/twice.m", &TWICE.1.replace('2', "22"));
    user.wait_until(|user| user.sees("Generate: out of date"));
    user.press(Modifiers::COMMAND, Key::Enter);
    user.expect("Generate: done");
    assert!(user.read("work/codegen/source/twice/twice.cu").contains("22"));
}

#[test]
fn a_project_that_another_program_changes_is_read_again_and_never_overwritten() {
    let mut user = User::working_on(&[TWICE]);
    let theirs = user.read("twice.prj").replace("compiler_flags: \"\"", "compiler_flags: \"-DTHEIRS\"");
    user.write("twice.prj", &theirs);
    user.wait_until(|user| user.sees("sets the compiler flags -DTHEIRS"));
    user.click("Check: to do");
    user.expect("sets the compiler flags -DTHEIRS");
    assert_eq!(user.project("twice.prj").settings.compiler_flags, "-DTHEIRS");

    let unmerged = format!("{theirs}=======\n");
    user.write("twice.prj", &unmerged);
    user.click("Generate: to do");
    user.expect("The project is not saved");
    assert_eq!(user.read("twice.prj"), unmerged);
}

#[test]
fn settings_are_searched_saved_shown_as_commands_and_reset() {
    let mut user = generated();
    user.press(Modifiers::COMMAND, Key::Comma);
    user.expect("--fmad=false");
    user.fill("Search the settings", "last digits");
    assert!(!user.sees("cuBLAS"));
    user.click("Fast arithmetic");
    assert!(!user.sees("--fmad=false"));
    user.expect("Generate: out of date");
    assert!(user.project("work/twice.prj").settings.fast);
    user.click("Reset Fast arithmetic");
    user.expect("Generate: done");
    assert_eq!(user.project("work/twice.prj").settings, Settings::default());
}

#[test]
fn the_finish_page_packs_and_exports() {
    let mut user = generated();
    user.press(Modifiers::COMMAND, Key::PageDown);
    user.expect("auto y = twice(x);");
    for export in ["Pack as zip", "Export as script"] {
        user.click(export);
        user.click("Save");
    }
    assert!(std::fs::read(user.path("work/twice.zip")).unwrap().starts_with(b"PK"));
    assert!(user.read("work/build_twice.m").contains("codegen"));
    user.click("Export as script");
    user.expect("Replace");
}

#[test]
fn the_theme_is_remembered() {
    let mut user = User::with_files(&[]);
    user.click("Light theme");
    assert_eq!(user.harness.ctx.theme(), Theme::Light);
    assert!(user.read(".config/wizard.ron").contains("dark: Some(false)"));
}

#[test]
fn an_idle_window_stops_drawing() {
    let mut user = User::working_on(&[TWICE]);
    user.fill("Test script or call", "twice(1)");
    user.wait();
    assert!(user.harness.try_run().is_ok());
}
