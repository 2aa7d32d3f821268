//! From scheduled IR to CUDA text. The printer chooses names and parentheses, and nothing else.

mod call;
mod expression;
mod function;
mod kernel;
mod launch;
mod layout;
mod names;
mod runs;
mod statement;
mod team;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;
use mat2cuda_eval::Resolver;
use mat2cuda_syntax::{FileId, Span};

pub use self::launch::captures;
use self::layout::Layout;
use self::names::Names;
pub use self::names::identifier;
use crate::interface::text;
use crate::ir::{Function, Ir, Kind, Label, Loc, Stmt, Team, Ty, Val, walk_mut};
use crate::{Library, Settings};

/// Lines of code, each with the MATLAB that it came from.
type Lines = Vec<(String, Vec<Span>)>;

pub struct Printed {
    pub code: String,
    pub origins: Vec<Vec<Span>>,
    pub libraries: BTreeSet<Library>,
    pub has_state: bool,
}

/// What all functions and kernels of the file add to.
struct File<'a> {
    ir: &'a mut Ir,
    resolver: &'a Resolver,
    options: &'a Settings,
    names: Names,
    sites: IndexSet<String>,
    /// The name of each constant table, by its number and whether it is on the device.
    tables: BTreeMap<(usize, bool), String>,
    lasting: BTreeMap<Loc, String>,
    libraries: BTreeSet<Library>,
    kernels: Vec<(String, Lines)>,
}

/// Prints one function or one kernel.
struct Printer<'f, 'a> {
    file: &'f mut File<'a>,
    names: Names,
    layout: Layout,
    /// The text of each value that is in scope, and the order in which they came into scope.
    vals: HashMap<Val, expression::Code>,
    scope: Vec<Val>,
    locs: HashMap<Loc, String>,
    lines: Lines,
    depth: usize,
    origin: Span,
    /// The places that the values in the line being written came from.
    sources: Vec<Span>,
    /// The MATLAB lines that have been shown as comments.
    quoted: HashSet<(FileId, usize)>,
    /// The value on the right of the assignment being written, which needs no name besides.
    assigning: Option<Val>,
    jumps: Vec<Jump>,
    runs: Vec<runs::Pending>,
    /// The output parameters of the function.
    results: Vec<String>,
    device: Option<kernel::Device>,
}

/// A construct that control may leave.
enum Jump {
    /// With the scopes that `break` and `continue` reach the end of.
    Loop {
        after: Option<Label>,
        next: Option<Label>,
    },
    /// Not a construct: the place of the trip in hand in MATLAB's order.
    Rank(Val),
    /// With its C++ label, once something jumps there.
    Scope(Label, Option<String>),
    Spread {
        workers: Team,
        order: Val,
        label: Option<String>,
    },
}

pub fn print(
    ir: &mut Ir,
    resolver: &Resolver,
    options: &Settings,
    name: &str,
    functions: &mut [Function],
    kernels: &mut [crate::Kernel],
) -> Printed {
    let mut names = Names::default();
    functions
        .iter()
        .map(|function| &function.name)
        .chain(kernels.iter().map(|kernel| &kernel.name))
        .for_each(|name| names.reserve(name));
    let (sites, tables, lasting, libraries) = Default::default();
    let mut file = File { ir, resolver, options, names, sites, tables, lasting, libraries, kernels: Vec::new() };
    functions.iter_mut().for_each(|function| file.prepare(&mut function.body));
    let printed: Vec<_> = functions.iter().map(|function| file.function(function)).collect();

    let plain = |lines: Vec<String>| lines.into_iter().map(|line| (line, Vec::new()));
    let mut lines: Lines = plain(file.preamble(name)).collect();
    let mut places: HashMap<_, _> = kernels.iter_mut().map(|own| (&own.name, &mut own.lines)).collect();
    for (name, kernel) in std::mem::take(&mut file.kernels) {
        if let Some(place) = places.get_mut(&name) {
            **place = lines.len()..lines.len() + kernel.len();
        }
        lines.extend(kernel.into_iter().chain(plain(vec![String::new()])));
    }
    let recursive = functions.iter().zip(&printed).filter(|(function, _)| function.recursive);
    lines.extend(plain(recursive.flat_map(|(_, (header, _))| [format!("{header};"), String::new()]).collect()));
    lines.extend(printed.into_iter().flat_map(|(_, body)| body.into_iter().chain(plain(vec![String::new()]))));
    lines.extend(plain(file.closing(name)));
    let (code, origins): (Vec<_>, _) = lines.into_iter().unzip();
    Printed { code: code.join("\n") + "\n", origins, has_state: !file.lasting.is_empty(), libraries: file.libraries }
}

