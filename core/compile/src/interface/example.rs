//! A `main` that calls each entry point with inputs of ones, for the user to start from.

use mat2cuda_array::Class;

use super::c_fields::{Element, Field, Function, Storage};
use super::c_functions::{Place, services};
use super::c_types::Interface;
use super::text::{block, indented, joined};

pub fn main(interface: &Interface) -> String {
    let name = interface.name;
    let firsts = interface.compiled.functions().map(|(number, _)| number);
    let functions: Vec<_> =
        firsts.filter_map(|number| interface.functions.iter().find(|function| function.number == number)).collect();
    let callers = joined(functions.iter().map(|function| caller(interface, function)), "\n");
    let calls = joined(functions.iter().map(|function| format!("main_{}();", function.name)), "\n        ");
    let [initialize, _, terminate] = services(interface);
    let to_gpu = if functions.iter().any(|function| function.has_gpu_inputs()) { TO_GPU } else { "" };
    format!(
        "// An example of calling {name}. Copy it before you edit it: generating code again replaces it.
#include <cstdio>
#include <exception>

#include \"{name}.h\"
{to_gpu}
{callers}
int main() {{
    int status = 0;
    try {{
        {initialize}();
        {calls}
    }} catch (const std::exception& error) {{
        std::fprintf(stderr, \"%s\\n\", error.what());
        status = 1;
    }}
    {terminate}();
    return status;
}}
"
    )
}

const TO_GPU: &str = "
#include <cuda_runtime.h>

#include <memory>
#include <new>

template <class T>
static auto to_gpu(const T* data, size_t count) {
    void* copy = nullptr;
    if (cudaMalloc(&copy, count * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
    cudaMemcpy(copy, data, count * sizeof(T), cudaMemcpyHostToDevice);
    return std::shared_ptr<T>(static_cast<T*>(copy), cudaFree);
}
";

fn caller(interface: &Interface, function: &Function) -> String {
    let name = &function.name;
    let variables: Vec<_> = function.parameters().collect();
    let mut lines: Vec<_> = variables.iter().map(|(field, _)| declaration(interface, field)).collect();
    let lifetime =
        |create| variables.iter().filter_map(move |(field, _)| interface.lifetime_step(field, &field.name, create));
    lines.extend(lifetime(true));
    lines.push("\n    // Replace these with your own data.".to_owned());
    lines.extend(function.inputs.iter().flat_map(|input| filling(interface, input, &input.name, 0)));

    let passed = variables.iter().filter(|(field, _)| Some(*field) != function.returned());
    let arguments = joined(passed.map(|(field, written)| argument(field, *written)), ", ");
    let result = function.returned().map_or_else(String::new, |field| format!("{} = ", field.name));
    lines.push(format!("\n    {result}{name}({arguments});"));
    lines.push(format!("std::printf(\"{name} ran.\\n\");"));
    lines.extend(function.outputs.iter().filter_map(showing));
    lines.extend(lifetime(false));
    format!("static void main_{name}() {{\n{}\n}}\n", indented(lines).join("\n").replace("    \n", "\n"))
}

/// Large arrays would not fit on the stack.
fn declaration(interface: &Interface, field: &Field) -> String {
    let (name, element) = (&field.name, interface.type_name(field.element));
    match field.storage {
        Storage::Fixed(count) => format!("static {element}* const {name} = new {element}[{}]();", count.max(1)),
        _ => format!("static {}", interface.member(field)),
    }
}

fn argument(field: &Field, written: bool) -> String {
    let mut place = Place::of_member(field, &field.name);
    if let (Storage::Fixed(count) | Storage::Bounded(count), true) = (field.storage, field.on_gpu && !written) {
        place.pointer = format!("to_gpu({}, {count}).get()", place.pointer);
    }
    match field.storage {
        Storage::Scalar if field.is_scalar_number() && !written => field.name.clone(),
        Storage::Bounded(_) => format!("{}, {}", place.pointer, place.size),
        _ => place.pointer,
    }
}

fn filling(interface: &Interface, field: &Field, place: &str, depth: usize) -> Vec<String> {
    let sizes = &field.example_size;
    let mut lines = Vec::new();
    let (data, count) = match field.storage {
        Storage::Scalar => return element_filling(interface, field.element, place, depth),
        Storage::Fixed(count) => (place.to_owned(), count),
        Storage::Bounded(_) => {
            lines.extend(sizes.iter().enumerate().map(|(dim, size)| format!("{place}.size[{dim}] = {size};")));
            (format!("{place}.data"), sizes.iter().product())
        }
        Storage::Emx => {
            let (name, rank) = (interface.coder_name(field.element), sizes.len());
            let body = [
                format!("const int _size[] = {{{}}};", joined(sizes, ", ")),
                format!("emxDestroyArray_{name}({place});"),
                format!("{place} = emxCreateND_{name}({rank}, _size);"),
            ];
            lines.push(format!("{{ {} }}", body.join(" ")));
            (format!("{place}->data"), sizes.iter().product())
        }
    };
    let counter = format!("_{depth}");
    let head = format!("for (int {counter} = 0; {counter} < {count}; ++{counter})");
    let body = element_filling(interface, field.element, &format!("{data}[{counter}]"), depth + 1);
    match body.as_slice() {
        [only] => lines.push(format!("{head} {only}")),
        _ => lines.extend(block(&head, body)),
    }
    lines
}

fn element_filling(interface: &Interface, element: Element, place: &str, depth: usize) -> Vec<String> {
    match element {
        Element::Number(Class::Char, _) => vec![format!("{place} = 'a';")],
        Element::Number(_, complex) => vec![format!("{place} = {};", if complex { "{1, 0}" } else { "1" })],
        Element::Struct(index) | Element::Record(index) => {
            let member = |field: &Field| filling(interface, field, &format!("{place}.{}", field.name), depth);
            interface.structs[index].iter().flat_map(member).collect()
        }
    }
}

/// Prints the first element of a numeric output.
fn showing(field: &Field) -> Option<String> {
    let Element::Number(_, complex) = field.element else { return None };
    let name = &field.name;
    let (label, first) = match field.storage {
        Storage::Fixed(0) => return None,
        Storage::Scalar => (name.clone(), name.clone()),
        Storage::Fixed(_) => (format!("{name}(1)"), format!("{name}[0]")),
        Storage::Bounded(_) => (format!("{name}(1)"), format!("{name}.data[0]")),
        Storage::Emx => (format!("{name}(1)"), format!("{name}->data[0]")),
    };
    Some(if complex {
        format!("std::printf(\"{label} = %g%+gi\\n\", double({first}.re), double({first}.im));")
    } else {
        format!("std::printf(\"{label} = %g\\n\", double({first}));")
    })
}
