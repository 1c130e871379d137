//! Reading and writing binaries that no tool would make, and text that no binary can hold.

use std::sync::Arc;

use mirlo_core::{Ir, Locations, Registry};
use mirlo_spirv::{Binary, ModuleRef, ReadError};
use mirlo_text::{ParseOptions, PrintOptions};

fn registry() -> Arc<Registry> {
    let mut registry = Registry::new();
    mirlo_spirv::register(&mut registry);
    mirlo_text::register(&mut registry);
    registry.into()
}

/// A header, and instructions as an opcode and its operands.
fn assemble<'a>(instructions: impl IntoIterator<Item = &'a [u32]>) -> Vec<u32> {
    let words =
        instructions.into_iter().flat_map(|words| [&[(words.len() as u32) << 16 | words[0]], &words[1..]].concat());
    [0x0723_0203, 0x0001_0300, 0, 100, 0].into_iter().chain(words).collect()
}

/// Up to word 21: a memory model, `%1 = i32`, `%2 = 1`, `%3 = void` and `%4 = () -> ()`.
const HEAD: [&[u32]; 5] = [&[14, 0, 1], &[21, 1, 32, 0], &[43, 1, 2, 1], &[19, 3], &[33, 4, 3]];

fn module(rest: &[&[u32]]) -> Vec<u32> {
    assemble(HEAD.into_iter().chain(rest.iter().copied()))
}

/// A function whose first instruction is at word 28.
fn function(body: &[&[u32]]) -> Vec<u32> {
    module(&[&[&[54, 3, 5, 0, 4][..], &[248, 6]], body, &[&[56]]].concat())
}

fn read(words: &[u32]) -> Result<Ir, ReadError> {
    mirlo_spirv::read(registry(), &Binary::from_words(words)?)
}

fn text(ir: &Ir) -> String {
    String::from_utf8(mirlo_text::to_text(ir.root(), &PrintOptions::new()).unwrap()).unwrap()
}

fn write(text: &str) -> Result<Vec<u32>, mirlo_verify::Error> {
    mirlo_spirv::write(mirlo_text::parse(registry(), text, &ParseOptions::new()).unwrap().root())
}

#[test]
fn a_refusal_has_the_word_and_the_fault() {
    let cut = |words: Vec<u32>| words[..words.len() - 1].to_vec();
    let cases = [
        (vec![0x0723_0203, 0x0001_0000], 0, "the header needs 5 words, but has 2"),
        (vec![0x0723_0204; 5], 0, "the magic number of SPIR-V is 0x07230203, not 0x07230204"),
        ([module(&[]), vec![19]].concat(), 21, "word count cannot be zero"),
        (cut(module(&[])), 18, "insufficient words: the instruction has 3, but only 2 are left"),
        (module(&[&[0xFFF0]]), 21, "the opcode 65520 is unknown"),
        (assemble([]), 0, "the module has no OpMemoryModel"),
        (assemble([&[14, 0][..]]), 5, "OpMemoryModel needs 2 operands, but has 1"),
        (assemble([&[14, 77, 1][..]]), 5, "unknown addressing model 77"),
        (assemble([&[14, 0, 77][..]]), 5, "unknown memory model 77"),
        (module(&[&[14, 0, 1]]), 21, "OpMemoryModel is the second in the module"),
        (module(&[&[20, 1]]), 21, "OpTypeBool defines %1, which is defined twice"),
        (module(&[&[23, 7, 50, 2]]), 21, "OpTypeVector uses %50, which is undefined"),
        (module(&[&[5, 50, 0]]), 21, "OpName uses %50, which is undefined"),
        (module(&[&[5, 1, 0x6161_6161]]), 21, "OpName has a string that does not end"),
        (module(&[&[30, 7, 7]]), 21, "OpTypeStruct uses %7, which is not a type that is defined before it"),
        (module(&[&[128, 1, 7, 2, 2]]), 21, "OpIAdd can only be in a function"),
        (module(&[&[54, 3, 5, 0, 4]]), 21, "OpFunction has no OpFunctionEnd"),
        (module(&[&[11, 7, 0x78], &[12, 3, 8, 7, 1]]), 24, "is of the unknown set 'x'"),
        (function(&[&[128, 1, 7, 2], &[253]]), 28, "OpIAdd has too few operands"),
        (function(&[&[128, 1, 7, 2, 2, 2], &[253]]), 28, "OpIAdd has too many operands"),
        (function(&[&[62, 2, 2, 1 << 30], &[253]]), 28, "unknown bits in the MemoryAccess"),
        (function(&[&[0]]), 29, "OpFunctionEnd comes before the block has ended"),
        (function(&[&[249, 2]]), 28, "OpBranch needs a block of its function, which %2 is not"),
        (function(&[&[249, 7], &[248, 7], &[245, 1, 8], &[253]]), 28, "goes to %7, where a phi has no value for it"),
        (
            function(&[&[253], &[248, 7], &[245, 1, 8, 2, 6], &[253]]),
            31,
            "names %6, which does not branch to its block",
        ),
        (function(&[&[128, 1, 7, 8, 2], &[128, 1, 8, 2, 2], &[253]]), 28, "'spirv.IAdd' op"),
    ];
    for (words, word, fault) in cases {
        let error = read(&words).unwrap_err();
        assert!(error.word() == word && error.message().contains(fault), "{error}, and not word {word}: {fault}");
    }
    let bytes: Vec<u8> = module(&[]).into_iter().flat_map(u32::to_le_bytes).chain([0]).collect();
    assert!(
        Binary::from_bytes(&bytes).unwrap_err().to_string().starts_with("word 21: a module is made of 32-bit words")
    );
}

