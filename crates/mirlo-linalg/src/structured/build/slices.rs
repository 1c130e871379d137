//! Cutting parts out of a tensor, putting them back, and padding.

use mirlo_core::{Type, Value};
use mirlo_dialects::tensor;
use mirlo_transform::Rewriter;

use super::{Index, ONE, Result, Tensor, ZERO, require};

/// Evenly spaced positions along each axis.
#[derive(Clone)]
pub(crate) struct Slice {
    pub(crate) offsets: Vec<Index>,
    pub(crate) sizes: Vec<Index>,
    pub(crate) strides: Vec<Index>,
}

impl Slice {
    pub(crate) fn new(offsets: Vec<Index>, sizes: Vec<Index>) -> Self {
        Self { strides: vec![ONE; sizes.len()], offsets, sizes }
    }

    /// All of a tensor with these sizes.
    pub(crate) fn whole(sizes: &[Index]) -> Self {
        Self::new(vec![ZERO; sizes.len()], sizes.to_vec())
    }

    /// The same, but only `size` positions from `offset` along one axis.
    pub(crate) fn along(mut self, axis: usize, offset: Index, size: Index) -> Self {
        (self.offsets[axis], self.sizes[axis]) = (offset, size);
        self
    }

    fn is_all_of(&self, shape: &[i64]) -> bool {
        let is_plain =
            self.offsets.iter().all(|&offset| offset == ZERO) && self.strides.iter().all(|&step| step == ONE);
        is_plain && self.sizes.iter().zip(shape).all(|(size, &whole)| size.known() == Some(whole))
    }

    /// Refuses what is known to reach outside of `shape`.
    fn check(&self, shape: &[i64]) -> Result {
        for (axis, &whole) in shape.iter().enumerate() {
            let [offset, size, stride] = [&self.offsets, &self.sizes, &self.strides].map(|list| list[axis].known());
            let (first, steps) = (i128::from(offset.unwrap_or(0)), i128::from(size.unwrap_or(1)) - 1);
            let last = first + steps * i128::from(stride.unwrap_or(1));
            require!(first >= 0 && (whole < 0 || last < whole.into()), "it reaches outside of dimension {axis}");
        }
        Ok(())
    }

    fn split(&self) -> [(Vec<Value>, Vec<i64>); 3] {
        [&self.offsets, &self.sizes, &self.strides].map(|list| Index::split(list))
    }
}

/// What is put before, after and between the elements along one axis. A negative edge cuts elements off.
#[derive(Clone, Copy)]
pub(crate) struct Padding {
    pub(crate) low: Index,
    pub(crate) high: Index,
    pub(crate) interior: Index,
}

impl Padding {
    pub(crate) const NONE: Self = Self { low: ZERO, high: ZERO, interior: ZERO };

    fn padded(self, rw: &mut Rewriter<'_>, size: Index) -> Index {
        let gaps = if self.interior == ZERO { ZERO } else { size.sub(rw, ONE).max(rw, ZERO).mul(rw, self.interior) };
        let total = self.low.add(rw, self.high).add(rw, size).add(rw, gaps);
        if self.only_adds_edges() { total } else { total.max(rw, ZERO) }
    }

    fn only_adds_edges(self) -> bool {
        self.interior == ZERO && [self.low, self.high].iter().all(|edge| edge.known().is_some_and(|edge| edge >= 0))
    }
}

impl Tensor {
    pub(crate) fn slice(self, rw: &mut Rewriter<'_>, slice: &Slice) -> Result<Self> {
        if slice.is_all_of(&self.shape(rw)) {
            return Ok(self);
        }
        if slice.sizes.contains(&ZERO) || self.is_empty(rw) {
            return Self::empty(rw, &slice.sizes, self.element);
        }
        slice.check(&self.shape(rw))?;
        let [offsets, sizes, strides] = slice.split();
        let ty = Self::ty(rw, &sizes.1, self.element)?;
        let cut = tensor::extract_slice(
            rw, self.value, &offsets.0, &sizes.0, &strides.0, ty, &offsets.1, &sizes.1, &strides.1,
        )?;
        Ok(self.with(cut.result(rw)))
    }

    /// A copy with `part` in the place of `slice`.
    pub(crate) fn insert(self, rw: &mut Rewriter<'_>, slice: &Slice, part: Self) -> Result<Self> {
        if slice.sizes.contains(&ZERO) || self.is_empty(rw) {
            return Ok(self);
        }
        let [offsets, sizes, strides] = slice.split();
        let part = part.cast(rw, &sizes.1)?;
        if slice.is_all_of(&self.shape(rw)) {
            return Ok(part);
        }
        slice.check(&self.shape(rw))?;
        let changed = tensor::insert_slice(
            rw, part.value, self.value, &offsets.0, &sizes.0, &strides.0, &offsets.1, &sizes.1, &strides.1,
        )?;
        Ok(self.with(changed.result(rw)))
    }

    /// Pads with the scalar `fill`.
    pub(crate) fn pad(self, rw: &mut Rewriter<'_>, fill: Value, padding: &[Padding]) -> Result<Self> {
        if padding.iter().all(|each| [each.low, each.high, each.interior] == [ZERO; 3]) {
            return Ok(self);
        }
        if padding.iter().all(|each| each.only_adds_edges()) && !self.is_empty(rw) {
            return self.pad_edges(rw, fill, padding);
        }
        // The elements that no negative edge cuts off are spread over a tensor that is full of padding.
        let sizes = self.sizes(rw);
        let (mut kept, mut spread, mut padded) = (Slice::whole(&sizes), Slice::whole(&sizes), Vec::new());
        for (axis, (each, &size)) in padding.iter().zip(&sizes).enumerate() {
            let stride = each.interior.add(rw, ONE);
            let [before, after] = [each.low, each.high].map(|edge| ZERO.sub(rw, edge).steps(rw, stride));
            let lost = before.add(rw, after);
            let count = if lost == ZERO { size } else { size.sub(rw, lost).max(rw, ZERO) };
            kept = kept.along(axis, before, count);
            spread = spread.along(axis, before.mul(rw, stride).add(rw, each.low), count);
            spread.strides[axis] = stride;
            padded.push(each.padded(rw, size));
        }
        let background = Self::filled(rw, &padded, self.element, fill)?;
        if kept.sizes.contains(&ZERO) {
            return Ok(background);
        }
        let kept = self.slice(rw, &kept)?;
        background.insert(rw, &spread, kept)
    }

    fn pad_edges(self, rw: &mut Rewriter<'_>, fill: Value, padding: &[Padding]) -> Result<Self> {
        let edges = padding.iter().filter_map(|each| each.low.known().zip(each.high.known()));
        let (low, high): (Vec<i64>, Vec<i64>) = edges.unzip();
        let mut shape = self.shape(rw);
        for (axis, size) in shape.iter_mut().enumerate().filter(|(_, size)| **size >= 0) {
            *size = size.saturating_add(low[axis]).saturating_add(high[axis]);
        }
        let ty = Self::ty(rw, &shape, self.element)?;
        let pad = tensor::pad(rw, self.value, &[], &[], ty, &low, &high)?;
        let region = pad.region(rw);
        let block = rw.block(region, vec![Type::INDEX; shape.len()]);
        rw.within(block, |rw| tensor::r#yield(rw, fill))?;
        Ok(self.with(pad.result(rw)))
    }
}
