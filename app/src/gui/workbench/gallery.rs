//! Several figures, one in view.

use std::collections::BTreeMap;

use eframe::egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use mat2cuda_core::OutputView;
use mat2cuda_core::figure::Figure;

use crate::figures::{self, Plot};
use crate::gui::command::{Command, SendCommand};
use crate::gui::figure_view::FigureView;
use crate::gui::icons;
use crate::gui::picker::Purpose;
use crate::gui::widgets::{Button, UiExt};

#[derive(Default)]
pub struct Gallery {
    views: BTreeMap<u32, FigureView>,
    current: u32,
}

impl Gallery {
    /// Replaces the comparisons with the same names, and brings the first of these into view.
    pub fn put_outputs(&mut self, outputs: &[OutputView]) {
        for (index, output) in outputs.iter().enumerate() {
            let known = self.views.iter().find(|(_, view)| view.name == output.name);
            let number = known.map_or(self.views.len() as u32, |(number, _)| *number);
            self.views.insert(number, FigureView::new(output.name.clone(), figures::comparison(output), true));
            if index == 0 {
                self.current = number;
            }
        }
    }

    /// Replaces the figure with the same number, and brings it into view.
    pub fn put(&mut self, figure: Figure) {
        let name = if figure.name.is_empty() { format!("Figure {}", figure.number) } else { figure.name.clone() };
        self.current = figure.number;
        self.views.insert(figure.number, FigureView::new(name, figure, false));
    }

    pub fn plot(&self) -> Option<&Plot> {
        self.views.get(&self.current).map(|view| &view.plot)
    }

    pub fn show(&mut self, ui: &mut Ui, when_empty: &str) {
        if self.views.is_empty() {
            return ui.empty_state(icons::IMAGE, when_empty);
        }
        ui.toolbar(|ui| ui.at_right(|ui| self.tools(ui)));
        let Some(view) = self.views.get_mut(&self.current) else { return };
        let frame = Frame::NONE.inner_margin(Margin::symmetric(14, 4));
        let footer = Panel::bottom("read-out").exact_size(28.0).show_separator_line(false).frame(frame);
        let mut footer = footer.show(ui, |ui| ui.new_child(Default::default())).inner;
        match CentralPanel::no_frame().show(ui, |ui| view.show(ui)).inner {
            Some(value) => drop(footer.monospace(value)),
            None => footer.caption("Point to read a value, scroll to zoom, drag to pan, double-click to see it all."),
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (label, extension) in [("SVG", "svg"), ("PNG", "png")] {
            let export = Button::new(label).icon(icons::DOWNLOAD).quiet();
            ui.command_button(export, Command::Pick(Purpose::Figure(extension)));
        }
        if let Some(view) = self.views.get_mut(&self.current).filter(|view| view.is_zoomed())
            && ui.add(Button::new("Reset zoom").icon(icons::FIT).quiet()).clicked()
        {
            view.reset_view();
        }
        ui.row(|ui| {
            ScrollArea::horizontal().show(ui, |ui| {
                for (number, view) in &self.views {
                    if ui.add(Button::choice(&view.name, *number == self.current)).clicked() {
                        self.current = *number;
                    }
                }
            })
        });
    }
}
