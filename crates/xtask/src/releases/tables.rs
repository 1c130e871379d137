//! Merges what the releases declare, and lays the differences out as files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use super::{Entry, Member, OWN, Release};
use crate::derived::Files;

const NOTICE: &str = "Derived by `cargo xtask releases`; do not edit.";

/// A file for each dialect, and the Rust expression that embeds them all.
pub(super) fn files(releases: &BTreeMap<u32, Release>) -> Files {
    let all: Vec<u32> = releases.keys().copied().collect();
    let keys: BTreeSet<_> = releases.values().flat_map(|release| release.entries.keys()).collect();
    let mut dialects = BTreeMap::<&str, BTreeMap<String, Vec<&str>>>::new();
    for key @ (dialect, name) in keys {
        let entries = releases.iter().filter_map(|(&number, release)| Some((number, release.entries.get(key)?)));
        let entries: BTreeMap<_, _> = entries.collect();
        let lines = dialects.entry(dialect).or_default();
        if let Some(columns) = columns(name, &entries, &all) {
            lines.entry(columns).or_default().push(name);
        }
    }

    let (mut files, mut index) = (Files::new(), format!("// {NOTICE}\n&[\n"));
    for (dialect, lines) in dialects {
        let lines: BTreeSet<_> = lines.iter().map(|(rest, names)| format!("{} | {rest}", names.join(" "))).collect();
        let lines: String = lines.iter().map(|line| line.replace("|  |", "| |").trim_end().to_owned() + "\n").collect();
        files.insert(format!("{dialect}.txt"), format!("// {NOTICE}\n{lines}"));
        index += &format!("    (\"{dialect}\", include_str!(\"{dialect}.txt\")),\n");
    }
    files.insert("index.rs".to_owned(), index + "]\n");
    files
}

/// What there is to say of one op, attribute, type or enum, if anything.
fn columns(name: &str, entries: &BTreeMap<u32, &Entry>, all: &[u32]) -> Option<String> {
    let present: Vec<u32> = entries.keys().copied().collect();
    let first = entries.values().next()?;
    let has_same_values = entries.values().all(|entry| shape(&entry.values) == shape(&first.values))
        && entries.values().all(|entry| !is_reordered(&entry.values, &first.values));
    let is_same = has_same_values && entries.values().all(|entry| entry.members == first.members);
    let has_enum = first.members.iter().any(|member| member.kind.contains('%'));
    let is_op = !first.values.is_empty();
    let releases = ranges(&present, all);
    if is_same && (!is_op || present.contains(&OWN) && !has_enum) {
        // An attribute or a type has no other record in mirlo, so it is always listed.
        return (present != all || name.starts_with(['#', '!'])).then_some(releases);
    }

    let mut values = BTreeMap::<&str, Vec<u32>>::new();
    let mut members = BTreeMap::<&Member, Vec<u32>>::new();
    for (&number, entry) in entries {
        values.entry(&entry.values).or_default().push(number);
        entry.members.iter().for_each(|member| members.entry(member).or_default().push(number));
    }
    let limited = |text: &dyn Display, numbers: &[u32]| match numbers == present {
        true => text.to_string(),
        false => format!("@{} {text}", ranges(numbers, &present)),
    };
    let values = values.iter().filter(|_| !has_same_values).map(|(text, numbers)| (numbers, limited(text, numbers)));
    let values: Vec<_> = BTreeMap::from_iter(values).into_values().collect();
    let members: Vec<_> = members.iter().map(|(member, numbers)| limited(member, numbers)).collect();
    Some(format!("{releases} | {} | {}", values.join("; "), members.join("; ")))
}

fn shape(values: &str) -> Vec<&str> {
    values.split(' ').map(|word| word.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_')).collect()
}

/// Whether an operand of one name stands in two places.
fn is_reordered(a: &str, b: &str) -> bool {
    let operands = |values: &'_ str| Vec::from_iter(values.split(' ').take_while(|&it| it != "->").map(str::to_owned));
    let (a, b) = (operands(a), operands(b));
    a.iter().zip(&b).any(|(left, right)| left != right && !left.starts_with('_') && b.contains(left))
}

/// `16-19,22`. Numbers that are neighbours in `all` make a run.
fn ranges(numbers: &[u32], all: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| !all.iter().any(|between| a < between && between < b));
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    runs.map(run).collect::<Vec<_>>().join(",")
}

impl Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.is_optional { "?" } else { "" })?;
        if !self.kind.is_empty() {
            write!(f, ":{}", self.kind)?;
        }
        self.default.iter().try_for_each(|default| write!(f, " {default}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(ops: &[(&str, &str, &[Member])]) -> Release {
        let entry = |&(name, values, members): &(&str, &str, &[Member])| {
            let entry = Entry { values: values.to_owned(), members: members.to_vec(), ..Entry::default() };
            (("toy".to_owned(), name.to_owned()), entry)
        };
        Release { entries: ops.iter().map(entry).collect(), ..Release::default() }
    }

    #[test]
    fn only_differences_are_listed() {
        let (size, hint) =
            (Member::new(0, "size", "i64"), Member { is_optional: true, ..Member::new(0, "hint", "unit") });
        let old =
            release(&[("same", "a -> b", &[]), ("gone", "->", &[]), ("grown", "a ->", std::slice::from_ref(&size))]);
        let new = release(&[("same", "x -> b", &[]), ("new", "->", &[]), ("grown", "a b* ->", &[hint, size])]);
        let files = files(&BTreeMap::from([(17, old.clone()), (19, old), (22, new)]));
        let lines: Vec<_> = files["toy.txt"].lines().skip(1).collect();
        let grown = "grown | 17-22 | @17-19 a ->; @22 a b* -> | @22 hint?:unit; size:i64";
        assert_eq!(lines, ["gone | 17-19 | |", grown, "new | 22"]);
    }
}
