//! A report on A4 pages, in Helvetica, which every reader has. A character outside Latin-1 becomes a question mark.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::Severity;
use crate::report::drawing::text_width;
use crate::report::{Anchor, Block, Chart, Drawing, Ink, NO_ADVICE, Report, Shape, Table};

/// In points.
const PAPER: [f32; 2] = [595.0, 842.0];
const MARGIN: f32 = 44.0;
/// Pages are laid out in the units of the charts, which then fill their width.
const SCALE: f32 = (PAPER[0] - 2.0 * MARGIN) / Chart::WIDTH;
const HEIGHT: f32 = (PAPER[1] - 2.0 * MARGIN) / SCALE;
const BODY: f32 = 15.0;
const SMALL: f32 = 13.0;
const LEADING: f32 = 1.4;
const GAP: f32 = 16.0;
const FONTS: [&[u8]; 2] = [b"Helvetica", b"Helvetica-Bold"];

#[derive(Default)]
struct Pages {
    done: Vec<Content>,
    /// How far down the last page is filled.
    y: f32,
}

pub(super) fn write(report: &Report) -> Vec<u8> {
    let mut pages = Pages::default();
    pages.heading(&report.title, 26.0, 0.0);
    for section in &report.sections {
        pages.heading(section.title, 21.0, 240.0);
        section.blocks.iter().for_each(|block| pages.block(block));
    }
    let mut numbers = Ref::new(1);
    let [catalog, tree, info, plain, bold] = [(); 5].map(|()| numbers.bump());
    let kids: Vec<_> = pages.done.iter().map(|_| (numbers.bump(), numbers.bump())).collect();
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&report.title));
    pdf.pages(tree).kids(kids.iter().map(|kid| kid.0)).count(kids.len() as i32);
    let fonts = [(Name(FONTS[0]), plain), (Name(FONTS[1]), bold)];
    for (name, font) in fonts {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for ((page, stream), content) in kids.into_iter().zip(pages.done) {
        pdf.page(page)
            .media_box(Rect::new(0.0, 0.0, PAPER[0], PAPER[1]))
            .parent(tree)
            .contents(stream)
            .resources()
            .fonts()
            .pairs(fonts);
        pdf.stream(stream, &content.finish());
    }
    pdf.finish()
}

/// Breaks at spaces, or inside a word that is too long by itself.
fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.replace('`', "").split_inclusive(' ') {
        let is_long = text_width(word.trim_end(), size) > width;
        for piece in if is_long { word.split_inclusive(|_| true).collect() } else { vec![word] } {
            match lines.last_mut().filter(|line| text_width(line, size) + text_width(piece.trim_end(), size) <= width) {
                Some(line) => *line += piece,
                None => lines.push(piece.to_owned()),
            }
        }
    }
    lines
}

impl Pages {
    /// The page on which this much still fits.
    fn room(&mut self, height: f32) -> &mut Content {
        if self.done.is_empty() || self.y + height > HEIGHT && self.y > 0.0 {
            let mut page = Content::new();
            page.transform([SCALE, 0.0, 0.0, -SCALE, MARGIN, PAPER[1] - MARGIN]);
            self.done.push(page);
            self.y = 0.0;
        }
        let last = self.done.len() - 1;
        &mut self.done[last]
    }

    /// Draws a shape whose place is given from the fill line.
    fn draw(&mut self, shape: &Shape, ink: Ink, bold: bool) {
        let (top, [red, green, blue]) = (self.y, ink.rgb().map(|level| f32::from(level) / 255.0));
        let page = self.room(f32::NEG_INFINITY).set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
        match *shape {
            Shape::Box([x, y, width, height]) => page.rect(x, top + y, width, height).fill_nonzero(),
            Shape::Stroke { from, to, width } => {
                page.set_line_width(width).move_to(from[0], top + from[1]).line_to(to[0], top + to[1]).stroke()
            }
            Shape::Dot { at: [x, y], radius } => {
                page.save_state().set_line_cap(pdf_writer::types::LineCapStyle::RoundCap).set_line_width(2.0 * radius);
                page.move_to(x, top + y).line_to(x + 0.01, top + y).stroke().restore_state()
            }
            Shape::Text { at: [x, y], size, anchor, ref text } => {
                let left = x - text_width(text, size) * f32::from(anchor as u8) / 2.0;
                let latin: Vec<_> =
                    text.chars().map(|c| if c.is_control() { b' ' } else { u8::try_from(c).unwrap_or(b'?') }).collect();
                page.begin_text().set_font(Name(FONTS[usize::from(bold)]), size);
                page.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, top + y + 0.35 * size]).show(Str(&latin)).end_text()
            }
        };
    }

    fn paragraph(&mut self, text: &str, left: f32, size: f32, ink: Ink, bold: bool) {
        let width = (Chart::WIDTH - left) / if bold { 1.1 } else { 1.0 };
        for text in wrapped(text, size, width) {
            self.room(LEADING * size);
            self.draw(&Shape::Text { at: [left, LEADING * size / 2.0], size, anchor: Anchor::Start, text }, ink, bold);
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
                    self.draw(&Shape::Dot { at: [5.0, LEADING * BODY / 2.0], radius: 4.0 }, ink, false);
                    self.paragraph(&message.text, 18.0, BODY, Ink::Text, false);
                    self.y += 4.0;
                }
            }
            Block::Advice(all) => {
                self.heading("Advice", BODY, 80.0);
                all.is_empty().then(|| self.paragraph(NO_ADVICE, 0.0, BODY, Ink::Text, false));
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
                shapes.iter().for_each(|(shape, ink)| self.draw(shape, *ink, false));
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
            [&head].into_iter().chain(&rows).map(|row| text_width(&row[column], SMALL)).fold(0.0, f32::max)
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
            if self.y + 3.0 * LEADING * SMALL > HEIGHT {
                self.room(HEIGHT);
                self.row(&head, &layout, Ink::Faint);
            }
            self.row(row, &layout, Ink::Text);
        }
    }

    fn row(&mut self, cells: &[String], layout: &[(f32, bool)], ink: Ink) {
        let cells: Vec<_> =
            cells.iter().zip(layout).map(|(cell, (width, _))| wrapped(cell, SMALL, width - GAP)).collect();
        let height = cells.iter().map(Vec::len).max().unwrap_or(1) as f32 * LEADING * SMALL + 6.0;
        self.room(height);
        let mut left = 0.0;
        for (lines, &(width, is_numeric)) in cells.into_iter().zip(layout) {
            let (x, anchor) = if is_numeric { (left + width - GAP, Anchor::End) } else { (left, Anchor::Start) };
            for (line, text) in lines.into_iter().enumerate() {
                self.draw(
                    &Shape::Text { at: [x, 3.0 + (line as f32 + 0.5) * LEADING * SMALL], size: SMALL, anchor, text },
                    ink,
                    false,
                );
            }
            left += width;
        }
        self.draw(&Shape::Stroke { from: [0.0, height], to: [left - GAP, height], width: 1.0 }, Ink::Rule, false);
        self.y += height;
    }
}
