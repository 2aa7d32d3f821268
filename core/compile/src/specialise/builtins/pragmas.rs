//! The `coder.*` functions that speak to the compiler.

use super::{Invocation, Row, one};
use crate::ir::Advice;
use crate::specialise::value::Value;
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    ("coder.gpu.kernelfun coder.gpu.constantMemory coder.gpu.persistentMemory coder.inline", 0, |_, _| Ok(Vec::new())),
    ("coder.gpu.kernel", 0, kernel),
    ("coder.extrinsic", 0, |this, call| {
        let names: Vec<_> = call.args.iter().filter_map(|arg| this.known(arg)?.as_text()).collect();
        this.extrinsic.extend(names);
        Ok(Vec::new())
    }),
    ("coder.cinclude", 1, |this, call| {
        let header = this.known_text(&call.args[0], "the argument of `coder.cinclude`")?;
        this.include(&header).map(|()| Vec::new())
    }),
    ("coder.ceval coder.ref coder.rref coder.wref", 0, |this, call| {
        let hint = "write a statement of the form `y = coder.ceval('f', x, coder.ref(z));`";
        Err(this.refusal(format!("`{}` cannot stand here", call.name), hint))
    }),
    ("coder.gpu.nokernel", 0, |this, _| {
        this.advice.advice = Advice::NoKernel;
        Ok(Vec::new())
    }),
    ("coder.gpu.iterations", 1, |this, call| {
        this.advice.trips =
            this.known_counts(&call.args[0], "the argument of `coder.gpu.iterations`")?.first().copied();
        Ok(Vec::new())
    }),
    ("coder.gpu.internal.isGpuEnabled", 0, |this, _| one(this.logical(true))),
    // The fill is dropped wherever it is proven to be overwritten, with this pragma or without.
    ("coder.nullcopy", 1, |_, call| one(call.args[0].clone())),
    ("coder.const", 1, |this, call| match call.args[0].class_name() {
        "function_handle" => this.call_value(&call.args[0], call.args[1..].to_vec(), call.nargout),
        _ => one(call.args[0].clone()),
    }),
    ("m2c.load", 1, |this, call| {
        let words = call.args.iter().map(|arg| this.known_text(arg, "each argument of `coder.load`"));
        let mut words = words.collect::<Result<Vec<_>>>()?;
        let file = words.remove(0);
        words.retain(|word| word != "-mat");
        match this.resolver.load_data(&file, &words) {
            Ok(variables) => one(this.constant(&variables)),
            Err(cause) => {
                Err(this.refusal(format!("`{file}` cannot be loaded: {cause}"), "put a MAT-file beside the function"))
            }
        }
    }),
    // The structs of generated code are numbered.
    ("coder.cstructname", 2, |_, call| Ok(call.args.iter().take(call.nargout).cloned().collect())),
    ("coder.unroll", 0, unroll),
    ("coder.varsize", 1, |this, call| {
        for name in call.args.iter().filter_map(|arg| this.known(arg)?.as_text()).collect::<Vec<_>>() {
            this.frame_mut().growable.insert(name.split('.').next().unwrap_or_default().to_owned());
        }
        Ok(Vec::new())
    }),
    ("coder.target", 0, |this, call| match call.args.first() {
        Some(target) => {
            let generated = this.known_text(target, "the argument of `coder.target`")?.eq_ignore_ascii_case("rtw");
            one(this.logical(generated))
        }
        None => one(this.text("rtw")),
    }),
];

/// The launch sizes are left to the compiler, which knows the work better; the name is kept.
fn kernel(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    this.advice.advice = Advice::Kernel;
    this.advice.kernel_name = call.args.get(3).map(|name| this.known_text(name, "a kernel's name")).transpose()?;
    Ok(Vec::new())
}

fn unroll(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let flag = if call.nargout == 0 { call.args.first() } else { call.args.get(1) };
    this.unroll_next = Some(flag.and_then(|flag| this.known(flag)).is_none_or(|flag| flag.is_true() == Ok(true)));
    Ok(call.args.iter().take(call.nargout).cloned().collect())
}
