//! The contents of types and attributes that are not builtin.

use crate::error::require;
use crate::registry::{Knowledge, PayloadRole, PayloadRules};
use crate::{Attr, Error, Ir, Item, Name, Undecoded};

/// What a dialect's type or attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Payload<'a> {
    /// Text that mirlo keeps without understanding it.
    Text {
        /// What stands between the brackets of `!dialect<...>`. For `!toy.pair<i32>` it is `pair<i32>`.
        text: &'a [u8],
        /// The attributes that were cut out of the text, by rising offset.
        embedded: &'a [Embedded],
    },
    /// The parts that a dialect took it apart into.
    Parameters {
        /// Its name within the dialect, such as `pair`.
        mnemonic: Name,
        /// Its parameters, of which an optional one may be absent. A type among them is a type attribute.
        parameters: &'a [Option<Attr>],
    },
    /// Bytecode in an encoding that is not known. Its dialect may be any, even the builtin one.
    Undecoded(&'a Undecoded),
}

impl<'a> Payload<'a> {
    /// Text with nothing cut out of it.
    pub fn text(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::Text { text: text.as_ref(), embedded: &[] }
    }

    pub(crate) fn for_each_child(self, mut visit: impl FnMut(Item)) {
        match self {
            Self::Text { embedded, .. } => embedded.iter().for_each(|part| visit(part.attr.into())),
            Self::Parameters { parameters, .. } => parameters.iter().flatten().for_each(|&attr| visit(attr.into())),
            Self::Undecoded(_) => {}
        }
    }

    pub(crate) fn check(self, ir: &Ir, dialect: Name, role: PayloadRole) -> Result<(), Error> {
        let (name, registry) = (ir.at(dialect), ir.registry());
        let is_allowed = registry.allows_unknown_dialects() || registry.knowledge(name) != Knowledge::Unknown;
        require!(is_allowed, "the dialect '{name}' is unknown, and the registry forbids unknown dialects");
        if let Self::Undecoded(_) = self {
            return Ok(());
        }
        let is_identifier = name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
            && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
        require!(is_identifier, "'{name}' cannot be the name of a dialect");
        require!(dialect != Name::BUILTIN, "the builtin dialect has no such type or attribute");
        if let Self::Text { text, embedded } = self {
            let offsets = embedded.iter().map(|part| part.offset as usize).chain([text.len()]);
            require!(offsets.is_sorted(), "embedded attributes must be in order, and within the text");
        }
        let rules = registry.dialect(name).and_then(|dialect| dialect.extensions().get::<PayloadRules>());
        rules.map_or(Ok(()), |rules| rules.0(ir, self, role).map_err(Error::invalid))
    }
}

/// An attribute inside a [`Payload::Text`] that is not held as text: a `distinct` attribute, whose number changes from
/// file to file, a `dense_resource`, which keeps its resource in use, an integer set, or one that is
/// [too long](crate::limits::SUBSTITUTED_TEXT) to be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "it is a pair")]
pub struct Embedded {
    /// Where in the text it belongs.
    pub offset: u32,
    /// The attribute.
    pub attr: Attr,
}

/// The storage of payloads.
#[derive(Clone, Default)]
pub(crate) struct Payloads(Vec<OwnedPayload>);

#[derive(Clone)]
pub(crate) enum OwnedPayload {
    Text(Box<[u8]>, Box<[Embedded]>),
    Parameters(Name, Box<[Option<Attr>]>),
    Undecoded(Box<Undecoded>),
}

impl OwnedPayload {
    #[inline]
    pub(crate) fn borrow(&self) -> Payload<'_> {
        match self {
            Self::Text(text, embedded) => Payload::Text { text, embedded },
            Self::Parameters(mnemonic, parameters) => Payload::Parameters { mnemonic: *mnemonic, parameters },
            Self::Undecoded(undecoded) => Payload::Undecoded(undecoded),
        }
    }
}

impl Payloads {
    #[inline]
    pub(crate) fn get(&self, position: u32) -> Payload<'_> {
        self.0[position as usize].borrow()
    }

    pub(crate) fn add(&mut self, payload: Payload<'_>) -> u32 {
        self.0.push(match payload {
            Payload::Text { text, embedded } => OwnedPayload::Text(text.into(), embedded.into()),
            Payload::Parameters { mnemonic, parameters } => OwnedPayload::Parameters(mnemonic, parameters.into()),
            Payload::Undecoded(undecoded) => OwnedPayload::Undecoded(undecoded.clone().into()),
        });
        self.0.len() as u32 - 1
    }
}
