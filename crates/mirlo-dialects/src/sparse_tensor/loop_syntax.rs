//! The syntax of `iterate` and `coiterate`.
//!
//! Both have lists such as `%i, _, %k`, in which `_` marks a coordinate or an iterator that the body does not take. In
//! the op, such a list is a set of bits.

use mirlo_core::{Attr, OpRef, RegionRef, Type, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Parser, Printer};

use super::loops::{depth, iterator_into, members};
use crate::shared::Parsed;
use crate::shared::control::{Assignments, parse_body, parse_variable, print_body, print_results};

const IN_SYNTAX: [&str; 3] = ["crdUsedLvls", "cases", "operandSegmentSizes"];

/// `%it in %space at(%i, _) iter_args(%a = %x) : !sparse_tensor.iter_space<...> -> f32 { ... }`
pub(super) mod iterate {
    use super::*;
    use crate::sparse_tensor::IterateRef;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let arguments = parse_head(parser, op)?;
        parse_body(parser, op, &arguments)?;
        parser.attr_dict(op)
    }

    #[inline(never)]
    fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
        let mut iterator = parse_variable(parser, Type::NONE)?;
        parser.expect("in")?;
        let (space, inputs) = (parser.operand()?, Inputs::parse(parser, op)?);
        parser.expect(":")?;
        let ty = parser.ty()?;
        iterator.ty = op.mark().blame(iterator_into(parser, ty))?;
        parser.resolve_all(op, &[space], ty)?;
        let mut arguments = inputs.resolve(parser, op)?;
        arguments.push(iterator);
        Ok(arguments)
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, op: IterateRef<'_>) {
        let iterator = arguments(op.region()).last();
        printer.text(" ").values(iterator).text(" in ").value(op.iter_space());
        print_inputs(printer, *op, op.crd_used_lvls(), op.init_args());
        print_results(printer.text(" : ").ty(op.iter_space().ty()).text(" "), *op);
        print_body(printer, op.region());
        printer.attr_dict(*op, &IN_SYNTAX[..1]);
    }
}

/// `(%a, %b) at(%i) iter_args(%s = %x) : (types) -> f32 case %it, _ { ... } case %it, %other { ... }`
pub(super) mod coiterate {
    use super::*;
    use crate::sparse_tensor::CoiterateRef;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let (mut arguments, iterators) = parse_head(parser, op)?;
        let (shared, mut cases) = (arguments.len(), Vec::new());
        while parser.eat("case") {
            arguments.truncate(shared);
            cases.push(parse_case(parser, &iterators, &mut arguments)?);
            parse_body(parser, op, &arguments)?;
        }
        let cases = op.mark().blame(parser.array_attr(&cases))?;
        op.set(parser, "cases", cases);
        parser.attr_dict(op)
    }

    /// Gives the arguments that all cases have, and the type of an iterator into each space.
    #[inline(never)]
    fn parse_head(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<(Vec<Argument>, Vec<Type>)> {
        let (spaces, inputs) = (parser.bracketed("(", ")", Parser::operands)?, Inputs::parse(parser, op)?);
        parser.expect(":")?;
        let types = parser.bracketed("(", ")", Parser::types)?;
        parser.resolve_each(op, &spaces, &types, op.mark())?;
        let arguments = inputs.resolve(parser, op)?;
        op.set_operand_segments(parser, &[spaces.len(), op.results.len()]);
        let iterators = types.into_iter().map(|space| op.mark().blame(iterator_into(parser, space)));
        Ok((arguments, iterators.collect::<Parsed<_>>()?))
    }

    #[inline(never)]
    fn parse_case(parser: &mut Parser<'_>, iterators: &[Type], arguments: &mut Vec<Argument>) -> Parsed<Attr> {
        let (mark, mut places) = (parser.mark(), Places::default());
        if !parser.is_at("{") {
            parser.separated(|parser| places.parse_one(parser))?;
        }
        if places.count > iterators.len() {
            return Err(mark.error(format_args!("there are {} spaces, but {} places", iterators.len(), places.count)));
        }
        for (mut argument, space) in places.taken.into_iter().zip(members(places.set)) {
            argument.ty = iterators[space];
            arguments.push(argument);
        }
        mark.blame(parser.integer_attr(Type::I64, places.set))
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, op: CoiterateRef<'_>) {
        printer.text(" (").values(op.iter_spaces()).text(")");
        print_inputs(printer, *op, op.crd_used_lvls(), op.init_args());
        print_results(printer.text(" : (").types(op.iter_spaces().map(ValueRef::ty)).text(")"), *op);
        let (spaces, shared) = (op.iter_spaces().len(), op.init_args().len() + members(op.crd_used_lvls()).count());
        for (body, case) in op.case_regions().zip(op.cases()) {
            if case == 0 {
                printer.newline().text("case ");
            } else {
                print_places(printer.newline().text("case "), case, spaces as u64, arguments(body).skip(shared));
            }
            print_body(printer, body);
        }
        printer.attr_dict(*op, &IN_SYNTAX);
    }
}

