//! Keeping one of each constant, at the top of its function.

use std::collections::hash_map::Entry;

use mirlo_core::registry::{Knowledge, Trait};
use mirlo_core::{Attr, Block, Error, Ir, Op, OpRef, Position, Region};
use rustc_hash::FxHashMap;

/// Gathers the constants inside `root`. They stay within an op that is isolated, or that for all we know might be.
pub(super) fn gather(ir: &mut Ir, root: Op) -> Result<(), Error> {
    let mut scopes: Vec<Region> = ir.at(root).regions().map(Region::from).collect();
    let mut constants = Vec::new();
    while let Some(scope) = scopes.pop() {
        for mut walk in ir.at(scope).ops().map(OpRef::walk) {
            while let Some(op) = walk.next() {
                if op.regions().len() == 0 {
                    constants.extend(is_constant(op).then(|| op.id()));
                } else if op.has_trait(Trait::IsolatedFromAbove) || op.name().knowledge() != Knowledge::Defined {
                    scopes.extend(op.regions().map(Region::from));
                    walk.skip_children();
                }
            }
        }
        if let Some(entry) = ir.at(scope).entry().map(Block::from) {
            hoist(ir, entry, constants.drain(..))?;
        }
    }
    Ok(())
}

fn is_constant(op: OpRef<'_>) -> bool {
    let is_plain = op.has_trait(Trait::ConstantLike) && op.operands().len() == 0 && op.results().len() == 1;
    is_plain && op.find_undecoded().is_none()
}

/// As in MLIR, the constants that open `entry` keep their order, and each other one goes before them all.
fn hoist(ir: &mut Ir, entry: Block, constants: impl Iterator<Item = Op>) -> Result<(), Error> {
    let (mut kept, mut last) = (FxHashMap::default(), None);
    for op in constants {
        let constant = ir.at(op);
        let attributes = (constant.properties().map(Attr::from), constant.discardable_attributes().id());
        match kept.entry((constant.name().id(), attributes, constant.result(0).ty().id())) {
            Entry::Occupied(first) => ir.replace_op(op, &[*first.get()])?,
            Entry::Vacant(first) => {
                first.insert(constant.result(0).id());
                if constant.block().is_some_and(|block| block == entry) && constant.previous().map(Op::from) == last {
                    last = Some(op);
                } else {
                    ir.move_op(op, Position::Start(entry));
                    last.get_or_insert(op);
                }
            }
        }
    }
    Ok(())
}
