//! How each argument looks in the C++ interface, which follows MATLAB Coder's.

use mat2cuda_array::Class;

use super::c_fields::{Element, Field, Function, Storage, width};
use super::text::{self, block};
use crate::signature::{ArrayType, Dim, Type};
use crate::{Compiled, Entry};

/// The bytes from which a bounded array is an emxArray, as an input and as an output.
#[derive(Clone, Copy)]
struct Thresholds {
    input: usize,
    output: usize,
}

const MATLAB_CODER: usize = 1 << 16;
const GPU_CODER: usize = 1 << 30;

/// Each signature is overloaded, so that a caller written for either product compiles. The first form needs no bound
/// on the outputs, and so does not change with what the compiler can prove.
const FORMS: [Thresholds; 3] = [
    Thresholds { input: MATLAB_CODER, output: 0 },
    Thresholds { input: MATLAB_CODER, output: MATLAB_CODER },
    Thresholds { input: GPU_CODER, output: GPU_CODER },
];

pub struct Interface<'a> {
    pub compiled: &'a Compiled,
    pub name: &'a str,
    /// Each after those that it contains.
    pub structs: Vec<Vec<Field>>,
    /// The forms of each signature, in order.
    pub functions: Vec<Function>,
}

impl<'a> Interface<'a> {
    pub fn new(compiled: &'a Compiled) -> Self {
        let mut interface = Interface { compiled, name: &compiled.name, structs: Vec::new(), functions: Vec::new() };
        for (number, entry) in compiled.entries.iter().enumerate() {
            let mut forms: Vec<_> = FORMS.iter().map(|&form| interface.function(number, entry, form)).collect();
            forms.dedup_by(|a, b| (&a.inputs, &a.outputs) == (&b.inputs, &b.outputs));
            interface.functions.extend(forms);
        }
        interface
    }

    /// The forms of each signature.
    pub fn signatures(&self) -> impl Iterator<Item = &[Function]> {
        self.functions.chunk_by(|a, b| a.number == b.number)
    }

    fn function(&mut self, number: usize, entry: &Entry, form: Thresholds) -> Function {
        let name = text::function(&entry.name) + &entry.label[entry.name.len()..];
        let mut taken: Vec<String> = ["call", "stream", "error"].map(str::to_owned).into();
        taken.push(name.clone());
        let input = |(position, (name, ty)): (usize, &(String, Type))| {
            let field = self.field(name, ty, form.input)?;
            Some(Field { on_gpu: entry.on_gpu.contains(&position), ..field })
        };
        let mut inputs: Vec<_> = entry.inputs.iter().enumerate().filter_map(input).collect();
        let mut outputs: Vec<_> =
            entry.outputs.iter().filter_map(|(name, ty)| self.field(name, ty, form.output)).collect();
        let mut shared = Vec::new();
        for input in &mut inputs {
            let twin = outputs.iter().position(|output| output.is_like(input));
            input.rename_apart(&mut taken);
            // An output with an input's name and type is the same parameter, changed in place.
            if let Some(twin) = twin {
                outputs[twin] = input.clone();
                shared.push(twin);
            }
        }
        for (index, output) in outputs.iter_mut().enumerate() {
            if !shared.contains(&index) {
                output.rename_apart(&mut taken);
            }
        }
        Function { name, number, inputs, outputs }
    }

