//! The changes to tosa. For TOSA 1.0, shapes and zero points went from attributes to constant operands.

use mirlo_core::{Attr, DYNAMIC, Signedness, Type, Value};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};
use crate::conform::integers;

const CONVOLUTIONS: &str = "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d";
const CONVOLUTION: ZeroPoints = ("conv_quant", ["input_zp", "weight_zp"], 3);
const MATMUL: ZeroPoints = ("matmul_quant", ["a_zp", "b_zp"], 2);
const UNARY: ZeroPoints = ("unary_quant", ["input_zp", "output_zp"], 1);
const RESIZE: &[&str] = &["scale", "offset", "border"];

pub(super) const CHANGES: &[Change] = &[
    change(17, "tosa.avg_pool2d", add_accumulator, drop_accumulator),
    change(20, CONVOLUTIONS, add_accumulator, drop_accumulator),
    change(20, "tosa.mul", to_shift_operand, to_shift_attribute),
    change(20, "tosa.pad", to_padding_shape, to_padding_tensor),
    change(20, "tosa.tile", |op| to_shapes(op, &["multiples"]), |op| to_lists(op, &["multiples"])),
    change(20, "tosa.const_shape", keep, drop_if_unused),
    change(21, CONVOLUTIONS, |op| to_zero_points(op, CONVOLUTION), |op| to_quantization(op, CONVOLUTION)),
    change(21, "tosa.avg_pool2d tosa.negate", |op| to_zero_points(op, UNARY), |op| to_quantization(op, UNARY)),
    change(21, "tosa.clamp", to_typed_bounds, to_paired_bounds),
    change(21, "tosa.matmul", |op| to_zero_points(op, MATMUL), |op| to_quantization(op, MATMUL)),
    change(21, "tosa.mul", add_shift, drop_zero_shift),
    change(21, "tosa.pad", to_pad_vector, to_pad_scalar),
    change(21, "tosa.rescale", to_scale_operands, to_scale_attributes),
    change(21, "tosa.reshape", |op| to_shapes(op, &["new_shape"]), |op| to_lists(op, &["new_shape"])),
    change(21, "tosa.resize", |op| to_shapes(op, RESIZE), |op| to_lists(op, RESIZE)),
    change(21, "tosa.slice", |op| to_shapes(op, &["start", "size"]), |op| to_lists(op, &["start", "size"])),
    change(21, "tosa.transpose", |op| to_lists(op, &["perms"]), to_permutation_operand),
    change(21, "tosa.transpose_conv2d", drop_out_shape, add_out_shape),
];

const QUANTIZATION: &str = "quantization_info";

/// The attribute that held an op's zero points, its parameters, and how many operands the op had then.
type ZeroPoints = (&'static str, [&'static str; 2], usize);

fn count(op: &Edit<'_>) -> usize {
    op.op().operands().len()
}

fn element(op: &Edit<'_>, value: Value) -> Outcome<Type> {
    op.at(value).ty().element_type().map(|ty| ty.id()).ok_or_else(|| lacking("tensors"))
}

/// The text of the type that the elements of a tensor are stored as.
fn storage(op: &Edit<'_>, value: Value) -> Outcome<String> {
    let text = op.at(element(op, value)?).to_string();
    let quantized = text.strip_prefix("!quant.uniform<").and_then(|rest| rest.split([':', '<']).next());
    Ok(quantized.map_or(text.clone(), |storage| storage.replace('u', "i")))
}

fn is_unsigned(op: &Edit<'_>, value: Value) -> Outcome<bool> {
    Ok(op.at(element(op, value)?).to_string().trim_start_matches("!quant.uniform<").starts_with('u'))
}

fn tensor(op: &mut Edit<'_>, elements: &str, ty: &str) -> Outcome<Value> {
    let value = parse(op, format_args!("dense<{elements}> : tensor<{ty}>"))?;
    let ty = op.at(value).ty().ok_or_else(|| lacking("tensors"))?.id();
    emit(op, "tosa.const", &[], Some(value), ty)
}

/// Appends an operand that is a tensor of one integer, or of a float that is zero.
fn push_scalar(op: &mut Edit<'_>, number: i64, element: &str) -> Outcome {
    let fraction = if element.starts_with(['i', 'u', 's']) { "" } else { ".0" };
    let value = tensor(op, &format!("{number}{fraction}"), &format!("1x{element}"))?;
    op.change_operands(|operands| operands.push(value));
    Ok(())
}

