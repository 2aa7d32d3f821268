//! The values of number and text tokens.

use crate::ast::{Expr, ExprKind};

const INTEGER_CLASSES: [(&str, &str, u32); 8] = [
    ("u8", "uint8", 8),
    ("u16", "uint16", 16),
    ("u32", "uint32", 32),
    ("u64", "uint64", 64),
    ("s8", "int8", 8),
    ("s16", "int16", 16),
    ("s32", "int32", 32),
    ("s64", "int64", 64),
];

pub(super) fn number(text: &str) -> Option<ExprKind> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => based_integer(&text[2..], 16),
        [b'0', b'b' | b'B', ..] => based_integer(&text[2..], 2),
        [.., b'i' | b'j' | b'I' | b'J'] => decimal(&text[..text.len() - 1]).map(ExprKind::Imaginary),
        _ => decimal(text).map(ExprKind::Number),
    }
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(['d', 'D'], "e").parse().ok()
}

/// With no suffix, the class is the smallest unsigned one with room for the digits.
fn based_integer(text: &str, radix: u32) -> Option<ExprKind> {
    let (digits, suffix) = text.split_at(text.find(['u', 's']).unwrap_or(text.len()));
    let needed = digits.len() as u32 * radix.ilog2();
    let fits = |&&(name, _, bits): &&(&str, &str, u32)| needed <= bits && (suffix.is_empty() || suffix == name);
    let &(_, class, bits) = INTEGER_CLASSES.iter().find(fits)?;
    let value = i128::from_str_radix(digits, radix).ok()?;
    let negative = suffix.starts_with('s') && value >> (bits - 1) == 1;
    Some(ExprKind::Integer { value: if negative { value - (1 << bits) } else { value }, class })
}

/// The contents of a quotation, in which a doubled quote stands for one.
pub(super) fn unquote(text: &str) -> String {
    let quote = &text[..1];
    text[1..text.len() - 1].replace(&quote.repeat(2), quote)
}

/// MATLAB keeps every digit of a literal that goes straight into `int64` or `uint64`.
pub(super) fn keep_digits(callee: &str, argument: &mut Expr, text: &str) {
    let (class, low, high) = match callee {
        "int64" => ("int64", i64::MIN.into(), i64::MAX.into()),
        "uint64" => ("uint64", 0, u64::MAX.into()),
        _ => return,
    };
    let digits = |expr: &Expr| text[expr.span.range()].parse::<i128>().ok();
    let mut literals: Vec<&mut Expr> = match argument {
        Expr { kind: ExprKind::Matrix(rows), .. } => rows.iter_mut().flatten().collect(),
        _ => vec![argument],
    };
    for literal in &mut literals {
        if let Some(value) = digits(literal).filter(|value| value.unsigned_abs() > 1 << f64::MANTISSA_DIGITS) {
            literal.kind = ExprKind::Integer { value: value.clamp(low, high), class };
        }
    }
}
