//! The narrow interface through which an encoding is written.

use std::fmt;

use mirlo_core::{Attr, AttrKind, Blob, Ir, Name, Resource, ResourceOwner, Type, limits};

use super::{Output, Tables};
use crate::{DialectVersion, WriteError};

/// Takes the encoding of one attribute or type from a [`DialectCodec`](crate::DialectCodec).
pub struct Encoder<'a> {
    pub(super) ir: &'a Ir,
    pub(super) tables: &'a mut Tables,
    /// There is none in the pass that only counts references.
    out: Option<&'a mut Output>,
    dialect: u32,
}

impl<'a> Encoder<'a> {
    #[inline]
    pub(super) fn new(ir: &'a Ir, tables: &'a mut Tables, out: Option<&'a mut Output>, dialect: u32) -> Self {
        Self { ir, tables, out, dialect }
    }

    /// The version of the format.
    pub fn version(&self) -> u32 {
        self.tables.options.version
    }

    /// What the file says wrote it.
    pub fn producer(&self) -> &[u8] {
        &self.tables.options.producer
    }

    /// The version of the dialect that the file is marked with.
    pub fn dialect_version(&self) -> Option<&DialectVersion> {
        self.tables.dialects[self.dialect as usize].version.as_ref()
    }

    /// An unsigned number.
    #[inline]
    pub fn varint(&mut self, number: u64) {
        self.emit(|out, _| out.varint(number));
    }

    /// A signed number.
    pub fn signed(&mut self, number: i64) {
        self.emit(|out, _| out.signed(number));
    }

    /// A flag.
    pub fn bool(&mut self, flag: bool) {
        self.emit(|out, _| out.byte(flag.into()));
    }

    /// The length of a list, each of whose elements must take a byte at least.
    #[inline]
    pub fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    /// A string.
    pub fn string(&mut self, bytes: &[u8]) {
        let ir = self.ir;
        self.emit(|out, tables| out.varint(tables.strings.other(ir, bytes)));
    }

    /// Bytes, which are not copied if they are many.
    pub fn blob(&mut self, blob: &Blob) {
        self.count(blob.len());
        self.emit(|out, _| out.blob(blob));
    }

    /// An attribute.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) {
        match &mut self.out {
            Some(out) => out.varint(self.tables.attrs.index(attr.into())),
            None => self.tables.attrs.count(attr.into(), 1),
        }
    }

    /// An attribute, or none.
    pub fn optional_attr(&mut self, attr: Option<Attr>) {
        match (&mut self.out, attr) {
            (Some(out), Some(attr)) => out.flagged(self.tables.attrs.index(attr), true),
            (None, Some(attr)) => self.attr(attr),
            (_, None) => self.varint(0),
        }
    }

    /// A type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        match &mut self.out {
            Some(out) => out.varint(self.tables.types.index(ty)),
            None => self.tables.types.count(ty, 1),
        }
    }

    /// A resource of any dialect.
    ///
    /// # Panics
    /// If it is an external one.
    pub fn resource(&mut self, resource: Resource) {
        let is_external = matches!(self.ir.at(resource).owner(), ResourceOwner::External(_));
        assert!(!is_external, "nothing in the IR can refer to an external resource");
        self.emit(|out, tables| out.varint(tables.resources.index(resource)));
    }

    /// The bits of an integer or float attribute, without its type.
    ///
    /// # Errors
    /// If it is neither, or if negative integers of very wide types pass the [limit](limits::write_expansion).
    pub fn number(&mut self, attr: Attr) -> Result<(), WriteError> {
        let attr = self.ir.at(attr);
        let width = attr.ty().and_then(|ty| ty.bit_width()).unwrap_or(0);
        match attr.kind() {
            AttrKind::Float { bits, .. } => self.bits(width, 2, |index| (bits >> (64 * index)) as u64),
            AttrKind::Integer { value, .. } if value.is_negative() => {
                // It has ones all the way up, which the IR does not store.
                if self.out.is_none() {
                    self.tables.sign_bytes += u64::from(width / 64);
                    if self.tables.sign_bytes > limits::write_expansion(self.tables.attrs.rows.len() as u64) {
                        return Err(WriteError::limit("negative integers of very wide types pass the limit on output"));
                    }
                }
                self.bits(width, usize::MAX, |index| value.word(index));
            }
            AttrKind::Integer { value, .. } => self.bits(width, value.word_count(), |index| value.word(index)),
            _ => return Err(WriteError::unsupported(format_args!("{attr} is neither an integer nor a float"))),
        }
        Ok(())
    }

    /// The low `width` bits of a number that has zeros from word `len` on.
    fn bits(&mut self, width: u32, len: usize, word: impl Fn(usize) -> u64) {
        let word = |index: usize| match width as usize - 64 * index {
            used @ ..64 => word(index) & ((1 << used) - 1),
            _ => word(index),
        };
        self.emit(|out, _| match width {
            ..=8 => out.byte(word(0) as u8),
            9..=64 => out.signed(word(0).cast_signed()),
            _ => {
                let last = (0..len.min(width.div_ceil(64) as usize)).rfind(|&index| word(index) != 0).unwrap_or(0);
                out.count(last + 1);
                (0..=last).for_each(|index| out.signed(word(index).cast_signed()));
            }
        });
    }

    /// A string that is interned, and so needs no hashing.
    #[inline]
    pub(super) fn name(&mut self, name: Name) {
        let ir = self.ir;
        self.emit(|out, tables| out.varint(tables.strings.name(ir, name)));
    }

    /// As [`blob`](Self::blob), for bytes that are not in one.
    pub(super) fn sized(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.emit(|out, _| out.bytes(bytes));
    }

    #[inline]
    fn emit(&mut self, write: impl FnOnce(&mut Output, &mut Tables)) {
        if let Some(out) = &mut self.out {
            write(out, self.tables);
        }
    }
}

impl fmt::Debug for Encoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}
