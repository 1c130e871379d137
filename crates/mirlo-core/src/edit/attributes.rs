//! Changing an op's name, properties and discardable attributes.

use smallvec::SmallVec;

use super::Change;
use crate::registry::{Knowledge, OpDefinition};
use crate::{Attr, Dictionary, Error, Ir, NamedAttr, Op, OpName};

/// An op's two sets of attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attributes {
    pub(crate) properties: Option<Attr>,
    pub(crate) discardable: Dictionary,
}

/// # Names and attributes of ops
impl Ir {
    /// Gives an op another name, and keeps all else. Attributes that are properties under that name become so.
    #[track_caller]
    pub fn rename_op(&mut self, op: Op, name: OpName) {
        self.ops[op].name = name;
        self.set_both(op, self.ops[op].attributes);
    }

    /// Sets an attribute: a property if the op has or defines one of this name, and a discardable one otherwise.
    ///
    /// # Errors
    /// If the name is empty, or `value` nests as deeply as the [limit](crate::limits::NESTING) allows.
    #[track_caller]
    pub fn set_attribute(&mut self, op: Op, name: impl AsRef<[u8]>, value: Attr) -> Result<(), Error> {
        let (name, edited) = (name.as_ref(), self.at(op));
        if edited.property(name).is_some() || edited.definition().is_some_and(|known| known.property(name).is_some()) {
            return self.set_property(op, name, value);
        }
        self.ops[op].attributes.discardable = self.dictionary_with(edited.data.attributes.discardable, name, value)?;
        self.journal.note(Change::ChangedOp(op));
        Ok(())
    }

    /// Sets a property, whether or not the op is known to have it.
    ///
    /// # Errors
    /// If the op's properties are not a dictionary, or as for [`set_attribute`](Self::set_attribute).
    #[track_caller]
    pub fn set_property(&mut self, op: Op, name: impl AsRef<[u8]>, value: Attr) -> Result<(), Error> {
        let Some(old) = self.property_dictionary(self.ops[op].attributes) else {
            return Err(Error::invalid(format_args!(
                "the properties of '{}' are not a dictionary",
                self.at(op).name()
            )));
        };
        let new = self.dictionary_with(old, name, value)?;
        self.ops[op].attributes.properties = Some(new.into());
        self.journal.note(Change::ChangedOp(op));
        Ok(())
    }

    /// Removes the property of this name, or else the discardable attribute, and returns its value.
    ///
    /// In an op of a defined dialect, a property that has a default goes back to that.
    #[track_caller]
    pub fn remove_attribute(&mut self, op: Op, name: impl AsRef<[u8]>) -> Option<Attr> {
        let (name, mut attributes) = (name.as_ref(), self.ops[op].attributes);
        let removed = self.at(op).attribute(name)?.id();
        match self.property_dictionary(attributes).filter(|&properties| self.at(properties).get(name).is_some()) {
            Some(properties) => attributes.properties = self.dictionary_without(properties, name).unless_empty(),
            None => attributes.discardable = self.dictionary_without(attributes.discardable, name),
        }
        self.set_both(op, attributes);
        Some(removed)
    }

    /// Sets all properties at once.
    #[track_caller]
    pub fn set_properties(&mut self, op: Op, properties: Option<Attr>) {
        self.set_both(op, Attributes { properties, ..self.ops[op].attributes });
    }

    /// Sets all discardable attributes at once. Those that the op's definition names as properties become so,
    /// unless it has that property already.
    #[track_caller]
    pub fn set_discardable_attributes(&mut self, op: Op, discardable: Dictionary) {
        self.set_both(op, Attributes { discardable, ..self.ops[op].attributes });
    }

    fn set_both(&mut self, op: Op, attributes: Attributes) {
        self.ops[op].attributes = self.settle(self.ops[op].name, attributes);
        self.journal.note(Change::ChangedOp(op));
    }

    fn property_dictionary(&self, attributes: Attributes) -> Option<Dictionary> {
        attributes.properties.map_or(Some(Dictionary::EMPTY), |attr| self.at(attr).as_dictionary().map(Into::into))
    }

    /// Moves what a known op defines as properties out of its discardable attributes, fills in defaults, and upgrades.
    #[inline]
    pub(crate) fn settle(&mut self, name: OpName, given: Attributes) -> Attributes {
        let Some(definition) = self.interner.op_names.definition(name) else { return given };
        if definition.properties().is_empty() && given.properties.is_none() {
            return given;
        }
        let is_spelled_out = given.properties != Some(Dictionary::EMPTY.0) && !definition.amends_properties();
        if is_spelled_out && given.discardable == Dictionary::EMPTY {
            return given;
        }
        if let Some(&settled) = self.settled.get(&(name, given)) {
            return settled;
        }
        let settled = self.settle_anew(name, &definition.clone(), given).unwrap_or(given);
        self.settled.insert((name, given), settled);
        settled
    }

    /// Gives `None` if the properties are not a dictionary, which is for the verifier to report.
    fn settle_anew(&mut self, name: OpName, definition: &OpDefinition, given: Attributes) -> Option<Attributes> {
        type Entries = SmallVec<[NamedAttr; 8]>;
        let mut properties = Entries::from_slice(self.at(self.property_dictionary(given)?).entries());
        let mut discardable = Entries::new();
        let mut offer = |ir: &mut Ir, key: &str, value: &dyn Fn(&mut Ir) -> Option<Attr>| {
            let name = ir.name(key);
            if properties.iter().all(|entry| entry.name != name) {
                properties.extend(value(ir).map(|value| NamedAttr { name, value }));
            }
        };
        for entry in Entries::from_slice(self.at(given.discardable).entries()) {
            match definition.properties().iter().find(|property| property.takes_attribute(&self.at(entry.name))) {
                Some(property) => offer(self, property.name(), &|_| Some(entry.value)),
                None => discardable.push(entry),
            }
        }
        if self.at(name).knowledge() == Knowledge::Defined {
            for property in definition.properties().iter().filter(|property| property.has_default()) {
                offer(self, property.name(), &|ir| property.default_value(ir));
            }
        }
        for entry in &mut properties {
            let property = definition.property(self.at(entry.name));
            entry.value = property.and_then(|known| known.upgraded(self, entry.value)).unwrap_or(entry.value);
        }
        let properties = self.dictionary(&properties).ok()?.unless_empty();
        Some(Attributes { properties, discardable: self.dictionary(&discardable).ok()? })
    }
}
