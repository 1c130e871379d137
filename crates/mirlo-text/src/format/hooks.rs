//! The hooks of a definition that concern syntax, as generated code hands them over.

use mirlo_core::{OpRef, RegionRef};
use mirlo_define::Parameters;

use super::{Fields, ItemState, Result, Targets};
use crate::syntax::{Namer, OpState, Parser, Printer};

/// `syntax` of an op.
pub struct OpFunctions(pub fn(&mut Parser<'_>, &mut OpState) -> Result, pub fn(&mut Printer<'_>, OpRef<'_>));

/// `syntax_if`
pub struct SyntaxFits(pub fn(OpRef<'_>) -> bool);

/// `syntax` of a type or an attribute.
pub struct ItemFunctions(pub fn(&mut Parser<'_>, &mut ItemState) -> Result, pub fn(&mut Printer<'_>, Parameters<'_>));

/// `custom<...>` in a format.
pub struct DirectiveFunctions(
    pub fn(&mut Parser<'_>, &mut Targets<'_>) -> Result,
    pub fn(&mut Printer<'_>, &Fields<'_>),
);

/// `names`
pub struct NameResults(pub fn(&mut Namer<'_>, OpRef<'_>));

/// `argument_names`
pub struct NameArguments(pub fn(&mut Namer<'_>, RegionRef<'_>));
