//! Which dialects a file has.

use std::collections::BTreeSet;

use mirlo_core::registry::Knowledge;
use mirlo_core::{AttrKind, BlockRef, Escaped, Ir, Item, Name, RegionRef, Registry, SideTable, TypeKind};

/// A dialect, in a [`Summary`](super::Summary).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialectSummary {
    /// Its name.
    pub name: String,
    /// How well the registry knows it.
    pub knowledge: Knowledge,
}

pub(super) fn dialects<'a>(registry: &Registry, names: impl Iterator<Item = &'a [u8]>) -> Vec<DialectSummary> {
    let describe = |name| DialectSummary { name: Escaped(name).to_string(), knowledge: registry.knowledge(name) };
    BTreeSet::from_iter(names).into_iter().map(describe).collect()
}

/// The dialects of the types and attributes that the ops have, at any depth.
pub(super) fn dialects_of_items(ir: &Ir) -> Vec<&[u8]> {
    let (mut seen_types, mut seen_attrs) = (SideTable::<_, bool>::default(), SideTable::<_, bool>::default());
    let (mut pending, mut dialects) = (Vec::new(), Vec::new());
    for op in ir.root().walk() {
        let arguments = op.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        pending
            .extend(op.results().chain(arguments).flat_map(|it| [Item::Type(it.ty().id()), it.location().id().into()]));
        pending.extend([op.location().id().into(), Item::Attr(op.discardable_attributes().id().into())]);
        pending.extend(op.properties().map(|properties| Item::Attr(properties.id())));
        while let Some(item) = pending.pop() {
            let (seen, dialect) = match item {
                Item::Type(ty) => match ir.at(ty).kind() {
                    TypeKind::Dialect { dialect, .. } => (&mut seen_types[ty], dialect),
                    _ => (&mut seen_types[ty], Name::BUILTIN),
                },
                Item::Attr(attr) => match ir.at(attr).kind() {
                    AttrKind::Dialect { dialect, .. } => (&mut seen_attrs[attr], dialect),
                    _ => (&mut seen_attrs[attr], Name::BUILTIN),
                },
            };
            if !std::mem::replace(seen, true) {
                dialects.push(ir.at(dialect).as_bytes());
                ir.for_each_child(item, |child| pending.push(child));
            }
        }
    }
    dialects
}
