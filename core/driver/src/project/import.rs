//! Reads the `.prj` files of MathWorks' GPU Coder and MATLAB Coder apps.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use mat2cuda_array::Class;
use mat2cuda_compile::ArrayType;
use roxmltree::{Document, Node};

use super::{BuildType, Device, InputType, Project, Signature, parse_size};
use crate::script::settings::{Applied, Setting, apply};
use crate::{Error, Message, Result, Severity, shown};

/// The project, to be saved as `ours`, and a list of what was not carried over.
pub fn from_mathworks(path: &Path, text: &str, ours: PathBuf) -> Result<(Project, Vec<Message>)> {
    let name = shown(path).display();
    let document = Document::parse(text).map_err(|fault| Error::input(format!("{name} is damaged: {fault}")))?;
    let root = document.root_element();
    let configuration = child(root, "configuration").filter(|_| root.attribute("plugin") == Some("plugin.coder"));
    let configuration = configuration.ok_or_else(|| {
        Error::input(format!("{name} is a project of some other tool")).hint("open the function's .m file instead")
    })?;
    let files = child(configuration, "fileset.entrypoints").into_iter().flat_map(|set| children(set, "file"));
    let entries: Vec<_> = files.filter_map(|file| file.attribute("value")).collect();
    let (entry, more) = entries.split_first().ok_or_else(|| Error::input(format!("{name} names no entry point")))?;
    let more_entries = more.iter().map(|file| local(file)).collect();
    let project = Project { path: ours, entry: local(entry), more_entries, ..Project::default() };

    let mut import = Import { project, left: Vec::new() };
    import.test(configuration);
    import.settings(configuration);
    for (entry, file) in entries.iter().enumerate() {
        let typed = child(configuration, "fileset.inputtypes").into_iter().flat_map(|set| children(set, "file"));
        let mut own = typed.filter(|typed| typed.attribute("value") == Some(file));
        match own.find_map(|typed| child(typed, "Inputs")).map(|inputs| import.signature(entry, inputs)) {
            Some(Ok(signature)) => import.project.signatures.push(signature),
            Some(Err(why)) => import.left.push(format!("the input types of {}, because {why}", local(file).display())),
            None => {}
        }
    }
    let note = |what| Message::new(Severity::Note, format!("not carried over from {name}: {what}"));
    Ok((import.project, import.left.into_iter().map(note).collect()))
}

struct Import {
    project: Project,
    left: Vec<String>,
}

impl Import {
    fn test(&mut self, configuration: Node) {
        let file = child(configuration, "fileset.testbench").and_then(|set| text(set, "file"));
        let listed = || children(child(configuration, "param.TestSnippets")?, "item").last()?.text();
        let snippet = text(configuration, "var.lastCfiTestSnippet").or_else(listed).unwrap_or_default().trim();
        let script = format!("{snippet}.m");
        self.project.test = match file {
            Some(file) => local(file).to_string_lossy().into_owned(),
            None if self.project.locate(&script).is_file() => script,
            None => snippet.to_owned(),
        };
    }

    fn settings(&mut self, configuration: Node) {
        let artifact = text(configuration, "param.artifact").and_then(|artifact| artifact.rsplit('.').next());
        let build = artifact.and_then(BuildType::from_name).unwrap_or(BuildType::Mex);
        let (profile, group) = if build == BuildType::Mex { ("profile.mex", "mex") } else { ("profile.c", "grt") };
        let profile = children(configuration, "profile").find(|found| found.attribute("key") == Some(profile));
        let gpu = chosen(configuration).filter_map(|(name, value)| Some((name.strip_prefix("gpu.")?, value)));
        let general = profile.into_iter().flat_map(chosen).map(|(name, value)| {
            (name.strip_prefix(group).and_then(|name| name.strip_prefix('.')).unwrap_or(name), value)
        });
        let settings = &mut self.project.settings;
        let mut idle = BTreeSet::new();
        for (name, value) in gpu.chain(general) {
            // Their lists of files hold the paths of another machine.
            let is_list = ["CustomSource", "CustomInclude", "CustomLibrary"].contains(&name);
            if is_list || apply(settings, name, &Setting::Text(value.to_owned())) != Ok(Applied::Yes) {
                let is_hardware = name.starts_with("Hardware") || name.starts_with("target");
                idle.extend(if is_hardware { Some("Hardware") } else { name.split('.').next() });
            }
        }
        // This is the app's note of its last check, and no setting.
        idle.remove("VerificationStatus");
        if !idle.is_empty() {
            self.left.push(format!("the settings {}", Vec::from_iter(idle).join(", ")));
        }
        settings.build = if build == BuildType::Lib && settings.source_only { BuildType::Source } else { build };
        settings.source_only &= settings.build != BuildType::Source;
        if text(configuration, "param.objective") != Some("option.objective.gpu") {
            settings.device = Device::Cpu;
        }
        let usual = self.project.name() + if build == BuildType::Mex { "_mex" } else { "" };
        let named = text(configuration, &format!("param.{group}.outputfile")).filter(|name| *name != usual);
        self.project.settings.output_name =
            named.filter(|name| super::is_identifier(name)).unwrap_or_default().to_owned();
        if text(configuration, "param.UseGlobals").is_some_and(|answer| answer.ends_with("Yes")) {
            self.left.push("the types and initial values of global variables".to_owned());
        }
    }

