//! The levels of an encoding: `dense`, `compressed(nonunique)`, `structured[2, 4]`.

use std::fmt;

use mirlo_text::syntax::Parser;

use self::LevelFormat::*;
use super::Checked;
use crate::shared::Parsed;

/// Which coordinates a level stores, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelFormat {
    /// None, as all are present.
    Dense,
    /// None, as all are present. Each has buffers of its own for the levels below.
    Batch,
    /// A segment of them for each entry above, which ends where the next starts.
    Compressed,
    /// One for each entry above.
    Singleton,
    /// A segment of them for each entry above, with room between the segments.
    LooseCompressed,
    /// At most the first number of them, in each block as large as the second.
    Structured(u8, u8),
}

/// In the order of their bits, from bit 16 on.
const FORMATS: [(&str, LevelFormat); 6] = [
    ("dense", Dense),
    ("batch", Batch),
    ("compressed", Compressed),
    ("singleton", Singleton),
    ("loose_compressed", LooseCompressed),
    ("structured", Structured(0, 0)),
];

/// In the order of their bits.
const PROPERTIES: [&str; 3] = ["nonunique", "nonordered", "soa"];

/// One level of an [encoding](super::EncodingAttr).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Level {
    /// How it is stored.
    pub format: LevelFormat,
    /// Whether a coordinate may repeat.
    pub is_nonunique: bool,
    /// Whether the coordinates may be out of order.
    pub is_nonordered: bool,
    /// Whether a singleton level has a buffer of its own, and does not interleave with the level above.
    pub is_soa: bool,
}

impl Level {
    /// A level whose coordinates are unique and in order.
    pub fn new(format: LevelFormat) -> Self {
        Self::with_properties(format, [false; 3])
    }

    /// The number that stands for it in an encoding's `lvlTypes`, as in MLIR's run-time library.
    pub fn bits(self) -> i64 {
        let (n, m) = if let Structured(n, m) = self.format { (n, m) } else { (0, 0) };
        let properties = self.properties().into_iter().rfold(0, |bits, is_set| bits << 1 | i64::from(is_set));
        i64::from(m) << 40 | i64::from(n) << 32 | 1 << (16 + self.row()) | properties
    }

    /// The level that has these [bits](Self::bits), if one has.
    pub fn from_bits(bits: i64) -> Option<Self> {
        let format = match FORMATS.get((bits >> 16).trailing_zeros() as usize)?.1 {
            Structured(..) => Structured((bits >> 32) as u8, (bits >> 40) as u8),
            format => format,
        };
        Some(Self::with_properties(format, [0, 1, 2].map(|bit| bits >> bit & 1 == 1))).filter(|it| it.bits() == bits)
    }

    /// Whether it has a buffer of positions, which tell where its segments start.
    pub fn has_positions(self) -> bool {
        matches!(self.format, Compressed | LooseCompressed)
    }

    /// Whether it stores coordinates.
    pub fn has_coordinates(self) -> bool {
        !matches!(self.format, Dense | Batch)
    }

    /// Whether its coordinates lie in the buffer of the level above.
    pub(super) fn is_interleaved(self) -> bool {
        self.format == Singleton && !self.is_soa
    }

    /// Checks what does not depend on the other levels.
    pub(super) fn check(self) -> Checked {
        let takes_properties = self.has_positions() || self.format == Singleton;
        ensure!(takes_properties || self == Self::new(self.format), "has '{self}', whose format takes no properties");
        let is_overfull = matches!(self.format, Structured(n, m) if n > m);
        ensure!(!is_overfull, "has '{self}', which keeps more entries than a block has");
        Ok(())
    }

    pub(super) fn parse(parser: &mut Parser<'_>) -> Parsed<Self> {
        let mark = parser.mark();
        let format = match FORMATS[one_of(parser, &FORMATS.map(|(name, _)| name))?].1 {
            Structured(..) => parser.bracketed("[", "]", |parser| {
                let n = parser.integer()?;
                parser.expect(",")?;
                Ok(Structured(n, parser.integer()?))
            })?,
            format => format,
        };
        let mut properties = [false; 3];
        if parser.is_at("(") {
            parser.list("(", ")", |parser| one_of(parser, &PROPERTIES).map(|position| properties[position] = true))?;
        }
        let level = Self::with_properties(format, properties);
        level.check().map(|()| level).map_err(|error| mark.error(format_args!("this encoding {error}")))
    }

    fn with_properties(format: LevelFormat, [is_nonunique, is_nonordered, is_soa]: [bool; 3]) -> Self {
        Self { format, is_nonunique, is_nonordered, is_soa }
    }

    fn properties(self) -> [bool; 3] {
        [self.is_nonunique, self.is_nonordered, self.is_soa]
    }

    /// The position of its format in [`FORMATS`].
    fn row(self) -> usize {
        FORMATS.iter().position(|&(_, format)| format == self.format).unwrap_or(FORMATS.len() - 1)
    }
}

/// Takes one of `words`, and gives its position.
fn one_of(parser: &mut Parser<'_>, words: &[&str]) -> Parsed<usize> {
    let position = words.iter().position(|word| parser.eat(word));
    position.ok_or_else(|| parser.mark().error(format_args!("expected one of: {}", words.join(", "))))
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FORMATS[self.row()].0)?;
        if let Structured(n, m) = self.format {
            write!(f, "[{n}, {m}]")?;
        }
        let names = PROPERTIES.into_iter().zip(self.properties()).filter_map(|(name, is_set)| is_set.then_some(name));
        let names: Vec<&str> = names.collect();
        if names.is_empty() { Ok(()) } else { write!(f, "({})", names.join(", ")) }
    }
}
