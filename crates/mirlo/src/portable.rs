//! A module as a portable artifact, or as the function of a `jax.export` file.

use std::io::Write;

use crate::artifact::{self, Header, WriteOptions};
use crate::export::Export;
use crate::{Error, Format, Module, OpenOptions};

/// # StableHLO
impl Module {
    /// Writes a portable artifact, without verifying. Other dialects keep the versions that they came with. `out`
    /// needs no buffer.
    ///
    /// # Errors
    /// If an artifact of that version cannot hold it, or `out` fails.
    pub fn write_artifact(&self, options: &WriteOptions, mut out: impl Write) -> Result<(), Error> {
        let mut options = if self.parallel { options.clone() } else { options.clone().parallel(false) };
        for (dialect, version) in self.format.bytecode_header().into_iter().flat_map(|it| it.dialect_versions()) {
            options = options.dialect_version(dialect, version.clone());
        }
        artifact::write(self, &options, &mut out as &mut dyn Write).map_err(|error| self.blame(error))
    }

    /// Opens each gradient of a `jax.export` file in turn, lets `edit` change it, and keeps the result for saving. In
    /// any other format there are none.
    ///
    /// A gradient is a module of its own, which JAX computed when it exported the function. So an edit that changes
    /// what the function computes needs its counterpart here.
    ///
    /// ```
    /// let mut module = mirlo::Module::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/examples/model.jaxexport"))?;
    /// module.edit_gradients(|gradient| {
    ///     println!("{} ops", gradient.walk().count());
    ///     Ok(())
    /// })?;
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `edit` fails, or a gradient cannot be opened or [written](Self::write). Then all stay as they were.
    pub fn edit_gradients(&mut self, edit: impl FnMut(&mut Module) -> Result<(), Error>) -> Result<(), Error> {
        let Format::Export(old) = &self.format else { return Ok(()) };
        self.format = Format::Export(self.with_gradients(old, |header| self.artifact_options(header), edit)?);
        Ok(())
    }

    /// `old` with each gradient edited, and written in the form that `form` makes of its own.
    pub(crate) fn with_gradients(
        &self,
        old: &Export,
        form: impl Fn(&Header) -> WriteOptions,
        mut edit: impl FnMut(&mut Module) -> Result<(), Error>,
    ) -> Result<Export, Error> {
        let mut new = old.clone();
        for order in 1..=old.gradient_count() {
            let mut gradient = self.gradient(order)?;
            let Format::Artifact(header) = &gradient.format else { unreachable!("it was read as one") };
            let options = form(header);
            let edited = edit(&mut gradient).and_then(|()| gradient.verify());
            let replaced = edited.and_then(|()| Ok(new.replace(order, &gradient, &options)?));
            replaced.map_err(|error| self.blame_gradient(order, error))?;
        }
        Ok(new)
    }

    /// Opens a gradient of a `jax.export` file. The first has the order 1.
    ///
    /// # Errors
    /// If there is none of that order, or it cannot be opened.
    pub fn gradient(&self, order: usize) -> Result<Module, Error> {
        let export = match &self.format {
            Format::Export(export) if (1..=export.gradient_count()).contains(&order) => export,
            _ => return Err(self.blame(Error::refused(None, format_args!("it has no gradient of order {order}")))),
        };
        let read = |options: &_| {
            export.read(order, self.registry().clone(), options).map(|(ir, it)| (ir, Format::Artifact(it)))
        };
        let options = OpenOptions::new().file_name(&self.file_name).parallel(self.parallel);
        options.decode(read).map_err(|error| self.blame_gradient(order, error))
    }

    fn blame_gradient(&self, order: usize, error: Error) -> Error {
        self.blame(error).noting(format_args!("this is in the gradient of order {order}"))
    }

    #[cfg(feature = "transform")]
    pub(crate) fn run_on_gradients(&mut self, pipeline: &mirlo_transform::Pipeline) -> Result<(), Error> {
        if pipeline.is_empty() { Ok(()) } else { self.edit_gradients(|gradient| gradient.run_pipeline(pipeline)) }
    }

    pub(crate) fn artifact_options(&self, header: &Header) -> WriteOptions {
        WriteOptions::like(header).parallel(self.parallel)
    }
}
