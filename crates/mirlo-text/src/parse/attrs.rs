//! Builtin attributes, apart from numbers, elements, locations and affine structures.

use mirlo_core::{Attr, AttrKind, DYNAMIC, Dictionary, Name, NamedAttr, Type};
use smallvec::SmallVec;

use super::{Mark, Parser, Result};

/// # Attributes
impl Parser<'_> {
    /// Takes an attribute.
    #[inline]
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_of_type(None)
    }

    /// Takes an attribute. If its type is `known`, then none follows it in the text.
    pub fn attr_of_type(&mut self, known: Option<Type>) -> Result<Attr> {
        self.nested(|parser| match parser.peek() {
            b'0'..=b'9' | b'-' => parser.number_attr(known, Type::I64),
            b'#' => parser.dialect_attr(known),
            b'"' => parser.string_literal_attr(known),
            b'[' => parser.array(),
            b'{' => parser.dictionary_literal().map(Attr::from),
            b'@' => parser.symbol_ref(),
            _ => parser.keyword_attr(known),
        })
    }

    /// Takes an attribute. If it is an integer with no type after it, it has the type `plain` instead of `i64`.
    pub fn attr_with_plain_integers(&mut self, plain: Type) -> Result<Attr> {
        if self.is_at_number() { self.number_attr(None, plain) } else { self.attr() }
    }

    /// Whether an attribute comes next, other than a dictionary, which could be an op's attributes or a region.
    pub fn is_at_attr(&self) -> bool {
        matches!(self.peek(), b'#' | b'"' | b'[' | b'@')
            || self.is_at_number()
            || self.is_at_type()
            || keyword_parser(self.peek_word()).is_some()
    }

    /// Takes `{name = value, flag}`.
    pub fn dictionary_literal(&mut self) -> Result<Dictionary> {
        let (mark, mut entries) = (self.mark(), SmallVec::<[NamedAttr; 4]>::new());
        self.entries(&mut entries)?;
        mark.blame(self.ir.dictionary(&entries))
    }

    /// Takes a size, stride or offset, or `?` for a dynamic one.
    pub fn integer_or_dynamic(&mut self) -> Result<i64> {
        let mark = self.mark();
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        Some(self.integer()?)
            .filter(|&value| value != DYNAMIC)
            .ok_or_else(|| mark.error("this integer is too negative"))
    }

    pub(super) fn entries(&mut self, entries: &mut impl Extend<NamedAttr>) -> Result<()> {
        self.list("{", "}", |parser| {
            let name = parser.keyword_or_string()?;
            let value = if parser.eat("=") { parser.attr()? } else { Attr::UNIT };
            entries.extend([NamedAttr { name, value }]);
            Ok(())
        })
    }

    /// The type of an attribute that may have one after a colon.
    pub(super) fn optional_type(&mut self, known: Option<Type>) -> Result<Option<Type>> {
        // Two colons go on with a symbol reference.
        if known.is_none() && !self.is_at("::") && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn keyword_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let (mark, word) = (self.mark(), self.peek_word());
        if let Some(parse) = keyword_parser(word) {
            self.advance(word.len());
            return parse(self, mark, known);
        }
        if !self.is_at_type() {
            return Err(self.expected("an attribute"));
        }
        let ty = self.ty()?;
        mark.blame(self.ir.type_attr(ty))
    }

    fn string_literal_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let (mark, bytes, ty) = (self.mark(), self.string()?, self.optional_type(known)?);
        mark.blame(self.ir.intern_attr(AttrKind::String { bytes: &bytes, ty }))
    }

    fn array(&mut self) -> Result<Attr> {
        let (mark, mut elements) = (self.mark(), SmallVec::<[Attr; 8]>::new());
        self.list("[", "]", |parser| parser.attr().map(|element| elements.push(element)))?;
        mark.blame(self.ir.array_attr(&elements))
    }

    fn symbol_ref(&mut self) -> Result<Attr> {
        let (mark, root, mut nested) = (self.mark(), self.symbol_name()?, SmallVec::<[Name; 4]>::new());
        while self.eat("::") {
            nested.push(self.symbol_name()?);
        }
        mark.blame(self.ir.intern_attr(AttrKind::SymbolRef { root, nested: &nested }))
    }
}

/// Reads what follows a keyword that stood at the mark.
type KeywordParser = fn(&mut Parser<'_>, Mark, Option<Type>) -> Result<Attr>;

fn keyword_parser(word: &[u8]) -> Option<KeywordParser> {
    Some(match word {
        b"true" => |_, _, _| Ok(Attr::TRUE),
        b"false" => |_, _, _| Ok(Attr::FALSE),
        b"unit" => |_, _, _| Ok(Attr::UNIT),
        b"array" => |parser, mark, _| parser.dense_array(mark),
        b"dense" => |parser, mark, known| parser.dense_elements(mark, known),
        b"dense_resource" => |parser, mark, known| parser.dense_resource(mark, known),
        b"sparse" => |parser, mark, known| parser.sparse_elements(mark, known),
        b"affine_map" => |parser, _, _| parser.bracketed("<", ">", Parser::affine_map),
        b"affine_set" => |parser, _, _| parser.bracketed("<", ">", Parser::integer_set),
        b"loc" => |parser, _, _| parser.bracketed("(", ")", Parser::location).map(Attr::from),
        b"strided" => |parser, mark, _| strided(parser, mark),
        b"distinct" => |parser, mark, _| distinct(parser, mark),
        _ => return None,
    })
}

fn strided(parser: &mut Parser<'_>, mark: Mark) -> Result<Attr> {
    parser.expect("<")?;
    let (mut strides, mut offset) = (SmallVec::<[i64; 4]>::new(), 0);
    parser.list("[", "]", |parser| parser.integer_or_dynamic().map(|stride| strides.push(stride)))?;
    if parser.eat(",") {
        parser.expect("offset")?;
        parser.expect(":")?;
        offset = parser.integer_or_dynamic()?;
    }
    parser.expect(">")?;
    mark.blame(parser.intern_attr(AttrKind::Strided { offset, strides: &strides }))
}

fn distinct(parser: &mut Parser<'_>, mark: Mark) -> Result<Attr> {
    let number: u64 = parser.bracketed("[", "]", Parser::integer)?;
    let held = parser.bracketed("<", ">", |parser| if parser.is_at(">") { Ok(Attr::UNIT) } else { parser.attr() })?;
    if let Some(items) = parser.items.as_mut().filter(|_| number >= super::ItemParser::FIRST_SHARED) {
        return mark.blame(items.distinct(parser.ir, number, held));
    }
    let Some(&known) = parser.distinct.get(&number) else {
        let attr = mark.blame(parser.distinct_attr(held))?;
        parser.distinct.insert(number, attr);
        return Ok(attr);
    };
    match parser.at(known).kind() {
        AttrKind::Distinct { referenced, .. } if referenced != held => {
            Err(mark.error(format_args!("distinct[{number}] held {} before", parser.at(referenced))))
        }
        _ => Ok(known),
    }
}
