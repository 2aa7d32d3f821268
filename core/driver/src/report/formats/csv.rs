//! Every table of a profile in one CSV file, with a row for each cell.

use crate::Profile;
use crate::report::{Block, Cell, Report, Unit};

pub(super) fn write(profile: &Profile, report: &Report) -> String {
    let mut csv = "measure,value,unit,estimate,table,row\n".to_owned();
    let mut add = |measure: &str, cell: &Cell, table: &str, row: &str| {
        let (value, unit) = match *cell {
            Cell::Empty => return,
            Cell::Number(number, unit) | Cell::Estimate(number, unit) => (number.to_string(), name(unit)),
            _ => (field(&cell.to_string()), ""),
        };
        let estimate = if matches!(cell, Cell::Estimate(..)) { "yes" } else { "" };
        csv += &format!("{},{value},{unit},{estimate},{},{}\n", field(measure), field(table), field(row));
    };
    let parts = [
        serde_json::to_value(&profile.times),
        Ok(serde_json::json!({ "cpu_ms": profile.cpu_ms })),
        serde_json::to_value(&profile.ceilings),
    ];
    for (measure, value) in parts.iter().flatten().filter_map(serde_json::Value::as_object).flatten() {
        add(measure, &Cell::maybe(value.as_f64(), Unit::Count), "", "");
    }
    for block in report.blocks() {
        match block {
            Block::Table(table) => {
                for row in &table.rows {
                    let cells = table.columns.iter().zip(row).skip(1);
                    cells.for_each(|(column, cell)| add(column, cell, table.title, &row[0].to_string()));
                }
            }
            Block::Advice(all) => {
                for (rank, one) in (1..).zip(all) {
                    let stake = one.at_stake_ms.map_or(Cell::Empty, |ms| Cell::Estimate(ms, Unit::Milliseconds));
                    let [topic, text, hint] = [one.topic.label(), &one.text, &one.hint].map(Cell::text);
                    let cells = [
                        ("Topic", topic),
                        ("Line", Cell::Line(one.line.clone())),
                        ("At stake", stake),
                        ("Finding", text),
                        ("Change", hint),
                    ];
                    cells.iter().for_each(|(column, cell)| add(column, cell, "Advice", &format!("{rank}")));
                }
            }
            _ => {}
        }
    }
    csv
}

fn name(unit: Unit) -> &'static str {
    match unit {
        Unit::Milliseconds => "ms",
        Unit::Bytes => "bytes",
        Unit::Count => "",
        Unit::Share | Unit::Ratio => "ratio",
        Unit::GbPerS => "GB/s",
        Unit::Gflops => "GFLOP/s",
    }
}

/// A spreadsheet would run text that begins like a formula, so an apostrophe goes before that.
fn field(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match text.contains([',', ';', '"', '\n', '\r', '\t']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
