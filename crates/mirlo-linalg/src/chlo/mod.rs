//! CHLO in terms of StableHLO.

mod broadcast;
mod ragged;
mod scan;
mod top_k;

use mirlo_core::{AttrKind, Ir, Op, Type, Value};
use mirlo_stablehlo::{chlo, stablehlo as hlo};
use mirlo_transform::{Conversion, Decline, Failure, Pattern, Rewriter, Target};

use crate::code::{Number, compute_tensor};
use crate::special::{self, Special};
use crate::types::element_of;
use crate::{Lower, sizes};

/// The patterns for the ops that are not pointwise, by their full names.
const PATTERNS: &[(&str, Lower)] = &[
    ("chlo.constant", constant),
    ("chlo.constant_like", constant_like),
    ("chlo.ragged_dot", ragged::lower),
    ("chlo.scan", scan::lower),
    ("chlo.top_k", top_k::lower),
    ("mhlo.ragged_dot", ragged::lower),
    ("mhlo.scan", scan::lower),
];

/// The pass `chlo-legalize-to-stablehlo`.
pub(crate) fn to_stablehlo(ir: &mut Ir, root: Op, keeps_unsupported: bool) -> Result<(), Failure> {
    let target = Target::new().legal("stablehlo").legal("mhlo").legal("func");
    let target = if keeps_unsupported { target } else { target.illegal("chlo") };
    let functions = special::ALL.iter().map(|function| {
        Pattern::for_op(&format!("chlo.{}", function.name), |rw, op| expand(rw, op, function)).called(function.name)
    });
    Conversion::partial(target, patterns().chain(functions)).run(ir, root)
}

/// The patterns that a lowering to linalg shares. That has better ones for the special functions.
pub(crate) fn patterns() -> impl Iterator<Item = Pattern> {
    let broadcasts = broadcast::OPS.iter().map(|name| {
        Pattern::for_op(&format!("chlo.broadcast_{name}"), |rw, op| broadcast::lower(rw, op, name)).called("broadcast")
    });
    let short = |name: &'static str| name.split_once('.').map_or(name, |(_, short)| short);
    PATTERNS.iter().map(move |&(name, lower)| Pattern::for_op(name, lower).called(short(name))).chain(broadcasts)
}

fn expand(rw: &mut Rewriter<'_>, op: Op, function: &Special) -> Result<(), Decline> {
    let operands = rw.at(op).operands().map(|operand| (operand.id(), element_of(operand.ty())));
    let operands: Vec<(Value, Type)> = operands.collect();
    let result = compute_tensor(rw, operands[0].0, |code| {
        function
            .apply(&operands.iter().map(|&(value, element)| code.value(value, element)).collect::<Vec<Number<'_>>>())
    })?;
    replace(rw, op, &[result])
}

fn constant(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let value = chlo::ConstantRef::of(rw.at(op)).ok_or_else(malformed)?.value().id();
    let constant = hlo::constant(rw, value)?.output(rw);
    replace(rw, op, &[constant])
}

fn constant_like(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let view = chlo::ConstantLikeRef::of(rw.at(op)).ok_or_else(malformed)?;
    let (model, value, element) = (view.operand().id(), view.value(), element_of(view.result().ty()));
    let constant = match (value.kind(), mirlo_dialects::complex::NumberAttr::of(value)) {
        (AttrKind::Float { .. } | AttrKind::Integer { .. }, _) => {
            let value = value.id();
            compute_tensor(rw, model, |code| code.constant(element, value))?
        }
        (_, Some(number)) => {
            let [real, imag] = [number.real().id(), number.imag().id()];
            compute_tensor(rw, model, |code| {
                code.constant(code.part(element), real).complex(code.constant(code.part(element), imag))
            })?
        }
        _ => return Err(Decline::because("its value is not a number")),
    };
    replace(rw, op, &[constant])
}

/// Replaces an op by values whose types may know more or less of their sizes than its own.
fn replace(rw: &mut Rewriter<'_>, op: Op, values: &[Value]) -> Result<(), Decline> {
    let types: Vec<Type> = rw.at(op).result_types().map(Type::from).collect();
    let values = values.iter().zip(types).map(|(&value, ty)| sizes::cast(rw, value, ty));
    let values = values.collect::<Result<Vec<_>, _>>()?;
    rw.replace(op, values);
    Ok(())
}

fn malformed() -> Decline {
    Decline::because("the op does not fit its definition")
}
