//! The colours of a figure that its script did not choose.

use mat2cuda_core::figure::Color;

pub type Rgb = [u8; 3];

/// The colours of everything but the data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub paper: Rgb,
    pub text: Rgb,
    pub frame: Rgb,
    pub grid: Rgb,
}

impl Ink {
    /// For files.
    pub const PRINT: Ink = Ink { paper: [255; 3], text: [34; 3], frame: [140; 3], grid: [230; 3] };
}

/// The colour of the n-th series; each reads on dark and light paper.
pub fn series(index: usize) -> Rgb {
    const CYCLE: [Rgb; 7] =
        [[56, 130, 235], [236, 120, 48], [46, 168, 110], [168, 96, 220], [216, 170, 30], [40, 178, 200], [224, 72, 96]];
    CYCLE[index % CYCLE.len()]
}

pub fn bytes(color: Color) -> Rgb {
    color.map(|channel| (channel * 255.0).round() as u8)
}

/// Turns values into colours.
#[derive(Clone)]
pub struct ColorMap {
    colors: Vec<Rgb>,
    pub range: [f64; 2],
}

impl ColorMap {
    /// With no colours, the map runs from dark violet through teal to yellow, ever lighter.
    pub fn new(colors: &[Color], range: [f64; 2]) -> Self {
        const STOPS: [Color; 5] =
            [[0.27, 0.0, 0.33], [0.23, 0.32, 0.55], [0.13, 0.57, 0.55], [0.37, 0.79, 0.38], [0.99, 0.91, 0.14]];
        let blend = |step: usize| {
            let (from, to, part) = (STOPS[step / 64], STOPS[step / 64 + 1], (step % 64) as f32 / 64.0);
            bytes([0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * part))
        };
        let colors =
            if colors.is_empty() { (0..256).map(blend).collect() } else { colors.iter().copied().map(bytes).collect() };
        ColorMap { colors, range }
    }

    /// NaN takes the first colour, as in MATLAB.
    pub fn color(&self, value: f64) -> Rgb {
        self.at((value - self.range[0]) / (self.range[1] - self.range[0]))
    }

    pub fn at(&self, fraction: f64) -> Rgb {
        self.colors[((fraction * self.colors.len() as f64) as usize).min(self.colors.len() - 1)]
    }
}
