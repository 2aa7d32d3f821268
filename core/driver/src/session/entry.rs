//! One of a project's entry points, and a call of it.

use std::collections::BTreeMap;

use std::path::Path;

use mat2cuda_array::Value;
use mat2cuda_eval::{Callable, Definition, Resolver};
use mat2cuda_syntax::ast::{ExprKind, Name};
use mat2cuda_syntax::visit;

use super::Places;
use crate::project::{function_name, is_identifier};
use crate::values::{CoderType, type_of};
use crate::{Error, Result, Signature, shown};

pub struct EntryPoint {
    pub callable: Callable,
    /// What calls it: its name, after any packages.
    pub name: String,
    /// What its signatures have as their `function`.
    pub tag: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// A place among the project's entry points.
    pub entry: usize,
    pub args: Vec<Value>,
    pub nargout: usize,
}

/// The name that calls the function in a file, and the folder that must be on the path for it.
pub(super) fn lookup_of(file: &Path) -> Result<(String, &Path)> {
    let mut name = function_name(file);
    if !is_identifier(&name) {
        return Err(Error::input(format!("`{name}` cannot be the name of a MATLAB function"))
            .hint("rename the file: start with a letter, and use only letters, digits and underscores"));
    }
    let mut home = file.parent().unwrap_or(file);
    while let Some(package) = home.file_name().and_then(|folder| folder.to_str()?.strip_prefix('+')) {
        (name, home) = (format!("{package}.{name}"), home.parent().unwrap_or(home));
    }
    Ok((name, home))
}

impl EntryPoint {
    pub(super) fn find(resolver: &Resolver, file: &Path, tag: String) -> Result<EntryPoint> {
        let (name, _) = lookup_of(file)?;
        file.metadata().map_err(|cause| Error::file("read", file, cause))?;
        let callable = match resolver.resolve_user(&name, None).map_err(|errors| resolver.refusal(&errors))? {
            Some(Definition::Function(callable)) => callable,
            Some(Definition::Script(script)) => {
                return Err(Error::input(format!("{} is a script, not a function", shown(&script.path).display()))
                    .hint("put the code to compile in a function file, and use the script as its test"));
            }
            None => return Err(Error::input(format!("cannot read {}", shown(file).display()))),
        };
        if callable.source.path.canonicalize().ok() != file.canonicalize().ok() {
            let (found, wanted) = (shown(&callable.source.path).display(), shown(file).display());
            return Err(Error::input(format!("{found} hides {wanted}, because its folder leads the path"))
                .hint("rename one of them, or work in the function's own folder"));
        }
        Ok(EntryPoint { callable, name, tag })
    }

    /// How many outputs a caller gets who asks for all of them.
    pub fn all_outputs(&self) -> usize {
        let outputs = &self.callable.function.outputs;
        outputs.iter().filter(|output| output.text != "varargout").count().max(outputs.len().min(1))
    }

    /// A call for no output still gets `ans`, so unless the function can tell, it is a call for one.
    pub fn outputs_for(&self, nargout: usize) -> usize {
        let function = &self.callable.function;
        let mut asks = false;
        visit::expressions(&function.body, &mut |expr| {
            asks |= matches!(&expr.kind, ExprKind::Name(name) if name == "nargout")
        });
        let has_ans = function.outputs.first().is_some_and(|first| first.text != "varargout");
        nargout.max(usize::from(has_ans && !asks))
    }

    pub fn output_name(&self, position: usize) -> String {
        argument_name(&self.callable.function.outputs, position, "varargout")
    }

    pub fn signature_of(&self, args: &[Value], nargout: usize) -> Result<Signature> {
        let mut signature = Signature { function: self.tag.clone(), nargout, ..Signature::default() };
        for (position, value) in args.iter().enumerate() {
            let name = argument_name(&self.callable.function.inputs, position, "varargin");
            let refused = |why| Error::input(format!("the input `{name}` of {} has no type: {why}", self.name));
            signature.inputs.push((name.clone(), type_of(value).map_err(refused)?));
            note_counts(&name, value, &mut signature.seen);
            signature.on_gpu.extend(value.as_object::<CoderType>().filter(|of| of.on_gpu).map(|_| name));
        }
        Ok(signature)
    }

    /// A signature in which each named input is a double scalar.
    pub fn blank_signature(&self) -> Result<Signature> {
        let count = self.callable.function.inputs.iter().filter(|input| input.text != "varargin").count();
        self.signature_of(&vec![Value::from(0.0); count], self.all_outputs())
    }
}

/// Notes the scalars that could be sizes.
fn note_counts(name: &str, value: &Value, seen: &mut BTreeMap<String, i64>) {
    match value {
        Value::Struct(record) if value.numel() == 1 => {
            record.fields().for_each(|(field, values)| note_counts(&format!("{name}.{field}"), &values[0], seen))
        }
        _ if value.numel() == 1 && !value.is_complex() && value.class().is_some_and(|class| class.is_numeric()) => {
            let count = value.as_f64().filter(|x| x.fract() == 0.0 && (1.0..f64::from(i32::MAX)).contains(x));
            seen.extend(count.map(|count| (name.to_owned(), count as i64)));
        }
        _ => {}
    }
}

fn argument_name(declared: &[Name], position: usize, rest: &str) -> String {
    let named = declared.iter().take_while(|name| name.text != rest).count();
    if position < named { declared[position].text.clone() } else { format!("{rest}{{{}}}", position - named + 1) }
}
