//! Decoding builtin attributes and types.
//!
//! Nothing here recurses. A part that is not decoded yet is requested, and a stand-in takes its place so that all
//! other missing parts are found in the same pass. That pass interns nothing, and the next finds them all there.

use mirlo_core::{
    Attr, AttrKind, Escaped, FileRange, Item, Location, LocationKind, Name, NamedAttr, Type, TypeKind, limits,
};
use smallvec::SmallVec;

use super::entries::Slot;
use super::items::unexpected;
use super::{Decoder, affine};
use crate::ReadError;
use crate::error::require;
use crate::format::{AttrCode, PLAIN_TYPES, SIGNEDNESS, TypeCode, later_float, since_release};

type List<T> = SmallVec<[T; 8]>;

/// Gives `None` if parts were requested.
#[inline(never)]
pub(super) fn decode(input: &mut Decoder<'_>, is_type: bool) -> Result<Option<Item>, ReadError> {
    let mut entry = Entry { offset: input.cursor.position(), input, is_waiting: false };
    let code = entry.input.cursor.varint("the code of an attribute or type")?;
    let item = match (is_type, TypeCode::from_code(code), AttrCode::from_code(code)) {
        (true, Some(code), _) => entry.decode_type(code)?.map(Item::Type),
        (false, _, Some(code)) => entry.decode_attr(code)?.map(Item::Attr),
        (true, None, _) => {
            let kind = later_float(code).ok_or_else(|| entry.unknown_code("type", code))?;
            Some(entry.input.ir().intern_type(TypeKind::Float(kind))?.into())
        }
        (false, _, None) if entry.input.items.origin.is_before(since_release::AFFINE_CODES) => {
            return Err(entry.unknown_code("attribute", code));
        }
        (false, _, None) => {
            Some(affine::decode(entry.input, code)?.ok_or_else(|| entry.unknown_code("attribute", code))?.into())
        }
    };
    if item.is_some() {
        entry.input.cursor.finish("an attribute or type")?;
    }
    Ok(item)
}

struct Entry<'a, 'b> {
    input: &'a mut Decoder<'b>,
    offset: usize,
    is_waiting: bool,
}

impl Entry<'_, '_> {
    fn decode_type(&mut self, code: TypeCode) -> Result<Option<Type>, ReadError> {
        let kind = match code {
            TypeCode::Integer => {
                let both = self.input.cursor.u32("the width of an integer type")?;
                require!(self.offset, both & 3 < 3, "expected 0, 1 or 2 as an integer type's signedness, found 3");
                TypeKind::Integer { width: both >> 2, signedness: SIGNEDNESS[both as usize & 3] }
            }
            TypeCode::Complex => TypeKind::Complex(self.ty()?),
            TypeCode::Tuple => TypeKind::Tuple(&self.list(Self::ty)?),
            TypeCode::Function => TypeKind::Function { inputs: &self.list(Self::ty)?, results: &self.list(Self::ty)? },
            TypeCode::Vector => TypeKind::Vector { scalable: &[], shape: &self.shape()?, element: self.ty()? },
            TypeCode::ScalableVector if self.counts_scalable_dimensions()? => {
                let (count, shape) = (self.input.varint()?, self.shape()?);
                let rank = shape.len() as u64;
                require!(self.offset, count <= rank, "expected at most {rank} scalable dimensions, found {count}");
                let scalable = &List::from_iter((0..rank).map(|dimension| dimension >= rank - count));
                let kind = TypeKind::Vector { scalable, shape: &shape, element: self.ty()? };
                return Ok((!self.is_waiting).then(|| self.input.ir().intern_type(kind)).transpose()?);
            }
            TypeCode::ScalableVector => TypeKind::Vector {
                scalable: &self.list(|this| this.input.bool())?,
                shape: &self.shape()?,
                element: self.ty()?,
            },
            TypeCode::Tensor | TypeCode::TensorWithEncoding => TypeKind::Tensor {
                encoding: self.attr_if(code == TypeCode::TensorWithEncoding)?,
                shape: &self.shape()?,
                element: self.ty()?,
            },
            TypeCode::UnrankedTensor => TypeKind::UnrankedTensor { element: self.ty()? },
            TypeCode::MemRef | TypeCode::MemRefWithSpace => TypeKind::MemRef {
                memory_space: self.attr_if(code == TypeCode::MemRefWithSpace)?,
                shape: &self.shape()?,
                element: self.ty()?,
                layout: Some(self.attr()?),
            },
            TypeCode::UnrankedMemRef | TypeCode::UnrankedMemRefWithSpace => TypeKind::UnrankedMemRef {
                memory_space: self.attr_if(code == TypeCode::UnrankedMemRefWithSpace)?,
                element: self.ty()?,
            },
            _ => PLAIN_TYPES.iter().find(|(plain, _)| *plain == code).expect("all other types are plain").1,
        };
        Ok((!self.is_waiting).then(|| self.input.ir().intern_type(kind)).transpose()?)
    }

