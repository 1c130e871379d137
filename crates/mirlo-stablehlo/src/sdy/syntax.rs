//! The parts of the syntax of shardings and computations that no format can say.

use mirlo_core::Attr;
use mirlo_text::syntax::Parser;

use super::Parsed;

/// Takes `#sdy.mnemonic`s between brackets, each without that prefix.
fn stripped_list(parser: &mut Parser<'_>, [open, close]: [&str; 2], mnemonic: &str) -> Parsed<Vec<Attr>> {
    parser.collect(open, close, |parser| parser.stripped_attr("sdy", mnemonic))
}

/// `[1, 0]`. A mesh does not keep the order that it has anyway.
pub(super) mod devices {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use super::super::{MeshAxisAttr, Parsed};

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let devices: Vec<i64> = parser.collect("[", "]", Parser::integer)?;
        let axes = targets.property(0).and_then(|axes| parser.at(axes).as_array());
        let count =
            axes.map(|axes| axes.filter_map(MeshAxisAttr::of).map(MeshAxisAttr::size).fold(1, i64::saturating_mul));
        if count.is_none_or(|count| !devices.iter().copied().eq(0..count)) {
            *targets.property(1) = Some(parser.dense_array_attr(&devices));
        }
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        fields.property(1).inspect(|&devices| _ = printer.text("[").array_elements(devices).text("]"));
    }
}

/// `{"x", "y":(1)2, ?}p1`
pub(super) mod dimension {
    use mirlo_core::Type;
    use mirlo_text::syntax::{ItemState, Parser, Printer};

    use super::super::{DimensionShardingAttr, Parsed};

    pub(in super::super) fn parse(parser: &mut Parser<'_>, item: &mut ItemState) -> Parsed {
        let (mut axes, mut is_closed) = (Vec::new(), true);
        parser.list("{", "}", |parser| {
            if !is_closed {
                return Err(parser.mark().error("nothing can follow the '?' of an open dimension"));
            }
            is_closed = !parser.eat("?");
            if is_closed {
                axes.push(parser.stripped_attr("sdy", "axis_ref")?);
            }
            Ok(())
        })?;
        let mark = parser.mark();
        item.parameters[0] = Some(mark.blame(parser.array_attr(&axes))?);
        item.parameters[1] = Some(is_closed.into());
        if !parser.peek_keyword().is_empty() {
            let digits =
                parser.keyword()?.strip_prefix('p').filter(|&digits| digits == "0" || !digits.starts_with('0'));
            let priority = digits.and_then(|digits| digits.parse::<i64>().ok());
            let priority = priority.ok_or_else(|| mark.error("expected a priority, such as 'p1'"))?;
            item.parameters[2] = Some(mark.blame(parser.integer_attr(Type::I64, priority))?);
        }
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, dimension: DimensionShardingAttr<'_>) {
        let open = (!dimension.is_closed()).then_some(None);
        printer.text("{").separated(dimension.axes().into_iter().map(Some).chain(open), |printer, axis| match axis {
            Some(axis) => printer.stripped_attr(axis),
            None => printer.text("?"),
        });
        printer.text("}");
        if let Some(priority) = dimension.priority() {
            printer.text("p").integer(priority);
        }
    }
}

/// `mesh<["x"=2]>` or `@mesh`
pub(super) mod mesh_or_name {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use super::Parsed;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let mesh = if parser.eat("mesh") { parser.stripped_attr("sdy", "mesh")? } else { parser.attr()? };
        *targets.property(0) = Some(mesh);
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        match fields.property(0) {
            Some(name) if name.as_flat_symbol().is_some() => printer.attr(name),
            Some(mesh) => printer.text("mesh").stripped_attr(mesh),
            None => printer,
        };
    }
}

/// `, replicated={"x"}, unreduced=max{"y"}`
pub(super) mod other_axes {
    use mirlo_define::Enumeration;
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use super::super::{Parsed, Reduction};
    use super::stripped_list;

    const KINDS: [&str; 2] = ["replicated", "unreduced"];
    const REDUCTION: usize = 2;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        while parser.eat(",") {
            let position = (0..KINDS.len()).find(|&it| targets.property(it).is_none() && parser.eat(KINDS[it]));
            let position = position.ok_or_else(|| parser.expected("'replicated' or 'unreduced', each at most once"))?;
            parser.expect("=")?;
            let mark = parser.mark();
            if KINDS[position] == "unreduced" && !parser.is_at("{") {
                *targets.property(REDUCTION) = Some(mark.blame(parser.case::<Reduction>()?.to_attr(parser))?);
            }
            let axes = stripped_list(parser, ["{", "}"], "axis_ref")?;
            if axes.is_empty() {
                return Err(mark.error("expected at least one axis"));
            }
            *targets.property(position) = Some(mark.blame(parser.array_attr(&axes))?);
        }
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let reduction = fields.property(REDUCTION).and_then(Reduction::of).filter(|&it| it != Reduction::Sum);
        for (position, kind) in KINDS.into_iter().enumerate() {
            if let Some(axes) = fields.property(position).and_then(|it| it.as_array()).filter(|axes| axes.len() > 0) {
                let reduction = reduction.filter(|_| kind == "unreduced").and_then(|it| it.names().next());
                printer.text(", ").text(kind).text("=").text(reduction.unwrap_or_default());
                printer.text("{").separated(axes, Printer::stripped_attr).text("}");
            }
        }
    }
}

/// `[<@mesh, [{"x"}]>]`: an `#sdy.sharding_per_value` without its angle brackets.
pub(super) mod shardings {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use super::super::{Parsed, ShardingPerValueAttr, elements};
    use super::stripped_list;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, shardings) = (parser.mark(), stripped_list(parser, ["[", "]"], "sharding")?);
        *targets.property(0) = Some(mark.blame(ShardingPerValueAttr::builder().shardings(&shardings).build(parser))?);
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let shardings = fields.property(0).into_iter().flat_map(elements);
        printer.text("[").separated(shardings, Printer::stripped_attr).text("]");
    }
}

/// `(%a: tensor<4xf32>) { ... }`
pub(super) mod body {
    use mirlo_text::syntax::{Fields, Parser, Printer, RegionStyle, Targets};

    use super::Parsed;

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let arguments = parser.collect("(", ")", |parser| {
            let mut argument = parser.typed_argument()?;
            parser.argument_location(&mut argument).map(|()| argument)
        })?;
        targets.regions(0).push(parser.region(&arguments)?);
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let arguments = fields.op().body().into_iter().flat_map(|body| body.arguments());
        printer.text("(").separated(arguments, |printer, it| printer.argument(it).argument_location(it)).text(") ");
        printer.region(fields.op().region(0), RegionStyle::new().without_arguments());
    }
}
