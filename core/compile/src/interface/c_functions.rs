//! The typed C++ entry points, and the headers that declare them.

use mat2cuda_array::Class;

use super::c_fields::{Element, Field, Function, Storage};
use super::c_types::Interface;
use super::text::{block, comment, joined};
use crate::CustomCode;

/// Where a field's data is, as C++ expressions.
pub struct Place {
    /// Points to the first element; for an emxArray, to that struct.
    pub pointer: String,
    /// A bounded array's sizes.
    pub size: String,
}

impl Place {
    /// For a variable or a member that is declared as in a struct.
    pub fn of_member(field: &Field, member: &str) -> Place {
        let pointer = match field.storage {
            Storage::Scalar => format!("&{member}"),
            Storage::Bounded(_) => format!("{member}.data"),
            Storage::Fixed(_) | Storage::Emx => member.to_owned(),
        };
        Place { pointer, size: format!("{member}.size") }
    }

    fn of_parameter(field: &Field, by_value: bool) -> Place {
        let name = &field.name;
        let pointer = match field.storage {
            Storage::Scalar if by_value => format!("&{name}"),
            Storage::Bounded(_) => format!("{name}_data"),
            _ => name.clone(),
        };
        Place { pointer, size: format!("{name}_size") }
    }

    /// The start of an expression for a member of the struct that `pointer` points to.
    pub fn into_struct(pointer: &str) -> String {
        pointer.strip_prefix('&').map_or_else(|| format!("{pointer}->"), |value| format!("{value}."))
    }
}

impl Interface<'_> {
    fn parameter(&self, field: &Field, written: bool) -> String {
        let (name, element) = (&field.name, self.type_name(field.element));
        let constant = if written { "" } else { "const " };
        match field.storage {
            Storage::Scalar if field.is_scalar_number() && !written => format!("{element} {name}"),
            Storage::Scalar | Storage::Fixed(0) => format!("{constant}{element}* {name}"),
            Storage::Fixed(count) => format!("{constant}{element} {name}[{count}]"),
            Storage::Bounded(_) => {
                format!("{constant}{element} {name}_data[], {constant}int {name}_size[{}]", field.rank())
            }
            Storage::Emx => format!("{constant}emxArray_{}* {name}", self.coder_name(field.element)),
        }
    }

    fn host_head(&self, function: &Function) -> String {
        let result = function.returned().map_or_else(|| "void".to_owned(), |field| self.type_name(field.element));
        let parameters = function.parameters().filter(|(field, _)| Some(*field) != function.returned());
        format!(
            "{result} {}({})",
            function.name,
            joined(parameters.map(|(field, written)| self.parameter(field, written)), ", ")
        )
    }

    /// The function on device pointers; none unless every argument is numbers in the caller's own memory.
    fn device_head(&self, function: &Function) -> Option<String> {
        let plain = |field: &Field| {
            field.storage != Storage::Emx && matches!(field.element, Element::Number(class, _) if class != Class::Char)
        };
        function.parameters().all(|(field, _)| plain(field)).then(|| {
            let parameters = function.parameters().map(|(field, written)| self.parameter(field, written) + ", ");
            format!("int {}_device({}void* stream, m2c_error* error)", function.name, joined(parameters, ""))
        })
    }

    /// The statements that pass the leaves of a field. `method` ends in `input` or `output`; `depth` counts loops.
    fn passing(&self, field: &Field, place: &Place, method: &str, depth: usize) -> Vec<String> {
        let Place { pointer, size } = place;
        let writes = method.ends_with("output");
        let call = |arguments: String| format!("call.{method}({arguments});");
        match (field.element, field.storage) {
            (Element::Number(..), Storage::Emx) if writes => vec![call(format!("call.fit({pointer})->data"))],
            (Element::Number(..), Storage::Bounded(_)) => vec![call(format!("{pointer}, {size}"))],
            (Element::Number(..), _) => vec![call(pointer.clone())],
            (Element::Struct(index), Storage::Fixed(count)) => {
                let counter = format!("_{depth}");
                let body = self.passing_members(index, &format!("{pointer}[{counter}]."), method, depth + 1);
                block(&format!("for (int {counter} = 0; {counter} < {count}; ++{counter})"), body)
            }
            (Element::Struct(index), _) => self.passing_members(index, &Place::into_struct(pointer), method, depth),
            (Element::Record(index), storage) => {
                let stride = format!("sizeof({})", self.type_name(field.element));
                let first = Place::into_struct(pointer);
                let column = |member: &Field| match (storage, &member.name) {
                    (Storage::Emx, name) if writes => call(format!("&{first}data->{name}, nullptr, {stride}")),
                    (Storage::Emx, name) => call(format!("{pointer}, &{first}data->{name}")),
                    (Storage::Bounded(_), name) => call(format!("&{first}{name}, {size}, {stride}")),
                    (_, name) => call(format!("&{first}{name}, nullptr, {stride}")),
                };
                let fit = (storage == Storage::Emx && writes).then(|| format!("call.fit({pointer});"));
                fit.into_iter().chain(self.structs[index].iter().map(column)).collect()
            }
        }
    }

    fn passing_members(&self, index: usize, prefix: &str, method: &str, depth: usize) -> Vec<String> {
        let member = |field: &Field| {
            self.passing(field, &Place::of_member(field, &format!("{prefix}{}", field.name)), method, depth)
        };
        self.structs[index].iter().flat_map(member).collect()
    }

    /// From the first input to the last output. `local` is an output that is a variable rather than a parameter.
    fn statements(&self, function: &Function, local: Option<&Field>) -> Vec<String> {
        let inputs = function.inputs.iter().flat_map(|input| {
            let by_value = input.is_scalar_number() && !function.is_in_place(input);
            let method = if input.on_gpu { "anywhere().input" } else { "input" };
            self.passing(input, &Place::of_parameter(input, by_value), method, 0)
        });
        let outputs = function.outputs.iter().flat_map(|output| {
            let callers = matches!((output.element, output.storage), (Element::Number(class, _), Storage::Fixed(_) | Storage::Bounded(_)) if class != Class::Char);
            let method = if callers && function.has_gpu_inputs() { "anywhere().output" } else { "output" };
            self.passing(output, &Place::of_parameter(output, Some(output) == local), method, 0)
        });
        inputs.chain(["call.run();".to_owned()]).chain(outputs).collect()
    }
}

