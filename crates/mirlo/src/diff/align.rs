//! Guessing which entries of two programs belong together.
//!
//! Ops that look alike cannot be told apart by a diff of lines, so entries are first paired by their data flow, in no
//! order. Each round has a weaker key than the one before. It pairs the entries whose key is unique on both sides,
//! and spreads from all pairs to what they use and to their neighbours. What remains is then [put in order](order).
//!
//! A wrong guess makes a diff longer, but never wrong.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::program::{Link, Part, Program};
use super::{NEW, OLD, order};

/// For each entry of each side, its partner on the other.
pub(super) struct Pairs([Vec<u32>; 2]);

const ALONE: u32 = u32::MAX;

impl Pairs {
    #[inline]
    pub(super) fn partner(&self, side: usize, position: u32) -> Option<u32> {
        Some(self.0[side][position as usize]).filter(|&partner| partner != ALONE)
    }

    /// All pairs, in the order of the old side.
    pub(super) fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..).zip(&self.0[OLD]).filter(|&(_, &new)| new != ALONE).map(|(old, &new)| [old, new])
    }

    /// Pairs two entries that are alone, and with two ops their ends.
    pub(super) fn join(&mut self, programs: &[Program<'_>; 2], pair: [u32; 2]) {
        for [old, new] in [Some(pair), ends(programs, pair)].into_iter().flatten() {
            if self.are_alone([old, new]) {
                (self.0[OLD][old as usize], self.0[NEW][new as usize]) = (new, old);
            }
        }
    }

    pub(super) fn split(&mut self, [old, new]: [u32; 2]) {
        (self.0[OLD][old as usize], self.0[NEW][new as usize]) = (ALONE, ALONE);
    }

    fn are_alone(&self, [old, new]: [u32; 2]) -> bool {
        self.partner(OLD, old).is_none() && self.partner(NEW, new).is_none()
    }
}

fn ends(programs: &[Program<'_>; 2], [old, new]: [u32; 2]) -> Option<[u32; 2]> {
    Some([programs[OLD].at(old).end?, programs[NEW].at(new).end?])
}

/// Pairs that rise on both sides. Programs that may be equal are paired entry by entry.
pub(super) fn align(programs: &[Program<'_>; 2]) -> Pairs {
    let [old, new] = programs;
    let shapes = programs.each_ref().map(|program| program.entries.iter().map(|entry| entry.shape));
    if old.links == new.links && shapes[OLD].clone().eq(shapes[NEW].clone()) {
        return Pairs([old.positions().collect(), new.positions().collect()]);
    }
    let mut pairs = Pairs(programs.each_ref().map(|program| vec![ALONE; program.entries.len()]));
    pairs.join(programs, [0, 0]);
    let rounds: [(Keys, Reach); 5] = [
        (by_origin, Reach::Links),
        (by_symbol, Reach::Nothing),
        (by_run, Reach::Links),
        (by_surroundings, Reach::Neighbours),
        (by_shape, Reach::Neighbours),
    ];
    for (keys, reach) in rounds {
        let mut round = Round { programs, keys: programs.each_ref().map(keys), pairs: &mut pairs };
        round.spread(reach.min(Reach::Links));
        round.pair_unique();
        round.spread(reach);
    }
    order::complete(programs, &mut pairs);
    pairs
}

/// Gives each entry the key by which a round pairs it.
type Keys = fn(&Program<'_>) -> Vec<u64>;

/// How far a round spreads from a pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nothing,
    Links,
    Neighbours,
}

struct Round<'a> {
    programs: &'a [Program<'a>; 2],
    keys: [Vec<u64>; 2],
    pairs: &'a mut Pairs,
}

