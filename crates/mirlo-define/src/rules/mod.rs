//! Rules for types and attributes, and the type variables that they share.
//!
//! The first type that meets a variable sets it, and later ones must be the same. So one set of rules both checks an
//! op and tells the types that its text or its builder leaves out.

mod attrs;
mod describe;
mod types;

use mirlo_core::{Attr, Ir, NamedAttr, Type};
use mirlo_spec::ast::{Declaration, Field, Group, Kind, MOST_VARIABLES, TypeRule};

pub use self::types::scalar;
use crate::Error;
use crate::hooks::{Infer, Inputs};
use crate::schema::Schema;

/// The rules of one op, type or attribute, with the values that its variables have so far.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "internal")]
pub struct Solver<'a> {
    schema: &'a Schema,
    owner: &'a Declaration,
    variables: [Option<Type>; MOST_VARIABLES],
}

impl<'a> Solver<'a> {
    /// A solver that knows nothing yet.
    #[inline]
    pub fn new(schema: &'a Schema, owner: &'a Declaration) -> Self {
        Self { schema, owner, variables: [None; MOST_VARIABLES] }
    }

    /// The type of a variable, or its rule if it has none yet.
    pub fn variable(&self, index: usize) -> Result<Type, &'a TypeRule> {
        self.variables[index].ok_or(&self.owner.variables[index].rule)
    }

    /// Checks a property or a parameter, which may be absent, and learns from it.
    #[inline]
    pub fn property(&mut self, ir: &Ir, index: usize, attr: Option<Attr>) -> Result<(), Error> {
        let (property, before) = (&self.owner.properties[index], *self);
        match attr {
            Some(attr) if self.attr_fits(&property.rule, ir.at(attr)) => Ok(()),
            None if property.is_optional() => Ok(()),
            _ => Err(before.bad_property(ir, index, attr)),
        }
    }

    /// Checks the type of an operand or a result, and learns from it. Those of derived groups must come last.
    #[inline]
    pub fn value(&mut self, ir: &Ir, field: Field, ty: Type) -> Result<(), Error> {
        let before = *self;
        if self.type_fits(&self.group(field).rule, ir.at(ty)) { Ok(()) } else { Err(before.bad_value(ir, field, ty)) }
    }

    /// Checks the type that follows an attribute, or that none does.
    pub(crate) fn own_type(&mut self, ir: &Ir, ty: Option<Type>) -> Result<(), Error> {
        let before = *self;
        match (&self.owner.own_type, ty) {
            (None, None) => Ok(()),
            (None, Some(ty)) => Err(Error::new(format_args!("takes no type, but has {}", ir.at(ty)))),
            (Some(rule), _) if self.type_fits(rule, ir.at(ty.unwrap_or(Type::NONE))) => Ok(()),
            (Some(rule), _) => {
                Err(Error::new(format_args!("needs ':' and {} after it", before.describe_type(ir, rule))))
            }
        }
    }

    /// The one type that the operands or results of a group can have, given what is known.
    #[inline]
    pub fn infer(&mut self, ir: &mut Ir, field: Field) -> Result<Type, Error> {
        let group = self.group(field);
        self.build(ir, &group.rule).ok_or_else(|| {
            Error::new(format_args!(
                "has no type for '{}', which must be {}",
                group.name,
                self.describe_type(ir, &group.rule)
            ))
        })
    }

    /// The types of all results, if the op has a hook to tell them.
    pub fn infer_by_hook(
        &self,
        ir: &mut Ir,
        operand_types: &[Type],
        properties: &[NamedAttr],
    ) -> Option<Result<Vec<Type>, Error>> {
        Some(self.schema.hook::<Infer>(self.owner.infer?).0(ir, &Inputs { operand_types, properties }))
    }

    #[inline]
    fn group(&self, field: Field) -> &'a Group {
        match field {
            Field::Operand(index) => &self.owner.operands[index],
            Field::Result(index) => &self.owner.results[index],
            _ => unreachable!("only operands and results have types"),
        }
    }

    #[cold]
    fn bad_property(&self, ir: &Ir, index: usize, attr: Option<Attr>) -> Error {
        let (property, noun) =
            (&self.owner.properties[index], if self.owner.kind == Kind::Op { "property" } else { "parameter" });
        let wanted = format!("needs the {noun} '{}' to be {}", property.name, self.describe_attr(ir, &property.rule));
        match attr {
            Some(attr) => Error::new(format_args!("{wanted}, but it is {}", ir.at(attr))),
            None => Error::new(format_args!("{wanted}, but it is missing")),
        }
    }

    #[cold]
    fn bad_value(&self, ir: &Ir, field: Field, ty: Type) -> Error {
        let (group, noun) = (self.group(field), if let Field::Operand(_) = field { "operand" } else { "result" });
        let wanted = self.describe_type(ir, &group.rule);
        Error::new(format_args!("needs the {noun} '{}' to be {wanted}, but it is {}", group.name, ir.at(ty)))
    }

    /// Whether any of `options` holds. One that does not leaves no variable set.
    fn either<T>(&mut self, options: &[T], mut holds: impl FnMut(&mut Self, &T) -> bool) -> bool {
        let before = self.variables;
        options.iter().any(|option| {
            self.variables = before;
            holds(self, option)
        })
    }
}
