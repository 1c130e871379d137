//! What an import does not carry over.

use std::fmt;

/// One thing that the records say and the definition does not. Its text is one line, without control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Omission {
    pub(crate) kind: OmissionKind,
    pub(crate) owner: String,
    pub(crate) field: Option<String>,
    pub(crate) what: String,
}

/// What follows from an [`Omission`], the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OmissionKind {
    /// The definition lacks the op, so a file that has it is refused.
    Op,
    /// An op has only generic syntax, a type or an attribute is kept as text, or something is spelled otherwise.
    Syntax,
    /// A default is not filled in, or a property cannot be read from or written to bytecode.
    Storage,
    /// A rule is not checked, or not exactly.
    Constraint,
    /// A verifier, a fold, an interface or another piece of C++ does not run.
    Hook,
}

impl Omission {
    /// What follows from it.
    pub fn kind(&self) -> OmissionKind {
        self.kind
    }

    /// Whose it is: `toy.add`, `!toy.queue`, `#toy.mode`, the name of an enum, or that of the dialect.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The operand, result, attribute, region or parameter that it is about, if it is about one.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// What is left out, in the words of the records as far as they have any.
    pub fn what(&self) -> &str {
        &self.what
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.owner)?;
        self.field.iter().try_for_each(|field| write!(f, "${field}: "))?;
        f.write_str(&self.what)
    }
}

/// Text from the records, made fit for a comment and for a terminal.
pub(crate) fn one_line(text: &str) -> String {
    const LONGEST: usize = 200;
    let words = text.split(|letter: char| letter.is_whitespace() || is_control(letter)).filter(|word| !word.is_empty());
    let mut letters = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let line: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { line + "..." } else { line }
}

/// Whether a terminal or an editor acts on it. Besides the usual ones, these reorder text or break its line.
pub(crate) fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
