//! The slow things that the wizard does, each one call on the facade.

use std::collections::BTreeMap;

use mat2cuda_core::{
    self as facade, Check, CheckOptions, Device, Generated, Job, Profile, ProfileOptions, Project, Resources, Result,
    Signature, Step,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Autodefine,
    Check,
    Generate,
    Verify,
    Profile,
    /// Asks ptxas about the generated kernels.
    Resources,
}

pub enum Outcome {
    Defined(Vec<Signature>),
    Checked(Check),
    Generated(Box<Generated>),
    Verified(Check),
    Profiled(Box<Profile>),
    Resources(BTreeMap<String, Resources>),
}

impl Action {
    /// The main action of a page.
    pub fn of(step: Step) -> Option<Action> {
        [Action::Autodefine, Action::Check, Action::Generate, Action::Profile]
            .into_iter()
            .find(|action| action.step() == step)
    }

    pub fn step(self) -> Step {
        match self {
            Action::Autodefine => Step::Define,
            Action::Check => Step::Check,
            Action::Generate | Action::Verify | Action::Resources => Step::Generate,
            Action::Profile => Step::Profile,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Action::Autodefine => "Autodefine Input Types",
            Action::Check => "Check for Issues",
            Action::Generate => "Generate",
            Action::Verify => "Verify",
            Action::Profile => "Profile",
            Action::Resources => "Count registers",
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
        let gone = || facade::Error::input("the generated code is gone").hint("generate it again");
        let generated = || facade::last_generated(project).ok_or_else(gone);
        match self {
            Action::Autodefine => facade::autodefine(project, job).map(Outcome::Defined),
            Action::Check => facade::check(project, CheckOptions { on, tolerance: None }, job).map(Outcome::Checked),
            Action::Generate => facade::generate(project, job).map(|made| Outcome::Generated(Box::new(made))),
            Action::Profile => facade::profile(project, ProfileOptions::default(), job)
                .map(|profile| Outcome::Profiled(Box::new(profile))),
            Action::Verify => facade::verify(project, &generated()?, job).map(Outcome::Verified),
            Action::Resources => facade::kernel_resources(project, &generated()?, job).map(Outcome::Resources),
        }
    }
}
