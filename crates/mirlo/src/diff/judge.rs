//! Deciding, exactly, which of the paired entries are equal.

use mirlo_core::{Item, OpRef};
use rustc_hash::FxHashMap;

use super::align::{Pairs, links};
use super::attributes::{Attribute, Attributes, Group};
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
    hidden: describe::Hidden,
    groups: FxHashMap<[Group; 2], Differences>,
    /// How two attributes with kernels differ, if they do at all. Many calls may share them.
    kernels: FxHashMap<[Item; 2], Option<String>>,
    pub(super) kernel_hunks: Vec<Hunk>,
}

/// The attributes that two ops both have, with different values.
#[derive(Default)]
struct Differences {
    exist: bool,
    /// What the text of the first few leaves out.
    notes: Vec<String>,
    /// How many more have such a note.
    more: usize,
}

impl Differences {
    fn add(&mut self, note: String) {
        const MOST: usize = 4;
        self.exist = true;
        match note.is_empty() {
            true => {}
            false if self.notes.len() < MOST => self.notes.push(note),
            false => self.more += 1,
        }
    }

    fn add_all(&mut self, other: &Self) {
        other.notes.iter().for_each(|note| self.add(note.clone()));
        self.exist |= other.exist;
        self.more += other.more;
    }
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        programs: &'a [Program<'a>; 2],
        pairs: Pairs,
        classes: Classes<'a>,
        attributes: Attributes<'a>,
        options: &'a DiffOptions,
    ) -> Self {
        let (wiring, (hidden, groups, kernels, kernel_hunks)) = (Wiring::new(programs, pairs), Default::default());
        Self { programs, wiring, options, classes, attributes, hidden, groups, kernels, kernel_hunks }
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
        !self.differences(pair).exist && self.items(pair).all(|items| self.classes.are_equal(items))
    }

    /// How two entries differ in what their text leaves out. It is empty if there is nothing of the kind.
    pub(super) fn note(&mut self, pair: [u32; 2]) -> String {
        let Differences { mut notes, more, .. } = self.differences(pair);
        notes.extend((more > 0).then(|| format!("and {more} more")));
        if notes.is_empty()
            && let Some(items) = self.items(pair).find(|&items| !self.classes.are_equal(items))
        {
            notes.extend(self.hidden.between(&mut self.classes, items));
        }
        notes.join("; ")
    }

    fn differences(&mut self, pair: [u32; 2]) -> Differences {
        let mut all = Differences::default();
        let [Part::Op(_), Part::Op(_)] = [OLD, NEW].map(|side| self.programs[side].at(pair[side]).part) else {
            return all;
        };
        let ops = [OLD, NEW].map(|side| self.programs[side].op(pair[side]));
        let [olds, news] = [OLD, NEW].map(|side| self.attributes.groups(side, ops[side]));
        for groups in olds.into_iter().zip(news).map(<[Group; 2]>::from) {
            if !self.groups.contains_key(&groups) {
                let differences = self.differences_in(ops, groups);
                self.groups.insert(groups, differences);
            }
            all.add_all(&self.groups[&groups]);
        }
        all
    }

    fn differences_in(&mut self, ops: [OpRef<'a>; 2], groups: [Group; 2]) -> Differences {
        let [olds, news] = [OLD, NEW].map(|side| self.attributes.of(ops[side], groups[side]));
        let (news, mut all) = (FxHashMap::from_iter(news.iter().map(|new| (new.name, *new))), Differences::default());
        let both = olds.iter().filter_map(|old| Some([*old, *news.get(old.name)?]));
        both.filter_map(|attributes| self.difference(ops, attributes)).for_each(|note| all.add(note));
        all
    }

    /// A note, which may be empty, if two attributes differ.
    fn difference(&mut self, ops: [OpRef<'a>; 2], attributes @ [old, new]: [Attribute<'a>; 2]) -> Option<String> {
        let (items, are_kernels) = (attributes.map(|it| Item::Attr(it.value.id())), old.is_kernel && new.is_kernel);
        if self.classes.are_equal(items) {
            return None;
        }
        let hidden = |judge: &mut Self| judge.hidden.between(&mut judge.classes, items).unwrap_or_default();
        if are_kernels && !self.kernels.contains_key(&items) {
            let note = self.kernel_difference(ops).unwrap_or_else(|| Some(hidden(self)));
            self.kernels.insert(items, note);
        }
        let note = if are_kernels { self.kernels[&items].clone()? } else { hidden(self) };
        let name = if old.name.is_empty() { "properties".into() } else { describe::name(old.name) };
        Some(if note.is_empty() { note } else { format!("{name}: {note}") })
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
