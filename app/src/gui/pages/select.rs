//! The function that the project is about, and what stands between it and code generation.

use eframe::egui::Ui;

use super::path_row;
use crate::gui::command::{Command, SendCommand};
use crate::gui::picker::Purpose;
use crate::gui::session::Session;
use crate::gui::widgets::{Button, Tone, UiExt};
use crate::gui::{Environment, file_name, icons, messages};

pub fn show(ui: &mut Ui, session: &Session, environment: &Environment) {
    ui.page_title("Select", "The entry point is the function that becomes CUDA, with everything that it calls.");
    let project = &session.project;
    ui.card(|ui| {
        path_row(ui, &file_name(&project.entry), "The entry point");
        path_row(ui, &file_name(&project.path), &format!("The project, in {}", environment.shorten(project.folder())));
    });
    if session.entry_is_missing() {
        let remedy = "If it has moved, show where it is now. The types and settings are kept.";
        ui.banner(Tone::Bad, &format!("{} is missing", project.entry.display()), remedy);
        ui.command_button(Button::new("Locate it").icon(icons::SEARCH).primary(true), Command::Pick(Purpose::Locate));
    } else {
        verdict(ui, session);
    }
    ui.command_button(Button::new("Open another function").icon(icons::OPEN), Command::Pick(Purpose::Open));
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
            ui.banner(Tone::Good, "Ready for code generation", "Everything that the function uses is supported.");
        }
        Some(findings) => ui.banner(Tone::Bad, &format!("Not ready: {}", messages::summary(findings)), ""),
    }
}
