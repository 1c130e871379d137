//! Formulas, written as in `(x * x + 1.0).sqrt()`, that build ops as they are evaluated.
//!
//! The operators mean what HLO's ops mean. One formula gives either scalar code, in which each operator becomes what
//! its [rule](crate::scalar) says, or StableHLO ops on whole tensors.

mod number;
mod tensors;

use std::cell::{RefCell, RefMut};

use mirlo_core::{Attr, Builder, Signedness, Type, TypeKind, TypeRef, Value};
use mirlo_transform::Decline;
use smallvec::SmallVec;

pub(crate) use self::number::Number;
use self::tensors::Model;
use crate::types::signless;

/// Where a formula builds its ops.
///
/// An operator cannot fail. The first fault is kept until the formula ends, and what was built is then of no use.
pub(crate) struct Code<'c> {
    builder: RefCell<Builder<'c>>,
    /// There is one for tensors, and none for scalars.
    model: Option<Model>,
    fault: RefCell<Option<Decline>>,
    constants: RefCell<SmallVec<[(Attr, Value); 8]>>,
}

/// The kinds of element for which rules differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Boolean,
    Signed,
    Unsigned,
    Float,
    Complex,
    Other,
}

impl Class {
    pub(crate) fn of(element: TypeRef<'_>) -> Self {
        match element.kind() {
            TypeKind::Integer { width: 1, .. } => Self::Boolean,
            TypeKind::Integer { signedness: Signedness::Unsigned, .. } => Self::Unsigned,
            TypeKind::Integer { .. } => Self::Signed,
            TypeKind::Float(_) => Self::Float,
            TypeKind::Complex(_) => Self::Complex,
            _ => Self::Other,
        }
    }
}

/// The bits of an element, with both parts of a complex one.
pub(crate) fn width_of(element: TypeRef<'_>) -> Option<u32> {
    match element.kind() {
        TypeKind::Complex(part) => Some(2 * element.ir().at(part).bit_width()?),
        _ => element.bit_width(),
    }
}

/// Builds a formula as scalar code.
pub(crate) fn compute(
    builder: &mut Builder<'_>,
    formula: impl for<'c> FnOnce(&'c Code<'c>) -> Number<'c>,
) -> Result<Value, Decline> {
    evaluate(builder, None, formula)
}

/// Builds a formula as StableHLO ops on tensors that all have the shape of `model`.
pub(crate) fn compute_tensor(
    builder: &mut Builder<'_>,
    model: Value,
    formula: impl for<'c> FnOnce(&'c Code<'c>) -> Number<'c>,
) -> Result<Value, Decline> {
    evaluate(builder, Some(Model::new(builder, model)?), formula)
}

fn evaluate(
    builder: &mut Builder<'_>,
    model: Option<Model>,
    formula: impl for<'c> FnOnce(&'c Code<'c>) -> Number<'c>,
) -> Result<Value, Decline> {
    let (position, location) = (builder.position(), builder.location());
    let mut own = builder.builder(position);
    own.locate_at(location);
    let code = Code { builder: RefCell::new(own), model, fault: RefCell::default(), constants: RefCell::default() };
    let value = formula(&code).value();
    let (position, fault) = (code.builder().position(), code.fault.take());
    builder.move_to(position);
    fault.map_or(Ok(value), Err)
}

impl<'c> Code<'c> {
    pub(crate) fn is_scalar(&self) -> bool {
        self.model.is_none()
    }

