//! The opcodes of the instructions that have code of their own.

macro_rules! opcodes {
    ($($constant:ident $number:literal $name:literal)*) => {
        $(pub(crate) const $constant: u16 = $number;)*

        #[test]
        fn the_table_agrees() {
            $(assert_eq!(super::known($constant).name, $name);)*
        }
    };
}

opcodes! {
    UNDEF 1 "Undef"
    NAME 5 "Name"
    MEMBER_NAME 6 "MemberName"
    STRING 7 "String"
    LINE 8 "Line"
    EXTENSION 10 "Extension"
    EXT_INST_IMPORT 11 "ExtInstImport"
    EXT_INST 12 "ExtInst"
    MEMORY_MODEL 14 "MemoryModel"
    ENTRY_POINT 15 "EntryPoint"
    CAPABILITY 17 "Capability"
    TYPE_VOID 19 "TypeVoid"
    TYPE_BOOL 20 "TypeBool"
    TYPE_INT 21 "TypeInt"
    TYPE_FLOAT 22 "TypeFloat"
    TYPE_VECTOR 23 "TypeVector"
    TYPE_MATRIX 24 "TypeMatrix"
    TYPE_IMAGE 25 "TypeImage"
    TYPE_SAMPLED_IMAGE 27 "TypeSampledImage"
    TYPE_ARRAY 28 "TypeArray"
    TYPE_RUNTIME_ARRAY 29 "TypeRuntimeArray"
    TYPE_STRUCT 30 "TypeStruct"
    TYPE_POINTER 32 "TypePointer"
    TYPE_FUNCTION 33 "TypeFunction"
    TYPE_FORWARD_POINTER 39 "TypeForwardPointer"
    CONSTANT_TRUE 41 "ConstantTrue"
    CONSTANT_FALSE 42 "ConstantFalse"
    CONSTANT 43 "Constant"
    CONSTANT_COMPOSITE 44 "ConstantComposite"
    CONSTANT_NULL 46 "ConstantNull"
    SPEC_CONSTANT_TRUE 48 "SpecConstantTrue"
    SPEC_CONSTANT_FALSE 49 "SpecConstantFalse"
    SPEC_CONSTANT 50 "SpecConstant"
    SPEC_CONSTANT_COMPOSITE 51 "SpecConstantComposite"
    SPEC_CONSTANT_OP 52 "SpecConstantOp"
    FUNCTION 54 "Function"
    FUNCTION_PARAMETER 55 "FunctionParameter"
    FUNCTION_END 56 "FunctionEnd"
    VARIABLE 59 "Variable"
    DECORATE 71 "Decorate"
    MEMBER_DECORATE 72 "MemberDecorate"
    DECORATION_GROUP 73 "DecorationGroup"
    GROUP_DECORATE 74 "GroupDecorate"
    GROUP_MEMBER_DECORATE 75 "GroupMemberDecorate"
    PHI 245 "Phi"
    LOOP_MERGE 246 "LoopMerge"
    SELECTION_MERGE 247 "SelectionMerge"
    LABEL 248 "Label"
    BRANCH 249 "Branch"
    BRANCH_CONDITIONAL 250 "BranchConditional"
    SWITCH 251 "Switch"
    NO_LINE 317 "NoLine"
    EXECUTION_MODE_ID 331 "ExecutionModeId"
    DECORATE_ID 332 "DecorateId"
    TYPE_TENSOR 4163 "ARM.TypeTensor"
    GRAPH_CONSTANT 4181 "ARM.GraphConstant"
    GRAPH_ENTRY_POINT 4182 "ARM.GraphEntryPoint"
    GRAPH 4183 "ARM.Graph"
    GRAPH_INPUT 4184 "ARM.GraphInput"
    GRAPH_SET_OUTPUT 4185 "ARM.GraphSetOutput"
    GRAPH_END 4186 "ARM.GraphEnd"
    TYPE_GRAPH 4190 "ARM.TypeGraph"
    TYPE_UNTYPED_POINTER 4417 "KHR.TypeUntypedPointer"
    UNTYPED_VARIABLE 4418 "KHR.UntypedVariable"
    EXT_INST_WITH_FORWARD_REFS 4433 "KHR.ExtInstWithForwardRefs"
    TYPE_COOPERATIVE_MATRIX 4456 "KHR.TypeCooperativeMatrix"
    CONSTANT_REPLICATE 4461 "EXT.ConstantCompositeReplicate"
    TYPE_NODE_PAYLOAD_ARRAY 5076 "AMDX.TypeNodePayloadArray"
    MEMBER_DECORATE_ID 5127 "EXT.MemberDecorateId"
    DECORATE_STRING 5632 "DecorateString"
    MEMBER_DECORATE_STRING 5633 "MemberDecorateString"
    TYPE_STRUCT_CONTINUED 6090 "INTEL.TypeStructContinued"
    CONSTANT_COMPOSITE_CONTINUED 6091 "INTEL.ConstantCompositeContinued"
    SPEC_CONSTANT_COMPOSITE_CONTINUED 6092 "INTEL.SpecConstantCompositeContinued"
}

/// The instruction that goes on with the operands of one that would be too long, if there is one.
pub(crate) fn continuation(opcode: u16) -> Option<u16> {
    match opcode {
        TYPE_STRUCT => Some(TYPE_STRUCT_CONTINUED),
        CONSTANT_COMPOSITE => Some(CONSTANT_COMPOSITE_CONTINUED),
        SPEC_CONSTANT_COMPOSITE => Some(SPEC_CONSTANT_COMPOSITE_CONTINUED),
        _ => None,
    }
}

/// The instruction that ends the function or the graph which this one starts, if it does.
pub(crate) fn end(opcode: u16) -> Option<u16> {
    match opcode {
        FUNCTION => Some(FUNCTION_END),
        GRAPH => Some(GRAPH_END),
        _ => None,
    }
}
