//! The table of enums: the grammar's cases, each under upstream's name if it has one.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;
use serde_json::Value;

use super::{items, kind, text};
use crate::tablegen::Records;

/// Enums that upstream has where the grammar has integers or strings.
const UPSTREAMS_OWN: [&str; 5] =
    ["ImageDepthInfo", "ImageArrayedInfo", "ImageSamplingInfo", "ImageSamplerUseInfo", "Extension"];

#[derive(Default)]
struct Enum {
    mnemonic: String,
    is_mask: bool,
    cases: BTreeMap<u64, Case>,
}

#[derive(Default)]
struct Case {
    /// The first is printed.
    names: Vec<String>,
    is_upstreams: bool,
    parameters: String,
}

pub(super) fn table(kinds: &[Value], upstream: &Records) -> Result<String> {
    let mut enums = BTreeMap::<&str, Enum>::new();
    for name in UPSTREAMS_OWN {
        enums.entry(name).or_default();
    }
    for given in kinds.iter().filter(|kind| text(kind, "category").ends_with("Enum")) {
        let known = enums.entry(text(given, "kind")).or_default();
        ensure!(known.cases.is_empty(), "two enums are called {}", given["kind"]);
        (known.mnemonic, known.is_mask) = (text(given, "kind").to_snake_case(), given["category"] == "BitEnum");
        for case in items(&given["enumerants"]) {
            known.cases.insert(value(&case["value"])?, Case::of(text(given, "kind"), case)?);
        }
    }
    for attr in upstream.instances("EnumAttr") {
        let Some((theirs, name)) = attr.record("enum").and_then(|info| Some((info, info.text("className")?))) else {
            continue;
        };
        let Some(known) = enums.get_mut(name.strip_suffix("KHR").unwrap_or(name)) else { continue };
        known.mnemonic = attr.text("mnemonic").context("an enum has no mnemonic")?.to_owned();
        for case in theirs.list("enumerants") {
            let (name, value) = case.text("str").zip(case.int("value")).context("a case has no name or value")?;
            let own = known.cases.entry(value.try_into()?).or_default();
            own.names.retain(|other| other != name);
            own.names.insert(0, name.to_owned());
            own.is_upstreams = true;
        }
    }

    let mut table = String::new();
    for (name, known) in enums {
        writeln!(table, "[{name} {}{}]", known.mnemonic, if known.is_mask { " mask" } else { "" })?;
        // A case of several bits is spelled as those.
        for (value, case) in known.cases.iter().filter(|(value, _)| !known.is_mask || value.count_ones() <= 1) {
            let mark = if case.is_upstreams { "" } else { "+" };
            writeln!(table, "{value} {mark}{}{}", case.names.join(","), case.parameters)?;
        }
    }
    Ok(table)
}

impl Case {
    fn of(owner: &str, case: &Value) -> Result<Self> {
        let names = std::iter::once(&case["enumerant"]).chain(items(&case["aliases"]));
        let mut parameters = String::new();
        for parameter in items(&case["parameters"]) {
            write!(parameters, " {}{}", kind(parameter)?, text(parameter, "quantifier"))?;
        }
        // A name has to be a keyword, so `2D` becomes `Dim2D`.
        let keyword =
            |name: &str| if name.starts_with(char::is_numeric) { format!("{owner}{name}") } else { name.into() };
        Ok(Self { names: names.filter_map(Value::as_str).map(keyword).collect(), is_upstreams: false, parameters })
    }
}

/// A number, or a string of a decimal or a hexadecimal one.
fn value(given: &Value) -> Result<u64> {
    let parse =
        |text: &str| text.strip_prefix("0x").map_or(text.parse(), |digits| u64::from_str_radix(digits, 16)).ok();
    given.as_u64().or_else(|| parse(given.as_str()?)).with_context(|| format!("{given} is no value of a case"))
}
