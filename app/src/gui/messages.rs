//! The facade's messages on screen.

use eframe::egui::{RichText, Ui};
use mat2cuda_core::report::units::counted;
use mat2cuda_core::{Error, Message, Place, Severity};

use super::command::{Command, SendCommand};
use super::widgets::{Tone, UiExt, sentence};
use super::{file_name, theme};

pub fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Note,
    }
}

pub fn banner(ui: &mut Ui, error: &Error) {
    for Message { severity, text, place, hint, .. } in &error.messages {
        let title = place.as_ref().map_or_else(|| sentence(text), |place| format!("{}: {text}", address(place)));
        ui.banner(tone(*severity), &title, &sentence(hint.as_deref().unwrap_or_default()));
    }
}

/// Such as "2 errors, 1 note".
pub fn summary(problems: &[Message]) -> String {
    let count = |severity: Severity| {
        let count = problems.iter().filter(|problem| problem.severity == severity).count();
        (count > 0).then(|| counted(count, &severity.to_string()))
    };
    [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(count).collect::<Vec<_>>().join(", ")
}

/// A click on one opens its line in the editor.
pub fn rows(ui: &mut Ui, problems: &[Message]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for problem in problems {
        let name = problem.place.as_ref().map_or("Problem".into(), |place| format!("Problem at {}", address(place)));
        let clicked = ui.list_item(&name, false, |ui| entry(ui, problem)).clicked();
        if let Some(place) = problem.place.clone().filter(|_| clicked) {
            ui.send(Command::Reveal(place));
        }
    }
}

fn entry(ui: &mut Ui, problem: &Message) {
    let tokens = ui.tokens();
    ui.with_icon(tone(problem.severity).look(tokens), |ui| {
        ui.prose(&sentence(&problem.text), tokens.text);
        if let Some(hint) = &problem.hint {
            ui.help(&sentence(hint));
        }
        if let Some(place) = &problem.place {
            let color = if is_typed(place) { tokens.text_faint } else { tokens.link };
            ui.label(RichText::new(address(place)).font(theme::small()).color(color));
        }
        for (place, text) in &problem.related {
            if ui
                .link(RichText::new(format!("{}: {}", address(place), text.replace('`', ""))).font(theme::small()))
                .clicked()
            {
                ui.send(Command::Reveal(place.clone()));
            }
        }
    });
}

/// Whether it lies in a test that is statements, which no file holds.
fn is_typed(place: &Place) -> bool {
    place.file.extension().is_none()
}

fn address(place: &Place) -> String {
    if is_typed(place) {
        return format!("the test: {}", place.code.trim());
    }
    format!("{}, line {}", file_name(&place.file), place.line)
}
