//! `shape`: computing with the shapes of values, and constraints on them.

mod syntax;

use std::collections::HashSet;

use mirlo_core::registry::{Dialect, Trait};
use mirlo_core::{AttrKind, AttrRef, DYNAMIC, Ir, NameRef, OpRef, Type, TypeKind, TypeRef, ValueRef, limits};
use mirlo_define::Inputs;
use mirlo_text::syntax::Namer;
use mirlo_verify::{AttributeVerifier, Context, Error, require};

use self::syntax::extents;
use crate::shared::{Verdict, control, function, same_types};

include!(concat!(env!("OUT_DIR"), "/shape.rs"));

fn add_rules(dialect: &mut Dialect) {
    dialect.allow_unknown_ops();
    dialect.extensions_mut().insert(AttributeVerifier::new(verify_libraries));
}

/// `%c4`
fn name_size(namer: &mut Namer<'_>, op: ConstSizeRef<'_>) {
    namer.name(op.result(), format!("c{}", op.value()));
}

/// Of the types that these ops take, the dialect's own can.
fn can_hold_error(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Dialect { .. })
}

/// How many extents a shape of this type has, if the type tells.
fn known_rank(shape: TypeRef<'_>) -> Option<i64> {
    shape.shape()?.first().copied().filter(|&length| length != DYNAMIC)
}

fn verify_errors_pass(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (Some(operand), result) = (op.operand_types().find(|&ty| can_hold_error(ty)), op.result(0).ty()) else {
        return Ok(());
    };
    require!(op, can_hold_error(result), "takes a {operand}, which can hold an error, but its result {result} cannot");
    Ok(())
}

fn verify_const_shape(op: ConstShapeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (shape, ty) = (op.shape(), op.result().ty());
    let Some(extents) = shape.as_dense().filter(|_| matches!(shape.kind(), AttrKind::Dense { .. })) else {
        return Err(Error::new(*op, format_args!("needs dense extents, but has {shape}")));
    };
    let (count, limit) = (extents.len(), limits::SPELLED_SPLAT);
    require!(op, !extents.is_splat() || count <= limit, "repeats one extent more often than the limit of {limit}");
    let fits = match ty.kind() {
        TypeKind::Tensor { shape, encoding, .. } => shape == [count as i64] && encoding.is_none(),
        _ => true,
    };
    require!(op, fits, "needs its result to be !shape.shape or tensor<{count}xindex>, but it is {ty}");
    Ok(())
}

fn verify_shape_of(op: ShapeOfRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (value, shape) = (op.arg().ty(), op.result().ty());
    let agrees = value.shape().zip(known_rank(shape)).is_none_or(|(sizes, rank)| sizes.len() as i64 == rank);
    require!(op, agrees, "needs one extent for each dimension of {value}, but gives {shape}");
    Ok(())
}

fn infer_extreme(ir: &mut Ir, inputs: &Inputs<'_>) -> Result<Vec<Type>, mirlo_define::Error> {
    Ok(vec![match *inputs.operand_types() {
        [lhs, rhs] if lhs == rhs => lhs,
        _ => size_type(ir)?,
    }])
}

fn verify_meet(op: MeetRef<'_>, _: &mut Context<'_>) -> Verdict {
    let all @ [lhs, rhs, result] = [op.arg0(), op.arg1(), op.result()].map(ValueRef::ty);
    let sizes = all.into_iter().filter(|&ty| ty == Type::INDEX || SizeType::of(ty).is_some()).count();
    require!(op, sizes % 3 == 0, "needs only sizes or only shapes, but has {lhs}, {rhs} and {result}");
    if let (Some(rank), Some(other)) = (known_rank(lhs), known_rank(rhs)) {
        let agrees = rank == other && known_rank(result).is_none_or(|third| third == rank);
        require!(op, agrees, "needs as many extents throughout, but has {lhs}, {rhs} and {result}");
    }
    Ok(())
}

fn verify_reduce(op: ReduceRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(body) = op.body() else { return Ok(()) };
    let (wanted, found) = (op.init_vals().len() + 2, body.arguments().len());
    require!(op, found == wanted, "needs {wanted} block arguments, but has {found}");
    let (position, extent) = (body.argument(0).ty(), body.argument(1).ty());
    require!(op, position == Type::INDEX, "needs an index as block argument #0, but has {position}");
    let (fits, wanted) = match can_hold_error(op.shape().ty()) {
        true => (SizeType::of(extent).is_some(), "!shape.size"),
        false => (extent == Type::INDEX, "index"),
    };
    require!(op, fits, "needs an extent of type {wanted} as block argument #1, but has {extent}");
    let running = body.arguments().skip(2).map(ValueRef::ty);
    same_types(*op, "initial value", op.init_vals().map(ValueRef::ty), "its block takes", running)
}

/// The syntax has one list of types for both.
fn verify_reduce_results(op: ReduceRef<'_>, _: &mut Context<'_>) -> Verdict {
    same_types(*op, "initial value", op.init_vals().map(ValueRef::ty), "it gives", op.result_types())
}

fn verify_yield(op: YieldRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(parent) = op.parent() else { return Ok(()) };
    same_types(*op, "operand", op.operand_types(), "its parent gives", parent.result_types())
}

fn verify_two_shapes(op: CstrBroadcastableRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.shapes().len() >= 2, "needs 2 or more shapes, but has {}", op.shapes().len());
    Ok(())
}

fn verify_one_witness(op: AssumingAllRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.inputs().len() > 0, "needs at least one witness");
    Ok(())
}

fn verify_assuming(op: AssumingRef<'_>, _: &mut Context<'_>) -> Verdict {
    let arguments = control::argument_types(op.do_region(), 0).len();
    require!(op, arguments == 0, "allows no block arguments, but has {arguments}");
    let Some(last) = control::terminator(op.do_region()) else { return Ok(()) };
    same_types(*op, "result", op.result_types(), "its region yields", last.operand_types())
}

/// `shape.lib` names the libraries in a symbol table that hold the shape functions of its ops.
fn verify_libraries(op: OpRef<'_>, name: NameRef<'_>, value: AttrRef<'_>, context: &mut Context<'_>) -> Verdict {
    if name != "shape.lib" {
        return Ok(());
    }
    require!(op, op.has_trait(Trait::SymbolTable), "is no symbol table, so it cannot have 'shape.lib'");
    let references = value.as_array().map_or(vec![value], Iterator::collect);
    let mut mapped = HashSet::new();
    for reference in references {
        let found = match reference.kind() {
            AttrKind::SymbolRef { root, nested } => {
                [root].iter().chain(nested).try_fold(op, |table, &name| context.symbols().find(table, name))
            }
            _ => None,
        };
        let Some(library) = found.filter(|found| found.name() == "shape.function_library") else {
            let rule = "needs 'shape.lib' to name function libraries in it";
            return Err(Error::new(op, format_args!("{rule}, but {reference} does not")));
        };
        // The library is not verified yet.
        for (key, _) in library.property("mapping").and_then(AttrRef::as_dictionary).iter().flat_map(|all| all.iter()) {
            require!(op, mapped.insert(key.id()), "has more than one shape function for '{key}' in its 'shape.lib'");
        }
    }
    Ok(())
}
