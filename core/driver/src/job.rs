//! The progress-and-cancel handle that every step takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Message, Result, Signature};

/// Clones share one cancel flag and one listener.
#[derive(Clone)]
pub struct Job {
    cancelled: Arc<AtomicBool>,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
}

/// What a running step has to say. Events arrive in order, on the step's threads.
#[derive(Clone, Debug)]
pub enum Event {
    /// What the step is doing now, such as "Compiling with nvcc".
    Stage(String),
    /// How far the current stage has come; many stages cannot tell.
    Progress { done: usize, total: usize },
    /// Text that the MATLAB code printed.
    Output(String),
    /// Text that the MATLAB code printed to standard error, warnings included.
    ErrorOutput(String),
    /// A line of the build log: a command, or what it printed.
    Log(String),
    Message(Message),
    /// The input types seen so far, sent as soon as a call changes them.
    Signatures(Vec<Signature>),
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

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn proceed(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub fn send(&self, event: Event) {
        (self.listener)(event);
    }
}
