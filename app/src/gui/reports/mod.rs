//! The facade's reports on screen.

mod chart;
mod viewer;

use eframe::egui::{Align, Grid, Label, Layout, RichText, ScrollArea, Ui};
use mat2cuda_core::report::{Block, Cell, NO_ADVICE, Section, Table};
use mat2cuda_core::{Advice, Line};

use super::messages::tone;
use super::theme::{self, PAGE_MARGIN};
use super::widgets::{UiExt, prose, sentence};
pub use viewer::Viewer;

/// Wider text is hard to read.
const PAGE_WIDTH: f32 = 1180.0;
/// Rows are laid out on every frame, and a large program has thousands.
const MOST_ROWS: usize = 300;

/// Gives the line of MATLAB that was clicked, if any.
pub fn show(ui: &mut Ui, section: &Section) -> Option<Line> {
    let area = ScrollArea::vertical().id_salt(section.title).auto_shrink(false).content_margin(PAGE_MARGIN);
    let page = |ui: &mut Ui| {
        ui.set_max_width(ui.available_width().min(PAGE_WIDTH));
        section.blocks.iter().fold(None, |clicked, own| block(ui, own).or(clicked))
    };
    area.show(ui, page).inner
}

fn block(ui: &mut Ui, block: &Block) -> Option<Line> {
    match block {
        Block::Messages(messages) => {
            for message in messages {
                ui.with_icon(tone(message.severity).look(ui.tokens()), |ui| {
                    ui.prose(&sentence(&message.text), ui.tokens().text)
                });
            }
        }
        Block::Advice(all) => {
            ui.section("Advice");
            if all.is_empty() {
                ui.help(NO_ADVICE);
            }
            return all.iter().fold(None, |clicked, one| ui.card(|ui| advice(ui, one)).or(clicked));
        }
        Block::Table(own) => return table(ui, own),
        Block::Chart(own) => return chart::show(ui, own),
        Block::Note(note) => ui.caption(note),
        Block::Command(purpose, command) => {
            ui.section(purpose);
            ui.command_line(&format!("the command for {purpose}"), command);
        }
    }
    None
}

fn link(ui: &mut Ui, line: &Line) -> Option<Line> {
    ui.link(line.to_string()).clicked().then(|| line.clone())
}

fn advice(ui: &mut Ui, advice: &Advice) -> Option<Line> {
    ui.spacing_mut().item_spacing.y = 4.0;
    let heading = |ui: &mut Ui| {
        ui.bold(&advice.heading());
        link(ui, &advice.line)
    };
    let clicked = ui.horizontal(heading).inner;
    ui.prose(&format!("{}.", sentence(&advice.text)), ui.tokens().text);
    ui.help(&format!("{}.", sentence(&advice.hint)));
    clicked
}

fn table(ui: &mut Ui, table: &Table) -> Option<Line> {
    ui.section(table.title);
    let (tokens, mut clicked) = (ui.tokens(), None);
    let width = |column: usize| {
        let of = |text: String| ui.painter().layout_no_wrap(text, theme::body(), tokens.text).size().x;
        let cells = table.rows.iter().take(MOST_ROWS).map(|row| row[column].to_string());
        table.is_numeric(column).then(|| cells.chain([table.columns[column].to_owned()]).map(of).fold(0.0, f32::max))
    };
    let numeric: Vec<_> = (0..table.columns.len()).map(width).collect();
    let place = |ui: &mut Ui, width: Option<f32>, label: Label| match width {
        Some(width) => {
            drop(ui.allocate_ui_with_layout([width + 1.0, 18.0].into(), Layout::right_to_left(Align::Center), |ui| {
                ui.add(label.extend())
            }))
        }
        None => drop(ui.add(label)),
    };
    let grid = Grid::new(table.title).striped(true).spacing([22.0, 6.0]).min_row_height(18.0);
    ScrollArea::horizontal().id_salt(table.title).show(ui, |ui| {
        grid.show(ui, |ui| {
            for (column, width) in table.columns.iter().zip(&numeric) {
                place(ui, *width, Label::new(RichText::new(*column).color(tokens.text_weak)).extend());
            }
            ui.end_row();
            for row in table.rows.iter().take(MOST_ROWS) {
                for (cell, width) in row.iter().zip(&numeric) {
                    let label = match cell {
                        Cell::Line(line) => {
                            clicked = link(ui, line).or(clicked.take());
                            continue;
                        }
                        Cell::Code(code) => Label::new(RichText::new(code).font(theme::code())).extend(),
                        _ => Label::new(prose(&cell.to_string(), tokens.text)).extend(),
                    };
                    place(ui, *width, label);
                }
                ui.end_row();
            }
        });
    });
    if table.rows.len() > MOST_ROWS {
        ui.caption(&format!("The HTML report has all {} rows.", table.rows.len()));
    }
    clicked
}
