//! Use lists: the operands of all ops, each linked to the other uses of its value. Successors are kept the same way.
//!
//! A new use goes to the front of its list, as in MLIR. The order is no secret: bytecode stores it.

use crate::Op;
use crate::arena::{Arena, Entity, Shift};
use crate::pool::{Pool, Span};

/// The position of a use in its pool, or [`Link::END`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    pub(crate) const END: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn shifted(self, offset: u32) -> Self {
        Self(self.0.saturating_add(offset))
    }
}

/// The data of a value or block, which holds the head of its use list.
pub(crate) trait Used {
    fn first_use(&mut self) -> &mut Link;
}

#[derive(Clone, Copy)]
pub(crate) struct Slot<T> {
    pub(crate) target: T,
    pub(crate) owner: Op,
    previous: Link,
    next: Link,
}

#[derive(Clone)]
pub(crate) struct Uses<T>(Pool<Slot<T>>);

impl<T: Entity> Uses<T> {
    pub(crate) fn new() -> Self {
        Self(Pool::new())
    }

    #[inline]
    pub(crate) fn slots(&self, span: Span) -> &[Slot<T>] {
        &self.0[span]
    }

    /// The list that starts at `first`.
    #[inline]
    pub(crate) fn list(&self, first: Link) -> impl Iterator<Item = (Link, &Slot<T>)> + Clone {
        let slot = |link: Link| (link != Link::END).then(|| (link, &self.0.items[link.0 as usize]));
        std::iter::successors(slot(first), move |(_, current)| slot(current.next))
    }

    #[inline]
    pub(crate) fn add(&mut self, targets: &mut Arena<T, impl Used>, owner: Op, used: &[T]) -> Span {
        let slots = used.iter().map(|&target| Slot { target, owner, previous: Link::END, next: Link::END });
        let span = self.0.allocate(slots);
        span.range().for_each(|position| self.link(targets, Link(position as u32)));
        span
    }

    /// Takes in all of `other`, and tells the offset that it has here.
    pub(crate) fn append(&mut self, other: Self, targets: Shift<T>, owners: Shift<Op>) -> u32 {
        let offset = self.0.items.len() as u32;
        self.0.append(other.0, |slot| Slot {
            target: targets.of(slot.target),
            owner: owners.of(slot.owner),
            previous: slot.previous.shifted(offset),
            next: slot.next.shifted(offset),
        })
    }

    pub(crate) fn remove(&mut self, targets: &mut Arena<T, impl Used>, span: Span) {
        span.range().for_each(|position| self.unlink(targets, Link(position as u32)));
        self.0.free(span);
    }

    /// Points a use at `target`, and makes it that one's first.
    pub(crate) fn set(&mut self, targets: &mut Arena<T, impl Used>, link: Link, target: T) {
        self.unlink(targets, link);
        self.slot(link).target = target;
        self.link(targets, link);
    }

    pub(crate) fn redirect(&mut self, targets: &mut Arena<T, impl Used>, from: T, to: T) {
        while from != to && *targets[from].first_use() != Link::END {
            let first = *targets[from].first_use();
            self.set(targets, first, to);
        }
    }

    #[inline]
    fn slot(&mut self, link: Link) -> &mut Slot<T> {
        &mut self.0.items[link.0 as usize]
    }

    #[inline]
    fn link(&mut self, targets: &mut Arena<T, impl Used>, link: Link) {
        let slot = self.slot(link);
        let next = std::mem::replace(targets[slot.target].first_use(), link);
        (slot.previous, slot.next) = (Link::END, next);
        if next != Link::END {
            self.slot(next).previous = link;
        }
    }

    #[inline]
    fn unlink(&mut self, targets: &mut Arena<T, impl Used>, link: Link) {
        let Slot { target, previous, next, .. } = *self.slot(link);
        match previous {
            Link::END => *targets[target].first_use() = next,
            _ => self.slot(previous).next = next,
        }
        if next != Link::END {
            self.slot(next).previous = previous;
        }
    }
}
