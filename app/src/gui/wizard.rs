//! The window's state, and what each command does to it.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, TextureHandle, Theme, Ui, ViewportCommand};
use mat2cuda_core::{Profile, Project, Result, write_atomically};

use super::command::{self, Command, Destination, SendCommand};
use super::machine::Machine;
use super::pages::{self, RecordingPage, StartPage};
use super::picker::{Answer, Picker, Purpose};
use super::preferences::Preferences;
use super::reports::Viewer;
use super::session::{Action, Session};
use super::settings::SettingsDialog;
use super::widgets::{Button, UiExt, dialog, texture};
use super::{Environment, ICON, bars, file_name, theme};
use crate::figures;

pub struct Wizard {
    environment: Environment,
    preferences: Preferences,
    machine: Machine,
    logo: Option<TextureHandle>,
    start: StartPage,
    session: Option<Session>,
    recording: Option<RecordingPage>,
    picker: Option<Picker>,
    settings: Option<SettingsDialog>,
    /// Where the user wants to go, while we ask about unsaved edits.
    leaving: Option<Destination>,
}

impl Wizard {
    pub fn new(ctx: &Context, environment: Environment, file: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let preferences = Preferences::load(&environment.preferences);
        if let Some(dark) = preferences.dark {
            ctx.set_theme(Theme::from_dark_mode(dark));
        }
        let mut wizard = Wizard {
            environment,
            preferences,
            machine: Machine::default(),
            logo: texture(ctx, "logo", ICON),
            start: StartPage::default(),
            session: None,
            recording: None,
            picker: None,
            settings: None,
            leaving: None,
        };
        wizard.go_to(ctx, file.map_or(Destination::Start, Destination::File));
        wizard
    }

    /// Whether any slow work is under way.
    pub fn is_busy(&self) -> bool {
        self.machine.is_busy() || self.session.as_ref().is_some_and(Session::is_busy)
    }

    fn has_edits(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.workbench.editor.has_edits())
    }

    fn listen(&mut self, ui: &Ui) {
        if self.picker.is_none() && self.settings.is_none() && self.leaving.is_none() {
            command::listen_to_keys(ui);
        }
        if let Some(dropped) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            ui.send(Command::Leave(Destination::File(dropped)));
        }
        if ui.input(|input| input.viewport().close_requested()) && self.has_edits() {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving = Some(Destination::Quit);
        }
    }

    fn obey(&mut self, ctx: &Context, command: Command) {
        match command {
            Command::Leave(destination) if self.has_edits() => self.leaving = Some(destination),
            Command::Leave(destination) => self.go_to(ctx, destination),
            Command::Pick(purpose) => {
                let project = self.session.as_ref().map(|session| &session.project);
                let folder = project.map_or(self.environment.current_folder.as_path(), Project::folder);
                let recorded = self.recording.as_ref().map(|page| page.viewer.name().to_owned());
                let name = project.map(Project::name).or(recorded).unwrap_or_default();
                self.picker = Some(Picker::new(ctx, &self.environment, purpose, folder, &name));
            }
            Command::ToggleTheme => {
                let dark = ctx.theme() == Theme::Light;
                ctx.set_theme(Theme::from_dark_mode(dark));
                self.preferences.dark = Some(dark);
                self.preferences.save(&self.environment.preferences);
            }
            Command::ShowSettings => self.settings = self.session.as_ref().map(|_| SettingsDialog::default()),
            command => self.obey_in_project(ctx, command),
        }
    }

    fn obey_in_project(&mut self, ctx: &Context, command: Command) {
        let Some(session) = &mut self.session else { return };
        let (step, on) = (session.project.step, self.machine.device(session.project.check_on));
        match command {
            Command::Go(step) => session.project.step = step,
            Command::Back => session.project.step = session.neighbour(-1).unwrap_or(step),
            Command::Next => session.project.step = session.neighbour(1).unwrap_or(step),
            Command::Run(action) => session.start(ctx, action, on),
            Command::Proceed | Command::Save => {
                // Saving must not redo types that may have been edited by hand.
                let repeats = command == Command::Proceed
                    || Action::of(step) != Some(Action::Autodefine)
                    || session.stopped(step);
                if session.save_edits(ctx)
                    && repeats
                    && let Some(action) = Action::of(step)
                {
                    session.start(ctx, action, on);
                }
            }
            Command::Cancel => session.cancel(),
            Command::Reveal(place) => session.workbench.reveal(step, &place),
            Command::Leave(_) | Command::Pick(_) | Command::ToggleTheme | Command::ShowSettings => {}
        }
    }

    fn go_to(&mut self, ctx: &Context, destination: Destination) {
        (self.session, self.recording, self.settings, self.start.error) = (None, None, None, None);
        let opened = match destination {
            Destination::Start => return,
            Destination::Quit => return ctx.send_viewport_cmd(ViewportCommand::Close),
            Destination::File(path) if Profile::is_recording(&path) => {
                match Viewer::open(ctx, &self.environment.current_folder.join(path)) {
                    Ok(viewer) => self.recording = Some(RecordingPage { viewer, news: Ok(String::new()) }),
                    Err(error) => self.start.error = Some(error),
                }
                return;
            }
            Destination::File(path) => Project::read(&self.environment.current_folder.join(path)),
            Destination::Example(example) => {
                example.copy_to(&self.environment.examples()).and_then(|path| Project::read(&path))
            }
        };
        match opened {
            Ok((project, notes)) => {
                self.preferences.remember(&project.path);
                self.preferences.save(&self.environment.preferences);
                self.session = Some(Session::new(ctx, project, notes));
            }
            Err(error) => self.start.error = Some(error),
        }
    }

    fn dialogs(&mut self, ui: &Ui) {
        if let (Some(settings), Some(session)) = (&mut self.settings, &mut self.session)
            && settings.show(ui, session)
        {
            self.settings = None;
        }
        if let Some(mut picker) = self.picker.take() {
            match (picker.show(ui, &self.environment), &mut self.session) {
                (Answer::Pending, _) => self.picker = Some(picker),
                (Answer::Cancelled, _) => {}
                (Answer::Chosen(path), Some(session)) if !matches!(picker.purpose, Purpose::New | Purpose::Open) => {
                    let news = use_file(ui, session, picker.purpose, &path);
                    session.tell(news);
                }
                (Answer::Chosen(path), _) => match &mut self.recording {
                    Some(page) if !matches!(picker.purpose, Purpose::New | Purpose::Open) => {
                        page.news = page.viewer.use_file(ui, picker.purpose, &path);
                    }
                    _ => ui.send(Command::Leave(Destination::File(path))),
                },
            }
        }
        if let Some(destination) = self.leaving.take() {
            self.ask_about_edits(ui, destination);
        }
    }

    fn ask_about_edits(&mut self, ctx: &Context, destination: Destination) {
        let (mut save, mut discard) = (false, false);
        let dismissed = dialog(ctx, "Save your edits?", 380.0, |ui| {
            ui.help("A file in the editor has changes that are not saved yet.");
            ui.add_space(8.0);
            ui.row(|ui| {
                ui.at_right(|ui| {
                    save = ui.add(Button::new("Save").primary(true)).clicked();
                    discard = ui.add(Button::new("Discard")).clicked();
                });
            });
        });
        if discard || (save && self.session.as_mut().is_some_and(|session| session.save_edits(ctx))) {
            self.go_to(ctx, destination);
        } else if !(save || dismissed) {
            self.leaving = Some(destination);
        }
    }
}

