//! Check for Run-Time Issues.

use eframe::egui::Ui;
use mat2cuda_core::report::units::{counted, difference, time};
use mat2cuda_core::{Check, Device, Step};

use super::{action_button, status_banner, test_field};
use crate::gui::icons;
use crate::gui::machine::Machine;
use crate::gui::session::{Action, Session, Status};
use crate::gui::widgets::{Button, Tone, UiExt, sentence};

pub fn show(ui: &mut Ui, session: &mut Session, machine: &Machine) {
    let purpose = "Optional. Builds the function, runs the test against it, and compares every output with the \
                   interpreter's.";
    ui.page_title("Check for Run-Time Issues", purpose);
    test_field(ui, session);
    ui.section("Run on");
    device_choice(ui, &mut session.project.check_on, machine);
    ui.add_space(4.0);
    action_button(ui, session, Action::Check, icons::RUN);
    ui.add_space(6.0);
    status_banner(ui, session, Step::Check, "The check");
    let status = session.status(Step::Check);
    if let Some(check) = &session.project.last_check
        && status != Status::Running
        && !session.stopped(Step::Check)
    {
        ui.add_enabled_ui(status != Status::OutOfDate, |ui| result(ui, check));
    }
}

fn device_choice(ui: &mut Ui, wish: &mut Option<Device>, machine: &Machine) {
    ui.row(|ui| {
        ui.segments(|ui| {
            for (device, icon) in [(Device::Gpu, icons::GPU), (Device::Cpu, icons::CPU)] {
                let usable = device == Device::Cpu || matches!(machine.gpu, Some(Ok(_)));
                let button = Button::choice(device.label(), machine.device(*wish) == Some(device)).icon(icon);
                if ui.add_enabled(usable, button).clicked() {
                    *wish = Some(device);
                }
            }
        })
    });
    ui.caption(&match &machine.gpu {
        None => "Looking for a GPU…".into(),
        Some(Ok(gpu)) => format!("The GPU is {}.", gpu.name),
        Some(Err(why)) => {
            format!(
                "{}, so the GPU cannot be chosen. The CPU runs the same generated code.",
                sentence(&why.messages[0].text)
            )
        }
    });
}

pub fn verdict(check: &Check) -> (Tone, &'static str) {
    if check.agrees() { (Tone::Good, "The results agree") } else { (Tone::Bad, "The results differ") }
}

fn result(ui: &mut Ui, check: &Check) {
    let (tone, title) = verdict(check);
    ui.banner(tone, title, &format!("{} compared, on the {}.", counted(check.calls, "call"), check.device.label()));
    ui.card(|ui| {
        ui.measure("Largest relative difference", &difference(check.largest_difference));
        ui.measure("Time in the interpreter", &time(check.interpreted_seconds * 1e3));
        ui.measure("Time in the generated code", &time(check.generated_seconds * 1e3));
    });
    if check.device == Device::Gpu {
        ui.caption("The generated code's time includes the copies, and starting the GPU on the first call.");
    }
}
