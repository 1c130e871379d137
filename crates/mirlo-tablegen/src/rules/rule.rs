//! Rules on their way to text. Predicates repeat themselves, so rules are simplified as they are built.

use std::fmt;

#[derive(Clone, PartialEq)]
pub(crate) enum Rule {
    Any,
    /// What is not looked into: `i32`, `rank(2)`, `!toy.queue`, `1..`, the name of an enum.
    Word(String),
    /// `tensor(rule)`, `array(rule)` and the like.
    Of(&'static str, Box<Rule>),
    All(Vec<Rule>),
    Either(Vec<Rule>),
}

/// The words that take a rule, which is `any` if they stand alone.
const HEADS: [&str; 11] =
    ["complex", "vector", "tensor", "memref", "shaped", "number", "type", "typed", "elements", "dense_array", "array"];

impl Rule {
    pub(crate) fn word(word: impl fmt::Display) -> Self {
        Self::Word(word.to_string())
    }

    pub(crate) fn of(head: &'static str, inner: Self) -> Self {
        Self::Of(head, inner.into())
    }

    /// Reads a rule from one of the tables. Those have `|` and `&` either outside all parentheses or inside all.
    pub(crate) fn from_table(text: &str) -> Self {
        let call = text.strip_suffix(')').and_then(|call| call.split_once('('));
        let (word, inner) = call.unwrap_or((text, "any"));
        match HEADS.into_iter().find(|&head| head == word) {
            Some(head) => Self::of(head, Self::from_table(inner)),
            None if text.contains(" | ") => Self::either(text.split(" | ").map(Self::from_table)),
            None if text.contains(" & ") => Self::all(text.split(" & ").map(Self::from_table)),
            None if text == "any" => Self::Any,
            None => Self::word(text),
        }
    }

    /// What fits all `rules`. A part takes the place of the first that it makes redundant.
    pub(crate) fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::<Self>::new();
        for rule in rules.into_iter().flat_map(Self::into_conjuncts) {
            match parts.iter().enumerate().find_map(|(index, part)| Some((index, part.merged(&rule)?))) {
                Some((index, merged)) => parts[index] = merged,
                None => parts.push(rule),
            }
        }
        if parts.len() > 1 { Self::All(parts) } else { parts.pop().unwrap_or(Self::Any) }
    }

    /// What fits one of `rules`, of which there must be some.
    pub(crate) fn either(rules: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::<Self>::new();
        for rule in rules.into_iter().flat_map(|rule| if let Self::Either(parts) = rule { parts } else { vec![rule] }) {
            if !parts.iter().any(|part| rule.implies(part)) {
                parts.retain(|part| !part.implies(&rule));
                parts.push(rule);
            }
        }
        if parts.len() > 1 { Self::factored(parts) } else { parts.pop().unwrap_or(Self::Any) }
    }

    /// `a & b | a & c` as `a & (b | c)`.
    fn factored(options: Vec<Self>) -> Self {
        let lists: Vec<_> = options.iter().cloned().map(Self::into_conjuncts).collect();
        let mut shared = lists[0].clone();
        shared.retain(|part| lists.iter().all(|list| list.contains(part)));
        if shared.is_empty() {
            return Self::Either(options);
        }
        let own = |list: Vec<Self>| Self::all(list.into_iter().filter(|part| !shared.contains(part)));
        let (rest, shared) = (Self::either(lists.into_iter().map(own)), Self::all(shared));
        let is_idle =
            shared.implies(&Self::from_table("shaped")) && Self::from_table("ranked | unranked").implies(&rest);
        if is_idle { shared } else { Self::all([shared, rest]) }
    }

