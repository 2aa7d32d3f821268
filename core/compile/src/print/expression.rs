//! Expressions.

use mat2cuda_array::scalar::Op;
use mat2cuda_array::{Class, Number};

use super::Printer;
use super::names::type_name;
use crate::ir::{Facts, Helper, IntOp, Node, Ty, Val};

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    binding: Binding,
}

/// A longer expression gets a name of its own.
const LONG: usize = 90;

impl Code {
    pub fn atom(text: impl Into<String>) -> Code {
        Code { text: text.into(), binding: Binding::Atom }
    }

    fn at_least(self, binding: Binding) -> String {
        if self.binding >= binding { self.text } else { format!("({})", self.text) }
    }

    fn infix(self, symbol: &str, binding: Binding, right: Code) -> Code {
        let needs = |side: Code, is_left: bool| {
            let chains =
                side.binding == binding && (is_left && binding != Binding::Comparison || binding <= Binding::And);
            let clear = side.binding > binding && (binding, side.binding) != (Binding::Or, Binding::And);
            if chains || clear { side.text } else { format!("({})", side.text) }
        };
        Code { text: format!("{} {symbol} {}", needs(self, true), needs(right, false)), binding }
    }

    fn prefixed(self, symbol: &str) -> Code {
        Code { text: format!("{symbol}{}", self.at_least(Binding::Atom)), binding: Binding::Unary }
    }
}

impl Printer<'_, '_> {
    pub(super) fn text(&mut self, val: Val) -> String {
        self.code(val).text
    }

    pub(super) fn negated(&mut self, condition: Val) -> String {
        if let Some(code) = self.vals.get(&condition) {
            return code.clone().prefixed("!").text;
        }
        let opposite = self.file.ir.graph.not(condition);
        self.text(opposite)
    }

    pub(super) fn is_wide(&self, val: Val) -> bool {
        let (graph, limit) = (&self.file.ir.graph, f64::from(i32::MAX));
        graph.ty(val) == Ty::Index && (graph.facts(val).lo < -limit - 1.0 || graph.facts(val).hi > limit)
    }

    pub(super) fn type_of(&self, val: Val) -> String {
        if self.is_wide(val) { "int64_t".to_owned() } else { type_name(self.file.ir.graph.ty(val)) }
    }

    pub(super) fn bind(&mut self, val: Val, code: Code) {
        self.vals.insert(val, code);
        self.scope.push(val);
    }

    /// A fresh name for a value: MATLAB's if it has one.
    pub(super) fn name_for(&mut self, val: Val, otherwise: &str) -> String {
        let graph = &self.file.ir.graph;
        let fallback = match graph.node(val) {
            _ if !otherwise.is_empty() => otherwise,
            Node::Subscript { last: true, .. } => "col",
            Node::Subscript { stride, .. } if graph.as_int(*stride) == Some(1) => "row",
            _ if graph.ty(val) == Ty::Index => "n",
            _ if graph.ty(val) == Ty::LOGICAL => "test",
            _ => "t",
        };
        self.names.fresh(graph.name(val).unwrap_or(fallback))
    }

    pub(super) fn define(&mut self, val: Val, text: &str, otherwise: &str) -> Code {
        let name = self.name_for(val, otherwise);
        self.line(format!("const {} {name} = {text};", self.type_of(val)));
        self.bind(val, Code::atom(&name));
        Code::atom(name)
    }

    /// A name or a literal, for text that is evaluated again and again.
    pub(super) fn simple(&mut self, val: Val) -> String {
        let code = self.code(val);
        if code.text.contains([' ', '(']) { self.define(val, &code.text, "").text } else { code.text }
    }

    fn code(&mut self, val: Val) -> Code {
        if let Some(code) = self.vals.get(&val) {
            return code.clone();
        }
        let code = stacker::maybe_grow(1 << 18, 1 << 23, || self.compute(val));
        let graph = &self.file.ir.graph;
        self.sources.extend(graph.origin(val));
        let trivial = match graph.node(val) {
            Node::Const(_) => true,
            Node::Sum(terms, _) => terms.len() <= 1,
            Node::NonNegative(_) | Node::Zero(_) | Node::Int(IntOp::Mul, ..) => code.text.len() < 32,
            _ => false,
        };
        let named = graph.name(val).is_some() && graph.as_number(val).is_none();
        let assigned = self.assigning == Some(val) && !self.layout.is_shared(val);
        if named && !assigned || !trivial && (self.layout.is_shared(val) || code.text.len() > LONG) {
            self.define(val, &code.text, "")
        } else {
            code
        }
    }

