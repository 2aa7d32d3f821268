//! A report on a terminal. It has no charts.

use std::fmt::{self, Write};

use crate::Severity;
use crate::report::{Block, NO_ADVICE, Report, Table};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = format!("{}\n", self.title);
        self.blocks().try_for_each(|block| write_block(&mut text, block))?;
        // A recording may come from anywhere, and must not drive the terminal.
        f.write_str(&text.replace(|c: char| c.is_control() && c != '\n', " "))
    }
}

fn write_block(text: &mut String, block: &Block) -> fmt::Result {
    match block {
        Block::Messages(messages) => messages.iter().try_for_each(|message| {
            writeln!(text, "{} {}", if message.severity == Severity::Note { " " } else { "!" }, message.text)
        }),
        Block::Advice(all) if all.is_empty() => writeln!(text, "\nAdvice\n  {NO_ADVICE}"),
        Block::Advice(all) => {
            writeln!(text, "\nAdvice")?;
            (1..).zip(all).try_for_each(|(rank, one)| {
                writeln!(
                    text,
                    "  {rank}. {}: {}\n     {}\n     change: {}",
                    one.line,
                    one.heading(),
                    one.text,
                    one.hint
                )
            })
        }
        Block::Table(table) => write_table(text, table),
        Block::Note(note) => writeln!(text, "\n{note}"),
        Block::Command(purpose, command) => writeln!(text, "\n{purpose}\n  {command}"),
        Block::Chart(_) => Ok(()),
    }
}

fn write_table(text: &mut String, table: &Table) -> fmt::Result {
    let head: Vec<_> = table.columns.iter().map(ToString::to_string).collect();
    let body = table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect());
    let rows: Vec<_> = [head].into_iter().chain(body).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
    let columns: Vec<_> = (0..table.columns.len()).map(|column| (widest(column), table.is_numeric(column))).collect();
    writeln!(text, "\n{}", table.title)?;
    rows.iter().try_for_each(|row| {
        let padded = |(cell, &(width, right)): (&String, &(usize, bool))| {
            if right { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        };
        writeln!(text, "{}", row.iter().zip(&columns).map(padded).collect::<String>().trim_end())
    })
}
