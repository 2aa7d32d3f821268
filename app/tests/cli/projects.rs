//! The project file, and MathWorks' projects.

use mat2cuda_core::{BuildType, Device, InputType, Project, Step};

use crate::shell::{DOUBLE_IT, Folder, finish, repository};

fn open(folder: &Folder, name: &str) -> Project {
    Project::read(&folder.path.join(name)).unwrap().0
}

#[test]
fn a_project_comes_back_as_it_was_after_its_folder_moves() {
    let folder = Folder::new().with("old/f.m", DOUBLE_IT).with("old/t.m", "f(1:3);");
    let mut project = open(&folder, "old/f.m");
    project.test = "t.m".into();
    project.signatures = mat2cuda_core::autodefine(&project, &mat2cuda_core::Job::silent()).unwrap();
    (project.step, project.settings.compiler_flags) = (Step::Generate, "--fmad=false".into());
    project.save().unwrap();
    folder.run("codegen old/f.prj").exits(0).says("the project sets the compiler flags --fmad=false");
    assert!(!folder.read("old/f.prj").contains("work"));

    std::fs::rename(folder.path.join("old"), folder.path.join("new")).unwrap();
    let reopened = open(&folder, "new/f.m");
    assert_eq!(reopened, Project { path: folder.path.join("new/f.prj"), ..project });
    assert_eq!(mat2cuda_core::last_generated(&reopened).unwrap().listing.sources[0].0, folder.path.join("new/f.m"));
    folder.run("check new/f.prj").exits(0);
    folder.run("check new/f.prj --test 'f(1:4);'").exits(0);
    folder.with("new/t.m", "f(1:4);").run("check new/f.prj").exits(1).says("t.m:1:1").says("generated for double 1x3");
}

#[test]
fn a_file_that_is_not_ours_keeps_its_name() {
    let folder = Folder::new().with("f.m", DOUBLE_IT).with("f.prj", "GEOGCS[\"WGS 84\"]");
    open(&folder, "f.m").save().unwrap();
    assert!(folder.has("f.mat2cuda.prj"));
    assert_eq!(folder.read("f.prj"), "GEOGCS[\"WGS 84\"]");
}

#[test]
fn a_damaged_or_newer_project_is_refused_untouched() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    open(&folder, "f.m").save().unwrap();
    let whole = folder.read("f.prj");
    let newer = whole.replace("format: 1,", "format: 2,\n    novelty: [true],");
    for (text, cause) in [(&whole[..whole.len() / 2], "is damaged"), (&newer, "from a newer mat2cuda")] {
        folder.write("f.prj", text);
        folder.run("codegen f.prj").exits(1).says("f.prj").says(cause);
        assert!(Project::read(&folder.path.join("f.m")).is_err());
        assert_eq!(folder.read("f.prj"), text);
    }
}

/// `format1/` holds a project as the wizard of version 0.1 saved it. Never update it.
#[test]
fn a_project_of_the_first_format_opens_whole() {
    let folder = Folder::new();
    finish(folder.command("cp").arg("-r").arg(repository().join("app/tests/cli/format1/.")).arg(".")).exits(0);
    let (saved, project) = (folder.read("everything.prj"), open(&folder, "everything.prj"));
    for (step, fingerprint) in &project.finished {
        assert_eq!(project.fingerprint(*step, &project.compiled_files()), *fingerprint, "{step:?} is out of date");
    }
    project.save().unwrap();
    let resaved = folder.read("everything.prj");
    let mut lines = resaved.lines();
    assert_eq!(saved.lines().find(|old| !lines.any(|new| new == *old)), None, "{resaved}");
    folder.run("codegen everything.prj").exits(0);
    assert!(folder.has("built/everything.cu"));
}

const THEIRS: &str = include_str!("mathworks.prj");
const SCALE: &str = "function [y, n] = scale(x, options)\ny = x * options.gain;\nn = numel(options.taps);\nend";

#[test]
fn a_mathworks_project_is_imported_beside_the_original() {
    let folder = Folder::new().with("src/scale.m", SCALE).with("old.prj", THEIRS);
    let (project, notes) = Project::read(&folder.path.join("old.prj")).unwrap();
    project.save().unwrap();
    assert!(folder.has("old.mat2cuda.prj") && folder.read("old.prj") == THEIRS);

    let settings = &project.settings;
    assert_eq!((settings.build, settings.device, settings.cublas), (BuildType::Source, Device::Gpu, false));
    assert_eq!((settings.compiler_flags.as_str(), settings.compute_capability.as_str()), ("-lineinfo", ""));
    assert_eq!(project.test, "scale(a, b);");
    let [signature] = &project.signatures[..] else { panic!("one signature") };
    let [(_, x), (_, InputType::Struct(fields))] = &signature.inputs[..] else { panic!("{signature:?}") };
    assert_eq!([x, &fields[1].1].map(ToString::to_string), ["complex single :Inf x :80", "double 1x4"]);
    assert_eq!(signature.nargout, 2);
    let notes: Vec<_> = notes.iter().map(|note| note.text.rsplit(": ").next().unwrap()).collect();
    assert_eq!(notes, ["the settings MallocMode", "the project sets the compiler flags -lineinfo"]);
    assert_eq!(Vec::from_iter(&signature.on_gpu), ["x"]);
}

#[test]
fn every_entry_point_of_a_mathworks_project_is_imported() {
    let entry = r#"<file value="${PROJECT_ROOT}/f.m" /></fileset.entrypoints>"#;
    let types = r#"<file value="${PROJECT_ROOT}/f.m"><Inputs><Input Name="x" typeId="0" />
        <idpTable><type typeId="0"><Class>int8</Class><Size>1 x 1</Size></type></idpTable>
        </Inputs></file></fileset.inputtypes>"#;
    let theirs = THEIRS.replace("</fileset.entrypoints>", entry).replace("</fileset.inputtypes>", types);
    let folder = Folder::new().with("src/scale.m", SCALE).with("f.m", DOUBLE_IT).with("old.prj", theirs);
    folder.run("codegen old.prj").exits(0);
    assert!(folder.read("codegen/source/scale/scale.h").contains("int8_T f(int8_T x);"));
}

#[test]
fn an_exported_script_generates_the_same_code() {
    let folder = Folder::new().with("src/scale.m", SCALE).with("old.prj", THEIRS);
    folder.run("codegen old.prj").exits(0).says("not carried over");
    folder.write("build.m", folder.run("export old.prj").exits(0).stdout);
    folder.run("run build.m").exits(0).prints("Code generation successful.\n");
    assert_eq!(folder.read("codegen/lib/scale/scale.cu"), folder.read("codegen/source/scale/scale.cu"));
}

#[test]
fn another_tools_project_is_refused() {
    let folder = Folder::new()
        .with("app.prj", "<deployment-project plugin=\"plugin.apptool\"/>")
        .with("cut.prj", &THEIRS[..400]);
    folder.run("codegen app.prj").exits(1).says("some other tool");
    folder.run("codegen cut.prj").exits(1).says("damaged");
}
