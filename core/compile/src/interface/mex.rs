//! The MEX gateway, and the script that builds it where MATLAB is.

use mat2cuda_runtime::mex_gateway;

use super::description::table;
use super::text::joined;
use super::{Folder, Recipe, architecture_option, texts};
use crate::{Device, Type};

pub fn files(name: &str, folder: &Folder, recipe: Recipe) -> Vec<(String, String)> {
    let constants: Vec<_> =
        recipe.globals.iter().map(|(name, value)| (name.clone(), Type::Constant(value.clone()))).collect();
    let (globals, check) = match table("globals", &constants) {
        Some(table) => (
            format!("#include \"mex/globals.h\"\n\n{table}\n"),
            format!("    rt::mex::check_globals(globals, {});\n", constants.len()),
        ),
        None => Default::default(),
    };
    let gateway = format!(
        "// The MEX gateway of {name}, for MATLAB and GNU Octave.
#include \"mex/gateway.h\"
{globals}
extern rt::Program {name}_description;
extern \"C\" const m2c_program* {name}_program();

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {{
{check}    rt::mex::gateway({name}_description, *{name}_program(), nlhs, plhs, nrhs, prhs);
}}
"
    );
    let own = [(format!("{name}_mex.cpp"), gateway), (format!("build_{name}_mex.m"), script(name, folder, recipe))];
    own.into_iter().chain(mex_gateway().into_iter().map(|(path, text)| (path, text.to_owned()))).collect()
}

fn script(name: &str, folder: &Folder, recipe: Recipe) -> String {
    let (runtime, custom) = (&folder.runtime, recipe.custom);
    let mut flags: Vec<_> = ["-std=c++17".to_owned(), "-O2".to_owned()].into();
    flags.extend(folder.include_folders(custom).iter().map(|dir| format!("-I{dir}")));
    let mut libraries: Vec<_> = texts(&custom.libraries).collect();
    let (compiler, find_libraries) = match recipe.settings.device {
        Device::Gpu => {
            flags.push(format!("-Xcompiler={}", runtime.host_flags.join(",")));
            flags.extend(recipe.architectures.iter().map(|architecture| architecture_option(architecture)));
            flags.extend(recipe.cuda_flags.iter().cloned());
            libraries.extend(runtime.cuda_libraries.iter().chain(&["cudart_static"]).map(|name| format!("-l{name}")));
            ("nvcc", FIND_CUDA_LIBRARIES)
        }
        Device::Cpu => {
            flags.extend(runtime.host_flags.iter().chain(&["-xc++"]).map(|flag| (*flag).to_owned()));
            ("c++", "")
        }
    };
    libraries.extend(runtime.system_libraries.iter().chain(&["rt"]).map(|name| format!("-l{name}")));
    let (flags, libraries, sources) = (cell(&flags), cell(&libraries), cell(&folder.all_sources(custom)));
    format!(
        r#"function build_{name}_mex(compiler)
%BUILD_{upper}_MEX Build {name}_mex into the current folder, in MATLAB or GNU Octave on Linux.
%   Give the compiler's path if {compiler} is not on PATH.
if nargin < 1
    compiler = '{compiler}';
end
flags = {flags};
sources = {sources};
libraries = {libraries};

destination = pwd;
scratch = tempname;
mkdir(scratch);
cleanup = onCleanup(@() finish(destination, scratch));
cd(fileparts(mfilename('fullpath')));
objects = cell(size(sources));
for k = 1:numel(sources)
    objects{{k}} = fullfile(scratch, sprintf('object%d.o', k));
    shell([{{compiler}}, flags, {{'-c', sources{{k}}, '-o', objects{{k}}}}]);
end
{find_libraries}if exist('OCTAVE_VERSION', 'builtin')
    options = {{'-o', fullfile(scratch, '{name}_mex')}};
else
    options = {{'-R2018a', 'CXXFLAGS=$CXXFLAGS -std=c++17', '-outdir', scratch}};
end
mex(options{{:}}, '-I.', '{name}_mex.cpp', objects{{:}}, libraries{{:}});
movefile(fullfile(scratch, ['{name}_mex.' mexext]), destination);
end

function output = shell(words)
command = strjoin(strcat('''', strrep(words, '''', '''\'''''), ''''), ' ');
[status, output] = system([command ' 2>&1']);
if status ~= 0
    error('mat2cuda:build', 'This command failed:\n%s\n%s', command, output);
end
end

function finish(destination, scratch)
cd(destination);
shell({{'rm', '-r', scratch}});
end
"#,
        upper = name.to_uppercase()
    )
}

const FIND_CUDA_LIBRARIES: &str = "\
toolkit = fileparts(fileparts(strtrim(shell({'command', '-v', compiler}))));
libraries = [{['-L' fullfile(toolkit, 'lib64')], ['-L' fullfile(toolkit, 'lib')]}, libraries];
";

/// A MATLAB cell array of text, a few items to a line.
fn cell<'a>(items: impl IntoIterator<Item = &'a String>) -> String {
    let quote = |item: &String| format!("'{}'", item.replace('\'', "''").replace(char::is_control, " "));
    let items: Vec<_> = items.into_iter().map(quote).collect();
    format!("{{{}}}", joined(items.chunks(5).map(|line| line.join(", ")), ", ...\n    "))
}
