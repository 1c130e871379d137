//! The same elements along other axes.

use mirlo_core::{Attr, DYNAMIC, Type, Value};
use mirlo_dialects::{linalg, tensor};
use mirlo_transform::{Decline, Rewriter};

use super::{Index, ONE, Result, Tensor, ZERO, pick, results};

impl Tensor {
    /// Axis `i` of the result is axis `permutation[i]` of this.
    pub(crate) fn transpose(self, rw: &mut Rewriter<'_>, permutation: &[usize]) -> Result<Self> {
        if permutation.is_sorted() {
            return Ok(self);
        }
        let sizes = pick(&self.sizes(rw), permutation);
        let output = Self::empty(rw, &sizes, self.element)?;
        if output.is_empty(rw) {
            return Ok(output);
        }
        let (ty, numbers) = (rw.at(output.value).ty().id(), permutation.iter().map(|&axis| axis as i64));
        let op = linalg::transpose(rw, self.value, output.value, &[ty], &numbers.collect::<Vec<_>>())?.into();
        linalg::add_implicit_region(rw, op)?;
        Ok(self.with(results(rw, op)[0]))
    }

    /// The same elements in the same order. Static shapes merge and split only the axes that they must.
    pub(crate) fn reshape(self, rw: &mut Rewriter<'_>, sizes: &[Index]) -> Result<Self> {
        if self.is_empty(rw) || sizes.contains(&ZERO) {
            return Self::empty(rw, sizes, self.element);
        }
        let (from, (dynamic, to)) = (self.shape(rw), Index::split(sizes));
        if dynamic.is_empty() && !from.contains(&DYNAMIC) {
            let (merged, split) = common_groups(&from, &to).ok_or(Decline::because("it changes the element count"))?;
            return self.collapse(rw, &merged)?.expand(rw, &split, sizes);
        }
        if from.is_empty() || to.is_empty() {
            let ones = vec![1; from.len()];
            let single = self.cast(rw, &ones)?.reshape(rw, &vec![ONE; to.len()])?;
            return single.cast(rw, &to);
        }
        if dynamic.len() <= 1 {
            let flat = self.collapse(rw, &[from.len()])?.cast(rw, &[merged_size(&to)])?;
            return flat.expand(rw, &[to.len()], sizes);
        }
        // Not every lowering of `expand_shape` can split an axis into several dynamic ones.
        let entries: Vec<Value> = sizes.iter().map(|size| size.value(rw)).collect();
        let (list, ty) = (rw.tensor_type(&[to.len() as i64], Type::INDEX)?, Self::ty(rw, &to, self.element)?);
        let shape = tensor::from_elements(rw, &entries, list)?;
        Ok(self.with(tensor::reshape(rw, self.value, shape, ty)?.result(rw)))
    }

    /// Makes two axes of one, of which the first has the size `count`.
    pub(crate) fn split(self, rw: &mut Rewriter<'_>, axis: usize, count: i64) -> Result<Self> {
        let (mut sizes, groups) = (self.sizes(rw), pair_at(axis, self.rank(rw)));
        sizes[axis] = sizes[axis].div(rw, Index::Known(count));
        sizes.insert(axis, Index::Known(count));
        self.expand(rw, &groups, &sizes)
    }

    /// Makes one axis of this one and the next.
    pub(crate) fn merge(self, rw: &mut Rewriter<'_>, axis: usize) -> Result<Self> {
        self.collapse(rw, &pair_at(axis, self.rank(rw) - 1))
    }

    /// Merges so many neighbouring axes for each axis of the result.
    fn collapse(self, rw: &mut Rewriter<'_>, groups: &[usize]) -> Result<Self> {
        let shape = self.shape(rw);
        if groups.len() == shape.len() {
            return Ok(self);
        }
        let merged: Vec<i64> = spans(groups).map(|span| merged_size(&shape[span])).collect();
        let (ty, groups) = (Self::ty(rw, &merged, self.element)?, reassociation(rw, groups)?);
        Ok(self.with(tensor::collapse_shape(rw, self.value, ty, groups)?.result(rw)))
    }

    /// Splits each axis into so many, which together have `sizes`.
    fn expand(self, rw: &mut Rewriter<'_>, groups: &[usize], sizes: &[Index]) -> Result<Self> {
        if groups.len() == sizes.len() {
            return Ok(self);
        }
        let (dynamic, shape) = Index::split(sizes);
        let (ty, groups) = (Self::ty(rw, &shape, self.element)?, reassociation(rw, groups)?);
        Ok(self.with(tensor::expand_shape(rw, self.value, &dynamic, ty, groups, &shape)?.result(rw)))
    }
}

/// Cuts two shapes into as many groups as can have the same products, and gives the lengths of each one's groups.
fn common_groups(from: &[i64], to: &[i64]) -> Option<(Vec<usize>, Vec<usize>)> {
    let (mut left, mut right, mut groups) = (from.iter(), to.iter(), Vec::new());
    while left.len() > 0 && right.len() > 0 {
        let (mut a, mut b, mut lengths) = (*left.next()?, *right.next()?, (1, 1));
        while a != b {
            if a < b {
                (a, lengths.0) = (a.checked_mul(*left.next()?)?, lengths.0 + 1);
            } else {
                (b, lengths.1) = (b.checked_mul(*right.next()?)?, lengths.1 + 1);
            }
        }
        groups.push(lengths);
    }
    if let Some(last) = groups.last_mut() {
        *last = (last.0 + left.len(), last.1 + right.len());
    }
    left.chain(right).all(|&size| size == 1).then(|| groups.into_iter().unzip())
}

fn merged_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, i64::saturating_mul) }
}

fn pair_at(axis: usize, count: usize) -> Vec<usize> {
    (0..count).map(|group| if group == axis { 2 } else { 1 }).collect()
}

fn spans(groups: &[usize]) -> impl Iterator<Item = std::ops::Range<usize>> {
    groups.iter().scan(0, |end, &length| {
        *end += length;
        Some(*end - length..*end)
    })
}

fn reassociation(rw: &mut Rewriter<'_>, groups: &[usize]) -> Result<Attr> {
    let mut all = Vec::new();
    for span in spans(groups) {
        let axes = span.map(|axis| rw.integer_attr(Type::I64, axis as i64)).collect::<std::result::Result<Vec<_>, _>>();
        all.push(rw.array_attr(&axes?)?);
    }
    Ok(rw.array_attr(&all)?)
}