/// The integers of a constant operand. A float counts if it is zero.
fn numbers(op: &Edit<'_>, at: usize) -> Outcome<Vec<i64>> {
    let value = op.at(constant(op, at)?);
    let zero = || (value.as_dense().filter(|it| it.len() == 1)?.floats()?.next()?.to_bits() == 0).then(|| vec![0]);
    integers(value).or_else(zero).ok_or_else(|| lacking(format_args!("integers as operand #{at}")))
}

fn scalar(op: &Edit<'_>, at: usize) -> Outcome<i64> {
    let [number] = numbers(op, at)?[..] else { return Err(lacking(format_args!("one number as operand #{at}"))) };
    Ok(number)
}

fn truncate(op: &mut Edit<'_>, count: usize) -> Outcome {
    op.change_operands(|operands| operands.truncate(count));
    Ok(())
}

fn shape_constant(op: &mut Edit<'_>, numbers: &[i64]) -> Outcome<Value> {
    let (elements, len) =
        (if numbers.is_empty() { String::new() } else { format!("[{}]", joined(numbers)) }, numbers.len());
    let value = parse(op, format_args!("dense<{elements}> : tensor<{len}xindex>"))?;
    let ty = parse(op, format_args!("!tosa.shape<{len}>"))?;
    let ty = op.at(ty).as_type().ok_or_else(|| lacking("a type for shapes"))?.id();
    emit(op, "tosa.const_shape", &[], Some(value), ty)
}

fn to_shapes(op: &mut Edit<'_>, names: &[&str]) -> Outcome {
    for name in names {
        let Ok(numbers) = list(op, name) else { continue };
        let shape = shape_constant(op, &numbers)?;
        op.remove(name);
        op.change_operands(|operands| operands.push(shape));
    }
    Ok(())
}

fn to_lists(op: &mut Edit<'_>, names: &[&str]) -> Outcome {
    for (at, name) in (1..count(op)).zip(names) {
        let numbers = numbers(op, at)?;
        set_list(op, name, &numbers)?;
    }
    truncate(op, 1)
}

fn drop_if_unused(op: &mut Edit<'_>) -> Outcome {
    let id = op.op().id();
    if op.op().users().next().is_none() && op.op().block().is_some() { Ok(op.erase_op(id)?) } else { Ok(()) }
}

/// What older releases always summed in.
fn usual_accumulator(op: &mut Edit<'_>) -> Outcome<Attr> {
    let is_pool = is(op, op.op().id(), "tosa.avg_pool2d");
    let ty = match &*storage(op, operand(op, 0)?)? {
        "i16" if !is_pool => "i48",
        integer if integer.starts_with(['i', 'u', 's']) => "i32",
        _ => "f32",
    };
    parse(op, ty)
}

fn add_accumulator(op: &mut Edit<'_>) -> Outcome {
    let usual = usual_accumulator(op)?;
    if has(op, "acc_type") { Ok(()) } else { op.set("acc_type", usual) }
}

fn drop_accumulator(op: &mut Edit<'_>) -> Outcome {
    let usual = usual_accumulator(op)?;
    require(op.remove("acc_type").is_none_or(|ty| ty == usual), "there it cannot choose what it sums in")
}

/// A parameter of the attribute of zero points, which is 0 without that.
fn zero_point(op: &Edit<'_>, name: &str) -> Outcome<i64> {
    if !has(op, QUANTIZATION) {
        return Ok(0);
    }
    parameter(op, QUANTIZATION, name)?.parse().map_err(|_| lacking(format_args!("an integer as '{name}'")))
}

fn to_zero_points(op: &mut Edit<'_>, (_, names, operands): ZeroPoints) -> Outcome {
    if count(op) == operands {
        let tensors = [operand(op, 0)?, if operands == 1 { result(op)? } else { operand(op, 1)? }];
        for (name, tensor) in names.into_iter().zip(tensors) {
            let (number, element) = (zero_point(op, name)?, storage(op, tensor)?);
            push_scalar(op, number, &element)?;
        }
        op.remove(QUANTIZATION);
    }
    Ok(())
}

