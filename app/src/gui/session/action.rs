//! The slow things that the wizard does, each one call on the facade.

use mat2cuda_core::{
    self as facade, Check, CheckOptions, Device, Generated, Job, Profile, Project, Result, Signature, Step,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Autodefine,
    Check,
    Generate,
    Verify,
    Profile,
}

pub enum Outcome {
    Defined(Vec<Signature>),
    Checked(Check),
    Generated(Box<Generated>),
    Verified(Check),
    Profiled(Box<Profile>),
}

impl Action {
    /// The main action of a page.
    pub fn of(step: Step) -> Option<Action> {
        [Action::Autodefine, Action::Check, Action::Generate].into_iter().find(|action| action.step() == step)
    }

    pub fn step(self) -> Step {
        match self {
            Action::Autodefine => Step::Define,
            Action::Check => Step::Check,
            Action::Generate | Action::Verify | Action::Profile => Step::Generate,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Action::Autodefine => "Autodefine Input Types",
            Action::Check => "Check for Issues",
            Action::Generate => "Generate",
            Action::Verify => "Verify",
            Action::Profile => "Profile",
        }
    }

    /// Whether it runs the whole test, and so replaces what that last drew and printed.
    pub fn shows_test(self) -> bool {
        matches!(self, Action::Autodefine | Action::Check | Action::Verify)
    }

    pub(super) fn run(self, project: &Project, on: Option<Device>, job: &Job) -> Result<Outcome> {
        let perform = |job: &Job| self.perform(project, on, job);
        if self.shows_test() { facade::keeping_results(project, job, perform) } else { perform(job) }
    }

    fn perform(self, project: &Project, on: Option<Device>, job: &Job) -> Result<Outcome> {
        match self {
            Action::Autodefine => facade::autodefine(project, job).map(Outcome::Defined),
            Action::Check => facade::check(project, CheckOptions { on, tolerance: None }, job).map(Outcome::Checked),
            Action::Generate => facade::generate(project, job).map(|made| Outcome::Generated(Box::new(made))),
            Action::Profile => facade::profile(project, job).map(|profile| Outcome::Profiled(Box::new(profile))),
            Action::Verify => {
                let gone = || facade::Error::input("the generated code is gone").hint("generate it again");
                facade::verify(project, &facade::last_generated(project).ok_or_else(gone)?, job).map(Outcome::Verified)
            }
        }
    }
}
