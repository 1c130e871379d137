//! The rules for symbols and their tables.

use mirlo_core::registry::{OpDefinition, Property, Trait};
use mirlo_core::{OpRef, RegionRef};
use rustc_hash::FxHashMap;

use crate::structure::might_have;
use crate::{Error, require};

/// Checks that a symbol is where it can be found.
pub(crate) fn check_parent(op: OpRef<'_>) -> Result<(), Error> {
    let Some(parent) = op.parent().filter(|_| op.symbol_name().is_some()) else { return Ok(()) };
    let is_table = might_have(parent, Trait::SymbolTable);
    require!(op, is_table, "is a symbol, but its parent '{}' is not a symbol table", parent.name());
    Ok(())
}

/// Checks the name and the visibility of a symbol. An op whose name is optional is no symbol without one.
pub(crate) fn check_attributes(op: OpRef<'_>, definition: &OpDefinition) -> Result<(), Error> {
    let [name, visibility] = ["sym_name", "sym_visibility"].map(|key| (key, op.attribute(key)));
    for (key, value) in [name, visibility].into_iter().filter_map(|(key, value)| Some((key, value?))) {
        require!(op, value.as_bytes().is_some(), "needs a string as its '{key}', but has {value}");
    }
    match (name.1, visibility.1) {
        (None, _) => {
            let is_optional = definition.property("sym_name").is_some_and(Property::is_optional);
            require!(op, is_optional, "is a symbol, so it needs a 'sym_name'");
        }
        (Some(_), Some(visibility)) => {
            let is_known = matches!(visibility.as_bytes(), Some(b"public" | b"private" | b"nested"));
            require!(op, is_known, r#"needs the visibility "public", "private" or "nested", but has {visibility}"#);
        }
        (Some(_), None) => {}
    }
    Ok(())
}

/// Checks that the symbols in `table` have different names.
pub(crate) fn check_table(table: OpRef<'_>) -> Result<(), Error> {
    let mut seen = FxHashMap::default();
    for op in table.regions().flat_map(RegionRef::ops) {
        if let Some(name) = op.symbol_name()
            && let Some(first) = seen.insert(name.id(), op.location())
        {
            let error = Error::new(op, format_args!("redefines the symbol '{name}'"));
            return Err(error.with_note(first, "the first definition is here"));
        }
    }
    Ok(())
}