impl Round<'_> {
    fn pair_unique(&mut self) {
        const SEVERAL: u32 = ALONE - 1;
        let mut found = FxHashMap::<u64, [u32; 2]>::default();
        let is_alone = |side, position| self.pairs.partner(side, position).is_none();
        let alone = |side: usize| self.programs[side].positions().filter(move |&position| is_alone(side, position));
        for side in [OLD, NEW] {
            for position in alone(side) {
                let slot = &mut found.entry(self.keys[side][position as usize]).or_insert([ALONE; 2])[side];
                *slot = if *slot == ALONE { position } else { SEVERAL };
            }
        }
        let unique = found.into_values().filter(|pair| pair.iter().all(|&position| position < SEVERAL));
        unique.for_each(|pair| _ = self.try_to_pair(pair));
    }

    /// A use is better evidence than a neighbour, so all uses are followed first.
    fn spread(&mut self, reach: Reach) {
        if reach == Reach::Nothing {
            return;
        }
        let (mut users, mut beside) = (VecDeque::from_iter(self.pairs.iter()), VecDeque::new());
        loop {
            while let Some(pair) = users.pop_front() {
                for [old, new] in links(self.programs, pair) {
                    if old.index == new.index && self.try_to_pair([old.entry, new.entry]) {
                        users.push_back([old.entry, new.entry]);
                    }
                }
                if reach == Reach::Neighbours {
                    beside.extend([Some(pair), ends(self.programs, pair)].into_iter().flatten());
                }
            }
            let Some(pair) = beside.pop_front() else { return };
            for step in [1, -1] {
                let neighbours = self.neighbours(pair, step).filter(|&it| self.can_use_the_same(it));
                users.extend(neighbours.filter(|&neighbours| self.try_to_pair(neighbours)));
            }
        }
    }

    /// The entries after or before a pair. An end stands for its op.
    fn neighbours(&self, pair: [u32; 2], step: i32) -> Option<[u32; 2]> {
        let [old, new] = [OLD, NEW].map(|side| {
            let position = pair[side].checked_add_signed(step)?;
            let entry = self.programs[side].entries.get(position as usize)?;
            Some(if let Part::End(_) = entry.part { entry.parent } else { position })
        });
        Some([old?, new?]).filter(|&neighbours| self.pairs.are_alone(neighbours))
    }

    fn can_use_the_same(&self, pair: [u32; 2]) -> bool {
        links(self.programs, pair).all(|[old, new]| {
            self.pairs.partner(OLD, old.entry) == Some(new.entry) || self.pairs.are_alone([old.entry, new.entry])
        })
    }

    /// Ends are paired only through their ops.
    fn try_to_pair(&mut self, pair @ [old, new]: [u32; 2]) -> bool {
        let fits = self.pairs.are_alone(pair)
            && self.keys[OLD][old as usize] == self.keys[NEW][new as usize]
            && self.programs[OLD].at(old).name == self.programs[NEW].at(new).name
            && !matches!(self.programs[OLD].at(old).part, Part::End(_));
        if fits {
            self.pairs.join(self.programs, pair);
        }
        fits
    }
}

/// The links of two entries, side by side.
pub(super) fn links<'a>(programs: &'a [Program<'_>; 2], [old, new]: [u32; 2]) -> impl Iterator<Item = [Link; 2]> + 'a {
    programs[OLD].links_of(old).iter().zip(programs[NEW].links_of(new)).map(|(&old, &new)| [old, new])
}

fn mix(hash: u64, more: impl Hash) -> u64 {
    FxBuildHasher.hash_one((hash, more))
}

/// For each entry, the symbols around it, such as its function. The root does not count.
fn scopes(program: &Program<'_>) -> Vec<u64> {
    let mut scopes = vec![0];
    for entry in &program.entries[1..] {
        let (outer, symbol) = (scopes[entry.parent as usize], program.at(entry.parent).symbol);
        scopes.push(symbol.filter(|_| entry.parent != 0).map_or(outer, |symbol| mix(outer, (1, symbol))));
    }
    scopes
}

/// The whole computation that leads to an entry, within its function. Inserting an op changes no other's.
fn by_origin(program: &Program<'_>) -> Vec<u64> {
    let mut keys = scopes(program);
    for position in program.positions() {
        let source = |link: &Link| match program.at(link.entry) {
            _ if link.entry == 0 => 0,
            later if link.entry >= position => later.shape.word(),
            _ => keys[link.entry as usize],
        };
        let own = mix(keys[position as usize], program.at(position).shape);
        let key = program.links_of(position).iter().fold(own, |hash, link| mix(hash, (source(link), link.index)));
        keys[position as usize] = key;
    }
    keys
}

/// A function whose type has changed keeps this. What is no symbol is unique only if it is the last of its name.
fn by_symbol(program: &Program<'_>) -> Vec<u64> {
    scopes(program).into_iter().zip(&program.entries).map(|(scope, it)| mix(scope, (it.name, it.symbol))).collect()
}

/// The surroundings of a run of entries, which are unique where those of each single one are not.
fn by_run(program: &Program<'_>) -> Vec<u64> {
    let mut keys = by_surroundings(program);
    for half in [1, 2, 4, 8, 16] {
        for position in half..keys.len() {
            keys[position - half] = mix(keys[position - half], keys[position]);
        }
    }
    keys
}

/// An entry's shape, how often it is used, and the shapes of what it uses.
fn by_surroundings(program: &Program<'_>) -> Vec<u64> {
    let mut uses = vec![0; program.entries.len()];
    program.links.iter().for_each(|link| uses[link.entry as usize] += 1);
    let key = |(position, uses)| {
        let own = mix(uses, program.at(position).shape);
        program.links_of(position).iter().fold(own, |hash, link| mix(hash, (program.at(link.entry).shape, link.index)))
    };
    program.positions().zip(uses).map(key).collect()
}

fn by_shape(program: &Program<'_>) -> Vec<u64> {
    program.entries.iter().map(|entry| entry.shape.word()).collect()
}
