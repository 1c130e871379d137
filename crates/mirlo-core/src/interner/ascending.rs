//! The locations of one file that came in ascending order, which need no place in the hash index.
//!
//! Nearly every op of a text has a location of its own, past all before it. Such a location is known to be new without
//! a search, and a search of the index would miss the cache each time.

use super::attrs::Stored;
use super::{Id, Table};
use crate::FileRange;

#[derive(Clone, Default)]
pub(super) struct Ascending {
    members: Vec<Id>,
    last: Option<FileRange>,
}

#[inline]
fn order(range: FileRange) -> (u32, u32, u32, u32) {
    (range.line, range.column, range.end_line, range.end_column)
}

impl Ascending {
    /// Whether `range` belongs at the end. Then it is new: those of this file in the index come before the last.
    #[inline]
    pub(super) fn is_continued_by(&self, range: FileRange) -> bool {
        self.last.is_none_or(|last| last.file == range.file && order(last) < order(range))
    }

    #[inline]
    pub(super) fn push(&mut self, table: &mut Table<Stored>, range: FileRange, depth: u16) -> Id {
        let id = table.push(Stored::File(range), depth);
        self.members.push(id);
        self.last = Some(range);
        id
    }

    /// Searches from the end in doubling steps, since an op gets its location just after the ops inside it.
    pub(super) fn find(&self, table: &Table<Stored>, range: FileRange) -> Option<Id> {
        self.last.filter(|last| last.file == range.file)?;
        let order_of = |&id: &Id| match *table.get(id) {
            Stored::File(member) => order(member),
            _ => unreachable!("only ranges are pushed"),
        };
        let (count, mut reach) = (self.members.len(), 4);
        while reach < count && order_of(&self.members[count - reach]) > order(range) {
            reach *= 2;
        }
        let tail = &self.members[count.saturating_sub(reach)..];
        tail.binary_search_by_key(&order(range), order_of).ok().map(|position| tail[position])
    }
}

#[test]
fn a_location_is_interned_once_in_any_order() {
    let mut ir = crate::Ir::default();
    let files = [ir.name("a"), ir.name("b")];
    let mut seen = std::collections::HashMap::new();
    for step in 0..5000 {
        // Mostly forwards, with steps back of every length.
        let line = if step % 3 == 0 { step * 7919 % 1009 % (step / 2 + 1) } else { step / 2 };
        let key = (files[usize::from(step % 11 == 10)], line, step % 2);
        let location = ir.file_location(key.0, key.1, key.2);
        assert_eq!(*seen.entry(key).or_insert(location), location);
    }
    for ((file, line, column), location) in seen {
        assert_eq!(ir.file_location(file, line, column), location);
        assert_eq!(ir.at(location).kind(), crate::LocationKind::File(FileRange::point(file, line, column)));
    }
}
