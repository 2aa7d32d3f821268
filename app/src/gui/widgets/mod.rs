//! House widgets, which give every page the same look.

mod button;
mod fields;
mod words;

use std::f32::consts::TAU;

use eframe::egui::epaint::RectShape;
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{
    Align, Align2, Color32, ColorImage, Context, Frame, Id, Label, Layout, Margin, Modal, Panel, Pos2, Response,
    RichText, Role, Sense, Shape, Stroke, StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, UiBuilder,
    Vec2, WidgetInfo, vec2,
};

use super::icons;
use super::theme::{self, CARD_RADIUS, CONTROL_HEIGHT, RADIUS, Tokens};
pub use button::Button;
pub use fields::{Switch, dropdown, field, parsed_field};
pub use words::sentence;

/// How a piece of news should look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Note,
    Warning,
    Bad,
}

impl Tone {
    pub fn look(self, tokens: &Tokens) -> (&'static str, Color32) {
        match self {
            Tone::Good => (icons::PASSED, tokens.good),
            Tone::Note => (icons::INFO, tokens.link),
            Tone::Warning => (icons::WARNING, tokens.warning),
            Tone::Bad => (icons::ERROR, tokens.error),
        }
    }
}

pub trait UiExt {
    fn ui(&self) -> &Ui;
    fn ui_mut(&mut self) -> &mut Ui;

    fn tokens(&self) -> &'static Tokens {
        Tokens::of(self.ui().ctx().theme())
    }

    fn page_title(&mut self, title: &str, purpose: &str) {
        self.ui_mut().heading(title);
        self.help(purpose);
        self.ui_mut().add_space(6.0);
    }

    fn section(&mut self, title: &str) {
        self.ui_mut().add_space(6.0);
        self.bold(title);
    }

    fn bold(&mut self, text: &str) {
        self.ui_mut().label(RichText::new(text).font(theme::bold(13.5)));
    }

    fn help(&mut self, text: &str) {
        self.prose(text, self.tokens().text_weak);
    }

    fn caption(&mut self, text: &str) {
        let caption = smaller(prose(text, self.tokens().text_weak));
        self.ui_mut().label(caption);
    }

    /// Wrapped text, in which what stands between backticks is set as code.
    fn prose(&mut self, text: &str, color: Color32) {
        self.ui_mut().add(Label::new(prose(text, color)).wrap());
    }

    fn icon(&mut self, icon: &str, color: Color32) {
        let (_, rect) = self.ui_mut().allocate_space(vec2(18.0, 18.0));
        self.ui().painter().text(rect.center(), Align2::CENTER_CENTER, icon, theme::icon(16.0), color);
    }

    /// A name, with its figure at the right.
    fn measure(&mut self, name: &str, figure: &str) {
        self.ui_mut().horizontal(|ui| {
            ui.help(name);
            ui.at_right(|ui| ui.label(RichText::new(figure).font(theme::bold(14.5))));
        });
    }

    /// egui's own spinner redraws without pause, which takes the CPU from the work that it announces.
    fn paint_spinner(&self, center: Pos2) {
        const DOTS: u8 = 8;
        const TICK: f64 = 0.125;
        let ticks = (self.ui().input(|input| input.time) / TICK % f64::from(DOTS)).floor() as f32;
        for dot in (0..DOTS).map(f32::from) {
            let at = center + 6.5 * Vec2::angled((dot + ticks) * TAU / f32::from(DOTS));
            self.ui().painter().circle_filled(
                at,
                1.7,
                self.tokens().link.gamma_multiply((dot + 1.0) / f32::from(DOTS)),
            );
        }
        self.ui().request_repaint_after_secs(TICK as f32);
    }

    /// An icon with wrapped contents beside it.
    fn with_icon(&mut self, (icon, color): (&str, Color32), contents: impl FnOnce(&mut Ui)) {
        self.ui_mut().horizontal_top(|ui| {
            ui.icon(icon, color);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                contents(ui);
            });
        });
    }

    /// A row as high as a control, with everything centred on it.
    fn row<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let size = vec2(self.ui().available_width(), CONTROL_HEIGHT);
        self.ui_mut().allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents).inner
    }

    /// Fills the rest of a row from its right end.
    fn at_right<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui_mut().with_layout(Layout::right_to_left(Align::Center), contents).inner
    }

    /// A row along the top of a pane, with a line under it.
    fn toolbar(&mut self, contents: impl FnOnce(&mut Ui)) {
        let frame = Frame::NONE.inner_margin(Margin::symmetric(10, 5));
        Panel::top("toolbar").exact_size(CONTROL_HEIGHT + 11.0).frame(frame).show(self.ui_mut(), |ui| ui.row(contents));
    }

    /// Groups `Button::choice`s.
    fn segments(&mut self, contents: impl FnOnce(&mut Ui)) {
        let (tokens, ui) = (self.tokens(), self.ui_mut());
        let backdrop = ui.painter().add(Shape::Noop);
        let packed = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            contents(ui);
        };
        let rect = ui.scope(packed).response.rect;
        ui.painter().set(backdrop, RectShape::new(rect, RADIUS, tokens.surface, tokens.hairline(), StrokeKind::Inside));
    }

    fn card<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let tokens = self.tokens();
        let frame = Frame::NONE.fill(tokens.surface).stroke(tokens.hairline());
        full_width(self.ui_mut(), frame.corner_radius(CARD_RADIUS).inner_margin(14), contents)
    }

    fn banner(&mut self, tone: Tone, title: &str, detail: &str) {
        let (icon, color) = tone.look(self.tokens());
        let frame = Frame::NONE.fill(theme::wash(color)).corner_radius(CARD_RADIUS).inner_margin(12);
        full_width(self.ui_mut(), frame, |ui| {
            ui.with_icon((icon, color), |ui| {
                ui.bold(&title.replace('`', ""));
                if !detail.is_empty() {
                    ui.help(detail);
                }
            });
        });
    }

    /// Code with a button, named after `what`, that copies it.
    fn snippet(&mut self, what: &str, code: LayoutJob) {
        let tokens = self.tokens();
        let margin = Margin { left: 10, right: 4, top: 4, bottom: 4 };
        let frame = Frame::NONE.fill(tokens.well).stroke(tokens.hairline()).corner_radius(RADIUS).inner_margin(margin);
        full_width(self.ui_mut(), frame, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                ui.copy_button(what, || code.text.clone());
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let padded = Frame::NONE.inner_margin(Margin::symmetric(0, 4));
                    padded.show(ui, |ui| ui.add(Label::new(code).wrap().selectable(true)));
                });
            });
        });
    }

    /// A shell command, ready to copy.
    fn command_line(&mut self, what: &str, command: &str) {
        self.snippet(what, LayoutJob::simple(command.into(), theme::code(), self.tokens().text_weak, f32::INFINITY));
    }

    /// Shows a tick from the click until the pointer leaves.
    fn copy_button(&mut self, what: &str, text: impl FnOnce() -> String) {
        let ui = self.ui_mut();
        let id = ui.make_persistent_id(("copied", what));
        let copied = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let button =
            ui.add(Button::icon_only(if copied { icons::CHECK } else { icons::COPY }, &format!("Copy {what}")));
        if button.clicked() {
            ui.copy_text(text());
        }
        ui.data_mut(|data| data.insert_temp(id, button.clicked() || (copied && button.hovered())));
    }

    /// Says what will fill an area that is still empty.
    fn empty_state(&mut self, icon: &str, text: &str) {
        let (color, ui) = (self.tokens().text_faint, self.ui_mut());
        ui.add_space((ui.available_height() / 2.0 - 50.0).max(0.0));
        ui.vertical_centered(|ui| {
            let (_, rect) = ui.allocate_space(vec2(40.0, 40.0));
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, theme::icon(30.0), color);
            ui.set_max_width(ui.available_width().min(360.0));
            ui.help(text);
        });
    }

    /// Makes `contents` one button as wide as the layout, called `name`.
    fn list_item(&mut self, name: &str, chosen: bool, contents: impl FnOnce(&mut Ui)) -> Response {
        let (tokens, ui) = (self.tokens(), self.ui_mut());
        let backdrop = ui.painter().add(Shape::Noop);
        let padded = |ui: &mut Ui| full_width(ui, Frame::NONE.inner_margin(Margin::symmetric(8, 6)), contents);
        let response = ui.scope_builder(UiBuilder::new().sense(Sense::click()), padded).response;
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
        if chosen || response.hovered() {
            let fill = if chosen { theme::wash(tokens.link) } else { tokens.control };
            ui.painter().set(backdrop, Shape::rect_filled(response.rect, RADIUS, fill));
        }
        ui.focus_ring(&response);
        response
    }

    /// Shows where the keyboard is.
    fn focus_ring(&self, response: &Response) {
        if response.has_focus() {
            let stroke = Stroke::new(2.0, self.tokens().link);
            self.ui().painter().rect_stroke(response.rect, RADIUS, stroke, StrokeKind::Inside);
        }
    }
}