    /// MLIR 16 says how many of the last dimensions are scalable, and then the rank. Later releases give a list of
    /// flags, and no rank looks like a flag.
    fn counts_scalable_dimensions(&self) -> Result<bool, ReadError> {
        let mut ahead = self.input.file.cursor(self.input.cursor.rest());
        ahead.varint("a number")?;
        Ok(self.input.items.origin.candidates.contains(16) && ahead.byte("a number")? > 1)
    }

    fn decode_attr(&mut self, code: AttrCode) -> Result<Option<Attr>, ReadError> {
        use AttrKind::Location;
        let kind = match code {
            AttrCode::Unit => AttrKind::Unit,
            AttrCode::String => return Ok(Some(self.input.string()?.into())),
            AttrCode::TypedString => {
                let (file, cursor) = (self.input.file, &mut self.input.cursor);
                let bytes = file.string(cursor.index(file.strings.len(), "a string")?);
                self.spend(bytes.len())?;
                AttrKind::String { bytes, ty: Some(self.ty()?) }
            }
            AttrCode::Type => AttrKind::Type(self.ty()?),
            AttrCode::Array => AttrKind::Array(&self.list(Self::attr)?),
            AttrCode::Dictionary => AttrKind::Dictionary(&self.list(Self::named_attr)?),
            AttrCode::FlatSymbolRef => AttrKind::SymbolRef { root: self.name()?, nested: &[] },
            AttrCode::SymbolRef => AttrKind::SymbolRef { root: self.name()?, nested: &self.list(Self::flat_symbol)? },
            AttrCode::Distinct => {
                let referenced = self.attr()?;
                return (!self.is_waiting).then(|| self.input.items.distinct(referenced)).transpose();
            }
            AttrCode::Sparse => {
                AttrKind::Sparse { ty: self.shaped_type()?, indices: self.indices()?, values: self.attr()? }
            }
            AttrCode::Dense => AttrKind::Dense { ty: self.shaped_type()?, data: &self.input.blob()? },
            AttrCode::DenseResource => AttrKind::DenseResource { ty: self.ty()?, resource: self.input.resource()? },
            AttrCode::Integer | AttrCode::Float | AttrCode::DenseArray | AttrCode::DenseStrings => {
                let ty = self.shaped_type()?;
                return (!self.is_waiting).then(|| self.decode_by_type(code, ty)).transpose();
            }
            AttrCode::UnknownLocation => Location(LocationKind::Unknown),
            AttrCode::FilePoint => {
                Location(LocationKind::File(FileRange::point(self.name()?, self.u32()?, self.u32()?)))
            }
            AttrCode::FileRange => Location(LocationKind::File(self.file_range()?)),
            AttrCode::NameLocation => Location(LocationKind::Name { name: self.name()?, child: self.location()? }),
            AttrCode::CallSite => {
                Location(LocationKind::CallSite { callee: self.location()?, caller: self.location()? })
            }
            AttrCode::Fused | AttrCode::FusedWithMetadata => Location(LocationKind::Fused {
                members: &self.list(Self::member)?,
                metadata: self.attr_if(code == AttrCode::FusedWithMetadata)?,
            }),
        };
        Ok((!self.is_waiting).then(|| self.input.ir().intern_attr(kind)).transpose()?)
    }

    /// The rest of an attribute whose type tells how to read it.
    fn decode_by_type(&mut self, code: AttrCode, ty: Type) -> Result<Attr, ReadError> {
        let (file, offset, known) = (self.input.file, self.offset, self.input.items.ir.at(ty));
        let kind = match code {
            AttrCode::DenseArray => {
                let (size, len) = (known.dense_size(), self.input.varint()?);
                let data = &file.bytes[self.input.cursor.sized("the elements of an array")?];
                let fits = size.is_none_or(|size| len.checked_mul(size as u64) == Some(data.len() as u64));
                require!(offset, fits, "expected {len} elements of an array, found {} bytes", data.len());
                AttrKind::DenseArray { element: ty, data }
            }
            AttrCode::DenseStrings => {
                let (all, is_splat) = (known.element_count().unwrap_or(0), self.input.varint()? != 0);
                let count = self.input.cursor.bounded(offset, if is_splat { 1 } else { all }, "strings")?;
                AttrKind::DenseStrings { ty, strings: &self.repeat(count, |this| this.input.string())? }
            }
            _ => {
                let is_float = code == AttrCode::Float;
                let noun = if is_float { "a float" } else { "an integer" };
                require!(offset, known.as_float().is_some() == is_float, "expected the type of {noun}, found {known}");
                return self.input.number(ty);
            }
        };
        Ok(self.input.ir().intern_attr(kind)?)
    }

    fn file_range(&mut self) -> Result<FileRange, ReadError> {
        let file = self.name()?;
        let [line, column, end_line, end_column] = match self.list(Self::u32)?[..] {
            [] => [0; 4],
            [line] => [line, 0, line, 0],
            [line, column] => [line, column, line, column],
            [line, column, end_column] => [line, column, line, end_column],
            [line, column, end_line, end_column] => [line, column, end_line, end_column],
            ref more => {
                let message = format_args!("expected at most 4 lines and columns, found {}", more.len());
                return Err(ReadError::malformed(self.offset, message));
            }
        };
        Ok(FileRange { file, line, column, end_line, end_column })
    }

