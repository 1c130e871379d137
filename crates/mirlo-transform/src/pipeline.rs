//! Running passes one after another.

use mirlo_core::Ir;
use mirlo_verify::VerifyOptions;

use crate::{Error, Pass};

/// A list of passes. The IR is verified after each, so that the one which broke it gets the blame.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pipeline {
    passes: Vec<Pass>,
    verifies_each: bool,
    verify_options: VerifyOptions,
}

impl Pipeline {
    /// A pipeline that does nothing.
    pub fn new() -> Self {
        Self { passes: Vec::new(), verifies_each: true, verify_options: VerifyOptions::new() }
    }

    /// The passes that `text` names, with commas between them.
    ///
    /// # Errors
    /// If there is no pass of one of the names.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        names.try_fold(Self::new(), |pipeline, name| {
            Ok(pipeline.then(Pass::named(name).ok_or_else(|| Error::UnknownPass { name: name.to_owned() })?))
        })
    }

    /// Appends a pass.
    pub fn then(mut self, pass: &Pass) -> Self {
        self.passes.push(pass.clone());
        self
    }

    /// Whether the IR is verified after each pass, as it is by default.
    pub fn verify_each(self, verifies_each: bool) -> Self {
        Self { verifies_each, ..self }
    }

    /// Whether threads may be used, as they may by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { verify_options: self.verify_options.parallel(parallel), ..self }
    }

    /// Whether there is no pass.
    pub fn is_empty(&self) -> bool {
        self.passes.is_empty()
    }

    /// Whether the IR is [verified after each pass](Self::verify_each).
    pub fn verifies_each(&self) -> bool {
        self.verifies_each
    }

    /// Runs the passes on the root of `ir`.
    ///
    /// # Errors
    /// If the IR does not verify after a pass. It stays as that pass left it.
    pub fn run(&self, ir: &mut Ir) -> Result<(), Error> {
        for pass in &self.passes {
            (pass.run)(ir, ir.root().id());
            if self.verifies_each {
                mirlo_verify::verify_with(ir.root(), &self.verify_options)
                    .map_err(|source| Error::Invalid { pass: pass.name().to_owned(), source })?;
            }
        }
        Ok(())
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}
