//! `memref`: allocating memory, reading and writing it, and viewing it in other shapes.

mod atomics;
mod directives;
mod dma;
mod globals;
mod reshapes;
mod scope;
mod simplify;
mod views;

use mirlo_core::registry::Trait;
use mirlo_core::{AttrKind, AttrRef, DYNAMIC, Ir, OpRef, Type, TypeKind, TypeRef};
use mirlo_define::Inputs;
use mirlo_verify::{Context, require};

use self::directives::bare_map;
pub(crate) use self::simplify::skip_casts;
use crate::arith;
use crate::shared::shapes::{self, shape};
use crate::shared::strides::{has_identity_layout, is_strided, layout, memory_space};
use crate::shared::{self, Verdict, element_or_self, hints, is_power_of_two, refine};

include!(concat!(env!("OUT_DIR"), "/memref.rs"));

/// The types of the first operand and the result.
fn from_and_to(op: OpRef<'_>) -> (TypeRef<'_>, TypeRef<'_>) {
    (op.operand(0).ty(), op.result(0).ty())
}

fn verify_same_space(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = from_and_to(op);
    require!(op, memory_space(from) == memory_space(to), "needs one memory space, but has {from} and {to}");
    Ok(())
}

fn verify_identity_layouts(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    for ty in <[_; 2]>::from(from_and_to(op)) {
        require!(op, has_identity_layout(ty), "needs memrefs with the identity layout, but has {ty}");
    }
    Ok(())
}

fn verify_alloc(op: AllocRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_allocation(*op, op.dynamic_sizes().len(), op.symbol_operands().len())
}

fn verify_alloca(op: AllocaRef<'_>, _: &mut Context<'_>) -> Verdict {
    // Only an unknown op's dialect could tell whether that is a scope.
    let may_be_scope = |outer: OpRef<'_>| match outer.definition() {
        Some(definition) => definition.has_trait(Trait::AllocationScope),
        None => outer.name().as_bytes().contains(&b'.'),
    };
    require!(op, op.ancestors().any(may_be_scope), "must stand inside a scope of allocations, such as a function");
    check_allocation(*op, op.dynamic_sizes().len(), op.symbol_operands().len())
}

fn check_allocation(op: OpRef<'_>, sizes: usize, symbols: usize) -> Verdict {
    let ty = op.result(0).ty();
    let wanted = match layout(ty).map(AttrRef::kind) {
        None => 0,
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { offset, strides }) => shapes::count_dynamic(strides) + usize::from(offset == DYNAMIC),
        Some(_) => symbols,
    };
    require!(op, symbols == wanted, "needs one operand for each symbol in the layout of {ty}, but has {symbols}");
    shapes::check_dynamic_sizes(op, ty, sizes)
}

fn verify_realloc(op: ReallocRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_dynamic_sizes(*op, op.result().ty(), op.dynamic_result_size().iter().len())
}

/// For a memref and its indices.
fn verify_indices(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_indices(op, op.operand(0).ty(), op.operands().len() - 1)
}

/// For a value, a memref and its indices.
fn verify_store(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_indices(op, op.operand(1).ty(), op.operands().len() - 2)
}

fn verify_copy(op: CopyRef<'_>, _: &mut Context<'_>) -> Verdict {
    shapes::check_shapes_agree(*op, op.source().ty(), op.target().ty())
}

fn infer_metadata(ir: &mut Ir, inputs: &Inputs<'_>) -> Result<Vec<Type>, mirlo_define::Error> {
    let source = ir.at(inputs.operand_types()[0]);
    let (element, memory_space) = (element_or_self(source).id(), memory_space(source));
    let mut types = vec![Type::INDEX; 2 + 2 * shape(source).len()];
    let base = ir.intern_type(TypeKind::MemRef { shape: &[], element, layout: None, memory_space });
    types[0] = base.map_err(mirlo_define::Error::new)?;
    Ok(types)
}

fn infer_distinct_objects(_: &mut Ir, inputs: &Inputs<'_>) -> Result<Vec<Type>, mirlo_define::Error> {
    match inputs.operand_types() {
        [] => Err(mirlo_define::Error::new("needs at least one operand")),
        types => Ok(types.to_vec()),
    }
}