    #[inline]
    fn list<T>(&mut self, element: impl Fn(&mut Self) -> Result<T, ReadError>) -> Result<List<T>, ReadError> {
        let count = self.input.count()?;
        self.repeat(count, element)
    }

    #[inline]
    fn repeat<T>(
        &mut self,
        count: usize,
        element: impl Fn(&mut Self) -> Result<T, ReadError>,
    ) -> Result<List<T>, ReadError> {
        let mut list = List::with_capacity(count);
        for _ in 0..count {
            list.push(element(self)?);
        }
        Ok(list)
    }

    #[inline]
    fn u32(&mut self) -> Result<u32, ReadError> {
        self.input.cursor.u32("a line or column")
    }

    fn shape(&mut self) -> Result<List<i64>, ReadError> {
        self.list(|this| this.input.signed())
    }

    #[inline]
    fn request(&mut self, index: usize) -> Result<Option<Slot>, ReadError> {
        let slot = self.input.items.request(self.input.file, index)?;
        self.is_waiting |= slot.is_none();
        Ok(slot)
    }

    fn ty(&mut self) -> Result<Type, ReadError> {
        let entries = &self.input.file.entries;
        let index = self.input.cursor.index(entries.type_count, "a type")?;
        Ok(if let Some(Slot::Type(ty)) = self.request(entries.attr_count + index)? { ty } else { Type::NONE })
    }

    #[inline]
    fn attr_slot(&mut self) -> Result<Option<Slot>, ReadError> {
        let index = self.input.cursor.index(self.input.file.entries.attr_count, "an attribute")?;
        self.request(index)
    }

    fn attr(&mut self) -> Result<Attr, ReadError> {
        Ok(self.attr_slot()?.map_or(Attr::UNIT, Slot::attr))
    }

    fn attr_if(&mut self, is_present: bool) -> Result<Option<Attr>, ReadError> {
        is_present.then(|| self.attr()).transpose()
    }

    #[inline]
    fn name(&mut self) -> Result<Name, ReadError> {
        match self.attr_slot()? {
            None => Ok(Name::BUILTIN),
            Some(Slot::Name(name)) => Ok(name),
            Some(other) => Err(unexpected("a string", self.input.ir().at(other.attr()))),
        }
    }

    #[inline]
    fn location(&mut self) -> Result<Location, ReadError> {
        let index = self.input.cursor.index(self.input.file.entries.attr_count, "an attribute")?;
        match self.request(index)? {
            None => Ok(Location::UNKNOWN),
            Some(Slot::Location(location)) => Ok(location),
            Some(other) => self.input.items.keep_location(self.input.file, index, other.attr()),
        }
    }

    fn flat_symbol(&mut self) -> Result<Name, ReadError> {
        let Some(slot) = self.attr_slot()? else { return Ok(Name::BUILTIN) };
        let attr = self.input.ir().at(slot.attr());
        attr.as_flat_symbol().map(Name::from).ok_or_else(|| unexpected("a flat reference to a symbol", attr))
    }

    // Interning goes through the parts below however often they are shared, so each use of one is paid for.

    /// Its name is compared with the others.
    fn named_attr(&mut self) -> Result<NamedAttr, ReadError> {
        let name = self.name()?;
        self.spend(self.input.items.ir.at(name).len() / 8)?;
        Ok(NamedAttr { name, value: self.attr()? })
    }

    /// A member of a fused location, which is flattened if it is fused too.
    fn member(&mut self) -> Result<Location, ReadError> {
        let member = self.location()?;
        if let LocationKind::Fused { members, .. } = self.input.items.ir.at(member).kind()
            && members.len() <= limits::FLATTENED_LOCATIONS
        {
            self.spend(size_of_val(members))?;
        }
        Ok(member)
    }

    /// Its sizes are multiplied.
    fn shaped_type(&mut self) -> Result<Type, ReadError> {
        let ty = self.ty()?;
        self.spend(self.input.items.ir.at(ty).shape().map_or(0, size_of_val))?;
        Ok(ty)
    }

    /// Those of a sparse attribute, which are checked against its shape.
    fn indices(&mut self) -> Result<Attr, ReadError> {
        let indices = self.attr()?;
        self.spend(self.input.items.ir.at(indices).as_dense().map_or(0, |dense| dense.raw().len()))?;
        Ok(indices)
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.input.items.budget.spend(self.offset, bytes)
    }

    #[cold]
    fn unknown_code(&self, noun: &str, code: u64) -> ReadError {
        let producer = Escaped(self.input.file.producer());
        let message = format_args!("MLIR 22 has no builtin {noun} with the code {code}; the file is by '{producer}'");
        ReadError::unsupported(self.offset, message)
    }
}
