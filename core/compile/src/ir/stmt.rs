//! Statements: everything that has an order.

use std::rc::Rc;

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;
use smallvec::smallvec;

use super::{Call, Graph, Helper, Loc, Node, Operand, Routine, Val, Vals};

pub type Block = Vec<Stmt>;

/// The most branches that nest, each in the `else` of the one before. More are jumps to the end of one scope, because
/// analyses cost a statement's depth, and C++ compilers limit it.
pub const MAX_CHAIN: usize = 24;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: Kind,
    /// The user's code that this came from, even through library code.
    pub origin: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

/// Subscripts from zero, each with the extent of its dimension.
pub type Place = Vec<(Val, Val)>;

#[derive(Clone, Debug)]
pub enum Kind {
    /// Stands in for a load that fusion removed, until the next simplification.
    Let {
        to: Val,
        value: Val,
    },
    Get {
        to: Val,
        var: Loc,
    },
    Set {
        var: Loc,
        value: Val,
    },
    Load {
        to: Val,
        array: Loc,
        place: Place,
    },
    Store {
        array: Loc,
        place: Place,
        value: Val,
    },
    /// `array(place) = op(array(place), value)`, in any order.
    Accumulate {
        array: Loc,
        place: Place,
        op: Op,
        value: Val,
    },
    /// Gives the array `len` undefined elements.
    Alloc {
        array: Loc,
        len: Val,
    },
    /// Keeps the leading elements, and fills any new ones with zero.
    Resize {
        array: Loc,
        len: Val,
    },
    /// `last` when nothing reads `from` afterwards.
    Copy {
        to: Loc,
        from: Loc,
        len: Val,
        last: bool,
    },
    /// Returns the memory of an array that is no longer needed.
    Release(Loc),
    Map(Map),
    For(Loop),
    /// Runs until a `Leave`.
    Repeat(Block),
    Scope(Label, Block),
    /// Jumps to the end of the enclosing `Scope` with this label.
    Leave(Label),
    If {
        condition: Val,
        then: Block,
        otherwise: Block,
    },
    Check(Check),
    Call(Call),
    Return(Vec<Operand>),
    /// The user's comment.
    Comment(Rc<str>),
    /// Where the specialiser will put statements that it does not know yet.
    Hole(Label),
    Kernel(Kernel),
    Spread(Spread),
    /// Exchanges the memory of two arrays, inside a kernel.
    Swap(Loc, Loc),
    Transform(Transform),
    /// The `value` of another thread of the warp, all of whose threads must get here.
    Shuffle {
        to: Val,
        value: Val,
        from: Lanes,
    },
    /// A barrier for the threads that run this code together.
    Sync,
}

/// Where a thread gets a value from.
#[derive(Clone, Copy, Debug)]
pub enum Lanes {
    /// This many lanes further, or itself if there is none.
    Further(i64),
    /// The next lane, which for the last is the first.
    Next,
}

/// Defines an array, which nothing else writes, by a function of each position.
#[derive(Clone, Debug)]
pub struct Map {
    pub array: Loc,
    pub dims: Vec<Val>,
    pub counter: Val,
    pub body: Block,
    pub value: Val,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub counter: Val,
    pub body: Block,
    /// Its trips may run in any order, apart from reductions.
    pub parallel: bool,
    /// The place of a trip in MATLAB's order, which decides between faults.
    pub order: Val,
    pub source: LoopSource,
}

impl Loop {
    pub fn new(counter: Val, body: Block, source: LoopSource) -> Loop {
        Loop { counter, body, parallel: false, order: counter, source }
    }

    /// A loop of our own making, whose stores never collide.
    pub fn independent(counter: Val, body: Block) -> Loop {
        Loop::new(counter, body, LoopSource { advice: Advice::Independent, ..LoopSource::default() })
    }
}

