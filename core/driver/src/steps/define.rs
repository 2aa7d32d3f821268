//! Input types from the calls that a test makes.

use mat2cuda_array::Value;

use super::options::Texts;
use crate::session::{Answer, Call, Console, Reference, Sources};
use crate::values::widen;
use crate::{Error, ErrorKind, Event, Job, Project, Result, Signature};

/// Each signature is compiled on its own, so a test that varies types without end has to be stopped.
const MOST_SIGNATURES: usize = 64;
/// How much of the interpreter's results to keep, to spare `check` a second run.
const RECORDED_ELEMENTS: usize = 1 << 25;

/// What a first run of the test showed.
#[derive(Default)]
pub(super) struct Definition {
    pub signatures: Vec<Signature>,
    /// The first calls, in order.
    pub calls: Vec<Recorded>,
    /// Time inside the entry point, when the test was run.
    pub seconds: Option<f64>,
    /// Why the test stopped after it had made a call.
    pub failure: Option<Error>,
}

pub(super) struct Recorded {
    pub call: Call,
    pub answer: (Answer, f64),
}

/// Interprets the test, and gives the types of its calls. An entry point that it does not call keeps those it has.
pub fn autodefine(project: &Project, job: &Job) -> Result<Vec<Signature>> {
    let owner = project.clone();
    let job = job.filtered(move |event| match event {
        Event::Signatures(seen) => Some(Event::Signatures(owner.filled_in(seen, &owner.signatures))),
        other => Some(other),
    });
    let seen = observe(&Sources::open(project)?, &job)?.into_signatures()?;
    Ok(project.filled_in(seen, &project.signatures))
}

/// The project's own signatures; and for entry points that have none, those of a silent run of its test.
pub(super) fn define(sources: &Sources, job: &Job) -> Result<Definition> {
    let project = sources.project;
    let has_calls = !(project.test.trim().is_empty() && project.args.is_empty());
    if project.signatures.is_empty() || (has_calls && project.untyped(&project.signatures).next().is_some()) {
        let found = observe(sources, &job.muted())?;
        return Ok(Definition {
            signatures: project.filled_in(project.signatures.clone(), &found.signatures),
            ..found
        });
    }
    Ok(Definition { signatures: project.signatures.clone(), ..Definition::default() })
}

/// The signatures of a build, which needs some for every entry point.
pub(super) fn define_all(sources: &Sources, job: &Job) -> Result<Vec<Signature>> {
    let mut signatures = define(sources, job)?.into_signatures()?;
    for entry in sources.project.untyped(&signatures.clone()).map(|entry| &sources.entries[entry]) {
        match entry.blank_signature()? {
            blank if blank.inputs.is_empty() => signatures.push(blank),
            _ if sources.project.test.trim().is_empty() => {
                return Err(Error::input(format!("{} has no input types", entry.name))
                    .hint("enter them, or name a test that calls it"));
            }
            _ => return Err(sources.never_called(entry)),
        }
    }
    Ok(signatures)
}

impl Project {
    /// The entry points that have none of these signatures.
    pub fn untyped<'a>(&'a self, signatures: &'a [Signature]) -> impl Iterator<Item = usize> + 'a {
        let typed = |entry| signatures.iter().any(|signature| self.entry_of(signature) == Some(entry));
        (0..self.entries().count()).filter(move |&entry| !typed(entry))
    }

    /// `signatures`, with those of `others` that are for other entry points. Marks for the GPU carry over, because
    /// no call shows them.
    fn filled_in(&self, mut signatures: Vec<Signature>, others: &[Signature]) -> Vec<Signature> {
        let untyped: Vec<_> = self.untyped(&signatures).map(Some).collect();
        for other in others {
            let own = signatures.iter_mut().filter(|own| self.entry_of(own) == self.entry_of(other));
            own.for_each(|own| own.on_gpu.extend(other.on_gpu.iter().cloned()));
        }
        signatures.extend(others.iter().filter(|other| untyped.contains(&self.entry_of(other))).cloned());
        signatures.sort_by_key(|signature| self.entry_of(signature));
        signatures
    }
}

fn observe(sources: &Sources, job: &Job) -> Result<Definition> {
    job.stage("Defining input types");
    let (mut found, mut texts) = (Definition::default(), Texts::default());
    let mut add = |found: &mut Definition, call: &Call| {
        let seen = sources.signature_of(call)?;
        texts.add(&seen, &call.args);
        found.add(seen, job)
    };
    if sources.project.test.trim().is_empty() && !sources.project.args.is_empty() {
        sources.example_calls(job)?.iter().try_for_each(|call| add(&mut found, call))?;
        return texts.settle(&mut found, sources, job).map(|()| found);
    }
    let console = Console::new(&sources.resolver, job);
    let mut reference = Reference::new(sources, &console, false);
    let (mut elements, mut refused) = (0, false);
    let outcome = sources.run_test(job, &mut |call, _| {
        add(&mut found, &call).inspect_err(|_| refused = true)?;
        let (answer, seconds) = reference.call(&call)?;
        *found.seconds.get_or_insert(0.0) += seconds;
        elements += call.args.iter().chain(answer.iter().flatten()).map(weight).sum::<usize>();
        if elements <= RECORDED_ELEMENTS {
            found.calls.push(Recorded { call, answer: (answer.clone(), seconds) });
        }
        Ok(answer)
    });
    found.signatures.iter_mut().for_each(|signature| reference.annotate(signature));
    match outcome {
        Err(error) if refused || error.kind != ErrorKind::Input || found.signatures.is_empty() => Err(error),
        outcome => texts.settle(&mut found, sources, job).map(|()| Definition { failure: outcome.err(), ..found }),
    }
}

/// Roughly the memory that a value takes, in elements.
fn weight(value: &Value) -> usize {
    16 + match value {
        Value::Cell(cell) => cell.items().iter().map(weight).sum(),
        Value::Struct(records) => records.fields().flat_map(|(_, items)| items).map(weight).sum(),
        other => other.numel(),
    }
}

impl Definition {
    pub fn into_signatures(self) -> Result<Vec<Signature>> {
        self.failure.map_or(Ok(self.signatures), Err)
    }

    /// A call that differs from an earlier one only in size widens its signature. Any other adds one.
    pub fn add(&mut self, seen: Signature, job: &Job) -> Result<()> {
        let widened = |(index, known): (usize, &Signature)| {
            let input = |((name, known), (_, seen)): (&(String, _), &(_, _))| Some((name.clone(), widen(known, seen)?));
            let inputs = known.inputs.iter().zip(&seen.inputs).map(input).collect::<Option<_>>()?;
            let alike = (&known.function, known.inputs.len(), known.nargout)
                == (&seen.function, seen.inputs.len(), seen.nargout);
            let mut wider = Signature { inputs, ..known.clone() };
            for (name, &count) in &seen.seen {
                wider.seen.entry(name.clone()).and_modify(|most| *most = count.max(*most)).or_insert(count);
            }
            alike.then_some((index, wider))
        };
        match self.signatures.iter().enumerate().find_map(widened) {
            Some((index, wider)) if wider == self.signatures[index] => return Ok(()),
            Some((index, wider)) => self.signatures[index] = wider,
            None if self.signatures.len() < MOST_SIGNATURES => self.signatures.push(seen),
            None => {
                return Err(Error::input(format!(
                    "the test calls the function with over {MOST_SIGNATURES} kinds of input"
                ))
                .hint("cells have a fixed size in generated code; pass an array where the length varies"));
            }
        }
        job.send(Event::Signatures(self.signatures.clone()));
        Ok(())
    }
}
