//! `bitcast_convert`, which is pointwise only between elements of one width. The lowest bits come first.

use mirlo_core::{AffineExpr, AffineExprKind, Ir, Op, Type, Value};
use mirlo_dialects::{arith, linalg};
use mirlo_transform::{Decline, Rewriter};

use crate::code::{Code, Number, width_of};
use crate::generic::{affine_map, parallel};
use crate::types::{element_of, shape_of};
use crate::{empty_tensor_like, pointwise, pruned_attributes, scalar};

pub(crate) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let (operand, result) = (rw.at(op).operand(0), rw.at(op).result(0).ty());
    let (from, to) = (element_of(operand.ty()), element_of(result));
    let (Some(from_width), Some(to_width)) = (width_of(rw.at(from)), width_of(rw.at(to))) else {
        return Err(Decline::because("quantized elements are not supported"));
    };
    if from_width == to_width {
        return pointwise::by_rule(rw, op);
    }
    let (operand, rank, result) = (operand.id(), shape_of(result)?.len(), result.id());
    let (operand, result) = (rw.converted(operand)?, rw.convert_type(result)?);
    let generic = if from_width > to_width {
        // The last size may be dynamic, though it can only be one number.
        let mut shape = shape_of(rw.at(result))?.to_vec();
        shape[rank - 1] = (from_width / to_width).into();
        let element = element_of(rw.at(result));
        let exact = rw.tensor_type(&shape, element)?;
        let output = empty_tensor_like(rw, exact, operand)?;
        let output = if exact == result { output } else { mirlo_dialects::tensor::cast(rw, output, result)?.dest(rw) };
        let outer = dimensions(rw, rank - 1)?;
        let map = affine_map(rw, rank, &outer)?;
        parallel(rw, &[(operand, map)], output, |rw, wide| {
            let (piece, bits) = (linalg::index(rw, rank as i64 - 1)?, rw.integer_type(from_width)?);
            let piece = arith::index_cast(rw, piece, bits)?.out(rw);
            scalar::compute(rw, |code| {
                let low = code.value(piece, bits) * f64::from(to_width);
                let shifted = code.value(wide[0], from).bits().op("arith.shrui", &[low]);
                shifted.convert(code.integer_type(to_width)).bitcast(to)
            })
        })?
    } else {
        let mut pieces = Vec::new();
        for piece in 0..to_width / from_width {
            let mut results = dimensions(rw, rank)?;
            results.push(rw.affine_expr(AffineExprKind::Constant(piece.into()))?);
            pieces.push((operand, affine_map(rw, rank, &results)?));
        }
        let output = empty_tensor_like(rw, result, operand)?;
        parallel(rw, &pieces, output, |rw, pieces| scalar::compute(rw, |code| join(code, pieces, from).bitcast(to)))?
    };
    let attributes = pruned_attributes(rw, op, &[])?;
    rw.set_discardable_attributes(generic, attributes);
    rw.replace_with(op, generic);
    Ok(())
}

fn join<'c>(code: &'c Code<'c>, pieces: &[Value], element: Type) -> Number<'c> {
    let pieces: Vec<Number<'c>> = pieces.iter().map(|&piece| code.value(piece, element).bits()).collect();
    scalar::concatenate_bits(&pieces)
}

fn dimensions(ir: &mut Ir, count: usize) -> Result<Vec<AffineExpr>, Decline> {
    (0..count as u32).map(|axis| Ok(ir.affine_expr(AffineExprKind::Dimension(axis))?)).collect()
}
