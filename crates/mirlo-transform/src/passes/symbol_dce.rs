//! The pass `symbol-dce`.

use std::collections::VecDeque;

use mirlo_core::registry::Trait;
use mirlo_core::{Ir, Op, OpRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::{References, Table, in_same_table};
use crate::Failure;

/// Erases the symbols inside `root` that are not public, and that nothing which stays refers to.
///
/// What looks like a reference in an unknown dialect's attribute counts as one. An unknown op is never erased, and
/// neither is a symbol directly inside one. While the module holds anything [undecoded](mirlo_core::Undecoded), nothing is.
///
/// # Errors
/// If `root` is not a symbol table.
pub fn symbol_dce(ir: &mut Ir, root: Op) -> Result<(), Failure> {
    let mut search = Search::default();
    search.open(Table::outermost(ir.at(root))?);
    // First in, first out: a reference names a table before its members, so that table is opened before them.
    while let Some(member) = search.pending.pop_front() {
        let Some(&table) = member.parent().and_then(|parent| search.tables.get(&parent.id())) else { continue };
        for op in in_same_table(member) {
            search.follow(op, table);
            if op.has_trait(Trait::SymbolTable) {
                search.open(table.inner(op));
            }
        }
    }
    let dead: Vec<Op> = search.discardable.into_iter().filter(|symbol| !search.live.contains(symbol)).collect();
    Ok(dead.into_iter().try_for_each(|symbol| ir.erase_op(symbol))?)
}

#[derive(Default)]
struct Search<'a> {
    references: References,
    tables: FxHashMap<Op, Table<'a>>,
    discardable: Vec<Op>,
    live: FxHashSet<Op>,
    /// Live members of tables, whose references are still to be followed.
    pending: VecDeque<OpRef<'a>>,
}

impl<'a> Search<'a> {
    fn open(&mut self, table: Table<'a>) {
        self.tables.insert(table.op.id(), table);
        // A table's own attributes may mean its members, as when a module names its entry point.
        self.follow(table.op, table);
        for member in table.members() {
            if table.can_discard(member) {
                self.discardable.push(member.id());
            } else if self.live.insert(member.id()) {
                self.pending.push_back(member);
            }
        }
    }

    fn follow(&mut self, user: OpRef<'a>, table: Table<'a>) {
        self.references
            .of(user, table.op, |symbol| self.pending.extend(self.live.insert(symbol.id()).then_some(symbol)));
    }
}
