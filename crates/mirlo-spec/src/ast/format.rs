//! Formats.

use super::{Field, HookId};

/// One element of a format.
#[derive(Clone, Debug)]
pub struct Step {
    /// Whether a space is printed before it.
    pub has_space: bool,
    pub element: Element,
}

#[derive(Clone, Debug)]
pub enum Element {
    /// A keyword or punctuation.
    Literal(String),
    /// Nothing but the step's space.
    Space,
    Newline,
    /// Values, a property, regions or successors, or the types of values.
    Target {
        target: Target,
        /// Whether a dialect's type or attribute keeps its prefix, though the rule tells what that is.
        is_qualified: bool,
    },
    /// A unit property that anchors a group: it is set if the group is there.
    Flag(usize),
    AttrDict {
        has_keyword: bool,
    },
    PropDict,
    FunctionalType(Target, Target),
    Optional {
        anchor: Anchor,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// Optional groups that each start with a keyword, in any order, with commas between them or not.
    Clauses {
        clauses: Vec<(Anchor, Vec<Step>)>,
        has_commas: bool,
        /// Whether a comma may follow the last.
        is_lax: bool,
    },
    /// `[%a, 4]`: an operand group, and the property that has the constants and marks where the values go.
    MixedList {
        operands: usize,
        property: usize,
        brackets: [&'static str; 2],
    },
    /// Each argument tells whether it is a `ref`, which the hook only reads.
    Custom(HookId, Vec<(Target, bool)>),
}

/// An optional group is printed if any of these is there.
pub type Anchor = Vec<Field>;

/// What an element reads and prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Field(Field),
    /// Of an operand or result group.
    TypesOf(Field),
    Operands,
    OperandTypes,
    ResultTypes,
}
