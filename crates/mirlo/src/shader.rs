//! SPIR-V as a [`Module`].

use std::io::Write;

use mirlo_spirv::{Binary, internal};
use mirlo_verify::VerifyOptions;

use crate::{Error, ErrorKind, Format, Module, OpenOptions};

impl OpenOptions {
    /// Opens SPIR-V in either byte order, in the [faithful form](crate::spirv). It is always verified.
    ///
    /// # Errors
    /// If the binary is damaged, or the registry lacks the dialect of [`spirv`](crate::spirv).
    pub fn read_spirv(&self, binary: &Binary<'_>) -> Result<Module, Error> {
        if !internal::is_registered(&self.registry) {
            return Err(Error::unreadable("this is SPIR-V, but the registry does not define that dialect")
                .in_named(self.name()));
        }
        let ir = internal::read_with(self.registry.clone(), binary, &VerifyOptions::new().parallel(self.parallel))
            .map_err(|error| Error::from(error).in_named(self.name()))?;
        Ok(Module {
            warnings: Vec::new(),
            ir,
            format: Format::Spirv,
            file_name: self.name().to_vec(),
            is_verified: true,
            parallel: self.parallel,
        })
    }
}

impl Module {
    /// Verifies it, and writes it as little-endian SPIR-V. It must be a `spirv.module`, or hold one and nothing else.
    ///
    /// # Errors
    /// If it does not verify, holds what SPIR-V cannot, or `out` fails.
    pub fn write_spirv(&self, mut out: impl Write) -> Result<(), Error> {
        self.verify()?;
        let words = internal::write_verified(self.root())
            .map_err(|error| self.blame(Error::from(error).of_kind(ErrorKind::Unwritable)))?;
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        out.write_all(&bytes).map_err(|error| mirlo_text::PrintError::Io(error).into())
    }
}
