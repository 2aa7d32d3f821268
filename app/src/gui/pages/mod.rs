//! The start page, and one page for each step.

mod check;
mod define;
mod finish;
mod generate;
mod profile;
mod select;
mod start;
mod type_table;

use eframe::egui::{CentralPanel, Frame, Key, Margin, Panel, Response, ScrollArea, Ui};
use mat2cuda_core::Step;

use super::command::{Command, SendCommand};
use super::machine::Machine;
use super::picker::Purpose;
use super::session::{Action, Session, Status};
use super::theme::PAGE_MARGIN;
use super::widgets::{Button, Tone, UiExt, field};
use super::{Environment, icons};
pub use profile::RecordingPage;
pub use start::StartPage;

/// The page's controls, with the workbench beside them, or under them where it needs the whole width.
pub fn show(ui: &mut Ui, session: &mut Session, machine: &mut Machine, environment: &Environment) {
    let (step, tokens) = (session.project.step, ui.tokens());
    let frame = Frame::NONE.fill(tokens.canvas);
    if matches!(step, Step::Generate | Step::Profile) {
        Panel::top("controls").show_separator_line(false).frame(header_frame(ui)).show(ui, |ui| match step {
            Step::Profile => profile::show(ui, session, machine),
            _ => generate::show(ui, session, machine),
        });
    } else {
        let width = if matches!(step, Step::Define | Step::Finish) { 576.0 } else { 400.0 };
        Panel::left("controls").resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(step as u8).auto_shrink(false).content_margin(PAGE_MARGIN);
            area.show(ui, |ui| match step {
                Step::Select => select::show(ui, session, environment),
                Step::Readiness => select::show_readiness(ui, session),
                Step::Define => define::show(ui, session),
                Step::Check => check::show(ui, session, machine),
                Step::Generate | Step::Finish | Step::Profile => finish::show(ui, session, environment),
            });
        });
    }
    let problems = session.problems();
    CentralPanel::default().frame(Frame::NONE.fill(tokens.well)).show(ui, |ui| {
        session.workbench.show(ui, step, &session.sources, &problems);
    });
}

/// For controls that stand above the workbench.
fn header_frame(ui: &Ui) -> Frame {
    Frame::NONE.fill(ui.tokens().canvas).inner_margin(Margin { bottom: 4, top: 14, ..Margin::same(PAGE_MARGIN) })
}

/// It stands out until its step is done, and says why when it cannot be pressed.
fn action_button(ui: &mut Ui, session: &Session, action: Action, icon: &str) -> Response {
    let is_main = Action::of(session.project.step) == Some(action);
    let pending = is_main && session.status(action.step()) != Status::Done;
    let (button, obstacle) = (Button::new(action.label()).icon(icon).primary(pending), session.obstacle(action));
    let command = if is_main { Command::Proceed } else { Command::Run(action) };
    let response = ui.add_enabled_ui(obstacle.is_none(), |ui| ui.command_button(button, command)).inner;
    obstacle.into_iter().fold(response, |response, why| response.on_disabled_hover_text(why))
}

/// Enter in it starts the page's action.
fn test_field(ui: &mut Ui, session: &mut Session) {
    ui.bold("Test");
    let hint = format!("{0}_test.m, or a call such as {0}(…)", session.project.name());
    ui.row(|ui| {
        let response = field(ui, "Test script or call", &mut session.project.test, &hint, ui.available_width() - 86.0);
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            ui.send(Command::Proceed);
        }
        ui.at_right(|ui| ui.command_button(Button::new("Browse"), Command::Pick(Purpose::Test)));
    });
}

/// Says so if the step's last run stopped, or is out of date.
fn status_banner(ui: &mut Ui, session: &Session, step: Step, what: &str) {
    if session.stopped(step) {
        ui.banner(
            Tone::Bad,
            &format!("{what} stopped at a problem"),
            "Problems, on the right, says what to do. Saving an edit tries again.",
        );
    } else if session.status(step) == Status::OutOfDate {
        ui.banner(Tone::Warning, "Out of date", "The code, the test or the settings have changed since this step ran.");
    }
}

fn path_row(ui: &mut Ui, title: &str, detail: &str) {
    ui.with_icon((icons::FILE, ui.tokens().text_weak), |ui| {
        ui.label(title);
        ui.caption(detail);
    });
}
