//! Generate Code.

use eframe::egui::Ui;
use mat2cuda_core::report::units::{counted, difference};
use mat2cuda_core::{BuildType, Generated, Step};

use super::{action_button, check, profile};
use crate::gui::command::{Command, SendCommand};
use crate::gui::machine::{Machine, asks_for_toolkit};
use crate::gui::session::{Action, Session, Status};
use crate::gui::settings::compile_command;
use crate::gui::widgets::{Button, Tone, UiExt};
use crate::gui::{file_name, icons};

const LOW_WINDOW: f32 = 740.0;

pub fn show(ui: &mut Ui, session: &mut Session, machine: &mut Machine) {
    ui.row(|ui| {
        ui.heading("Generate Code");
        ui.add_space(8.0);
        ui.at_right(|ui| {
            action_button(ui, session, Action::Generate, icons::BUILD);
            action_button(ui, session, Action::Verify, icons::PASSED);
            profile::button(ui, session, machine);
            ui.row(|ui| outcome(ui, session));
        });
    });
    ui.row(|ui| {
        ui.bold("Build type");
        ui.segments(|ui| {
            for build in BuildType::ALL {
                let chosen = &mut session.project.settings.build;
                if ui.add(Button::choice(build.label(), *chosen == build)).on_hover_text(purpose(build)).clicked() {
                    *chosen = build;
                }
            }
        });
        ui.command_button(Button::new("More Settings").icon(icons::SETTINGS), Command::ShowSettings);
        if session.project.settings.source_only {
            ui.caption("Code only: nothing is compiled");
        }
    });
    if session.stopped(Step::Generate) && session.problems().iter().any(asks_for_toolkit) {
        ui.row(|ui| {
            if ui.add(Button::new("Generate the code only").icon(icons::FILE)).clicked() {
                session.project.settings.source_only = true;
                ui.send(Command::Proceed);
            }
            machine.installer(ui);
        });
    }
    // In a low window the trace needs the room; More Settings has the command too.
    if session.generated.is_none() || ui.content_rect().height() >= LOW_WINDOW {
        compile_command(ui, session);
    }
}

fn outcome(ui: &mut Ui, session: &Session) {
    let (tone, text) = match (session.status(Step::Generate), &session.generated, &session.verified) {
        (Status::Running, ..) => return,
        (Status::ToDo, ..) => return ui.help(purpose(session.project.settings.build)),
        _ if session.stopped(Step::Generate) => (Tone::Bad, "Stopped at a problem".into()),
        (Status::OutOfDate, ..) => (Tone::Warning, "Out of date: the code or the settings have changed".into()),
        (_, _, Some(verified)) => {
            let (tone, verdict) = check::verdict(verified);
            (
                tone,
                format!(
                    "{verdict} on the {}; largest difference {}",
                    verified.device.label(),
                    difference(verified.largest_difference)
                ),
            )
        }
        (_, Some(generated), None) => (Tone::Good, headline(generated)),
        (_, None, None) => return,
    };
    let (icon, color) = tone.look(ui.tokens());
    ui.icon(icon, color);
    ui.prose(&text, color);
}

pub fn headline(generated: &Generated) -> String {
    let kernels = counted(generated.listing.kernels.len(), "kernel");
    match &generated.product {
        Some(product) => format!("Built {}, with {kernels}", file_name(product)),
        None => format!("Wrote {}.cu, with {kernels}", generated.name),
    }
}

fn purpose(build: BuildType) -> &'static str {
    match build {
        BuildType::Source => "CUDA files and a CMake project. Needs no nvcc.",
        BuildType::Mex => "A function to call from MATLAB or Octave in place of the original.",
        BuildType::Lib => "An archive to link into a C++ program.",
        BuildType::Dll => "A shared library for a C++ program to load.",
        BuildType::Exe => "A program whose example main calls the function.",
        BuildType::Python => "A package whose function takes NumPy, CuPy or PyTorch arrays.",
    }
}
