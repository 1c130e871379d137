//! Simplifying the values that loops and branches hand on: those that never vary, come twice, or are not used.
//!
//! All ops are seen alike. Each position in a list of handed values is a *slot*, which some operands send to and
//! which some block arguments and results receive from.

use mirlo_core::{Op, OpRef, Use, Value, ValueRef};
use mirlo_transform::Rewriter;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::{comes_from_outside, exit};
use crate::shared::patterns::{Needed, Rewritten, ids};

struct Slot {
    senders: SmallVec<[Use; 2]>,
    receivers: SmallVec<[Value; 2]>,
}

/// The slots of a `for`, a `while`, an `if` or an `index_switch`, in the order of each sender's operands.
fn slots(op: OpRef<'_>) -> SmallVec<[Slot; 2]> {
    let exits: SmallVec<[Op; 2]> = op.regions().filter_map(exit).map(OpRef::id).collect();
    let arguments =
        |region| op.region(region).entry().into_iter().flat_map(|block| block.arguments()).map(ValueRef::id);
    let (results, at) = (op.results().map(ValueRef::id).enumerate(), |op, index| Use { op, index });
    match op.name().without_dialect() {
        b"for" => (results.zip(arguments(0).skip(1)))
            .map(|((index, result), argument)| Slot {
                senders: smallvec![at(op.id(), index + 3), at(exits[0], index)],
                receivers: smallvec![argument, result],
            })
            .collect(),
        b"while" => {
            let before = arguments(0).enumerate().map(|(index, argument)| Slot {
                senders: smallvec![at(op.id(), index), at(exits[1], index)],
                receivers: smallvec![argument],
            });
            let after = results.zip(arguments(1)).map(|((index, result), argument)| Slot {
                senders: smallvec![at(exits[0], index + 1)],
                receivers: smallvec![argument, result],
            });
            before.chain(after).collect()
        }
        _ => results
            .map(|(index, result)| Slot {
                senders: exits.iter().map(|&exit| at(exit, index)).collect(),
                receivers: smallvec![result],
            })
            .collect(),
    }
}

impl Slot {
    fn sent<'a>(&self, op: OpRef<'a>) -> impl Iterator<Item = ValueRef<'a>> {
        self.senders.iter().map(move |sender| op.ir().at(sender.op).operand(sender.index))
    }

    fn is_used(&self, op: OpRef<'_>) -> bool {
        self.receivers.iter().any(|&receiver| op.ir().at(receiver).is_used())
    }
}

pub(crate) fn simplify_carried(rw: &mut Rewriter<'_>, op: Op) -> Rewritten {
    let (view, revision) = (rw.at(op), rw.revision());
    let slots = slots(view);
    // Most ops hand on one value that they compute, or none, and need no tables.
    let is_computed = |value: ValueRef<'_>| value.defining_op().is_some_and(|source| source.parent() == Some(view));
    let is_plain = slots.len() < 2 && slots.iter().all(|slot| slot.is_used(view) && slot.sent(view).any(is_computed));
    (!is_plain).or_decline("it hands on nothing but what it computes")?;
    let (invariants, mut firsts) = (invariants(view, &slots), FxHashMap::default());
    let mut replacements = Vec::new();
    for (slot, invariant) in slots.iter().zip(invariants) {
        if let Some(value) = invariant {
            replacements.extend(slot.receivers.iter().map(|&receiver| (receiver, value)));
        } else if slots.len() > 1 {
            let first = *firsts.entry((slot.senders[0].op, ids(slot.sent(view)))).or_insert(slot);
            replacements.extend(slot.receivers.iter().copied().zip(first.receivers.iter().copied()));
        }
    }
    replacements.retain(|&(old, new)| old != new && rw.at(old).is_used());
    replacements.into_iter().for_each(|(old, new)| rw.replace_uses(old, new));

    let unused: Vec<&Slot> = slots.iter().filter(|slot| !slot.is_used(rw.at(op))).collect();
    if !unused.is_empty() {
        remove(rw, &unused)?;
    }
    (rw.revision() != revision).or_decline("each value varies, is unique and is used")
}

fn remove(rw: &mut Rewriter<'_>, slots: &[&Slot]) -> Rewritten {
    let senders = slots.iter().flat_map(|slot| slot.senders.iter().copied());
    let (dropped, mut seen): (FxHashSet<Use>, _) = (senders.clone().collect(), FxHashSet::default());
    for Use { op, .. } in senders.filter(|sender| seen.insert(sender.op)) {
        let kept = rw.at(op).operands().enumerate().filter(|&(index, _)| !dropped.contains(&Use { op, index }));
        let kept = ids(kept.map(|(_, operand)| operand));
        rw.set_operands(op, &kept);
    }
    Ok(rw.erase_values(&slots.iter().flat_map(|slot| slot.receivers.iter().copied()).collect::<Vec<_>>())?)
}

/// For each slot, the one value from outside that can reach it, directly or through other slots, if there is no other.
fn invariants(op: OpRef<'_>, slots: &[Slot]) -> Vec<Option<Value>> {
    let owners =
        slots.iter().enumerate().flat_map(|(index, slot)| slot.receivers.iter().map(move |&value| (value, index)));
    let owners: FxHashMap<Value, usize> = owners.collect();
    // `None` in a message stands for a value that varies. What is known of a slot changes twice at most.
    let (mut messages, mut followers) = (Vec::new(), vec![Vec::new(); slots.len()]);
    for (index, slot) in slots.iter().enumerate() {
        for value in slot.sent(op) {
            match owners.get(&value.id()) {
                Some(&owner) => followers[owner].push(index),
                None => messages.push((index, comes_from_outside(value, op).then(|| value.id()))),
            }
        }
    }
    let mut known = vec![None; slots.len()];
    while let Some((index, message)) = messages.pop() {
        let joined = known[index].map_or(message, |old| message.filter(|_| old == message));
        if known[index].replace(joined) != Some(joined) {
            messages.extend(followers[index].iter().map(|&follower| (follower, joined)));
        }
    }
    known.into_iter().map(Option::flatten).collect()
}
