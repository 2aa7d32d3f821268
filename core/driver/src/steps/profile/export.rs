//! A profile as text, JSON, CSV and PDF.

use std::fmt;
use std::path::Path;

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::Profile;
use crate::{Error, Result, files};

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (times, ceilings) = (&self.times, &self.ceilings);
        let [inputs, outputs] = [times.input_bytes, times.output_bytes].map(|bytes| bytes as f64 / 1e6);
        let row = |label: &str, figure: String, remark: String| format!("  {label:<14}{figure:>15}  {remark}\n");
        let ms = |time: f64| format!("{time:.4} ms  ");
        let mut rows = vec![
            format!("{} on {}\n", self.name, self.gpu),
            row("First call", ms(times.first_call_ms), "with loading and allocation".into()),
            row("Warm", ms(times.warm_ms), format!("with copies: {inputs:.1} MB in, {outputs:.1} MB out")),
            row("Resident", ms(times.resident_ms), format!("launches: {}, copies: {}", times.launches, times.copies)),
        ];
        rows.extend(self.cpu_ms.map(|time| row("On the CPU", ms(time), "the same code".into())));
        rows.extend([
            row("Device memory", format!("{:.1} MB  ", times.peak_device_bytes as f64 / 1e6), "at its peak".into()),
            "This card, measured\n".to_owned(),
            row("Fill", format!("{:.0} GB/s", ceilings.fill_gb_per_s), "written".into()),
            row("Copy", format!("{:.0} GB/s", ceilings.copy_gb_per_s), "read and written".into()),
        ]);
        rows.extend(ceilings.dgemm_1024_ms.map(|time| row("cublasDgemm", ms(time), "1024x1024, bare".into())));
        rows.extend(self.advice.iter().map(|advice| format!("{advice}\n")));
        f.write_str(&rows.concat())
    }
}

impl Profile {
    /// Reads what `to_json` wrote, on this machine or another.
    pub fn read(path: &Path) -> Result<Profile> {
        serde_json::from_slice(&files::read(path)?).map_err(|cause| {
            Error::file("read the profile", path, cause).hint("record one with `mat2cuda profile --json FILE`")
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// A row for each number in the JSON.
    pub fn to_csv(&self) -> String {
        let parts = [serde_json::to_value(self), serde_json::to_value(&self.ceilings)];
        let fields = parts.iter().flatten().filter_map(serde_json::Value::as_object).flatten();
        let rows = fields.filter(|(_, value)| value.is_number()).map(|(name, value)| format!("{name},{value}\n"));
        std::iter::once("measure,value\n".to_owned()).chain(rows).collect()
    }

    /// One page, A4 or as much longer as it needs: the times as bars, then the text.
    pub fn to_pdf(&self) -> Vec<u8> {
        const WIDTH: f32 = 595.0;
        const MARGIN: f32 = 50.0;
        const LINE: f32 = 13.0;
        let text = self.to_string();
        let encoded: Vec<_> = text.lines().map(|line| encoding_rs::WINDOWS_1252.encode(line).0).collect();
        let lines: Vec<_> = encoded.iter().flat_map(|line| wrapped(line)).collect();
        let height = (lines.len() as f32 * LINE + 260.0).max(842.0);

        let mut page = Content::new();
        let write = |page: &mut Content, x, y, size, text: &[u8]| {
            page.set_fill_gray(0.0)
                .begin_text()
                .set_font(Name(b"Text"), size)
                .next_line(x, y)
                .show(Str(text))
                .end_text();
        };
        let mut y = height - MARGIN - 16.0;
        write(&mut page, MARGIN, y, 16.0, format!("Profile of {}", self.name).as_bytes());
        let bars = [
            ("Resident", Some(self.times.resident_ms)),
            ("Warm", Some(self.times.warm_ms)),
            ("On the CPU", self.cpu_ms),
        ];
        let longest = bars.iter().filter_map(|(_, time)| *time).fold(f64::MIN_POSITIVE, f64::max);
        y -= 12.0;
        for (label, time) in bars.into_iter().filter_map(|(label, time)| Some((label, time?))) {
            y -= 22.0;
            let (left, length) = (MARGIN + 70.0, (340.0 * time / longest).max(0.5) as f32);
            page.set_fill_rgb(0.18, 0.55, 0.4).rect(left, y - 4.0, length, 14.0).fill_nonzero();
            write(&mut page, MARGIN, y, 9.0, label.as_bytes());
            write(&mut page, left + length + 6.0, y, 9.0, format!("{time:.4} ms").as_bytes());
        }
        for (index, line) in lines.iter().enumerate() {
            write(&mut page, MARGIN, y - 40.0 - index as f32 * LINE, 9.0, line);
        }

        let [catalog, pages, only, font, content] = [1, 2, 3, 4, 5].map(Ref::new);
        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([only]).count(1);
        let area = Rect::new(0.0, 0.0, WIDTH, height);
        pdf.page(only).media_box(area).parent(pages).contents(content).resources().fonts().pair(Name(b"Text"), font);
        pdf.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
        pdf.stream(content, &page.finish());
        pdf.finish()
    }
}

/// A line in rows that fit the page, broken at spaces where it has any.
fn wrapped(mut line: &[u8]) -> Vec<&[u8]> {
    const COLUMNS: usize = 91;
    let mut rows = Vec::new();
    while line.len() > COLUMNS {
        let end = line[..COLUMNS].iter().rposition(|byte| *byte == b' ').map_or(COLUMNS, |space| space + 1);
        rows.extend(line.split_off(..end));
    }
    rows.push(line);
    rows
}

#[cfg(test)]
mod tests {
    use super::super::verdict::{
        self,
        tests::{CARD, times},
    };
    use super::*;
    use crate::Gpu;

    #[test]
    fn every_export_holds_the_times() {
        let gpu =
            Gpu { name: "Card (test)".into(), compute_capability: (9, 0), memory_bytes: 1 << 36, multiprocessors: 132 };
        let times = times(800_000_000, 0.26, 20.0);
        let advice = verdict::on(&times, Some(150.0), &CARD);
        let profile = Profile { name: "f".into(), gpu, times, cpu_ms: Some(150.0), ceilings: CARD, advice };
        assert_eq!(serde_json::from_str::<Profile>(&profile.to_json()).unwrap(), profile);
        assert!(
            ["resident_ms,0.26\n", "cpu_ms,150.0\n", "fill_gb_per_s,3200.0\n"]
                .iter()
                .all(|row| profile.to_csv().contains(row))
        );
        assert!(profile.to_string().contains("0.2600 ms"));
        assert!(String::from_utf8_lossy(&profile.to_pdf()).contains("(0.2600 ms) Tj"));
    }
}
