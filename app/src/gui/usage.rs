//! How to call what was built, ready to copy.

use std::path::PathBuf;

use eframe::egui::{Context, Ui};
use mat2cuda_core::syntax::{FileId, parse};
use mat2cuda_core::{BuildType, Generated, Signature, function_name};

use super::code::{Code, Language};
use super::widgets::{Button, UiExt};

pub struct Usage {
    callers: [Caller; 3],
    chosen: usize,
}

struct Caller {
    name: &'static str,
    code: Code,
    /// The build type that it needs, when that is not the one that was built.
    needs: Option<BuildType>,
}

impl Usage {
    pub fn new(ctx: &Context, generated: &Generated) -> Self {
        let caller = |name, text: String, language, needs: Option<BuildType>| Caller {
            name,
            code: Code::new(ctx, &text, language),
            needs: needs.filter(|needed| *needed != generated.build),
        };
        let calls = calls(generated);
        let callers = [
            caller("MATLAB", matlab(generated, &calls), Language::Matlab, Some(BuildType::Mex)),
            caller("C++", cpp(generated, &calls), Language::CUDA, None),
            caller("Python", python(generated, &calls), Language::PYTHON, Some(BuildType::Python)),
        ];
        let chosen = match generated.build {
            BuildType::Mex => 0,
            BuildType::Python => 2,
            _ => 1,
        };
        Usage { callers, chosen }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.row(|ui| {
            ui.bold("Call it from");
            ui.segments(|ui| {
                for (index, caller) in self.callers.iter().enumerate() {
                    if ui.add(Button::choice(caller.name, index == self.chosen)).clicked() {
                        self.chosen = index;
                    }
                }
            });
        });
        let caller = &self.callers[self.chosen];
        ui.snippet("the call", caller.code.colored(ui.tokens()));
        if let Some(build) = caller.needs {
            ui.caption(&format!("First generate with the build type {}.", build.label()));
        }
    }
}

/// An entry point's name, with the names in a call of its first signature.
struct Call {
    function: String,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

fn calls(generated: &Generated) -> Vec<Call> {
    let call = |(index, (file, source)): (usize, &(PathBuf, String))| {
        let function = function_name(file);
        let own =
            |signature: &&Signature| signature.function == function || (index == 0 && signature.function.is_empty());
        let signature = generated.signatures.iter().find(own)?;
        let (tree, _) = parse(source, FileId(0));
        let outputs = tree.main_function().into_iter().flat_map(|function| &function.outputs);
        let outputs = outputs.take(signature.nargout.max(1)).map(|name| name.text.clone()).collect();
        Some(Call { inputs: signature.inputs.iter().map(|(name, _)| name.clone()).collect(), outputs, function })
    };
    generated.listing.sources.iter().enumerate().map_while(call).collect()
}

fn matlab(generated: &Generated, calls: &[Call]) -> String {
    let mex = generated.product.as_ref().filter(|_| generated.build == BuildType::Mex).and_then(|mex| mex.file_stem());
    let function = mex.map_or(format!("{}_mex", generated.name), |stem| stem.to_string_lossy().into_owned());
    let line = |call: &Call| {
        let assigned = match call.outputs.as_slice() {
            [] => String::new(),
            [only] => format!("{only} = "),
            several => format!("[{}] = ", several.join(", ")),
        };
        let chosen = (calls.len() > 1).then(|| format!("'{}'", call.function));
        format!("{assigned}{function}({});", [chosen.as_slice(), &call.inputs].concat().join(", "))
    };
    let unbuilt = generated.build == BuildType::Mex && mex.is_none();
    let first = unbuilt.then(|| format!("build_{function}  % once, in the generated folder"));
    first.into_iter().chain(calls.iter().map(line)).collect::<Vec<_>>().join("\n")
}

fn cpp(generated: &Generated, calls: &[Call]) -> String {
    let name = &generated.name;
    let header = std::fs::read_to_string(generated.folder.join(format!("{name}.h"))).unwrap_or_default();
    let lines = |Call { function, outputs, .. }: &Call| {
        let declares = |line: &&str| !line.starts_with("//") && line.contains(&format!(" {function}("));
        let declaration = header.lines().find(declares).unwrap_or_default().trim_start_matches("M2C_EXPORT ");
        let parameters = declaration.split(['(', ')']).nth(1).unwrap_or_default().split(',');
        let arguments: Vec<_> =
            parameters.filter_map(|parameter| parameter.split('[').next()?.rsplit(' ').next()).collect();
        let returned = outputs.first().filter(|_| !declaration.starts_with("void "));
        let assigned = returned.map(|output| format!("auto {output} = ")).unwrap_or_default();
        format!("// {declaration}\n{assigned}{function}({});\n", arguments.join(", "))
    };
    let calls: String = calls.iter().map(lines).collect();
    format!("#include \"{name}.h\"\n\n{name}_initialize();\n{calls}{name}_terminate();")
}

fn python(generated: &Generated, calls: &[Call]) -> String {
    let line = |Call { function, inputs, outputs }: &Call| {
        let assigned = if outputs.is_empty() { String::new() } else { format!("{} = ", outputs.join(", ")) };
        format!("\n{assigned}{function}({})", inputs.join(", "))
    };
    let names: Vec<_> = calls.iter().map(|call| call.function.as_str()).collect();
    let (module, calls) = (&generated.name, calls.iter().map(line).collect::<String>());
    format!("# After pip install of the generated folder\nfrom {module} import {}\n{calls}", names.join(", "))
}
