//! How to call what was built, ready to copy.

use eframe::egui::{Context, Ui};
use mat2cuda_core::syntax::{FileId, parse};
use mat2cuda_core::{BuildType, Generated};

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
        let callers = [
            caller("MATLAB", matlab(generated), Language::Matlab, Some(BuildType::Mex)),
            caller("C++", cpp(generated), Language::CUDA, None),
            caller("Python", python(generated), Language::PYTHON, Some(BuildType::Python)),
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

fn matlab(generated: &Generated) -> String {
    let mex = generated.product.as_ref().filter(|_| generated.build == BuildType::Mex).and_then(|mex| mex.file_stem());
    let function = mex.map_or(format!("{}_mex", generated.name), |stem| stem.to_string_lossy().into_owned());
    let assigned = match outputs(generated).as_slice() {
        [] => String::new(),
        [only] => format!("{only} = "),
        several => format!("[{}] = ", several.join(", ")),
    };
    let unbuilt = generated.build == BuildType::Mex && mex.is_none();
    let first = if unbuilt { format!("build_{function}  % once, in the generated folder\n") } else { String::new() };
    format!("{first}{assigned}{function}({});", inputs(generated))
}

fn cpp(generated: &Generated) -> String {
    let name = &generated.name;
    let header = std::fs::read_to_string(generated.folder.join(format!("{name}.h"))).unwrap_or_default();
    let declares = |line: &&str| !line.starts_with("//") && line.contains(&format!(" {name}("));
    let declaration = header.lines().find(declares).unwrap_or_default().trim_start_matches("M2C_EXPORT ");
    let parameters = declaration.split(['(', ')']).nth(1).unwrap_or_default().split(',');
    let arguments: Vec<_> =
        parameters.filter_map(|parameter| parameter.split('[').next()?.rsplit(' ').next()).collect();
    let assigned = if declaration.starts_with("void ") { "" } else { "auto result = " };
    format!(
        "#include \"{name}.h\"\n\n// {declaration}\n{name}_initialize();\n{assigned}{name}({});\n{name}_terminate();",
        arguments.join(", ")
    )
}

fn python(generated: &Generated) -> String {
    let (name, outputs) = (&generated.name, outputs(generated));
    let assigned = if outputs.is_empty() { String::new() } else { format!("{} = ", outputs.join(", ")) };
    let call = format!("{assigned}{name}({})", inputs(generated));
    format!("# After pip install of the generated folder\nfrom {name} import {name}\n\n{call}")
}

fn inputs(generated: &Generated) -> String {
    let all = generated.signatures.first().into_iter().flat_map(|signature| &signature.inputs);
    all.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The names in the function's first line.
fn outputs(generated: &Generated) -> Vec<String> {
    let Some((_, source)) = generated.listing.sources.first() else { return Vec::new() };
    let (file, _) = parse(source, FileId(0));
    let names = file.main_function().into_iter().flat_map(|function| &function.outputs);
    let count = generated.signatures.first().map_or(0, |signature| signature.nargout.max(1));
    names.take(count).map(|name| name.text.clone()).collect()
}
