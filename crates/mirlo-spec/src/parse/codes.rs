//! `codes`: how types and attributes are stored in bytecode.

use super::Parser;
use super::rules::look_up;
use super::tokens::Token;
use crate::Error;
use crate::ast::{Code, Declaration, Form, Kind, Member, Presence, PropertyKind};
use crate::error::require;

const FORMS: &[(&str, Form)] = &[("flagged", Form::Flagged), ("varint", Form::Varint), ("whole", Form::Whole)];

impl Parser<'_, '_> {
    /// `#attr = 3`, `!type = 0`, or `#attr = 4 (first, form(second))`
    pub(super) fn code(&mut self) -> Result<(), Error> {
        let at = self.tokens.at();
        let kind = if self.tokens.eat("!") { Kind::Type } else { self.tokens.expect("#").map(|()| Kind::Attr)? };
        let mnemonic = self.tokens.name("a type's or an attribute's name", true)?.to_owned();
        self.tokens.expect("=")?;
        let number = u64::try_from(self.tokens.integer()?).map_err(|_| at.error("a code cannot be negative"))?;
        let is_new = self.dialect.codes.iter().all(|known| (known.kind, known.number) != (kind, number));
        require!(at, is_new, "the code {number} is taken");

        let fields = match self.dialect.member(kind, mnemonic.as_bytes()) {
            None => return Err(at.error(format_args!("'{mnemonic}' is not declared above this"))),
            Some(Member::Enum(_)) => Vec::new(),
            Some(Member::Declared(_, item)) => {
                require!(at, item.own_type.is_none(), "'{mnemonic}' has a type, so it can only be stored as text");
                self.stored_fields(&item.clone())?
            }
        };
        self.dialect.codes.push(Code { kind, mnemonic, number, fields });
        Ok(())
    }

    fn stored_fields(&mut self, item: &Declaration) -> Result<Vec<(usize, Form)>, Error> {
        if !self.tokens.is_at("(") {
            return Ok((0..item.properties.len()).map(|index| (index, Form::Plain)).collect());
        }
        let (at, fields) = (self.tokens.at(), self.list(["(", ")"], |parser| parser.stored_field(item))?);
        for (index, parameter) in item.properties.iter().enumerate() {
            let count = fields.iter().filter(|(stored, _)| *stored == index).count();
            require!(
                at,
                count == 1 || count == 0 && parameter.is_optional(),
                "'{}' must be stored once",
                parameter.name
            );
        }
        Ok(fields)
    }

    fn stored_field(&mut self, item: &Declaration) -> Result<(usize, Form), Error> {
        let at = self.tokens.at();
        let word = if let Token::Word(word) = self.tokens.peek() { word } else { "" };
        let form = look_up(FORMS, word).filter(|_| item.properties.iter().all(|known| known.name != word));
        let Some(form) = form else { return Ok((self.parameter(item)?, Form::Plain)) };
        self.tokens.take();
        let index = self.argument(|parser| parser.parameter(item))?;
        let parameter = &item.properties[index];
        let fits = match form {
            Form::Flagged => parameter.presence == Presence::Optional,
            Form::Varint => matches!(parameter.kind, PropertyKind::Bool | PropertyKind::Unit),
            Form::Plain | Form::Whole => true,
        };
        require!(at, fits, "'{}' cannot be stored as '{word}'", parameter.name);
        Ok((index, form))
    }
}
