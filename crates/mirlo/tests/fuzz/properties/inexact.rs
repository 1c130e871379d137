//! The few things that come back with the same meaning, but not in the same form. docs/compatibility.md has each.

use std::collections::HashSet;

use mirlo::define::internal::{OpSchema, property};
use mirlo::dialects::quant::{AnyType, UniformType};
use mirlo::{AffineExprKind, AffineExprRef, AffineOp, Attr, AttrKind, Dictionary, FloatKind};
use mirlo::{Ir, Item, OpRef, Payload, Signedness, Type, TypeKind};

/// Whether `ir` holds something that mlir-opt's text, and therefore mirlo's, does not show exactly.
pub(super) fn in_text(ir: &Ir) -> bool {
    holds(ir, is_inexact_in_text)
}

/// Whether `ir` holds an op that custom syntax may put in a standard form: one with maps or an implicit body, or with a
/// `false` or empty dictionaries that may be a default. Some of StableHLO's ops have other defaults.
pub(super) fn in_custom_syntax(ir: &Ir) -> bool {
    let has_false = |op: OpRef<'_>| {
        let properties = op.properties().and_then(|all| all.as_dictionary());
        properties.is_some_and(|all| all.iter().any(|(_, value)| value.as_bool() == Some(false)))
    };
    let has_bare_arguments = |op: OpRef<'_>| {
        let mut lists = ["arg_attrs", "res_attrs"].into_iter().filter_map(|name| op.property(name)?.as_array());
        lists.any(|mut list| list.all(|own| own == Attr::from(Dictionary::EMPTY)))
    };
    let has_defaults = |op: OpRef<'_>| {
        ["stablehlo.composite", "stablehlo.custom_call", "chlo.top_k"].iter().any(|&name| op.name() == name)
            || op.property("result_accuracy").is_some()
            || has_bare_arguments(op)
            || has_implied_property(op)
            || has_odd_list(op)
    };
    ir.root().walk().any(|op| op.dialect() == "affine" || op.dialect() == "linalg" || has_false(op) || has_defaults(op))
}

/// Whether elements that the syntax spells as a list have another type than it gives them.
fn has_odd_list(op: OpRef<'_>) -> bool {
    let kind = |name: &str| Some(op.property(name)?.ty()?.kind());
    match &*op.name() {
        b"cf.switch" => kind("case_values")
            .is_some_and(|it| !matches!(it, TypeKind::Vector { scalable: [] | [false], shape: [_], .. })),
        b"shape.const_shape" => {
            !matches!(kind("shape"), Some(TypeKind::Tensor { encoding: None, shape: [1..=i64::MAX], .. }))
        }
        _ => false,
    }
}

/// Whether a property has the value that its absence is declared to mean.
fn has_implied_property(op: OpRef<'_>) -> bool {
    let count = OpSchema::of(op).map_or(0, |schema| schema.declaration().properties.len());
    let is_stored = |name: &str| op.definition().and_then(|it| it.property(name)).is_some_and(|it| it.has_default());
    let mut slots = (0..count).map(|index| property(op, index));
    slots.any(|slot| slot.attr.is_some() && !slot.is_notable() && !is_stored(&slot.property.name))
}

/// Whether an affine op has several indices. Subscripts number them by their first mention, which also sorts a sum.
pub(super) fn in_subscripts(ir: &Ir) -> bool {
    let has_several = |op: OpRef<'_>| op.operand_types().filter(|&ty| ty == Type::INDEX).count() > 1;
    ir.root().walk().any(|op| op.dialect() == "affine" && has_several(op))
}

/// Whether the text of an unknown dialect holds a long attribute by reference. Bytecode has to spell that out.
/// Nor can its entries of text say a quantized type whose storage contradicts its sign.
pub(super) fn in_bytecode(ir: &Ir) -> bool {
    holds(ir, |ir, item| {
        let payload = match item {
            Item::Type(ty) if storage_signs(ir, ty).is_some_and(|[storage, own]| storage != own) => return true,
            Item::Attr(attr) if let AttrKind::Dialect { payload, .. } = ir.at(attr).kind() => payload,
            Item::Type(ty) if let TypeKind::Dialect { payload, .. } = ir.at(ty).kind() => payload,
            _ => return false,
        };
        let is_cut_out_again =
            |kind| matches!(kind, AttrKind::Distinct { .. } | AttrKind::DenseResource { .. } | AttrKind::IntegerSet(_));
        let Payload::Text { embedded, .. } = payload else { return false };
        !embedded.iter().all(|part| is_cut_out_again(ir.at(part.attr).kind()))
    })
}

