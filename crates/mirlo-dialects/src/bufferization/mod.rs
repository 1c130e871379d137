//! `bufferization`: the steps between tensors and the memrefs that will hold them.

mod attributes;

use mirlo_core::registry::Knowledge;
use mirlo_core::{Ir, OpRef, Type, TypeKind, TypeRef};
use mirlo_define::Inputs;
use mirlo_verify::{Context, require};

use crate::shared::shapes::{check_dynamic_sizes, check_shapes_agree};
use crate::shared::{Verdict, same_types};

include!(concat!(env!("OUT_DIR"), "/bufferization.rs"));

/// Such a type may stand for a tensor or a buffer.
fn is_of_an_unknown_dialect(ty: TypeRef<'_>) -> bool {
    let TypeKind::Dialect { dialect, .. } = ty.kind() else { return false };
    ty.ir().registry().knowledge(ty.ir().at(dialect).as_bytes()) == Knowledge::Unknown
}

fn verify_alloc_tensor(op: AllocTensorRef<'_>, _: &mut Context<'_>) -> Verdict {
    let sizes = op.dynamic_sizes().len();
    if op.copy().is_none() {
        return check_dynamic_sizes(*op, op.result().ty(), sizes);
    }
    require!(op, sizes == 0, "takes its sizes from 'copy', but has {sizes} besides");
    Ok(())
}

fn verify_counterparts(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    let elements = from.element_type().zip(to.element_type());
    let fits = elements.is_none_or(|(a, b)| a == b && from.shape() == to.shape());
    require!(op, fits, "needs one shape and element type, but has {from} and {to}");
    Ok(())
}

fn verify_materialize(op: MaterializeInDestinationRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (source, dest) = (op.source().ty(), op.dest().ty());
    let is_memref = matches!(dest.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. });
    same_types(*op, "result", op.result_types(), "its destination gives", (!is_memref).then_some(dest).into_iter())?;
    if is_memref {
        require!(op, op.writable(), "needs 'writable' to write to {dest}");
    } else {
        require!(
            op,
            !op.restrict() && !op.writable(),
            "allows 'restrict' and 'writable' only for a memref, not {dest}"
        );
    }
    let are_alike = source.shape().is_some() == dest.shape().is_some();
    require!(op, are_alike, "needs both sides ranked or neither, but has {source} and {dest}");
    check_shapes_agree(*op, source, dest)
}

/// The retained memrefs are those after the last condition.
fn infer_dealloc(_: &mut Ir, inputs: &Inputs<'_>) -> Result<Vec<Type>, mirlo_define::Error> {
    Ok(inputs.operand_types().iter().rev().take_while(|&&ty| ty != Type::I1).map(|_| Type::I1).collect())
}

fn verify_dealloc(op: DeallocRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (wanted, found) = (op.memrefs().len(), op.conditions().len());
    require!(op, found == wanted, "needs as many conditions as memrefs, which is {wanted}, but has {found}");
    Ok(())
}
