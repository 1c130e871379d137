//! The integers that a quantized type is stored as: `i8`, `u4` or `i8<-127:127>`.

use mirlo_core::{Signedness, Type, TypeRef};
use mirlo_define::Error;
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use crate::shared::Parsed;

const MOST_BITS: u32 = 32;

/// The least and the greatest number of a type, if it can be a storage type.
fn full_range(ty: TypeRef<'_>, is_signed: bool) -> Option<(i64, i64)> {
    let (width @ 1..=MOST_BITS, _) = ty.as_integer()? else { return None };
    let least = if is_signed { -1 << (width - 1) } else { 0 };
    Some((least, least + (1 << width) - 1))
}

pub(super) fn check(ty: TypeRef<'_>, is_signed: bool, min: i64, max: i64) -> Result<(), Error> {
    let Some((least, most)) = full_range(ty, is_signed) else {
        return Err(Error::new(format_args!("needs a storage type of 1 to {MOST_BITS} bits, but has {ty}")));
    };
    if least <= min && min < max && max <= most {
        return Ok(());
    }
    Err(Error::new(format_args!("needs a rising range within {least}:{most}, but has {min}:{max}")))
}

pub(super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
    let mark = parser.mark();
    let (ty, is_signed) = match parser.peek_keyword().strip_prefix('u').and_then(|width| width.parse().ok()) {
        Some(width) => (parser.keyword().and_then(|_| mark.blame(parser.integer_type(width)))?, false),
        None => {
            let ty = parser.ty()?;
            (ty, !matches!(parser.at(ty).as_integer(), Some((_, Signedness::Unsigned))))
        }
    };
    let (mut min, mut max) = full_range(parser.at(ty), is_signed)
        .ok_or_else(|| mark.error(format_args!("expected an integer type of 1 to {MOST_BITS} bits")))?;
    if parser.eat("<") {
        (min, max) = (parser.integer()?, parser.bracketed(":", ">", Parser::integer)?);
    }
    *targets.property(0) = Some(mark.blame(parser.type_attr(ty))?);
    *targets.property(1) = Some(is_signed.into());
    *targets.property(2) = Some(mark.blame(parser.integer_attr(Type::I64, min))?);
    *targets.property(3) = Some(mark.blame(parser.integer_attr(Type::I64, max))?);
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
    let [Some(ty), Some(is_signed), Some(min), Some(max)] = [0, 1, 2, 3].map(|index| fields.property(index)) else {
        return;
    };
    let (ty, is_signed) = (ty.as_type(), is_signed.as_bool() == Some(true));
    let prefix = match (ty.and_then(TypeRef::as_integer).filter(|_| printer.is_exact()), is_signed) {
        (Some((_, Signedness::Signed)), true) => "si",
        (Some((_, Signedness::Unsigned)), false) => "ui",
        (_, true) => "i",
        (_, false) => "u",
    };
    printer.text(prefix).integer(ty.and_then(TypeRef::bit_width).unwrap_or(0));
    if ty.and_then(|ty| full_range(ty, is_signed)) != min.as_i64().zip(max.as_i64()) {
        printer.text("<").attr_without_type(min).text(":").attr_without_type(max).text(">");
    }
}
