//! Which types become which.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use mirlo_core::{Ir, Type, TypeKind, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{Decline, Rewriter};

pub(super) type Types = SmallVec<[Type; 4]>;
pub(super) type Memo = FxHashMap<Type, Result<Types, Decline>>;

type Rule = dyn Fn(&mut TypeContext<'_>, Type) -> Option<Types> + Send + Sync;
type Materialization = dyn Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Result<Vec<Value>, Decline> + Send + Sync;

/// The rules by which a [`Conversion`](crate::Conversion) changes types.
///
/// The first rule that answers for a type counts. If none does, the type keeps its form, and its elements, members,
/// inputs and results are converted. So one rule for `ui8` also serves `tensor<4xui8>` and `(ui8) -> ()`.
///
/// ```
/// use mirlo_core::Signedness;
///
/// let signless = mirlo_transform::TypeConverter::new().rule(|types, ty| match types.at(ty).as_integer()? {
///     (_, Signedness::Signless) => None,
///     (width, _) => types.integer_type(width).ok(),
/// });
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
    pub(super) materializations: Vec<Arc<Materialization>>,
}

impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule that gives another type, or `None` for a type that is not its business. It is asked once for each.
    pub fn rule(mut self, rule: impl Fn(&mut TypeContext<'_>, Type) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(move |context, ty| rule(context, ty).map(|ty| smallvec![ty])));
        self
    }

    /// Adds a rule that gives any number of types: the members of a tuple, say, or none for a token.
    pub fn split(
        mut self,
        rule: impl Fn(&mut TypeContext<'_>, Type) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        self.rules.push(Arc::new(move |context, ty| rule(context, ty).map(Types::from)));
        self
    }

    /// Adds a way to make values of the given types from the given values, in either direction.
    ///
    /// It is asked at the end, wherever a converted op and one that stays still meet. If every way declines, a
    /// `builtin.unrealized_conversion_cast` stays there.
    pub fn materialize(
        mut self,
        build: impl Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Result<Vec<Value>, Decline> + Send + Sync + 'static,
    ) -> Self {
        self.materializations.push(Arc::new(build));
        self
    }

    /// What several types become, each any number. In a pattern, ask the [`Rewriter`], which remembers.
    ///
    /// # Errors
    /// If a type cannot hold what its parts convert to.
    pub fn convert_all(&self, ir: &mut Ir, types: &[Type]) -> Result<Vec<Type>, Decline> {
        TypeContext { ir, converter: self, memo: &mut Memo::default() }.convert_all(types)
    }
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}

/// What a rule of a [`TypeConverter`] works with. It dereferences to the [`Ir`], to read and to make types.
pub struct TypeContext<'a> {
    pub(super) ir: &'a mut Ir,
    pub(super) converter: &'a TypeConverter,
    pub(super) memo: &'a mut Memo,
}

impl TypeContext<'_> {
    /// Converts a part of the rule's type.
    ///
    /// # Errors
    /// If that does not give exactly one type.
    pub fn convert(&mut self, ty: Type) -> Result<Type, Decline> {
        match self.expand(ty)?[..] {
            [one] => Ok(one),
            ref all => Err(Decline::because(format!("{} converts to {} types, not to one", self.at(ty), all.len()))),
        }
    }

    /// Converts several types, each to any number.
    ///
    /// # Errors
    /// If a type cannot hold what its parts convert to.
    pub fn convert_all(&mut self, types: &[Type]) -> Result<Vec<Type>, Decline> {
        let mut converted = Vec::with_capacity(types.len());
        for &ty in types {
            converted.extend(self.expand(ty)?);
        }
        Ok(converted)
    }

    pub(super) fn expand(&mut self, ty: Type) -> Result<Types, Decline> {
        if let Some(known) = self.memo.get(&ty) {
            return known.clone();
        }
        let converter = self.converter;
        let converted = match converter.rules.iter().find_map(|rule| rule(self, ty)) {
            Some(types) => Ok(types),
            None => self.convert_parts(ty).map(|ty| smallvec![ty]),
        };
        self.memo.insert(ty, converted.clone());
        converted
    }

    fn convert_parts(&mut self, ty: Type) -> Result<Type, Decline> {
        Ok(match self.ir.at(ty).kind() {
            TypeKind::Complex(part) => {
                let part = self.convert(part)?;
                self.intern_type(TypeKind::Complex(part))?
            }
            TypeKind::Tuple(members) => {
                let members = self.convert_all(&Types::from(members))?;
                self.intern_type(TypeKind::Tuple(&members))?
            }
            TypeKind::Function { inputs, results } => {
                let (inputs, results) = (Types::from(inputs), Types::from(results));
                let (inputs, results) = (self.convert_all(&inputs)?, self.convert_all(&results)?);
                self.function_type(&inputs, &results)?
            }
            _ => match self.at(ty).element_type().map(Type::from) {
                Some(element) => {
                    let element = self.convert(element)?;
                    self.with_element_type(ty, element)?
                }
                None => ty,
            },
        })
    }
}

impl Deref for TypeContext<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for TypeContext<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

impl fmt::Debug for TypeContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeContext").field("converter", self.converter).finish_non_exhaustive()
    }
}
