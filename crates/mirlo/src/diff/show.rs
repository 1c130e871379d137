//! From rows to hunks.

use std::collections::BTreeMap;
use std::ops::Range;

use super::judge::{Judge, Row};
use super::program::Program;
use super::text::Text;
use super::{Hunk, Line, LineKind, NEW, OLD, describe};

/// There is at least one if any row is not the same.
pub(super) fn hunks(judge: &mut Judge<'_>, rows: &[Row]) -> Vec<Hunk> {
    let mut texts = Text::of_both(judge, rows.iter().filter(|row| !row.is_same).count());
    let changes = changes(judge, &mut texts, rows);
    // Takes the next row of `range` that has text. Between two changes, both sides have the same.
    let mut take = |range: &mut Range<usize>, next: fn(&mut Range<usize>) -> Option<usize>| {
        let lines =
            std::iter::from_fn(|| next(range)).filter_map(|row| Some(texts[NEW].lines(rows[row].entries[NEW]?)));
        let lines = lines.into_iter().find(|lines| !lines.is_empty())?;
        Some(Vec::from_iter(lines.iter().map(|line| Line::new(LineKind::Context, line))))
    };
    let (mut hunks, mut start, context) = (Vec::<Hunk>::new(), 0, judge.options.context);
    for (row, lines) in changes.into_iter().chain([(rows.len(), Vec::new())]) {
        let mut between = std::mem::replace(&mut start, row + 1)..row;
        if let Some(open) = hunks.last_mut() {
            open.lines.extend((0..context).map_while(|_| take(&mut between, Range::next)).flatten());
        }
        let Some(&row) = rows.get(row) else { break };
        let before = Vec::from_iter((0..context).map_while(|_| take(&mut between, Range::next_back)));
        let lines = before.into_iter().rev().flatten().chain(lines);
        match hunks.last_mut() {
            Some(open) if take(&mut between, Range::next).is_none() => open.lines.extend(lines),
            _ => hunks.push(Hunk { place: place(judge.programs, row), lines: lines.collect() }),
        }
    }
    hunks
}

/// The lines of the rows that are no context.
fn changes(judge: &mut Judge<'_>, texts: &mut [Text<'_>; 2], rows: &[Row]) -> BTreeMap<usize, Vec<Line>> {
    let mut touched = Owners::new(judge.programs);
    rows.iter().filter(|row| !row.is_same).for_each(|&row| touched.insert(texts, row));
    let (mut changes, mut shown) = (BTreeMap::new(), Owners::new(judge.programs));

    // An owner's text can differ in another piece than that of the entry which does.
    for (position, &row) in rows.iter().enumerate() {
        if !touched.contains(texts, row) {
            continue;
        }
        let [old, new] = [OLD, NEW].map(|side| row.entries[side].map(|it| texts[side].lines(it)).unwrap_or_default());
        let note = note(judge, row);
        if !Text::bare(&old).eq(Text::bare(&new)) || !note.is_empty() && !new.is_empty() {
            changes.insert(position, lines(&old, &new, &note));
            shown.insert(texts, row);
        }
    }
    // What custom syntax does not show, generic syntax has to.
    for (position, &row) in rows.iter().enumerate().filter(|(_, row)| !row.is_same) {
        if !shown.contains(texts, row) {
            let [old, new] = [OLD, NEW].map(|side| row.entries[side].map(|it| texts[side].generic_lines(it)));
            changes.insert(position, lines(&old.unwrap_or_default(), &new.unwrap_or_default(), &note(judge, row)));
        }
    }
    changes
}

fn note(judge: &mut Judge<'_>, row: Row) -> String {
    match row.entries {
        [Some(old), Some(new)] if !row.is_same => judge.note([old, new]),
        _ => String::new(),
    }
}

/// The lines of one row that is not the same.
fn lines(old: &[String], new: &[String], note: &str) -> Vec<Line> {
    let all = |kind, lines: &[String]| Vec::from_iter(lines.iter().map(|line| Line::new(kind, line)));
    let pair = |(old, new): (&String, &String)| match old.trim_start() == new.trim_start() {
        true => vec![Line::new(LineKind::Context, new)],
        false => Line::pair(old, new).into(),
    };
    let (mut lines, note) = match Text::bare(old).eq(Text::bare(new)) {
        true if note.is_empty() => (all(LineKind::Changed, new), "it differs in a part that is not shown"),
        true => (all(LineKind::Changed, new), note),
        false if old.len() == new.len() => (old.iter().zip(new).flat_map(pair).collect(), note),
        false => ([all(LineKind::Removed, old), all(LineKind::Added, new)].concat(), note),
    };
    let last = lines.pop().map(|last| last.noting(note));
    lines.extend(last);
    lines
}

/// The symbol that a row is in or is, and its location if that is in a file.
fn place(programs: &[Program<'_>; 2], row: Row) -> String {
    let side = if row.entries[NEW].is_some() { NEW } else { OLD };
    let op = programs[side].op(row.entries[side].expect("a row has an entry"));
    let symbol = std::iter::once(op).chain(op.ancestors()).find_map(|op| op.symbol_name());
    let symbol = symbol.map_or("the top level".into(), |name| format!("@{}", describe::name(&name)));
    match op.location().file_range().filter(|range| range.line > 0) {
        Some(at) => format!("{symbol}, at {}:{}:{}", describe::name(&op.ir().at(at.file)), at.line, at.column),
        None => symbol,
    }
}

/// A set of ops of both sides, to which a row belongs if the owner of either entry does.
struct Owners([Vec<bool>; 2]);

impl Owners {
    fn new(programs: &[Program<'_>; 2]) -> Self {
        Self(programs.each_ref().map(|program| vec![false; program.entries.len()]))
    }

    fn insert(&mut self, texts: &[Text<'_>; 2], row: Row) {
        Self::of(texts, row).for_each(|(side, owner)| self.0[side][owner] = true);
    }

    fn contains(&self, texts: &[Text<'_>; 2], row: Row) -> bool {
        Self::of(texts, row).any(|(side, owner)| self.0[side][owner])
    }

    fn of(texts: &[Text<'_>; 2], row: Row) -> impl Iterator<Item = (usize, usize)> {
        [OLD, NEW].into_iter().filter_map(move |side| Some((side, texts[side].owner(row.entries[side]?))))
    }
}
