//! The command line. `docs/command-line.md` is its contract.

mod arguments;
mod commands;
mod profile;
mod summary;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use mat2cuda_core::figure::Figure;
use mat2cuda_core::{Error, ErrorKind, Result, WORKER_FLAG, serve_as_worker, use_figure_saver};

use crate::figures::{self, Plot};
use arguments::Arguments;
use commands::Commands;
use terminal::Terminal;

#[derive(Clone, Copy)]
enum Status {
    Fine = 0,
    Input = 1,
    Usage = 2,
    Missing = 3,
    Differs = 4,
    Bug = 101,
    Interrupted = 130,
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == WORKER_FLAG) {
        return if serve_as_worker().is_ok() { ExitCode::SUCCESS } else { ExitCode::from(Status::Usage as u8) };
    }
    use_figure_saver(save_figure);
    let arguments = Arguments::parse();
    let terminal = Terminal::default();
    let outcome = match arguments.command {
        Some(command) => Commands { job: terminal.job(), terminal: terminal.clone() }.execute(command),
        None => wizard(arguments.open),
    };
    terminal.clear_bar();
    let status = terminal.loss().map_or(outcome, Err).unwrap_or_else(|error| {
        terminal.say(&error);
        match error.kind {
            ErrorKind::Input => Status::Input,
            ErrorKind::Usage => Status::Usage,
            ErrorKind::Missing => Status::Missing,
            ErrorKind::Bug => Status::Bug,
            ErrorKind::Cancelled => Status::Interrupted,
        }
    });
    ExitCode::from(status as u8)
}

fn save_figure(figure: &Figure, path: &Path) -> Result<()> {
    figures::save(&Plot::new(figure.clone()), path)
}

const USE_COMMANDS: &str = "the commands need no window: see `mat2cuda --help`";

#[cfg(feature = "gui")]
fn wizard(file: Option<PathBuf>) -> Result<Status> {
    crate::gui::open(file).map(|()| Status::Fine).map_err(|reason| Error::missing(reason, USE_COMMANDS))
}

#[cfg(not(feature = "gui"))]
fn wizard(_: Option<PathBuf>) -> Result<Status> {
    Err(Error::missing("this mat2cuda was built without the wizard", USE_COMMANDS))
}
