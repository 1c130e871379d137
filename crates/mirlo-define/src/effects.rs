//! What an op does to memory.

use mirlo_core::registry::Trait;
use mirlo_core::{OpRef, TypeKind, Value, ValueRef};
use mirlo_spec::ast::{self, Field};

use crate::groups::{operands, results};
use crate::properties::{property, read};
use crate::schema::OpSchema;

/// One thing that an op does to memory: to what a value points at, or with `None` to any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// It reads.
    Read(Option<Value>),
    /// It writes.
    Write(Option<Value>),
    /// It allocates.
    Allocate(Option<Value>),
    /// It frees.
    Free(Option<Value>),
}

/// The effects of a verified op itself, or `None` if they are not known, and so could be any.
///
/// An op with [`Trait::RecursiveMemoryEffects`] also has those of the ops inside it. Tensors, vectors and scalars are
/// no memory, so reading or writing one is no effect.
pub fn effects(op: OpRef<'_>) -> Option<Vec<Effect>> {
    let declaration = OpSchema::of(op).map(OpSchema::declaration);
    if declaration.and_then(|op| op.effects_if).is_some_and(|index| read::flag(property(op, index)) != Some(true)) {
        return Some(Vec::new());
    }
    let Some(declared) = declaration.and_then(|op| op.effects.as_ref()) else {
        return (op.has_trait(Trait::NoMemoryEffect) || op.has_trait(Trait::RecursiveMemoryEffects)).then(Vec::new);
    };
    let mut effects = Vec::new();
    for &(effect, field) in declared {
        let (make, is_access): (fn(_) -> _, _) = match effect {
            ast::Effect::Read => (Effect::Read, true),
            ast::Effect::Write => (Effect::Write, true),
            ast::Effect::Allocate => (Effect::Allocate, false),
            ast::Effect::Free => (Effect::Free, false),
        };
        let on = |value: ValueRef<'_>| (!is_access || is_memory(value)).then(|| make(Some(value.id())));
        match field {
            Some(Field::Operand(group)) => effects.extend(operands(op, group).filter_map(on)),
            Some(Field::Result(group)) => effects.extend(results(op, group).filter_map(on)),
            _ => effects.push(make(None)),
        }
    }
    Some(effects)
}

fn is_memory(value: ValueRef<'_>) -> bool {
    matches!(value.ty().kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. } | TypeKind::Dialect { .. })
}
