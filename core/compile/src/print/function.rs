//! Host functions: their parameters and results.

use super::expression::Code;
use super::names::type_name;
use super::{File, Lines, Printer};
use crate::ir::{Function, Operand};

impl File<'_> {
    /// The function's header, and its definition.
    pub(super) fn function(&mut self, function: &Function) -> (String, Lines) {
        let lasting = self.lasting.clone();
        let mut printer = Printer::new(self, &function.body, function.origin);
        printer.locs.extend(lasting);
        let mut params: Vec<_> = function.params.iter().map(|param| printer.parameter(param)).collect();
        for (name, ty, scalar) in &function.results {
            let name = printer.names.fresh(&format!("{name}_out"));
            params.push(if *scalar {
                format!("{}& {name}", type_name(*ty))
            } else {
                format!("rt::Tensor<{}>& {name}", type_name(*ty))
            });
            printer.results.push(name);
        }
        let header = format!("static void {}({})", function.name, params.join(", "));
        printer.defining(&header, |this| {
            if function.recursive {
                let site =
                    this.file.site(function.origin, "MATLAB:recursionLimit", "recursion is deeper than %g calls");
                let name = this.names.fresh("depth");
                this.line(format!("const rt::Recursion {name}(sites[{site}]);"));
            }
            this.block(&function.body)
        });
        (header, printer.lines)
    }
}

impl Printer<'_, '_> {
    /// Declares an input, or a result that a called function fills in.
    pub(super) fn parameter(&mut self, param: &Operand) -> String {
        match param {
            Operand::Tensor(array, dims) => {
                let info = self.file.ir[*array].clone();
                let name = self.names.fresh(info.name.as_deref().unwrap_or("array"));
                self.locs.insert(*array, format!("{name}.data"));
                for (k, &dim) in dims.iter().enumerate() {
                    self.bind(dim, Code::atom(format!("{name}.size[{k}]")));
                    self.file
                        .ir
                        .graph
                        .set_name(dim, &format!("{name}_{}", ["rows", "cols"].get(k).unwrap_or(&"pages")));
                }
                format!("rt::Tensor<{}> {name}", type_name(info.ty))
            }
            Operand::Scalar(val) => {
                let name = self.name_for(*val, "");
                self.bind(*val, Code::atom(&name));
                format!("{} {name}", self.type_of(*val))
            }
            _ => unreachable!("functions exchange scalars and tensors"),
        }
    }

    pub(super) fn give_results(&mut self, operands: &[Operand]) {
        for (name, operand) in self.results.clone().into_iter().zip(operands) {
            let value = self.operand(operand);
            self.line(format!("{name} = {value};"));
        }
        if self.depth > 1 {
            self.line("return;");
        }
    }
}
