//! The names of values and blocks.
//!
//! All values of a region are named before those of the regions inside it, and those regions are taken last first.
//! In generic syntax the counters run on throughout. Otherwise each region starts from those that its parent region
//! ended with, so siblings use the same names.

use std::fmt::Write;

use bumpalo::Bump;
use mirlo_core::registry::Trait;
use mirlo_core::{Block, OpRef, RegionRef, SideTable, Value, ValueRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::syntaxes::Syntaxes;
use super::{PrintOptions, Printer};
use crate::syntax::OpSyntax;

/// A position in [`Names::stems`], and a number that follows the stem.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Spelling {
    stem: u32,
    number: u32,
}

const UNNAMED: u32 = 0;
const PLAIN: u32 = 1;
const ARGUMENT: u32 = 2;
const NO_NUMBER: u32 = u32::MAX;
/// In the number of a block that kept its own when the others [took theirs](Names::take_from).
const OLD: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct ValueName {
    spelling: Spelling,
    /// Where several results share the name, one more than the position among them.
    member: u32,
}

pub(super) struct Names {
    values: SideTable<Value, ValueName>,
    blocks: SideTable<Block, u32>,
    /// The text before the number. A suggested name gets an underscore after it where it has a number.
    stems: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    values: u32,
    arguments: u32,
    conflicts: u32,
}

/// Takes the names that an op's [syntax](OpSyntax) suggests for values.
pub struct Namer<'a> {
    names: Names,
    counters: Counters,
    arena: &'a Bump,
    /// For each suggestion, its stem as a whole, and how it reads as a shorter stem and a number.
    suggestions: FxHashMap<&'a [u8], (u32, Spelling)>,
    stems: FxHashMap<&'a str, u32>,
    /// The suggested names of the current region and of those around it, as a set and oldest first.
    taken: FxHashSet<Spelling>,
    taken_order: Vec<Spelling>,
}

impl Names {
    pub(super) fn of(op: OpRef<'_>, options: &PrintOptions) -> Self {
        let stems = ["<<outside>>", "", "arg"].map(String::from).into();
        let names = Names { values: SideTable::default(), blocks: SideTable::default(), stems };
        let (arena, (counters, suggestions, stems, taken, taken_order)) = (&Bump::new(), Default::default());
        let mut namer = Namer { names, counters, arena, suggestions, stems, taken, taken_order };

        // An op's operands have the names that they have in the text of the nearest op that nothing reaches into.
        let is_closed = |op: &OpRef<'_>| op.has_trait(Trait::IsolatedFromAbove) && op.operands().len() == 0;
        let outermost = || op.ancestors().last().unwrap_or(op);
        let top = std::iter::once(op).chain(op.ancestors()).find(is_closed).unwrap_or_else(outermost);
        // Only `op` has been verified, so only its own hooks can be trusted.
        let is_custom = !options.generic && (top == op || options.verifies(top));
        let mut syntaxes = Syntaxes::default();
        let mut syntax = |op| if is_custom { syntaxes.of(op).hook } else { None };

        namer.results(top, syntax(top));
        let mut pending: Vec<_> =
            top.regions().map(|region| (region, namer.counters, namer.taken_order.len())).collect();
        while let Some((region, counters, visible)) = pending.pop() {
            if !options.generic {
                namer.counters = counters;
            }
            for hidden in namer.taken_order.drain(visible..) {
                namer.taken.remove(&hidden);
            }
            let first_inner = pending.len();
            namer.region(region, &mut syntax, |inner| pending.push((inner, Counters::default(), 0)));
            for inner in &mut pending[first_inner..] {
                (inner.1, inner.2) = (namer.counters, namer.taken_order.len());
            }
        }
        namer.names
    }

    pub(super) fn take_from(
        &mut self,
        other: &Names,
        values: impl Iterator<Item = (Value, Option<Value>)>,
        blocks: impl Iterator<Item = (Block, Option<Block>)>,
    ) {
        for (own, theirs) in values {
            match theirs {
                Some(theirs) => self.values[own] = other.values[theirs],
                None => self.values[own].spelling.stem += other.stems.len() as u32,
            }
        }
        for (own, theirs) in blocks {
            self.blocks[own] = theirs.map_or(self.blocks[own] | OLD, |theirs| other.blocks[theirs]);
        }
        let old = self.stems.iter().map(|stem| if stem.is_empty() { "old".into() } else { format!("old_{stem}") });
        self.stems = other.stems.iter().cloned().chain(old).collect();
    }
}

impl<'a> Namer<'a> {
    /// Gives `value` this name, with a number if the name is taken. Of an op's results, those without a name of their
    /// own share that of the one before.
    pub fn name(&mut self, value: impl Into<Value>, name: impl AsRef<[u8]>) {
        if name.as_ref().is_empty() {
            return;
        }
        let (whole, mut spelling) = self.suggestion(name.as_ref());
        while spelling.stem == ARGUMENT || !self.taken.insert(spelling) {
            spelling = Spelling { stem: whole, number: next(&mut self.counters.conflicts) };
        }
        self.taken_order.push(spelling);
        self.names.values[value.into()] = ValueName { spelling, member: 0 };
    }

    fn suggestion(&mut self, name: &[u8]) -> (u32, Spelling) {
        if let Some(&known) = self.suggestions.get(name) {
            return known;
        }
        let text = sanitized(name, b"$._-");
        let number = |digits: &str| digits.parse().ok().filter(|number: &u32| number.to_string() == digits);
        let whole = self.stem(&text);
        // `x_1` has to clash with the second `x`, and `arg0` with the first argument.
        let spelling = match text.rsplit_once('_').and_then(|(stem, digits)| Some((stem, number(digits)?))) {
            Some((stem, number)) if number != NO_NUMBER => Spelling { stem: self.stem(stem), number },
            _ if text.strip_prefix("arg").and_then(number).is_some() => Spelling { stem: ARGUMENT, number: 0 },
            _ => Spelling { stem: whole, number: NO_NUMBER },
        };
        self.suggestions.insert(self.arena.alloc_slice_copy(name), (whole, spelling));
        (whole, spelling)
    }

