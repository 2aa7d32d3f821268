//! The refusals that both the screen and the specialiser make.

use mat2cuda_syntax::{Diagnostic, Span};

pub const SCRIPTS_ONLY_HINT: &str =
    "call it in the test script and pass its result in, or guard it with `if coder.target('MATLAB')`";

pub fn try_statement(statement: Span) -> Diagnostic {
    Diagnostic::error(Span { end: statement.start + 3, ..statement }, "`try` cannot be compiled")
        .hint("test for the fault with `if`, or catch it in the caller")
}

pub fn script(span: Span, name: &str) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` is a script, which cannot be compiled")).hint("make it a function")
}

pub fn unknown_function(span: Span, name: &str) -> Diagnostic {
    match mat2cuda_eval::refusal(name.split('.').next().unwrap_or(name)) {
        Some(refusal) => Diagnostic { hint: refusal.hint.clone(), ..Diagnostic::error(span, &refusal.message) },
        None => Diagnostic::error(span, format!("`{name}` is neither a variable nor a function that can be compiled"))
            .hint(format!("check the spelling; if it is a function of yours, put `{name}.m` beside this file")),
    }
}
