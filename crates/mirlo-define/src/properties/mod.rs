//! Properties and parameters as Rust values.

mod enums;
mod given;
#[expect(missing_docs, reason = "each is what its name says")]
pub mod read;
mod slot;

pub(crate) use enums::enum_attr;
pub use enums::{Enumeration, declared, enum_bits};
pub use given::Given;
pub use slot::{Slot, property};
