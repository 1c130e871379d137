//! What a term means as a rule for types, and as one for attributes.

use super::Parser;
use super::terms::{Head, Term};
use crate::Error;
use crate::ast::{AttrRule, Class, Container, Kind, MOST_VARIABLES, Role, TypeRule, Variable};
use crate::error::require;

const CLASSES: &[(&str, Class)] = &[
    ("any", Class::Any),
    ("integer", Class::Integer),
    ("signless", Class::Signless),
    ("signed", Class::Signed),
    ("unsigned", Class::Unsigned),
    ("index", Class::Index),
    ("float", Class::Float),
    ("none", Class::None),
    ("function", Class::Function),
    ("tuple", Class::Tuple),
    ("ranked", Class::Ranked),
    ("unranked", Class::Unranked),
    ("static", Class::Static),
    ("fixed", Class::Fixed),
    ("scalable", Class::Scalable),
];

const CONTAINERS: &[(&str, Container)] = &[
    ("complex", Container::Complex),
    ("vector", Container::Vector),
    ("tensor", Container::Tensor),
    ("memref", Container::MemRef),
    ("shaped", Container::Shaped),
    ("like", Container::Like),
];

const FLOATS: &str = "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E5M2 f8E5M2FNUZ \
                      f8E8M0FNU bf16 f16 tf32 f32 f64 f80 f128";

const PLAIN_ATTRS: &[(&str, AttrRule)] = &[
    ("any", AttrRule::Any),
    ("unit", AttrRule::Unit),
    ("native_flag", AttrRule::NativeFlag),
    ("bool", AttrRule::Bool),
    ("string", AttrRule::String),
    ("symbol_name", AttrRule::SymbolName),
    ("symbol", AttrRule::FlatSymbol),
    ("symbol_ref", AttrRule::SymbolRef),
    ("affine_map", AttrRule::AffineMap),
    ("integer_set", AttrRule::IntegerSet),
    ("dictionary", AttrRule::Dictionary),
    ("location", AttrRule::Location),
];

type OverType = fn(TypeRule) -> AttrRule;
const TYPED_ATTRS: &[(&str, OverType)] = &[
    ("number", AttrRule::Number),
    ("type", AttrRule::Type),
    ("typed", AttrRule::Typed),
    ("elements", AttrRule::Elements),
    ("dense_array", AttrRule::DenseArray),
];

pub(super) fn look_up<T: Clone>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|(_, value)| value.clone())
}

pub(super) fn is_variable(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9'])
}

pub(super) fn variables_in(term: &Term<'_>) -> usize {
    usize::from(matches!(term.head, Head::Word(word) if is_variable(word)))
        + term.parts.iter().map(variables_in).sum::<usize>()
}

/// Whether `word` is the name of a type of float.
pub fn is_float(word: &str) -> bool {
    FLOATS.split(' ').any(|name| name == word)
}

fn scalar(word: &str) -> Option<TypeRule> {
    let integer = |prefix: &'static str| {
        let width = word.strip_prefix(prefix)?.strip_prefix('i')?.parse().ok().filter(|width| *width < 1 << 24)?;
        Some(TypeRule::Integer(prefix, width))
    };
    let float = || is_float(word).then(|| TypeRule::Float(word.to_owned()));
    look_up(CLASSES, word).map(TypeRule::Class).or_else(|| ["", "s", "u"].into_iter().find_map(integer)).or_else(float)
}

/// The position of the variable that `term` is. A variable is declared by its first use.
pub(super) fn variable(variables: &mut Vec<Variable>, term: &Term<'_>) -> Result<usize, Error> {
    let name = match term.head {
        Head::Word(name) if is_variable(name) && term.parts.is_empty() => name,
        _ => return Err(term.at.error("expected a type variable, such as 'T'")),
    };
    let index = variables.iter().position(|known| known.name == name).unwrap_or_else(|| {
        variables.push(Variable { name: name.to_owned(), rule: TypeRule::ANY });
        variables.len() - 1
    });
    require!(term.at, index < MOST_VARIABLES, "there are more type variables than the limit of {MOST_VARIABLES}");
    Ok(index)
}