    /// An offset into an array. It is known to fit in 32 bits, whatever its parts might have been.
    pub(super) fn offset(&mut self, position: Val) -> String {
        match self.vals.get(&position) {
            _ if !self.is_wide(position) => return self.text(position),
            Some(code) => return format!("int({})", code.text),
            None => {}
        }
        let (terms, constant) = self.file.ir.graph.terms(position);
        let is_mixed = terms.iter().flat_map(|term| self.factors(term.0)).any(|factor| self.is_wide(factor));
        let text = self.polynomial(&terms, constant, false).text;
        if is_mixed { format!("int({text})") } else { text }
    }

    /// The factors of a product, as far as they have no name.
    fn factors(&self, atom: Val) -> Vec<Val> {
        match *self.file.ir.graph.node(atom) {
            Node::Int(IntOp::Mul, a, b) if !self.vals.contains_key(&atom) => {
                [self.factors(a), self.factors(b)].concat()
            }
            _ => vec![atom],
        }
    }

    fn polynomial(&mut self, terms: &[(Val, i64)], constant: i64, wide: bool) -> Code {
        let mut parts: Vec<(bool, Code)> = Vec::new();
        for &(atom, scale) in terms {
            let factors = self.factors(atom);
            let mut codes: Vec<_> = factors.iter().map(|&factor| self.code(factor)).collect();
            if wide && !self.is_wide(factors[0]) && (codes.len() > 1 || scale.abs() != 1 || parts.len() < 2) {
                codes[0] = Code::atom(format!("int64_t({})", codes[0].text));
            }
            codes.splice(0..0, (scale.abs() != 1).then(|| Code::atom(scale.unsigned_abs().to_string())));
            parts.extend(
                codes.into_iter().reduce(|a, b| a.infix("*", Binding::Product, b)).map(|code| (scale < 0, code)),
            );
        }
        if constant != 0 || parts.is_empty() {
            parts.push((constant < 0, Code::atom(constant.unsigned_abs().to_string())));
        }
        parts.sort_by_key(|part| part.0);
        let (negative, first) = parts.remove(0);
        let first = if negative { first.prefixed("-") } else { first };
        parts
            .into_iter()
            .fold(first, |sum, (negative, part)| sum.infix(if negative { "-" } else { "+" }, Binding::Sum, part))
    }

    /// `val symbol 0`, with the negative terms on the right.
    fn compared(&mut self, val: Val, symbol: &str) -> Code {
        let (terms, constant) = self.file.ir.graph.terms(val);
        let (symbol, constant) = match (symbol, constant) {
            (">=", -1) => (">", 0),
            _ => (symbol, constant),
        };
        let [left, right] = [1, -1].map(|sign: i64| {
            let own: Vec<_> = terms
                .iter()
                .filter(|term| term.1.signum() == sign)
                .map(|&(atom, scale)| (atom, scale * sign))
                .collect();
            let side = self.file.ir.graph.sum(&own, (constant * sign).max(0));
            self.code(side)
        });
        match left.text.starts_with(|c: char| c.is_ascii_digit()) && symbol.starts_with('>') {
            true => right.infix(&symbol.replace('>', "<"), Binding::Comparison, left),
            false => left.infix(symbol, Binding::Comparison, right),
        }
    }

    fn called(&mut self, function: &str, operands: &[Val]) -> Code {
        let args: Vec<_> = operands.iter().map(|&operand| self.text(operand)).collect();
        Code::atom(format!("rt::{function}({})", args.join(", ")))
    }

