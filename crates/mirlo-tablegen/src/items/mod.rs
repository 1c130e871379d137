//! Types and attributes. One whose syntax needs C++ is not declared, and so is kept as text.

mod parameters;

use std::collections::HashSet;

use mirlo_spec::ast::Kind;

use crate::dialect::{members, name_of, owner};
use crate::importer::{Importer, Losses, Section, is_word, with_commas, wrapped};
use crate::records::{Record, traits};
use crate::rules::{Rule, Subject};
use crate::{OmissionKind, format, limits, op};

/// Whether a format of mirlo's can leave out the prefix of a type or an attribute, as one of MLIR's does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stripped {
    Always,
    /// It also leaves out the space that comes after the prefix.
    Spaced,
    /// If the rest is in angle brackets, which only C++ knows.
    Maybe,
    Never,
}

impl<'a> Importer<'a> {
    /// Declares the dialect's types and attributes, each after those that it holds.
    pub(crate) fn items(&mut self) {
        let mut pending: Vec<_> = members(self.dialect, "AttrOrTypeDef").map(|item| (item, self.held(item))).collect();
        pending.sort_by_key(|(item, _)| (!item.is_a("EnumAttr"), item.is_a("AttrDef"), item.text("mnemonic")));
        let mut left: HashSet<_> = pending.iter().map(|(item, _)| item.name()).collect();
        while !pending.is_empty() {
            // In a cycle none is ready. The first is then kept as text, as it holds what is not declared.
            let ready = pending.iter().position(|(_, held)| held.iter().all(|name| !left.contains(name)));
            let (item, _) = pending.remove(ready.unwrap_or(0));
            left.remove(item.name());
            let rule = self.item(item);
            self.declared.insert(item.name(), rule);
            // They may have named it in vain.
            self.predicates.clear();
        }
    }

    /// The rule for a type or an attribute of any dialect, unless it has no name or is still to be declared.
    pub(crate) fn item_rule(&mut self, item: Record<'a>) -> Option<Rule> {
        if !self.declared.contains_key(item.name()) && owner(item) != Some(self.dialect) {
            let rule = self.foreign_enum(item).or_else(|| undeclared_rule(item));
            self.declared.insert(item.name(), rule);
        }
        self.declared.get(item.name())?.clone()
    }

    /// Whether mirlo holds a type or an attribute as text.
    pub(crate) fn is_kept(&self, item: Record<'a>) -> bool {
        let dialect = owner(item).map_or("", name_of);
        let definition = if dialect == self.ast.name { Some(&self.ast) } else { (self.known)(dialect) };
        let mnemonic = item.text("mnemonic").unwrap_or_default();
        definition.is_none_or(|definition| definition.member(kind_of(item), mnemonic.as_bytes()).is_none())
    }

    /// The names of the records of the types and attributes among the parameters of `item`.
    fn held(&self, item: Record<'a>) -> Vec<&'a str> {
        parameters::of(item).filter_map(|parameter| self.classes.find(parameter.class)).map(Record::name).collect()
    }

    fn item(&mut self, item: Record<'a>) -> Option<Rule> {
        let (mnemonic, path) = (item.text("mnemonic").unwrap_or_default(), path(item));
        let mut losses = Losses::of(path.as_deref().unwrap_or(item.name()));
        losses.add_hooks(item, &["genVerifyDecl"]);
        traits::flatten(item).into_iter().for_each(|record| op::omit_trait(record, &mut losses));
        if let Some(rule) = path.as_ref().and_then(|_| self.enum_attr(item, mnemonic, &losses)) {
            return Some(rule);
        }
        let mut all_losses = losses.clone();
        match self.item_text(item, &mut all_losses).and_then(|text| self.declare(&text).map(|()| text)) {
            Ok(text) => {
                self.write(Section::Items, Some(item), &text, all_losses);
                path.map(Rule::Word)
            }
            Err(cause) => {
                self.open(kind_of(item));
                losses.add(OmissionKind::Syntax, format_args!("kept as text: {cause}"));
                self.write_comment(Section::Items, losses);
                undeclared_rule(item)
            }
        }
    }

    fn item_text(&mut self, item: Record<'a>, losses: &mut Losses) -> Result<String, String> {
        let mnemonic = item.text("mnemonic").filter(|name| is_word(name)).ok_or("it has no plain mnemonic")?;
        if item.bit("hasCustomAssemblyFormat") {
            return Err("hasCustomAssemblyFormat".to_owned());
        }
        let mut tokens = format::tokens(item.text("assemblyFormat").unwrap_or_default())?;
        // `ArrayOfAttr` has its anchor in an alternative, which a list does not need to be empty.
        if tokens.concat() == "`[`(`]`):($value^`]`)?" {
            tokens = vec!["`[`", "$value", "`]`"];
        }
        limits::check(parameters::of(item).count(), limits::PARTS, "parameters")?;
        let (mut list, mut own_type) = (Vec::new(), String::new());
        for parameter in parameters::of(item) {
            if parameter.is_a("AttributeSelfTypeParameter") {
                let rule = self.class_rule(Subject::Type, parameter.class);
                let rule = rule.unwrap_or_else(|| parameter.widened("any", losses));
                own_type = format!(" : {rule}");
            } else {
                list.push(self.parameter(&parameter, &mut tokens, losses)?);
            }
        }
        let mut text = format!("{} {mnemonic}", if item.is_a("TypeDef") { "type" } else { "attr" });
        if let Some(first) = list.first_mut() {
            first.insert(0, '(');
            text = wrapped(&text, with_commas(&list), 4) + ")";
        }
        text += &own_type;
        text.extend((!tokens.is_empty()).then(|| format!("\n{}", format::clause(&tokens))));
        text.extend(item.bit("genMnemonicAlias").then(|| format!("\n  alias   {mnemonic}")));
        Ok(text)
    }

    pub(crate) fn stripped(&self, item: Record<'a>) -> Stripped {
        let tokens = format::tokens(item.text("assemblyFormat").unwrap_or_default());
        match (self.is_kept(item), tokens.ok().filter(|_| !item.bit("hasCustomAssemblyFormat"))) {
            (true, None) => Stripped::Maybe,
            (true, Some(tokens)) if !format::is_bracketed(&tokens) => Stripped::Never,
            (false, Some(tokens)) if format::starts_with_space(&tokens) => Stripped::Spaced,
            _ => Stripped::Always,
        }
    }
}

fn has_body(item: Record) -> bool {
    item.bit("hasCustomAssemblyFormat") || item.text("assemblyFormat").is_some()
}

fn kind_of(item: Record) -> Kind {
    if item.is_a("TypeDef") { Kind::Type } else { Kind::Attr }
}

/// `!dialect.mnemonic` or `#dialect.mnemonic`.
pub(crate) fn path(item: Record) -> Option<String> {
    let path = format!("{}.{}", name_of(owner(item)?), item.text("mnemonic")?);
    is_word(&path).then(|| format!("{}{path}", if item.is_a("TypeDef") { '!' } else { '#' }))
}

/// Without the `(any)`, a type whose parameters the definition does not see would count as the only one of its name.
fn undeclared_rule(item: Record) -> Option<Rule> {
    let is_one_of_many = item.is_a("TypeDef") && (has_body(item) || parameters::of(item).next().is_some());
    Some(Rule::Word(path(item)? + if is_one_of_many { "(any)" } else { "" }))
}