impl Parser<'_, '_> {
    pub(super) fn type_rule(&mut self, variables: &mut Vec<Variable>, term: &Term<'_>) -> Result<TypeRule, Error> {
        let mut each = |parser: &mut Self, parts: &[Term<'_>]| {
            parts.iter().map(|part| parser.type_rule(variables, part)).collect::<Result<Vec<_>, _>>()
        };
        let word = match term.head {
            Head::Either => return each(self, &term.parts).map(TypeRule::Either),
            Head::All => return each(self, &term.parts).map(TypeRule::All),
            Head::Dialect('!', ref path) => {
                let ((dialect, mnemonic, count), mut parts) =
                    (self.item_name(Kind::Type, term, path)?, each(self, &term.parts)?);
                parts.resize(parts.len().max(count), TypeRule::ANY);
                return Ok(TypeRule::Dialect(dialect, mnemonic, parts));
            }
            Head::Word(word) => word,
            _ => return Err(term.at.error("expected a rule for types")),
        };
        Ok(match (word, &term.parts[..], look_up(CONTAINERS, word)) {
            (_, [] | [_], Some(container)) => {
                TypeRule::Of(container, Box::new(each(self, &term.parts)?.pop().unwrap_or(TypeRule::ANY)))
            }
            ("rank", [Term { head: Head::Range(range), .. }], _) => TypeRule::Rank(range.clone()),
            ("with_element", [source, element], _) => {
                TypeRule::WithElement(variable(variables, source)?, Box::new(self.type_rule(variables, element)?))
            }
            ("rust", [Term { at, head: Head::Word(path), .. }], _) => {
                TypeRule::Test(self.hook_at(*at, path, Role::TestType)?)
            }
            ("rust", [Term { at, head: Head::Word(path), .. }, source], _) => {
                TypeRule::Derived(self.hook_at(*at, path, Role::DeriveType)?, variable(variables, source)?)
            }
            (_, [], _) if is_variable(word) => TypeRule::Variable(variable(variables, term)?),
            (_, parts, _) => scalar(word).filter(|_| parts.is_empty()).ok_or_else(|| unknown(term, word, "types"))?,
        })
    }

    pub(super) fn attr_rule(&mut self, variables: &mut Vec<Variable>, term: &Term<'_>) -> Result<AttrRule, Error> {
        let mut each = |parser: &mut Self| {
            term.parts.iter().map(|part| parser.attr_rule(variables, part)).collect::<Result<Vec<_>, _>>()
        };
        let word = match term.head {
            Head::Either => return each(self).map(AttrRule::Either),
            Head::All => return each(self).map(AttrRule::All),
            Head::Range(ref range) => return Ok(AttrRule::Range(range.clone())),
            Head::Dialect('#', ref path) if term.parts.is_empty() => {
                return self
                    .item_name(Kind::Attr, term, path)
                    .map(|(dialect, mnemonic, _)| AttrRule::Dialect(dialect, mnemonic));
            }
            Head::Word(word) => word,
            Head::Dialect(..) => {
                return Err(term.at.error("expected a rule for attributes; for a type, write 'type(...)'"));
            }
        };
        Ok(match (word, &term.parts[..], look_up(TYPED_ATTRS, word)) {
            (_, [], Some(over)) => over(TypeRule::ANY),
            (_, [ty], Some(over)) => over(self.type_rule(variables, ty)?),
            ("array", [] | [_], _) => AttrRule::Array(Box::new(each(self)?.pop().unwrap_or(AttrRule::Any))),
            ("list", [_], _) => AttrRule::List(Box::new(each(self)?.remove(0))),
            ("rust", [Term { at, head: Head::Word(path), .. }], _) => {
                AttrRule::Test(self.hook_at(*at, path, Role::TestAttr)?)
            }
            (_, parts, _) => {
                use Class::*;
                let is_number = |rule: &TypeRule| !matches!(rule, TypeRule::Class(class) if ![Integer, Signless, Signed, Unsigned, Index, Float].contains(class));
                let enumeration = || self.dialect.enums.iter().position(|known| known.name == word).map(AttrRule::Enum);
                let number = || scalar(word).filter(is_number).map(AttrRule::Number);
                let rule = look_up(PLAIN_ATTRS, word).or_else(enumeration).or_else(number);
                rule.filter(|_| parts.is_empty()).ok_or_else(|| unknown(term, word, "attributes"))?
            }
        })
    }

    /// The dialect and the mnemonic in `path`, and how many parameters it has if it is one of this dialect.
    fn item_name(&self, kind: Kind, term: &Term<'_>, path: &str) -> Result<(String, String, usize), Error> {
        let (dialect, mnemonic) = path.split_once('.').ok_or_else(|| term.at.error("expected 'dialect.name'"))?;
        let mut items = self.dialect.items.iter();
        let own = items.find(|known| known.kind == kind && known.names.iter().any(|name| name == mnemonic));
        let is_own = dialect == self.dialect.name;
        let is_kept = || self.dialect.keeps(kind, mnemonic.as_bytes());
        require!(term.at, own.is_some() || !is_own || is_kept(), "'{path}' is not declared above this");
        Ok((dialect.to_owned(), mnemonic.to_owned(), own.filter(|_| is_own).map_or(0, |own| own.properties.len())))
    }
}

fn unknown(term: &Term<'_>, word: &str, subject: &str) -> Error {
    match term.parts.len() {
        0 => term.at.error(format_args!("'{word}' is not a rule for {subject}")),
        count => term.at.error(format_args!("'{word}' with {count} arguments is not a rule for {subject}")),
    }
}
