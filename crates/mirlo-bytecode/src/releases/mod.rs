//! The other releases of MLIR: which one wrote a file, and how its ops differ from those that the registry knows.
//!
//! An op keeps the form that its release gave it. If it means the same in that form to the registry's definition, it
//! is bound to that. If not, it has a [generic name](mirlo_core::Ir::generic_op_name).

mod bind;
mod kinds;
mod op;
mod origin;
mod table;

pub(crate) use self::bind::Parts;
pub use self::op::OpHistory;
pub(crate) use self::op::with_old_spelling;
pub use self::origin::{Origin, Releases};
pub use self::table::{Entry, History, Member};