/// What the loop's author said about it.
#[derive(Clone, Debug, Default)]
pub struct LoopSource {
    /// The user wrote this loop, so it gets a remark.
    pub user: bool,
    pub advice: Advice,
    /// `coder.gpu.iterations`
    pub trips: Option<usize>,
    pub kernel_name: Option<String>,
    /// Who takes each trip, where the pass that made the loop knows best.
    pub team: Option<Team>,
    /// How many trips the C++ compiler is to write out, with zero for all, as arrays in registers need.
    pub unroll: Option<usize>,
    /// As [`Kernel::blocks_each`].
    pub blocks_each: Option<usize>,
    /// A trip takes most of the registers that a thread can have.
    pub is_crowded: bool,
    /// How many trips of the user's loop each of its own takes, where that is more than one.
    pub copies: usize,
    /// Its `order` decides between faults, in place of that of the kernel's loop.
    pub ranks_faults: bool,
    /// The loops that were fused into this one.
    pub absorbed: Vec<Span>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Advice {
    #[default]
    None,
    /// Its stores never collide, by construction.
    Independent,
    /// `coder.gpu.kernel`
    Kernel,
    /// `coder.gpu.nokernel`
    NoKernel,
}

/// A Fourier transform of columns that the threads of a block hold between them, each a few elements in `array`.
#[derive(Clone, Debug)]
pub struct Transform {
    pub array: Loc,
    pub length: i64,
    pub inverse: bool,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub condition: Val,
    pub fault: Rc<Fault>,
    /// The numbers in the message.
    pub args: Vec<Val>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub id: String,
    /// A format with a `%g` for each argument.
    pub message: String,
    /// MATLAB would go on, so the check matters only where the value that it guards is used.
    pub ours: bool,
}

/// The threads that run a piece of device code together, all with the same scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Team {
    Thread,
    Warp,
    Block,
    Grid,
}

/// A launch. The whole grid runs `body`; usually that is a single `Spread`.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    pub body: Block,
    /// How many threads the work could use, at most, and how many trips each should take.
    pub threads: Val,
    pub trips_each: usize,
    /// The threads in a block, where that is not `rt::block_threads`.
    pub block_threads: Option<usize>,
    /// How many blocks must fit on a multiprocessor, which limits a thread's registers.
    pub blocks_each: Option<usize>,
    /// Short arrays that each block copies to shared memory first, with their length.
    pub staged: Vec<(Loc, usize)>,
    /// The scalars that the host needs back.
    pub results: Vec<Loc>,
    /// Arrays that a team keeps to itself, with their greatest length and the team.
    pub private: Vec<(Loc, Val, Team)>,
    /// Short arrays of which every thread has its own, with their length.
    pub local: Vec<(Loc, usize)>,
    pub histograms: Vec<Histogram>,
    /// A flag in `body`, and its value: when it holds, the checks that mention it cannot fail.
    pub safe: Option<(Val, Val)>,
    /// The grid has barriers, so all its blocks must be resident.
    pub persistent: bool,
}

/// A short array that each block accumulates in shared memory first.
#[derive(Clone, Copy, Debug)]
pub struct Histogram {
    pub array: Loc,
    pub bins: Val,
    /// The elements that every card has for it, and how many it could use.
    pub room: usize,
    pub wanted: usize,
}

/// Shares the trips of a loop among the `workers` of the enclosing team.
#[derive(Clone, Debug)]
pub struct Spread {
    pub counter: Val,
    pub workers: Team,
    pub body: Block,
    pub order: Val,
    pub fold: Option<Fold>,
    /// A worker takes several trips at a time.
    pub unroll: bool,
}

/// How the workers' copies of some variables combine, after which all hold the result.
#[derive(Clone, Debug)]
pub struct Fold {
    pub vars: Vec<Loc>,
    pub left: Vec<Val>,
    pub right: Vec<Val>,
    pub combined: Vec<Val>,
}

impl Kernel {
    /// Whether the array is private to the kernel's threads or teams.
    pub fn owns(&self, array: Loc) -> bool {
        self.private.iter().any(|own| own.0 == array) || self.local.iter().any(|own| own.0 == array)
    }
}

