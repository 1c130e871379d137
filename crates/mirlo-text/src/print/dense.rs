//! Elements: `dense`, `sparse`, `dense_resource` and `array`.

use mirlo_core::{AttrKind, AttrRef, Blob, Integer, Signedness, TypeKind, TypeRef};
use smallvec::SmallVec;

use super::{PrintOptions, Printer};

/// How dense or sparse elements are shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Elided,
    Splat,
    Hex,
    List(u64),
}

impl Form {
    pub(super) fn of(attr: AttrRef<'_>, options: &PrintOptions) -> Self {
        let count = attr.ty().map(TypeRef::as_shaped).and_then(TypeRef::element_count).unwrap_or(0);
        let is_over = |limit: Option<u64>| limit.is_some_and(|limit| count > limit);
        match attr.kind() {
            AttrKind::DenseStrings { strings: [_], .. } => Self::Splat,
            AttrKind::Sparse { indices, values, .. } => {
                let is_elided = |part| Self::of(attr.ir().at(part), options) == Self::Elided;
                if is_elided(indices) || is_elided(values) { Self::Elided } else { Self::List(count) }
            }
            _ if attr.as_dense().is_some_and(|dense| dense.is_splat()) => Self::Splat,
            _ if is_over(options.elide_elements_over) => Self::Elided,
            AttrKind::Dense { .. } if is_over(options.hex_elements_over) => Self::Hex,
            _ => Self::List(count),
        }
    }
}

impl Printer<'_> {
    /// Prints the numbers of a dense array, with commas between them.
    pub fn array_elements(&mut self, array: AttrRef<'_>) -> &mut Self {
        let Some(dense) = array.as_dense() else { return self };
        self.parts(0..dense.len(), |printer, index| printer.number(dense.element_type(), dense.element_bytes(index)))
    }

    pub(super) fn elements(&mut self, attr: AttrRef<'_>) -> &mut Self {
        let ir = self.ir;
        match (attr.kind(), Form::of(attr, self.options)) {
            (AttrKind::DenseArray { element, data }, _) => {
                self.text("array<").ty(element).text(if data.is_empty() { "" } else { ": " }).array_elements(attr)
            }
            (AttrKind::DenseResource { resource, .. }, _) => {
                if !std::mem::replace(&mut self.is_listed[resource], true) {
                    self.resources.push(resource);
                }
                self.text("dense_resource<").keyword_or_string(ir.at(resource).key())
            }
            (_, Form::Elided) if self.is_listing() => self.text("dense<..."),
            (_, Form::Elided) => self.text("dense_resource<__elided__"),
            (AttrKind::Sparse { indices, values, .. }, _) => self.text("sparse<").sparse(ir.at(indices), ir.at(values)),
            (_, form) => self.text("dense<").literal(attr, form),
        };
        self.text(">")
    }

    /// Prints the hex digits of data that may be far larger than memory should get.
    pub(super) fn hex_blob(&mut self, data: &Blob) -> &mut Self {
        const PIECE: usize = 256 << 10;
        for start in (0..data.len()).step_by(PIECE) {
            if self.has_failed() || self.is_full() {
                break;
            }
            self.hex(&data[start..data.len().min(start + PIECE)]).flush_if_full();
        }
        if data.len() > PIECE {
            data.release();
        }
        self
    }

    fn sparse(&mut self, indices: AttrRef<'_>, values: AttrRef<'_>) -> &mut Self {
        if values.ty().and_then(TypeRef::element_count) == Some(0) {
            return self;
        }
        // Hex has no shape. So indices are never hex, and values only if the indices show how many there are.
        let without_hex = self.options.clone().hex_elements_over(None);
        let (indices_form, values_form) = match Form::of(indices, &without_hex) {
            form @ Form::List(1..) => (form, Form::of(values, self.options)),
            form => (form, Form::of(values, &without_hex)),
        };
        // The indices into a scalar have no coordinates, and any splat stands for that.
        if indices_form == Form::List(0) {
            self.text("0")
        } else {
            self.literal(indices, indices_form)
        };
        self.text(", ").literal(values, values_form)
    }

    fn literal(&mut self, attr: AttrRef<'_>, form: Form) -> &mut Self {
        let (kind, dense) = (attr.kind(), attr.as_dense());
        let element = |printer: &mut Self, index: u64| {
            match (kind, dense) {
                (AttrKind::DenseStrings { strings, .. }, _) => printer.string(printer.ir.at(strings[index as usize])),
                (_, Some(dense)) => printer.number(dense.element_type(), dense.element_bytes(index)),
                _ => unreachable!("{kind:?} is newer than this printer"),
            };
        };
        match (form, kind) {
            (Form::Hex, AttrKind::Dense { data, .. }) => _ = self.text("\"0x").hex_blob(data).text("\""),
            (Form::List(count), _) => self.nested_list(
                attr.ty().map(TypeRef::as_shaped).and_then(TypeRef::shape).unwrap_or(&[]),
                count,
                element,
            ),
            _ => element(self, 0),
        }
        self
    }

    fn nested_list(&mut self, shape: &[i64], count: u64, element: impl Fn(&mut Self, u64)) {
        let mut position: SmallVec<[i64; 4]> = smallvec::smallvec![0; shape.len()];
        // The lists that end after one element are those that begin before the next.
        let mut ended = shape.len();
        for index in 0..count {
            if self.is_full() {
                return;
            }
            self.text(if index > 0 { ", " } else { "" });
            self.out.resize(self.out.len() + ended, b'[');
            element(self, index);
            ended = 0;
            for (at, size) in position.iter_mut().zip(shape).rev() {
                *at = (*at + 1) % size;
                if *at != 0 {
                    break;
                }
                ended += 1;
            }
            self.out.resize(self.out.len() + ended, b']');
            self.flush_if_full();
        }
    }

    fn number(&mut self, ty: TypeRef<'_>, bytes: &[u8]) -> &mut Self {
        let ir = self.ir;
        let bits = || bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        match (ty.kind(), ty.as_integer()) {
            (TypeKind::Complex(part), _) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.text("(").number(ir.at(part), real);
                self.text(",").number(ir.at(part), imaginary).text(")")
            }
            (TypeKind::Float(kind), _) => self.float(kind, bits() & u128::MAX >> (128 - kind.width())),
            (_, Some((1, _))) => self.text(if bytes[0] & 1 == 1 { "true" } else { "false" }),
            (_, Some((width, signedness))) => {
                let mut words: SmallVec<[u64; 2]> = bytes
                    .chunks(8)
                    .map(|word| word.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
                    .collect();
                let spare = 64 * words.len() as u32 - width;
                match words.last_mut() {
                    Some(top) if signedness == Signedness::Unsigned => {
                        *top = *top << spare >> spare;
                        words.push(0);
                    }
                    Some(top) => *top = ((*top << spare) as i64 >> spare) as u64,
                    None => {}
                }
                self.wide_integer(Integer::from_words(&words))
            }
            (kind, None) => unreachable!("{kind:?} is no number"),
        }
    }
}
