//! From MATLAB to IR. The function is walked with abstract values, and IR is emitted along the way; calls are inlined.

mod access;
mod arguments;
mod arrays;
mod boundary;
mod builtins;
mod call;
mod collection;
mod control;
mod emit;
mod emptied;
mod entry;
mod expression;
mod field_order;
mod foreign;
mod input_parser;
mod join;
mod lasting;
mod mixed;
mod nested;
mod recursion;
mod slot;
mod statement;
mod usual;
mod value;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use mat2cuda_eval::{Callable, Definition, Resolver, Scope};
use mat2cuda_syntax::{Diagnostic, Span};

pub use self::builtins::is_primitive;
use self::control::{Liveness, LoopContext, Target};
use self::value::Value;
use crate::ir::{Block, Facts, Function, Ir, Label, Loc, LoopSource, Ty, Val};
use crate::left_out::LeftOut;
use crate::{Control, Entry, Observed, Settings, Signature};

/// Why specialisation does not continue with the next statement.
enum Stop {
    /// Control has left: by a jump, or by an error that is certain on this path.
    Left,
    Refused(Vec<Diagnostic>),
    /// A refusal that unrolling an enclosing loop may cure.
    NeedsConstant(Box<Diagnostic>),
    /// The fault was reported where the value was made.
    Reported,
}

type Result<T> = std::result::Result<T, Stop>;

/// Specialises some code on these values, and gives its results.
type Body<'f, S> = dyn FnMut(&mut S, Vec<Value>) -> Result<Vec<Value>> + 'f;

/// The variables and the control state of one inlined call.
struct Frame {
    scope: Scope,
    callable: Option<Callable>,
    vars: BTreeMap<String, Value>,
    liveness: Rc<Liveness>,
    nargin: usize,
    nargout: usize,
    /// Persistent and global names, with their place in `Specialiser::lasting`.
    lasting: HashMap<String, usize>,
    /// Names that `coder.varsize` lets grow.
    growable: HashSet<String>,
    /// The left side of the indexed assignment in hand.
    target: Span,
    loops: Vec<LoopContext>,
    returns: Target,
    /// The number of open blocks when the call began.
    depth: usize,
}

/// `ndims` of an array whose last extent may be 1 is no constant. Code that needs one gets the usual, behind a check.
#[derive(Default)]
struct Ranks {
    vary: bool,
    are_assumed: bool,
}

struct Specialiser<'a> {
    resolver: &'a Resolver,
    options: &'a Settings,
    observed: &'a Observed,
    control: &'a Control,
    ir: Ir,
    /// The open blocks, outermost first.
    blocks: Vec<Block>,
    /// What goes in each `Hole`.
    fills: HashMap<Label, Block>,
    frames: Vec<Frame>,
    origin: Span,
    /// The value of `end` in the subscripts being evaluated.
    ends: Vec<Val>,
    /// What pragmas have said about the next loop.
    advice: LoopSource,
    unroll_next: Option<bool>,
    /// How many loops enclose the current point, and how many of them could be unrolled instead.
    loop_depth: usize,
    unrollable: usize,
    /// What a test before the outermost loop has shown, and what it would help to know.
    assumed: control::Assumptions,
    wanted: control::Assumptions,
    filling: control::Fills,
    field_order: field_order::FieldOrder,
    preludes: Vec<arrays::Prelude>,
    /// The masks that are known to be groups, by their memory.
    groups: HashMap<Loc, arrays::Group>,
    /// What is known of the elements of each map.
    contents: HashMap<Loc, Facts>,
    /// The stand-in for a position in `Data::Formula`.
    position: Val,
    memo: arrays::Memo,
    given_sizes: emptied::GivenSizes,
    spectra: builtins::Spectra,
    ranks: Ranks,
    /// Texts that name the class of a mixed value, with its tag and its classes.
    named_classes: Vec<(value::Array, Val, Vec<mat2cuda_array::Class>)>,
    /// The functions that `coder.extrinsic` has named.
    extrinsic: HashSet<String>,
    livenesses: HashMap<Callable, Rc<Liveness>>,
    /// What each name means in the user's code, by the function that uses it. Looking it up reads folders.
    definitions: HashMap<(Option<Span>, String), Option<Definition>>,
    lasting: Vec<lasting::Lasting>,
    outlined: Vec<recursion::Outlined>,
    /// What is known of the parameters that are still to be unpacked.
    usual: BTreeMap<usual::Key, usual::Usual>,
    /// Something assumed about lasting variables, recursion or the order of fields proved too narrow, so all must be specialised again.
    widened: bool,
    errors: Vec<Diagnostic>,
    variables: BTreeMap<Span, String>,
    array_statements: BTreeSet<Span>,
    left_out: LeftOut,
    /// The numbers of statements emitted, and of the user's walked, counting abandoned attempts.
    emitted: usize,
    walked: usize,
    /// How many calls of a function from within itself have been inlined.
    unfolded: usize,
}

