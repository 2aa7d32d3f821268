//! The tree that the interpreter walks: the syntax tree with numbered variables and room to cache lookups.
//!
//! Every name gets a slot, functions' names too. A name whose slot is empty is a call, which is all that `load`,
//! `eval`, `clear` and scripts need in order to change what a name means.

mod lower;

use std::collections::HashMap;
use std::sync::atomic::AtomicU8;
use std::sync::{Arc, OnceLock};

use mat2cuda_array::Value;
use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::{self, BinaryOp, UnaryOp};

use crate::interpreter::Found;
use crate::{Callable, Scope};

pub use lower::Lowering;

/// The slot of each name in a workspace.
#[derive(Clone, Debug, Default)]
pub struct Layout(HashMap<String, usize>);

impl Layout {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }

    pub fn slot(&mut self, name: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(name.to_owned()).or_insert(next)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(name, &slot)| (name.as_str(), slot))
    }
}

pub struct Function {
    pub callable: Callable,
    pub scope: Arc<Scope>,
    pub layout: Arc<Layout>,
    pub inputs: Parameters,
    pub outputs: Parameters,
    /// The lines of its `arguments` blocks.
    pub declarations: Vec<Declaration>,
    pub body: Vec<Stmt>,
    /// The names that it shares with the functions nested in it.
    pub shared: Vec<String>,
    /// Whether the host may answer its calls.
    pub interceptable: bool,
}

pub struct Parameters {
    pub named: Vec<usize>,
    /// The slot of `varargin` or `varargout`.
    pub rest: Option<usize>,
}

pub struct Declaration {
    pub syntax: ast::Argument,
    pub slot: usize,
    pub default: Option<Expr>,
    pub validators: Vec<Expr>,
}

pub struct Lambda {
    pub syntax: Arc<ast::Lambda>,
    pub layout: Arc<Layout>,
    pub inputs: Parameters,
    pub free: Vec<FreeName>,
    pub body: Expr,
}

/// A name that an anonymous function captures, if it is a variable when the function is made.
pub struct FreeName {
    pub text: String,
    pub outer: usize,
    pub inner: usize,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

pub enum StmtKind {
    Expr {
        expr: Expr,
        ans: usize,
        display: bool,
    },
    Assign {
        target: Target,
        value: Expr,
        display: bool,
    },
    AssignMany {
        targets: Vec<Option<Target>>,
        value: Expr,
        display: bool,
    },
    Delete {
        target: Target,
        display: bool,
    },
    If(Branches),
    Switch(Expr, Branches),
    For {
        slot: usize,
        range: Expr,
        body: Vec<Stmt>,
    },
    While {
        condition: Expr,
        body: Vec<Stmt>,
    },
    Try {
        body: Vec<Stmt>,
        exception: Option<usize>,
        handler: Vec<Stmt>,
    },
    Global(Vec<Name>),
    /// Each variable's slot, and its declaration, which identifies it between calls.
    Persistent(Vec<(usize, Span)>),
    Jump(Flow),
}

/// The first block whose condition or label fits runs, or else `otherwise`.
pub struct Branches {
    pub guarded: Vec<(Expr, Vec<Stmt>)>,
    pub otherwise: Vec<Stmt>,
}

/// Where execution goes after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

pub struct Target {
    pub span: Span,
    pub name: Name,
    pub accessors: Vec<Accessor>,
}

pub struct Name {
    pub text: String,
    pub slot: usize,
    pub callee: OnceLock<Found>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// How many more times the scalar fast path may fail here before it is no longer tried.
    pub scalar_tries: AtomicU8,
}

pub enum ExprKind {
    Constant(Value),
    /// A variable or a call, with whatever follows it.
    Access(Name, Vec<Accessor>),
    /// The last use of a variable that is about to be overwritten, as in `x = f(x)`: its storage can be reused.
    LastUse(Name),
    End,
    Colon,
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    Range {
        start: Box<Expr>,
        step: Option<Box<Expr>>,
        stop: Box<Expr>,
    },
    Matrix(Vec<Vec<Expr>>),
    Cell(Vec<Vec<Expr>>),
    Handle(String),
    Lambda(Arc<Lambda>),
}

pub enum Accessor {
    Paren(Subscripts),
    Brace(Subscripts),
    Field(String),
    DynamicField(Box<Expr>),
}

pub struct Subscripts {
    pub list: Vec<Expr>,
    pub has_end: bool,
}
