//! Profile; and the same page for a recording that is open with no project.

use eframe::egui::{CentralPanel, Frame, Panel, Ui};
use mat2cuda_core::Result;

use super::{action_button, header_frame};
use crate::gui::command::{Command, Destination, SendCommand};
use crate::gui::machine::Machine;
use crate::gui::picker::Purpose;
use crate::gui::reports::Viewer;
use crate::gui::session::{Action, Session};
use crate::gui::widgets::{Button, UiExt};
use crate::gui::{icons, messages};

pub fn show(ui: &mut Ui, session: &Session, machine: &Machine) {
    header(ui, session.workbench.profile.as_ref(), |ui| button(ui, session, machine));
}

/// It runs the profiler, and turns to this page.
pub fn button(ui: &mut Ui, session: &Session, machine: &Machine) {
    let has_gpu = matches!(machine.gpu, Some(Ok(_)));
    let profile = ui.add_enabled_ui(has_gpu, |ui| action_button(ui, session, Action::Profile, icons::SPEED));
    profile.inner.on_disabled_hover_text("Profiling needs a GPU and nvcc");
}

fn header(ui: &mut Ui, viewer: Option<&Viewer>, main_button: impl FnOnce(&mut Ui)) {
    ui.row(|ui| {
        ui.heading("Profile");
        ui.add_space(8.0);
        ui.at_right(|ui| {
            main_button(ui);
            ui.command_button(Button::new("Open a recording").icon(icons::OPEN), Command::Pick(Purpose::Recording));
            ui.row(|ui| viewer.iter().for_each(|viewer| ui.help(viewer.title())));
        });
    });
}

pub struct RecordingPage {
    pub viewer: Viewer,
    /// What became of the last file that was chosen.
    pub news: Result<String>,
}

impl RecordingPage {
    pub fn show(&mut self, ui: &mut Ui) {
        Panel::top("controls").frame(header_frame(ui)).show(ui, |ui| {
            let close = |ui: &mut Ui| drop(ui.command_button(Button::new("Close"), Command::Leave(Destination::Start)));
            header(ui, Some(&self.viewer), close);
            match &self.news {
                Ok(news) if news.is_empty() => {}
                Ok(news) => ui.caption(news),
                Err(error) => messages::banner(ui, error),
            }
            ui.add_space(6.0);
        });
        CentralPanel::default().frame(Frame::NONE.fill(ui.tokens().well)).show(ui, |ui| self.viewer.show(ui));
    }
}
