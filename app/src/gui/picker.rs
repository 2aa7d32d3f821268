//! Choosing a file: in the desktop's dialog, or in our own where the desktop has none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Context, Key, ScrollArea, Ui};
use mat2cuda_core::report::{Chart, Format};

use super::task::{Task, finished};
use super::widgets::{Button, UiExt, dialog, field};
use super::{Environment, file_name, icons};

/// rfd answers "no dialog here" just as it answers Cancel, but sooner than a person could.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    New,
    Open,
    Test,
    AddEntry,
    /// With the entry point's place in the project.
    Locate(usize),
    /// With the file's extension.
    Figure(&'static str),
    Profile(Format),
    /// With the chart's title, and the file's extension.
    Chart(&'static str, &'static str),
    /// A profile to read; and one to compare with.
    Recording,
    Baseline,
    Zip,
    Script,
}

impl Purpose {
    fn title(self) -> &'static str {
        match self {
            Purpose::New => "Choose the function for a new project",
            Purpose::Open => "Open a project, or a function",
            Purpose::AddEntry => "Choose another entry point",
            Purpose::Test => "Choose the test script",
            Purpose::Locate(_) => "Locate the function",
            Purpose::Figure(_) => "Export the figure",
            Purpose::Profile(_) => "Export the profile",
            Purpose::Chart(..) => "Export the chart",
            Purpose::Recording => "Open a recorded profile",
            Purpose::Baseline => "Compare with an earlier profile",
            Purpose::Zip => "Pack the build as a zip file",
            Purpose::Script => "Export the project as a script",
        }
    }

    fn extensions(self) -> Vec<&'static str> {
        match self {
            Purpose::Open => vec!["m", "prj", "json"],
            Purpose::New | Purpose::Test | Purpose::AddEntry | Purpose::Locate(_) | Purpose::Script => vec!["m"],
            Purpose::Figure(extension) | Purpose::Chart(_, extension) => vec![extension],
            Purpose::Profile(format) => vec![format.extension()],
            Purpose::Recording | Purpose::Baseline => vec!["json"],
            Purpose::Zip => vec!["zip"],
        }
    }

    /// The name to suggest, when the file is to be written.
    fn new_name(self, project: &str) -> Option<String> {
        match self {
            Purpose::New
            | Purpose::Open
            | Purpose::Test
            | Purpose::AddEntry
            | Purpose::Locate(_)
            | Purpose::Recording
            | Purpose::Baseline => None,
            Purpose::Figure(extension) => Some(format!("{project}.{extension}")),
            Purpose::Profile(Format::ChromeTrace) => Some(format!("{project}-trace.json")),
            Purpose::Profile(format) => Some(format!("{project}.{}", format.extension())),
            Purpose::Chart(title, extension) => Some(format!("{project}-{}.{extension}", Chart::stem_of(title))),
            Purpose::Zip => Some(format!("{project}.zip")),
            Purpose::Script => Some(format!("build_{project}.m")),
        }
    }
}

pub enum Answer {
    Pending,
    Cancelled,
    Chosen(PathBuf),
}

pub struct Picker {
    pub purpose: Purpose,
    /// The desktop's dialog, and how long it stayed.
    native: Option<Task<(Option<PathBuf>, Duration)>>,
    saving: bool,
    folder: PathBuf,
    /// Folders first; the flag says which they are.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
}

impl Picker {
    pub fn new(ctx: &Context, environment: &Environment, purpose: Purpose, folder: &Path, project: &str) -> Self {
        let name = purpose.new_name(project);
        let (saving, typed) = (name.is_some(), name.clone().unwrap_or_default());
        let start = folder.to_owned();
        let ask = move || {
            let dialog = rfd::FileDialog::new().set_title(purpose.title()).set_directory(start);
            let dialog = dialog.add_filter(purpose.extensions().join(", "), &purpose.extensions());
            let opened = Instant::now();
            (
                if let Some(name) = name { dialog.set_file_name(name).save_file() } else { dialog.pick_file() },
                opened.elapsed(),
            )
        };
        let native = environment.native_dialogs.then(|| Task::spawn(ctx, purpose.title(), |_| Ok(ask())));
        let mut picker = Picker { purpose, native, saving, folder: PathBuf::new(), entries: Vec::new(), typed };
        picker.enter(folder.to_owned());
        picker
    }

