//! Running patterns, conversions and passes on a module.

use mirlo_core::{Ir, Op};
use mirlo_transform::{Conversion, Driver, Failure, Pattern, Pipeline, Progress};

use crate::{Error, Module};

/// # Rewriting
impl Module {
    /// Applies the patterns, folds, and erases dead ops, until nothing changes. Returns how many rewrites that took.
    ///
    /// ```
    /// use mirlo::dialects::arith;
    /// use mirlo::{Decline, Module, Pattern, Rewriter};
    ///
    /// fn times_two(rw: &mut Rewriter, op: arith::Mulf) -> Result<(), Decline> {
    ///     if rw.splat::<f64>(op.rhs(rw)) != Some(2.0) {
    ///         return Err(Decline::because("the factor is not 2"));
    ///     }
    ///     let x = op.lhs(rw);
    ///     let sum = arith::addf(rw, x, x)?; // the type is inferred, the location inherited
    ///     rw.replace(op, [sum]);
    ///     Ok(())
    /// }
    ///
    /// let mut module = Module::parse(
    ///     "func.func @twice(%x: f32) -> f32 {
    ///        %two = arith.constant 2.0 : f32
    ///        %y = arith.mulf %two, %x : f32
    ///        return %y : f32
    ///      }",
    /// )?;
    /// module.rewrite(&[Pattern::new(times_two)])?;
    /// let names: Vec<_> = module.walk().skip(2).map(|op| op.name().to_string()).collect();
    /// assert_eq!(names, ["arith.addf", "func.return"]);
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it does not verify before or after, or as for [`Driver::run`].
    pub fn rewrite(&mut self, patterns: &[Pattern]) -> Result<usize, Error> {
        self.rewrite_with(Driver::greedy(patterns))
    }

    /// Runs a driver of one's own choosing: one that walks once, say, or that tells why patterns decline.
    ///
    /// # Errors
    /// As for [`rewrite`](Self::rewrite).
    pub fn rewrite_with(&mut self, driver: Driver<'_>) -> Result<usize, Error> {
        self.verified_around(|ir, root| driver.run(ir, root))
    }

    /// Runs a conversion.
    ///
    /// # Errors
    /// If it does not verify before or after, or as for [`Conversion::run`].
    pub fn convert(&mut self, conversion: &Conversion) -> Result<(), Error> {
        self.verified_around(|ir, root| conversion.run(ir, root))
    }

    /// Runs the [passes](crate::passes) that `passes` [names](Pipeline::parse), as in `first{option=1},func.func(second)`.
    ///
    /// ```
    /// let mut module = mirlo::Module::parse(r#""my.op"() : () -> () loc("secret.py":1:2)"#)?;
    /// module.run("cse,strip-debuginfo")?;
    /// assert!(module.walk().all(|op| op.location() == mirlo::Location::UNKNOWN));
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is no pass's, before any has run; if one fails; or if it does not verify at the start or after one.
    pub fn run(&mut self, passes: &str) -> Result<(), Error> {
        let pipeline = Pipeline::parse(passes, crate::passes())?.parallel(self.parallel);
        self.verify()?;
        self.run_pipeline(&pipeline)
    }

    /// Runs a pipeline, without verifying first. Of its passes, `strip-debuginfo` and `mosaic-retarget` also run on the
    /// gradients in a `jax.export` file, which are otherwise left alone.
    ///
    /// # Errors
    /// If it fails.
    pub fn run_pipeline(&mut self, pipeline: &Pipeline) -> Result<(), Error> {
        self.run_watched(pipeline, &mut |_| {})
    }

    /// The same, and tells `watch` how it proceeds.
    ///
    /// # Errors
    /// If it fails.
    pub fn run_watched(&mut self, pipeline: &Pipeline, watch: &mut dyn FnMut(Progress<'_>)) -> Result<(), Error> {
        if !pipeline.is_empty() {
            pipeline.run_watched(self, watch).map_err(|error| self.blame(error))?;
            self.is_verified = pipeline.verifies_each();
            pipeline.passes().for_each(|pass| self.warn_after(pass.name()));
            #[cfg(feature = "stablehlo")]
            self.run_on_gradients(&pipeline.filtered(crate::passes::reaches_embedded_modules))?;
        }
        Ok(())
    }

    fn verified_around<T>(&mut self, edit: impl FnOnce(&mut Ir, Op) -> Result<T, Failure>) -> Result<T, Error> {
        self.verify()?;
        let (root, revision) = (self.root().id(), self.revision());
        let outcome = edit(self, root).map_err(|error| self.blame(error))?;
        if self.revision() != revision {
            self.verify()?;
        }
        self.is_verified = true;
        Ok(outcome)
    }
}
