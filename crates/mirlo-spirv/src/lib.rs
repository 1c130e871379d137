//! SPIR-V: any valid module in, IR that can be edited, and the same module out.

mod binary;
mod dialect;
mod error;
mod grammar;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod upstream;
mod view;
mod write;

use mirlo_core::Registry;

pub use binary::{Binary, Generator, Instruction, Version};
pub use dialect::dialect;
pub use error::ReadError;
pub use read::read;
pub use upstream::to_upstream_form;
pub use view::{Binding, Descriptor, EntryPoint, Enumerant, ModuleRef};
pub use write::write;

/// Adds the `spirv` dialect to `registry`, in place of its outline. It is loaded when it is first needed.
pub fn register(registry: &mut Registry) {
    registry.add_lazy(dialect::items::DIALECT, dialect);
}

/// Whether `registry` has this crate's dialect, which [`read`] needs.
pub fn is_registered(registry: &Registry) -> bool {
    let module = registry.dialect(dialect::items::DIALECT).and_then(|dialect| dialect.op("module"));
    module.is_some_and(|module| module.extensions().get::<dialect::OpKind>().is_some())
}
