//! How a dialect takes part in bytecode.

use std::fmt;
use std::sync::Arc;

use mirlo_core::{Attr, AttrRef, Ir, Op, Registry, Type, TypeRef};
use mirlo_define::internal::Schema;

use crate::{Decoder, DialectVersion, Encoder, ReadError, WriteError};

/// A dialect's version, and its own encodings of its attributes and types. Install it with a [`CodecHook`].
///
/// Every method has a default, by which the dialect has no version and all that it defines is written as text.
///
/// ```
/// use mirlo_bytecode::{Decoder, DialectCodec, Encoder, CodecHook, ReadError, WriteError};
/// use mirlo_core::registry::{Dialect, Knowledge};
/// use mirlo_core::{Payload, Type, TypeKind, TypeRef};
///
/// /// Stores `!toy.box<T>` as the index of its parameter.
/// struct Toy;
///
/// impl DialectCodec for Toy {
///     fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
///         if let TypeKind::Dialect { payload: Payload::Parameters { parameters, .. }, .. } = ty.kind() {
///             out.optional_attr(parameters[0]);
///         }
///         Ok(())
///     }
///
///     fn read_type(&self, input: &mut Decoder<'_>) -> Result<Type, ReadError> {
///         let parameters = &[input.optional_attr()?];
///         let (dialect, mnemonic) = (input.ir().name("toy"), input.ir().name("box"));
///         let payload = Payload::Parameters { mnemonic, parameters };
///         Ok(input.ir().intern_type(TypeKind::Dialect { dialect, payload })?)
///     }
/// }
///
/// let mut toy = Dialect::new("toy", Knowledge::Outlined);
/// toy.extensions_mut().insert(CodecHook::new(Toy));
/// ```
#[expect(unused_variables, reason = "the names document the parameters")]
pub trait DialectCodec: Send + Sync + 'static {
    /// The version that the dialect is at, which files that use it are marked with.
    fn version(&self) -> Option<DialectVersion> {
        None
    }

    /// Brings the ops under `root` from the version that their file has up to [this one](Self::version).
    ///
    /// It is called if the two differ, when all ops are read and before they are verified.
    ///
    /// # Errors
    /// If it cannot, as when the file's version is the newer. By default it never can.
    fn upgrade(&self, ir: &mut Ir, root: Op, from: &DialectVersion) -> Result<(), ReadError> {
        let message = "the file has another version of a dialect, which has no way to upgrade it";
        Err(ReadError::new(crate::ReadErrorKind::Unsupported, message))
    }

    /// Whether the dialect exists only in files, so that its attributes and types are read as those of others, and the
    /// caller converts its ops. Nothing of such a dialect is [kept undecoded](crate::ReadOptions::keep_undecoded).
    #[doc(hidden)]
    fn translates(&self) -> bool {
        false
    }

    /// Decodes an attribute, and must use up its bytes.
    ///
    /// # Errors
    /// If they are not one.
    fn read_attr(&self, input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
        Err(input.undecodable("an attribute"))
    }

    /// Decodes a type, and must use up its bytes.
    ///
    /// # Errors
    /// If they are not one.
    fn read_type(&self, input: &mut Decoder<'_>) -> Result<Type, ReadError> {
        Err(input.undecodable("a type"))
    }

    /// Encodes an attribute, or writes nothing to have it stored as text.
    ///
    /// It is called twice, first only to see what the attribute refers to, and must do the same both times.
    ///
    /// # Errors
    /// If it can be stored in neither way, as in an older [version](Encoder::dialect_version) of the dialect.
    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        Ok(())
    }

    /// Encodes a type, as [`write_attr`](Self::write_attr) does an attribute.
    ///
    /// # Errors
    /// As for that.
    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        Ok(())
    }
}

/// What reader and writer look for in a dialect's [extensions](mirlo_core::registry::Dialect::extensions_mut).
#[derive(Clone)]
pub struct CodecHook(Arc<dyn DialectCodec>);

impl CodecHook {
    /// The hook that leads to `codec`.
    pub fn new(codec: impl DialectCodec) -> Self {
        Self(Arc::new(codec))
    }
}

impl fmt::Debug for CodecHook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CodecHook").finish_non_exhaustive()
    }
}

pub(crate) fn codec_of(registry: &Registry, dialect: &[u8]) -> Option<Arc<dyn DialectCodec>> {
    let extensions = registry.dialect(dialect)?.extensions();
    let declared = || extensions.get::<Schema>().filter(|schema| !schema.ast().codes.is_empty());
    extensions.get::<CodecHook>().map(|hook| hook.0.clone()).or_else(|| Some(Arc::new(declared()?.clone())))
}
