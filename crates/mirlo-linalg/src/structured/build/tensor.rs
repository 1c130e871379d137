//! Converted tensors that remember what their elements mean.

use mirlo_core::{AttrKind, DYNAMIC, Op, OpRef, Type, Value};
use mirlo_dialects::{arith, tensor};
use mirlo_transform::{Decline, Rewriter};

use super::{Index, Operand, Result, cast, generic, identity, named, operands, require};
use crate::code::{Class, Number};
use crate::sparse::is_sparse;
use crate::types::{element_of, shape_of, signless};
use crate::{empty_tensor, scalar};

/// A ranked tensor of signless elements.
#[derive(Clone, Copy)]
pub(crate) struct Tensor {
    pub(crate) value: Value,
    /// The type of its elements as HLO has it.
    pub(crate) element: Type,
}

impl Tensor {
    /// What stands for a value of the source. Only a `generic` can read it, since it may be sparse.
    pub(crate) fn maybe_sparse(rw: &mut Rewriter<'_>, original: Value) -> Result<Self> {
        let ty = rw.at(original).ty();
        let element = shape_of(ty).map(|_| element_of(ty))?;
        check_element(rw, element)?;
        Ok(Self { value: rw.converted(original)?, element })
    }

    /// What stands for a value of the source, made dense.
    pub(crate) fn of(rw: &mut Rewriter<'_>, original: Value) -> Result<Self> {
        let tensor = Self::maybe_sparse(rw, original)?;
        if is_sparse(rw.at(tensor.value).ty()) { tensor.cast(rw, &tensor.shape(rw)) } else { Ok(tensor) }
    }

    /// The first `N` operands of an op.
    pub(crate) fn operands<const N: usize>(rw: &mut Rewriter<'_>, op: Op) -> Result<[Self; N]> {
        let all = Self::all(rw, operands(rw, op).into_iter().take(N))?;
        all.try_into().map_err(|_| Decline::because("it has too few operands"))
    }

    pub(crate) fn all(rw: &mut Rewriter<'_>, originals: impl IntoIterator<Item = Value>) -> Result<Vec<Self>> {
        originals.into_iter().map(|original| Self::of(rw, original)).collect()
    }

    /// A tensor that holds garbage.
    pub(crate) fn empty(rw: &mut Rewriter<'_>, sizes: &[Index], element: Type) -> Result<Self> {
        let (dynamic, shape) = Index::split(sizes);
        let ty = Self::ty(rw, &shape, element)?;
        Ok(Self { value: empty_tensor(rw, ty, &dynamic)?, element })
    }

    pub(crate) fn filled(rw: &mut Rewriter<'_>, sizes: &[Index], element: Type, scalar: Value) -> Result<Self> {
        let empty = Self::empty(rw, sizes, element)?;
        named(rw, "linalg.fill", &[scalar], empty, &[])
    }

    pub(crate) fn zeros(rw: &mut Rewriter<'_>, sizes: &[Index], element: Type) -> Result<Self> {
        let zero = scalar::number(rw, element, 0.0)?;
        Self::filled(rw, sizes, element, zero)
    }

    /// A tensor of rank 0.
    pub(crate) fn holding(rw: &mut Rewriter<'_>, scalar: Value, element: Type) -> Result<Self> {
        let ty = Self::ty(rw, &[], element)?;
        Ok(Self { value: tensor::from_elements(rw, &[scalar], ty)?.result(rw), element })
    }

    pub(crate) fn ty(rw: &mut Rewriter<'_>, shape: &[i64], element: Type) -> Result<Type> {
        check_element(rw, element)?;
        let element = signless(rw, element);
        Ok(rw.tensor_type(shape, element)?)
    }

