//! One axis: the range in view, and its ticks.

use mat2cuda_core::figure::Axis;

/// Past this, differences and margins would overflow.
const LARGEST: f64 = 1e300;

/// A range that is always finite and never empty. On a log axis it holds exponents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    low: f64,
    high: f64,
    log: bool,
    reversed: bool,
}

pub struct Tick {
    /// Where it lies, from 0 to 1.
    pub fraction: f64,
    pub label: String,
}

impl Scale {
    /// The script's limits, or else those of the data: exactly when `tight`, else out to round numbers.
    pub fn fit(axis: &Axis, data: impl Iterator<Item = f64>, tight: bool) -> Self {
        let unit = Scale { low: 0.0, high: 1.0, log: axis.log, reversed: axis.reversed };
        let places = data.map(|value| unit.place(value)).filter(|place| place.is_finite());
        let range = places.fold(None, |range, place| {
            let (low, high): (f64, f64) = range.unwrap_or((place, place));
            Some((low.min(place), high.max(place)))
        });
        let mut scale = range.map_or(unit, |(low, high)| unit.between(low, high));
        if !tight {
            let step = round_step(scale.span() / 8.0).max(if axis.log { 1.0 } else { 0.0 });
            scale = unit.between((scale.low / step + 1e-9).floor() * step, (scale.high / step - 1e-9).ceil() * step);
        }
        let Some(limits) = axis.limits else { return scale };
        let fixed = |limit: f64, free: f64| Some(unit.place(limit)).filter(|place| place.is_finite()).unwrap_or(free);
        unit.between(fixed(limits[0], scale.low), fixed(limits[1], scale.high))
    }

    pub fn linear(range: [f64; 2]) -> Self {
        Scale::fit(&Axis::default(), range.into_iter(), true)
    }

    fn between(self, one: f64, other: f64) -> Self {
        let (low, high) = (one.min(other).clamp(-LARGEST, LARGEST), one.max(other).clamp(-LARGEST, LARGEST));
        let margin = if resolvable(low, high) { 0.0 } else { (low.abs() * 0.1).max(1.0) };
        Scale { low: low - margin, high: high + margin, ..self }
    }

    fn place(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value }
    }

    pub fn span(&self) -> f64 {
        self.high - self.low
    }

    /// Where a value lies, 0 and 1 being the two edges; not finite for a value that has no place.
    pub fn fraction(&self, value: f64) -> f64 {
        self.oriented((self.place(value) - self.low) / self.span())
    }

    pub fn value(&self, fraction: f64) -> f64 {
        let place = self.place_at(fraction);
        if self.log { 10_f64.powf(place) } else { place }
    }

    fn place_at(&self, fraction: f64) -> f64 {
        self.low + self.oriented(fraction) * self.span()
    }

    fn oriented(&self, fraction: f64) -> f64 {
        if self.reversed { 1.0 - fraction } else { fraction }
    }

    /// Shows what now lies between two fractions, unless doubles cannot hold that range.
    pub fn look_at(&mut self, from: f64, to: f64) {
        let (one, other) = (self.place_at(from), self.place_at(to));
        let limit = if self.log { LARGEST.log10() } else { LARGEST };
        if resolvable(one, other) && one.abs().max(other.abs()) < limit {
            *self = self.between(one, other);
        }
    }

    /// At most about `count` ticks, at round values.
    pub fn ticks(&self, count: f64) -> Vec<Tick> {
        let count = count.max(2.0);
        if self.log && self.high.floor() > self.low.ceil() {
            let step = round_step(self.span() / count).max(1.0);
            let tick = |exponent: f64| {
                let value = 10_f64.powf(exponent);
                let label = if exponent.abs() <= 3.0 { number(value) } else { format!("1e{exponent}") };
                Tick { fraction: self.oriented((exponent - self.low) / self.span()), label }
            };
            return multiples(step, self.low, self.high).map(tick).collect();
        }
        let (low, high) = (self.value(0.0).min(self.value(1.0)), self.value(0.0).max(self.value(1.0)));
        let step = round_step((high - low) / count);
        let tick =
            |value| Tick { fraction: self.fraction(value), label: label(value, step, low.abs().max(high.abs())) };
        multiples(step, low, high).map(tick).collect()
    }
}

fn resolvable(one: f64, other: f64) -> bool {
    (other - one).abs() > (one.abs() * 1e-13).max(1.0 / LARGEST)
}

/// The smallest of 1, 2 and 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let (first, last) = ((low / step - 1e-6).ceil() as i64, (high / step + 1e-6).floor() as i64);
    (first..=last).take(100).map(move |multiple| multiple as f64 * step)
}

/// With just the digits that tell neighbouring ticks apart.
fn label(value: f64, step: f64, largest: f64) -> String {
    let last_digit = (step.log10() + 1e-9).floor();
    if value == 0.0 {
        "0".into()
    } else if (1e-3..1e6).contains(&largest) {
        format!("{value:.*}", -last_digit as usize)
    } else {
        format!("{value:.*e}", ((value.abs().log10() + 1e-9).floor() - last_digit) as usize)
    }
}

/// To six significant digits.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    match value {
        f64::INFINITY => "Inf".into(),
        f64::NEG_INFINITY => "-Inf".into(),
        _ if value == 0.0 || (1e-4..1e7).contains(&value.abs()) => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis, data: &[f64]) -> String {
        let ticks = Scale::fit(axis, data.iter().copied(), false).ticks(4.0);
        ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn awkward_data_gets_sensible_ticks() {
        let plain = Axis::default();
        assert_eq!(labels(&plain, &[]), "0 0.5 1.0");
        assert_eq!(labels(&plain, &[3.0, 3.0 + 4e-16]), "2.0 2.5 3.0 3.5 4.0");
        assert_eq!(labels(&plain, &[f64::NAN, 0.0, f64::INFINITY, 19.0]), "0 5 10 15 20");
        assert_eq!(labels(&plain, &[f64::MIN, f64::MAX]), "-1.0e300 -5e299 0 5e299 1.0e300");
        assert_eq!(labels(&Axis { log: true, ..plain }, &[-1.0, 0.0, 2e-5, 0.05]), "1e-5 1e-4 0.001 0.01 0.1");
    }

    #[test]
    fn an_infinite_limit_follows_the_data() {
        assert_eq!(labels(&Axis { limits: Some([0.0, f64::INFINITY]), ..Axis::default() }, &[7.0, 8.0]), "0 2 4 6 8");
    }

    #[test]
    fn zooming_stops_where_doubles_do() {
        let mut scale = Scale::linear([1.0, 2.0]);
        (0..1000).for_each(|_| scale.look_at(0.25, 0.75));
        assert!((1e-13..1e-12).contains(&scale.span()), "{scale:?}");
    }
}
