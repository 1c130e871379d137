//! What ops ask of quantized elements.

use mirlo_core::{Ir, OpRef, Signedness, TypeKind, TypeRef};
use mirlo_define::Inputs;
use mirlo_dialects::quant::UniformType;
use mirlo_verify::Context;

use super::convolution::Layouts;
use super::{Facts, Inferred, Result, Shape, Size, Tensor, element, has_only_other_elements, require};

/// A `!quant.uniform` with one scale, or one for each position along an axis.
#[derive(Clone, Copy)]
pub(crate) struct Quantized<'a> {
    ty: UniformType<'a>,
    pub(crate) axis: Option<usize>,
}

impl<'a> Quantized<'a> {
    pub(crate) fn of(ty: TypeRef<'a>) -> Option<Self> {
        // Asking first keeps a model without such types from loading their dialect.
        let is_foreign = matches!(ty.kind(), TypeKind::Dialect { dialect, .. } if ty.ir().at(dialect) == "quant");
        let ty = is_foreign.then(|| UniformType::of(ty))?.filter(|ty| ty.block_sizes().is_none())?;
        Some(Self { ty, axis: ty.axes().and_then(|axes| Some(*axes.first()? as usize)) })
    }

    fn of_elements(tensor: TypeRef<'a>) -> Option<Self> {
        Self::of(element(tensor))
    }

    pub(crate) fn storage(self) -> TypeRef<'a> {
        self.ty.storage()
    }

    pub(crate) fn scales(self) -> impl Iterator<Item = f64> {
        self.ty.scales().as_dense_array().into_iter().flatten()
    }

    fn zero_points(self) -> impl Iterator<Item = i64> {
        self.ty.zero_points().as_dense_array().into_iter().flatten()
    }

    fn mappings(self) -> impl Iterator<Item = (f64, i64)> {
        self.scales().zip(self.zero_points())
    }

    pub(crate) fn is_supported(self) -> bool {
        let range = self.ty.min()..=self.ty.max();
        matches!(self.storage().as_integer(), Some((2 | 4 | 8 | 16 | 32, Signedness::Signless | Signedness::Unsigned)))
            && self.zero_points().all(|zero| range.contains(&zero))
    }
}

pub(super) fn differ_only_in_scales(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    let rest = |ty| {
        let Quantized { ty, axis } = Quantized::of(ty)?;
        Some((ty.storage().id(), ty.min(), ty.max(), ty.expressed().id(), axis.is_some()))
    };
    rest(a).is_some_and(|a| Some(a) == rest(b))
}

pub(crate) fn is_quantized(tensor: TypeRef<'_>) -> bool {
    Quantized::of_elements(tensor).is_some()
}

/// Whether a quantized tensor is `stored` with its integers.
pub(crate) fn is_stored_as(tensor: TypeRef<'_>, stored: TypeRef<'_>) -> bool {
    Quantized::of_elements(tensor).is_some_and(|own| has_only_other_elements(tensor, stored, own.storage().id()))
}

pub(crate) fn quantize(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let [before, after] = [op.operand(0), op.result(0)].map(|value| expressed(value.ty()));
    require!(before == after, "needs a result that stands for {before}, but it stands for {after}");
    Ok(())
}

pub(crate) fn dequantize(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    let operand = ir.at(inputs.operand_types()[0]);
    Tensor { shape: Shape::of(operand).unbounded(), element: expressed(operand).id() }.inferred(ir)
}

