//! A folder to work in, and commands run there.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const TOOL: &str = env!("CARGO_BIN_EXE_mat2cuda");
/// The function that most tests compile.
pub const DOUBLE_IT: &str = "function y = f(x)\n%F Twice x, and one.\ny = 2 * x + 1;\nend\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Whether the test can go on. The notice bypasses the harness, which hides what a passing test prints.
pub fn have(what: &str, present: bool) -> bool {
    if !present {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        assert!(std::env::var_os("MAT2CUDA_NO_SKIPS").is_none(), "{test} needs {what}");
        std::io::stderr().write_all(format!("skipped: {test} needs {what}\n").as_bytes()).unwrap();
    }
    present
}

pub fn have_program(name: &str) -> bool {
    have(name, Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success()))
}

pub fn have_nvcc() -> bool {
    have("nvcc", mat2cuda_core::Toolkit::find().is_ok())
}

/// Its path has a space, an accent and a quote, as people's do.
pub struct Folder {
    pub path: PathBuf,
    _root: TempDir,
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().canonicalize().unwrap().join("Zoë's work");
        std::fs::create_dir(&path).unwrap();
        Folder { path, _root: root }
    }

    pub fn with(self, name: &str, text: impl AsRef<[u8]>) -> Folder {
        self.write(name, text);
        self
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        mat2cuda_core::write_atomically(&self.path.join(name), text.as_ref()).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path.join(name)).expect(name)).into_owned()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    /// All tests share one build cache, and none sees a GPU, so that they mean the same on every machine.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.path).env("CUDA_VISIBLE_DEVICES", "");
        command.env("MAT2CUDA_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    /// `mat2cuda` with these arguments, split as a shell would.
    pub fn tool(&self, arguments: &str) -> Command {
        let mut command = self.command(TOOL);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        finish(&mut self.tool(arguments))
    }

    pub fn interpret(&self, code: &str) -> Outcome {
        finish(self.tool("run -e").arg(code))
    }

    pub fn shell(&self, line: &str) -> Outcome {
        finish(self.command("sh").args(["-ec", line]))
    }
}

pub fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Outcome {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Outcome {
        assert!(self.stderr.contains(words), "stderr lacks `{words}`:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Outcome {
        assert_eq!(self.stdout, text, "\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints_among(self, words: &str) -> Outcome {
        assert!(self.stdout.contains(words), "stdout lacks `{words}`:\n{}\n{}", self.stdout, self.stderr);
        self
    }
}
