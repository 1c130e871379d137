//! From pairs in any order to those that a diff can show, which rise on both sides.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::align::Pairs;
use super::classes::Class;
use super::program::{Entry, Part, Program};
use super::{NEW, OLD};

/// Keeps the most pairs that do not cross, and pairs what lies between them as a diff of lines would: first by
/// shape, and then by name alone.
pub(super) fn complete(programs: &[Program<'_>; 2], pairs: &mut Pairs) {
    keep_rising(programs, pairs);
    drop_swaps(programs, pairs);
    for key in [|entry: &Entry| entry.shape, |entry: &Entry| entry.name] {
        let mut found = Vec::new();
        for gap in gaps(programs, pairs).filter(|gap| gap.iter().all(|side| !side.is_empty())) {
            pair_lines(programs, gap, key, &mut found);
        }
        found.into_iter().for_each(|pair| pairs.join(programs, pair));
        keep_rising(programs, pairs);
    }
}

/// The entries before each pair, back to the pair before, and at last those after all.
pub(super) fn gaps(programs: &[Program<'_>; 2], pairs: &Pairs) -> impl Iterator<Item = [Range<u32>; 2]> {
    let mut starts = [0; 2];
    pairs.iter().chain([programs.each_ref().map(|program| program.positions().end)]).map(move |pair| {
        let starts = std::mem::replace(&mut starts, pair.map(|position| position + 1));
        [OLD, NEW].map(|side| starts[side]..pair[side])
    })
}

/// Finds a longest rising subsequence, by patience sorting.
fn keep_rising(programs: &[Program<'_>; 2], pairs: &mut Pairs) {
    let all: Vec<_> = pairs.iter().collect();
    let (mut lowest, mut ranks) = (Vec::new(), Vec::with_capacity(all.len()));
    for &[_, new] in &all {
        let rank = if lowest.last() < Some(&new) { lowest.len() } else { lowest.partition_point(|&low| low < new) };
        if rank == lowest.len() {
            lowest.push(new)
        } else {
            lowest[rank] = new
        }
        ranks.push(rank as u32);
    }
    let mut wanted = lowest.len() as u32;
    for (pair, rank) in all.into_iter().zip(ranks).rev() {
        if rank + 1 == wanted { wanted = rank } else { pairs.split(pair) }
    }
    let is_end = |position| matches!(programs[OLD].at(position).part, Part::End(_));
    let strays =
        pairs.iter().filter(|&[old, _]| is_end(old) && pairs.partner(OLD, programs[OLD].at(old).parent).is_none());
    Vec::from_iter(strays).into_iter().for_each(|pair| pairs.split(pair));
}

/// Swapping two operands that look alike can be read as moving one of their definitions. This undoes such a move: a
/// single pair that is out of line, among entries whose shapes are in line.
fn drop_swaps(programs: &[Program<'_>; 2], pairs: &mut Pairs) {
    let offset = |[old, new]: [u32; 2]| new.wrapping_sub(old);
    let shapes =
        |side: usize, from: [u32; 2], to: [u32; 2]| (from[side]..to[side]).map(move |it| programs[side].at(it).shape);
    for &[before, own, after] in Vec::from_iter(pairs.iter()).array_windows() {
        if offset(own) != offset(before)
            && programs[OLD].at(own[OLD]).end.is_none()
            && shapes(OLD, before, after).eq(shapes(NEW, before, after))
        {
            pairs.split(own);
        }
    }
}

fn pair_lines(programs: &[Program<'_>; 2], gap: [Range<u32>; 2], key: fn(&Entry) -> Class, found: &mut Vec<[u32; 2]>) {
    /// A longer gap is compared piece by piece, which keeps the time linear.
    const LONGEST: usize = 4096;
    let is_line = |side: usize, position| !matches!(programs[side].at(position).part, Part::End(_));
    let lines = [OLD, NEW].map(|side| Vec::from_iter(gap[side].clone().filter(|&position| is_line(side, position))));
    let count = lines[OLD].len().min(lines[NEW].len()).div_ceil(LONGEST);
    let [olds, news] = lines.each_ref().map(|lines| lines.chunks(lines.len().div_ceil(count.max(1)).max(1)));
    for (old, new) in olds.zip(news) {
        let mut input = InternedInput::default();
        input.update_before(old.iter().map(|&position| key(programs[OLD].at(position)).word()));
        input.update_after(new.iter().map(|&position| key(programs[NEW].at(position)).word()));
        let diff = Diff::compute(Algorithm::Myers, &input);
        let old = (0..).zip(old).filter(|&(index, _)| !diff.is_removed(index));
        let new = (0..).zip(new).filter(|&(index, _)| !diff.is_added(index));
        found.extend(old.zip(new).map(|((_, &old), (_, &new))| [old, new]));
    }
}
