//! Opening, saving and summarising.

#![cfg(feature = "default")]

use std::fs::{self, File};
use std::ops::Range;
use std::sync::Arc;

use mirlo::bytecode::{PRODUCER, WriteOptions};
use mirlo::retarget::Target;
use mirlo::text::PrintOptions;
use mirlo::{
    Blob, Buffer, ErrorKind, Format, Locations, Module, OpenOptions, Position, Registry, Summary, WarningKind,
};

const OP: &str = r#""my.op"() {a = dense<[1, 2, 3]> : tensor<3xi8>} : () -> ()"#;

fn bytecode(text: &str, options: &WriteOptions) -> Vec<u8> {
    let mut bytes = Vec::new();
    OpenOptions::new().verify(false).parse(text).unwrap().write_bytecode(options, &mut bytes).unwrap();
    bytes
}

/// The contents of a file that held `contents`, after it was opened and saved.
fn saved(contents: impl AsRef<[u8]>) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, contents).unwrap();
    Module::open(&file).unwrap().save(&file).unwrap();
    fs::read(&file).unwrap()
}

fn spoil(module: &mut Module) {
    let body = module.root().body().unwrap().id();
    module.builder(Position::End(body)).op("builtin.nothing").build();
}

#[test]
fn bytecode_is_saved_in_its_version_under_mirlos_name() {
    let original = bytecode(OP, &WriteOptions::new().version(3).producer("MLIR22.1.8"));
    let (before, after) = (Module::read(original.clone()).unwrap(), Module::read(saved(original)).unwrap());
    let Format::Bytecode(header) = after.format() else { panic!("it became {:?}", after.format()) };
    assert_eq!((header.version(), header.producer()), (3, PRODUCER.as_bytes()));
    assert!(before.root().is_equivalent(after.root(), Locations::Compare));
}