    /// Another tensor with such elements.
    pub(crate) fn with(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn shape(self, rw: &Rewriter<'_>) -> Vec<i64> {
        rw.at(self.value).ty().shape().unwrap_or_default().to_vec()
    }

    pub(crate) fn rank(self, rw: &Rewriter<'_>) -> usize {
        rw.at(self.value).ty().shape().unwrap_or_default().len()
    }

    /// Whether its type tells that it has no elements.
    pub(crate) fn is_empty(self, rw: &Rewriter<'_>) -> bool {
        rw.at(self.value).ty().shape().unwrap_or_default().contains(&0)
    }

    pub(crate) fn size(self, rw: &mut Rewriter<'_>, axis: usize) -> Index {
        match rw.at(self.value).ty().shape().unwrap_or_default()[axis] {
            DYNAMIC => {
                let axis = Index::Known(axis as i64).value(rw);
                Index::Dynamic(rw.op("tensor.dim").operands([self.value, axis]).results([Type::INDEX]).value())
            }
            size => Index::Known(size),
        }
    }

    pub(crate) fn sizes(self, rw: &mut Rewriter<'_>) -> Vec<Index> {
        (0..self.rank(rw)).map(|axis| self.size(rw, axis)).collect()
    }

    /// The same tensor, with a type that tells more or less of its sizes.
    pub(crate) fn cast(self, rw: &mut Rewriter<'_>, shape: &[i64]) -> Result<Self> {
        let ty = Self::ty(rw, shape, self.element)?;
        Ok(self.with(cast(rw, self.value, ty)?))
    }

    pub(crate) fn get(self, rw: &mut Rewriter<'_>, at: &[Index]) -> Result<Value> {
        let at: Vec<Value> = at.iter().map(|index| index.value(rw)).collect();
        Ok(tensor::extract(rw, self.value, &at)?.result(rw))
    }

    pub(crate) fn set(self, rw: &mut Rewriter<'_>, at: &[Index], scalar: Value) -> Result<Self> {
        let at: Vec<Value> = at.iter().map(|index| index.value(rw)).collect();
        Ok(self.with(tensor::insert(rw, scalar, self.value, &at)?.result(rw)))
    }

    /// The element of a tensor of rank 0.
    pub(crate) fn item(self, rw: &mut Rewriter<'_>) -> Result<Value> {
        require!(self.rank(rw) == 0, "it takes {} in place of one element", rw.at(self.value).ty());
        let source = rw.at(self.value).defining_op().map(OpRef::id);
        match source.map(|source| scalar_constant(rw, source)).transpose()?.flatten() {
            Some(constant) => Ok(constant),
            None => self.get(rw, &[]),
        }
    }

    /// An integer element as an index, which is known if the tensor is a constant and the position is known.
    pub(crate) fn index(self, rw: &mut Rewriter<'_>, at: &[Index]) -> Result<Index> {
        if let Some(number) = self.known_integer(rw, at) {
            return Ok(Index::Known(number));
        }
        let integer = self.get(rw, at)?;
        Index::of(rw, integer, self.element)
    }

    /// The same for a list that has an entry for each axis.
    pub(crate) fn entry(self, rw: &mut Rewriter<'_>, axis: usize) -> Result<Index> {
        let has_it = matches!(self.shape(rw)[..], [length] if length == DYNAMIC || length > axis as i64);
        require!(has_it, "{} has no entry for dimension {axis}", rw.at(self.value).ty());
        self.index(rw, &[Index::Known(axis as i64)])
    }

    /// The sizes that this list holds, but those of `declared` where they are static.
    pub(crate) fn as_sizes(self, rw: &mut Rewriter<'_>, declared: &[i64]) -> Result<Vec<Index>> {
        declared.iter().enumerate().map(|(axis, &size)| Index::declared_or(size, || self.entry(rw, axis))).collect()
    }

    /// Applies a formula to each element, which gives one of the type `element`.
    pub(crate) fn map(
        self,
        rw: &mut Rewriter<'_>,
        element: Type,
        formula: impl for<'c> FnOnce(Number<'c>) -> Number<'c>,
    ) -> Result<Self> {
        let sizes = self.sizes(rw);
        let output = Self::empty(rw, &sizes, element)?;
        let mapped = generic(rw, &[Operand::whole(rw, self)], &[output], &identity(sizes.len()), |rw, x, _| {
            Ok(vec![scalar::compute(rw, |code| formula(code.value(x[0], self.element)))?])
        })?;
        Ok(mapped[0])
    }

    pub(crate) fn convert(self, rw: &mut Rewriter<'_>, element: Type) -> Result<Self> {
        if element == self.element { Ok(self) } else { self.map(rw, element, |x| x.convert(element)) }
    }

    fn known_integer(self, rw: &Rewriter<'_>, at: &[Index]) -> Option<i64> {
        let dense = rw.constant(self.value)?.as_dense()?;
        let offset = at.iter().zip(self.shape(rw)).try_fold(0_i64, |offset, (index, size)| {
            offset.checked_mul(size)?.checked_add(index.known().filter(|index| (0..size).contains(index))?)
        })?;
        let number = dense.integers()?.nth(if dense.is_splat() { 0 } else { offset as usize })?;
        let number = match Class::of(rw.at(self.element)) {
            Class::Unsigned => number & ((1 << dense.element_type().bit_width()?) - 1),
            _ => number,
        };
        Some(number.try_into().unwrap_or(i64::MAX))
    }
}

/// Builds the element of a constant of rank 0, if `op` is one that holds an integer or a float.
pub(super) fn scalar_constant(rw: &mut Rewriter<'_>, op: Op) -> Result<Option<Value>> {
    let constant = rw.at(op).results().next().and_then(|result| rw.constant(result.id()));
    let Some(dense) = constant.and_then(|constant| constant.as_dense()).filter(|dense| dense.len() == 1) else {
        return Ok(None);
    };
    let bits = dense.element_bytes(0).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    let (ty, class) = (dense.element_type().id(), Class::of(dense.element_type()));
    let ty = signless(rw, ty);
    let attr = match class {
        Class::Float => rw.intern_attr(AttrKind::Float { ty, bits })?,
        Class::Boolean | Class::Signed | Class::Unsigned => rw.integer_attr_from_bits(ty, &[bits as u64])?,
        Class::Complex | Class::Other => return Ok(None),
    };
    Ok(Some(arith::constant(rw, attr)?.result(rw)))
}

fn check_element(rw: &Rewriter<'_>, element: Type) -> Result {
    let is_plain = element == Type::INDEX || Class::of(rw.at(element)) != Class::Other;
    require!(is_plain, "there is no rule for elements of {}", rw.at(element));
    Ok(())
}
