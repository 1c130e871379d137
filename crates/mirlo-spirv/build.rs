//! Checks the definition of the dialect, and generates its table of hooks.

fn main() {
    mirlo_spec::Generator::new().library("::mirlo_text").without_views().build("src/dialect/spirv.dialect");
}
