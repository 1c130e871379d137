//! Outer products and contractions.

use mirlo_core::{AffineMap, AttrRef, Signedness};
use mirlo_define::Enumeration;
use mirlo_verify::{Context, Error, require};

use super::dimensions::{Dimension, Dimensions, are_distinct, describe, dimensions, is_vector, picked};
use super::reductions::check_kind;
use super::{ContractRef, IteratorType, OuterproductRef};
use crate::shared::{Verdict, element_or_self};

pub(super) fn verify_outer(op: OuterproductRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (lhs, rhs, result) = (op.lhs().ty(), op.rhs().ty(), op.result().ty());
    let mut wanted = dimensions(lhs);
    wanted.extend(dimensions(rhs));
    require!(op, wanted.len() == 2 || !is_vector(rhs), "needs a scalar or a vector of rank 1 on the right, not {rhs}");
    let is_supported = !matches!(wanted[..], [rows, columns] if rows.is_scalable && !columns.is_scalable);
    require!(op, is_supported, "needs a scalable vector to the right of {lhs}, but has {rhs}");
    require!(op, dimensions(result) == wanted, "needs a result with {}, but it is {result}", describe(&wanted));
    check_kind(*op, op.kind(), result)
}

/// `%lhs, %rhs, %acc {...} : lhs, rhs`, where `%acc` is optional.
pub(super) mod outer {
    use mirlo_text::syntax::{OpState, Parser, Printer};

    use super::super::dimensions::vector_type;
    use super::{OuterproductRef, dimensions, element_or_self};
    use crate::shared::Parsed;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (mark, operands) = (op.mark(), parser.operands()?);
        parser.attr_dict(op)?;
        let (lhs, rhs) = (parser.bracketed(":", ",", Parser::ty)?, parser.ty()?);
        if !(2..=3).contains(&operands.len()) {
            return Err(mark.error(format_args!("expected 2 or 3 operands, found {}", operands.len())));
        }
        let (mut all, element) = (dimensions(parser.at(lhs)), element_or_self(parser.at(lhs)).id());
        all.extend(dimensions(parser.at(rhs)));
        let result = mark.blame(vector_type(parser, &all, element))?;
        op.results.push(result);
        parser.resolve_each(op, &operands, &[lhs, rhs, result][..operands.len()], mark)
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: OuterproductRef<'_>) {
        // With nothing to combine the product with, the kind has no meaning.
        let hidden: &[&str] = if op.acc().is_some() { &[] } else { &["kind"] };
        printer.text(" ").values(op.operands()).attr_dict(*op, hidden).text(" : ").types(op.operand_types().take(2));
    }
}

impl<'a> ContractRef<'a> {
    /// The maps from the loops to the dimensions of `lhs`, `rhs` and `acc`.
    pub fn maps(self) -> impl Iterator<Item = AffineMap<'a>> {
        self.indexing_maps().as_array().into_iter().flatten().filter_map(AttrRef::as_affine_map)
    }

    /// What each loop does, from the outermost on.
    pub fn iterators(self) -> impl Iterator<Item = IteratorType> {
        self.iterator_types().as_array().into_iter().flatten().filter_map(IteratorType::of)
    }
}

/// For each loop of a contraction whose maps are valid, the dimension that it spans in each operand.
pub(super) fn loops(op: ContractRef<'_>) -> Vec<[Option<Dimension>; 3]> {
    let mut loops = vec![[None; 3]; op.iterators().count()];
    for (operand, (map, ty)) in op.maps().zip(op.operand_types()).enumerate() {
        for (index, dimension) in map.results.iter().filter_map(|&result| picked(op.ir(), result)).zip(dimensions(ty)) {
            loops[index][operand] = Some(dimension);
        }
    }
    loops
}

pub(super) fn verify_contraction(op: ContractRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (element, result) = (element_or_self(op.lhs().ty()), op.result().ty());
    let is_signless = element.as_integer().is_none_or(|(_, signedness)| signedness == Signedness::Signless);
    require!(op, is_signless, "needs integers to be signless, but has {element}");
    check_maps(op)?;

    let (mut has_contracted, mut has_kept) = (false, false);
    for (index, (iterator, [lhs, rhs, acc])) in op.iterators().zip(loops(op)).enumerate() {
        let unused = || Error::new(*op, format_args!("needs loop d{index} to index 'lhs' or 'rhs'"));
        let first = lhs.or(rhs).ok_or_else(unused)?;
        for other in [rhs, acc].into_iter().flatten() {
            require!(op, other.size == first.size, "has the sizes {first} and {other} along loop d{index}");
        }
        let is_contracted = iterator == IteratorType::Reduction && lhs.is_some() && rhs.is_some();
        has_contracted |= is_contracted;
        has_kept |= !is_contracted;
    }
    require!(op, has_contracted, "needs a reduction loop that indexes both 'lhs' and 'rhs'");
    if has_kept {
        require!(op, is_vector(result), "leaves dimensions uncontracted, so it needs a vector result, not {result}");
    } else {
        require!(op, result.element_type().is_none(), "contracts all dimensions, so it needs a scalar, not {result}");
    }
    check_kind(*op, op.kind(), result)
}

