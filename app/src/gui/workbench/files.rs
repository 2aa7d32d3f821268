//! The files of a build, with the text of the one chosen.

use std::path::{Path, PathBuf};

use eframe::egui::{CentralPanel, Frame, Label, Panel, ScrollArea, Ui};
use mat2cuda_core::Generated;

use crate::gui::code::{Code, CodeView, Language};
use crate::gui::icons;
use crate::gui::widgets::{UiExt, dropdown};

/// In less width, a menu takes the place of the list.
const ROOM_FOR_LIST: f32 = 640.0;

pub struct Files {
    folder: PathBuf,
    /// Those at the top of the folder first.
    names: Vec<PathBuf>,
    chosen: usize,
    /// The chosen file's text or why it has none, once it has been read.
    contents: Option<Result<Code, String>>,
}

impl Files {
    pub fn new(generated: &Generated) -> Self {
        let mut names = generated.files.clone();
        names.sort_by_key(|name| name.components().count() > 1);
        Files { folder: generated.folder.clone(), names, chosen: 0, contents: None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let narrow = ui.available_width() < ROOM_FOR_LIST;
        if !narrow {
            let list = Panel::left("files").default_size(240.0).size_range(120.0..=400.0);
            list.frame(Frame::NONE.inner_margin(6)).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.list(ui));
            });
        }
        let Some(name) = self.names.get(self.chosen).map(|name| name.display().to_string()) else { return };
        CentralPanel::no_frame().show(ui, |ui| {
            ui.toolbar(|ui| {
                if narrow {
                    dropdown(ui, "File", &name, 260.0, |ui| self.list(ui))
                } else {
                    ui.bold(&name)
                }
                if let Some(Ok(code)) = &self.contents {
                    ui.at_right(|ui| ui.copy_button("the file", || code.text().into()));
                }
            });
            let path = self.folder.join(&self.names[self.chosen]);
            match self.contents.get_or_insert_with(|| read(ui, &path)) {
                Err(why) => ui.empty_state(icons::PACKAGE, why),
                Ok(code) => drop(CodeView::plain(&format!("Text of {name}"), code).show(ui)),
            }
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, name) in self.names.iter().enumerate() {
            let name = name.display().to_string();
            let row = |ui: &mut Ui| drop(ui.add(Label::new(&name).truncate()));
            if ui.list_item(&format!("Show {name}"), index == self.chosen, row).clicked() {
                (self.chosen, self.contents) = (index, None);
            }
        }
    }
}

fn read(ui: &Ui, path: &Path) -> Result<Code, String> {
    let bytes = std::fs::read(path).map_err(|cause| format!("This file cannot be read: {cause}."))?;
    let text = str::from_utf8(&bytes).map_err(|_| format!("A compiled file of {} kB.", bytes.len().div_ceil(1000)))?;
    Ok(Code::new(ui, text, Language::of_extension(&path.extension().unwrap_or_default().to_string_lossy())))
}
