//! What an instruction becomes in the IR, and where it stands in a binary.

use super::{Definition, Results, Set, opcode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An op in a function.
    Local,
    /// An op that ends a block.
    Terminator,
    /// An op in the module, which is a symbol if the instruction has a result.
    Global(Section),
    /// One or the other.
    Anywhere,
    /// A type.
    Type,
    /// An attribute.
    Constant,
    /// A part of something else: an attribute of an op, a block's argument, the end of a region.
    Absorbed,
}

/// The parts of a binary, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Strings,
    Sources,
    Names,
    Processes,
    AliasScopes,
    Decorations,
    Globals,
    Declarations,
    Functions,
    Graphs,
}

impl Section {
    pub(crate) const COUNT: usize = Self::Graphs as usize + 1;
}

impl Role {
    /// The role of the instruction whose op would have this name.
    pub(super) fn of(name: &str, set: Option<Set>, results: Results) -> Self {
        if let Some(set @ Set(import)) = set {
            let is_remark = Set::is_non_semantic(import.as_bytes()) || set.is_debug_info();
            return if is_remark { Self::Anywhere } else { Self::Local };
        }
        // Their twins of other vendors do not end a block.
        if ["KHR.IgnoreIntersection", "KHR.TerminateRay", "EXT.EmitMeshTasks"].contains(&name) {
            return Self::Terminator;
        }
        let name = name.rsplit('.').next().unwrap_or(name);
        Self::Global(match name {
            "Branch"
            | "BranchConditional"
            | "Switch"
            | "Return"
            | "ReturnValue"
            | "Kill"
            | "Unreachable"
            | "TerminateInvocation"
            | "Abort"
            | "GraphEnd" => return Self::Terminator,
            "ExtInst" | "UntypedVariable" | "Poison" => return Self::Anywhere,
            "Undef" | "GraphConstant" => return Self::Constant,
            "Capability"
            | "Extension"
            | "MemoryModel"
            | "Name"
            | "MemberName"
            | "Line"
            | "NoLine"
            | "Phi"
            | "FunctionParameter"
            | "FunctionEnd"
            | "TypeForwardPointer"
            | "ExtInstWithForwardRefs"
            | "TypeStructContinued"
            | "ConstantCompositeContinued"
            | "SpecConstantCompositeContinued" => {
                return Self::Absorbed;
            }
            _ if name.contains("Decorat") => return Self::Absorbed,
            _ if name.starts_with("Type") => return Self::Type,
            _ if name.starts_with("Constant") && results == Results::Typed => return Self::Constant,
            "ConditionalCapability" => Section::Capabilities,
            "ConditionalExtension" => Section::Extensions,
            "ExtInstImport" => Section::Imports,
            "SamplerImageAddressingMode" => Section::MemoryModel,
            "EntryPoint" | "ConditionalEntryPoint" => Section::EntryPoints,
            "ExecutionMode" | "ExecutionModeId" => Section::ExecutionModes,
            "String" => Section::Strings,
            "Source" | "SourceContinued" | "SourceExtension" => Section::Sources,
            "ModuleProcessed" => Section::Processes,
            "AliasDomainDecl" | "AliasScopeDecl" | "AliasScopeListDecl" => Section::AliasScopes,
            "Asm" | "AsmTarget" | "ConstantString" => Section::Globals,
            _ if name.starts_with("SpecConstant") => Section::Globals,
            "Function" => Section::Functions,
            "Graph" | "GraphEntryPoint" => Section::Graphs,
            _ => return Self::Local,
        })
    }
}

impl Definition {
    /// Whether it is an extended instruction that only describes others. It may stand before phis and variables.
    #[inline]
    pub(crate) fn is_remark(&self) -> bool {
        self.role == Role::Anywhere && self.opcode() == opcode::EXT_INST
    }

    /// Whether it is an extended instruction of a set without semantics, as is any whose set is unknown.
    pub(crate) fn is_non_semantic(&self) -> bool {
        self.is_remark() && self.set.is_none_or(|Set(import)| Set::is_non_semantic(import.as_bytes()))
    }

    /// Whether it declares a variable, so that in a function it must come before all but remarks.
    #[inline]
    pub(crate) fn is_variable(&self) -> bool {
        matches!(self.opcode(), opcode::VARIABLE | opcode::UNTYPED_VARIABLE)
    }
}
