//! Strings and names.

use mirlo_core::Name;

use crate::generator::Generator;

/// After the plain ones come those that need quotes or escapes, or that look like something else.
const WORDS: [&[u8]; 16] = [
    b"a",
    b"b",
    b"name",
    b"any.thing",
    b"_$x-1",
    b"two words",
    b"0",
    b"true",
    b"loc",
    b"\"quoted\"\\",
    b"line\n\ttab",
    b"nul\0",
    b"<{[(",
    b"// no comment",
    "größe".as_bytes(),
    b"\xFF\xFE",
];

impl Generator<'_, '_> {
    /// Any string, even an empty one.
    pub(crate) fn string(&mut self) -> Name {
        let bytes = if self.dice.one_in(4) { self.several(12, |g| g.dice.byte()) } else { self.dice.of(WORDS).into() };
        self.ir.name(bytes)
    }

    /// A string that is not empty.
    pub(crate) fn word(&mut self) -> Name {
        self.ir.name(self.dice.of(WORDS))
    }

    /// A name that no other symbol has.
    pub(crate) fn fresh_name(&mut self) -> Name {
        self.names_given += 1;
        let stem = if self.dice.one_in(4) { self.dice.of(WORDS) } else { b"f" };
        self.ir.name([stem, format!("_{}", self.names_given).as_bytes()].concat())
    }

    /// The name of a symbol nearby, or else any.
    pub(crate) fn known_name(&mut self) -> Name {
        self.recent_symbol().map_or_else(|| self.word(), |(name, _)| name)
    }
}
