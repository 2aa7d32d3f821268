//! The progress-and-cancel handle that every step takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mat2cuda_eval::figure::Figure;

use crate::machine::linux;
use crate::{Error, Message, OutputView, Result, Severity, Signature};

/// Clones share one cancel flag and one listener.
#[derive(Clone)]
pub struct Job {
    pub(crate) cancelled: Arc<AtomicBool>,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
}

/// What a running step has to say. Events arrive in order, on the step's threads.
#[derive(Clone, Debug)]
pub enum Event {
    /// What the step is doing now, such as "Compiling with nvcc".
    Stage(String),
    /// How far the current stage has come; many stages cannot tell.
    Progress {
        done: usize,
        total: usize,
    },
    /// Text that the MATLAB code printed.
    Output(String),
    /// Text that the MATLAB code printed to standard error, warnings included.
    ErrorOutput(String),
    /// A line of the build log: a command, or what it printed.
    Log(String),
    Message(Message),
    /// The input types seen so far, sent as soon as a call changes them.
    Signatures(Vec<Signature>),
    /// A figure that the test drew. It replaces an earlier one of the same number.
    Figure(Figure),
    /// The outputs of a check's first call of each entry point, and later those of the first call that differs.
    Compared(Vec<OutputView>),
}

impl Job {
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Job { cancelled: Arc::default(), listener: Arc::new(listener) }
    }

    pub fn silent() -> Self {
        Job::new(|_| ())
    }

    /// Makes the step stop soon, with `ErrorKind::Cancelled`.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Makes Ctrl-C cancel, and a second Ctrl-C end the program.
    pub fn cancel_on_interrupt(&self) {
        // Failing that, Ctrl-C ends the program at once, and its children follow.
        linux::set_on_interrupt(&self.cancelled).ok();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn proceed(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub fn send(&self, event: Event) {
        (self.listener)(event);
    }

    pub(crate) fn tell(&self, messages: impl IntoIterator<Item = Message>) {
        messages.into_iter().for_each(|message| self.send(Event::Message(message)));
    }

    pub(crate) fn note(&self, text: impl Into<String>) {
        self.tell([Message::new(Severity::Note, text)]);
    }

    pub(crate) fn stage(&self, text: impl Into<String>) {
        self.send(Event::Stage(text.into()));
    }

    /// Passes on what MATLAB code printed.
    pub(crate) fn print(&self, is_error: bool, text: &str) {
        self.send(if is_error { Event::ErrorOutput(text.to_owned()) } else { Event::Output(text.to_owned()) });
    }

    /// The same job, without what MATLAB code prints and draws.
    pub fn muted(&self) -> Job {
        self.filtered(|event| {
            (!matches!(event, Event::Output(_) | Event::ErrorOutput(_) | Event::Figure(_))).then_some(event)
        })
    }

    /// The same job, for work whose warnings have been shown before.
    pub(crate) fn without_messages(&self) -> Job {
        self.filtered(|event| (!matches!(event, Event::Message(_))).then_some(event))
    }

    /// The same job, with `filter` seeing each event first and passing on those that it gives back.
    pub(crate) fn filtered(&self, filter: impl Fn(Event) -> Option<Event> + Send + Sync + 'static) -> Job {
        let listener = self.listener.clone();
        let listener = Arc::new(move |event| filter(event).into_iter().for_each(&*listener));
        Job { cancelled: self.cancelled.clone(), listener }
    }
}
