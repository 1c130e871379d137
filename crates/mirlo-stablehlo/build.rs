//! Generates the views of each `src/NAME/NAME.dialect`.

use std::{fs, io};

fn main() -> io::Result<()> {
    // A new dialect is listed there.
    println!("cargo::rerun-if-changed=src/lib.rs");
    let generator = mirlo_spec::Generator::new().library("::mirlo_text");
    for entry in fs::read_dir("src")? {
        let entry = entry?;
        let definition = entry.path().join(entry.file_name()).with_extension("dialect");
        if definition.is_file() {
            generator.build(definition);
        }
    }
    Ok(())
}
