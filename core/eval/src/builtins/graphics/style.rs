//! Colours, line specifications and labels, as plotting commands spell them.

use mat2cuda_array::Value;

use crate::builtins::call::texts;
use crate::figure::{Color, LineStyle};

const COLORS: [(char, &str, Color); 8] = [
    ('r', "red", [1.0, 0.0, 0.0]),
    ('g', "green", [0.0, 1.0, 0.0]),
    ('b', "blue", [0.0, 0.0, 1.0]),
    ('c', "cyan", [0.0, 1.0, 1.0]),
    ('m', "magenta", [1.0, 0.0, 1.0]),
    ('y', "yellow", [1.0, 1.0, 0.0]),
    ('k', "black", [0.0; 3]),
    ('w', "white", [1.0; 3]),
];

/// A name, its letter, `#RRGGBB` or a row of three fractions.
pub fn color(value: &Value) -> Option<Color> {
    let Some(text) = value.as_text() else { return value.to_array().ok()?.elements::<f32>()[..].try_into().ok() };
    if let Some(digits) = text.strip_prefix('#') {
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        return Some([red, green, blue].map(|part| f32::from(part) / 255.0));
    }
    COLORS.iter().find(|(letter, name, _)| text == *name || text == letter.to_string()).map(|&(.., color)| color)
}

/// Such as `'r--o'`.
#[derive(Clone, Copy, Default)]
pub struct LineSpec {
    pub style: Option<LineStyle>,
    pub marker: Option<char>,
    pub color: Option<Color>,
}

impl LineSpec {
    pub fn parse(value: &Value) -> Option<Self> {
        let (mut text, mut spec) = (value.as_text()?, Self::default());
        let styles = [
            ("--", LineStyle::Dashed),
            ("-.", LineStyle::Dashed),
            (":", LineStyle::Dotted),
            ("-", LineStyle::Solid),
            ("none", LineStyle::None),
        ];
        if let Some((mark, style)) = styles.into_iter().find(|(mark, _)| text.contains(mark)) {
            (text, spec.style) = (text.replacen(mark, "", 1), Some(style));
        }
        for c in text.replace("square", "s").replace("diamond", "d").chars() {
            match COLORS.iter().find(|&&(letter, ..)| letter == c) {
                Some(&(.., color)) if spec.color.is_none() => spec.color = Some(color),
                None if spec.marker.is_none() && "o+*.x_|sd^v><ph".contains(c) => spec.marker = Some(c),
                _ => return None,
            }
        }
        Some(spec)
    }
}

/// A title or label: text, several lines of it, or a number.
pub fn label(value: &Value) -> String {
    texts(value).map(|lines| lines.join(" ")).or_else(|| value.as_f64().map(|x| x.to_string())).unwrap_or_default()
}

/// Two increasing numbers.
pub fn limits(value: &Value) -> Option<[f64; 2]> {
    let limits: [f64; 2] =
        value.to_array().ok().filter(|_| value.as_text().is_none())?.to_f64s()[..].try_into().ok()?;
    (limits[0] < limits[1]).then_some(limits)
}
