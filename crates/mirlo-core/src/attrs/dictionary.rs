//! Dictionaries of attributes.

use smallvec::SmallVec;

use crate::error::require;
use crate::handle::handle;
use crate::{Attr, AttrKind, AttrRef, Error, Ir, Name, NameRef};

/// One entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "MLIR's formats fix its parts")]
pub struct NamedAttr {
    /// The key, which is not empty.
    pub name: Name,
    /// The value.
    pub value: Attr,
}

/// An attribute that is known to be a dictionary. Read it through a [`DictionaryRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dictionary(pub(crate) Attr);

impl Dictionary {
    /// `{}`, which is good in every [`Ir`].
    pub const EMPTY: Self = Self(Attr::EMPTY_DICTIONARY);

    /// The dictionary as an attribute, or `None` if it has no entries.
    #[inline]
    pub fn unless_empty(self) -> Option<Attr> {
        (self != Self::EMPTY).then_some(self.0)
    }
}

impl From<Dictionary> for Attr {
    #[inline]
    fn from(dictionary: Dictionary) -> Self {
        dictionary.0
    }
}

/// A [`Dictionary`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct DictionaryRef<'a> {
    ir: &'a Ir,
    id: Dictionary,
}

handle!(Dictionary => DictionaryRef, index |dictionary| dictionary.0.0.index());

impl<'a> DictionaryRef<'a> {
    /// The entries, sorted by the bytes of their names.
    #[inline]
    pub fn entries(self) -> &'a [NamedAttr] {
        if self.is_empty() {
            return &[];
        }
        self.ir.interner.attrs.entries(self.id.0).expect("this dictionary belongs to another `Ir`")
    }

    /// The names and values, sorted by the bytes of the names.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = (NameRef<'a>, AttrRef<'a>)> + Clone {
        self.entries().iter().map(move |entry| (self.ir.at(entry.name), self.ir.at(entry.value)))
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.id == Dictionary::EMPTY
    }

    /// The value of one entry.
    #[inline]
    pub fn get(self, name: impl AsRef<[u8]>) -> Option<AttrRef<'a>> {
        let (entries, name, text) =
            (self.entries(), name.as_ref(), |entry: &NamedAttr| self.ir.at(entry.name).as_bytes());
        // Scanning wins on the usual few entries, since most names differ in length.
        let position = match entries.len() {
            ..=8 => entries.iter().position(|entry| text(entry) == name),
            _ => entries.binary_search_by_key(&name, text).ok(),
        };
        Some(self.ir.at(entries[position?].value))
    }
}

impl Ir {
    /// Interns a dictionary of `entries`, which may be in any order.
    ///
    /// # Errors
    /// If a name is empty or given twice, or the values nest too deeply.
    pub fn dictionary(&mut self, entries: &[NamedAttr]) -> Result<Dictionary, Error> {
        if entries.is_empty() {
            return Ok(Dictionary::EMPTY);
        }
        if let Ok(attr) = self.interner.attrs.find(AttrKind::Dictionary(entries)) {
            return Ok(Dictionary(attr));
        }
        let mut sorted = SmallVec::<[NamedAttr; 8]>::from_slice(entries);
        sorted.sort_unstable_by_key(|entry| self.at(entry.name).as_bytes());
        require!(!self.at(sorted[0].name).is_empty(), "the name of an attribute cannot be empty");
        for pair in sorted.windows(2) {
            require!(pair[0].name != pair[1].name, "the name '{}' is given twice", self.at(pair[0].name));
        }
        self.interner.attr(AttrKind::Dictionary(&sorted)).map(Dictionary)
    }

    pub(crate) fn dictionary_with(
        &mut self,
        dictionary: Dictionary,
        name: impl AsRef<[u8]>,
        value: Attr,
    ) -> Result<Dictionary, Error> {
        let name = self.name(name);
        let others = self.at(dictionary).entries().iter().copied().filter(|entry| entry.name != name);
        self.dictionary(&others.chain([NamedAttr { name, value }]).collect::<SmallVec<[_; 8]>>())
    }

    pub(crate) fn dictionary_without(&mut self, dictionary: Dictionary, name: &[u8]) -> Dictionary {
        let others = self.at(dictionary).entries().iter().copied().filter(|entry| *self.at(entry.name) != *name);
        self.dictionary(&others.collect::<SmallVec<[_; 8]>>()).expect("part of a dictionary is one too")
    }
}
