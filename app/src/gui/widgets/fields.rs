//! Inputs. Each has a name, for screen readers.

use eframe::egui::{
    Align2, ComboBox, Margin, Rect, Response, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, Widget, WidgetInfo, lerp,
    pos2, vec2,
};

use super::UiExt;
use crate::gui::icons;
use crate::gui::theme::{self, CONTROL_HEIGHT, RADIUS};

pub fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id_salt(name).font(theme::code()).hint_text(hint.to_owned());
    let edit = edit.margin(Margin::symmetric(8, 4)).align(Align2::LEFT_CENTER);
    ui.add_sized(vec2(width, CONTROL_HEIGHT), edit).accessible_name(name)
}

/// A field for a value that has a text form. While the text does not parse the field is red and says why;
/// whenever an edit parses, the new value is returned.
pub fn parsed_field<T>(
    ui: &mut Ui,
    name: &str,
    current: String,
    (hint, width): (&str, f32),
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    let id = ui.make_persistent_id(("draft", name));
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or(current);
    let response = field(ui, name, &mut text, hint, width);
    let parsed = parse(&text);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    if let Err(why) = &parsed {
        ui.painter().rect_stroke(response.rect, RADIUS, Stroke::new(1.5, ui.tokens().error), StrokeKind::Inside);
        response.show_tooltip_ui(|ui| ui.help(why));
    }
    parsed.ok().filter(|_| response.changed())
}

pub fn dropdown(ui: &mut Ui, name: &str, current: &str, width: f32, choices: impl FnOnce(&mut Ui)) {
    let chevron = |ui: &Ui, rect: Rect, _: &_, _| {
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::DOWN, theme::icon(14.0), ui.tokens().text_weak);
    };
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        choices(ui);
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        let menu = ComboBox::from_id_salt(name).width(width).selected_text(current).icon(chevron);
        menu.show_ui(ui, list).response.accessible_name(name);
    });
}

pub struct Switch<'a> {
    pub name: &'a str,
    pub on: &'a mut bool,
}

impl Widget for Switch<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, mut response) = ui.allocate_exact_size(vec2(34.0, 20.0), Sense::click());
        if response.clicked() {
            *self.on = !*self.on;
            response.mark_changed();
        }
        response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), *self.on, self.name));
        let (tokens, travel) = (ui.tokens(), ui.animate_bool(response.id, *self.on));
        ui.painter().rect_filled(rect, 10, tokens.border_strong.lerp_to_gamma(tokens.accent, travel));
        let knob = pos2(lerp(rect.left() + 10.0..=rect.right() - 10.0, travel), rect.center().y);
        ui.painter().circle_filled(knob, 7.5, tokens.on_accent);
        ui.focus_ring(&response);
        response
    }
}