fn check_maps(op: ContractRef<'_>) -> Verdict {
    let (maps, loops) = (op.maps().count(), op.iterators().count());
    require!(op, maps == 3, "needs 3 indexing maps, but has {maps}");
    for (index, (map, ty)) in op.maps().zip(op.operand_types()).enumerate() {
        let (inputs, results, rank) = (map.dimensions as usize, map.results.len(), dimensions(ty).len());
        require!(op, map.symbols == 0, "needs indexing map #{index} to have no symbols, but it has {}", map.symbols);
        require!(
            op,
            inputs == loops,
            "needs an input of indexing map #{index} for each of {loops} loops, not {inputs}"
        );
        require!(op, results == rank, "needs indexing map #{index} to have {rank} results, but it has {results}");
        let picks = || map.results.iter().map(|&result| picked(op.ir(), result));
        let is_projection = picks().all(|pick| pick.is_some()) && are_distinct(picks());
        require!(op, is_projection, "needs each result of indexing map #{index} to be a loop of its own");
    }
    Ok(())
}

/// The mask of a contraction spans all its loops.
pub(super) fn contraction_mask(op: ContractRef<'_>) -> Dimensions {
    loops(op).into_iter().filter_map(|[lhs, rhs, _]| rhs.or(lhs)).collect()
}

/// `{indexing_maps = ..., iterator_types = ["parallel", ...], kind = ...} %lhs, %rhs, %acc {...} : lhs, rhs into acc`
pub(super) mod contraction {
    use mirlo_core::{Attr, AttrRef};
    use mirlo_text::syntax::{Mark, OpState, Parser, Printer};

    use super::{ContractRef, Enumeration, IteratorType};
    use crate::shared::Parsed;

    pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (mark, leading) = (parser.mark(), parser.attr()?);
        let leading = parser.at(leading).as_dictionary().ok_or_else(|| mark.error("expected a dictionary"))?;
        op.attributes.extend(leading.entries());
        let operands = parser.operands()?;
        parser.attr_dict(op)?;
        // Further types, such as that of `acc`, are allowed and mean nothing.
        let (lhs, rhs) = (parser.bracketed(":", ",", Parser::ty)?, parser.types()?[0]);
        parser.expect("into")?;
        let result = parser.ty()?;
        op.results.push(result);
        if let Some(entry) = op.attributes.iter_mut().find(|entry| parser.at(entry.name) == "iterator_types") {
            entry.value = iterators_of_names(parser, entry.value, mark)?;
        }
        parser.resolve_each(op, &operands, &[lhs, rhs, result], op.mark())
    }

    fn iterators_of_names(parser: &mut Parser<'_>, names: Attr, mark: Mark) -> Parsed<Attr> {
        let case = |name: AttrRef<'_>| IteratorType::from_name(name.as_bytes()?);
        let cases: Option<Vec<_>> = parser.at(names).as_array().and_then(|names| names.map(case).collect());
        let cases = cases.ok_or_else(|| {
            mark.error(format_args!("expected an array of \"parallel\" and \"reduction\", found {}", parser.at(names)))
        })?;
        let attrs: Vec<Attr> = mark.blame(cases.into_iter().map(|case| case.to_attr(parser)).collect())?;
        mark.blame(parser.array_attr(&attrs))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, op: ContractRef<'_>) {
        printer.text(" {indexing_maps = ").attr(op.indexing_maps()).text(", iterator_types = [");
        printer.separated(op.iterators().flat_map(IteratorType::names), Printer::string).text("]");
        if let Some(kind) = op.property("kind") {
            printer.text(", kind = ").attr(kind);
        }
        printer.text("} ").values(op.operands()).attr_dict(*op, &["indexing_maps", "iterator_types", "kind"]);
        printer.text(" : ").types(op.operand_types().take(2)).text(" into ").ty(op.result().ty());
    }
}
