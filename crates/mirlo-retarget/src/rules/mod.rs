//! The rules for ops whose change takes more than the tables tell.
//!
//! A rule has the first release with the new form. It leaves alone an op that already has the form that it leads to,
//! since a snapshot may be on either side of a change, and an edited module may have ops in the registry's form. For the
//! same reason the target is approached from both the oldest and the newest form that the module may hold.
//!
//! The ops have not been verified, so a rule relies on nothing.

mod arith;
mod control;
mod demands;
mod edit;
mod lanes;
mod linalg;
mod llvm;
mod memory;
mod renames;
mod tosa;
mod vector;

use mirlo_bytecode::internal::Releases;
use mirlo_core::Ir;
use mirlo_serde::{Edit, Refusal, Rule, Scheme};

use crate::{Error, Journey, wire};

type Outcome<T = ()> = Result<T, Refusal>;
type Apply = fn(&mut Edit<'_>) -> Outcome;

/// A change to some ops, with a space between their names, which are those from before it.
struct Change {
    release: u32,
    ops: &'static str,
    up: Apply,
    down: Apply,
}

const fn change(release: u32, ops: &'static str, up: Apply, down: Apply) -> Change {
    Change { release, ops, up, down }
}

/// For a direction in which there is nothing to do, or in which the tables refuse what cannot be said.
fn keep(_: &mut Edit<'_>) -> Outcome {
    Ok(())
}

fn require(holds: bool, otherwise: &str) -> Outcome {
    if holds { Ok(()) } else { Err(Refusal::because(otherwise)) }
}

pub(crate) fn apply(ir: &mut Ir, Journey { origin, release, .. }: Journey<'_>) -> Result<(), Error> {
    let tables = [
        arith::CHANGES,
        control::CHANGES,
        demands::CHANGES,
        linalg::CHANGES,
        llvm::CHANGES,
        memory::CHANGES,
        tosa::CHANGES,
        vector::CHANGES,
    ];
    let changes = tables.into_iter().flatten().flat_map(|it| it.ops.split_ascii_whitespace().map(move |op| (it, op)));
    let up: Vec<_> = changes.clone().map(|(it, op)| Rule::new(it.release, op, it.up)).chain(renames::up()).collect();
    let down: Vec<_> = renames::down().chain(changes.map(|(it, op)| Rule::new(it.release, op, it.down))).collect();

    let forms = origin.candidates.iter().chain([Releases::OWN]);
    let ends = [forms.clone().fold(release, u32::min), forms.fold(release, u32::max)];
    let scheme = Scheme::new(wire::PREFIX, wire::PREFIX, u32::MAX).upgrades(&up).downgrades(&down);
    ends.into_iter().try_for_each(|end| scheme.convert(ir, end, release)).map_err(|error| match error {
        mirlo_serde::Error::Refused { op, place, reason, .. } => Error::Refused { op, place, release, reason },
        _ => unreachable!("converting fails only where a rule refuses"),
    })
}
