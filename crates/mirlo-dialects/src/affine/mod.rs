//! `affine`: loops, conditions and memory accesses whose indices are affine in the loops' variables.

mod branches;
mod digits;
mod dma;
mod for_loop;
mod formula;
mod inputs;
mod linear;
mod parallel;
mod roles;
mod simplify;
mod subscripts;

use mirlo_core::registry::{Dialect, Trait};
use mirlo_core::{AffineMap, AttrRef, DYNAMIC, OpRef, ValueRef};
use mirlo_transform::Inlining;
use mirlo_verify::{Context, require};

use self::roles::{Role, Roles};
use crate::shared::patterns::drop_empty_else;
use crate::shared::{Verdict, counted, hints, same_types, shapes};
use crate::{arith, memref};

include!(concat!(env!("OUT_DIR"), "/affine.rs"));

/// The values at the top of a function are symbols. They only stay so at the top of another.
fn restrict_inlining(dialect: &mut Dialect) {
    let is_at_top = |call: OpRef<'_>| call.parent().is_some_and(|parent| parent.has_trait(Trait::AffineScope));
    dialect.extensions_mut().insert(Inlining::new().only_at(is_at_top));
}

/// The map that a property is declared to be.
fn map_of(attr: AttrRef<'_>) -> AffineMap<'_> {
    attr.as_affine_map().expect("the op's declaration asks for a map")
}

/// The property `map`, which most ops have.
fn own_map(op: OpRef<'_>) -> AttrRef<'_> {
    op.property("map").expect("the op's declaration asks for a map")
}

fn verify_apply(op: ApplyRef<'_>, context: &mut Context<'_>) -> Verdict {
    let (map, roles) = (map_of(op.map()), context.cache::<Roles>());
    inputs::check_count(*op, op.map(), op.operands().len())?;
    require!(op, map.results.len() == 1, "needs a map with one result, but it has {}", map.results.len());
    // A value that can have neither role is allowed: it only keeps the result from having one.
    for (index, value) in op.operands().enumerate().skip(map.dimensions as usize) {
        let fits = roles.allows(*op, value, Role::Symbol) || !roles.allows(*op, value, Role::Dimension);
        require!(op, fits, "takes operand #{index} as a symbol, but it can only be a dimension");
    }
    Ok(())
}

fn verify_extremum(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let map = own_map(op);
    require!(op, !map_of(map).results.is_empty(), "needs a map with at least one result");
    inputs::check_count(op, map, op.operands().len())
}

fn verify_delinearize_index(op: DelinearizeIndexRef<'_>, _: &mut Context<'_>) -> Verdict {
    let basis = op.static_basis();
    check_basis(*op, &basis, op.dynamic_basis().len(), op.multi_index().len())?;
    for size in basis {
        require!(op, size > 0 || size == DYNAMIC, "needs positive sizes in its basis, but one is {size}");
    }
    Ok(())
}

fn verify_linearize_index(op: LinearizeIndexRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_basis(*op, &op.static_basis(), op.dynamic_basis().len(), op.multi_index().len())
}

fn check_basis(op: OpRef<'_>, basis: &[i64], values: usize, digits: usize) -> Verdict {
    let (sizes, dynamic) = (basis.len(), shapes::count_dynamic(basis));
    let fits = digits == sizes || digits == sizes + 1;
    require!(op, fits, "has a basis of length {sizes}, so it needs as many indices or one more, but has {digits}");
    require!(
        op,
        dynamic == values,
        "needs an operand for each dynamic size in its basis, so {dynamic}, but has {values}"
    );
    Ok(())
}

fn verify_yield(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(parent) = op.parent() else { return Ok(()) };
    same_types(op, "operand", op.operand_types(), "the op around it gives", parent.result_types())
}

fn verify_load(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    check_access(op, 0, context)
}

fn verify_store(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    check_access(op, 1, context)
}

/// Checks the subscripts that follow the memref, which is operand number `memref`.
fn check_access(op: OpRef<'_>, memref: usize, context: &mut Context<'_>) -> Verdict {
    let map = own_map(op);
    check_rank(op, op.operand(memref), map_of(map))?;
    inputs::check(op, map, memref + 1..op.operands().len(), context)
}

fn verify_prefetch(op: PrefetchRef<'_>, context: &mut Context<'_>) -> Verdict {
    check_rank(*op, op.memref(), map_of(op.map()))?;
    inputs::check_count(*op, op.map(), op.indices().len())?;
    context.cache::<Roles>().check(*op, 1..op.operands().len(), Role::Dimension)
}

fn check_rank(op: OpRef<'_>, memref: ValueRef<'_>, map: AffineMap<'_>) -> Verdict {
    let (rank, found) = (memref.ty().shape().unwrap_or_default().len(), map.results.len());
    require!(op, found == rank, "needs {} for {}, but has {found}", counted(rank, "subscript"), memref.ty());
    Ok(())
}
