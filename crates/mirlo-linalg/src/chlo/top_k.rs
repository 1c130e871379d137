//! `top_k`, as a stable sort and a slice.

use mirlo_core::{Op, Type, Value};
use mirlo_stablehlo::chlo;
use mirlo_stablehlo::stablehlo::{self as hlo, ComparisonDirection, ComparisonType};
use mirlo_transform::{Decline, Rewriter};

use super::{malformed, replace};
use crate::sizes::{self, Size, Sizes};
use crate::types::element_of;

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let view = chlo::TopKRef::of(rw.at(op)).ok_or_else(malformed)?;
    let (operand, k, element) = (view.operand().id(), view.k(), element_of(view.operand().ty()));
    let mut sizes = sizes::each(rw, operand)?;
    let axis = sizes.len().checked_sub(1).ok_or_else(malformed)?;
    let positions = Sizes::new(rw, &sizes)?.iota(rw, Type::I32, axis)?;

    let sort = hlo::sort(rw, &[operand, positions])?.set_dimension(rw, axis as i64)?.set_is_stable(rw, true)?;
    let (key, position) = (rw.tensor_type(&[], element)?, rw.tensor_type(&[], Type::I32)?);
    let comparator = sort.at(rw).region(0).id();
    let comparator = rw.block(comparator, [key, key, position, position]);
    rw.within(comparator, |rw| {
        let [left, right] = [0, 1].map(|index| rw.at(comparator).argument(index).id());
        let is_greater = hlo::compare(rw, left, right, ComparisonDirection::Gt)?;
        if rw.at(element).as_float().is_some() {
            is_greater.set_compare_type(rw, ComparisonType::Totalorder)?;
        }
        let is_greater = is_greater.result(rw);
        hlo::r#return(rw, &[is_greater])
    })?;

    sizes[axis] = Size::Static(k);
    let top = Sizes::new(rw, &sizes)?;
    let sorted: Vec<Value> = rw.at(Op::from(sort)).results().map(Value::from).collect();
    let results = sorted.into_iter().map(|all| top.corner(rw, all)).collect::<Result<Vec<_>, _>>()?;
    replace(rw, op, &results)
}
