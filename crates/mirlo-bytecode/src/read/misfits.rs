//! Ops that break the rules of their definitions, and may be right all the same.

use mirlo_core::registry::Knowledge;
use mirlo_core::{Ir, Op, OpRef};

use crate::releases::{History, Origin};

/// Gives such ops a generic name if they are upstream's and of `other`, a release that has other rules.
///
/// If anything is undecoded, it does so in any dialect: a rule may ask for just what is hidden, such as the kind of a
/// type or the name of a symbol.
pub fn excuse_misfits(ir: &mut Ir, other: Option<(&History, Origin)>) {
    /// Each round settles one level of nested misfits. Past this many, time would grow with the square of the depth.
    const ROUNDS: usize = 16;
    let holds_undecoded = ir.root().find_undecoded().is_some();
    let release_of = |op: OpRef<'_>| other.filter(|it| op.definition().is_some() && it.0.has_dialect(&op.dialect()));
    let has_rules = |op: OpRef<'_>| op.name().knowledge() != Knowledge::Unknown && !op.name().is_generic();
    let may_differ =
        |op: OpRef<'_>| op.dialect() != "builtin" && (release_of(op).is_some() || holds_undecoded && has_rules(op));
    for round in (0..=ROUNDS).take_while(|_| other.is_some() || holds_undecoded) {
        let mut misfits = mirlo_verify::internal::misfits(ir.root(), &may_differ);
        if misfits.is_empty() {
            return;
        } else if round == ROUNDS {
            misfits = ir.root().walk().filter(|&op| may_differ(op)).map(Op::from).collect();
        }
        for op in misfits {
            if let Some((history, origin)) = release_of(ir.at(op)) {
                history.unbind(ir, origin, op);
            } else {
                let text = ir.at(op).name().to_vec();
                let name = ir.generic_op_name(text);
                ir.rename_op(op, name);
            }
        }
    }
}
