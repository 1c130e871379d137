//! What many rules do. Each step refuses an op that is not as it expects.

use std::fmt::Display;

use mirlo_core::{Attr, AttrRef, Block, Op, Position, Type, TypeKind, Value};
use mirlo_serde::{Edit, Refusal};

use super::{Outcome, require};
use crate::conform::integers;
use crate::values::SIZES;

pub(super) fn lacking(what: impl Display) -> Refusal {
    Refusal::because(format_args!("it needs {what}"))
}

pub(super) fn has(op: &Edit<'_>, name: &str) -> bool {
    op.get(name).is_some()
}

pub(super) fn is(op: &Edit<'_>, other: Op, name: &str) -> bool {
    op.name_of(other) == name.as_bytes()
}

pub(super) fn operand(op: &Edit<'_>, index: usize) -> Outcome<Value> {
    op.op().operands().nth(index).map(Value::from).ok_or_else(|| lacking(format_args!("an operand #{index}")))
}

pub(super) fn result(op: &Edit<'_>) -> Outcome<Value> {
    op.op().results().next().map(Value::from).ok_or_else(|| lacking("a result"))
}

pub(super) fn body(op: &Edit<'_>) -> Outcome<Block> {
    op.op().regions().next().and_then(|region| region.entry()).map(Block::from).ok_or_else(|| lacking("a body"))
}

pub(super) fn type_of(op: &Edit<'_>, value: Value) -> Type {
    op.at(value).ty().id()
}

pub(super) fn shape(op: &Edit<'_>, value: Value) -> Outcome<Vec<i64>> {
    op.at(value).ty().shape().map(<[i64]>::to_vec).ok_or_else(|| lacking("values with a rank"))
}

pub(super) fn is_scalable(op: &Edit<'_>, value: Value) -> bool {
    matches!(op.at(value).ty().kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
}

pub(super) fn take(op: &mut Edit<'_>, name: &str) -> Outcome<Attr> {
    op.remove(name).ok_or_else(|| lacking(format_args!("'{name}'")))
}

pub(super) fn list(op: &Edit<'_>, name: &str) -> Outcome<Vec<i64>> {
    op.get(name).and_then(integers).ok_or_else(|| lacking(format_args!("a list of integers as '{name}'")))
}

/// The text of a parameter in an attribute such as `#a.b<name = 1, other = 2>`.
pub(super) fn parameter(op: &Edit<'_>, attribute: &str, name: &str) -> Outcome<String> {
    let text = op.get(attribute).map(|attr| attr.to_string()).unwrap_or_default();
    let value = text.split(['<', ',', '>']).filter_map(|part| part.split_once('=')).find(|(key, _)| key.trim() == name);
    value.map(|(_, value)| value.trim().to_owned()).ok_or_else(|| lacking(format_args!("'{name}' in '{attribute}'")))
}

pub(super) fn set_list(op: &mut Edit<'_>, name: &str, numbers: &[i64]) -> Outcome {
    let list = op.dense_array_attr(numbers);
    op.set(name, list)
}

pub(super) fn set_sizes(op: &mut Edit<'_>, sizes: &[usize]) -> Outcome {
    require(sizes.iter().sum::<usize>() == op.op().operands().len(), "its groups of operands do not add up")?;
    let sizes = op.dense_array_attr(&Vec::from_iter(sizes.iter().map(|&size| size as i32)));
    op.set(SIZES, sizes)
}

/// The sizes of the op's groups of operands.
pub(super) fn sizes(op: &Edit<'_>) -> Outcome<Vec<usize>> {
    let sizes = Vec::from_iter(list(op, SIZES)?.into_iter().map(|size| size as u32 as usize));
    require(sizes.iter().sum::<usize>() == op.op().operands().len(), "its groups of operands do not add up")?;
    Ok(sizes)
}

pub(super) fn parse(op: &mut Edit<'_>, text: impl Display) -> Outcome<Attr> {
    mirlo_text::parse_attr(op, text.to_string()).map_err(|error| Refusal::because(error.message()))
}

pub(super) fn set_text(op: &mut Edit<'_>, name: &str, text: impl Display) -> Outcome {
    let value = parse(op, text)?;
    op.set(name, value)
}

pub(super) fn joined(parts: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(", ")
}

/// Refuses the root, before which nothing can be inserted.
pub(super) fn require_block(op: &Edit<'_>) -> Outcome {
    require(op.op().block().is_some(), "it needs a block for other ops to go in")
}

/// Inserts an op with one result before this one.
pub(super) fn emit(op: &mut Edit<'_>, name: &str, operands: &[Value], value: Option<Attr>, ty: Type) -> Outcome<Value> {
    require_block(op)?;
    let new = op.insert(name).operands(operands.iter().copied()).results([ty]);
    Ok(value.into_iter().fold(new, |new, value| new.attribute("value", value)).value())
}

/// Gives `value` the type `ty`. Its users get the old one from an op `cast`, which goes to `position`.
pub(super) fn retype(op: &mut Edit<'_>, value: Value, ty: Type, cast: &str, position: Position) -> Outcome {
    require_block(op)?;
    let old = type_of(op, value);
    let cast = op.insert(cast).results([old]).build();
    let restored = op.at(cast).result(0).id();
    op.move_op(cast, position);
    op.replace_uses(value, restored);
    op.set_type(value, ty);
    op.set_operands(cast, &[value]);
    Ok(())
}

pub(super) fn index(op: &mut Edit<'_>, number: i64) -> Outcome<Value> {
    let number = op.integer_attr(Type::INDEX, number)?;
    emit(op, "arith.constant", &[], Some(number), Type::INDEX)
}

/// The attribute that an operand is the constant of.
pub(super) fn constant(op: &Edit<'_>, index: usize) -> Outcome<Attr> {
    const CONSTANTS: [&str; 4] = ["arith.constant", "llvm.mlir.constant", "tosa.const", "tosa.const_shape"];
    let source = op.at(operand(op, index)?).defining_op();
    let source = source.filter(|source| CONSTANTS.iter().any(|name| is(op, source.id(), name)));
    let value = source.and_then(|source| source.attribute("value")).map(AttrRef::id);
    value.ok_or_else(|| lacking(format_args!("a constant as operand #{index}")))
}

/// The numbers of a list that has [`DYNAMIC`](mirlo_core::DYNAMIC) for each of `dynamic`, all as values.
pub(super) fn as_values(op: &mut Edit<'_>, numbers: &[i64], dynamic: &[Value]) -> Outcome<Vec<Value>> {
    let mut dynamic = dynamic.iter().copied();
    let value = |&number| match number {
        mirlo_core::DYNAMIC => dynamic.next().ok_or_else(|| lacking("an operand for each dynamic number")),
        _ => index(op, number),
    };
    numbers.iter().map(value).collect()
}

pub(super) fn operands(op: &Edit<'_>) -> Vec<Value> {
    op.op().operands().map(Value::from).collect()
}

pub(super) fn rename(op: &mut Edit<'_>, name: &str) -> Outcome {
    op.rename(name);
    Ok(())
}
