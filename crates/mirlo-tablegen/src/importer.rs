//! The definition so far. Text enters it only once the language's own parser has accepted it.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use mirlo_spec::ast::{self, Declaration, Kind};

use crate::internal::Known;
use crate::omission::{is_control, one_line};
use crate::records::Record;
use crate::records::cpp::is_in_name;
use crate::rules::{Classes, Rule, Subject, Translation};
use crate::{Import, Omission, OmissionKind};

/// The parts of a definition, in the order that lets each name be declared before it is used.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    Head,
    Enums,
    Items,
    Rules,
    Ops,
}

pub(crate) struct Importer<'a> {
    /// The record of the dialect.
    pub(crate) dialect: Record<'a>,
    pub(crate) known: Known<'a>,
    pub(crate) classes: Classes<'a>,
    /// The rule that stands for each enum, type and attribute that has been met, by the name of its record.
    pub(crate) declared: HashMap<&'a str, Option<Rule>>,
    pub(crate) predicates: HashMap<(Subject, &'a str), Translation>,
    /// The name of the `let` for a constraint, by the name of its record and its rule.
    pub(crate) lets: HashMap<(&'a str, String), String>,
    pub(crate) ast: ast::Dialect,
    names: HashSet<String>,
    sections: [String; 5],
    omissions: Vec<Omission>,
}

/// What one declaration leaves out.
#[derive(Clone)]
pub(crate) struct Losses {
    owner: String,
    list: Vec<Omission>,
}

impl Losses {
    pub(crate) fn of(owner: &str) -> Self {
        Self { owner: one_line(owner), list: Vec::new() }
    }

    pub(crate) fn add(&mut self, kind: OmissionKind, what: impl Display) {
        self.add_at("", kind, what);
    }

    pub(crate) fn add_at(&mut self, field: &str, kind: OmissionKind, what: impl Display) {
        let field = Some(one_line(field)).filter(|field| !field.is_empty());
        self.list.push(Omission { kind, owner: self.owner.clone(), field, what: one_line(&what.to_string()) });
    }

    /// Lists each of these bits that `record` has set.
    pub(crate) fn add_hooks(&mut self, record: Record, bits: &[&str]) {
        bits.iter().filter(|bit| record.bit(bit)).for_each(|bit| self.add(OmissionKind::Hook, bit));
    }
}

impl<'a> Importer<'a> {
    pub(crate) fn new(dialect: Record<'a>, ast: ast::Dialect, known: Known<'a>) -> Self {
        Self {
            dialect,
            known,
            classes: Classes::of(dialect),
            declared: HashMap::new(),
            predicates: HashMap::new(),
            lets: HashMap::new(),
            ast,
            names: HashSet::new(),
            sections: Default::default(),
            omissions: Vec::new(),
        }
    }

    /// Has the parser take `text`, or gives its complaint.
    pub(crate) fn declare(&mut self, text: &str) -> Result<(), String> {
        let known = self.known;
        let foreign = |dialect: &str, name: &str| known(dialect)?.enums.iter().find(|it| it.name == name).cloned();
        mirlo_spec::parse_more(&mut self.ast, text.as_bytes(), &foreign).map_err(|error| error.message().to_owned())
    }

    /// What the parser makes of an op, a type or an attribute, which is then forgotten.
    pub(crate) fn probe(&mut self, text: &str) -> Result<Declaration, String> {
        let ops = self.ast.ops.len();
        self.declare(text)?;
        let list = if self.ast.ops.len() > ops { &mut self.ast.ops } else { &mut self.ast.items };
        Ok(list.pop().expect("the text was a declaration"))
    }

    /// Whether the parser takes `rule` as a property's, with `presence` after it.
    pub(crate) fn admits(&mut self, rule: &Rule, presence: &str) -> bool {
        self.probe(&format!("op \"a probe\"\n  props it: {rule}{presence}")).is_ok()
    }

    /// Lets the dialect have types, or attributes, that it does not declare.
    pub(crate) fn open(&mut self, kind: Kind) {
        if !self.ast.open.contains(&kind) {
            self.ast.open.push(kind);
        }
    }

    /// Adds text that has been declared, with the summary of `record` above it and its losses below.
    pub(crate) fn write(&mut self, section: Section, record: Option<Record>, text: &str, mut losses: Losses) {
        let mut seen = HashSet::new();
        losses.list.retain(|omission| seen.insert(omission.clone()));
        let out = &mut self.sections[section as usize];
        out.push('\n');
        out.extend(record.and_then(|record| record.text("summary")).map(|doc| format!("/// {}\n", one_line(doc))));
        out.extend([text, "\n"]);
        for Omission { field, what, .. } in &losses.list {
            let field = field.as_ref().map(|field| format!("${field}: ")).unwrap_or_default();
            *out += &format!("  // not carried over: {field}{what}\n");
        }
        self.omissions.extend(losses.list);
    }

    /// Adds a comment in the place of what is not declared.
    pub(crate) fn write_comment(&mut self, section: Section, losses: Losses) {
        self.write(section, None, &format!("// {}", losses.owner), losses);
    }

    /// Adds one line that has been declared.
    pub(crate) fn write_line(&mut self, section: Section, line: &str) {
        let out = &mut self.sections[section as usize];
        out.extend([if out.is_empty() { "\n" } else { "" }, line, "\n"]);
    }

    /// Takes `name` for an enum or a `let`, unless something has it.
    pub(crate) fn reserve(&mut self, name: &str) -> bool {
        self.names.insert(name.to_owned())
    }

    /// A name for an enum or a `let` that is as close to `wish` as can be.
    pub(crate) fn fresh_name(&mut self, wish: &str) -> String {
        let mut stem: String = wish.chars().filter(|&letter| is_in_name(letter)).collect();
        // What is shorter could be taken for a type variable.
        if stem.len() < 3 || !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
            stem.insert_str(0, "The");
        }
        stem[..1].make_ascii_uppercase();
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(|name| self.reserve(name)).expect("numbers do not run out")
    }

    pub(crate) fn length(&self) -> usize {
        self.sections.iter().map(String::len).sum()
    }

    pub(crate) fn finish(self) -> Import {
        let kinds = [(Kind::Type, "types"), (Kind::Attr, "attrs")].into_iter();
        let open: Vec<_> = kinds.filter(|(kind, _)| self.ast.open.contains(kind)).map(|(_, word)| word).collect();
        let open = if open.is_empty() { String::new() } else { format!("\nopen {}\n", open.join(", ")) };
        let [head, rest @ ..] = self.sections;
        let definition = format!("// Imported from TableGen by mirlo.\n{head}{open}{}", rest.concat());
        Import { name: self.ast.name, definition, omissions: self.omissions }
    }
}

