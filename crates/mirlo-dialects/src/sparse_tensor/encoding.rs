//! What follows from an encoding, and which encodings are valid.

use std::ops::Range;

use mirlo_core::{AffineMap, AttrRef, Type, TypeRef};

use super::LevelFormat::{Batch, Dense, Singleton, Structured};
use super::map::{Sources, level_size};
use super::{Checked, EncodingAttr, Level};
use crate::complex::NumberAttr;

/// Each width of positions and coordinates, with their type.
const WIDTHS: [(i64, Type); 5] = [(0, Type::INDEX), (8, Type::I8), (16, Type::I16), (32, Type::I32), (64, Type::I64)];

impl<'a> EncodingAttr<'a> {
    /// The levels, from the outermost on.
    pub fn levels(self) -> Vec<Level> {
        self.lvl_types().into_iter().filter_map(Level::from_bits).collect()
    }

    /// The number of levels.
    pub fn level_rank(self) -> usize {
        self.get(0).and_then(AttrRef::as_dense).map_or(0, |levels| levels.len() as usize)
    }

    /// The number of dimensions, which is the rank of a tensor with this encoding.
    pub fn dimension_rank(self) -> usize {
        self.map().map_or(self.level_rank(), |map| map.dimensions as usize)
    }

    /// Whether a tensor with this encoding is a slice of another.
    pub fn is_slice(self) -> bool {
        self.dim_slices().is_some()
    }

    /// The type of the positions.
    pub fn position_type(self) -> Type {
        type_of_width(self.pos_width()).unwrap_or(Type::INDEX)
    }

    /// The type of the coordinates.
    pub fn coordinate_type(self) -> Type {
        type_of_width(self.crd_width()).unwrap_or(Type::INDEX)
    }

    pub(super) fn map(self) -> Option<AffineMap<'a>> {
        self.dim_to_lvl()?.as_affine_map()
    }

    /// The sizes of the levels, in a tensor of this shape.
    pub(super) fn level_shape(self, shape: &[i64]) -> Vec<i64> {
        let Some(map) = self.map() else { return shape.to_vec() };
        map.results.iter().map(|&level| level_size(self.ir().at(level), shape)).collect()
    }

    /// The levels from the first that has singleton levels under it, if it shares its coordinate buffer with them.
    pub(super) fn interleaved_levels(self) -> Option<Range<usize>> {
        let levels = self.levels();
        let first = levels.iter().position(|level| level.format == Singleton)?;
        levels[first].is_interleaved().then_some(first - 1..levels.len())
    }
}

fn type_of_width(width: i64) -> Option<Type> {
    WIDTHS.into_iter().find_map(|(known, ty)| (known == width).then_some(ty))
}

pub(super) fn verify(encoding: EncodingAttr<'_>) -> Checked {
    for (name, width) in [("posWidth", encoding.pos_width()), ("crdWidth", encoding.crd_width())] {
        ensure!(type_of_width(width).is_some(), "needs '{name}' to be 0, 8, 16, 32 or 64, but it is {width}");
    }
    let (levels, rank) = (encoding.levels(), encoding.dimension_rank());
    ensure!(levels.len() == encoding.level_rank(), "has a number in 'lvlTypes' that stands for no level");
    ensure!(rank > 0, "needs at least one dimension");
    ensure!(rank <= levels.len(), "needs a level for each of its {rank} dimensions, but has {}", levels.len());
    (0..levels.len()).try_for_each(|position| check_level(&levels, position))?;
    if let Some(slices) = encoding.dim_slices().and_then(AttrRef::as_array) {
        ensure!(slices.len() == rank, "needs a slice for each of its {rank} dimensions, but has {}", slices.len());
        ensure!(rank == levels.len(), "has slices, so it needs {rank} levels, but has {}", levels.len());
    }
    let Some(map) = encoding.map() else { return Ok(()) };
    ensure!(map.results.len() == levels.len(), "has {} levels, but its map gives {}", levels.len(), map.results.len());
    let sources = Sources::of(encoding.ir(), map);
    let is_invertible = sources.is_some() || map.symbols > 0;
    ensure!(
        is_invertible,
        "needs a map that permutes the dimensions, or cuts some into blocks by 'floordiv' and 'mod'"
    );
    if let Structured(_, m) = levels[levels.len() - 1].format
        && rank < levels.len()
    {
        let fits = sources.is_some_and(|sources| sources.block_sizes().all(|size| size == m.into()));
        ensure!(fits, "has a structured level, so its map must cut dimensions into blocks of {m}");
    }
    Ok(())
}

/// Checks a level by itself, and against those above it.
fn check_level(levels: &[Level], position: usize) -> Checked {
    let (level, above) = (levels[position], levels[..position].last().copied());
    level.check()?;
    ensure!(!level.is_soa || level.format == Singleton, "has '{level}', but 'soa' is only for singleton levels");
    match level.format {
        Batch => ensure!(above.is_none_or(|above| above.format == Batch), "needs its batch levels to come first"),
        Singleton => match above {
            Some(above) if above.format == Singleton => {
                ensure!(above.is_soa == level.is_soa, "needs 'soa' on all singleton levels in a row, or on none");
            }
            _ => ensure!(above.is_some_and(Level::has_positions), "needs a compressed level above a singleton level"),
        },
        Structured(..) => {
            ensure!(position + 1 == levels.len(), "needs its structured level to be the last");
            let is_dense_above = levels[..position].iter().all(|above| above.format == Dense);
            ensure!(is_dense_above, "needs only dense levels above a structured level");
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn verify_tensor(encoding: EncodingAttr<'_>, shape: &[i64], element: TypeRef<'_>) -> Checked {
    let rank = encoding.dimension_rank();
    ensure!(rank == shape.len(), "is for rank {rank}, but the tensor has rank {}", shape.len());
    for value in [encoding.explicit_val(), encoding.implicit_val()].into_iter().flatten() {
        ensure!(value.ty() == Some(element), "has the value {value}, but the tensor has elements of type {element}");
    }
    if let Some(value) = encoding.implicit_val() {
        ensure!(is_zero(value), "needs its implicit value to be zero, but it is {value}");
    }
    Ok(())
}

fn is_zero(number: AttrRef<'_>) -> bool {
    match NumberAttr::of(number) {
        Some(complex) => is_zero(complex.real()) && is_zero(complex.imag()),
        None => number.as_i64() == Some(0) || number.as_f64() == Some(0.0),
    }
}
