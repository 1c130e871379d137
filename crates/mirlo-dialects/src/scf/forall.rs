//! `scf.forall (%i, %j) = (0, %a) to (8, %b) step (2, 1) shared_outs(%s = %t) -> (tensor<8xf32>) { ... }`
//!
//! Loops that all start at 0 and step by 1 are `(%i, %j) in (8, %b)`.

use mirlo_core::registry::{Knowledge, Trait};
use mirlo_core::{AttrKind, AttrRef, DYNAMIC, Payload, Type, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, require};

use super::ForallRef;
use crate::shared::{Parsed, Verdict, constant_integer, control, counted, shapes};

const STATIC: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// What stands before each of those lists, and what it is full of if the short form leaves it out.
const LISTS: [(&str, Option<i64>); 3] = [("=", Some(0)), ("to", None), ("step", Some(1))];

/// The lower bounds, upper bounds and steps: the constants of each, and the values for those that are dynamic.
fn lists(op: ForallRef<'_>) -> [(Vec<i64>, Vec<ValueRef<'_>>); 3] {
    [
        (op.static_lower_bound(), op.dynamic_lower_bound().collect()),
        (op.static_upper_bound(), op.dynamic_upper_bound().collect()),
        (op.static_step(), op.dynamic_step().collect()),
    ]
}

pub(super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let arguments = parse_head(parser, op)?;
    let body = parser.region(&arguments)?;
    let block = parser.ensure_block(body);
    if !parser.at(block).last_op().is_some_and(|last| last.has_trait(Trait::Terminator)) {
        parser.ensure_terminator(op, body);
        let terminator = parser.at(block).last_op().expect("it was just added").id();
        let region = parser.add_region(terminator);
        parser.ensure_block(region);
    }
    op.regions.push(body);
    parser.attr_dict(op)
}

#[inline(never)]
fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
    let mut arguments = control::parse_variables(parser)?;
    let (is_short, mut sizes) = (parser.is_at("in"), [0; 4]);
    for ((name, (token, implied)), size) in STATIC.into_iter().zip(LISTS).zip(&mut sizes) {
        let constants = if let Some(value) = implied.filter(|_| is_short) {
            parser.dense_array_attr(&vec![value; arguments.len()])
        } else {
            parser.expect(if is_short { "in" } else { token })?;
            let list = parser.mixed_list("(", ")")?;
            parser.resolve_all(op, &list.operands, Type::INDEX)?;
            *size = list.operands.len();
            list.constants
        };
        op.set(parser, name, constants);
    }
    let (outputs, types) = (control::parse_carried(parser, op, "shared_outs")?, op.results.clone());
    outputs.resolve(parser, op, &types, &mut arguments)?;
    sizes[3] = types.len();
    op.set_operand_segments(parser, &sizes);
    Ok(arguments)
}

pub(super) fn print(printer: &mut Printer<'_>, op: ForallRef<'_>) {
    print_head(printer, op);
    let is_implicit = op.results().len() == 0
        && control::terminator(op.region()).is_some_and(|last| {
            let is_empty = last.body().is_some_and(|body| body.first_op().is_none() && body.arguments().len() == 0);
            is_empty && last.discardable_attributes().is_empty()
        });
    printer.text(" ").region(op.region(), RegionStyle::new().without_arguments().implicit_terminator(is_implicit));
    printer.attr_dict(*op, &[STATIC[0], STATIC[1], STATIC[2], "operandSegmentSizes"]);
}

#[inline(never)]
fn print_head(printer: &mut Printer<'_>, op: ForallRef<'_>) {
    let lists = lists(op);
    let is_short = lists.iter().zip(LISTS).all(|((constants, values), (_, implied))| {
        let known = constants.iter().filter(|&&constant| constant != DYNAMIC).map(|&constant| Some(constant));
        implied.is_none() || known.chain(values.iter().copied().map(constant_integer)).all(|item| item == implied)
    });
    let arguments = op.body().into_iter().flat_map(|body| body.arguments());
    printer.text(" (").values(arguments.take(lists[0].0.len())).text(")");
    for ((constants, values), (token, implied)) in lists.into_iter().zip(LISTS) {
        if !is_short || implied.is_none() {
            printer.text(" ").text(if is_short { "in" } else { token });
            printer.text(" (").mixed_list(constants, values).text(")");
        }
    }
    control::print_carried(printer, *op, "shared_outs", op.outputs());
}

pub(super) fn verify(op: ForallRef<'_>, _: &mut Context<'_>) -> Verdict {
    let lists = lists(op);
    let rank = lists[0].0.len();
    for ((constants, values), noun) in lists.iter().zip(["lower bounds", "upper bounds", "steps"]) {
        shapes::check_mixed_list(*op, noun, constants, rank, values.len())?;
    }
    control::check_variables(*op, rank)?;
    control::check_carried(*op, op.outputs(), rank)?;

    let Some(mapping) = op.mapping().and_then(AttrRef::as_array).filter(|all| all.len() > 0) else { return Ok(()) };
    let masks = mapping.clone().filter(|&entry| gpu_mnemonic(entry) == Some(b"mask")).count();
    let units = mapping.len() - masks;
    require!(
        op,
        units == rank,
        "has {}, but 'mapping' names {}",
        counted(rank, "loop"),
        counted(units, "processing unit")
    );
    require!(op, masks <= 1, "needs at most one mask in 'mapping', but has {masks}");
    Ok(())
}

/// Whether an attribute names a kind of processing unit, or masks some. That of an unknown dialect may well.
pub(super) fn is_device_mapping(attr: AttrRef<'_>) -> bool {
    const OF_GPU: [&[u8]; 7] = [b"block", b"warpgroup", b"warp", b"thread", b"lane", b"memory_space", b"mask"];
    let AttrKind::Dialect { dialect, .. } = attr.kind() else { return false };
    gpu_mnemonic(attr).is_some_and(|mnemonic| OF_GPU.contains(&mnemonic))
        || attr.ir().registry().knowledge(attr.ir().at(dialect)) == Knowledge::Unknown
}

/// The `thread` of `#gpu.thread<x>`.
fn gpu_mnemonic(attr: AttrRef<'_>) -> Option<&[u8]> {
    match attr.kind() {
        AttrKind::Dialect { dialect, .. } if attr.ir().at(dialect) != "gpu" => None,
        AttrKind::Dialect { payload: Payload::Text { text, .. }, .. } => text.split(|&byte| byte == b'<').next(),
        _ => None,
    }
}
