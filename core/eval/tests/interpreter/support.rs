//! A host that records what it is given.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};

use mat2cuda_eval::figure::Figure;
use mat2cuda_eval::{Host, Interpreter, MemoryFiles, Options, Resolver, Result, Stream};

#[derive(Default)]
pub struct Recorder {
    pub output: RefCell<String>,
    pub figures: RefCell<Vec<Figure>>,
    /// How many more polls to answer before asking to cancel.
    pub patience: Cell<Option<usize>>,
}

impl Host for Recorder {
    fn print(&self, _: Stream, text: &str) {
        self.output.borrow_mut().push_str(text);
    }

    fn cancelled(&self) -> bool {
        self.patience.replace(self.patience.get().map(|polls| polls.saturating_sub(1))) == Some(0)
    }

    fn figure(&self, figure: &Figure) {
        self.figures.borrow_mut().push(figure.clone());
    }
}

/// A resolver over files in memory, given as names and texts.
pub fn project(files: &[(&str, &str)]) -> Resolver {
    let files = files.iter().fold(MemoryFiles::default(), |files, (name, text)| files.with(*name, *text));
    Resolver::new(files, vec!["".into()])
}

pub fn run(resolver: &Resolver, host: &dyn Host, code: &str) -> Result<()> {
    Interpreter::new(resolver.clone(), host, Options::default()).run_script(&resolver.add_text("script", code))
}

/// Its name has a blank in it, as users' folders do.
pub fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("interpreter {name}"));
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}
