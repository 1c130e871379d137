//! The engine: a scheme's versions, and the steps between them.

use std::cmp::Reverse;

use mirlo_core::{Ir, Op, Order, Type};

use crate::{Edit, Error, Refusal, mangle};

/// How the ops of one name change between `version - 1` and `version`, in one direction.
#[derive(Clone, Copy, Debug)]
pub struct Rule<'a> {
    version: u32,
    op: &'a str,
    apply: fn(&mut Edit<'_>) -> Result<(), Refusal>,
}

impl<'a> Rule<'a> {
    /// A rule for the ops that have the name `op`, without the prefix, before the step. It may edit or erase its op,
    /// insert others, or refuse.
    ///
    /// # Panics
    /// If `version` is 0, which nothing comes before.
    pub const fn new(version: u32, op: &'a str, apply: fn(&mut Edit<'_>) -> Result<(), Refusal>) -> Self {
        assert!(version > 0, "a rule has the later of its two versions");
        Self { version, op, apply }
    }
}

/// A wire form, with the rules that lead from each of its versions to the others.
///
/// The whole module takes one step at a time, so a rule sees all other ops at one of its two versions. The rules of
/// a step run in the order of their table, each on children before their parents.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scheme<'a> {
    prefix: &'a str,
    version_attribute: &'a str,
    highest: u32,
    upgrades: &'a [Rule<'a>],
    downgrades: &'a [Rule<'a>],
}

impl<'a> Scheme<'a> {
    /// A scheme without rules, whose ops in memory are those of version `highest`.
    ///
    /// # Panics
    /// Unless `prefix` ends in a dot, so that it is a dialect, and `version_attribute` has one, as a module needs.
    pub const fn new(prefix: &'a str, version_attribute: &'a str, highest: u32) -> Self {
        assert!(matches!(prefix.as_bytes(), [_, .., b'.']), "the prefix must be a name and a dot");
        let mut name = version_attribute.as_bytes();
        while let [first, rest @ ..] = name
            && *first != b'.'
        {
            name = rest;
        }
        assert!(!name.is_empty(), "the version attribute must have a dot in its name");
        Self { prefix, version_attribute, highest, upgrades: &[], downgrades: &[] }
    }

    /// Sets the rules that lead up to their version.
    ///
    /// # Panics
    /// If one has a version above the highest.
    pub const fn upgrades(self, upgrades: &'a [Rule<'a>]) -> Self {
        Self { upgrades: self.checked(upgrades), ..self }
    }

    /// Sets the rules that lead down from their version.
    ///
    /// # Panics
    /// If one has a version above the highest.
    pub const fn downgrades(self, downgrades: &'a [Rule<'a>]) -> Self {
        Self { downgrades: self.checked(downgrades), ..self }
    }

    const fn checked(self, rules: &'a [Rule<'a>]) -> &'a [Rule<'a>] {
        let mut unseen = rules;
        while let [first, rest @ ..] = unseen {
            assert!(first.version <= self.highest, "a rule's version is above the highest");
            unseen = rest;
        }
        rules
    }

    /// The highest version.
    pub const fn highest(&self) -> u32 {
        self.highest
    }

    /// The name of the root's attribute that has the version.
    pub const fn version_attribute(&self) -> &'a str {
        self.version_attribute
    }

    /// Puts `ir` in the wire form of version `target`.
    ///
    /// # Errors
    /// If there is no such version, a rule refuses, or the registry forbids unknown dialects.
    pub fn serialize(&self, ir: &mut Ir, target: impl Into<i64>) -> Result<(), Error> {
        let (target, highest) = (target.into(), self.highest);
        if !(0..=highest.into()).contains(&target) {
            return Err(Error::BadTarget { target, highest });
        }
        if !ir.registry().allows_unknown_dialects() {
            return Err(Error::UnknownDialectsForbidden);
        }

        // Working on a clone is what lets a refusal leave no trace. It shares the weights.
        let mut wire = ir.clone();
        mangle::mangle(&mut wire, self.prefix)?;
        self.convert(&mut wire, highest, target as u32)?;
        let stamp = wire.integer_attr(Type::I64, target).expect("an i64 fits in i64");
        wire.set_attribute(wire.root().id(), self.version_attribute, stamp).expect("the name is not empty");
        *ir = wire;
        Ok(())
    }

    /// Takes `ir` out of the wire form and up to the highest version, and gives the version that it had.
    ///
    /// # Errors
    /// If its version is missing, not an integer or too new, an op lacks the prefix, or a rule refuses.
    pub fn deserialize(&self, ir: &mut Ir) -> Result<u32, Error> {
        let version = self.version_of(ir)?;
        mangle::require_prefix(ir, self.prefix)?;

        let mut wire = ir.clone();
        wire.remove_attribute(wire.root().id(), self.version_attribute);
        self.convert(&mut wire, version, self.highest)?;
        mangle::demangle(&mut wire, self.prefix);
        *ir = wire;
        Ok(version)
    }

    /// The version of a module in the wire form.
    ///
    /// # Errors
    /// If that is missing, not an integer or too new.
    pub fn version_of(&self, ir: &Ir) -> Result<u32, Error> {
        let (attribute, highest) = (self.version_attribute.to_owned(), self.highest);
        let Some(stamp) = ir.root().attribute(&attribute) else { return Err(Error::MissingStamp { attribute }) };
        let Some(number) = stamp.as_integer().filter(|number| !number.is_negative()) else {
            return Err(Error::BadStamp { attribute, found: stamp.to_string() });
        };
        let version = number.to_i128().and_then(|version| u64::try_from(version).ok()).unwrap_or(u64::MAX);
        u32::try_from(version).ok().filter(|&version| version <= highest).ok_or(Error::TooNew { version, highest })
    }

    /// Applies the rules between two versions to the ops that have the prefix. A refusal leaves them half converted.
    #[doc(hidden)]
    pub fn convert(&self, ir: &mut Ir, from: u32, to: u32) -> Result<(), Error> {
        let within = |rules: &'a [Rule<'a>], low, high| {
            Vec::from_iter(rules.iter().filter(|rule| low < rule.version && rule.version <= high))
        };
        let (mut up, mut down) = (within(self.upgrades, from, to), within(self.downgrades, to, from));
        up.sort_by_key(|rule| rule.version);
        down.sort_by_key(|rule| Reverse(rule.version));
        up.iter().try_for_each(|rule| self.apply(ir, rule, (rule.version - 1, rule.version)))?;
        down.iter().try_for_each(|rule| self.apply(ir, rule, (rule.version, rule.version - 1)))
    }

    fn apply(&self, ir: &mut Ir, rule: &Rule<'_>, (from, to): (u32, u32)) -> Result<(), Error> {
        let prefix = if rule.op == mangle::MODULE { "" } else { self.prefix };
        let Some(name) = ir.find_op_name([prefix, rule.op].concat()) else { return Ok(()) };
        let ops: Vec<Op> =
            ir.root().walk_in(Order::AfterChildren).filter(|op| op.name() == name).map(Op::from).collect();
        for op in ops {
            // A rule may have erased another op than its own.
            let Some(location) = ir.is_live(op).then(|| ir.at(op).location().id()) else { continue };
            (rule.apply)(&mut Edit::new(ir, op, self.prefix)).map_err(|refusal| {
                let (op, place) = (rule.op.to_owned(), Box::new(ir.at(location).into()));
                Error::Refused { op, place, from, to, reason: refusal.to_string() }
            })?;
        }
        Ok(())
    }
}