    pub(crate) fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::Any => Vec::new(),
            Self::All(parts) => parts,
            rule => vec![rule],
        }
    }

    /// One rule that says as much as both, if there is a shorter one than `self & other`.
    fn merged(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            _ if self.implies(other) => Some(self.clone()),
            _ if other.implies(self) => Some(other.clone()),
            (Self::Of(one, first), Self::Of(another, second)) => {
                let head = [(one, another), (another, one)].into_iter().find(|(a, b)| head_implies(a, b))?.0;
                Some(Self::of(head, Self::all([(**first).clone(), (**second).clone()])))
            }
            _ => None,
        }
    }

    /// Whether it is plain to see that what fits this fits `other`.
    pub(crate) fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (_, Self::Any) => true,
            (Self::Either(parts), _) => parts.iter().all(|part| part.implies(other)),
            (_, Self::All(parts)) => parts.iter().all(|part| self.implies(part)),
            (_, Self::Either(parts)) if parts.contains(self) => true,
            (Self::All(parts), _) => parts.iter().any(|part| part.implies(other)),
            (_, Self::Either(parts)) => parts.iter().any(|part| self.implies(part)),
            (Self::Of(head, inner), Self::Of(wider, outer)) => head_implies(head, wider) && inner.implies(outer),
            (Self::Word(word), Self::Word(wider)) => {
                std::iter::successors(Some(word.as_str()), |word| class_of(word)).any(|class| class == wider)
            }
            _ => false,
        }
    }

    /// Whether it names the one kind of a dialect's type that fits, whose prefix a format then leaves out.
    pub(crate) fn names_one_type(&self) -> bool {
        match self {
            Self::Word(word) => word.starts_with('!'),
            Self::All(parts) => parts.iter().any(Self::names_one_type),
            _ => false,
        }
    }

    /// Whether a dialect's type is among what it names, other than as an element.
    pub(crate) fn names_some_type(&self) -> bool {
        match self {
            Self::All(parts) | Self::Either(parts) => parts.iter().any(Self::names_some_type),
            _ => self.names_one_type(),
        }
    }

    /// Whether a type with a size that is not known may fit.
    pub(crate) fn admits_dynamic(&self) -> bool {
        match self {
            Self::Any => true,
            Self::Word(word) => word.contains("rank"),
            Self::Of(head, _) => matches!(*head, "tensor" | "memref" | "shaped"),
            Self::All(parts) => parts.iter().all(Self::admits_dynamic),
            Self::Either(parts) => parts.iter().any(Self::admits_dynamic),
        }
    }

    /// Its text, in parentheses if something after it would seem to belong to its last part.
    pub(crate) fn grouped(&self) -> String {
        if let Self::All(_) | Self::Either(_) = self { format!("({self})") } else { self.to_string() }
    }
}

fn head_implies(head: &str, wider: &str) -> bool {
    head == wider || wider == "shaped" && matches!(head, "vector" | "tensor" | "memref")
}

/// The next wider word.
fn class_of(word: &str) -> Option<&'static str> {
    let is_sized = |prefix| word.strip_prefix(prefix).is_some_and(|width| width.parse::<u32>().is_ok());
    Some(match word {
        "signless" | "signed" | "unsigned" => "integer",
        "symbol_name" => "string",
        "symbol" => "symbol_ref",
        _ if word == "static" || word.starts_with("rank(") => "ranked",
        _ if is_sized("i") => "signless",
        _ if is_sized("si") => "signed",
        _ if is_sized("ui") => "unsigned",
        _ if mirlo_spec::is_float(word) => "float",
        _ => return None,
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Word(word) => f.write_str(word),
            Self::Of(head, inner) => match (*head, &**inner) {
                (_, Self::Any) => f.write_str(head),
                ("number", Self::Word(ty)) if class_of(ty).is_some() || ty == "index" => f.write_str(ty),
                _ => write!(f, "{head}({inner})"),
            },
            Self::All(parts) => f.write_str(&Vec::from_iter(parts.iter().map(Self::grouped)).join(" & ")),
            Self::Either(parts) => f.write_str(&Vec::from_iter(parts.iter().map(Self::to_string)).join(" | ")),
        }
    }
}

#[test]
fn redundant_parts_go() {
    let all = |parts: &[&str]| Rule::all(parts.iter().map(|part| Rule::from_table(part))).to_string();
    assert_eq!(all(&["tensor & ranked", "shaped(f32 | i8)", "rank(2)", "any"]), "tensor(f32 | i8) & rank(2)");
    assert_eq!(all(&["number(integer | index)", "1..", "number(i32)"]), "i32 & 1..");
    assert_eq!(all(&["tensor | vector", "shaped(i1 | signless)"]), "(tensor | vector) & shaped(signless)");
    let either = |parts: [&str; 2]| Rule::either(parts.map(Rule::from_table)).to_string();
    assert_eq!(either(["tensor & ranked", "tensor & unranked"]), "tensor");
    assert_eq!(either(["memref & static", "memref & unranked"]), "memref & (static | unranked)");
}
