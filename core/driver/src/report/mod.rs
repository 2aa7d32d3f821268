//! The code generation report: one HTML file that needs nothing else.

use std::collections::BTreeSet;

use crate::{Generated, Listing, Place};

const PAGE: &str = include_str!("page.html");

pub fn html(generated: &Generated) -> String {
    let listing = &generated.listing;
    let parts = [
        escape(&generated.name),
        escape(&generated.name),
        summary(generated),
        listing.sources.iter().enumerate().map(|(index, _)| matlab(listing, index)).collect(),
        cuda(listing),
        remarks(listing),
        escape(if generated.log.is_empty() { "Nothing was compiled." } else { &generated.log }),
    ];
    PAGE.split("{{}}")
        .zip(parts.iter().map(String::as_str).chain([""]))
        .flat_map(|(fixed, part)| [fixed, part])
        .collect()
}

fn summary(generated: &Generated) -> String {
    let calls = generated.signatures.iter().map(|signature| {
        let inputs: Vec<_> = signature.inputs.iter().map(|(name, of)| format!("{name}: {of}")).collect();
        ("Inputs", inputs.join(", "))
    });
    let kernels: Vec<_> = generated.listing.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
    let build = format!("{}, for the {}", generated.build.label(), generated.settings.device.label());
    let rows = [("Build", build)].into_iter().chain(calls).chain([("Kernels", kernels.join(", "))]);
    rows.map(|(label, text)| format!("<dt>{label}</dt><dd>{}</dd>", escape(&text))).collect()
}

/// Every line carries the keys of the MATLAB lines that it stands for; a click lights all that share one.
fn line(number: usize, keys: &str, class: &str, title: &str, code: &str) -> String {
    format!(
        "<div data-keys=\"{keys}\" class=\"{class}\" title=\"{}\"><i>{number}</i>{}</div>",
        escape(title),
        escape(code)
    )
}

fn matlab(listing: &Listing, index: usize) -> String {
    let (path, text) = &listing.sources[index];
    let mut html = format!("<h3>{}</h3>", escape(&path.file_name().unwrap_or_default().to_string_lossy()));
    for (number, code) in (1..).zip(text.lines()) {
        let here = |place: &Place| place.line == number && place.file == *path;
        let remarks: Vec<_> = listing.remarks.iter().filter(|remark| here(&remark.place)).collect();
        let types = listing.variables.iter().filter(|(place, _)| here(place)).map(|(place, of)| {
            format!("{}: {of}", place.code.chars().skip(place.column - 1).take(place.width).collect::<String>())
        });
        let title: Vec<_> = types.chain(remarks.iter().map(|remark| remark.text.clone())).collect();
        let classes: Vec<_> =
            remarks.iter().map(|remark| remark.kind.label()).collect::<BTreeSet<_>>().into_iter().collect();
        html += &line(number, &format!("{index}:{number}"), &classes.join(" "), &title.join("\n"), code);
    }
    html
}

fn cuda(listing: &Listing) -> String {
    let row = |(at, code): (usize, &str)| {
        let keys: Vec<_> = listing.origins[at].iter().map(|(file, line)| format!("{file}:{line}")).collect();
        let in_kernel = listing.kernels.iter().any(|kernel| kernel.lines.contains(&at));
        line(at + 1, &keys.join(" "), if in_kernel { "kernel" } else { "" }, "", code)
    };
    listing.cuda.lines().enumerate().map(row).collect()
}

fn remarks(listing: &Listing) -> String {
    let row = |remark: &crate::Remark| {
        let (place, kind) = (&remark.place, remark.kind.label());
        let file = listing.sources.iter().position(|(path, _)| *path == place.file);
        let keys = file.map(|file| format!("{file}:{}", place.line)).unwrap_or_default();
        let name = escape(&place.file.file_name().unwrap_or_default().to_string_lossy());
        let cells = format!("<td>{name}:{}</td><td>{kind}</td><td>{}</td>", place.line, escape(&remark.text));
        format!("<tr data-keys=\"{keys}\" class=\"{kind}\">{cells}</tr>")
    };
    listing.remarks.iter().map(row).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
