//! The rules of loops over the entries of a tensor, and of their spaces and iterators.
//!
//! The body of `iterate`, and each case of `coiterate`, takes the values that the loop carries, then the coordinates
//! that it uses, and then its iterators.

use std::collections::HashSet;
use std::iter::repeat_n;

use mirlo_core::{Attr, Ir, OpRef, RegionRef, Type, TypeKind, TypeRef, ValueRef};
use mirlo_define::Inputs;
use mirlo_verify::{Context, Error, require};

use super::{
    Checked, CoiterateRef, EncodingAttr, ExtractIterationSpaceRef, ExtractValueRef, ForeachRef, IterSpaceType,
    IterateRef, IteratorType, encoding_of, iter_space_type, iterator_type, shape_of,
};
use crate::shared::control::{argument_types, terminator};
use crate::shared::{Verdict, element_or_self, same_types};

pub(super) fn verify_foreach(op: ForeachRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (tensor, body) = (op.tensor().ty(), op.region());
    let rank = shape_of(tensor).len();
    if let Some(order) = op.order().and_then(|order| order.as_affine_map()) {
        let (levels, found) =
            (EncodingAttr::of_tensor(tensor).map_or(rank, EncodingAttr::level_rank), order.dimensions);
        require!(op, found as usize == levels, "needs an order of {levels} levels, but has one of {found}");
    }
    let (wanted, found) = (rank + 1 + op.init_args().len(), argument_types(body, 0).len());
    require!(op, found == wanted, "needs its body to take {wanted} arguments, but it takes {found}");
    let entry: Vec<Type> = repeat_n(Type::INDEX, rank).chain([element_or_self(tensor).id()]).collect();
    same_types(*op, "body argument", argument_types(body, 0).take(rank + 1), "an entry has", entry.into_iter())?;
    check_initial(*op, op.init_args())?;
    check_yield(*op, body)
}

pub(super) fn infer_space(ir: &mut Ir, inputs: &Inputs<'_>) -> Checked<Vec<Type>> {
    let level = |name| inputs.property(ir, name).and_then(|level| ir.at(level).as_i64()).unwrap_or_default();
    let (low, high) = (level("loLvl"), level("hiLvl"));
    ensure!(low < high, "needs at least one level, but has {low} to {high}");
    let encoding = encoding_attr_of(ir.at(inputs.operand_types()[0])).unwrap_or(Attr::UNIT);
    Ok(vec![iter_space_type(ir, encoding, low, high)?])
}

fn encoding_attr_of(tensor: TypeRef<'_>) -> Option<Attr> {
    if let TypeKind::Tensor { encoding, .. } = tensor.kind() { encoding } else { None }
}

pub(super) fn verify_parent_iterator(op: ExtractIterationSpaceRef<'_>, _: &mut Context<'_>) -> Verdict {
    let Some(parent) = op.parent_iter() else {
        require!(op, op.lo_lvl() == 0, "starts at level {}, so it needs an iterator on the level above", op.lo_lvl());
        return Ok(());
    };
    require!(op, op.lo_lvl() > 0, "starts at the first level, so it takes no iterator");
    check_iterator(*op, parent.ty(), op.lo_lvl())
}

pub(super) fn verify_extract_value(op: ExtractValueRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_iterator(*op, op.iterator().ty(), encoding_of(op.tensor().ty()).level_rank() as i64)
}

/// Checks that an iterator is one into the op's first operand, and that its levels stop just before `end`.
fn check_iterator(op: OpRef<'_>, ty: TypeRef<'_>, end: i64) -> Verdict {
    let (tensor, Some(iterator)) = (op.operand(0).ty(), IteratorType::of(ty)) else { return Ok(()) };
    let is_same = encoding_attr_of(tensor) == Some(iterator.encoding().id());
    require!(op, is_same, "needs an iterator with the encoding of {tensor}, but has {ty}");
    let (wanted, found) = (end - 1, iterator.hi_lvl() - 1);
    require!(op, found == wanted, "needs an iterator that ends on level {wanted}, but it ends on level {found}");
    Ok(())
}

