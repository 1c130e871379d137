//! Where ops, blocks, regions and values live.
//!
//! A key has four bytes, since an IR is mostly links: the number of a slot, and above it a generation. A slot that has
//! run out of generations is not used again, so no key is ever given twice and every stale one is caught.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

const SLOT_BITS: u32 = 28;

// The other half is for edits, which nothing refuses.
const _: () = assert!(2 * crate::limits::ENTITIES <= 1 << SLOT_BITS);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(NonZeroU32);

impl Key {
    /// The first that an arena gives.
    pub(crate) const FIRST: Self = Self(NonZeroU32::new(1 << SLOT_BITS).unwrap());

    #[inline]
    fn first_of(slot: usize) -> Self {
        assert!(slot >> SLOT_BITS == 0, "the IR has outgrown the limit of 2^28 ops, blocks, regions or values");
        Self(Self::FIRST.0 | slot as u32)
    }

    fn next_generation(self) -> Option<Self> {
        self.0.checked_add(1 << SLOT_BITS).map(Self)
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0.get() % (1 << SLOT_BITS)) as usize
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot(), self.0.get() >> SLOT_BITS)
    }
}

/// A handle to something that can be erased.
pub(crate) trait Entity: Copy + Eq {
    const NOUN: &str;
    fn new(key: Key) -> Self;
    fn key(self) -> Key;
}

/// What [appending](Arena::append) one arena to another does to its handles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift<K>(u32, PhantomData<K>);

impl<K: Entity> Shift<K> {
    #[inline]
    pub(crate) fn of(self, id: K) -> K {
        K::new(Key(id.key().0.saturating_add(self.0)))
    }

    #[inline]
    pub(crate) fn apply<const N: usize>(self, links: [&mut Option<K>; N]) {
        links.into_iter().for_each(|link| *link = link.map(|id| self.of(id)));
    }
}

/// The storage of one kind of entity. Indexing it with a stale handle panics and says so.
#[derive(Clone)]
pub(crate) struct Arena<K, V> {
    slots: Vec<Option<(K, V)>>,
    /// The next keys of the vacant slots.
    free: Vec<Key>,
    len: usize,
}

impl<K: Entity, V> Arena<K, V> {
    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), len: 0 }
    }

    #[inline]
    pub(crate) fn insert(&mut self, value: V) -> K {
        self.insert_with(|_| value)
    }

    #[inline]
    pub(crate) fn insert_with(&mut self, make: impl FnOnce(K) -> V) -> K {
        let id = K::new(self.free.pop().unwrap_or_else(|| Key::first_of(self.slots.len())));
        let filled = Some((id, make(id)));
        match self.slots.get_mut(id.key().slot()) {
            Some(slot) => *slot = filled,
            None => self.slots.push(filled),
        }
        self.len += 1;
        id
    }

    #[inline]
    pub(crate) fn get(&self, id: K) -> Option<&V> {
        match self.slots.get(id.key().slot()) {
            Some(Some((holder, data))) if *holder == id => Some(data),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: K) -> V {
        let taken = self.slots.get_mut(id.key().slot()).and_then(|slot| slot.take_if(|(holder, _)| *holder == id));
        let Some((_, data)) = taken else { erased(K::NOUN) };
        self.free.extend(id.key().next_generation());
        self.len -= 1;
        data
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.slots.iter_mut().flatten().map(|(_, data)| data)
    }

    pub(crate) fn shift(&self) -> Shift<K> {
        Shift(self.slots.len() as u32, PhantomData)
    }

    /// Takes in all of `other`, whose links `relink` has to [shift](Self::shift).
    pub(crate) fn append(&mut self, other: Self, relink: impl Fn(&mut V)) {
        let shift = self.shift();
        Key::first_of(self.slots.len() + other.slots.len());
        self.slots.extend(other.slots.into_iter().map(|slot| {
            let (id, mut data) = slot?;
            relink(&mut data);
            Some((shift.of(id), data))
        }));
        self.free.extend(other.free.into_iter().map(|key| shift.of(K::new(key)).key()));
        self.len += other.len;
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
        let Some(data) = self.get(id) else { erased(K::NOUN) };
        data
    }
}

impl<K: Entity, V> IndexMut<K> for Arena<K, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: K) -> &mut V {
        match self.slots.get_mut(id.key().slot()) {
            Some(Some((holder, data))) if *holder == id => data,
            _ => erased(K::NOUN),
        }
    }
}

#[cold]
#[track_caller]
fn erased(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another `Ir`")
}

#[test]
fn no_key_is_given_twice_however_often_a_slot_is_freed() {
    let (mut arena, mut stale) = (Arena::<crate::Op, usize>::new(), Vec::new());
    for round in 0..150 {
        let id = arena.insert(round);
        assert!(stale.iter().all(|&old| arena.get(old).is_none()));
        assert_eq!(arena.remove(id), round);
        stale.push(id);
    }
    assert_eq!((arena.len(), arena.slots.len()), (0, 10));
}
