//! A user in front of the wizard, with a home folder of their own.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{Key, Modifiers, Pos2, Theme};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use mat2cuda::gui::{Environment, Wizard};
use mat2cuda_core::Project;
use tempfile::TempDir;

/// Only so that a hang fails with the page's text, not so that anything is timed.
const PATIENCE: Duration = Duration::from_secs(900);

pub struct User {
    pub harness: Harness<'static, Wizard>,
    home: TempDir,
}

impl User {
    /// On the start page, with these files at home.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        mat2cuda_core::use_worker(env!("CARGO_BIN_EXE_mat2cuda").as_ref());
        let home = tempfile::Builder::new().prefix("wizard é ").tempdir().unwrap();
        let user = User { harness: launch(&home), home };
        files.iter().for_each(|(name, text)| user.write(name, text));
        user
    }

    /// With the first of these files open.
    pub fn working_on(files: &[(&str, &str)]) -> Self {
        let mut user = User::with_files(files);
        user.open(files[0].0);
        user
    }

    pub fn open(&mut self, path: &str) {
        self.fill("Path to open", path);
        self.click("Open");
    }

    pub fn quit_and_start_again(&mut self) {
        self.harness = launch(&self.home);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        mat2cuda_core::write_atomically(&self.path(name), text.as_bytes()).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// As it is on disk.
    pub fn project(&self, name: &str) -> Project {
        Project::read(&self.path(name)).unwrap().0
    }

    /// The control of that name, in preference to a label that says the same.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found = self.harness.query_all_by_label(name).rfind(|node| node.accesskit_node().label().is_some());
        found.unwrap_or_else(|| panic!("no control is called {name:?}; the window says:\n{}", self.text()))
    }

    pub fn is_enabled(&self, name: &str) -> bool {
        !self.control(name).accesskit_node().is_disabled()
    }

    /// Clicks, and waits for the work that this starts.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.start(name);
        self.wait();
    }

    /// Clicks, and does not wait.
    #[track_caller]
    pub fn start(&mut self, name: &str) {
        assert!(self.is_enabled(name), "{name:?} is disabled; the window says:\n{}", self.text());
        self.control(name).click();
        self.harness.run_steps(3);
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.harness.step();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.control(name).type_text(text);
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn value(&self, name: &str) -> String {
        self.control(name).value().unwrap_or_default()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait();
    }

    pub fn point_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.run_steps(6);
    }

    /// The middle of a line of a code pane that has not scrolled; lines count from 1.
    pub fn line_in(&self, pane: &str, line: u16) -> Pos2 {
        self.control(pane).rect().min + eframe::egui::vec2(135.0, 19.0 * f32::from(line) - 6.0)
    }

    pub fn wait(&mut self) {
        self.wait_until(|user| !user.harness.state().is_busy());
    }

    pub fn wait_until(&mut self, done: impl Fn(&User) -> bool) {
        let started = Instant::now();
        self.harness.run_steps(2);
        while !done(self) {
            assert!(started.elapsed() < PATIENCE, "nothing happens; the window says:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(100));
            self.harness.step();
        }
        self.harness.run_steps(3);
    }

    /// All that a screen reader could say, a line for each widget.
    pub fn text(&self) -> String {
        let words = |node: Node| [node.accesskit_node().label(), node.value()];
        self.harness.root().children_recursive().flat_map(words).flatten().collect::<Vec<_>>().join("\n")
    }

    pub fn sees(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(self.sees(text), "{text:?} is not in the window, which says:\n{}", self.text());
    }
}

fn launch(home: &TempDir) -> Harness<'static, Wizard> {
    let home = home.path().to_owned();
    let preferences = home.join(".config/wizard.ron");
    let environment = Environment { current_folder: home.clone(), home, preferences, native_dialogs: false };
    let builder = Harness::builder().with_size([1280.0, 800.0]).with_theme(Theme::Dark).with_render_cursor(false);
    builder.build_eframe(|setup| Wizard::new(&setup.egui_ctx, environment, None))
}
