//! SPIR-V: any valid module in, IR that can be edited, and the same module out.
//!
//! This moves all of a shader's descriptors up by one set:
//!
//! ```
//! use mirlo_spirv::{Binary, Binding, ModuleRef};
//!
//! let mut registry = mirlo_core::Registry::new();
//! mirlo_spirv::register(&mut registry);
//! # let bytes = std::fs::read("../../tests/spirv/textured.spv")?;
//! let mut ir = mirlo_spirv::read(registry.into(), &Binary::from_bytes(&bytes)?)?;
//!
//! let shader = ModuleRef::of(ir.root()).unwrap();
//! let descriptors: Vec<_> = shader.descriptors().map(|each| (each.variable.id(), each.binding)).collect();
//! for (variable, old) in descriptors {
//!     Binding { set: old.set + 1, ..old }.assign(&mut ir, variable)?;
//! }
//! let words: Vec<u32> = mirlo_spirv::write(ir.root())?;
//! # let again = mirlo_spirv::read(ir.registry().clone(), &Binary::from_words(&words)?)?;
//! # assert!(ModuleRef::of(again.root()).unwrap().descriptors().map(|each| each.binding.set).eq([1, 2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read`] gives the *faithful form*, which has an op for each instruction and loses nothing. [`to_upstream_form`] turns
//! that into the *upstream form*, which MLIR 22 reads, and [`write()`] takes either. `docs/spirv.md` describes both.
//! [`Binary`] lists the instructions of a file without building any IR.

mod binary;
mod dialect;
mod error;
mod grammar;
mod read;
mod strip;
mod syntax;
#[cfg(test)]
mod tests;
mod upstream;
mod view;
mod write;

use mirlo_core::Registry;

pub use binary::{Binary, Generator, Instruction, Version, is_spirv};
pub use dialect::dialect;
pub use error::ReadError;
pub use read::read;
pub use strip::strip_debug_info;
pub use upstream::to_upstream_form;
pub use view::{Binding, Descriptor, EntryPoint, Enumerant, ModuleRef, declare_capability};
pub use write::write;

/// Adds the `spirv` dialect to `registry`, in place of its outline. It is loaded when it is first needed.
pub fn register(registry: &mut Registry) {
    registry.add_lazy(dialect::items::DIALECT, dialect);
}

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    use crate::dialect::{OpKind, items};
    pub use crate::read::read_with;
    pub use crate::write::write_verified;

    /// Whether `registry` has this crate's dialect, which reading needs.
    pub fn is_registered(registry: &mirlo_core::Registry) -> bool {
        let module = registry.dialect(items::DIALECT).and_then(|dialect| dialect.op("module"));
        module.is_some_and(|module| module.extensions().get::<OpKind>().is_some())
    }
}
