//! TableGen records, as `llvm-tblgen --dump-json` gives them. This serves mirlo's own tools, and is no part of the API.
//!
//! A field that is absent, unset or of another type reads as `None`, `false` or an empty list, because which fields
//! a record has depends on its classes. References may form cycles, so whatever follows them has a bound.

pub mod cpp;
pub mod traits;

use serde_json::Value;

use crate::{Error, limits};

/// Every record of one `.td` file and of those that it includes.
pub struct Records(Value);

impl Records {
    /// Reads a dump.
    pub fn parse(json: &[u8]) -> Result<Self, Error> {
        const ADVICE: &str = "the input must be what 'llvm-tblgen --dump-json' prints";
        let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json);
        let dump: Value = serde_json::from_slice(json).map_err(|error| {
            let (line, column, text) = (error.line(), error.column(), error.to_string());
            let cause = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text);
            let line_and_column = line.try_into().ok().zip(column.max(1).try_into().ok());
            Error { message: format!("this is not JSON ({cause}): {ADVICE}"), line_and_column }
        })?;
        match dump["!tablegen_json_version"].as_i64() {
            Some(1) => Ok(Self(dump)),
            Some(version) => Err(Error::new(format_args!("this dump has version {version}, and only 1 is known"))),
            None => Err(Error::new(format_args!("this JSON has no '!tablegen_json_version': {ADVICE}"))),
        }
    }

    /// The records that derive from `class`.
    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        items(&self.0["!instanceof"][class]).filter_map(|name| self.named(name))
    }

    fn named<'a>(&'a self, name: &'a Value) -> Option<Record<'a>> {
        let name = name.as_str()?;
        Some(Record { records: self, name, fields: self.0.get(name)? })
    }
}

impl From<Value> for Records {
    fn from(dump: Value) -> Self {
        Self(dump)
    }
}

/// One `def`, with the means to follow its references.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    name: &'a str,
    fields: &'a Value,
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.fields, other.fields)
    }
}

/// What stands before a `$name` in a `dag`.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Record(Record<'a>),
    /// A string. Anything else is an empty one.
    Text(&'a str),
}

impl<'a> Record<'a> {
    /// The set that this record belongs to.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// The name of the `def`.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Whether the record derives from `class`.
    pub fn is_a(self, class: &str) -> bool {
        self.texts("!superclasses").any(|name| name == class)
    }

    /// A `string` or `code` field, trimmed. An empty one is `None`, as it is to MLIR's generators.
    pub fn text(self, field: &str) -> Option<&'a str> {
        self.verbatim(field).map(str::trim).filter(|text| !text.is_empty())
    }

    /// A `string` field in which spaces count.
    pub fn verbatim(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str()
    }

    /// A `list<string>` field.
    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        items(&self.fields[field]).filter_map(Value::as_str)
    }

    /// An `int` or `bit` field.
    pub fn int(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    /// Whether a `bit` field is set.
    pub fn bit(self, field: &str) -> bool {
        self.int(field) == Some(1) || self.fields[field] == true
    }

    /// The record that a field refers to.
    pub fn record(self, field: &str) -> Option<Self> {
        self.records.named(&self.fields[field]["def"])
    }

    /// The records of a `list` field.
    pub fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).filter_map(move |item| self.records.named(&item["def"]))
    }

    /// All arguments of a `dag` field, each after its `$name`, which may be empty.
    pub fn arguments(self, field: &str) -> impl Iterator<Item = (&'a str, Argument<'a>)> + use<'a> {
        items(&self.fields[field]["args"]).map(move |pair| {
            let text = Argument::Text(pair[0].as_str().unwrap_or_default());
            (pair[1].as_str().unwrap_or_default(), self.records.named(&pair[0]["def"]).map_or(text, Argument::Record))
        })
    }

    /// Those of them that are records.
    pub fn dag(self, field: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        self.arguments(field).filter_map(|(name, argument)| match argument {
            Argument::Record(record) => Some((name, record)),
            Argument::Text(_) => None,
        })
    }

    /// This record, then the one that its `field` refers to, and so on.
    pub fn chain(self, field: &'static str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |record| record.record(field)).take(limits::NESTING)
    }

    /// Whether this is an enum. The class has had two names.
    pub fn is_enum(self) -> bool {
        self.is_a("EnumInfo") || self.is_a("EnumAttrInfo")
    }

    /// The constraint of an op's argument or result, looking through `Arg<..>` and `Res<..>`.
    pub fn constraint(self) -> Self {
        self.record("constraint").unwrap_or(self)
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
