//! `op`, `type` and `attr`: their names and fields.

use super::tokens::Token;
use super::{Parser, rules};
use crate::Error;
use crate::ast::{
    Arity, Declaration, Field, Group, Kind, Literal, Position, Presence, Property, PropertyKind, Region, SEGMENT_NAMES,
    Successor, TypeRule,
};
use crate::error::require;

impl Parser<'_, '_> {
    pub(super) fn declaration(&mut self, kind: Kind, doc: String) -> Result<(), Error> {
        let (at, mut new) =
            (self.tokens.at(), Declaration { kind, doc, is_inherited: self.is_inheriting, ..Declaration::default() });
        self.separated(",", |parser| {
            let (at, name) = (parser.tokens.at(), parser.mnemonic(kind)?);
            require!(at, !new.names.contains(&name), "'{name}' is declared twice");
            new.names.push(name);
            Ok(())
        })?;
        if kind == Kind::Op {
            self.signature(&mut new)?;
        } else if self.tokens.is_at("(") {
            self.list(["(", ")"], |parser| parser.property(&mut new))?;
        }
        if kind == Kind::Attr && self.tokens.eat(":") {
            let term = self.term()?;
            new.own_type = Some(self.type_rule(&mut new.variables, &term)?);
        }
        if self.tokens.eat("where") {
            self.separated(",", |parser| parser.bound(&mut new))?;
        }
        self.clauses(&mut new)?;

        let inputs = new.operands.iter().chain(&new.results).map(|group| &group.rule).chain(&new.own_type);
        let bound = inputs.fold(new.variables_of_inputs(), |set, rule| set | rule.binds(&new));
        if let Some((_, unset)) = new.variables.iter().enumerate().find(|(index, _)| bound >> index & 1 == 0) {
            return Err(at.error(format_args!("no operand, result or property sets the variable '{}'", unset.name)));
        }
        if kind == Kind::Op { &mut self.dialect.ops } else { &mut self.dialect.items }.push(new);
        Ok(())
    }

    /// Takes the name of a new op, type or attribute.
    pub(super) fn mnemonic(&mut self, kind: Kind) -> Result<String, Error> {
        let at = self.tokens.at();
        let name = match self.tokens.peek() {
            Token::String(name) if kind == Kind::Op && name.contains(|letter: char| letter.is_ascii_alphabetic()) => {
                self.tokens.string()?
            }
            _ => self.tokens.name("a name", true)?,
        };
        let declared = self
            .dialect
            .ops
            .iter()
            .chain(&self.dialect.items)
            .filter(|known| known.kind == kind)
            .flat_map(|known| &known.names);
        let enums = self.dialect.enums.iter().filter(|known| kind == Kind::Attr && known.dialect == self.dialect.name);
        let mut taken = declared.chain(enums.filter_map(|known| known.mnemonic.as_ref()));
        require!(at, taken.all(|known| known != name), "'{name}' is declared twice");
        Ok(name.to_owned())
    }

    fn signature(&mut self, op: &mut Declaration) -> Result<(), Error> {
        if self.tokens.is_at("(") {
            self.list(["(", ")"], |parser| parser.group(op).map(|group| op.operands.push(group)))?;
        }
        if self.tokens.eat("->") {
            self.list(["(", ")"], |parser| parser.group(op).map(|group| op.results.push(group)))?;
        }
        op.has_segments = [&op.operands, &op.results]
            .map(|groups| groups.iter().filter(|group| group.arity != Arity::One).count() > 1);
        Ok(())
    }

    /// `T: rule`
    fn bound(&mut self, owner: &mut Declaration) -> Result<(), Error> {
        let name = self.term()?;
        let index = rules::variable(&mut owner.variables, &name)?;
        require!(name.at, owner.variables[index].rule == TypeRule::ANY, "this variable has a rule already");
        self.tokens.expect(":")?;
        let term = self.term()?;
        // Each leads to another rule, so many would make matching exponential.
        require!(
            term.at,
            rules::variables_in(&term) <= 4,
            "a variable's rule may name others up to a limit of 4 times"
        );
        let rule = self.type_rule(&mut owner.variables, &term)?;
        require!(
            term.at,
            (rule.binds(owner) | rule.needs(owner)) >> index & 1 == 0,
            "a variable's rule cannot depend on itself"
        );
        owner.variables[index].rule = rule;
        Ok(())
    }

    fn field_name(&mut self, owner: &Declaration) -> Result<String, Error> {
        let (at, name) = (self.tokens.at(), self.tokens.name("a field's name", false)?);
        let is_new = owner.fields().all(|(known, _)| known != name) && !SEGMENT_NAMES.contains(&name);
        require!(at, is_new, "'{}' has something called '{name}' already", owner.names[0]);
        Ok(name.to_owned())
    }

    /// Takes the name of a field that is declared.
    pub(super) fn field(&mut self, owner: &Declaration, at: Position) -> Result<Field, Error> {
        let name = self.tokens.word("a field's name")?;
        let found = owner.fields().find(|(known, _)| *known == name).map(|(_, field)| field);
        found.ok_or_else(|| at.error(format_args!("'{}' has nothing called '{name}'", owner.names[0])))
    }

    fn arity(&mut self) -> Arity {
        match () {
            () if self.tokens.eat("?") => Arity::Optional,
            () if self.tokens.eat("*") => Arity::Variadic,
            () => Arity::One,
        }
    }

    fn group(&mut self, op: &mut Declaration) -> Result<Group, Error> {
        let name = self.field_name(op)?;
        self.tokens.expect(":")?;
        let term = self.term()?;
        Ok(Group { name, rule: self.type_rule(&mut op.variables, &term)?, arity: self.arity(), is_derived: false })
    }

