//! The language that mirlo's dialects are defined in, and the generator of their typed Rust views.
//!
//! ```
//! let definition = "
//! dialect toy
//!
//! /// Adds two numbers.
//! op add (lhs: T, rhs: T) -> (sum: T) where T: float
//!   traits pure commutative
//!   format $lhs `,` $rhs attr-dict `:` type($sum)
//! ";
//! assert!(mirlo_spec::check(definition).is_ok());
//!
//! let error = mirlo_spec::check(definition.replace("$rhs", "$right")).unwrap_err();
//! assert_eq!(error.to_string(), "7:19: 'add' has nothing called 'right'");
//! ```
//!
//! A build script hands a definition to a [`Generator`]; a program that loads one at run time uses `mirlo-define`.
//! `docs/dialects.md` describes the language.

#[doc(hidden)]
#[expect(clippy::exhaustive_enums, clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
pub mod ast;
mod error;
#[cfg(feature = "generate")]
mod generate;
mod parse;

pub use error::Error;
#[cfg(feature = "generate")]
pub use generate::Generator;
#[doc(hidden)]
pub use parse::{Deferred, Foreign, embed, is_float, parse, parse_more};

/// Checks a definition, apart from what it takes from other dialects and from Rust.
///
/// # Errors
/// At the first mistake.
pub fn check(definition: impl AsRef<[u8]>) -> Result<(), Error> {
    parse(definition.as_ref(), None, None).map(drop)
}
