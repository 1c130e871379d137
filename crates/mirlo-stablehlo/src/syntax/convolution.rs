//! `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`: the role of each dimension of the input, the kernel and the result.

use mirlo_core::{Attr, Type};
use mirlo_define::Parameters;
use mirlo_text::syntax::{Fields, ItemState, Parser, Printer, Targets};

use super::{Parsed, parse_integers, print_integers};
use crate::rules::convolution::{Layout, Layouts};
use crate::rules::{Facts, Integers, integers};

/// What stands before each tensor, and the letters of its dimensions that are not spatial.
const TENSORS: [(&str, [&str; 2]); 3] = [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])];

/// The names of the parameters in the raw form, which can also say what is not valid. Every third is a list.
const RAW: [&str; 9] = [
    "input_batch_dimension",
    "input_feature_dimension",
    "input_spatial_dimensions",
    "kernel_input_feature_dimension",
    "kernel_output_feature_dimension",
    "kernel_spatial_dimensions",
    "output_batch_dimension",
    "output_feature_dimension",
    "output_spatial_dimensions",
];

fn parse_layouts(parser: &mut Parser<'_>) -> Parsed<Layouts> {
    let mut layout = |(before, letters): (&str, _)| {
        if !before.is_empty() {
            parser.expect(before)?;
        }
        parse_layout(parser, letters)
    };
    Ok(Layouts { input: layout(TENSORS[0])?, kernel: layout(TENSORS[1])?, output: layout(TENSORS[2])? })
}

fn parse_layout(parser: &mut Parser<'_>, letters: [&str; 2]) -> Parsed<Layout> {
    // The letters are roles 0 and 1, and the spatial dimensions follow.
    let (mark, mut roles) = (parser.mark(), Vec::new());
    parser.list("[", "]", |parser| {
        let role = match letters.iter().position(|letter| parser.eat(letter)) {
            Some(role) => role,
            None if parser.is_at_number() => parser.integer::<usize>()?.saturating_add(2),
            None => return Err(parser.expected(format_args!("'{}', '{}' or a number", letters[0], letters[1]))),
        };
        roles.push((role, roles.len() as i64));
        Ok(())
    })?;
    roles.sort_unstable();
    if roles.len() < 2 || !roles.iter().map(|&(role, _)| role).eq(0..roles.len()) {
        let [first, second] = letters;
        return Err(mark.error(format_args!("expected '{first}', '{second}' and the numbers from 0 up, each once")));
    }
    Ok(Layout { named: [roles[0].1, roles[1].1], spatial: roles[2..].iter().map(|&(_, place)| place).collect() })
}

/// Each layout has been checked.
fn print_layouts(printer: &mut Printer<'_>, layouts: &Layouts) {
    for ((before, letters), layout) in TENSORS.into_iter().zip([&layouts.input, &layouts.kernel, &layouts.output]) {
        let mut places: Vec<_> = layout.named.iter().chain(&layout.spatial).zip(0usize..).collect();
        places.sort_unstable();
        printer.text(before).text("[").separated(places, |printer, (_, role)| match letters.get(role) {
            Some(letter) => printer.text(letter),
            None => printer.integer(role as u64 - 2),
        });
        printer.text("]");
    }
}

/// The layouts alone, in an op.
pub(crate) mod layouts {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let (mark, Layouts { input, kernel, output }) = (parser.mark(), parse_layouts(parser)?);
        let attr = crate::stablehlo::ConvAttr::builder()
            .input_batch_dimension(input.named[0])
            .input_feature_dimension(input.named[1])
            .input_spatial_dimensions(&input.spatial)
            .kernel_input_feature_dimension(kernel.named[0])
            .kernel_output_feature_dimension(kernel.named[1])
            .kernel_spatial_dimensions(&kernel.spatial)
            .output_batch_dimension(output.named[0])
            .output_feature_dimension(output.named[1])
            .output_spatial_dimensions(&output.spatial)
            .build(parser);
        mark.blame(attr).map(|attr| *targets.property(0) = Some(attr))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        print_layouts(printer, &Layouts::of(&Facts::of(fields.op())));
    }
}

/// `<layouts>` or `<raw input_batch_dimension = 0, ...>`
pub(crate) mod attribute {
    use super::*;

    pub(crate) fn parse(parser: &mut Parser<'_>, attr: &mut ItemState) -> Parsed {
        parser.bracketed("<", ">", |parser| {
            if parser.eat("raw") {
                return parse_raw(parser, &mut attr.parameters);
            }
            let Layouts { input, kernel, output } = parse_layouts(parser)?;
            for (parameters, layout) in attr.parameters.chunks_mut(3).zip([input, kernel, output]) {
                parameters[0] = Some(number(parser, layout.named[0])?);
                parameters[1] = Some(number(parser, layout.named[1])?);
                parameters[2] = Some(parser.dense_array_attr(&layout.spatial));
            }
            Ok(())
        })
    }

    fn parse_raw(parser: &mut Parser<'_>, parameters: &mut [Option<Attr>]) -> Parsed {
        while !parser.is_at(">") {
            let index = (0..RAW.len()).find(|&index| parameters[index].is_none() && parser.eat(RAW[index]));
            let index = index.ok_or_else(|| parser.expected("the name of a parameter that is not given yet"))?;
            parser.expect("=")?;
            parameters[index] = Some(match index % 3 {
                2 => parse_integers(parser).map(|list| parser.dense_array_attr(&list))?,
                _ => parser.integer().and_then(|value| number(parser, value))?,
            });
            if !parser.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn number(parser: &mut Parser<'_>, value: i64) -> Parsed<Attr> {
        parser.mark().blame(parser.integer_attr(Type::I64, value))
    }

    pub(crate) fn print(printer: &mut Printer<'_>, attr: Parameters<'_>) {
        let parameters: [Integers; 9] = std::array::from_fn(|index| attr.get(index).map(integers).unwrap_or_default());
        let layouts = Layouts::new(parameters.clone());
        let is_valid = |layout: &Layout| layout.check("", layout.spatial.len() + 2).is_ok();
        if [&layouts.input, &layouts.kernel, &layouts.output].into_iter().all(is_valid) {
            print_layouts(printer.text("<"), &layouts);
        } else {
            printer.text("<raw ").separated(parameters.iter().enumerate(), |printer, (index, values)| {
                printer.text(RAW[index]).text(" = ");
                if index % 3 == 2 { print_integers(printer, values) } else { printer.integer(values[0]) }
            });
        }
        printer.text(">");
    }
}
