//! Dense data: reading and writing its numbers, and its canonical form.

use crate::error::require;
use crate::{Attr, AttrKind, AttrRef, Blob, Error, Ir, ResourceValue, Signedness, Type, TypeKind, TypeRef};

/// The numbers of a `dense<...>`, an `array<...>` or a `dense_resource<...>` attribute.
///
/// ```
/// # use mirlo_core::{Ir, Type};
/// # let mut ir = Ir::default();
/// let ty = ir.tensor_type(&[3], Type::F32)?;
/// let attr = ir.dense_attr(ty, &[0.5f32, 1.0, 2.0])?;
/// let dense = ir.at(attr).as_dense().unwrap();
/// assert_eq!(dense.values::<f32>().unwrap().sum::<f32>(), 3.5);
/// assert!(dense.values::<i32>().is_none());
/// # Ok::<(), mirlo_core::Error>(())
/// ```
///
/// Elements are in row-major order and little-endian. Each takes [whole bytes](TypeRef::dense_size), the real part
/// of a complex one first. In `dense<...>` only, one-bit integers are packed eight to a byte, low bit first, and data
/// whose elements are all equal is a *splat*, which holds just one (for bits, the byte `0x00` or `0xFF`).
#[derive(Clone, Copy, Debug)]
pub struct Dense<'a> {
    element: TypeRef<'a>,
    len: u64,
    data: &'a [u8],
    size: usize,
    is_packed: bool,
    is_splat: bool,
}

impl<'a> AttrRef<'a> {
    /// The elements of a dense array, if [`T` is their type](Dense::values): `array<i32: 1, 2>` as `i32`s.
    #[inline]
    pub fn as_dense_array<T: Element>(self) -> Option<impl Iterator<Item = T> + Clone> {
        self.as_dense().filter(|_| matches!(self.kind(), AttrKind::DenseArray { .. }))?.values()
    }

    /// The numbers of dense elements, of a dense array, or of a dense resource whose blob fits its type.
    #[inline]
    pub fn as_dense(self) -> Option<Dense<'a>> {
        let ir = self.ir();
        match self.kind() {
            AttrKind::Dense { ty, data } => Dense::of_elements(ir.at(ty), data),
            AttrKind::DenseArray { element, data } => Dense::plain(ir.at(element), data),
            AttrKind::DenseResource { ty, resource } => {
                let ResourceValue::Blob { data, .. } = ir.at(resource).value() else { return None };
                Dense::plain(ir.at(ty).element_type()?, data).filter(|all| Some(all.len) == ir.at(ty).element_count())
            }
            _ => None,
        }
    }
}

impl<'a> Dense<'a> {
    /// Data that is neither packed nor a splat.
    #[inline]
    pub(super) fn plain(element: TypeRef<'a>, data: &'a [u8]) -> Option<Self> {
        let size = element.dense_size().filter(|&size| size > 0 && data.len().is_multiple_of(size))?;
        Some(Self { element, len: (data.len() / size) as u64, data, size, is_packed: false, is_splat: false })
    }

    /// Gives `None` unless `data` holds all elements of `ty`, or one.
    fn of_elements(ty: TypeRef<'a>, data: &'a [u8]) -> Option<Self> {
        let ty = ty.as_shaped();
        let (element, len) = (ty.element_type()?, ty.element_count()?);
        let (size, is_packed) = (element.dense_size()?, element.bit_width() == Some(1));
        let (is_splat, full_size) = match is_packed {
            true => (matches!(data, [0x00] | [0xFF]), Some(len.div_ceil(8))),
            false => (data.len() == size && (size > 0 || len > 0), len.checked_mul(size as u64)),
        };
        (is_splat || full_size == Some(data.len() as u64)).then_some(Self {
            element,
            len,
            data,
            size,
            is_packed,
            is_splat,
        })
    }

