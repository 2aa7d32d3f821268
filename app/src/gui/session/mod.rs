//! An open project: what has been done to it, and what is running. Nothing here draws.

mod action;
mod saver;
mod status;
mod watcher;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use eframe::egui::Context;
use mat2cuda_core::{self as facade, Check, Device, ErrorKind, Event, Generated, Message, Project, Result, Step};

use super::reports::Viewer;
use super::task::{Task, finished};
use super::workbench::{Tab, Workbench};
pub use action::Action;
use action::Outcome;
use saver::Saver;
pub use status::Status;
use watcher::Watcher;

pub struct Session {
    /// Views edit it in place; `update` saves it whenever it differs from `settled`.
    pub project: Project,
    settled: Project,
    pub saver: Saver,
    pub workbench: Workbench,
    /// Reads what the test last drew and printed.
    restoring: Option<Task<Vec<Event>>>,
    /// The entry points, what they call, and the test.
    pub sources: Vec<PathBuf>,
    /// The same without the test. Finding them takes a parse, which is too slow for every keystroke.
    compiled: Vec<PathBuf>,
    fingerprints: BTreeMap<Step, String>,
    watcher: Watcher,
    screening: Option<Task<Vec<Message>>>,
    /// What the screening found, once it has run.
    pub findings: Option<Vec<Message>>,
    running: Option<Running>,
    /// An action of another step, to start if the running one succeeds.
    queued: Option<(Action, Option<Device>)>,
    /// What each step last had to say.
    reports: BTreeMap<Step, Report>,
    pub generated: Option<Generated>,
    pub verified: Option<Check>,
    finding_command: Option<Task<String>>,
    pub compile_command: Option<Result<String>>,
    /// The last thing that happened, for the status bar.
    pub news: String,
    /// For every page, until a step starts: notes on the project, or what went wrong outside a step.
    notices: Vec<Message>,
}

struct Running {
    action: Action,
    task: Task<Outcome>,
    /// The step's fingerprint when it began, so that a change made meanwhile leaves it out of date.
    fingerprint: String,
}

#[derive(Default)]
struct Report {
    messages: Vec<Message>,
    failed: bool,
}

impl Session {
    /// `notes` come from opening the project.
    pub fn new(ctx: &Context, project: Project, notes: Vec<Message>) -> Self {
        let opened = project.clone();
        let mut session = Session {
            restoring: Some(Task::spawn(ctx, "Opening", move |_| Ok(facade::last_results(&opened)))),
            settled: project.clone(),
            saver: Saver::new(ctx, &project),
            workbench: Workbench::new(&project.entry_path()),
            sources: Vec::new(),
            compiled: Vec::new(),
            fingerprints: BTreeMap::new(),
            watcher: Watcher::default(),
            screening: None,
            findings: None,
            running: None,
            queued: None,
            reports: BTreeMap::new(),
            generated: None,
            verified: None,
            finding_command: None,
            compile_command: None,
            news: String::new(),
            notices: notes,
            project,
        };
        session.sources_changed(ctx);
        session.settings_changed(ctx);
        if session.entry_is_missing() {
            session.project.step = Step::Select;
        }
        session
    }

    pub fn update(&mut self, ctx: &Context) {
        if self.watcher.saw_a_change() {
            self.sources_changed(ctx);
        }
        self.compile_command = finished(&mut self.finding_command).or(self.compile_command.take());
        if let Some(findings) = finished(&mut self.screening) {
            self.screened(findings.unwrap_or_else(|error| error.messages));
        }
        if let Some(Ok(events)) = finished(&mut self.restoring) {
            self.workbench.restore(events);
        }
        self.poll_running(ctx);
        if let Some((project, notes)) = self.saver.sync(ctx, &self.project, self.project != self.settled) {
            (self.project, self.notices) = (Project { step: self.project.step, ..project }, notes);
            self.news = "Another program changed the project, so it was read again".into();
        }
        if self.project != self.settled {
            let before = std::mem::replace(&mut self.settled, self.project.clone());
            if before.entries().eq(self.project.entries()) && before.test_path() == self.project.test_path() {
                self.take_fingerprints();
            } else {
                self.sources_changed(ctx);
            }
            if before.settings != self.project.settings {
                self.settings_changed(ctx);
            }
            ctx.request_repaint();
        }
    }

    fn sources_changed(&mut self, ctx: &Context) {
        self.compiled = self.project.compiled_files();
        self.sources = self.project.with_test_file(&self.compiled);
        self.watcher = Watcher::new(ctx, self.sources.clone());
        self.workbench.editor.follow_disk();
        self.take_fingerprints();
        let project = self.project.clone();
        self.screening = Some(Task::spawn(ctx, "Screening", move |job| facade::screen(&project, job)));
    }

    fn settings_changed(&mut self, ctx: &Context) {
        let project = self.project.clone();
        self.finding_command = Some(Task::spawn(ctx, "Looking for nvcc", move |_| facade::compile_command(&project)));
        if self.generated.is_none() {
            self.set_generated(ctx, facade::last_generated(&self.project));
        }
    }

    fn take_fingerprints(&mut self) {
        let steps = [Step::Define, Step::Check, Step::Generate];
        self.fingerprints =
            steps.into_iter().map(|step| (step, self.project.fingerprint(step, &self.compiled))).collect();
    }

    fn set_generated(&mut self, ctx: &Context, generated: Option<Generated>) {
        if let Some(generated) = &generated {
            self.workbench.show_build(ctx, generated);
        }
        (self.generated, self.verified) = (generated, None);
    }

