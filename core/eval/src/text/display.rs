//! What `disp` prints, and a statement without a semicolon.

use mat2cuda_array::{Array, Class, Dims, Number, Value};

use crate::objects::{self, FunctionHandle, Strings};

/// What `format` sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub long: bool,
    /// `format shortG` and `format longG`: each element in its own best notation.
    pub general: bool,
    pub compact: bool,
}

impl Style {
    /// `x =`, then the value.
    pub fn named(self, name: &str, value: &Value) -> String {
        let (dims, class) = (size_text(value.dims()), value.class_name());
        let heading = match value {
            _ if value.class() == Some(Class::Double) && value.dims().is_null() => "     []\n".to_owned(),
            Value::Struct(_) if value.numel() == 1 => "  struct with fields:\n\n".to_owned(),
            Value::Struct(_) => String::new(),
            _ if value.is_empty() => format!("  {dims} empty {class} array\n"),
            Value::Object(_) if value.as_object::<FunctionHandle>().is_some() => format!("  {class} with value:\n\n"),
            Value::Object(_) | Value::String(_) if value.numel() == 1 => String::new(),
            _ if value.class() == Some(Class::Double) || value.as_text().is_some() => String::new(),
            _ if value.as_number().is_some() => format!("  {class}\n\n"),
            _ => format!("  {dims} {class} {}\n\n", noun(value)),
        };
        let body = match value {
            Value::String(text) => format!("    \"{text}\"\n"),
            Value::Array(array) if array.class() == Class::Char => {
                self.body(value).lines().map(|line| format!("    '{line}'\n")).collect()
            }
            _ => self.body(value),
        };
        let text = match body.starts_with(PAGE) {
            true => format!("\n{}", body.replace(PAGE, &format!("{name}{PAGE}"))),
            false => format!("\n{name} =\n\n{heading}{body}\n"),
        };
        text.split_inclusive('\n').filter(|&line| !self.compact || line != "\n").collect()
    }

    /// The value alone.
    pub fn body(self, value: &Value) -> String {
        match value {
            Value::String(text) => format!("{text}\n"),
            Value::Struct(record) if value.numel() == 1 => self.fields(
                &record.fields().map(|(name, column)| (name.to_owned(), column[0].clone())).collect::<Vec<_>>(),
            ),
            Value::Struct(record) => {
                let names: String = record.names().map(|name| format!("    {name}\n")).collect();
                format!("  {} struct array with fields:\n\n{names}", size_text(record.dims()))
            }
            Value::Cell(cell) => {
                let items: Vec<_> =
                    cell.items().iter().map(|item| format!("    {{{}}}", self.summary(item, true))).collect();
                pages(cell.dims(), &aligned(items, cell.dims().rows()))
            }
            Value::Object(_) if let Ok((dims, texts)) = Strings::spell(value) => {
                pages(&dims, &texts.iter().map(|text| format!("    \"{text}\"")).collect::<Vec<_>>())
            }
            Value::Object(_) => match value.as_object::<FunctionHandle>() {
                Some(handle) => format!("    {}\n", handle_text(handle)),
                None => {
                    format!("  {} with properties:\n\n{}", value.class_name(), self.fields(&objects::properties(value)))
                }
            },
            _ => value.to_array().map(|array| self.array(&array)).unwrap_or_default(),
        }
    }

