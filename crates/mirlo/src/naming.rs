//! What a function is, and how it is named to and by a user, in any dialect.

use mirlo_core::{NameRef, OpRef, TypeRef};

/// The type of an op that is a function.
pub(crate) fn function_type(op: OpRef<'_>) -> Option<TypeRef<'_>> {
    (op.regions().len() > 0).then(|| op.symbol_name().and(op.attribute("function_type"))?.as_type())?
}

/// The symbol of an op, and those around it from the inside out, but for the root's.
pub(crate) fn symbols(op: OpRef<'_>) -> impl Iterator<Item = NameRef<'_>> {
    let around = op.ancestors().filter(|outer| outer.parent().is_some());
    [op].into_iter().chain(around).filter_map(OpRef::symbol_name)
}

/// Those symbols as a path, such as `kernels::blur`.
pub(crate) fn qualified_name(op: OpRef<'_>) -> String {
    let names = Vec::from_iter(symbols(op));
    Vec::from_iter(names.iter().rev().map(ToString::to_string)).join("::")
}

/// Whether `name` is the op's symbol, or a path of symbols that ends with it. Each may have its `@`.
pub(crate) fn is_named(op: OpRef<'_>, name: &[u8]) -> bool {
    let mut rest = name;
    for symbol in [op].into_iter().chain(op.ancestors()).filter_map(OpRef::symbol_name) {
        let Some(before) = rest.strip_suffix(symbol.as_bytes()) else { return false };
        match before.strip_suffix(b"@").unwrap_or(before) {
            [] => return true,
            [outer @ .., b':', b':'] => rest = outer,
            _ => return false,
        }
    }
    false
}

/// The first few, for a message.
pub(crate) fn listed<'a>(functions: impl ExactSizeIterator<Item = OpRef<'a>>) -> String {
    const NAMED: usize = 8;
    let more = functions.len().checked_sub(NAMED + 1).map(|more| format!(" and {} more", more + 1));
    let names = Vec::from_iter(functions.take(NAMED).map(|op| format!("'{}'", qualified_name(op))));
    names.join(", ") + &more.unwrap_or_default()
}
