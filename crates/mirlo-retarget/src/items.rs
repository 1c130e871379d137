//! Checking that the target has every type and attribute that a module uses.

use mirlo_bytecode::internal::Releases;
use mirlo_core::{Attr, AttrKind, BlockRef, FloatKind, Ir, Item, OpRef, Payload, RegionRef, TypeKind};
use rustc_hash::FxHashSet;

use crate::{Error, Journey};

pub(crate) fn check(ir: &Ir, journey: Journey<'_>) -> Result<(), Error> {
    let (mut seen, mut pending) = (FxHashSet::default(), Vec::new());
    for op in ir.root().walk() {
        pending.extend(items_of(op).filter(|&item| seen.insert(item)));
        while let Some(item) = pending.pop() {
            if !is_in_target(ir, item, journey) {
                return Err(Error::refused(op, journey.release, format_args!("there is no {} there", shown(ir, item))));
            }
            ir.for_each_child(item, |child| pending.extend(seen.insert(child).then_some(child)));
        }
    }
    Ok(())
}

fn items_of(op: OpRef<'_>) -> impl Iterator<Item = Item> {
    let arguments = op.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
    let values = op.results().chain(arguments).flat_map(|value| [value.ty().id().into(), value.location().id().into()]);
    let attrs = [op.discardable_attributes().id().into(), op.location().id().into()];
    op.properties().map(Attr::from).into_iter().chain(attrs).map(Item::Attr).chain(values)
}

fn is_in_target(ir: &Ir, item: Item, journey: Journey<'_>) -> bool {
    let Some((dialect, payload)) = ir.payload(item) else { return builtin_since(ir, item) <= journey.release };
    let (mnemonic, text) = match payload {
        Payload::Text { text, .. } => (words(text).next().unwrap_or_default(), text),
        Payload::Parameters { mnemonic, .. } => (ir.at(mnemonic).as_bytes(), &[][..]),
        _ => return false,
    };
    let sigil = if let Item::Type(_) = item { b"!" } else { b"#" };
    if dialect == "llvm" && has_typed_pointer(text) {
        return journey.release <= 17;
    }
    // Scales for blocks, as in `!quant.uniform<i8:f32:{0:2}, ...>`.
    if dialect == "quant" && shown(ir, item).contains(":{") {
        return journey.release >= 21;
    }
    let Some(entry) = journey.history.entry(&dialect, &[sigil, mnemonic].concat()) else { return true };
    if entry.members.is_none() {
        return entry.releases.contains(journey.release);
    }
    // Its cases and the names of its parameters are words of its text.
    let printed = if text.is_empty() { shown(ir, item) } else { String::new() };
    let words: FxHashSet<_> = words(if text.is_empty() { printed.as_bytes() } else { text }).collect();
    let there = entry.members_in(journey.target());
    let mut used = entry.members_in(Releases::ALL).filter(|member| words.contains(member.name.as_bytes()));
    entry.releases.contains(journey.release)
        && used.all(|member| there.clone().any(|known| known.name == member.name))
        && there.clone().all(|member| member.is_optional || words.contains(member.name.as_bytes()))
}

/// The first release that has a builtin type or attribute.
fn builtin_since(ir: &Ir, item: Item) -> u32 {
    use FloatKind::*;
    match item {
        Item::Attr(attr) if matches!(ir.at(attr).kind(), AttrKind::Distinct { .. }) => 17,
        Item::Attr(_) => 16,
        Item::Type(ty) => match ir.at(ty).kind() {
            TypeKind::Float(TF32 | F8E5M2FNUZ | F8E4M3FNUZ | F8E4M3B11FNUZ) => 17,
            TypeKind::Float(F8E4M3) => 19,
            TypeKind::Float(F8E3M4 | F4E2M1FN | F6E2M3FN | F6E3M2FN | F8E8M0FNU) => 20,
            TypeKind::Vector { scalable, .. } if !scalable.is_sorted() => 17,
            _ => 16,
        },
    }
}

/// As `ptr<i32>`. A pointer that has only an address space is `ptr<1>`.
fn has_typed_pointer(text: &[u8]) -> bool {
    text.windows(5).any(|window| window.starts_with(b"ptr<") && !window[4].is_ascii_digit())
}

/// The identifiers of a text, outside its strings.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_.".contains(byte);
    text.split(|&byte| byte == b'"').step_by(2).flat_map(move |code| code.split(is_gap))
}

fn shown(ir: &Ir, item: Item) -> String {
    match item {
        Item::Attr(attr) => ir.at(attr).to_string(),
        Item::Type(ty) => ir.at(ty).to_string(),
    }
}
