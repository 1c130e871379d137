//! Bringing an op's attributes into the form that the tables give for the target.

use mirlo_bytecode::internal::{Member, OpHistory, Releases};
use mirlo_core::{Attr, AttrRef, Dictionary, Ir, NamedAttr, Payload};

use crate::{Journey, values};

/// The properties and the discardable attributes that the op `name` has in the target, or the reason why it has none.
pub(crate) fn attributes(
    ir: &mut Ir,
    journey: Journey<'_>,
    name: &[u8],
    all: Dictionary,
) -> Result<(Dictionary, Dictionary), String> {
    let (changes, own) = (journey.history.op(name), ir.op_name(name));
    match changes {
        Some(op) if op.entry.releases.contains(journey.release) => {}
        Some(_) => return Err("there is no such op there".into()),
        None if ir.at(own).definition().is_some() => {}
        None => return Err("no release that mirlo knows has such an op".into()),
    }
    let changes = changes.filter(|op| op.entry.members.is_some());
    let (mut properties, mut others) = (Vec::new(), Vec::new());
    for entry in ir.at(all).entries().to_vec() {
        let key = ir.at(entry.name).to_string();
        let Some(op) = changes else {
            let is_property = ir.at(own).definition().is_some_and(|known| known.property(&key).is_some());
            if is_property { &mut properties } else { &mut others }.push(entry);
            continue;
        };
        match op.members(key.as_bytes(), journey.target()).next() {
            Some(member) if member.storage().is_none() => others.push(entry),
            Some(member) => {
                let other_form = || format!("there its '{key}' has another form than {}", ir.at(entry.value));
                let (reason, value) = (other_form(), entry.value);
                properties.push(NamedAttr { value: converted(ir, op, journey, member, value).ok_or(reason)?, ..entry });
            }
            None if !was_inherent(op, journey, &key) => others.push(entry),
            None if op.is_default(ir, entry) => {}
            None => return Err(format!("there it has no '{key}', which is {} here", ir.at(entry.value))),
        }
    }

    let is_missing = |member: &&Member| {
        let is_required = !member.is_optional && !member.is_native();
        is_required && properties.iter().chain(&others).all(|entry| ir.at(entry.name) != member.name)
    };
    if let Some(member) = changes.and_then(|op| op.entry.members_in(journey.target()).find(is_missing)) {
        return Err(format!("there it needs '{}'", member.name));
    }
    let mut dictionary = |entries: &[NamedAttr]| ir.dictionary(entries).map_err(|error| error.to_string());
    Ok((dictionary(&properties)?, dictionary(&others)?))
}

/// Whether an attribute of this name is part of the op's meaning where it comes from. Any release looks for those of
/// a symbol in the dictionary, if they are no properties.
fn was_inherent(op: OpHistory<'_>, journey: Journey<'_>, name: &str) -> bool {
    let has = |releases| op.members(name.as_bytes(), releases).next().is_some();
    !name.starts_with("sym_") && (has(journey.origin.candidates) || has(Releases::only(Releases::OWN)))
}

/// `value` as the kind of `member`.
fn converted(ir: &mut Ir, op: OpHistory<'_>, journey: Journey<'_>, member: &Member, value: Attr) -> Option<Attr> {
    let old = ir.at(value);
    let new = match member.kind_parts() {
        _ if member.fits(old) => value,
        ("segments", _) => {
            let sizes = values::regrouped(op, journey.release, &Vec::from_iter(old.as_dense_array()?))?;
            ir.dense_array_attr(&sizes)
        }
        ("dense", Some(element)) => parsed(ir, &format!("array<{element}{}>", listed(": ", old, "")?))?,
        ("array", Some(element)) => parsed(ir, &format!("[{}]", listed("", old, &format!(" : {element}"))?))?,
        ("string", _) => {
            let Some((_, Payload::Text { text, .. })) = ir.payload(value) else { return None };
            let case = str::from_utf8(text).ok()?.split_once('<')?.1.strip_suffix('>')?.to_owned();
            ir.string_attr(case)
        }
        (name, _) if name.starts_with('#') => {
            let case =
                old.as_str().filter(|case| case.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric()));
            parsed(ir, &format!("{name}<{}>", case?))?
        }
        (word, _) => {
            let (ty, number) = (Member::integer_type(word)?, old.as_i64()?);
            ir.integer_attr(ty, number).ok().filter(|&new| ir.at(new).as_i64() == Some(number))?
        }
    };
    member.fits(ir.at(new)).then_some(new)
}

fn parsed(ir: &mut Ir, text: &str) -> Option<Attr> {
    mirlo_text::parse_attr(ir, text).ok()
}

/// The integers of a list as text, each before `suffix`, and all after `lead` unless there are none.
fn listed(lead: &str, list: AttrRef<'_>, suffix: &str) -> Option<String> {
    let words: Vec<_> = integers(list)?.iter().map(|number| format!("{number}{suffix}")).collect();
    Some(if words.is_empty() { String::new() } else { lead.to_owned() + &words.join(", ") })
}

/// The integers of a list, in any of the forms that releases have for one.
pub(crate) fn integers(list: AttrRef<'_>) -> Option<Vec<i64>> {
    /// A splat takes no space in a file, however long it is.
    const LONGEST_SPLAT: u64 = 1 << 12;
    match list.as_array() {
        Some(elements) => elements.map(AttrRef::as_i64).collect(),
        None => {
            let dense = list.as_dense().filter(|dense| !dense.is_splat() || dense.len() <= LONGEST_SPLAT)?;
            dense.integers()?.map(|number| number.try_into().ok()).collect()
        }
    }
}
