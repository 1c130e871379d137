//! The narrow interface through which an encoding is read.

use std::fmt::{self, Display};
use std::ops::Range;

use mirlo_core::{Attr, AttrKind, Blob, Escaped, Ir, Name, Resource, Type};
use smallvec::SmallVec;

use super::Items;
use super::ops::Labels;
use crate::error::require;
use crate::file::{Cursor, in_range};
use crate::{DialectVersion, File, ReadError};

/// The bytes of one attribute or type, as a [`DialectCodec`](crate::DialectCodec) reads them.
///
/// Each method takes what the [`Encoder`](crate::Encoder)'s of the same name wrote. It fails if the bytes end or
/// are not that, and the codec must pass its error on.
pub struct Decoder<'a> {
    pub(super) file: &'a File,
    pub(super) items: &'a mut Items,
    pub(super) cursor: Cursor<'a>,
    dialect: usize,
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(super) fn new(file: &'a File, items: &'a mut Items, range: Range<usize>, dialect: usize) -> Self {
        Self { file, items, cursor: file.cursor(range), dialect }
    }

    /// The IR to intern in.
    pub fn ir(&mut self) -> &mut Ir {
        &mut self.items.ir
    }

    /// The version of the format.
    pub fn version(&self) -> u32 {
        self.file.version()
    }

    /// What wrote the file, such as `MLIR22.1.8`.
    pub fn producer(&self) -> &[u8] {
        self.file.producer()
    }

    /// The version of the dialect that the file has.
    pub fn dialect_version(&self) -> Option<DialectVersion> {
        let range = self.file.dialects.rows[self.dialect].version.clone()?;
        Some(DialectVersion::from_bytes(&self.file.bytes[range]))
    }

    /// An error for bytes that make no sense, at the current offset.
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::malformed(self.cursor.position(), message)
    }

    /// An unsigned number.
    pub fn varint(&mut self) -> Result<u64, ReadError> {
        self.cursor.varint("a number")
    }

    /// A signed number.
    pub fn signed(&mut self) -> Result<i64, ReadError> {
        self.cursor.signed("a number")
    }

    /// A flag.
    pub fn bool(&mut self) -> Result<bool, ReadError> {
        self.cursor.bool("a flag")
    }

    /// The length of a list. It is no more than the bytes that are left, and so it is safe to allocate from.
    pub fn count(&mut self) -> Result<usize, ReadError> {
        self.cursor.count("elements")
    }

    /// A string.
    #[inline]
    pub fn string(&mut self) -> Result<Name, ReadError> {
        let index = self.cursor.index(self.file.strings.len(), "a string")?;
        self.items.name(self.file, index)
    }

    /// Bytes, as a slice of the file.
    pub fn blob(&mut self) -> Result<Blob, ReadError> {
        Ok(self.items.weights.slice(&self.file.bytes, self.cursor.sized("data")?))
    }

    /// An attribute.
    pub fn attr(&mut self) -> Result<Attr, ReadError> {
        let index = self.cursor.index(self.file.entries.attr_count, "an attribute")?;
        self.items.attr(self.file, index)
    }

    /// An attribute, or none.
    pub fn optional_attr(&mut self) -> Result<Option<Attr>, ReadError> {
        let (offset, (index, is_present)) = (self.cursor.position(), self.cursor.flagged("an attribute")?);
        require!(offset, is_present || index == 0, "expected 0 for an attribute that is absent, found {}", index * 2);
        if !is_present {
            return Ok(None);
        }
        self.items.attr(self.file, in_range(offset, index, self.file.entries.attr_count, "an attribute")?).map(Some)
    }

    /// A type.
    pub fn ty(&mut self) -> Result<Type, ReadError> {
        let index = self.cursor.index(self.file.entries.type_count, "a type")?;
        self.items.ty(self.file, index)
    }

    /// A resource of any dialect.
    pub fn resource(&mut self) -> Result<Resource, ReadError> {
        Ok(self.items.resources[self.cursor.index(self.items.resources.len(), "a resource")?])
    }

    /// The bits of an integer or a float, as an attribute of `ty`, which tells how many there are.
    pub fn number(&mut self, ty: Type) -> Result<Attr, ReadError> {
        let Some(width) = self.items.ir.at(ty).bit_width() else {
            return Err(self.error(format_args!("expected the type of a number, found {}", self.items.ir.at(ty))));
        };
        let mut words = SmallVec::<[u64; 2]>::new();
        if width <= 8 {
            words.push(self.cursor.byte("a number")?.into());
        } else {
            for _ in 0..if width <= 64 { 1 } else { self.cursor.count("words")? } {
                words.push(self.signed()?.cast_unsigned());
            }
        }
        if self.items.ir.at(ty).as_float().is_none() {
            return Ok(self.items.ir.integer_attr_from_bits(ty, &words)?);
        }
        let bits = words.iter().take(2).rfold(0, |bits, &word| bits << 64 | u128::from(word));
        Ok(self.items.ir.intern_attr(AttrKind::Float { ty, bits: bits & u128::MAX >> (128 - width) })?)
    }

    /// Counts an array against the limit on expansion, since a rule will go through it however often it is shared.
    pub(crate) fn pay_for_elements(&mut self, attr: Attr) -> Result<Attr, ReadError> {
        if let AttrKind::Array(elements) = self.items.ir.at(attr).kind() {
            self.items.budget.spend(self.cursor.position(), size_of_val(elements))?;
        }
        Ok(attr)
    }

    #[cold]
    pub(crate) fn undecodable(&self, what: &str) -> ReadError {
        let dialect = Escaped(self.file.dialect_name(self.dialect));
        let message = format_args!("{what} is in an encoding of the dialect '{dialect}' that mirlo cannot decode");
        ReadError::unsupported(self.cursor.position(), message)
    }
}

impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Decoder({:#x?})", self.cursor.rest())
    }
}
