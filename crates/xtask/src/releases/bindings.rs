//! What the generated Python bindings of a release tell, for those whose `.td` files are in no package.
//!
//! They show the operands and attributes of ops, and the cases of enums. All else is taken to be as it was before.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::records::case_of;
use super::{Entry, Member, Release};

/// The attributes that hand-written code stores after the others.
const STORED_LAST: [(&str, &str); 2] = [("builtin.module", "dlti"), ("func.func", "dlti")];

pub(super) fn release(before: &Release, folder: &Path) -> Result<Release> {
    let (mut release, mut seen) = (before.clone(), BTreeSet::new());
    let is_upstream = |dialect: &str| before.entries.keys().any(|(known, _)| known == dialect);
    for (_, text) in files(folder, "_ops_gen.py")? {
        for class in text.split("\nclass ").filter(|class| class.contains("(_ods_ir.OpView):")) {
            let name = between(class, "OPERATION_NAME = \"", "\"").context("a class has no name")?;
            let Some((dialect, op)) = name.split_once('.').filter(|(dialect, _)| is_upstream(dialect)) else {
                continue;
            };
            let key = (dialect.to_owned(), op.to_owned());
            release.entries.insert(key.clone(), describe(before, name, class, before.entries.get(&key)));
            seen.insert(key);
        }
    }
    remove_unseen(&mut release, &seen);
    for (dialect, text) in files(folder, "_enum_gen.py")? {
        for (name, members) in text.split("\nclass ").skip(1).filter_map(cases) {
            for ((_, key), entry) in release.entries.iter_mut().filter(|((owner, _), _)| *owner == dialect) {
                if entry.origin == name {
                    let kind = |member: &Member| if key.starts_with('%') { member.kind.clone() } else { String::new() };
                    entry.members = members.iter().map(|it| Member { kind: kind(it), ..it.clone() }).collect();
                }
            }
        }
    }
    Ok(release)
}

/// The files whose names end in `suffix`, each with the rest of its name.
fn files(folder: &Path, suffix: &str) -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(suffix) {
            files.insert(stem.trim_start_matches('_').to_owned(), fs::read_to_string(entry.path())?);
        }
    }
    Ok(files)
}

/// Not every `.td` file has bindings. An op is gone if most of the others of its file are there.
fn remove_unseen(release: &mut Release, seen: &BTreeSet<(String, String)>) {
    let mut balance = BTreeMap::<(String, String), i32>::new();
    let is_op = |entry: &Entry| !entry.values.is_empty();
    for (key, entry) in release.entries.iter().filter(|(_, entry)| is_op(entry)) {
        *balance.entry((key.0.clone(), entry.origin.clone())).or_default() += if seen.contains(key) { 1 } else { -1 };
    }
    release.entries.retain(|key, entry| {
        !is_op(entry) || seen.contains(key) || balance[&(key.0.clone(), entry.origin.clone())] <= 0
    });
}

