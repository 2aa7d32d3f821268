//! From the syntax tree to the interpreter's tree.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use mat2cuda_array::{Class, Complex64, Number, Value};
use mat2cuda_syntax::ast::{self, UnaryOp};
use mat2cuda_syntax::visit;

use super::{
    Accessor, Branches, Declaration, Expr, ExprKind, Flow, FreeName, Function, Lambda, Layout, Name, Parameters, Stmt,
    StmtKind, Subscripts, Target,
};
use crate::Callable;
use crate::declarations;

/// The first visits to a node may fail only because its calls are not looked up yet.
const SCALAR_TRIES: u8 = 16;

pub struct Lowering<'a> {
    layout: &'a mut Layout,
    /// Whether anything can still read the workspace after an error here.
    survives_errors: bool,
    /// The variables that the current statement reads once and then overwrites.
    dying: Vec<String>,
    ends_seen: usize,
}

impl Function {
    pub fn lower(callable: Callable) -> Self {
        let (syntax, mut layout) = (&*callable.function, Layout::default());
        let mut lowering = Lowering::new(&mut layout, false);
        let inputs = lowering.parameters(&declarations::positional_inputs(syntax), "varargin");
        let outputs = lowering.parameters(&syntax.outputs, "varargout");
        let declarations = syntax.arguments.iter().map(|argument| lowering.declaration(argument)).collect();
        let body = lowering.block(&syntax.body);
        let mut below = BTreeSet::new();
        syntax.nested.iter().for_each(|nested| mentioned(nested, &mut below));
        let shared = below.into_iter().filter(|name| layout.find(name).is_some()).map(str::to_owned).collect();
        let interceptable = callable.is_main() && !callable.source.is_library;
        let (scope, layout) = (Arc::new(callable.scope()), Arc::new(layout));
        Self { callable, scope, layout, inputs, outputs, declarations, body, shared, interceptable }
    }
}

/// Collects the names in a function and in those nested in it.
fn mentioned<'a>(function: &'a ast::Function, names: &mut BTreeSet<&'a str>) {
    names.extend(visit::assigned(&function.body).iter().map(|name| name.text.as_str()));
    visit::expressions(&function.body, &mut |expr| {
        if let ast::ExprKind::Name(name) = &expr.kind {
            names.insert(name);
        }
    });
    function.nested.iter().for_each(|nested| mentioned(nested, names));
}

impl<'a> Lowering<'a> {
    pub fn new(layout: &'a mut Layout, survives_errors: bool) -> Self {
        Self { layout, survives_errors, dying: Vec::new(), ends_seen: 0 }
    }

    fn parameters(&mut self, names: &[ast::Name], rest: &str) -> Parameters {
        let mut named: Vec<_> = names.iter().map(|name| self.layout.slot(&name.text)).collect();
        let rest = named.pop_if(|_| names.last().is_some_and(|last| last.text == rest));
        Parameters { named, rest }
    }

    fn declaration(&mut self, argument: &ast::Argument) -> Declaration {
        Declaration {
            slot: self.layout.slot(&argument.name.text),
            default: argument.default.as_ref().map(|default| self.expr(default)),
            validators: self.list(&argument.validators),
            syntax: argument.clone(),
        }
    }

    pub fn block(&mut self, block: &[ast::Stmt]) -> Vec<Stmt> {
        block.iter().map(|statement| Stmt { kind: self.statement(&statement.kind), span: statement.span }).collect()
    }

    fn branches(&mut self, guarded: &[(ast::Expr, Vec<ast::Stmt>)], otherwise: &[ast::Stmt]) -> Branches {
        let guarded = guarded.iter().map(|(head, body)| (self.expr(head), self.block(body))).collect();
        Branches { guarded, otherwise: self.block(otherwise) }
    }

    fn statement(&mut self, statement: &ast::StmtKind) -> StmtKind {
        use ast::StmtKind as Syntax;
        match statement {
            Syntax::Expr { expr, display } => {
                StmtKind::Expr { expr: self.expr(expr), ans: self.layout.slot("ans"), display: *display }
            }
            Syntax::Assign { targets, value, display, .. } => self.assignment(targets, value, *display),
            Syntax::Delete { target, display } => StmtKind::Delete { target: self.target(target), display: *display },
            Syntax::If { branches, otherwise } => StmtKind::If(self.branches(branches, otherwise)),
            Syntax::Switch { subject, cases, otherwise } => {
                StmtKind::Switch(self.expr(subject), self.branches(cases, otherwise))
            }
            Syntax::For { variable, range, body, .. } => StmtKind::For {
                slot: self.layout.slot(&variable.text),
                range: self.expr(range),
                body: self.block(body),
            },
            Syntax::While { condition, body } => {
                StmtKind::While { condition: self.expr(condition), body: self.block(body) }
            }
            Syntax::Try { body, exception, handler } => StmtKind::Try {
                body: Lowering::new(self.layout, true).block(body),
                exception: exception.as_ref().map(|name| self.layout.slot(&name.text)),
                handler: self.block(handler),
            },
            Syntax::Global(names) => StmtKind::Global(names.iter().map(|name| self.name(&name.text)).collect()),
            Syntax::Persistent(names) => {
                StmtKind::Persistent(names.iter().map(|name| (self.layout.slot(&name.text), name.span)).collect())
            }
            Syntax::Break => StmtKind::Jump(Flow::Break),
            Syntax::Continue => StmtKind::Jump(Flow::Continue),
            Syntax::Return => StmtKind::Jump(Flow::Return),
        }
    }

