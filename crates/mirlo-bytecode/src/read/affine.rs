//! Decoding affine maps, integer sets and strided layouts, which have encodings from MLIR 24 on.

use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, AffineOp, Attr, AttrKind, Constraint, IntegerSet};

use super::Decoder;
use crate::ReadError;
use crate::format::AttrCode;

/// What a dimension of a map counts as against the limit on expansion, though the file may give no more than their number.
const DIMENSION_SIZE: usize = 256;

/// Decodes the attribute with a code after the last [`AttrCode`], if that is one of these.
pub(super) fn decode(input: &mut Decoder<'_>, code: u64) -> Result<Option<Attr>, ReadError> {
    let decode = match code - AttrCode::FileRange as u64 {
        1 => map,
        2 => set,
        3 => strided,
        _ => return Ok(None),
    };
    decode(input).map(Some)
}

fn map(input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
    let both = input.cursor.u32("the dimensions of a map")?;
    let (dimensions, form) = (both >> 2, both & 3);
    let symbols = if form == 3 { input.cursor.u32("the symbols of a map")? } else { 0 };
    let results = &match form {
        0 => {
            input.items.budget.spend(input.cursor.position(), (dimensions as usize).saturating_mul(DIMENSION_SIZE))?;
            return Ok(input.ir().identity_map(dimensions));
        }
        1 => (0..dimensions).map(|_| dimension(input)).collect::<Result<_, _>>()?,
        2 => list(input, dimension)?,
        _ => list(input, expr)?,
    };
    Ok(input.ir().intern_attr(AttrKind::AffineMap(AffineMap { dimensions, symbols, results }))?)
}

fn set(input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
    let (dimensions, symbols) = (input.cursor.u32("a set's dimensions")?, input.cursor.u32("a set's symbols")?);
    let constraints = list(input, expr)?.into_iter().map(|expr| Ok(Constraint { expr, is_equality: input.bool()? }));
    let constraints = &constraints.collect::<Result<Vec<_>, ReadError>>()?;
    Ok(input.ir().intern_attr(AttrKind::IntegerSet(IntegerSet { dimensions, symbols, constraints }))?)
}

fn strided(input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
    let (offset, strides) = (input.signed()?, &list(input, Decoder::signed)?);
    Ok(input.ir().intern_attr(AttrKind::Strided { offset, strides })?)
}

fn list<'a, T>(
    input: &mut Decoder<'a>,
    element: impl Fn(&mut Decoder<'a>) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    (0..input.count()?).map(|_| element(input)).collect()
}

fn dimension(input: &mut Decoder<'_>) -> Result<AffineExpr, ReadError> {
    let position = input.cursor.u32("the position of a dimension")?;
    Ok(input.ir().affine_expr(AffineExprKind::Dimension(position))?)
}

/// An operator comes before its two sides.
fn expr(input: &mut Decoder<'_>) -> Result<AffineExpr, ReadError> {
    use AffineOp::*;
    // The operators that wait for a side, each with its left one if that is done.
    let mut open = Vec::<(AffineOp, Option<AffineExpr>)>::new();
    loop {
        let mut kind = match input.varint()? {
            0 => AffineExprKind::Dimension(input.cursor.u32("the position of a dimension")?),
            1 => AffineExprKind::Symbol(input.cursor.u32("the position of a symbol")?),
            2 => AffineExprKind::Constant(input.signed()?),
            code @ 3..8 => {
                open.push(([Add, Mul, Mod, FloorDiv, CeilDiv][code as usize - 3], None));
                continue;
            }
            code => return Err(input.error(format_args!("expected a kind of affine expression, found {code}"))),
        };
        loop {
            let done = input.ir().affine_expr(kind)?;
            match open.pop() {
                None => return Ok(done),
                Some((op, None)) => break open.push((op, Some(done))),
                Some((op, Some(left))) => kind = AffineExprKind::Binary(op, left, done),
            }
        }
    }
}
