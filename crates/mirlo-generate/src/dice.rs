//! The source of all choices.

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

/// A sequence of choices, which follow from a seed or from a fuzzer's bytes.
///
/// A choice takes as few bytes as it can, so a small change to them is often a small change to the result. Once they
/// are [spent](Self::is_spent), every throw is 0, which stands for the simplest thing.
#[derive(Debug)]
pub struct Dice<'a>(Source<'a>);

#[derive(Debug)]
enum Source<'a> {
    Seed(Rng),
    Bytes(Unstructured<'a>),
}

impl<'a> Dice<'a> {
    /// Dice that are never spent.
    pub fn from_seed(seed: u64) -> Self {
        Self(Source::Seed(Rng::with_seed(seed)))
    }

    /// Dice that read `bytes`. Any will do.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self(Source::Bytes(Unstructured::new(bytes)))
    }

    /// Whether no bytes are left.
    pub fn is_spent(&self) -> bool {
        matches!(&self.0, Source::Bytes(bytes) if bytes.is_empty())
    }

    /// A number below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    /// One of `all`, unless there is none.
    pub fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len())).cloned()
    }

    /// A row of a table.
    pub(crate) fn of<T: Copy, const N: usize>(&mut self, table: [T; N]) -> T {
        table[self.below(N)]
    }

    /// A row of a table, each as often as its number says.
    pub(crate) fn weighted<T: Copy>(&mut self, table: &[(usize, T)]) -> T {
        let throw = self.below(table.iter().map(|row| row.0).sum());
        let mut faces = table.iter().flat_map(|&(weight, row)| std::iter::repeat_n(row, weight));
        faces.nth(throw).expect("a table has a row")
    }

    pub(crate) fn shuffle<T>(&mut self, all: &mut [T]) {
        for first in 0..all.len() {
            all.swap(first, first + self.below(all.len() - first));
        }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.up_to(u8::MAX.into()) as u8
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.up_to(u64::MAX)
    }

    /// Most are small, or lie beside a power of two, where encodings change and sums overflow.
    pub(crate) fn number(&mut self) -> i64 {
        match self.below(8) {
            0..4 => self.of([0, 1, 2, -1, 3, 4, 7, -2]),
            4 => self.byte().into(),
            5 => (1i64 << self.of([7, 8, 15, 16, 31, 32, 63])).wrapping_sub(self.of([0, 1])),
            6 => (self.of([1i64, -1]) << self.below(64)).wrapping_add(self.of([0, -1, 1])),
            _ => self.bits().cast_signed(),
        }
    }

    fn up_to(&mut self, most: u64) -> u64 {
        match &mut self.0 {
            Source::Seed(random) => random.u64(..=most),
            Source::Bytes(bytes) => bytes.int_in_range(0..=most).unwrap_or(0),
        }
    }
}

impl<'a> Arbitrary<'a> for Dice<'a> {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.arbitrary().map(Self::from_bytes)
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(Source::Bytes(input)))
    }
}
