//! `jax.export` files, and the kernels inside models. `tests/artifacts/run_in_jax.py` has JAX itself run saved ones.

#![cfg(feature = "default")]

use mirlo::export::Export;
use mirlo::retarget::Target;
use mirlo::serde::mosaic::TPU;
use mirlo::{Attr, Error, ErrorKind, Format, Location, Locations, Module, kernels};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/{name}.jaxexport", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn written(module: &Module) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    module.write(&mut bytes).map(|()| bytes)
}

fn export(module: &Module) -> &Export {
    let Format::Export(export) = module.format() else { panic!("it is {:?}", module.format()) };
    export
}

fn contains(bytes: &[u8], part: &str) -> bool {
    bytes.windows(part.len()).any(|window| window == part.as_bytes())
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize
}

#[test]
fn an_edit_is_saved_and_the_gradient_kept() {
    let mut module = Module::read(fixture("examples/model")).unwrap();
    let root = module.root().id();
    module.set_attribute(root, "my.checked", Attr::TRUE).unwrap();

    let bytes = written(&module).unwrap();
    let again = Module::read(bytes.clone()).unwrap();
    assert!(again.root().is_equivalent(module.root(), Locations::Compare));
    let (before, after) = (export(&module), export(&again));
    assert_eq!((after.function_name(), Vec::from_iter(after.platforms())), (&b"classify"[..], vec![&b"cpu"[..]]));
    assert_eq!((after.header(), after.gradient_count(), after.artifact(1)), (before.header(), 1, before.artifact(1)));
    // Nothing is left of the old artifacts, however often it is saved.
    assert!(bytes.len() < fixture("examples/model").len() + 100);
    assert_eq!(written(&again).unwrap(), bytes);
}

#[test]
fn a_field_that_a_later_jax_added_is_kept() {
    // A new root table goes in front, with the offsets of the old one and a 40th to a string at the very end.
    let old = fixture("examples/model");
    let table = word(&old, 0);
    let vtable = table.wrapping_sub_signed(word(&old, table) as i32 as isize);
    let half = |at: usize| usize::from(u16::from_le_bytes([old[at], old[at + 1]]));
    let (new_table, shift) = (4 + 84, 256);
    let mut new = [vec![0; shift], old.clone(), b"\x05\0\0\0later\0\0\0".to_vec()].concat();
    let mut store =
        |at: usize, size: usize, number: usize| new[at..][..size].copy_from_slice(&number.to_le_bytes()[..size]);
    [(0, 4, new_table), (4, 2, 84), (6, 2, 164), (new_table, 4, 84)].into_iter().for_each(|it| store(it.0, it.1, it.2));
    let distances = (0..half(vtable) / 2 - 2).map(|slot| (slot, half(vtable + 4 + 2 * slot)));
    let offsets = distances.filter(|(slot, distance)| *distance != 0 && ![0, 6, 14, 16, 18].contains(slot));
    let targets = offsets.map(|(slot, distance)| (slot, table + distance + word(&old, table + distance)));
    for (slot, target) in targets.chain([(39, old.len())]) {
        store(8 + 2 * slot, 2, 4 + 4 * slot);
        store(new_table + 4 + 4 * slot, 4, shift + target - (new_table + 4 + 4 * slot));
    }

    let mut module = Module::read(new).unwrap();
    module.run("strip-debuginfo").unwrap();
    let bytes = written(&module).unwrap();
    let link = new_table + 4 + 4 * 39;
    assert_eq!(&bytes[link + word(&bytes, link)..][..9], b"\x05\0\0\0later");
    assert!(!contains(&bytes, "remake.py"));
    assert_eq!(written(&Module::read(bytes.clone()).unwrap()).unwrap(), bytes);
}

