//! The table of instructions: the name of each one's op, and of the properties that hold its operands.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;
use serde_json::Value;

use super::{items, kind, text};
use crate::tablegen::Records;

const VENDORS: [&str; 11] = ["KHR", "EXT", "NV", "AMDX", "AMD", "INTEL", "ALTERA", "ARM", "QCOM", "VALVE", "GOOGLE"];

/// Operands that the rule in [`operand`] does not spell as upstream does, or as they should be: the start of the
/// instruction's name, the operand's name or else its kind, and what the table has for it.
#[rustfmt::skip]
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    ("OpAtomic", "Semantics", "semantics:%MemorySemantics"),
    ("OpAliasScopeListDecl", "AliasScope 1, AliasScope 2, ...", "scopes:id"),
    ("OpBranch", "Target Label", "label"),
    ("OpComposite", "Indexes", "indices:integer"),
    ("OpCooperativeMatrixLengthKHR", "Type", "cooperative_matrix_type:id"),
    ("OpCooperativeMatrixMulAddKHR", "Cooperative Matrix Operands", "matrix_operands:CooperativeMatrixOperands"),
    ("OpCooperativeMatrix", "MemoryLayout", "matrix_layout:%CooperativeMatrixLayout"),
    ("OpExecutionMode", "Mode", "execution_mode/values:ExecutionMode"),
    ("OpExtInst", "Set", "set:id"),
    ("OpFunctionCall", "Function", "callee:id"),
    ("OpGraphEntryPointARM", "Graph", "fn:id"),
    ("OpLoopMerge", "Continue Target", "continue_target:label"),
    ("OpLoopMerge", "LoopControl", "loop_control/loop_control_parameters:LoopControl"),
    ("OpSpecConstantCompositeReplicateEXT", "Value", "constituent:id"),
    ("OpSpecConstantOp", "Opcode", "opcode/operands:opcode"),
    ("OpTypeCooperativeMatrixKHR", "Use", "%CooperativeMatrixUse"),
    ("OpTypeImage", "Depth", "ImageDepthInfo"),
    ("OpTypeImage", "Arrayed", "ImageArrayedInfo"),
    ("OpTypeImage", "MS", "ImageSamplingInfo"),
    ("OpTypeImage", "Sampled", "ImageSamplerUseInfo"),
    ("OpUntypedGroupAsyncCopyKHR", "Destination Memory Operands", "memory_access/alignment:MemoryAccess"),
    ("OpUntypedGroupAsyncCopyKHR", "Source Memory Operands", "source_memory_access/source_alignment:MemoryAccess"),
    ("Op", "Entry Point", "fn:id"),
    ("Op", "Merge Block", "merge_block:label"),
    ("Op", "Packed Vector Format", "format:PackedVectorFormat"),
    ("Op", "Semantics", "memory_semantics:%MemorySemantics"),
    ("Op", "Operation", "group_operation:GroupOperation"),
    // Any op can have a `name` and a `line`, and one outside a function has `operands`.
    ("OpAlias", "Name", "scope_name:id"),
    ("OpExtInstImport", "Name", "import:string"),
    ("DebugOperation", "Operands ...", "literals:integer"),
    ("Debug", "Line", "line_number:integer"),
];

/// The starts of the names of instructions that are never in a function, so that properties hold their ids too.
const OUTSIDE_FUNCTIONS: &[&str] = &[
    "OpAlias",
    "OpAsmINTEL",
    "OpConditionalCapability",
    "OpConditionalEntryPoint",
    "OpConditionalExtension",
    "OpEntryPoint",
    "OpGraphEntryPoint",
    "OpSource",
    "OpSpecConstant",
];

pub(super) fn core(grammar: &Value, upstream: &Records) -> Result<String> {
    let is_upstreams = |name: &str| upstream.instances("Op").any(|op| op.text("opName") == Some(name));
    let mut table = String::new();
    for instruction in items(&grammar["instructions"]) {
        let name = text(instruction, "opname").strip_prefix("Op").context("an instruction's name lacks its `Op`")?;
        let vendor = VENDORS.iter().find(|vendor| name.ends_with(*vendor)).filter(|_| !is_upstreams(name));
        let name = vendor.map_or(name.to_owned(), |vendor| format!("{vendor}.{}", &name[..name.len() - vendor.len()]));
        let has = |kind: &str| items(&instruction["operands"]).any(|operand| operand["kind"] == kind);
        let result = match (has("IdResultType"), has("IdResult")) {
            (true, _) => " =",
            (false, true) => " %",
            (false, false) => "",
        };
        writeln!(table, "{} {name}{result}{}", instruction["opcode"], operands(instruction)?)?;
    }
    Ok(table)
}

pub(super) fn extended(grammar: &Value, prefix: &str, import: &str) -> Result<String> {
    let mut table = format!("[{import}]\n");
    for instruction in items(&grammar["instructions"]) {
        let name = text(instruction, "opname");
        // Later versions of such a set add operands, which are always ids.
        let operands = if import.starts_with("NonSemantic.") { " id*".to_owned() } else { operands(instruction)? };
        writeln!(
            table,
            "{} {prefix}.{} ={operands}",
            instruction["opcode"],
            name.strip_suffix(prefix).unwrap_or(name)
        )?;
    }
    Ok(table)
}

fn operands(instruction: &Value) -> Result<String> {
    let (name, mut spelled) = (text(instruction, "opname"), Vec::<String>::new());
    for given in items(&instruction["operands"]).filter(|operand| !text(operand, "kind").starts_with("IdResult")) {
        let mut entry = operand(name, given)? + text(given, "quantifier");
        if entry.ends_with(":MemoryAccess?") && spelled.contains(&entry) {
            entry = "source_memory_access/source_alignment:MemoryAccess?".to_owned();
        }
        let property = |entry: &str| entry.split_once(':').map(|(name, _)| name.to_owned());
        let is_new = property(&entry).is_none() || spelled.iter().all(|other| property(other) != property(&entry));
        ensure!(is_new, "{name} has two operands that would be called {entry}");
        spelled.push(entry);
    }
    Ok(spelled.iter().flat_map(|entry| [" ", entry]).collect())
}

fn operand(instruction: &str, operand: &Value) -> Result<String> {
    let name = Some(text(operand, "name")).filter(|name| !name.is_empty()).unwrap_or(text(operand, "kind"));
    if let Some(&(.., entry)) = EXCEPTIONS.iter().find(|row| instruction.starts_with(row.0) && row.1 == name) {
        return Ok(entry.to_owned());
    }
    let (kind, property) = (kind(operand)?, name.to_snake_case());
    // Types and constants are no ops, and list their operands in order.
    let is_listed = ["OpType", "OpConstant"].iter().any(|start| instruction.starts_with(start));
    Ok(match kind {
        _ if is_listed && !instruction.starts_with("OpConstantString") => kind.to_owned(),
        "id" if !OUTSIDE_FUNCTIONS.iter().any(|start| instruction.starts_with(start)) => kind.to_owned(),
        "%Scope" if property != "scope" => format!("{property}_scope:{kind}"),
        "%MemorySemantics" => format!("{property}_semantics:{kind}"),
        "DebugOperation" | "CLDebugOperation" => format!("operation/operation_parameters:{kind}"),
        "MemoryAccess" => format!("{property}/alignment:{kind}"),
        _ => format!("{property}:{kind}"),
    })
}
