//! The Python module, in a folder that `pip install` accepts.

use mat2cuda_array::Class;
use mat2cuda_runtime::python_binding;

use super::description::{Form, Node};
use super::text::joined;
use crate::signature::Dim;
use crate::{Compiled, Entry};

/// Python's keywords, and the names that the module's function uses itself.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield like nargout";

pub fn files(compiled: &Compiled) -> Vec<(String, String)> {
    let (name, function) = (&compiled.name, identifier(&compiled.name));
    let entries = compiled.functions().map(|(_, entries)| identifier(&entries[0].name));
    let functions: Vec<_> = entries.chain(services(compiled)).collect();
    let (names, quoted) = (functions.join(", "), functions.join("\", \""));
    let package =
        format!("from .{function} import MatlabError, {names}\n\n__all__ = [\"MatlabError\", \"{quoted}\"]\n");
    let project = format!(
        r#"[build-system]
requires = ["setuptools>=61"]
build-backend = "setuptools.build_meta"

[project]
name = "{}"
version = "1.0"
requires-python = ">=3.10"
dependencies = ["numpy"]

[tool.setuptools]
packages = ["{function}", "{function}._binding"]
package-dir = {{ "{function}" = "." }}
package-data = {{ "{function}" = ["lib{name}.so", "py.typed"] }}
"#,
        name.trim_end_matches('_')
    );
    let mut files = vec![
        (format!("{function}.py"), module(compiled)),
        ("__init__.py".to_owned(), package),
        ("py.typed".to_owned(), String::new()),
        ("pyproject.toml".to_owned(), project),
    ];
    files.extend(python_binding().into_iter().map(|(path, text)| (path, text.to_owned())));
    files
}

fn identifier(name: &str) -> String {
    if RESERVED.split_whitespace().any(|word| word == name) { format!("{name}_") } else { name.to_owned() }
}

fn services(compiled: &Compiled) -> [String; 3] {
    let stem = identifier(&compiled.name);
    ["reset", "terminate", "usage"].map(|ending| compiled.service(ending).replacen(&compiled.name, &stem, 1))
}

fn module(compiled: &Compiled) -> String {
    let name = &compiled.name;
    let names = joined(compiled.functions().map(|(_, entries)| &entries[0].name), ", ");
    let functions = joined(compiled.functions().map(|(first, entries)| function(name, first, entries)), "");
    let [reset, terminate, usage] = services(compiled);
    format!(
        r#""""{names}, compiled from MATLAB by mat2cuda."""

import importlib.util as _import
import os.path as _path
import sys as _sys
from typing import Any as _Any
from typing import Protocol as _Protocol

import numpy as _np
import numpy.typing as _npt

# Loaded by path, so that this works as a module, as a package, and beside other generated modules.
_folder = _path.dirname(_path.abspath(__file__))
_spec: _Any = _import.spec_from_file_location("_{name}_binding", _path.join(_folder, "_binding/__init__.py"))
_b: _Any = _import.module_from_spec(_spec)
_sys.modules[_spec.name] = _b
_spec.loader.exec_module(_b)

_file = _path.join(_folder, "lib{name}.so")

MatlabError = _b.MatlabError


class _DeviceArray(_Protocol):
    def __dlpack_device__(self) -> _Any: ...
{functions}

def {reset}() -> None:
    """Clears persistent and global variables, and restarts the random stream."""
    _entry0.table.reset()


def {terminate}() -> None:
    """Resets, and frees the memory and handles that last between calls."""
    _entry0.table.terminate()


def {usage}() -> "dict[str, int]":
    """Counts of launches, copies and device memory since the library was loaded."""
    return {{**_entry0.usage()}}
"#
    )
}

/// One MATLAB function, whose signatures are the program's from number `first` on.
fn function(program: &str, first: usize, entries: &[Entry]) -> String {
    let Entry { name, help, .. } = &entries[0];
    let function = identifier(name);
    let signatures = joined(entries.iter().map(signature), "");
    let (parameters, arguments) = parameters(entries);
    let result = match entries {
        [only] if only.outputs.is_empty() => "None".to_owned(),
        // An array may be any library's, and `nargout` changes the number of results.
        [Entry { outputs, .. }] if let [(_, only)] = &outputs[..] => {
            Some(hint(&Node::new("", only))).filter(|hint| !hint.contains('|')).unwrap_or_else(|| "_Any".to_owned())
        }
        _ => "_Any".to_owned(),
    };
    let help = if help.trim().is_empty() { format!("Calls {name}.") } else { docstring(help) };
    format!(
        r#"

_signatures = [
{signatures}]
_entry{first} = _b.Library(_file, "{program}", "{name}", {first}, _signatures)


def {function}({parameters}nargout: int | None = None, like: _Any = None) -> "{result}":
    """{help}

    Results are on the device when an input is, or when `like` is a device array.
    `nargout` asks for fewer results.
    """
    return _entry{first}.call({arguments}, nargout, like)
"#
    )
}

