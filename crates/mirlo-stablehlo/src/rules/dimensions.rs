//! Lists that name dimensions of a tensor.

use smallvec::{SmallVec, smallvec};

use super::{Result, Shape, Size, require};

/// The dimensions of one tensor that have been given a role. None can have two.
#[derive(Clone)]
pub(crate) struct Roles {
    /// What messages call the tensor.
    owner: &'static str,
    taken: SmallVec<[bool; 16]>,
}

impl Roles {
    pub(crate) fn new(owner: &'static str, rank: usize) -> Self {
        Self { owner, taken: smallvec![false; rank] }
    }

    /// Takes the dimensions in the list that is called `name`.
    pub(crate) fn take(mut self, name: &str, dimensions: &[i64]) -> Result<Self> {
        for &dimension in dimensions {
            let index = dimension_of(self.owner, self.taken.len(), name, dimension)?;
            let is_taken = std::mem::replace(&mut self.taken[index], true);
            require!(!is_taken, "uses dimension {dimension} of its {} twice, the second time in '{name}'", self.owner);
        }
        Ok(self)
    }

    /// The same, for a list that has to ascend.
    pub(crate) fn take_sorted(self, name: &str, dimensions: &[i64]) -> Result<Self> {
        require!(dimensions.is_sorted(), "needs '{name}' to ascend, but it is {dimensions:?}");
        self.take(name, dimensions)
    }

    /// The dimensions without a role, in order.
    pub(crate) fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.taken.len()).filter(|&dimension| !self.taken[dimension])
    }

    /// The sizes of those.
    pub(crate) fn free_sizes(&self, shape: &Shape) -> impl Iterator<Item = Size> {
        self.free().map(|dimension| shape[dimension])
    }
}

/// Checks a dimension that `name` gives for a tensor of some rank.
pub(crate) fn dimension_of(owner: &str, rank: usize, name: &str, dimension: i64) -> Result<usize> {
    let exists = (0..rank as i64).contains(&dimension);
    require!(exists, "has {dimension} in '{name}', but its {owner} has rank {rank}");
    Ok(dimension as usize)
}

/// Requires an entry for each dimension of the operand.
pub(crate) fn one_each(name: &str, count: usize, rank: usize) -> Result {
    require!(count == rank, "needs an entry in '{name}' for each of {rank} dimension(s), but has {count}");
    Ok(())
}

/// Requires that all shapes can be one, if bounds are ignored.
pub(crate) fn one_shape(owners: &str, shapes: impl IntoIterator<Item = Shape>) -> Result {
    let mut known: Option<Shape> = None;
    for shape in shapes {
        let before = known.unwrap_or_else(|| shape.unbounded());
        known = before.merged(&shape.unbounded(), Size::narrowest);
        require!(known.is_some(), "needs one shape for its {owners}, but has {before} and {shape}");
    }
    Ok(())
}

/// Requires that each shape agrees with the first, which there has to be, and gives that.
pub(crate) fn like_the_first(owners: &str, mut shapes: impl Iterator<Item = Shape>) -> Result<Shape> {
    let first = shapes.next();
    require!(first.is_some(), "needs one or more {owners}");
    let first = first.unwrap_or_default();
    for shape in shapes {
        require!(first.agrees(&shape), "needs one shape for its {owners}, but has {first} and {shape}");
    }
    Ok(first)
}
