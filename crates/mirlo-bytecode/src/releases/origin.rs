//! Telling a file's release from its producer.

use std::fmt;
use std::ops::BitAnd;

/// A set of the releases whose layouts are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases(u32);

impl Releases {
    /// The release that the registry's definitions are of.
    pub const OWN: u32 = 22;
    /// 16, 17, and 19 to 24.
    pub const ALL: Self = Self(0b1_1111_1011 << 16);
    /// This one and those after it are known only from snapshots.
    const FIRST_UNFINISHED: u32 = 23;

    /// Those from `first` to `last`.
    pub fn between(first: u32, last: u32) -> Self {
        Self(Self::ALL.iter().filter(|release| (first..=last).contains(release)).map(|release| 1 << release).sum())
    }

    /// That one, if it is known.
    pub fn only(release: u32) -> Self {
        Self(1u32.checked_shl(release).unwrap_or(0)) & Self::ALL
    }

    /// Reads `16-19,22`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self(0), |all, run| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            Some(Self(all.0 | Self::between(first.parse().ok()?, last.parse().ok()?).0))
        })
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has `release`.
    pub fn contains(self, release: u32) -> bool {
        self.meets(Self::only(release))
    }

    /// Whether the two have one in common.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// From the oldest to the newest.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (16..u32::BITS).filter(move |release| self.0 >> release & 1 != 0)
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What a producer tells of the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Those whose layouts the file may have. There are several for a snapshot, and for a release that is not known.
    pub candidates: Releases,
    /// The one that is nearest to what the producer says.
    pub nearest: u32,
}

impl Origin {
    /// The release that the registry's definitions are of, for certain.
    pub const OWN: Self = Self { candidates: Releases(1 << Releases::OWN), nearest: Releases::OWN };
    /// Any release.
    pub const UNTOLD: Self = Self { candidates: Releases::ALL, nearest: Releases::OWN };

    /// Reads `MLIR17.0.6`, `MLIR23.0.0git` or `MLIR19 (mirlo 0.1.0)`.
    pub fn of(producer: &[u8]) -> Self {
        let rest = producer.strip_prefix(b"MLIR").unwrap_or_default();
        let (digits, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let Some(number) = str::from_utf8(digits).ok().and_then(|digits| digits.parse::<u32>().ok()) else {
            return Self::UNTOLD;
        };
        let known = Releases::ALL.iter();
        let before = known.clone().rfind(|&release| release < number).unwrap_or(16);
        let after = known.clone().find(|&release| release > number).unwrap_or(number);
        let (first, last) = match number {
            _ if !Releases::ALL.contains(number) => (before, after),
            _ if rest.starts_with(b" (mirlo") => (number, number),
            Releases::FIRST_UNFINISHED.. => (before, after),
            _ if rest.starts_with(b".0.0") => (before, number),
            _ => (number, number),
        };
        let nearest = if Releases::ALL.contains(number) { number } else { before };
        Self { candidates: Releases::between(first, last), nearest }
    }

    /// The producer under which mirlo writes for `release`.
    pub fn producer(release: u32) -> String {
        format!("MLIR{release} (mirlo {})", env!("CARGO_PKG_VERSION"))
    }

    /// Whether it is some release, and may be another than the registry's.
    pub fn is_other(self) -> bool {
        self != Self::OWN && self != Self::UNTOLD
    }

    /// Whether no candidate is as new as `release`.
    pub fn is_before(self, release: u32) -> bool {
        self.candidates.iter().all(|candidate| candidate < release)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MLIR {}", self.nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_producer_tells_the_candidates() {
        let candidates = |producer: &str| Vec::from_iter(Origin::of(producer.as_bytes()).candidates.iter());
        assert_eq!(candidates("MLIR17.0.6"), [17]);
        assert_eq!(candidates("MLIR18.1.8"), [17, 19]);
        assert_eq!(candidates("MLIR20.0.0git"), [19, 20]);
        assert_eq!(candidates("MLIR23.0.0git"), [22, 23, 24]);
        assert_eq!(candidates(&Origin::producer(23)), [23]);
        assert_eq!(candidates("MLIR15.0.0"), [16]);
        assert_eq!(candidates("MLIR4000000000"), [24]);
        assert_eq!(Origin::of(crate::PRODUCER.as_bytes()), Origin::OWN);
        for producer in ["", "MLIR", "MLIRtrunk", "StableHLO_v1.0.0", "MLIR99999999999"] {
            assert_eq!(Origin::of(producer.as_bytes()), Origin::UNTOLD);
        }
    }
}
