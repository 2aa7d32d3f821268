//! Inputs that are text, such as `'linear'` or the name of a name-value pair. They are run-time values, unless the
//! code compiles only when they are the constants that the test passed.

use std::collections::BTreeSet;

use mat2cuda_array::Value;

use super::define::Definition;
use crate::session::Sources;
use crate::values::literal;
use crate::{Event, InputType, Job, Result, Signature};

/// With more kinds of call than this, the text is data.
const MOST_CALLS: usize = 16;

/// The distinct calls of a test, each as its signature and as that with all its text constant.
#[derive(Default)]
pub(super) struct Texts(Vec<[Signature; 2]>);

impl Texts {
    pub fn add(&mut self, seen: &Signature, args: &[Value]) {
        let mut call = [seen.clone(), seen.clone()];
        call[1].inputs.iter_mut().zip(args).for_each(|((_, of), arg)| make_constant(of, arg));
        let kind = |own: &Signature| (own.function.clone(), own.inputs.clone(), own.nargout);
        if self.0.iter().all(|known| kind(&known[1]) != kind(&call[1])) && self.0.len() <= MOST_CALLS {
            self.0.push(call);
        }
    }

    /// Makes constants of as few inputs as will make the code compile, if any will.
    pub fn settle(&self, found: &mut Definition, sources: &Sources, job: &Job) -> Result<()> {
        let inputs = self.0.iter().flat_map(|[plain, constant]| plain.inputs.iter().zip(&constant.inputs));
        let mut names: BTreeSet<_> =
            inputs.filter(|(plain, constant)| plain != constant).map(|both| &both.0.0).collect();
        let accepted = |names: &BTreeSet<&String>| {
            let signatures = self.signatures(names, &found.signatures, job).ok()?;
            sources.accepts(&signatures, job).then_some(signatures)
        };
        if names.is_empty() || self.0.len() > MOST_CALLS || sources.accepts(&found.signatures, job) {
            return Ok(());
        }
        let Some(mut best) = accepted(&names) else { return Ok(()) };
        for name in names.clone() {
            let fewer = &names - &BTreeSet::from([name]);
            if let Some(signatures) = Some(&fewer).filter(|fewer| !fewer.is_empty()).and_then(accepted) {
                (names, best) = (fewer, signatures);
            }
        }
        let listed: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
        let text = format!("the code is generated for the text that the test passes in {}", listed.join(", "));
        job.note(text);
        job.send(Event::Signatures(best.clone()));
        found.signatures = best;
        job.proceed()
    }

    /// The signatures in which the text of these inputs is constant.
    fn signatures(&self, names: &BTreeSet<&String>, known: &[Signature], job: &Job) -> Result<Vec<Signature>> {
        let (mut found, quiet) = (Definition::default(), job.filtered(|_| None));
        for [plain, constant] in &self.0 {
            let each = plain.inputs.iter().zip(&constant.inputs);
            let inputs = each.map(|(plain, constant)| if names.contains(&plain.0) { constant } else { plain }).cloned();
            found.add(
                Signature {
                    inputs: inputs.collect(),
                    growing: known[0].growing.clone(),
                    complex: known[0].complex.clone(),
                    ..plain.clone()
                },
                &quiet,
            )?;
        }
        Ok(found.signatures)
    }
}

fn make_constant(of: &mut InputType, value: &Value) {
    match (&mut *of, value) {
        (InputType::Struct(fields), Value::Struct(given)) => {
            fields.iter_mut().zip(given.fields()).for_each(|((_, of), (_, values))| make_constant(of, &values[0]))
        }
        (InputType::Cell { items, .. }, Value::Cell(given)) => {
            items.iter_mut().zip(given.items()).for_each(|(of, item)| make_constant(of, item))
        }
        _ => *of = value.as_text().and_then(|_| literal(value)).map_or(of.clone(), InputType::Constant),
    }
}
