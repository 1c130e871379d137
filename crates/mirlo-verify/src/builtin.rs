//! The rules of the builtin ops. The core defines those, and knows no verifier to attach.

use mirlo_core::OpRef;

use crate::{Context, Error, OpVerifier, require};

pub(crate) fn verifier(name: &[u8]) -> Option<&'static dyn OpVerifier> {
    match name {
        b"builtin.module" => Some(&Module),
        b"builtin.unrealized_conversion_cast" => Some(&Cast),
        _ => None,
    }
}

struct Module;

impl OpVerifier for Module {
    fn verify(&self, op: OpRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
        require_none(op, "operands", op.operands().len())?;
        require_none(op, "results", op.results().len())?;
        for (name, _) in op.discardable_attributes().iter() {
            require!(op, name.contains(&b'.'), "allows only attributes with a dialect's prefix, but has '{name}'");
        }
        Ok(())
    }
}

struct Cast;

impl OpVerifier for Cast {
    fn verify(&self, op: OpRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
        require_none(op, "regions", op.regions().len())?;
        require!(op, op.results().len() > 0, "needs at least one result");
        Ok(())
    }
}

fn require_none(op: OpRef<'_>, parts: &str, count: usize) -> Result<(), Error> {
    require!(op, count == 0, "allows no {parts}, but has {count}");
    Ok(())
}
