//! The expected layouts and defaults are those that mlir-opt 22 writes and prints.

use std::sync::Arc;

use mirlo_core::registry::{Knowledge, OpDefinition, Storage, Trait};
use mirlo_core::{Attr, AttrKind, Ir, Payload, Registry, Type};

use super::parse;

fn registry() -> Registry {
    let mut registry = Registry::new();
    super::all().for_each(|outline| registry.add(outline.load()));
    registry
}

#[track_caller]
fn definition(op: &str) -> OpDefinition {
    let (dialect, name) = op.split_once('.').unwrap();
    registry().dialect(dialect).unwrap().op(name).unwrap().clone()
}

/// Compares the properties of `op` with `expected`, where a name ends in `?` if the property is optional.
#[track_caller]
fn check_layout(op: &str, expected: &[(&str, Storage)]) {
    let definition = definition(op);
    let found = definition.properties().iter().map(|it| (it.name(), it.is_optional(), it.storage()));
    let expected = expected.iter().map(|&(name, storage)| (name.trim_end_matches('?'), name.ends_with('?'), storage));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn every_line_parses_and_every_default_can_be_made() {
    let mut ir = Ir::new(Arc::new(registry()));
    for outline in super::all() {
        let dialect = outline.load();
        for name in dialect.op_names() {
            for property in dialect.op(name).unwrap().properties() {
                let has_default = property.default_value(&mut ir).is_some();
                // Bytecode cannot leave a native property out, so a writer needs something to put there.
                let is_native = !matches!(property.storage(), Storage::Attribute | Storage::SegmentSizes(_));
                assert!(has_default || !is_native, "{}.{name} has no default for {property:?}", outline.name);
            }
        }
    }
}

#[test]
fn malformed_lines_are_refused() {
    for columns in ["Symbol", "Cymbal |", "| x:bits(3)", "| x:varint(f32)", "| x:segments(-1)", "| x? or 1"] {
        assert!(parse::definition(columns).is_none(), "{columns}");
    }
}

#[test]
fn upstream_dialects_are_outlined() {
    let registry = registry();
    for name in ["arith", "dlti", "llvm", "spirv", "transform"] {
        assert_eq!(registry.knowledge(name), Knowledge::Outlined, "{name}");
    }
    assert_eq!(registry.knowledge("builtin"), Knowledge::Defined);
    assert_eq!(registry.knowledge("stablehlo"), Knowledge::Unknown);
}

#[test]
fn layouts() {
    use Storage::*;
    check_layout("arith.andi", &[]);
    check_layout("arith.cmpf", &[("fastmath?", Attribute), ("predicate", Attribute)]);
    check_layout("llvm.intr.sqrt", &[("fastmathFlags?", Attribute)]);
    check_layout("transform.loop.unroll", &[("factor", Attribute)]);
    check_layout("cf.cond_br", &[("branch_weights?", Attribute), ("operandSegmentSizes", SegmentSizes(3))]);
    check_layout(
        "affine.linearize_index",
        &[("operandSegmentSizes", SegmentSizes(2)), ("static_basis", Attribute), ("disjoint", Unit)],
    );
    check_layout("llvm.add", &[("overflowFlags", Integer(Type::I32))]);
    check_layout("ptr.ptr_diff", &[("flags", Integer(Type::I8))]);
    check_layout("ptr.gather", &[("alignment", OptionalInteger(Type::I64))]);
}

#[test]
fn defaults() -> Result<(), mirlo_core::Error> {
    let mut ir = Ir::new(Arc::new(registry()));
    let mut dialect_attr = |dialect: &str, body: &str| {
        let dialect = ir.name(dialect);
        ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text(body), ty: None })
    };
    let cases = [
        ("arith.addf", "fastmath", Some(dialect_attr("arith", "fastmath<none>")?)),
        ("acc.copyin", "dataClause", Some(dialect_attr("acc", "data_clause acc_copyin")?)),
        ("llvm.func", "CConv", Some(dialect_attr("llvm", "cconv<ccc>")?)),
        ("llvm.func", "visibility_", Some(ir.integer_attr(Type::I64, 0)?)),
        ("llvm.add", "overflowFlags", Some(ir.integer_attr(Type::I32, 0)?)),
        ("acc.copyin", "structured", Some(Attr::TRUE)),
        ("ptr.load", "volatile_", Some(Attr::FALSE)),
        ("ptr.load", "alignment", Some(ir.array_attr(&[])?)),
        // Its absence means `false`, but mlir-opt does not write that in.
        ("memref.load", "nontemporal", None),
    ];
    for (op, name, expected) in cases {
        assert_eq!(definition(op).property(name).unwrap().default_value(&mut ir), expected, "{name} of {op}");
    }
    Ok(())
}

#[test]
fn traits() {
    use Trait::*;
    let cases: [(&str, &[Trait], &[Trait]); 7] = [
        ("arith.addi", &[Commutative, Elementwise, NoMemoryEffect, AlwaysSpeculatable], &[ConstantLike]),
        ("arith.divsi", &[NoMemoryEffect], &[Commutative, AlwaysSpeculatable]),
        ("func.func", &[IsolatedFromAbove, Symbol], &[SymbolTable, SingleBlock, NoTerminator]),
        ("func.return", &[Terminator, ReturnLike], &[]),
        ("gpu.module", &[Symbol, SymbolTable, NoTerminator, GraphRegions, NoRegionArguments], &[]),
        ("ml_program.func", &[IsolatedFromAbove], &[GraphRegions]),
        ("scf.for", &[SingleBlock, RecursiveMemoryEffects], &[NoMemoryEffect, IsolatedFromAbove]),
    ];
    for (op, present, absent) in cases {
        let definition = definition(op);
        assert!(present.iter().all(|&wanted| definition.has_trait(wanted)), "{op} lacks one of {present:?}");
        assert!(!absent.iter().any(|&unwanted| definition.has_trait(unwanted)), "{op} has one of {absent:?}");
    }
}
