//! Expressions back to text, without blanks, as `func2str` shows them.

use std::fmt::{Display, Formatter, Result};

use crate::ast::{Accessor, AccessorKind, Expr, ExprKind, Lambda, UnaryOp};
use crate::precedence::{POWER, PREFIX, RANGE};

/// The expression, in parentheses if it binds more loosely than `lowest`.
fn operand(expr: &Expr, lowest: u8) -> String {
    let precedence = match &expr.kind {
        ExprKind::Lambda(_) => 0,
        ExprKind::Binary(op, ..) => op.precedence(),
        ExprKind::Range { .. } => RANGE,
        ExprKind::Unary(UnaryOp::Transpose | UnaryOp::Ctranspose, _) => POWER,
        ExprKind::Unary(..) => PREFIX,
        _ => u8::MAX,
    };
    if precedence < lowest { format!("({expr})") } else { expr.to_string() }
}

fn list(exprs: &[Expr]) -> String {
    exprs.iter().map(Expr::to_string).collect::<Vec<_>>().join(",")
}

fn table(rows: &[Vec<Expr>]) -> String {
    rows.iter().map(|row| list(row)).collect::<Vec<_>>().join(";")
}

fn number(value: f64) -> String {
    if value == 0.0 || (1e-4..1e15).contains(&value) { format!("{value}") } else { format!("{value:e}") }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            ExprKind::Number(value) => f.write_str(&number(*value)),
            ExprKind::Imaginary(value) => write!(f, "{}i", number(*value)),
            ExprKind::Integer { value, class } => write!(f, "{class}({value})"),
            ExprKind::Chars(text) => write!(f, "'{}'", text.replace('\'', "''")),
            ExprKind::String(text) => write!(f, "\"{}\"", text.replace('"', "\"\"")),
            ExprKind::Name(name) => f.write_str(name),
            ExprKind::End => f.write_str("end"),
            ExprKind::Colon => f.write_str(":"),
            ExprKind::Unary(op @ (UnaryOp::Transpose | UnaryOp::Ctranspose), inner) => {
                write!(f, "{}{}", operand(inner, POWER), op.symbol())
            }
            ExprKind::Unary(op, inner) => write!(f, "{}{}", op.symbol(), operand(inner, PREFIX)),
            ExprKind::Binary(op, left, right) => {
                write!(f, "{}{}{}", operand(left, op.precedence()), op.symbol(), operand(right, op.precedence() + 1))
            }
            ExprKind::Range { start, step, stop } => {
                let parts = [Some(start), step.as_ref(), Some(stop)].into_iter().flatten();
                f.write_str(&parts.map(|part| operand(part, RANGE + 1)).collect::<Vec<_>>().join(":"))
            }
            ExprKind::Matrix(rows) => write!(f, "[{}]", table(rows)),
            ExprKind::Cell(rows) => write!(f, "{{{}}}", table(rows)),
            ExprKind::Postfix { base, accessors } => {
                base.fmt(f)?;
                accessors.iter().try_for_each(|accessor| accessor.fmt(f))
            }
            ExprKind::Handle(name) => write!(f, "@{name}"),
            ExprKind::Lambda(lambda) => lambda.fmt(f),
            ExprKind::Error => f.write_str("?"),
        }
    }
}

impl Display for Accessor {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            AccessorKind::Paren(subscripts) => write!(f, "({})", list(subscripts)),
            AccessorKind::Brace(subscripts) => write!(f, "{{{}}}", list(subscripts)),
            AccessorKind::Field(name) => write!(f, ".{name}"),
            AccessorKind::DynamicField(name) => write!(f, ".({name})"),
        }
    }
}

impl Display for Lambda {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let inputs: Vec<_> = self.inputs.iter().map(|input| input.text.as_str()).collect();
        write!(f, "@({}){}", inputs.join(","), self.body)
    }
}
