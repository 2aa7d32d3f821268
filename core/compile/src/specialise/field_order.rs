//! A struct has one order of fields, whichever path made them. Where the program can see that order, a path that
//! would give another is an error.

use std::collections::HashSet;

use super::value::{Shape, Value};
use super::{Result, Specialiser};
use crate::ir::Val;

/// Both are names of fields.
#[derive(Default)]
pub(super) struct FieldOrder {
    seen: HashSet<String>,
    /// Those that some path puts elsewhere, with no check.
    unchecked: HashSet<String>,
}

impl Specialiser<'_> {
    /// Notes that the code in hand depends on the order of a struct's fields.
    pub(super) fn see_field_order(&mut self, value: &Value) {
        for name in value.field_names().unwrap_or_default() {
            self.widened |= self.field_order.unchecked.remove(name);
            self.field_order.seen.insert(name.clone());
        }
    }

    /// For a struct that is about to get this shape.
    pub(super) fn check_field_order(&mut self, shape: &Shape, value: &Value) -> Result<()> {
        let (Shape::Struct(names) | Shape::Records(names), Some(own)) = (shape, value.field_names()) else {
            return Ok(());
        };
        let place = |name: &String| names.iter().position(|other| other == name);
        let Some(pair) = own.windows(2).find(|pair| place(&pair[0]) > place(&pair[1])) else { return Ok(()) };
        let always = self.ir.graph.truth(true);
        self.check_place(&pair[1], always)
    }

    /// For an assignment to the first of `fields`. If that creates it, MATLAB puts it after the others.
    pub(super) fn check_field_creation(&mut self, name: &str, fields: &[Value]) -> Result<()> {
        let each: Vec<_> = fields.iter().map(|field| self.presence(Some(field))).collect();
        let graph = &mut self.ir.graph;
        let (is_new, has_later) = (graph.not(each[0]), graph.any(&each[1..]));
        let is_misplaced = graph.and(is_new, has_later);
        self.check_place(name, is_misplaced)
    }

    fn check_place(&mut self, name: &str, is_misplaced: Val) -> Result<()> {
        if self.ir.graph.as_bool(is_misplaced) == Some(false) {
            return Ok(());
        } else if !self.field_order.seen.contains(name) {
            self.field_order.unchecked.insert(name.to_owned());
            return Ok(());
        }
        let message = format!(
            "the field `{name}` comes in another order here than on another path, and the code uses that order; give \
             the struct all its fields first, with `struct`"
        );
        let is_in_place = self.ir.graph.not(is_misplaced);
        // The path goes on at compile time, since others are merging with it.
        super::emit::reached(self.check(is_in_place, "mat2cuda:fieldOrder", &message, &[])).map(drop)
    }
}
