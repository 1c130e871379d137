//! Enums and masks.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{Count, Kind, Operand, table};

static ENUMS: LazyLock<Vec<Enum>> = LazyLock::new(table::enums);

/// One of the enums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EnumKind(pub(super) u8);

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) name: &'static str,
    /// What follows `#spirv.` in its attribute.
    pub(crate) mnemonic: &'static str,
    pub(crate) is_mask: bool,
    /// By rising value.
    pub(super) cases: Vec<Case>,
    /// Whether any case brings operands.
    pub(super) has_parameters: bool,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) value: u32,
    /// With commas between them.
    pub(super) names: &'static str,
    pub(crate) is_upstreams: bool,
    pub(crate) parameters: Vec<Operand>,
}

impl Case {
    pub(crate) fn name(&self) -> &'static str {
        self.names.split(',').next().unwrap_or_default()
    }
}

impl Deref for EnumKind {
    type Target = Enum;

    #[inline]
    fn deref(&self) -> &Enum {
        &ENUMS[usize::from(self.0)]
    }
}

impl EnumKind {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ENUMS.len() as u8).map(Self)
    }

    pub(crate) fn find(name: &str) -> Option<Self> {
        ENUMS.binary_search_by_key(&name, |known| known.name).ok().map(|index| Self(index as u8))
    }

    /// The enum with a name that is written in the code.
    pub(crate) fn named(name: &str) -> Self {
        Self::find(name).unwrap_or_else(|| panic!("the table has no enum {name}"))
    }

    pub(crate) fn cases(self) -> &'static [Case] {
        &ENUMS[usize::from(self.0)].cases
    }

    pub(crate) fn case(self, value: u32) -> Option<&'static Case> {
        self.cases().binary_search_by_key(&value, |case| case.value).ok().map(|index| &self.cases()[index])
    }

    /// The case that is printed under this name, or else has it as an alias.
    pub(crate) fn case_named(self, name: &[u8]) -> Option<&'static Case> {
        let printed = self.cases().iter().find(|case| case.name().as_bytes() == name);
        printed.or_else(|| self.cases().iter().find(|case| case.names.split(',').any(|alias| alias.as_bytes() == name)))
    }

    /// The value of `A|B`, where each is a name or a number.
    pub(crate) fn parse(self, text: &[u8]) -> Option<u32> {
        let one =
            |part: &[u8]| self.case_named(part).map(|case| case.value).or(str::from_utf8(part).ok()?.parse().ok());
        let parts = text.split(|&byte| byte == b'|' && self.is_mask);
        parts.map(|part| one(part.trim_ascii())).try_fold(0, |all, part| Some(all | part?))
    }

    /// The value itself, or for a mask that is not empty each of its bits.
    fn parts(self, value: u32) -> impl Iterator<Item = u32> {
        let mut left = Some(value);
        std::iter::from_fn(move || {
            let all = left?;
            let part = if self.is_mask { all & all.wrapping_neg() } else { all };
            left = Some(all - part).filter(|&rest| rest != 0);
            Some(part)
        })
    }

    /// Whether the table has all of `value`.
    pub(crate) fn knows(self, value: u32) -> bool {
        self.parts(value).all(|part| self.case(part).is_some())
    }

    /// Whether upstream has all of `value`.
    pub(crate) fn upstream_knows(self, value: u32) -> bool {
        self.parts(value).all(|part| self.case(part).is_some_and(|case| case.is_upstreams))
    }

    /// The operands that follow `value`. After an unknown bit there is no telling, but after an unknown case of a
    /// plain enum the instruction ends in literals.
    pub(crate) fn parameters(self, value: u32) -> Option<SmallVec<[Operand; 2]>> {
        let mut all = SmallVec::new();
        for part in self.parts(value).filter(|&part| self.has_parameters && (part != 0 || !self.is_mask)) {
            match self.case(part) {
                Some(case) => all.extend_from_slice(&case.parameters),
                None if self.is_mask => return None,
                None => all.push(Operand { kind: Kind::Integer, count: Count::Any, property: None, parameters: None }),
            }
        }
        Some(all)
    }

    /// Whether a property holds its one literal parameter as it is, and not in an array.
    pub(crate) fn has_lone_parameter(self) -> bool {
        self.name == "MemoryAccess"
    }

    /// Shows `A|B`, with a number for what has no name.
    pub(crate) fn spell(self, value: u32) -> impl Display {
        fmt::from_fn(move |f| {
            self.parts(value).enumerate().try_for_each(|(index, part)| {
                f.write_str(if index == 0 { "" } else { "|" })?;
                self.case(part).map_or_else(|| part.to_string(), |case| case.name().to_owned()).fmt(f)
            })
        })
    }
}
