//! A report's chart, which says more under the pointer. A timeline also zooms and pans.

use std::ops::Range;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use mat2cuda_core::Line;
use mat2cuda_core::report::{Anchor, Chart, Ink, Shape};

use crate::gui::command::{Command, SendCommand};
use crate::gui::icons;
use crate::gui::picker::Purpose;
use crate::gui::theme::Tokens;
use crate::gui::widgets::{Button, UiExt};

const WHOLE: Range<f64> = 0.0..1.0;
const NARROWEST: f64 = 1e-6;

/// Gives the line of the part that was clicked.
pub fn show(ui: &mut Ui, chart: &Chart) -> Option<Line> {
    let (id, width) = (ui.make_persistent_id(chart.title), ui.available_width());
    let (mut window, axis) = (ui.data(|data| data.get_temp(id)).unwrap_or(WHOLE), chart.time_axis(width));
    ui.row(|ui| {
        ui.bold(chart.title);
        if axis.is_some() {
            ui.caption("Ctrl and the wheel zoom, dragging pans, and a click shows the line.");
        }
        ui.at_right(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for extension in ["png", "svg"] {
                let label = extension.to_uppercase();
                let export = Command::Pick(Purpose::Chart(chart.title, extension));
                ui.command_button(Button::new(&label).icon(icons::DOWNLOAD).quiet(), export);
            }
            if axis.is_some() && ui.add(Button::icon_only(icons::ADD, "Zoom in")).clicked() {
                window = moved(&window, 0.5, 2.0, 0.0);
            }
            if window != WHOLE && ui.add(Button::icon_only(icons::FIT, "Show the whole call")).clicked() {
                window = WHOLE;
            }
        });
    });
    let drawing = chart.draw(width, window.clone());
    let (rect, response) = ui.allocate_exact_size(vec2(width, drawing.height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Chart: {}", chart.title)));
    drawing.shapes.iter().for_each(|(shape, ink)| paint(ui, rect.min, shape, color(*ink, ui.tokens())));
    let window = axis.map_or(WHOLE, |axis| steered(ui, &response, &window, axis));
    ui.data_mut(|data| data.insert_temp(id, window));

    let pointer = response.hover_pos()?;
    let target = drawing.targets.iter().rfind(|target| area(rect.min, target.area).expand(1.5).contains(pointer))?;
    response.on_hover_ui_at_pointer(|ui| drop(ui.label(&target.text))).clicked().then(|| target.line.clone())?
}

fn steered(ui: &Ui, response: &Response, window: &Range<f64>, axis: Range<f32>) -> Range<f64> {
    let Some(pointer) = response.hover_pos() else { return window.clone() };
    let share = |length: f32| f64::from(length / (axis.end - axis.start));
    let (zoom, dragged) = (ui.input(|input| input.zoom_delta()), response.drag_delta().x);
    if zoom == 1.0 && dragged == 0.0 {
        return window.clone();
    }
    moved(window, share(pointer.x - response.rect.left() - axis.start), zoom.into(), share(dragged))
}

/// Zooms about the point this far along the window, and shifts by a share of it.
fn moved(window: &Range<f64>, about: f64, zoom: f64, shift: f64) -> Range<f64> {
    let before = window.end - window.start;
    let length = (before / zoom).clamp(NARROWEST, 1.0);
    let start = (window.start + about * (before - length) - shift * length).clamp(0.0, 1.0 - length);
    start..start + length
}

fn area(origin: Pos2, [x, y, width, height]: [f32; 4]) -> Rect {
    Rect::from_min_size(origin + vec2(x, y), vec2(width, height))
}

fn paint(ui: &Ui, origin: Pos2, shape: &Shape, color: Color32) {
    let (painter, point) = (ui.painter(), |[x, y]: [f32; 2]| origin + vec2(x, y));
    match *shape {
        Shape::Box(own) => _ = painter.rect_filled(area(origin, own), 2, color),
        Shape::Stroke { from, to, width } => {
            _ = painter.line_segment([point(from), point(to)], Stroke::new(width, color))
        }
        Shape::Dot { at, radius } => _ = painter.circle_filled(point(at), radius, color),
        Shape::Text { at, size, anchor, ref text } => {
            let align = match anchor {
                Anchor::Start => Align2::LEFT_CENTER,
                Anchor::Middle => Align2::CENTER_CENTER,
                Anchor::End => Align2::RIGHT_CENTER,
            };
            painter.text(point(at), align, text, FontId::proportional(size), color);
        }
    }
}

fn color(ink: Ink, tokens: &Tokens) -> Color32 {
    match ink {
        Ink::Text => tokens.text,
        Ink::Faint => tokens.text_weak,
        Ink::Rule => tokens.border,
        Ink::Reversed => tokens.well,
        Ink::Kernel => tokens.good,
        Ink::Library => tokens.library,
        Ink::Copy => tokens.link,
        Ink::Host => tokens.warning,
    }
}
