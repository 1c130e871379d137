//! Finding the op that a symbol reference names.

use rustc_hash::FxHashMap;

use crate::registry::Trait;
use crate::{Attr, AttrKind, Name, NameRef, Op, OpRef, RegionRef};

/// From where a symbol may be referred to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// From anywhere, even from outside the IR.
    Public,
    /// From anywhere in the IR.
    Nested,
    /// From its own symbol table only.
    Private,
}

impl<'a> OpRef<'a> {
    /// The name under which the op is a symbol: its `sym_name`.
    #[inline]
    pub fn symbol_name(self) -> Option<NameRef<'a>> {
        self.attribute("sym_name")?.as_name()
    }

    /// The op's `sym_visibility`, which is public unless it says otherwise.
    pub fn visibility(self) -> Visibility {
        match self.attribute("sym_visibility").and_then(|visibility| visibility.as_bytes()) {
            Some(b"private") => Visibility::Private,
            Some(b"nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// The symbols directly inside this op.
    pub fn symbols(self) -> impl Iterator<Item = (NameRef<'a>, OpRef<'a>)> {
        self.regions().take(1).flat_map(RegionRef::ops).filter_map(|op| Some((op.symbol_name()?, op)))
    }

    /// The symbol of this name directly inside this op. This searches; for many look-ups, keep [`SymbolTables`].
    pub fn symbol(self, name: impl AsRef<[u8]>) -> Option<OpRef<'a>> {
        self.symbols().find(|(found, _)| **found == *name.as_ref()).map(|(_, op)| op)
    }

    /// The nearest op around this one that is known to be a symbol table.
    pub fn symbol_table(self) -> Option<OpRef<'a>> {
        self.ancestors().find(|op| op.has_trait(Trait::SymbolTable))
    }
}

/// Resolves symbol references in constant time, by indexing each table when it is first asked.
///
/// It does not see later changes: [`forget`](Self::forget) a table after adding, renaming or erasing its symbols.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables(FxHashMap<Op, FxHashMap<Name, Op>>);

impl SymbolTables {
    /// The symbol `name` directly inside `table`. Of two with one name, it is the first.
    pub fn find<'a>(&mut self, table: OpRef<'a>, name: Name) -> Option<OpRef<'a>> {
        let symbols = self.0.entry(table.id()).or_insert_with(|| {
            let mut symbols = FxHashMap::default();
            for (name, op) in table.symbols() {
                symbols.entry(name.id()).or_insert(op.id());
            }
            symbols
        });
        symbols.get(&name).map(|&op| table.ir().at(op))
    }

    /// The op that `reference`, such as `@outer::@inner`, means where `user` stands.
    pub fn resolve<'a>(&mut self, user: OpRef<'a>, reference: Attr) -> Option<OpRef<'a>> {
        let AttrKind::SymbolRef { root, nested } = user.ir().at(reference).kind() else { return None };
        let outermost = self.find(user.symbol_table()?, root)?;
        nested.iter().try_fold(outermost, |table, &name| self.find(table, name))
    }

    /// Drops the index of one table.
    pub fn forget(&mut self, table: Op) {
        self.0.remove(&table);
    }
}
