//! Numbers, and the attributes and resources that hold many.

use mirlo_core::{Attr, AttrKind, FloatKind, ResourceOwner, ResourceValue, Type, TypeKind};

use crate::generator::Generator;
use crate::require;

/// Data of more elements, or of larger ones, is a splat.
const MOST_ELEMENTS: u64 = 128;
const MOST_BYTES_EACH: usize = 1024;

impl Generator<'_, '_> {
    /// A number or elements, as `ty` needs.
    pub(crate) fn constant_of(&mut self, ty: Type) -> Option<Attr> {
        if self.ir.at(ty).bit_width().is_some() { self.number_of(ty) } else { self.elements_of(ty) }
    }

    pub(crate) fn number_of(&mut self, ty: Type) -> Option<Attr> {
        let words = self.words(ty)?;
        if self.ir.at(ty).as_float().is_none() {
            return self.ir.integer_attr_from_bits(ty, &words).ok();
        }
        let bits = words.iter().rfold(0, |high, &word| high << 64 | u128::from(word));
        self.intern_attr(AttrKind::Float { ty, bits })
    }

    pub(crate) fn dense_array(&mut self, element: Type) -> Option<Attr> {
        let count = self.dice.below(5);
        let data = &self.data(element, count as u64)?;
        self.intern_attr(AttrKind::DenseArray { element, data })
    }

    pub(crate) fn elements(&mut self) -> Option<Attr> {
        let element = match self.dice.below(8) {
            ..6 => self.number_type(),
            6 => self.complex_type(),
            _ => self.unknown_type(),
        }?;
        self.static_type_of(element).and_then(|ty| self.elements_of(ty))
    }

    pub(crate) fn elements_of(&mut self, ty: Type) -> Option<Attr> {
        let (count, element) = (self.ir.at(ty).element_count()?, self.ir.at(ty).element_type()?.id());
        // Upstream has no data of vectors or of numbers without bits, and garbles that of `complex<i1>`.
        let scalar = if let TypeKind::Complex(part) = self.ir.at(element).kind() { part } else { element };
        let is_beyond = match self.ir.at(scalar).kind() {
            TypeKind::Integer { width, .. } => width == 0 || width == 1 && scalar != element,
            kind => matches!(kind, TypeKind::Vector { .. }),
        };
        require(self.options.beyond_upstream || !is_beyond)?;
        let is_large = count > MOST_ELEMENTS || self.ir.at(element).dense_size() > Some(MOST_BYTES_EACH);
        match if is_large { 0 } else { self.dice.below(8) } {
            0..2 => self.dense(ty, element, count.min(1)),
            2..6 => self.dense(ty, element, count),
            6 => self.dense_resource(ty, element, count),
            _ => self.sparse(ty, element, count),
        }
    }

    /// Adds a resource that no attribute refers to.
    pub(crate) fn foreign_resource(&mut self) -> Option<()> {
        let (dialect, key) = (self.unknown_text()?.0, self.fresh_name());
        let owner = self.dice.of([ResourceOwner::External(dialect), ResourceOwner::Dialect(dialect)]);
        let bytes = self.several(8, |g| g.dice.byte());
        let value = match self.dice.below(3) {
            0 => self.blob(bytes),
            1 => ResourceValue::Bool(self.dice.one_in(2)),
            _ => ResourceValue::String(bytes),
        };
        let resource = self.ir.fresh_resource(owner, key);
        self.ir.set_resource(resource, value).ok()
    }

    /// Dense elements, of which `count` are given: all, or one.
    fn dense(&mut self, ty: Type, element: Type, count: u64) -> Option<Attr> {
        if self.ir.at(element).dense_size().is_none() {
            let strings = &Vec::from_iter((0..count).map(|_| self.string()));
            return self.intern_attr(AttrKind::DenseStrings { ty, strings });
        }
        let mut data = self.data(element, count)?;
        if self.ir.at(element).bit_width() == Some(1) {
            let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
            data = if count == 1 { vec![0xFF * data[0]] } else { data.chunks(8).map(pack).collect() };
        }
        self.intern_attr(AttrKind::Dense { ty, data: &data.into() })
    }

