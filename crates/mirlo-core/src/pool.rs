//! Many short lists in one vector, so that a list costs no allocation.

use std::ops::{Index, IndexMut, Range};

use rustc_hash::FxHashMap;

/// Where a list lies in its pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl Span {
    /// Copies `items` to the end of `pool`, for good.
    #[inline]
    pub(crate) fn append<T: Clone>(pool: &mut Vec<T>, items: &[T]) -> Self {
        let start = pool.len();
        pool.extend_from_slice(items);
        Self::new(start, items.len())
    }

    #[inline]
    fn new(start: usize, len: usize) -> Self {
        assert!(start + len <= crate::limits::POOL_SIZE, "the IR has outgrown the limit of 2^32 entries in a pool");
        Self { start: start as u32, len: len as u32 }
    }

    /// Where the list lies after its pool was [appended](Pool::append) to another.
    #[inline]
    pub(crate) fn shifted(self, offset: u32) -> Self {
        Self { start: self.start + offset, ..self }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A pool whose lists can be freed. Freed room is kept by size and used again.
#[derive(Clone)]
pub(crate) struct Pool<T> {
    pub(crate) items: Vec<T>,
    free: FxHashMap<usize, Vec<u32>>,
}

/// Long lists are rounded up, so that one which grows item by item leaves only a few holes behind.
#[inline]
fn room(len: usize) -> usize {
    if len <= 8 { len } else { len.next_power_of_two() }
}

impl<T: Copy> Pool<T> {
    pub(crate) fn new() -> Self {
        Self { items: Vec::new(), free: FxHashMap::default() }
    }

    #[inline]
    pub(crate) fn allocate(&mut self, mut items: impl ExactSizeIterator<Item = T>) -> Span {
        let len = items.len();
        let Some(first) = items.next() else { return Span::default() };
        let start = self.free.get_mut(&room(len)).and_then(Vec::pop).map_or(self.items.len(), |start| start as usize);
        if start == self.items.len() {
            self.items.push(first);
            self.items.extend(items);
            self.items.resize(start + room(len), first);
        } else {
            self.items[start] = first;
            self.items[start + 1..].iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        }
        Span::new(start, len)
    }

    /// Takes in all of `other`, and tells the offset that it has here.
    pub(crate) fn append(&mut self, other: Self, convert: impl Fn(T) -> T) -> u32 {
        let offset = Span::new(self.items.len(), other.items.len()).start;
        self.items.extend(other.items.into_iter().map(convert));
        offset
    }

    pub(crate) fn free(&mut self, span: Span) {
        if span.len > 0 {
            self.free.entry(room(span.len as usize)).or_default().push(span.start);
        }
    }
}

impl<T> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }
}

impl<T> IndexMut<Span> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, span: Span) -> &mut [T] {
        &mut self.items[span.range()]
    }
}
