//! What this machine has: the card, the toolkit, the compiler.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Ui};
use mat2cuda_core::{Device, Finding, Gpu, Message, Result, doctor, install_toolkit, usable_gpu};

use super::task::{Task, finished};
use super::widgets::{Button, Tone, UiExt, sentence};
use super::{file_name, icons, messages};

#[derive(Default)]
pub struct Machine {
    /// `None` until it is known.
    pub gpu: Option<Result<Gpu>>,
    findings: Option<Result<Vec<Finding>>>,
    finding_gpu: Option<Task<Gpu>>,
    examining: Option<Task<Vec<Finding>>>,
    installing: Option<Task<PathBuf>>,
    installed: Option<Result<PathBuf>>,
}

impl Machine {
    pub fn update(&mut self, ctx: &Context) {
        if let Some(installed) = finished(&mut self.installing) {
            *self = Machine { installed: Some(installed), ..Machine::default() };
        }
        self.findings = finished(&mut self.examining).or(self.findings.take());
        self.gpu = finished(&mut self.finding_gpu).or(self.gpu.take());
        if self.gpu.is_none() && self.finding_gpu.is_none() {
            self.finding_gpu = Some(Task::spawn(ctx, "Looking for a GPU", usable_gpu));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.finding_gpu.is_some() || self.examining.is_some() || self.installing.is_some()
    }

    /// Where a check runs, given the user's wish. `None` until it is known whether there is a GPU.
    pub fn device(&self, wish: Option<Device>) -> Option<Device> {
        match (wish, &self.gpu) {
            (Some(Device::Cpu), _) | (_, Some(Err(_))) => Some(Device::Cpu),
            (_, Some(Ok(_))) => Some(Device::Gpu),
            (_, None) => None,
        }
    }

    /// The environment check, which runs when it is first shown.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.findings.is_none() && self.examining.is_none() {
            self.examining = Some(Task::spawn(ui, "Looking at this machine", doctor));
        }
        match &self.findings {
            None => self.examining.iter().for_each(|task| task.show_progress(ui)),
            Some(Err(error)) => messages::banner(ui, error),
            Some(Ok(findings)) => show_findings(ui, findings),
        }
        let Some(findings) = &self.findings else { return };
        if findings.iter().flatten().filter_map(|finding| finding.outcome.as_ref().err()).any(asks_for_toolkit) {
            self.installer(ui);
        }
        if self.installing.is_none() && ui.add(Button::new("Look again").icon(icons::REFRESH).quiet()).clicked() {
            *self = Machine::default();
        }
    }

    /// The button that installs the toolkit, then its progress, then how it went.
    pub fn installer(&mut self, ui: &mut Ui) {
        if let Some(task) = &self.installing {
            task.show_progress(ui);
            if ui.add(Button::new("Cancel the installation")).clicked() {
                self.installing = None;
            }
            return;
        }
        if matches!(self.installed, Some(Ok(_))) {
            return ui.prose("The toolkit is installed.", ui.tokens().good);
        }
        let install = ui.add(Button::new("Install the CUDA toolkit").icon(icons::DOWNLOAD));
        if install.on_hover_text("Downloads NVIDIA's packages with pip into your data folder").clicked() {
            (self.installed, self.installing) = (None, Some(Task::spawn(ui, "Installing", install_toolkit)));
        }
        if let Some(Err(error)) = &self.installed {
            ui.vertical(|ui| messages::banner(ui, error));
        }
    }
}

/// Whether the installer is this message's remedy.
pub fn asks_for_toolkit(message: &Message) -> bool {
    message.hint.as_ref().is_some_and(|hint| hint.contains("--install-toolkit"))
}

fn without_folder(text: &str) -> String {
    if Path::new(text).is_absolute() { file_name(Path::new(text)) } else { text.into() }
}

/// The parts of something are listed only when they are what is wrong.
fn show_findings(ui: &mut Ui, findings: &[Finding]) {
    let tokens = ui.tokens();
    let mut whole_is_there = true;
    let mut explained = Vec::new();
    for finding in findings {
        if !finding.nested {
            whole_is_there = finding.outcome.is_ok();
        } else if !whole_is_there || finding.outcome.is_ok() {
            continue;
        }
        let look = if finding.outcome.is_ok() { Tone::Good.look(tokens) } else { (icons::MISSING, tokens.warning) };
        ui.with_icon(look, |ui| {
            ui.label(finding.label);
            match &finding.outcome {
                Ok(found) => {
                    let brief: Vec<_> = found.split(", ").map(without_folder).collect();
                    ui.scope(|ui| ui.caption(&brief.join(", "))).response.on_hover_text(found);
                }
                Err(failure) if explained.contains(&failure) => ui.caption(&format!("{}.", sentence(&failure.text))),
                Err(failure) => {
                    let sentences = [&failure.text].into_iter().chain(&failure.hint).map(|text| sentence(text) + ".");
                    ui.caption(&sentences.collect::<Vec<_>>().join(" "));
                    explained.push(failure);
                }
            }
        });
    }
}
