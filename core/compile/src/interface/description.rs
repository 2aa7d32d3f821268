//! The arguments' types as data, which the runtime checks and converts by: `rt/types.h`.

use mat2cuda_array::{Class, Value};

use super::text::{indented, joined};
use crate::Compiled;
use crate::signature::{ArrayType, Dim, Type};

/// A type with its constants spelt out.
pub struct Node {
    /// Of an argument or a field.
    pub name: String,
    pub form: Form,
    pub dims: Vec<Dim>,
    pub members: Vec<Node>,
}

pub enum Form {
    /// `constant` is the elements' bytes.
    Numbers {
        class: Class,
        complex: bool,
        constant: Option<Vec<u8>>,
    },
    String {
        constant: Option<Vec<u8>>,
    },
    Struct,
    StructList,
    Records,
    Cell,
    /// Its members are its leaves, and last the type of an item.
    Collection {
        cell: bool,
    },
    /// Its members are the number of the option, and the options.
    OneOf,
    /// A constant that a caller's value cannot be compared with.
    Unchecked,
}

impl Node {
    pub fn new(name: &str, ty: &Type) -> Node {
        let unnamed = |items: &[Type]| items.iter().map(|item| Node::new("", item)).collect();
        let (form, dims, members) = match ty {
            Type::Array(array) => return Node::array(name, array),
            Type::Constant(value) => return Node::constant(name, value),
            Type::String => (Form::String { constant: None }, ty.leaves().remove(0).dims, Vec::new()),
            Type::Struct(fields) => {
                (Form::Struct, fixed(&[1, 1]), fields.iter().map(|(name, field)| Node::new(name, field)).collect())
            }
            Type::StructList { dims, items } => (Form::StructList, fixed(dims), unnamed(items)),
            Type::Cell { dims, items } => (Form::Cell, fixed(dims), unnamed(items)),
            Type::Collection { cell, item, .. } => {
                let stored = ty.leaves().into_iter().map(|leaf| Node::array("", &leaf));
                (Form::Collection { cell: *cell }, fixed(&[0, 0]), stored.chain([Node::new("", item)]).collect())
            }
            Type::OneOf(options) => {
                let number = ty.leaves().first().map(|leaf| Node::array("", leaf));
                (Form::OneOf, fixed(&[0, 0]), number.into_iter().chain(unnamed(options)).collect())
            }
            Type::Records(fields) => {
                let dims = fields.first().map_or_else(|| fixed(&[0, 0]), |(_, field)| field.dims.clone());
                (Form::Records, dims, fields.iter().map(|(name, field)| Node::array(name, field)).collect())
            }
        };
        Node { name: name.to_owned(), form, dims, members }
    }

    fn array(name: &str, array: &ArrayType) -> Node {
        let form = Form::Numbers { class: array.class, complex: array.complex, constant: None };
        Node { name: name.to_owned(), form, dims: array.dims.clone(), members: Vec::new() }
    }

