//! Elements: `dense`, `sparse`, `dense_resource` and `array`.
//!
//! The type comes after the elements. So a literal is read twice: first for its shape, and then for its values.

use mirlo_core::{Attr, AttrKind, Blob, ResourceOwner, Type, TypeKind};
use smallvec::SmallVec;

use super::data::Data;
use super::tokens::Cursor;
use super::{Mark, Parser, Result};

/// A literal that has been read for its shape.
struct Literal {
    start: Cursor,
    /// Empty for a single element without brackets, and `None` if there is nothing at all.
    shape: Option<SmallVec<[i64; 4]>>,
    count: usize,
}

impl Parser<'_> {
    pub(super) fn dense_elements(&mut self, mark: Mark, known: Option<Type>) -> Result<Attr> {
        let literal = self.bracketed("<", ">", Self::literal)?;
        let ty = self.elements_type(known)?;
        self.elements(mark, &literal, ty)
    }

    pub(super) fn dense_resource(&mut self, mark: Mark, known: Option<Type>) -> Result<Attr> {
        let key = self.bracketed("<", ">", Self::keyword_or_string)?;
        let (ty, resource) = (self.elements_type(known)?, self.ir.resource(ResourceOwner::BUILTIN, key));
        mark.blame(self.ir.intern_attr(AttrKind::DenseResource { ty, resource }))
    }

    pub(super) fn sparse_elements(&mut self, mark: Mark, known: Option<Type>) -> Result<Attr> {
        self.expect("<")?;
        let indices = self.literal()?;
        if indices.shape.is_some() {
            self.expect(",")?;
        }
        let values = self.literal()?;
        self.expect(">")?;
        let ty = self.elements_type(known)?;
        let (element, rank) = self.static_shape(mark, ty).map(|(element, shape)| (element, shape.len() as i64))?;

        // A splat has no brackets to give its length, so it takes that of the other list, or one.
        let length = |literal: &Literal| literal.shape.as_ref().map_or(Some(0), |shape| shape.first().copied());
        let count = length(&indices).or(length(&values)).unwrap_or(1);
        let mut list = |literal: &Literal, default: &[i64], element: Type| {
            let shape = literal.shape.as_deref().filter(|shape| !shape.is_empty()).unwrap_or(default);
            let ty = mark.blame(self.ir.tensor_type(shape, element))?;
            self.elements(mark, literal, ty)
        };
        let (indices, values) = (list(&indices, &[count, rank], Type::I64)?, list(&values, &[count], element)?);
        mark.blame(self.ir.intern_attr(AttrKind::Sparse { ty, indices, values }))
    }

    pub(super) fn dense_array(&mut self, mark: Mark) -> Result<Attr> {
        self.expect("<")?;
        let (element, mut data) = (self.ty()?, Vec::new());
        if self.at(element).bit_width().is_none() {
            return Err(mark.error(format_args!("a dense array holds integers or floats, not {}", self.at(element))));
        }
        if self.eat(":") {
            self.separated(|parser| parser.element(element, &mut data))?;
        }
        self.expect(">")?;
        mark.blame(self.ir.intern_attr(AttrKind::DenseArray { element, data: &data }))
    }

    /// Takes `[1, 2]`, and gives a dense array of the integer or float type `element`.
    pub fn bracketed_dense_array(&mut self, element: Type) -> Result<Attr> {
        let (mark, mut data) = (self.mark(), Vec::new());
        self.list("[", "]", |parser| parser.element(element, &mut data))?;
        mark.blame(self.ir.intern_attr(AttrKind::DenseArray { element, data: &data }))
    }

    fn elements_type(&mut self, known: Option<Type>) -> Result<Type> {
        self.optional_type(known)?.ok_or_else(|| self.expected("':' and the type of the elements"))
    }

    fn static_shape(&self, mark: Mark, ty: Type) -> Result<(Type, &[i64])> {
        let ty = self.at(ty);
        let parts = ty.element_count().and(ty.element_type()).map(Type::from).zip(ty.shape());
        parts.ok_or_else(|| mark.error(format_args!("elements need a static shape of under 2^63 elements, not {ty}")))
    }

    fn literal(&mut self) -> Result<Literal> {
        const UNSEEN: i64 = -1;
        let mut literal = Literal { start: self.cursor, shape: None, count: 0 };
        if self.is_at(">") {
            return Ok(literal);
        }
        // The sizes come from the first list at each depth, and the rank from the first element or empty list.
        let (mut shape, mut open) = (SmallVec::<[i64; 4]>::new(), SmallVec::<[i64; 4]>::new());
        let mut rank = None;
        loop {
            while self.eat("[") {
                open.push(0);
            }
            if *rank.get_or_insert(open.len()) != open.len() {
                return Err(self.mark().error("the elements are not all nested equally deep"));
            }
            shape.resize(open.len(), UNSEEN);
            let mut has_item = open.last() != Some(&0) || !self.is_at("]");
            if has_item {
                self.skip_element()?;
                self.release_text(self.cursor.offset);
                literal.count += 1;
            }
            loop {
                let Some(length) = open.last_mut() else { return Ok(Literal { shape: Some(shape), ..literal }) };
                *length += i64::from(has_item);
                let length = *length;
                if has_item && self.eat(",") {
                    break;
                }
                let (mark, size) = (self.mark(), &mut shape[open.len() - 1]);
                if !self.eat("]") {
                    return Err(self.unclosed("]"));
                }
                if *size != UNSEEN && *size != length {
                    return Err(mark.error(format_args!("this list has {length} elements, but an earlier one {size}")));
                }
                (*size, has_item) = (length, true);
                open.pop();
            }
        }
    }

    fn skip_element(&mut self) -> Result<()> {
        let scalar = |parser: &mut Self| match parser.eat("true") || parser.eat("false") {
            true => Ok(()),
            false => parser.number().map(drop),
        };
        match self.peek() {
            b'"' => self.long_string().map(drop),
            b'(' => self.complex_element(scalar),
            _ => scalar(self),
        }
    }

    fn complex_element(&mut self, mut part: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.bracketed("(", ",", &mut part)?;
        part(self)?;
        self.expect(")")
    }

    /// Reads a literal again, now that its type is known.
    fn elements(&mut self, mark: Mark, literal: &Literal, ty: Type) -> Result<Attr> {
        let (element, shape) = self.static_shape(mark, self.at(ty).as_shaped().id())?;
        let fits = match literal.shape.as_deref() {
            None => shape.contains(&0),
            Some(found) => found.is_empty() || found == shape,
        };
        if !fits {
            let found = literal.shape.as_deref().unwrap_or(&[0]);
            return Err(mark.error(format_args!("elements of shape {found:?} do not fit {}", self.at(ty))));
        }
        let end = std::mem::replace(&mut self.cursor, literal.start);
        let interned = if self.at(element).dense_size().is_none() {
            let mut strings = Vec::new();
            self.each_element(literal, |parser| parser.string().map(|bytes| strings.push(parser.ir.name(bytes))))?;
            self.ir.intern_attr(AttrKind::DenseStrings { ty, strings: &strings })
        } else {
            let data = if self.peek() == b'"' { self.hex_elements(ty)? } else { self.numbers(literal, element)? };
            self.ir.intern_attr(AttrKind::Dense { ty, data: &data })
        };
        self.cursor = end;
        mark.blame(interned)
    }

    /// Booleans are packed, but MLIR 23 prints a byte for each. Only the length tells.
    fn hex_elements(&mut self, ty: Type) -> Result<Blob> {
        let data = self.hex_string()?;
        let ty = self.at(ty).as_shaped();
        let is_boolean = ty.element_type().is_some_and(|element| element.bit_width() == Some(1));
        let is_unpacked = is_boolean && ty.element_count() == Some(data.len() as u64);
        Ok(if is_unpacked && data.iter().all(|&byte| byte <= 1) { packed(&data).into() } else { data })
    }

    fn numbers(&mut self, literal: &Literal, element: Type) -> Result<Blob> {
        let mut data = Data::new(self.mark());
        match self.at(element).kind() {
            TypeKind::Complex(part) => self.each_element(literal, |parser| {
                parser.complex_element(|parser| parser.element(part, &mut data.bytes))?;
                parser.spill_if_full(&mut data)
            })?,
            _ if self.at(element).bit_width() == Some(1) => {
                self.each_element(literal, |parser| parser.element(element, &mut data.bytes))?;
                data.bytes = match &data.bytes[..] {
                    &[bit] => vec![0u8.wrapping_sub(bit)],
                    all => packed(all),
                };
            }
            _ => self.each_element(literal, |parser| {
                parser.element(element, &mut data.bytes)?;
                parser.spill_if_full(&mut data)
            })?,
        }
        self.finish_data(data)
    }

    fn each_element(&mut self, literal: &Literal, mut element: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        (0..literal.count).try_for_each(|_| {
            while matches!(self.peek(), b'[' | b']' | b',') {
                self.advance(1);
            }
            self.release_text(self.cursor.offset);
            element(self)
        })
    }
}

/// Eight bytes that are 0 or 1 as the bits of one, the lowest first.
fn packed(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
}