/// A list of names and blanks.
#[derive(Default)]
struct Places {
    count: usize,
    set: i64,
    taken: Vec<Argument>,
}

impl Places {
    fn parse_one(&mut self, parser: &mut Parser<'_>) -> Parsed {
        if !parser.eat("_") {
            if self.count >= i64::BITS as usize {
                return Err(parser.mark().error("only the first 64 places can have a name"));
            }
            self.taken.push(parse_variable(parser, Type::INDEX)?);
            self.set |= 1 << self.count;
        }
        self.count += 1;
        Ok(())
    }
}

fn print_places<'a>(printer: &mut Printer<'_>, set: i64, count: u64, mut values: impl Iterator<Item = ValueRef<'a>>) {
    printer.separated(0..count.min(i64::BITS.into()), |printer, place| match set >> place & 1 {
        0 => printer.text("_"),
        _ => printer.values(values.next()),
    });
}

/// `at(%i, _) iter_args(%a = %x)`, of which both parts are optional.
struct Inputs {
    coordinates: Places,
    carried: Option<Assignments>,
}

impl Inputs {
    fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Self> {
        let mut coordinates = Places::default();
        if parser.eat("at") {
            parser.list("(", ")", |parser| coordinates.parse_one(parser))?;
        }
        let used = op.mark().blame(parser.integer_attr(Type::I64, coordinates.set))?;
        op.set(parser, "crdUsedLvls", used);
        Ok(Self { coordinates, carried: parser.eat("iter_args").then(|| Assignments::parse(parser)).transpose()? })
    }

    /// Takes the `-> types` of the carried values, and gives the arguments that come before the iterators.
    fn resolve(self, parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<Argument>> {
        let mut arguments = Vec::new();
        if let Some(carried) = self.carried {
            parser.expect("->")?;
            parser.result_types(&mut op.results)?;
            carried.resolve(parser, op, &op.results.clone(), &mut arguments)?;
        }
        arguments.extend(self.coordinates.taken);
        Ok(arguments)
    }
}

/// The names are those of the first region. The others number their arguments alike.
fn print_inputs<'a>(
    printer: &mut Printer<'_>,
    op: OpRef<'a>,
    coordinates: i64,
    initial: impl ExactSizeIterator<Item = ValueRef<'a>>,
) {
    let Some(body) = op.regions().next() else { return };
    if coordinates != 0 {
        print_places(printer.text(" at("), coordinates, depth(op), arguments(body).skip(initial.len()));
        printer.text(")");
    }
    if initial.len() > 0 {
        printer.text(" iter_args(").separated(arguments(body).zip(initial), |printer, (argument, value)| {
            printer.value(argument).text(" = ").value(value)
        });
        printer.text(")");
    }
}

fn arguments(body: RegionRef<'_>) -> impl Iterator<Item = ValueRef<'_>> {
    body.entry().into_iter().flat_map(|entry| entry.arguments())
}
