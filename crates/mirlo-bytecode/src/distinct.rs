//! Distinct attributes inside the entries that are stored as text.
//!
//! MLIR numbers them from zero in each text, so that one which several entries share comes back as several. Here such
//! a one gets a number that holds in the whole file. To MLIR that is a number like any other.

use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Item};
use mirlo_text::internal::ItemParser;
use rustc_hash::{FxHashMap, FxHashSet};

/// From here on are the numbers of those that have no entry of their own.
const FIRST_WITHOUT_ENTRY: u64 = 2 * ItemParser::FIRST_SHARED;

/// The number of the one that is entry `index`.
pub(crate) fn number_of_entry(index: u32) -> u64 {
    ItemParser::FIRST_SHARED + u64::from(index)
}

/// What is known of the distinct attributes in a file's texts.
#[derive(Clone, Default)]
pub(crate) struct Numbers {
    spelled: FxHashMap<Attr, Spelled>,
    /// How many of the numbers for those without an entry are taken.
    taken: u64,
    /// Whether one proved to be shared after a text had spelled it as its own.
    pub(crate) is_outdated: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Spelled {
    Shared(u64),
    /// It is in the text of this item alone, so far.
    In(Item),
    /// It belongs to a pinned text, which cannot be changed.
    Pinned,
}

impl Numbers {
    /// Those in the `texts` that `parser` has read.
    pub(crate) fn pinned(ir: &Ir, texts: impl Iterator<Item = Item>, parser: &ItemParser) -> Self {
        let shared: FxHashMap<_, _> = parser.shared.iter().map(|(&(number, _), &attr)| (attr, number)).collect();
        let distinct = attrs_within(ir, texts.collect()).filter(|it| matches!(it.kind(), AttrKind::Distinct { .. }));
        let spelled = |attr| (attr, shared.get(&attr).map_or(Spelled::Pinned, |&number| Spelled::Shared(number)));
        // What a file has beyond the range in use cannot clash with a new number.
        let taken = shared.values().filter_map(|number| u32::try_from(number.checked_sub(FIRST_WITHOUT_ENTRY)?).ok());
        let taken = taken.max().map_or(0, |last| u64::from(last) + 1);
        Self { spelled: distinct.map(Attr::from).map(spelled).collect(), taken, is_outdated: false }
    }

    /// The number of `attr` in the text of `holder` if it is shared. `entry` is its own index, if it has one.
    ///
    /// Fails if a pinned text spells it otherwise.
    pub(crate) fn number(&mut self, attr: Attr, entry: Option<u32>, holder: Item) -> Result<Option<u64>, ()> {
        let own = entry.map(number_of_entry);
        let spelled = self.spelled.entry(attr).or_insert(own.map_or(Spelled::In(holder), Spelled::Shared));
        match *spelled {
            Spelled::Shared(number) if own.is_none_or(|own| own == number) => Ok(Some(number)),
            Spelled::Shared(_) | Spelled::Pinned => Err(()),
            Spelled::In(first) if first == holder => Ok(None),
            Spelled::In(_) => {
                let number = FIRST_WITHOUT_ENTRY + self.taken;
                (*spelled, self.taken, self.is_outdated) = (Spelled::Shared(number), self.taken + 1, true);
                Ok(Some(number))
            }
        }
    }
}

/// The attributes that the texts of `items` spell out, with the items themselves.
pub(crate) fn attrs_within(ir: &Ir, items: Vec<Item>) -> impl Iterator<Item = AttrRef<'_>> {
    let (mut pending, mut seen) = (items, FxHashSet::default());
    let items = std::iter::from_fn(move || {
        let item = pending.pop()?;
        ir.for_each_child(item, |child| pending.extend(seen.insert(child).then_some(child)));
        Some(item)
    });
    items.filter_map(|item| if let Item::Attr(attr) = item { Some(ir.at(attr)) } else { None })
}
