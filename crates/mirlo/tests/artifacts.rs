//! Portable artifacts, against those that jaxlib wrote.

#![cfg(feature = "default")]

use mirlo::artifact::{self, Version, WriteOptions};
use mirlo::{Blob, Error, ErrorKind, Format, Locations, Module, OpenOptions, Summary};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/artifacts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn written(module: &Module, target: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    module.write_artifact(&WriteOptions::new(target.parse()?).allow_other_dialects(true), &mut bytes).map(|()| bytes)
}

fn saved(module: &Module) -> Module {
    let mut bytes = Vec::new();
    module.write(&mut bytes).unwrap();
    Module::read(bytes).unwrap()
}

fn version(module: &Module) -> Option<String> {
    module.format().artifact_header().unwrap().version().map(|version| version.to_string())
}

fn replaced(bytes: &[u8], old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> Vec<u8> {
    let (old, new) = (old.as_ref(), new.as_ref());
    let start = bytes.windows(old.len()).position(|window| window == old).unwrap();
    [&bytes[..start], new, &bytes[start + old.len()..]].concat()
}

#[test]
fn mirlo_writes_what_jaxlib_writes() {
    for (name, target) in
        [("first", "0.9.0"), ("first", "0.14.0"), ("first", "1.17.0"), ("later", "1.17.0"), ("mixed", "1.15.0")]
    {
        let source = OpenOptions::new().file_name("-").parse(fixture(&format!("{name}.mlir"))).unwrap();
        let files = [fixture(&format!("{name}@{target}.mlirbc")), written(&source, target).unwrap()];
        let [theirs, ours] = files.clone().map(|bytes| Summary::read(bytes, &OpenOptions::new()).unwrap());
        assert_eq!((theirs.ops, theirs.dialects), (ours.ops, ours.dialects), "{name}@{target}");

        let [theirs, ours] = files.map(|bytes| Module::read(bytes).unwrap());
        let headers = [&theirs, &ours].map(|module| module.format().artifact_header().unwrap().bytecode());
        assert_eq!((headers[0].version(), headers[0].producer()), (headers[1].version(), headers[1].producer()));
        assert!(theirs.root().is_equivalent(ours.root(), Locations::Compare), "{name}@{target}");
        let again = saved(&theirs);
        assert!(again.format() == theirs.format() && again.root().is_equivalent(theirs.root(), Locations::Compare));
    }
}

#[test]
fn every_version_holds_what_the_first_does() {
    let module = Module::read(fixture("first@0.9.0.mlirbc")).unwrap();
    for target in (9..=20).map(|minor| format!("0.{minor}.3")).chain((0..=20).map(|minor| format!("1.{minor}.0"))) {
        let again = Module::read(written(&module, &target).unwrap()).unwrap();
        assert!(again.root().is_equivalent(module.root(), Locations::Compare), "{target}");
        assert_eq!(version(&again), Some(target));
    }
}

#[test]
fn a_newer_artifact_opens_if_all_in_it_is_known() {
    let newer = replaced(&fixture("first@1.17.0.mlirbc"), "v1.17.0", "v1.42.0");
    let module = Module::read(newer.clone()).unwrap();
    assert_eq!(version(&module).unwrap(), "1.42.0");
    assert_eq!(version(&saved(&module)), Some(Version::NEWEST.to_string()));

    for (known, unknown) in [("abs_v1", "abs_v2"), ("pad_v1", "pad_v2")] {
        let error = Module::read(replaced(&newer, known, unknown)).unwrap_err();
        assert!(["1.42.0", "1.20.0", unknown].iter().all(|part| error.message().contains(part)), "{error}");
    }
}

#[test]
fn an_artifact_without_a_version_gets_the_oldest_that_holds_it() {
    for (name, oldest) in [("first", "0.9.0"), ("later", "1.16.0")] {
        let bytes = replaced(&fixture(&format!("{name}@1.17.0.mlirbc")), "StableHLO_v1.17.0", "MLIRxxx-trunk");
        let module = Module::read(bytes).unwrap();
        assert_eq!((version(&module), version(&saved(&module)).unwrap()), (None, oldest.to_owned()));
    }
}

#[test]
fn vhlo_as_text_stays_vhlo() {
    let module = Module::parse(r#"%0 = "vhlo.create_token_v1"() : () -> !vhlo.token_v1"#).unwrap();
    let again = Module::read(mirlo::bytecode::to_bytes(module.root(), &Default::default()).unwrap()).unwrap();
    assert!(
        matches!(again.format(), Format::Bytecode(_)) && again.root().is_equivalent(module.root(), Locations::Compare)
    );
}

#[test]
fn the_reader_of_plain_bytecode_makes_nothing_of_an_artifact() {
    let read = mirlo::bytecode::read(mirlo::default_registry(), fixture("first@0.9.0.mlirbc"), &Default::default());
    assert!(read.is_err());
}

#[test]
fn ranges_that_an_artifact_came_with_are_saved() {
    let module = Module::parse(r#"func.func private @f() loc("a.py":1:2 to :9)"#).unwrap();
    assert_eq!(written(&module, "1.7.0").unwrap_err().kind(), ErrorKind::Unwritable);
    let old = Module::read(replaced(&written(&module, "1.8.0").unwrap(), "v1.8.0", "v1.7.0")).unwrap();
    assert!(saved(&old).root().is_equivalent(module.root(), Locations::Compare));
}

fn constant(value: &str) -> Module {
    Module::parse(format!("func.func @main() {{ stablehlo.constant {value} return }}")).unwrap()
}

#[test]
fn booleans_may_take_a_byte_each() {
    // The same data, once the code of i8 is that of i1.
    let bytes = written(&constant("dense<[1, 0, 1, 1, 0, 0, 0, 0, 1]> : tensor<9xi8>"), "1.15.0").unwrap();
    let file = mirlo::bytecode::File::new(bytes.clone()).unwrap();
    let entries = file.sections().iter().find(|it| it.kind == mirlo::bytecode::SectionKind::Entries).unwrap();
    let mut patched = bytes;
    *patched[entries.range.clone()].iter_mut().rfind(|byte| **byte == 11 << 1 | 1).unwrap() = 1;

    let expected = constant("dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>");
    assert!(Module::read(patched).unwrap().root().is_equivalent(expected.root(), Locations::Ignore));
}

#[test]
fn weights_are_slices_of_the_file() {
    let numbers: Vec<_> = (0..500).collect();
    let file = Blob::from(written(&constant(&format!("dense<{numbers:?}> : tensor<500xi32>")), "1.15.0").unwrap());
    let module = Module::read(file.clone()).unwrap();
    let data = module.walk().find_map(|op| op.property("value")?.as_dense()).unwrap().raw();
    assert!(file.as_ptr_range().contains(&data.as_ptr()));
}

#[test]
fn a_splat_cannot_stand_for_billions_of_dimensions() {
    let text = r#"func.func @main(%x: tensor<f32>) {
        "stablehlo.reverse"(%x) <{dimensions = array<i64>}> : (tensor<f32>) -> tensor<f32>
        return
    }"#;
    let mut module = Module::parse(text).unwrap();
    let reverse = module.walk().find(|op| op.name() == "stablehlo.reverse").unwrap().id();
    let splat = mirlo::text::parse_attr(&mut module, b"dense<0> : tensor<4000000000xi64>").unwrap();
    module.set_property(reverse, "dimensions", splat).unwrap();
    assert!(Module::read(written(&module, "1.15.0").unwrap()).unwrap_err().message().contains("limit"));
}

#[test]
fn deep_nesting_works_or_meets_a_limit() {
    Module::read(fixture("deep.mlirbc")).unwrap();
    let nested =
        |depth, open: &str, core: &str, close: &str| [&open.repeat(depth), core, &close.repeat(depth)].concat();
    for (depth, works) in [(200, true), (900, false)] {
        for attr in [nested(depth, "[", "1", "]"), nested(depth, "{a = ", "1", "}"), nested(depth, "tuple<", "i8", ">")]
        {
            let module = Module::parse(format!("func.func private @f() attributes {{my.deep = {attr}}}")).unwrap();
            match written(&module, "1.15.0").and_then(Module::read) {
                Ok(again) => assert!(works && again.root().is_equivalent(module.root(), Locations::Compare)),
                Err(error) => assert!(!works && error.message().contains("limit"), "{error}"),
            }
        }
    }
}

#[test]
fn a_refusal_has_the_version_that_is_needed() {
    let module = Module::parse(fixture("later.mlir")).unwrap();
    let refusal = artifact::write(&module, &WriteOptions::new(Version::OLDEST), Vec::new()).unwrap_err();
    assert!(matches!(refusal, artifact::Error::TooYoung { needs, .. } if needs == Version::new(1, 16, 0)), "{refusal}");
}

#[test]
fn what_no_version_holds_is_refused_by_name() {
    let function = |body: &str| format!("func.func @f(%x: tensor<2xf32>) {{ {body}\n return }}");
    let gather = r#"sdy.mesh @m = <["x"=2]>
        func.func @f(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}]>}) {
          %0 = sdy.all_gather [{"x"}] %x out_sharding=<@m, [{}]> : tensor<2xf32>
          return
        }"#;
    for (text, culprit) in [
        ("func.func private @f(tensor<si32>)".into(), "the type si32 in 'func.func'"),
        ("func.func private @f(vector<2xf32>)".into(), "the type vector<2xf32>"),
        ("func.func private @f(memref<2xf32, 1>)".into(), "the type memref<2xf32, 1>"),
        (r#"func.func private @f(tensor<2xf32, "odd">)"#.into(), r#"the type tensor<2xf32, "odd">"#),
        (function("%0 = func.constant @f : (tensor<2xf32>) -> ()"), "the op 'func.constant'"),
        (function("%0 = stablehlo.abs %x {a = #stablehlo.dot<>} : tensor<2xf32>"), "the attribute #stablehlo.dot<>"),
        (function(r#""vhlo.create_token_v1"() : () -> ()"#), "VHLO already"),
        ("func.func @f(%x: tensor<f32>) { stablehlo.return %x : tensor<f32> }".into(), "the op 'stablehlo.return'"),
        (gather.into(), "the op 'sdy.all_gather'"),
    ] {
        let error = written(&Module::parse(text).unwrap(), "1.17.0").unwrap_err();
        assert!(error.kind() == ErrorKind::Unwritable && error.message().contains(culprit), "{error}");
    }
}

#[test]
fn each_feature_needs_its_version() {
    let pairs = "dense<[[0, 1]]> : tensor<1x2xi64>";
    let accuracy = "{result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>}";
    let sum = "^bb0(%a: tensor<f64>, %b: tensor<f64>): stablehlo.return %a : tensor<f64>";
    let channel = "channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>";
    for (op, before, needs) in [
        (
            format!(
                r#""stablehlo.reduce"(%x, %x) <{{dimensions = array<i64>}}> ({{{sum}}}) : (!x, !x) -> tensor<f64>"#
            ),
            "0.16.0",
            "0.17.0",
        ),
        ("stablehlo.custom_call @f() {api_version = 4 : i32} : () -> ()".into(), "1.2.0", "1.3.0"),
        ("stablehlo.tan %x : !x".into(), "1.3.9", "1.4.0"),
        (format!("stablehlo.exponential %x {accuracy} : !x"), "1.8.0", "1.9.0"),
        (format!("stablehlo.tan %x {accuracy} : !x"), "1.3.0", "1.10.0"),
        (
            format!(r#""stablehlo.send"(%x, %t) <{{{channel}, source_target_pairs = {pairs}}}> : (!x, !t) -> !t"#),
            "1.11.0",
            "1.12.0",
        ),
        (
            "%0 = stablehlo.custom_call @f() : () -> !f  stablehlo.custom_call @g(%0) : (!f) -> ()".into(),
            "1.16.0",
            "1.17.0",
        ),
    ] {
        let types = "!x = tensor<f32>  !t = !stablehlo.token  !f = !stablehlo.future<!x>";
        let module = Module::parse(format!("{types}\nfunc.func @main(%x: !x, %t: !t) {{ {op}\n return }}")).unwrap();
        let error = written(&module, before).unwrap_err();
        assert!(error.message().contains(&format!("needs StableHLO {needs},")), "{error}");
        let again = Module::read(written(&module, needs).unwrap()).unwrap();
        assert!(again.root().is_equivalent(module.root(), Locations::Compare), "{op}");
    }
}

#[test]
fn what_is_undecoded_of_another_dialect_is_written_again_with_no_copy_of_any_entry() {
    let entries = |bytes: &[u8]| {
        let file = mirlo::bytecode::File::new(bytes.to_vec()).unwrap();
        file.sections().iter().find(|it| it.kind == mirlo::bytecode::SectionKind::Entries).unwrap().range.len()
    };
    let (original, mut bytes) = (fixture("foreign@1.15.0.mlirbc"), Vec::new());
    let module = Module::read(original.clone()).unwrap();
    assert_eq!(module.root().find_undecoded().unwrap().name(), "mpmd.named_computation");
    module.write(&mut bytes).unwrap();
    assert_eq!(entries(&bytes), entries(&original));
    assert!(saved(&saved(&module)).root().is_equivalent(module.root(), Locations::Compare));
    assert!(written(&module, "1.14.0").unwrap_err().to_string().contains("holds undecoded bytecode"));
}
