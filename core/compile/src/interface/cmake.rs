//! `CMakeLists.txt`, with which the folder builds alone.

use super::text::joined;
use super::{EXAMPLE_MAIN, Folder, Recipe, texts};
use crate::{BuildType, Device};

pub fn lists(name: &str, folder: &Folder, recipe: Recipe) -> String {
    let (runtime, Recipe { settings, custom, .. }) = (&folder.runtime, recipe);
    let on_gpu = settings.device == Device::Gpu;
    // CMake keeps some target names for itself.
    let target = if ["all", "clean", "help", "install", "test", "package"].contains(&name) {
        format!("{name}_")
    } else {
        name.to_owned()
    };
    let mut lines = vec![
        format!("# Builds {name}:  cmake -S . -B build && cmake --build build"),
        "cmake_minimum_required(VERSION 3.20)".to_owned(),
    ];
    if on_gpu && !recipe.architectures.is_empty() {
        let architectures = list(recipe.architectures, " ");
        lines.push(format!(
            "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n  set(CMAKE_CUDA_ARCHITECTURES {architectures})\nendif()"
        ));
    }
    let c = if texts(&custom.sources).any(|path| path.ends_with(".c")) { " C" } else { "" };
    lines.push(format!("project({name} LANGUAGES{c} CXX{})", if on_gpu { " CUDA" } else { "" }));
    lines.push("if(NOT CMAKE_BUILD_TYPE)\n  set(CMAKE_BUILD_TYPE Release)\nendif()".to_owned());
    lines.push(format!(
        "find_package(Threads REQUIRED){}\n",
        if on_gpu { "\nfind_package(CUDAToolkit REQUIRED)" } else { "" }
    ));

    let sources = list(folder.all_sources(custom), "\n  ");
    lines.push(match settings.build {
        BuildType::Exe => format!("add_executable({target}\n  {sources})"),
        BuildType::Dll | BuildType::Python => format!("add_library({target} SHARED\n  {sources})"),
        BuildType::Source | BuildType::Mex | BuildType::Lib => format!("add_library({target} STATIC\n  {sources})"),
    });
    let beside = if settings.build == BuildType::Python {
        " LIBRARY_OUTPUT_DIRECTORY \"${CMAKE_CURRENT_SOURCE_DIR}\""
    } else {
        ""
    };
    lines.push(format!(
        "set_target_properties({target} PROPERTIES OUTPUT_NAME {name} CXX_STANDARD 17 CUDA_STANDARD 17{beside})"
    ));
    lines.push(format!("target_include_directories({target} PUBLIC {})", list(folder.include_folders(custom), " ")));

    let host_flags = runtime.host_flags.join(";");
    let mut options = vec![format!("\"$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:{host_flags}>\"")];
    let mut libraries = vec!["Threads::Threads ${CMAKE_DL_LIBS}".to_owned()];
    let (definitions, flags): (Vec<_>, Vec<_>) = recipe.cuda_flags.iter().partition(|flag| flag.starts_with("-D"));
    options.extend(definitions.into_iter().map(|flag| quoted(flag)));
    if on_gpu {
        options.push(format!("\"$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler={}>\"", runtime.host_flags.join("$<COMMA>")));
        // SHELL: keeps CMake from dropping a repeated word, as in `-Xptxas -v -Xptxas -O2`.
        let words =
            joined(flags.iter().map(|flag| format!("\"{}\"", flag.replace('\\', "\\\\").replace('"', "\\\""))), " ");
        let words = escaped(&words).replace('>', "$<ANGLE-R>").replace("\\;", "$<SEMICOLON>");
        options.push(format!("\"$<$<COMPILE_LANGUAGE:CUDA>:SHELL:{words}>\""));
        libraries.extend(runtime.cuda_libraries.iter().chain(&["cudart_static"]).map(|name| format!("CUDA::{name}")));
    }
    libraries.extend(texts(&custom.libraries).map(|path| quoted(&path)));
    lines.push(format!("target_compile_options({target} PRIVATE\n  {})", options.join("\n  ")));
    let scope = if matches!(settings.build, BuildType::Dll | BuildType::Python) { "PRIVATE" } else { "PUBLIC" };
    lines.push(format!("target_link_libraries({target} {scope} {})", libraries.join(" ")));

    let example = settings.example_main && settings.build != BuildType::Exe;
    if example {
        lines.push(format!(
            "\nadd_executable({name}_example {EXAMPLE_MAIN})\ntarget_link_libraries({name}_example PRIVATE {target})"
        ));
    }
    if !on_gpu {
        let kernels = folder.all_sources(custom).into_iter().chain(example.then(|| EXAMPLE_MAIN.to_owned()));
        let kernels = list(kernels.filter(|path| path.ends_with(".cu")), " ");
        lines.push(format!(
            "\n# cpu/ stands in for CUDA.\nset_source_files_properties({kernels} PROPERTIES LANGUAGE CXX)"
        ));
    }
    lines.join("\n") + "\n"
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>, separator: &str) -> String {
    joined(items.into_iter().map(|item| quoted(item.as_ref())), separator)
}

/// One argument, with nothing in it expanded.
fn quoted(text: &str) -> String {
    let plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_./=-".contains(c));
    if plain { text.to_owned() } else { format!("\"{}\"", escaped(text)) }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '"' | '$' | ';' => format!("\\{c}"),
        '\n' | '\r' => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn a_path_stays_one_argument() {
        assert_eq!(quoted("rt/array.cpp"), "rt/array.cpp");
        assert_eq!(quoted("my \"dir\")/${HOME};x"), r#""my \"dir\")/\${HOME}\;x""#);
    }
}
