//! Which values can be the symbols and the dimensions of a map.
//!
//! A symbol is the same throughout its *scope*, the region of the nearest op with [`Trait::AffineScope`]. A dimension
//! may also depend, in an affine way, on the variables of affine loops. Each is told by the op that defines the value
//! and by that op's operands, so what was found about an op is kept, and the search has a stack of its own.
//!
//! The ops that are looked at need not have been verified, and in a graph they may form a cycle.

use std::collections::hash_map::Entry;
use std::ops::Range;

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, DYNAMIC, Op, OpRef, Region, Type, TypeKind, ValueKind, ValueRef};
use mirlo_verify::require;
use rustc_hash::FxHashMap;

use crate::shared::{Verdict, constant_integer, shapes};

/// What a map takes a value as. Every symbol can also be a dimension.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Symbol,
    Dimension,
}

/// What may hold of an op. Each holds if, and only if, all of some others do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Claim {
    /// Its results that are indices can have this role in its own scope.
    Gives(Role),
    /// It has no effects, and may run whatever its operands are.
    IsPure,
}

enum Step {
    Prove(Op, Claim),
    /// All that the claim rests on has been proved.
    Conclude(Op, Claim),
}

/// What one thread has found out.
#[derive(Default)]
pub(super) struct Roles {
    /// A claim counts as false while it is being proved. So it stays false after a failure, and a cycle is one.
    claims: FxHashMap<(Op, Claim), bool>,
    steps: Vec<Step>,
    scopes: FxHashMap<Region, Option<Region>>,
    /// For each `memref.cast`, the op at the start of its chain.
    origins: FxHashMap<Op, Option<Op>>,
}

impl Roles {
    /// Checks that these `operands` of `op` can have the role.
    pub(super) fn check(&mut self, op: OpRef<'_>, operands: Range<usize>, role: Role) -> Verdict {
        let rule = match role {
            Role::Symbol => "a symbol, so it must be an index that stays the same throughout the affine scope",
            Role::Dimension => "a dimension, so it must be a symbol or affine in the variables of affine loops",
        };
        for index in operands {
            require!(op, self.allows(op, op.operand(index), role), "takes operand #{index} as {rule}");
        }
        Ok(())
    }

    /// Whether `value` can have the role where `user` stands.
    pub(super) fn allows(&mut self, user: OpRef<'_>, value: ValueRef<'_>, role: Role) -> bool {
        self.search(user, value, role, usize::MAX) == Some(true)
    }

    /// The same, if a short search tells. A pattern cannot keep what it has found, since the IR changes.
    pub(super) fn glance(user: OpRef<'_>, value: ValueRef<'_>, role: Role) -> Option<bool> {
        Self::default().search(user, value, role, 256)
    }

    fn search(&mut self, user: OpRef<'_>, value: ValueRef<'_>, role: Role, mut budget: usize) -> Option<bool> {
        self.steps.clear();
        let mut holds = self.demand(user, value, role);
        while holds && let Some(step) = self.steps.pop() {
            budget = budget.checked_sub(1)?;
            match step {
                Step::Conclude(op, claim) => _ = self.claims.insert((op, claim), true),
                Step::Prove(op, claim) => match self.claims.entry((op, claim)) {
                    Entry::Occupied(known) => holds = *known.get(),
                    Entry::Vacant(new) => {
                        new.insert(false);
                        self.steps.push(Step::Conclude(op, claim));
                        holds = self.expand(user.ir().at(op), claim);
                    }
                },
            }
        }
        Some(holds)
    }

    /// Whether `value` can have the role, provided that the steps which this adds succeed.
    fn demand(&mut self, user: OpRef<'_>, value: ValueRef<'_>, role: Role) -> bool {
        if value.ty() != Type::INDEX {
            return false;
        }
        if is_top_level(value) || role == Role::Dimension && is_loop_variable(value) {
            return true;
        }
        // A value of another scope comes from further out, since it is visible here.
        if self.scope(value.block()) != self.scope(user.block()) {
            return true;
        }
        value.defining_op().map(|op| self.steps.push(Step::Prove(op.id(), Claim::Gives(role)))).is_some()
    }

    /// Whether the claim holds, provided that the steps which this adds succeed.
    fn expand(&mut self, op: OpRef<'_>, claim: Claim) -> bool {
        let Claim::Gives(role) = claim else {
            let inside = op.regions().flat_map(|region| region.ops()).filter(|_| !op.has_trait(Trait::NoMemoryEffect));
            self.steps.extend(inside.map(|inner| Step::Prove(inner.id(), Claim::IsPure)));
            return is_pure_itself(op);
        };
        match op.name().as_bytes() {
            _ if op.has_trait(Trait::ConstantLike) => true,
            b"memref.dim" | b"tensor.dim" => self.demand_size(op).unwrap_or(false),
            b"affine.apply" | b"affine.linearize_index" | b"affine.delinearize_index" => {
                op.operands().all(|operand| self.demand(op, operand, role))
            }
            _ => {
                self.steps.push(Step::Prove(op.id(), Claim::IsPure));
                op.operands().all(|operand| self.demand(op, operand, Role::Symbol))
            }
        }
    }

