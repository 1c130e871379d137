//! The one converter for elementwise ops.

use mirlo_core::{Attr, DYNAMIC, Op, OpRef, Value};
use mirlo_dialects::math;
use mirlo_transform::{Decline, Rewriter};
use smallvec::SmallVec;

use crate::code::Class;
use crate::generic::{affine_map, parallel};
use crate::sparse::has_sparse_type;
use crate::types::{element_of, shape_of};
use crate::{empty_tensor_like, pruned_attributes, scalar, sparse_unary};

/// Replaces an elementwise op by a `linalg.generic` with parallel loops and identity maps, and returns that.
///
/// `body` gets one element of each operand, and builds the element of the result. All have the types that the
/// [converter](mirlo_transform::Conversion::types) of the running conversion gives them, while `op` still has its own,
/// which tell what is unsigned. An operand of rank 0 stands for every position. Dynamic sizes are those of the operands,
/// and the [pruned attributes](pruned_attributes) move to the generic.
///
/// # Errors
/// Those of `body`, or if the op does not take ranked tensors of one shape and give one. The op is unchanged then.
pub fn pointwise(
    rw: &mut Rewriter<'_>,
    op: Op,
    body: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> Result<Value, Decline>,
) -> Result<Op, Decline> {
    let rank = common_rank(rw.at(op))?;
    let ty = rw.convert_type(rw.at(op).result(0).ty().id())?;
    let identity = rw.identity_map(rank as u32);
    let mut inputs = SmallVec::<[(Value, Attr); 3]>::new();
    let operands: SmallVec<[Value; 3]> = rw.at(op).operands().map(Value::from).collect();
    for operand in operands {
        let map = if shape_of(rw.at(operand).ty())?.len() == rank { identity } else { affine_map(rw, rank, &[])? };
        inputs.push((rw.converted(operand)?, map));
    }
    let model = inputs.iter().find(|&&(_, map)| map == identity);
    let &(model, _) = model.ok_or(Decline::because("no operand has the rank of the result"))?;
    let output = empty_tensor_like(rw, ty, model)?;
    let generic = parallel(rw, &inputs, output, body)?;
    let attributes = pruned_attributes(rw, op, &[])?;
    rw.set_discardable_attributes(generic, attributes);
    rw.replace_with(op, generic);
    Ok(generic)
}

/// The pattern for the ops that have a scalar rule.
pub(crate) fn by_rule(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let apply = |rw: &mut Rewriter<'_>, elements: &[Value]| {
        scalar::of_op(rw, op, elements)?.ok_or(Decline::because("it has no scalar rule"))
    };
    // The sparsifier must be able to tell that a function keeps zeros.
    let view = rw.at(op);
    let class = Class::of(rw.at(element_of(view.operand(0).ty())));
    let generic = match (view.name().without_dialect(), class) {
        (b"negate" | b"sign", _)
        | (b"abs", Class::Signed)
        | (b"asin" | b"asinh" | b"atan" | b"atanh" | b"bessel_i1e" | b"erf" | b"erf_inv" | b"sinh", _) => {
            pointwise(rw, op, |rw, elements| sparse_unary(rw, op, elements[0], |rw, entry| apply(rw, &[entry])))
        }
        (b"exponential_minus_one", Class::Float) if has_sparse_type(view) => {
            pointwise(rw, op, |rw, elements| Ok(math::expm1(rw, elements[0])?.result(rw)))
        }
        _ => pointwise(rw, op, apply),
    };
    generic.map(drop)
}

fn common_rank(op: OpRef<'_>) -> Result<usize, Decline> {
    let count = op.results().len();
    if count != 1 {
        return Err(Decline::because(format!("it has {count} results, not one")));
    }
    let result = op.result(0).ty();
    let mut known = SmallVec::<[i64; 6]>::from_slice(shape_of(result)?);
    for operand in op.operand_types() {
        let shape = shape_of(operand)?;
        let mut fits = shape.is_empty() || shape.len() == known.len();
        for (known, &size) in known.iter_mut().zip(shape).filter(|(_, size)| **size != DYNAMIC) {
            fits &= *known == DYNAMIC || *known == size;
            *known = size;
        }
        if !fits {
            return Err(Decline::because(format!(
                "the shape of {operand} is not that of the result and the other operands"
            )));
        }
    }
    Ok(known.len())
}
