//! Writing a module for another consumer than the one that it was made for.

use std::io::Write;

#[cfg(feature = "stablehlo")]
use crate::artifact::{Version, WriteOptions};
use crate::{Error, Format, Module};

/// Who is to read a [retargeted](Module::retarget) module. What is not set stays as it is.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Target {
    mlir: Option<u32>,
    #[cfg(feature = "stablehlo")]
    stablehlo: Option<Version>,
    #[cfg(feature = "stablehlo")]
    mosaic: Option<u32>,
}

impl Target {
    /// The consumer that the module was made for.
    pub fn new() -> Self {
        Self::default()
    }

    /// A release of MLIR: 16, 17, or 19 to 24. This is for plain bytecode, and makes bytecode of text.
    pub fn mlir(mut self, release: u32) -> Self {
        self.mlir = Some(release);
        self
    }

    /// A version of StableHLO. This is for portable artifacts, and for `jax.export` files with their gradients.
    #[cfg(feature = "stablehlo")]
    pub fn stablehlo(self, version: Version) -> Self {
        Self { stablehlo: Some(version), ..self }
    }

    /// A version of Mosaic, for the TPU kernels inside a model, or for a file that is such a kernel.
    #[cfg(feature = "stablehlo")]
    pub fn mosaic(self, version: u32) -> Self {
        Self { mosaic: Some(version), ..self }
    }
}

/// # Other consumers
impl Module {
    /// Verifies it, and writes it so that `target` can read it, in the container that it came in. Ops whose definition
    /// is another there are converted. The module itself stays as it is, and `out` needs no buffer.
    ///
    /// ```
    /// use mirlo::Module;
    /// use mirlo::retarget::Target;
    ///
    /// let module = Module::parse("func.func @f(%x: f32) { arith.maximumf %x, %x : f32  return }")?;
    /// let mut bytes = Vec::new();
    /// module.retarget(&Target::new().mlir(16), &mut bytes)?;
    /// assert!(Module::read(bytes)?.walk().any(|op| op.name() == "arith.maxf"));
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `out` fails. Anything else is found before the first byte is written: that the module does not verify, that
    /// `target` is not for its format, or that an op cannot be said there. The error then has the op's name and place.
    pub fn retarget(&self, target: &Target, mut out: impl Write) -> Result<(), Error> {
        self.verify()?;
        self.write_for(target, &mut out).map_err(|error| self.blame(error))
    }

    fn write_for(&self, target: &Target, out: &mut dyn Write) -> Result<(), Error> {
        match (target, &self.format) {
            (Target { mlir: Some(_), .. }, format) if !matches!(format, Format::Text | Format::Bytecode(_)) => {
                Err(Error::refused(None, "a release of MLIR is a target only for plain bytecode and text"))
            }
            #[cfg(feature = "stablehlo")]
            (Target { stablehlo: Some(_), .. }, format) if format.artifact_header().is_none() => Err(Error::refused(
                None,
                "a version of StableHLO is a target only for portable artifacts and jax.export files",
            )),
            #[cfg(feature = "stablehlo")]
            (&Target { mosaic: Some(version), .. }, _) => {
                self.with_kernels_at(version)?.write_for(&Target { mosaic: None, ..target.clone() }, out)
            }
            #[cfg(feature = "stablehlo")]
            (&Target { stablehlo: Some(version), .. }, _) => self.write_for_stablehlo(version, out),
            (&Target { mlir: Some(release), .. }, format) => {
                let options = mirlo_retarget::WriteOptions::new(release).parallel(self.parallel);
                let options = format.bytecode_header().into_iter().fold(options, mirlo_retarget::WriteOptions::source);
                Ok(mirlo_retarget::write(self, &options, out)?)
            }
            _ => self.write(out),
        }
    }

    #[cfg(feature = "stablehlo")]
    fn with_kernels_at(&self, version: u32) -> Result<Self, Error> {
        use mirlo_serde::mosaic::TPU;
        let mut module = self.clone();
        if module.root().attribute(TPU.version_attribute()).is_some() {
            TPU.deserialize(&mut module)?;
            TPU.serialize(&mut module, version)?;
        } else {
            crate::kernels::retarget(&mut module, version)?;
            module.edit_gradients(|gradient| crate::kernels::retarget(gradient, version))?;
        }
        Ok(module)
    }

    #[cfg(feature = "stablehlo")]
    fn write_for_stablehlo(&self, version: Version, out: &mut dyn Write) -> Result<(), Error> {
        let options = |header: &_| WriteOptions::like(header).target(version).parallel(self.parallel);
        match &self.format {
            Format::Export(export) => {
                let export = self.with_gradients(export, options, |_| Ok(()))?;
                Ok(export.write(self, &options(export.header()), out)?)
            }
            Format::Artifact(header) => self.write_artifact(&options(header), out),
            _ => unreachable!("only those two have the header of an artifact"),
        }
    }
}