/// The names of the functions that start, reset and end the program.
pub fn services(interface: &Interface) -> [String; 3] {
    ["initialize", "reset", "terminate"].map(|ending| interface.compiled.service(ending))
}

/// The end of `NAME.cu`.
pub fn definitions(interface: &Interface) -> String {
    let name = interface.name;
    let [initialize, reset, terminate] = services(interface);
    let mut lines = vec![
        format!("void {initialize}() {{ rt::initialize_or_throw(); }}"),
        format!("void {reset}() {{ rt::reset({name}_description); }}"),
        format!("void {terminate}() {{ rt::terminate({name}_description); }}"),
    ];
    for function in &interface.functions {
        let number = function.number;
        let returned = function.returned();
        let mut body = vec![format!("rt::Caller call({name}_description, {number});")];
        body.extend(returned.map(|field| format!("{} {};", interface.type_name(field.element), field.name)));
        body.extend(interface.statements(function, returned));
        body.extend(returned.map(|field| format!("return {};", field.name)));
        lines.extend(block(&format!("\n{}", interface.host_head(function)), body));
        if let Some(head) = interface.device_head(function) {
            let mut body = vec![format!("rt::Caller call({name}_description, {number}, stream);")];
            body.extend(interface.statements(function, None));
            body.push("return call.status(error);".to_owned());
            lines.extend(block(&format!("\n{head}"), body));
        }
    }
    lines.join("\n") + "\n"
}

fn header(file: &str, body: &str) -> (String, String) {
    let guard = format!("M2C_GENERATED_{}", file.replace('.', "_"));
    (file.to_owned(), format!("#ifndef {guard}\n#define {guard}\n\n{}\n\n#endif\n", body.trim_end()))
}

/// `NAME.h`, and the other headers that a caller written for GPU Coder includes.
pub fn headers(interface: &Interface, custom: &CustomCode) -> Vec<(String, String)> {
    let name = interface.name;
    let mut files = Vec::new();
    let mut body = format!("#include \"{name}_types.h\"\n#include \"rt/abi.h\"\n");
    if !(custom.header_code.is_empty() && custom.source_code.is_empty()) {
        let include = format!("#include \"{name}_custom.h\"\n");
        body += &include;
        files.push(header(&format!("{name}_custom.h"), &custom.header_code));
        files.push(header("custom_source_code.h", &format!("{include}\n{}", custom.source_code)));
    }
    body += "\n// Arrays are column-major, in host memory. A failure throws std::runtime_error.\n";
    for forms in interface.signatures() {
        let entry = &interface.compiled.entries[forms[0].number];
        body += "\n";
        if entry.label == entry.name {
            body += &comment(entry.help.trim_end());
        }
        if forms[0].has_gpu_inputs() {
            let names = joined(forms[0].inputs.iter().filter(|input| input.on_gpu).map(|input| &input.name), ", ");
            body +=
                &format!("// In device memory: {names}. An output array that you allocate may be on either side.\n");
        }
        forms.iter().for_each(|form| body += &format!("M2C_EXPORT {};\n", interface.host_head(form)));
    }
    for head in interface.functions.iter().filter_map(|function| interface.device_head(function)) {
        body += "\n// The same on a cudaStream_t, with arrays in device memory; scalars and sizes stay on the host.\n";
        body += &format!(
            "// Returns M2C_OK, or another m2c_status and fills in `error` unless it is null.\nM2C_EXPORT {head};\n"
        );
    }
    let [initialize, reset, terminate] = services(interface);
    body += &format!(
        "
// Optional: starts the GPU now rather than in the first call.
M2C_EXPORT void {initialize}();

// Clears persistent and global variables, and restarts the random stream.
M2C_EXPORT void {reset}();

// Resets, and frees the memory and handles that last between calls.
M2C_EXPORT void {terminate}();

// The generic entry point: any signature, arrays on either side, and results without a copy. See rt/abi.h.
extern \"C\" M2C_EXPORT const m2c_program* {name}_program();
"
    );
    files.insert(0, header(&format!("{name}.h"), &body));
    files.push(header(&format!("{name}_types.h"), &format!("#include \"rt/emx.h\"\n\n{}", interface.declarations())));
    files.extend(
        ["rtwtypes.h", "rt_nonfinite.h"].map(|file| (file.to_owned(), "#include \"rt/rtwtypes.h\"\n".to_owned())),
    );
    let parts = ["initialize", "terminate", "emxAPI", "emxutil", "data"].map(|part| format!("{name}_{part}"));
    for stem in parts.iter().chain(interface.compiled.entries.iter().map(|entry| &entry.name)) {
        let file = format!("{stem}.h");
        if files.iter().all(|(known, _)| *known != file) {
            files.push((file, format!("#include \"{name}.h\"\n")));
        }
    }
    files
}
