//! What a function's `arguments` blocks make of a call, for the interpreter and the compiler alike.

use mat2cuda_array::{Array, Value};
use mat2cuda_syntax::ast::{Argument, ArgumentBlock, Function, Name};

/// The inputs that are bound by position. Name-value structs are none, and repeating ones arrive as `varargin`.
pub fn positional_inputs(function: &Function) -> Vec<Name> {
    let is_special = |line: &Argument| line.field.is_some() || line.block == ArgumentBlock::Repeating;
    let is_plain =
        |name: &&Name| !function.arguments.iter().any(|line| line.name.text == name.text && is_special(line));
    let rest = repeating(function).next().map(|line| Name { text: "varargin".to_owned(), span: line.span });
    function.inputs.iter().filter(is_plain).cloned().chain(rest).collect()
}

/// The inputs that share out `varargin` in turn.
pub fn repeating(function: &Function) -> impl Iterator<Item = &Argument> {
    function.arguments.iter().filter(|line| line.block == ArgumentBlock::Repeating)
}

/// The names of the name-value arguments.
pub fn option_names(function: &Function) -> Vec<&str> {
    function.arguments.iter().filter_map(|line| Some(&*line.field.as_ref()?.text)).collect()
}

/// The line that declares an option. Names match in any case, and by any prefix that only one has.
pub fn option_named(function: &Function, name: &str) -> Option<usize> {
    let fields = function.arguments.iter().map(|line| line.field.as_ref().map_or("", |field| &field.text));
    crate::text::match_name(name, &fields.collect::<Vec<_>>())
}

/// Where the name-value pairs start among `count` arguments, of which `text` gives those that are text.
pub fn first_option(function: &Function, count: usize, mut text: impl FnMut(usize) -> Option<String>) -> usize {
    if function.arguments.iter().all(|line| line.field.is_none()) {
        return count;
    }
    let inputs = || function.arguments.iter().filter(|line| line.field.is_none() && line.block == ArgumentBlock::Input);
    let most = if repeating(function).next().is_some() { count } else { inputs().count() };
    let mut is_option = |at| at + 1 < count && text(at).is_some_and(|name| option_named(function, &name).is_some());
    (inputs().filter(|line| line.default.is_none()).count()..count)
        .find(|&at| at >= most || is_option(at))
        .unwrap_or(count)
}

/// What the library's `m2c.conform` takes after the value: the class; the size, with NaN for `:`; and that as text.
pub fn demands(line: &Argument) -> Option<[Value; 3]> {
    let class = Value::text(line.class.as_ref().map_or("", |class| &class.text));
    let size = line
        .size
        .iter()
        .flatten()
        .map(|extent| extent.map_or((f64::NAN, ":".to_owned()), |n| (n as f64, n.to_string())));
    let (size, spelt): (Vec<_>, Vec<_>) = size.unzip();
    (line.class.is_some() || line.size.is_some())
        .then(|| [class, Array::row(size).into(), Value::text(&spelt.join(","))])
}
