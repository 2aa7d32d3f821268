//! The bar of steps along the top of the window, and the bar with progress, Back and Next along the bottom.

use eframe::egui::{
    Align, Align2, Frame, Image, Layout, Margin, Panel, Rect, RichText, Role, Sense, Stroke, TextureHandle, Theme, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};
use mat2cuda_core::Step;

use super::command::{Command, Destination, SendCommand};
use super::session::{Session, Status};
use super::theme::{self, RADIUS};
use super::widgets::{Button, Tone, UiExt, sentence};
use super::{TITLE, file_name, icons};

const HEIGHT: f32 = 52.0;
/// In less width the longest bar of steps would touch the title.
const ROOM_FOR_TITLE: f32 = 1080.0;
const CONNECTOR: f32 = 14.0;
/// What a step takes besides its name: the disc and the padding.
const STEP_EXTRA: f32 = 48.0;

fn frame(ui: &Ui) -> Frame {
    Frame::NONE.fill(ui.tokens().surface).inner_margin(Margin::symmetric(theme::PAGE_MARGIN, 0))
}

pub fn top(ui: &mut Ui, logo: Option<&TextureHandle>, session: Option<&Session>) {
    Panel::top("top bar").exact_size(HEIGHT).frame(frame(ui)).show(ui, |ui| {
        let whole = ui.max_rect();
        ui.horizontal_centered(|ui| {
            if let Some(logo) = logo {
                ui.add(Image::new((logo.id(), vec2(24.0, 24.0))).alt_text("Logo"));
            }
            if whole.width() >= ROOM_FOR_TITLE
                || session.is_none_or(|session| !session.steps().contains(&Step::Readiness))
            {
                ui.label(RichText::new(TITLE).font(theme::bold(15.0)));
            }
            if let Some(session) = session {
                step_bar(ui, whole, session);
            }
            ui.at_right(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let (icon, name) =
                    if ui.theme() == Theme::Dark { (icons::LIGHT, "Light theme") } else { (icons::DARK, "Dark theme") };
                ui.command_button(Button::icon_only(icon, name), Command::ToggleTheme);
                if session.is_some() {
                    ui.command_button(Button::icon_only(icons::SETTINGS, "Settings"), Command::ShowSettings);
                    ui.command_button(Button::icon_only(icons::HOME, "Start page"), Command::Leave(Destination::Start));
                }
            });
        });
    });
}

fn step_bar(ui: &mut Ui, whole: Rect, session: &Session) {
    let steps = session.steps();
    let width_of =
        |step: &Step| ui.painter().layout_no_wrap(name(*step).into(), theme::body(), ui.tokens().text).size().x;
    let widths: Vec<f32> = steps.iter().map(|step| (width_of(step) + STEP_EXTRA).ceil()).collect();
    let total = widths.iter().sum::<f32>() + CONNECTOR * (steps.len() - 1) as f32;
    let place = Rect::from_center_size(whole.center(), vec2(total, HEIGHT));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    for (index, (step, width)) in steps.into_iter().zip(widths).enumerate() {
        if index > 0 {
            let (_, gap) = ui.allocate_space(vec2(CONNECTOR, 1.0));
            ui.painter().hline(gap.x_range().shrink(3.0), gap.center().y, Stroke::new(1.0, ui.tokens().border_strong));
        }
        step_button(&mut ui, session, step, index + 1, width);
    }
}

fn step_button(ui: &mut Ui, session: &Session, step: Step, number: usize, width: f32) {
    let (tokens, status, current) = (ui.tokens(), session.status(step), session.project.step == step);
    let (state, sign) = match status {
        Status::ToDo => ("to do", None),
        Status::Running => ("running", None),
        Status::Done => ("done", Some((icons::CHECK, tokens.good))),
        Status::Failed => ("failed", Some((icons::CLOSE, tokens.error))),
        Status::OutOfDate => ("out of date", Some((icons::REFRESH, tokens.warning))),
    };
    let description = format!("{}: {state}", name(step));
    let (rect, response) = ui.allocate_exact_size(vec2(width, 34.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, current, &description));
    if current || response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, tokens.control);
    }
    let disc = pos2(rect.left() + 19.0, rect.center().y);
    let text_color = if current { tokens.text } else { tokens.text_weak };
    if let Some((icon, color)) = sign {
        ui.painter().circle_filled(disc, 10.0, color.gamma_multiply(0.2));
        ui.painter().text(disc, Align2::CENTER_CENTER, icon, theme::icon(13.0), color);
    } else if status == Status::Running {
        ui.paint_spinner(disc);
    } else {
        ui.painter().circle_filled(disc, 10.0, if current { tokens.accent } else { tokens.control_hovered });
        let color = if current { tokens.on_accent } else { tokens.text_weak };
        ui.painter().text(disc, Align2::CENTER_CENTER, number, theme::bold(11.0), color);
    }
    ui.painter().text(disc + vec2(17.0, 0.0), Align2::LEFT_CENTER, name(step), theme::body(), text_color);
    ui.focus_ring(&response);
    if response.on_hover_text(description).clicked() {
        ui.send(Command::Go(step));
    }
}

fn name(step: Step) -> &'static str {
    match step {
        Step::Select => "Select",
        Step::Readiness => "Readiness",
        Step::Define => "Input types",
        Step::Check => "Check",
        Step::Generate => "Generate",
        Step::Finish => "Finish",
        Step::Profile => "Profile",
    }
}

pub fn bottom(ui: &mut Ui, session: &Session) {
    Panel::bottom("bottom bar").exact_size(HEIGHT).frame(frame(ui)).show(ui, |ui| {
        ui.at_right(|ui| {
            if session.neighbour(1).is_some() {
                let done = session.status(session.project.step) == Status::Done;
                ui.command_button(Button::new("Next").icon_last(icons::NEXT).primary(done), Command::Next);
            } else {
                ui.command_button(Button::new("Close project"), Command::Leave(Destination::Start));
            }
            if session.neighbour(-1).is_some() {
                ui.command_button(Button::new("Back").icon(icons::BACK).quiet(), Command::Back);
            }
            ui.row(|ui| status(ui, session));
        });
    });
}

fn status(ui: &mut Ui, session: &Session) {
    if let Some(task) = session.running() {
        ui.command_button(Button::new("Cancel"), Command::Cancel);
        task.show_progress(ui);
    } else if let Some(error) = &session.saver.error {
        let (icon, color) = Tone::Bad.look(ui.tokens());
        ui.icon(icon, color);
        ui.prose(&format!("The project is not saved. {}", sentence(&error.messages[0].text)), color);
    } else {
        ui.icon(icons::SAVE, ui.tokens().text_faint);
        ui.caption(&format!("Saved in {}", file_name(&session.project.path)));
        if !session.news.is_empty() {
            ui.add_space(12.0);
            ui.label(&session.news);
        }
    }
}