    fn assignment(&mut self, targets: &[Option<ast::Target>], value: &ast::Expr, display: bool) -> StmtKind {
        if !self.survives_errors && targets.iter().flatten().all(|target| target.accessors.is_empty()) {
            let names = targets.iter().flatten().map(|target| &target.name.text);
            self.dying = names.filter(|name| uses(name, value) == 1).cloned().collect();
        }
        let value = self.expr(value);
        self.dying.clear();
        match targets {
            // `[c{:}] = f()` takes as many values as there are cells, and `c{k} = f()` is the same with one.
            [Some(target)] if !may_be_list(target) => StmtKind::Assign { target: self.target(target), value, display },
            _ => {
                let targets = targets.iter().map(|target| target.as_ref().map(|target| self.target(target)));
                StmtKind::AssignMany { targets: targets.collect(), value, display }
            }
        }
    }

    fn target(&mut self, target: &ast::Target) -> Target {
        Target { span: target.span, name: self.name(&target.name.text), accessors: self.accessors(&target.accessors) }
    }

    fn name(&mut self, text: &str) -> Name {
        Name { text: text.to_owned(), slot: self.layout.slot(text), callee: OnceLock::new() }
    }

    fn list(&mut self, list: &[ast::Expr]) -> Vec<Expr> {
        list.iter().map(|expr| self.expr(expr)).collect()
    }

    fn subscripts(&mut self, list: &[ast::Expr]) -> Subscripts {
        let before = self.ends_seen;
        Subscripts { list: self.list(list), has_end: self.ends_seen > before }
    }

    fn accessors(&mut self, accessors: &[ast::Accessor]) -> Vec<Accessor> {
        let lower = |accessor: &ast::Accessor| match &accessor.kind {
            ast::AccessorKind::Paren(list) => Accessor::Paren(self.subscripts(list)),
            ast::AccessorKind::Brace(list) => Accessor::Brace(self.subscripts(list)),
            ast::AccessorKind::Field(name) => Accessor::Field(name.clone()),
            ast::AccessorKind::DynamicField(name) => Accessor::DynamicField(Box::new(self.expr(name))),
        };
        accessors.iter().map(lower).collect()
    }

    pub fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let kind = self.expr_kind(&expr.kind);
        let may_be_scalar = !matches!(kind, ExprKind::Range { .. } | ExprKind::Matrix(_) | ExprKind::Cell(_));
        Expr { kind, span: expr.span, scalar_tries: if may_be_scalar { SCALAR_TRIES } else { 0 }.into() }
    }

    fn expr_kind(&mut self, kind: &ast::ExprKind) -> ExprKind {
        use ast::ExprKind as Syntax;
        let constant = |class, number| ExprKind::Constant(Value::number(class, number));
        match kind {
            Syntax::Number(value) => ExprKind::Constant(Value::Double(*value)),
            Syntax::Imaginary(value) => constant(Class::Double, Number::Complex(Complex64::new(0.0, *value))),
            Syntax::Integer { value, class } => {
                constant(Class::from_name(class).expect("the parser names integer classes"), Number::Int(*value))
            }
            Syntax::Chars(text) => ExprKind::Constant(Value::text(text)),
            Syntax::String(text) => ExprKind::Constant(Value::string(text)),
            Syntax::Name(name) if self.dying.contains(name) => ExprKind::LastUse(self.name(name)),
            Syntax::Name(name) => ExprKind::Access(self.name(name), Vec::new()),
            Syntax::End => {
                self.ends_seen += 1;
                ExprKind::End
            }
            Syntax::Colon => ExprKind::Colon,
            Syntax::Unary(op, operand) => match (op, &operand.kind) {
                (UnaryOp::Minus, Syntax::Number(value)) => ExprKind::Constant(Value::Double(-value)),
                _ => ExprKind::Unary(*op, Box::new(self.expr(operand))),
            },
            Syntax::Binary(op, left, right) => ExprKind::Binary(*op, Box::new([self.expr(left), self.expr(right)])),
            Syntax::Range { start, step, stop } => ExprKind::Range {
                start: Box::new(self.expr(start)),
                step: step.as_ref().map(|step| Box::new(self.expr(step))),
                stop: Box::new(self.expr(stop)),
            },
            Syntax::Matrix(rows) => ExprKind::Matrix(rows.iter().map(|row| self.list(row)).collect()),
            Syntax::Cell(rows) => ExprKind::Cell(rows.iter().map(|row| self.list(row)).collect()),
            Syntax::Postfix { base, accessors } => {
                let Syntax::Name(name) = &base.kind else { unreachable!("the parser indexes only names") };
                ExprKind::Access(self.name(name), self.accessors(accessors))
            }
            Syntax::Handle(name) => ExprKind::Handle(name.clone()),
            Syntax::Lambda(lambda) => ExprKind::Lambda(Arc::new(self.lambda(lambda))),
            Syntax::Error => unreachable!("text with syntax errors is never run"),
        }
    }

    fn lambda(&mut self, syntax: &Arc<ast::Lambda>) -> Lambda {
        let mut layout = Layout::default();
        let mut inner = Lowering::new(&mut layout, false);
        let (inputs, body) = (inner.parameters(&syntax.inputs, "varargin"), inner.expr(&syntax.body));
        let free = visit::free_names(syntax).into_iter().map(|name| FreeName {
            text: name.to_owned(),
            outer: self.layout.slot(name),
            inner: layout.slot(name),
        });
        Lambda { syntax: syntax.clone(), free: free.collect(), layout: Arc::new(layout), inputs, body }
    }
}

fn uses(name: &str, expr: &ast::Expr) -> usize {
    let mut count = 0;
    visit::subexpressions(expr, &mut |expr| {
        count += usize::from(matches!(&expr.kind, ast::ExprKind::Name(n) if n == name))
    });
    count
}

fn may_be_list(target: &ast::Target) -> bool {
    target.accessors.last().is_some_and(|last| !matches!(last.kind, ast::AccessorKind::Paren(_)))
}
