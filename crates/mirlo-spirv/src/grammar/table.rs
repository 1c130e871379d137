//! Reads the tables in `grammar/`, which `cargo xtask spirv` derives. A line that starts with `#` is a comment.
//!
//! `instructions.txt` has `NUMBER NAME [= | %] OPERAND...`, where `=` stands for a result with a type and `%` for one
//! without. The core comes first, and `[IMPORT]` starts an extended set.
//!
//! `enums.txt` starts an enum with `[NAME MNEMONIC [mask]]`. A case is `VALUE [+]NAME,ALIAS... OPERAND...`, where `+`
//! marks one that upstream lacks.
//!
//! An operand is `[PROPERTY[/PARAMETERS]:]KIND[? | *]`. A kind is a word in [`operand`], an enum, or `%` and an enum.
//!
//! `generators.txt` has `NUMBER NAME`.

use std::sync::OnceLock;

use super::enums::Enum;
use super::{Case, Count, Definition, EnumKind, Kind, Operand, Results, Role, Set, Table};

const SOUND: &str = "the derived tables are sound";

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

fn heading(row: &str) -> Option<&str> {
    row.strip_prefix('[')?.strip_suffix(']')
}

pub(super) fn instructions() -> Table {
    let mut table = Table { definitions: Vec::new(), core: Vec::new(), sets: Vec::new(), extended: Default::default() };
    for row in rows(include_str!("../../grammar/instructions.txt")) {
        if let Some(import) = heading(row) {
            table.sets.push(Set(import));
            continue;
        }
        let mut words = row.split(' ').peekable();
        let number: u16 = words.next().and_then(|number| number.parse().ok()).expect(SOUND);
        let (name, set, index) = (words.next().expect(SOUND), table.sets.last().copied(), table.definitions.len());
        let results = match words.next_if(|word| ["=", "%"].contains(word)) {
            Some("=") => Results::Typed,
            Some(_) => Results::Untyped,
            None => Results::None,
        };
        if let Some(set) = set {
            table.extended.insert((set, number.into()), index);
        } else {
            table.core.resize(table.core.len().max(usize::from(number) + 1), u16::MAX);
            table.core[usize::from(number)] = index as u16;
        }
        let operands = words.map(|word| operand(word, EnumKind::named)).collect();
        let (role, specified_name) = (Role::of(name, set, results), OnceLock::new());
        table.definitions.push(Definition { name, number, set, results, operands, role, index, specified_name });
    }
    table
}

/// The enums, sorted by name.
pub(super) fn enums() -> Vec<Enum> {
    let rows = || rows(include_str!("../../grammar/enums.txt"));
    let names: Vec<&str> = rows().filter_map(|row| heading(row)?.split(' ').next()).collect();
    let named = |name: &str| EnumKind(names.binary_search(&name).expect(SOUND) as u8);
    let mut enums = Vec::new();
    for row in rows() {
        let mut words = heading(row).unwrap_or(row).split(' ');
        let (first, second) = words.next().zip(words.next()).expect(SOUND);
        if heading(row).is_some() {
            let is_mask = words.next().is_some();
            enums.push(Enum { name: first, mnemonic: second, is_mask, cases: Vec::new(), has_parameters: false });
            continue;
        }
        let (names, is_upstreams) = second.strip_prefix('+').map_or((second, true), |names| (names, false));
        let parameters: Vec<Operand> = words.map(|word| operand(word, named)).collect();
        let owner = enums.last_mut().expect(SOUND);
        owner.has_parameters |= !parameters.is_empty();
        owner.cases.push(Case { value: first.parse().expect(SOUND), names, is_upstreams, parameters });
    }
    enums
}

fn operand(word: &'static str, named: impl Fn(&str) -> EnumKind) -> Operand {
    let (names, kind) = word.split_once(':').map_or((None, word), |(names, kind)| (Some(names), kind));
    let mut names = names.into_iter().flat_map(|names| names.split('/'));
    let (kind, count) = match kind.split_at(kind.len() - 1) {
        (kind, "?") => (kind, Count::Optional),
        (kind, "*") => (kind, Count::Any),
        _ => (kind, Count::One),
    };
    let kind = match kind {
        "id" => Kind::Id,
        "label" => Kind::Label,
        "integer" => Kind::Integer,
        "float" => Kind::Float,
        "string" => Kind::String,
        "opcode" => Kind::Opcode,
        _ => kind.strip_prefix('%').map_or_else(|| Kind::Enum(named(kind)), |kind| Kind::EnumId(named(kind))),
    };
    Operand { kind, count, property: names.next(), parameters: names.next() }
}

/// The vendor and the name of the tool with this number.
pub(crate) fn generator(number: u16) -> Option<&'static str> {
    let mut tools = rows(include_str!("../../grammar/generators.txt")).filter_map(|row| row.split_once(' '));
    tools.find(|(own, _)| own.parse() == Ok(number)).map(|(_, name)| name)
}
