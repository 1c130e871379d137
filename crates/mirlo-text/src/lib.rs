//! MLIR's text format: a parser, and a printer whose output is that of `mlir-opt` 22, byte for byte.
//!
//! ```
//! use mirlo_text::{ParseOptions, PrintOptions};
//!
//! let source = r#"%x = "toy.constant"() {value = 0x2A : i8} : () -> i8"#;
//! let ir = mirlo_text::parse(Default::default(), source, &ParseOptions::new())?;
//! let text = mirlo_text::to_text(ir.root(), &PrintOptions::new())?;
//! assert_eq!(text, b"module {\n  %0 = \"toy.constant\"() {value = 42 : i8} : () -> i8\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Text is bytes, and is never decoded. Any op can be read and written in generic syntax; a dialect gives its ops,
//! types and attributes a syntax of their own through the hooks in [`syntax`].

#[doc(hidden)]
#[path = "generated.rs"]
pub mod __generated;
mod builtin;
mod format;
mod function;
mod lexical;
mod opaque;
mod parse;
mod print;
pub mod syntax;

pub use parse::{ParseError, ParseErrorKind, ParseOptions, parse, parse_attr, parse_type};
pub use print::{PrintError, PrintOptions, print, to_text};

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::parse::{ItemParser, Spill, parse_blob, parse_spilling};
    pub use crate::print::ItemPrinter;
    pub use crate::print::listing::{Listing, Outline};
}

/// Makes `Display` show types and attributes as text, in every IR that has this registry. Error messages use it.
pub fn register(registry: &mut mirlo_core::Registry) {
    registry.extensions_mut().insert(mirlo_core::internal::Spelling(print::display));
}
