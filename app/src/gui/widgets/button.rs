//! The wizard's one button, in its several looks.

use eframe::egui::{Align2, Color32, Response, Role, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, pos2, vec2};

use super::UiExt;
use crate::gui::theme::{self, CONTROL_HEIGHT, RADIUS};

const ICON_SIZE: f32 = 15.0;

#[must_use]
pub struct Button<'a> {
    label: &'a str,
    icon: Option<&'a str>,
    icon_last: bool,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Primary,
    Plain,
    Quiet,
    IconOnly,
    Choice(bool),
    Tab(bool),
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Button { label, icon: None, icon_last: false, look: Look::Plain }
    }

    /// `name` is its tooltip, and what a screen reader says.
    pub fn icon_only(icon: &'a str, name: &'a str) -> Self {
        Button { look: Look::IconOnly, ..Button::new(name).icon(icon) }
    }

    /// One of several, of which one is chosen.
    pub fn choice(label: &'a str, chosen: bool) -> Self {
        Button { look: Look::Choice(chosen), ..Button::new(label) }
    }

    pub fn tab(label: &'a str, chosen: bool) -> Self {
        Button { look: Look::Tab(chosen), ..Button::new(label) }
    }

    pub fn icon(self, icon: &'a str) -> Self {
        Button { icon: Some(icon), ..self }
    }

    pub fn icon_last(self, icon: &'a str) -> Self {
        Button { icon_last: true, ..self.icon(icon) }
    }

    /// Marks it as the thing to do next.
    pub fn primary(self, primary: bool) -> Self {
        if primary { Button { look: Look::Primary, ..self } } else { self }
    }

    pub fn quiet(self) -> Self {
        Button { look: Look::Quiet, ..self }
    }

    /// The fill and the colour of the text.
    fn colors(&self, ui: &Ui, hovered: bool) -> (Color32, Color32) {
        let tokens = ui.tokens();
        match (self.look, hovered) {
            (Look::Primary, false) => (tokens.accent, tokens.on_accent),
            (Look::Primary, true) => (tokens.accent_hovered, tokens.on_accent),
            (Look::Plain, false) => (tokens.control, tokens.text),
            (Look::Plain, true) => (tokens.control_hovered, tokens.text),
            (Look::Choice(true), _) => (theme::wash(tokens.link), tokens.link),
            (Look::Tab(true), _) | (Look::Tab(false), true) => (Color32::TRANSPARENT, tokens.text),
            (_, true) => (tokens.control, tokens.text),
            (_, false) => (Color32::TRANSPARENT, tokens.text_weak),
        }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let shown = if self.look == Look::IconOnly { "" } else { self.label };
        let text = ui.painter().layout_no_wrap(shown.into(), theme::body(), Color32::PLACEHOLDER);
        let icon_width = self.icon.map_or(0.0, |_| ICON_SIZE + if shown.is_empty() { 0.0 } else { 7.0 });
        let (padding, height) = match self.look {
            Look::IconOnly => (6.0, CONTROL_HEIGHT - 3.0),
            Look::Tab(_) => (8.0, CONTROL_HEIGHT + 6.0),
            _ => (12.0, CONTROL_HEIGHT),
        };
        let size = vec2((text.size().x + icon_width + 2.0 * padding).ceil(), height);
        let (rect, response) = ui.allocate_at_least(size, Sense::click());
        response.widget_info(|| match self.look {
            Look::Choice(chosen) => WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), chosen, self.label),
            Look::Tab(chosen) => WidgetInfo::selected(Role::Tab, ui.is_enabled(), chosen, self.label),
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });

        let (fill, color) = self.colors(ui, response.hovered());
        let painter = ui.painter();
        painter.rect_filled(rect, RADIUS, fill);
        if self.look == Look::Tab(true) {
            painter.hline(rect.x_range().shrink(padding), rect.bottom() - 1.0, Stroke::new(2.0, ui.tokens().link));
        } else if self.look == Look::Choice(true) {
            painter.rect_stroke(rect, RADIUS, Stroke::new(1.0, color.gamma_multiply(0.6)), StrokeKind::Inside);
        }
        let left = rect.left() + padding;
        let (icon_left, text_left) =
            if self.icon_last { (rect.right() - padding - ICON_SIZE, left) } else { (left, left + icon_width) };
        if let Some(icon) = self.icon {
            painter.text(pos2(icon_left, rect.center().y), Align2::LEFT_CENTER, icon, theme::icon(ICON_SIZE), color);
        }
        painter.galley(pos2(text_left, rect.center().y - text.size().y / 2.0), text, color);
        ui.focus_ring(&response);
        if self.look == Look::IconOnly { response.on_hover_text(self.label) } else { response }
    }
}
