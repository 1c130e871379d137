//! `affine.parallel (%i, %j) = (0, max(%a, %b)) to (8, symbol(%n)) step (2, 1) reduce ("addf") -> (f32) { ... }`

use mirlo_core::{
    AffineExpr, AffineExprKind, AffineMap, Attr, AttrKind, AttrRef, Error, Ir, Signedness, Type, TypeRef, Value,
};
use mirlo_define::Enumeration;
use mirlo_text::syntax::{Argument, OpState, Operand, Parser, Printer};
use mirlo_verify::{Context, require};
use rustc_hash::FxHashMap;

use super::{ParallelRef, inputs, map_of};
use crate::arith::AtomicRmwKind;
use crate::shared::{Parsed, Verdict, control, counted};

/// The lower or the upper bounds: the token before them, the word for a group of several, and their two properties.
struct Side {
    token: &'static str,
    keyword: &'static str,
    map: &'static str,
    groups: &'static str,
}

const LOWER: Side = Side { token: "=", keyword: "max", map: "lowerBoundsMap", groups: "lowerBoundsGroups" };
const UPPER: Side = Side { token: "to", keyword: "min", map: "upperBoundsMap", groups: "upperBoundsGroups" };

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    control::parse_loop(parser, op, parse_head)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let variables = control::parse_variables(parser)?;
    parse_bounds(parser, op, &LOWER)?;
    parse_bounds(parser, op, &UPPER)?;
    let steps = if parser.eat("step") { parser.collect("(", ")", parse_step)? } else { vec![1; variables.len()] };
    let mut reductions = Vec::new();
    if parser.eat("reduce") {
        let reduction = |parser: &mut Parser<'_>| match parser.is_at("\"") {
            true => parser.case::<AtomicRmwKind>().map(|kind| reductions.push(kind.bits() as i64)),
            false => Err(parser.expected("a reduction in quotes, such as \"addf\"")),
        };
        parser.bracketed("(", ")", |parser| parser.separated(reduction))?;
    }
    for (name, values) in [("steps", steps), ("reductions", reductions)] {
        let values: Result<Vec<Attr>, _> =
            values.into_iter().map(|value| parser.integer_attr(Type::I64, value)).collect();
        let array = op.mark().blame(values.and_then(|values| parser.array_attr(&values)))?;
        op.set(parser, name, array);
    }
    control::parse_results(parser, op).map(|()| variables)
}

fn parse_step(parser: &mut Parser<'_>) -> Parsed<i64> {
    let (mark, (step, _)) = (parser.mark(), parser.affine_expr_of_values()?);
    parser.at(step).as_constant().ok_or_else(|| mark.error("a step must be a constant"))
}

/// Takes the bounds of all loops, and makes one map of them.
fn parse_bounds(parser: &mut Parser<'_>, op: &mut OpState, side: &Side) -> Parsed {
    let (mut results, mut groups) = (Vec::new(), Vec::new());
    let (mut dimensions, mut symbols) = (Numbering::default(), Numbering::default());
    parser.expect(side.token)?;
    parser.list("(", ")", |parser| {
        let mark = parser.mark();
        let (group, operands) = if parser.eat(side.keyword) {
            let (map, operands) = parser.affine_map_of_values("(", ")")?;
            (map_of(parser.at(map)).results.to_vec(), operands)
        } else {
            parser.affine_expr_of_values().map(|(expr, operands)| (vec![expr], operands))?
        };
        let numbers = [dimensions.add(parser, &operands.dimensions)?, symbols.add(parser, &operands.symbols)?];
        groups.push(group.len() as i32);
        group.into_iter().try_for_each(|expr| mark.blame(renumber(parser, expr, &numbers)).map(|new| results.push(new)))
    })?;
    let map = AffineMap {
        dimensions: dimensions.values.len() as u32,
        symbols: symbols.values.len() as u32,
        results: &results,
    };
    let map = op.mark().blame(parser.intern_attr(AttrKind::AffineMap(map)))?;
    let ty = parser.tensor_type(&[groups.len() as i64], Type::I32);
    let groups = op.mark().blame(ty.and_then(|ty| parser.dense_attr(ty, &groups)))?;
    op.set(parser, side.map, map);
    op.set(parser, side.groups, groups);
    op.operands.extend(dimensions.values.into_iter().chain(symbols.values));
    Ok(())
}

/// The dimensions or the symbols of all groups, each value once.
#[derive(Default)]
struct Numbering {
    values: Vec<Value>,
    numbers: FxHashMap<Value, u32>,
}

impl Numbering {
    /// Adds those of one group, and gives the number of each.
    fn add(&mut self, parser: &mut Parser<'_>, operands: &[Operand]) -> Parsed<Vec<u32>> {
        let number = |&operand| {
            let value = parser.resolve(operand, Type::INDEX)?;
            Ok(*self.numbers.entry(value).or_insert_with(|| {
                self.values.push(value);
                self.values.len() as u32 - 1
            }))
        };
        operands.iter().map(number).collect()
    }
}

