//! What the tables say of one op.

use mirlo_core::registry::Property;
use mirlo_core::{Attr, AttrRef, Ir, NamedAttr};

use super::{Entry, History, Member, Origin, Releases};

/// The names of segment sizes, with those that MLIR 16 has for them.
const SPELLINGS: [(&str, &str); 2] =
    [("operandSegmentSizes", "operand_segment_sizes"), ("resultSegmentSizes", "result_segment_sizes")];

/// An op that is not the same in all releases.
#[derive(Clone, Copy, Debug)]
pub struct OpHistory<'a> {
    history: &'a History,
    dialect: &'a [u8],
    /// Its line.
    pub entry: &'a Entry,
}

impl History {
    /// The op with this full name, if it has a line.
    pub fn op<'a>(&'a self, name: &'a [u8]) -> Option<OpHistory<'a>> {
        let (dialect, rest) = name.split_at(name.iter().position(|&byte| byte == b'.')?);
        let entry = self.entry(dialect, &rest[1..]).filter(|_| !matches!(rest.get(1), Some(b'#' | b'!' | b'%')))?;
        Some(OpHistory { history: self, dialect, entry })
    }
}

impl<'a> OpHistory<'a> {
    /// The properties of `release`, in the order of bytecode version 5, unless they are as the registry knows them.
    pub fn layout(self, release: u32) -> Option<Vec<Property>> {
        self.entry.members.as_ref()?;
        Some(self.entry.members_in(Releases::only(release)).filter_map(Member::property).collect())
    }

    /// The property `name`, as each of `releases` has it.
    pub fn members(self, name: &[u8], releases: Releases) -> impl Iterator<Item = &'a Member> + Clone {
        self.entry.members_in(releases).filter(move |member| member.name.as_bytes() == name)
    }

    /// Whether having `property` means the same as lacking it.
    pub fn is_default(self, ir: &mut Ir, property: NamedAttr) -> bool {
        let name = ir.at(property.name).to_vec();
        self.members(&name, Releases::ALL).any(|member| match member.default {
            Some(text) => mirlo_text::parse_attr(ir, text).is_ok_and(|default| default == property.value),
            None => member.is_optional && member.kind == "bool" && property.value == Attr::FALSE,
        })
    }

    /// Whether the op needs `property` to say to `origin` what it says to the registry's definition.
    ///
    /// # Errors
    /// If that cannot be said so.
    pub fn needs(self, ir: &mut Ir, origin: Origin, property: NamedAttr) -> Result<bool, String> {
        if self.entry.members.is_none() || is_symbol_attribute(&ir.at(property.name)) {
            return Ok(true);
        }
        let name = ir.at(property.name).to_string();
        let members = self.members(name.as_bytes(), origin.candidates);
        // A definition may allow more than upstream's does, and its verifier is the judge of that.
        let may_be_own = origin.candidates.contains(Releases::OWN);
        if may_be_own && self.members(name.as_bytes(), Releases::ALL).next().is_none() {
            return Ok(true);
        } else if members.clone().next().is_none() {
            return self.is_default(ir, property).then_some(false).ok_or(format!("{origin} has no property '{name}'"));
        }
        let value = ir.at(property.value);
        let is_own = |member: &Member| may_be_own && member.releases.contains(Releases::OWN);
        let Some(member) = members.clone().find(|member| member.fits(value) || is_own(member)) else {
            return Err(format!("{origin} has another form of '{name}' than {value}"));
        };
        let keeps_meaning = |number| {
            let there = origin.candidates.iter().filter_map(|to| self.renumbered(member, Releases::OWN, to, number));
            there.clone().next().is_some() && there.into_iter().all(|there| there == number)
        };
        match self.enumeration(member).is_none() || integers(value).all(keeps_meaning) {
            true => Ok(true),
            false => Err(format!("{origin} has another meaning for {value} as '{name}'")),
        }
    }

    /// The enum that `member` has one or more cases of, if that is not the same in all releases.
    pub fn enumeration(self, member: &Member) -> Option<&'a Entry> {
        let name = member.kind_parts().1.filter(|name| name.contains('%'))?;
        let (dialect, name) = name.split_once('.').map_or((self.dialect, name), |(a, b)| (a.as_bytes(), b));
        self.history.entry(dialect, name.as_bytes()).filter(|entry| entry.members.is_some())
    }

    /// The number that `to` has for the case of `member` that `from` has `number` for, unless it lacks that case.
    pub fn renumbered(self, member: &Member, from: u32, to: u32, number: i64) -> Option<i64> {
        let Some(enumeration) = self.enumeration(member).filter(|it| it.releases.contains(to)) else {
            return Some(number);
        };
        let cases = |release| {
            let named = enumeration.members_in(Releases::only(release)).filter(|case| !case.name.is_empty());
            named.filter_map(|case| Some((case.name, case.kind.parse::<i64>().ok()?)))
        };
        let step = |(from, number): (u32, i64), to: u32| {
            let Some((name, _)) = cases(from).find(|&(_, value)| value == number) else { return Some((to, number)) };
            // A case that is gone, and whose number a new one has, was renamed.
            let is_renamed = |&(new, value): &(&str, i64)| value == number && cases(from).all(|(old, _)| old != new);
            let case = cases(to).find(|&(other, _)| other == name).or_else(|| cases(to).find(is_renamed));
            case.map(|(_, value)| (to, value))
        };
        let mut way = Releases::between(from.min(to), from.max(to)).iter();
        let end = if from < to { way.try_fold((from, number), step) } else { way.try_rfold((from, number), step) };
        end.map(|(_, number)| number)
    }
}

/// The name that MLIR 16 has for a property.
pub(crate) fn with_old_spelling(name: &[u8]) -> &[u8] {
    SPELLINGS.iter().find(|(new, _)| new.as_bytes() == name).map_or(name, |(_, old)| old.as_bytes())
}

pub(super) fn with_new_spelling(name: &[u8]) -> &[u8] {
    SPELLINGS.iter().find(|(_, old)| old.as_bytes() == name).map_or(name, |(new, _)| new.as_bytes())
}

/// Any symbol may have these, whether or not it declares them.
fn is_symbol_attribute(name: &[u8]) -> bool {
    matches!(name, b"sym_name" | b"sym_visibility")
}

/// An integer, or those of a list.
fn integers(value: AttrRef<'_>) -> impl Iterator<Item = i64> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(AttrRef::as_i64)
}
