//! The rules for blocks and branches, and the traits that constrain them.

use mirlo_core::registry::{OpDefinition, Trait};
use mirlo_core::{BlockRef, OpRef, RegionRef};

use crate::{Error, require};

#[inline]
pub(crate) fn check_successors(op: OpRef<'_>) -> Result<(), Error> {
    if op.successors().len() == 0 {
        return Ok(());
    }
    require!(op, might_have(op, Trait::Terminator), "has successors, but is not a terminator");
    require!(op, op.next().is_none(), "has successors, so it must be the last op of its block");
    let region = op.block().and_then(BlockRef::region);
    for (index, successor) in op.successors().enumerate() {
        require!(op, region.is_some() && successor.region() == region, "has successor #{index} outside its region");
    }
    Ok(())
}

#[inline]
pub(crate) fn check_traits(op: OpRef<'_>, definition: &OpDefinition) -> Result<(), Error> {
    if definition.has_trait(Trait::Terminator) {
        let is_last = op.block().is_some() && op.next().is_none();
        require!(op, is_last, "is a terminator, so it must be the last op of a block");
    }
    for (index, region) in op.regions().enumerate() {
        let Some(entry) = region.entry() else { continue };
        if definition.has_trait(Trait::SingleBlock) && !region.has_one_block() {
            let count = region.blocks().count();
            return Err(Error::new(op, format_args!("allows one block in region #{index}, but has {count}")));
        }
        let count = entry.arguments().len();
        let fits = count == 0 || !definition.has_trait(Trait::NoRegionArguments);
        require!(op, fits, "allows no arguments in region #{index}, but has {count}");
    }
    if definition.has_trait(Trait::SymbolTable) {
        let has_body = op.regions().len() == 1 && op.region(0).has_one_block();
        require!(op, has_body, "is a symbol table, so it needs exactly one region of one block");
    }
    Ok(())
}

/// Checks a block of `owner`, before its ops.
pub(crate) fn check_block_start(owner: OpRef<'_>, region: RegionRef<'_>, block: BlockRef<'_>) -> Result<(), Error> {
    // A branch from another region is the fault of that branch.
    let is_local = |user: &OpRef<'_>| user.block().and_then(BlockRef::region) == Some(region);
    if block.is_entry()
        && let Some(branch) = block.users().find(is_local)
    {
        let message = format_args!("has a branch to the entry block of region #{}", region.number());
        return Err(Error::new(owner, message).with_note(branch.location(), "the branch is here"));
    }
    if block.first_op().is_none() && needs_terminator(owner, region) {
        let (index, number) = (region.blocks().take_while(|&other| other != block).count(), region.number());
        return Err(Error::new(
            owner,
            format_args!("needs a terminator in the empty block #{index} of region #{number}"),
        ));
    }
    Ok(())
}

/// Checks a block of `owner`, after its ops.
pub(crate) fn check_block_end(owner: OpRef<'_>, region: RegionRef<'_>, block: BlockRef<'_>) -> Result<(), Error> {
    let Some(last) = block.last_op().filter(|_| needs_terminator(owner, region)) else { return Ok(()) };
    require!(last, might_have(last, Trait::Terminator), "ends a block of '{}', but is not a terminator", owner.name());
    Ok(())
}

fn needs_terminator(owner: OpRef<'_>, region: RegionRef<'_>) -> bool {
    !(region.has_one_block() && might_have(owner, Trait::NoTerminator))
}

/// An unknown op gets the benefit of the doubt.
#[inline]
pub(crate) fn might_have(op: OpRef<'_>, wanted: Trait) -> bool {
    op.definition().is_none_or(|definition| definition.has_trait(wanted))
}
