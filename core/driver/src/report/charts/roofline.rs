//! Each kernel's rate against its operations per byte, under the card's ceilings. Both axes are logarithmic.

use crate::report::drawing::{Shape, TEXT_SIZE, text_width};
use crate::report::{Anchor, Drawing, Ink, Target, Unit};
use crate::steps::ratio;
use crate::{KernelFigures, Profile};

const HEIGHT: f32 = 430.0;
const LEFT: f32 = 62.0;
const TOP: f32 = 28.0;
const BOTTOM: f32 = HEIGHT - 104.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Roofline {
    /// GB/s, then FP32 and FP64 in GFLOP/s.
    measured: [f64; 3],
    data_sheet: [f64; 3],
    fused: bool,
    /// Each with its operations per byte, and its GFLOP/s.
    points: Vec<(KernelFigures, [f64; 2])>,
}

/// The decades that an axis covers.
struct Decades(i32, i32);

impl Decades {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Decades {
        let logs = values.filter(|value| value.is_normal()).map(|value| value.abs().log10().clamp(-6.0, 9.0));
        let (least, most) = (logs.clone().fold(9.0, f64::min), logs.fold(-6.0, f64::max));
        Decades((least - 0.1).floor() as i32, (most.max(least) + 0.1).ceil() as i32)
    }

    fn share(&self, value: f64) -> f32 {
        ((value.max(f64::MIN_POSITIVE).log10() - f64::from(self.0)) / f64::from(self.1 - self.0)).clamp(0.0, 1.0) as f32
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.0..=self.1)
            .map(|power| (10_f64.powi(power), format!("{:.1$}", 10_f64.powi(power), (-power).max(0) as usize)))
    }
}

impl Roofline {
    pub fn of(profile: &Profile, kernels: &[KernelFigures]) -> Roofline {
        let (card, sheet, [fp32, fp64]) = (&profile.ceilings, &profile.ceilings.data_sheet, profile.reachable_gflops());
        let point = |kernel: &KernelFigures| {
            let at = [kernel.bytes(), kernel.ms * 1e6].map(|per| ratio(kernel.operations.total(), per));
            at.iter().all(|value| value.is_normal()).then(|| (kernel.clone(), at))
        };
        Roofline {
            measured: [card.fill_gb_per_s.max(card.copy_gb_per_s), fp32, fp64],
            data_sheet: [sheet.memory_gb_per_s, sheet.fp32_gflops, sheet.fp64_gflops],
            fused: profile.recording.fused,
            points: kernels.iter().filter_map(point).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.points.is_empty() || !self.measured.iter().all(|rate| rate.is_normal())
    }

    pub(super) fn draw(&self, width: f32) -> Drawing {
        let (mut drawing, right) = (Drawing::new(width, HEIGHT), width - 22.0);
        let [memory, fp32, fp64] = self.measured;
        let of_points = |axis: usize| self.points.iter().map(move |point| point.1[axis]);
        let across = Decades::around(of_points(0).chain([fp64 / memory / 8.0, 8.0 * fp32 / memory]));
        let (least, most) = (10_f64.powi(across.0), 10_f64.powi(across.1));
        let up = Decades::around(of_points(1).chain([least * memory, self.data_sheet[1], fp32, fp64]));
        let at = |intensity, gflops| {
            [LEFT + across.share(intensity) * (right - LEFT), BOTTOM - up.share(gflops) * (BOTTOM - TOP)]
        };
        for (value, label) in across.ticks() {
            let [x, _] = at(value, 0.0);
            drawing.stroke([x, TOP], [x, BOTTOM], 1.0, Ink::Rule);
            drawing.label([x, BOTTOM + 13.0], Anchor::Middle, label, Ink::Faint);
        }
        for (value, label) in up.ticks() {
            let [_, y] = at(0.0, value);
            drawing.stroke([LEFT, y], [right, y], 1.0, Ink::Rule);
            drawing.label([LEFT - 7.0, y], Anchor::End, label, Ink::Faint);
        }
        drawing.label(
            [(LEFT + right) / 2.0, BOTTOM + 33.0],
            Anchor::Middle,
            "operations for each byte of memory traffic",
            Ink::Faint,
        );
        drawing.label([LEFT - 7.0, 9.0], Anchor::End, "GFLOP/s", Ink::Faint);

        let unfused = if self.fused { "" } else { ", without fused multiply-add" };
        let roofs = [
            ("memory", "", Unit::GbPerS, Ink::Copy),
            ("FP32", unfused, Unit::Gflops, Ink::Host),
            ("FP64", unfused, Unit::Gflops, Ink::Text),
        ];
        let ends = |rates: [f64; 3], roof: usize| match roof {
            0 => [at(least, least * rates[0]), at(rates[1] / rates[0], rates[1])],
            _ => [at(rates[roof] / rates[0], rates[roof]), at(most, rates[roof])],
        };
        for (roof, (name, how, unit, ink)) in roofs.into_iter().enumerate() {
            let ([from, to], [sheet_from, sheet_to]) = (ends(self.measured, roof), ends(self.data_sheet, roof));
            if self.data_sheet.iter().all(|rate| rate.is_normal()) {
                drawing.dashes(sheet_from, sheet_to, ink);
            }
            drawing.stroke(from, to, 2.0, ink);
            let label = format!(
                "{name}: {} measured{how}; dashed, the data sheet's {:.0}",
                unit.show(self.measured[roof]),
                self.data_sheet[roof]
            );
            let y = BOTTOM + 56.0 + 18.0 * roof as f32;
            drawing.stroke([LEFT, y], [LEFT + 22.0, y], 2.0, ink);
            drawing.label([LEFT + 30.0, y], Anchor::Start, label, Ink::Faint);
        }
        let dots = self.points.iter().map(|(_, [intensity, gflops])| at(*intensity, *gflops));
        let mut taken = dots.map(|[x, y]| [x - 5.0, y, 10.0]).collect();
        for (kernel, [intensity, gflops]) in &self.points {
            draw_point(&mut drawing, kernel, at(*intensity, *gflops), &mut taken);
        }
        drawing
    }
}

/// Its name goes at the first corner where no other name or dot is.
fn draw_point(drawing: &mut Drawing, kernel: &KernelFigures, [x, y]: [f32; 2], taken: &mut Vec<[f32; 3]>) {
    let ink = if kernel.launch.is_some() { Ink::Kernel } else { Ink::Library };
    drawing.shapes.push((Shape::Dot { at: [x, y], radius: 5.0 }, ink));
    let name = kernel.name.rsplit('_').next().unwrap_or_default();
    let width = 1.1 * text_width(name, TEXT_SIZE);
    let corners = [[x + 8.0, y + 9.0], [x - 8.0 - width, y - 9.0], [x + 8.0, y - 9.0], [x - 8.0 - width, y + 9.0]];
    let is_free = |&[left, middle]: &[f32; 2]| {
        let apart = |other: &[f32; 3]| {
            left > other[0] + other[2] || left + width < other[0] || (middle - other[1]).abs() > TEXT_SIZE
        };
        left + width < drawing.width && taken.iter().all(apart)
    };
    if let Some(at) = corners.into_iter().find(is_free) {
        taken.push([at[0], at[1], width]);
        drawing.label(at, Anchor::Start, name, ink);
    }
    let text = format!("{}: {}", kernel.name, kernel.verdict);
    drawing.targets.push(Target { area: [x - 7.0, y - 7.0, 14.0, 14.0], text, line: Some(kernel.line.clone()) });
}
