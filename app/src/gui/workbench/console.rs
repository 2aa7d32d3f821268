//! Text that grows at its end.

use eframe::egui::Ui;
use mat2cuda_core::report::units::counted;

use crate::gui::code::{Code, CodeView, Language};
use crate::gui::icons;
use crate::gui::widgets::UiExt;

/// Bytes; a script may print without end.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
pub struct Console {
    text: String,
    cut: bool,
    /// The text in lines, until more comes.
    lines: Option<Code>,
}

impl Console {
    pub fn append(&mut self, text: &str) {
        self.text += text;
        if self.text.len() > CAPACITY {
            self.text.drain(..self.text.ceil_char_boundary(self.text.len() - CAPACITY / 2));
            self.cut = true;
        }
        self.lines = None;
    }

    pub fn show(&mut self, ui: &mut Ui, name: &str, when_empty: &str) {
        if self.text.is_empty() {
            return ui.empty_state(icons::TERMINAL, when_empty);
        }
        let grew = self.lines.is_none();
        let lines = self.lines.get_or_insert_with(|| Code::new(ui, &self.text, Language::Plain));
        ui.toolbar(|ui| {
            ui.caption(&format!("{}{}", if self.cut { "The last " } else { "" }, counted(lines.line_count(), "line")));
            ui.at_right(|ui| ui.copy_button("the text", || lines.text().into()));
        });
        CodeView { reveal: grew.then(|| lines.line_count() - 1), ..CodeView::plain(name, lines) }.show(ui);
    }
}
