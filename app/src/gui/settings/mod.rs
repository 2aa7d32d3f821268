//! More Settings: searchable panes, with the commands that the settings amount to.

mod catalog;

use std::path::PathBuf;

use eframe::egui::{Align, Context, Layout, ScrollArea, TextEdit, Ui, vec2};
use mat2cuda_core::{Device, Settings};

use super::session::Session;
use super::widgets::{Button, Switch, UiExt, dialog, field, parsed_field, sentence};
use super::{icons, theme};
use catalog::{Field, PANES, Setting};

const FIELD_WIDTH: f32 = 230.0;

#[derive(Default)]
pub struct SettingsDialog {
    pane: usize,
    search: String,
}

impl SettingsDialog {
    /// Says whether it was closed. Changes take effect as they are made.
    pub fn show(&mut self, ctx: &Context, session: &mut Session) -> bool {
        let height = (ctx.content_rect().height() - 310.0).min(400.0);
        dialog(ctx, "More Settings", 860.0, |ui| {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::left_to_right(Align::Min), |ui| {
                ui.vertical(|ui| self.panes(ui));
                ui.separator();
                ui.vertical(|ui| {
                    let area = ScrollArea::vertical().id_salt(self.pane).auto_shrink(false).content_margin(6);
                    area.show(ui, |ui| self.settings(ui, &mut session.project.settings));
                });
            });
            ui.separator();
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.caption("The compiler's command");
            compile_command(ui, session);
            ui.caption("The same build, from a terminal in the project's folder");
            ui.command_line("the command line", &session.project.command_line());
        })
    }

    fn panes(&mut self, ui: &mut Ui) {
        ui.set_width(170.0);
        field(ui, "Search the settings", &mut self.search, "Search", 170.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (index, (name, _)) in PANES.iter().enumerate() {
                if ui.add(Button::choice(name, self.search.is_empty() && self.pane == index)).clicked() {
                    (self.pane, self.search) = (index, String::new());
                }
            }
        });
    }

    fn settings(&self, ui: &mut Ui, settings: &mut Settings) {
        let wanted = self.search.trim().to_lowercase();
        let matches =
            |setting: &&Setting| format!("{} {}", setting.name, setting.help).to_lowercase().contains(&wanted);
        let panes = if wanted.is_empty() { &PANES[self.pane..=self.pane] } else { &PANES };
        let found: Vec<_> = panes.iter().flat_map(|(_, settings)| *settings).filter(matches).collect();
        if found.is_empty() {
            ui.empty_state(icons::SEARCH, "No setting matches.");
        }
        for setting in found {
            ui.push_id(setting.name, |ui| row(ui, setting, settings));
            ui.add_space(8.0);
        }
    }
}

pub fn compile_command(ui: &mut Ui, session: &Session) {
    match &session.compile_command {
        Some(Ok(command)) => ui.command_line("the compiler's command", command),
        Some(Err(error)) => ui.prose(&sentence(&error.messages[0].text), ui.tokens().warning),
        None => ui.help("Looking for the compiler…"),
    }
}

fn row(ui: &mut Ui, setting: &Setting, settings: &mut Settings) {
    let mut defaults = Settings::default();
    let default = (setting.field)(&mut defaults);
    let default_text = match &default {
        Field::Switch(true) => " On by default.",
        Field::Switch(false) | Field::Device(_) => " Off by default.",
        _ => "",
    };
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        control(ui, setting.name, (setting.field)(settings));
        let reset = format!("Reset {}", setting.name);
        if ui.add_visible((setting.field)(settings) != default, Button::icon_only(icons::RESET, &reset)).clicked() {
            (setting.field)(settings).take_from(default);
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.bold(setting.name);
            ui.caption(&format!("{}{default_text}", setting.help));
        });
    });
}

fn control(ui: &mut Ui, name: &str, value: Field) {
    let number = |ui: &mut Ui, current: Option<usize>, hint| {
        let parse = |text: &str| match text.trim() {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| "Write a whole number, or nothing.".into()),
        };
        parsed_field(ui, name, current.map(|n| n.to_string()).unwrap_or_default(), (hint, FIELD_WIDTH), parse)
    };
    let paths = |ui: &mut Ui, current: &[PathBuf], hint| {
        let text = current.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join("; ");
        let parse = |text: &str| {
            Ok(text.split(';').map(str::trim).filter(|path| !path.is_empty()).map(PathBuf::from).collect())
        };
        parsed_field::<Vec<_>>(ui, name, text, (hint, FIELD_WIDTH), parse)
    };
    match value {
        Field::Switch(on) => drop(ui.add(Switch { name, on })),
        Field::Device(device) => {
            let mut on = *device == Device::Cpu;
            ui.add(Switch { name, on: &mut on });
            *device = if on { Device::Cpu } else { Device::Gpu };
        }
        Field::Text(text, hint) => drop(field(ui, name, text, hint, FIELD_WIDTH)),
        Field::Code(code) => {
            let edit = TextEdit::multiline(code).font(theme::code()).desired_rows(3).margin(6).hint_text("none");
            ui.add(edit.desired_width(FIELD_WIDTH)).accessible_name(name);
        }
        Field::Limit(limit, hint) => {
            if let Some(new) = number(ui, Some(*limit).filter(|limit| *limit > 0), hint) {
                *limit = new.unwrap_or(0);
            }
        }
        Field::Index(index, hint) => *index = number(ui, *index, hint).unwrap_or(*index),
        Field::Folder(folder, hint) => {
            if let Some(mut new) = paths(ui, folder.as_slice(), hint) {
                *folder = new.pop();
            }
        }
        Field::Paths(list) => {
            if let Some(new) = paths(ui, list, "none") {
                *list = new;
            }
        }
    }
}