#[test]
fn a_changed_signature_is_refused() {
    let original = Module::read(fixture("examples/model")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (text, now) in [("func.func @main() { return }", "is now () -> ()"), ("", "is now missing")] {
        let mut module = original.clone();
        *module = Module::parse(text).unwrap().into_ir();
        let error = module.save(folder.path().join("out")).unwrap_err();
        assert!(error.kind() == ErrorKind::Unwritable && error.message().ends_with(now), "{error}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    let mut module = original.clone();
    let error = module.edit_gradients(|gradient| {
        **gradient = Module::new().into_ir();
        Ok(())
    });
    assert!(error.unwrap_err().to_string().contains("gradient of order 1"));
    assert_eq!(module.format(), original.format());
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let bytes = fixture("examples/model");
    // The last string ends in padding that nothing needs.
    for len in (1..bytes.len() - 4).step_by(7) {
        assert!(Module::read(bytes[..len].to_vec()).is_err(), "{len}");
    }
}

#[test]
fn stripping_and_retargeting_reach_every_kernel() {
    let mut module = Module::read(fixture("artifacts/kernels")).unwrap();
    module.run("mosaic-retarget{target-version=9},strip-debuginfo").unwrap();
    let bytes = written(&module).unwrap();
    assert!(contains(&fixture("artifacts/kernels"), "remake.py") && !contains(&bytes, "remake.py"));

    let (mut module, mut names) = (Module::read(bytes).unwrap(), Vec::new());
    let mut check = |model: &mut Module| {
        for found in kernels::find(model)? {
            let kernel = Module::read(found.bytes)?;
            assert!(TPU.version_of(&kernel)? == 9 && kernel.walk().all(|op| op.location() == Location::UNKNOWN));
            names.push(found.file_name);
        }
        Ok(())
    };
    check(&mut module).unwrap();
    module.edit_gradients(check).unwrap();
    assert_eq!(names, ["0-first.mlirbc", "1-second.mlirbc", "0-backward.mlirbc"]);
}

#[test]
fn the_name_of_a_kernel_is_no_path() {
    let call = |name: &str| {
        let config = r#"{\"custom_call_config\": {\"body\": \"TUxJUg==\"}}"#;
        format!(
            r#"stablehlo.custom_call @tpu_custom_call() {{backend_config = "{config}", kernel_name = "{name}"}} : () -> ()"#
        )
    };
    let module = Module::parse(["../up/é", "C:\\\\a.b", &"n".repeat(999)].map(call).join("\n")).unwrap();
    let names: Vec<_> = kernels::find(&module).unwrap().into_iter().map(|kernel| kernel.file_name).collect();
    assert_eq!(names, ["0-___up___.mlirbc", "1-C__a_b.mlirbc", &format!("2-{}.mlirbc", "n".repeat(200))]);
}

#[test]
fn one_refused_kernel_leaves_all_as_they_were() {
    let mut module = Module::read(fixture("artifacts/kernels")).unwrap();
    let last = kernels::find(&module).unwrap()[1].call;
    let broken = module.string_attr(r#"{"custom_call_config": {"body": "TUxJUg=="}}"#);
    module.set_attribute(last, "backend_config", broken).unwrap();
    let before = module.clone();
    assert!(kernels::retarget(&mut module, 9).unwrap_err().message().contains("the kernel 'second'"));
    assert!(module.root().is_equivalent(before.root(), Locations::Compare));
}

#[test]
fn retargeting_reaches_gradients_and_kernels() {
    let (version, mut bytes) = ("1.12.0".parse().unwrap(), Vec::new());
    let target = Target::new().stablehlo(version).mosaic(9);
    Module::read(fixture("artifacts/kernels")).unwrap().retarget(&target, &mut bytes).unwrap();

    let module = Module::read(bytes).unwrap();
    assert_eq!(export(&module).gradient_count(), 1);
    for order in [0, 1] {
        let part = Module::read(export(&module).artifact(order).clone()).unwrap();
        assert_eq!(part.format().artifact_header().unwrap().version(), Some(version));
        let kernel = Module::read(kernels::find(&part).unwrap().remove(0).bytes).unwrap();
        assert_eq!(TPU.version_of(&kernel).unwrap(), 9);

        let mut alone = Vec::new();
        kernel.retarget(&Target::new().mosaic(11), &mut alone).unwrap();
        assert_eq!(TPU.version_of(&Module::read(alone).unwrap()).unwrap(), 11);
    }
}
