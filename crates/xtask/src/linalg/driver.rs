//! A function that makes the calls, and prints the sizes and the bits of each result.

use std::fmt::Write;

use anyhow::{Context, Result};

use super::call::{Call, Tensor};

/// The module `lowered`, with the function `@driver` added.
pub(super) fn program(lowered: &str, calls: &[Call]) -> Result<String> {
    let open = lowered.trim_end().strip_suffix('}').context("the text does not end with its module")?;
    let mut driver = Driver { text: open.to_owned(), count: 0 };
    driver.text += "func.func private @printU64(i64)\nfunc.func private @printNewline()\nfunc.func @driver() {\n";
    calls.iter().try_for_each(|call| driver.call(call))?;
    Ok(driver.text + "return\n}\n}\n")
}

struct Driver {
    text: String,
    count: usize,
}

impl Driver {
    fn call(&mut self, call: &Call) -> Result<()> {
        let arguments = call.arguments.iter().map(|Tensor { declared, ty, literal, .. }| {
            let constant = self.define(&format!("arith.constant {literal}"));
            self.define(&format!("tensor.cast {constant} : {ty} to {declared}"))
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let results: Vec<String> = call.results.iter().map(|_| self.name()).collect();
        let types = |all: &[Tensor]| all.iter().map(|tensor| &*tensor.declared).collect::<Vec<_>>().join(", ");
        let (inputs, outputs, function) = (types(&call.arguments), types(&call.results), &call.function);
        writeln!(self.text, "{} = func.call @{function}({arguments}) : ({inputs}) -> ({outputs})", results.join(", "))?;
        results.iter().zip(&call.results).try_for_each(|(name, tensor)| self.print_tensor(name, tensor))
    }

    fn print_tensor(&mut self, name: &str, tensor: &Tensor) -> Result<()> {
        let Tensor { declared, shape, scalar, width, .. } = tensor;
        for axis in 0..shape.len() {
            let axis = self.define(&format!("arith.constant {axis} : index"));
            let size = self.define(&format!("tensor.dim {name}, {axis} : {declared}"));
            self.print(&format!("arith.index_cast {size} : index to i64"))?;
        }
        for place in 0..shape.iter().product() {
            let indices = (0..shape.len()).map(|axis| place / shape[axis + 1..].iter().product::<i64>() % shape[axis]);
            let indices: Vec<_> =
                indices.map(|index| self.define(&format!("arith.constant {index} : index"))).collect();
            let element = self.define(&format!("tensor.extract {name}[{}] : {declared}", indices.join(", ")));
            let part = |part| self.define(&format!("complex.{part} {element} : complex<{scalar}>"));
            for part in if tensor.is_complex { ["re", "im"].map(part).to_vec() } else { vec![element.clone()] } {
                let bits = self.define(&format!("arith.bitcast {part} : {scalar} to i{width}"));
                let widen = if *width < 64 { "extui" } else { "bitcast" };
                self.print(&format!("arith.{widen} {bits} : i{width} to i64"))?;
            }
        }
        Ok(())
    }

    fn print(&mut self, op: &str) -> Result<()> {
        let number = self.define(op);
        Ok(writeln!(self.text, "func.call @printU64({number}) : (i64) -> ()\nfunc.call @printNewline() : () -> ()")?)
    }

    /// Adds an op, and gives the name of its result.
    fn define(&mut self, op: &str) -> String {
        let name = self.name();
        self.text += &format!("{name} = {op}\n");
        name
    }

    fn name(&mut self) -> String {
        self.count += 1;
        format!("%{}", self.count)
    }
}
