//! `transfer_read` and `transfer_write`, which differ in little but their direction.

use mirlo_core::{AffineExprKind, AffineMap, Attr, AttrKind, Ir, OpRef, Type, TypeKind, TypeRef, ValueRef};
use mirlo_text::syntax::{Mark, OpState, Operand, Parser, Printer};
use mirlo_verify::{Context, require};
use smallvec::SmallVec;

use super::dimensions::{Dimension, Dimensions, are_distinct, describe, dimensions, is_vector, picked, vector_type};
use super::shapes::row_bits;
use super::{TransferReadRef, TransferWriteRef};
use crate::shared::shapes::check_indices;
use crate::shared::{Parsed, Verdict, element_or_self, same_types};

pub(super) fn verify_read(op: TransferReadRef<'_>, _: &mut Context<'_>) -> Verdict {
    check_indices(*op, op.base().ty(), op.indices().len())?;
    let padding = op.padding().ty();
    let can_pad =
        is_vector(padding) || padding.bit_width().is_some() || matches!(padding.kind(), TypeKind::Dialect { .. });
    require!(op, can_pad, "needs padding that is a vector or can be an element of one, but has {padding}");
    check(*op, op.base().ty(), op.vector().ty(), op.mask())
}

pub(super) fn verify_write(op: TransferWriteRef<'_>, _: &mut Context<'_>) -> Verdict {
    let base = op.base().ty();
    check_indices(*op, op.base().ty(), op.indices().len())?;
    check(*op, base, op.value_to_store().ty(), op.mask())?;
    let broadcasts = map_of(*op).results.iter().any(|&result| picked(op.ir(), result).is_none());
    require!(op, !broadcasts, "cannot broadcast, but has {}", op.permutation_map());
    let updated = Some(base).filter(|&base| is_tensor(base));
    same_types(*op, "result", op.result_types(), "its base calls for", updated.into_iter())
}

fn check(op: OpRef<'_>, base: TypeRef<'_>, vector: TypeRef<'_>, mask: Option<ValueRef<'_>>) -> Verdict {
    let (ir, map, element) = (op.ir(), map_of(op), element_or_self(base));
    require!(op, op.attribute("masked").is_none(), "has the attribute 'masked', which 'in_bounds' has replaced");
    let has_rows = !is_vector(element) || !dimensions(element).is_empty();
    require!(op, has_rows, "needs elements that are scalars or have a rank of 1 or more, but has {base}");
    let divides = row_bits(vector).zip(row_bits(element)).is_none_or(|(row, unit)| row.checked_rem(unit) == Some(0));
    require!(op, divides, "needs the bits in a row of {vector} to be a multiple of those in a row of {element}");
    require!(op, dimensions(element).len() <= dimensions(vector).len(), "cannot make {vector} of {element}");

    let (inputs, rank) = (map.dimensions as usize, base.shape().unwrap_or_default().len());
    let (results, wanted) = (map.results.len(), transferred_rank(base, vector));
    require!(op, results == wanted, "needs the results of its permutation map to number {wanted}, not {results}");
    require!(op, map.symbols == 0, "needs a permutation map without symbols, but it has {}", map.symbols);
    require!(op, inputs == rank, "needs the inputs of its permutation map to number {rank}, not {inputs}");
    for &result in map.results {
        let is_simple = matches!(ir.at(result).kind(), AffineExprKind::Dimension(_) | AffineExprKind::Constant(0));
        require!(op, is_simple, "needs each result of its permutation map to be a dimension or 0");
    }
    let is_projection = are_distinct(map.results.iter().filter_map(|&result| picked(ir, result)));
    require!(op, is_projection, "needs a permutation map that gives no dimension twice");
    let flags = in_bounds(op).len();
    require!(op, flags == results, "needs the flags in 'in_bounds' to number {results}, not {flags}");

    let Some(mask) = mask.map(ValueRef::ty) else { return Ok(()) };
    require!(op, !is_vector(element), "cannot have a mask, as the elements of {base} are vectors");
    let wanted = mask_dimensions(map, vector);
    require!(op, dimensions(mask) == wanted, "needs a mask with {}, but it is {mask}", describe(&wanted));
    Ok(())
}

pub(super) fn map_of(op: OpRef<'_>) -> AffineMap<'_> {
    op.property("permutation_map").and_then(|map| map.as_affine_map()).expect("the definition requires it")
}

fn in_bounds(op: OpRef<'_>) -> &[Attr] {
    if let Some(AttrKind::Array(flags)) = op.property("in_bounds").map(|flags| flags.kind()) { flags } else { &[] }
}

fn is_tensor(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Tensor { .. })
}

/// How many dimensions of the vector are the base's, and not those of its elements.
fn transferred_rank(base: TypeRef<'_>, vector: TypeRef<'_>) -> usize {
    dimensions(vector).len().saturating_sub(dimensions(element_or_self(base)).len())
}

/// A mask is for the base: it has the dimensions in that order, and none that is broadcast. It has one at least.
pub(super) fn mask_dimensions(map: AffineMap<'_>, vector: TypeRef<'_>) -> Dimensions {
    let with_input = |(&result, dimension)| Some((picked(vector.ir(), result)?, dimension));
    let mut all: SmallVec<[_; 4]> = map.results.iter().zip(dimensions(vector)).filter_map(with_input).collect();
    all.sort_unstable_by_key(|&(input, _)| input);
    if all.is_empty() { [Dimension::ONE].into_iter().collect() } else { all.iter().map(|&(_, it)| it).collect() }
}