/// The function's positional parameters, and the tuple of them. They have names when all signatures agree on those.
fn parameters(entries: &[Entry]) -> (String, String) {
    let names = |entry: &Entry| entry.inputs.iter().map(|(name, _)| identifier(name)).collect::<Vec<_>>();
    let first = entries.first().map(names).unwrap_or_default();
    let usable = |(index, name): (usize, &String)| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !first[..index].contains(name)
    };
    if !(first.iter().enumerate().all(usable) && entries.iter().all(|entry| names(entry) == first)) {
        return ("*arguments: _Any, ".to_owned(), "arguments".to_owned());
    }
    let hint = |index: usize| {
        let mut hints: Vec<_> = entries.iter().map(|entry| hint(&Node::new("", &entry.inputs[index].1))).collect();
        hints.dedup();
        if let [only] = &hints[..] { only.clone() } else { "_Any".to_owned() }
    };
    let parameters = first.iter().enumerate().map(|(index, name)| format!("{name}: \"{}\", ", hint(index)));
    (joined(parameters, "") + "*, ", format!("({})", joined(first.iter().map(|name| format!("{name},")), " ")))
}

fn hint(node: &Node) -> String {
    let scalar = node.dims.iter().all(|dim| *dim == Dim::Fixed(1));
    let plain = match node.form {
        Form::String { .. } => "str",
        Form::Numbers { class: Class::Char, .. } if node.dims[0] == Dim::Fixed(1) => "str",
        Form::Numbers { class: Class::Char, .. } => "list[str]",
        Form::Numbers { class: Class::Logical, .. } if scalar => "bool",
        Form::Numbers { complex: true, .. } if scalar => "complex",
        Form::Numbers { class, .. } if scalar && class.is_float() => "float",
        Form::Numbers { .. } if scalar => "int",
        Form::Numbers { class: Class::Logical, .. } => "_npt.NDArray[_np.bool_] | _DeviceArray",
        Form::Numbers { class, complex, .. } => {
            return format!("_npt.NDArray[_np.{}] | _DeviceArray", dtype(class, complex));
        }
        Form::Struct => "dict[str, _Any]",
        Form::StructList | Form::Records | Form::Cell | Form::Collection { .. } => "list[_Any]",
        Form::Unchecked | Form::OneOf => "_Any",
    };
    plain.to_owned()
}

fn dtype(class: Class, complex: bool) -> &'static str {
    match (class, complex) {
        (Class::Double, false) => "float64",
        (Class::Single, false) => "float32",
        (Class::Double, true) => "complex128",
        (Class::Single, true) => "complex64",
        (Class::Logical, _) => "bool",
        (integer, _) => integer.name(),
    }
}

fn signature(entry: &Entry) -> String {
    let input = |(name, ty): &(String, _)| format!("            (\"{name}\", {}),\n", literal(&Node::new(name, ty)));
    let output = |(name, ty): &(String, _)| format!("            {},\n", literal(&Node::new(name, ty)));
    let (inputs, outputs) = (joined(entry.inputs.iter().map(input), ""), joined(entry.outputs.iter().map(output), ""));
    format!("    _b.Signature(\n        [\n{inputs}        ],\n        [\n{outputs}        ],\n    ),\n")
}

/// The node as an expression over the classes of the binding.
fn literal(node: &Node) -> String {
    let extent = |dim: &Dim| match dim {
        Dim::Fixed(size) => size.to_string(),
        Dim::Bounded { max, .. } => format!("(0, {max})"),
        Dim::Any { .. } => "_b.ANY".to_owned(),
    };
    let size_and = |constant: &Option<Vec<u8>>| {
        let hex = constant
            .as_ref()
            .map(|bytes| format!(", \"{}\"", joined(bytes.iter().map(|byte| format!("{byte:02x}")), "")));
        format!("[{}]{}", joined(node.dims.iter().map(extent), ", "), hex.unwrap_or_default())
    };
    let fields = || joined(node.members.iter().map(|member| format!("\"{}\": {}", member.name, literal(member))), ", ");
    match &node.form {
        Form::String { constant } | Form::Numbers { class: Class::Char, constant, .. } => {
            format!("_b.Text({})", size_and(constant))
        }
        Form::Numbers { class, complex, constant } => {
            format!("_b.Array(\"{}\", {})", dtype(*class, *complex), size_and(constant))
        }
        Form::Struct => format!("_b.Struct({{{}}})", fields()),
        Form::Records => format!("_b.Records({{{}}})", fields()),
        Form::StructList | Form::Cell => format!("_b.List([{}])", joined(node.members.iter().map(literal), ", ")),
        Form::Collection { .. } => format!("_b.Collection([{}])", joined(node.members.iter().map(literal), ", ")),
        Form::OneOf => format!("_b.OneOf([{}])", joined(node.members.iter().map(literal), ", ")),
        Form::Unchecked => "_b.Node()".to_owned(),
    }
}

fn docstring(help: &str) -> String {
    let line = |line: &str| {
        line.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ").trim_end().to_owned()
    };
    joined(help.trim().lines().map(line), "\n    ")
}
