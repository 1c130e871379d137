//! `chlo`: ops that are convenient for frameworks, and that a compiler turns into StableHLO.

mod broadcasts;
mod ragged;
mod scanning;

use mirlo_core::{Ir, Type};
use mirlo_define::Inputs;

use crate::rules::{self, Facts, Inferred, Size, Tensor, require};

include!(concat!(env!("OUT_DIR"), "/chlo.rs"));

impl<'a> RaggedDotRef<'a> {
    /// The view of the property `ragged_dot_dimension_numbers`.
    pub fn dimensions(self) -> RaggedDotAttr<'a> {
        RaggedDotAttr::of(self.ragged_dot_dimension_numbers()).expect("the op no longer fits its definition")
    }
}

fn constant_like_type(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let element = inputs.property(ir, "value").and_then(|value| ir.at(value).ty()).map_or(Type::NONE, Type::from);
    Ok(vec![ir.with_element_type(inputs.operand_types()[0], element)?])
}

fn top_k_types(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (mut values, count) = (op.tensor(0), Size::Exact(op.integer("k")));
    if op.ty(0).shape().is_none() {
        let unranked = op.operands[0];
        return Ok(vec![unranked, ir.with_element_type(unranked, Type::I32)?]);
    }
    let has_enough = values.shape.pop().is_some_and(|last| !last.is_below(count));
    require!(has_enough, "needs {count} or more elements in the last dimension of {}", op.ty(0));
    values.shape.push(count);
    Ok(vec![values.intern(ir)?, Tensor { element: Type::I32, ..values }.intern(ir)?])
}
