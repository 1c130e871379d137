//! A set that numbers its members.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The number of an entry. It is never zero, so that an `Option` of a handle takes no more room.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        assert!(index < u32::MAX as usize, "the IR has outgrown the limit of 2^32 interned items");
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

#[inline]
pub(crate) fn hash_of(value: impl Hash) -> u32 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 32) as u32
}

/// Entries with their nesting depths. Entries point into pools, so their owner hashes and compares them.
#[derive(Clone)]
pub(crate) struct Table<T> {
    entries: Vec<T>,
    depths: Vec<u16>,
    /// Holds each hash, so that neither growing nor a near miss has to touch an entry.
    index: HashTable<(Id, u32)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), depths: Vec::new(), index: HashTable::new() }
    }
}

#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<T> Table<T> {
    #[inline]
    pub(crate) fn get(&self, id: Id) -> &T {
        self.entries.get(id.index()).expect("this handle belongs to another `Ir`")
    }

    #[inline]
    pub(crate) fn depth(&self, id: Id) -> u16 {
        *self.depths.get(id.index()).expect("this handle belongs to another `Ir`")
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, mut is_equal: impl FnMut(Id) -> bool) -> Option<Id> {
        self.index.find(widen(hash), |&(id, stored)| stored == hash && is_equal(id)).map(|&(id, _)| id)
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, entry: T, depth: u16) -> Id {
        let id = self.push(entry, depth);
        self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        id
    }

    /// Adds an entry that its owner has another way to find.
    #[inline]
    pub(crate) fn push(&mut self, entry: T, depth: u16) -> Id {
        let id = Id::new(self.entries.len());
        self.entries.push(entry);
        self.depths.push(depth);
        id
    }
}
