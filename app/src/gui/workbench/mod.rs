//! The tabs beside or under each page's controls: code, figures, output, and the list of problems.

mod console;
mod files;
mod gallery;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, ScrollArea, Ui};
use mat2cuda_core::report::Report;
use mat2cuda_core::{Event, Generated, Message, Place, Severity, Step};

use super::code::{Editor, Trace};
use super::command::{Command, SendCommand};
use super::reports::{self, Viewer};
use super::session::Action;
use super::usage::Usage;
use super::widgets::{Button, UiExt};
use super::{icons, messages};
use crate::figures::Plot;
use console::Console;
use files::Files;
use gallery::Gallery;

const NO_PROFILE: &str = "Profile times the test's first call on the GPU, and says what to change. With no GPU here, \
                          open what `mat2cuda profile --json FILE` recorded on another machine.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Code,
    Figures,
    Compare,
    Output,
    Trace,
    Files,
    Log,
    Report,
    Metrics,
    Speed,
}

impl Tab {
    /// The first is in front until another is chosen.
    fn of(step: Step) -> &'static [Tab] {
        match step {
            Step::Select | Step::Readiness => &[Tab::Code],
            Step::Define => &[Tab::Code, Tab::Figures, Tab::Output],
            Step::Check => &[Tab::Code, Tab::Figures, Tab::Compare, Tab::Output, Tab::Log],
            Step::Generate => &[
                Tab::Trace,
                Tab::Report,
                Tab::Metrics,
                Tab::Files,
                Tab::Log,
                Tab::Code,
                Tab::Figures,
                Tab::Compare,
                Tab::Output,
            ],
            Step::Profile => &[Tab::Speed, Tab::Code],
            Step::Finish => &[Tab::Files, Tab::Code],
        }
    }

    fn label(self) -> &'static str {
        match self {
            Tab::Code => "Editor",
            Tab::Figures => "Figures",
            Tab::Compare => "Compare",
            Tab::Output => "Output",
            Tab::Trace => "Trace",
            Tab::Files => "Files",
            Tab::Log => "Build log",
            Tab::Report => "Report",
            Tab::Metrics => "Metrics",
            Tab::Speed => "Speed",
        }
    }
}

#[derive(Default)]
pub struct Workbench {
    pub editor: Editor,
    /// The finish page shows it among its controls.
    pub usage: Option<Usage>,
    pub profile: Option<Viewer>,
    front: BTreeMap<Step, Tab>,
    /// The step that ran the test last, whose page turns to the figures when the first one comes.
    tested_by: Option<Action>,
    figures: Gallery,
    comparisons: Gallery,
    output: Console,
    log: Console,
    build: Option<(Trace, Files, Report)>,
}

impl Workbench {
    pub fn new(entry: &Path) -> Self {
        let mut workbench = Workbench::default();
        workbench.editor.open(entry);
        workbench
    }

    pub fn turn_to(&mut self, step: Step, tab: Tab) {
        self.front.insert(step, tab);
    }

    pub fn reveal(&mut self, step: Step, place: &Place) {
        if place.file.is_file() {
            self.turn_to(step, Tab::Code);
            self.editor.jump_to(place);
        }
    }

    /// Drops what the action is about to replace.
    pub fn clear_for(&mut self, action: Action) {
        if action.shows_test() {
            (self.figures, self.comparisons, self.output) = Default::default();
            self.tested_by = Some(action);
        }
        if matches!(action, Action::Check | Action::Generate) {
            self.log = Console::default();
        }
    }

    pub fn receive(&mut self, event: Event) {
        match event {
            Event::Output(text) | Event::ErrorOutput(text) => self.output.append(&text),
            Event::Log(line) => self.log.append(&format!("{line}\n")),
            Event::Compared(outputs) => self.comparisons.put_outputs(&outputs),
            Event::Figure(figure) => {
                if let Some(action @ (Action::Autodefine | Action::Check)) = self.tested_by.take() {
                    self.turn_to(action.step(), Tab::Figures);
                }
                self.figures.put(figure);
            }
            _ => {}
        }
    }

