//! The changes to llvm.

use mirlo_core::{Attr, Payload};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};
use crate::values::SIZES;

const WITH_IMMEDIATES: &str = "llvm.intr.abs llvm.intr.ctlz llvm.intr.cttz llvm.intr.is.fpclass llvm.intr.memcpy \
                               llvm.intr.memcpy.inline llvm.intr.memmove llvm.intr.memset llvm.intr.prefetch";
const WITH_BUNDLES: &str = "llvm.call llvm.call_intrinsic llvm.intr.assume llvm.invoke";

pub(super) const CHANGES: &[Change] = &[
    change(17, WITH_IMMEDIATES, to_immediates, to_constants),
    change(17, "llvm.fence", drop_empty_scope, add_empty_scope),
    change(17, "llvm.func", keep, drop_plain_address),
    change(19, "llvm.intr.vector.insert", |op| put_destination(op, 0), |op| put_destination(op, 1)),
    change(19, "llvm.intr.vector.reduce.fadd llvm.intr.vector.reduce.fmul", to_reassoc_flag, keep),
    change(19, "llvm.mlir.null", |op| rename(op, "llvm.mlir.zero"), keep),
    change(19, "llvm.mlir.zero", keep, to_null),
    change(20, WITH_BUNDLES, add_bundles, drop_bundles),
    change(20, "llvm.mlir.global", list_debug_expression, unlist_debug_expression),
    change(21, "llvm.getelementptr", to_wrap_flags, to_inbounds),
    change(21, "llvm.mlir.global_ctors llvm.mlir.global_dtors", add_data, drop_data),
    change(22, "llvm.call llvm.func", split_memory, join_memory),
    change(22, "llvm.intr.lifetime.end llvm.intr.lifetime.start", drop_lifetime_size, add_lifetime_size),
];

/// How many operands each op kept, and the attributes that the others became.
const IMMEDIATES: [(&str, usize, &[&str]); 9] = [
    ("llvm.intr.abs", 1, &["is_int_min_poison"]),
    ("llvm.intr.ctlz", 1, &["is_zero_poison"]),
    ("llvm.intr.cttz", 1, &["is_zero_poison"]),
    ("llvm.intr.is.fpclass", 1, &["bit"]),
    ("llvm.intr.memcpy", 3, &["isVolatile"]),
    ("llvm.intr.memcpy.inline", 2, &["len", "isVolatile"]),
    ("llvm.intr.memmove", 3, &["isVolatile"]),
    ("llvm.intr.memset", 3, &["isVolatile"]),
    ("llvm.intr.prefetch", 1, &["rw", "hint", "cache"]),
];

/// `inbounds`, which implies `nusw`.
const INBOUNDS: i64 = 3;

