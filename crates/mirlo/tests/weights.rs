//! Weights out of a module and back in, and one function out of it.

#![cfg(feature = "default")]

use mirlo::bytecode::WriteOptions;
use mirlo::weights::{ExtractOptions, Weights};
use mirlo::{ErrorKind, Locations, Module, OpenOptions, Registry, Summary, WarningKind};
use serde_json::{Value, json};

fn holding(attr: &str) -> Module {
    Module::parse(format!(r#""my.op"() {{a = {attr}}} : () -> ()"#)).unwrap()
}

fn written(module: &Module) -> Vec<u8> {
    let mut bytes = Vec::new();
    module.write(&mut bytes).unwrap();
    bytes
}

fn bytecode(module: &Module) -> Vec<u8> {
    let mut bytes = Vec::new();
    module.write_bytecode(&WriteOptions::new(), &mut bytes).unwrap();
    bytes
}

/// The skeleton as it is read back from its file, and the file of weights.
fn taken_apart(model: &Module) -> (Module, Vec<u8>) {
    let (mut skeleton, mut file) = (model.clone(), Vec::new());
    skeleton.extract_weights(&ExtractOptions::new().min_bytes(1)).unwrap().write(&mut file).unwrap();
    (Module::read(written(&skeleton)).unwrap(), file)
}

/// Checks that `model` comes back, and gives the file of weights.
fn round_trip(model: &Module) -> Vec<u8> {
    let (mut skeleton, file) = taken_apart(model);
    assert!(!skeleton.root().is_equivalent(model.root(), Locations::Ignore));
    skeleton.embed_weights(&Weights::read(file.clone()).unwrap()).unwrap();
    assert!(skeleton.root().is_equivalent(model.root(), Locations::Ignore));
    file
}

fn parts(file: &[u8]) -> (Value, &[u8]) {
    let (size, rest) = file.split_first_chunk().unwrap();
    let (header, data) = rest.split_at(u64::from_le_bytes(*size) as usize);
    (serde_json::from_slice(header).unwrap(), data)
}

/// Weights as another tool writes them, with no notes.
fn foreign(name: &str, dtype: &str, shape: &[u64], data: &[u8]) -> Weights {
    let header = json!({name: {"dtype": dtype, "shape": shape, "data_offsets": [0, data.len()]}}).to_string();
    Weights::read([&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()).unwrap()
}

#[test]
fn each_element_type_has_its_dtype_and_comes_back() {
    for (elements, ty, dtype, shape, data) in [
        ("[true, false, true]", "tensor<3xi1>", "BOOL", json!([3]), &[1, 0, 1][..]),
        ("[[1], [-1]]", "tensor<2x1xi8>", "I8", json!([2, 1]), &[1, 0xFF]),
        ("[1, 2]", "vector<2xui16>", "U16", json!([2]), &[1, 0, 2, 0]),
        ("[1.0, 2.0]", "tensor<2xbf16>", "BF16", json!([2]), &[0x80, 0x3F, 0, 0x40]),
        ("[1.0, 2.0]", "tensor<2xf8E4M3FN>", "F8_E4M3", json!([2]), &[0x38, 0x40]),
        ("[1, 2]", "tensor<2xi4>", "U8", json!([2]), &[1, 2]),
        ("[1, 2]", "tensor<2xi24>", "U8", json!([2, 3]), &[1, 0, 0, 2, 0, 0]),
        ("[(1, 2), (3, 4)]", "tensor<2xcomplex<i8>>", "I8", json!([2, 2]), &[1, 2, 3, 4]),
        ("[(1, 0), (0, 1)]", "tensor<2xcomplex<i1>>", "U8", json!([2, 2]), &[1, 0, 0, 1]),
    ] {
        let file = round_trip(&holding(&format!("dense<{elements}> : {ty}")));
        let expected = json!({"dtype": dtype, "shape": shape, "data_offsets": [0, data.len()]});
        assert_eq!((&parts(&file).0["constant.0"], parts(&file).1), (&expected, data), "{ty}");
    }
}

#[test]
fn any_name_makes_a_weight_of_its_own() {
    let model = Module::parse(
        r#"
        "my.global"() {sym_name = "__metadata__", a = dense<[1, 2]> : tensor<2xi8>} : () -> ()
        "my.global"() {sym_name = "w", a = dense<[3, 4]> : tensor<2xi8>, b = dense<[5, 6]> : tensor<2xi8>} : () -> ()
        "my.global"() {sym_name = "\FF\"\\", a = dense<[7, 8]> : tensor<2xi8>} : () -> ()
        "my.op"() {a = dense_resource<w> : tensor<2xi8>, b = dense_resource<w> : tensor<i16>} : () -> ()
        "my.op"() {a = dense_resource<w_1$dense> : tensor<2xi8>} : () -> ()
        {-# dialect_resources: {builtin: {w: "0x010000000910", w_1$dense: "0x080000001112"}} #-}"#,
    );
    let model = model.unwrap();
    let weights = Weights::read(round_trip(&model)).unwrap();
    assert_eq!(weights.names().len(), 6);
    assert_eq!(taken_apart(&Module::read(bytecode(&model)).unwrap()).1, taken_apart(&model).1);
}

#[test]
fn no_reference_gets_the_weight_of_another() {
    let names = ["w", "w$dense", "w$dense$dense", "w$dense_1"];
    // Each name is unused, or that of a global, of a resource, or of a resource that has no data.
    for choice in 0..1 << (2 * names.len()) {
        let (mut ops, mut blobs) =
            (r#""my.op"() {a = dense<[0, 1]> : tensor<2xi8>} : () -> ()"#.to_owned(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let value = match choice >> (2 * index) & 3 {
                0 => continue,
                1 => format!("dense<[9, {index}]>"),
                kind => {
                    blobs.extend((kind == 2).then(|| format!(r#"{name}: "0x01000000080{index}""#)));
                    format!("dense_resource<{name}>")
                }
            };
            ops += &format!(r#" "my.global"() {{sym_name = "{name}", a = {value} : tensor<2xi8>}} : () -> ()"#);
        }
        let text = format!("{ops} {{-# dialect_resources: {{builtin: {{{}}}}} #-}}", blobs.join(", "));
        round_trip(&Module::parse(text).unwrap());
    }

    let mut alike = Module::parse(
        r#""my.op"() {a = dense_resource<"\0A"> : tensor<i8>, b = dense_resource<"\\0A"> : tensor<i8>} : () -> ()
        {-# dialect_resources: {builtin: {"\0A": "0x0100000007"}} #-}"#,
    )
    .unwrap();
    assert_eq!(alike.extract_weights(&ExtractOptions::new()).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn the_weights_of_another_tool_need_the_right_type_and_shape() {
    let skeleton = holding("dense_resource<w$dense> : tensor<2x1xi16>");
    let mut model = skeleton.clone();
    for (weights, message) in [
        (foreign("w", "F16", &[2, 1], &[0; 4]), "the weight 'w' is F16 [2, 1], but the module has tensor<2x1xi16>"),
        (foreign("w", "I16", &[1, 2], &[0; 4]), "the weight 'w' is I16 [1, 2], but the module has tensor<2x1xi16>"),
        (foreign("v", "I16", &[2, 1], &[0; 4]), "the weights have no tensor 'w'"),
    ] {
        let error = model.embed_weights(&weights).unwrap_err();
        assert!(error.kind() == ErrorKind::Refused && error.message().starts_with(message), "{error}");
        assert!(model.root().is_equivalent(skeleton.root(), Locations::Compare));
    }
    model.embed_weights(&foreign("w", "I16", &[2, 1], &[1, 0, 2, 0])).unwrap();
    assert!(model.root().is_equivalent(holding("dense<[[1], [2]]> : tensor<2x1xi16>").root(), Locations::Ignore));
}

#[test]
fn a_damaged_file_of_weights_is_refused_or_fits() {
    let (skeleton, file) = taken_apart(&holding("[dense<[1, 2]> : tensor<2xi4>, dense<[true, false]> : tensor<2xi1>]"));
    for end in 0..file.len() {
        assert_eq!(Weights::read(file[..end].to_vec()).unwrap_err().kind(), ErrorKind::Unreadable);
    }
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (mut damaged, mut module) = (file.clone(), skeleton.clone());
        damaged[dice.usize(..file.len())] = dice.u8(b' '..);
        if Weights::read(damaged).and_then(|weights| module.embed_weights(&weights)).is_ok() {
            module.verify().unwrap();
        }
    }
}

#[test]
fn gradients_lose_their_weights_and_get_them_back() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/extract/weighted.jaxexport");
    let mut model = Module::open(path).unwrap();
    let (mut skeleton, file) = taken_apart(&model);
    let weights = Weights::read(file).unwrap();
    assert!(weights.names().eq(["main.0"]), "{:?}", Vec::from_iter(weights.names()));
    assert!(written(&skeleton).len() as u64 + weights.size() * 3 / 2 < written(&model).len() as u64);
    skeleton.embed_weights(&weights).unwrap();
    model.edit_gradients(|_| Ok(())).unwrap();
    assert!(written(&skeleton) == written(&model));
}

#[test]
fn weights_behind_undecoded_properties_are_found_and_stay() {
    let model = Module::parse("%0 = arith.constant dense<[1, 2]> : tensor<2xi8>").unwrap();
    let without_arith = OpenOptions::new().registry(Registry::new().into());
    let [constant] = &Summary::read(bytecode(&model), &without_arith).unwrap().constants[..] else { panic!() };
    let mut skeleton = without_arith.read(bytecode(&model)).unwrap();
    let weights = skeleton.extract_weights(&ExtractOptions::new().min_bytes(1)).unwrap();
    assert!(constant.name.starts_with("undecoded.") && weights.names().eq([&*constant.name]));
    assert!(skeleton.warnings().iter().any(|warning| warning.kind() == WarningKind::WeightsRemain));

    let mut skeleton = without_arith.read(written(&skeleton)).unwrap();
    let error = skeleton.embed_weights(&foreign(&constant.name, "I8", &[2], &[3, 4])).unwrap_err();
    assert!(error.message().contains("has changed"), "{error}");
    skeleton.embed_weights(&weights).unwrap();
    assert!(Module::read(written(&skeleton)).unwrap().root().is_equivalent(model.root(), Locations::Ignore));
}

#[test]
fn spilled_text_reads_as_any_other() {
    let (mut dice, folder) = (fastrand::Rng::with_seed(2), tempfile::tempdir().unwrap());
    let options = OpenOptions::new().spill_to(folder.path());
    let mut hex = |count: usize| String::from_iter((0..2 * count).map(|_| dice.digit(16)));
    let (large, small, numbers) = (hex(1_100_000), hex(2000), format!("{:?}", Vec::from_iter(0..1100)));
    let text = format!(
        r#""my.op"() {{a = dense<"0x{large}"> : tensor<1100000xi8>, b = dense<{numbers}> : tensor<1100xi8192>,
                      c = dense<[1, 2]> : tensor<2xi8>, d = dense_resource<r> : tensor<2000xi8>}} : () -> ()
        {{-# dialect_resources: {{builtin: {{r: "0x01000000{small}"}}}} #-}}"#
    );
    let spilled = options.read(text.clone().into_bytes()).unwrap();
    assert!(spilled.root().is_equivalent(Module::parse(&text).unwrap().root(), Locations::Compare));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let error = options.read(text.replacen(r#""> :"#, r#"0g"> :"#, 1).into_bytes()).unwrap_err();
    assert_eq!(error.message(), "expected a string of '0x' and pairs of hex digits");
}

#[test]
fn a_summary_does_not_look_at_weights() {
    let data = format!("{}01", "00".repeat(9999));
    let mut bytes = bytecode(&holding(&format!(r#"dense<"0x{data}"> : tensor<10000xi8>"#)));
    let last = bytes.windows(10_000).position(|it| it[9999] == 1 && it[..9999] == [0; 9999]).unwrap() + 9999;
    // Whoever reads them now finds a splat.
    bytes[last] = 0;
    let summary = Summary::read(bytes, &OpenOptions::new()).unwrap();
    assert!(summary.constants.iter().map(|it| (&*it.name, it.size)).eq([("constant.0", 10_000)]));
}

#[test]
fn no_other_body_is_read_for_one_function() {
    let text = r#"func.func @good() { return }  func.func @bad() { "my.op"() {a = affine_map<() -> ()>} : () -> () }"#;
    let mut bytes = bytecode(&Module::parse(text).unwrap());
    let at = bytes.windows(10).position(|window| window == b"affine_map").unwrap();
    bytes[at] = b'?';
    let options = OpenOptions::new();
    assert!(options.read(bytes.clone()).is_err() && options.read_function(bytes.clone(), "bad").is_err());
    let module = options.read_function(bytes, "good").unwrap();
    assert!(module.root().symbols().map(|(name, _)| name.to_string()).eq(["good"]));
}
