//! Patterns, and what they rewrite with. The drivers are built on this.

mod attempt;
mod decline;
mod pattern;
mod rewriter;
mod table;

pub(crate) use attempt::{Attempts, Verdict};
pub use decline::Decline;
pub use pattern::Pattern;
pub use rewriter::Rewriter;
pub(crate) use table::{Canonical, PatternTable};
