//! Running passes one after another.

use mirlo_core::Ir;
use mirlo_verify::VerifyOptions;

use crate::{Error, Pass, PassOptions};

/// A list of passes. The IR is verified after each, so that the one which broke it gets the blame.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pipeline {
    passes: Vec<(Pass, PassOptions)>,
    verifies_each: bool,
    verify_options: VerifyOptions,
}

impl Pipeline {
    /// A pipeline that does nothing.
    pub fn new() -> Self {
        Self { passes: Vec::new(), verifies_each: true, verify_options: VerifyOptions::new() }
    }

    /// Those of the `known` passes that `text` names, with commas between them: `first{option=1 other=2},second`.
    ///
    /// # Errors
    /// If there is no pass, or no option, of one of the names.
    pub fn parse<'a>(text: &str, known: impl Iterator<Item = &'a Pass> + Clone) -> Result<Self, Error> {
        let mut mentions = text.split(',').map(str::trim).filter(|mention| !mention.is_empty());
        mentions.try_fold(Self::new(), |pipeline, mention| {
            let (name, options) =
                mention.strip_suffix('}').and_then(|open| open.split_once('{')).unwrap_or((mention, ""));
            let unknown =
                || Error::UnknownPass { name: name.to_owned(), known: known.clone().map(Pass::name).collect() };
            pipeline.then(known.clone().find(|pass| pass.name() == name.trim_end()).ok_or_else(unknown)?, options)
        })
    }

    /// Appends a pass, with options such as `serialize=true target-version=3`.
    ///
    /// # Errors
    /// If it has no option of one of the names.
    pub fn then(mut self, pass: &Pass, options: &str) -> Result<Self, Error> {
        self.passes.push((pass.clone(), PassOptions::parse(pass, options)?));
        Ok(self)
    }

    /// Whether the IR is verified after each pass, as it is by default.
    pub fn verify_each(self, verifies_each: bool) -> Self {
        Self { verifies_each, ..self }
    }

    /// Whether threads may be used, as they may by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { verify_options: self.verify_options.parallel(parallel), ..self }
    }

    /// The same pipeline with only the passes that `keep` accepts.
    pub fn filtered(&self, mut keep: impl FnMut(&Pass) -> bool) -> Self {
        let mut filtered = self.clone();
        filtered.passes.retain(|(pass, _)| keep(pass));
        filtered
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
    /// If a pass fails, or the IR does not verify after one. It stays as that pass left it.
    pub fn run(&self, ir: &mut Ir) -> Result<(), Error> {
        for (pass, options) in &self.passes {
            (pass.run)(ir, options).map_err(|failure| Error::Failed { pass: pass.name(), source: failure.into() })?;
            if self.verifies_each {
                mirlo_verify::verify_with(ir.root(), &self.verify_options)
                    .map_err(|source| Error::Invalid { pass: pass.name(), source })?;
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