    /// The type of the elements.
    pub fn element_type(self) -> TypeRef<'a> {
        self.element
    }

    /// How many elements there are. For a splat that can be far more than fit in memory.
    pub fn len(self) -> u64 {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(self) -> bool {
        self.is_splat
    }

    /// The data as it is stored.
    pub fn raw(self) -> &'a [u8] {
        self.data
    }

    /// The bytes of one element. A packed bit comes as `[0]` or `[1]`.
    ///
    /// # Panics
    /// If `index` is out of range, and this is not a splat.
    #[inline]
    pub fn element_bytes(self, index: u64) -> &'a [u8] {
        assert!(self.is_splat || index < self.len, "there is no element #{index}: there are {}", self.len);
        let index = if self.is_splat { 0 } else { index as usize };
        match self.is_packed {
            true if self.data[index / 8] >> (index % 8) & 1 == 1 => &[1],
            true => &[0],
            false => &self.data[index * self.size..][..self.size],
        }
    }

    /// The elements, if `T` is their type. A signless type reads as signed or as unsigned, and `index` as 64 bits.
    #[inline]
    pub fn values<T: Element>(self) -> Option<impl Iterator<Item = T> + Clone> {
        T::fits(self.element).then(|| self.elements().map(T::read))
    }

    /// The elements, if they are floats of any format.
    pub fn floats(self) -> Option<impl Iterator<Item = f64> + Clone> {
        let kind = self.element.as_float()?;
        Some(self.elements().map(move |bytes| kind.to_f64(bits(bytes))))
    }

    /// The elements, if they are integers of any type of up to 64 bits. Signless ones but `i1` read as signed.
    pub fn integers(self) -> Option<impl Iterator<Item = i128> + Clone> {
        let (width, signedness) = self.element.as_integer().filter(|&(width, _)| width <= 64)?;
        let (is_signed, spare) = (signedness != Signedness::Unsigned && self.element != Type::I1, 128 - width.max(1));
        Some(self.elements().map(move |bytes| match bits(bytes) << spare {
            high if is_signed => high as i128 >> spare,
            high => (high >> spare) as i128,
        }))
    }

    #[inline]
    fn elements(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.len).map(move |index| self.element_bytes(index))
    }

    /// The canonical form of the data, where that is not the data itself. Large data is read only as far as it takes
    /// to see that it is no splat.
    fn canonical(self, blob: &Blob) -> Option<Vec<u8>> {
        /// Text shows up to 100 elements as numbers, which cannot tell what their spare bits were.
        const SHOWN_AS_NUMBERS: u64 = 100;
        if self.len == 0 && !self.is_splat || self.size == 0 || blob.goes_by_address() {
            return None;
        }
        let first = self.element_bytes(0);
        let is_uniform = match self.is_packed {
            true => self.is_splat || self.elements().all(|element| element == first),
            false => blob.slice(self.size..blob.len()) == blob.slice(0..blob.len() - self.size),
        };
        if self.is_packed && is_uniform {
            return (!self.is_splat).then(|| vec![0u8.wrapping_sub(first[0])]);
        }
        let part =
            if let TypeKind::Complex(part) = self.element.kind() { self.element.ir().at(part) } else { self.element };
        let (part_size, used_bits) = match self.is_packed {
            true => (self.data.len(), self.len % 8),
            false => (part.dense_size()?, u64::from(part.bit_width()?) % 8),
        };
        let kept = if is_uniform { first } else { self.data };
        if used_bits == 0 || !is_uniform && self.len > SHOWN_AS_NUMBERS {
            return (kept.len() < self.data.len()).then(|| kept.to_vec());
        }
        let mut masked = kept.to_vec();
        masked.iter_mut().skip(part_size - 1).step_by(part_size).for_each(|top| *top &= (1 << used_bits) - 1);
        (masked != self.data).then_some(masked)
    }
}

fn bits(bytes: &[u8]) -> u128 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// A Rust type that dense data can be read as and made from: `bool`, an integer of 8 to 64 bits, `f32` or `f64`.
pub trait Element: sealed::Codec {}

mod sealed {
    use crate::{Type, TypeRef};

