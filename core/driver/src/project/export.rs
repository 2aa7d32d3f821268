//! A project as a `codegen` script, or as a command line.

use mat2cuda_compile::{ArrayType, Dim};

use super::{BuildType, Device, InputType, Project, Settings, Signature};
use crate::machine::process::shell_word;
use crate::script::settings::assignments;
use crate::values::quoted;

impl Project {
    /// A MATLAB script that makes the same build, here or in GPU Coder. It belongs in the project's folder.
    pub fn to_script(&self) -> String {
        let settings = &self.settings;
        // GPU Coder has no Python build, and calls a library that is not compiled "source code".
        let (kind, source_only) = match settings.build {
            BuildType::Source => ("lib", true),
            BuildType::Python => ("dll", settings.source_only),
            other => (other.name(), settings.source_only),
        };
        let maker = if settings.device == Device::Gpu { "coder.gpuConfig" } else { "coder.config" };
        let mut lines = vec!["% Exported by mat2cuda.".to_owned(), format!("cfg = {maker}('{kind}');")];
        lines.extend(assignments(&Settings { source_only, ..settings.clone() }));

        let mut call = vec!["'-config', cfg".to_owned()];
        for (entry, file) in self.entries().enumerate() {
            call.push(quoted(&file.to_string_lossy()));
            let own = self.signatures.iter().zip(1..).filter(|(signature, _)| self.entry_of(signature) == Some(entry));
            for (signature, number) in own {
                let variable = format!("inputTypes{{{number}}}");
                lines.extend(self.definition(&variable, signature));
                call.push(format!("'-args', {variable}, '-nargout', {}", signature.nargout));
            }
        }
        let paths = settings
            .output_folder
            .iter()
            .map(|folder| ("-d", folder))
            .chain(self.search_path.iter().map(|folder| ("-I", folder)));
        call.extend(paths.map(|(option, folder)| format!("'{option}', {}", quoted(&folder.to_string_lossy()))));
        if !settings.globals.is_empty() {
            let pairs: Vec<_> =
                settings.globals.iter().map(|(name, value)| format!("{}, {value}", quoted(name))).collect();
            call.push(format!("'-globals', {{{}}}", pairs.join(", ")));
        }
        if !settings.output_name.is_empty() {
            call.push(format!("'-o', {}", quoted(&settings.output_name)));
        }
        lines.extend([String::new(), format!("codegen({});\n", call.join(", "))]);
        lines.join("\n")
    }

    /// The statements that make `variable` a cell of the signature's types.
    fn definition(&self, variable: &str, signature: &Signature) -> Vec<String> {
        let mut lines = vec![String::new(), format!("{variable} = cell(1, {});", signature.inputs.len())];
        for ((name, of), at) in signature.inputs.iter().zip(1..) {
            let mut text = expression(&if self.any_size { of.any_size() } else { of.clone() });
            if signature.on_gpu.contains(name) && of.fits_gpu() {
                text.insert_str(text.len() - 1, ", 'Gpu', true");
            }
            lines.push(format!("{variable}{{{at}}} = {text}; % {}", name.escape_debug()));
        }
        lines
    }

    /// The command that does what Generate does, when run in the project's folder.
    pub fn command_line(&self) -> String {
        let project = shell_word(&self.path.file_name().unwrap_or_default().to_string_lossy());
        format!("mat2cuda codegen {project} --build {}", self.settings.build.name())
    }
}

fn expression(of: &InputType) -> String {
    let fields = |fields: Vec<(&String, String)>| {
        let pairs: Vec<_> = fields.into_iter().map(|(name, of)| format!("{}, {of}", quoted(name))).collect();
        format!("struct({})", pairs.join(", "))
    };
    let all = |items: &[InputType]| items.iter().map(expression).collect::<Vec<_>>().join(", ");
    match of {
        InputType::Array(array) => format!("coder.typeof({}, {})", example(array), size(&array.dims)),
        InputType::Struct(members) => {
            format!("coder.typeof({})", fields(members.iter().map(|(name, of)| (name, expression(of))).collect()))
        }
        InputType::Records(members) => {
            let one = fields(members.iter().map(|(name, of)| (name, example(of))).collect());
            format!("coder.typeof({one}, {})", size(members.first().map_or(&[], |(_, of)| &of.dims)))
        }
        InputType::StructList { dims, items } => {
            let item = |of: &InputType| match of {
                InputType::Struct(members) => fields(members.iter().map(|(name, of)| (name, expression(of))).collect()),
                other => expression(other),
            };
            format!("coder.typeof(reshape([{}], {dims:?}))", items.iter().map(item).collect::<Vec<_>>().join(", "))
        }
        InputType::Cell { dims, items } => format!("coder.typeof(reshape({{{}}}, {dims:?}))", all(items)),
        InputType::String => "coder.typeof(\"\")".to_owned(),
        InputType::Constant(value) => format!("coder.Constant({value})"),
    }
}

fn example(array: &ArrayType) -> String {
    format!("{}({})", array.class, if array.complex { "1i" } else { "0" })
}

/// The size and variable-size arguments of `coder.typeof`.
fn size(dims: &[Dim]) -> String {
    let extent = |dim: &Dim| match dim {
        Dim::Fixed(size) | Dim::Bounded { max: size, .. } => size.to_string(),
        Dim::Any { .. } => "Inf".to_owned(),
    };
    let varies: Vec<_> = dims.iter().map(|dim| if matches!(dim, Dim::Fixed(_)) { "0" } else { "1" }).collect();
    format!("[{}], [{}]", dims.iter().map(extent).collect::<Vec<_>>().join(" "), varies.join(" "))
}
