//! The syntax of an encoding: `<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32 }>`.
//!
//! In full, a map is `[symbols] {levels} (i = inverse : slice, ...) -> (level = expression : format, ...)`. The names
//! of levels serve only to state the inverse. That follows from the rest, so it is checked and then dropped.

use mirlo_core::{AffineExpr, AffineExprKind, AffineMap, Attr, AttrKind, AttrRef, DYNAMIC, Type};
use mirlo_text::syntax::{ItemState, Mark, Parser, Printer};
use rustc_hash::FxHashMap;

use super::map::Sources;
use super::{EncodingAttr, Level, SliceAttr, slice_attr};
use crate::shared::Parsed;

/// The first stands for the first three parameters, and each other for one.
const KEYS: [&str; 5] = ["map", "posWidth", "crdWidth", "explicitVal", "implicitVal"];

pub(super) fn parse(parser: &mut Parser<'_>, item: &mut ItemState) -> Parsed {
    let start = parser.mark();
    parser.expect("<")?;
    parser.expect("{")?;
    while !parser.is_at("}") {
        let word = parser.keyword()?;
        let Some(key) = KEYS.iter().position(|&key| key == word) else {
            return Err(start.error(format_args!("an encoding has no '{word}': there are {}", KEYS.join(", "))));
        };
        parser.expect("=")?;
        match key {
            0 if item.parameters[0].is_some() => return Err(start.error("an encoding has only one 'map'")),
            0 => item.parameters[..3].copy_from_slice(&Map::default().parse(parser, start)?),
            1 | 2 => item.parameters[key + 2] = Some(parse_width(parser, start)?),
            _ => item.parameters[key + 2] = Some(parser.attr()?),
        }
        if !parser.eat(",") {
            break;
        }
    }
    parser.expect("}")?;
    parser.expect(">")?;
    item.parameters[0].map(drop).ok_or_else(|| start.error("an encoding needs a 'map'"))
}

/// Takes an integer of any type.
fn parse_width(parser: &mut Parser<'_>, mark: Mark) -> Parsed<Attr> {
    let width = parser.attr().map(|width| parser.at(width))?;
    let bits = width.as_i64().ok_or_else(|| mark.error(format_args!("a width is a number of bits, not {width}")))?;
    mark.blame(parser.integer_attr(Type::I64, bits))
}

fn parse_slice(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let (mark, slice) = (parser.mark(), parser.attr()?);
    SliceAttr::of(parser.at(slice)).map(|_| slice).ok_or_else(|| mark.error("expected '#sparse_tensor<slice(...)>'"))
}

/// What a name in a map can be.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Symbol,
    Level,
    Dimension,
}

/// What has been read of a map.
#[derive(Default)]
struct Map<'a> {
    names: FxHashMap<&'a str, (Sort, u32)>,
    /// How many names there are of each sort.
    counts: [u32; 3],
    inverse: Vec<AffineExpr>,
    slices: Vec<Option<Attr>>,
    results: Vec<AffineExpr>,
    levels: Vec<i64>,
}

impl<'a> Map<'a> {
    /// Gives the parameters `lvlTypes`, `dimToLvl` and `dimSlices`. A fault of the whole is placed at `mark`.
    fn parse(mut self, parser: &mut Parser<'a>, mark: Mark) -> Parsed<[Option<Attr>; 3]> {
        for (open, close, sort) in [("[", "]", Sort::Symbol), ("{", "}", Sort::Level)] {
            if parser.is_at(open) {
                parser.list(open, close, |parser| self.declare(parser, sort))?;
            }
        }
        parser.list("(", ")", |parser| self.dimension(parser))?;
        parser.expect("->")?;
        let list = parser.mark();
        parser.list("(", ")", |parser| self.level(parser))?;

        let [symbols, named, dimensions] = self.counts;
        if named as usize > self.levels.len() {
            return Err(list.error(format_args!("{named} levels are declared, but there are {}", self.levels.len())));
        }
        let map = AffineMap { dimensions, symbols, results: &self.results };
        if !self.inverse.is_empty() {
            let sources = Sources::of(parser, map).filter(|_| symbols == 0);
            if mark.blame(sources.map(|sources| sources.inverse(parser)).transpose())? != Some(self.inverse) {
                return Err(
                    mark.error("the expressions for the dimensions are not the inverse of those for the levels")
                );
            }
        }
        let map = mark.blame(parser.intern_attr(AttrKind::AffineMap(map)))?;
        let mut slices = None;
        if self.slices.iter().any(Option::is_some) {
            let whole = mark.blame(slice_attr(parser, 0, DYNAMIC, 1))?;
            let all: Vec<Attr> = self.slices.iter().map(|slice| slice.unwrap_or(whole)).collect();
            slices = Some(mark.blame(parser.array_attr(&all))?);
        }
        Ok([Some(parser.dense_array_attr(&self.levels)), Some(map), slices])
    }

