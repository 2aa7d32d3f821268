//! A report and its two-way trace, as one HTML file that needs nothing else.
//!
//! Whatever stands for MATLAB lines carries their keys, and a click lights all that share one.

use mat2cuda_compile::metrics::Line;

use super::escape;
use super::svg::svg;
use crate::report::units::{percent, time};
use crate::report::{Block, Cell, NO_ADVICE, Report, Section, Table};
use crate::{Advice, LineTime, Listing, Place};

const PAGE: &str = include_str!("page.html");

struct Page<'a> {
    listing: &'a Listing,
    heat: &'a [LineTime],
}

pub(super) fn write(report: &Report, listing: &Listing, heat: &[LineTime], log: Option<&str>) -> String {
    let page = Page { listing, heat };
    let mut sections: Vec<_> = report.sections.iter().map(|section| (section.title, page.section(section))).collect();
    sections.extend((!listing.cuda.is_empty()).then(|| ("Trace", page.trace())));
    let log = log.map(|log| if log.is_empty() { "Nothing was compiled." } else { log });
    sections.extend(log.map(|log| ("Build log", format!("<pre>{}</pre>", escape(log)))));
    let id = |title: &str| title.to_lowercase().replace(' ', "-");
    let links = sections.iter().map(|(title, _)| format!("<a href=\"#{}\">{title}</a>", id(title))).collect();
    let body =
        sections.iter().map(|(title, html)| format!("<h2 id=\"{}\">{title}</h2>\n{html}\n", id(title))).collect();
    let parts = [escape(&report.title), escape(&report.title), links, body];
    PAGE.split("{{}}")
        .zip(parts.iter().map(String::as_str).chain([""]))
        .flat_map(|(fixed, part)| [fixed, part])
        .collect()
}

fn prose(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { escape(piece) } else { format!("<code>{}</code>", escape(piece)) }
    };
    text.split('`').enumerate().map(piece).collect()
}

fn row(number: usize, keys: &str, class: &str, title: &str, gutter: &str, code: &str) -> String {
    let (title, code) = (escape(title), escape(code));
    format!("<div data-keys=\"{keys}\" class=\"{class}\" title=\"{title}\">{gutter}<i>{number}</i>{code}</div>\n")
}

impl Page<'_> {
    fn keys(&self, line: &Line) -> String {
        self.listing.source_of(line).map(|file| format!(" data-keys=\"{file}:{}\"", line.line)).unwrap_or_default()
    }

    fn link(&self, line: &Line) -> String {
        format!("<a href=\"#trace\"{}>{}</a>", self.keys(line), escape(&line.to_string()))
    }

    fn section(&self, section: &Section) -> String {
        let block = |block: &Block| match block {
            Block::Messages(messages) => {
                let each = messages
                    .iter()
                    .map(|message| format!("<p class=\"message {}\">{}</p>\n", message.severity, prose(&message.text)));
                each.collect()
            }
            Block::Advice(all) if all.is_empty() => format!("<h3>Advice</h3><p>{NO_ADVICE}</p>\n"),
            Block::Advice(all) => {
                format!("<h3>Advice</h3><ol>{}</ol>\n", all.iter().map(|one| self.advice(one)).collect::<String>())
            }
            Block::Table(table) => self.table(table),
            Block::Chart(chart) => {
                let picture =
                    svg(&chart.whole(), "", |target| target.line.iter().map(|line| self.keys(line)).collect());
                format!("<h3>{}</h3>{picture}", chart.title)
            }
            Block::Note(note) => format!("<p class=\"faint\">{}</p>\n", prose(note)),
            Block::Command(purpose, command) => format!("<h3>{purpose}</h3><pre>{}</pre>\n", escape(command)),
        };
        section.blocks.iter().map(block).collect()
    }

    fn advice(&self, advice: &Advice) -> String {
        let (link, text, hint) = (self.link(&advice.line), prose(&advice.text), prose(&advice.hint));
        format!(
            "<li><b>{}</b> {link}<br>{text}<br><span class=\"faint\">Change: {hint}</span></li>\n",
            advice.heading()
        )
    }

    fn table(&self, table: &Table) -> String {
        let align: Vec<_> =
            (0..table.columns.len()).map(|at| if table.is_numeric(at) { " class=\"number\"" } else { "" }).collect();
        let head: String =
            table.columns.iter().zip(&align).map(|(column, align)| format!("<th{align}>{column}</th>")).collect();
        let cell = |(cell, align): (&Cell, &&str)| {
            let html = match cell {
                Cell::Line(line) => self.link(line),
                Cell::Code(code) => format!("<code>{}</code>", escape(code)),
                _ => prose(&cell.to_string()),
            };
            format!("<td{align}>{html}</td>")
        };
        let rows: String = table
            .rows
            .iter()
            .map(|row| format!("<tr>{}</tr>\n", row.iter().zip(&align).map(cell).collect::<String>()))
            .collect();
        format!("<h3>{}</h3><table><tr>{head}</tr>\n{rows}</table>\n", table.title)
    }

    fn trace(&self) -> String {
        let legend =
            ["kernel", "library", "copy", "serial", "host"].map(|kind| format!("<span class=\"{kind}\">{kind}</span>"));
        let matlab: String = (0..self.listing.sources.len()).map(|index| self.matlab(index)).collect();
        format!(
            "<p class=\"legend faint\">{} Click a line to find it on the other side. Hover over MATLAB for types and remarks.</p>\n\
             <div class=\"trace\"><div class=\"pane\" id=\"matlab\">{matlab}</div><div class=\"pane\" id=\"cuda\">{}</div></div>",
            legend.concat(),
            self.cuda()
        )
    }

    fn matlab(&self, index: usize) -> String {
        let (listing, (path, text)) = (self.listing, &self.listing.sources[index]);
        let mut html = format!("<h4>{}</h4>", escape(&path.file_name().unwrap_or_default().to_string_lossy()));
        for (number, code) in (1..).zip(text.lines()) {
            let here = |place: &Place| place.line == number && place.file == *path;
            let remarks = || listing.remarks.iter().filter(|remark| here(&remark.place));
            let types = listing
                .variables
                .iter()
                .filter(|(place, _)| here(place))
                .map(|(place, of)| format!("{}: {of}", place.covered()));
            let title: Vec<_> = types.chain(remarks().map(|remark| remark.text.clone())).collect();
            let classes: Vec<_> = remarks().map(|remark| remark.kind.label()).collect();
            let heat =
                self.heat.iter().find(|own| own.line.line == number && listing.source_of(&own.line) == Some(index));
            let gutter = match heat.filter(|own| own.share >= LineTime::LEAST_SHARE) {
                Some(own) => format!(
                    "<u style=\"--heat:{:.2}\" title=\"{}\">{}</u>",
                    own.share.sqrt(),
                    time(own.ms()),
                    percent(own.share)
                ),
                None if self.heat.is_empty() => String::new(),
                None => "<u></u>".to_owned(),
            };
            html += &row(number, &format!("{index}:{number}"), &classes.join(" "), &title.join("\n"), &gutter, code);
        }
        html
    }

    fn cuda(&self) -> String {
        let line = |(at, (code, origins)): (usize, (&str, &Vec<_>))| {
            let keys: Vec<_> = origins.iter().map(|(file, line)| format!("{file}:{line}")).collect();
            let in_kernel = self.listing.kernels.iter().any(|kernel| kernel.lines.contains(&at));
            row(at + 1, &keys.join(" "), if in_kernel { "kernel" } else { "" }, "", "", code)
        };
        self.listing.cuda.lines().zip(&self.listing.origins).enumerate().map(line).collect()
    }
}
