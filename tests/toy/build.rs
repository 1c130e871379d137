//! Checks the definition, and generates its views.

fn main() {
    mirlo_spec::Generator::new().build("src/toy.dialect");
}