    /// `name: rule`, then `?`, `= default` or `else default`
    pub(super) fn property(&mut self, owner: &mut Declaration) -> Result<(), Error> {
        let name = self.field_name(owner)?;
        self.tokens.expect(":")?;
        let term = self.term()?;
        let rule = self.attr_rule(&mut owner.variables, &term)?;
        let kind = rule.kind();
        let is_list = matches!(kind, PropertyKind::List(_));
        require!(term.at, !is_list || owner.kind != Kind::Op, "only a parameter can be a 'list': use 'array'");
        let presence = match kind {
            PropertyKind::Unit => Presence::Optional,
            PropertyKind::NativeFlag => Presence::Stored(Literal::Flag(false)),
            PropertyKind::List(_) => Presence::Stored(Literal::Empty),
            _ if self.tokens.eat("?") => Presence::Optional,
            _ if self.tokens.eat("=") => Presence::Stored(self.literal(&kind, true)?),
            _ if self.tokens.eat("else") => Presence::Implied(self.literal(&kind, false)?),
            _ => Presence::Required,
        };
        owner.properties.push(Property { name, rule, kind, presence });
        Ok(())
    }

    fn literal(&mut self, kind: &PropertyKind, is_stored: bool) -> Result<Literal, Error> {
        let at = self.tokens.at();
        Ok(match (kind, self.tokens.peek()) {
            (PropertyKind::Bool, Token::Word("true" | "false")) => {
                Literal::Flag(self.tokens.take() == Token::Word("true"))
            }
            (PropertyKind::Integer(ty), _) => Literal::Integer(self.integer_of(ty)?),
            (PropertyKind::Float(_), Token::Number(text)) => {
                self.tokens.take();
                Literal::Float(text.parse().map_err(|_| at.error("expected a float"))?)
            }
            (PropertyKind::String | PropertyKind::SymbolName, _) => Literal::String(self.tokens.string()?.to_owned()),
            (PropertyKind::Integers(ty) | PropertyKind::IntegerArray(ty), _) => {
                Literal::Integers(self.list(["[", "]"], |parser| parser.integer_of(ty))?)
            }
            (PropertyKind::Other, Token::Mark("[")) => {
                self.tokens.take();
                self.tokens.expect("]").map(|()| Literal::Empty)?
            }
            (PropertyKind::Other, Token::Mark("{")) => {
                self.tokens.take();
                self.tokens.expect("}").map(|()| Literal::EmptyDictionary)?
            }
            (&PropertyKind::Enum(index), Token::Word(case) | Token::String(case)) => {
                self.tokens.take();
                let known = &self.dialect.enums[index];
                let value = known.value_of(case.as_bytes()).or(known.cases.is_empty().then_some(0));
                Literal::Integer(
                    value.ok_or_else(|| at.error(format_args!("'{}' has no case '{case}'", known.name)))? as i64
                )
            }
            (PropertyKind::Dialect(dialect, mnemonic), _) => {
                let own =
                    self.dialect.items.iter().find(|known| known.kind == Kind::Attr && known.names.contains(mnemonic));
                // One that is stored has to be made, which must not fail. One that is implied is only compared with.
                let is_bare = |own: &Declaration| match is_stored {
                    true => own.properties.is_empty() && own.verify.is_empty(),
                    false => own.properties.iter().all(Property::is_optional),
                };
                let is_bare = *dialect == self.dialect.name && own.is_some_and(is_bare);
                require!(at, is_bare, "only this dialect's attribute without parameters can be a default");
                self.tokens.expect("#")?;
                let spelled = self.dialect.base.as_ref().filter(|_| self.is_inheriting).unwrap_or(dialect);
                self.tokens.expect(&format!("{spelled}.{mnemonic}"))?;
                Literal::Bare
            }
            _ => return Err(at.error("this cannot be the default of such a property")),
        })
    }

    fn integer_of(&mut self, ty: &TypeRule) -> Result<i64, Error> {
        let (at, value) = (self.tokens.at(), self.tokens.integer()?);
        let range = match *ty {
            TypeRule::Integer("u", width) | TypeRule::Integer("", width @ 1) => 0..1 << width,
            TypeRule::Integer(_, width) => -(1i128 << width >> 1)..1 << width >> 1,
            _ => i128::MIN..i128::MAX,
        };
        require!(at, range.contains(&value.into()), "{value} is out of range for the property's type");
        Ok(value)
    }

    /// `name: region`, `name: block` or `name: block?`, then `*`
    pub(super) fn region(&mut self, op: &mut Declaration) -> Result<(), Error> {
        self.require_no_variadic(op.regions.last().map(|last| last.arity))?;
        let name = self.field_name(op)?;
        self.tokens.expect(":")?;
        let blocks = match () {
            () if self.tokens.eat("region") => Arity::Variadic,
            () if !self.tokens.eat("block") => return Err(self.tokens.expected("'region', 'block' or 'block?'")),
            () if self.tokens.eat("?") => Arity::Optional,
            () => Arity::One,
        };
        op.regions.push(Region {
            name,
            blocks,
            arity: if self.tokens.eat("*") { Arity::Variadic } else { Arity::One },
        });
        Ok(())
    }

    pub(super) fn successor(&mut self, op: &mut Declaration) -> Result<(), Error> {
        self.require_no_variadic(op.successors.last().map(|last| last.arity))?;
        let name = self.field_name(op)?;
        op.successors.push(Successor { name, arity: if self.tokens.eat("*") { Arity::Variadic } else { Arity::One } });
        Ok(())
    }

    fn require_no_variadic(&self, previous: Option<Arity>) -> Result<(), Error> {
        require!(
            self.tokens.at(),
            previous != Some(Arity::Variadic),
            "only the last region or successor can be variadic"
        );
        Ok(())
    }
}
