//! The pass before printing, which finds the aliases and adds up the size of the text.
//!
//! An alias is numbered by when its item is first met. That is not the order of the text: for a generic op the
//! location comes first, then the regions, the types and the attributes. For an op in custom syntax it is the order in
//! which its hook prints, so the hook is run here too, on a printer that writes nothing.

use mirlo_core::{Attr, AttrKind, Ir, Item, Location, LocationKind, OpRef, Payload, TypeKind, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kept::Mentions;
use super::ops::{RegionStyle, all_attributes};
use super::printer::Target;
use super::sizes::{ItemTable, Sizes};
use super::{PrintError, PrintOptions, Printer};
use crate::syntax::{self, OpSyntax};

/// The name of the alias that an item gets, if it gets one.
pub(super) fn alias_name<'a>(ir: &'a Ir, mentions: &Mentions<'_>, item: Item) -> Option<&'a str> {
    let dialect = match item {
        Item::Type(ty) => match ir.at(ty).kind() {
            TypeKind::Tuple(members) if members.len() > 16 => return Some("tuple"),
            TypeKind::Dialect { dialect, payload: Payload::Parameters { .. } } => dialect,
            _ => return None,
        },
        Item::Attr(attr) => match ir.at(attr).kind() {
            AttrKind::Location(_) => return Some("loc"),
            AttrKind::AffineMap(_) => return Some("map"),
            AttrKind::IntegerSet(_) => return Some("set"),
            AttrKind::Distinct { referenced, .. } if referenced != Attr::UNIT => return Some("distinct"),
            _ if mentions.shared.contains(&attr) => return Some("shared"),
            AttrKind::Dialect { dialect, payload: Payload::Parameters { .. }, .. } => dialect,
            _ => return None,
        },
    };
    syntax::of_dialect_in(ir, dialect)?.alias(ir, item)
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// One more than its position among the aliases, or zero if it has none.
    alias: u32,
    /// One more than that of its deepest child, if it has an alias or holds one.
    depth: u16,
    is_met: bool,
    /// Whether only the locations after ops lead to it. Their aliases may be defined after their use.
    is_deferred: bool,
}

struct Alias {
    item: Item,
    /// A position in [`Survey::names`].
    name: u32,
    number: u32,
}

pub(super) struct Survey<'a> {
    pub(super) ir: &'a Ir,
    uses_aliases: bool,
    entries: ItemTable<Entry>,
    aliases: Vec<Alias>,
    names: Vec<String>,
    /// By the name that was asked for.
    name_positions: FxHashMap<&'a str, u32>,
    /// By the name as it is spelled, which several that were asked for may share.
    spelled_positions: FxHashMap<String, u32>,
    pub(super) sizes: Sizes<'a>,
    is_too_deep: bool,
    /// What may use aliases without having earned them.
    passed_over: Vec<Item>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(op: OpRef<'a>, options: &'a PrintOptions) -> Result<Self, PrintError> {
        let mut survey = Self::take(op, options, Mentions::default());
        // One of these may have been met before the text that calls for its alias.
        if !survey.sizes.mentions.shared.is_empty() {
            survey = Self::take(op, options, survey.sizes.mentions);
        }
        if survey.is_too_deep {
            return Err(PrintError::TooDeep);
        }
        survey.sizes.check()?;
        if options.debug_info {
            survey.define_early();
        }
        survey.number_aliases();
        Ok(survey)
    }

    /// One that has met nothing, and so gives no aliases.
    pub(super) fn new(ir: &'a Ir, options: &'a PrintOptions) -> Self {
        let (entries, aliases, names, name_positions, spelled_positions, passed_over) = Default::default();
        let (uses_aliases, sizes, is_too_deep) = (!options.local_scope, Sizes::new(ir, options), false);
        Self {
            ir,
            uses_aliases,
            entries,
            aliases,
            names,
            name_positions,
            spelled_positions,
            sizes,
            is_too_deep,
            passed_over,
        }
    }

    fn take(op: OpRef<'a>, options: &'a PrintOptions, mentions: Mentions<'a>) -> Self {
        let mut survey = Self::new(op.ir(), options);
        survey.sizes.mentions = mentions;
        let mut printer = Printer::new(op.ir(), options, None, Target::Survey(Box::new(survey)));
        printer.op(op);
        let Target::Survey(survey) = printer.target else { unreachable!("a printer keeps its target") };
        *survey
    }

    #[inline]
    pub(super) fn alias(&self, item: Item) -> Option<(&str, u32)> {
        let alias = &self.aliases[self.entries[item].alias.checked_sub(1)? as usize];
        Some((&self.names[alias.name as usize], alias.number))
    }

    pub(super) fn aliases(&self, deferred: bool) -> impl Iterator<Item = (Item, &str, u32)> {
        let aliases = self.aliases.iter().filter(move |alias| self.entries[alias.item].is_deferred == deferred);
        aliases.map(|alias| (alias.item, &*self.names[alias.name as usize], alias.number))
    }

    /// Notes that the text mentions `item`.
    #[inline]
    pub(super) fn visit(&mut self, item: Item, can_defer: bool) {
        if self.sizes.count(item, self.uses_aliases) {
            self.meet(item, can_defer);
        }
    }

    /// Notes a mention that earns no aliases, unless it may hold what must stay shared.
    pub(super) fn pass_over(&mut self, item: Item) {
        if !self.sizes.mentions.shared.is_empty() {
            self.visit(item, false);
        } else if self.sizes.count(item, false) {
            self.passed_over.push(item);
        }
    }

    /// Only the location of an op may use an alias that is defined further down.
    fn define_early(&mut self) {
        let (mut pending, mut seen) = (std::mem::take(&mut self.passed_over), FxHashSet::default());
        while let Some(item) = pending.pop() {
            if self.entries[item].is_met {
                self.meet(item, false);
            } else if seen.insert(item) {
                self.ir.for_each_child(item, |child| pending.push(child));
            }
        }
    }

    #[inline]
    fn meet(&mut self, item: Item, can_defer: bool) -> u16 {
        let entry = self.entries[item];
        if entry.is_met && (can_defer || !entry.is_deferred) { entry.depth } else { self.descend(item, can_defer) }
    }

    /// Runs when an item is first met, and once more if its alias turns out to be needed before the op.
    fn descend(&mut self, item: Item, can_defer: bool) -> u16 {
        let mut entry = Entry { is_met: true, is_deferred: can_defer, ..self.entries[item] };
        if let Some(name) = alias_name(self.ir, &self.sizes.mentions, item).filter(|_| entry.alias == 0) {
            let name = self.position_of(name);
            self.aliases.push(Alias { item, name, number: 0 });
            (entry.alias, entry.depth) = (self.aliases.len() as u32, 1);
        }
        let ir = self.ir;
        let mut meet = |child| {
            if let depth @ 1.. = self.meet(child, can_defer) {
                entry.depth = entry.depth.max(depth + 1);
            }
        };
        ir.for_each_child(item, |child| match child {
            _ if can_abbreviate(ir, item, child) => meet(child),
            Item::Attr(list) if let AttrKind::Array(elements) = ir.at(list).kind() => {
                elements.iter().for_each(|&element| meet(element.into()));
            }
            _ => {}
        });
        self.entries[item] = entry;
        entry.depth
    }

    fn position_of(&mut self, name: &'a str) -> u32 {
        *self.name_positions.entry(name).or_insert_with(|| {
            let mut spelled = super::names::sanitized(name.as_bytes(), b"$_-");
            // Or its digits would run into the number.
            if spelled.ends_with(|last: char| last.is_ascii_digit()) {
                spelled.push('_');
            }
            *self.spelled_positions.entry(spelled).or_insert_with_key(|spelled| {
                self.names.push(spelled.clone());
                self.names.len() as u32 - 1
            })
        })
    }

    /// Sorts the aliases so that each is defined before those that use it, and numbers those of one name.
    fn number_aliases(&mut self) {
        let mut sorted: Vec<&String> = self.names.iter().collect();
        sorted.sort_unstable();
        let ranks: Vec<u32> =
            self.names.iter().map(|name| sorted.partition_point(|other| *other < name) as u32).collect();
        self.aliases.sort_by_cached_key(|alias| {
            (self.entries[alias.item].depth, matches!(alias.item, Item::Attr(_)), ranks[alias.name as usize])
        });
        let mut counts = vec![0; self.names.len()];
        for (position, alias) in self.aliases.iter_mut().enumerate() {
            let (name, count) = (&self.names[alias.name as usize], &mut counts[alias.name as usize]);
            alias.number = self.sizes.mentions.free_number(alias.item, name, *count);
            *count = alias.number + 1;
            self.entries[alias.item].alias = position as u32 + 1;
        }
    }
}

