//! The rules of ops that cut a tensor into tiles or join them: `pack`, `unpack` and the Winograd transforms.

use mirlo_core::{DYNAMIC, OpRef, ValueRef};
use mirlo_verify::{Context, Error, require};

use super::shapes::{check_compatible, marks, permute, spell};
use super::structured::shape_of;
use super::{
    PackRef, UnpackRef, WinogradFilterTransformRef, WinogradFmr, WinogradInputTransformRef, WinogradOutputTransformRef,
};
use crate::shared::{Verdict, constant_integer};

/// What `pack` and `unpack` both have.
struct Tiling<'a> {
    op: OpRef<'a>,
    whole: ValueRef<'a>,
    packed: ValueRef<'a>,
    order: Vec<i64>,
    dimensions: Vec<i64>,
    sizes: Vec<i64>,
    dynamic_sizes: Vec<ValueRef<'a>>,
}

pub(super) fn verify_pack(op: PackRef<'_>, _: &mut Context<'_>) -> Verdict {
    let tiling = Tiling {
        op: *op,
        whole: op.source(),
        packed: op.dest(),
        order: op.outer_dims_perm(),
        dimensions: op.inner_dims_pos(),
        sizes: op.static_inner_tiles(),
        dynamic_sizes: op.inner_tiles().collect(),
    };
    tiling.check()?;
    if op.padding_value().is_some() { Ok(()) } else { tiling.check_full() }
}

pub(super) fn verify_unpack(op: UnpackRef<'_>, _: &mut Context<'_>) -> Verdict {
    let tiling = Tiling {
        op: *op,
        whole: op.dest(),
        packed: op.source(),
        order: op.outer_dims_perm(),
        dimensions: op.inner_dims_pos(),
        sizes: op.static_inner_tiles(),
        dynamic_sizes: op.inner_tiles().collect(),
    };
    tiling.check()
}

impl Tiling<'_> {
    fn check(&self) -> Verdict {
        let (op, sizes, mut shape) = (self.op, &self.sizes, shape_of(self.whole.ty()).to_vec());
        let (wanted, found) = (sizes.iter().filter(|&&size| size == DYNAMIC).count(), self.dynamic_sizes.len());
        require!(op, found == wanted, "has {wanted} dynamic tile sizes, but {found} operands for them");
        require!(op, self.known_sizes().all(|size| size != Some(0)), "cannot have a tile of size zero");
        marks(op, "inner_dims_pos", &self.dimensions, shape.len())?;
        let (tiled, packed) = (self.dimensions.len(), self.packed.ty());
        require!(op, sizes.len() == tiled, "tiles {tiled} dimensions, but has {} tile sizes", sizes.len());
        let has_tiles = shape_of(packed).ends_with(sizes);
        require!(op, has_tiles, "needs its packed tensor to end in the tile [{}], but has {packed}", spell(sizes));

        for (&dimension, &tile) in self.dimensions.iter().zip(sizes) {
            let size = &mut shape[dimension as usize];
            *size = if tile.min(*size) == DYNAMIC { DYNAMIC } else { *size / tile + i64::from(*size % tile != 0) };
        }
        if !self.order.is_empty() {
            shape = permute(op, "outer_dims_perm", &self.order, &shape)?;
        }
        shape.extend(sizes);
        check_compatible(op, "packed tensor", self.packed, &shape)
    }

    /// Checks that no tile is known to reach over the edge.
    fn check_full(&self) -> Verdict {
        let (whole, packed) = (shape_of(self.whole.ty()), shape_of(self.packed.ty()));
        let mut counts = packed.to_vec();
        self.order.iter().zip(packed).for_each(|(&dimension, &count)| counts[dimension as usize] = count);
        for (&dimension, tile) in self.dimensions.iter().zip(self.known_sizes()) {
            // The number of tiles has to divide the size just as well.
            let (size, divisor) = (whole[dimension as usize], tile.unwrap_or(counts[dimension as usize]));
            let is_full = size.min(divisor) == DYNAMIC || size.checked_rem(divisor) == Some(0);
            require!(self.op, is_full, "needs a padding value, as {divisor} does not divide the size {size}");
        }
        Ok(())
    }

    /// The size of each tile, if it is static or a constant.
    fn known_sizes(&self) -> impl Iterator<Item = Option<i64>> {
        let mut values = self.dynamic_sizes.iter();
        self.sizes.iter().map(move |&size| if size == DYNAMIC { constant_integer(*values.next()?) } else { Some(size) })
    }
}

/// How many outputs a tile makes, the size of the filter, and the size of the tile.
fn winograd_sizes(fmr: WinogradFmr) -> [i64; 3] {
    match fmr {
        WinogradFmr::F23 => [2, 3, 4],
        WinogradFmr::F43 => [4, 3, 6],
        WinogradFmr::F25 => [2, 5, 6],
    }
}

fn sizes<const RANK: usize>(value: ValueRef<'_>) -> [i64; RANK] {
    shape_of(value.ty()).try_into().expect("the definition states the rank")
}

// In all three transforms, a height or a width of 1 leaves that direction as it is.

pub(super) fn verify_winograd_filter(op: WinogradFilterTransformRef<'_>, _: &mut Context<'_>) -> Verdict {
    let ([_, size, tile], [filters, height, width, channels]) = (winograd_sizes(op.fmr()), sizes(op.filter()));
    let fits = [(size, size), (size, 1), (1, size)].contains(&(height, width));
    require!(op, fits, "needs a filter of {size}x{size}, {size}x1 or 1x{size}, but has {}", op.filter().ty());
    let [height, width] = [height, width].map(|side| if side == 1 { 1 } else { tile });
    check_compatible(*op, "output", op.output(), &[height, width, channels, filters])
}

pub(super) fn verify_winograd_input(op: WinogradInputTransformRef<'_>, _: &mut Context<'_>) -> Verdict {
    let ([step, filter, tile], [batch, height, width, channels]) = (winograd_sizes(op.fmr()), sizes(op.input()));
    let given: [i64; 6] = sizes(op.output());
    let [(height, rows), (width, columns)] = [(height, given[0]), (width, given[1])].map(|side| match side {
        (DYNAMIC, _) => (tile, DYNAMIC),
        (size, 1) => (1, size),
        (size, _) => (tile, (size - (filter - 1)) / step),
    });
    check_compatible(*op, "output", op.output(), &[height, width, rows, columns, batch, channels])
}

pub(super) fn verify_winograd_output(op: WinogradOutputTransformRef<'_>, _: &mut Context<'_>) -> Verdict {
    let ([step, _, tile], [height, width, rows, columns, batch, filters]) =
        (winograd_sizes(op.fmr()), sizes(op.value()));
    let [height, width] = [(height, rows), (width, columns)].map(|side| match side {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, count) => Ok(count),
        (size, count) if size == tile => Ok(count.saturating_mul(step)),
        _ => Err(Error::new(op, format_args!("needs tiles of size {tile} or 1, but has {}", op.value().ty()))),
    });
    check_compatible(*op, "output", op.output(), &[batch, height?, width?, filters])
}
