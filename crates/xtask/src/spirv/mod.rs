//! `cargo xtask spirv`: remakes `crates/mirlo-spirv/grammar/` from the Khronos grammar, with upstream's spellings.
//!
//! The format of the tables is described beside their reader, in `crates/mirlo-spirv/src/grammar/table.rs`.

mod enums;
mod instructions;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::{derived, tablegen, workspace_root};

const FOLDER: &str = "crates/mirlo-spirv/grammar";

/// Each extended instruction set: its grammar's file, the prefix of its ops, and the name that imports it.
const SETS: &[(&str, &str, &str)] = &[
    ("glsl.std.450", "GL", "GLSL.std.450"),
    ("opencl.std.100", "CL", "OpenCL.std"),
    ("debuginfo", "DebugInfo", "DebugInfo"),
    ("opencl.debuginfo.100", "CLDebugInfo", "OpenCL.DebugInfo.100"),
    ("nonsemantic.shader.debuginfo", "ShaderDebugInfo", "NonSemantic.Shader.DebugInfo.100"),
    ("nonsemantic.debugprintf", "NonSemantic", "NonSemantic.DebugPrintf"),
    ("nonsemantic.debugbreak", "NonSemantic", "NonSemantic.DebugBreak"),
    ("nonsemantic.clspvreflection", "Clspv", "NonSemantic.ClspvReflection.7"),
    ("nonsemantic.vkspreflection", "Vksp", "NonSemantic.VkspReflection.4"),
    ("spv-amd-gcn-shader", "AMD", "SPV_AMD_gcn_shader"),
    ("spv-amd-shader-ballot", "AMD", "SPV_AMD_shader_ballot"),
    ("spv-amd-shader-explicit-vertex-parameter", "AMD", "SPV_AMD_shader_explicit_vertex_parameter"),
    ("spv-amd-shader-trinary-minmax", "AMD", "SPV_AMD_shader_trinary_minmax"),
    ("tosa.001000.1", "TOSA", "TOSA.001000.1"),
    ("arm.motion-engine.100", "MotionEngine", "Arm.MotionEngine.100"),
];

/// An earlier version of a set above, which has all its instructions.
const SUPERSEDED: &str = "nonsemantic.shader.debuginfo.100";

/// The flags of `cargo xtask spirv`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if the committed tables differ from those derived
    #[arg(long)]
    check: bool,
    /// The folder of SPIRV-Headers that holds spirv.core.grammar.json
    #[arg(long, value_name = "FOLDER", default_value = "/usr/include/spirv/unified1")]
    grammar: PathBuf,
    /// The folder that holds MLIR's headers and .td files, under mlir/
    #[arg(long, value_name = "FOLDER", default_value = "/usr/lib/llvm-22/include")]
    include: PathBuf,
    /// The program that evaluates .td files
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    tblgen: PathBuf,
}

/// Derives the tables, then writes or checks them.
pub(crate) fn run(args: &Args) -> Result<()> {
    check_sets(&args.grammar)?;
    let upstream =
        tablegen::dump(&args.tblgen, &args.include, &args.include.join("mlir/Dialect/SPIRV/IR/SPIRVOps.td"))?;
    let core = load(&args.grammar.join("spirv.core.grammar.json"))?;
    let heading = format!(
        "# Derived by `cargo xtask spirv` from the Khronos grammar of SPIR-V {}.{}, revision {}; do not edit.\n",
        core["major_version"], core["minor_version"], core["revision"]
    );
    let mut instructions = heading.clone() + &instructions::core(&core, &upstream)?;
    let mut kinds: Vec<Value> = items(&core["operand_kinds"]).cloned().collect();
    for (file, prefix, import) in SETS {
        let mut set = load(&args.grammar.join(format!("extinst.{file}.grammar.json")))?;
        if *prefix == "CLDebugInfo" {
            mark_own_kinds(&mut set);
        }
        instructions += &instructions::extended(&set, prefix, import)?;
        if !import.starts_with("NonSemantic.") {
            kinds.extend(items(&set["operand_kinds"]).cloned());
        }
    }
    let enums = heading + &enums::table(&kinds, &upstream)?;

    let generators = generators(&args.grammar.join("../spir-v.xml"))?;

    let files = [("instructions.txt", instructions), ("enums.txt", enums), ("generators.txt", generators)];
    let files = files.map(|(name, table)| (name.to_owned(), table)).into();
    let folder = workspace_root().join(FOLDER);
    if args.check {
        let drift = derived::drift(&folder, &files)?;
        ensure!(drift.is_empty(), "{FOLDER} does not match the grammar:\n{drift}run `cargo xtask spirv`");
    } else {
        derived::update(&folder, &files)?;
    }
    println!("{FOLDER} is up to date");
    Ok(())
}

/// A grammar does not tell the name that imports its set, so a new one needs a line in [`SETS`].
fn check_sets(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let file = entry?.file_name().display().to_string();
        if let Some(set) = file.strip_prefix("extinst.").and_then(|rest| rest.strip_suffix(".grammar.json")) {
            ensure!(
                set == SUPERSEDED || SETS.iter().any(|known| known.0 == set),
                "{file} is of a set that is not listed"
            );
        }
    }
    Ok(())
}

/// Puts `CL` before the enums of OpenCL's debug information. The older set has the same names for other values.
fn mark_own_kinds(value: &mut Value) {
    match value {
        Value::Array(all) => all.iter_mut().for_each(mark_own_kinds),
        Value::Object(fields) => {
            if let Some(Value::String(kind)) =
                fields.get_mut("kind").filter(|kind| kind.as_str().is_some_and(|own| own.starts_with("Debug")))
            {
                kind.insert_str(0, "CL");
            }
            fields.values_mut().for_each(mark_own_kinds);
        }
        _ => {}
    }
}

/// The table of the tools that Khronos has given a number.
fn generators(registry: &Path) -> Result<String> {
    let xml = fs::read_to_string(registry).with_context(|| format!("cannot read {}", registry.display()))?;
    let mut table = "# Derived by `cargo xtask spirv` from the Khronos registry; do not edit.\n".to_owned();
    for tool in roxmltree::Document::parse(&xml)?.descendants().filter(|node| node.has_tag_name("id")) {
        let fields: Vec<&str> = ["value", "vendor", "tool"].iter().filter_map(|&name| tool.attribute(name)).collect();
        table += &(fields.join(" ") + "\n");
    }
    Ok(table)
}

fn load(path: &Path) -> Result<Value> {
    let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_slice(&text).with_context(|| format!("{} is not JSON", path.display()))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or_default()
}

/// The kind of an operand as the tables have it, without its quantifier.
fn kind(operand: &Value) -> Result<&str> {
    Ok(match text(operand, "kind") {
        "IdRef" | "PairIdRefIdRef" => "id",
        "IdScope" => "%Scope",
        "IdMemorySemantics" => "%MemorySemantics",
        "LiteralInteger" | "LiteralExtInstInteger" => "integer",
        "LiteralFloat" => "float",
        "LiteralString" => "string",
        "LiteralSpecConstantOpInteger" => "opcode",
        // The instructions that have these are read and written by code of their own.
        "LiteralContextDependentNumber" | "PairLiteralIntegerIdRef" | "PairIdRefLiteralInteger" => "integer",
        other if ["Id", "Literal", "Pair"].iter().any(|start| other.starts_with(start)) => {
            bail!("operands of the kind {other} are not known")
        }
        an_enum => an_enum,
    })
}
