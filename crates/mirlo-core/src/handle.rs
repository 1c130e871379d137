//! Handles, and tables that are indexed by them.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::Ir;
use crate::arena::{Entity, Key};

/// A small `Copy` key to something that an [`Ir`] owns.
pub trait Handle: Copy + Eq + Hash + fmt::Debug + sealed::Sealed {
    /// The handle together with a borrow of its `Ir`, as [`Ir::at`] gives it.
    type Ref<'a>;

    /// A small number that no other live handle of this type has. That of an erased one is used again.
    fn index(self) -> usize;

    #[doc(hidden)]
    fn attach(self, ir: &Ir) -> Self::Ref<'_>;

    #[doc(hidden)]
    fn is_live_in(self, _: &Ir) -> bool {
        true
    }
}

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// Makes `$handle` a [`Handle`] whose reference is `$reference`, a struct with the fields `ir` and `id`.
macro_rules! handle {
    (
        $handle:ident $(in $arena:ident)? => $reference:ident,
        index |$this:ident| $index:expr $(, $field:ident |$ir:ident| $find:expr)?
    ) => {
        impl $crate::handle::sealed::Sealed for $handle {}

        impl $crate::Handle for $handle {
            type Ref<'a> = $reference<'a>;

            #[inline]
            fn index(self) -> usize {
                let $this = self;
                $index
            }

            #[inline]
            #[track_caller]
            fn attach(self, ir: &$crate::Ir) -> $reference<'_> {
                $reference { ir, id: self, $($field: { let ($this, $ir) = (self, ir); $find })? }
            }

            $(
                #[inline]
                fn is_live_in(self, ir: &$crate::Ir) -> bool {
                    ir.$arena.get(self).is_some()
                }
            )?
        }

        impl<'a> $reference<'a> {
            /// The handle alone, which borrows nothing.
            #[inline]
            pub fn id(self) -> $handle {
                self.id
            }

            /// The IR that this belongs to.
            #[inline]
            pub fn ir(self) -> &'a $crate::Ir {
                self.ir
            }
        }

        impl From<$reference<'_>> for $handle {
            fn from(reference: $reference<'_>) -> Self {
                reference.id
            }
        }

        impl PartialEq for $reference<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl Eq for $reference<'_> {}

        impl PartialEq<$handle> for $reference<'_> {
            #[inline]
            fn eq(&self, other: &$handle) -> bool {
                self.id == *other
            }
        }

        impl std::fmt::Debug for $reference<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&self.id, f)
            }
        }
    };
}
pub(crate) use handle;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $noun:literal)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(Key);

        impl Entity for $name {
            const NOUN: &str = $noun;

            #[inline]
            fn new(key: Key) -> Self {
                Self(key)
            }

            #[inline]
            fn key(self) -> Key {
                self.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($name), self.0)
            }
        }
    )*};
}

entities! {
    /// An operation. Read it through an [`OpRef`](crate::OpRef).
    Op "op"
    /// A list of ops, with arguments. Read it through a [`BlockRef`](crate::BlockRef).
    Block "block"
    /// A list of blocks inside an op. Read it through a [`RegionRef`](crate::RegionRef).
    Region "region"
    /// An op's result or a block's argument. Read it through a [`ValueRef`](crate::ValueRef).
    Value "value"
}

/// What an analysis knows about each op, value or type: a vector indexed by handles, which grows as it is written.
///
/// An entry that was never written is `V::default()`. The table does not see erasures, so a new handle may find the
/// entry of an erased one; where the IR changes meanwhile, use a hash map.
#[derive(Clone, Debug)]
pub struct SideTable<K, V> {
    entries: Vec<V>,
    unwritten: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for SideTable<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), unwritten: V::default(), key: PhantomData }
    }
}

impl<K: Handle, V> Index<K> for SideTable<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.entries.get(key.index()).unwrap_or(&self.unwritten)
    }
}

impl<K: Handle, V: Default> IndexMut<K> for SideTable<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let index = key.index();
        if index >= self.entries.len() {
            self.entries.resize_with(index + 64, V::default);
        }
        &mut self.entries[index]
    }
}
