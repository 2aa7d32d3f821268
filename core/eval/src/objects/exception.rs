//! `MException`.

use mat2cuda_array::{CellArray, Object, StructArray, Value};
use mat2cuda_syntax::Span;

use crate::{Error, Resolver};

#[derive(Debug)]
pub struct Exception {
    pub error: Error,
    stack: Value,
}

impl Exception {
    pub fn value(error: Error, resolver: &Resolver) -> Value {
        let spans: Vec<Span> = error.span.into_iter().chain(error.trace.iter().map(|call| call.span)).collect();
        let mut stack = StructArray::new([spans.len(), 1]);
        ["file", "name", "line"].into_iter().for_each(|field| _ = stack.field_mut(field));
        for (position, span) in spans.into_iter().enumerate() {
            let source = resolver.source(span.file);
            let function = source.tree.functions.iter().find(|function| function.span.contains(span));
            let script = source.path.file_stem().unwrap_or_default().to_string_lossy();
            stack.field_mut("file")[position] = Value::text(&source.path.to_string_lossy());
            stack.field_mut("name")[position] = Value::text(function.map_or(&*script, |function| &function.name.text));
            stack.field_mut("line")[position] = source.line_column(span.start).0.into();
        }
        Value::object(Self { error, stack: stack.into() })
    }

    pub fn properties(&self) -> Vec<(String, Value)> {
        vec![
            ("identifier".into(), Value::text(&self.error.identifier)),
            ("message".into(), Value::text(&self.error.message)),
            ("cause".into(), CellArray::new([0, 0], Vec::new()).into()),
            ("stack".into(), self.stack.clone()),
        ]
    }
}

impl Object for Exception {
    fn class_name(&self) -> &str {
        "MException"
    }
}
