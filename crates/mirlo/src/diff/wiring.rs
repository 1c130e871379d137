//! Which value or block of the new program stands for which of the old.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::{Pairs, links};
use super::program::{Link, Program};
use super::{NEW, OLD};

/// A partial one-to-one map. Mostly it follows from the pairs. The rest is decided by the users, so that replacing
/// an op, or giving a function one more argument, does not change all that uses their values.
pub(super) struct Wiring<'a> {
    programs: &'a [Program<'a>; 2],
    pub(super) pairs: Pairs,
    decided: FxHashMap<Link, Link>,
}

impl<'a> Wiring<'a> {
    pub(super) fn new(programs: &'a [Program<'a>; 2], pairs: Pairs) -> Self {
        let mut wiring = Self { programs, pairs, decided: FxHashMap::default() };
        let mut votes = FxHashMap::<[Link; 2], u32>::default();
        for pair @ [old, new] in wiring.pairs.iter() {
            if programs[OLD].links_of(old).len() == programs[NEW].links_of(new).len() {
                links(programs, pair)
                    .filter(|&it| wiring.is_open(it))
                    .for_each(|it| *votes.entry(it).or_default() += 1);
            }
            let counts = [programs[OLD].value_count(old), programs[NEW].value_count(new)];
            if counts[OLD] != counts[NEW] {
                for index in 0..counts[OLD].min(counts[NEW]) {
                    votes.entry(pair.map(|entry| Link { entry, index })).or_default();
                }
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_unstable_by_key(|&([old, new], count)| (Reverse(count), old.index != new.index, old, new));
        let mut taken = FxHashSet::default();
        for ([old, new], _) in votes {
            if !wiring.decided.contains_key(&old) && taken.insert(new) {
                wiring.decided.insert(old, new);
            }
        }
        wiring
    }

    pub(super) fn counterpart(&self, old: Link) -> Option<Link> {
        self.by_pair(old).or_else(|| self.decided.get(&old).copied())
    }

    fn by_pair(&self, old: Link) -> Option<Link> {
        let entry = self.pairs.partner(OLD, old.entry).filter(|_| old != Link::NOWHERE)?;
        let has_same_values = || self.programs[OLD].value_count(old.entry) == self.programs[NEW].value_count(entry);
        (old.index == Link::ITSELF || has_same_values()).then_some(Link { entry, ..old })
    }

    /// Whether it is up to the users if these two stand for each other.
    fn is_open(&self, links @ [old, new]: [Link; 2]) -> bool {
        let is_block = |side: usize| self.programs[side].block(links[side].entry).is_some();
        let are_alike = match [old.index, new.index].map(|index| index == Link::ITSELF) {
            [true, true] => is_block(OLD) == is_block(NEW),
            [old, new] => old == new,
        };
        let partners = (self.pairs.partner(OLD, old.entry), self.pairs.partner(NEW, new.entry));
        (partners == (None, None) || partners.0 == Some(new.entry) && self.by_pair(old).is_none())
            && are_alike
            && !links.contains(&Link::NOWHERE)
    }
}
