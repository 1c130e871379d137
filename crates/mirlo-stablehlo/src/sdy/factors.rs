//! The syntax of the factors in a sharding rule. Their names are `i` to `z`, and then `z_1`, `z_2` and so on.

use std::fmt::{self, Display};

use mirlo_text::syntax::Parser;

use super::Parsed;

const LAST_LETTER: i64 = (b'z' - b'i') as i64;

/// Shows the name of the factor at a position, which is not negative.
pub(super) struct Factor(pub(super) i64);

impl Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..=LAST_LETTER => write!(f, "{}", char::from(b'i' + self.0 as u8)),
            _ => write!(f, "z_{}", self.0 - LAST_LETTER),
        }
    }
}

/// Takes one name off the front of `word`.
fn take_name(word: &mut &str) -> Option<i64> {
    let Some(rest) = word.strip_prefix("z_") else {
        let letter = word.bytes().next().filter(|letter| (b'i'..=b'z').contains(letter))?;
        *word = &word[1..];
        return Some((letter - b'i').into());
    };
    let digits;
    (digits, *word) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse::<i64>().ok().filter(|_| !digits.starts_with('0'))?.checked_add(LAST_LETTER)
}

/// Takes a word of one name or more, with nothing between them.
fn names(parser: &mut Parser<'_>) -> Parsed<Vec<i64>> {
    let (mark, mut word) = (parser.mark(), parser.keyword()?);
    let factors = std::iter::from_fn(|| (!word.is_empty()).then(|| take_name(&mut word))).collect::<Option<_>>();
    factors.ok_or_else(|| mark.error("expected the names of factors: i to z, then z_1, z_2 and so on"))
}

fn one_name(parser: &mut Parser<'_>) -> Parsed<i64> {
    let mark = parser.mark();
    if let [only] = names(parser)?[..] { Ok(only) } else { Err(mark.error("expected the name of one factor")) }
}

/// `ij`
pub(super) mod product {
    use mirlo_text::syntax::{ItemState, Parser, Printer};

    use super::super::{DimMappingAttr, Parsed};
    use super::{Factor, names};

    pub(in super::super) fn parse(parser: &mut Parser<'_>, item: &mut ItemState) -> Parsed {
        let factors = if parser.peek_keyword().is_empty() { Vec::new() } else { names(parser)? };
        item.parameters[0] = Some(parser.dense_array_attr(&factors));
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, mapping: DimMappingAttr<'_>) {
        for (index, factor) in mapping.factor_indices().into_iter().enumerate() {
            printer.text(if index == 0 { " " } else { "" }).text(Factor(factor).to_string());
        }
    }
}

/// ` {i=8, j=4} reduction={j}`
pub(super) mod tail {
    use mirlo_text::syntax::{Fields, Parser, Printer, Targets};

    use super::super::Parsed;
    use super::{Factor, one_name};

    /// The directive's arguments after the sizes.
    const KINDS: [&str; 4] = ["reduction", "need_replication", "permutation", "blocked_propagation"];

    pub(in super::super) fn parse(parser: &mut Parser<'_>, targets: &mut Targets<'_>) -> Parsed {
        let mut sizes = Vec::<i64>::new();
        if parser.is_at("{") {
            parser.list("{", "}", |parser| {
                let (mark, wanted) = (parser.mark(), sizes.len() as i64);
                if one_name(parser)? != wanted {
                    return Err(mark.error(format_args!("expected the size of the factor {}", Factor(wanted))));
                }
                parser.expect("=")?;
                parser.integer().map(|size| sizes.push(size))
            })?;
        }
        *targets.property(0) = Some(parser.dense_array_attr(&sizes));
        for (position, kind) in (1..).zip(KINDS) {
            if parser.eat(kind) {
                parser.expect("=")?;
                let factors = parser.collect("{", "}", one_name)?;
                *targets.property(position) = Some(parser.dense_array_attr(&factors));
            }
        }
        Ok(())
    }

    pub(in super::super) fn print(printer: &mut Printer<'_>, fields: &Fields<'_>) {
        let numbers = |position| {
            let numbers: Vec<i64> = fields.property(position)?.as_dense_array()?.collect();
            Some(numbers).filter(|numbers| !numbers.is_empty())
        };
        if let Some(sizes) = numbers(0) {
            let entries = (0..).map(Factor).zip(sizes).map(|(factor, size)| format!("{factor}={size}"));
            printer.text(" {").separated(entries, Printer::text).text("}");
        }
        for (kind, factors) in (1..).zip(KINDS).filter_map(|(position, kind)| Some((kind, numbers(position)?))) {
            let names = factors.into_iter().map(|factor| Factor(factor).to_string());
            printer.text(" ").text(kind).text("={").separated(names, Printer::text).text("}");
        }
    }
}
