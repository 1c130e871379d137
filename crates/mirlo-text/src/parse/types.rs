//! Builtin types.

use mirlo_core::{Attr, AttrKind, DYNAMIC, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::{Mark, Parser, Result};
use crate::lexical::run;

pub(super) type Types = SmallVec<[Type; 4]>;
type Shape = SmallVec<[i64; 4]>;

/// About how many bytes the IR needs for a value.
const VALUE_SIZE: u64 = 32;

/// What a keyword starts.
enum Start {
    Scalar(TypeKind<'static>),
    Bracketed(fn(&mut Parser<'_>, Mark) -> Result<Type>),
}

fn classify(word: &[u8]) -> Option<Start> {
    let (signedness, digits) = match word {
        b"tensor" => return Some(Start::Bracketed(tensor)),
        b"memref" => return Some(Start::Bracketed(memref)),
        b"vector" => return Some(Start::Bracketed(vector)),
        b"complex" => return Some(Start::Bracketed(complex)),
        b"tuple" => return Some(Start::Bracketed(tuple)),
        b"index" => return Some(Start::Scalar(TypeKind::Index)),
        b"none" => return Some(Start::Scalar(TypeKind::None)),
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => {
            let kind = FloatKind::ALL.iter().find(|kind| kind.name().as_bytes() == word)?;
            return Some(Start::Scalar(TypeKind::Float(*kind)));
        }
    };
    let push = |width: u32, &digit: &u8| Some(width.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?));
    let width = digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())?;
    Some(Start::Scalar(TypeKind::Integer { width, signedness }))
}

/// # Types
impl Parser<'_> {
    /// Whether a type comes next.
    pub fn is_at_type(&self) -> bool {
        matches!(self.peek(), b'(' | b'!') || classify(self.peek_word()).is_some()
    }

    /// Takes a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let word = self.peek_word();
        let ty = match word {
            b"f32" => Type::F32,
            b"index" => Type::INDEX,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"i1" => Type::I1,
            b"f16" => Type::F16,
            b"bf16" => Type::BF16,
            b"f64" => Type::F64,
            _ => return self.nested(|parser| parser.uncommon_type(word)),
        };
        self.advance(word.len());
        Ok(ty)
    }

    /// Takes one type or more, with commas between them.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        self.separated(|parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes what follows an arrow: one type, or any number in parentheses.
    #[inline]
    pub fn result_types(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        match self.peek() {
            b'(' => self.list("(", ")", |parser| parser.ty().map(|ty| types.extend([ty]))),
            _ => self.ty().map(|ty| types.extend([ty])),
        }
    }

    /// Takes a function type, or an alias of one, and gives its inputs and results without interning it.
    pub fn signature(&mut self, inputs: &mut impl Extend<Type>, results: &mut impl Extend<Type>) -> Result<()> {
        if self.peek() != b'(' {
            let (mark, ty) = (self.mark(), self.ty()?);
            let parts = self.at(ty).as_function().ok_or_else(|| mark.error("expected a function type"))?;
            inputs.extend(parts.0.iter().copied());
            results.extend(parts.1.iter().copied());
            // A short alias can stand for very many results, and each becomes a value.
            return self.spend(VALUE_SIZE * parts.1.len() as u64, mark);
        }
        self.list("(", ")", |parser| parser.ty().map(|ty| inputs.extend([ty])))?;
        self.expect("->")?;
        self.result_types(results)
    }

    fn uncommon_type(&mut self, word: &[u8]) -> Result<Type> {
        let mark = self.mark();
        match (self.peek(), classify(word)) {
            (b'!', _) => self.dialect_type(),
            (b'(', _) => function(self, mark),
            (_, None) => Err(self.expected("a type")),
            (_, Some(start)) => {
                self.advance(word.len());
                match start {
                    Start::Scalar(kind) => self.intern(mark, kind),
                    Start::Bracketed(parse) => parse(self, mark),
                }
            }
        }
    }

    #[inline]
    fn intern(&mut self, mark: Mark, kind: TypeKind<'_>) -> Result<Type> {
        mark.blame(self.ir.intern_type(kind))
    }

    /// Takes `<*x`, and gives `None`; or `<` and sizes that each end in an `x`.
    fn shape(&mut self) -> Result<Option<Shape>> {
        self.expect("<")?;
        self.optional_shape()
    }

    /// Takes what stands before the element type of a tensor: any sizes, as in `2x?x`, or `*x`, which gives `None`.
    pub fn sizes(&mut self) -> Result<Option<Vec<i64>>> {
        Ok(self.optional_shape()?.map(Shape::into_vec))
    }

    #[inline]
    fn optional_shape(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        let mut shape = Shape::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            shape.push(if self.eat("?") { DYNAMIC } else { self.size()? });
            self.times()?;
        }
        Ok(Some(shape))
    }

    /// Takes decimal digits only, since `0xf32` is a size and a type.
    #[inline]
    fn size(&mut self) -> Result<i64> {
        let digits = &self.rest()[..run(self.rest(), |byte| byte.is_ascii_digit())];
        let size = digits.iter().try_fold(0i64, |size, digit| size.checked_mul(10)?.checked_add((digit - b'0').into()));
        let size = size.filter(|_| !digits.is_empty()).ok_or_else(|| self.unexpected("a size below 2^63"))?;
        self.advance(digits.len());
        Ok(size)
    }

    #[inline]
    fn times(&mut self) -> Result<()> {
        if self.peek() != b'x' {
            return Err(self.expected("'x' after a size"));
        }
        self.advance(1);
        Ok(())
    }

    fn attr_after_comma(&mut self) -> Result<Option<Attr>> {
        self.eat(",").then(|| self.attr()).transpose()
    }
}

