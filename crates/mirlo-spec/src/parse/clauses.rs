//! The lines under a declaration.

use super::Parser;
use super::inherit::OWN_CLAUSES;
use super::rules::look_up;
use super::tokens::Token;
use crate::Error;
use crate::ast::{Declaration, Effect, Field, Kind, Native, Position, PropertyKind, Role, TypeRule};
use crate::error::require;

/// Each word of `traits`, and the core's traits that it stands for.
const TRAITS: &[(&str, &[&str])] = &[
    ("pure", &["NoMemoryEffect", "AlwaysSpeculatable"]),
    ("no_effects", &["NoMemoryEffect"]),
    ("speculatable", &["AlwaysSpeculatable"]),
    ("recursive_effects", &["RecursiveMemoryEffects"]),
    ("terminator", &["Terminator"]),
    ("return_like", &["ReturnLike"]),
    ("branch", &["Branch"]),
    ("fixed_blocks", &["FixedBlocks"]),
    ("call", &["Call"]),
    ("commutative", &["Commutative"]),
    ("constant", &["ConstantLike"]),
    ("elementwise", &["Elementwise"]),
    ("isolated", &["IsolatedFromAbove"]),
    ("no_terminator", &["NoTerminator"]),
    ("single_block", &["SingleBlock"]),
    ("no_region_arguments", &["NoRegionArguments"]),
    ("graph_regions", &["GraphRegions"]),
    ("symbol_table", &["SymbolTable"]),
    ("symbol", &["Symbol"]),
    ("affine_scope", &["AffineScope"]),
    ("allocation_scope", &["AllocationScope"]),
];

const EFFECTS: &[(&str, Effect)] =
    &[("read", Effect::Read), ("write", Effect::Write), ("allocate", Effect::Allocate), ("free", Effect::Free)];

impl Parser<'_, '_> {
    pub(super) fn clauses(&mut self, new: &mut Declaration) -> Result<(), Error> {
        let (mut seen, mut format_at) = (Vec::new(), None);
        while self.tokens.peek() != Token::End {
            self.indented(|parser, at, keyword| {
                require!(at, !seen.contains(&keyword), "'{}' has '{keyword}' already", new.names[0]);
                seen.push(keyword);
                if parser.is_inheriting && new.kind == Kind::Op && OWN_CLAUSES.contains(&keyword) {
                    parser.tokens.skip_rest();
                    return Ok(());
                }
                format_at = format_at.or((keyword == "format").then_some(at));
                parser.clause(new, at, keyword)
            })?;
        }
        for index in 0..new.operands.len() {
            new.operands[index].is_derived = new.operands[index].rule.needs(new) != 0;
        }
        for index in 0..new.results.len() {
            new.results[index].is_derived = new.results[index].rule.needs(new) != 0;
        }
        let has_text = new.kind == Kind::Op || new.properties.is_empty() || new.syntax.is_some() || format_at.is_some();
        require!(self.tokens.at(), has_text, "'{}' has parameters, so it needs a 'format' or a 'syntax'", new.names[0]);
        format_at.map_or(Ok(()), |at| super::layout::finish(new, at))
    }

    fn clause(&mut self, new: &mut Declaration, at: Position, keyword: &str) -> Result<(), Error> {
        let is_op = new.kind == Kind::Op;
        match keyword {
            "format" => new.format = Some(self.steps(new)?),
            "syntax" => new.syntax = Some(self.hook(if is_op { Role::OpSyntax } else { Role::ItemSyntax })?),
            "verify" => {
                new.verify =
                    self.separated(",", |parser| parser.hook(if is_op { Role::VerifyOp } else { Role::VerifyItem }))?
            }
            "alias" if !is_op => new.alias = Some(self.tokens.name("an alias", false)?.to_owned()),
            "inline" if !is_op => new.inline = self.separated(",", |parser| parser.parameter(new))?,
            "verify_tensor" if new.kind == Kind::Attr => new.verify_tensor = Some(self.hook(Role::VerifyTensor)?),
            _ if !is_op => {
                let own = if new.kind == Kind::Attr { " 'verify_tensor'," } else { "" };
                let all = format_args!("'format', 'syntax', 'inline',{own} 'verify' or 'alias'");
                return Err(at.error(format_args!("expected {all}, found '{keyword}'")));
            }
            "props" => _ = self.separated(",", |parser| parser.property(new))?,
            "regions" => _ = self.separated(",", |parser| parser.region(new))?,
            "successors" => _ = self.separated(",", |parser| parser.successor(new))?,
            "traits" => self.each(|parser| parser.trait_word(new))?,
            "effects" => self.each(|parser| parser.effect(new))?,
            "syntax_if" => new.syntax_if = Some(self.hook(Role::SyntaxFits)?),
            "later" => {
                new.later = self.separated(",", |parser| Ok((parser.parameter(new)?, parser.tokens.eat("apart"))))?
            }
            "native" => new.native = self.separated(",", |parser| parser.native(new))?,
            "infer" => {
                new.infer = Some(self.hook(Role::Infer)?);
                new.up_to = self.tokens.eat("up_to").then(|| self.hook(Role::Relate)).transpose()?;
            }
            "verify_types" => new.verify_types = self.separated(",", |parser| parser.hook(Role::VerifyOp))?,
            "verify_regions" => new.verify_regions = self.separated(",", |parser| parser.hook(Role::VerifyOp))?,
            "fold" => self.transform(new, Role::Fold)?,
            "canonicalize" => _ = self.separated(",", |parser| parser.transform(new, Role::Canonicalize))?,
            "argument_names" => new.name_arguments = Some(self.hook(Role::NameArguments)?),
            "names" if matches!(self.tokens.peek(), Token::Word(_)) => {
                new.name_results = Some(self.hook(Role::NameResults)?)
            }
            "names" => {
                new.result_names = self.separated(",", |parser| parser.tokens.string().map(str::to_owned))?;
                require!(at, new.result_names.len() <= new.results.len(), "there are more names than result groups");
            }
            _ => {
                const ALL: &str = "props, later, native, regions, successors, traits, effects, format, syntax, syntax_if, names, argument_names, infer, verify, verify_types, verify_regions, fold and canonicalize";
                return Err(at.error(format_args!("an op has no clause '{keyword}': there are {ALL}")));
            }
        }
        require!(at, new.format.is_none() || new.syntax.is_none(), "there can be a 'format' or a 'syntax', not both");
        Ok(())
    }

