//! Enums. One set of cases may be declared twice: as an attribute of the dialect, and as a plain integer.

use std::collections::HashSet;

use crate::dialect::{members, name_of, owner};
use crate::importer::{Importer, Losses, Section, is_word, quoted, wrapped};
use crate::records::Record;
use crate::records::cpp::plain;
use crate::rules::Rule;
use crate::{OmissionKind, format, limits};

impl<'a> Importer<'a> {
    /// Declares the enums in the dialect's namespace that no attribute of it holds, whether or not they are used.
    pub(crate) fn plain_enums(&mut self) {
        let held = members(self.dialect, "EnumAttr").filter_map(|attr| attr.record("enum"));
        let held: HashSet<_> = held.map(Record::name).collect();
        let (dialect, namespace) = (self.dialect, |record: Record| record.text("cppNamespace").map(plain));
        let all = ["EnumInfo", "EnumAttrInfo"].into_iter().flat_map(|class| dialect.records().instances(class));
        for info in all.filter(|&info| !held.contains(info.name()) && namespace(info) == namespace(dialect)) {
            self.plain_enum(info);
        }
    }

    /// The rule for `info` as an integer. It is declared when it is first asked for.
    pub(crate) fn plain_enum(&mut self, info: Record<'a>) -> Option<Rule> {
        if !self.declared.contains_key(info.name()) {
            let mut losses = Losses::of(info.text("className").unwrap_or(info.name()));
            let rule = self.enumeration(info, &format!("i{}", width(info)), losses.clone()).map_err(|cause| {
                losses.add(OmissionKind::Constraint, format_args!("its cases: {cause}"));
                self.write_comment(Section::Enums, losses);
            });
            self.declared.insert(info.name(), rule.ok());
        }
        self.declared[info.name()].clone()
    }

    /// Declares the `EnumAttr` `attr` as an enum, if its format is one that those have.
    pub(crate) fn enum_attr(&mut self, attr: Record<'a>, mnemonic: &str, losses: &Losses) -> Option<Rule> {
        let info = attr.record("enum")?;
        let form = match format::tokens(attr.text("assemblyFormat")?).ok()?[..] {
            ["`<`", "$value", "`>`"] | ["``", "`<`", "$value", "`>`"] => format!("#{mnemonic}"),
            ["$value"] => format!("#{mnemonic} spaced"),
            _ => return None,
        };
        self.enumeration(info, &form, losses.clone()).ok()
    }

    /// The rule for another dialect's `EnumAttr`, if mirlo has that as an enum.
    pub(crate) fn foreign_enum(&mut self, attr: Record<'a>) -> Option<Rule> {
        let (dialect, mnemonic) = (name_of(owner(attr)?), attr.text("mnemonic")?);
        let mut enums = (self.known)(dialect)?.enums.iter();
        let name = &enums.find(|it| it.dialect == dialect && it.mnemonic.as_deref() == Some(mnemonic))?.name;
        let line = format!("use {dialect}.{name}");
        (self.reserve(name) && self.declare(&line).is_ok()).then(|| {
            self.write_line(Section::Head, &format!("\n{line}"));
            Rule::word(name)
        })
    }

    fn enumeration(&mut self, info: Record<'a>, form: &str, mut losses: Losses) -> Result<Rule, String> {
        limits::check(info.list("enumerants").count(), limits::DECLARATIONS, "cases")?;
        let (mut cases, mut values, mut has_groups) = (Vec::new(), HashSet::new(), false);
        for case in info.list("enumerants") {
            let (text, value) = (case.verbatim("str").unwrap_or_default(), case.int("value").unwrap_or(-1));
            let spelled = spelling(text).ok_or("one has a quote or a control character in it")?;
            has_groups |= value.count_ones() > 1;
            if values.insert(value) {
                cases.push(format!("{spelled}={value}"));
            } else {
                losses.add(OmissionKind::Syntax, format_args!("{spelled}, a second name for the case {value}"));
            }
        }
        let class = info.text("className").unwrap_or(info.name());
        let is_second_form = !form.starts_with('#') && self.ast.enums.iter().any(|known| known.name == class);
        let name = self.fresh_name(&format!("{}{class}", if is_second_form { "Plain" } else { "" }));
        let head = match separator(info) {
            None => format!("enum {name} as {form} {{"),
            Some("|") => format!("flags {name} as {form} {{"),
            Some(other) => format!("flags {name} as {form} joined {} {{", quoted(other).unwrap_or_default()),
        };
        if has_groups && separator(info).is_some() && !info.bit("printBitEnumPrimaryGroups") {
            losses.add(OmissionKind::Syntax, "a group of flags is written without its members");
        }
        let text = wrapped(&head, cases.iter().map(String::as_str).chain(["}"]), 2);
        self.declare(&text)?;
        self.write(Section::Enums, Some(info), &text, losses);
        Ok(Rule::word(name))
    }
}

/// How a definition writes the case `text`.
pub(crate) fn spelling(text: &str) -> Option<String> {
    if is_word(text) { Some(text.to_owned()) } else { quoted(text) }
}

/// What stands between flags. An enum of single cases has none.
pub(crate) fn separator<'a>(info: Record<'a>) -> Option<&'a str> {
    info.verbatim("separator")
}

/// Whether C++'s `<<` spells the enum as a format does a plain one. That has several flags in quotes.
pub(crate) fn streams_as_declared(info: Record) -> bool {
    separator(info).is_none() || info.int("printBitEnumQuoted").map_or(info.is_a("BitEnumAttr"), |bit| bit == 1)
}

pub(crate) fn width(info: Record) -> i64 {
    info.int("bitwidth").or_else(|| info.record("valueType")?.int("bitwidth")).unwrap_or(32)
}