    fn fields(self, fields: &[(String, Value)]) -> String {
        let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0) + 4;
        fields.iter().map(|(name, value)| format!("{name:>width$}: {}\n", self.summary(value, false))).collect()
    }

    /// One line for a value inside a struct or, with numbers always in brackets, a cell.
    fn summary(self, value: &Value, in_cell: bool) -> String {
        let described = format!("{} {}", size_text(value.dims()), value.class_name());
        match (value, value.as_text(), value.as_object(), value.to_array()) {
            (_, _, Some(handle), _) => handle_text(handle),
            (Value::String(text), ..) => format!("\"{text}\""),
            (_, Some(text), ..) if !(in_cell && text.is_empty()) => format!("'{text}'"),
            (.., Ok(array)) if array.dims().rows() == 1 && (1..=10).contains(&array.numel()) => {
                let alone = |number| Value::number(array.class(), number);
                let texts: Vec<_> = array.numbers().map(|number| self.body(&alone(number)).trim().to_owned()).collect();
                if in_cell || texts.len() > 1 { format!("[{}]", texts.join(" ")) } else { texts.concat() }
            }
            _ if in_cell => described,
            (Value::Cell(cell), ..) if cell.items().len() == 1 => {
                format!("{{{}}}", self.summary(&cell.items()[0], true))
            }
            (Value::Cell(_), ..) => format!("{{{described}}}"),
            _ if value.dims().is_null() => "[]".to_owned(),
            _ => format!("[{described}]"),
        }
    }

    fn array(self, array: &Array) -> String {
        if array.class() == Class::Char {
            let units = array.elements::<u16>();
            return match array.dims()[..] {
                [1, _] => String::from_utf16_lossy(&units) + "\n",
                _ => pages(array.dims(), &units.chunks(1).map(String::from_utf16_lossy).collect::<Vec<_>>()),
            };
        }
        let (scale, cells) = self.cells(array);
        let factor = if scale == 0 { String::new() } else { format!("   1.0e{scale:+03} *\n\n") };
        factor + &pages(array.dims(), &cells)
    }

    /// The power of ten that was taken out of all elements, and the padded text of each.
    fn cells(self, array: &Array) -> (i32, Vec<String>) {
        if !array.class().is_float() {
            let digits: Vec<_> = array.numbers().map(|number| number.to_int().to_string()).collect();
            let width = digits.iter().map(String::len).max().unwrap_or(0) + 3;
            return (0, digits.iter().map(|text| format!("{text:>width$}")).collect());
        }
        let parts = || array.numbers().map(Number::to_complex).flat_map(|z| [z.re, z.im]).filter(|x| x.is_finite());
        let largest = parts().fold(0.0, |largest: f64, x| largest.max(x.abs()));
        let decimals: usize = match (self.long, array.class()) {
            (false, _) => 4,
            (true, Class::Single) => 7,
            (true, _) => 15,
        };
        let is_plain = largest == 0.0 || (1e-3..if self.long { 1e2 } else { 1e3 }).contains(&largest);
        let fixed_width = decimals + if self.long { 5 } else { 6 };
        let (scale, width, format) = if !array.is_complex() && largest < 1e9 && parts().all(|x| x.fract() == 0.0) {
            (0, if largest < 1e3 { 6 } else { 12 }, "%.0f".to_owned())
        } else if self.general {
            (0, decimals + 9, format!("%.{}g", (decimals + 1).min(15)))
        } else if is_plain {
            (0, fixed_width, format!("%.{decimals}f"))
        } else if array.numel() == 1 {
            (0, decimals + if self.long { 11 } else { 9 }, format!("%.{decimals}e"))
        } else {
            (
                (largest.log10().floor() as i32 + i32::from(largest < 1.0)).max(-307),
                fixed_width,
                format!("%.{decimals}f"),
            )
        };
        let part = |x: f64| match x {
            0.0 if !array.is_complex() => "0".to_owned(),
            _ if x.is_finite() => super::sprintf(&format, &[(x / 10f64.powi(scale)).into()]).unwrap_or_default(),
            _ => x.to_string().replace("inf", "Inf"),
        };
        let cell = |number| match number {
            Number::Complex(z) => {
                format!("{:>1$} {2} {3}i", part(z.re), width - 1, if z.im < 0.0 { '-' } else { '+' }, part(z.im.abs()))
            }
            _ => format!("{:>width$}", part(number.to_f64())),
        };
        (scale, array.numbers().map(cell).collect())
    }
}

/// How the heading of each page of an N-D array starts.
const PAGE: &str = "(:,:,";

fn size_text(dims: &Dims) -> String {
    dims.to_string().replace('x', "×")
}

fn noun(value: &Value) -> &'static str {
    match value.dims()[..] {
        _ if !value.class().is_some_and(Class::is_numeric) => "array",
        [1, _] => "row vector",
        [_, 1] => "column vector",
        [_, _] => "matrix",
        _ => "array",
    }
}

fn handle_text(handle: &FunctionHandle) -> String {
    format!("@{}", handle.to_string().trim_start_matches('@'))
}

/// Pads the texts of each column to one width, inside their closing brace.
fn aligned(mut cells: Vec<String>, rows: usize) -> Vec<String> {
    for column in cells.chunks_mut(rows.max(1)) {
        let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        column.iter_mut().for_each(|cell| cell.insert_str(cell.len() - 1, &" ".repeat(width - cell.chars().count())));
    }
    cells
}

/// Lays out the texts of an array's elements, with a heading for each page when it has several.
fn pages(dims: &Dims, cells: &[String]) -> String {
    let mut text = String::new();
    for (number, page) in cells.chunks((dims.rows() * dims.cols()).max(1)).enumerate() {
        if dims.len() > 2 {
            let index = |dim: usize| (number / dims[2..dim].iter().product::<usize>() % dims[dim] + 1).to_string();
            text += &format!("{PAGE}{}) =\n\n", (2..dims.len()).map(index).collect::<Vec<_>>().join(","));
        }
        for row in 0..dims.rows() {
            text.extend(page.iter().skip(row).step_by(dims.rows()).map(String::as_str).chain(["\n"]));
        }
        text += if dims.len() > 2 { "\n" } else { "" };
    }
    text
}