fn to_quantization(op: &mut Edit<'_>, (mnemonic, [first, second], operands): ZeroPoints) -> Outcome {
    if count(op) > operands {
        let (a, b) = (scalar(op, operands)?, scalar(op, operands + 1)?);
        if op.at(element(op, operand(op, 0)?)?).as_float().is_none() {
            set_text(op, QUANTIZATION, format_args!("#tosa.{mnemonic}<{first} = {a}, {second} = {b}>"))?;
        }
    }
    truncate(op, operands)
}

fn to_shift_operand(op: &mut Edit<'_>) -> Outcome {
    match op.remove("shift").map(|shift| op.at(shift).as_i64()) {
        None | Some(Some(0)) => Ok(()),
        Some(shift) => push_scalar(op, shift.ok_or_else(|| lacking("an integer as 'shift'"))?, "i8"),
    }
}

fn to_shift_attribute(op: &mut Edit<'_>) -> Outcome {
    if !has(op, "shift") {
        let shift = if count(op) > 2 { scalar(op, 2)? } else { 0 };
        set_text(op, "shift", shift)?;
    }
    truncate(op, 2)
}

fn add_shift(op: &mut Edit<'_>) -> Outcome {
    if count(op) == 2 { push_scalar(op, 0, "i8") } else { Ok(()) }
}

fn drop_zero_shift(op: &mut Edit<'_>) -> Outcome {
    if scalar(op, 2) == Ok(0) { truncate(op, 2) } else { Ok(()) }
}

fn to_padding_shape(op: &mut Edit<'_>) -> Outcome {
    if element(op, operand(op, 1)?).is_ok() {
        let numbers = numbers(op, 1)?;
        let shape = shape_constant(op, &numbers)?;
        op.change_operands(|operands| operands[1] = shape);
    }
    Ok(())
}

fn to_padding_tensor(op: &mut Edit<'_>) -> Outcome {
    if element(op, operand(op, 1)?).is_err() {
        let numbers = numbers(op, 1)?;
        let pairs = joined(numbers.chunks(2).map(|pair| format!("[{}]", joined(pair))));
        let padding = tensor(op, &format!("[{pairs}]"), &format!("{}x2xi64", numbers.len() / 2))?;
        op.change_operands(|operands| operands[1] = padding);
    }
    Ok(())
}

fn to_pad_vector(op: &mut Edit<'_>) -> Outcome {
    if count(op) == 2 {
        let (number, element) = (zero_point(op, "input_zp")?, storage(op, operand(op, 0)?)?);
        push_scalar(op, number, &element)?;
    }
    op.remove(QUANTIZATION);
    reshape_pad_value(op, &[1])
}

fn to_pad_scalar(op: &mut Edit<'_>) -> Outcome {
    if count(op) > 2 { reshape_pad_value(op, &[]) } else { Ok(()) }
}

/// The `tosa.reshape` is of the older release, and the rule for that comes later in the step up.
fn reshape_pad_value(op: &mut Edit<'_>, wanted: &[i64]) -> Outcome {
    let value = operand(op, 2)?;
    if shape(op, value)? != wanted {
        let element = element(op, value)?;
        let (ty, new_shape) = (op.tensor_type(wanted, element)?, op.dense_array_attr(wanted));
        require_block(op)?;
        let new = op.insert("tosa.reshape").operands([value]).attribute("new_shape", new_shape).results([ty]).value();
        op.change_operands(|operands| operands[2] = new);
    }
    Ok(())
}

/// There were bounds for integers and bounds for floats, of which the type of the elements chose.
fn to_typed_bounds(op: &mut Edit<'_>) -> Outcome {
    if !has(op, "min_int") {
        return Ok(());
    }
    let storage = storage(op, operand(op, 0)?)?;
    let ty = parse(op, storage)?;
    let ty = op.at(ty).as_type().ok_or_else(|| lacking("numbers"))?.id();
    for end in ["min", "max"] {
        let (integer, float) = (take(op, &format!("{end}_int"))?, take(op, &format!("{end}_fp"))?);
        let bound = match (op.at(ty).as_integer(), op.at(integer).as_i64(), op.at(float).as_f64()) {
            (Some((width @ 1..=64, signedness)), Some(number), _) => {
                let least = if signedness == Signedness::Unsigned { 0 } else { -1 << (width - 1) };
                op.integer_attr(ty, i128::from(number).clamp(least, least + (1 << width) - 1))?
            }
            (None, _, Some(number)) => op.float_attr(ty, number)?,
            _ => return Err(lacking("numbers as its bounds")),
        };
        op.set(&format!("{end}_val"), bound)?;
    }
    Ok(())
}

