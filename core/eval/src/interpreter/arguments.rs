//! `arguments` blocks: name-value pairs, defaults, conversions and validators.

use mat2cuda_array::{Class, Dims, StructArray, Value, reshape};
use mat2cuda_syntax::ast::{Argument, ArgumentBlock};

use super::Interpreter;
use crate::code::{Declaration, Function};
use crate::{Error, Result};

/// The name-value arguments of a call: the position of each one's declaration, and its value.
type Options = Vec<(usize, Value)>;

/// Separates the positional arguments from the name-value pairs after them.
#[inline]
pub(super) fn split_options(function: &Function, mut args: Vec<Value>) -> Result<(Vec<Value>, Options)> {
    let declarations = &function.declarations;
    if declarations.iter().all(|line| line.syntax.field.is_none()) {
        return Ok((args, Vec::new()));
    }
    let positional = declarations.iter().filter(|line| line.syntax.field.is_none());
    let inputs: Vec<_> = positional.filter(|line| line.syntax.block == ArgumentBlock::Input).collect();
    let required = inputs.iter().filter(|line| line.default.is_none()).count();
    let repeats = declarations.iter().any(|line| line.syntax.block == ArgumentBlock::Repeating);
    let starts_pairs = |&at: &usize| {
        (at >= inputs.len() && !repeats) || (at + 1 < args.len() && option_named(declarations, &args[at]).is_some())
    };
    let pairs = args.split_off((required..args.len()).find(starts_pairs).unwrap_or(args.len()));
    let options = pairs.chunks(2).map(|pair| match (option_named(declarations, &pair[0]), pair.get(1)) {
        (Some(position), Some(value)) => Ok((position, value.clone())),
        _ => {
            let names: Vec<_> =
                declarations.iter().filter_map(|line| Some(&*line.syntax.field.as_ref()?.text)).collect();
            let found =
                pair[0].as_text().map_or_else(|| format!("a {}", pair[0].describe()), |text| format!("`{text}`"));
            let message = format!("expected an option's name and then its value, found {found}");
            Err(Error::new("MATLAB:TooManyInputs", message).with_hint(format!("the options are {}", names.join(", "))))
        }
    });
    Ok((args, options.collect::<Result<_>>()?))
}

/// Names match in any case, and by any prefix that only one has.
fn option_named(declarations: &[Declaration], name: &Value) -> Option<usize> {
    let fields = declarations.iter().map(|line| line.syntax.field.as_ref().map_or("", |field| &field.text));
    crate::text::match_name(&name.as_text()?, &fields.collect::<Vec<_>>())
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
        let result = self.conform(syntax, value).and_then(|value| {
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

    fn conform(&mut self, syntax: &Argument, mut value: Value) -> Result<Value> {
        let refuse = |id: &str, wanted: &str, value: &Value| {
            Error::new(format!("MATLAB:validation:{id}"), format!("it must be {wanted}, not a {}", value.describe()))
        };
        if let Some(class) = syntax.class.as_ref().map(|class| class.text.as_str())
            && value.class_name() != class
            && class != "gpuArray"
        {
            let converts = (Class::from_name(class).is_some() && value.class().is_some())
                || (matches!(class, "char" | "string") && value.as_text().is_some());
            if !converts {
                return Err(refuse("UnableToConvert", class, &value));
            }
            value = self.call_builtin(class, vec![value])?;
        }
        let Some(size) = &syntax.size else { return Ok(value) };
        let fits = |dims: &Dims| {
            dims.len() <= size.len() && size.iter().enumerate().all(|(dim, n)| n.is_none_or(|n| n == dims.extent(dim)))
        };
        let dims = value.dims().clone();
        let free = |extent: usize| size.iter().map(|n| n.unwrap_or(extent)).collect::<Dims>();
        if fits(&dims) {
            Ok(value)
        } else if dims.is_scalar() {
            let repeats = free(1).iter().map(|&extent| extent.into()).collect::<Vec<_>>();
            self.call_builtin("repmat", [vec![value], repeats].concat())
        } else if (dims.is_vector() || dims.is_null())
            && free(dims.numel()).is_vector()
            && free(dims.numel()).numel() == dims.numel()
        {
            Ok(reshape(value, free(dims.numel()))?)
        } else {
            let wanted: Vec<_> = size.iter().map(|n| n.map_or(":".to_owned(), |n| n.to_string())).collect();
            Err(refuse("IncompatibleSize", &format!("of size ({})", wanted.join(",")), &value))
        }
    }
}
