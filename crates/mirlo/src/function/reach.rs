//! All that a function refers to.
//!
//! The ops around the function are *open*, and so are the symbol tables that a reference leads through: each of their
//! members stays or goes by itself. Any other op that stays is *kept*, with all that is inside it.

use mirlo_core::registry::Trait;
use mirlo_core::{Attr, AttrRef, BlockRef, Item, Name, Op, OpRef, RegionRef, SideTable, SymbolTables};
use mirlo_transform::internal::References;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Source;
use crate::Error;
use crate::naming::function_type;

/// The ops to erase. All others have been read.
pub(super) fn unneeded(source: &mut dyn Source, function: Op) -> Result<Vec<Op>, Error> {
    let around = Vec::from_iter(source.ir().at(function).ancestors().map(|op| Task::Open(op.id())));
    let (references, tables, states, followed, waiting, members) = Default::default();
    let tasks = [Task::Keep(function)].into_iter().chain(around).collect();
    let mut reach = Reach { source, references, tables, states, followed, waiting, members, tasks };
    while let Some(task) = reach.tasks.pop() {
        match task {
            Task::Open(op) => reach.open(op)?,
            Task::Keep(op) => reach.keep(op)?,
        }
    }
    let (ir, states) = (reach.source.ir(), &reach.states);
    let unneeded = Vec::from_iter(reach.members.into_iter().filter(|&op| states[op] == State::Unneeded));
    let mut needed = ir.root().walk().filter(|op| states[op.id()] == State::Kept && !unneeded.is_empty());
    let outermost = |op: &OpRef<'_>| op.parent().is_none_or(|parent| states[parent.id()] != State::Kept);
    if let Some(holder) = needed.by_ref().filter(outermost).find_map(OpRef::find_undecoded) {
        let message = format_args!(
            "cannot tell what the function needs: '{}' holds undecoded bytecode, which may refer to any symbol",
            holder.name()
        );
        return Err(Error::refused(None, message));
    }
    Ok(unneeded)
}

#[derive(Clone, Copy)]
enum Task {
    Open(Op),
    Keep(Op),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Unneeded,
    Open,
    Kept,
}

struct Reach<'a> {
    source: &'a mut dyn Source,
    references: References,
    tables: SymbolTables,
    states: SideTable<Op, State>,
    /// The types and attributes whose references were followed from within a table.
    followed: FxHashSet<(Item, Option<Op>)>,
    /// For a symbol, the ops that are no symbols and stay if it does.
    waiting: FxHashMap<Op, Vec<Op>>,
    /// Those of the open ops.
    members: Vec<Op>,
    tasks: Vec<Task>,
}

