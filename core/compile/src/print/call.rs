//! Calls of the runtime, of cuBLAS and of the program's own functions.

use mat2cuda_array::Class;

use super::Printer;
use super::expression::{Code, quoted, quoted_utf16};
use super::names::type_name;
use crate::ir::{Call, Operand, Passing, Routine, ThreadPassing, Ty, Val};

impl Printer<'_, '_> {
    pub(super) fn operand(&mut self, operand: &Operand) -> String {
        match operand {
            Operand::Scalar(val) => self.text(*val),
            Operand::Array(array) => self.locs[array].clone(),
            Operand::Tensor(array, dims) => {
                let dims: Vec<_> = dims.iter().map(|&dim| self.text(dim)).collect();
                format!("rt::tensor({}, {})", self.locs[array], dims.join(", "))
            }
            Operand::Text(text) => quoted_utf16(text),
            Operand::Omitted => "nullptr".to_owned(),
        }
    }

    pub(super) fn call(&mut self, call: &Call) {
        self.file.libraries.extend(call.routine.library());
        if let (Routine::Product(letters), [result], [a, b, sizes @ ..]) =
            (&call.routine, &call.outs[..], &call.args[..])
        {
            return self.product(*letters, [result, a, b], sizes);
        }
        let args: Vec<_> = call.args.iter().map(|arg| self.operand(arg)).collect();
        let line = match (&call.routine, call.outs.first()) {
            (Routine::Pure(name) | Routine::Effect(name), out) => {
                let text = format!("rt::{name}({})", args.join(", "));
                match out {
                    Some(Operand::Scalar(val)) => return drop(self.define(*val, &text, "")),
                    Some(out) => format!("{} = {text};", self.operand(out)),
                    None => format!("{text};"),
                }
            }
            (Routine::Raise(id), _) => {
                format!("rt::raise_text(sites[{}], {});", self.file.site(self.origin, id, ""), args[0])
            }
            (Routine::Function { name, .. }, _) => {
                let outs = self.outputs(call);
                self.line(format!("matlab::{name}({});", [&args[..], &outs].concat().join(", ")));
                for (array, out) in call.outs.iter().zip(outs).filter_map(|(own, out)| Some((own.array()?, out))) {
                    self.line(format!("{} = std::move({out}.data);", self.locs[&array]));
                }
                return;
            }
            (Routine::Instead(name), _) => {
                let moved = |(arg, text): (&Operand, String)| match arg {
                    Operand::Tensor(array, _) => format!("std::move({})", self.locs[array].trim_end_matches(".data")),
                    _ => text,
                };
                let args: Vec<_> = call.args.iter().zip(args).map(moved).chain(self.results.clone()).collect();
                return self.wrapped(&format!("return {name}({});", args.join(", ")));
            }
            (Routine::Device(name), _) => {
                let mut outs = self.outputs(call);
                if name == "sort" && call.outs[1] != Operand::Omitted {
                    outs[1].insert(0, '&');
                }
                format!("rt::{name}({});", [outs, args].concat().join(", "))
            }
            (Routine::Foreign(name, passing), _) => return self.foreign(name, passing, call),
            (Routine::InThread(name, passing), _) => return self.in_thread(name, passing, call, &args),
            (Routine::Product(_), _) => unreachable!("a product has one result and two factors"),
        };
        self.line(line);
    }

    fn foreign(&mut self, name: &str, passing: &[Passing], call: &Call) {
        let (mut outs, mut args, mut uses_device) = (call.outs.iter(), Vec::new(), false);
        for (arg, &how) in call.args.iter().zip(passing) {
            let text = self.operand(arg);
            let on_device = matches!(how, Passing::Read { on_device: true } | Passing::Write { on_device: true });
            let side = if on_device { "device" } else { "host" };
            let mut passed = match (arg, how) {
                (Operand::Text(units), _) => quoted(&String::from_utf16_lossy(units)),
                (Operand::Scalar(_), _) => text,
                (_, Passing::Value | Passing::Read { .. }) => format!("{text}.{side}()"),
                (_, Passing::Write { .. }) => {
                    let changed = self.operand(outs.next().expect("an output for each written argument"));
                    self.line(format!("{changed} = {text};"));
                    format!("{changed}.{side}_write()")
                }
            };
            if on_device {
                let pointer = self.names.fresh("on_device");
                self.line(format!("const auto {pointer} = {passed};"));
                (passed, uses_device) = (pointer, true);
            }
            args.push(passed);
        }
        // The callee knows nothing of our stream, and must not see the results of a kernel that failed.
        self.line(format!("rt::{}();", if uses_device { "synchronize" } else { "raise_pending_fault" }));
        let text = format!("::{name}({})", args.join(", "));
        match outs.next() {
            Some(Operand::Scalar(result)) => drop(self.define(*result, &text, "")),
            _ => self.line(format!("{text};")),
        }
        if uses_device {
            self.line("rt::check(cudaDeviceSynchronize());");
        }
    }

