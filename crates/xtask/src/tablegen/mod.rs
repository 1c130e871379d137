//! TableGen records, as `llvm-tblgen --dump-json` gives them.
//!
//! A field that is absent, unset or of another type reads as `None`, `false` or an empty list, because which fields
//! a record has depends on its classes.

mod sources;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

pub(crate) use self::sources::roots;
use crate::tool;

/// Every record of one `.td` file and of those that it includes.
pub(crate) struct Records(Value);

impl Records {
    /// Has the program `tblgen` evaluate `file`.
    pub(crate) fn dump(tblgen: &Path, include: &Path, file: &Path) -> Result<Self> {
        let mut command = Command::new(tblgen);
        command.arg("--dump-json").arg(file);
        for folder in sources::search_path(include, file) {
            command.arg("-I").arg(folder);
        }
        let json = tool::output(&mut command)?;
        Ok(Self(serde_json::from_str(&json).with_context(|| format!("the dump of {} is not JSON", file.display()))?))
    }

    /// The records that derive from `class`.
    pub(crate) fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        items(&self.0["!instanceof"][class]).filter_map(|name| self.named(name))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { records: self, fields: self.0.get(name.as_str()?)? })
    }
}

impl From<Value> for Records {
    fn from(dump: Value) -> Self {
        Self(dump)
    }
}

/// One `def`, with the means to follow its references.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    fields: &'a Value,
}

impl<'a> Record<'a> {
    /// The set that this record belongs to.
    pub(crate) fn records(self) -> &'a Records {
        self.records
    }

    /// The name of the `def`.
    pub(crate) fn name(self) -> &'a str {
        self.text("!name").unwrap_or_default()
    }

    /// Whether the record derives from `class`.
    pub(crate) fn is_a(self, class: &str) -> bool {
        items(&self.fields["!superclasses"]).any(|name| name == class)
    }

    /// A `string` or `code` field, trimmed. An empty one is `None`, as it is to MLIR's generators.
    pub(crate) fn text(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str().map(str::trim).filter(|text| !text.is_empty())
    }

    /// An `int` or `bit` field.
    pub(crate) fn int(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    /// Whether a `bit` field is set.
    pub(crate) fn bit(self, field: &str) -> bool {
        self.int(field) == Some(1)
    }

    /// The record that a field refers to.
    pub(crate) fn record(self, field: &str) -> Option<Self> {
        self.records.named(&self.fields[field]["def"])
    }

    /// The records of a `list` field.
    pub(crate) fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).filter_map(move |item| self.records.named(&item["def"]))
    }

    /// The records of a `dag` field, each after its `$name`, which may be empty.
    pub(crate) fn dag(self, field: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        items(&self.fields[field]["args"])
            .filter_map(move |pair| Some((pair[1].as_str().unwrap_or_default(), self.records.named(&pair[0]["def"])?)))
    }

    /// This record, then the one that its `field` refers to, and so on.
    pub(crate) fn chain(self, field: &'static str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |record| record.record(field))
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