impl eframe::App for Wizard {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.listen(ui);
        self.machine.update(ui);
        if let Some(session) = &mut self.session {
            session.update(ui);
        }

        bars::top(ui, self.logo.as_ref(), self.session.as_ref());
        match (&mut self.session, &mut self.recording) {
            (Some(session), _) => {
                bars::bottom(ui, session);
                pages::show(ui, session, &mut self.machine, &self.environment);
            }
            (None, Some(page)) => page.show(ui),
            (None, None) => self.start.show(ui, &mut self.machine, &self.preferences.recent, &self.environment),
        }
        self.dialogs(ui);

        for command in command::take_all(ui) {
            self.obey(ui, command);
            ui.request_repaint();
        }
        // Once more, so that this frame's edits are saved even if it is the last.
        if let Some(session) = &mut self.session {
            session.update(ui);
        }
    }
}

/// Does with a chosen file what it was chosen for, and gives the news.
fn use_file(ctx: &Context, session: &mut Session, purpose: Purpose, path: &Path) -> Result<String> {
    let project = &session.project;
    let written = match purpose {
        Purpose::Figure(_) => session.workbench.plot(project.step).map(|plot| figures::save(plot, path)),
        Purpose::Profile(_) | Purpose::Chart(..) | Purpose::Baseline | Purpose::Recording => {
            let Some(viewer) = &mut session.workbench.profile else {
                return Viewer::open(ctx, path)
                    .map(|viewer| session.workbench.profile = Some(viewer))
                    .map(|()| String::new());
            };
            return viewer.use_file(ctx, purpose, path);
        }
        Purpose::Zip => session.generated.as_ref().map(|generated| mat2cuda_core::package(generated, path)),
        Purpose::Script => Some(write_atomically(path, project.to_script().as_bytes())),
        Purpose::Test => {
            session.project.test = project.relative(path).display().to_string();
            None
        }
        Purpose::Locate(entry) => return session.set_entry(entry, path),
        Purpose::AddEntry => return session.set_entry(project.entries().count(), path),
        Purpose::New | Purpose::Open => None,
    };
    written.map_or(Ok(String::new()), |written| written.map(|()| format!("Wrote {}", file_name(path))))
}
