//! Slow work, off the UI thread.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Instant;

use eframe::egui::{Context, ProgressBar, Ui, vec2};
use mat2cuda_core::{Error, Event, Job, Result};

use super::widgets::UiExt;

/// One facade call in progress. Dropping it cancels the call.
pub struct Task<T> {
    job: Job,
    events: Receiver<Event>,
    result: Receiver<Result<T>>,
    started: Instant,
    stage: String,
    /// How much of the stage is done, when it can tell.
    fraction: Option<f32>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &Context, stage: &str, work: impl FnOnce(&Job) -> Result<T> + Send + 'static) -> Self {
        let ((event_sender, events), (result_sender, result)) = (channel(), channel());
        let listener = ctx.clone();
        let job = Job::new(move |event| deliver(&listener, &event_sender, event));
        let (ctx, handle) = (ctx.clone(), job.clone());
        std::thread::spawn(move || deliver(&ctx, &result_sender, work(&handle)));
        Task { job, events, result, started: Instant::now(), stage: stage.into(), fraction: None }
    }

    /// Hands over the events that have come, and then the result if there is one.
    pub fn poll(&mut self, mut on_event: impl FnMut(Event)) -> Option<Result<T>> {
        // Read first, so that no event sent before the result is missed.
        let result = match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::bug("the step stopped unexpectedly"))),
        };
        // A script that prints without end must not hold up the frame.
        let limit = if result.is_some() { usize::MAX } else { 100_000 };
        for event in self.events.try_iter().take(limit) {
            match event {
                Event::Stage(stage) => (self.stage, self.fraction) = (stage, None),
                Event::Progress { done, total } => self.fraction = Some(done as f32 / total.max(1) as f32),
                event => on_event(event),
            }
        }
        result
    }
}

impl<T> Task<T> {
    pub fn cancel(&self) {
        self.job.cancel();
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (_, place) = ui.allocate_space(vec2(18.0, 18.0));
            ui.paint_spinner(place.center());
            ui.label(if self.job.is_cancelled() { "Cancelling" } else { &self.stage });
            if let Some(fraction) = self.fraction {
                ui.add(ProgressBar::new(fraction).desired_width(120.0).desired_height(6.0).fill(ui.tokens().accent));
            }
            ui.caption(&format!("{} s", self.started.elapsed().as_secs()));
        });
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Takes the result of a task that has ended, and empties its slot.
pub fn finished<T: Send + 'static>(slot: &mut Option<Task<T>>) -> Option<Result<T>> {
    let result = slot.as_mut()?.poll(|_| ())?;
    *slot = None;
    Some(result)
}

fn deliver<T>(ctx: &Context, sender: &Sender<T>, item: T) {
    if sender.send(item).is_ok() {
        ctx.request_repaint();
    }
}