    /// `function`, or `module::*` for a function with the name of each op.
    fn transform(&mut self, op: &mut Declaration, role: Role) -> Result<(), Error> {
        let (at, path) = (self.tokens.at(), self.tokens.word("the name of a Rust item")?);
        let Some(module) = path.strip_suffix('*') else {
            op.transforms.push((None, self.hook_at(at, path, role)?));
            return Ok(());
        };
        for (index, name) in op.names.iter().enumerate() {
            op.transforms.push((Some(index), self.hook_at(at, &format!("{module}{}", name.replace('.', "_")), role)?));
        }
        Ok(())
    }

    /// `property`, or `property as varint`
    fn native(&mut self, op: &Declaration) -> Result<(usize, Native), Error> {
        let (at, index) = (self.tokens.at(), self.parameter(op)?);
        if !self.tokens.eat("as") {
            return Ok((index, Native::Unknown));
        }
        self.tokens.expect("varint")?;
        let storage = match op.properties[index].kind {
            PropertyKind::Integer(TypeRule::Integer("", width @ (8 | 16 | 32 | 64))) => Native::Varint(width),
            PropertyKind::IntegerArray(TypeRule::Integer("", width @ (8 | 16 | 32 | 64))) => {
                Native::OptionalVarint(width)
            }
            PropertyKind::Enum(known) if self.dialect.enums[known].mnemonic.is_none() => {
                Native::Varint(self.dialect.enums[known].width)
            }
            _ => return Err(at.error("a varint holds an i8, i16, i32 or i64, an enum that is one, or an array of one")),
        };
        Ok((index, storage))
    }

    /// Takes the name of a parameter, and gives its position.
    pub(super) fn parameter(&mut self, item: &Declaration) -> Result<usize, Error> {
        let (at, name) = (self.tokens.at(), self.tokens.word("a parameter's name")?);
        let position = item.properties.iter().position(|known| known.name == name);
        position.ok_or_else(|| at.error(format_args!("'{}' has no parameter '{name}'", item.names[0])))
    }

    /// Reads one item or more, up to the end of the clause.
    fn each(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        item(self)?;
        while self.tokens.peek() != Token::End {
            item(self)?;
        }
        Ok(())
    }

    fn trait_word(&mut self, op: &mut Declaration) -> Result<(), Error> {
        let (at, word) = (self.tokens.at(), self.tokens.word("a trait")?);
        match word {
            "parent" => op.parents = self.list(["(", ")"], Self::op_name)?,
            "implicit_terminator" => {
                op.implicit_terminator = Some(self.argument(Self::op_name)?);
                op.traits.push("SingleBlock");
            }
            "default_dialect" => {
                op.default_dialect = self.argument(|parser| parser.tokens.name("a dialect", false))?.to_owned()
            }
            "segments" => op.has_segments[0] = true,
            "same_sizes" => op.has_segments = [false; 2],
            _ => op
                .traits
                .extend(look_up(TRAITS, word).ok_or_else(|| at.error(format_args!("there is no trait '{word}'")))?),
        }
        Ok(())
    }

    pub(super) fn argument<T>(&mut self, item: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.tokens.expect("(")?;
        let parsed = self.nested(item)?;
        self.tokens.expect(")").map(|()| parsed)
    }

    /// Takes the name of an op. One without a dot is this dialect's.
    fn op_name(&mut self) -> Result<String, Error> {
        let name = self.tokens.name("an op's name", true)?;
        Ok(if name.contains('.') { name.to_owned() } else { format!("{}.{name}", self.dialect.name) })
    }

    /// `read`, `read(field, ...)`, or `if property`
    fn effect(&mut self, op: &mut Declaration) -> Result<(), Error> {
        if self.tokens.eat("if") {
            return self.parameter(op).map(|index| op.effects_if = Some(index));
        }
        let (at, word) = (self.tokens.at(), self.tokens.word("an effect")?);
        let effect =
            look_up(EFFECTS, word).ok_or_else(|| at.error("expected 'read', 'write', 'allocate' or 'free'"))?;
        let value = |parser: &mut Self| {
            let at = parser.tokens.at();
            let field = parser.field(op, at)?;
            require!(
                at,
                matches!(field, Field::Operand(_) | Field::Result(_)),
                "an effect is on an operand or a result"
            );
            Ok((effect, Some(field)))
        };
        let effects = if self.tokens.is_at("(") { self.list(["(", ")"], value)? } else { vec![(effect, None)] };
        op.effects.get_or_insert_default().extend(effects);
        Ok(())
    }
}
