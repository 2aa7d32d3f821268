//! Reports. `contents` says what each holds, as a [`Report`]; `formats` writes that as text, HTML, PDF or CSV; and the
//! wizard draws the same thing.

mod charts;
mod contents;
mod drawing;
mod formats;
pub mod units;

use mat2cuda_compile::metrics::{Amount, Line};

pub use charts::Chart;
pub use drawing::{Anchor, Drawing, Ink, Shape, Target};
pub use formats::Format;

use crate::{Advice, Message};

/// The typeface of reports, which figures and the wizard share.
pub static FONT: &[u8] = include_bytes!("../../../../assets/fonts/Inter-Regular.otf");
pub static BOLD_FONT: &[u8] = include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf");

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

/// In any text, what stands between backticks is code.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Messages(Vec<Message>),
    Advice(Vec<Advice>),
    Table(Table),
    Chart(Chart),
    Note(String),
    /// A shell command, and what it is for.
    Command(&'static str, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub title: &'static str,
    pub columns: Vec<&'static str>,
    /// The first cell names the row.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Code(String),
    Line(Line),
    Number(f64, Unit),
    Estimate(f64, Unit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Milliseconds,
    Bytes,
    Count,
    Share,
    Ratio,
    GbPerS,
    Gflops,
}

impl Report {
    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks().filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
    }
}

impl Section {
    /// Leaves out what is empty.
    fn new(title: &'static str, blocks: impl IntoIterator<Item = Block>) -> Section {
        let has_something = |block: &Block| match block {
            Block::Messages(all) => !all.is_empty(),
            Block::Table(table) => !table.rows.is_empty(),
            Block::Chart(chart) => !chart.is_empty(),
            _ => true,
        };
        Section { title, blocks: blocks.into_iter().filter(has_something).collect() }
    }
}

impl Block {
    fn table<const N: usize>(
        title: &'static str,
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Block {
        Block::Table(Table { title, columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() })
    }
}

impl Table {
    /// Whether the column is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Number(..) | Cell::Estimate(..)))
    }
}

impl Cell {
    fn text(text: impl Into<String>) -> Cell {
        Cell::Text(text.into())
    }

    fn maybe(number: Option<impl Into<f64>>, unit: Unit) -> Cell {
        number.map_or(Cell::Empty, |number| Cell::Number(number.into(), unit))
    }

    fn amount(amount: Amount, unit: Unit) -> Cell {
        match amount {
            Amount::Exactly(number) => Cell::Number(number, unit),
            Amount::About(number) => Cell::Estimate(number, unit),
            Amount::Unknown => Cell::text("at run time"),
        }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Cell::Empty => Ok(()),
            Cell::Text(text) | Cell::Code(text) => f.write_str(text),
            Cell::Line(line) => line.fmt(f),
            Cell::Number(number, unit) => f.write_str(&unit.show(*number)),
            Cell::Estimate(number, unit) => write!(f, "~{}", unit.show(*number)),
        }
    }
}

impl Advice {
    /// Such as "Serial loop, ~12.5 ms at stake".
    pub fn heading(&self) -> String {
        let stake = self.at_stake_ms.map(|ms| format!(", ~{} at stake", units::time(ms)));
        format!("{}{}", self.topic.label(), stake.unwrap_or_default())
    }
}

/// What an empty list of advice says.
pub const NO_ADVICE: &str = "Nothing to change was found.";