/// `%base[%i, %j], %padding, %mask {...} : base, vector`, where `%mask` is optional.
pub(super) mod read {
    use super::{OpState, Parsed, Parser, Printer, Tail, TransferReadRef, Type, element_or_self, print_tail};

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (source, indices) = (parser.operand()?, parser.bracketed("[", "]", Parser::operands)?);
        parser.expect(",")?;
        let (padding, tail) = (parser.operand()?, Tail::parse(parser, op)?);
        let [base, vector] = tail.types;
        tail.add_defaults(parser, op, base, vector)?;
        let element = element_or_self(parser.at(base)).id();
        parser.resolve_all(op, &[source], base)?;
        parser.resolve_all(op, &indices, Type::INDEX)?;
        parser.resolve_all(op, &[padding], element)?;
        op.results.push(vector);
        op.set_operand_segments(parser, &[1, indices.len(), 1, tail.mask.iter().len()]);
        tail.add_mask(parser, op, vector)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: TransferReadRef<'_>) {
        printer.text(" ").value(op.base()).text("[").values(op.indices()).text("], ").value(op.padding());
        print_tail(printer, *op, op.mask(), [op.base(), op.vector()]);
    }
}

/// `%vector, %base[%i, %j], %mask {...} : vector, base`, where `%mask` is optional.
pub(super) mod write {
    use super::{OpState, Parsed, Parser, Printer, Tail, TransferWriteRef, Type, is_tensor, print_tail};

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let value = parser.operand()?;
        parser.expect(",")?;
        let (target, indices) = (parser.operand()?, parser.bracketed("[", "]", Parser::operands)?);
        let tail = Tail::parse(parser, op)?;
        let [vector, base] = tail.types;
        tail.add_defaults(parser, op, base, vector)?;
        parser.resolve_each(op, &[value, target], &tail.types, tail.mark)?;
        parser.resolve_all(op, &indices, Type::INDEX)?;
        op.results.extend(is_tensor(parser.at(base)).then_some(base));
        op.set_operand_segments(parser, &[1, 1, indices.len(), tail.mask.iter().len()]);
        tail.add_mask(parser, op, vector)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: TransferWriteRef<'_>) {
        printer.text(" ").values([op.value_to_store(), op.base()]).text("[").values(op.indices()).text("]");
        print_tail(printer, *op, op.mask(), [op.value_to_store(), op.base()]);
    }
}

/// What both ops end in: `, %mask {...} : type, type`.
struct Tail {
    mask: Option<Operand>,
    /// Where the types stand.
    mark: Mark,
    types: [Type; 2],
}

impl Tail {
    fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Self> {
        let mask = parser.eat(",").then(|| parser.operand()).transpose()?;
        parser.attr_dict(op)?;
        Ok(Self { mask, mark: parser.mark(), types: [parser.bracketed(":", ",", Parser::ty)?, parser.ty()?] })
    }

    /// Unless the text says otherwise, the vector spans the last dimensions of the base, and may pass their ends.
    fn add_defaults(&self, parser: &mut Parser<'_>, op: &mut OpState, base: Type, vector: Type) -> Parsed {
        let (base, vector) = (parser.at(base), parser.at(vector));
        let Some(shape) = base.shape().filter(|_| !is_vector(base) && is_vector(vector)) else {
            let message = format_args!("expected a ranked memref or tensor and a vector, found {base} and {vector}");
            return Err(self.mark.error(message));
        };
        let (inputs, results) = (shape.len(), transferred_rank(base, vector));
        if op.get(parser, "permutation_map").is_none() {
            if inputs < results {
                return Err(self.mark.error(format_args!("{vector} has a higher rank than {base}: give a map")));
            }
            let map = self.mark.blame(last_dimensions(parser, inputs as u32, results as u32))?;
            op.set(parser, "permutation_map", map);
        }
        if op.get(parser, "in_bounds").is_none() {
            let flags = self.mark.blame(parser.array_attr(&vec![Attr::FALSE; results]))?;
            op.set(parser, "in_bounds", flags);
        }
        Ok(())
    }

    fn add_mask(&self, parser: &mut Parser<'_>, op: &mut OpState, vector: Type) -> Parsed {
        let Some(mask) = self.mask else { return Ok(()) };
        let map = op.get(parser, "permutation_map").and_then(|map| parser.at(map).as_affine_map());
        let map = map.filter(|map| map.results.len() == dimensions(parser.at(vector)).len());
        let map = map.ok_or_else(|| self.mark.error("a mask needs a map with a result for each vector dimension"))?;
        let all = mask_dimensions(map, parser.at(vector));
        let ty = self.mark.blame(vector_type(parser, &all, Type::I1))?;
        parser.resolve_all(op, &[mask], ty)
    }
}

/// The map that gives the last `count` of its inputs.
fn last_dimensions(ir: &mut Ir, inputs: u32, count: u32) -> Result<Attr, mirlo_core::Error> {
    let results = (inputs - count..inputs).map(|index| ir.affine_expr(AffineExprKind::Dimension(index)));
    let results = results.collect::<Result<SmallVec<[_; 4]>, _>>()?;
    ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions: inputs, symbols: 0, results: &results }))
}

fn print_tail(printer: &mut Printer<'_>, op: OpRef<'_>, mask: Option<ValueRef<'_>>, typed: [ValueRef<'_>; 2]) {
    if let Some(mask) = mask {
        printer.text(", ").value(mask);
    }
    let map = map_of(op);
    let last_inputs = (0..map.dimensions as usize).rev().map(Some).take(map.results.len());
    printer.attr_dict_where(op, " ", |name, _| match name {
        b"operandSegmentSizes" => false,
        b"permutation_map" => map.results.iter().rev().map(|&result| picked(op.ir(), result)).ne(last_inputs.clone()),
        b"in_bounds" => in_bounds(op).contains(&Attr::TRUE),
        _ => true,
    });
    printer.text(" : ").types(typed.map(ValueRef::ty));
}
