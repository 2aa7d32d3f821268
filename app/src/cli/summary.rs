//! The results of the steps, as text.

use std::fmt::Write;

use mat2cuda_core::{Check, Generated, Listing, RemarkKind, shown};

pub fn check(check: &Check) -> String {
    let mut lines: Vec<_> = check.notes.iter().chain(&check.differences).map(ToString::to_string).collect();
    lines.push(format!(
        "Results {} on the {}: {}, largest difference {}, {} interpreted, {} generated.",
        if check.agrees() { "agree" } else { "differ" },
        check.device.label(),
        counted(check.calls, "call", "calls"),
        if check.largest_difference == 0.0 { "0".to_owned() } else { format!("{:.1e}", check.largest_difference) },
        duration(check.interpreted_seconds),
        duration(check.generated_seconds),
    ));
    lines.join("\n")
}

pub fn generated(generated: &Generated) -> String {
    let mut text = remarks(&generated.listing);
    generated.notes.iter().for_each(|note| text += &format!("{note}\n"));
    text += &format!("Wrote {}", shown(&generated.folder.join(&generated.files[0])).display());
    generated.product.iter().for_each(|product| text += &format!(" and built {}", shown(product).display()));
    text + "."
}

/// Each line of MATLAB that has remarks, with them below it; then the totals. Warnings were shown as they arose.
fn remarks(listing: &Listing) -> String {
    let mut remarks: Vec<_> = listing.remarks.iter().filter(|remark| remark.kind != RemarkKind::Warning).collect();
    remarks.sort_by_key(|remark| (&remark.place.file, remark.place.line));
    let mut text = String::new();
    for line in remarks.chunk_by(|a, b| (&a.place.file, a.place.line) == (&b.place.file, b.place.line)) {
        writeln!(text, "{}: {}", line[0].place, line[0].place.code.trim()).ok();
        for remark in line {
            let label = remark.kind.label();
            writeln!(text, "    {label}: {}", remark.text.strip_prefix(label).unwrap_or(&remark.text).trim_start())
                .ok();
        }
    }
    let count = |kind| remarks.iter().filter(|remark| remark.kind == kind).count();
    let totals = [
        counted(listing.kernels.len(), "kernel", "kernels"),
        counted(count(RemarkKind::Library), "library call", "library calls"),
        counted(count(RemarkKind::Serial), "serial loop", "serial loops"),
        counted(count(RemarkKind::Copy), "copy", "copies"),
    ];
    text + &totals.join(", ") + ".\n"
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}
