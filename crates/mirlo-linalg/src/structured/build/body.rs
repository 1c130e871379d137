//! The regions that take single elements, as scalar code.

use mirlo_core::{Block, Mapping, Op, OpRef, Type, TypeKind, TypeRef, Value};
use mirlo_transform::{Decline, Rewriter};
use rustc_hash::FxHashMap;

use super::tensor::scalar_constant;
use super::{Result, Tensor, as_original, operands, require, results};
use crate::scalar;
use crate::types::element_of;

/// A region of `reduce`, `sort` or their kin, which takes and returns tensors of rank 0.
pub(crate) struct Body {
    block: Block,
    terminator: Op,
    /// The HLO types of the elements that it takes.
    pub(crate) parameters: Vec<Type>,
}

impl Body {
    pub(crate) fn of(rw: &Rewriter<'_>, op: Op, region: usize) -> Result<Self> {
        let terminator = rw.at(op).regions().nth(region).and_then(|region| region.entry()?.last_op());
        let (terminator, block) =
            terminator.and_then(|last| Some((last, last.block()?))).ok_or(Decline::because("its region is empty"))?;
        let parameters = block.arguments().map(|argument| argument.ty());
        for ty in parameters.clone().chain(terminator.operand_types()) {
            require!(is_single(ty), "its region works on {ty}, not on single elements");
        }
        Ok(Self { block: block.id(), terminator: terminator.id(), parameters: parameters.map(element_of).collect() })
    }

    /// Builds at the cursor what the region does to these scalars. The region stays as it is.
    ///
    /// An op without a scalar rule, such as a call, is copied with tensors around its operands, and lowered in turn.
    pub(crate) fn call(&self, rw: &mut Rewriter<'_>, arguments: &[Value]) -> Result<Vec<Value>> {
        let scalars = rw.at(self.block).arguments().map(Value::from).zip(arguments.iter().copied()).collect();
        let mut values = Values { scalars, copies: Mapping::default() };
        let ops: Vec<Op> = rw.at(self.block).ops().map(OpRef::id).filter(|&op| op != self.terminator).collect();
        let outer = rw.location();
        for op in ops {
            let location = rw.at(op).location().id();
            rw.locate_at(location);
            match values.compute(rw, op)? {
                Some(scalar) => _ = values.scalars.insert(results(rw, op)[0], scalar),
                None => values.copy(rw, op)?,
            }
        }
        rw.locate_at(outer);
        operands(rw, self.terminator).into_iter().map(|value| values.scalar(rw, value)).collect()
    }
}

/// What stands for the values of a region, and for those from outside that it uses.
struct Values {
    scalars: FxHashMap<Value, Value>,
    copies: Mapping,
}

impl Values {
    /// Builds an op as scalar code, if that can be done.
    fn compute(&mut self, rw: &mut Rewriter<'_>, op: Op) -> Result<Option<Value>> {
        let at = rw.at(op);
        if at.results().len() != 1 || !at.operand_types().chain(at.result_types()).all(is_single) {
            return Ok(None);
        }
        let keeps = ["stablehlo.broadcast_in_dim", "stablehlo.reshape", "mhlo.broadcast_in_dim", "mhlo.reshape"];
        let is_identity = keeps.iter().any(|&name| at.name() == name);
        let scalars: Vec<Value> = operands(rw, op).into_iter().map(|it| self.scalar(rw, it)).collect::<Result<_>>()?;
        match scalars[..] {
            [] => scalar_constant(rw, op),
            [same] if is_identity => Ok(Some(same)),
            _ => scalar::of_op(rw, op, &scalars),
        }
    }

    fn copy(&mut self, rw: &mut Rewriter<'_>, op: Op) -> Result {
        let used: Vec<Value> = rw.at(op).walk().flat_map(OpRef::operands).map(Value::from).collect();
        for value in used {
            if let (Some(&scalar), None) = (self.scalars.get(&value), self.copies.value(value)) {
                let (ty, element) = (rw.at(value).ty().id(), element_of(rw.at(value).ty()));
                let tensor = Tensor::holding(rw, scalar, element)?;
                self.copies.map_value(value, as_original(rw, &[tensor.value], ty));
            }
        }
        let copy = rw.clone_op(op, &mut self.copies);
        rw.insert(copy);
        Ok(())
    }

    fn scalar(&mut self, rw: &mut Rewriter<'_>, value: Value) -> Result<Value> {
        if let Some(&scalar) = self.scalars.get(&value) {
            return Ok(scalar);
        }
        let scalar = Tensor::of(rw, self.copies.value(value).unwrap_or(value))?.item(rw)?;
        self.scalars.insert(value, scalar);
        Ok(scalar)
    }
}

fn is_single(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Tensor { shape: [], .. })
}
