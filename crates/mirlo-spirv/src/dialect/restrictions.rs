//! Hooks for what upstream asks of an instruction beyond the specification, and for the types that its syntax leaves out.

use mirlo_core::{AttrRef, Ir, OpRef, Type, TypeRef};
use mirlo_verify::{Context, Error, require};

use super::types::{self, Declared, Extras};
use super::{OpKind, composites, items};
use crate::grammar::{EnumKind, opcode};

type Verdict = Result<(), Error>;

/// Whether a storage class and a pointee tell all of it.
pub(super) fn is_plain_pointer(ty: TypeRef<'_>) -> bool {
    Declared::with(ty, opcode::TYPE_POINTER).is_some_and(|pointer| pointer.extras == Extras::default())
}

pub(super) fn is_cooperative_matrix(ty: TypeRef<'_>) -> bool {
    Declared::with(ty, opcode::TYPE_COOPERATIVE_MATRIX).is_some()
}

pub(super) fn pointee(ir: &mut Ir, pointer: Type) -> Option<Type> {
    Some(types::as_pointer(ir.at(pointer))?.1.id())
}

/// The image of a sampled one, the elements of a vector, or the first member of a struct.
pub(super) fn first_member(ir: &mut Ir, composite: Type) -> Option<Type> {
    Some(composites::member(ir.at(composite), 0)?.id())
}

pub(super) fn copy_memory(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let [target, source] = [0, 1].map(|at| types::as_pointer(op.operand(at).ty()).map(|(_, pointee)| pointee));
    require!(op, target == source, "needs two pointers to the same type");
    Ok(())
}

/// `CompositeExtract` and `CompositeInsert`
pub(super) fn indexed(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (composite, part) = match op.operands().len() {
        1 => (op.operand(0), op.result(0)),
        _ => (op.operand(1), op.operand(0)),
    };
    let indices = op.property("indices").and_then(AttrRef::as_array).filter(|indices| indices.len() > 0);
    let found = indices.and_then(|mut indices| {
        indices.try_fold(composite.ty(), |ty, index| composites::member(ty, items::as_word(index)? as usize))
    });
    require!(op, found == Some(part.ty()), "needs indices that lead to {}", part.ty());
    Ok(())
}

pub(super) fn variable(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let declared = types::as_pointer(op.result(0).ty()).map(|(storage_class, _)| storage_class);
    require!(op, declared == op.property("storage_class"), "needs the storage class of its type");
    for initializer in op.operands() {
        let pointee = types::as_pointer(op.result(0).ty()).map(|(_, pointee)| pointee);
        let kind = initializer.defining_op().and_then(OpKind::of);
        let fits = matches!(kind, Some(OpKind::Constant | OpKind::Reference)) && Some(initializer.ty()) == pointee;
        require!(op, fits, "needs a constant or a symbol of the type that it points to as its initializer");
    }
    Ok(())
}

pub(super) fn unreachable(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, !op.block().is_some_and(|block| block.is_entry()), "cannot be in the first block");
    Ok(())
}

pub(super) fn bitcast(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.operand(0).ty(), op.result(0).ty());
    require!(op, from != to, "needs two different types");
    require!(
        op,
        types::as_pointer(from).is_some() == types::as_pointer(to).is_some(),
        "cannot cast between a pointer and a number"
    );
    Ok(())
}

pub(super) fn access_chain(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.operands().len() > 1, "needs an index");
    Ok(())
}

/// Only a bias, a level of detail and a gradient can have values, and for a fetch not even those.
pub(super) fn image_operands(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (kind, allowed) = (EnumKind::named("ImageOperands"), if op.name() == "spirv.ImageFetch" { 0 } else { 0b111 });
    let others = op.property("image_operands").and_then(|mask| items::enum_value(mask, kind)).unwrap_or(0) & !allowed;
    let fits = kind.parameters(others).is_some_and(|values| values.is_empty());
    require!(op, fits, "cannot have the image operands {}", kind.spell(others));
    Ok(())
}

/// The result has the elements of the image, and not only their width.
pub(super) fn texel(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let image = op.operand(0).ty();
    let image = Declared::with(image, opcode::TYPE_SAMPLED_IMAGE).and_then(|sampled| sampled.inner(0)).unwrap_or(image);
    let texel = op.results().next().unwrap_or_else(|| op.operand(2)).ty();
    let fits = composites::member(image, 0) == Some(texel.element_type().unwrap_or(texel));
    require!(op, fits, "needs texels whose elements have the type that the image has");
    image_operands(op, context)
}

pub(super) fn in_subgroup(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    in_scope(op, &["Subgroup"])
}

pub(super) fn in_group(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    in_scope(op, &["Workgroup", "Subgroup"])
}

fn in_scope(op: OpRef<'_>, scopes: &[&str]) -> Verdict {
    let scope = op.property("execution_scope").and_then(items::as_enum).and_then(|(kind, value)| kind.case(value));
    require!(op, scope.is_some_and(|scope| scopes.contains(&scope.name())), "needs the scope {}", scopes.join(" or "));
    Ok(())
}

/// The size of a cluster, and the lane that is broadcast from, must be plain constants.
pub(super) fn constant_last(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let first = if op.name() == "spirv.GroupNonUniformRotateKHR" { 2 } else { 1 };
    let is_constant = |op: OpRef<'_>| matches!(OpKind::of(op), Some(OpKind::Constant));
    let fits = op.operands().skip(first).all(|size| size.defining_op().is_some_and(is_constant));
    require!(op, fits, "needs a constant as its last operand");
    in_group(op, context)
}

/// Its operands must be literals.
pub(super) fn execution_mode(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let fits = op
        .property("values")
        .and_then(AttrRef::as_array)
        .is_some_and(|mut all| all.all(|value| items::as_plain_word(value).is_some()));
    require!(op, fits, "needs integers as its values");
    Ok(())
}

pub(super) fn is_short(vector: TypeRef<'_>) -> bool {
    vector.element_count().is_some_and(|count| count <= 4)
}
