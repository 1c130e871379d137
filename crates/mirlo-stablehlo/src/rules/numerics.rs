//! Fourier transforms, linear algebra, normalization and random bits.

use mirlo_core::{Ir, OpRef, Type, TypeKind};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::dimensions::{dimension_of, one_shape};
use super::elementwise::alike;
use super::{Facts, Inferred, Result, Shape, Size, Tensor, require, types};
use crate::stablehlo::{FftType, Transposition};

pub(crate) fn fft(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    let (Tensor { mut shape, element }, lengths) = (op.tensor(0), op.integers("fft_length"));
    let (count, rank) = (lengths.len(), shape.len());
    require!(
        (1..=rank.min(3)).contains(&count),
        "needs 1 to 3 lengths, and no more than its rank {rank}, but has {count}"
    );
    let (kind, numbers) = (op.case("fft_type"), op.ty(0).ir().at(element));
    let (part, is_real) = (types::part(numbers).map(Type::from), element == Type::F32 || element == Type::F64);
    let wanted = if kind == Some(FftType::Rfft) { "f32 or f64" } else { "complex numbers" };
    require!(if kind == Some(FftType::Rfft) { is_real } else { part.is_some() }, "needs {wanted}, but has {numbers}");
    if !matches!(kind, Some(FftType::Rfft | FftType::Irfft)) {
        return Ok(op.operands.to_vec());
    }

    // The spectrum of real numbers is symmetric, so only half of its last dimension is kept.
    let (length, last) = (lengths[count - 1], shape[rank - 1]);
    let half = if length == 0 && last.agrees(Size::Exact(0)) { last.unbounded() } else { Size::Exact(length / 2 + 1) };
    let (before, after) = if part.is_some() { (half, Size::new(length)) } else { (Size::new(length), half) };
    let wanted: Shape = lengths[..count - 1].iter().map(|&length| Size::new(length)).chain([before]).collect();
    let found: Shape = shape[rank - count..].iter().copied().collect();
    require!(found.agrees(&wanted), "needs its last dimensions to be {wanted} for its lengths, but they are {found}");
    shape[rank - 1] = after;
    let element = part.map_or_else(|| ir.intern_type(TypeKind::Complex(element)), Ok)?;
    Tensor { shape, element }.inferred(ir)
}

pub(crate) fn cholesky(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    require_square(&op.shape(0)).map(|()| op.operands.to_vec())
}

pub(crate) fn triangular_solve(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    alike([op.ty(0), op.ty(1)].into_iter())?;
    let (mut wanted, b) = (op.shape(0), op.shape(1));
    require_square(&wanted)?;
    // `b` has the batch of `a` and its last size, on the side where they meet.
    let last = wanted.len() - 1;
    wanted[last - 1] = Size::Any;
    if op.flag("left_side") {
        wanted.swap(last - 1, last);
    }
    require!(wanted.agrees(&b), "needs 'b' to have the shape {wanted}, but it has {b}");
    require!(op.case("transpose_a") != Some(Transposition::TransposeInvalid), "needs a valid 'transpose_a'");
    Ok(vec![op.operands[1]])
}

fn require_square(shape: &Shape) -> Result {
    let is_square = matches!(shape[..], [.., rows, columns] if rows.agrees(columns));
    require!(is_square, "needs 'a' to hold square matrices, but it has the shape {shape}");
    Ok(())
}

pub(crate) fn batch_norm_inference(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    features(&Facts::new(ir, inputs), 4).map(|_| vec![inputs.operand_types()[0]])
}

pub(crate) fn batch_norm_training(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let features = features(&Facts::new(ir, inputs), 2)?.intern(ir)?;
    Ok(vec![inputs.operand_types()[0], features, features])
}

pub(crate) fn batch_norm_grad(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let op = Facts::new(ir, inputs);
    one_shape("operand and gradient", [op.shape(0), op.shape(4)])?;
    let features = features(&op, 3)?.intern(ir)?;
    Ok(vec![inputs.operand_types()[0], features, features])
}

pub(crate) fn operands_alike(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    alike(op.operand_types())
}

/// The type that has an element for each feature, as `count` operands after the first have.
fn features(op: &Facts<'_>, count: usize) -> Result<Tensor> {
    one_shape("operands of rank 1", (1..=count).map(|operand| op.shape(operand)))?;
    let (Tensor { shape, element }, scales) = (op.tensor(0), op.shape(1)[0]);
    let size = shape[dimension_of("operand", shape.len(), "feature_index", op.integer("feature_index"))?];
    require!(size.agrees(scales), "has {size} feature(s), but {scales} scale(s)");
    Ok(Tensor { shape: [size].into_iter().collect(), element })
}

pub(crate) fn rng_bit_generator(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    one_shape("states", [op.operand(0), op.result(0)].map(|state| Shape::of(state.ty())))
}
