//! Printing and formatting.

use mat2cuda_array::reshape;

use super::call::{Call, MANY, Native, effect, none, one, pure, text_like};
use crate::text::sprintf;
use crate::{Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("sprintf", 1..=MANY, |call| {
        let text = text_like(&call.args[0], &sprintf(&call.text(0)?, &call.args[1..])?);
        one(if text.is_empty() { reshape(text, [1, 0])? } else { text })
    }),
    effect("fprintf", 1..=MANY, fprintf),
    effect("disp", 1..=1, disp),
    effect("display", 1..=1, disp),
];

fn disp(this: &mut Interpreter, call: Call) -> Result<Values> {
    this.print(&this.session.style.body(&call.args[0]));
    none()
}

fn fprintf(this: &mut Interpreter, call: Call) -> Result<Values> {
    let names_file = call.args.len() > 1 && call.args[0].as_text().is_none();
    let (file, call) = if names_file { (call.number(0)?, call.skip(1)) } else { (1.0, call) };
    let text = sprintf(&call.text(0)?, &call.args[1..])?;
    super::files::streams::write(this, file, text.as_bytes())?;
    call.if_wanted(text.len())
}