/// The type of an iterator into `space`.
pub(super) fn iterator_into(ir: &mut Ir, space: Type) -> Checked<Type> {
    let Some(space) = IterSpaceType::of(ir.at(space)) else {
        return Err(mirlo_define::Error::new(format_args!("expected an iteration space, found {}", ir.at(space))));
    };
    let (encoding, low, high) = (space.encoding().id(), space.lo_lvl(), space.hi_lvl());
    iterator_type(ir, encoding, low, high)
}

/// The number of levels in the space that is the first operand of a loop.
pub(super) fn depth(op: OpRef<'_>) -> u64 {
    IterSpaceType::of(op.operand(0).ty()).map_or(0, |space| space.hi_lvl().abs_diff(space.lo_lvl()))
}

/// The positions of the bits that are set.
pub(super) fn members(set: i64) -> impl Iterator<Item = usize> {
    (0..i64::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}

pub(super) fn verify_iterate(op: IterateRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_initial(*op, op.init_args())?;
    check_coordinates(*op, op.crd_used_lvls())
}

pub(super) fn verify_iterate_body(op: IterateRef<'_>, context: &mut Context<'_>) -> Verdict {
    check_body(*op, op.region(), op.crd_used_lvls(), [op.iter_space()], context)
}

pub(super) fn verify_coiterate(op: CoiterateRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (spaces, cases, regions) = (op.iter_spaces().len(), op.cases(), op.case_regions().len());
    require!(op, spaces > 0, "needs at least one space");
    check_initial(*op, op.init_args())?;
    check_coordinates(*op, op.crd_used_lvls())?;
    require!(op, cases.len() == regions, "has {regions} regions, but {} entries in 'cases'", cases.len());
    let has_arguments = op.crd_used_lvls() != 0 || op.init_args().len() > 0;
    require!(op, regions > 0 || !has_arguments, "has coordinates or initial values, so it needs a case to take them");
    let mut seen = HashSet::new();
    for (position, case) in cases.into_iter().enumerate() {
        require!(op, members(case).all(|space| space < spaces), "has {spaces} spaces, but case #{position} names more");
        require!(op, seen.insert(case), "needs distinct cases, but #{position} repeats an earlier one");
    }
    Ok(())
}

pub(super) fn verify_coiterate_cases(op: CoiterateRef<'_>, context: &mut Context<'_>) -> Verdict {
    op.case_regions().zip(op.cases()).try_for_each(|(body, case)| {
        check_body(*op, body, op.crd_used_lvls(), members(case).map(|space| op.operand(space)), context)
    })
}

fn check_coordinates(op: OpRef<'_>, used: i64) -> Verdict {
    let (Some(last), depth) = (members(used).last(), depth(op)) else { return Ok(()) };
    require!(op, (last as u64) < depth, "takes coordinate #{last}, but its space has {depth} levels");
    Ok(())
}

fn check_body<'a>(
    op: OpRef<'a>,
    body: RegionRef<'a>,
    coordinates: i64,
    spaces: impl IntoIterator<Item = ValueRef<'a>>,
    context: &mut Context<'_>,
) -> Verdict {
    let mut wanted: Vec<Type> = op.result_types().map(Type::from).collect();
    wanted.extend(members(coordinates).map(|_| Type::INDEX));
    let scratch = context.scratch();
    for space in spaces {
        wanted.push(iterator_into(scratch, space.ty().id()).map_err(|error| Error::new(op, error))?);
    }
    let (found, count) = (argument_types(body, 0), wanted.len());
    require!(op, found.len() == count, "needs its body to take {count} arguments, but it takes {}", found.len());
    for (position, (found, wanted)) in found.zip(wanted).enumerate() {
        require!(
            op,
            found == wanted,
            "needs body argument #{position} to be {}, but it is {found}",
            scratch.at(wanted)
        );
    }
    check_yield(op, body)
}

fn check_initial<'a>(op: OpRef<'a>, initial: impl ExactSizeIterator<Item = ValueRef<'a>>) -> Verdict {
    same_types(op, "result", op.result_types(), "it starts with", initial.map(ValueRef::ty))
}

fn check_yield(op: OpRef<'_>, body: RegionRef<'_>) -> Verdict {
    let Some(last) = terminator(body) else { return Ok(()) };
    same_types(op, "result", op.result_types(), "its body yields", last.operand_types())
}
