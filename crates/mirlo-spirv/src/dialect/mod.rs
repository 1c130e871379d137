//! The `spirv` dialect.
//!
//! Most ops are one instruction, and the grammar is their rule. `spirv.dialect` declares the rest, and says of the
//! former what upstream does: such an op has upstream's syntax as long as it fits that declaration.

pub(crate) mod annotations;
pub(crate) mod branches;
pub(crate) mod composites;
pub(crate) mod encode;
pub(crate) mod items;
mod restrictions;
mod rules;
pub(crate) mod types;

use mirlo_core::OpRef;
use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, PayloadRules, Property, ShapedTypes, Trait};
use mirlo_define::internal::OpSchema;
use mirlo_text::syntax::{DialectHook, OpHook};
use mirlo_verify::VerifierHook;

use crate::grammar::{self, Definition, Results, Role, opcode};
use crate::syntax;

pub(crate) mod declared {
    #![expect(unreachable_pub, reason = "generated code is public wherever it is included")]

    use super::{branches, restrictions, rules};
    use crate::syntax::{control, memory, symbols, values};

    include!(concat!(env!("OUT_DIR"), "/spirv.rs"));
}

/// On a module: it says all that the binary is to hold, so the writer adds no decoration that upstream's would.
pub(crate) const FAITHFUL: &str = "faithful";
/// On a module: the word of the header that names the tool that made it.
pub(crate) const GENERATOR: &str = "generator";
/// On an extended instruction: it is an `OpExtInstWithForwardRefsKHR`.
pub(crate) const FORWARD_REFS: &str = "forward_refs";
/// On a remark: it follows the terminator of its block, which is where spirv-opt ends a debug scope.
pub(crate) const AFTER_BLOCK: &str = "after_block";
/// Among the attributes of a phi: how many remarks come before it in its block.
pub(crate) const PRECEDED_BY: &str = "preceded_by";

/// What an op of the dialect is. It is an extension of the op's definition.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OpKind {
    /// One instruction, with the operands and properties that the grammar gives it.
    Instruction(&'static Definition),
    Module,
    Function,
    Graph,
    GraphOutputs,
    GlobalVariable,
    GlobalConstant,
    SpecConstant,
    Type,
    Label,
    Branch,
    BranchConditional,
    Switch,
    Selection,
    Loop,
    /// The terminator of a selection, a loop or a specialisation constant's region.
    Yield,
    // The rest bring something global into a function, and are no instruction there.
    Constant,
    Undef,
    Replicate,
    GraphConstant,
    SpecConstantOperation,
    Reference,
    Operand,
}

/// The ops that are not just an instruction. Where an instruction has the same name, the op stands for it.
const SPECIAL: &[(&str, OpKind)] = &[
    ("module", OpKind::Module),
    ("func", OpKind::Function),
    ("ARM.Graph", OpKind::Graph),
    ("ARM.GraphOutputs", OpKind::GraphOutputs),
    ("GlobalVariable", OpKind::GlobalVariable),
    ("GlobalConstant", OpKind::GlobalConstant),
    ("SpecConstant", OpKind::SpecConstant),
    ("mlir.type", OpKind::Type),
    ("Label", OpKind::Label),
    ("Branch", OpKind::Branch),
    ("BranchConditional", OpKind::BranchConditional),
    ("Switch", OpKind::Switch),
    ("mlir.selection", OpKind::Selection),
    ("mlir.loop", OpKind::Loop),
    ("mlir.merge", OpKind::Yield),
    ("mlir.yield", OpKind::Yield),
    ("Constant", OpKind::Constant),
    ("Undef", OpKind::Undef),
    ("EXT.ConstantCompositeReplicate", OpKind::Replicate),
    ("ARM.GraphConstant", OpKind::GraphConstant),
    ("SpecConstantOperation", OpKind::SpecConstantOperation),
    ("mlir.addressof", OpKind::Reference),
    ("mlir.referenceof", OpKind::Reference),
    ("mlir.operand", OpKind::Operand),
];

impl OpKind {
    #[inline]
    pub(crate) fn of(op: OpRef<'_>) -> Option<Self> {
        op.definition()?.extensions().get().copied()
    }

    /// The instruction that an op is.
    #[inline]
    pub(crate) fn instruction(op: OpRef<'_>) -> Option<&'static Definition> {
        if let Self::Instruction(definition) = Self::of(op)? { Some(definition) } else { None }
    }
}

/// The `spirv` dialect, to be added to a registry.
pub fn dialect() -> Dialect {
    let declared = std::sync::Arc::new(declared::dialect());
    let mut dialect = Dialect::new(items::DIALECT, Knowledge::Defined);
    let instructions = grammar::all().iter().filter(|definition| is_op(definition));
    let instructions = instructions.map(|definition| (definition.name, OpKind::Instruction(definition)));
    for (name, kind) in instructions.chain(SPECIAL.iter().copied()) {
        let declared = declared.clone();
        dialect.add_lazy_op(name, move || define(name, kind, declared.op(name)));
    }
    // Those of a later MLIR can be read, printed and stored, though not written as SPIR-V.
    dialect.allow_unknown_ops();
    dialect.extensions_mut().insert(ShapedTypes::new(types::shaped));
    dialect.extensions_mut().insert(DialectHook::new(syntax::Items));
    dialect.extensions_mut().insert(PayloadRules::new(|ir, payload, role| {
        items::check(ir, payload, role).map_err(|fault| fault.to_string())
    }));
    dialect
}

fn is_op(definition: &Definition) -> bool {
    let is_special =
        matches!(definition.opcode(), opcode::FUNCTION | opcode::SPEC_CONSTANT_TRUE | opcode::SPEC_CONSTANT_FALSE);
    !is_special && !matches!(definition.role, Role::Type | Role::Constant | Role::Absorbed)
}

fn define(name: &str, kind: OpKind, declared: Option<&OpDefinition>) -> OpDefinition {
    let mut op = match (declared, kind) {
        (Some(declared), _) => declared.clone(),
        (None, OpKind::Instruction(definition)) => undeclared(definition),
        (None, _) => unreachable!("spirv.dialect declares '{name}'"),
    };
    let syntax = syntax::Ops::new(name, kind, op.extensions().get::<OpSchema>().cloned());
    op.extensions_mut().insert(OpHook::new(syntax));
    if let OpKind::Instruction(definition) = kind {
        op.extensions_mut().insert(VerifierHook::new(rules::Grammar(definition)));
    }
    op.extensions_mut().insert(kind);
    op
}

/// The definition of an instruction that upstream has no op for. Its effects are unknown.
fn undeclared(definition: &'static Definition) -> OpDefinition {
    let is_symbol = definition.results != Results::None && matches!(definition.role, Role::Global(_) | Role::Anywhere);
    let own = [
        ("sym_name", is_symbol),
        ("type", is_symbol && definition.results == Results::Typed),
        (encode::OPERANDS, definition.role == Role::Anywhere),
        (FORWARD_REFS, definition.opcode() == opcode::EXT_INST),
        (AFTER_BLOCK, definition.is_remark()),
    ];
    let mut names: Vec<&str> =
        own.iter().filter(|(_, has)| *has).map(|&(name, _)| name).chain(definition.properties()).collect();
    names.sort_unstable();
    let traits = [(Trait::Symbol, is_symbol), (Trait::Terminator, definition.role == Role::Terminator)];
    let traits = traits.into_iter().filter_map(|(wanted, has)| has.then_some(wanted));
    OpDefinition::new(names.into_iter().map(|name| Property::new(name).optional()), traits)
}
