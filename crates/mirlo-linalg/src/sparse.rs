//! Scalar code for the stored entries of a sparse tensor.

use mirlo_core::{Op, OpRef, TypeKind, TypeRef, Value};
use mirlo_dialects::sparse_tensor;
use mirlo_transform::{Decline, Rewriter};

use crate::types::element_of;

/// Builds `body` for `element`, so that it runs only on stored entries if an operand or a result of `op` is sparse.
///
/// That takes a `sparse_tensor.unary`, and is right for a function that maps 0 to 0. The sparsifier needs it where it
/// cannot tell so from the scalar code. If all is dense, `body` is built as it is.
///
/// # Errors
/// Those of `body`, or if `op` has no result to tell the type that it gives.
pub fn sparse_unary(
    rw: &mut Rewriter<'_>,
    op: Op,
    element: Value,
    body: impl FnOnce(&mut Rewriter<'_>, Value) -> Result<Value, Decline>,
) -> Result<Value, Decline> {
    if !has_sparse_type(rw.at(op)) {
        return body(rw, element);
    }
    let output = rw.at(op).result_types().next().map(element_of).ok_or(Decline::because("it has no result"))?;
    let (input, output) = (rw.at(element).ty().id(), rw.convert_type(output)?);
    let unary = sparse_tensor::unary(rw, element, output)?;
    let present = unary.at(rw).region(0).id();
    let present = rw.block(present, [input]);
    rw.within(present, |rw| {
        let result = body(rw, rw.at(present).argument(0).id())?;
        sparse_tensor::r#yield(rw, &[result])?;
        Ok(unary.output(rw))
    })
}

pub(crate) fn has_sparse_type(op: OpRef<'_>) -> bool {
    op.operand_types().chain(op.result_types()).any(is_sparse)
}

pub(crate) fn is_sparse(ty: TypeRef<'_>) -> bool {
    let TypeKind::Tensor { encoding: Some(encoding), .. } = ty.kind() else { return false };
    ty.ir().payload(encoding).is_some_and(|(dialect, _)| dialect == "sparse_tensor")
}
