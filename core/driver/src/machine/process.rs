//! Running other programs, so that Cancel stops them and the build log shows them.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::linux;
use crate::{Error, ErrorKind, Event, Job, Result};

/// How often a wait looks for Cancel.
pub const POLL: Duration = Duration::from_millis(20);
pub const STOPPED_REMEDY: &str = "run it again; if it recurs, the machine may be short of memory";

pub struct Finished {
    pub succeeded: bool,
    /// Standard output and standard error, in order.
    pub output: String,
}

/// Runs a command to its end. The log gets its line, then what it prints.
pub fn run(mut command: Command, job: &Job) -> Result<Finished> {
    let program = PathBuf::from(command.get_program());
    let failed = |cause| Error::new(ErrorKind::Missing, format!("cannot run {}: {cause}", program.display()));
    job.proceed()?;
    job.send(Event::Log(command_line(&command)));
    let (reader, writer) = std::io::pipe().map_err(failed)?;
    command.stdin(Stdio::null()).stdout(writer.try_clone().map_err(failed)?).stderr(writer);
    let group = linux::Group::new().map_err(failed)?;
    let mut child = group.spawn(&mut command).map_err(failed)?;
    // The command holds the pipe open, which would hide the child's end.
    drop(command);

    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).split(b'\n').map_while(std::io::Result::ok).try_for_each(|line| sender.send(line))
    });
    let mut output = String::new();
    while !job.is_cancelled() {
        match lines.recv_timeout(POLL) {
            Ok(line) => {
                let line = String::from_utf8_lossy(&line).into_owned();
                output.extend([&line, "\n"]);
                job.send(Event::Log(line));
            }
            // The children of a tool that was killed keep the pipe open.
            Err(RecvTimeoutError::Timeout) if !matches!(child.try_wait(), Ok(Some(end)) if end.code().is_none()) => {}
            Err(_) => {
                let status = child.wait().map_err(failed)?;
                if status.code().is_none() {
                    let text = format!("{} was stopped from outside ({status})", program.display());
                    return Err(Error::missing(text, STOPPED_REMEDY));
                }
                return Ok(Finished { succeeded: status.success(), output });
            }
        }
    }
    drop(group);
    child.wait().ok();
    Err(Error::cancelled())
}

/// What a quick command prints, if it succeeds.
pub fn ask(program: impl AsRef<OsStr>, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new(program);
    command.args(arguments);
    run(command, &Job::silent()).ok().filter(|finished| finished.succeeded).map(|finished| finished.output)
}

/// The first program of this name on `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| linux::is_program(path))?;
    std::path::absolute(found).ok()
}

/// A command as one would type it.
pub fn command_line(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| shell_word(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
}

/// A word, in quotes only where a shell needs them.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=,:+@".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
