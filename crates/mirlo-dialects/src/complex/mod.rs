//! `complex`: arithmetic on complex numbers.

mod fold;
mod patterns;

use mirlo_core::{Type, TypeKind, TypeRef};
use mirlo_verify::{Context, Error, require};

pub(crate) use self::fold::materialize;
use crate::arith;
use crate::shared::Verdict;

include!(concat!(env!("OUT_DIR"), "/complex.rs"));

fn verify_two_parts(op: ConstantRef<'_>, _: &mut Context<'_>) -> Verdict {
    let count = op.value().as_array().map_or(0, |parts| parts.len());
    require!(op, count == 2, "needs 2 numbers, a real and an imaginary part, but has {count}");
    Ok(())
}

fn verify_bitcast(op: BitcastRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (from, to) = (op.operand().ty(), op.result().ty());
    let width = |ty: TypeRef<'_>| ty.bit_width().filter(|_| ty != Type::INDEX);
    let (part, whole) = match (from.kind(), width(from), to.kind(), width(to)) {
        _ if from == to => return Ok(()),
        (TypeKind::Complex(part), _, _, Some(whole)) | (_, Some(whole), TypeKind::Complex(part), _) => (part, whole),
        _ => {
            let rule = "needs a complex number on one side and an integer or a float on the other";
            return Err(Error::new(*op, format_args!("{rule}, but casts {from} to {to}")));
        }
    };
    let is_as_wide = width(op.ir().at(part)).is_some_and(|part| 2 * part == whole);
    require!(op, is_as_wide, "needs as many bits on both sides, but casts {from} to {to}");
    Ok(())
}

/// `<:f32 1.0, -2.0>`, which tells the attribute's type, whatever follows it.
mod number {
    use mirlo_core::{AttrKind, TypeKind};
    use mirlo_text::syntax::{ItemState, Parser, Printer};

    use super::NumberAttr;
    use crate::shared::Parsed;

    pub(super) fn parse(parser: &mut Parser<'_>, item: &mut ItemState) -> Parsed {
        parser.expect("<")?;
        parser.expect(":")?;
        let (mark, ty) = (parser.mark(), parser.ty()?);
        let kind = parser.at(ty).as_float().ok_or_else(|| mark.error("expected a float type"))?;
        for (part, end) in item.parameters.iter_mut().zip([",", ">"]) {
            let bits = kind.bits_of(parser.float(kind)?);
            *part = Some(mark.blame(parser.intern_attr(AttrKind::Float { ty, bits }))?);
            parser.expect(end)?;
        }
        item.ty = Some(mark.blame(parser.intern_type(TypeKind::Complex(ty)))?);
        Ok(())
    }

    pub(super) fn print(printer: &mut Printer<'_>, number: NumberAttr<'_>) {
        let (real, imag) = (number.real(), number.imag());
        printer.text("<:").types(real.ty()).text(" ");
        printer.attr_without_type(real).text(", ").attr_without_type(imag).text(">");
    }
}
