//! `arguments` blocks: name-value pairs, defaults, conversions and validators.

use mat2cuda_array::{StructArray, Value};
use mat2cuda_syntax::ast::ArgumentBlock;

use super::Interpreter;
use crate::code::{Declaration, Function};
use crate::declarations;
use crate::{Error, Result};

/// The name-value arguments of a call: the position of each one's declaration, and its value.
type Options = Vec<(usize, Value)>;

/// Separates the positional arguments from the name-value pairs after them.
#[inline]
pub(super) fn split_options(function: &Function, mut args: Vec<Value>) -> Result<(Vec<Value>, Options)> {
    let syntax = &function.callable.function;
    let pairs = args.split_off(declarations::first_option(syntax, args.len(), |at| args[at].as_text()));
    let option = |pair: &[Value]| {
        let name = pair[0].as_text();
        let declared = name.as_ref().and_then(|name| declarations::option_named(syntax, name));
        declared.zip(pair.get(1).cloned()).ok_or_else(|| {
            let found = name.map_or_else(|| format!("a {}", pair[0].describe()), |text| format!("`{text}`"));
            Error::new("MATLAB:TooManyInputs", format!("expected an option's name and then its value, found {found}"))
                .with_hint(format!("the options are {}", declarations::option_names(syntax).join(", ")))
        })
    };
    Ok((args, pairs.chunks(2).map(option).collect::<Result<_>>()?))
}

impl Interpreter<'_> {
    #[inline]
    pub(super) fn check_inputs(&mut self, function: &Function, mut options: Options) -> Result<()> {
        for (position, line) in function.declarations.iter().enumerate() {
            let given = match &line.syntax.field {
                _ if line.syntax.block == ArgumentBlock::Output => continue,
                None if line.syntax.block == ArgumentBlock::Repeating => {
                    self.gather_repeating(function, position);
                    continue;
                }
                None => self.frame.slots[line.slot].get(),
                Some(_) => {
                    if self.frame.slots[line.slot].get().is_none() {
                        self.frame.slots[line.slot].set(StructArray::new([1, 1]).into());
                    }
                    options.extract_if(.., |(declared, _)| *declared == position).last().map(|(_, value)| value)
                }
            };
            match (given, &line.default) {
                (Some(value), _) => self.declare(line, value)?,
                (None, Some(default)) => self.value(default).and_then(|value| self.declare(line, value))?,
                (None, None) if line.syntax.field.is_some() => {}
                (None, None) => return Err(self.undefined(&line.syntax.name.text)),
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_outputs(&mut self, function: &Function) -> Result<()> {
        for line in function.declarations.iter().filter(|line| line.syntax.block == ArgumentBlock::Output) {
            if let Some(value) = self.frame.slots[line.slot].get() {
                self.declare(line, value)?;
            }
        }
        Ok(())
    }

    /// Gives a repeating argument the cell array of its values, from all that the call passed for the group.
    fn gather_repeating(&mut self, function: &Function, position: usize) {
        let is_repeating = |line: &&Declaration| line.syntax.block == ArgumentBlock::Repeating;
        let group: Vec<_> = function.declarations[position..].iter().take_while(is_repeating).collect();
        let is_first = function.declarations[..position].iter().all(|line| !is_repeating(&line));
        let Some(rest) = function.inputs.rest.filter(|&rest| is_first && rest != group[0].slot) else { return };
        let values = self.frame.slots[rest].take().unwrap_or_default();
        for (offset, line) in group.iter().enumerate() {
            let values = values.as_cell().map_or(&[][..], |cell| cell.items());
            let own = values.iter().skip(offset).step_by(group.len()).cloned().collect();
            self.frame.slots[line.slot].set(mat2cuda_array::CellArray::row(own).into());
        }
    }

    /// Converts, stores and validates one argument.
    fn declare(&mut self, line: &Declaration, value: Value) -> Result<()> {
        let syntax = &line.syntax;
        let conformed = match declarations::demands(syntax) {
            Some(demands) => self.call_builtin("m2c.conform", [value].into_iter().chain(demands).collect()),
            None => Ok(value),
        };
        let result = conformed.and_then(|value| {
            let slot = &mut self.frame.slots[line.slot];
            match &syntax.field {
                Some(field) => slot.update(|options| super::assign::set_field(options, &field.text, value))?,
                None => slot.set(value),
            }
            line.validators.iter().try_for_each(|validator| self.values(validator, 0).map(drop))
        });
        result.map_err(|mut error| {
            let name = syntax.field.as_ref().unwrap_or(&syntax.name);
            error.message = format!("invalid argument `{}`: {}", name.text, error.message);
            self.locate(error, syntax.span)
        })
    }
}