    fn constant(name: &str, value: &Value) -> Node {
        let mut dims = fixed(value.dims());
        let (form, members) = match value {
            Value::Cell(cell) => (Form::Cell, cell.items().iter().map(|item| Node::constant("", item)).collect()),
            Value::Struct(array) if value.numel() == 1 => {
                (Form::Struct, array.fields().map(|(name, items)| Node::constant(name, &items[0])).collect())
            }
            Value::Struct(array) => {
                let element = |index| Node::constant("", &Value::Struct(array.element(index).into()));
                (Form::StructList, (0..value.numel()).map(element).collect())
            }
            Value::String(text) => {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_ne_bytes).collect();
                dims = fixed(&[1, bytes.len() / 2]);
                (Form::String { constant: Some(bytes) }, Vec::new())
            }
            _ => {
                let numbers = |array: mat2cuda_array::Array| Form::Numbers {
                    class: array.class(),
                    complex: array.is_complex(),
                    constant: Some(array.bytes().to_vec()),
                };
                (value.to_array().map_or(Form::Unchecked, numbers), Vec::new())
            }
        };
        Node { name: name.to_owned(), form, dims, members }
    }

    /// Adds a row for this node and each that it contains. It describes the items of `depth` collections.
    fn write_rows(&self, depth: usize, rows: &mut Vec<String>) {
        let (name, count) = (&self.name, self.members.len());
        let extents: Vec<_> = self.dims.iter().map(extent).collect();
        let size = extents.join(", ");
        let constant = |bytes: &Option<Vec<u8>>| {
            bytes.as_ref().map(|bytes| format!(", \"{}\"", joined(bytes.iter().map(|byte| format!("\\{byte:o}")), "")))
        };
        let container = |form| format!("container(rt::Type::{form}, \"{name}\", {count}, {{{size}}})");
        let row = match &self.form {
            Form::Numbers { class, complex, constant: bytes } => {
                let element = element(*class, *complex);
                format!("array<{element}>(\"{name}\", {{{size}}}{})", constant(bytes).unwrap_or_default())
            }
            Form::String { constant: bytes } => {
                format!("string(\"{name}\", {}{})", extents[1], constant(bytes).unwrap_or_default())
            }
            Form::Struct => container("Struct"),
            Form::StructList => container("StructList"),
            Form::Records => container("Records"),
            Form::Cell => container("Cell"),
            Form::Collection { cell: true } => container("Cells"),
            Form::Collection { cell: false } => container("Structs"),
            Form::OneOf => container("OneOf"),
            Form::Unchecked => container("Unchecked"),
        };
        rows.push(format!("rt::Type::{row}{},", if depth > 0 { format!(".inside({depth})") } else { String::new() }));
        for (k, member) in self.members.iter().enumerate() {
            let is_item = matches!(self.form, Form::Collection { .. }) && k + 1 == count;
            member.write_rows(depth + usize::from(is_item), rows);
        }
    }
}

fn fixed(dims: &[usize]) -> Vec<Dim> {
    dims.iter().copied().map(Dim::Fixed).collect()
}

fn extent(dim: &Dim) -> String {
    match dim {
        Dim::Fixed(size) => size.to_string(),
        Dim::Bounded { max, .. } if i32::try_from(*max).is_ok() => format!("rt::up_to({max})"),
        _ => "rt::any_size".to_owned(),
    }
}

fn element(class: Class, complex: bool) -> String {
    let real = match class {
        Class::Double => "double".to_owned(),
        Class::Single => "float".to_owned(),
        Class::Logical => "bool".to_owned(),
        Class::Char => "char16_t".to_owned(),
        integer => format!("{}_t", integer.name()),
    };
    if complex { format!("rt::Complex<{real}>") } else { real }
}

/// The definition of an array that describes these variables, if there are any.
pub fn table(name: &str, variables: &[(String, Type)]) -> Option<String> {
    let mut rows = Vec::new();
    variables.iter().for_each(|(name, ty)| Node::new(name, ty).write_rows(0, &mut rows));
    (!rows.is_empty()).then(|| format!("static constexpr rt::Type {name}[] = {{\n{}\n}};", indented(rows).join("\n")))
}

/// The part of `NAME.cu` that defines `NAME_description` and `NAME_program`.
pub fn definition(compiled: &Compiled) -> String {
    let name = &compiled.name;
    let mut lines = vec![format!("// Entry points\n\n#include \"{name}.h\"\n")];
    let mut signatures = Vec::new();
    for entry in &compiled.entries {
        let own = format!("{}_arguments", entry.label);
        let arguments = table(&own, &[&entry.inputs[..], &entry.outputs].concat());
        let table = if arguments.is_some() { &own } else { "nullptr" };
        lines.extend(arguments);
        let (inputs, outputs) = (entry.inputs.len(), entry.outputs.len());
        signatures.push(format!("{{rt::run<{}>, {table}, {inputs}, {outputs}, \"{}\"}}", entry.function, entry.name));
    }
    let count = signatures.len();
    let first = compiled.entries.first().map_or("", |entry| &entry.function);
    let namespace = first.rfind("::").map_or("", |end| &first[..end + 2]);
    lines.extend([
        format!("static const rt::Signature {name}_signatures[] = {{{}}};", signatures.join(",\n    ")),
        format!("rt::Program {name}_description = {{\"{name}\", {name}_signatures, {count}, {namespace}{name}_reset_state}};\n"),
        format!("const m2c_program* {name}_program() {{ return rt::functions<{name}_description>(); }}\n"),
    ]);
    lines.join("\n")
}
