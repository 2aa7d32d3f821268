//! The functions that the project is about, and what stands between them and code generation.

use std::path::Path;

use eframe::egui::{Label, Ui};
use mat2cuda_core::Project;

use super::path_row;
use crate::gui::command::{Command, SendCommand};
use crate::gui::picker::Purpose;
use crate::gui::session::Session;
use crate::gui::widgets::{Button, Tone, UiExt};
use crate::gui::{Environment, file_name, icons, messages};

pub fn show(ui: &mut Ui, session: &mut Session, environment: &Environment) {
    let purpose = "An entry point is a function that you will call. It becomes CUDA, with everything that it calls.";
    ui.page_title("Select", purpose);
    ui.bold("Entry points");
    let (project, mut removed) = (&session.project, None);
    ui.card(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, file) in project.entries().enumerate() {
            if ui.push_id(index, |ui| entry_row(ui, project, index, file)).inner {
                removed = Some(index);
            }
        }
    });
    ui.command_button(Button::new("Add an entry point").icon(icons::ADD).quiet(), Command::Pick(Purpose::AddEntry));
    if !project.more_entries.is_empty() {
        ui.caption(&format!("They go into one build, named `{}`, and share its state.", project.name()));
    }
    ui.add_space(6.0);
    if session.entry_is_missing() {
        ui.banner(
            Tone::Bad,
            "A file is missing",
            "If it has moved, show where it is now. The types and settings are kept.",
        );
    } else {
        verdict(ui, session);
    }
    ui.section("Project");
    path_row(ui, &file_name(&project.path), &format!("In {}", environment.shorten(project.folder())));
    if let Some(entry) = removed {
        session.project.remove_entry(entry);
    }
}

/// Says whether to remove the entry point.
fn entry_row(ui: &mut Ui, project: &Project, index: usize, file: &Path) -> bool {
    let (tokens, missing) = (ui.tokens(), !project.folder().join(file).is_file());
    let remove = format!("Remove {}", file_name(file));
    let contents = |ui: &mut Ui| {
        let removed = !project.more_entries.is_empty() && ui.add(Button::icon_only(icons::REMOVE, &remove)).clicked();
        if missing {
            ui.command_button(Button::new("Locate it").primary(true), Command::Pick(Purpose::Locate(index)));
        }
        ui.row(|ui| {
            if missing {
                ui.icon(icons::ERROR, tokens.error)
            } else {
                ui.icon(icons::FILE, tokens.text_weak)
            }
            ui.add(Label::new(file.display().to_string()).truncate());
        });
        removed
    };
    ui.row(|ui| ui.at_right(contents))
}

pub fn show_readiness(ui: &mut Ui, session: &Session) {
    let purpose = "Click a problem to open its line. Saving screens the code again.";
    ui.page_title("Review Code Generation Readiness", purpose);
    verdict(ui, session);
    messages::rows(ui, &session.problems());
}

fn verdict(ui: &mut Ui, session: &Session) {
    match &session.findings {
        None => {}
        Some(_) if session.is_ready() => {
            ui.banner(Tone::Good, "Ready for code generation", "Everything that the code uses is supported.");
        }
        Some(findings) => ui.banner(Tone::Bad, &format!("Not ready: {}", messages::summary(findings)), ""),
    }
}
