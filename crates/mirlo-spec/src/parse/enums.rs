//! `enum`, `flags` and `use`.

use super::Parser;
use super::tokens::Token;
use crate::Error;
use crate::ast::{Enum, Kind};
use crate::error::require;

impl Parser<'_, '_> {
    /// `use arith.FastMath`
    pub(super) fn foreign_enum(&mut self) -> Result<(), Error> {
        let (at, path) = (self.tokens.at(), self.tokens.name("a dialect's enum", true)?);
        let (dialect, name) = path.split_once('.').ok_or_else(|| at.error("expected 'dialect.Enum'"))?;
        self.require_new(at, name)?;
        let found = match self.foreign {
            Some(find) => find(dialect, name),
            None => Some(Enum { name: name.to_owned(), dialect: dialect.to_owned(), ..Enum::default() }),
        };
        let missing = || at.error(format_args!("no dialect '{dialect}' with an enum '{name}' is defined"));
        self.dialect.enums.push(found.ok_or_else(missing)?);
        Ok(())
    }

    /// `enum Name as i64 { a b=4 }`, `flags Name as #mnemonic joined "," { none=0 a b }`
    pub(super) fn enumeration(&mut self, doc: String, is_flags: bool) -> Result<(), Error> {
        let (name, dialect) = (self.new_name()?.to_owned(), self.dialect.name.clone());
        let mut new = Enum { name, doc, dialect, width: 64, ..Enum::default() };
        self.tokens.expect("as")?;
        if self.tokens.eat("#") {
            new.mnemonic = Some(self.mnemonic(Kind::Attr)?);
            new.is_spaced = self.tokens.eat("spaced");
        } else {
            let width =
                [("i8", 8), ("i16", 16), ("i32", 32), ("i64", 64)].into_iter().find(|(name, _)| self.tokens.eat(name));
            new.width = width.ok_or_else(|| self.tokens.expected("'i8', 'i16', 'i32', 'i64' or '#mnemonic'"))?.1;
        }
        if is_flags {
            let (at, separator) =
                (self.tokens.at(), if self.tokens.eat("joined") { self.tokens.string()? } else { "|" });
            require!(at, matches!(separator.trim_ascii(), "," | "|"), "flags are joined by ',' or '|'");
            new.separator = Some(separator.to_owned());
        }

        self.tokens.expect("{")?;
        let (margin, mut next) = (std::mem::take(&mut self.tokens.margin), u64::from(is_flags));
        while new.cases.is_empty() || !self.tokens.eat("}") {
            let at = self.tokens.at();
            let case = if let Token::String(_) = self.tokens.peek() {
                self.tokens.string()?
            } else {
                self.tokens.word("a case")?
            };
            let value = if self.tokens.eat("=") { self.tokens.integer()?.cast_unsigned() } else { next };
            require!(
                at,
                value >> (new.width - 1) == 0,
                "the value of '{case}' does not fit in {} signed bits",
                new.width
            );
            let is_new = new.cases.iter().all(|(name, known)| name != case && *known != value);
            require!(at, is_new, "'{case}' repeats the name or the value of another case");
            new.cases.push((case.to_owned(), value));
            next = if is_flags { (value + 1).next_power_of_two() } else { value + 1 };
        }
        self.tokens.margin = margin;
        self.dialect.enums.push(new);
        Ok(())
    }
}