/// The same expression with other `numbers` for its dimensions and its symbols.
fn renumber(ir: &mut Ir, expr: AffineExpr, numbers: &[Vec<u32>; 2]) -> Result<AffineExpr, Error> {
    use AffineExprKind::{Binary, Dimension, Symbol};
    let old = ir.at(expr).kind();
    let new = match old {
        Dimension(index) => Dimension(numbers[0][index as usize]),
        Symbol(index) => Symbol(numbers[1][index as usize]),
        Binary(op, lhs, rhs) => Binary(op, renumber(ir, lhs, numbers)?, renumber(ir, rhs, numbers)?),
        constant => constant,
    };
    if new == old { Ok(expr) } else { ir.affine_expr(new) }
}

pub(super) fn print(printer: &mut Printer<'_>, op: ParallelRef<'_>) {
    print_head(printer, op);
    control::print_body(printer, op.region());
    printer.attr_dict(*op, &[LOWER.map, LOWER.groups, UPPER.map, UPPER.groups, "steps", "reductions"]);
}

#[inline(never)]
fn print_head(printer: &mut Printer<'_>, op: ParallelRef<'_>) {
    printer.text(" (").values(op.body().into_iter().flat_map(|body| body.arguments())).text(")");
    let mut operands = op.operands().map(Value::from);
    for (side, map, groups) in sides(op) {
        let (map, mut take) = (map_of(map), |count| Vec::from_iter(operands.by_ref().take(count as usize)));
        let (dimensions, symbols, mut results) = (take(map.dimensions), take(map.symbols), map.results.iter());
        printer.text(" ").text(side.token).text(" (").separated(sizes(groups), |printer, size| {
            let (keyword, open, close) = if size == 1 { ("", "", "") } else { (side.keyword, "(", ")") };
            printer.text(keyword).text(open).separated(results.by_ref().take(size), |printer, &expr| {
                printer.affine_expr_of_values(expr, &dimensions, &symbols)
            });
            printer.text(close)
        });
        printer.text(")");
    }
    let steps = op.steps();
    if steps.iter().any(|&step| step != 1) {
        printer.text(" step (").separated(steps, Printer::integer).text(")");
    }
    if op.results().len() > 0 {
        printer.text(" reduce (").separated(reductions(op).flat_map(Enumeration::names), Printer::string).text(")");
        control::print_result_list(printer, *op);
    }
}

fn sides(op: ParallelRef<'_>) -> [(Side, AttrRef<'_>, AttrRef<'_>); 2] {
    [(LOWER, op.lower_bounds_map(), op.lower_bounds_groups()), (UPPER, op.upper_bounds_map(), op.upper_bounds_groups())]
}

/// How many of a map's results each group takes.
fn sizes(groups: AttrRef<'_>) -> impl Iterator<Item = usize> {
    let sizes = groups.as_dense().and_then(|dense| dense.values::<i32>());
    sizes.into_iter().flatten().map(|size| size.cast_unsigned() as usize)
}

fn reductions(op: ParallelRef<'_>) -> impl Iterator<Item = AtomicRmwKind> {
    op.reductions().as_array().into_iter().flatten().filter_map(AtomicRmwKind::of)
}

pub(super) fn verify(op: ParallelRef<'_>, context: &mut Context<'_>) -> Verdict {
    let (rank, arguments) = (op.steps().len(), control::argument_types(op.region(), 0).len());
    require!(
        op,
        arguments == rank,
        "has {}, but its body takes {}",
        counted(rank, "step"),
        counted(arguments, "argument")
    );
    control::check_variables(*op, rank)?;
    for (side, map, groups) in sides(op) {
        let fits = groups.as_dense().is_some_and(|dense| dense.len() == rank as u64);
        require!(op, fits, "has {}, so it needs as many dense entries in '{}'", counted(rank, "step"), side.groups);
        require!(op, sizes(groups).all(|size| size > 0), "needs a bound in each of '{}'", side.groups);
        let (wanted, found) = (sizes(groups).fold(0, usize::saturating_add), map_of(map).results.len());
        require!(
            op,
            found == wanted,
            "needs {} in '{}' for its groups, but has {found}",
            counted(wanted, "result"),
            side.map
        );
    }

    let (results, kinds) = (op.results().len(), reductions(op).count());
    require!(op, results == kinds, "has {}, but {}", counted(results, "result"), counted(kinds, "reduction"));
    for (kind, ty) in reductions(op).zip(op.result_types()) {
        require!(op, can_reduce(kind, ty), "cannot reduce {ty} with \"{}\"", String::from_iter(kind.names()));
    }

    let lower = inputs::count(op.lower_bounds_map()).min(op.operands().len());
    inputs::check(*op, op.lower_bounds_map(), 0..lower, context)?;
    inputs::check(*op, op.upper_bounds_map(), lower..op.operands().len(), context)
}

fn can_reduce(kind: AtomicRmwKind, ty: TypeRef<'_>) -> bool {
    use AtomicRmwKind::*;
    let signedness = ty.as_integer().filter(|_| ty != Type::INDEX).map(|(_, signedness)| signedness);
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf => ty.as_float().is_some(),
        Addi | Muli | Andi | Ori => signedness.is_some(),
        Maxs | Mins => signedness == Some(Signedness::Signed),
        Maxu | Minu => signedness == Some(Signedness::Unsigned),
        // MLIR 22 takes these for no type.
        Maxnumf | Minnumf | Xori => false,
    }
}