#[test]
fn byte_order_and_alignment_do_not_matter() {
    let file = include_bytes!("../../../tests/spirv/details.spv");
    let expected = Binary::from_bytes(file).unwrap();
    let big: Vec<u8> = expected.words().iter().flat_map(|word| word.to_be_bytes()).collect();
    let swapped: Vec<u32> = expected.words().iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(Binary::from_bytes(&big).unwrap(), expected);
    assert_eq!(Binary::from_words(&swapped).unwrap(), expected);
    for shift in 1..4 {
        assert_eq!(Binary::from_bytes(&[&[0; 4][..shift], &file[..]].concat()[shift..]).unwrap(), expected);
    }
    let words = expected.words();
    assert!(std::ptr::eq(Binary::from_words(words).unwrap().instructions().next().unwrap().words(), &words[5..7]));
}

#[test]
fn neither_the_bound_nor_the_size_of_an_id_matters() {
    let mut words = module(&[&[30, u32::MAX, 1], &[5, u32::MAX, 0x78]]);
    for bound in [0, u32::MAX] {
        words[3] = bound;
        assert!(text(&read(&words).unwrap()).contains("!spirv.struct<x, (i32)>"));
    }
}

#[test]
fn what_is_newer_than_the_table_is_kept() {
    let words = assemble(
        [&[17, 70_000][..], &[10, u32::from_le_bytes(*b"X-1\0")]]
            .into_iter()
            .chain(HEAD)
            .chain([&[71, 2, 9999, 5, 6][..]]),
    );
    let ir = read(&words).unwrap();
    let spelled = text(&ir);
    assert!(
        spelled.contains(r#"#spirv.vce<v1.3, [70000], ["X-1"]>"#) && spelled.contains("#spirv.decoration<9999, 5, 6>"),
        "{spelled}"
    );
    let again = read(&write(&spelled).unwrap()).unwrap();
    assert!(again.root().is_equivalent(ir.root(), Locations::Compare));
    assert_eq!(
        ModuleRef::of(again.root()).unwrap().capabilities().map(|own| (own.value(), own.name())).next(),
        Some((70_000, None))
    );
}

#[test]
fn types_that_nest_too_deeply_are_refused_and_those_that_double_are_written() {
    let arrays: Vec<[u32; 4]> = (10..100_000).map(|id| [28, id, if id == 10 { 1 } else { id - 1 }, 2]).collect();
    let error = read(&assemble(HEAD.into_iter().chain(arrays.iter().map(|own| &own[..])))).unwrap_err();
    assert!(error.message().contains("limit"), "{error}");

    let structs: Vec<[u32; 4]> =
        (10..70).map(|id| if id == 10 { [30, id, 1, 1] } else { [30, id, id - 1, id - 1] }).collect();
    let ir = read(&assemble(HEAD.into_iter().chain(structs.iter().map(|own| &own[..])))).unwrap();
    assert!(mirlo_spirv::write(ir.root()).unwrap().len() < 300);
    assert!(mirlo_text::to_text(ir.root(), &PrintOptions::new()).is_err());
}

#[test]
fn a_composite_that_is_too_long_for_one_instruction_is_continued() {
    let source = |capabilities| {
        let constant = "spirv.GlobalConstant @table = dense<7> : tensor<70000xi32> : !spirv.array<70000 x i32>";
        format!("spirv.module Logical OpenCL requires #spirv.vce<v1.0, [{capabilities}], []> {{ {constant} }}")
    };
    assert!(
        write(&source("Kernel")).unwrap_err().message().contains("an OpConstantComposite of more than 65535 words")
    );
    let words = write(&source("LongCompositesINTEL")).unwrap();
    let last =
        Binary::from_words(&words).unwrap().instructions().last().map(|last| (last.name(), last.operands().len()));
    assert_eq!(last, Some((Some("OpConstantCompositeContinuedINTEL"), 70_000 - 65_532)));
    assert_eq!(text(&read(&words).unwrap()).matches("7 : i32").count(), 70_000);
}

#[test]
fn what_a_binary_cannot_hold_is_refused() {
    let in_function = |body: &str| format!("spirv.func @f() \"None\" {{\n{body}\nspirv.Return }}");
    let cases = [
        ("spirv.GlobalVariable @v {bindng = 1 : i32} : !spirv.ptr<f32, Input>".to_owned(), "'bindng' is no decoration"),
        (
            "spirv.GlobalVariable @v {component} : !spirv.ptr<f32, Input>".to_owned(),
            "Component needs an integer of 32 bits",
        ),
        ("spirv.GlobalVariable @v built_in(\"Nowhere\") : !spirv.ptr<f32, Input>".to_owned(), "there is no built-in"),
        ("spirv.mlir.type index".to_owned(), "the type index, which SPIR-V does not have"),
        ("spirv.mlir.type !spirv.ptr<!spirv.struct<Lost>, Private>".to_owned(), "no spirv.mlir.type has the body"),
        (
            "spirv.mlir.type !spirv.struct<A, (f32)> spirv.mlir.type !spirv.struct<A, (i32)>".to_owned(),
            "another struct has that name",
        ),
        (
            "spirv.mlir.type !spirv.struct<A, (!spirv.struct<A>)>".to_owned(),
            "holds itself other than through a pointer",
        ),
        ("spirv.GlobalConstant @a = [@a] : !spirv.array<1 x i32>".to_owned(), "refers to @a, which depends on it"),
        ("spirv.GlobalConstant @a = 1 : i32 : f32".to_owned(), "no constant of the type f32"),
        ("spirv.Nop".to_owned(), "can only be in a function"),
        (in_function("\"my.op\"() : () -> ()"), "is no op of SPIR-V"),
        (in_function("spirv.Nop {flat}"), "has no result, so it cannot have a name or a decoration"),
        (
            in_function(
                "spirv.SelectionMerge {merge_block = \"m\", selection_control = #spirv.selection_control<None>}",
            ),
            "no spirv.Label has that name",
        ),
    ];
    for (body, fault) in cases {
        let error = write(&format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [], []> {{\n{body}\n}}"))
            .unwrap_err();
        assert!(error.message().contains(fault), "{error}, and not {fault}");
    }
    assert!(write("spirv.module Logical GLSL450 {}").unwrap_err().message().contains("needs a version"));
    assert!(write("module {}").unwrap_err().message().contains("is no 'spirv.module'"));
}