fn function(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    let (mut inputs, mut results) = (Types::new(), Types::new());
    parser.signature(&mut inputs, &mut results)?;
    parser.intern(mark, TypeKind::Function { inputs: &inputs, results: &results })
}

fn tuple(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    let members = parser.collect("<", ">", Parser::ty)?;
    parser.intern(mark, TypeKind::Tuple(&members))
}

fn complex(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    let part = parser.bracketed("<", ">", Parser::ty)?;
    parser.intern(mark, TypeKind::Complex(part))
}

fn vector(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    parser.expect("<")?;
    let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
    while matches!(parser.peek(), b'[' | b'0'..=b'9') {
        let is_scalable = parser.eat("[");
        shape.push(parser.size()?);
        scalable.push(is_scalable);
        if is_scalable {
            parser.expect("]")?;
        }
        parser.times()?;
    }
    let element = parser.ty()?;
    parser.expect(">")?;
    parser.intern(mark, TypeKind::Vector { shape: &shape, scalable: &scalable, element })
}

fn tensor(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    let (shape, element, encoding) = (parser.shape()?, parser.ty()?, parser.attr_after_comma()?);
    parser.expect(">")?;
    match (&shape, encoding) {
        (Some(shape), _) => parser.intern(mark, TypeKind::Tensor { shape, element, encoding }),
        (None, None) => parser.intern(mark, TypeKind::UnrankedTensor { element }),
        (None, Some(_)) => Err(mark.error("an unranked tensor cannot have an encoding")),
    }
}

fn memref(parser: &mut Parser<'_>, mark: Mark) -> Result<Type> {
    let (shape, element) = (parser.shape()?, parser.ty()?);
    let (first, second) = (parser.attr_after_comma()?, parser.attr_after_comma()?);
    parser.expect(">")?;
    // A dialect's attribute that stands alone is taken for a memory space, as most are.
    let is_layout = |attr: Attr| matches!(parser.at(attr).kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. });
    let (layout, memory_space) = match second {
        Some(second) if is_layout(second) => return Err(mark.error("a memref's layout comes before its memory space")),
        None if !first.is_some_and(is_layout) => (None, first),
        _ => (first, second),
    };
    match (&shape, layout) {
        (Some(shape), _) => parser.intern(mark, TypeKind::MemRef { shape, element, layout, memory_space }),
        (None, None) => parser.intern(mark, TypeKind::UnrankedMemRef { element, memory_space }),
        (None, Some(_)) => Err(mark.error("an unranked memref cannot have a layout")),
    }
}
