//! The formats of files, and telling them apart.

use mirlo_bytecode::{File, Header, ReadError, is_bytecode};
use mirlo_core::Blob;

#[cfg(feature = "stablehlo")]
use crate::{artifact, export};

/// The form of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text.
    Text,
    /// Bytecode, with its version and its producer.
    Bytecode(Header),
    /// A portable artifact of StableHLO, with its version.
    #[cfg(feature = "stablehlo")]
    Artifact(artifact::Header),
    /// A `jax.export` file, with all that it holds beside the module.
    #[cfg(feature = "stablehlo")]
    Export(export::Export),
    /// A SPIR-V binary.
    #[cfg(feature = "spirv")]
    Spirv,
}

impl Format {
    /// The header of the bytecode that it is or holds.
    pub fn bytecode_header(&self) -> Option<&Header> {
        match self {
            Self::Bytecode(header) => Some(header),
            #[cfg(feature = "stablehlo")]
            _ if let Some(header) = self.artifact_header() => Some(header.bytecode()),
            _ => None,
        }
    }

    /// The header of the portable artifact that it is, or that holds the function of a `jax.export` file.
    #[cfg(feature = "stablehlo")]
    pub fn artifact_header(&self) -> Option<&artifact::Header> {
        match self {
            Self::Artifact(header) => Some(header),
            Self::Export(export) => Some(export.header()),
            _ => None,
        }
    }
}

/// Whether `bytes` are opened as text, which they are unless they start as another [format](Format) does.
pub fn is_text(bytes: &[u8]) -> bool {
    #[cfg(feature = "stablehlo")]
    if export::is_export(bytes) {
        return false;
    }
    #[cfg(feature = "spirv")]
    if mirlo_spirv::is_spirv(bytes) {
        return false;
    }
    !is_bytecode(bytes)
}

/// A file, read as far as it takes to tell its format.
pub(crate) enum Content {
    Text,
    Bytecode(Box<File>),
    #[cfg(feature = "stablehlo")]
    Artifact(Box<File>, artifact::Header),
    #[cfg(feature = "stablehlo")]
    Export(export::Export),
    #[cfg(feature = "spirv")]
    Spirv,
}

impl Content {
    pub(crate) fn of(bytes: &Blob) -> Result<Self, ReadError> {
        #[cfg(feature = "spirv")]
        if mirlo_spirv::is_spirv(bytes) {
            return Ok(Self::Spirv);
        }
        #[cfg(feature = "stablehlo")]
        if export::is_export(bytes) {
            return export::Export::new(bytes.clone()).map(Self::Export);
        }
        if !is_bytecode(bytes) {
            return Ok(Self::Text);
        }
        let file = Box::new(File::new(bytes.clone())?);
        #[cfg(feature = "stablehlo")]
        if let Some(header) = artifact::Header::of(&file) {
            return Ok(Self::Artifact(file, header));
        }
        Ok(Self::Bytecode(file))
    }
}
