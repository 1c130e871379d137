//! The builtin attributes.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Dictionary, Name, NamedAttr, Payload, Signedness};

use crate::generator::{Generator, Maker};

const ATTRS: &[(usize, Maker<Attr>)] = &[
    (1, |_| Some(Attr::UNIT)),
    (1, |g| Some(g.dice.one_in(2).into())),
    (3, |g| g.number_type().and_then(|ty| g.number_of(ty))),
    (2, |g| g.string_attr()),
    (1, |g| g.type_attr()),
    (2, |g| g.array()),
    (1, |g| Some(g.dictionary().into())),
    (1, |g| g.symbol_ref()),
    (2, |g| g.number_type().and_then(|element| g.dense_array(element))),
    (5, |g| g.elements()),
    (1, |g| g.affine_map()),
    (1, |g| g.integer_set()),
    (1, |g| Some(g.dice.below(4)).and_then(|rank| g.strided(rank))),
    (1, |g| g.distinct()),
    (1, |g| Some(g.location().into())),
    (1, |g| g.unknown_attr()),
    (2, |g| g.dice.pick(&g.catalogue.attrs).and_then(|declared| g.declared_attr(declared))),
];

/// The first few are printed as `!any.token`, and the others as `!any<...>`.
const UNKNOWN_TEXTS: [&str; 6] =
    ["token", "pair<i32, f32>", "deep<[{a = (1) -> 2}], \"}>\">", "a.b_c", "\"quoted\"", "two words"];

impl Generator<'_, '_> {
    pub(crate) fn attr(&mut self) -> Attr {
        self.one_of(ATTRS).unwrap_or(Attr::UNIT)
    }

    pub(crate) fn dictionary(&mut self) -> Dictionary {
        self.dictionary_with(Self::word)
    }

    /// A dictionary whose keys name a dialect, as modules and the arguments of functions need.
    pub(crate) fn prefixed_dictionary(&mut self) -> Dictionary {
        self.dictionary_with(|g| g.ir.name(g.dice.of(["any.a", "any.b", "any.two words"])))
    }

    pub(crate) fn integer_attr(&mut self) -> Option<Attr> {
        self.integer_type(Signedness::Signless).and_then(|ty| self.number_of(ty))
    }

    pub(crate) fn symbol_ref(&mut self) -> Option<Attr> {
        let root = self.known_name();
        let nested = &if self.dice.one_in(3) { self.several(2, Self::word) } else { Vec::new() };
        self.intern_attr(AttrKind::SymbolRef { root, nested })
    }

    pub(crate) fn strided(&mut self, rank: usize) -> Option<Attr> {
        let mut step = || if self.dice.one_in(4) { DYNAMIC } else { self.dice.number() };
        let (offset, strides) = (step(), &Vec::from_iter((0..rank).map(|_| step())));
        self.intern_attr(AttrKind::Strided { offset, strides })
    }

    /// The dialect and the text of a type or an attribute that nobody defines.
    pub(crate) fn unknown_text(&mut self) -> Option<(Name, &'static str)> {
        self.has_unknown_dialect().then(|| (self.ir.name("any"), self.dice.of(UNKNOWN_TEXTS)))
    }

    pub(crate) fn intern_attr(&mut self, kind: AttrKind<'_>) -> Option<Attr> {
        self.ir.intern_attr(kind).ok()
    }

    fn dictionary_with(&mut self, key: fn(&mut Self) -> Name) -> Dictionary {
        let mut entries = Vec::<NamedAttr>::new();
        for name in self.several(3, key) {
            if entries.iter().all(|entry| entry.name != name) {
                entries.push(NamedAttr { name, value: self.attr() });
            }
        }
        self.ir.dictionary(&entries).unwrap_or(Dictionary::EMPTY)
    }

    fn string_attr(&mut self) -> Option<Attr> {
        let (string, ty) = (self.string(), self.rarely(4, |g| Some(g.ty())));
        let bytes = &self.ir.at(string).to_vec();
        self.intern_attr(AttrKind::String { bytes, ty })
    }

    fn type_attr(&mut self) -> Option<Attr> {
        let ty = self.ty();
        self.ir.type_attr(ty).ok()
    }

    fn array(&mut self) -> Option<Attr> {
        let elements = self.several(3, Self::attr);
        self.ir.array_attr(&elements).ok()
    }

    fn distinct(&mut self) -> Option<Attr> {
        if let Some(earlier) = self.rarely(2, |g| g.dice.pick(&g.distinct)) {
            return Some(earlier);
        }
        let referenced = self.attr();
        let new = self.ir.distinct_attr(referenced).ok()?;
        // Each may hold the earlier ones several times, so more of them could grow exponentially.
        self.distinct.extend((self.distinct.len() < 3).then_some(new));
        Some(new)
    }

    fn unknown_attr(&mut self) -> Option<Attr> {
        let ((dialect, text), ty) = (self.unknown_text()?, self.rarely(4, |g| Some(g.ty())));
        self.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text(text), ty })
    }
}
