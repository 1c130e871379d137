//! Where the properties of an op go in a file for another release.
//!
//! They go among its attributes, where any release that knows the op finds them, whatever its layout is. Only a native
//! property needs the layout.

use mirlo_core::registry::Property;
use mirlo_core::{Ir, NamedAttr, OpNameRef, OpRef};
use smallvec::SmallVec;

use super::Tables;
use super::properties::{Fields, by_layout, is_native};
use crate::releases::{History, Origin, with_old_spelling};
use crate::source::Source;

const ADVICE: &str = "retarget the module";

/// The tables of releases, unless `op` is written as the registry knows it.
pub(super) fn history_for<'a>(op: OpRef<'_>, tables: &'a Tables) -> Option<&'a History> {
    let history = tables.history.as_ref().filter(|history| history.has_dialect(&op.dialect()))?;
    let is_known = || op.definition().is_some() || history.op(&op.name()).is_some();
    (op.name().is_generic() || tables.origin.is_other() && is_known()).then_some(history)
}

/// The layout that the registry has for an op of this name, be that generic or not.
pub(super) fn own_layout(name: OpNameRef<'_>) -> Option<&[Property]> {
    Some(name.ir().registry().dialect(name.dialect())?.op(name.without_dialect())?.properties())
}

/// The fields of the op's row, or else what joins its attributes. Fails with the reason why neither can hold it.
pub(super) fn properties(
    op: OpRef<'_>,
    ir: &mut Ir,
    history: &History,
    tables: &Tables,
) -> Result<(Fields, SmallVec<[NamedAttr; 8]>), String> {
    let (origin, name) = (tables.origin, op.name());
    let changes = history.op(name.as_bytes());
    // In a file of this release it can only be generic because of what was not decoded.
    if name.is_generic()
        && origin == Origin::OWN
        && Source::of(op).is_none_or(|it| Origin::of(it.file.producer()) != origin)
    {
        return Err(format!("it is of another release than {origin}: {ADVICE}"));
    }
    if !name.is_generic() && changes.is_some_and(|op| !op.entry.releases.meets(origin.candidates)) {
        return Err(format!("{origin} has no such op: {ADVICE}"));
    }
    let given = op.properties().map(|all| all.as_dictionary().ok_or("its properties are not a dictionary"));
    let mut needed = SmallVec::<[NamedAttr; 8]>::new();
    for &property in given.transpose()?.map_or(&[][..], |all| all.entries()) {
        let verdict = changes.filter(|_| !name.is_generic()).map(|op| op.needs(ir, origin, property));
        if verdict.unwrap_or(Ok(true)).map_err(|reason| format!("{reason}: {ADVICE}"))? {
            needed.push(property);
        }
    }

    let layout = changes.and_then(|op| op.layout(origin.nearest));
    let layout = layout.or_else(|| own_layout(name).map(<[_]>::to_vec)).unwrap_or_default();
    let mut fields = Fields::new();
    if layout.iter().any(|property| is_native(property) && op.property(property.name()).is_some()) {
        let is_stored = |entry: &NamedAttr| layout.iter().any(|property| ir.at(entry.name) == property.name());
        needed.retain(|entry| !is_stored(entry));
        by_layout(op, ir, &layout, (origin.nearest, tables.options.version), &mut fields)?;
    }
    for property in needed.iter_mut().filter(|_| origin.is_before(17)) {
        property.name = ir.name(with_old_spelling(&op.ir().at(property.name)));
    }
    Ok((fields, needed))
}