    /// A project that has just been opened turns to its readiness page if it needs it.
    fn screened(&mut self, findings: Vec<Message>) {
        let first_time = self.findings.replace(findings).is_none();
        if first_time && !self.is_ready() && self.running.is_none() && self.project.step == Step::Define {
            self.project.step = Step::Readiness;
        }
    }

    /// Adds or replaces an entry point, and opens it in the editor.
    pub fn set_entry(&mut self, entry: usize, file: &Path) -> Result<String> {
        self.project.set_entry(entry, file)?;
        self.workbench.editor.open(&self.project.entry_paths()[entry]);
        Ok(String::new())
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.screening.is_some() || self.restoring.is_some() || self.finding_command.is_some()
    }

    pub fn running(&self) -> Option<&Task<impl Sized>> {
        self.running.as_ref().map(|running| &running.task)
    }

    pub fn cancel(&mut self) {
        self.queued = None;
        if let Some(running) = &self.running {
            running.task.cancel();
        }
    }

    /// Saves the editor's files, and says whether that worked.
    pub fn save_edits(&mut self, ctx: &Context) -> bool {
        if !self.workbench.editor.has_edits() {
            return true;
        }
        let saved = self.workbench.editor.save_all();
        self.sources_changed(ctx);
        self.tell(saved.map(|()| "Saved your edits".into()))
    }

    /// Puts good news in the status bar and bad news among the problems, and says whether it was good.
    pub fn tell(&mut self, news: Result<String>) -> bool {
        let good = news.is_ok();
        (self.news, self.notices) = match news {
            Ok(news) => (news, Vec::new()),
            Err(error) => (String::new(), error.messages),
        };
        good
    }

    pub fn start(&mut self, ctx: &Context, action: Action, on: Option<Device>) {
        if self.obstacle(action).is_some() || !self.save_edits(ctx) {
            return;
        }
        if self.running.is_some() {
            self.queued = Some((action, on));
            return;
        }
        self.reports.remove(&action.step());
        self.project.step = if action == Action::Profile { Step::Profile } else { self.project.step };
        self.restoring.take_if(|_| action.shows_test());
        self.workbench.clear_for(action);
        self.tell(Ok(String::new()));
        let settles = if action == Action::Verify { Step::Check } else { action.step() };
        let (project, fingerprint) = (self.project.clone(), self.project.fingerprint(settles, &self.compiled));
        let task = Task::spawn(ctx, "Starting", move |job| action.run(&project, on, job));
        self.running = Some(Running { action, task, fingerprint });
    }

    fn poll_running(&mut self, ctx: &Context) {
        let Some(Running { action, task, fingerprint }) = &mut self.running else { return };
        let report = self.reports.entry(action.step()).or_default();
        let result = task.poll(|event| match event {
            Event::Message(message) => report.messages.push(message),
            Event::Signatures(signatures) if *action == Action::Autodefine => self.project.signatures = signatures,
            event => self.workbench.receive(event),
        });
        let Some(result) = result else { return };
        let (action, fingerprint) = (*action, std::mem::take(fingerprint));
        self.running = None;
        let queued = self.queued.take();
        match result {
            Ok(outcome) => {
                self.succeeded(ctx, outcome, fingerprint);
                if let Some((action, on)) = queued {
                    self.start(ctx, action, on);
                }
            }
            Err(error) if error.kind == ErrorKind::Cancelled => self.news = format!("{} was cancelled", action.label()),
            Err(error) => {
                if let Some(place) = error.messages[0].place.as_ref().filter(|_| self.project.step == action.step()) {
                    self.workbench.reveal(self.project.step, place);
                }
                report.failed = action != Action::Resources;
                report.messages.splice(..0, error.messages);
            }
        }
    }

    fn succeeded(&mut self, ctx: &Context, outcome: Outcome, fingerprint: String) {
        match outcome {
            Outcome::Defined(signatures) => {
                self.project.signatures = signatures;
                self.types_were_defined();
            }
            Outcome::Checked(check) => {
                if !check.agrees() {
                    self.workbench.turn_to(Step::Check, Tab::Compare);
                }
                self.record_check(check, fingerprint);
            }
            Outcome::Generated(generated) => {
                self.set_generated(ctx, Some(*generated));
                self.workbench.turn_to(Step::Generate, Tab::Trace);
                self.project.finished.insert(Step::Generate, fingerprint);
            }
            Outcome::Verified(check) => {
                // Verifying a build that is up to date is a check of the project as it stands.
                if self.status(Step::Generate) != Status::OutOfDate {
                    self.record_check(check.clone(), fingerprint);
                }
                self.verified = Some(check);
            }
            Outcome::Profiled(profile) => {
                self.workbench.profile = Some(Viewer::after(ctx, *profile, self.workbench.profile.take()));
                self.workbench.turn_to(Step::Profile, Tab::Speed);
            }
            Outcome::Resources(resources) => {
                if let Some(generated) = &mut self.generated {
                    generated.listing.resources = resources;
                    self.workbench.show_build(ctx, generated);
                }
            }
        }
    }

    fn record_check(&mut self, check: Check, fingerprint: String) {
        self.reports.entry(Step::Check).or_default().failed = false;
        // Every call of the test has fitted the types, so they still hold.
        if check.agrees() && self.fingerprints.get(&Step::Check) == Some(&fingerprint) {
            self.reports.remove(&Step::Define);
            self.types_were_defined();
        }
        self.project.last_check = Some(check);
        self.project.finished.insert(Step::Check, fingerprint);
    }

    /// Records that the types are the ones meant for the sources as they are now.
    pub fn types_were_defined(&mut self) {
        self.project.finished.insert(Step::Define, self.project.fingerprint(Step::Define, &self.compiled));
        self.reports.entry(Step::Define).or_default().failed = false;
    }
}
