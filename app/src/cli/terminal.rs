//! Shows a step's events: the MATLAB code's output on stdout, and everything else on stderr.

use std::fmt::Display;
use std::io::ErrorKind::BrokenPipe;
use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use mat2cuda_core::{Error, Event, Job};

#[derive(Clone, Default)]
pub struct Terminal(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    verbose: bool,
    /// Set by `job`, to be cancelled when nobody reads our output any more.
    job: Option<Job>,
    lost: Option<Error>,
}

impl Terminal {
    /// A job that reports here, and that Ctrl-C cancels.
    pub fn job(&self) -> Job {
        let terminal = self.clone();
        let job = Job::new(move |event| terminal.show(event));
        job.cancel_on_interrupt();
        self.state().job.insert(job).clone()
    }

    pub fn show_build_log(&self, verbose: bool) {
        self.state().verbose = verbose;
    }

    /// Writes a result to stdout.
    pub fn print(&self, text: impl Display) {
        let mut state = self.state();
        state.clear_bar();
        let mut stdout = std::io::stdout().lock();
        if let Err(cause) = write!(stdout, "{text}").and_then(|()| stdout.flush()) {
            state.job.iter().for_each(Job::cancel);
            // A reader such as `head` has had all that it wants.
            state.lost = (cause.kind() != BrokenPipe).then(|| Error::unwritable("the output".as_ref(), &cause));
        }
    }

    /// Why some of stdout was lost, if it was.
    pub fn loss(&self) -> Option<Error> {
        self.state().lost.take()
    }

    /// Writes a line to stderr.
    pub fn say(&self, line: impl Display) {
        self.print_error(format_args!("{line}\n"));
    }

    pub fn clear_bar(&self) {
        self.state().clear_bar();
    }

    fn print_error(&self, text: impl Display) {
        self.clear_bar();
        std::io::stderr().write_all(text.to_string().as_bytes()).ok();
    }

    fn show(&self, event: Event) {
        match event {
            Event::Stage(stage) => self.state().start_bar(stage),
            Event::Progress { done, total } => self.state().advance_bar(done, total),
            Event::Output(text) => self.print(text),
            Event::ErrorOutput(text) => self.print_error(text),
            Event::Message(message) => self.say(message),
            Event::Log(line) if self.state().verbose => self.say(line),
            Event::Log(_) | Event::Signatures(_) | Event::Figure(_) | Event::Compared(_) => {}
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn start_bar(&mut self, stage: String) {
        self.clear_bar();
        if std::io::stderr().is_terminal() {
            let bar = ProgressBar::new_spinner().with_style(style("{spinner} {msg} ({elapsed})")).with_message(stage);
            bar.enable_steady_tick(Duration::from_millis(100));
            self.bar = Some(bar);
        }
    }

    fn advance_bar(&self, done: usize, total: usize) {
        if let Some(bar) = &self.bar {
            bar.set_style(style("{spinner} {msg} {bar:30} {pos}/{len} ({elapsed})"));
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    }

    fn clear_bar(&mut self) {
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}
