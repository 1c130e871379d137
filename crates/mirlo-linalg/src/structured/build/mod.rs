//! What the lowerings are written with: tensors and indices that know what is static, generics, loops and regions.
//!
//! Whatever is known to have no elements or no turns is not built, as upstream's verifiers refuse much of that.

mod body;
mod index;
mod loops;
mod reshape;
mod slices;
mod tensor;

use mirlo_core::{Op, OpRef, Type, Value};
use mirlo_dialects::sparse_tensor;
use mirlo_transform::{Decline, Rewriter};

pub(super) use self::body::Body;
pub(super) use self::index::{Index, ONE, ZERO, known};
pub(super) use self::loops::{Operand, Subscript, generic, identity, named, nest, ranges, tabulate, when};
pub(super) use self::slices::{Padding, Slice};
pub(super) use self::tensor::Tensor;
use crate::sparse::is_sparse;
use crate::types::{element_of, shape_of};

pub(super) type Result<T = ()> = std::result::Result<T, Decline>;

/// Declines with a formatted reason unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            return Err(mirlo_transform::Decline::because(format!($($reason)*)));
        }
    };
}
pub(super) use require;

/// Reads an op of StableHLO or MHLO through the `like` of a view.
pub(super) fn view<'a, V>(rw: &'a Rewriter<'_>, op: Op, like: fn(OpRef<'a>) -> Option<V>) -> Result<V> {
    like(rw.at(op)).ok_or(Decline::because("it does not fit its definition"))
}

/// Dimension numbers that a verifier has checked.
pub(super) fn axes(numbers: Vec<i64>) -> Vec<usize> {
    numbers.into_iter().map(|number| number as usize).collect()
}

/// The axes below `rank` that are not `taken`.
pub(super) fn other_axes(rank: usize, taken: &[usize]) -> Vec<usize> {
    let mut is_free = vec![true; rank];
    taken.iter().for_each(|&axis| is_free[axis] = false);
    (0..rank).filter(|&axis| is_free[axis]).collect()
}

/// The items at these axes.
pub(super) fn pick<T: Copy>(items: &[T], axes: &[usize]) -> Vec<T> {
    axes.iter().map(|&axis| items[axis]).collect()
}

pub(super) fn operands(rw: &Rewriter<'_>, op: Op) -> Vec<Value> {
    rw.at(op).operands().map(Value::from).collect()
}

pub(super) fn results(rw: &Rewriter<'_>, op: Op) -> Vec<Value> {
    rw.at(op).results().map(Value::from).collect()
}

pub(super) fn types_of(rw: &Rewriter<'_>, values: &[Value]) -> Vec<Type> {
    values.iter().map(|&value| rw.at(value).ty().id()).collect()
}

/// The shape and the elements that `op` declares for its first result.
pub(super) fn declared(rw: &Rewriter<'_>, op: Op) -> Result<(Vec<i64>, Type)> {
    let ty = rw.at(op).result(0).ty();
    Ok((shape_of(ty)?.to_vec(), element_of(ty)))
}

/// Replaces `op`, whose types may tell more or less of a size than these tensors do.
pub(super) fn finish(rw: &mut Rewriter<'_>, op: Op, tensors: impl IntoIterator<Item = Tensor>) -> Result {
    let mut values = Vec::new();
    for (tensor, result) in tensors.into_iter().zip(results(rw, op)) {
        let ty = rw.convert_type(rw.at(result).ty().id())?;
        values.push(cast(rw, tensor.value, ty)?);
    }
    rw.replace(op, values);
    Ok(())
}

/// The same tensor in a type that tells more or less of its sizes, or that is sparse in another way.
pub(super) fn cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Result<Value> {
    let (from, to) = (rw.at(value).ty(), rw.at(ty));
    if from == to {
        return Ok(value);
    }
    let (found, wanted) = (shape_of(from)?, shape_of(to)?);
    let fits = found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| a == b || a < 0 || b < 0);
    require!(fits && element_of(from) == element_of(to), "it gives {from}, not {to}");
    if is_sparse(from) || is_sparse(to) {
        return Ok(sparse_tensor::convert(rw, value, ty)?.dest(rw));
    }
    Ok(mirlo_dialects::tensor::cast(rw, value, ty)?.dest(rw))
}

/// What stands for converted values among ops that still have the type `original`, until they are converted too.
pub(super) fn as_original(rw: &mut Rewriter<'_>, values: &[Value], original: Type) -> Value {
    match *values {
        [same] if rw.at(same).ty() == original => same,
        _ => rw.op("builtin.unrealized_conversion_cast").operands(values.iter().copied()).results([original]).value(),
    }
}