fn immediates(op: &Edit<'_>) -> (usize, &'static [&'static str]) {
    let row = IMMEDIATES.into_iter().find(|(name, ..)| is(op, op.op().id(), name));
    row.map(|(_, kept, names)| (kept, names)).expect("the rule is for the ops of that table")
}

fn to_immediates(op: &mut Edit<'_>) -> Outcome {
    let (kept, names) = immediates(op);
    for (at, name) in (kept..operands(op).len()).zip(names) {
        // The attribute of a constant may have another type than its result.
        let (value, ty) = (constant(op, at)?, type_of(op, operand(op, at)?));
        let number = op.at(value).as_i64().ok_or_else(|| lacking(format_args!("an integer as operand #{at}")))?;
        let value = op.integer_attr(ty, number)?;
        op.set(name, value)?;
    }
    op.change_operands(|operands| operands.truncate(kept));
    Ok(())
}

fn to_constants(op: &mut Edit<'_>) -> Outcome {
    for name in immediates(op).1 {
        let Some(value) = op.remove(name) else { continue };
        let ty = op.at(value).ty().ok_or_else(|| lacking(format_args!("an integer as '{name}'")))?.id();
        let value = emit(op, "llvm.mlir.constant", &[], Some(value), ty)?;
        op.change_operands(|operands| operands.push(value));
    }
    Ok(())
}

fn drop_empty_scope(op: &mut Edit<'_>) -> Outcome {
    if op.get("syncscope").is_some_and(|scope| scope.as_str() == Some("")) {
        op.remove("syncscope");
    }
    Ok(())
}

fn add_empty_scope(op: &mut Edit<'_>) -> Outcome {
    if has(op, "syncscope") { Ok(()) } else { set_text(op, "syncscope", r#""""#) }
}

fn drop_plain_address(op: &mut Edit<'_>) -> Outcome {
    if op.get("unnamed_addr").is_some_and(|kind| kind.as_i64() == Some(0)) {
        op.remove("unnamed_addr");
    }
    Ok(())
}

/// The two operands changed places. The destination is the one with the type of the result.
fn put_destination(op: &mut Edit<'_>, at: usize) -> Outcome {
    let [here, there, result] = [operand(op, at)?, operand(op, 1 - at)?, result(op)?].map(|it| type_of(op, it));
    require(
        here != there || op.op().operand(0) == op.op().operand(1),
        "its types do not tell source from destination",
    )?;
    if here != result {
        op.change_operands(|operands| operands.swap(0, 1));
    }
    Ok(())
}

fn to_reassoc_flag(op: &mut Edit<'_>) -> Outcome {
    match op.remove("reassoc") {
        Some(Attr::TRUE) => set_text(op, "fastmathFlags", "#llvm.fastmath<reassoc>"),
        _ => Ok(()),
    }
}

fn to_null(op: &mut Edit<'_>) -> Outcome {
    let ty = op.payload(type_of(op, result(op)?));
    if ty.is_some_and(|(_, payload)| matches!(payload, Payload::Text { text, .. } if text.starts_with(b"ptr"))) {
        op.rename("llvm.mlir.null");
    }
    Ok(())
}

/// The operands of bundles are a last group. An `llvm.intr.assume` has no other that could vary.
fn add_bundles(op: &mut Edit<'_>) -> Outcome {
    if has(op, "op_bundle_sizes") {
        return Ok(());
    }
    set_text(op, "op_bundle_sizes", "array<i32>")?;
    if is(op, op.op().id(), "llvm.intr.assume") {
        return Ok(());
    }
    let groups = if has(op, SIZES) { sizes(op)? } else { vec![op.op().operands().len()] };
    set_sizes(op, &[&groups[..], &[0]].concat())
}

fn drop_bundles(op: &mut Edit<'_>) -> Outcome {
    let Ok(bundles) = list(op, "op_bundle_sizes") else { return Ok(()) };
    require(bundles.is_empty(), "there it has no bundles of operands")?;
    op.remove("op_bundle_sizes");
    op.remove("op_bundle_tags");
    // The tables regroup the operands of an `llvm.invoke`.
    if !is(op, op.op().id(), "llvm.invoke") {
        op.remove(SIZES);
    }
    Ok(())
}

fn list_debug_expression(op: &mut Edit<'_>) -> Outcome {
    let Some(expression) = op.remove("dbg_expr") else { return Ok(()) };
    let list = op.array_attr(&[expression])?;
    op.set("dbg_exprs", list)
}

fn unlist_debug_expression(op: &mut Edit<'_>) -> Outcome {
    let list = op.get("dbg_exprs").and_then(|list| Some(Vec::from_iter(list.as_array()?.map(Attr::from))));
    let Some(&[expression]) = list.as_deref() else { return Ok(()) };
    op.remove("dbg_exprs");
    op.set("dbg_expr", expression)
}

fn to_wrap_flags(op: &mut Edit<'_>) -> Outcome {
    op.remove("inbounds").map_or(Ok(()), |_| set_text(op, "noWrapFlags", format_args!("{INBOUNDS} : i32")))
}

fn to_inbounds(op: &mut Edit<'_>) -> Outcome {
    if op.get("noWrapFlags").and_then(|flags| flags.as_i64()) != Some(INBOUNDS) {
        return Ok(());
    }
    op.remove("noWrapFlags");
    op.set("inbounds", Attr::UNIT)
}

fn no_data(op: &mut Edit<'_>) -> Outcome<Attr> {
    let zeros = joined(list(op, "priorities")?.iter().map(|_| "#llvm.zero"));
    parse(op, format_args!("[{zeros}]"))
}

fn add_data(op: &mut Edit<'_>) -> Outcome {
    let zeros = no_data(op)?;
    if has(op, "data") { Ok(()) } else { op.set("data", zeros) }
}

fn drop_data(op: &mut Edit<'_>) -> Outcome {
    let zeros = no_data(op)?;
    require(op.remove("data").is_none_or(|data| data == zeros), "there its functions take no data")
}

const EFFECTS: &str = "memory_effects";

/// The kinds of memory that there always were, and those that were split from one of them.
const MEMORY: [&str; 3] = ["other", "argMem", "inaccessibleMem"];
const SPLIT_MEMORY: [(&str, &str); 3] =
    [("errnoMem", "other"), ("targetMem0", "inaccessibleMem"), ("targetMem1", "inaccessibleMem")];

fn split_memory(op: &mut Edit<'_>) -> Outcome {
    let is_old = has(op, EFFECTS) && parameter(op, EFFECTS, SPLIT_MEMORY[0].0).is_err();
    if is_old { set_effects(op, &SPLIT_MEMORY) } else { Ok(()) }
}

fn join_memory(op: &mut Edit<'_>) -> Outcome {
    for (part, whole) in SPLIT_MEMORY {
        let Ok(effect) = parameter(op, EFFECTS, part) else { return Ok(()) };
        require(effect == parameter(op, EFFECTS, whole)?, &format!("there its effect on {part} is that on {whole}"))?;
    }
    set_effects(op, &[])
}

fn set_effects(op: &mut Edit<'_>, more: &[(&str, &str)]) -> Outcome {
    let kinds = MEMORY.map(|kind| (kind, kind)).into_iter().chain(more.iter().copied());
    let effects = kinds.map(|(kind, like)| Ok(format!("{kind} = {}", parameter(op, EFFECTS, like)?)));
    let effects = joined(effects.collect::<Outcome<Vec<_>>>()?);
    set_text(op, EFFECTS, format_args!("#llvm.memory_effects<{effects}>"))
}

/// The marker is now for the whole allocation, which is all that LLVM ever made of it.
fn drop_lifetime_size(op: &mut Edit<'_>) -> Outcome {
    op.remove("size");
    Ok(())
}

fn add_lifetime_size(op: &mut Edit<'_>) -> Outcome {
    if has(op, "size") { Ok(()) } else { set_text(op, "size", "-1 : i64") }
}
