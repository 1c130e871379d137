//! What the `.td` files of a release declare.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Entry, Member, Release, kinds};
use crate::outlines::defaults;
use crate::outlines::properties::{SEGMENTS, declared, native};
use crate::tablegen::{self, Record, traits};

pub(super) fn release(tblgen: &Path, include: &Path) -> Result<Release> {
    let mut release = Release::default();
    let mut files = tablegen::roots(include, &include.join("mlir/Dialect"))?;
    files.push(include.join("mlir/IR/BuiltinOps.td"));
    for file in files {
        let records = tablegen::dump(tblgen, include, &file)?;
        for op in records.instances("Op") {
            release.add_op(op, &file).with_context(|| format!("cannot describe {}", op.name()))?;
        }
        for (class, sigil) in [("AttrDef", '#'), ("TypeDef", '!')] {
            records.instances(class).for_each(|item| _ = release.add_item(item, sigil));
        }
        for attr in records.instances("Attr").filter(|attr| !attr.bit("!anonymous")) {
            release.kinds.entry(attr.name().to_owned()).or_insert_with(|| kinds::of(attr).0);
        }
    }
    Ok(release)
}

impl Release {
    fn add_op(&mut self, op: Record, file: &Path) -> Option<()> {
        let dialect = op.record("opDialect")?;
        let (key, mut members) = ((dialect.text("name")?.to_owned(), op.text("opName")?.to_owned()), Vec::new());
        if self.entries.contains_key(&key) {
            return Some(());
        }
        for (name, attr) in declared(op, "arguments", "Attr") {
            let (kind, info) = kinds::of(attr);
            if let Some(info) = info {
                self.entries.insert((key.0.clone(), format!("%{}", info.text("className")?)), cases(info)?);
            }
            members.push(attribute(name, attr, kind));
        }
        for (_, name, field) in SEGMENTS.into_iter().filter(|(cause, ..)| traits::has(op, cause)) {
            members.push(Member::new(0, name, format!("segments({})", declared(op, field, "TypeConstraint").count())));
        }
        for (index, (name, property)) in declared(op, "arguments", "Property").enumerate() {
            members.push(native_property(index + 1, name, property));
        }
        if op.bit("useCustomPropertiesEncoding") {
            members.push(Member::new(0, "encoding", "native"));
        }
        members.sort();
        self.entries.insert(key, Entry { values: values(op), members, origin: file.display().to_string() });
        Some(())
    }

    /// Adds an attribute or a type, unless it has no name in text.
    fn add_item(&mut self, item: Record, sigil: char) -> Option<()> {
        let key = (item.record("dialect")?.text("name")?.to_owned(), format!("{sigil}{}", item.text("mnemonic")?));
        let entry = item.record("enum").map_or_else(|| Some(parameters(item)), cases)?;
        let members = entry.members.into_iter().map(|member| Member { kind: String::new(), ..member }).collect();
        self.entries.insert(key, Entry { members, ..entry });
        Some(())
    }
}

impl Member {
    pub(super) fn new(position: usize, name: &str, kind: impl Into<String>) -> Self {
        Self { position, name: name.to_owned(), is_optional: false, kind: kind.into(), default: None }
    }
}

fn attribute(name: &str, attr: Record, kind: String) -> Member {
    let (is_optional, expression) = (attr.bit("isOptional"), attr.text("defaultValue"));
    let value = expression.filter(|_| kind != "unit");
    let value = value.and_then(|it| defaults::attribute(attr, it).or_else(|| kinds::plain_default(&kind, it)));
    let default = value.map(|value| format!("{} {value}", if is_optional { "else" } else { "=" }));
    Member { is_optional: is_optional || expression.is_some(), default, ..Member::new(0, name, kind) }
}

fn native_property(position: usize, name: &str, property: Record) -> Member {
    // Before 21, an enum is known only by the code that writes it. The one that there is has 32 bits and defaults to 0.
    let is_old_enum = property.text("storageType") == Some("IntegerOverflowFlags") && property.record("enum").is_none();
    let text = match native(name, property) {
        Some(text) => text[name.len() + 1..].to_owned(),
        None if is_old_enum => "varint(i32) = 0 : i32".to_owned(),
        None if property.is_a("UnitProp") || property.name() == "UnitProp" => "flag = false".to_owned(),
        None => "native".to_owned(),
    };
    let (kind, default) = text.split_once(' ').map_or((&*text, None), |(kind, rest)| (kind, Some(rest.to_owned())));
    Member { default, ..Member::new(position, name, kind) }
}

/// `operand optional? variadic* -> result {regions}`
fn values(op: Record) -> String {
    let list = |field| {
        let describe = |(name, constraint): (&str, Record)| {
            let is_variadic = constraint.is_a("Variadic") || constraint.is_a("VariadicOfVariadic");
            let mark = if constraint.is_a("Optional") { "?" } else { ["", "*"][usize::from(is_variadic)] };
            format!("{}{mark}", if name.is_empty() { "_" } else { name })
        };
        declared(op, field, "TypeConstraint").map(describe).collect::<Vec<_>>()
    };
    let regions = Some(op.dag("regions").count()).filter(|&count| count > 0).map(|count| format!("{{{count}}}"));
    [list("arguments"), vec!["->".to_owned()], list("results"), Vec::from_iter(regions)].concat().join(" ")
}

/// The cases of an enum, each with its value for a kind.
fn cases(info: Record) -> Option<Entry> {
    let case = |case: Record| Some(case_of(case.text("str")?, case.int("value")?));
    let mut members: Vec<_> = info.list("enumerants").filter_map(case).collect();
    members.sort();
    Some(Entry { members, origin: info.text("className")?.to_owned(), ..Entry::default() })
}

pub(super) fn case_of(spelling: &str, value: i64) -> Member {
    Member { is_optional: true, ..Member::new(0, &spelling.replace([' ', ';', '|'], "_"), value.to_string()) }
}

/// The parameters that an attribute or a type spells by name, as far as its format tells.
fn parameters(item: Record) -> Entry {
    let is_named = item.text("assemblyFormat").is_some_and(|format| format.contains("struct("));
    let records: Vec<_> = item.dag("parameters").collect();
    let parameter = |name: &str| {
        let record = records.iter().find(|(known, _)| *known == name).map(|(_, record)| record);
        let is_optional = record.is_some_and(|it| it.bit("isOptional") || it.text("defaultValue").is_some());
        Member { is_optional, ..Member::new(0, name, "") }
    };
    let mut members: Vec<_> =
        item.arguments("parameters").filter(|_| is_named).map(|(name, _)| parameter(name)).collect();
    members.sort();
    Entry { members, ..Entry::default() }
}