/// Whether `name` can be put in a definition without becoming more than one word there.
pub(crate) fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.split('.').all(|part| !part.is_empty() && part.chars().all(is_in_name))
}

/// `text` between quotes, if a definition can hold it.
pub(crate) fn quoted(text: &str) -> Option<String> {
    (!text.contains(|letter: char| is_control(letter) || letter == '"')).then(|| format!("\"{text}\""))
}

/// `head`, and then `words` with spaces between them, on as many lines as they need.
pub(crate) fn wrapped(head: &str, words: impl IntoIterator<Item = impl AsRef<str>>, indent: usize) -> String {
    const WIDTH: usize = 120;
    let (mut text, mut column) = (head.to_owned(), head.len());
    for word in words {
        let word = word.as_ref();
        if column > indent && column + 1 + word.len() > WIDTH {
            text += &format!("\n{:1$}", "", indent - 1);
            column = indent - 1;
        }
        text.extend([" ", word]);
        column += 1 + word.len();
    }
    text
}

/// Each of `items`, with a comma after all but the last.
pub(crate) fn with_commas(items: &[String]) -> impl Iterator<Item = String> {
    items
        .iter()
        .enumerate()
        .map(|(index, item)| if index + 1 < items.len() { format!("{item},") } else { item.clone() })
}
