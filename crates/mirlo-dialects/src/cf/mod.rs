//! `cf`: branches between blocks.

mod cases;
mod edges;
mod patterns;

use mirlo_core::{BlockRef, OpRef, ValueRef};
use mirlo_verify::{Context, require};

use crate::shared::{Verdict, same_types};

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

impl<'a> SwitchRef<'a> {
    /// The block of each case, with the values that it is given.
    pub fn cases(self) -> impl Iterator<Item = (BlockRef<'a>, Vec<ValueRef<'a>>)> {
        let mut operands = self.case_operands();
        let groups =
            self.case_operand_segments().into_iter().map(move |size| operands.by_ref().take(size as usize).collect());
        self.case_destinations().zip(groups)
    }
}

fn check_edge<'a>(op: OpRef<'a>, to: BlockRef<'a>, values: impl ExactSizeIterator<Item = ValueRef<'a>>) -> Verdict {
    same_types(op, "branch operand", values.map(ValueRef::ty), "the block takes", to.arguments().map(ValueRef::ty))
}

fn verify_br(op: BrRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_edge(*op, op.dest(), op.dest_operands())
}

fn verify_cond_br(op: CondBrRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_edge(*op, op.true_dest(), op.true_dest_operands())?;
    check_edge(*op, op.false_dest(), op.false_dest_operands())?;
    let Some(weights) = op.branch_weights().filter(|weights| !weights.is_empty()) else { return Ok(()) };
    require!(op, weights.len() == 2, "needs 2 branch weights, but has {}", weights.len());
    require!(op, weights != [0, 0], "needs a branch weight that is not zero");
    Ok(())
}

fn verify_switch(op: SwitchRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (cases, sizes) = (op.case_destinations().len(), op.case_operand_segments());
    let values = op.case_values().map_or(Some(0), |values| Some(values.as_dense()?.len()));
    require!(op, values == Some(cases as u64), "needs {cases} dense case values, one for each case");
    let fits = sizes.len() == cases && sizes.iter().sum::<i64>() == op.case_operands().len() as i64;
    require!(
        op,
        fits,
        "needs 'case_operand_segments' to share its case operands among {cases} cases, but it is {sizes:?}"
    );
    check_edge(*op, op.default_destination(), op.default_operands())?;
    op.cases().try_for_each(|(block, values)| check_edge(*op, block, values.into_iter()))
}
