//! How each step of an open project stands.

use mat2cuda_core::{Check, Message, Severity, Step};

use super::{Action, Session};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    ToDo,
    Running,
    Done,
    Failed,
    OutOfDate,
}

impl Session {
    pub fn is_ready(&self) -> bool {
        self.findings.iter().flatten().all(|finding| finding.severity != Severity::Error)
    }

    pub fn entry_is_missing(&self) -> bool {
        self.project.entry_paths().iter().any(|entry| !entry.is_file())
    }

    /// Why an action cannot start now, if it cannot.
    pub fn obstacle(&self, action: Action) -> Option<&'static str> {
        let no_test = self.project.test.trim().is_empty();
        match action {
            _ if self.queued.is_some() || self.status(action.step()) == Status::Running => Some("A step is running"),
            Action::Generate if no_test && self.project.signatures.is_empty() => Some("Define the input types first"),
            Action::Generate => None,
            Action::Resources if self.generated.is_some() => None,
            Action::Verify if self.generated.is_none() => Some("Generate the code first"),
            _ => no_test.then_some("Name a test that calls the function first"),
        }
    }

    /// The pages in order. Readiness is among them only while there is a reason.
    pub fn steps(&self) -> Vec<Step> {
        let needed = self.project.step == Step::Readiness || !(self.is_ready() || self.entry_is_missing());
        let all =
            [Step::Select, Step::Readiness, Step::Define, Step::Check, Step::Generate, Step::Finish, Step::Profile];
        all.into_iter().filter(|step| needed || *step != Step::Readiness).collect()
    }

    /// The page this many on from the one in view. Profile is optional, so nothing leads on to it.
    pub fn neighbour(&self, offset: isize) -> Option<Step> {
        let steps = self.steps();
        let here = steps.iter().position(|step| *step == self.project.step)?;
        steps.get(here.checked_add_signed(offset)?).copied().filter(|step| *step != Step::Profile)
    }

    pub fn status(&self, step: Step) -> Status {
        let verdict = |good| if good { Status::Done } else { Status::Failed };
        let recorded = self.project.finished.get(&step);
        match step {
            Step::Select => verdict(!self.entry_is_missing()),
            Step::Readiness => verdict(self.is_ready()),
            Step::Finish if self.project.step == step && self.status(Step::Generate) == Status::Done => Status::Done,
            _ if self.queued.is_some_and(|(action, _)| action.step() == step) => Status::Running,
            _ if self.running.as_ref().is_some_and(|running| running.action.step() == step) => Status::Running,
            _ if self.stopped(step) => Status::Failed,
            Step::Define if self.project.untyped(&self.project.signatures).next().is_some() => Status::ToDo,
            Step::Generate if self.generated.is_none() => Status::ToDo,
            _ if recorded.is_some() && recorded != self.fingerprints.get(&step) => Status::OutOfDate,
            Step::Define => Status::Done,
            Step::Check => self.project.last_check.as_ref().map_or(Status::ToDo, |check| verdict(check.agrees())),
            Step::Generate => verdict(self.verified.as_ref().is_none_or(Check::agrees)),
            Step::Profile if self.workbench.profile.is_some() => Status::Done,
            Step::Finish | Step::Profile => Status::ToDo,
        }
    }

    /// Whether the step's last run stopped at an error, and so left no result.
    pub fn stopped(&self, step: Step) -> bool {
        self.reports.get(&step).is_some_and(|report| report.failed)
    }

    /// Everything that concerns the page in view, errors first.
    pub fn problems(&self) -> Vec<Message> {
        let step = self.project.step;
        let has_result = self.status(step) != Status::Running && !self.stopped(step);
        let (check, generated) = match step {
            Step::Check if has_result => (self.project.last_check.as_ref(), None),
            Step::Generate if has_result => (self.verified.as_ref(), self.generated.as_ref()),
            _ => (None, None),
        };
        let all = (self.reports.get(&step).into_iter().flat_map(|report| &report.messages))
            .chain(&self.notices)
            .chain(check.into_iter().flat_map(|check| check.differences.iter().chain(&check.notes)))
            .chain(generated.into_iter().flat_map(|generated| &generated.notes))
            .chain(self.findings.iter().flatten().filter(|_| !self.entry_is_missing()));
        let mut problems: Vec<Message> = Vec::new();
        for message in all.take(500) {
            if !problems.iter().any(|known| (&known.text, &known.place) == (&message.text, &message.place)) {
                problems.push(message.clone());
            }
        }
        problems.sort_by_key(|problem| problem.severity as u8);
        problems
    }
}
