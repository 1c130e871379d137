//! The map from dimensions to levels. Unless it has symbols, it permutes the dimensions or cuts some into blocks.

use std::collections::BTreeMap;

use mirlo_core::{AffineExpr, AffineExprKind, AffineExprRef, AffineMap, AffineOp, DYNAMIC, Ir};

use super::Checked;

/// What a level holds of a dimension.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// `d0`
    Whole,
    /// `d0 floordiv 4`
    Block(i64),
    /// `d0 mod 4`
    Offset(i64),
}

/// The dimension that a level comes from, and what it holds of it.
pub(super) fn source(level: AffineExprRef<'_>) -> Option<(u32, Part)> {
    let (dimension, part) = match level.kind() {
        AffineExprKind::Binary(op, lhs, rhs) => match (op, level.ir().at(rhs).as_constant()?) {
            (AffineOp::FloorDiv, size @ 1..) => (level.ir().at(lhs), Part::Block(size)),
            (AffineOp::Mod, size @ 1..) => (level.ir().at(lhs), Part::Offset(size)),
            _ => return None,
        },
        _ => (level, Part::Whole),
    };
    if let AffineExprKind::Dimension(dimension) = dimension.kind() { Some((dimension, part)) } else { None }
}

/// The size of a level, in a tensor of this shape.
pub(super) fn level_size(level: AffineExprRef<'_>, shape: &[i64]) -> i64 {
    match source(level).map(|(dimension, part)| (shape[dimension as usize], part)) {
        Some((size, Part::Whole)) => size,
        Some((DYNAMIC, Part::Offset(block))) => block,
        Some((DYNAMIC, _)) | None => DYNAMIC,
        // One more than the level's coordinate of the last element, as MLIR has it even if the last block is not full.
        Some((size, Part::Block(block))) => (size - 1).div_euclid(block) + 1,
        Some((size, Part::Offset(block))) => (size - 1).rem_euclid(block) + 1,
    }
}

/// Whether the results of `map` are its dimensions, in any order.
pub(super) fn is_permutation(ir: &Ir, map: AffineMap<'_>) -> bool {
    map.symbols == 0 && Sources::of(ir, map).is_some_and(|sources| sources.blocked.is_empty())
}

/// A dimension that is cut into blocks.
struct Blocked {
    size: i64,
    /// The level that tells the block, and the first that tells the offset in it.
    levels: (u32, Option<u32>),
}

/// The levels that hold each dimension.
#[derive(Default)]
pub(super) struct Sources {
    whole: BTreeMap<u32, u32>,
    blocked: BTreeMap<u32, Blocked>,
}

impl Sources {
    /// Gives `None` if `map` neither permutes the dimensions nor cuts some into blocks.
    pub(super) fn of(ir: &Ir, map: AffineMap<'_>) -> Option<Self> {
        let mut sources = Self::default();
        for (level, &expr) in (0..).zip(map.results) {
            let (dimension, part) = source(ir.at(expr))?;
            let is_new = !sources.whole.contains_key(&dimension) && !sources.blocked.contains_key(&dimension);
            match part {
                Part::Whole if is_new => _ = sources.whole.insert(dimension, level),
                Part::Block(size) if is_new => {
                    sources.blocked.insert(dimension, Blocked { size, levels: (level, None) });
                }
                Part::Offset(size) => {
                    sources.blocked.get_mut(&dimension).filter(|it| it.size == size)?.levels.1.get_or_insert(level);
                }
                _ => return None,
            }
        }
        let is_complete = match sources.blocked.is_empty() {
            true => sources.whole.len() == map.dimensions as usize,
            false => sources.blocked.values().all(|blocked| blocked.levels.1.is_some()),
        };
        is_complete.then_some(sources)
    }

    /// The size of the blocks, for each dimension that is cut into some.
    pub(super) fn block_sizes(&self) -> impl Iterator<Item = i64> {
        self.blocked.values().map(|blocked| blocked.size)
    }

    /// The dimensions in terms of the levels, in MLIR's order: if there are blocks, the whole dimensions come first,
    /// as their levels do.
    pub(super) fn inverse(&self, ir: &mut Ir) -> Checked<Vec<AffineExpr>> {
        use AffineExprKind::{Binary, Constant, Dimension};
        let mut whole: Vec<u32> = self.whole.values().copied().collect();
        if !self.blocked.is_empty() {
            whole.sort_unstable();
        }
        let mut inverse: Vec<_> =
            whole.into_iter().map(|level| ir.affine_expr(Dimension(level))).collect::<Result<_, _>>()?;
        for &Blocked { size, levels: (block, offset) } in self.blocked.values() {
            let (block, size) = (ir.affine_expr(Dimension(block))?, ir.affine_expr(Constant(size))?);
            let start = ir.affine_expr(Binary(AffineOp::Mul, block, size))?;
            let offset = ir.affine_expr(offset.map_or(Constant(0), Dimension))?;
            inverse.push(ir.affine_expr(Binary(AffineOp::Add, start, offset))?);
        }
        Ok(inverse)
    }
}
