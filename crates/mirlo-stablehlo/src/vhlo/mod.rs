//! VHLO, the dialect inside portable artifacts.
//!
//! Two sets of tables describe it, and each serves both directions: [`ops`] for ops and their properties, [`codes`]
//! for types and attributes.
//!
//! On reading, types and attributes are [decoded](decode) straight into the builtin and stablehlo ones that they stand
//! for, so that only the ops are left to [`raise`]. On writing, [`lower`] makes a copy of the module in which each
//! type and attribute is a [record](encode) of the fields that the file has for it.

mod codes;
mod decode;
mod encode;
mod fault;
mod field;
mod lower;
mod lower_items;
mod ops;
mod raise;

use mirlo_bytecode::CodecHook;
use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property};
use mirlo_core::{Attr, AttrKind, AttrRef, Ir, OpRef, Payload};

pub(crate) use self::lower::lower;
pub(crate) use self::lower_items::Others;
pub(crate) use self::raise::raise;
use crate::artifact::Version;

pub(crate) const NAME: &str = "vhlo";

const CAST: &str = "builtin.unrealized_conversion_cast";

/// The dialect of an ordinary registry. It decodes nothing, since a reader that does not raise the ops would be left
/// with a module that is neither VHLO nor StableHLO.
pub(crate) fn dialect() -> Dialect {
    outline(CodecHook::new(encode::Codec))
}

pub(crate) fn dialect_for_reading() -> Dialect {
    outline(CodecHook::new(decode::Codec))
}

fn outline(codec: CodecHook) -> Dialect {
    let mut dialect = Dialect::new(NAME, Knowledge::Outlined);
    for (row, name) in ops::all() {
        for revision in 1..=row.revisions.len() {
            dialect.add_lazy_op(&format!("{name}_v{revision}"), move || {
                let stored = row.all_fields().filter(|field| field.is_in(revision));
                let mut names: Vec<_> = stored.map(|field| field.name).collect();
                names.sort_unstable();
                OpDefinition::new(names.into_iter().map(Property::new), [])
            });
        }
    }
    dialect.extensions_mut().insert(codec);
    dialect
}

/// Whether a property of an op says no more than its absence would, so that a portable artifact does not keep it.
pub fn is_implied(op: OpRef<'_>, name: &[u8], value: AttrRef<'_>) -> bool {
    let stem = op.name().without_dialect();
    let has_twin = op.dialect() == "stablehlo" || op.name() == "func.func";
    let field = || ops::find(stem)?.0.fields.iter().find(|field| field.name.as_bytes() == name);
    let all = op.properties().and_then(AttrRef::as_dictionary).filter(|_| has_twin);
    all.is_some_and(|all| field().is_some_and(|field| field.is_implied(value, all)))
}

const fn v(major: u32, minor: u32) -> Version {
    Version::new(major, minor, 0)
}

/// Interns an attribute of the stablehlo dialect.
fn own_attr(ir: &mut Ir, mnemonic: &str, parameters: &[Option<Attr>]) -> Result<Attr, mirlo_core::Error> {
    let (dialect, mnemonic) = (ir.name("stablehlo"), ir.name(mnemonic));
    ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::Parameters { mnemonic, parameters }, ty: None })
}

/// The parameters of `attr`, if it is stablehlo's attribute of this name.
fn own_parameters<'a>(attr: AttrRef<'a>, name: &str) -> Option<&'a [Option<Attr>]> {
    let (dialect, Payload::Parameters { mnemonic, parameters }) = attr.ir().payload(attr.id())? else { return None };
    (dialect == "stablehlo" && attr.ir().at(mnemonic) == name).then_some(parameters)
}