/// The floats that the elements stand for, or else the elements themselves.
pub(super) fn expressed(tensor: TypeRef<'_>) -> TypeRef<'_> {
    Quantized::of_elements(tensor).map_or(element(tensor), |quantized| quantized.ty.expressed())
}

/// The result is known to be compatible with `lhs`.
pub(crate) fn add(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let types = [op.operand(0), op.operand(1), op.result(0)].map(|value| element(value.ty()));
    let [Some(lhs), Some(rhs), Some(result)] = types.map(Quantized::of) else { return Ok(()) };
    let is_alike = lhs.storage() == rhs.storage() && lhs.ty.expressed() == rhs.ty.expressed();
    require!(is_alike, "needs one storage type and one expressed type, but has {} and {}", types[0], types[1]);
    let keeps_axis = lhs.axis == result.axis && rhs.axis.is_none_or(|axis| result.axis == Some(axis));
    require!(keeps_axis, "needs its result to be quantized along the axis of its operands");
    Ok(())
}

pub(crate) fn transpose(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let Some([before, after]) = same_scales(op)? else { return Ok(()) };
    let source = Facts::of(op).integers("permutation")[after];
    require!(
        source == before as i64,
        "is quantized along dimension {before}, but its result along the one from {source}"
    );
    Ok(())
}

pub(super) fn reshape(op: OpRef<'_>) -> Result {
    let Some([from, to]) = same_scales(op)? else { return Ok(()) };
    let [before, after] = [op.operand(0), op.result(0)].map(|value| Shape::of(value.ty()));
    let outer = |shape: &Shape, axis| shape[..axis].iter().filter_map(|size| size.exact()).fold(1, i64::wrapping_mul);
    let is_static = before.is_static() && after.is_static();
    let keeps_axis = before[from].agrees(after[to]) && (!is_static || outer(&before, from) == outer(&after, to));
    require!(keeps_axis, "needs each element to keep its position along the quantized axis");
    Ok(())
}

/// `dimensions` are valid, and tell where each of the operand's is in the result.
pub(super) fn broadcast(op: OpRef<'_>, dimensions: &[i64]) -> Result {
    let [operand, result] = [op.operand(0), op.result(0)].map(|value| Quantized::of_elements(value.ty()));
    let Some((result, to)) = result.and_then(|result| Some((result, result.axis?))) else { return Ok(()) };
    let source = operand.and_then(|operand| Some((operand, operand.axis?)));
    let Some((operand, from)) = source.filter(|&(_, from)| dimensions[from] == to as i64) else {
        return Err(mirlo_define::Error::new("needs its result to be quantized along the axis of its operand"));
    };
    let (is_repeated, only) = (Shape::of(op.operand(0).ty())[from] == Size::Exact(1), operand.mappings().next());
    let is_kept = !is_repeated || result.mappings().all(|mapping| Some(mapping) == only);
    require!(is_kept, "needs its result to repeat the scale and the zero point of its operand");
    Ok(())
}

/// For an op that only moves elements. Gives the axes of the operand and of the result, if both have one.
pub(super) fn same_scales(op: OpRef<'_>) -> Result<Option<[usize; 2]>> {
    let [before, after] = [op.operand(0), op.result(0)].map(|value| element(value.ty()));
    let (Some(operand), Some(result)) = (Quantized::of(before), Quantized::of(after)) else { return Ok(None) };
    let is_kept = match (operand.axis, result.axis) {
        (None, None) => before == after,
        (Some(_), Some(_)) => operand.mappings().zip(result.mappings()).all(|(a, b)| a == b),
        _ => true,
    };
    require!(is_kept, "needs to keep scales and zero points, but turns {before} into {after}");
    Ok(operand.axis.zip(result.axis).map(Into::into))
}

pub(crate) fn dot_general(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let Some([rhs_axis, _]) = product(op)? else { return Ok(()) };
    let mut zero_points = Quantized::of_elements(op.operand(1).ty()).into_iter().flat_map(Quantized::zero_points);
    require!(zero_points.all(|zero| zero == 0), "needs the zero points of 'rhs' to be 0");
    let [_, _, _, contracted] = Facts::of(op).numbers("dot_dimension_numbers");
    let is_summed = rhs_axis.is_some_and(|axis| contracted.contains(&(axis as i64)));
    require!(!is_summed, "cannot contract the dimension along which 'rhs' is quantized");
    Ok(())
}

pub(crate) fn convolution(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let Some(axes) = product(op)? else { return super::elementwise::alike(op.operand_types().take(2)) };
    let Layouts { kernel, output, .. } = Layouts::of(&Facts::of(op));
    for (axis, features) in axes.into_iter().zip([kernel.named[1], output.named[1]]) {
        let fits = axis.is_none_or(|axis| axis as i64 == features);
        require!(fits, "can be quantized only along its output features");
    }
    Ok(())
}

/// Either `rhs` alone is quantized, or all is. If so, gives the axes of `rhs` and of the result.
fn product(op: OpRef<'_>) -> Result<Option<[Option<usize>; 2]>> {
    let types = [op.operand(0), op.operand(1), op.result(0)].map(|value| value.ty());
    let axes = match types.map(Quantized::of_elements) {
        [None, None, None] => return Ok(None),
        [None, Some(rhs), None] => [rhs.axis, None],
        [Some(lhs), Some(rhs), Some(result)] => {
            let (left, right) = (lhs.storage(), rhs.storage());
            require!(left == right, "needs one storage type for its operands, but has {left} and {right}");
            require!(rhs.axis.is_some() || result.axis.is_none(), "needs a result with one scale, as 'rhs' has one");
            [rhs.axis, result.axis]
        }
        _ => return Err(mirlo_define::Error::new("needs 'rhs' alone to be quantized, or its operands and its result")),
    };
    let [lhs, rhs, result] = types.map(expressed);
    require!(lhs == rhs && lhs == result, "needs one expressed type, but has {lhs}, {rhs} and {result}");
    Ok(Some(axes))
}