    fn signature(&self, entry: usize, inputs: Node) -> std::result::Result<Signature, String> {
        let types: Vec<_> = child(inputs, "idpTable").into_iter().flat_map(|table| children(table, "type")).collect();
        let on_gpu = |input: &Node| declared(*input, &types).is_ok_and(|of| text(of, "Gpu") == Some("true"));
        let marked = children(inputs, "Input").filter(on_gpu).filter_map(|input| input.attribute("Name"));
        let nargout = inputs.attribute("nargout").and_then(|count| count.parse().ok());
        Ok(Signature {
            function: self.project.tag(entry),
            on_gpu: marked.map(str::to_owned).collect(),
            inputs: members(inputs, "Input", &types)?,
            nargout: nargout.or_else(|| Some(self.project.blank_signature(entry).ok()?.nargout)).unwrap_or(1),
            ..Signature::default()
        })
    }
}

fn declared<'a>(member: Node, types: &[Node<'a, 'a>]) -> std::result::Result<Node<'a, 'a>, String> {
    let found = types.iter().find(|of| of.attribute("typeId") == member.attribute("typeId"));
    found.copied().ok_or_else(|| format!("`{}` has none", member.attribute("Name").unwrap_or_default()))
}

/// The inputs of a function, or the fields of a struct.
fn members(parent: Node, tag: &'static str, types: &[Node]) -> std::result::Result<Vec<(String, InputType)>, String> {
    const DEEPEST: usize = 64;
    if parent.ancestors().nth(DEEPEST).is_some() {
        return Err("their structs are nested too deeply".to_owned());
    }
    let member = |member: Node| {
        let (name, of) = (member.attribute("Name").unwrap_or_default(), declared(member, types)?);
        let class = text(of, "Class").unwrap_or("undefined");
        let unsupported =
            || format!("`{name}` is {class}{}", if text(of, "Sparse") == Some("true") { ", sparse" } else { "" });
        let dims = parse_size(text(of, "Size").unwrap_or_default()).map_err(|_| format!("`{name}` has no size"))?;
        let found = match Class::from_name(class) {
            _ if text(of, "Sparse") == Some("true") => None,
            Some(class) => {
                Some(InputType::Array(ArrayType { class, complex: text(of, "Complex") == Some("true"), dims }))
            }
            None if class == "string" => Some(InputType::String),
            None if class == "struct" => InputType::Struct(members(member, "Field", types)?).resized(dims).ok(),
            None => None,
        };
        Ok((name.to_owned(), found.ok_or_else(unsupported)?))
    };
    children(parent, tag).map(member).collect()
}

/// The settings under `parent` that the user changed, without their `param.`.
fn chosen<'a>(parent: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let unset = child(parent, "unset");
    parent.children().filter_map(move |setting| {
        let tag = setting.tag_name().name();
        let changed = unset.is_none_or(|unset| child(unset, tag).is_none());
        let value = setting
            .descendants()
            .filter(Node::is_text)
            .filter_map(|node| node.text())
            .map(str::trim)
            .find(|text| !text.is_empty());
        Some((tag.strip_prefix("param.")?, value.filter(|_| changed)?))
    })
}

/// A path relative to the project. Of an absolute one, from another machine, only the file name is of use.
fn local(path: &str) -> PathBuf {
    let path = path.trim().replace('\\', "/");
    path.strip_prefix("${PROJECT_ROOT}/").or(path.rsplit('/').next()).unwrap_or_default().into()
}

fn children<'a>(parent: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}

fn child<'a>(parent: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    parent.children().find(|node| node.has_tag_name(tag))
}

fn text<'a>(parent: Node<'a, 'a>, tag: &str) -> Option<&'a str> {
    child(parent, tag)?.text().map(str::trim).filter(|text| !text.is_empty())
}