    fn stem(&mut self, text: &str) -> u32 {
        *self.stems.entry(self.arena.alloc_str(text)).or_insert_with(|| {
            self.names.stems.push(text.to_owned());
            self.names.stems.len() as u32 - 1
        })
    }

    fn region<'i>(
        &mut self,
        region: RegionRef<'i>,
        mut syntax: impl FnMut(OpRef<'i>) -> Option<&'i dyn OpSyntax>,
        mut inner: impl FnMut(RegionRef<'i>),
    ) {
        if let Some(syntax) = region.parent().and_then(&mut syntax) {
            syntax.name_arguments(self, region);
        }
        for (number, block) in region.blocks().enumerate() {
            self.names.blocks[block.id()] = number as u32;
            for argument in block.arguments() {
                let spelling = &mut self.names.values[argument.id()].spelling;
                *spelling = match (spelling.stem, number) {
                    (UNNAMED, 0) => Spelling { stem: ARGUMENT, number: next(&mut self.counters.arguments) },
                    (UNNAMED, _) => Spelling { stem: PLAIN, number: next(&mut self.counters.values) },
                    _ => *spelling,
                };
            }
            for op in block.ops() {
                self.results(op, syntax(op));
                op.regions().for_each(&mut inner);
            }
        }
    }

    #[inline]
    fn results(&mut self, op: OpRef<'_>, syntax: Option<&dyn OpSyntax>) {
        if let Some(syntax) = syntax.filter(|_| op.results().len() > 0) {
            syntax.name_results(self, op);
        }
        let mut leader = None;
        for (index, result) in op.results().map(ValueRef::id).enumerate() {
            let name = &mut self.names.values[result];
            match leader {
                Some((first, value, spelling)) if name.spelling.stem == UNNAMED => {
                    *name = ValueName { spelling, member: (index - first) as u32 + 1 };
                    self.names.values[value].member = 1;
                }
                _ => {
                    if name.spelling.stem == UNNAMED {
                        name.spelling = Spelling { stem: PLAIN, number: next(&mut self.counters.values) };
                    }
                    leader = Some((index, result, name.spelling));
                }
            }
        }
    }
}

fn next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

/// `name` with only letters, digits and `punctuation` in it, and no digit at its start.
pub(super) fn sanitized(name: &[u8], punctuation: &[u8]) -> String {
    let mut text = String::new();
    for &byte in name {
        match byte {
            b' ' => text.push('_'),
            _ if byte.is_ascii_alphanumeric() || punctuation.contains(&byte) => text.push(byte.into()),
            _ => write!(text, "{byte:X}").expect("a string takes any text"),
        }
    }
    // Upstream looks at the name alone, so that it cannot read back what it makes of `@x`.
    if text.starts_with(|first: char| first.is_ascii_digit()) { format!("_{text}") } else { text }
}

/// # Values and blocks
impl Printer<'_> {
    /// Prints the name of a value.
    #[inline]
    pub fn value(&mut self, value: impl Into<Value>) -> &mut Self {
        let Some(names) = self.plan.map(|plan| &plan.names) else { return self };
        let (value, start) = (value.into(), self.out.len());
        let name = names.values[value];
        self.spelling(names, name.spelling);
        if name.member > 0 {
            self.text("#").integer(name.member - 1);
        }
        self.cache.templates.note(value, start..self.out.len());
        self
    }

    /// Prints the names of values, with commas between them.
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = impl Into<Value>>) -> &mut Self {
        self.separated(values, |printer, value| printer.value(value))
    }

    /// Prints the label of a block.
    pub fn successor(&mut self, block: impl Into<Block>) -> &mut Self {
        let number = self.block_number(block.into());
        self.text(if number & OLD == 0 { "^bb" } else { "^old_bb" }).integer(number & !OLD)
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.plan.map_or(0, |plan| plan.names.blocks[block])
    }

    /// Whether the names that the op's results [took](Names::take_from) do not come in whole groups.
    pub(super) fn are_results_regrouped(&self, op: OpRef<'_>) -> bool {
        let names = op.results().filter_map(|result| Some(self.plan?.names.values[result.id()]));
        let before = std::iter::once(ValueName::default()).chain(names.clone());
        names
            .zip(before)
            .any(|(own, before)| own.member > 1 && (own.spelling, own.member) != (before.spelling, before.member + 1))
    }

    /// Prints `%0:2, %x = `.
    #[inline]
    pub(super) fn result_names(&mut self, op: OpRef<'_>) {
        let Some(names) = self.plan.map(|plan| &plan.names) else { return };
        let mut results = op.results().map(|result| names.values[result.id()]).peekable();
        while let Some(leader) = results.next() {
            self.spelling(names, leader.spelling);
            if let Some(last) = std::iter::from_fn(|| results.next_if(|name| name.member > 1)).last() {
                self.text(":").integer(last.member);
            }
            self.text(if results.peek().is_some() { ", " } else { " = " });
        }
    }

    #[inline]
    fn spelling(&mut self, names: &Names, Spelling { stem, number }: Spelling) {
        self.text("%");
        match (stem, number) {
            (PLAIN, _) => self.integer(number),
            (ARGUMENT, _) => self.text("arg").integer(number),
            (UNNAMED, _) | (_, NO_NUMBER) => self.text(&names.stems[stem as usize]),
            _ => self.text(&names.stems[stem as usize]).text("_").integer(number),
        };
    }
}
