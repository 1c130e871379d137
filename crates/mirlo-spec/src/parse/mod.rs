//! Reads and checks a definition, in one pass: a name is declared before it is used.

mod clauses;
mod codes;
mod declaration;
mod deferred;
mod enums;
mod format;
mod inherit;
mod layout;
mod rules;
mod terms;
mod tokens;

pub use self::deferred::{Deferred, embed};
pub use self::rules::is_float;
use self::terms::Term;
use self::tokens::{Token, Tokens};
use crate::Error;
use crate::ast::{Dialect, Enum, Hook, HookId, Kind, Position, Role};
use crate::error::require;

/// Finds another dialect's enum by the names of both.
pub type Foreign<'a> = &'a dyn Fn(&str, &str) -> Option<Enum>;

/// How deeply rules and formats may nest, and how many terms one rule may have once its `let`s are written out.
const MOST_NESTING: usize = 32;
const MOST_TERMS: usize = 1024;

struct Parser<'a, 'f> {
    tokens: Tokens<'a>,
    foreign: Option<Foreign<'f>>,
    dialect: Dialect,
    lets: Vec<(&'a str, Term<'a>)>,
    depth: usize,
    /// The text that `inherit` is to read, and whether a declaration of it is being read.
    base: Option<&'a [u8]>,
    is_inheriting: bool,
}

/// Reads a definition, which may inherit from `base`. Without `foreign`, the enums of other dialects stay without cases.
pub fn parse<'a>(source: &'a [u8], base: Option<&'a [u8]>, foreign: Option<Foreign<'a>>) -> Result<Dialect, Error> {
    let mut parser = Parser::new(Tokens::new(source)?, base, foreign);
    parser.definition()?;
    Ok(parser.dialect)
}

/// Reads further declarations into `dialect`, as far as the first mistake. Earlier `let`s are not known to them.
pub fn parse_more<'a>(dialect: &mut Dialect, source: &'a [u8], foreign: Foreign<'a>) -> Result<(), Error> {
    let mut parser = Parser::new(Tokens::new(source)?, None, Some(foreign));
    parser.dialect = std::mem::take(dialect);
    let outcome = parser.items();
    *dialect = parser.dialect;
    outcome
}

impl<'a, 'f> Parser<'a, 'f> {
    fn new(tokens: Tokens<'a>, base: Option<&'a [u8]>, foreign: Option<Foreign<'f>>) -> Self {
        Self { tokens, foreign, dialect: Dialect::default(), lets: Vec::new(), depth: 0, base, is_inheriting: false }
    }

    fn definition(&mut self) -> Result<(), Error> {
        self.doc();
        self.tokens.expect("dialect")?;
        self.dialect.at = self.tokens.at();
        self.dialect.name = self.tokens.name("the name of a dialect", false)?.to_owned();
        self.items()
    }