impl UiExt for Ui {
    fn ui(&self) -> &Ui {
        self
    }

    fn ui_mut(&mut self) -> &mut Ui {
        self
    }
}

fn full_width<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let stretched = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    frame.show(ui, stretched).inner
}

pub fn prose(text: &str, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, piece) in text.split('`').enumerate() {
        let font_id = if index % 2 == 0 { theme::body() } else { theme::code() };
        job.append(piece, 0.0, TextFormat { font_id, color, valign: Align::Center, ..TextFormat::default() });
    }
    job
}

pub fn smaller(mut text: LayoutJob) -> LayoutJob {
    text.sections.iter_mut().for_each(|section| section.format.font_id.size -= 1.5);
    text
}

/// A dialog with a title. Says whether it was dismissed.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&ctx.global_style()).corner_radius(CARD_RADIUS + 3).inner_margin(theme::PAGE_MARGIN);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.row(|ui| {
            ui.heading(title);
            if ui.at_right(|ui| ui.add(Button::icon_only(icons::CLOSE, "Close"))).clicked() {
                ui.close();
            }
        });
        contents(ui);
    });
    shown.should_close()
}

pub fn texture(ctx: &Context, name: &str, png: &[u8]) -> Option<TextureHandle> {
    let pixels = image::load_from_memory(png).ok()?.into_rgba8();
    let image = ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels);
    Some(ctx.load_texture(name, image, TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear))))
}
