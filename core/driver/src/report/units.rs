//! Numbers as people read them: three significant digits, with a unit that suits.

use super::Unit;

impl Unit {
    pub fn show(self, number: f64) -> String {
        match self {
            Unit::Milliseconds => time(number),
            Unit::Bytes => bytes(number),
            Unit::Count => count(number),
            Unit::Share => percent(number),
            Unit::Ratio => times_as(number),
            Unit::GbPerS => format!("{} GB/s", rounded(number)),
            Unit::Gflops => format!("{} GFLOP/s", rounded(number)),
        }
    }
}

pub fn rounded(number: f64) -> String {
    let decimals = if number == 0.0 { 0.0 } else { 2.0 - (number.abs() * 1.0005).log10().floor() };
    format!("{number:.0$}", decimals.clamp(0.0, 4.0) as usize)
}

/// `units` are a thousand apart, and the number is in the first.
fn scaled(mut number: f64, units: &[&str]) -> String {
    let mut at = 0;
    while number.abs() >= 999.5 && at + 1 < units.len() {
        (number, at) = (number / 1e3, at + 1);
    }
    format!("{}{}", if at == 0 && number.fract() == 0.0 { number.to_string() } else { rounded(number) }, units[at])
}

pub fn time(ms: f64) -> String {
    // The clocks resolve nothing finer.
    if ms < 1e-3 && ms != 0.0 { format!("{:.2} µs", ms * 1e3) } else { scaled(ms * 1e3, &[" µs", " ms", " s"]) }
}

pub fn bytes(bytes: f64) -> String {
    scaled(bytes.round(), &[" B", " kB", " MB", " GB", " TB"])
}

pub fn count(count: f64) -> String {
    if count < 1e7 { format!("{count:.0}") } else { scaled(count / 1e6, &["M", "G", "T"]) }
}

/// Such as "1 kernel" or "3 copies".
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// A relative difference.
pub fn difference(size: f64) -> String {
    if size == 0.0 { "0".to_owned() } else { format!("{size:.1e}") }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn times_as(ratio: f64) -> String {
    format!("{}x", rounded(ratio))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        assert_eq!(
            [0.0, 0.00412, 0.2594, 0.9999, 1250.0].map(time),
            ["0 µs", "4.12 µs", "259 µs", "1.00 ms", "1.25 s"]
        );
        assert_eq!([512.0, 2_457_600.0].map(bytes), ["512 B", "2.46 MB"]);
        assert_eq!([307_200.0, 2.147e9].map(count), ["307200", "2.15G"]);
    }
}