pub struct Specialised {
    pub ir: Ir,
    /// Recursive functions first. Then one for each entry, after its usual version if it has one.
    pub functions: Vec<Function>,
    pub entries: Vec<Entry>,
    pub variables: Vec<(Span, String)>,
    /// The statements of the user's that assign an array.
    pub array_statements: BTreeSet<Span>,
    pub left_out: LeftOut,
}

/// Assumptions only ever widen, so they settle long before this.
const MAX_ROUNDS: usize = 24;

pub fn specialise(
    resolver: &Resolver,
    signatures: &[(Callable, &Signature)],
    options: &Settings,
    observed: &Observed,
    control: &Control,
) -> std::result::Result<Specialised, Vec<Diagnostic>> {
    let callable = &signatures[0].0;
    let mut ir = Ir::default();
    ir.graph.fast = options.fast;
    let position = ir.graph.pin_with(Ty::Index, Facts { hi: Facts::extent().hi - 1.0, ..Facts::extent() });
    let mut this = Specialiser {
        resolver,
        options,
        observed,
        control,
        ir,
        blocks: Vec::new(),
        fills: HashMap::new(),
        frames: Vec::new(),
        origin: callable.function.header,
        ends: Vec::new(),
        advice: LoopSource::default(),
        unroll_next: None,
        loop_depth: 0,
        unrollable: 0,
        assumed: Default::default(),
        wanted: Default::default(),
        filling: Default::default(),
        field_order: Default::default(),
        preludes: Vec::new(),
        groups: HashMap::new(),
        contents: HashMap::new(),
        position,
        memo: arrays::Memo::default(),
        given_sizes: Default::default(),
        spectra: Default::default(),
        ranks: Ranks::default(),
        named_classes: Vec::new(),
        extrinsic: HashSet::new(),
        livenesses: HashMap::new(),
        definitions: HashMap::new(),
        lasting: Vec::new(),
        outlined: Vec::new(),
        usual: BTreeMap::new(),
        widened: false,
        errors: Vec::new(),
        variables: BTreeMap::new(),
        array_statements: BTreeSet::new(),
        left_out: LeftOut::new(),
        emitted: 0,
        walked: 0,
        unfolded: 0,
    };
    for _ in 0..MAX_ROUNDS {
        (this.widened, this.errors) = (false, Vec::new());
        let (mut functions, entries) = this.program(signatures);
        let is_refused = !this.widened && !this.errors.is_empty();
        if this.widened || is_refused && this.ranks.vary && !std::mem::replace(&mut this.ranks.are_assumed, true) {
            continue;
        }
        let Specialiser { ir, mut errors, variables, array_statements, left_out, .. } = this;
        if errors.is_empty() {
            recursion::share_state(&ir, &mut functions);
            return Ok(Specialised {
                ir,
                functions,
                entries,
                variables: variables.into_iter().collect(),
                array_statements,
                left_out,
            });
        }
        let mut seen = HashSet::new();
        errors.retain(|error| seen.insert((error.span, error.message.clone())));
        return Err(errors);
    }
    if !this.errors.is_empty() {
        return Err(this.errors);
    }
    let message = "the types of this function's persistent variables or recursive calls keep changing";
    Err(vec![Diagnostic::error(callable.function.header, message).hint("give each of them one class")])
}

impl Specialiser<'_> {
    fn frame(&self) -> &Frame {
        self.frames.last().expect("code runs in a frame")
    }

    fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code runs in a frame")
    }

    fn in_library(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.scope.source.is_library)
    }

    fn diagnostic(&self, message: impl Into<String>, hint: &str) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(self.origin, message);
        diagnostic.hint = (!hint.is_empty()).then(|| hint.to_owned());
        let called = self.frames.iter().rev().take_while(|frame| frame.scope.source.is_library).last();
        match called.and_then(|frame| frame.callable.as_ref()) {
            Some(called) => diagnostic.label(self.origin, format!("in this call of `{}`", called.function.name.text)),
            None => diagnostic,
        }
    }

    fn refusal(&self, message: impl Into<String>, hint: &str) -> Stop {
        Stop::Refused(vec![self.diagnostic(message, hint)])
    }

    /// `what` must be known when the code is generated.
    fn needs_constant(&self, what: &str) -> Stop {
        let message = format!("{what} must be known when the code is generated");
        let hint = "write it as a literal, or declare the input that it comes from with `coder.Constant`";
        Stop::NeedsConstant(Box::new(self.diagnostic(message, hint)))
    }

    fn report(&mut self, stop: Stop) {
        match stop {
            Stop::Refused(errors) => self.errors.extend(errors),
            Stop::NeedsConstant(error) => self.errors.push(*error),
            Stop::Left | Stop::Reported => {}
        }
    }
}