    /// `texts` are those of the call's arguments.
    fn in_thread(&mut self, name: &str, passing: &[ThreadPassing], call: &Call, texts: &[String]) {
        let (mut next, mut args, mut results) = (0, Vec::new(), Vec::new());
        for &how in passing {
            let (ThreadPassing::Elements { count, written }, Operand::Scalar(first)) = (how, &call.args[next]) else {
                args.push(texts[next].clone());
                next += 1;
                continue;
            };
            let copy = self.names.fresh("passed");
            self.wrapped(&format!("{} {copy}[] = {{{}}};", self.type_of(*first), texts[next..next + count].join(", ")));
            results.extend((0..count).filter(|_| written).map(|k| format!("{copy}[{k}]")));
            args.push(copy);
            next += count;
        }
        let text = format!("::{name}({})", args.join(", "));
        let outs: Vec<_> = call.outs.iter().flat_map(|out| out.clone().vals().to_vec()).collect();
        match outs.get(results.len()) {
            Some(&result) => drop(self.define(result, &text, "")),
            None => self.line(format!("{text};")),
        }
        outs.into_iter().zip(results).for_each(|(out, element)| self.bind(out, Code::atom(element)));
    }

    /// Declares what the callee fills in.
    fn outputs(&mut self, call: &Call) -> Vec<String> {
        let output = |out: &Operand| match out {
            Operand::Scalar(_) | Operand::Tensor(..) => {
                let own = out.array().map(|array| (array, self.locs[&array].clone()));
                let declaration = self.parameter(out);
                self.locs.extend(own);
                self.line(format!("{declaration}{{}};"));
                declaration.rsplit(' ').next().unwrap_or_default().to_owned()
            }
            _ => self.operand(out),
        };
        call.outs.iter().map(output).collect()
    }

    fn product(&mut self, letters: [char; 2], arrays: [&Operand; 3], sizes: &[Operand]) {
        let ty = arrays[0].array().map_or(Ty::DOUBLE, |array| self.file.ir[array].ty);
        let arrays = arrays.map(|array| self.operand(array)).join(", ");
        let sizes = sizes.iter().flat_map(|size| size.clone().vals().to_vec());
        let sizes = sizes.zip(["m", "k", "n", "pages", "stride", "stride"]);
        let sizes: Vec<_> = sizes.map(|(size, name)| self.capturable(size, name)).collect();
        let (m, k, n) = (&sizes[0], &sizes[1], &sizes[2]);
        let (letter, element) = match (ty.class(), ty.is_complex()) {
            (Class::Double, false) => ('D', type_name(ty)),
            (_, false) => ('S', type_name(ty)),
            (Class::Double, true) => ('Z', "cuDoubleComplex".to_owned()),
            (_, true) => ('C', "cuComplex".to_owned()),
        };
        // A batch has its count, and the distances between the matrices of each factor.
        let (form, [next_a, next_b, next_c]) = match &sizes[3..] {
            [count, a, b] => ("StridedBatched", [format!(", {a}"), format!(", {b}"), format!(", {m} * {n}, {count}")]),
            _ => Default::default(),
        };
        let count = sizes.get(3).map_or("1", String::as_str);
        let (lead_a, lead_b) = (if letters[0] == 'N' { m } else { k }, if letters[1] == 'N' { k } else { n });
        self.names.open();
        let [blas, a, b, c, one, zero] = ["blas", "a", "b", "c", "one", "zero"].map(|name| self.names.fresh(name));
        let gemm = format!("[=](auto {blas}, auto {a}, auto {b}, auto {c})");
        self.defining(&format!("rt::multiply<{element}>({arrays}, {m}, {k}, {n}, {count}, {gemm}"), |this| {
            this.line(format!("const {element} {one}{{1}}, {zero}{{0}};"));
            this.wrapped(&format!(
                "return cublas{letter}gemm{form}({blas}, CUBLAS_OP_{}, CUBLAS_OP_{}, {m}, {n}, {k}, &{one}, \
                 {a}, {lead_a}{next_a}, {b}, {lead_b}{next_b}, &{zero}, {c}, {m}{next_c});",
                letters[0], letters[1]
            ));
        });
        self.names.close();
        self.lines.last_mut().into_iter().for_each(|line| line.0.push_str(");"));
    }

    /// A size as a literal, or as an `int` of its own.
    fn capturable(&mut self, size: Val, name: &str) -> String {
        let text = self.offset(size);
        if self.file.ir.graph.as_int(size).is_some() {
            return text;
        }
        let name = self.names.fresh(name);
        self.line(format!("const int {name} = {text};"));
        name
    }
}
