//! A definition that has been checked, with every name resolved to a position in a list.
//!
//! This is how mirlo's own crates talk to each other. It is no part of the API, and changes with any release.

mod codes;
mod format;
mod rules;

use std::ops::Range;

pub use codes::{Code, Form};
pub use format::{Anchor, Element, Step, Target};
pub use rules::{AttrRule, Class, Container, PropertyKind, TypeRule};

/// A place in a definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub offset: usize,
    pub line: u32,
    pub column: u32,
}

/// How many type variables one declaration may have, so that their values fit in a small array.
pub const MOST_VARIABLES: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub name: String,
    /// Where its name stands.
    pub at: Position,
    /// The dialect that it inherits from.
    pub base: Option<String>,
    pub enums: Vec<Enum>,
    pub ops: Vec<Declaration>,
    /// Its types and attributes.
    pub items: Vec<Declaration>,
    pub hooks: Vec<Hook>,
    pub extend: Vec<HookId>,
    pub upgrade: Option<HookId>,
    pub codes: Vec<Code>,
    /// Whether it has types, or attributes, beyond those that it declares. They are kept as text.
    pub open: Vec<Kind>,
    /// Where each thing at the top level stands in the text, and whether it declares ops.
    pub spans: Vec<(bool, Range<usize>)>,
}

/// What a mnemonic stands for.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    /// An attribute that holds an enum.
    Enum(&'a Enum),
    /// Any other, with its position among the items.
    Declared(usize, &'a Declaration),
}

impl Dialect {
    /// The type or attribute with this mnemonic.
    #[inline]
    pub fn member(&self, kind: Kind, mnemonic: &[u8]) -> Option<Member<'_>> {
        let is_named = |name: &String| name.as_bytes() == mnemonic;
        let is_own = |known: &&Enum| {
            kind == Kind::Attr && known.mnemonic.as_ref().is_some_and(is_named) && known.dialect == self.name
        };
        self.enums.iter().find(is_own).map(Member::Enum).or_else(|| {
            let mut items = self.items.iter().enumerate();
            let (index, found) = items.find(|(_, known)| known.kind == kind && known.names.iter().any(is_named))?;
            Some(Member::Declared(index, found))
        })
    }

    /// Whether a type or an attribute with this mnemonic is kept as text.
    #[inline]
    pub fn keeps(&self, kind: Kind, mnemonic: &[u8]) -> bool {
        self.open.contains(&kind) && self.member(kind, mnemonic).is_none()
    }
}

/// A position in [`Dialect::hooks`].
pub type HookId = usize;

/// A Rust item that the definition names.
#[derive(Clone, Debug)]
pub struct Hook {
    pub path: String,
    pub role: Role,
    pub at: Position,
}

/// What a hook is for, which decides its signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    OpSyntax,
    SyntaxFits,
    ItemSyntax,
    Directive,
    NameResults,
    NameArguments,
    VerifyOp,
    VerifyItem,
    VerifyTensor,
    Infer,
    Relate,
    Upgrade,
    TestType,
    TestAttr,
    DeriveType,
    Extend,
    Fold,
    Canonicalize,
    Constants,
}

#[derive(Clone, Debug, Default)]
pub struct Enum {
    pub name: String,
    pub doc: String,
    /// Whose it is. Another dialect's has no cases until it is resolved.
    pub dialect: String,
    /// The width of the integer attribute that it is, unless it has a mnemonic.
    pub width: u32,
    /// The name of the dialect's attribute that it is.
    pub mnemonic: Option<String>,
    /// Whether that attribute is `#d<mnemonic case>`, not `#d.mnemonic<case>`.
    pub is_spaced: bool,
    /// What stands between flags. An enum of single cases has none.
    pub separator: Option<String>,
    pub cases: Vec<(String, u64)>,
}

impl Enum {
    pub fn value_of(&self, case: &[u8]) -> Option<u64> {
        self.cases.iter().find(|(name, _)| name.as_bytes() == case).map(|&(_, value)| value)
    }

    pub fn allows(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => value & !self.cases.iter().fold(0, |all, (_, bits)| all | bits) == 0,
            None => self.cases.iter().any(|&(_, case)| case == value),
        }
    }

    /// The cases that spell `value`. A case that stands for several flags is preferred to those.
    pub fn spelling(&self, value: u64) -> impl Iterator<Item = &str> {
        let exact = self.cases.iter().find(|&&(_, case)| case == value);
        let groups = self.cases.iter().rev().filter(|(_, bits)| bits.count_ones() > 1);
        let singles = self.cases.iter().filter(|(_, bits)| bits.count_ones() == 1);
        let mut left = if exact.is_some() { 0 } else { value };
        let parts = groups.chain(singles).filter(move |&&(_, bits)| {
            let is_part = left & bits == bits;
            left &= if is_part { !bits } else { u64::MAX };
            is_part
        });
        exact.into_iter().chain(parts).map(|(name, _)| name.as_str())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Op,
    Type,
    Attr,
}

