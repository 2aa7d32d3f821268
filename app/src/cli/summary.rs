//! The results of the steps, as text.

use std::fmt::Write;

use mat2cuda_core::report::units::{counted, difference, time};
use mat2cuda_core::{Check, Generated, Listing, RemarkKind, shown};

pub fn check(check: &Check) -> String {
    let mut lines: Vec<_> = check.notes.iter().chain(&check.differences).map(ToString::to_string).collect();
    lines.push(format!(
        "Results {} on the {}: {}, largest difference {}, {} interpreted, {} generated.",
        if check.agrees() { "agree" } else { "differ" },
        check.device.label(),
        counted(check.calls, "call"),
        difference(check.largest_difference),
        time(check.interpreted_seconds * 1e3),
        time(check.generated_seconds * 1e3),
    ));
    lines.join("\n")
}

pub fn generated(generated: &Generated) -> String {
    let mut text = remarks(&generated.listing);
    generated.notes.iter().for_each(|note| text += &format!("{note}\n"));
    text += &format!("Wrote {}", shown(&generated.folder.join(&generated.files[0])).display());
    if let Some(product) = &generated.product {
        text += &format!(" and built {}", shown(product).display());
    }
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
        counted(listing.kernels.len(), "kernel"),
        counted(count(RemarkKind::Library), "library call"),
        counted(count(RemarkKind::Serial), "serial loop"),
        counted(count(RemarkKind::Copy), "copy"),
    ];
    text + &totals.join(", ") + ".\n"
}