    fn declare(&mut self, parser: &mut Parser<'a>, sort: Sort) -> Parsed {
        let (mark, name, count) = (parser.mark(), parser.keyword()?, &mut self.counts[sort as usize]);
        if self.names.insert(name, (sort, *count)).is_some() {
            return Err(mark.error(format_args!("'{name}' is declared twice")));
        }
        *count += 1;
        Ok(())
    }

    fn dimension(&mut self, parser: &mut Parser<'a>) -> Parsed {
        self.declare(parser, Sort::Dimension)?;
        if parser.eat("=") {
            self.inverse.push(self.expression(parser, Sort::Level)?);
        }
        self.slices.push(parser.eat(":").then(|| parse_slice(parser)).transpose()?);
        Ok(())
    }

    fn level(&mut self, parser: &mut Parser<'a>) -> Parsed {
        if self.counts[Sort::Level as usize] > 0 {
            let (mark, name, position) = (parser.mark(), parser.keyword()?, self.levels.len() as u32);
            if self.names.get(name) != Some(&(Sort::Level, position)) {
                return Err(mark.error(format_args!("'{name}' is not declared as level #{position}")));
            }
            parser.expect("=")?;
        }
        self.results.push(self.expression(parser, Sort::Dimension)?);
        parser.expect(":")?;
        self.levels.push(Level::parse(parser)?.bits());
        Ok(())
    }

    /// Takes an expression over the symbols and the names of one other sort.
    fn expression(&self, parser: &mut Parser<'a>, inputs: Sort) -> Parsed<AffineExpr> {
        parser.affine_expr_over(|name| match *self.names.get(name)? {
            (Sort::Symbol, position) => Some(AffineExprKind::Symbol(position)),
            (sort, position) => (sort == inputs).then_some(AffineExprKind::Dimension(position)),
        })
    }
}

pub(super) fn print(printer: &mut Printer<'_>, encoding: EncodingAttr<'_>) {
    print_map(printer.text("<{ map = "), encoding);
    for (key, width) in KEYS[1..].iter().zip([encoding.pos_width(), encoding.crd_width()]) {
        if width != 0 {
            printer.text(", ").text(key).text(" = ").integer(width);
        }
    }
    for (key, value) in KEYS[3..].iter().zip([encoding.explicit_val(), encoding.implicit_val()]) {
        if let Some(value) = value {
            printer.text(", ").text(key).text(" = ").attr(value);
        }
    }
    printer.text(" }>");
}

fn print_map(printer: &mut Printer<'_>, encoding: EncodingAttr<'_>) {
    let map = encoding.map();
    if let Some(AffineMap { symbols: symbols @ 1.., .. }) = map {
        printer.text("[").separated(0..symbols, |printer, symbol| printer.text("s").integer(symbol)).text("]");
    }
    let mut slices = encoding.dim_slices().and_then(AttrRef::as_array).into_iter().flatten();
    printer.text("(").separated(0..encoding.dimension_rank() as u64, |printer, dimension| {
        printer.text("d").integer(dimension);
        if let Some(slice) = slices.next() { printer.text(" : ").attr(slice) } else { printer }
    });
    printer.text(") -> (").separated(encoding.levels().into_iter().enumerate(), |printer, (position, level)| {
        match map {
            Some(map) => printer.affine_expr(map.results[position]),
            None => printer.text("d").integer(position as u64),
        };
        printer.text(" : ").text(level.to_string())
    });
    printer.text(")");
}
