//! Rewrites a model that JAX exported. Run it from the top of the repository.

use mirlo::{Decline, Module, Pattern, Rewriter, stablehlo as hlo};

// A pattern is a function, and the type of its argument tells which ops it is for.
fn times_two(rw: &mut Rewriter, op: hlo::Multiply) -> Result<(), Decline> {
    if rw.splat::<f64>(op.rhs(rw)) != Some(2.0) {
        return Err(Decline::because("the factor is not 2"));
    }
    let x = op.lhs(rw);
    let sum = hlo::add(rw, x, x)?; // the type is inferred, the location inherited
    rw.replace(op, [sum]);
    Ok(())
}

fn main() -> Result<(), mirlo::Error> {
    let mut module = Module::open("tests/examples/model.jaxexport")?; // any format, told by content
    for op in module.walk().filter(|op| op.name() == "stablehlo.multiply") {
        println!("{} at {} has {} users", op.name(), op.location(), op.users().count());
    }
    module.rewrite(&[Pattern::new(times_two)])?;
    assert!(module.walk().find_map(hlo::Multiply::of).is_none());
    module.run("cse,symbol-dce")?;
    module.save(std::env::temp_dir().join("smaller.jaxexport")) // verified, in the form and version that it came in
}

#[test]
fn runs_as_the_manual_shows_it() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let page = std::fs::read_to_string("README.md").unwrap();
    let (shown, _) = page.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```")).unwrap();
    assert!(include_str!("edit_model.rs").contains(shown));
    main().unwrap();
}
