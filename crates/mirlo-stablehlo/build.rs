//! Generates the Rust side of each `src/NAME/NAME.dialect`.

use std::{fs, io};

fn main() -> io::Result<()> {
    let path = |name: &str| format!("src/{name}/{name}.dialect");
    let generator = mirlo_spec::Generator::new().library("::mirlo_text");
    for name in ["chlo", "sdy", "stablehlo"] {
        generator.build(path(name));
    }
    generator.base(&fs::read_to_string(path("stablehlo"))?).without_views().build(path("mhlo"));
    Ok(())
}
