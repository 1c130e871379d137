//! The names of values: uses, definitions, and uses that come before their definition.

use std::collections::hash_map::Entry;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use mirlo_core::{Escaped, Op, Type, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Mark, OpState, Parser, Result};

/// A value's name as it stands in the text, such as `%x#1`. It is [resolved](Parser::resolve) once its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub(super) mark: Mark,
    length: u32,
    /// What follows the `#`.
    pub(super) number: u32,
}

impl Operand {
    /// Where it stands.
    pub fn mark(self) -> Mark {
        self.mark
    }

    #[inline]
    pub(super) fn name(self, source: &[u8]) -> &[u8] {
        &source[self.mark.0 + 1..][..self.length as usize]
    }

    fn shown(self, source: &[u8]) -> impl fmt::Display {
        let name = Escaped(self.name(source));
        if self.number == 0 { format!("'%{name}'") } else { format!("'%{name}#{}'", self.number) }
    }
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Definition {
    One(Value),
    Results { op: Op, first: u32, count: u32 },
}

/// A value's name with a digest, so that moving or dropping its entry does not go back to text that was released.
#[derive(Clone, Copy, Eq)]
struct Key<'a> {
    /// The bytes of a name that is short, as most are, and the hash of another.
    digest: u64,
    name: &'a [u8],
}

impl<'a> Key<'a> {
    const SHORT: usize = size_of::<u64>();

    #[inline]
    fn of(operand: Operand, source: &'a [u8]) -> Self {
        let name = operand.name(source);
        let digest = match source[operand.mark.0 + 1..].first_chunk() {
            _ if name.len() > Self::SHORT => FxBuildHasher.hash_one(name),
            Some(&word) => u64::from_le_bytes(word) & u64::MAX >> (8 * (Self::SHORT - name.len())),
            None => name.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        Self { digest, name }
    }
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (own, theirs) = (self.name, other.name);
        (self.digest, own.len()) == (other.digest, theirs.len())
            && (own.len() <= Self::SHORT || std::ptr::eq(own, theirs) || own == theirs)
    }
}

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The table uses few bits of a product, which the last bytes would not reach.
        state.write_u64(self.digest ^ self.digest >> 29);
    }
}

#[derive(Default)]
pub(super) struct Values<'a> {
    visible: FxHashMap<Key<'a>, Definition>,
    /// The visible names, oldest first, so that those of a region can be dropped at its end.
    order: Vec<Key<'a>>,
    /// The placeholder and first use of each value that is not defined yet.
    awaited: FxHashMap<(&'a [u8], u32), (Value, Operand)>,
    /// The first use of each placeholder that a definition has replaced.
    delivered: FxHashMap<Value, Operand>,
}

impl Values<'_> {
    pub(super) fn count(&self) -> usize {
        self.order.len()
    }

    /// Whether no name is in use.
    #[cfg(feature = "parallel")]
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.order.is_empty() && self.awaited.is_empty()
    }

    pub(super) fn truncate(&mut self, count: usize) {
        for name in self.order.drain(count..) {
            self.visible.remove(&name);
        }
    }
}

