//! Ctrl-C, crashes and runs that overlap.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::shell::{DOUBLE_IT, Folder, finish};

/// It loops for ever, but only in generated code.
const ENDLESS: &str = "function y = f(x)\ny = x;\nif ~coder.target('MATLAB')\n    fprintf('started\\n');
    while y > 0\n        y = y / 2 + 1;\n    end\nend\nend";
const TYPED: &str = r#"Project(entry: "f.m", test: "t.m", signatures: [(inputs: [("x", Constant("1"))], nargout: 1)])"#;

fn started(folder: &Folder, arguments: &str) -> Child {
    let mut child = folder.tool(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "started\n");
    child
}

/// The id of the only process that `parent` has started.
fn worker_of(folder: &Folder, parent: &Child) -> u32 {
    let with_parent = format!("grep -ls '^PPid:[[:space:]]*{}$' /proc/[0-9]*/status | cut -d / -f 3", parent.id());
    folder.shell(&with_parent).stdout.trim().parse().unwrap()
}

/// Waits until standard error is closed, which the worker holds too: so none is left behind.
fn end(child: Child) -> (Option<i32>, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn ctrl_c_stops_the_interpreter_and_generated_code() {
    let folder =
        Folder::new().with("f.m", ENDLESS).with("s.m", "disp('started'); while true, try, x = 1; catch, end, end");
    for arguments in ["run s.m", "check f.m --args {1}"] {
        let child = started(&folder, arguments);
        folder.shell(&format!("kill -INT {}", child.id())).exits(0);
        assert_eq!(end(child), (Some(130), "error: cancelled\n".to_owned()));
    }
}

#[test]
fn ctrl_c_stops_an_endless_test_in_every_step() {
    let folder = Folder::new().with("f.m", DOUBLE_IT).with("t.m", "fclose(fopen('begun', 'w')); while true, end");
    folder.write("typed.prj", TYPED);
    for arguments in
        ["check f.m --test t.m", "codegen f.m --test t.m", "export f.m --test t.m", "codegen typed.prj --verify"]
    {
        let child = folder.tool(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let wait = "timeout 600 sh -c 'until rm begun; do sleep 0.05; done'";
        folder.shell(&format!("{wait}; kill -INT {}", child.id())).exits(0);
        assert_eq!(end(child).0, Some(130), "{arguments}");
    }
}

#[test]
fn a_worker_that_dies_is_reported() {
    let folder = Folder::new().with("f.m", ENDLESS);
    let child = started(&folder, "check f.m --args {1}");
    folder.shell(&format!("kill -KILL {}", worker_of(&folder, &child))).exits(0);
    let (status, said) = end(child);
    assert!(status == Some(3) && said.contains("SIGKILL") && said.contains("short of memory"), "{status:?} {said}");
}

#[test]
fn the_worker_ends_with_the_program() {
    let folder = Folder::new().with("f.m", ENDLESS);
    let mut child = started(&folder, "check f.m --args {1}");
    child.kill().unwrap();
    assert_eq!(end(child).0, None);
}

#[test]
fn runs_that_share_a_cache_compile_each_file_once() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    let start = |_| {
        let mut command = folder.tool("check f.m --args {1} --verbose");
        command.env("MAT2CUDA_CACHE", folder.path.join("cache")).stderr(Stdio::piped()).spawn().unwrap()
    };
    let outcomes = [0, 1, 2].map(start).map(end);
    assert!(outcomes.iter().all(|(status, _)| *status == Some(0)), "{outcomes:?}");
    assert_eq!(outcomes.iter().map(|(_, log)| log.matches("-c f.cu").count()).sum::<usize>(), 1);
    assert_eq!(folder.path.join("cache/building").read_dir().unwrap().count(), 0);
}

#[test]
fn builds_in_one_folder_take_turns() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    let start = |size| folder.tool(&format!("codegen f.m --args {{1:{size}}} -d out")).stderr(Stdio::piped()).spawn();
    let children: Vec<_> = (2..8).map(|size| start(size).unwrap()).collect();
    for (status, said) in children.into_iter().map(end) {
        assert!(status == Some(0) && !said.contains("edited"), "{said}");
    }
    let parameters = |text: String| text.split_once("void f(").unwrap().1.split(')').next().unwrap().to_owned();
    assert_eq!(
        parameters(folder.read("out/f.h")),
        parameters(folder.read("out/f.cu").split_once("// Entry").unwrap().1.into())
    );
}

/// A compiler that writes empty objects, but for `f.cu` starts a child, names both in a file, and waits.
const STUCK_COMPILER: &str = r#"#!/bin/sh
case "$*" in *f.cu*) sleep 600 & echo $$ $! > "$STARTED"; wait;; esac
for last; do :; done; : > "$last""#;

/// Starts a build that is stuck in its compiler, and gives the ids of that compiler and its child.
fn stuck_build(folder: &Folder) -> (Child, Vec<String>) {
    folder.write("stuck", STUCK_COMPILER);
    folder.shell("chmod +x stuck; rm -f started; mkfifo started").exits(0);
    let mut command = folder.tool("check f.m --args {1}");
    command.env("CXX", "./stuck").env("STARTED", folder.path.join("started"));
    let child = command.env("MAT2CUDA_CACHE", folder.path.join("cache")).stderr(Stdio::piped()).spawn().unwrap();
    (child, folder.read("started").split_whitespace().take(2).map(str::to_owned).collect())
}

#[test]
fn no_compiler_and_no_scratch_folder_outlives_a_build() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    for (signal, of_compiler, status) in [("INT", false, Some(130)), ("KILL", true, Some(3)), ("KILL", false, None)] {
        let (child, compiler) = stuck_build(&folder);
        let victim = if of_compiler { compiler[0].clone() } else { child.id().to_string() };
        folder.shell(&format!("kill -{signal} {victim}")).exits(0);
        assert_eq!(end(child).0, status);
        for id in compiler {
            let wait = format!("while grep -qs \"^State:.[^Z]\" /proc/{id}/status; do sleep 0.05; done");
            folder.shell(&format!("timeout 60 sh -c '{wait}'")).exits(0);
        }
    }
    // The next run clears what the killed one left.
    finish(folder.tool("check f.m --args {1}").env("CXX", "false").env("MAT2CUDA_CACHE", folder.path.join("cache")));
    assert_eq!(folder.path.join("cache/building").read_dir().unwrap().count(), 0);
}

#[test]
fn a_kill_during_a_save_leaves_a_whole_file() {
    let saves = "x = ones(300); save a x -v6; disp('started'); while true, x = x + 1; save a x -v6; end";
    let folder = Folder::new().with("s.m", saves);
    for _ in 0..10 {
        let mut child = started(&folder, "run s.m");
        child.kill().unwrap();
        end(child);
        folder.interpret("load a; assert(numel(x) == 90000 && all(x(:) == x(1)))").exits(0);
    }
}

#[test]
fn an_installation_clears_what_a_killed_one_left() {
    // In place of pip, it writes a part of the toolkit and then kills mat2cuda, or fails.
    let python = "#!/bin/sh\n: > \"$TMPDIR/part\"; $ENDING $PPID";
    let folder = Folder::new().with("bin/python3", python);
    folder.shell("chmod +x bin/python3").exits(0);
    for (ending, status, left) in [("kill -KILL", None, true), ("false", Some(3), false)] {
        let mut install = folder.tool("doctor --install-toolkit");
        install.env("PATH", folder.path.join("bin")).env("XDG_DATA_HOME", &folder.path).env("ENDING", ending);
        assert_eq!((finish(&mut install).status, folder.has("mat2cuda/installing/part")), (status, left));
    }
}
