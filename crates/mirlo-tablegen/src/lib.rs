//! Turns the TableGen records of an MLIR dialect into a mirlo definition.
//!
//! ```
//! let json = r#"{
//!   "!tablegen_json_version": 1,
//!   "!instanceof": {"Dialect": ["Toy"], "Op": ["Toy_HaltOp"]},
//!   "Toy": {"!name": "Toy", "name": "toy"},
//!   "Toy_HaltOp": {"opDialect": {"def": "Toy"}, "opName": "halt", "assemblyFormat": "attr-dict", "hasFolder": 1}
//! }"#;
//! let import = mirlo_tablegen::import(json.as_bytes(), None, &|_| None)?;
//! assert!(import.definition().contains("op halt\n  format  attr-dict\n"));
//! assert!(import.omissions().iter().any(|omission| omission.owner() == "toy.halt" && omission.what() == "hasFolder"));
//! # Ok::<(), mirlo_tablegen::Error>(())
//! ```
//!
//! Use it through `mirlo::tablegen`. Two things hold of every import. The definition loads, because each declaration is
//! parsed before it is kept. And nothing is weakened in silence: what the language cannot say becomes an [`Omission`].

mod defaults;
mod dialect;
mod enums;
mod format;
mod importer;
mod items;
mod limits;
mod omission;
mod op;
#[doc(hidden)]
pub mod records;
mod rules;
#[cfg(test)]
mod tests;

pub use omission::{Omission, OmissionKind};

use self::records::Records;

/// Finds the definition of a dialect whose enums the imported one may use.
#[doc(hidden)]
pub type Known<'a> = &'a dyn Fn(&str) -> Option<&'a mirlo_spec::ast::Dialect>;

/// Imports the dialect called `name` from the output of `llvm-tblgen --dump-json`, or else the only one that has ops.
#[doc(hidden)]
pub fn import<'a>(json: &[u8], name: Option<&str>, known: Known<'a>) -> Result<Import, Error> {
    let records = Records::parse(json)?;
    dialect::import(dialect::choose(&records, name)?, &|name| known(name))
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
#[doc(hidden)]
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub message: String,
    /// Where the JSON is malformed.
    pub line_and_column: Option<(u32, u32)>,
}

impl Error {
    fn new(message: impl std::fmt::Display) -> Self {
        Self { message: message.to_string(), line_and_column: None }
    }
}
