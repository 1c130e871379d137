//! The syntax and rules of structured control flow: loops that carry values, and branches with regions.

use mirlo_core::{OpRef, RegionRef, Type, TypeRef, ValueRef};
use mirlo_text::syntax::{Argument, OpState, Operand, Parser, Printer, RegionStyle};

use super::{Parsed, Verdict, counted, same_types};

/// Takes the name of a region's argument, whose type the syntax tells.
pub(crate) fn parse_variable(parser: &mut Parser<'_>, ty: Type) -> Parsed<Argument> {
    let mut argument = parser.argument()?;
    argument.ty = ty;
    parser.argument_location(&mut argument).map(|()| argument)
}

/// Takes `(%i, %j)`, which are indices.
pub(crate) fn parse_variables(parser: &mut Parser<'_>) -> Parsed<Vec<Argument>> {
    parser.collect("(", ")", |parser| parse_variable(parser, Type::INDEX))
}

/// `(%a = %x, %b = %y)`: arguments of a region, each with the operand that it starts as.
#[derive(Default)]
pub(crate) struct Assignments(Vec<(Argument, Operand)>);

impl Assignments {
    pub(crate) fn parse(parser: &mut Parser<'_>) -> Parsed<Self> {
        let assignment = |parser: &mut Parser<'_>| {
            let argument = parse_variable(parser, Type::NONE)?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        };
        parser.collect("(", ")", assignment).map(Self)
    }

    /// Gives each pair its type, adds the operands to `op`, and appends the arguments.
    pub(crate) fn resolve(
        self,
        parser: &mut Parser<'_>,
        op: &mut OpState,
        types: &[Type],
        arguments: &mut Vec<Argument>,
    ) -> Parsed {
        let (values, count) = (self.0.len(), types.len());
        if values != count {
            return Err(op
                .mark()
                .error(format_args!("expected {}, one for each value, found {count}", counted(values, "type"))));
        }
        for ((mut argument, operand), &ty) in self.0.into_iter().zip(types) {
            argument.ty = ty;
            arguments.push(argument);
            op.operands.push(parser.resolve(operand, ty)?);
        }
        Ok(())
    }
}

/// Takes `keyword(%a = %x) -> (types)` if it comes next. The types become the op's results.
pub(crate) fn parse_carried(parser: &mut Parser<'_>, op: &mut OpState, keyword: &str) -> Parsed<Assignments> {
    if !parser.eat(keyword) {
        return Ok(Assignments::default());
    }
    let assignments = Assignments::parse(parser)?;
    parse_results(parser, op).map(|()| assignments)
}

/// Prints ` keyword(%a = %x) -> (types)`, unless there are no `values`.
pub(crate) fn print_carried<'a>(
    printer: &mut Printer<'_>,
    op: OpRef<'a>,
    keyword: &str,
    values: impl ExactSizeIterator<Item = ValueRef<'a>>,
) {
    print_assignments(printer, op, keyword, values);
    print_result_list(printer, op);
}

/// Prints ` keyword(%a = %x)` for `values` and the last arguments of the op's first region, unless there are none.
pub(crate) fn print_assignments<'a>(
    printer: &mut Printer<'_>,
    op: OpRef<'a>,
    keyword: &str,
    values: impl ExactSizeIterator<Item = ValueRef<'a>>,
) {
    let Some(body) = op.body().filter(|_| values.len() > 0) else { return };
    let pairs = body.arguments().skip(body.arguments().len() - values.len()).zip(values);
    printer.text(" ").text(keyword).text("(");
    printer.separated(pairs, |printer, (argument, value)| printer.value(argument).text(" = ").value(value)).text(")");
}

/// Takes `-> type` or `-> (types)` if it comes next.
pub(crate) fn parse_results(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if parser.eat("->") { parser.result_types(&mut op.results) } else { Ok(()) }
}

/// Prints ` -> type` or ` -> (types)`, if there are results.
pub(crate) fn print_results(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if op.results().len() > 0 {
        printer.text(" -> ").result_types(op.result_types());
    }
}

/// Prints ` -> (types)` if there are results, even for one.
pub(crate) fn print_result_list(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if op.results().len() > 0 {
        printer.text(" -> (").types(op.result_types()).text(")");
    }
}

/// Takes a region whose terminator may be left out.
pub(crate) fn parse_body(parser: &mut Parser<'_>, op: &mut OpState, arguments: &[Argument]) -> Parsed {
    let body = parser.region(arguments)?;
    parser.ensure_terminator(op, body);
    op.regions.push(body);
    Ok(())
}

/// Takes a loop: what `head` takes, a body with the arguments that it gives, and attributes.
///
/// `head` is a call of its own, so that its locals are off the stack while nested bodies are parsed.
pub(crate) fn parse_loop(
    parser: &mut Parser<'_>,
    op: &mut OpState,
    head: fn(&mut Parser<'_>, &mut OpState) -> Parsed<Vec<Argument>>,
) -> Parsed {
    let arguments = head(parser, op)?;
    parse_body(parser, op, &arguments)?;
    parser.attr_dict(op)
}

/// Prints a space and a region, without its arguments, and without a terminator that says nothing.
pub(crate) fn print_body(printer: &mut Printer<'_>, body: RegionRef<'_>) {
    let is_bare = |last: OpRef<'_>| last.operands().len() == 0 && last.discardable_attributes().is_empty();
    let style = RegionStyle::new().without_arguments().implicit_terminator(terminator(body).is_some_and(is_bare));
    printer.text(" ").region(body, style);
}

/// Takes `{ ... } else { ... } {attributes}`, of which only the first region has to be there.
pub(crate) fn parse_branches(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    parse_body(parser, op, &[])?;
    if parser.eat("else") {
        parse_body(parser, op, &[])?;
    } else {
        op.regions.push(parser.create_region());
    }
    parser.attr_dict(op)
}

/// Prints ` { ... } else { ... }`, or only the first region if the second is empty.
pub(crate) fn print_branches(printer: &mut Printer<'_>, op: OpRef<'_>) {
    print_body(printer, op.region(0));
    if !op.region(1).is_empty() {
        print_body(printer.text(" else"), op.region(1));
    }
}

/// The last op of a region's first block.
pub(crate) fn terminator(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.entry()?.last_op()
}

/// The types of the arguments of a region's first block, from number `first` on.
pub(crate) fn argument_types(region: RegionRef<'_>, first: usize) -> impl ExactSizeIterator<Item = TypeRef<'_>> {
    let entry = region.entry().expect("the op's declaration asks for a block");
    entry.arguments().skip(first).map(ValueRef::ty)
}

/// Checks that a region starts with one index for each of `count` loops.
pub(crate) fn check_variables(op: OpRef<'_>, count: usize) -> Verdict {
    let found = argument_types(op.region(0), 0).take(count);
    same_types(op, "induction variable", found, "its bounds call for", std::iter::repeat_n(Type::INDEX, count))
}

/// Checks that each value that a loop carries has one type: at first, in its body after `variables` other arguments,
/// and as a result.
pub(crate) fn check_carried<'a>(
    op: OpRef<'a>,
    initial: impl ExactSizeIterator<Item = ValueRef<'a>>,
    variables: usize,
) -> Verdict {
    same_types(op, "result", op.result_types(), "it starts with", initial.map(ValueRef::ty))?;
    same_types(op, "result", op.result_types(), "its body carries", argument_types(op.region(0), variables))
}
