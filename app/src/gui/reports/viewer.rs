//! A profile: its sections, its code under a heat gutter, and its comparison with another.

use std::path::Path;

use eframe::egui::{Context, Popup, Ui};
use mat2cuda_core::report::{Format, Report};
use mat2cuda_core::{Profile, Result, write_atomically};

use crate::figures::save_chart;
use crate::gui::code::Trace;
use crate::gui::command::{Command, SendCommand};
use crate::gui::picker::Purpose;
use crate::gui::widgets::{Button, Switch, UiExt};
use crate::gui::{file_name, icons};

const TRACE: &str = "By line";
const EXPORTS: [(Format, &str); 5] = [
    (Format::Pdf, "PDF"),
    (Format::Html, "HTML"),
    (Format::Csv, "Tables as CSV"),
    (Format::Json, "Recording as JSON"),
    (Format::ChromeTrace, "Timeline as a Chrome trace"),
];

pub struct Viewer {
    profile: Profile,
    before: Option<Profile>,
    report: Report,
    trace: Trace,
    /// The title of the section in view.
    front: &'static str,
}

impl Viewer {
    pub fn new(ctx: &Context, profile: Profile, before: Option<Profile>) -> Self {
        let (report, recording) = (profile.report_against(before.as_ref()), &profile.recording);
        let trace = Trace::new(ctx, &profile.name, recording.listing.clone()).with_heat(&recording.lines());
        Viewer { front: report.sections[0].title, profile, before, report, trace }
    }

    pub fn open(ctx: &Context, path: &Path) -> Result<Self> {
        Ok(Viewer::new(ctx, Profile::read(path)?, None))
    }

    /// A new profile, compared with the one that it replaces if that was of the same function.
    pub fn after(ctx: &Context, profile: Profile, earlier: Option<Viewer>) -> Self {
        let before = earlier.map(|earlier| earlier.profile).filter(|before| before.name == profile.name);
        Viewer::new(ctx, profile, before)
    }

    pub fn title(&self) -> &str {
        &self.report.title
    }

    pub fn name(&self) -> &str {
        &self.profile.name
    }

    /// Does with a file what it was chosen for, and gives the news.
    pub fn use_file(&mut self, ctx: &Context, purpose: Purpose, path: &Path) -> Result<String> {
        match purpose {
            Purpose::Profile(format) => write_atomically(path, &self.profile.export(format, self.before.as_ref())?)?,
            Purpose::Chart(title, _) => self
                .report
                .charts()
                .filter(|chart| chart.title == title)
                .try_for_each(|chart| save_chart(chart, path))?,
            Purpose::Baseline => {
                *self = Viewer::new(ctx, self.profile.clone(), Some(Profile::read(path)?));
                return Ok(format!("Compared with {}", file_name(path)));
            }
            _ => return Viewer::open(ctx, path).map(|opened| *self = opened).map(|()| String::new()),
        }
        Ok(format!("Wrote {}", file_name(path)))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.toolbar(|ui| self.toolbar(ui));
        let Some(section) = self.report.sections.iter().find(|section| section.title == self.front) else {
            ui.push_id(TRACE, |ui| self.trace.show(ui));
            return;
        };
        if let Some(line) = super::show(ui, section) {
            self.trace.pin(&line);
            self.front = TRACE;
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let has_code = !self.profile.recording.listing.cuda.is_empty();
        ui.segments(|ui| {
            for title in self.report.sections.iter().map(|section| section.title).chain(has_code.then_some(TRACE)) {
                if ui.add(Button::choice(title, self.front == title)).clicked() {
                    self.front = title;
                }
            }
        });
        if self.front == TRACE {
            ui.add_space(12.0);
            ui.help("Count copies");
            ui.add(Switch { name: "Count copies", on: &mut self.trace.heat_has_copies });
        }
        ui.at_right(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            Popup::menu(&ui.add(Button::new("Export").icon(icons::DOWNLOAD).quiet())).show(|ui| {
                for (format, label) in EXPORTS {
                    if ui.button(label).clicked() {
                        ui.send(Command::Pick(Purpose::Profile(format)));
                    }
                }
            });
            ui.command_button(Button::new("Compare with").icon(icons::OPEN).quiet(), Command::Pick(Purpose::Baseline));
        });
    }
}
