//! Handles, and tables that are indexed by them.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use slotmap::{DefaultKey, Key, SlotMap};

use crate::Ir;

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

/// A handle to something that can be erased. It carries a generation, so its use afterwards is caught.
pub(crate) trait Entity: Copy + Eq {
    const NOUN: &str;
    fn new(key: DefaultKey) -> Self;
    fn key(self) -> DefaultKey;

    #[inline]
    fn slot(self) -> usize {
        self.key().data().as_ffi() as u32 as usize
    }
}

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $noun:literal)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(DefaultKey);

        impl Entity for $name {
            const NOUN: &str = $noun;

            #[inline]
            fn new(key: DefaultKey) -> Self {
                Self(key)
            }

            #[inline]
            fn key(self) -> DefaultKey {
                self.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($name), self.0.data())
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

/// The storage of one kind of entity. Indexing it with a stale handle panics and says so.
#[derive(Clone)]
pub(crate) struct Arena<K, V>(SlotMap<DefaultKey, V>, PhantomData<K>);

impl<K: Entity, V> Arena<K, V> {
    pub(crate) fn new() -> Self {
        Self(SlotMap::new(), PhantomData)
    }

    #[inline]
    pub(crate) fn insert(&mut self, value: V) -> K {
        K::new(self.0.insert(value))
    }

    #[inline]
    pub(crate) fn insert_with(&mut self, make: impl FnOnce(K) -> V) -> K {
        K::new(self.0.insert_with_key(|key| make(K::new(key))))
    }

    #[inline]
    pub(crate) fn get(&self, id: K) -> Option<&V> {
        self.0.get(id.key())
    }

    pub(crate) fn remove(&mut self, id: K) -> V {
        self.0.remove(id.key()).unwrap_or_else(|| erased(K::NOUN))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    #[track_caller]
    pub(crate) fn expect_live(&self, id: K) {
        let _ = &self[id];
    }
}

impl<K: Entity, V> Index<K> for Arena<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: K) -> &V {
        let Some(data) = self.0.get(id.key()) else { erased(K::NOUN) };
        data
    }
}

impl<K: Entity, V> IndexMut<K> for Arena<K, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: K) -> &mut V {
        let Some(data) = self.0.get_mut(id.key()) else { erased(K::NOUN) };
        data
    }
}

#[cold]
#[track_caller]
fn erased(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another `Ir`")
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
