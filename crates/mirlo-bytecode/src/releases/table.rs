//! The tables of differences between releases.
//!
//! A dialect has one table. Each line that is not a `//` comment describes all that it names: ops, `#attributes`,
//! `!types`, and `%enums` that are stored as integers. An op that is the same in all releases has no line.
//!
//! ```text
//! concat | 19-24
//! expand_shape | 16-24 | @16-17 src -> result; @19-24 src shape* -> result | reassociation:array; @19-24 sizes?:dense(i64)
//! ```
//!
//! The columns are the releases that have it; its operands, results and `{regions}`, if those differ; and its members.
//! A line with only the first is for an op that is as the registry knows it. `@` limits a part to some releases.
//!
//! The members of an op are its properties, in the order of bytecode version 5, as `name:kind`. One that can be left out
//! has a `?`, and its default may follow `=` or `else`. Those of an attribute are its named parameters or its cases, and
//! those of an enum are `case?:value`.

use std::sync::{Arc, OnceLock};

use mirlo_core::Registry;
use rustc_hash::FxHashMap;

use super::Releases;

/// The name of each dialect, with its table.
type Texts = &'static [(&'static str, &'static str)];
type Table = FxHashMap<&'static [u8], Entry>;

/// How dialects differ between releases. It is an [extension](Registry::extensions_mut) of the registry.
#[derive(Clone, Debug)]
pub struct History {
    derived: Texts,
    corrections: Texts,
    tables: Arc<[OnceLock<Table>]>,
}

/// An op, attribute, type or enum.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Those that have it.
    pub releases: Releases,
    /// An op's operands, results and regions, if those differ.
    pub values: Vec<(Releases, &'static str)>,
    /// Unless they are the same in all releases.
    pub members: Option<Vec<Member>>,
}

/// A property, parameter or case, as some releases have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Those releases.
    pub releases: Releases,
    /// Its name.
    pub name: &'static str,
    /// Whether it can be left out.
    pub is_optional: bool,
    /// What sort of attribute a property is, or the value of a case.
    pub kind: &'static str,
    /// The text of what its absence means.
    pub default: Option<&'static str>,
}

impl History {
    /// `derived` is sorted by dialect. A line of `corrections` replaces the releases of its entry, and adds members.
    pub fn new(derived: Texts, corrections: Texts) -> Self {
        Self { derived, corrections, tables: derived.iter().map(|_| OnceLock::new()).collect() }
    }

    /// That of a registry.
    pub fn of(registry: &Registry) -> Option<Self> {
        registry.extensions().get().cloned()
    }

    /// Whether a dialect is one that comes with MLIR.
    pub fn has_dialect(&self, dialect: &[u8]) -> bool {
        self.position(dialect).is_some()
    }

    /// What a dialect's table says of `name`, which has its sigil and not its dialect.
    pub fn entry(&self, dialect: &[u8], name: &[u8]) -> Option<&Entry> {
        let index = self.position(dialect)?;
        self.tables[index].get_or_init(|| self.load(self.derived[index])).get(name)
    }

    fn position(&self, dialect: &[u8]) -> Option<usize> {
        self.derived.binary_search_by_key(&dialect, |(name, _)| name.as_bytes()).ok()
    }

    fn load(&self, (dialect, text): (&str, &'static str)) -> Table {
        let corrections = self.corrections.iter().filter(|(name, _)| *name == dialect).map(|&(_, text)| text);
        let mut table = Table::default();
        for line in [text].into_iter().chain(corrections).flat_map(str::lines).filter(|line| !line.starts_with("//")) {
            // No input can lead here: the tables are part of a crate, and a test reads all of them.
            let (names, entry) = parse(line).unwrap_or_else(|| panic!("a line of '{dialect}' is malformed: {line}"));
            for name in names.split_ascii_whitespace() {
                table.entry(name.as_bytes()).and_modify(|known| known.correct(&entry)).or_insert_with(|| entry.clone());
            }
        }
        table
    }
}

impl Entry {
    /// The members that any of `releases` has.
    pub fn members_in(&self, releases: Releases) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().flatten().filter(move |member| member.releases.meets(releases & self.releases))
    }

    fn correct(&mut self, correction: &Self) {
        self.releases = correction.releases;
        if let Some(more) = &correction.members {
            self.members.get_or_insert_default().extend(more);
        }
    }
}

fn parse(line: &'static str) -> Option<(&'static str, Entry)> {
    let mut columns = line.splitn(4, '|').map(str::trim);
    let (names, releases) = (columns.next()?, Releases::parse(columns.next()?)?);
    let parts = |column: &'static str| {
        column.split_terminator("; ").map(move |part| match part.strip_prefix('@') {
            Some(part) => part.split_once(' ').and_then(|(limit, rest)| Some((Releases::parse(limit)?, rest))),
            None => Some((releases, part)),
        })
    };
    let values = parts(columns.next().unwrap_or_default()).collect::<Option<_>>()?;
    let members = match columns.next() {
        Some(column) => Some(parts(column).map(|part| part.map(member)).collect::<Option<_>>()?),
        None => None,
    };
    Some((names, Entry { releases, values, members }))
}

fn member((releases, text): (Releases, &'static str)) -> Member {
    let mut words = text.splitn(3, ' ');
    let (head, default) = (words.next().unwrap_or_default(), words.nth(1));
    let (name, kind) = head.split_once(':').unwrap_or((head, ""));
    Member { releases, name: name.trim_end_matches('?'), is_optional: name.ends_with('?'), kind, default }
}