    /// Shows what the test last left, with its figures in front unless another tab has been chosen.
    pub fn restore(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.receive(event));
        if self.figures.plot().is_some() {
            [Step::Define, Step::Check].into_iter().for_each(|step| _ = self.front.entry(step).or_insert(Tab::Figures));
        }
    }

    pub fn show_build(&mut self, ctx: &Context, generated: &Generated) {
        self.build = Some((
            Trace::new(ctx, &generated.name, generated.listing.clone()),
            Files::new(generated),
            generated.report(),
        ));
        self.usage = Some(Usage::new(ctx, generated));
        self.log = Console::default();
        self.log.append(&generated.log);
    }

    fn tab(&self, step: Step) -> Tab {
        self.front.get(&step).copied().unwrap_or(Tab::of(step)[0])
    }

    /// The figure in view, as it is zoomed.
    pub fn plot(&self, step: Step) -> Option<&Plot> {
        if self.tab(step) == Tab::Compare { self.comparisons.plot() } else { self.figures.plot() }
    }

    pub fn show(&mut self, ui: &mut Ui, step: Step, sources: &[PathBuf], problems: &[Message]) {
        let bar = Frame::NONE.fill(ui.tokens().canvas).inner_margin(Margin::symmetric(10, 0));
        if Tab::of(step).len() > 1 {
            Panel::top("tabs").exact_size(37.0).frame(bar).show(ui, |ui| ui.horizontal(|ui| self.tabs(ui, step)));
        }
        // The readiness page lists the problems itself.
        if !problems.is_empty() && step != Step::Readiness {
            let room = ui.available_height() * 0.4;
            Panel::bottom("problems").frame(bar.inner_margin(8)).show(ui, |ui| problem_drawer(ui, problems, room));
        }
        CentralPanel::no_frame().show(ui, |ui| match (self.tab(step), &mut self.build) {
            (Tab::Code, _) => self.editor.show(ui, sources, problems),
            (Tab::Figures, _) => self.figures.show(ui, "The figures that the test draws appear here when it runs."),
            (Tab::Compare, _) => self.comparisons.show(
                ui,
                "After a check, each numeric output appears here: interpreted, generated, and their difference.",
            ),
            (Tab::Output, _) => self.output.show(ui, "Printed output", "What the test prints appears here."),
            (Tab::Log, _) => self.log.show(ui, "Log text", "The compiler's commands and messages appear here."),
            (Tab::Speed, _) => match &mut self.profile {
                Some(viewer) => viewer.show(ui),
                None => ui.empty_state(icons::SPEED, NO_PROFILE),
            },
            (tab @ (Tab::Report | Tab::Metrics), Some((trace, _, report))) => {
                if tab == Tab::Metrics {
                    ui.toolbar(|ui| {
                        let ask = Button::new(Action::Resources.label()).icon(icons::CPU).quiet();
                        ui.command_button(ask, Command::Run(Action::Resources));
                        ui.caption("It compiles the kernels with nvcc, and needs no GPU.");
                    });
                }
                if let Some(line) = reports::show(ui, &report.sections[usize::from(tab == Tab::Metrics)]) {
                    trace.pin(&line);
                    self.turn_to(step, Tab::Trace);
                }
            }
            (Tab::Trace, Some((trace, ..))) => trace.show(ui),
            (Tab::Files, Some((_, files, _))) => files.show(ui),
            (Tab::Trace | Tab::Report | Tab::Metrics | Tab::Files, None) => {
                ui.empty_state(icons::BUILD, "Generate to see the CUDA beside the MATLAB that it came from.");
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, step: Step) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for tab in Tab::of(step) {
            if ui.add(Button::tab(tab.label(), self.tab(step) == *tab)).clicked() {
                self.turn_to(step, *tab);
            }
        }
    }
}

fn problem_drawer(ui: &mut Ui, problems: &[Message], room: f32) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        ui.add_space(8.0);
        ui.bold(if problems.iter().all(|problem| problem.severity == Severity::Note) { "Notes" } else { "Problems" });
        ui.caption(&messages::summary(problems));
    });
    let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room).auto_shrink([false, true]);
    area.show(ui, |ui| messages::rows(ui, problems));
}