    /// None for a type that is all constants.
    fn field(&mut self, name: &str, ty: &Type, threshold: usize) -> Option<Field> {
        let leaf = ty.leaves().into_iter().next()?;
        let name = text::variable(&name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let numbered = |items: &[Type]| (1..).map(|number| format!("f{number}")).zip(items.iter().cloned()).collect();
        let members: Vec<(String, Type)> = match ty {
            Type::Array(_) | Type::Constant(_) => {
                let element = Element::Number(leaf.class, leaf.complex);
                return Some(Field::sized(name, element, &leaf, threshold.div_ceil(width(&leaf))));
            }
            Type::Records(fields) => {
                let scalar =
                    |array: &ArrayType| Type::Array(ArrayType { dims: vec![Dim::Fixed(1); 2], ..array.clone() });
                let members: Vec<_> = fields.iter().map(|(name, array)| (name.clone(), scalar(array))).collect();
                let bytes: usize = fields.iter().map(|(_, array)| width(array)).sum();
                return Some(Field::sized(
                    name,
                    Element::Record(self.structure(&members)),
                    &leaf,
                    threshold.div_ceil(bytes),
                ));
            }
            Type::StructList { items, .. }
                if items.len() > 1 && items.iter().all(|item| declared(item) == declared(&items[0])) =>
            {
                return Some(Field {
                    storage: Storage::Fixed(items.len()),
                    ..self.field(&name, &items[0], threshold)?
                });
            }
            Type::StructList { items, .. } | Type::Cell { items, .. } => numbered(items),
            Type::OneOf(options) => return self.field(&name, options.last()?, threshold),
            Type::Collection { .. } => numbered(&ty.leaves().into_iter().map(Type::Array).collect::<Vec<_>>()),
            Type::Struct(fields) => fields.clone(),
            Type::String => vec![("Value".to_owned(), Type::Array(leaf))],
        };
        Some(Field {
            name,
            element: Element::Struct(self.structure(&members)),
            storage: Storage::Scalar,
            example_size: vec![1],
            on_gpu: false,
        })
    }

    fn structure(&mut self, members: &[(String, Type)]) -> usize {
        let mut fields: Vec<Field> = Vec::new();
        for (name, ty) in members {
            let Some(mut field) = self.field(name, ty, MATLAB_CODER) else { continue };
            // As `new` would, which becomes `new_`.
            while fields.iter().any(|other| other.name == field.name) {
                field.name.insert_str(0, "b_");
            }
            fields.push(field);
        }
        let same =
            |known: &Vec<Field>| known.len() == fields.len() && known.iter().zip(&fields).all(|(a, b)| a.is_like(b));
        self.structs.iter().position(same).unwrap_or_else(|| {
            self.structs.push(fields);
            self.structs.len() - 1
        })
    }

    /// The element's type as the suffix of `emxArray_` and its functions.
    pub fn coder_name(&self, element: Element) -> String {
        match element {
            Element::Struct(index) | Element::Record(index) => format!("{}_struct{index}_T", self.name),
            Element::Number(class, complex) => {
                let stem = match class {
                    Class::Double => "real",
                    Class::Single => "real32",
                    Class::Logical => "boolean",
                    other => other.name(),
                };
                format!("{}{stem}_T", if complex { "c" } else { "" })
            }
        }
    }

    pub fn type_name(&self, element: Element) -> String {
        match element {
            Element::Number(Class::Double, false) => "double".to_owned(),
            Element::Number(Class::Single, false) => "float".to_owned(),
            Element::Number(Class::Char, _) => "char".to_owned(),
            _ => self.coder_name(element),
        }
    }

    pub fn member(&self, field: &Field) -> String {
        let (name, element) = (&field.name, self.type_name(field.element));
        match field.storage {
            Storage::Scalar => format!("{element} {name};"),
            Storage::Fixed(count) => format!("{element} {name}[{}];", count.max(1)),
            Storage::Bounded(count) => {
                format!("struct {{ {element} data[{}]; int size[{}]; }} {name};", count.max(1), field.rank())
            }
            Storage::Emx => format!("emxArray_{}* {name};", self.coder_name(field.element)),
        }
    }

    /// Whether a value has emxArrays inside it, which have to be created and destroyed.
    pub fn owns_arrays(&self, element: Element) -> bool {
        let Element::Struct(index) = element else { return false };
        self.structs[index].iter().any(|field| field.storage == Storage::Emx || self.owns_arrays(field.element))
    }

    /// The statement that creates or destroys the emxArrays of the variable or member `place`, if it has any.
    pub fn lifetime_step(&self, field: &Field, place: &str, create: bool) -> Option<String> {
        let name = self.coder_name(field.element);
        let verb = if create { "Init" } else { "Destroy" };
        match field.storage {
            Storage::Emx if create => Some(format!("emxInitArray_{name}(&{place}, {});", field.rank())),
            Storage::Emx => Some(format!("emxFree_{name}(&{place});")),
            _ if !self.owns_arrays(field.element) => None,
            Storage::Fixed(count) => Some(format!("for (int i = 0; i < {count}; ++i) emx{verb}_{name}(&{place}[i]);")),
            _ => Some(format!("emx{verb}_{name}(&{place});")),
        }
    }

    /// The body of `NAME_types.h`.
    pub fn declarations(&self) -> String {
        let fields = || {
            let parameters = self.functions.iter().flat_map(|function| function.inputs.iter().chain(&function.outputs));
            parameters.chain(self.structs.iter().flatten())
        };
        let mut lines = Vec::new();
        for (index, members) in self.structs.iter().enumerate() {
            let (name, short) = (self.coder_name(Element::Struct(index)), format!("struct{index}_T"));
            lines.push(
                block(&format!("struct {name}"), members.iter().map(|field| self.member(field))).join("\n") + ";",
            );
            let mut aliases = vec![format!("typedef {name} {short};")];
            if fields().any(|field| field.element == Element::Record(index) && field.storage == Storage::Emx) {
                lines.push(format!("M2C_EMX_ARRAY({name})"));
                aliases.push(format!("typedef emxArray_{name} emxArray_{short};"));
                aliases.push(format!("namespace {{ M2C_EMX_FUNCTIONS({short}) }}"));
            }
            if self.owns_arrays(Element::Struct(index)) {
                for (verb, create) in [("Init", true), ("Destroy", false)] {
                    let steps = members
                        .iter()
                        .filter_map(|field| self.lifetime_step(field, &format!("value->{}", field.name), create));
                    lines.extend(block(&format!("inline void emx{verb}_{name}({name}* value)"), steps));
                    aliases
                        .push(format!("inline void emx{verb}_{short}({name}* value) {{ emx{verb}_{name}(value); }}"));
                }
            }
            // With two libraries in one file, the short names are the first one's.
            lines.push(format!("#ifndef typedef_{short}\n#define typedef_{short}\n{}\n#endif\n", aliases.join("\n")));
        }
        lines.join("\n")
    }
}

/// The type with the one class that C++ gives each array in it.
fn declared(ty: &Type) -> Type {
    let all = |items: &[Type]| items.iter().map(declared).collect();
    match ty {
        Type::OneOf(options) => options.last().unwrap_or(ty).clone(),
        Type::Struct(fields) => {
            Type::Struct(fields.iter().map(|(name, field)| (name.clone(), declared(field))).collect())
        }
        Type::StructList { dims, items } => Type::StructList { dims: dims.clone(), items: all(items) },
        Type::Cell { dims, items } => Type::Cell { dims: dims.clone(), items: all(items) },
        _ => ty.clone(),
    }
}