#[test]
fn text_is_saved_with_locations_only_if_it_had_some() {
    assert_eq!(saved(OP), format!("module {{\n  {OP}\n}}\n").as_bytes());
    for located in
        [r#""my.op"() : () -> () loc("a.py":1:2)"#, r#""my.op"() ({^b(%a: i1 loc("a.py":1:2)):}) : () -> ()"#]
    {
        assert!(String::from_utf8(saved(located)).unwrap().contains(r#"loc("a.py":1:2)"#));
    }
}

#[test]
fn what_an_edit_spoiled_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut module = Module::parse(OP).unwrap();
    spoil(&mut module);
    let error = module.save(folder.path().join("out.mlir")).unwrap_err();
    assert_eq!(error.to_string(), "<input>: error: 'builtin.nothing' op does not exist in the dialect 'builtin'");
    assert_eq!((error.kind(), fs::read_dir(&folder).unwrap().count()), (ErrorKind::Invalid, 0));

    let mut text = Vec::new();
    module.write_text(&PrintOptions::new(), &mut text).unwrap();
    assert!(text.starts_with(b"\"builtin.module\""), "custom syntax is for valid IR");
}

#[test]
#[cfg(feature = "transform")]
fn passes_are_named_and_verified_after() {
    let mut module = Module::new();
    assert_eq!(module.run("strip").unwrap_err().kind(), ErrorKind::UnknownPass);
    spoil(&mut module);
    assert!(!module.run("cse").unwrap_err().to_string().contains("after the pass"), "it is verified first");
    let pipeline = mirlo::transform::Pipeline::parse("strip-debuginfo", mirlo::passes()).unwrap();
    let error = module.run_pipeline(&pipeline).unwrap_err();
    assert!(error.to_string().ends_with("\nnote: the IR is not valid after the pass 'strip-debuginfo'"), "{error}");
    assert!(module.run_pipeline(&Default::default()).is_ok() && module.verify().is_err());
}

#[test]
fn options_choose_the_registry_and_whether_to_verify() {
    let mut strict = Registry::new();
    strict.forbid_unknown_dialects();
    let options = OpenOptions::new().registry(strict.into());
    assert_eq!(options.parse(OP).unwrap_err().kind(), ErrorKind::Invalid);
    assert!(options.verify(false).parse(OP).unwrap().verify().is_err());
}

#[test]
fn text_is_let_go_and_weights_are_not_copied() {
    struct Counted(Arc<Vec<u8>>);
    impl Buffer for Counted {
        fn bytes(&self) -> &[u8] {
            &self.0
        }
    }
    for (bytes, is_kept) in [(OP.into(), false), (bytecode(OP, &WriteOptions::new()), true)] {
        let bytes = Arc::new(bytes);
        let module = Module::read(Blob::new(Counted(bytes.clone()))).unwrap();
        let data = module.walk().last().unwrap().attribute("a").unwrap().as_dense().unwrap().raw();
        let input: Range<*const u8> = bytes.as_ptr_range();
        assert_eq!((Arc::strong_count(&bytes) > 1, input.contains(&data.as_ptr())), (is_kept, is_kept));
    }
}

#[test]
fn a_mapped_file_can_be_read_after_it_is_released() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let contents: Vec<u8> = (0..100_000u32).map(|index| (index % 251) as u8).collect();
    fs::write(&file, &contents).unwrap();
    // SAFETY: the file is this test's own, and does not change from here on.
    #[expect(unsafe_code)]
    let blob = unsafe { mirlo::map_file(&File::open(&file).unwrap()) }.unwrap();
    for range in [0..0, 5000..70_001, 0..100_000, 100_000..100_000] {
        blob.slice(range).release();
        assert!(*blob == contents);
    }
}

#[test]
fn both_forms_have_one_summary_and_need_not_verify() {
    let text = r#""builtin.nothing"() {a = [#outer.x]} : () -> tuple<!inner.y>  "\1B.op"() : () -> ()"#;
    let [text, binary] = [text.into(), bytecode(text, &WriteOptions::new())]
        .map(|bytes| Summary::read(bytes, &OpenOptions::new()).unwrap());
    assert!(text.ops.keys().eq([r"\1B.op", "builtin.module", "builtin.nothing"]));
    assert!(text.dialects.iter().map(|dialect| &dialect.name).eq([r"\1B", "builtin", "inner", "outer"]));
    assert_eq!((text.ops, text.dialects), (binary.ops, binary.dialects));
}

#[test]
fn a_long_text_is_released_while_it_is_parsed() {
    struct Watched(Vec<u8>, std::sync::mpsc::Sender<usize>);
    impl mirlo::Buffer for Watched {
        fn bytes(&self) -> &[u8] {
            &self.0
        }
        fn release(&self, range: std::ops::Range<usize>) {
            self.1.send(range.end).unwrap();
        }
    }
    let text = format!("\"my.op\"() : () -> () // {}\n", "x".repeat(1 << 20)).repeat(5);
    let ((sender, ends), size) = (std::sync::mpsc::channel(), text.len());
    let module = Module::read(mirlo::Blob::new(Watched(text.into(), sender))).unwrap();
    assert_eq!(module.walk().count(), 6);
    assert_eq!(ends.try_iter().collect::<Vec<_>>(), [size / 5 * 2, size / 5 * 4, size]);
}

/// A file of `tests/releases`, under a producer of the same length.
fn release(name: &str, producer: Option<&str>) -> Module {
    let mut bytes = fs::read(format!("{}/../../tests/releases/{name}.mlirbc", env!("CARGO_MANIFEST_DIR"))).unwrap();
    producer.into_iter().for_each(|producer| bytes[5..][..producer.len()].copy_from_slice(producer.as_bytes()));
    Module::read(bytes).unwrap()
}

#[test]
fn a_module_is_saved_for_its_own_release() {
    for name in ["loops@16", "vectors@17", "native@19", "structured@20", "layouts@21", "newer@23", "maps@24"] {
        let (module, mut bytes) = (release(name, None), Vec::new());
        module.write(&mut bytes).unwrap();
        let again = Module::read(bytes).unwrap();
        assert_eq!(again.format().bytecode_header().unwrap().release(), name[name.len() - 2..].parse().ok());
        assert_eq!((again.format(), again.warnings()), (module.format(), module.warnings()), "{name}");
        assert!(again.root().is_equivalent(module.root(), Locations::Compare), "{name}");
    }
}

#[test]
fn ops_are_not_written_under_a_release_that_would_misread_them() {
    let refusal = |module: &Module, options| module.write_bytecode(&options, Vec::new()).unwrap_err().to_string();
    assert!(refusal(&release("layouts@21", None), WriteOptions::new()).contains("'memref.atomic_rmw'"));
    let text =
        "func.func @f(%m: memref<i8>, %x: i8) { memref.atomic_rmw andi %x, %m[] : (i8, memref<i8>) -> i8  return }";
    assert!(
        refusal(&Module::parse(text).unwrap(), WriteOptions::new().producer("MLIR21.1.8")).contains("another meaning")
    );
}

#[test]
fn without_a_release_a_layout_has_to_fit_and_a_number_to_be_plain() {
    let module = release("layouts@21", Some("other tool"));
    let load = module.walk().find(|op| op.name() == "memref.load").unwrap();
    assert_eq!(load.properties().unwrap().to_string(), "{nontemporal = true}");
    let error = module.retarget(&Target::new().mlir(22), Vec::new()).unwrap_err();
    assert!(error.kind() == ErrorKind::Refused && error.message().contains("does not tell"), "{error}");
}

#[test]
fn a_layout_that_the_producer_rules_out_is_not_tried() {
    let module = release("layouts@21", Some("MLIR19.1.7"));
    assert!(module.warnings().iter().any(|warning| warning.kind() == WarningKind::Undecoded));
    assert!(module.retarget(&Target::new().mlir(22), Vec::new()).unwrap_err().message().contains("'func.func'"));
}

#[test]
fn what_an_older_verifier_would_refuse_is_refused() {
    let arguments = "%n: index, %wide: i64, %point: memref<f32>, %row: memref<4xf32>, %lanes: vector<2x[4]xf32>, \
                     %gaps: memref<4xf32, strided<[2]>>, %one: vector<f32>, %on: vector<4xi1>";
    // The op, the last release that refuses it and the first that takes it.
    for (body, last, first) in [
        ("scf.for %i = %wide to %wide step %wide : i64 {}", 16, 17),
        ("vector.shape_cast %one : vector<f32> to vector<1xf32>", 16, 17),
        ("vector.mask %on { vector.yield } : vector<4xi1>", 16, 17),
        ("scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>]}", 17, 19),
        ("memref.transpose %row (i) -> (i) : memref<4xf32> to memref<4xf32>", 17, 19),
        ("vector.constant_mask [4] : vector<[4]xi1>", 17, 19),
        ("vector.extract %lanes[0] : vector<[4]xf32> from vector<2x[4]xf32>", 17, 19),
        ("vector.store %one, %point[] : memref<f32>, vector<f32>", 17, 19),
        ("vector.load %gaps[%n] : memref<4xf32, strided<[2]>>, vector<1xf32>", 19, 20),
        ("bufferization.to_tensor %row : memref<4xf32> to tensor<4xf32, 1>", 19, 20),
        ("affine.for %i = 0 to 4 { %m = arith.addi %n, %n : index  affine.for %j = 0 to %m {} }", 19, 20),
        (
            "affine.for %i = 0 to 4 {
               %m = arith.addi %n, %n : index
               %next = affine.apply affine_map<(m) -> (m + 1)>(%m)
               affine.load %row[%next] : memref<4xf32>
             }",
            19,
            20,
        ),
    ] {
        let module = Module::parse(format!("func.func @f({arguments}) {{ {body}\n return }}")).unwrap();
        let verdict = |release| module.retarget(&Target::new().mlir(release), Vec::new()).map_err(|error| error.kind());
        assert_eq!([last, first].map(verdict), [Err(ErrorKind::Refused), Ok(())], "{body}");
    }
}

