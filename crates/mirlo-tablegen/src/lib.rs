//! Turns the TableGen records of an MLIR dialect into a mirlo definition.
//!
//! ```
//! let json = r#"{
//!   "!tablegen_json_version": 1,
//!   "!instanceof": {"Dialect": ["Toy"], "Op": ["Toy_HaltOp"]},
//!   "Toy": {"!name": "Toy", "name": "toy"},
//!   "Toy_HaltOp": {"opDialect": {"def": "Toy"}, "opName": "halt", "assemblyFormat": "attr-dict", "hasFolder": 1}
//! }"#;
//! let import = mirlo_tablegen::import(json)?;
//! assert!(import.definition().contains("op halt\n  format  attr-dict\n"));
//! assert!(import.omissions().iter().any(|omission| omission.owner() == "toy.halt" && omission.what() == "hasFolder"));
//! # Ok::<(), mirlo_tablegen::Error>(())
//! ```
//!
//! Two things hold of every import. The definition loads, because each declaration is parsed before it is kept. And
//! nothing is weakened in silence: what the language cannot say becomes an [`Omission`].
//!
//! `mirlo::tablegen` can also choose among several dialects, and lets the import use the enums of those in a registry.

mod defaults;
mod dialect;
mod enums;
mod format;
mod importer;
mod items;
mod limits;
mod omission;
mod op;
#[expect(missing_debug_implementations, reason = "internal")]
mod records;
mod rules;
#[cfg(test)]
mod tests;

pub use omission::{Omission, OmissionKind};

/// What the other crates of mirlo need of this one. It is no part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::records::{Record, Records, cpp, traits};
    use crate::{Error, Import, dialect};

    /// Finds the definition of a dialect whose enums the imported one may use.
    pub type Known<'a> = &'a dyn Fn(&str) -> Option<&'a mirlo_spec::ast::Dialect>;

    /// Imports the dialect called `name`, or else the only one that has ops.
    pub fn import<'a>(json: &[u8], name: Option<&str>, known: Known<'a>) -> Result<Import, Error> {
        let records = Records::parse(json)?;
        dialect::import(dialect::choose(&records, name)?, &|name| known(name))
    }
}

/// Imports the only dialect that has ops from the output of `llvm-tblgen --dump-json`.
///
/// # Errors
/// If `json` is no such output, or has no such dialect or several.
pub fn import(json: impl AsRef<[u8]>) -> Result<Import, Error> {
    internal::import(json.as_ref(), None, &|_| None)
}

/// The definition of a dialect, and what it lacks.
#[derive(Clone, Debug)]
pub struct Import {
    name: String,
    definition: String,
    omissions: Vec<Omission>,
}

impl Import {
    /// The name of the dialect.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of the definition. It names no Rust hook, so it can be loaded at run time.
    pub fn definition(&self) -> &str {
        &self.definition
    }

    /// All that was not carried over. The definition has the same as comments.
    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }
}

/// Why nothing was imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    line_and_column: Option<(u32, u32)>,
}

impl Error {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where the JSON is malformed, if it is. Both count from 1.
    pub fn line_and_column(&self) -> Option<(u32, u32)> {
        self.line_and_column
    }

    fn new(message: impl std::fmt::Display) -> Self {
        Self { message: message.to_string(), line_and_column: None }
    }
}
