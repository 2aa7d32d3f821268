//! The page before a project is open.

use std::path::PathBuf;

use eframe::egui::{
    CentralPanel, CornerRadius, Frame, Image, Key, Label, Margin, Panel, Rect, RichText, Role, ScrollArea, Sense,
    Stroke, StrokeKind, TextureHandle, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use include_dir::{Dir, include_dir};
use mat2cuda_core::{Error, Example, examples};

use super::path_row;
use crate::gui::command::{Command, Destination, SendCommand};
use crate::gui::machine::Machine;
use crate::gui::picker::Purpose;
use crate::gui::theme::{self, CARD_RADIUS, PAGE_MARGIN};
use crate::gui::widgets::{Button, UiExt, field, prose, smaller, texture};
use crate::gui::{Environment, file_name, icons, messages};

/// A picture for each example, named after its folder.
static PICTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/examples");

const GAP: f32 = 14.0;

#[derive(Default)]
pub struct StartPage {
    /// Why the last file could not be opened.
    pub error: Option<Error>,
    typed: String,
    cards: Option<Vec<(Example, Option<TextureHandle>)>>,
}

impl StartPage {
    pub fn show(&mut self, ui: &mut Ui, machine: &mut Machine, recent: &[PathBuf], environment: &Environment) {
        let frame = Frame::NONE.fill(ui.tokens().canvas);
        Panel::right("sidebar").resizable(false).exact_size(350.0).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).content_margin(PAGE_MARGIN).show(ui, |ui| {
                recent_projects(ui, recent, environment);
                ui.section("This machine");
                ui.add_space(2.0);
                machine.show(ui);
            });
        });
        CentralPanel::default().frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).content_margin(Margin::symmetric(36, 26)).show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(1100.0));
                self.welcome(ui, environment);
                ui.add_space(12.0);
                self.examples(ui, environment);
            });
        });
    }

    fn welcome(&mut self, ui: &mut Ui, environment: &Environment) {
        ui.label(RichText::new("From a MATLAB function to fast CUDA").font(theme::bold(26.0)));
        ui.help(
            "A project starts from a function's `.m` file, which you can also drop here. You need neither MATLAB nor a GPU.",
        );
        ui.add_space(6.0);
        ui.row(|ui| {
            ui.command_button(Button::new("New project").icon(icons::ADD).primary(true), Command::Pick(Purpose::New));
            ui.command_button(Button::new("Open a project").icon(icons::OPEN), Command::Pick(Purpose::Open));
            let hint = "or type the path of a .m or .prj file";
            let path = field(ui, "Path to open", &mut self.typed, hint, ui.available_width() - 68.0);
            let entered = path.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let usable = !self.typed.trim().is_empty();
            if ui.at_right(|ui| ui.add_enabled(usable, Button::new("Open"))).clicked() || (entered && usable) {
                ui.send(Command::Leave(Destination::File(environment.expand(&self.typed))));
            }
        });
        if let Some(error) = &self.error {
            messages::banner(ui, error);
        }
    }

    fn examples(&mut self, ui: &mut Ui, environment: &Environment) {
        let cards = self.cards.get_or_insert_with(|| {
            let picture = |name: &str| texture(ui, name, PICTURES.get_file(format!("{name}.png"))?.contents());
            examples().into_iter().map(|example| (example.clone(), picture(&example.name))).collect()
        });
        ui.horizontal(|ui| {
            ui.bold("Examples");
            ui.caption(&format!("Opening one copies it to {}", environment.shorten(&environment.examples())));
        });
        let columns = ((ui.available_width() + GAP) / (250.0 + GAP)).floor().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in cards.chunks(columns as usize) {
            ui.horizontal(|ui| row.iter().for_each(|(example, picture)| card(ui, example, picture.as_ref(), width)));
        }
    }
}

fn card(ui: &mut Ui, example: &Example, picture: Option<&TextureHandle>, width: f32) {
    const PICTURE_HEIGHT: f32 = 140.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT + 76.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open the example {}", example.name)));
    let tokens = ui.tokens();
    ui.painter().rect_filled(rect, CARD_RADIUS, tokens.surface);
    let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + PICTURE_HEIGHT);
    if let Some(picture) = picture {
        let seen = top.size() / picture.resolution_vec2();
        let middle = Rect::from_center_size(pos2(0.5, 0.5), seen / seen.max_elem());
        let corners = CornerRadius { nw: CARD_RADIUS, ne: CARD_RADIUS, sw: 0, se: 0 };
        Image::new(picture).uv(middle).corner_radius(corners).paint_at(ui, top);
    }
    let mut text = ui.new_child(UiBuilder::new().max_rect(bottom.shrink(12.0)).layout(Default::default()));
    text.spacing_mut().item_spacing.y = 3.0;
    text.bold(&example.name);
    let mut summary = smaller(prose(&example.summary, tokens.text_weak));
    summary.wrap.max_rows = 2;
    text.add(Label::new(summary).wrap());
    let outline = if response.hovered() { Stroke::new(1.5, tokens.link) } else { tokens.hairline() };
    ui.painter().rect_stroke(rect, CARD_RADIUS, outline, StrokeKind::Inside);
    ui.focus_ring(&response);
    if response.clicked() {
        ui.send(Command::Leave(Destination::Example(example.clone())));
    }
}

fn recent_projects(ui: &mut Ui, recent: &[PathBuf], environment: &Environment) {
    if recent.is_empty() {
        return;
    }
    ui.section("Recent projects");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for project in recent {
            let (name, folder) = (file_name(project), environment.shorten(project.parent().unwrap_or(project)));
            if ui.list_item(&format!("Reopen {name}"), false, |ui| path_row(ui, &name, &folder)).clicked() {
                ui.send(Command::Leave(Destination::File(project.clone())));
            }
        }
    });
}
