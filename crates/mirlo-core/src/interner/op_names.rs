//! Op names, each bound to its definition when it is first interned.

use std::sync::Arc;

use super::{Id, Table, hash_of};
use crate::attrs::text_like;
use crate::handle::handle;
use crate::registry::{Knowledge, OpDefinition};
use crate::{Ir, Name, NameRef};

/// The name of a kind of op, such as `arith.addi`. Read it through an [`OpNameRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName(Id);

/// An [`OpName`] with a borrow of its IR. It dereferences to its bytes, and compares with strings.
#[derive(Clone, Copy)]
pub struct OpNameRef<'a> {
    ir: &'a Ir,
    id: OpName,
    data: &'a Binding,
}

handle!(OpName => OpNameRef, index |name| name.0.index(), data |ir| ir.interner.op_names.0.get(name.0));
text_like!(OpNameRef);

impl<'a> OpNameRef<'a> {
    /// The full name.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        &self.data.text
    }

    /// The part before the first dot, which is all if there is none.
    #[inline]
    pub fn dialect(self) -> NameRef<'a> {
        self.ir.at(self.data.dialect)
    }

    /// The part after the first dot.
    pub fn without_dialect(self) -> &'a [u8] {
        split(&self.data.text).1
    }

    /// What the registry knows of ops with this name, if anything.
    #[inline]
    pub fn definition(self) -> Option<&'a OpDefinition> {
        self.data.definition.as_deref()
    }

    /// How well the dialect is known.
    #[inline]
    pub fn knowledge(self) -> Knowledge {
        self.data.knowledge
    }

    /// Whether the name is [cut off](Ir::generic_op_name) from what the registry knows.
    pub fn is_generic(self) -> bool {
        self.data.is_generic
    }
}

#[derive(Clone)]
struct Binding {
    text: Box<[u8]>,
    dialect: Name,
    knowledge: Knowledge,
    definition: Option<Arc<OpDefinition>>,
    is_generic: bool,
}

#[derive(Clone, Default)]
pub(crate) struct OpNames(Table<Binding>);

impl OpNames {
    #[inline]
    pub(crate) fn definition(&self, name: OpName) -> Option<&Arc<OpDefinition>> {
        self.0.get(name.0).definition.as_ref()
    }
}

fn split(name: &[u8]) -> (&[u8], &[u8]) {
    name.iter().position(|&byte| byte == b'.').map_or((name, &[]), |dot| (&name[..dot], &name[dot + 1..]))
}

impl Ir {
    /// Interns an op's name. Any name can be: it is the verifier that refuses one which a defined dialect lacks.
    #[inline]
    pub fn op_name(&mut self, name: impl AsRef<[u8]>) -> OpName {
        self.find_op_name(&name).unwrap_or_else(|| self.bind(name.as_ref(), false))
    }

    /// Interns a name for ops that the registry's definition must not be applied to, such as those whose properties
    /// are [undecoded](crate::Undecoded).
    ///
    /// It has the same text as the [ordinary name](Self::op_name), but no definition, and its dialect counts as
    /// outlined. In an unknown dialect the two are one.
    pub fn generic_op_name(&mut self, name: impl AsRef<[u8]>) -> OpName {
        let name = name.as_ref();
        let is_generic = self.registry.knowledge(split(name).0) != Knowledge::Unknown;
        self.find_binding(name, is_generic).unwrap_or_else(|| self.bind(name, is_generic))
    }

    /// An op's name, if it was interned. If it was not, no op has it, unless as a generic name.
    #[inline]
    pub fn find_op_name(&self, name: impl AsRef<[u8]>) -> Option<OpName> {
        self.find_binding(name.as_ref(), false)
    }

    #[inline]
    fn find_binding(&self, text: &[u8], is_generic: bool) -> Option<OpName> {
        let table = &self.interner.op_names.0;
        table
            .find(hash_of(text), |id| *table.get(id).text == *text && table.get(id).is_generic == is_generic)
            .map(OpName)
    }

    fn bind(&mut self, text: &[u8], is_generic: bool) -> OpName {
        let (dialect, op) = split(text);
        let known = self.registry.dialect(dialect).filter(|_| !is_generic);
        let definition = known.and_then(|dialect| dialect.shared_op(op)).cloned();
        let knowledge = if is_generic { Knowledge::Outlined } else { self.registry.knowledge(dialect) };
        let binding = Binding { text: text.into(), dialect: self.name(dialect), knowledge, definition, is_generic };
        OpName(Arc::make_mut(&mut self.interner.op_names).0.insert(hash_of(text), binding, 0))
    }
}
