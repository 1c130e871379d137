//! The changes to arith.

use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep};

pub(super) const CHANGES: &[Change] = &[change(19, "arith.extf arith.truncf", keep, drop_empty_flags)];

/// These ops declare no default, so the tables do not know that no flags mean the same as none.
fn drop_empty_flags(op: &mut Edit<'_>) -> Outcome {
    let none = parse(op, "#arith.fastmath<none>")?;
    if op.get("fastmath").is_some_and(|flags| flags == none) {
        op.remove("fastmath");
    }
    Ok(())
}
