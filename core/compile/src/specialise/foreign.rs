//! `coder.ceval`: calls of the user's own C++, on the host or in a thread of a kernel.

use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::{Expr, ExprKind, Target};

use super::value::{Array, Data, Value};
use super::{Result, Specialiser};
use crate::ir::{Operand, Passing, Routine, ThreadPassing, Ty, Val};

/// The most elements of a variable that a thread copies for a device function to write.
const MOST_COPIED: usize = 64;

impl Specialiser<'_> {
    /// The values of a statement's expression. It may be a `coder.ceval`, whose result takes its class from `target`.
    pub(super) fn statement_values(
        &mut self,
        expr: &Expr,
        nargout: usize,
        target: Option<&Target>,
    ) -> Result<Vec<Value>> {
        let Some((_, span, mut exprs)) = expr.as_call().filter(|(name, ..)| *name == ["coder", "ceval"]) else {
            return self.values(expr, nargout);
        };
        self.locate(span);
        self.ir.calls_foreign_code = true;
        let (name, in_thread) = self.foreign_name(&mut exprs)?;
        let result = if nargout == 0 { None } else { Some(self.foreign_result(target)) };
        if in_thread {
            return self.call_in_thread(name, exprs, result, span);
        }
        let (mut passing, mut args, mut outs, mut written) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for expr in exprs {
            let (how, value, variable) = self.foreign_argument(expr)?;
            let array = self.in_one_class(&value, "an argument of `coder.ceval`")?;
            let text = self.known_elements(&array).and_then(|known| known.to_text()).filter(|_| variable.is_none());
            args.push(match (text, how) {
                (Some(text), _) => Operand::Text(text.trim_end_matches('\0').encode_utf16().collect()),
                (_, Passing::Value) if self.is_scalar(&array) => Operand::Scalar(self.first_element(&array)),
                _ => Operand::Array(self.stored(&array)?),
            });
            passing.push(how);
            if let Some(variable) = variable {
                let changed = self.ir.array(array.ty);
                outs.push(Operand::Array(changed));
                written.push((variable, self.array(array.ty, array.dims.clone(), Data::Stored(changed))));
            }
        }
        self.locate(span);
        let result = result.transpose()?.map(|ty| self.ir.graph.pin(ty));
        outs.extend(result.map(Operand::Scalar));
        self.call_routine(Routine::Foreign(name, passing), outs, args);
        written.into_iter().try_for_each(|(variable, array)| self.bind(variable, array.into()))?;
        Ok(result.map(|result| self.scalar(result).into()).into_iter().collect())
    }

    /// `-gpudevicefcn`
    fn call_in_thread(
        &mut self,
        name: String,
        exprs: &[Expr],
        result: Option<Result<Ty>>,
        span: Span,
    ) -> Result<Vec<Value>> {
        let (mut passing, mut args, mut outs, mut written) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for expr in exprs {
            let (how, value, variable) = self.foreign_argument(expr)?;
            let array = self.array_of(&value)?;
            match self.fixed_numel(&array.dims).filter(|count| (1..=MOST_COPIED).contains(count)) {
                Some(1) if how == Passing::Value => {
                    args.push(Operand::Scalar(self.typed_element(&array, 0)));
                    passing.push(ThreadPassing::Whole);
                }
                Some(count) => {
                    args.extend((0..count).map(|k| Operand::Scalar(self.typed_element(&array, k))));
                    passing.push(ThreadPassing::Elements { count, written: variable.is_some() });
                    if let Some(variable) = variable {
                        let elements: Vec<_> = (0..count).map(|_| self.ir.graph.pin(stored_type(array.ty))).collect();
                        outs.extend(elements.iter().copied().map(Operand::Scalar));
                        let data = Data::Elements(elements.into());
                        written.push((variable, self.array(stored_type(array.ty), array.dims.clone(), data)));
                    }
                }
                None if variable.is_some() => {
                    let message = format!(
                        "a device function can write a variable of at most {MOST_COPIED} elements, of fixed size"
                    );
                    return Err(self.refusal(message, "let it write a small variable, and assign that to the array"));
                }
                None => {
                    args.push(Operand::Array(self.stored(&array)?));
                    passing.push(ThreadPassing::Whole);
                }
            }
        }
        self.locate(span);
        let result = result.transpose()?.map(|ty| self.ir.graph.pin(ty));
        outs.extend(result.map(Operand::Scalar));
        if outs.is_empty() {
            let hint = "assign its result, or pass a variable as `coder.wref(x)`";
            return Err(self.refusal(format!("nothing comes back from the device function `{name}`"), hint));
        }
        self.call_routine(Routine::InThread(name, passing), outs, args);
        written.into_iter().try_for_each(|(variable, array)| self.bind(variable, array.into()))?;
        Ok(result.map(|result| self.scalar(result).into()).into_iter().collect())
    }

    /// An element in its MATLAB class, though it may be known to be a whole number.
    fn typed_element(&mut self, array: &Array, position: usize) -> Val {
        let element = self.element_at(array, position);
        self.ir.graph.cast(element, stored_type(array.ty))
    }

    /// Takes the options and the function's name from the front of the arguments. Says whether it runs on the device.
    fn foreign_name(&mut self, exprs: &mut &[Expr]) -> Result<(String, bool)> {
        let mut in_thread = false;
        loop {
            match self.next_text(exprs)?.as_str() {
                "-gpudevicefcn" => in_thread = true,
                "-global" | "-gpuhostfcn" | "-layout:any" | "-layout:columnMajor" => {}
                "-headerfile" => {
                    let header = self.next_text(exprs)?;
                    self.include(&header)?;
                }
                option if option.starts_with('-') => {
                    return Err(self.refusal(format!("`coder.ceval` does not support {option}"), "remove the option"));
                }
                name if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c)) => {
                    return Ok((name.trim_start_matches(':').to_owned(), in_thread));
                }
                name => return Err(self.refusal(format!("`{name}` is not the name of a C++ function"), "")),
            }
        }
    }

    fn next_text(&mut self, exprs: &mut &[Expr]) -> Result<String> {
        let Some(expr) = exprs.split_off_first() else {
            return Err(self.refusal("`coder.ceval` names no function", ""));
        };
        let value = self.value(expr)?;
        self.known_text(&value, "the function of `coder.ceval`")
    }

    /// How an argument is passed, its value, and the variable that the callee may write through it.
    fn foreign_argument<'e>(&mut self, expr: &'e Expr) -> Result<(Passing, Value, Option<&'e str>)> {
        let call = expr.as_call();
        let Some((["coder", kind @ ("rref" | "wref" | "ref")], [referred, options @ ..])) =
            call.as_ref().map(|(name, _, args)| (&name[..], *args))
        else {
            return Ok((Passing::Value, self.value(expr)?, None));
        };
        let on_device = !options.is_empty() && self.next_text(&mut &options[..])?.eq_ignore_ascii_case("gpu");
        // In C a reference to one element reaches its neighbours too, which a copy of it would not.
        let variable = match &referred.kind {
            ExprKind::Name(name) => Some(name.as_str()).filter(|_| *kind != "rref"),
            ExprKind::Postfix { .. } => {
                return Err(
                    self.refusal(format!("`coder.{kind}` takes a whole variable"), "pass the array, and an offset")
                );
            }
            _ => None,
        };
        let passing = if variable.is_some() { Passing::Write { on_device } } else { Passing::Read { on_device } };
        Ok((passing, self.value(referred)?, variable))
    }

    fn foreign_result(&mut self, target: Option<&Target>) -> Result<Ty> {
        match target.and_then(|target| self.binding(&target.name.text)) {
            Some(Value::Array(array)) => Ok(stored_type(array.ty)),
            _ => Err(self.refusal("the class of this result is unknown", "assign it first, as in `y = int32(0);`")),
        }
    }

    /// `coder.cinclude`
    pub(super) fn include(&mut self, header: &str) -> Result<()> {
        let system = header.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let name = system.unwrap_or(header.trim_matches('"'));
        if name.is_empty() || name.contains(|c: char| c.is_control() || "\"<>\\".contains(c)) {
            return Err(self.refusal(format!("`{header}` is not the name of a header"), ""));
        }
        let spelt = if system.is_some() { header.to_owned() } else { format!("\"{name}\"") };
        self.ir.calls_foreign_code = true;
        self.ir.headers.extend((!self.ir.headers.contains(&spelt)).then_some(spelt));
        Ok(())
    }
}

fn stored_type(ty: Ty) -> Ty {
    Ty::Num(ty.class(), ty.is_complex())
}
