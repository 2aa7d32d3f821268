//! Define Input Types.

use eframe::egui::{DragValue, Ui};
use mat2cuda_core::{Signature, Step, function_name};

use super::{action_button, status_banner, test_field, type_table};
use crate::gui::icons;
use crate::gui::session::{Action, Session};
use crate::gui::widgets::{Button, Switch, Tone, UiExt};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let purpose = "CUDA needs the class and size of each input. Run a test that calls the function, and they are taken \
                   from its calls.";
    ui.page_title("Define Input Types", purpose);
    test_field(ui, session);
    let before = session.project.signatures.clone();
    ui.row(|ui| {
        action_button(ui, session, Action::Autodefine, icons::MAGIC);
        if before.is_empty() && ui.add(Button::new("Enter them by hand").quiet()).clicked() {
            (0..session.project.entries().count()).for_each(|entry| add_signature(session, entry));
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

/// A copy of the entry point's last signature, or else a blank one.
fn add_signature(session: &mut Session, entry: usize) {
    let project = &mut session.project;
    let last = project.signatures.iter().rfind(|signature| project.entry_of(signature) == Some(entry));
    match last.cloned().map_or_else(|| project.blank_signature(entry), Ok) {
        Ok(signature) => project.signatures.push(signature),
        Err(error) => drop(session.tell(Err(error))),
    }
}

fn signatures(ui: &mut Ui, session: &mut Session) {
    let project = &mut session.project;
    ui.row(|ui| {
        ui.bold("Inputs");
        ui.at_right(|ui| {
            ui.add(Switch { name: "Any size", on: &mut project.any_size });
            ui.help("Accept any size");
        });
    });
    let names: Vec<_> = project.entries().map(|file| function_name(file)).collect();
    for (entry, name) in names.iter().enumerate() {
        ui.push_id(entry, |ui| entry_point(ui, session, entry, name));
    }
    ui.add_space(4.0);
    ui.caption("Sizes: `512` is fixed, `:512` is at most 512, and `:Inf` is any.");
    ui.caption("On GPU: your C++ passes the input as a device pointer, and it is not copied.");
}

fn entry_point(ui: &mut Ui, session: &mut Session, entry: usize, name: &str) {
    let project = &mut session.project;
    let own: Vec<_> =
        (0..project.signatures.len()).filter(|&at| project.entry_of(&project.signatures[at]) == Some(entry)).collect();
    let mut card = |&at: &usize| {
        ui.push_id(at, |ui| ui.card(|ui| signature_card(ui, name, &mut project.signatures[at], project.any_size))).inner
    };
    let removed: Vec<_> = own.iter().filter(|at| !card(at)).collect();
    removed.into_iter().rev().for_each(|&at| drop(project.signatures.remove(at)));
    if own.is_empty() {
        ui.banner(Tone::Warning, &format!("{name} has no input types"), "Call it in the test, or add a signature.");
    }
    let label =
        if project.more_entries.is_empty() { "Add a signature".into() } else { format!("Add a signature of {name}") };
    if ui.add(Button::new(&label).icon(icons::ADD).quiet()).clicked() {
        add_signature(session, entry);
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
    type_table::show(ui, signature, any_size);
    !removed
}
