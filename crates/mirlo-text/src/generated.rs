//! All that generated code names, so that it needs a single path. It is no part of the API.

pub use mirlo_core::registry::Dialect;
pub use mirlo_core::{
    Attr, AttrRef, Block, BlockRef, Builder, Ir, Name, NameRef, Op, OpRef, Region, RegionRef, Type, TypeRef, Value,
    ValueRef,
};
pub use mirlo_define::internal::*;
pub use mirlo_define::{Enumeration, Error, IntoValue, Parameters};

pub use crate::format::{DirectiveFunctions, ItemFunctions, NameArguments, NameResults, OpFunctions, SyntaxFits};
