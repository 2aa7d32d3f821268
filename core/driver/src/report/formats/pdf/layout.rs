//! Lays a report out on pages, as shapes.

use super::fonts::Fonts;
use crate::Severity;
use crate::report::{Anchor, Block, Chart, Drawing, Ink, NO_ADVICE, Report, Shape, Table};

const BODY: f32 = 15.0;
const SMALL: f32 = 13.0;
const LEADING: f32 = 1.4;
const GAP: f32 = 16.0;

/// A shape, placed from `top` down.
pub struct Mark {
    pub top: f32,
    pub shape: Shape,
    pub ink: Ink,
    pub bold: bool,
}

struct Pages<'a> {
    fonts: &'a Fonts,
    height: f32,
    done: Vec<Vec<Mark>>,
    /// How far down the last page is filled.
    y: f32,
}

/// Pages are as wide as a chart.
pub fn lay_out(report: &Report, fonts: &Fonts, height: f32) -> Vec<Vec<Mark>> {
    let mut pages = Pages { fonts, height, done: vec![Vec::new()], y: 0.0 };
    pages.heading(&report.title, 26.0, 0.0);
    for section in &report.sections {
        pages.heading(section.title, 21.0, 240.0);
        section.blocks.iter().for_each(|block| pages.block(block));
    }
    pages.done
}

impl Pages<'_> {
    /// Breaks at spaces, or inside a word that is too long by itself.
    fn wrapped(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let measure = |text: &str| self.fonts.width(text, false) * size;
        let mut lines = vec![String::new()];
        for word in text.replace('`', "").split_inclusive(' ') {
            let is_long = measure(word.trim_end()) > width;
            for piece in if is_long { word.split_inclusive(|_| true).collect() } else { vec![word] } {
                match lines.last_mut().filter(|line| measure(line) + measure(piece.trim_end()) <= width) {
                    Some(line) => *line += piece,
                    None => lines.push(piece.to_owned()),
                }
            }
        }
        lines
    }

    /// Starts another page unless this much still fits.
    fn room(&mut self, height: f32) {
        if self.y + height > self.height && self.y > 0.0 {
            self.done.push(Vec::new());
            self.y = 0.0;
        }
    }

    /// Draws a shape whose place is given from the fill line.
    fn draw(&mut self, shape: Shape, ink: Ink, bold: bool) {
        let mark = Mark { top: self.y, shape, ink, bold };
        self.done.last_mut().expect("there is always a page").push(mark);
    }

    fn paragraph(&mut self, text: &str, left: f32, size: f32, ink: Ink, bold: bool) {
        let width = (Chart::WIDTH - left) / if bold { 1.1 } else { 1.0 };
        for text in self.wrapped(text, size, width) {
            self.room(LEADING * size);
            self.draw(Shape::Text { at: [left, LEADING * size / 2.0], size, anchor: Anchor::Start, text }, ink, bold);
            self.y += LEADING * size;
        }
    }

    /// It stays with this much of what follows.
    fn heading(&mut self, text: &str, size: f32, following: f32) {
        self.y += if self.y > 0.0 { size } else { 0.0 };
        self.room(LEADING * size + following);
        self.paragraph(text, 0.0, size, Ink::Text, true);
        self.y += 4.0;
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Messages(messages) => {
                for message in messages {
                    self.room(2.0 * LEADING * BODY);
                    let ink = if message.severity == Severity::Note { Ink::Copy } else { Ink::Host };
                    self.draw(Shape::Dot { at: [5.0, LEADING * BODY / 2.0], radius: 4.0 }, ink, false);
                    self.paragraph(&message.text, 18.0, BODY, Ink::Text, false);
                    self.y += 4.0;
                }
            }
            Block::Advice(all) => {
                self.heading("Advice", BODY, 80.0);
                if all.is_empty() {
                    self.paragraph(NO_ADVICE, 0.0, BODY, Ink::Text, false);
                }
                for (rank, one) in (1..).zip(all) {
                    self.room(80.0);
                    self.paragraph(&format!("{rank}. {} ({})", one.heading(), one.line), 0.0, SMALL, Ink::Text, true);
                    self.paragraph(&one.text, 15.0, SMALL, Ink::Text, false);
                    self.paragraph(&format!("Change: {}", one.hint), 15.0, SMALL, Ink::Faint, false);
                    self.y += 6.0;
                }
            }
            Block::Table(table) => self.table(table),
            Block::Chart(chart) => {
                let Drawing { height, shapes, .. } = chart.whole();
                self.heading(chart.title, BODY, height + 4.0);
                shapes.into_iter().for_each(|(shape, ink)| self.draw(shape, ink, false));
                self.y += height;
            }
            Block::Note(note) => {
                self.y += 10.0;
                self.paragraph(note, 0.0, SMALL, Ink::Faint, false);
            }
            Block::Command(purpose, command) => {
                self.heading(purpose, BODY, 40.0);
                self.paragraph(command, 0.0, SMALL, Ink::Text, false);
            }
        }
    }

    fn table(&mut self, table: &Table) {
        let head: Vec<_> = table.columns.iter().map(ToString::to_string).collect();
        let rows: Vec<Vec<_>> = table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
        let widest = |column: usize| {
            [&head]
                .into_iter()
                .chain(&rows)
                .map(|row| self.fonts.width(&row[column], false) * SMALL)
                .fold(0.0, f32::max)
        };
        let mut widths: Vec<_> = (0..head.len()).map(|column| widest(column) + GAP + 1.0).collect();
        // The widest columns give way, and wrap.
        let mut limit = Chart::WIDTH;
        while widths.iter().sum::<f32>() > Chart::WIDTH {
            limit -= 4.0;
            widths.iter_mut().for_each(|width| *width = width.min(limit));
        }
        let layout: Vec<_> =
            widths.into_iter().enumerate().map(|(column, width)| (width, table.is_numeric(column))).collect();
        self.heading(table.title, BODY, (1 + rows.len().min(12)) as f32 * (LEADING * SMALL + 6.0) + 40.0);
        self.row(&head, &layout, Ink::Faint);
        for row in &rows {
            if self.y + 3.0 * LEADING * SMALL > self.height {
                self.room(self.height);
                self.row(&head, &layout, Ink::Faint);
            }
            self.row(row, &layout, Ink::Text);
        }
    }

    fn row(&mut self, cells: &[String], layout: &[(f32, bool)], ink: Ink) {
        let cells: Vec<_> =
            cells.iter().zip(layout).map(|(cell, (width, _))| self.wrapped(cell, SMALL, width - GAP)).collect();
        let height = cells.iter().map(Vec::len).max().unwrap_or(1) as f32 * LEADING * SMALL + 6.0;
        self.room(height);
        let mut left = 0.0;
        for (lines, &(width, is_numeric)) in cells.into_iter().zip(layout) {
            let (x, anchor) = if is_numeric { (left + width - GAP, Anchor::End) } else { (left, Anchor::Start) };
            for (line, text) in lines.into_iter().enumerate() {
                self.draw(
                    Shape::Text { at: [x, 3.0 + (line as f32 + 0.5) * LEADING * SMALL], size: SMALL, anchor, text },
                    ink,
                    false,
                );
            }
            left += width;
        }
        self.draw(Shape::Stroke { from: [0.0, height], to: [left - GAP, height], width: 1.0 }, Ink::Rule, false);
        self.y += height;
    }
}