/// # Values
impl Parser<'_> {
    /// Takes the name of a value that is used.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand> {
        let mut operand = self.value_name()?;
        if let [b'#', b'0'..=b'9', ..] = self.rest() {
            self.advance(1);
            operand.number = self.integer()?;
        }
        Ok(operand)
    }

    /// Whether an operand comes next, and not the results of the op on the next line.
    #[inline]
    pub(crate) fn is_at_operand(&self) -> bool {
        self.peek() == b'%' && (self.cursor.token_end > self.cursor.line_start || !self.is_at_results())
    }

    #[cold]
    fn is_at_results(&self) -> bool {
        let is_in_names = |byte: &&u8| crate::lexical::is_suffix(**byte) || b"%:, ".contains(byte);
        let after = &self.rest()[self.rest().iter().take_while(is_in_names).count()..];
        let op = after.strip_prefix(b"=").and_then(|rest| rest.trim_ascii_start().first());
        op.is_some_and(|&first| first == b'"' || first.is_ascii_alphabetic())
    }

    /// Takes any number of operands with commas between them. A comma that no operand follows is left.
    #[inline]
    pub fn operands_into(&mut self, operands: &mut impl Extend<Operand>) -> Result<()> {
        let mut end = self.cursor;
        while self.peek() == b'%' {
            operands.extend([self.operand()?]);
            end = self.cursor;
            if !self.eat(",") {
                break;
            }
        }
        self.cursor = end;
        Ok(())
    }

    /// Like [`operands_into`](Self::operands_into), into a new vector.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        self.operands_into(&mut operands)?;
        Ok(operands)
    }

    /// The value that `operand` names, which must have the type `ty`. If it is defined later, this is a placeholder.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let name = operand.name(self.source);
        let value = match self.values.visible.get(&Key::of(operand, self.source)) {
            Some(&definition) => self.member(definition, operand.number).ok_or_else(|| {
                operand.mark.error(format_args!("'%{}' has no result #{}", Escaped(name), operand.number))
            })?,
            None => {
                operand.mark.blame(self.ir.require_room(1))?;
                let awaited = self.values.awaited.entry((name, operand.number));
                awaited.or_insert_with(|| (self.ir.create_placeholder(ty), operand)).0
            }
        };
        if self.at(value).ty() != ty {
            return Err(self.mistyped(operand, value, "but is used here as", ty));
        }
        Ok(value)
    }

    /// Resolves operands that all have the type `ty`, and adds them to `op`.
    #[inline]
    pub fn resolve_all(&mut self, op: &mut OpState, operands: &[Operand], ty: Type) -> Result<()> {
        operands.iter().try_for_each(|&operand| self.resolve(operand, ty).map(|value| op.operands.push(value)))
    }

    /// Resolves each operand with its own type, and adds them to `op`. If the counts differ, `mark` is blamed.
    #[inline]
    pub fn resolve_each(&mut self, op: &mut OpState, operands: &[Operand], types: &[Type], mark: Mark) -> Result<()> {
        if operands.len() != types.len() {
            return Err(mark.error(format_args!("expected {} operand type(s), found {}", operands.len(), types.len())));
        }
        operands.iter().zip(types).try_for_each(|(&operand, &ty)| self.resolve_all(op, &[operand], ty))
    }

    /// Takes `%name`.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<Operand> {
        let (mark, name) = (self.mark(), self.suffix(b'%', "a value, such as '%0'")?);
        Ok(Operand { mark, length: mark.blame(name.len().try_into())?, number: 0 })
    }

    #[inline]
    pub(super) fn define(&mut self, name: Operand, definition: Definition) -> Result<()> {
        let key = Key::of(name, self.source);
        let Entry::Vacant(entry) = self.values.visible.entry(key) else {
            return Err(name.mark.error(format_args!("{} is defined twice", name.shown(self.source))));
        };
        entry.insert(definition);
        self.values.order.push(key);
        if self.values.awaited.is_empty() { Ok(()) } else { self.deliver(name, definition) }
    }

    /// Gives a new definition to the uses that waited for it.
    fn deliver(&mut self, name: Operand, definition: Definition) -> Result<()> {
        for number in 0.. {
            let Some(value) = self.member(definition, number) else { break };
            if let Some((placeholder, used)) = self.values.awaited.remove(&(name.name(self.source), number)) {
                let used_as = self.at(placeholder).ty().id();
                if self.at(value).ty() != used_as {
                    return Err(self.mistyped(Operand { number, ..name }, value, "but was used above as", used_as));
                }
                self.ir.resolve_placeholder(placeholder, value);
                self.values.delivered.insert(placeholder, used);
            }
        }
        Ok(())
    }

    /// A syntax may resolve an operand before it reads a region. That region cannot be what defines it.
    #[inline]
    pub(super) fn require_defined_outside(&self, op: &OpState) -> Result<()> {
        if op.regions.is_empty() || self.values.delivered.is_empty() {
            return Ok(());
        }
        match op.operands.iter().find_map(|operand| self.values.delivered.get(operand)) {
            Some(used) => {
                Err(op.mark().error(format_args!("{} is defined inside the op that uses it", used.shown(self.source))))
            }
            None => Ok(()),
        }
    }

    pub(super) fn require_all_values_defined(&self) -> Result<()> {
        match self.values.awaited.values().map(|&(_, operand)| operand).min_by_key(|operand| operand.mark) {
            Some(first) => Err(first.mark.error(format_args!("{} is not defined here", first.shown(self.source)))),
            None => Ok(()),
        }
    }

    #[inline]
    fn member(&self, definition: Definition, number: u32) -> Option<Value> {
        match definition {
            Definition::One(value) => (number == 0).then_some(value),
            Definition::Results { op, first, count } => {
                (number < count).then(|| self.at(op).result((first + number) as usize).id())
            }
        }
    }

    #[cold]
    fn mistyped(&self, name: Operand, value: Value, but: &str, other: Type) -> super::ParseError {
        let (shown, ty) = (name.shown(self.source), self.at(value).ty());
        name.mark.error(format_args!("{shown} has the type {ty}, {but} {}", self.at(other)))
    }
}