    fn items(&mut self) -> Result<(), Error> {
        while self.tokens.peek() != Token::End {
            let doc = self.doc();
            self.indented(|parser, at, keyword| {
                parser.item(at, keyword, doc)?;
                parser.dialect.spans.push((keyword == "op", at.offset..parser.tokens.at().offset));
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Reads a declaration from after its keyword.
    fn item(&mut self, at: Position, keyword: &str, doc: String) -> Result<(), Error> {
        match keyword {
            "use" => self.foreign_enum(),
            "enum" | "flags" => self.enumeration(doc, keyword == "flags"),
            "extend" => self.hook(Role::Extend).map(|hook| self.dialect.extend.push(hook)),
            "constants" => self.hook(Role::Constants).map(|hook| self.dialect.extend.push(hook)),
            "codes" => self.separated(",", Parser::code).map(drop),
            "upgrade" => self.hook(Role::Upgrade).map(|hook| self.dialect.upgrade = Some(hook)),
            "inherit" => self.inherit(),
            "amend" => self.amend(),
            "open" => self.separated(",", Parser::open).map(|kinds| self.dialect.open.extend(kinds)),
            "let" => self.binding(),
            "op" => self.declaration(Kind::Op, doc),
            "type" => self.declaration(Kind::Type, doc),
            "attr" => self.declaration(Kind::Attr, doc),
            _ => Err(at.error(format_args!(
                "expected 'op', 'type', 'attr', 'enum', 'flags', 'let', 'use', 'open', 'inherit', 'amend', 'codes', 'constants' or 'extend', found '{keyword}'"
            ))),
        }
    }

    fn doc(&mut self) -> String {
        let mut doc = String::new();
        while let Token::Doc(line) = self.tokens.peek() {
            self.tokens.take();
            doc.extend([if doc.is_empty() { "" } else { "\n" }, line]);
        }
        doc
    }

    /// Takes the keyword that starts a line, and lets `parse` read all that is indented under it.
    fn indented(&mut self, parse: impl FnOnce(&mut Self, Position, &'a str) -> Result<(), Error>) -> Result<(), Error> {
        if !self.tokens.starts_line() {
            return Err(self.tokens.expected("the end of the line"));
        }
        let (at, keyword) = (self.tokens.at(), self.tokens.word("a keyword")?);
        let outer = std::mem::replace(&mut self.tokens.margin, at.column);
        parse(self, at, keyword)?;
        if self.tokens.peek() != Token::End {
            return Err(self.tokens.expected(&format!("the end of this '{keyword}'")));
        }
        self.tokens.margin = outer;
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        require!(self.tokens.at(), self.depth < MOST_NESTING, "this nests deeper than the limit of {MOST_NESTING}");
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Reads one item or more, with `separator` between them.
    fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.tokens.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads any number of items between brackets, with commas between them. Layout does not count in there.
    fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.tokens.expect(open)?;
        let (margin, mut items) = (std::mem::take(&mut self.tokens.margin), Vec::new());
        while !self.tokens.eat(close) {
            items.push(item(self)?);
            if !self.tokens.eat(",") && !self.tokens.is_at(close) {
                return Err(self.tokens.expected(&format!("',' or '{close}'")));
            }
        }
        self.tokens.margin = margin;
        Ok(items)
    }

    fn hook(&mut self, role: Role) -> Result<HookId, Error> {
        let (at, path) = (self.tokens.at(), self.tokens.word("the name of a Rust item")?);
        self.hook_at(at, path, role)
    }

    fn hook_at(&mut self, at: Position, path: &str, role: Role) -> Result<HookId, Error> {
        require!(at, !path.contains(['.', '-', '*']), "'{path}' cannot be the name of a Rust item");
        let hooks = &mut self.dialect.hooks;
        Ok(hooks.iter().position(|hook| hook.path == path && hook.role == role).unwrap_or_else(|| {
            hooks.push(Hook { path: path.to_owned(), role, at });
            hooks.len() - 1
        }))
    }

    /// Takes a name for a `let` or an enum.
    fn new_name(&mut self) -> Result<&'a str, Error> {
        let (at, name) = (self.tokens.at(), self.tokens.name("a name", false)?);
        self.require_new(at, name).map(|()| name)
    }

    fn require_new(&self, at: Position, name: &str) -> Result<(), Error> {
        let is_capitalised = name.starts_with(|first: char| first.is_ascii_uppercase()) && !rules::is_variable(name);
        require!(at, is_capitalised, "'{name}' must be a capitalised word, as one letter is a type variable");
        let mut taken =
            self.lets.iter().map(|(name, _)| *name).chain(self.dialect.enums.iter().map(|known| &*known.name));
        require!(at, taken.all(|known| known != name), "'{name}' is declared twice");
        Ok(())
    }

    fn open(&mut self) -> Result<Kind, Error> {
        let found = [("types", Kind::Type), ("attrs", Kind::Attr)].into_iter().find(|(word, _)| self.tokens.eat(word));
        found.map(|(_, kind)| kind).ok_or_else(|| self.tokens.expected("'types' or 'attrs'"))
    }

    fn binding(&mut self) -> Result<(), Error> {
        let name = self.new_name()?;
        self.tokens.expect("=")?;
        let term = self.term()?;
        self.lets.push((name, term));
        Ok(())
    }
}
