//! Comparing ops by structure.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::copy::Items;
use crate::{Attr, Block, BlockRef, Ir, Item, OpRef, Value, ValueRef};

/// Whether locations count in a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locations {
    /// Those of ops and block arguments must be equal.
    Compare,
    /// They may differ.
    Ignore,
}

impl OpRef<'_> {
    /// Whether two ops, of one IR or of two, have the same names, attributes, types, regions and flow of values.
    ///
    /// A value or block from outside the ops is equal only to itself. Across two IRs, resources are compared by key
    /// and contents, and `distinct` attributes by where they recur. The order of use lists does not count. What is
    /// [undecoded](crate::Undecoded) is compared by its bytes, whatever those refer to.
    pub fn is_equivalent(self, other: OpRef<'_>, locations: Locations) -> bool {
        let is_one_ir = std::ptr::eq(self.ir(), other.ir());
        let common = (!is_one_ir).then(|| {
            let mut sides = [Items::new(self.ir()), Items::new(other.ir())];
            sides.iter_mut().for_each(|side| side.distinct_count = Some(0));
            // The registry tells which of a dialect's types can have elements.
            (Ir::new(self.ir().registry.clone()), sides)
        });
        let mut comparison =
            Comparison { locations, common, values: Pairs::new(is_one_ir), blocks: Pairs::new(is_one_ir) };
        // Equal counts of ops in every block make the two walks equally long. Uses come in a second walk, since they
        // may precede their definitions.
        self.walk().zip(other.walk()).all(|(a, b)| comparison.definitions(a, b))
            && self.walk().zip(other.walk()).all(|(a, b)| comparison.uses(a, b))
    }
}

struct Comparison<'a> {
    locations: Locations,
    /// For two IRs: a third, into which both sides' types and attributes are imported to be compared by handle.
    common: Option<(Ir, [Items<'a>; 2])>,
    values: Pairs<Value>,
    blocks: Pairs<Block>,
}

/// Which value or block of the right op stands for which of the left.
struct Pairs<T> {
    /// In one IR, what the right op defines is here too, with no partner, so that it cannot pass for outside both.
    partners: FxHashMap<T, Option<T>>,
    is_one_ir: bool,
}

impl<T: Copy + Eq + Hash> Pairs<T> {
    fn new(is_one_ir: bool) -> Self {
        Self { partners: FxHashMap::default(), is_one_ir }
    }

    fn insert(&mut self, a: T, b: T) {
        if self.is_one_ir {
            self.partners.insert(b, None);
        }
        self.partners.insert(a, Some(b));
    }

    fn contains(&self, a: T, b: T) -> bool {
        self.partners.get(&a).map_or(self.is_one_ir && a == b, |&partner| partner == Some(b))
    }
}

fn all_pairs<A, B>(
    mut left: impl Iterator<Item = A>,
    mut right: impl Iterator<Item = B>,
    mut holds: impl FnMut(A, B) -> bool,
) -> bool {
    left.all(|a| right.next().is_some_and(|b| holds(a, b))) && right.next().is_none()
}

impl Comparison<'_> {
    fn definitions(&mut self, a: OpRef<'_>, b: OpRef<'_>) -> bool {
        let attrs = |op: OpRef<'_>| [op.properties().map(Attr::from), Some(op.discardable_attributes().id().into())];
        a.name().as_bytes() == b.name().as_bytes()
            && (self.locations == Locations::Ignore || self.items(a.location().id().into(), b.location().id().into()))
            && attrs(a).into_iter().zip(attrs(b)).all(|pair| match pair {
                (Some(a), Some(b)) => self.items(a.into(), b.into()),
                (a, b) => a.is_none() && b.is_none(),
            })
            && all_pairs(a.results(), b.results(), |a, b| self.value(a, b))
            && all_pairs(a.regions(), b.regions(), |a, b| all_pairs(a.blocks(), b.blocks(), |a, b| self.block(a, b)))
    }

    fn block(&mut self, a: BlockRef<'_>, b: BlockRef<'_>) -> bool {
        self.blocks.insert(a.id(), b.id());
        a.ops().count() == b.ops().count()
            && all_pairs(a.arguments(), b.arguments(), |a, b| {
                let places = (a.location().id().into(), b.location().id().into());
                self.value(a, b) && (self.locations == Locations::Ignore || self.items(places.0, places.1))
            })
    }

    fn value(&mut self, a: ValueRef<'_>, b: ValueRef<'_>) -> bool {
        self.values.insert(a.id(), b.id());
        self.items(a.ty().id().into(), b.ty().id().into())
    }

    fn uses(&self, a: OpRef<'_>, b: OpRef<'_>) -> bool {
        all_pairs(a.operands(), b.operands(), |a, b| self.values.contains(a.id(), b.id()))
            && all_pairs(a.successors(), b.successors(), |a, b| self.blocks.contains(a.id(), b.id()))
    }

    fn items(&mut self, a: Item, b: Item) -> bool {
        let Some((ir, [left, right])) = &mut self.common else { return a == b };
        match (a, b) {
            (Item::Type(a), Item::Type(b)) => left.ty(ir, a).is_ok_and(|a| Ok(a) == right.ty(ir, b)),
            (Item::Attr(a), Item::Attr(b)) => left.attr(ir, a).is_ok_and(|a| Ok(a) == right.attr(ir, b)),
            _ => false,
        }
    }
}
