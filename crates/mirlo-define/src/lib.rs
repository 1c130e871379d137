//! Turns the definition of a dialect into registry entries, and interprets its rules.
//!
//! ```
//! use mirlo_core::{Ir, Position, Registry, Type};
//!
//! let mut registry = Registry::new();
//! let toy = mirlo_define::load(&registry, "dialect toy\nop zero () -> (value: float)")?;
//! registry.add(toy);
//!
//! let mut ir = Ir::new(registry.into());
//! let body = ir.root().body().unwrap().id();
//! let zero = ir.builder(Position::End(body)).op("toy.zero").results([Type::F32]).value();
//! assert!(mirlo_verify::verify(ir.root()).is_ok());
//! ir.set_type(zero, Type::I32);
//! assert!(mirlo_verify::verify(ir.root()).is_err());
//! # Ok::<(), mirlo_define::DefinitionError>(())
//! ```
//!
//! A definition that is compiled in, by `mirlo-spec`'s generator, goes the same way. It can also name Rust hooks, and
//! has typed [views](View). `docs/dialects.md` describes the language.

mod build;
mod effects;
mod error;
mod groups;
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
mod hooks;
mod items;
mod properties;
mod rules;
#[expect(missing_debug_implementations, reason = "internal")]
mod schema;
mod signature;
mod verify;
mod view;

pub use effects::{Effect, effects};
pub use error::Error;
pub use hooks::Inputs;
pub use items::Parameters;
use mirlo_core::Registry;
use mirlo_core::registry::{Dialect, Knowledge};
pub use mirlo_spec::Error as DefinitionError;
pub use properties::Enumeration;
pub use view::{IntoValue, View};

/// What generated code and the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use mirlo_spec::ast::{Member, Role};

    pub use crate::build::{Parts, build, set_property};
    pub use crate::groups::{Side, only, operands, regions, results, successors};
    pub use crate::hooks::{
        DeriveType, Extend, ExtendOp, Hook, Infer, Relate, TestAttr, TestType, Upgrade, VerifyItem, VerifyOp,
        VerifyTensor, blame,
    };
    pub use crate::items::{as_attr, as_type, mnemonic_of};
    pub use crate::op_views;
    pub use crate::properties::{Given, Slot, declared, enum_bits, property, read};
    pub use crate::rules::{Solver, scalar};
    pub use crate::schema::{OpSchema, Schema};
    pub use crate::signature::Signature;
    pub use crate::view::{FromUnchecked, fits, is_like, view};
}

/// Loads a definition at run time. Enums that it takes from other dialects are looked up in `registry`.
///
/// # Errors
/// At the first mistake in it. Naming a Rust hook is one, as only a compiled definition can have those. So is
/// naming a dialect that `registry` has a definition of; one that is only outlined can be replaced.
pub fn load(registry: &Registry, definition: impl AsRef<[u8]>) -> Result<Dialect, DefinitionError> {
    let find = |name: &str| registry.dialect(name)?.extensions().get::<schema::Schema>();
    let schema = schema::Schema::load(definition.as_ref(), &find)?;
    let name = &schema.ast().name;
    // Other dialects rely on what its definition says.
    if registry.knowledge(name) == Knowledge::Defined {
        return Err(schema.ast().at.error(format_args!("the dialect '{name}' is defined already")));
    }
    Ok(schema.dialect())
}
