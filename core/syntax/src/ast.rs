//! The syntax tree. Parentheses leave no node, and command syntax arrives as a call with char arguments.

use std::sync::Arc;

use crate::Span;

/// A script (`body`, then local functions) or a function file (no `body`; the first function is the public one).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct File {
    pub body: Vec<Stmt>,
    pub functions: Vec<Arc<Function>>,
}

impl File {
    /// The function that the file's name calls, unless the file is a script.
    pub fn main_function(&self) -> Option<&Arc<Function>> {
        self.functions.first().filter(|_| self.body.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Name,
    /// An ignored input is named `~`. `varargin` and `varargout` appear under those names.
    pub inputs: Vec<Name>,
    pub outputs: Vec<Name>,
    /// The lines of all `arguments` blocks, in order.
    pub arguments: Vec<Argument>,
    pub body: Vec<Stmt>,
    pub nested: Vec<Arc<Function>>,
    /// The comment lines that follow the header (or else precede it), without their `%`.
    pub help: Vec<String>,
    /// The `function ...` line.
    pub header: Span,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// A line of an `arguments` block: `name.field (size) class {validators} = default`.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub block: ArgumentBlock,
    pub name: Name,
    /// Present for a name-value argument.
    pub field: Option<Name>,
    /// `None` in the list stands for `:`.
    pub size: Option<Vec<Option<usize>>>,
    pub class: Option<Name>,
    /// Whole calls: a bare `mustBePositive` arrives as `mustBePositive(name)`.
    pub validators: Vec<Expr>,
    pub default: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentBlock {
    Input,
    Repeating,
    Output,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The whole statement, with its body and `end`.
    pub span: Span,
    /// The comment lines above the statement, without their `%`.
    pub leading: Vec<String>,
    /// The comment after the statement, or after the first line of a block, without its `%`.
    pub trailing: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// `display` is true when no semicolon follows.
    Expr {
        expr: Expr,
        display: bool,
    },
    /// One target for `x = ...`, any number for the `bracketed` `[a, b] = ...`; `None` stands for `~`.
    Assign {
        targets: Vec<Option<Target>>,
        bracketed: bool,
        value: Expr,
        display: bool,
    },
    /// `target(i) = []`. The last accessor of the target is `Paren`.
    Delete {
        target: Target,
        display: bool,
    },
    If {
        branches: Vec<(Expr, Vec<Stmt>)>,
        otherwise: Vec<Stmt>,
    },
    Switch {
        subject: Expr,
        cases: Vec<(Expr, Vec<Stmt>)>,
        otherwise: Vec<Stmt>,
    },
    /// `parallel` is true for `parfor`.
    For {
        variable: Name,
        range: Expr,
        body: Vec<Stmt>,
        parallel: bool,
    },
    While {
        condition: Expr,
        body: Vec<Stmt>,
    },
    Try {
        body: Vec<Stmt>,
        exception: Option<Name>,
        handler: Vec<Stmt>,
    },
    Global(Vec<Name>),
    Persistent(Vec<Name>),
    Break,
    Continue,
    Return,
}

/// The left side of an assignment.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub name: Name,
    pub accessors: Vec<Accessor>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// `a.b.c(args)` as its dotted name, the place of that name, and its arguments.
    pub fn as_call(&self) -> Option<(Vec<&str>, Span, &[Expr])> {
        let (base, accessors): (_, &[Accessor]) = match &self.kind {
            ExprKind::Postfix { base, accessors } => (&**base, accessors),
            _ => (self, &[]),
        };
        let ExprKind::Name(name) = &base.kind else { return None };
        let (mut parts, mut span) = (vec![name.as_str()], base.span);
        for accessor in accessors {
            match &accessor.kind {
                AccessorKind::Field(field) => parts.push(field),
                AccessorKind::Paren(args) => return Some((parts, span, args)),
                _ => break,
            }
            span = span.to(accessor.span);
        }
        Some((parts, span, &[]))
    }

    /// The text of a literal, in either kind of quotes.
    pub fn as_text(&self) -> Option<&String> {
        if let ExprKind::Chars(text) | ExprKind::String(text) = &self.kind { Some(text) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Number(f64),
    Imaginary(f64),
    /// A hexadecimal or binary literal, or a literal in `int64(...)` or `uint64(...)` that no double holds.
    /// `class` is a name such as `uint8`.
    Integer {
        value: i128,
        class: &'static str,
    },
    /// `'text'`. An argument `Name=value` arrives as `Chars("Name")` followed by the value.
    Chars(String),
    /// `"text"`
    String(String),
    Name(String),
    /// `end` in a subscript.
    End,
    /// A lone `:` as a subscript.
    Colon,
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Range {
        start: Box<Expr>,
        step: Option<Box<Expr>>,
        stop: Box<Expr>,
    },
    /// `[...]`, as rows.
    Matrix(Vec<Vec<Expr>>),
    /// `{...}`, as rows.
    Cell(Vec<Vec<Expr>>),
    /// `base.a(b){c}`: indexing, calls and package names alike. There is at least one accessor.
    Postfix {
        base: Box<Expr>,
        accessors: Vec<Accessor>,
    },
    /// `@name` or `@package.name`
    Handle(String),
    Lambda(Arc<Lambda>),
    /// Stands where a syntax error was reported.
    Error,
}

/// `@(inputs) body`
#[derive(Clone, Debug, PartialEq)]
pub struct Lambda {
    pub inputs: Vec<Name>,
    pub body: Expr,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Accessor {
    pub kind: AccessorKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AccessorKind {
    Paren(Vec<Expr>),
    Brace(Vec<Expr>),
    Field(String),
    /// `.(expression)`
    DynamicField(Box<Expr>),
}

/// Declares an operator enum with each operator's spelling and the name of its MATLAB function.
macro_rules! operators {
    ($name:ident { $($variant:ident $symbol:literal $function:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $(#[doc = concat!("`", $symbol, "`")] $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn symbol(self) -> &'static str {
                match self { $(Self::$variant => $symbol,)* }
            }

            /// The MATLAB function that the operator calls.
            pub fn function(self) -> &'static str {
                match self { $(Self::$variant => $function,)* }
            }
        }
    };
}

operators!(UnaryOp {
    Minus "-" "uminus",
    Plus "+" "uplus",
    Not "~" "not",
    Transpose ".'" "transpose",
    Ctranspose "'" "ctranspose",
});

operators!(BinaryOp {
    Plus "+" "plus",
    Minus "-" "minus",
    Times ".*" "times",
    Rdivide "./" "rdivide",
    Ldivide ".\\" "ldivide",
    Power ".^" "power",
    Mtimes "*" "mtimes",
    Mrdivide "/" "mrdivide",
    Mldivide "\\" "mldivide",
    Mpower "^" "mpower",
    Eq "==" "eq",
    Ne "~=" "ne",
    Lt "<" "lt",
    Le "<=" "le",
    Gt ">" "gt",
    Ge ">=" "ge",
    And "&" "and",
    Or "|" "or",
    AndAnd "&&" "and",
    OrOr "||" "or",
});
