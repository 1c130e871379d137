//! Deciding, exactly, which of the paired entries are equal.

use mirlo_core::{Item, OpRef};
use rustc_hash::FxHashMap;

use super::align::{Pairs, links};
use super::attributes::{Attribute, Attributes};
use super::classes::Classes;
use super::program::{Part, Program};
use super::wiring::Wiring;
use super::{DiffOptions, Hunk, NEW, OLD, describe, order};

/// An entry of one side, or a pair.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) entries: [Option<u32>; 2],
    pub(super) is_same: bool,
}

pub(super) struct Judge<'a> {
    pub(super) programs: &'a [Program<'a>; 2],
    pub(super) wiring: Wiring<'a>,
    pub(super) options: &'a DiffOptions,
    classes: Classes<'a>,
    attributes: Attributes<'a>,
    /// How two attributes differ in what their text leaves out, if they differ at all. Many ops may share them.
    notes: FxHashMap<([Item; 2], bool), Option<String>>,
    pub(super) kernel_hunks: Vec<Hunk>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        programs: &'a [Program<'a>; 2],
        pairs: Pairs,
        classes: Classes<'a>,
        attributes: Attributes<'a>,
        options: &'a DiffOptions,
    ) -> Self {
        let (notes, kernel_hunks) = Default::default();
        Self { programs, wiring: Wiring::new(programs, pairs), options, classes, attributes, notes, kernel_hunks }
    }

    /// All entries of both sides, in order. The programs are equal if every row is the same.
    pub(super) fn rows(&mut self) -> Vec<Row> {
        let (mut rows, row) = (Vec::new(), |old, new| Row { entries: [old, new], is_same: false });
        for [old, new] in order::gaps(self.programs, &self.wiring.pairs) {
            let pair = row(Some(old.end), Some(new.end));
            rows.extend(old.map(|old| row(Some(old), None)).chain(new.map(|new| row(None, Some(new)))).chain([pair]));
        }
        // No pair follows the last gap.
        rows.pop();
        for row in &mut rows {
            row.is_same = matches!(row.entries, [Some(old), Some(new)] if self.are_same([old, new]));
        }
        rows
    }

    fn are_same(&mut self, pair: [u32; 2]) -> bool {
        let [old, new] = [OLD, NEW].map(|side| self.programs[side].at(pair[side]));
        let is_alike = old.shape == new.shape
            && links(self.programs, pair).all(|[old, new]| self.wiring.counterpart(old) == Some(new));
        if !is_alike || !old.shape.has_identity() && !old.has_kernel {
            return is_alike;
        }
        self.differing_attributes(pair).is_empty() && self.items(pair).all(|items| self.classes.are_equal(items))
    }

    /// How two entries differ in what their text leaves out. It is empty if there is nothing of the kind.
    pub(super) fn note(&mut self, pair: [u32; 2]) -> String {
        const MOST: usize = 4;
        let mut notes = self.differing_attributes(pair);
        notes.retain(|note| !note.is_empty());
        if notes.len() > MOST {
            notes.splice(MOST.., [format!("and {} more", notes.len() - MOST)]);
        }
        if notes.is_empty()
            && let Some(items) = self.items(pair).find(|&items| !self.classes.are_equal(items))
        {
            notes.extend(describe::hidden(&mut self.classes, items));
        }
        notes.join("; ")
    }

    /// A note, which may be empty, for each attribute that both ops have with different values.
    fn differing_attributes(&mut self, pair: [u32; 2]) -> Vec<String> {
        let [Part::Op(_), Part::Op(_)] = [OLD, NEW].map(|side| self.programs[side].at(pair[side]).part) else {
            return Vec::new();
        };
        let ops = [OLD, NEW].map(|side| self.programs[side].op(pair[side]));
        let [olds, news] = [OLD, NEW].map(|side| self.attributes.of(side, ops[side]));
        let key = |attribute: &Attribute<'a>| (attribute.is_property, attribute.name);
        let news = FxHashMap::from_iter(news.iter().map(|new| (key(new), *new)));
        let both = olds.iter().filter_map(|old| Some([*old, *news.get(&key(old))?]));
        both.filter_map(|attributes| self.difference(ops, attributes)).collect()
    }

    fn difference(&mut self, ops: [OpRef<'a>; 2], attributes @ [old, new]: [Attribute<'a>; 2]) -> Option<String> {
        let (items, are_kernels) = (attributes.map(|it| Item::Attr(it.value.id())), old.is_kernel && new.is_kernel);
        if self.classes.are_equal(items) {
            return None;
        }
        if !self.notes.contains_key(&(items, are_kernels)) {
            let note = are_kernels.then(|| self.kernel_difference(ops)).flatten();
            let note = note.unwrap_or_else(|| Some(describe::hidden(&mut self.classes, items).unwrap_or_default()));
            self.notes.insert((items, are_kernels), note);
        }
        let name = if old.name.is_empty() { "properties".into() } else { describe::name(old.name) };
        self.notes[&(items, are_kernels)]
            .as_ref()
            .map(|note| if note.is_empty() { String::new() } else { format!("{name}: {note}") })
    }

    /// Gives `None` unless both kernels open.
    #[cfg(feature = "stablehlo")]
    fn kernel_difference(&mut self, calls: [OpRef<'a>; 2]) -> Option<Option<String>> {
        let (hunks, note) = super::kernels::compare(calls, &mut self.classes, self.options)?;
        self.kernel_hunks.extend(hunks);
        Some(note)
    }

    #[cfg(not(feature = "stablehlo"))]
    fn kernel_difference(&mut self, _: [OpRef<'a>; 2]) -> Option<Option<String>> {
        None
    }

    fn items(&self, pair: [u32; 2]) -> impl Iterator<Item = [Item; 2]> + use<> {
        let [old, new] = [OLD, NEW].map(|side| {
            let (program, mut items) = (&self.programs[side], Vec::new());
            program.for_each_item(program.at(pair[side]).part, &self.attributes, |item| items.push(item));
            items
        });
        old.into_iter().zip(new).map(Into::into)
    }
}