    /// A value that exists. `element` is its type as HLO has it, which tells whether it is unsigned.
    pub(crate) fn value(&'c self, value: Value, element: Type) -> Number<'c> {
        Number::new(self, value, element)
    }

    /// A constant of any type. For an integer, it is cut to the width.
    pub(crate) fn number(&'c self, element: Type, number: f64) -> Number<'c> {
        let (class, part) = (self.class(element), self.part(element));
        match class {
            Class::Float => {
                let attr = self.builder().float_attr(element, number);
                self.constant(element, self.checked(attr).unwrap_or(Attr::FALSE))
            }
            Class::Complex => self.number(part, number).complex(self.number(part, 0.0)),
            _ => self.integer(element, number as i128),
        }
    }

    /// An integer constant with the low bits of `bits`.
    pub(crate) fn integer(&'c self, element: Type, bits: i128) -> Number<'c> {
        let ty = self.stored(element);
        let attr = self.builder().integer_attr_from_bits(ty, &[bits as u64, (bits >> 64) as u64]);
        self.constant(element, self.checked(attr).unwrap_or(Attr::FALSE))
    }

    /// A constant from a float or an integer attribute.
    pub(crate) fn constant(&'c self, element: Type, attr: Attr) -> Number<'c> {
        let known = self.constants.borrow().iter().find(|(known, _)| *known == attr).map(|&(_, value)| value);
        let value = known.unwrap_or_else(|| {
            let splat = self.model.as_ref().map(|model| model.splat(&mut self.builder(), element, attr));
            let scalar = || self.op_with("arith.constant", &[], &[("value", attr)], element).value();
            let value = splat.and_then(|splat| self.checked(splat)).unwrap_or_else(scalar);
            self.constants.borrow_mut().push((attr, value));
            value
        });
        self.value(value, element)
    }

    /// Builds the op of this name, with one result.
    pub(crate) fn op(&'c self, name: &str, operands: &[Number<'c>], element: Type) -> Number<'c> {
        self.op_with(name, operands, &[], element)
    }

    /// The same, with properties.
    pub(crate) fn op_with(
        &'c self,
        name: &str,
        operands: &[Number<'c>],
        properties: &[(&str, Attr)],
        element: Type,
    ) -> Number<'c> {
        let ty = self.model.as_ref().map(|model| model.ty(&mut self.builder(), element));
        let ty = ty.and_then(|ty| self.checked(ty)).unwrap_or_else(|| self.stored(element));
        let mut builder = self.builder();
        let op = builder.op(name).operands(operands.iter().map(|operand| operand.value())).results([ty]);
        self.value(properties.iter().fold(op, |op, &(name, value)| op.property(name, value)).value(), element)
    }

    /// The type that such elements have in the ops that are built.
    pub(crate) fn stored(&self, element: Type) -> Type {
        if self.is_scalar() { signless(&mut self.builder(), element) } else { element }
    }

    pub(crate) fn class(&self, element: Type) -> Class {
        Class::of(self.builder().at(element))
    }

    /// The type of the parts of a complex number. Any other is its own.
    pub(crate) fn part(&self, element: Type) -> Type {
        if let TypeKind::Complex(part) = self.builder().at(element).kind() { part } else { element }
    }

    pub(crate) fn width(&self, element: Type) -> u32 {
        width_of(self.builder().at(element)).unwrap_or(1)
    }

    pub(crate) fn integer_type(&self, width: u32) -> Type {
        self.intern(TypeKind::Integer { width, signedness: Signedness::Signless })
    }

    pub(crate) fn unsigned_type(&self, width: u32) -> Type {
        self.intern(TypeKind::Integer { width, signedness: Signedness::Unsigned })
    }

    pub(crate) fn intern(&self, kind: TypeKind<'_>) -> Type {
        let ty = self.builder().intern_type(kind);
        self.checked(ty).unwrap_or(Type::I1)
    }

    /// Must be given back before the next operator.
    pub(crate) fn builder(&self) -> RefMut<'_, Builder<'c>> {
        self.builder.borrow_mut()
    }

    /// Notes the fault, if there is one.
    pub(crate) fn checked<T>(&self, outcome: Result<T, impl Into<Decline>>) -> Option<T> {
        outcome.map_err(|fault| _ = self.fault.borrow_mut().get_or_insert(fault.into())).ok()
    }
}
