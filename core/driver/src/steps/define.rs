//! Input types from the calls that a test makes.

use mat2cuda_array::Value;

use crate::session::{Answer, Console, Reference, Sources};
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
    pub args: Vec<Value>,
    pub nargout: usize,
    pub answer: (Answer, f64),
}

/// Interprets the test, and gives the types of its calls to the entry point.
pub fn autodefine(project: &Project, job: &Job) -> Result<Vec<Signature>> {
    observe(&Sources::open(project)?, job)?.into_signatures()
}

/// The project's own signatures, or else those of a silent run of its test.
pub(super) fn define(sources: &Sources, job: &Job) -> Result<Definition> {
    if sources.project.signatures.is_empty() {
        return observe(sources, &job.muted());
    }
    Ok(Definition { signatures: sources.project.signatures.clone(), ..Definition::default() })
}

fn observe(sources: &Sources, job: &Job) -> Result<Definition> {
    job.stage("Defining input types");
    let mut found = Definition::default();
    if sources.project.test.trim().is_empty() && !sources.project.args.is_empty() {
        found.add(sources.signature_of(&sources.example_arguments(job)?, sources.all_outputs())?, job)?;
        return Ok(found);
    }
    let console = Console::new(&sources.resolver, job);
    let mut reference = Reference::new(sources, &console, false);
    let (mut elements, mut refused) = (0, false);
    let outcome = sources.run_test(job, &mut |args, nargout, _| {
        sources.signature_of(args, nargout).and_then(|seen| found.add(seen, job)).inspect_err(|_| refused = true)?;
        let (answer, seconds) = reference.call(args, nargout)?;
        *found.seconds.get_or_insert(0.0) += seconds;
        elements += args.iter().chain(answer.iter().flatten()).map(weight).sum::<usize>();
        if elements <= RECORDED_ELEMENTS {
            found.calls.push(Recorded { args: args.to_vec(), nargout, answer: (answer.clone(), seconds) });
        }
        Ok(answer)
    });
    found.signatures.iter_mut().for_each(|signature| signature.growing = reference.growing());
    match outcome {
        Err(error) if refused || error.kind != ErrorKind::Input || found.signatures.is_empty() => Err(error),
        outcome => Ok(Definition { failure: outcome.err(), ..found }),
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
    fn add(&mut self, seen: Signature, job: &Job) -> Result<()> {
        let widened = |(index, known): (usize, &Signature)| {
            let input = |((name, known), (_, seen)): (&(String, _), &(_, _))| Some((name.clone(), widen(known, seen)?));
            let inputs = known.inputs.iter().zip(&seen.inputs).map(input).collect::<Option<_>>()?;
            let alike = (known.inputs.len(), known.nargout) == (seen.inputs.len(), seen.nargout);
            alike.then_some((index, Signature { inputs, ..known.clone() }))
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