/// Bytecode in which one name of a dialect has become another, so that its encodings are not known.
fn with_dialect_renamed(mut bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let at = bytes.windows(old.len() + 2).position(|window| window == format!("\0{old}\0").as_bytes()).unwrap();
    bytes[at + 1..][..new.len()].copy_from_slice(new.as_bytes());
    bytes
}

#[test]
fn rules_do_not_judge_what_is_undecoded() {
    let source = r#"!q = !quant.uniform<i8:f32, 2.0>
        func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
          %0 = stablehlo.uniform_quantize %x : (tensor<2xf32>) -> tensor<2x!q>
          %1 = "stablehlo.transpose"(%0) <{permutation = array<i64: 0>}> : (tensor<2x!q>) -> tensor<2x!q>
          %2 = "arith.addf"(%1, %1) <{fastmath = #arith.fastmath<nnan>}> : (tensor<2x!q>, tensor<2x!q>) -> tensor<2x!q>
          return %x : tensor<2xf32>
        }"#;
    for version in [2, 6] {
        let original = bytecode(source, &WriteOptions::new().version(version));
        let foreign = with_dialect_renamed(original.clone(), "quant", "other");
        assert_eq!(Summary::read(foreign.clone(), &OpenOptions::new()).unwrap().problem, None);
        let module = Module::read(foreign).unwrap();
        let generic: Vec<_> =
            module.walk().filter(|op| op.definition().is_none()).map(|op| op.name().to_string()).collect();
        assert_eq!(generic, ["stablehlo.uniform_quantize", "stablehlo.transpose", "arith.addf"]);
        let warnings: Vec<_> = module.warnings().iter().map(|warning| warning.kind()).collect();
        assert_eq!(warnings, [WarningKind::Undecoded, WarningKind::Unverified]);

        let mut bytes = Vec::new();
        module.write(&mut bytes).unwrap();
        let open = |bytes| OpenOptions::new().verify(false).read(bytes).unwrap();
        let (again, original) = (open(with_dialect_renamed(bytes, "other", "quant")), open(original));
        assert!(again.root().is_equivalent(original.root(), Locations::Compare), "version {version}");
    }
}

#[test]
fn an_artifact_with_undecoded_shardings_is_saved_for_their_owner() {
    let original = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/artifacts/mixed@1.15.0.mlirbc")).unwrap();
    let foreign = with_dialect_renamed(original.clone(), "sdy", "new");
    assert_eq!(Module::read(foreign.clone()).unwrap().warnings().len(), 1);
    let again = Module::read(with_dialect_renamed(saved(foreign), "new", "sdy")).unwrap();
    assert!(again.root().is_equivalent(Module::read(original).unwrap().root(), Locations::Compare));
}

#[test]
fn stripping_warns_of_triton_kernels() {
    for (target, expected) in [("__gpu$xla.gpu.triton", &[WarningKind::KernelNamesRemain][..]), ("other", &[])] {
        let mut module = Module::parse(format!(r#"stablehlo.custom_call @"{target}"() : () -> ()"#)).unwrap();
        module.run("strip-debuginfo").unwrap();
        assert_eq!(Vec::from_iter(module.warnings().iter().map(|warning| warning.kind())), expected);
    }
}
