//! `chlo`: ops that are convenient for frameworks, and that a compiler turns into StableHLO.

mod broadcasts;
mod scanning;

use mirlo_core::{Ir, Type};
use mirlo_define::Inputs;

use crate::rules::{self, Inferred};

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
