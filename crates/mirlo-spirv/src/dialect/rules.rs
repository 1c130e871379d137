//! The rules that hold in both forms: an op has the parts that its instruction needs, and its references lead somewhere.
//!
//! Whether types suit an instruction, and whether the module declares the capability for it, is for `spirv-val` to say.

use mirlo_core::{AttrRef, OpRef, TypeRef, ValueRef};
use mirlo_verify::{Context, Error, OpVerifier, require};

use super::encode::{self, Piece, Pieces};
use super::{OpKind, items, types};
use crate::grammar::{Definition, EnumKind, Results, Role};

type Verdict<T = ()> = Result<T, Error>;

/// The verifier of an op that is one instruction.
pub(super) struct Grammar(pub(super) &'static Definition);

impl OpVerifier for Grammar {
    #[inline]
    fn verify(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
        let Self(definition) = *self;
        require!(op, op.regions().len() + op.successors().len() == 0, "cannot have regions or successors");
        if matches!(definition.role, Role::Global(_)) || definition.role == Role::Anywhere && op.symbol_name().is_some()
        {
            require!(
                op,
                op.operands().len() + op.results().len() == 0,
                "is global, so it cannot have operands or results"
            );
            let (is_symbol, has_type) =
                (op.symbol_name().is_some(), op.property("type").and_then(AttrRef::as_type).is_some());
            require!(op, is_symbol || definition.results == Results::None, "needs a 'sym_name'");
            require!(op, has_type || definition.results != Results::Typed, "needs a type as its 'type'");
        } else {
            let most = usize::from(definition.results == Results::Typed);
            require!(op, op.results().len() <= most, "has too many results for {}", definition.specified_name());
            if definition.role == Role::Anywhere {
                let is_local = op.property("type").or(op.property(encode::OPERANDS)).is_none();
                require!(op, is_local, "has no 'sym_name', so it cannot have 'type' or '{}'", encode::OPERANDS);
            }
        }
        for (name, _) in op.properties().and_then(AttrRef::as_dictionary).into_iter().flat_map(|all| all.iter()) {
            require!(
                op,
                op.definition().is_some_and(|known| known.property(name).is_some()),
                "has no property '{name}'"
            );
        }
        let mut pieces = Pieces::new();
        encode::op(op, definition, &mut pieces).map_err(|fault| Error::new(op, fault))?;
        for piece in pieces {
            if let Piece::Global(attr) = piece {
                resolve(op, op.ir().at(attr), context)?;
            }
        }
        Ok(())
    }
}

/// The op that `attr` refers to, if it is a reference.
fn resolve<'a>(op: OpRef<'a>, attr: AttrRef<'_>, context: &mut Context<'_>) -> Verdict<Option<OpRef<'a>>> {
    let mut find = || context.symbols().resolve(op, attr.id());
    let missing = || Error::new(op, format_args!("refers to {attr}, but there is no such symbol"));
    attr.as_flat_symbol().map(|_| find().ok_or_else(missing)).transpose()
}

/// `mlir.addressof` and `mlir.referenceof`
pub(super) fn reference(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let Some(symbol) = op.property("variable").or(op.property("spec_const")) else { return Ok(()) };
    let Some(target) = resolve(op, symbol, context)? else { return Ok(()) };
    let declared =
        target.property("type").and_then(AttrRef::as_type).or(target.property("default_value").and_then(AttrRef::ty));
    let found = op.result(0).ty();
    declared.filter(|&declared| declared != found).map_or(Ok(()), |declared| {
        Err(Error::new(op, format_args!("has the type {found}, but {symbol} has {declared}")))
    })
}

pub(super) fn global_variable(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let Some(initializer) = op.property("initializer") else { return Ok(()) };
    require!(
        op,
        encode::is_global(initializer),
        "needs a symbol or a constant as its initializer, but has {initializer}"
    );
    resolve(op, initializer, context).map(drop)
}

/// `func` and `ARM.Graph`
pub(super) fn function(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (inputs, results) = op.property("function_type").and_then(|ty| ty.as_type()?.as_function()).unwrap_or_default();
    let is_graph = matches!(OpKind::of(op), Some(OpKind::Graph));
    require!(op, results.len() <= 1 || is_graph, "cannot have more than one result");
    for (name, count) in [("arg_attrs", inputs.len()), ("res_attrs", results.len())] {
        let given = op.property(name).and_then(AttrRef::as_array).map_or(count, |all| all.len());
        require!(op, given == count, "needs {count} entries in '{name}', but has {given}");
    }
    let fits =
        op.body().is_none_or(|entry| entry.arguments().map(|argument| argument.ty().id()).eq(inputs.iter().copied()));
    require!(op, fits, "needs its entry block to take the inputs of its type");
    Ok(())
}

/// `mlir.selection`, `mlir.loop` and `SpecConstantOperation`, whose last block yields their results.
pub(super) fn yielding(op: OpRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (region, is_yield) = (op.region(0), |op: &OpRef<'_>| matches!(OpKind::of(*op), Some(OpKind::Yield)));
    let kind = OpKind::of(op);
    let Some((entry, last)) = region.entry().zip(region.last_block()) else {
        require!(op, op.results().len() == 0, "has results, so it cannot be empty");
        return Ok(());
    };
    require!(op, entry.arguments().len() == 0, "cannot have arguments in its entry block");
    let mut ends = region.blocks().filter_map(|block| block.last_op().filter(is_yield));
    let end = ends.next().filter(|end| end.block() == Some(last));
    let fits = end.is_some_and(|end| end.operands().map(ValueRef::ty).eq(op.result_types()));
    require!(op, fits, "needs its last block, and no other, to yield values of its result types");
    if let Some(OpKind::SpecConstantOperation) = kind {
        let inner = entry.first_op().filter(|&inner| inner.next() == end && OpKind::instruction(inner).is_some());
        let fits = inner.zip(end).is_some_and(|(inner, end)| inner.results().eq(end.operands()));
        require!(op, fits, "needs to hold one instruction, and to yield its result");
        return Ok(());
    }
    require!(op, last.first_op() == end && last != entry, "needs a last block that only merges, after its entry block");
    if let Some(OpKind::Loop) = kind {
        let (header, latch) = (entry.next().filter(|&header| header != last), last.previous());
        require!(
            op,
            entry.successors().map(Some).eq([header]),
            "needs its entry block to branch to its second, the header"
        );
        let mut back_edges =
            header.into_iter().flat_map(|header| header.predecessors()).filter(|&from| from != entry).peekable();
        let fits = back_edges.peek().is_some() && back_edges.all(|from| Some(from) == latch);
        require!(op, fits, "needs its last block but one, and no other, to branch back to its header");
    }
    Ok(())
}

pub(super) fn is_pointer(ty: TypeRef<'_>) -> bool {
    types::as_pointer(ty).is_some()
}

pub(super) fn is_vce(attr: AttrRef<'_>) -> bool {
    items::Vce::of(attr).is_some()
}

pub(super) fn is_global(attr: AttrRef<'_>) -> bool {
    encode::is_global(attr)
}

macro_rules! enum_rules {
    ($($rule:ident $kind:literal)*) => {$(
        pub(super) fn $rule(attr: AttrRef<'_>) -> bool {
            static KIND: std::sync::LazyLock<EnumKind> = std::sync::LazyLock::new(|| EnumKind::named($kind));
            items::enum_value(attr, *KIND).is_some()
        }
    )*};
}

enum_rules! {
    is_addressing_model "AddressingModel"
    is_memory_model "MemoryModel"
    is_function_control "FunctionControl"
    is_selection_control "SelectionControl"
    is_loop_control "LoopControl"
}
