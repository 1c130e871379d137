//! `scf`: loops and branches that hold their code in regions.

mod branches;
mod cases;
mod execute;
mod for_loop;
mod forall;
mod in_parallel;
mod parallel;
mod patterns;
mod while_loop;

use mirlo_core::OpRef;
use mirlo_core::registry::Trait;
use mirlo_verify::Context;

use self::forall::is_device_mapping;
use crate::shared::{Verdict, same_types};

include!(concat!(env!("OUT_DIR"), "/scf.rs"));

/// Whatever leaves one of the op's regions gives values of the types of its results.
fn verify_yields(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let ends = op.regions().flat_map(|region| region.blocks()).filter_map(|block| block.last_op());
    for exit in ends.filter(|end| end.has_trait(Trait::ReturnLike)) {
        same_types(op, "result", op.result_types(), "a region yields", exit.operand_types())?;
    }
    Ok(())
}
