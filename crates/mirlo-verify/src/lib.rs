//! Checks that IR is well formed.
//!
//! ```
//! use mirlo_core::{Ir, Location, Position, Type};
//!
//! let mut ir = Ir::default();
//! let outer = ir.root().body().unwrap().id();
//! let value = ir.builder(Position::End(outer)).op("my.a").results([Type::I1]).value();
//! assert!(mirlo_verify::verify(ir.root()).is_ok());
//!
//! let module = ir.create_module(Location::UNKNOWN);
//! ir.move_op(module, Position::End(outer));
//! let inner = ir.at(module).body().unwrap().id();
//! let user = ir.builder(Position::End(inner)).op("my.b").operands([value]).build();
//!
//! let error = mirlo_verify::verify(ir.root()).unwrap_err();
//! assert_eq!(error.op(), user);
//! assert_eq!(error.message(), "'my.b' op uses a value that is defined outside the isolated 'builtin.module'");
//! ```
//!
//! What is checked depends on [how well](mirlo_core::registry::Knowledge) an op's dialect is known:
//!
//! | dialect | checked |
//! |---|---|
//! | unknown | branches, terminators, dominance, and that symbols in a symbol table differ |
//! | outlined | also the op's structural [traits](mirlo_core::registry::Trait), but not its properties |
//! | defined | also that the dialect has the op, its name and visibility as a symbol, and its [`OpVerifier`] |
//!
//! An op's structure is checked first, then its [own rules](OpVerifier::verify), then all that is inside it, and then
//! the rules [that rely on that](OpVerifier::verify_regions). A use that its definition does not dominate is reported
//! only if nothing else is wrong. Nothing recurses, and the time taken is close to linear for any input.
//!
//! With the feature `parallel`, threads share the ops of a large module. The error is the same either way.

mod attributes;
mod builtin;
mod dominance;
mod error;
mod hook;
#[cfg(feature = "parallel")]
mod parallel;
mod rules;
mod scopes;
mod structure;
mod symbols;
mod walker;

pub use attributes::{AttributeVerifier, FunctionAttributeVerifier, FunctionValue, add_attribute_rules};
pub use dominance::{Dominance, DominatorTree, is_graph};
pub use error::{Error, Note, Place};
pub use hook::{Context, OpVerifier, VerifierHook};
use mirlo_core::OpRef;

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    use mirlo_core::{Op, OpRef};

    pub use crate::rules::{nearest_name, nearest_op};

    /// The ops that break a rule of their own and that `may_differ` accepts, up to the first fault of any other.
    ///
    /// What is inside one is not looked at, nor are the rules of the ops around it that rely on it.
    pub fn misfits<'a>(op: OpRef<'a>, may_differ: &'a dyn Fn(OpRef<'_>) -> bool) -> Vec<Op> {
        crate::walker::Walker::within(op.ir(), op.block()).misfits(op, may_differ)
    }
}

/// Verifies `op` and all that is inside it.
///
/// # Errors
/// The first rule that is broken.
pub fn verify(op: OpRef<'_>) -> Result<(), Error> {
    verify_with(op, &VerifyOptions::new())
}

/// [`verify`], with options.
///
/// # Errors
/// The first rule that is broken.
pub fn verify_with(op: OpRef<'_>, options: &VerifyOptions) -> Result<(), Error> {
    let mut walker = walker::Walker::within(op.ir(), op.block());
    if options.parallel {
        #[cfg(feature = "parallel")]
        walker.share(parallel::block_worth_sharing(op));
    }
    walker.verify(op)?;
    walker.take_undominated().map_or(Ok(()), Err)
}

/// How to verify.
#[derive(Clone, Debug)]
#[must_use]
pub struct VerifyOptions {
    parallel: bool,
}

impl VerifyOptions {
    /// The options of [`verify`].
    pub fn new() -> Self {
        Self { parallel: true }
    }

    /// Whether a large module may be shared among threads, which takes the feature `parallel`. By default it may.
    pub fn parallel(mut self, parallel: bool) -> Self {
        self.parallel = parallel;
        self
    }
}

impl Default for VerifyOptions {
    fn default() -> Self {
        Self::new()
    }
}