impl File<'_> {
    /// Flattens places to offsets, and names what lasts between calls.
    fn prepare(&mut self, body: &mut [Stmt]) {
        walk_mut(body, &mut |stmt| {
            if let Kind::Load { place, .. } | Kind::Store { place, .. } | Kind::Accumulate { place, .. } =
                &mut stmt.kind
            {
                let position = self.ir.graph.position(place);
                *place = vec![(position, self.ir.graph.int(1))];
            }
            stmt.kind.touches(|loc, _| {
                if self.ir[loc].lasting && !self.lasting.contains_key(&loc) {
                    let name = format!("saved_{}", self.ir[loc].name.as_deref().unwrap_or("state"));
                    self.lasting.insert(loc, self.names.fresh(&name));
                }
            });
        });
    }

    fn preamble(&mut self, name: &str) -> Vec<String> {
        let mut lines = vec![format!("// CUDA for the MATLAB function {name}, generated by mat2cuda."), String::new()];
        let headers = self.libraries.iter().map(|library| format!("{library:?}").to_lowercase());
        lines.extend(
            ["runtime".to_owned()].into_iter().chain(headers).map(|header| format!("#include \"rt/{header}.h\"")),
        );
        lines.extend(self.ir.headers.iter().map(|header| format!("#include {header}")));
        lines.extend(["", "namespace matlab {", ""].map(str::to_owned));
        if !self.sites.is_empty() {
            lines.push("// The run-time checks: where each is in the MATLAB code, and what it says.".into());
            lines.push("static const rt::Site sites[] = {".into());
            lines.extend(text::indented(self.sites.iter().enumerate().map(|(k, site)| format!("/* {k} */ {site},"))));
            lines.extend(["};".to_owned(), String::new()]);
        }
        for (&(id, on_device), table) in &self.tables {
            let array = &self.ir.graph.tables[id].0;
            let ty = Ty::Num(array.class(), array.is_complex());
            let items: Vec<_> = array.numbers().map(|number| expression::initialiser(ty, number)).collect();
            lines.push(format!(
                "static {}const {} {table}[] = {{",
                if on_device { "__device__ " } else { "" },
                names::type_name(ty)
            ));
            lines.extend(text::indented(items.chunks(8).map(|row| row.join(", ") + ",")));
            lines.extend(["};".to_owned(), String::new()]);
        }
        if !self.lasting.is_empty() {
            lines.push("// Persistent and global variables.".into());
            lines.extend(
                self.lasting.iter().map(|(&loc, name)| format!("static {} {name};", names::loc_type(&self.ir[loc]))),
            );
            lines.push(String::new());
        }
        lines
    }

    fn closing(&self, name: &str) -> Vec<String> {
        let resets = self.lasting.values().map(|name| format!("{name} = {{}};"));
        [
            text::block(&format!("static void {name}_reset_state()"), resets),
            vec![String::new(), "}  // namespace matlab".into()],
        ]
        .concat()
    }

    /// The number of the check with this message at this place.
    fn site(&mut self, span: Span, id: &str, message: &str) -> usize {
        let source = self.resolver.source(span.file);
        let (line, column) = source.line_column(span.start);
        let path = source.path.file_name().unwrap_or_default().to_string_lossy();
        let [path, id, message] = [&*path, id, message].map(expression::quoted);
        self.sites.insert_full(format!("{{{path}, {line}, {column}, {id}, {message}}}")).0
    }
}

impl<'f, 'a> Printer<'f, 'a> {
    fn new(file: &'f mut File<'a>, body: &[Stmt], origin: Span) -> Self {
        let (names, layout) = (file.names.clone(), Layout::of(file.ir, body));
        let (vals, scope, locs, lines, sources, quoted, jumps, results) = Default::default();
        Printer {
            file,
            names,
            layout,
            vals,
            scope,
            locs,
            lines,
            depth: 0,
            origin,
            sources,
            quoted,
            jumps,
            results,
            runs: Vec::new(),
            assigning: None,
            device: None,
        }
    }

    fn line(&mut self, text: impl AsRef<str>) {
        let mut spans = [vec![self.origin], std::mem::take(&mut self.sources)].concat();
        spans.dedup();
        self.lines.push((format!("{}{}", "    ".repeat(self.depth), text.as_ref()), spans));
    }

    /// Breaks a long list of arguments or parameters into lines.
    fn wrapped(&mut self, text: &str) {
        let mut line = String::new();
        for piece in text.split_inclusive(", ") {
            if !line.trim().is_empty() && 4 * self.depth + line.len() + piece.len() > 120 {
                self.line(std::mem::replace(&mut line, " ".repeat(8)).trim_end());
            }
            line += piece;
        }
        self.line(line);
    }

    /// A function with a header that may be long.
    fn defining(&mut self, header: &str, body: impl FnOnce(&mut Self)) {
        self.wrapped(header);
        let last = self.lines.pop().unwrap_or_default().0;
        self.braced(&last, body);
    }

    /// Prints `head {`, the lines of `body` indented, and `}`. Names declared inside go out of scope.
    fn braced(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        let (origin, scope) = (self.origin, self.scope.len());
        self.line(if head.is_empty() { "{".to_owned() } else { format!("{head} {{") });
        self.depth += 1;
        self.names.open();
        stacker::maybe_grow(1 << 18, 1 << 23, || body(self));
        self.names.close();
        self.scope.drain(scope..).for_each(|val| drop(self.vals.remove(&val)));
        (self.depth, self.origin) = (self.depth - 1, origin);
        self.line("}");
    }
}
