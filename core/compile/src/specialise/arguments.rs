//! Binding a call's arguments to the function's inputs, `arguments` blocks included.

use mat2cuda_syntax::ast::{Argument, ArgumentBlock, Function, Name};

use super::value::{Shape, Value};
use super::{Result, Specialiser, Stop};

impl Specialiser<'_> {
    pub(super) fn bind_inputs(&mut self, function: &str, inputs: &[Name], mut args: Vec<Value>) -> Result<()> {
        let named = inputs.iter().take_while(|input| input.text != "varargin").count();
        if named < inputs.len() {
            let rest = args.split_off(named.min(args.len()));
            self.bind("varargin", Value::cell_row(rest))?;
        } else if args.len() > named {
            let message = format!("{function} takes {named} inputs, but is given {}", args.len());
            return Err(Stop::Refused(vec![mat2cuda_syntax::Diagnostic::error(self.origin, message)]));
        }
        inputs
            .iter()
            .zip(args)
            .filter(|(input, _)| input.text != "~")
            .try_for_each(|(input, arg)| self.bind(&input.text, arg))
    }

    pub(super) fn bind_arguments(&mut self, function: &Function, mut args: Vec<Value>) -> Result<()> {
        let declared: Vec<_> = function.arguments.iter().filter(|line| line.block == ArgumentBlock::Input).collect();
        let pairs: Vec<_> =
            declared.iter().filter_map(|line| Some((&line.name.text, &line.field.as_ref()?.text))).collect();
        let positional =
            function.inputs.iter().take_while(|input| pairs.iter().all(|pair| *pair.0 != input.text)).count();
        let mut given = Vec::new();
        if !pairs.is_empty() {
            let required = declared.iter().filter(|line| line.field.is_none() && line.default.is_none()).count();
            let option = |this: &mut Self, arg: &Value| {
                let text = this.known(arg)?.as_text()?;
                pairs.iter().find(|pair| pair.1.eq_ignore_ascii_case(&text)).copied()
            };
            let first = (required..args.len()).find(|&k| k >= positional || option(self, &args[k]).is_some());
            for pair in args.split_off(first.unwrap_or(args.len())).chunks(2) {
                let (Some(names), [_, value]) = (option(self, &pair[0]), pair) else {
                    let known: Vec<_> = pairs.iter().map(|pair| pair.1.as_str()).collect();
                    let hint = format!("give each as a constant name and a value; the names are {}", known.join(", "));
                    return Err(self.refusal(format!("`{}` has no such option", function.name.text), &hint));
                };
                given.push((names, value.clone()));
            }
            self.frame_mut().nargin = args.len();
        }
        self.bind_inputs(&format!("`{}`", function.name.text), &function.inputs[..positional], args)?;
        for line in declared {
            let value = match &line.field {
                Some(field) => {
                    given.iter().rfind(|(names, _)| *names == (&line.name.text, &field.text)).map(|g| g.1.clone())
                }
                None => self.binding(&line.name.text),
            };
            self.bind_declared(line, value)?;
        }
        Ok(())
    }

    fn bind_declared(&mut self, line: &Argument, given: Option<Value>) -> Result<()> {
        self.locate(line.span);
        let value = match (given, &line.default) {
            (Some(value), _) => Some(value),
            (None, Some(default)) => Some(self.value(default)?),
            (None, None) => None,
        };
        let value = value.map(|value| self.conformed(line, value)).transpose()?;
        let present = value.is_some();
        match (&line.field, value) {
            (Some(field), value) => {
                let (mut names, mut fields) = match self.binding(&line.name.text) {
                    Some(Value::Compound(Shape::Struct(names), fields)) => (names, fields),
                    _ => Default::default(),
                };
                names.extend(present.then(|| field.text.clone()));
                fields.extend(value);
                self.bind(&line.name.text, Value::Compound(Shape::Struct(names), fields))?;
            }
            (None, Some(value)) => self.bind(&line.name.text, value)?,
            (None, None) => {
                return Err(self.fail("MATLAB:minrhs", &format!("the input `{}` is required", line.name.text)));
            }
        }
        line.validators.iter().filter(|_| present).try_for_each(|validator| self.values(validator, 0).map(drop))
    }

    /// Converts a value to its declared class and size.
    fn conformed(&mut self, line: &Argument, mut value: Value) -> Result<Value> {
        if let Value::Mixed(_) = value {
            return self.one_by_class(vec![value], &mut |this, mut own| this.conformed(line, own.remove(0)));
        }
        if let Some(class) = line.class.as_ref().filter(|class| class.text != value.class_name()) {
            value = self.call_builtin(&class.text, vec![value])?;
        }
        let (Some(size), Value::Array(array)) = (&line.size, &value) else { return Ok(value) };
        let (count, one) = (self.numel(array), self.ir.graph.int(1));
        let vector = size.len() == 2 && size.contains(&Some(1)) && array.dims.len() == 2 && array.dims.contains(&one);
        let array = match vector {
            true => self.reshaped(array, if size[0] == Some(1) { vec![one, count] } else { vec![count, one] }),
            false => array.clone(),
        };
        let fixed: Option<Vec<usize>> = size.iter().copied().collect();
        if let Some(fixed) = fixed.filter(|_| self.is_scalar(&array)) {
            let (element, dims) = (self.first_element(&array), self.extents(&fixed));
            return Ok(self.filled(element, dims).into());
        }
        for (dim, wanted) in size.iter().enumerate().filter_map(|(dim, wanted)| Some((dim, (*wanted)?))) {
            let extent = self.extent(&array.dims, dim);
            let fits = self.ir.graph.equals(extent, wanted as i64);
            let message = format!("dimension {} of `{}` must be {wanted}, not %g", dim + 1, line.name.text);
            self.check(fits, "MATLAB:validation:IncompatibleSize", &message, &[extent])?;
        }
        Ok(array.into())
    }
}