    pub trait Codec: Copy + 'static {
        /// The element type of a dense array of these.
        const TYPE: Type;
        fn fits(ty: TypeRef<'_>) -> bool;
        fn read(bytes: &[u8]) -> Self;
        fn write(self, out: &mut Vec<u8>);
    }
}

macro_rules! elements {
    ($($rust:ty: $mlir:ident $(or $signedness:ident)?;)*) => {$(
        impl Element for $rust {}

        impl sealed::Codec for $rust {
            const TYPE: Type = Type::$mlir;

            #[inline]
            fn fits(ty: TypeRef<'_>) -> bool {
                ty == Self::TYPE $(|| matches!(
                    ty.as_integer(),
                    Some((<$rust>::BITS, Signedness::Signless | Signedness::$signedness))
                ))?
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(std::array::from_fn(|index| bytes[index]))
            }

            fn write(self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
        }
    )*};
}

elements! {
    i8: I8 or Signed;
    i16: I16 or Signed;
    i32: I32 or Signed;
    i64: I64 or Signed;
    u8: UI8 or Unsigned;
    u16: UI16 or Unsigned;
    u32: UI32 or Unsigned;
    u64: UI64 or Unsigned;
    f32: F32;
    f64: F64;
}

impl Element for bool {}

impl sealed::Codec for bool {
    const TYPE: Type = Type::I1;

    fn fits(ty: TypeRef<'_>) -> bool {
        ty.bit_width() == Some(1)
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }

    fn write(self, out: &mut Vec<u8>) {
        out.push(self.into());
    }
}

fn bytes_of<T: Element>(values: &[T]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(values));
    values.iter().for_each(|value| value.write(&mut bytes));
    bytes
}

impl Ir {
    /// Dense elements of type `ty`: all of them, or one that stands for all.
    ///
    /// For other element types than [`Element`]s, intern an [`AttrKind::Dense`] with their bytes.
    ///
    /// # Errors
    /// If `ty` has no static shape, or its elements are not of type `T` or not as many as `values`.
    pub fn dense_attr<T: Element>(&mut self, ty: Type, values: &[T]) -> Result<Attr, Error> {
        let (shaped, count) = (self.at(ty).as_shaped(), values.len() as u64);
        require!(shaped.element_type().is_some_and(T::fits), "{shaped} does not hold {}", std::any::type_name::<T>());
        require!(count == 1 || shaped.element_count() == Some(count), "{shaped} does not have {count} elements");
        let data = match bytes_of(values) {
            flags if T::TYPE == Type::I1 && count == 1 => vec![0u8.wrapping_sub(flags[0])],
            flags if T::TYPE == Type::I1 => {
                flags.chunks(8).map(|flags| flags.iter().rfold(0, |byte, flag| byte << 1 | flag)).collect()
            }
            bytes => bytes,
        };
        self.checked_dense(ty, &data.into())
    }

    /// A dense array, such as `array<i64: 1, 2>` for `i64`s.
    ///
    /// # Panics
    /// If all strings and dense arrays together pass their [limit](crate::limits::POOL_SIZE) of 4 GiB.
    pub fn dense_array_attr<T: Element>(&mut self, values: &[T]) -> Attr {
        let interned = self.interner.attr(AttrKind::DenseArray { element: T::TYPE, data: &bytes_of(values) });
        interned.unwrap_or_else(|error| panic!("{error}"))
    }

    pub(super) fn checked_dense(&mut self, ty: Type, data: &Blob) -> Result<Attr, Error> {
        let (count, element) = self.static_elements(self.at(ty).as_shaped().id())?;
        require!(element.dense_size().is_some(), "dense numbers cannot have the type {element}");
        let Some(dense) = Dense::of_elements(self.at(ty), data) else {
            return Err(Error::invalid(format_args!(
                "{} bytes are neither the {count} elements of {} nor one of them",
                data.len(),
                self.at(ty)
            )));
        };
        match dense.canonical(data) {
            // Clearing spare bits can make the elements equal, so this may take a second round.
            Some(canonical) => self.checked_dense(ty, &canonical.into()),
            None => self.interner.attr(AttrKind::Dense { ty, data }),
        }
    }
}
