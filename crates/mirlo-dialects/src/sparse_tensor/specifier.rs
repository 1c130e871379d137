//! Storage specifiers. Encodings that lay out their buffers alike share one such type.

use mirlo_core::{Attr, Ir, OpRef};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};
use mirlo_verify::{Context, require};

use super::SpecifierKind::{self, DimOffset, DimStride, PosMemSz, ValMemSz};
use super::{
    Checked, EncodingAttr, Level, LevelFormat, StorageSpecifierGetRef, StorageSpecifierSetRef, StorageSpecifierType,
    as_encoding,
};
use crate::shared::{Parsed, Verdict};

/// What a [specifier](StorageSpecifierType) keeps of `encoding`: the slices, and the levels without the order and the
/// uniqueness of their coordinates.
///
/// # Errors
/// If `encoding` is not a sparse one.
pub fn storage_encoding(ir: &mut Ir, encoding: Attr) -> Result<Attr, mirlo_define::Error> {
    let found = ir.at(encoding);
    let Some(encoding) = EncodingAttr::of(found) else {
        return Err(mirlo_define::Error::new(format_args!("expected a sparse encoding, found {found}")));
    };
    let levels: Vec<i64> = encoding.levels().into_iter().map(|level| stored(level).bits()).collect();
    let slices = encoding.dim_slices().map(Attr::from);
    EncodingAttr::builder(&levels).dim_slices(slices).build(ir)
}

fn stored(level: Level) -> Level {
    Level { is_nonunique: false, is_nonordered: false, ..level }
}

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let (mark, encoding) = (parser.mark(), parser.attr()?);
    *targets.property(0) = Some(mark.blame(storage_encoding(parser, encoding))?);
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    printer.separated(fields.property(0), Printer::attr);
}

pub(super) fn verify(ty: StorageSpecifierType<'_>) -> Checked {
    let encoding = as_encoding(ty.encoding());
    let is_bare = encoding.dim_to_lvl().or(encoding.explicit_val()).or(encoding.implicit_val()).is_none()
        && (encoding.pos_width(), encoding.crd_width()) == (0, 0)
        && encoding.levels().into_iter().all(|level| level == stored(level));
    ensure!(is_bare, "needs an encoding that `storage_encoding` has made, but has {}", ty.encoding());
    Ok(())
}

pub(super) fn verify_get(op: StorageSpecifierGetRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_size(*op, op.specifier_kind(), op.level())
}

pub(super) fn verify_set(op: StorageSpecifierSetRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_size(*op, op.specifier_kind(), op.level())
}

/// Checks that the specifier, which is the first operand, has the size that the op names.
fn check_size(op: OpRef<'_>, kind: SpecifierKind, level: Option<i64>) -> Verdict {
    require!(op, level.is_none() == (kind == ValMemSz), "needs a level for each kind of size but 'val_mem_sz'");
    let (Some(level), Some(specifier)) = (level, StorageSpecifierType::of(op.operand(0).ty())) else { return Ok(()) };
    let encoding = as_encoding(specifier.encoding());
    let (levels, is_of_slice) = (encoding.levels(), matches!(kind, DimOffset | DimStride));
    require!(op, !is_of_slice || encoding.is_slice(), "names an offset or a stride, but the tensor is not a slice");
    require!(op, level < levels.len() as i64, "names level {level}, but the tensor has {} levels", levels.len());
    let is_singleton = levels[level as usize].format == LevelFormat::Singleton;
    require!(op, kind != PosMemSz || !is_singleton, "names the positions of a singleton level, which has none");
    Ok(())
}