/// How a statement touches a variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Read,
    /// Changes part of it.
    Update,
    /// Replaces all of it.
    Define,
}

/// Lists a statement's inner blocks, by shared or by unique reference.
macro_rules! blocks {
    ($kind:expr) => {
        match $kind {
            Kind::If { then, otherwise, .. } => [Some(then), Some(otherwise)],
            Kind::Map(Map { body, .. })
            | Kind::For(Loop { body, .. })
            | Kind::Repeat(body)
            | Kind::Scope(_, body)
            | Kind::Kernel(Kernel { body, .. })
            | Kind::Spread(Spread { body, .. }) => [Some(body), None],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    };
}

impl Kind {
    pub fn at(self, origin: Span) -> Stmt {
        Stmt { kind: self, origin }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        blocks!(self)
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        blocks!(self)
    }

    pub fn is_loop(&self) -> bool {
        matches!(self, Kind::Map(_) | Kind::For(_) | Kind::Repeat(_) | Kind::Spread(_))
    }

    pub fn can_fail(&self) -> bool {
        matches!(self, Kind::Check(_)) || matches!(self, Kind::Call(call) if call.routine.acts())
    }

    /// Whether it is a check that MATLAB makes too, so that it counts even where the result is not used.
    pub fn is_matlab_check(&self) -> bool {
        matches!(self, Kind::Check(check) if !check.fault.ours)
    }

    /// Whether it is a branch that sets variables again, in a slower way, for rare values.
    pub fn is_fallback(&self, graph: &Graph) -> bool {
        matches!(self, Kind::If { condition, .. } if matches!(graph.node(*condition), Node::Helper(Helper::AnyFails, _)))
    }

    /// The values that the statement itself uses; a map's `value` is used after its body.
    pub fn uses(&self, graph: &Graph) -> Vals {
        match self {
            Kind::Shuffle { value, .. }
            | Kind::Let { value, .. }
            | Kind::Set { value, .. }
            | Kind::If { condition: value, .. } => smallvec![*value],
            Kind::Alloc { len, .. } | Kind::Resize { len, .. } | Kind::Copy { len, .. } => smallvec![*len],
            Kind::Load { place, .. } => place.iter().flat_map(|&(at, extent)| [at, extent]).collect(),
            Kind::Store { place, value, .. } | Kind::Accumulate { place, value, .. } => {
                place.iter().flat_map(|&(at, extent)| [at, extent]).chain([*value]).collect()
            }
            Kind::Map(map) => map.dims.iter().copied().chain([graph.count(map.counter), map.value]).collect(),
            Kind::For(Loop { counter, .. }) | Kind::Spread(Spread { counter, .. }) => smallvec![graph.count(*counter)],
            Kind::Check(check) => [check.condition].iter().chain(&check.args).copied().collect(),
            Kind::Call(Call { args, .. }) | Kind::Return(args) => {
                args.iter().flat_map(Operand::vals).copied().collect()
            }
            Kind::Kernel(kernel) => {
                let lengths = kernel.private.iter().map(|private| private.1);
                lengths
                    .chain(kernel.histograms.iter().map(|own| own.bins))
                    .chain([kernel.threads])
                    .chain(kernel.safe.map(|safe| safe.1))
                    .collect()
            }
            _ => Vals::new(),
        }
    }

    /// The values that the statement pins, for its body or for the statements after it.
    pub fn defines(&self) -> Vals {
        match self {
            Kind::Shuffle { to, .. } | Kind::Let { to, .. } | Kind::Get { to, .. } | Kind::Load { to, .. } => {
                smallvec![*to]
            }
            Kind::Map(Map { counter, .. }) | Kind::For(Loop { counter, .. }) | Kind::Spread(Spread { counter, .. }) => {
                smallvec![*counter]
            }
            Kind::Call(call) => call.outs.iter().flat_map(Operand::vals).copied().collect(),
            Kind::Kernel(kernel) => kernel.safe.iter().map(|safe| safe.0).collect(),
            _ => Vals::new(),
        }
    }

    /// Whether the statement itself touches a variable.
    pub fn mentions(&self, wanted: Loc) -> bool {
        let mut found = false;
        self.touches(|loc, _| found |= loc == wanted);
        found
    }

    /// The variables that the statement itself touches, reads first.
    pub fn touches(&self, mut touch: impl FnMut(Loc, Touch)) {
        match self {
            Kind::Get { var: loc, .. } | Kind::Load { array: loc, .. } => touch(*loc, Touch::Read),
            Kind::Store { array, .. } | Kind::Accumulate { array, .. } | Kind::Resize { array, .. } => {
                touch(*array, Touch::Update)
            }
            Kind::Set { var: loc, .. } | Kind::Alloc { array: loc, .. } | Kind::Release(loc) => {
                touch(*loc, Touch::Define)
            }
            Kind::Transform(transform) => {
                touch(transform.array, Touch::Read);
                touch(transform.array, Touch::Update);
            }
            Kind::Map(map) => touch(map.array, Touch::Define),
            Kind::Spread(Spread { fold: Some(fold), .. }) => {
                fold.vars.iter().for_each(|&var| touch(var, Touch::Update))
            }
            Kind::Swap(a, b) => [a, b].into_iter().for_each(|array| touch(*array, Touch::Update)),
            Kind::Copy { to, from, .. } => {
                touch(*from, Touch::Read);
                touch(*to, Touch::Define);
            }
            Kind::Call(call) => {
                call.args.iter().filter_map(Operand::array).for_each(|array| touch(array, Touch::Read));
                if let Routine::Function { state, .. } = &call.routine {
                    [Touch::Read, Touch::Update]
                        .into_iter()
                        .for_each(|how| state.iter().for_each(|&loc| touch(loc, how)));
                }
                call.outs.iter().filter_map(Operand::array).for_each(|array| touch(array, Touch::Define));
            }
            Kind::Return(all) => all.iter().filter_map(Operand::array).for_each(|array| touch(array, Touch::Read)),
            _ => {}
        }
    }

    /// Replaces each variable that the statement itself touches.
    pub fn rename_locs(&mut self, mut rename: impl FnMut(Loc, Touch) -> Loc) {
        let mut operands = |all: &mut [Operand], touch: Touch| {
            for operand in all {
                if let Operand::Array(array) | Operand::Tensor(array, _) = operand {
                    *array = rename(*array, touch);
                }
            }
        };
        match self {
            Kind::Call(call) => {
                operands(&mut call.args, Touch::Read);
                operands(&mut call.outs, Touch::Define);
            }
            Kind::Return(all) => operands(all, Touch::Read),
            Kind::Get { var: loc, .. } | Kind::Load { array: loc, .. } => *loc = rename(*loc, Touch::Read),
            Kind::Store { array, .. } | Kind::Accumulate { array, .. } | Kind::Resize { array, .. } => {
                *array = rename(*array, Touch::Update)
            }
            Kind::Set { var: loc, .. }
            | Kind::Alloc { array: loc, .. }
            | Kind::Release(loc)
            | Kind::Map(Map { array: loc, .. }) => *loc = rename(*loc, Touch::Define),
            Kind::Transform(Transform { array, .. }) => *array = rename(*array, Touch::Update),
            Kind::Copy { to, from, .. } => (*from, *to) = (rename(*from, Touch::Read), rename(*to, Touch::Define)),
            _ => {}
        }
    }

    /// The array and place of an element access.
    pub fn access(&self) -> Option<(Loc, &Place)> {
        match self {
            Kind::Load { array, place, .. }
            | Kind::Store { array, place, .. }
            | Kind::Accumulate { array, place, .. } => Some((*array, place)),
            _ => None,
        }
    }
}
