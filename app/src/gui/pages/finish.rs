//! What was built, and how to call it.

use eframe::egui::Ui;
use mat2cuda_core::report::units::counted;
use mat2cuda_core::{Error, Step};

use super::{generate, status_banner};
use crate::gui::command::{Command, SendCommand};
use crate::gui::picker::Purpose;
use crate::gui::session::{Session, Status};
use crate::gui::widgets::{Button, Tone, UiExt};
use crate::gui::{Environment, icons};

pub fn show(ui: &mut Ui, session: &mut Session, environment: &Environment) {
    ui.page_title("Finish", "The generated folder builds on its own with CMake, and is yours to ship.");
    let Some(generated) = &session.generated else {
        ui.banner(Tone::Note, "Nothing has been generated yet", "");
        ui.command_button(Button::new("Go to Generate").primary(true), Command::Go(Step::Generate));
        return;
    };
    status_banner(ui, session, Step::Generate, "The last build");
    let folder = environment.shorten(&generated.folder);
    let tone = if session.status(Step::Generate) == Status::Done { Tone::Good } else { Tone::Note };
    ui.banner(tone, &generate::headline(generated), &format!("{} in {folder}", counted(generated.files.len(), "file")));
    let folder = generated.folder.clone();
    ui.row(|ui| {
        if ui.add(Button::new("Open the folder").icon(icons::OPEN)).clicked()
            && let Err(cause) = open::that_detached(&folder)
        {
            session.tell(Err(Error::file("open a file manager on", &folder, cause)));
        }
        ui.command_button(Button::new("Pack as zip").icon(icons::PACKAGE), Command::Pick(Purpose::Zip));
        ui.command_button(Button::new("Export as script").icon(icons::FILE), Command::Pick(Purpose::Script));
    });
    ui.add_space(6.0);
    if let Some(usage) = &mut session.workbench.usage {
        usage.show(ui);
    }
    ui.section("Build it again, from a terminal in the project's folder");
    ui.command_line("the command line", &session.project.command_line());
}
