//! Changing the IR. Each method checks before it writes, so that neither an error nor a panic leaves damage.

mod attributes;
mod create;
mod erase;
mod journal;
mod layout;
mod operands;
mod order;

pub(crate) use attributes::Attributes;
pub use create::NewOp;
pub use journal::Change;
pub(crate) use journal::Journal;
pub use layout::{BlockPosition, Position};
