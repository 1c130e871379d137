//! What passes need to know of an op's effects on memory.

use std::ops::{BitOr, BitOrAssign};

use mirlo_core::registry::Trait;
use mirlo_core::{Op, OpRef, Value, ValueRef};
use mirlo_define::Effect;
use rustc_hash::FxHashSet;

/// A set of kinds of effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects(u8);

impl Effects {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const READS: Self = Self(1);
    pub(crate) const WRITES: Self = Self(2);
    const ALLOCATES: Self = Self(4);
    /// Something that matters even if no result is used.
    pub(crate) const LASTING: Self = Self(8);
    const ANY: Self = Self(15);

    /// Those of the op itself, without those of the ops inside it.
    #[inline]
    pub(crate) fn of(op: OpRef<'_>) -> Self {
        if op.has_trait(Trait::NoMemoryEffect) { Self::NONE } else { Self::declared(op) }
    }

    fn declared(op: OpRef<'_>) -> Self {
        let Some(effects) = mirlo_define::effects(op) else { return Self::ANY };
        let is_fresh = |value: Value| {
            op.ir().at(value).defining_op() == Some(op) && effects.contains(&Effect::Allocate(Some(value)))
        };
        let lasting = |on: Option<Value>| if on.is_some_and(is_fresh) { Self::NONE } else { Self::LASTING };
        let kinds = effects.iter().map(|&effect| match effect {
            Effect::Read(_) => Self::READS,
            Effect::Write(on) => Self::WRITES | lasting(on),
            Effect::Allocate(on) | Effect::Free(on) => Self::ALLOCATES | lasting(on),
            _ => Self::ANY,
        });
        kinds.fold(Self::NONE, BitOr::bitor)
    }

    #[inline]
    pub(crate) fn has(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }
}

impl BitOr for Effects {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Effects {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Whether only its results and its effects give the op a reason to be.
#[inline]
pub(crate) fn is_plain(op: OpRef<'_>) -> bool {
    op.definition().is_some_and(|known| !known.has_trait(Trait::Terminator) && !known.has_trait(Trait::Symbol))
}

#[inline]
pub(crate) fn is_unused(op: OpRef<'_>) -> bool {
    !op.results().any(ValueRef::is_used)
}

/// Tells which ops are dead. It remembers those that hold a lasting effect, so that a nest is searched once and not
/// once for each level. An op that has since lost that effect is not found dead.
#[derive(Default)]
pub(crate) struct DeadOps {
    holders: FxHashSet<Op>,
}

impl DeadOps {
    #[inline]
    pub(crate) fn contains(&mut self, op: OpRef<'_>) -> bool {
        is_unused(op) && is_plain(op) && !self.has_lasting_effect(op)
    }

    fn has_lasting_effect(&mut self, op: OpRef<'_>) -> bool {
        let mut walk = op.walk();
        while let Some(inner) = walk.next() {
            let is_recursive = inner.has_trait(Trait::RecursiveMemoryEffects);
            if Effects::of(inner).has(Effects::LASTING) || is_recursive && self.holders.contains(&inner.id()) {
                let around = std::iter::successors(Some(inner), |&holder| holder.parent().filter(|_| holder != op));
                self.holders.extend(around.skip(1).map(Op::from));
                return true;
            }
            if !is_recursive {
                walk.skip_children();
            }
        }
        false
    }
}
