//! The wizard. It holds no MATLAB semantics: each step is one call on the facade, off the UI thread.
//!
//! [`Wizard`] owns the state. Pages draw it, edit the project in place, and send a `Command` for anything else.

mod bars;
mod code;
mod command;
mod figure_view;
mod icons;
mod machine;
mod messages;
mod pages;
mod picker;
mod preferences;
mod reports;
mod session;
mod settings;
mod task;
mod theme;
mod usage;
mod widgets;
mod wizard;
mod workbench;

use std::path::{Path, PathBuf};

use eframe::egui::ViewportBuilder;

pub use wizard::Wizard;

const TITLE: &str = "mat2cuda";
const ICON: &[u8] = include_bytes!("../../../assets/icon.png");

/// Shows the wizard, on a function or a project if one is given, until its window closes.
pub fn open(file: Option<PathBuf>) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_app_id(TITLE)
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([1024.0, 640.0])
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |setup: &eframe::CreationContext| Wizard::new(&setup.egui_ctx, Environment::of_user(), file);
    eframe::run_native(TITLE, options, Box::new(|setup| Ok(Box::new(create(setup))))).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => {
            "there is no display to open the wizard on".into()
        }
        error => format!("the wizard cannot draw its window: {error}"),
    })
}

/// The wizard's surroundings, which tests replace.
#[derive(Clone)]
pub struct Environment {
    pub home: PathBuf,
    pub preferences: PathBuf,
    /// Where browsing and typed paths start.
    pub current_folder: PathBuf,
    /// Whether to try the desktop's file dialog before our own.
    pub native_dialogs: bool,
}

impl Environment {
    fn of_user() -> Self {
        let current_folder = std::env::current_dir().unwrap_or_default();
        let home = dirs::home_dir().unwrap_or_else(|| current_folder.clone());
        let preferences = dirs::config_dir().unwrap_or_else(|| home.clone()).join("mat2cuda/wizard.ron");
        Environment { home, preferences, current_folder, native_dialogs: true }
    }

    /// Where examples are copied to.
    fn examples(&self) -> PathBuf {
        self.home.join("mat2cuda-examples")
    }

    /// A path with `~` for the home folder.
    fn shorten(&self, path: &Path) -> String {
        path.strip_prefix(&self.home).map_or(path.to_owned(), |rest| Path::new("~").join(rest)).display().to_string()
    }

    /// Reads a typed or pasted path.
    fn expand(&self, typed: &str) -> PathBuf {
        let path = Path::new(typed.trim().trim_matches(['"', '\'']));
        path.strip_prefix("~").map_or(path.to_owned(), |rest| self.home.join(rest))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
