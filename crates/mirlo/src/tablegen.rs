//! Importing a dialect from TableGen.
//!
//! The input is what `llvm-tblgen --dump-json` prints for the `.td` file of a dialect's ops.
//!
//! ```
//! use mirlo::tablegen::ImportOptions;
//!
//! # let json = r#"{"!tablegen_json_version": 1, "!instanceof": {"Dialect": ["D"], "Op": ["O"]}, "D": {"name": "toy"},
//! #     "O": {"opDialect": {"def": "D"}, "opName": "halt", "assemblyFormat": "attr-dict"}}"#;
//! let import = ImportOptions::new().import(json)?;
//! for omission in import.omissions() {
//!     eprintln!("not carried over: {omission}");
//! }
//!
//! let mut registry = mirlo::Registry::clone(&mirlo::default_registry());
//! registry.add(mirlo::define::load(&registry, import.definition())?);
//! let module = mirlo::OpenOptions::new().registry(registry.into()).parse("toy.halt")?;
//! # assert_eq!(module.walk().count(), 2);
//! # Ok::<(), mirlo::Error>(())
//! ```

use std::sync::Arc;

use mirlo_core::Registry;
use mirlo_define::internal::Schema;
pub use mirlo_tablegen::{Import, Omission, OmissionKind};

use crate::error::Source;
use crate::open::UNNAMED;
use crate::{Error, default_registry};

/// How to import a dialect.
#[derive(Clone, Debug)]
#[must_use]
pub struct ImportOptions {
    registry: Arc<Registry>,
    file_name: Vec<u8>,
    dialect: Option<String>,
}

impl ImportOptions {
    /// The options that import the only dialect which has ops.
    pub fn new() -> Self {
        Self { registry: default_registry(), file_name: UNNAMED.to_vec(), dialect: None }
    }

    /// The dialect to import, if the dump has the ops of several.
    pub fn dialect(self, name: impl Into<String>) -> Self {
        Self { dialect: Some(name.into()), ..self }
    }

    /// The dialects whose enums the definition may use, in place of the [default](default_registry) ones.
    pub fn registry(self, registry: Arc<Registry>) -> Self {
        Self { registry, ..self }
    }

    /// What errors call the input. By default that is `<input>`.
    pub fn file_name(self, name: impl AsRef<[u8]>) -> Self {
        Self { file_name: name.as_ref().to_vec(), ..self }
    }

    /// Makes a definition of the records in `json`.
    ///
    /// # Errors
    /// If `json` is no dump of TableGen's, or it is not clear which of its dialects is meant. What a definition cannot
    /// say is no error, but an [`Omission`].
    pub fn import(&self, json: impl AsRef<[u8]>) -> Result<Import, Error> {
        let known = |name: &str| Some(self.registry.dialect(name)?.extensions().get::<Schema>()?.ast());
        mirlo_tablegen::internal::import(json.as_ref(), self.dialect.as_deref(), &known)
            .map_err(|error| Error::unimported(&Source::new(&self.file_name, json.as_ref(), (1, 1)), &error))
    }
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self::new()
    }
}