    fn compute(&mut self, val: Val) -> Code {
        let graph = &self.file.ir.graph;
        let ty = graph.ty(val);
        match graph.node(val).clone() {
            Node::Const(_) => literal(ty, graph.as_number(val).unwrap_or(Number::Int(0))),
            Node::Pinned(_) | Node::Counter(..) => unreachable!("the verifier has seen that {val:?} is in scope"),
            Node::Sum(..) | Node::Int(IntOp::Mul, ..) => {
                let (terms, constant) = graph.terms(val);
                let wide = self.is_wide(val) || terms.iter().any(|term| self.is_wide(term.0));
                self.polynomial(&terms, constant, wide)
            }
            Node::Int(op @ (IntOp::Div | IntOp::Mod), a, b) if graph.facts(a).lo >= 0.0 && graph.facts(b).lo > 0.0 => {
                let symbol = if op == IntOp::Div { "/" } else { "%" };
                self.code(a).infix(symbol, Binding::Product, self.code(b))
            }
            Node::Int(op, a, b) => {
                let name = ["", "floor_divide", "floor_remainder", "lesser", "greater"][op as usize];
                let narrowed = !self.is_wide(val) && (self.is_wide(a) || self.is_wide(b));
                let code = self.called(name, &[a, b]);
                if narrowed { Code::atom(format!("int({})", code.text)) } else { code }
            }
            Node::Subscript { position, stride, extent, last } => {
                let unit = graph.as_int(stride) == Some(1);
                let mut part = |val: Val| Code { text: self.offset(val), binding: Binding::Choice }.tightened();
                let code = Code::atom(format!("unsigned({})", part(position).text));
                let code = if unit { code } else { code.infix("/", Binding::Product, part(stride)) };
                let code = if last { code } else { code.infix("%", Binding::Product, part(extent)) };
                Code::atom(format!("int({})", code.text))
            }
            Node::Broadcast(extents) => self.called("expanded", &extents),
            Node::NonNegative(inner) => self.compared(inner, ">="),
            Node::Zero(inner) => self.compared(inner, "=="),
            Node::Cast(inner) => self.conversion(inner, ty),
            Node::Math(op, operands) => self.math(op, &operands, ty),
            Node::Select(condition, a, b) => {
                let [condition, a, b] = [condition, a, b].map(|part| self.code(part).at_least(Binding::Or));
                Code { text: format!("{condition} ? {a} : {b}"), binding: Binding::Choice }
            }
            Node::Table(id, position) => {
                let (on_device, graph) = (self.device.is_some(), &self.file.ir.graph);
                let (facts, last) = (graph.facts(position), graph.tables[id].0.numel().saturating_sub(1));
                // Like any pure value, it may be computed ahead of the test that guards its use.
                let at = match self.offset(position) {
                    at if facts.lo >= 0.0 && facts.hi <= last as f64 => at.to_string(),
                    at => format!("rt::lesser(unsigned({at}), {last})"),
                };
                let name = format!("{}_table_{id}", if on_device { "device" } else { "host" });
                Code::atom(format!("{}[{at}]", self.file.tables.entry((id, on_device)).or_insert(name)))
            }
            Node::Helper(Helper::IsSmall, parts) => {
                self.code(parts[0]).infix("<=", Binding::Comparison, self.code(parts[1]))
            }
            Node::Helper(Helper::Typecast, parts) => self.called(&format!("typecast<{}>", type_name(ty)), &parts),
            Node::Helper(helper, parts) => {
                let words = format!("{helper:?}")
                    .chars()
                    .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]))
                    .collect::<String>();
                self.called(&words[1..].to_lowercase(), &parts)
            }
        }
    }

    fn conversion(&mut self, inner: Val, to: Ty) -> Code {
        let graph = &self.file.ir.graph;
        let (from, facts, range) = (graph.ty(inner), graph.facts(inner), Facts::of(to));
        let exact =
            to.is_float() && !to.is_complex() || !from.is_float() && facts.lo >= range.lo && facts.hi <= range.hi;
        match to {
            _ if exact && !to.is_complex() => Code::atom(format!("{}({})", type_name(to), self.text(inner))),
            Ty::Index => self.called("to_index", &[inner]),
            _ => self.called(&format!("cast<{}>", type_name(to)), &[inner]),
        }
    }

    fn math(&mut self, op: Op, operands: &[Val], ty: Ty) -> Code {
        let graph = &self.file.ir.graph;
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let comparable = graph.ty(a) == graph.ty(b) && !graph.ty(a).is_complex();
        let (symbol, binding) = match op {
            Op::Plus | Op::Minus if ty.is_float() => (if op == Op::Plus { "+" } else { "-" }, Binding::Sum),
            Op::Times if a == b && ty.is_complex() => return self.called("square", &[a]),
            Op::Times | Op::Rdivide if ty.is_float() => (if op == Op::Times { "*" } else { "/" }, Binding::Product),
            Op::Uminus if ty.is_float() => return self.code(a).prefixed("-"),
            Op::Not => {
                return match *graph.node(a) {
                    Node::Zero(inner) if !self.vals.contains_key(&a) => self.compared(inner, "!="),
                    _ => self.code(a).prefixed("!"),
                };
            }
            Op::And => ("&&", Binding::And),
            Op::Or => ("||", Binding::Or),
            Op::Xor => ("!=", Binding::Comparison),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge if comparable => {
                (["==", "!=", "<", "<=", ">", ">="][op as usize - Op::Eq as usize], Binding::Comparison)
            }
            _ if operands.len() == 2 && ty.class().is_integer() => {
                return self.called(&format!("{}<{}>", op.cpp_name(), type_name(ty)), operands);
            }
            _ => return self.called(op.cpp_name(), operands),
        };
        self.code(a).infix(symbol, binding, self.code(b))
    }
}

