//! Gathers the outlines of ops by dialect, and lays them out as files.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, ensure};

use super::properties;
use crate::derived::Files;
use crate::tablegen::{Record, Records, traits};

const NOTICE: &str = "Derived by `cargo xtask outlines`; do not edit.";

/// The outline of each op of a dialect, by its name without the dialect's.
type Table = BTreeMap<String, String>;

/// The tables of the dialects met so far.
pub(super) struct Tables {
    wanted: Vec<String>,
    tables: BTreeMap<String, Table>,
}

impl Tables {
    /// Prepares to outline the `wanted` dialects, and to pass over all others.
    pub(super) fn new(wanted: Vec<String>) -> Self {
        Self { wanted, tables: BTreeMap::new() }
    }

    /// Adds the dialects and ops of `records`. Many are met again and again, since the files include each other.
    pub(super) fn add(&mut self, records: &Records) -> Result<()> {
        for name in records.instances("Dialect").filter_map(|dialect| dialect.text("name")) {
            if self.wanted.iter().any(|wanted| wanted == name) {
                self.tables.entry(name.to_owned()).or_default();
            }
        }
        for op in records.instances("Op") {
            self.add_op(op).with_context(|| format!("cannot outline {}", op.name()))?;
        }
        Ok(())
    }

    fn add_op(&mut self, op: Record) -> Result<()> {
        let dialect = op.record("opDialect").and_then(|dialect| dialect.text("name")).context("it has no dialect")?;
        let Some(table) = self.tables.get_mut(dialect) else { return Ok(()) };
        let name = op.text("opName").context("it has no name")?;
        let traits = Vec::from_iter(traits::of(op).iter().map(|known| known.name));
        let outline = format!("{} | {}", traits.join(" "), properties::of(op)?.join("; "));
        let first = table.entry(name.to_owned()).or_insert_with(|| outline.clone());
        ensure!(*first == outline, "{dialect}.{name} is both `{first}` and `{outline}`");
        Ok(())
    }

    /// A file for each dialect, and the Rust expression that embeds them all.
    pub(super) fn files(&self) -> Files {
        let mut files = Files::new();
        let mut index = format!("// {NOTICE}\n&[\n");
        for (dialect, table) in &self.tables {
            files
                .insert(format!("{dialect}.txt"), format!("# {NOTICE}\n# ops | traits | properties\n{}", lines(table)));
            index += &format!("    (\"{dialect}\", include_str!(\"{dialect}.txt\")),\n");
        }
        files.insert("index.rs".to_owned(), index + "]\n");
        files
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ops: usize = self.tables.values().map(Table::len).sum();
        write!(f, "{ops} ops in {} dialects", self.tables.len())
    }
}

/// A line for each distinct outline, in order of the first op that has it.
fn lines(table: &Table) -> String {
    let mut sharers = BTreeMap::<&str, Vec<&str>>::new();
    for (name, outline) in table {
        sharers.entry(outline).or_default().push(name);
    }
    let mut lines: Vec<_> = sharers.iter().map(|(outline, names)| format!("{} | {outline}", names.join(" "))).collect();
    lines.sort();
    lines.iter().map(|line| line.replace("|  |", "| |").trim_end().to_owned() + "\n").collect()
}