impl Reach<'_> {
    fn open(&mut self, op: Op) -> Result<(), Error> {
        if self.states[op] != State::Unneeded {
            return Ok(());
        }
        self.source.load(op)?;
        self.mark(op, State::Open)?;
        let members = Vec::from_iter(self.at(op).regions().flat_map(RegionRef::ops).map(Op::from));
        self.members.extend(&members);
        members.into_iter().try_for_each(|member| self.weigh(member))
    }

    fn keep(&mut self, op: Op) -> Result<(), Error> {
        let mut pending = vec![op];
        while let Some(op) = pending.pop() {
            if self.states[op] != State::Kept {
                self.source.load(op)?;
                self.mark(op, State::Kept)?;
                pending.extend(self.at(op).regions().flat_map(RegionRef::ops).map(Op::from));
            }
        }
        Ok(())
    }

    /// Notes that `op` stays, and so does what it uses and what waits for it.
    fn mark(&mut self, op: Op, state: State) -> Result<(), Error> {
        self.states[op] = state;
        self.tasks.extend(self.waiting.remove(&op).into_iter().flatten().map(Task::Keep));
        let sources = self.source.ir().at(op).operands().filter_map(|value| value.defining_op());
        let is_member = |op: &OpRef<'_>| op.parent().is_some_and(|parent| self.states[parent.id()] == State::Open);
        self.tasks.extend(sources.filter(is_member).map(|source| Task::Keep(source.id())));
        let tasks = self.referred_to(op, true)?;
        self.tasks.extend(tasks);
        Ok(())
    }

    /// Decides on a member of an open op that nothing can refer to.
    fn weigh(&mut self, member: Op) -> Result<(), Error> {
        let op = self.at(member);
        if op.has_trait(Trait::Terminator) || is_implicitly_used(op) {
            self.tasks.push(Task::Keep(member));
            return Ok(());
        } else if op.symbol_name().is_some() || op.has_trait(Trait::SymbolTable) {
            return Ok(());
        }
        let (has_regions, has_results) = (op.regions().len() > 0, op.results().len() > 0);
        self.source.load(member)?;
        let mut symbols = Vec::new();
        for op in Vec::from_iter(self.at(member).walk().map(Op::from)) {
            let tasks = self.referred_to(op, false)?.into_iter();
            symbols.extend(tasks.filter_map(|task| if let Task::Keep(symbol) = task { Some(symbol) } else { None }));
        }
        // An entry point belongs to its function, though it lists variables that others use too.
        let is_function = |&symbol: &Op| function_type(self.at(symbol)).is_some();
        if !has_regions && symbols.iter().any(is_function) {
            symbols.retain(is_function);
        }
        if symbols.is_empty() && !has_results || symbols.iter().any(|&symbol| self.states[symbol] != State::Unneeded) {
            self.tasks.push(Task::Keep(member));
        }
        symbols.into_iter().for_each(|symbol| self.waiting.entry(symbol).or_default().push(member));
        Ok(())
    }

    /// What the references of one op call for. With `only_new`, those that were followed before are left out.
    fn referred_to(&mut self, op: Op, only_new: bool) -> Result<Vec<Task>, Error> {
        let (ir, mut paths) = (self.source.ir(), Vec::new());
        let user = ir.at(op);
        let attrs =
            user.properties().map(Attr::from).into_iter().chain(user.discardable_attributes().id().unless_empty());
        let arguments = user.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        let types = user.results().chain(arguments).map(|value| Item::Type(value.ty().id()));
        for item in attrs.map(Item::Attr).chain(types) {
            let mut own = self.references.paths(ir, item);
            if let (Item::Attr(attr), true) = (item, user.dialect() == "vhlo") {
                own = own.iter().cloned().chain(strings(ir.at(attr)).map(|name| vec![name])).collect();
            }
            let table = || tables_around(user).next().map(Op::from);
            if !own.is_empty() && (!only_new || self.followed.insert((item, table()))) {
                paths.push(own);
            }
        }
        let mut tasks = Vec::new();
        for path in paths.iter().flat_map(|paths| paths.iter()) {
            self.resolve(op, path, &mut tasks)?;
        }
        Ok(tasks)
    }

    fn resolve(&mut self, user: Op, path: &[Name], tasks: &mut Vec<Task>) -> Result<(), Error> {
        let mut tables = tables_around(self.source.ir().at(user));
        let Some(mut symbol) = tables.find_map(|table| self.tables.find(table, path[0])).map(Op::from) else {
            return Ok(());
        };
        drop(tables);
        for &name in &path[1..] {
            // The members of an unknown op may depend on each other in unknown ways.
            if !self.at(symbol).has_trait(Trait::SymbolTable) {
                break;
            }
            self.source.load(symbol)?;
            let Some(inner) = self.tables.find(self.source.ir().at(symbol), name) else { break };
            tasks.push(Task::Open(std::mem::replace(&mut symbol, inner.id())));
        }
        tasks.push(Task::Keep(symbol));
        Ok(())
    }

    fn at(&self, op: Op) -> OpRef<'_> {
        self.source.ir().at(op)
    }
}

/// Whether it is a symbol of SPIR-V that counts without being referred to: the import of a set of instructions, or the
/// constant that is decorated as the workgroup size.
fn is_implicitly_used(op: OpRef<'_>) -> bool {
    let is_constant = op.dialect() == "spirv" && op.name() != "spirv.GlobalVariable";
    op.name() == "spirv.ExtInstImport" || is_constant && op.attribute("built_in").is_some()
}

/// The ops in which a reference of `user` may be meant, from the inside out. An unknown op may be a symbol table, and a
/// table's own attributes may mean its members.
fn tables_around(user: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    let may_be_table = |op: &OpRef<'_>| op.has_trait(Trait::SymbolTable) || op.definition().is_none();
    [user].into_iter().filter(|op| op.regions().len() > 0).chain(user.ancestors()).filter(may_be_table)
}

/// The strings among the entries of a dictionary, and in its arrays. Any of them may be a reference in VHLO.
fn strings(attr: AttrRef<'_>) -> impl Iterator<Item = Name> {
    let values = attr.as_dictionary().into_iter().flat_map(|all| all.iter()).map(|(_, value)| value);
    let all = values.flat_map(|value| value.as_array().into_iter().flatten().chain([value]));
    all.filter_map(|value| Some(value.as_name()?.id()))
}
