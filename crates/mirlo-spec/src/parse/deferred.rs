//! A checked definition in the form that a crate embeds, whose ops are read when they are first named.
//!
//! The form is a run of pieces: first all that is not an op, then for each declaration of ops their names, one to a
//! line, and its text. A piece ends with a byte that UTF-8 does not have. One string needs no relocations, which a
//! table of them would cost every process at its start.

use std::mem::take;
use std::sync::Mutex;

use super::terms::Term;
use super::tokens::Tokens;
use super::{Foreign, Parser};
use crate::Error;
use crate::ast::{Declaration, Dialect, Hook};

const END_OF_PIECE: u8 = 0xFF;

/// The embedded form of `source`, which was read as `dialect`.
pub fn embed(source: &[u8], dialect: &Dialect) -> Vec<u8> {
    // An heir amends the ops that it inherits, so it needs them at once.
    if dialect.base.is_some() {
        return source.to_vec();
    }
    let head = format!("dialect {}", dialect.name);
    let others = dialect.spans.iter().filter(|(is_op, _)| !is_op).map(|(_, span)| &source[span.clone()]);
    let mut pieces = vec![[head.as_bytes()].into_iter().chain(others).collect::<Vec<_>>().join(&b'\n')];
    for (op, (_, span)) in dialect.ops.iter().zip(dialect.spans.iter().filter(|(is_op, _)| *is_op)) {
        pieces.extend([op.names.join("\n").into_bytes(), source[span.clone()].to_vec()]);
    }
    pieces.join(&END_OF_PIECE)
}

/// The ops of an embedded definition that have not been read.
#[expect(missing_debug_implementations, reason = "internal")]
pub struct Deferred {
    /// The names and the text of each declaration.
    ops: Vec<[&'static [u8]; 2]>,
    /// What the parser knew after the first piece.
    known: Mutex<(Dialect, Vec<(&'static str, Term<'static>)>)>,
}

impl Deferred {
    /// Reads the first piece of what [`embed`] gave. `hooks` are those of the whole definition, so that each keeps its
    /// number in whatever order the ops are read.
    pub fn new(
        embedded: &'static [u8],
        base: Option<&'static [u8]>,
        foreign: Foreign<'_>,
        hooks: Vec<Hook>,
    ) -> Result<(Dialect, Self), Error> {
        let mut pieces = embedded.split(|&byte| byte == END_OF_PIECE);
        let mut parser = Parser::new(Tokens::new(pieces.next().unwrap_or_default())?, base, Some(foreign));
        parser.dialect.hooks = hooks;
        parser.definition()?;
        let Parser { mut dialect, lets, .. } = parser;
        let ops: Vec<_> = std::iter::from_fn(|| Some([pieces.next()?, pieces.next()?])).collect();
        let hooks = take(&mut dialect.hooks);
        let known = if ops.is_empty() { Dialect::default() } else { Dialect { hooks, ..dialect.clone() } };
        Ok((dialect, Self { ops, known: Mutex::new((known, lets)) }))
    }

    /// The name of each op, with the number that [`read`](Self::read) takes.
    pub fn names(&self) -> impl Iterator<Item = (usize, &'static str)> {
        self.ops.iter().enumerate().flat_map(|(index, [names, _])| {
            str::from_utf8(names).expect("names are strings").split('\n').map(move |name| (index, name))
        })
    }

    /// Reads one declaration.
    pub fn read(&self, index: usize) -> Result<Declaration, Error> {
        let mut parser = Parser::new(Tokens::new(self.ops[index][1])?, None, None);
        let mut known = self.known.lock().expect("the parser does not panic");
        (parser.dialect, parser.lets) = take(&mut *known);
        let outcome = parser.items();
        let op = parser.dialect.ops.pop();
        parser.dialect.spans.clear();
        *known = (parser.dialect, parser.lets);
        outcome.map(|()| op.expect("the piece declares an op"))
    }
}

#[test]
fn ops_that_are_read_in_any_order_equal_those_of_the_whole_text() {
    let source = "\u{FEFF}dialect d\r\nlet Small = i8 | rust(is_small)\r\nop a, \"b c\" (x: Small)\r\n    verify first\r\n\
        // A comment\r\nenum Side as i32 { left right }\r\nop e (\r\n  x: Small,\r\n)\r\n  props side: Side\r\n  verify second, first";
    let whole = super::parse(source.as_bytes(), None, None).unwrap();
    let embedded = embed(source.as_bytes(), &whole).leak();
    let (frame, deferred) = Deferred::new(embedded, None, &|_, _| None, whole.hooks.clone()).unwrap();
    assert!(frame.ops.is_empty() && deferred.names().eq([(0, "a"), (0, "b c"), (1, "e")]));
    for index in [1, 0, 1] {
        assert_eq!(format!("{:?}", deferred.read(index).unwrap()), format!("{:?}", whole.ops[index]));
    }
}
