//! Short ways to write an op's types. The last two arguments of each are the types of the operands and of the results.

use mirlo_core::{Type, TypeRef};
use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

use super::{Parsed, print_signature};
use crate::rules::has_only_other_elements;
use crate::rules::types::{members, part};

/// Takes a function type, which tells all. Any other type is the result's, and is returned to tell the operands' from.
fn parse_result(parser: &mut Parser<'_>, targets: &mut Targets<'_>, operands: usize) -> Parsed<Option<Type>> {
    if parser.is_at("(") {
        let mut inputs = std::mem::take(targets.types(operands));
        parser.signature(&mut inputs, targets.types(operands + 1))?;
        *targets.types(operands) = inputs;
        return Ok(None);
    }
    let ty = parser.ty()?;
    let Some((inputs, results)) = parser.at(ty).as_function() else {
        targets.types(operands + 1).push(ty);
        return Ok(Some(ty));
    };
    targets.types(operands).extend(inputs);
    targets.types(operands + 1).extend(results);
    Ok(None)
}

/// One type for all. The first argument is a `ref` to the operands.
pub(crate) mod uniform {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        if let Some(ty) = parse_result(parser, targets, 1)? {
            let count = targets.operands(0).len();
            targets.types(1).resize(count, ty);
        }
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let (op, result) = (fields.op(), fields.op().result(0).ty());
        if op.operand_types().all(|ty| ty == result) {
            printer.ty(result)
        } else {
            print_signature(printer, op)
        };
    }
}

/// The type of a complex result, whose operands are its parts.
pub(crate) mod complex {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let mark = parser.mark();
        let Some(ty) = parse_result(parser, targets, 0)? else { return Ok(()) };
        let part = part_of(parser.at(ty)).ok_or_else(|| mark.error("expected a tensor of complex numbers"))?;
        targets.types(0).resize(2, mark.blame(parser.with_element_type(ty, part))?);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let (op, result) = (fields.op(), fields.op().result(0).ty());
        let is_part = |ty| part_of(result).is_some_and(|part| has_only_other_elements(result, ty, part));
        if op.operand_types().all(is_part) {
            printer.ty(result)
        } else {
            print_signature(printer, op)
        };
    }

    fn part_of(tensor: TypeRef<'_>) -> Option<Type> {
        part(tensor.element_type()?).map(Type::from)
    }
}

/// The type of the predicate, and one for the rest.
pub(crate) mod select {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let Some(predicate) = parse_result(parser, targets, 0)? else { return Ok(()) };
        parser.expect(",")?;
        let ty = parser.ty()?;
        targets.types(0).extend([predicate, ty, ty]);
        targets.types(1).fill(ty);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let (op, result) = (fields.op(), fields.op().result(0).ty());
        match op.operand_types().skip(1).all(|ty| ty == result) {
            true => printer.types([op.operand(0).ty(), result]),
            false => print_signature(printer, op),
        };
    }
}

/// The type of a tuple, whose members are the operands.
pub(crate) mod tuple {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, ty) = (parser.mark(), parser.ty()?);
        targets.types(0).extend(members(parser.at(ty)).ok_or_else(|| mark.error("expected a tuple"))?);
        targets.types(1).push(ty);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        printer.types(fields.op().result_types());
    }
}

/// One list for both the operands and the results.
pub(crate) mod pairwise {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let types = parser.types()?;
        targets.types(0).extend(&types);
        targets.types(1).extend(types);
        Ok(())
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        printer.types(fields.op().operand_types());
    }
}
