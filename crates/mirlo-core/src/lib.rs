//! MLIR's data model: operations, blocks, regions and values, with interned types, attributes and locations.
//!
//! ```
//! use mirlo_core::{Ir, Position, Type};
//!
//! let mut ir = Ir::default(); // an empty `builtin.module`
//! let body = ir.root().body().unwrap().id();
//! let answer = ir.integer_attr(Type::I32, 42)?;
//!
//! let mut builder = ir.builder(Position::End(body));
//! let old = builder.op("toy.input").results([Type::I32]).value();
//! let new = builder.op("toy.constant").property("value", answer).results([Type::I32]).value();
//! let print = builder.op("toy.print").operands([old]).build();
//!
//! let input = ir.at(old).defining_op().unwrap().id();
//! assert!(ir.erase_op(input).is_err()); // it is still used
//! ir.replace_op(input, &[new])?;
//! assert_eq!(ir.at(print).operand(0).defining_op().unwrap().name(), "toy.constant");
//! # Ok::<(), mirlo_core::Error>(())
//! ```
//!
//! An [`Ir`] owns everything. [`Op`], [`Value`], [`Type`] and the other *handles* are small `Copy` keys into it.
//! [`Ir::at`] pairs a handle with a borrow, such as an [`OpRef`], for reading; changes are methods of `Ir`.
//!
//! # Errors and panics
//!
//! What depends on the IR's contents is an [`Error`], and leaves the IR as it was: erasing something that is still
//! used, asking for a type that cannot exist, passing a [limit](limits). A bug of the caller panics and names the
//! cause: a handle to something erased, an index out of range, moving an op into itself.
//!
//! A handle belongs to the `Ir` that made it and to that one's clones. Passing it to another is a bug that is not
//! always caught; use an [`Importer`] to carry things over.

mod affine;
mod arena;
mod attrs;
mod blob;
mod builder;
mod compare;
mod copy;
mod display;
mod edit;
mod error;
mod handle;
mod interner;
mod ir;
pub mod limits;
mod payload;
mod pool;
pub mod registry;
mod resource;
mod symbols;
mod types;
mod undecoded;
mod uses;
mod walk;

pub use affine::{AffineExpr, AffineExprKind, AffineExprRef, AffineMap, AffineOp, Constraint, IntegerSet};
pub use attrs::{
    Attr, AttrKind, AttrRef, Dense, Dictionary, DictionaryRef, DistinctId, Element, FileRange, Integer, Location,
    LocationKind, LocationRef, Name, NameRef, NamedAttr,
};
pub use blob::{Blob, Buffer};
pub use builder::{Builder, OpBuilder};
pub use compare::Locations;
pub use copy::{Importer, Mapping};
pub use display::Escaped;
pub use edit::{BlockPosition, Change, NewOp, Position};
pub use error::{Error, ErrorKind};
pub use handle::{Block, Handle, Op, Region, SideTable, Value};
pub use interner::{Item, OpName, OpNameRef};
pub use ir::{BlockRef, Ir, OpRef, RegionRef, Use, ValueKind, ValueRef};
pub use payload::{Embedded, Payload};
pub use registry::Registry;
pub use resource::{Resource, ResourceOwner, ResourceRef, ResourceValue};
pub use symbols::{SymbolTables, Visibility};
pub use types::{DYNAMIC, FloatKind, FloatValue, Signedness, Type, TypeKind, TypeRef};
pub use undecoded::{Undecoded, UndecodedKind};
pub use walk::{Flow, Order, Walk};

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::copy::{Graft, Skeleton};
    pub use crate::display::Spelling;
}