/// One or more ops, types or attributes that differ only in name. The parameters of the last two are `properties`.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    pub kind: Kind,
    pub names: Vec<String>,
    pub doc: String,
    /// Whether it is the base's, so that it has all fields of that in the same positions.
    pub is_inherited: bool,
    pub variables: Vec<Variable>,
    pub operands: Vec<Group>,
    pub results: Vec<Group>,
    pub properties: Vec<Property>,
    pub regions: Vec<Region>,
    pub successors: Vec<Successor>,
    /// The names of the core's traits.
    pub traits: Vec<&'static str>,
    /// Whether a property holds the size of each operand group, and of each result group.
    pub has_segments: [bool; 2],
    /// The full name of the terminator that custom syntax leaves out.
    pub implicit_terminator: Option<String>,
    /// The full names of the ops that it may stand in. None means any.
    pub parents: Vec<String>,
    pub default_dialect: String,
    /// `None` if they are not declared, and so unknown.
    pub effects: Option<Vec<(Effect, Option<Field>)>>,
    /// The property without which the op has none of them.
    pub effects_if: Option<usize>,
    /// The properties that only newer releases have, each with whether an attribute of its name stays one.
    pub later: Vec<(usize, bool)>,
    /// The properties that bytecode does not store as attributes, apart from flags.
    pub native: Vec<(usize, Native)>,
    pub format: Option<Vec<Step>>,
    /// The names that `attr-dict` leaves out.
    pub formatted: Vec<String>,
    /// Whether the other properties have a `prop-dict` of their own.
    pub has_prop_dict: bool,
    pub result_names: Vec<String>,
    pub alias: Option<String>,
    /// The parameters that the syntax spells out, so that they earn no aliases.
    pub inline: Vec<usize>,
    /// The rule for the type after an attribute, if it has one.
    pub own_type: Option<TypeRule>,
    pub syntax: Option<HookId>,
    /// What tells whether the custom syntax can say all of an op.
    pub syntax_if: Option<HookId>,
    pub name_results: Option<HookId>,
    pub name_arguments: Option<HookId>,
    pub infer: Option<HookId>,
    /// What tells whether a result may differ from what is inferred.
    pub up_to: Option<HookId>,
    pub verify_types: Vec<HookId>,
    pub verify: Vec<HookId>,
    pub verify_regions: Vec<HookId>,
    pub verify_tensor: Option<HookId>,
    /// The hooks for passes. Each is for the op at a position in `names`, or for all of them.
    pub transforms: Vec<(Option<usize>, HookId)>,
}

pub const SEGMENT_NAMES: [&str; 2] = ["operandSegmentSizes", "resultSegmentSizes"];

impl Declaration {
    /// Every field with its name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, Field)> {
        fn named<T>(
            list: &[T],
            name: fn(&T) -> &str,
            field: fn(usize) -> Field,
        ) -> impl Iterator<Item = (&str, Field)> {
            list.iter().enumerate().map(move |(index, item)| (name(item), field(index)))
        }
        named(&self.operands, |group| &group.name, Field::Operand)
            .chain(named(&self.results, |group| &group.name, Field::Result))
            .chain(named(&self.properties, |property| &property.name, Field::Property))
            .chain(named(&self.regions, |region| &region.name, Field::Region))
            .chain(named(&self.successors, |successor| &successor.name, Field::Successor))
    }

    #[inline]
    pub fn arity(&self, field: Field) -> Arity {
        match field {
            Field::Operand(index) => self.operands[index].arity,
            Field::Result(index) => self.results[index].arity,
            Field::Property(index) if self.properties[index].is_optional() => Arity::Optional,
            Field::Property(_) => Arity::One,
            Field::Region(index) => self.regions[index].arity,
            Field::Successor(index) => self.successors[index].arity,
        }
    }

    /// The variables, as a set of bits, that the properties and the operands tell.
    pub fn variables_of_inputs(&self) -> u32 {
        let operands = self.operands.iter().filter(|group| group.arity != Arity::Optional);
        let known = operands.fold(0, |known, group| known | group.rule.binds(self));
        self.properties.iter().fold(known, |known, property| known | property.rule.binds(self))
    }

    /// Whether the type of a result group follows from the properties and the operands.
    pub fn infers_result(&self, index: usize) -> bool {
        let group = &self.results[index];
        self.infer.is_some() || group.arity == Arity::One && group.rule.is_buildable(self, self.variables_of_inputs())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Operand(usize),
    Result(usize),
    Property(usize),
    Region(usize),
    Successor(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub rule: TypeRule,
}

/// Operands or results under one name.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub arity: Arity,
    pub rule: TypeRule,
    /// Whether the rule has to wait until the other groups have set its variables.
    pub is_derived: bool,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub rule: AttrRule,
    pub kind: PropertyKind,
    pub presence: Presence,
}

impl Property {
    /// Whether an op can do without being given it.
    #[inline]
    pub fn is_optional(&self) -> bool {
        self.presence != Presence::Required
    }

    #[inline]
    pub fn default(&self) -> Option<&Literal> {
        if let Presence::Stored(value) | Presence::Implied(value) = &self.presence { Some(value) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// An op that is not given it gets this.
    Stored(Literal),
    /// Its absence means this.
    Implied(Literal),
}

/// How bytecode stores a native property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    /// An integer of this width.
    Varint(u32),
    /// An array of at most one such.
    OptionalVarint(u32),
    Unknown,
}

/// A default. An enum's case is its number.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Flag(bool),
    Integer(i64),
    Float(f64),
    String(String),
    Integers(Vec<i64>),
    EmptyDictionary,
    /// The dialect's attribute that the rule names, with only the defaults of its parameters.
    Bare,
    /// A list of nothing.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    /// One or variadic.
    pub arity: Arity,
    /// How many blocks it has.
    pub blocks: Arity,
}

#[derive(Clone, Debug)]
pub struct Successor {
    pub name: String,
    pub arity: Arity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Read,
    Write,
    Allocate,
    Free,
}
