//! From constraints to rules.
//!
//! A constraint is a tree of predicates with C++ at its leaves. A leaf that is not recognised counts as true, so a rule
//! admits all that the constraint does, and the leaf is listed as an omission.

mod classes;
mod leaves;
mod predicates;
mod rule;

pub(crate) use self::classes::Classes;
pub(crate) use self::leaves::without_casts;
pub(crate) use self::rule::Rule;
use crate::OmissionKind;
use crate::importer::{Importer, Losses};
use crate::records::Record;

/// What a rule is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Type,
    Attr,
}

/// The rule for a predicate, and the conditions that it lacks.
#[derive(Clone)]
pub(crate) struct Translation {
    rule: Rule,
    lost: Vec<String>,
}

impl<'a> Importer<'a> {
    /// The rule for the type constraint of `field`.
    pub(crate) fn type_rule(&mut self, constraint: Record<'a>, field: &str, losses: &mut Losses) -> Rule {
        let class = self.item_of(constraint).and_then(|item| self.item_rule(item)).unwrap_or(Rule::Any);
        Rule::all([class, self.condition(Subject::Type, constraint, field, losses)])
    }

    /// The rule for the attribute constraint of `field`. It starts with the class, as that decides the syntax.
    pub(crate) fn attr_rule(&mut self, constraint: Record<'a>, field: &str, losses: &mut Losses) -> Rule {
        let chain = || constraint.chain("baseAttr");
        if let Some(cases) = chain().find(|attr| attr.is_enum()).and_then(|info| self.plain_enum(info)) {
            let conditions = chain().flat_map(|attr| attr.list("attrConstraints"));
            let conditions = conditions.map(|condition| self.condition(Subject::Attr, condition, field, losses));
            return Rule::all(std::iter::once(cases).chain(conditions));
        }
        let class = match self.item_of(constraint) {
            Some(item) => self.item_rule(item),
            None if chain().any(|attr| attr.name() == "SymbolNameAttr") => Some(Rule::word("symbol_name")),
            None => constraint.text("storageType").and_then(|class| self.class_rule(Subject::Attr, class)),
        };
        Rule::all([class.unwrap_or(Rule::Any), self.condition(Subject::Attr, constraint, field, losses)])
    }

    /// The definition of the dialect's type or attribute that C++ holds a value of `constraint` as.
    pub(crate) fn item_of(&self, constraint: Record<'a>) -> Option<Record<'a>> {
        self.classes.find(class_of(constraint)?).filter(|item| item.is_a("AttrOrTypeDef"))
    }

    fn condition(&mut self, subject: Subject, constraint: Record<'a>, field: &str, losses: &mut Losses) -> Rule {
        let Some(predicate) = constraint.record("predicate") else { return Rule::Any };
        let key = (subject, predicate.name());
        if !self.predicates.contains_key(&key) {
            let translation = predicates::translate(self, subject, predicate);
            self.predicates.insert(key, translation);
        }
        let Translation { rule, lost } = &self.predicates[&key];
        lost.iter().for_each(|condition| losses.add_at(field, OmissionKind::Constraint, condition));
        rule.clone()
    }
}

/// The C++ class that holds a value of `constraint`.
pub(crate) fn class_of<'a>(constraint: Record<'a>) -> Option<&'a str> {
    ["storageType", "cppType", "cppClassName"].into_iter().find_map(|field| constraint.text(field))
}
