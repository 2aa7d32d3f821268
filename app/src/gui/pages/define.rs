//! Define Input Types.

use eframe::egui::{DragValue, Ui};
use mat2cuda_core::{Signature, Step};

use super::{action_button, status_banner, test_field, type_table};
use crate::gui::icons;
use crate::gui::session::{Action, Session};
use crate::gui::widgets::{Button, Switch, UiExt};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let purpose = "CUDA needs the class and size of each input. Run a test that calls the function, and they are taken \
                   from its calls.";
    ui.page_title("Define Input Types", purpose);
    test_field(ui, session);
    let before = session.project.signatures.clone();
    ui.row(|ui| {
        action_button(ui, session, Action::Autodefine, icons::MAGIC);
        if before.is_empty() && ui.add(Button::new("Enter them by hand").quiet()).clicked() {
            add_signature(session);
        }
    });
    status_banner(ui, session, Step::Define, "The test");
    if !session.project.signatures.is_empty() {
        ui.add_space(6.0);
        signatures(ui, session);
    }
    if session.project.signatures != before {
        session.types_were_defined();
    }
}

fn add_signature(session: &mut Session) {
    match session.project.signatures.last().cloned().map_or_else(|| session.project.blank_signature(0), Ok) {
        Ok(signature) => session.project.signatures.push(signature),
        Err(error) => drop(session.tell(Err(error))),
    }
}

fn signatures(ui: &mut Ui, session: &mut Session) {
    let (name, project) = (session.project.name(), &mut session.project);
    ui.row(|ui| {
        ui.bold("Inputs");
        ui.at_right(|ui| {
            ui.add(Switch { name: "Any size", on: &mut project.any_size });
            ui.help("Accept any size");
        });
    });
    let mut index = 0;
    project.signatures.retain_mut(|signature| {
        index += 1;
        ui.push_id(index, |ui| ui.card(|ui| signature_card(ui, &name, signature, project.any_size))).inner
    });
    ui.caption("Sizes: `512` is fixed, `:512` is at most 512, and `:Inf` is any.");
    if ui.add(Button::new("Add a signature").icon(icons::ADD).quiet()).clicked() {
        add_signature(session);
    }
}

/// Says whether to keep the signature.
fn signature_card(ui: &mut Ui, name: &str, signature: &mut Signature, any_size: bool) -> bool {
    let removed = ui.row(|ui| {
        ui.prose(&format!("`{name}`"), ui.tokens().function);
        ui.at_right(|ui| {
            let removed = ui.add(Button::icon_only(icons::REMOVE, "Remove this signature")).clicked();
            ui.add(DragValue::new(&mut signature.nargout).range(0..=64).speed(0.05))
                .accessible_name("Number of outputs");
            ui.caption("Outputs");
            removed
        })
    });
    ui.spacing_mut().item_spacing.y = 5.0;
    type_table::show(ui, &mut signature.inputs, any_size);
    !removed
}
