//! The built-in editor, which marks the lines that have problems.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align, Align2, Frame, Galley, Margin, Rect, ScrollArea, Stroke, TextBuffer, TextEdit, Theme, Ui, pos2,
};
use mat2cuda_core::{Message, Place, Result, SourceFile};

use super::highlight;
use crate::gui::command::{Command, SendCommand};
use crate::gui::messages::tone;
use crate::gui::widgets::{Button, UiExt, sentence};
use crate::gui::{file_name, icons, theme};

const GUTTER: i8 = 52;

#[derive(Default)]
pub struct Editor {
    buffers: BTreeMap<PathBuf, Buffer>,
    current: PathBuf,
    /// A line and column to put the cursor on.
    jump: Option<(usize, usize)>,
}

struct Buffer {
    file: SourceFile,
    text: String,
    /// Edited both here and outside.
    conflict: bool,
    colored: Option<Colored>,
}

/// The last layout, kept because colouring a long file takes longer than a frame.
struct Colored {
    galley: Arc<Galley>,
    theme: Theme,
}

impl Buffer {
    fn read(path: &Path) -> Result<Self> {
        let file = SourceFile::read(path)?;
        Ok(Buffer { text: file.text.clone(), file, conflict: false, colored: None })
    }

    fn is_edited(&self) -> bool {
        self.text != self.file.text
    }
}

impl Editor {
    pub fn open(&mut self, path: &Path) {
        self.current = path.to_owned();
    }

    pub fn jump_to(&mut self, place: &Place) {
        self.open(&place.file);
        self.jump = Some((place.line, place.column));
    }

    pub fn has_edits(&self) -> bool {
        self.buffers.values().any(Buffer::is_edited)
    }

    pub fn save_all(&mut self) -> Result<()> {
        self.buffers.values_mut().filter(|buffer| buffer.is_edited()).try_for_each(|buffer| {
            buffer.conflict = buffer.file.changed_outside();
            buffer.file.save(&buffer.text)
        })
    }

    /// Follows the changes that other programs made, except in files with edits of ours.
    pub fn follow_disk(&mut self) {
        self.buffers.retain(|_, buffer| {
            buffer.conflict = buffer.file.changed_outside();
            buffer.is_edited() || !buffer.conflict
        });
    }

