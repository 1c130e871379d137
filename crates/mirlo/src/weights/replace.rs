//! The edit that takes weights out of a module, or puts them in. It is planned first, so that a refusal changes nothing.

use mirlo_core::{Attr, AttrKind, Error, Ir, NamedAttr, Op, Resource, ResourceValue};
use rustc_hash::FxHashMap;

use crate::constants::has_open_properties;

#[derive(Default)]
pub(super) struct Replacements {
    pub(super) attrs: FxHashMap<Attr, Attr>,
    pub(super) resources: Vec<(Resource, ResourceValue)>,
}

impl Replacements {
    /// Replaces the resources' values, and the attributes at their [open uses](crate::constants::Constant).
    pub(super) fn apply(mut self, ir: &mut Ir) -> Result<(), Error> {
        self.resources.drain(..).try_for_each(|(resource, value)| ir.set_resource(resource, value))?;
        let ops: Vec<Op> = ir.root().walk().take_while(|_| !self.attrs.is_empty()).map(Op::from).collect();
        for op in ops {
            if let Some(old) = ir.at(op).properties().filter(|_| has_open_properties(ir.at(op))).map(Attr::from)
                && let new = self.attr(ir, old)?
                && new != old
            {
                ir.set_properties(op, Some(new));
            }
            let old = ir.at(op).discardable_attributes().id().into();
            let new = self.attr(ir, old)?;
            if let Some(new) = ir.at(new).as_dictionary().filter(|_| new != old).map(Into::into) {
                ir.set_discardable_attributes(op, new);
            }
        }
        Ok(())
    }

    fn attr(&mut self, ir: &mut Ir, old: Attr) -> Result<Attr, Error> {
        if let Some(&known) = self.attrs.get(&old) {
            return Ok(known);
        }
        let new = match ir.at(old).kind() {
            AttrKind::Array(elements) => {
                let mut elements = elements.to_vec();
                for element in &mut elements {
                    *element = self.attr(ir, *element)?;
                }
                ir.array_attr(&elements)?
            }
            AttrKind::Dictionary(entries) => {
                let mut entries = entries.to_vec();
                for NamedAttr { value, .. } in &mut entries {
                    *value = self.attr(ir, *value)?;
                }
                ir.dictionary(&entries)?.into()
            }
            _ => return Ok(old),
        };
        self.attrs.insert(old, new);
        Ok(new)
    }
}
