//! Which function calls which.

use mirlo_core::registry::{Knowledge, Trait};
use mirlo_core::{Name, Op, OpRef};
use rustc_hash::FxHashMap;

use crate::Failure;
use crate::passes::symbols::{References, Table, in_same_table};

/// A function with a body.
pub(super) struct Function {
    pub(super) op: Op,
    /// The calls in it that may be inlined, each with the position of its callee.
    pub(super) calls: Vec<(Op, usize)>,
    /// How many ops it has.
    pub(super) size: usize,
    /// How many references name it.
    pub(super) uses: usize,
    pub(super) is_discardable: bool,
    is_inlinable: bool,
}

/// The functions of all symbol tables in `root`. Calls that would close a cycle are still among their calls.
pub(super) fn functions(root: OpRef<'_>) -> Result<Vec<Function>, Failure> {
    let (mut functions, mut calls, mut references) = (Vec::new(), Vec::new(), References::default());
    let (mut tables, mut uses) = (vec![Table::outermost(root)?], FxHashMap::<Op, usize>::default());
    while let Some(table) = tables.pop() {
        references.of(table.op, table.op, |symbol| *uses.entry(symbol.id()).or_default() += 1);
        for member in table.members() {
            let (is_function, mut size, mut is_movable) = (is_function(member), 0, true);
            for op in in_same_table(member) {
                references.of(op, table.op, |symbol| *uses.entry(symbol.id()).or_default() += 1);
                tables.extend(op.has_trait(Trait::SymbolTable).then(|| table.inner(op)));
                (size, is_movable) = (size + 1, is_movable && (op == member || can_move(op)));
                // The callee must be in the same table, or its own references would change their meaning.
                let name = callee_name(op).filter(|_| is_function);
                let callee = name.and_then(|name| references.tables.find(table.op, name));
                calls.extend(callee.map(|callee| (functions.len(), op.id(), callee.id())));
            }
            if is_function {
                let (is_discardable, is_inlinable) = (table.can_discard(member), is_movable && !is_barred(member));
                functions.push(Function {
                    op: member.id(),
                    calls: Vec::new(),
                    size,
                    uses: 0,
                    is_discardable,
                    is_inlinable,
                });
            }
        }
    }
    let positions: FxHashMap<Op, usize> = functions.iter().map(|function| function.op).zip(0..).collect();
    for (caller, call, callee) in calls {
        let callee = positions.get(&callee).filter(|&&callee| functions[callee].is_inlinable);
        functions[caller].calls.extend(callee.map(|&callee| (call, callee)));
    }
    functions.iter_mut().for_each(|function| function.uses = uses.get(&function.op).copied().unwrap_or(0));
    Ok(functions)
}

/// Breaks each cycle by dropping all calls of one of its functions, and gives an order with callees before callers.
pub(super) fn bottom_up(functions: &mut [Function]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Fresh,
        Open,
        Done,
    }
    let (mut states, mut is_recursive) = (vec![State::Fresh; functions.len()], vec![false; functions.len()]);
    let (mut order, mut path) = (Vec::with_capacity(functions.len()), Vec::new());
    for start in 0..functions.len() {
        path.extend((states[start] == State::Fresh).then_some((start, 0)));
        while let Some((function, next)) = path.pop() {
            states[function] = State::Open;
            let Some(&(_, callee)) = functions[function].calls.get(next) else {
                states[function] = State::Done;
                order.push(function);
                continue;
            };
            path.push((function, next + 1));
            is_recursive[callee] |= states[callee] == State::Open;
            path.extend((states[callee] == State::Fresh).then_some((callee, 0)));
        }
    }
    functions.iter_mut().for_each(|function| function.calls.retain(|&(_, callee)| !is_recursive[callee]));
    order
}

fn is_function(op: OpRef<'_>) -> bool {
    let is_closed = op.has_trait(Trait::Symbol) && op.has_trait(Trait::IsolatedFromAbove);
    is_closed && op.regions().len() == 1 && op.body().is_some() && op.property("function_type").is_some()
}

fn is_barred(op: OpRef<'_>) -> bool {
    op.property("no_inline").is_some()
}

fn callee_name(op: OpRef<'_>) -> Option<Name> {
    let call = Some(op).filter(|&op| op.has_trait(Trait::Call) && !is_barred(op))?;
    Some(call.property("callee")?.as_flat_symbol()?.id())
}

/// An op that is not defined may have rules about where it stands, or tell one function from another.
fn can_move(op: OpRef<'_>) -> bool {
    let is_known = op.name().knowledge() == Knowledge::Defined || op.has_trait(Trait::NoMemoryEffect);
    is_known && op.definition().is_some() && !op.has_trait(Trait::Symbol) && !op.has_trait(Trait::SymbolTable)
}
