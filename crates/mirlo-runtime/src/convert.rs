//! From MLIR's types to a runtime's.

use std::fmt;
use std::sync::Arc;

use mirlo_core::{Payload, Type, TypeKind, TypeRef, limits};

use crate::{Array, ElementType, RuntimeType, Signature};

type Conversion = dyn Fn(&TypeConverter, TypeRef<'_>) -> Option<RuntimeType> + Send + Sync;

/// Converts types: by the built-in rules, and where those do not apply, by yours.
#[derive(Clone, Default)]
#[must_use]
pub struct TypeConverter {
    conversions: Vec<Arc<Conversion>>,
}

/// A side of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// What it takes.
    Input,
    /// What it gives.
    Result,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Input { "input" } else { "result" })
    }
}

/// Why a type has no [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignatureError {
    /// No rule converts an input or a result. The first such one is named, inputs before results.
    #[error("can't convert {side} #{index} type {ty} to the run time type")]
    #[non_exhaustive]
    Unconvertible {
        /// Which of the two it is.
        side: Side,
        /// Its number, counting from 0.
        index: usize,
        /// Its whole type, even if only a part of that is at fault.
        ty: String,
    },
    /// The type is not that of a function.
    #[error("{ty} is not the type of a function")]
    #[non_exhaustive]
    NotAFunction {
        /// The type.
        ty: String,
    },
    /// Written out, with nothing shared, it would pass its [limit](limits::RUNTIME_TYPE_PARTS).
    #[error("the signature has more parts than the limit of {}", limits::RUNTIME_TYPE_PARTS)]
    TooLarge,
}

impl TypeConverter {
    /// A converter with the built-in rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a conversion, which gives `None` for a type that it does not know. It is tried after the built-in rules
    /// and those added before it, and inside tuples and async values too. It gets the converter, for the type's parts.
    pub fn rule(
        mut self,
        conversion: impl Fn(&Self, TypeRef<'_>) -> Option<RuntimeType> + Send + Sync + 'static,
    ) -> Self {
        self.conversions.push(Arc::new(conversion));
        self
    }

    /// Converts one type, if a rule applies and it is within the [limit](limits::RUNTIME_TYPE_PARTS).
    ///
    /// `!async.value` needs the async dialect to be defined in the registry, as it is in mirlo's default one.
    pub fn convert(&self, ty: TypeRef<'_>) -> Option<RuntimeType> {
        self.within(ty, &mut { limits::RUNTIME_TYPE_PARTS })
    }

    /// Converts the type of a function.
    ///
    /// # Errors
    /// If `ty` is none, or an input or a result cannot be converted.
    pub fn signature(&self, ty: TypeRef<'_>) -> Result<Signature, SignatureError> {
        let (inputs, results) = ty.as_function().ok_or_else(|| SignatureError::NotAFunction { ty: ty.to_string() })?;
        let mut budget = limits::RUNTIME_TYPE_PARTS;
        let mut all = |side: Side, types: &[Type]| {
            let each = types.iter().map(|&part| ty.ir().at(part)).enumerate().map(|(index, ty)| {
                match self.within(ty, &mut budget) {
                    Some(converted) => Ok(converted),
                    None if budget == 0 => Err(SignatureError::TooLarge),
                    None => Err(SignatureError::Unconvertible { side, index, ty: ty.to_string() }),
                }
            });
            each.collect::<Result<Vec<_>, _>>()
        };
        Ok(Signature::new(all(Side::Input, inputs)?, all(Side::Result, results)?))
    }

    /// Tuples share their members in MLIR and not here, so the parts are counted.
    fn within(&self, ty: TypeRef<'_>, budget: &mut usize) -> Option<RuntimeType> {
        *budget = budget.saturating_sub(1 + ty.shape().map_or(0, <[i64]>::len));
        let own = || self.conversions.iter().find_map(|conversion| conversion(self, ty));
        match *budget {
            0 => None,
            _ => self.built_in(ty, budget).or_else(|| (*budget > 0).then(own)?),
        }
    }

    fn built_in(&self, ty: TypeRef<'_>, budget: &mut usize) -> Option<RuntimeType> {
        let (ir, element) = (ty.ir(), || ElementType::of(ty.element_type()?));
        let array = |shape: &[i64]| Some(Array::new(element()?, shape.iter().map(|&size| u64::try_from(size).ok())));
        Some(match ty.kind() {
            TypeKind::Tensor { shape, .. } => RuntimeType::Tensor(array(shape)?),
            TypeKind::MemRef { shape, .. } => RuntimeType::MemRef(array(shape)?),
            TypeKind::UnrankedTensor { .. } => RuntimeType::UnrankedTensor(element()?),
            TypeKind::UnrankedMemRef { .. } => RuntimeType::UnrankedMemRef(element()?),
            TypeKind::Tuple(members) => RuntimeType::Tuple(
                members.iter().map(|&member| self.within(ir.at(member), budget)).collect::<Option<_>>()?,
            ),
            TypeKind::Dialect { .. } => match name_and_parameter(ty)? {
                (b"async", b"token", None) => RuntimeType::AsyncToken,
                (b"async", b"value", Some(value)) => RuntimeType::AsyncValue(self.within(value, budget)?.into()),
                (b"rt", b"kernel_context", None) => RuntimeType::KernelContext,
                (b"stablehlo", b"token", None) => RuntimeType::Token,
                _ => return None,
            },
            _ => RuntimeType::Scalar(ElementType::of(ty)?),
        })
    }
}

/// A dialect's name, a mnemonic, and the type that is the only parameter, if there is one.
type Named<'a> = (&'a [u8], &'a [u8], Option<TypeRef<'a>>);

fn name_and_parameter(ty: TypeRef<'_>) -> Option<Named<'_>> {
    let (ir, (dialect, payload)) = (ty.ir(), ty.ir().payload(ty.id())?);
    let (mnemonic, parameter) = match payload {
        Payload::Text { text, .. } => (text, None),
        Payload::Parameters { mnemonic, parameters: [] } => (ir.at(mnemonic).as_bytes(), None),
        Payload::Parameters { mnemonic, parameters: &[only] } => {
            (ir.at(mnemonic).as_bytes(), Some(ir.at(only?).as_type()?))
        }
        _ => return None,
    };
    Some((dialect.as_bytes(), mnemonic, parameter))
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TypeConverter({} conversions of its own)", self.conversions.len())
    }
}