/// Whether the text of `item` has a place where an alias of its `child` could stand.
fn can_abbreviate(ir: &Ir, item: Item, child: Item) -> bool {
    let Item::Attr(child) = child else { return true };
    let dialect = match item {
        Item::Type(ty) => match ir.at(ty).kind() {
            TypeKind::Dialect { dialect, payload: Payload::Parameters { .. } } => dialect,
            _ => return true,
        },
        Item::Attr(attr) => match ir.at(attr).kind() {
            // A name shows nothing of a child that is unknown.
            AttrKind::Location(LocationKind::Name { child: Location::UNKNOWN, .. }) => return false,
            AttrKind::Dialect { dialect, payload: Payload::Parameters { .. }, .. } => dialect,
            _ => return true,
        },
    };
    syntax::of_dialect_in(ir, dialect).is_none_or(|syntax| !syntax.inlines(ir, item, child))
}

impl<'a> Printer<'a> {
    /// What printing an op comes to while it is surveyed.
    pub(super) fn survey_op(&mut self, op: OpRef<'a>, syntax: Option<&dyn OpSyntax>) {
        let Target::Survey(survey) = &mut self.target else { return };
        survey.sizes.count_name(op.name().id());
        if self.options.debug_info {
            survey.visit(op.location().id().into(), true);
        }
        let is_known = op.definition().is_some();
        let mut has_alias = false;
        match op.properties().map(|properties| Item::Attr(properties.id())) {
            Some(properties) if is_known => has_alias = survey.sizes.count(properties, survey.uses_aliases),
            Some(properties) => survey.pass_over(properties),
            None => {}
        }
        let types = op.operand_types().chain(op.result_types()).map(|ty| Item::Type(ty.id()));
        for item in types.clone().chain(op.discardable_attributes().id().unless_empty().map(Item::Attr)) {
            has_alias |= survey.sizes.count(item, survey.uses_aliases);
        }
        if op.regions().len() > 0 && self.indent / 2 >= limits::REGION_NESTING {
            survey.is_too_deep = true;
        } else if let Some(syntax) = syntax {
            if has_alias || op.regions().len() > 0 {
                syntax.print(self, op);
            }
        } else {
            for region in op.regions() {
                self.region(region, RegionStyle::new());
            }
            if has_alias {
                self.survey_parts(op, types);
            }
        }
    }

    #[inline(never)]
    fn survey_parts(&mut self, op: OpRef<'a>, types: impl Iterator<Item = Item>) {
        let Target::Survey(survey) = &mut self.target else { return };
        let attributes = match op.definition() {
            Some(_) => all_attributes(op),
            None => op.discardable_attributes().entries().into(),
        };
        for item in types.chain(attributes.iter().map(|entry| Item::Attr(entry.value))) {
            survey.meet(item, false);
        }
    }
}
