//! A drawing as SVG.

use super::escape;
use crate::report::{Anchor, Drawing, Ink, Shape, Target};

impl Drawing {
    pub fn to_svg(&self) -> String {
        svg(self, "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>", |_| String::new())
    }
}

/// `attributes` gives any more that a target should have. Each shape's class names its ink, for a style sheet.
pub(super) fn svg(drawing: &Drawing, backdrop: &str, attributes: impl Fn(&Target) -> String) -> String {
    let Drawing { width, height, .. } = drawing;
    let area = |[x, y, width, height]: [f32; 4]| {
        format!("x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"")
    };
    let shape = |(shape, ink): &(Shape, Ink)| {
        let [red, green, blue] = ink.rgb();
        let paint = format!("class=\"{ink:?}\" color=\"#{red:02x}{green:02x}{blue:02x}\" fill=\"currentColor\"");
        match shape {
            Shape::Box(own) => format!("<rect {} {paint}/>\n", area(*own)),
            Shape::Dot { at: [x, y], radius } => {
                format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {paint}/>\n")
            }
            Shape::Stroke { from: [x1, y1], to: [x2, y2], width } => {
                format!(
                    "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"currentColor\" stroke-width=\"{width}\" {paint}/>\n"
                )
            }
            Shape::Text { at: [x, y], size, anchor, text } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let (y, text) = (y + 0.35 * size, escape(text));
                format!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" text-anchor=\"{anchor}\" {paint}>{text}</text>\n"
                )
            }
        }
    };
    let target = |target: &Target| {
        format!(
            "<rect {} fill-opacity=\"0\"{}><title>{}</title></rect>\n",
            area(target.area),
            attributes(target),
            escape(&target.text)
        )
    };
    let body: String = drawing.shapes.iter().map(shape).chain(drawing.targets.iter().map(target)).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\">{backdrop}\n{body}</svg>\n"
    )
}
