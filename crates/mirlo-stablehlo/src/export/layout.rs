//! Where the parts of a `jax.export` file lie, and how its artifacts are taken out.
//!
//! Nothing else is ever rebuilt, so every other field keeps its bytes. The gaps that the artifacts leave are closed,
//! which changes the offsets that cross them, and the new artifacts go to the end.

use std::ops::Range;

use super::flatbuffer::{Flatbuffer, Read, WORD, damaged};
use super::schema::{ARTIFACT, Field, Table};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    /// The function's artifact, then its gradient's, and so on.
    pub(super) artifacts: Vec<Link>,
    /// All other offsets.
    links: Vec<Link>,
    /// The offsets from tables to their vtables, which count backwards.
    vtables: Vec<Link>,
    /// Whether a later JAX has added a field. That may hold offsets, so then nothing can move.
    pub(super) has_unknown_fields: bool,
}

/// An offset, and the bytes that it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) from: usize,
    pub(super) to: Range<usize>,
}

/// What some bytes are. Two offsets may lead to the same bytes only if they agree on that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Data,
    Strings,
    Table(Table),
    Tables(Table),
    /// The artifact with this index.
    Artifact(usize),
}

impl Layout {
    pub(super) fn of(file: Flatbuffer<'_>) -> Read<Self> {
        let (mut layout, mut parts) = (Self::default(), vec![(0, WORD, Role::Strings)]);
        let mut pending = vec![(0, Field::One(Table::Exported))];
        // Each offset and each slot takes bytes of its own, but tables share their vtables.
        let mut steps_left = mirlo_core::limits::item_expansion(file.0.len() as u64) / 16;
        while let Some((from, field)) = pending.pop() {
            let (start, waiting) = (file.follow(from)?, pending.len());
            let mut offsets = |each| {
                let elements = file.elements(start, WORD)?;
                pending.extend(elements.clone().step_by(WORD).map(|link| (link, each)));
                Read::Ok(elements.end)
            };
            let (end, role) = match field {
                Field::Scalar(_) => unreachable!("a number leads nowhere"),
                Field::Scalars(size) => (file.elements(start, size)?.end, Role::Data),
                Field::Artifact => (file.elements(start, 1)?.end, Role::Artifact(layout.artifacts.len())),
                Field::Strings => (offsets(Field::Scalars(1))?, Role::Strings),
                Field::Many(table) => (offsets(Field::One(table))?, Role::Tables(table)),
                Field::One(table) => {
                    let vtable = file.vtable(start)?;
                    steps_left = steps_left.saturating_sub(vtable.len() as u64 / 8);
                    parts.push((vtable.start, vtable.end, Role::Data));
                    layout.vtables.push(Link { from: start, to: vtable });
                    (layout.table(file, start, table, &mut pending)?, Role::Table(table))
                }
            };
            steps_left = (steps_left.checked_sub(1 + (pending.len() - waiting) as u64))
                .ok_or_else(|| damaged(start, "its tables are shared past the limit"))?;
            parts.push((start, end, role));
            let links = if field == Field::Artifact { &mut layout.artifacts } else { &mut layout.links };
            links.push(Link { from, to: start..end });
        }
        parts.sort_unstable();
        parts.dedup();
        let overlap = parts.windows(2).find(|pair| pair[0].1 > pair[1].0);
        overlap.map_or(Ok(layout), |pair| Err(damaged(pair[1].0, "two of its parts overlap")))
    }

    /// Adds a table's offsets to `pending`, so that the first comes off first, and gives the table's end.
    fn table(
        &mut self,
        file: Flatbuffer<'_>,
        start: usize,
        table: Table,
        pending: &mut Vec<(usize, Field)>,
    ) -> Read<usize> {
        let (mut spans, waiting) = (vec![(start, start + WORD)], pending.len());
        for (number, position) in file.fields(start)? {
            let size = match table.fields().get(number) {
                Some(&Field::Scalar(size)) => size,
                Some(&field) => {
                    pending.push((position, field));
                    WORD
                }
                None => {
                    self.has_unknown_fields = true;
                    1
                }
            };
            spans.push((position, file.range(position, size)?.end));
        }
        pending[waiting..].reverse();
        if table == Table::Exported && !file.fields(start)?.any(|(number, _)| number == ARTIFACT) {
            return Err(damaged(start, "a function has no module"));
        }
        spans.sort_unstable();
        match spans.windows(2).find(|pair| pair[0].1 > pair[1].0) {
            Some(pair) => Err(damaged(pair[1].0, "two fields of a table overlap")),
            None => Ok(spans[spans.len() - 1].1),
        }
    }

    /// The file without its artifacts, with offsets to new ones of these `sizes`. Those must follow in this order,
    /// each after its length and padded to whole words.
    pub(super) fn envelope(&self, file: &[u8], sizes: &[usize]) -> Vec<u8> {
        let mut gaps: Vec<_> = self.artifacts.iter().map(|link| link.to.clone()).collect();
        gaps.sort_unstable_by_key(|gap| gap.start);
        let mut end = file.len();
        while let Some(last) = gaps.pop_if(|gap| end - gap.end < WORD) {
            end = last.start;
        }

        // What is left of a gap keeps all that follows aligned.
        let (mut envelope, mut shifts, mut next) = (Vec::new(), vec![(0, 0)], 0);
        for gap in gaps {
            envelope.extend_from_slice(&file[next..gap.start]);
            envelope.resize(envelope.len() + if self.has_unknown_fields { gap.len() } else { gap.len() % 8 }, 0);
            next = gap.end;
            shifts.push((next, next - envelope.len()));
        }
        envelope.extend_from_slice(&file[next..end]);
        envelope.resize(envelope.len().next_multiple_of(WORD), 0);

        let moved = |position: usize| position - shifts[shifts.partition_point(|shift| shift.0 <= position) - 1].1;
        let mut next = envelope.len();
        let mut store =
            |at: usize, distance: usize| envelope[at..][..WORD].copy_from_slice(&(distance as u32).to_le_bytes());
        for link in &self.links {
            store(moved(link.from), moved(link.to.start) - moved(link.from));
        }
        for link in &self.vtables {
            store(moved(link.from), moved(link.from).wrapping_sub(moved(link.to.start)));
        }
        for (link, size) in self.artifacts.iter().zip(sizes) {
            store(moved(link.from), next - moved(link.from));
            next += WORD + size.next_multiple_of(WORD);
        }
        envelope
    }
}
