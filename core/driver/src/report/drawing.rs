//! A picture as a few shapes, which SVG, PDF, a bitmap and the wizard can all draw. Lengths run from the top left.

use mat2cuda_compile::metrics::Line;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<(Shape, Ink)>,
    pub targets: Vec<Target>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Left, top, width and height.
    Box([f32; 4]),
    Stroke {
        from: [f32; 2],
        to: [f32; 2],
        width: f32,
    },
    Dot {
        at: [f32; 2],
        radius: f32,
    },
    /// `at` is halfway up the line of text.
    Text {
        at: [f32; 2],
        size: f32,
        anchor: Anchor,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Colours, by role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Text,
    Faint,
    Rule,
    /// For text on any of those below.
    Reversed,
    Kernel,
    Library,
    Copy,
    Host,
}

/// A part that says more when it is pointed at.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub area: [f32; 4],
    pub text: String,
    pub line: Option<Line>,
}

impl Ink {
    /// On white paper.
    pub fn rgb(self) -> [u8; 3] {
        let colors: [u32; 8] = [0x191c22, 0x666e7c, 0xdfe2e8, 0xffffff, 0x128a4c, 0x7548dc, 0x1673cc, 0xc8741a];
        let [_, rgb @ ..] = colors[self as usize].to_be_bytes();
        rgb
    }
}

pub(super) const TEXT_SIZE: f32 = 12.0;

impl Drawing {
    pub(super) fn new(width: f32, height: f32) -> Drawing {
        Drawing { width, height, ..Drawing::default() }
    }

    pub(super) fn fill(&mut self, area: [f32; 4], ink: Ink) {
        self.shapes.push((Shape::Box(area), ink));
    }

    pub(super) fn stroke(&mut self, from: [f32; 2], to: [f32; 2], width: f32, ink: Ink) {
        self.shapes.push((Shape::Stroke { from, to, width }, ink));
    }

    pub(super) fn dashes(&mut self, from: [f32; 2], to: [f32; 2], ink: Ink) {
        let dashes = ((to[0] - from[0]).hypot(to[1] - from[1]) / 9.0).ceil();
        let along = |part: f32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part / dashes);
        (0..dashes as u16).map(f32::from).for_each(|dash| self.stroke(along(dash), along(dash + 0.55), 1.0, ink));
    }

    pub(super) fn label(&mut self, at: [f32; 2], anchor: Anchor, text: impl Into<String>, ink: Ink) {
        self.shapes.push((Shape::Text { at, size: TEXT_SIZE, anchor, text: text.into() }, ink));
    }
}

/// In Helvetica. Other faces of the same size are up to a tenth wider.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let thousandths = |character: char| match character {
        'i' | 'j' | 'l' | '\'' => 222.0,
        ' ' | '!' | ',' | '.' | '/' | ':' | ';' | 'I' | '[' | ']' | 'f' | 't' | '|' => 278.0,
        '(' | ')' | '-' | 'r' | '"' | '*' | '{' | '}' => 333.0,
        'J' | 'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 500.0,
        '+' | '<' | '=' | '>' | '~' | 'F' | 'T' | 'Z' => 600.0,
        '%' | 'M' | 'W' | 'm' | '@' => 860.0,
        'w' | 'A'..='Z' => 710.0,
        _ => 556.0,
    };
    text.chars().map(thousandths).sum::<f32>() * size / 1000.0
}