    /// A `dim` is a symbol if it measures something of the top level, or a memref that was made with such a size.
    fn demand_size(&mut self, dim: OpRef<'_>) -> Option<bool> {
        let (source, position) = (dim.operands().next()?, dim.operands().nth(1)?);
        if is_top_level(source) {
            return Some(true);
        }
        let maker = self.before_casts(source.defining_op()?)?;
        let first_size = match maker.name().as_bytes() {
            b"memref.alloc" => 0,
            b"memref.view" => 2,
            b"memref.subview" => {
                let offsets = maker.property("operandSegmentSizes")?.as_dense()?.values::<i32>()?.nth(1)?;
                1 + usize::try_from(offsets).ok()?
            }
            _ => return None,
        };
        let (shape, position) = (maker.result_types().next()?.shape()?, constant_integer(position)?);
        let (&size, before) = shape.get(..=usize::try_from(position).ok()?)?.split_last()?;
        if size != DYNAMIC {
            return Some(true);
        }
        let size = maker.operands().nth(first_size + shapes::count_dynamic(before))?;
        Some(self.demand(dim, size, Role::Symbol))
    }

    /// The op whose memref reaches `op` through casts from ranked types, or `op` itself if it is no cast.
    fn before_casts<'a>(&mut self, op: OpRef<'a>) -> Option<OpRef<'a>> {
        let (mut origin, mut chain) = (Some(op), Vec::new());
        while let Some(cast) = origin.filter(|op| op.name() == "memref.cast") {
            if let Some(known) = self.origins.get(&cast.id()) {
                origin = known.map(|known| op.ir().at(known));
                break;
            }
            self.origins.insert(cast.id(), None);
            chain.push(cast.id());
            let source = cast.operands().next().filter(|source| matches!(source.ty().kind(), TypeKind::MemRef { .. }));
            origin = source.and_then(ValueRef::defining_op);
        }
        self.origins.extend(chain.into_iter().map(|cast| (cast, origin.map(Op::from))));
        origin
    }

    /// The scope that `block` is in.
    fn scope(&mut self, block: Option<BlockRef<'_>>) -> Option<Region> {
        let (mut region, mut passed) = (block?.region(), Vec::new());
        let scope = loop {
            let Some((current, owner)) = region.and_then(|region| Some((region.id(), region.parent()?))) else {
                break None;
            };
            if owner.has_trait(Trait::AffineScope) {
                break Some(current);
            }
            if let Some(&known) = self.scopes.get(&current) {
                break known;
            }
            passed.push(current);
            region = owner.block().and_then(BlockRef::region);
        };
        self.scopes.extend(passed.into_iter().map(|region| (region, scope)));
        scope
    }
}

fn is_top_level(value: ValueRef<'_>) -> bool {
    value.block().and_then(BlockRef::parent).is_some_and(|owner| owner.has_trait(Trait::AffineScope))
}

fn is_loop_variable(value: ValueRef<'_>) -> bool {
    let ValueKind::Argument { block, index } = value.kind() else { return false };
    let owner = value.ir().at(block).parent();
    owner.is_some_and(|owner| index == 0 && owner.name() == "affine.for" || owner.name() == "affine.parallel")
}

/// Whether an op is pure if all inside it are.
fn is_pure_itself(op: OpRef<'_>) -> bool {
    let operand = |index| op.operands().nth(index);
    let divides_safely = |unsafe_divisors: &[i64]| {
        operand(1).is_some_and(|divisor| match constant_integer(divisor) {
            Some(value) => !unsafe_divisors.contains(&value),
            // Of what has no operands, such as the size of a grid, MLIR may know a range.
            None => divisor.defining_op().is_some_and(|op| op.operands().len() == 0 && is_always_pure(op)),
        })
    };
    match op.name().as_bytes() {
        b"scf.if" | b"affine.if" | b"affine.parallel" => true,
        // With a larger step the variable could wrap around, and the loop never end.
        b"scf.for" => operand(2).and_then(constant_integer) == Some(1),
        b"affine.for" => op.property("step").and_then(|step| step.as_i64()) == Some(1),
        b"arith.divui" | b"arith.ceildivui" => divides_safely(&[0]),
        b"arith.divsi" | b"arith.ceildivsi" => divides_safely(&[0, -1]),
        b"memref.dim" | b"tensor.dim" => {
            operand(0).and_then(|source| source.ty().shape()).is_some()
                && operand(1).and_then(constant_integer).is_some()
        }
        _ => is_always_pure(op),
    }
}

fn is_always_pure(op: OpRef<'_>) -> bool {
    op.has_trait(Trait::AlwaysSpeculatable)
        && (op.has_trait(Trait::NoMemoryEffect) || op.has_trait(Trait::RecursiveMemoryEffects))
}