impl Code {
    /// Text of unknown form, which needs no parentheses if it is one word.
    fn tightened(self) -> Code {
        if self.text.contains(' ') { self } else { Code::atom(self.text) }
    }
}

fn literal(ty: Ty, number: Number) -> Code {
    let text = match (ty.class(), number) {
        _ if ty.is_complex() => format!("{}{}", type_name(ty), initialiser(ty, number)),
        (_, Number::Real(x)) if !x.is_finite() => {
            format!(
                "{}rt::{}<{}>()",
                if x < 0.0 { "-" } else { "" },
                if x.is_nan() { "nan" } else { "inf" },
                type_name(ty)
            )
        }
        (Class::Char, Number::Int(code @ 32..127)) if !matches!(code as u8, b'\'' | b'\\') => {
            format!("u'{}'", code as u8 as char)
        }
        (Class::Double | Class::Single | Class::Logical, _) => initialiser(ty, number),
        _ => format!("{}({})", type_name(ty), initialiser(ty, number)),
    };
    Code { binding: if text.starts_with('-') { Binding::Unary } else { Binding::Atom }, text }
}

/// A number as it may stand in the initialiser of a constant table.
pub fn initialiser(ty: Ty, number: Number) -> String {
    match (ty.class(), number) {
        _ if ty.is_complex() => {
            let z = number.to_complex();
            format!(
                "{{{}, {}}}",
                initialiser(ty.real(), Number::Real(z.re)),
                initialiser(ty.real(), Number::Real(z.im))
            )
        }
        (_, Number::Real(x)) if x.is_nan() => "NAN".to_owned(),
        (_, Number::Real(x)) if x.is_infinite() => if x < 0.0 { "-INFINITY" } else { "INFINITY" }.to_owned(),
        (Class::Double, _) => format!("{:?}", number.to_f64()),
        (Class::Single, _) => format!("{:?}f", number.to_f64() as f32),
        (Class::Logical, _) => (!number.is_zero()).to_string(),
        _ => match number.to_int() {
            value if value == i64::MIN.into() => "INT64_MIN".to_owned(),
            value if value > i64::MAX.into() => format!("{value}u"),
            value => value.to_string(),
        },
    }
}

/// A C++ string literal. Octal escapes have a fixed length, so no following character can join them.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

pub fn quoted_utf16(text: &[u16]) -> String {
    let units = text.iter().map(|&unit| u8::try_from(unit).map_or_else(|_| format!("\\x{unit:04x}\" u\""), escaped));
    format!("u\"{}\"", units.collect::<String>())
}

fn escaped(byte: u8) -> String {
    match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    }
}