    fn dense_resource(&mut self, ty: Type, element: Type, count: u64) -> Option<Attr> {
        let (data, key) = (self.data(element, count)?, self.fresh_name());
        let resource = self.ir.fresh_resource(ResourceOwner::BUILTIN, key);
        // Without a blob it is elided. MLIR forgets the alignment of an empty one.
        if (self.options.beyond_upstream || !data.is_empty()) && !self.dice.one_in(8) {
            let blob = self.blob(data);
            self.ir.set_resource(resource, blob).ok()?;
        }
        self.intern_attr(AttrKind::DenseResource { ty, resource })
    }

    fn blob(&mut self, data: Vec<u8>) -> ResourceValue {
        ResourceValue::Blob { data: data.into(), alignment: self.dice.of([8, 1, 4, 16]) }
    }

    fn sparse(&mut self, ty: Type, element: Type, count: u64) -> Option<Attr> {
        let (shape, rows) = (self.ir.at(ty).shape()?.to_vec(), self.dice.below(count.min(3) as usize + 1));
        let sizes = shape.iter().cycle().take(rows * shape.len());
        let coordinates = Vec::from_iter(sizes.map(|&size| self.dice.below(size as usize) as i64));
        // Upstream prints coordinates that are all equal as one number, and then does not know how many there were.
        let is_ambiguous = (rows > 1 || shape.is_empty()) && coordinates.windows(2).all(|pair| pair[0] == pair[1]);
        require(self.options.beyond_upstream || !is_ambiguous)?;
        let indices_type = self.ir.tensor_type(&[rows as i64, shape.len() as i64], Type::I64).ok()?;
        let indices = self.ir.dense_attr(indices_type, &coordinates).ok()?;
        let values_type = self.ir.tensor_type(&[rows as i64], element).ok()?;
        let values = self.dense(values_type, element, rows as u64)?;
        self.intern_attr(AttrKind::Sparse { ty, indices, values })
    }

    /// The bytes of `count` numbers, each of which takes whole bytes.
    fn data(&mut self, element: Type, count: u64) -> Option<Vec<u8>> {
        if let TypeKind::Complex(part) = self.ir.at(element).kind() {
            return self.data(part, 2 * count);
        }
        let (size, mut data) = (self.ir.at(element).dense_size()?, Vec::new());
        for _ in 0..count {
            data.extend(self.words(element)?.into_iter().flat_map(u64::to_le_bytes).take(size));
        }
        Some(data)
    }

    /// The bits of a number, the low word first.
    fn words(&mut self, ty: Type) -> Option<Vec<u64>> {
        let width = self.ir.at(ty).bit_width()?;
        let (low, high) = match self.ir.at(ty).as_float() {
            Some(kind) => Some(self.float_bits(kind)).map(|bits| (bits as u64, (bits >> 64) as u64))?,
            None if width > 64 && self.dice.one_in(2) => (self.dice.bits(), self.dice.bits()),
            None => Some(self.dice.number()).map(|number| (number as u64, (number >> 63) as u64))?,
        };
        let word = |start: u32| (if start == 0 { low } else { high }) & u64::MAX >> (start + 64).saturating_sub(width);
        Some((0..width).step_by(64).map(word).collect())
    }

    fn float_bits(&mut self, kind: FloatKind) -> u128 {
        const EDGES: [f64; 10] = [0.0, 1.0, -1.0, 2.0, 0.5, -0.0, 0.1, 1e30, f64::INFINITY, f64::NAN];
        if !self.dice.one_in(3) {
            return kind.bits_of(self.dice.of(EDGES));
        }
        let bits = (u128::from(self.dice.bits()) << 64 | u128::from(self.dice.bits())) >> (128 - kind.width());
        // MLIR takes an `f80` whose integer bit contradicts its exponent for another number.
        if kind == FloatKind::F80 && !self.options.beyond_upstream { kind.encode(kind.decode(bits)) } else { bits }
    }
}
