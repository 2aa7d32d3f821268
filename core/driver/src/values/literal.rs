//! Values as MATLAB expressions that give them back exactly.

use mat2cuda_array::{Array, Class, Dims, Number, Value};

/// `None` for a function handle or another object.
pub fn literal(value: &Value) -> Option<String> {
    let cell = |dims: &Dims, items: &[Value]| {
        let items: Option<Vec<_>> = items.iter().map(literal).collect();
        let items: Vec<_> = items?.into_iter().map(|item| format!("{{{item}}}")).collect();
        Some(if items.is_empty() { format!("cell({})", sizes(dims)) } else { shaped(items.join(", "), dims) })
    };
    Some(match value {
        Value::String(text) => format!("string({})", quoted(text)),
        Value::Logical(flag) => flag.to_string(),
        Value::Cell(items) => cell(items.dims(), items.items())?,
        Value::Struct(records) => {
            let field = |(name, items)| Some(format!("{}, {}", quoted(name), cell(records.dims(), items)?));
            format!("struct({})", records.fields().map(field).collect::<Option<Vec<_>>>()?.join(", "))
        }
        other => array(&other.to_array().ok()?),
    })
}

/// A char row.
pub fn quoted(text: &str) -> String {
    if text.contains(char::is_control) {
        return format!("char([{}])", text.encode_utf16().map(|code| code.to_string()).collect::<Vec<_>>().join(" "));
    }
    format!("'{}'", text.replace('\'', "''"))
}

fn array(array: &Array) -> String {
    let class = array.class();
    if let Some(text) = array.to_text().filter(|text| Array::text(text) == *array) {
        return quoted(&text);
    }
    let part = |pick: fn(Number) -> String| {
        // No double holds every 64-bit integer, so each is converted where it is written.
        let wide = matches!(class, Class::Int64 | Class::Uint64);
        let item = |number| if wide { format!("{class}({})", pick(number)) } else { pick(number) };
        let items = shaped(array.numbers().map(item).collect::<Vec<_>>().join(", "), array.dims());
        if class == Class::Double { items } else { format!("{class}({items})") }
    };
    let real = part(|number| match number {
        Number::Int(whole) => whole.to_string(),
        other => float(other.to_f64()),
    });
    if array.is_complex() { format!("complex({real}, {})", part(|number| float(number.to_complex().im))) } else { real }
}

fn float(number: f64) -> String {
    let text = format!("{number:?}").replace("inf", "Inf");
    text.strip_suffix(".0").map(str::to_owned).unwrap_or(text)
}

fn shaped(items: String, dims: &Dims) -> String {
    match dims[..] {
        [1, 1] => items,
        [0, 0] | [1, 1..=usize::MAX] => format!("[{items}]"),
        _ => format!("reshape([{items}], {})", sizes(dims)),
    }
}

fn sizes(dims: &Dims) -> String {
    dims.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}
