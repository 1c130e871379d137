//! The driver of a conversion.

use mirlo_core::{Change, Ir, Op, OpName, OpRef, SideTable, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bridge::{Bridge, CAST};
use super::reconcile::{casts_in, reconcile};
use super::target::Rule;
use super::{Conversion, report};
use crate::rewrite::{Attempts, PatternTable, Verdict};
use crate::worklist::Worklist;
use crate::{Decline, Failure, Leftover, Rewriter};

pub(super) fn convert(conversion: &Conversion, ir: &mut Ir, root: Op, limit: usize) -> Result<(), Failure> {
    let mut run = Run {
        conversion,
        root,
        table: PatternTable::new(&conversion.patterns),
        rules: SideTable::default(),
        attempts: Attempts::new(limit),
        worklist: Worklist::default(),
        declined: FxHashMap::default(),
        cast: ir.op_name(CAST),
        older_casts: casts_in(ir.at(root)).into_iter().collect(),
    };
    run.attempts.bridge = Some(Bridge::new(conversion.types.clone()));
    let has_values = ir.at(root).operands().len() + ir.at(root).results().len() > 0;
    if !has_values && matches!(run.rule(ir.at(root)), Rule::Retype) && !run.is_legal(ir, root) {
        run.attempts.attempt(ir, root, "retype", retype)?;
    }

    // A rewrite can make an op illegal that was passed over, as by giving it an operand of another type.
    let mut illegal = run.illegal_ops(ir);
    while illegal.iter().any(|&op| run.is_untried(ir.at(op))) {
        run.worklist = Worklist::default();
        illegal.into_iter().for_each(|op| run.worklist.push(op));
        while let Some(op) = run.worklist.pop(ir) {
            run.visit(ir, op)?;
        }
        illegal = run.illegal_ops(ir);
    }

    let casts = casts_in(ir.at(root));
    reconcile(ir, &casts, |cast| !run.older_casts.contains(&cast))?;
    illegal.retain(|&op| ir.is_live(op) && !run.is_own_cast(ir.at(op)) && run.must_go(ir.at(op)));
    // Casts beside an op that is left are no news, and a later conversion can still see through them.
    if illegal.is_empty() && !casts.is_empty() {
        casts.into_iter().try_for_each(|cast| run.materialize(ir, cast))?;
        illegal = run.illegal_ops(ir);
        illegal.retain(|&op| run.must_go(ir.at(op)));
    }
    let leftover = |op| Leftover { op, declines: run.declined.remove(&op).unwrap_or_default() };
    report::failure(ir, illegal.into_iter().map(leftover).collect()).map_or(Ok(()), Err)
}

struct Run<'a> {
    conversion: &'a Conversion,
    root: Op,
    table: PatternTable<'a>,
    rules: SideTable<OpName, Option<Rule>>,
    attempts: Attempts,
    worklist: Worklist,
    /// The ops that were tried in vain, with the reasons.
    declined: FxHashMap<Op, Vec<(&'static str, Decline)>>,
    cast: OpName,
    /// The casts that were there at the start, which are ops like any other.
    older_casts: FxHashSet<Op>,
}

impl Run<'_> {
    fn rule(&mut self, op: OpRef<'_>) -> &Rule {
        self.rules[op.name().id()].get_or_insert_with(|| self.conversion.target.rule(op.name()))
    }

    fn is_legal(&mut self, ir: &mut Ir, op: Op) -> bool {
        match self.rule(ir.at(op)) {
            Rule::Legal | Rule::LegalWithContents => true,
            Rule::Illegal | Rule::Unlisted => false,
            Rule::LegalIf(predicate) => predicate(ir.at(op)),
            Rule::Retype => self.attempts.bridge.as_mut().is_some_and(|bridge| bridge.is_converted(ir, op)),
        }
    }

    /// Whether it is a failure if this op, which is not legal, stays.
    fn must_go(&mut self, op: OpRef<'_>) -> bool {
        self.conversion.is_full || !matches!(self.rule(op), Rule::Unlisted)
    }

    fn is_own_cast(&self, op: OpRef<'_>) -> bool {
        op.name() == self.cast && !self.older_casts.contains(&op.id())
    }

    fn is_untried(&self, op: OpRef<'_>) -> bool {
        !self.is_own_cast(op) && !self.declined.contains_key(&op.id())
    }

    /// The ops that are not legal, in the order of the text.
    fn illegal_ops(&mut self, ir: &mut Ir) -> Vec<Op> {
        let (mut ops, mut walk) = (Vec::new(), ir.at(self.root).walk());
        walk.next();
        while let Some(op) = walk.next() {
            match self.rule(op) {
                Rule::Legal => {}
                Rule::LegalWithContents => walk.skip_children(),
                _ => ops.push(op.id()),
            }
        }
        ops.retain(|&op| !self.is_legal(ir, op));
        ops
    }

    fn visit(&mut self, ir: &mut Ir, op: Op) -> Result<(), Failure> {
        let is_exempt = self.is_own_cast(ir.at(op)) || ir.at(op).block().is_none() || self.is_sheltered(ir.at(op));
        if is_exempt || self.is_legal(ir, op) {
            return Ok(());
        }
        let retypes = matches!(self.rule(ir.at(op)), Rule::Retype);
        let patterns = self.table.patterns(ir.at(op).name()).iter();
        let patterns = patterns.map(|pattern| (pattern.name(), &*pattern.function));
        let mut declines = Vec::new();
        for (name, function) in patterns.chain(retypes.then_some(("retype", &retype as _))) {
            match self.attempts.attempt(ir, op, name, function)? {
                Verdict::Declined(reason) => declines.push((name, reason)),
                Verdict::Applied => {
                    self.declined.remove(&op);
                    self.follow_changes(ir, op);
                    return Ok(());
                }
            }
        }
        self.declined.insert(op, declines);
        Ok(())
    }

    /// Queues the ops that were built, and those that were declined and have another chance now.
    fn follow_changes(&mut self, ir: &Ir, visited: Op) {
        if ir.is_live(visited) {
            self.worklist.push(visited);
        }
        let changes = std::mem::take(&mut self.attempts.changes);
        let built =
            changes.iter().filter_map(|change| if let Change::CreatedOp(op) = *change { Some(op) } else { None });
        for op in built.rev().filter(|&op| ir.is_live(op)) {
            if !matches!(self.rule(ir.at(op)), Rule::Legal) {
                self.worklist.push_new(op);
            }
        }
        for &change in changes.iter().filter(|_| !self.declined.is_empty()) {
            let touched = match change {
                Change::ChangedOp(op) if ir.is_live(op) => Some(op),
                Change::LostUse(value) if ir.is_live(value) => ir.at(value).defining_op().map(Op::from),
                _ => None,
            };
            touched.filter(|op| self.declined.contains_key(op)).inspect(|&op| self.worklist.push(op));
        }
        self.attempts.changes = changes;
    }

    /// Whether `op` is inside one that is legal with its contents.
    fn is_sheltered(&mut self, op: OpRef<'_>) -> bool {
        let root = self.root;
        self.conversion.target.shelters()
            && op
                .ancestors()
                .take_while(|&outer| outer != root)
                .any(|outer| matches!(self.rule(outer), Rule::LegalWithContents))
    }

    /// Replaces a cast that the conversion made by what the first materialization that does not decline builds.
    fn materialize(&mut self, ir: &mut Ir, cast: Op) -> Result<(), Failure> {
        if !ir.is_live(cast) || !self.is_own_cast(ir.at(cast)) {
            return Ok(());
        }
        let values: Vec<Value> = ir.at(cast).operands().map(Value::from).collect();
        let types: Vec<Type> = ir.at(cast).result_types().map(Type::from).collect();
        for build in &self.conversion.types.materializations {
            let replace = |rw: &mut Rewriter<'_>, cast: Op| {
                let built = build(rw, &values, &types)?;
                if !built.iter().map(|&value| rw.at(value).ty()).eq(types.iter().copied()) {
                    return Err(Decline::because("it built other types than it was asked for"));
                }
                rw.replace(cast, built);
                Ok(())
            };
            match self.attempts.attempt(ir, cast, "materialize", replace)? {
                Verdict::Applied => break,
                Verdict::Declined(reason) => self.declined.entry(cast).or_default().push(("materialize", reason)),
            }
        }
        Ok(())
    }
}

fn retype(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    rw.retype(op).map(drop)
}
