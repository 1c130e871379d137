//! Deciding which ops of another release the registry's definitions apply to.

use mirlo_core::registry::Knowledge;
use mirlo_core::{Attr, AttrKind, Dictionary, Ir, NamedAttr, Op, OpName, Payload};

use super::op::with_new_spelling;
use super::{History, OpHistory, Origin, Releases};

/// An op's name, properties and discardable attributes.
pub(crate) type Parts = (OpName, Option<Attr>, Dictionary);

impl History {
    /// The parts to make an op of `origin` from. They have a generic name if the tables tell that it would be misread.
    pub fn bind(&self, ir: &mut Ir, origin: Origin, parts @ (name, ..): Parts) -> Parts {
        let (text, known) = (ir.at(name).to_vec(), ir.at(name));
        let is_missing = known.knowledge() == Knowledge::Defined && known.definition().is_none();
        let (parts, fits) = match self.op(&text) {
            _ if known.is_generic() => return parts,
            Some(op) => {
                let parts = with_properties_apart(ir, op, origin, parts).unwrap_or(parts);
                (parts, !is_missing && means_the_same(ir, op, origin, parts))
            }
            None => (parts, !(is_missing && origin.is_other() && self.has_dialect(&known.dialect()))),
        };
        if fits { parts } else { (ir.generic_op_name(text), parts.1, parts.2) }
    }

    /// The attribute for `#dialect.enum<case>`, if `origin` has that case. It is held as text.
    pub fn other_case(&self, ir: &mut Ir, origin: Origin, text: &[u8]) -> Option<Attr> {
        let (dialect, rest) = str::from_utf8(text).ok()?.strip_prefix('#')?.split_once('.')?;
        let (mnemonic, case) = rest.strip_suffix('>')?.split_once('<')?;
        let entry = self.entry(dialect.as_bytes(), format!("#{mnemonic}").as_bytes())?;
        entry.members_in(origin.candidates).find(|member| member.name == case)?;
        let dialect = ir.name(dialect);
        ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text(rest), ty: None }).ok()
    }

    /// Gives an op a generic name, and takes from it the defaults that only its definition gave it.
    pub fn unbind(&self, ir: &mut Ir, origin: Origin, op: Op) {
        let text = ir.at(op).name().to_vec();
        let name = ir.generic_op_name(&text);
        ir.rename_op(op, name);
        let properties = ir.at(op).properties().and_then(|all| all.as_dictionary()).map(|all| all.entries().to_vec());
        if let Some((history, mut properties)) = self.op(&text).zip(properties) {
            properties.retain(|&property| history.needs(ir, origin, property) != Ok(false));
            let properties = ir.dictionary(&properties).expect("they come from one");
            ir.set_properties(op, properties.unless_empty());
        }
    }
}

/// A file may have an op's properties among its attributes. Its release would sort them out.
fn with_properties_apart(ir: &mut Ir, op: OpHistory<'_>, origin: Origin, parts: Parts) -> Option<Parts> {
    let (name, None, attributes) = parts else { return None };
    let (mut properties, mut others) = (Vec::new(), Vec::new());
    for entry in ir.at(attributes).entries().to_vec() {
        let key = ir.at(entry.name);
        let member = op.members(with_new_spelling(&key), Releases::only(origin.nearest)).next();
        match member.filter(|member| member.storage().is_some() && !member.is_native()) {
            Some(member) => properties.push(NamedAttr { name: ir.name(member.name), ..entry }),
            None => others.push(entry),
        }
    }
    Some((name, ir.dictionary(&properties).ok()?.unless_empty(), ir.dictionary(&others).ok()?))
}

fn means_the_same(ir: &mut Ir, op: OpHistory<'_>, origin: Origin, (name, properties, attributes): Parts) -> bool {
    let name = ir.at(name);
    let is_declared = |entry: &NamedAttr| name.definition().is_some_and(|it| it.property(ir.at(entry.name)).is_some());
    let properties = properties.and_then(|all| ir.at(all).as_dictionary()).map_or(&[][..], |all| all.entries());
    if name.knowledge() == Knowledge::Defined && !properties.iter().all(is_declared) {
        return false;
    }
    // The definition would take those attributes for properties.
    let taken = ir.at(attributes).entries().iter().copied().filter(is_declared);
    let all: Vec<_> = properties.iter().copied().chain(taken).collect();
    op.entry.releases.meets(origin.candidates) && all.into_iter().all(|entry| op.needs(ir, origin, entry) == Ok(true))
}