    /// `files` are offered beside the one that is open.
    pub fn show(&mut self, ui: &mut Ui, files: &[PathBuf], problems: &[Message]) {
        if !self.buffers.contains_key(&self.current) {
            match Buffer::read(&self.current) {
                Ok(buffer) => drop(self.buffers.insert(self.current.clone(), buffer)),
                Err(error) => {
                    self.header(ui, files);
                    return ui.empty_state(icons::FILE, &sentence(&error.messages[0].text));
                }
            }
        }
        self.header(ui, files);
        let Some(buffer) = self.buffers.get_mut(&self.current) else { return };
        let jump = self.jump.take().map(|(line, column)| cursor_at(&buffer.text, line, column));
        ScrollArea::both().id_salt(&self.current).auto_shrink(false).show(ui, |ui| {
            let mut output = text_area(ui, &self.current, buffer);
            paint_gutter(ui, &output);
            // Edits move the lines that the problems name.
            if !buffer.is_edited() {
                let here = |problem: &&Message| problem.place.as_ref().is_some_and(|place| place.file == self.current);
                problems.iter().filter(here).for_each(|problem| paint_problem(ui, &output, &buffer.text, problem));
            }
            if let Some(cursor) = jump {
                let target = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
                ui.scroll_to_rect(target.with_min_x(ui.min_rect().left()), Some(Align::Center));
                output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                output.state.store(ui, output.response.id);
                output.response.request_focus();
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, files: &[PathBuf]) {
        let visitor = Some(self.current.clone()).filter(|current| !files.contains(current));
        ui.toolbar(|ui| {
            ui.at_right(|ui| {
                let buffer = self.buffers.get(&self.current);
                if buffer.is_some_and(|buffer| buffer.conflict) {
                    if ui.add(Button::new("Drop my edits and reload").icon(icons::REFRESH)).clicked() {
                        self.buffers.remove(&self.current);
                    }
                    ui.colored_label(ui.tokens().warning, "Changed by another program");
                } else if self.has_edits() {
                    ui.command_button(
                        Button::new("Save and check again").icon(icons::SAVE).primary(true),
                        Command::Save,
                    );
                }
                ui.row(|ui| {
                    ScrollArea::horizontal().show(ui, |ui| {
                        for path in files.iter().chain(&visitor) {
                            let edited = self.buffers.get(path).is_some_and(Buffer::is_edited);
                            let label = file_name(path) + if edited { " •" } else { "" };
                            if ui.add(Button::choice(&label, *path == self.current)).clicked() {
                                self.open(path);
                            }
                        }
                    })
                });
            });
        });
    }
}

fn text_area(ui: &mut Ui, path: &Path, Buffer { text, colored, .. }: &mut Buffer) -> TextEditOutput {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
        let text = text.as_str();
        let job = match colored.take().filter(|last| last.theme == ui.theme() && last.galley.text() == text) {
            Some(last) => (*last.galley.job).clone(),
            None => highlight::layout(text, 0..text.len(), &highlight::matlab(text), ui.tokens()),
        };
        colored.insert(Colored { galley: ui.painter().layout_job(job), theme: ui.theme() }).galley.clone()
    };
    let frame = Frame::NONE.inner_margin(Margin { left: GUTTER, right: 12, top: 6, bottom: 24 });
    let edit = TextEdit::multiline(text).id_salt(path).code_editor().frame(frame).layouter(&mut layouter);
    let output = edit.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
    output.response.response.clone().accessible_name(format!("Text of {}", file_name(path)));
    output
}

fn is_in_sight(ui: &Ui, top_of_row: f32) -> bool {
    ui.clip_rect().y_range().expand(theme::CODE_ROW).contains(top_of_row)
}

fn paint_gutter(ui: &Ui, output: &TextEditOutput) {
    for (index, row) in output.galley.rows.iter().enumerate() {
        let at = output.galley_pos + pos2(-16.0, row.min_y()).to_vec2();
        if is_in_sight(ui, at.y) {
            ui.painter().text(at, Align2::RIGHT_TOP, index + 1, theme::code(), ui.tokens().text_faint);
        }
    }
}

fn paint_problem(ui: &Ui, output: &TextEditOutput, text: &str, problem: &Message) {
    let in_sight = |place: &&Place| {
        let row = output.galley.rows.get(place.line.saturating_sub(1));
        row.is_none_or(|row| is_in_sight(ui, output.galley_pos.y + row.min_y()))
    };
    let Some(place) = problem.place.as_ref().filter(in_sight) else { return };
    let locate = |column| {
        output.galley.pos_from_cursor(cursor_at(text, place.line, column)).translate(output.galley_pos.to_vec2())
    };
    let (start, end) = (locate(place.column), locate(place.column + place.width.max(1)));
    let (_, color) = tone(problem.severity).look(ui.tokens());
    ui.painter().rect_filled(Rect::from_x_y_ranges(ui.clip_rect().x_range(), start.y_range()), 0, theme::wash(color));
    ui.painter().hline(
        start.left()..=end.left().max(start.left() + 7.0),
        start.bottom() - 1.0,
        Stroke::new(1.5, color),
    );
}

/// Lines and columns count from 1; a column past the end of its line means the end.
fn cursor_at(text: &str, line: usize, column: usize) -> CCursor {
    let mut lengths = text.split('\n').map(|line| line.chars().count());
    let before: usize = lengths.by_ref().take(line.saturating_sub(1)).map(|length| length + 1).sum();
    CCursor::new(before + lengths.next().unwrap_or(0).min(column.saturating_sub(1)))
}
