//! Interned strings.

use crate::handle::handle;
use crate::{Attr, AttrKind, Ir};

/// An interned string of bytes, such as a key, a symbol or a file's name. It is a string attribute without a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) Attr);

impl Name {
    /// `builtin`, which is good in every [`Ir`].
    pub const BUILTIN: Self = Self(Attr::BUILTIN);
}

impl From<Name> for Attr {
    #[inline]
    fn from(name: Name) -> Self {
        name.0
    }
}

/// A [`Name`] with a borrow of its IR. It dereferences to its bytes, and compares with strings.
#[derive(Clone, Copy)]
pub struct NameRef<'a> {
    ir: &'a Ir,
    id: Name,
}

handle!(Name => NameRef, index |name| name.0.0.index());

impl<'a> NameRef<'a> {
    /// The bytes.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        self.ir.interner.attrs.name(self.id)
    }
}

/// Lets a reference that has `as_bytes` stand for those bytes.
macro_rules! text_like {
    ($reference:ident) => {
        impl std::ops::Deref for $reference<'_> {
            type Target = [u8];

            #[inline]
            fn deref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl AsRef<[u8]> for $reference<'_> {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl PartialEq<&str> for $reference<'_> {
            #[inline]
            fn eq(&self, other: &&str) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }
    };
}
pub(crate) use text_like;
text_like!(NameRef);

impl Ir {
    /// Interns a string.
    ///
    /// # Panics
    /// If all strings together pass their [limit](crate::limits::POOL_SIZE) of 4 GiB.
    #[inline]
    pub fn name(&mut self, bytes: impl AsRef<[u8]>) -> Name {
        let interned = self.interner.attr(AttrKind::String { bytes: bytes.as_ref(), ty: None });
        Name(interned.unwrap_or_else(|error| panic!("{error}")))
    }

    /// A string, if it was interned. If it was not, nothing has that name.
    #[inline]
    pub fn find_name(&self, bytes: impl AsRef<[u8]>) -> Option<Name> {
        self.interner.attrs.find(AttrKind::String { bytes: bytes.as_ref(), ty: None }).ok().map(Name)
    }
}