fn holds(ir: &Ir, test: fn(&Ir, Item) -> bool) -> bool {
    items(ir).any(|item| test(ir, item))
}

/// All types, attributes and locations that the ops lead to.
pub fn items(ir: &Ir) -> impl Iterator<Item = Item> {
    let (mut pending, mut seen): (Vec<Item>, _) = (ir.root().walk().flat_map(items_of).collect(), HashSet::new());
    std::iter::from_fn(move || {
        let item = pending.pop()?;
        ir.for_each_child(item, |child| pending.extend(seen.insert(child).then_some(child)));
        Some(item)
    })
}

fn items_of(op: OpRef<'_>) -> Vec<Item> {
    let mut items = vec![op.location().id().into(), Item::Attr(op.discardable_attributes().id().into())];
    items.extend(op.properties().map(|properties| Item::Attr(properties.id())));
    items.extend(op.result_types().map(|ty| Item::Type(ty.id())));
    for argument in op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments()) {
        items.extend([Item::Type(argument.ty().id()), argument.location().id().into()]);
    }
    items
}

fn is_inexact_in_text(ir: &Ir, item: Item) -> bool {
    let attr = match item {
        Item::Attr(attr) => attr,
        Item::Type(ty) => return storage_signs(ir, ty).is_some(),
    };
    // A decimal is read as an `f64`, whatever its type.
    let is_wide = |ty: Type| matches!(ir.at(ty).kind(), TypeKind::Float(FloatKind::F80 | FloatKind::F128));
    let part = |ty: Type| if let TypeKind::Complex(part) = ir.at(ty).kind() { part } else { ty };
    match ir.at(attr).kind() {
        AttrKind::Float { ty, .. } => is_wide(ty),
        // A splat does not show its length, so indices that are one come back in their shortest form. Neither
        // part shows its type.
        AttrKind::Sparse { indices, values, .. } => {
            let is_plain = |part: Attr| {
                ir.at(part).ty().is_some_and(|ty| matches!(ty.kind(), TypeKind::Tensor { encoding: None, .. }))
            };
            let rows = ir.at(indices).as_dense();
            rows.is_some_and(|it| it.is_splat() || it.is_empty() || it.element_type() != Type::I64)
                || !is_plain(indices)
                || !is_plain(values)
        }
        AttrKind::AffineMap(map) => map.results.iter().any(|&expr| has_sum_on_the_right(ir, ir.at(expr))),
        AttrKind::IntegerSet(set) => set.constraints.iter().any(|it| has_sum_on_the_right(ir, ir.at(it.expr))),
        _ => ir.at(attr).as_dense().is_some_and(|dense| is_wide(part(dense.element_type().id()))),
    }
}

/// Whether the storage of a quantized type is signed, and whether the type is. `!quant.any<si8>` is printed as
/// `!quant.any<i8>`, so this is `None` only if the storage is signless.
fn storage_signs(ir: &Ir, ty: Type) -> Option<[bool; 2]> {
    let ty = ir.at(ty);
    let any = || AnyType::of(ty).map(|it| (it.storage(), it.is_signed()));
    let (storage, is_signed) = UniformType::of(ty).map(|it| (it.storage(), it.is_signed())).or_else(any)?;
    let (_, signedness) = storage.as_integer().filter(|&(_, signedness)| signedness != Signedness::Signless)?;
    Some([signedness == Signedness::Signed, is_signed])
}

/// `a + (b + c)` is printed without its parentheses, and so is read as `(a + b) + c`, which may simplify further.
fn has_sum_on_the_right(ir: &Ir, expr: AffineExprRef<'_>) -> bool {
    let AffineExprKind::Binary(op, lhs, rhs) = expr.kind() else { return false };
    op == AffineOp::Add && ir.at(rhs).sides_of(AffineOp::Add).is_some()
        || [lhs, rhs].into_iter().any(|side| has_sum_on_the_right(ir, ir.at(side)))
}