fn to_paired_bounds(op: &mut Edit<'_>) -> Outcome {
    for end in ["min", "max"] {
        let Some(bound) = op.remove(&format!("{end}_val")) else { continue };
        let (integer, float) = match (op.at(bound).as_i64(), op.at(bound).as_f64()) {
            (Some(number), _) => (number, number as f64),
            (_, Some(number)) if number as f32 as f64 == number => (number as i64, number),
            _ => return Err(lacking("bounds that an i64 or an f32 holds")),
        };
        let float = op.float_attr(Type::F32, float)?;
        op.set(&format!("{end}_fp"), float)?;
        set_text(op, &format!("{end}_int"), integer)?;
    }
    Ok(())
}

fn to_scale_operands(op: &mut Edit<'_>) -> Outcome {
    let Some(is_double) = op.remove("double_round") else { return Ok(()) };
    let multiplier = if op.get("scale32").is_some_and(|flag| flag == Attr::TRUE) { "i32" } else { "i16" };
    for (name, element) in [("multiplier", multiplier), ("shift", "i8")] {
        let numbers = list(op, name)?;
        let value = tensor(op, &format!("[{}]", joined(&numbers)), &format!("{}x{element}", numbers.len()))?;
        op.remove(name);
        op.change_operands(|operands| operands.push(value));
    }
    for (side, tensor) in [("input", operand(op, 0)?), ("output", result(op)?)] {
        let (number, element) = (take(op, &format!("{side}_zp"))?, storage(op, tensor)?);
        let number = op.at(number).as_i64().ok_or_else(|| lacking("integers as its zero points"))?;
        push_scalar(op, number, &element)?;
        let flag = format!("{side}_unsigned");
        let is_unsigned = op.get(&flag).is_some_and(|flag| flag == Attr::TRUE) || is_unsigned(op, tensor)?;
        op.set(&flag, is_unsigned.into())?;
    }
    set_text(op, "rounding_mode", if is_double == Attr::TRUE { r#""DOUBLE_ROUND""# } else { r#""SINGLE_ROUND""# })
}

fn to_scale_attributes(op: &mut Edit<'_>) -> Outcome {
    let Some(mode) = op.remove("rounding_mode").map(|mode| op.at(mode).to_string()) else { return Ok(()) };
    require(!mode.contains("INEXACT"), "there it rounds exactly")?;
    let is_signed = |flag| op.get(flag).is_none_or(|flag| flag == Attr::FALSE);
    require(is_signed("input_unsigned") && is_signed("output_unsigned"), "there its zero points are signed")?;
    op.set("double_round", mode.contains("DOUBLE").into())?;
    for (at, name, element) in [(1, "multiplier", "i32"), (2, "shift", "i8")] {
        let numbers = joined(numbers(op, at)?);
        set_text(op, name, format_args!("array<{element}: {numbers}>"))?;
    }
    for (at, name) in [(3, "input_zp"), (4, "output_zp")] {
        let number = scalar(op, at)?;
        set_text(op, name, number)?;
    }
    truncate(op, 1)
}

fn to_permutation_operand(op: &mut Edit<'_>) -> Outcome {
    let Ok(order) = list(op, "perms") else { return Ok(()) };
    let order = tensor(op, &format!("[{}]", joined(&order)), &format!("{}xi32", order.len()))?;
    op.remove("perms");
    op.change_operands(|operands| operands.push(order));
    Ok(())
}

fn drop_out_shape(op: &mut Edit<'_>) -> Outcome {
    op.remove("out_shape");
    Ok(())
}

fn add_out_shape(op: &mut Edit<'_>) -> Outcome {
    if has(op, "out_shape") {
        return Ok(());
    }
    let sizes = shape(op, result(op)?)?.into_iter().map(|size| if size == DYNAMIC { -1 } else { size });
    set_list(op, "out_shape", &Vec::from_iter(sizes))
}
