//! A figure on screen, with zoom, pan and the value under the pointer.

use std::cell::RefCell;
use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Align, Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use mat2cuda_core::figure::Figure;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontTransform,
};

use super::theme;
use super::widgets::UiExt;
use crate::figures::{self, Area, Ink, Panel, Plot, Point};

/// Backend units to a point.
const UNITS: f32 = 8.0;

pub struct FigureView {
    pub name: String,
    pub plot: Plot,
    /// Whether its panels zoom and pan as one.
    linked: bool,
    picture: Option<Picture>,
}

/// What was drawn, kept until the size, the theme or the view changes.
struct Picture {
    key: (Rect, f32, Ink),
    backdrops: Vec<(Rect, TextureHandle)>,
    marks: Vec<Mark>,
}

/// Text is laid out afresh each frame, because egui may rebuild its glyph atlas.
enum Mark {
    Shape(Shape),
    Text { at: Pos2, text: String, size: f32, color: Color32, anchor: Align, upright: bool },
}

impl FigureView {
    pub fn new(name: String, figure: Figure, linked: bool) -> Self {
        FigureView { name, plot: Plot::new(figure), linked, picture: None }
    }

    pub fn is_zoomed(&self) -> bool {
        self.plot.panels.iter().any(Panel::is_zoomed)
    }

    pub fn reset_view(&mut self) {
        self.plot.panels.iter_mut().for_each(Panel::reset_view);
        self.picture = None;
    }

    /// Fills the space left, and gives the value under the pointer.
    pub fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Figure, true, format!("Picture of {}", self.name)));
        let areas = self.plot.layout(point(rect.size()));
        let locate = |at: Option<Pos2>| {
            let at = point(at? - rect.min);
            Some((areas.iter().position(|area| area.contains(at))?, at))
        };
        let pointed = locate(response.hover_pos());
        let grabbed = locate(ui.input(|input| input.pointer.press_origin())).filter(|_| response.dragged());
        if let Some((panel, at)) = grabbed.or(pointed) {
            self.navigate(ui, &response, panel, areas[panel], at);
        }

        let key = (rect, ui.pixels_per_point(), ui.tokens().ink());
        let picture = self.picture.take().filter(|picture| picture.key == key);
        self.picture.insert(picture.unwrap_or_else(|| Picture::new(ui, &self.plot, key))).paint(&ui.painter_at(rect));
        pointed.map(|(panel, at)| self.plot.panels[panel].read_out(areas[panel], at))
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, index: usize, area: Area, at: Point) {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        if response.double_clicked() {
            self.reset_view();
        } else if factor != 1.0 || response.drag_delta() != Vec2::ZERO {
            let moved = if self.linked { &mut self.plot.panels[..] } else { &mut self.plot.panels[index..=index] };
            moved.iter_mut().for_each(|panel| panel.move_view(area, at, factor.into(), point(response.drag_delta())));
            self.picture = None;
        }
    }
}

impl Picture {
    fn new(ui: &Ui, plot: &Plot, key: (Rect, f32, Ink)) -> Self {
        let (rect, pixels_per_point, ink) = key;
        let largest = ui.input(|input| input.max_texture_side) as f32;
        let backdrop = |(panel, area): (&Panel, Area)| {
            let corner = |x: f64, y: f64| rect.min + vec2(x as f32, y as f32);
            let place = Rect::from_min_max(corner(area.left, area.top), corner(area.right, area.bottom));
            let size = (place.size() * pixels_per_point).round().clamp(Vec2::splat(1.0), Vec2::splat(largest));
            let pixels = panel.backdrop(size.x as u32, size.y as u32)?;
            let image = ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &pixels);
            Some((place, ui.load_texture("figure", image, TextureOptions::NEAREST)))
        };
        let backdrops = plot.panels.iter().zip(plot.layout(point(rect.size()))).filter_map(backdrop).collect();
        let marks = RefCell::default();
        let drawn = figures::draw(plot, Recorder { rect, marks: &marks }, UNITS.into(), 0.0, ink);
        let mut marks = marks.into_inner();
        if let Err(text) = drawn {
            let color = ui.tokens().error;
            marks.push(Mark::Text {
                at: rect.center(),
                text,
                size: 13.0,
                color,
                anchor: Align::Center,
                upright: false,
            });
        }
        Picture { key, backdrops, marks }
    }

    fn paint(&self, painter: &Painter) {
        for (place, texture) in &self.backdrops {
            painter.image(texture.id(), *place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        for mark in &self.marks {
            painter.add(match mark {
                Mark::Shape(shape) => shape.clone(),
                Mark::Text { at, text, size, color, anchor, upright } => {
                    let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(*size), *color);
                    let place = Align2([*anchor, Align::Center]).anchor_size(*at, galley.size());
                    let angle = if *upright { -FRAC_PI_2 } else { 0.0 };
                    TextShape::new(place.min, galley, *color).with_angle_and_anchor(angle, Align2::CENTER_CENTER).into()
                }
            });
        }
    }
}

/// The plotters backend that draws in egui's shapes.
struct Recorder<'a> {
    rect: Rect,
    marks: &'a RefCell<Vec<Mark>>,
}

type Recorded = Result<(), DrawingErrorKind<Infallible>>;

impl Recorder<'_> {
    fn at(&self, (x, y): BackendCoord) -> Pos2 {
        self.rect.min + vec2(x as f32, y as f32) / UNITS
    }

    fn record(&self, mark: Mark) -> Recorded {
        self.marks.borrow_mut().push(mark);
        Ok(())
    }
}

/// Figures fill all their rectangles and circles, so outlines come as paths.
impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        ((self.rect.width() * UNITS) as u32, (self.rect.height() * UNITS) as u32)
    }

    fn ensure_prepared(&mut self) -> Recorded {
        Ok(())
    }

    fn present(&mut self) -> Recorded {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, ink: BackendColor) -> Recorded {
        self.draw_circle(at, 1, &ink, true)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, _: bool) -> Recorded {
        let rect = Rect::from_two_pos(self.at(from), self.at(to));
        self.record(Mark::Shape(Shape::rect_filled(rect, 0, color(style.color()))))
    }

    fn draw_circle<S: BackendStyle>(&mut self, center: BackendCoord, radius: u32, style: &S, _: bool) -> Recorded {
        self.record(Mark::Shape(Shape::circle_filled(self.at(center), radius as f32 / UNITS, color(style.color()))))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Recorded {
        let stroke = Stroke::new(style.stroke_width() as f32 / UNITS, color(style.color()));
        self.record(Mark::Shape(Shape::line(path.into_iter().map(|point| self.at(point)).collect(), stroke)))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Recorded {
        self.record(Mark::Text {
            at: self.at(at),
            text: text.into(),
            size: (style.size() / figures::LINE_PER_EM) as f32 / UNITS,
            color: color(style.color()),
            anchor: match style.anchor().h_pos {
                HPos::Left => Align::Min,
                HPos::Center => Align::Center,
                HPos::Right => Align::Max,
            },
            upright: matches!(style.transform(), FontTransform::Rotate270),
        })
    }
}

fn color(color: BackendColor) -> Color32 {
    theme::from_rgb(color.rgb.into())
}

fn point(offset: Vec2) -> Point {
    (offset.x.into(), offset.y.into())
}
