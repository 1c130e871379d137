//! What a reader of bytecode could not decode, and keeps as bytes.

use std::fmt;

use crate::{Attr, Blob, BlockRef, Ir, Item, OpRef, Payload, RegionRef};

/// The bytes of something whose encoding is not known, as a [`Payload`].
///
/// They may refer to anything in their file's tables, symbols and resources included, by numbers that nobody can find.
/// So they mean nothing outside the IR that they were read into, and two are equal if their places and bytes are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Undecoded {
    /// What they stand for.
    pub kind: UndecodedKind,
    /// Their position in the file's table of those.
    pub index: u32,
    /// The bytes.
    pub bytes: Blob,
}

impl Undecoded {
    /// The entry at `index` of a file's table of this kind.
    pub fn new(kind: UndecodedKind, index: u32, bytes: Blob) -> Self {
        Self { kind, index, bytes }
    }
}

/// What [`Undecoded`] bytes stand for. `Display` shows a word for it, such as `attribute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum UndecodedKind {
    /// All properties of an op. They are then one attribute, and the op has a [generic name](Ir::generic_op_name).
    Properties,
    /// An attribute.
    Attribute,
    /// A type.
    Type,
    /// A location. It is the metadata of a fused location that has no other members.
    Location,
    /// The version of a dialect, which belongs to the file and to no op.
    Version,
}

impl fmt::Display for UndecodedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Properties => "properties",
            Self::Attribute => "attribute",
            Self::Type => "type",
            Self::Location => "location",
            Self::Version => "version",
        })
    }
}

/// # What is undecoded
impl Ir {
    /// The bytes of a type or an attribute that is itself undecoded.
    #[inline]
    pub fn undecoded(&self, item: impl Into<Item>) -> Option<&Undecoded> {
        match self.interner.has_undecoded.then(|| self.payload(item))?? {
            (_, Payload::Undecoded(undecoded)) => Some(undecoded),
            _ => None,
        }
    }

    /// Whether a type or an attribute is undecoded, or has anything inside it that is. Takes constant time.
    #[inline]
    pub fn holds_undecoded(&self, item: impl Into<Item>) -> bool {
        self.interner.has_undecoded && self.interner.is_marked(item.into())
    }
}

impl<'a> OpRef<'a> {
    /// The first op, of this one and those inside it, that has something [undecoded](Undecoded) in its properties, its
    /// attributes, its location, or the types and locations of the values that it defines.
    ///
    /// Takes constant time in an IR that never had any.
    #[inline]
    pub fn find_undecoded(self) -> Option<OpRef<'a>> {
        self.ir().interner.has_undecoded.then(|| self.walk().find(|&op| has_own_undecoded(op)))?
    }
}

fn has_own_undecoded(op: OpRef<'_>) -> bool {
    let (ir, arguments) = (op.ir(), op.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments));
    let attrs = [op.discardable_attributes().id().into(), op.location().id().into()];
    op.properties().map(Attr::from).into_iter().chain(attrs).any(|attr| ir.holds_undecoded(attr))
        || (op.results().chain(arguments))
            .any(|value| ir.holds_undecoded(value.ty().id()) || ir.holds_undecoded(value.location().id()))
}