fn describe(before: &Release, op: &str, class: &str, old: Option<&Entry>) -> Entry {
    let old = old.cloned().unwrap_or_default();
    let constructor = between(class, "def __init__(", "super().__init__");
    let mut members: Vec<_> = old.members.iter().filter(|member| member.position > 0).cloned().collect();
    members.retain(|member| !STORED_LAST.contains(&(op, &member.name)));
    for getter in class.split("@builtins.property").skip(1).filter_map(|getter| getter.split("\n\n").next()) {
        let unit = between(getter, "return \"", "\" in self.operation.attributes");
        let Some(name) = unit.or_else(|| between(getter, "return self.operation.attributes[\"", "\"]")) else {
            continue;
        };
        let known = old.members.iter().find(|member| member.name == name);
        let setter = constructor.and_then(|code| code.split_once(&format!("attributes[\"{name}\"] = ")));
        let constraint = setter.and_then(|(_, code)| between(code, ".contains('", "'")?.rsplit('.').next());
        let kind = unit.map(|_| "unit").or_else(|| before.kinds.get(constraint?).map(String::as_str));
        let kind = kind.filter(|&kind| kind != "any").or(known.map(|known| &*known.kind)).unwrap_or("any");
        let may_be_absent = unit.is_some() || getter.contains("return None");
        let is_optional = setter.map_or(known.is_some_and(|it| it.is_optional), |(code, _)| code.ends_with(": "));
        let default = match known {
            Some(known) => known.default.clone().filter(|_| known.kind == kind && is_optional),
            None => usual_default(before, name, kind).filter(|_| is_optional && !may_be_absent),
        };
        let member = Member::new(usize::from(STORED_LAST.contains(&(op, name))), name, kind);
        members.push(Member { is_optional: is_optional || may_be_absent, default, ..member });
    }
    for (constant, name) in [("OPERAND", "operandSegmentSizes"), ("RESULT", "resultSegmentSizes")] {
        if let Some(list) = between(class, &format!("_ODS_{constant}_SEGMENTS = ["), "]") {
            members.push(Member::new(0, name, format!("segments({})", list.matches(',').count())));
        }
    }
    members.sort();
    Entry { values: values(class, &old.values), members, origin: old.origin }
}

/// The bindings tell that there is a default, but not which. It is taken to be the one that all other ops agree on.
fn usual_default(before: &Release, name: &str, kind: &str) -> Option<String> {
    let members = before.entries.values().flat_map(|entry| &entry.members);
    let members = members.filter(|member| member.name == name && member.kind == kind);
    let defaults: BTreeSet<_> = members.filter_map(|member| member.default.as_ref()).collect();
    defaults.first().filter(|_| defaults.len() == 1).map(|&default| default.clone())
}

/// As the `.td` files would give them. What differs from `old` only in names stays as it was.
fn values(class: &str, old: &str) -> String {
    let list = |field: &str| {
        let getters = class.split("@builtins.property").skip(1).filter_map(|getter| getter.split("\n\n").next());
        let describe = |getter: &str| {
            let (name, result) = (between(getter, "def ", "(")?, between(getter, "->", ":\n")?.trim());
            let mark =
                if result.starts_with("_Optional") { "?" } else { ["", "*"][usize::from(result.contains("List"))] };
            Some(format!("{}{mark}", name.trim_end_matches('_')))
        };
        getters.filter(|getter| getter.contains(field)).filter_map(describe).collect::<Vec<_>>()
    };
    let regions = between(class, "_ODS_REGIONS = (", ")").and_then(|pair| pair.split_once(", "));
    let regions = regions.and_then(|(fixed, alone)| Some(fixed.parse::<u32>().ok()? + u32::from(alone == "False")));
    let regions = regions.filter(|&count| count > 0).map(|count| format!("{{{count}}}"));
    let (operands, results) = (list("self.operation.operands"), list("self.operation.results"));
    let new = [operands, vec!["->".to_owned()], results, Vec::from_iter(regions)].concat().join(" ");
    // Values without a name have no getter.
    let shape = |values: &str| {
        let words = values.split(' ').filter(|word| !matches!(*word, "_" | "_?" | "_*"));
        Vec::from_iter(
            words.map(|word| word.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_').to_owned()),
        )
    };
    if !old.is_empty() && shape(old) == shape(&new) { old.to_owned() } else { new }
}

/// The name and the cases of the class of an enum.
fn cases(class: &str) -> Option<(&str, Vec<Member>)> {
    let name = class.split_once('(')?.0;
    let case = |line: &str| {
        let (symbol, value) = line.strip_prefix("    ")?.split_once(" = ")?;
        let code = class.split_once(&format!("if self is {name}.{symbol}:"))?.1;
        Some(case_of(between(code, "return \"", "\"")?, value.parse().ok()?))
    };
    let mut members: Vec<_> = class.lines().filter_map(case).collect();
    members.sort();
    Some((name, members))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