    pub fn show(&mut self, ctx: &Context, environment: &Environment) -> Answer {
        match finished(&mut self.native) {
            Some(Ok((Some(path), _))) => return Answer::Chosen(path),
            Some(Ok((None, stayed))) if stayed > FASTEST_CANCEL => return Answer::Cancelled,
            _ if self.native.is_some() => return Answer::Pending,
            _ => {}
        }
        let mut chosen = None;
        let dismissed = dialog(ctx, self.purpose.title(), 560.0, |ui| {
            chosen = self.browser(ui, environment).or(self.name_row(ui, environment));
        });
        match chosen {
            Some(path) if path.is_dir() => self.enter(path),
            Some(path) => return Answer::Chosen(path),
            None if dismissed => return Answer::Cancelled,
            None => {}
        }
        Answer::Pending
    }

    fn enter(&mut self, folder: PathBuf) {
        let wanted = |(is_folder, path): &(bool, PathBuf)| {
            let fits =
                self.purpose.extensions().iter().any(|wanted| path.extension().is_some_and(|has| has == *wanted));
            (*is_folder || fits) && !file_name(path).starts_with('.')
        };
        let listing = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        self.entries = listing.map(|entry| (entry.path().is_dir(), entry.path())).filter(wanted).collect();
        self.entries.sort_by_key(|(is_folder, path)| (!is_folder, file_name(path).to_lowercase()));
        self.folder = folder;
        if !self.saving {
            self.typed.clear();
        }
    }

    fn browser(&mut self, ui: &mut Ui, environment: &Environment) -> Option<PathBuf> {
        let mut chosen = None;
        ui.row(|ui| {
            if ui.add(Button::icon_only(icons::PARENT, "Parent folder")).clicked() {
                chosen = self.folder.parent().map(Path::to_owned);
            }
            ui.help(&environment.shorten(&self.folder));
        });
        ui.separator();
        ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(300.0)
            .min_scrolled_height(300.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if self.entries.is_empty() {
                    ui.empty_state(icons::FOLDER, "This folder has no files of that kind.");
                }
                for (is_folder, path) in &self.entries {
                    let (name, icon) = (file_name(path), if *is_folder { icons::FOLDER } else { icons::FILE });
                    let row = |ui: &mut Ui| ui.with_icon((icon, ui.tokens().text_weak), |ui| drop(ui.label(&name)));
                    match ui.list_item(&format!("Choose {name}"), false, row).clicked() {
                        true if self.saving && !is_folder => self.typed = name,
                        true => chosen = Some(path.clone()),
                        false => {}
                    }
                }
            });
        ui.separator();
        chosen
    }

    fn name_row(&mut self, ui: &mut Ui, environment: &Environment) -> Option<PathBuf> {
        ui.row(|ui| {
            let name = field(ui, "File name", &mut self.typed, "A name or a path", ui.available_width() - 90.0);
            let entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                name.request_focus();
            }
            let path = self.folder.join(environment.expand(&self.typed));
            let replaces = self.saving && path.is_file();
            let verb = if replaces {
                "Replace"
            } else if self.saving {
                "Save"
            } else {
                "Choose"
            };
            let usable = !self.typed.trim().is_empty() && (self.saving || path.exists());
            let clicked = ui.at_right(|ui| ui.add_enabled(usable, Button::new(verb).primary(true))).clicked();
            // Replacing a file takes a press of the button that says so.
            (clicked || (entered && usable && !replaces)).then_some(path)
        })
    }
}
