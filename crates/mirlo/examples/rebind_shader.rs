//! Moves a shader's uniform buffers to a set of their own. Run it from the top of the repository.

use mirlo::Module;
use mirlo::spirv::{Binding, ModuleRef};

fn main() -> Result<(), mirlo::Error> {
    let mut module = Module::open("tests/spirv/textured.spv")?;
    let shader = ModuleRef::of(module.root()).expect("a .spv file holds a spirv.module");
    let buffers = shader.descriptors().filter(|each| each.storage_class.name() == Some("Uniform"));
    let buffers: Vec<_> = buffers.map(|each| each.variable.id()).collect();
    for (binding, variable) in (0..).zip(buffers) {
        Binding { set: 3, binding }.assign(&mut module, variable)?;
    }
    let path = std::env::temp_dir().join("rebound.spv");
    module.save(&path)?;

    let saved = Module::open(&path)?;
    let bindings =
        ModuleRef::of(saved.root()).unwrap().descriptors().map(|each| (each.binding.set, each.binding.binding));
    assert!(bindings.eq([(3, 0), (1, 2)]));
    Ok(())
}

#[test]
fn runs_as_the_manual_shows_it() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let page = std::fs::read_to_string("docs/spirv.md").unwrap();
    let (shown, _) = page.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```")).unwrap();
    assert!(include_str!("rebind_shader.rs").contains(shown));
    main().unwrap();
}
