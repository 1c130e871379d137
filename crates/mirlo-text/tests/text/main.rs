//! Tests of the library. What the syntax itself looks like is pinned by the file tests in `tests/text/`.

mod data;
mod hooks;
mod kept;
mod limits;
mod parsing;
mod printing;
mod random;
#[cfg(feature = "parallel")]
mod threads;

use std::sync::{Arc, LazyLock};

use mirlo_core::{Attr, Ir, Registry};
use mirlo_text::internal::ItemPrinter;
use mirlo_text::{ParseError, ParseOptions, PrintOptions};

fn registry() -> Arc<Registry> {
    static SHARED: LazyLock<Arc<Registry>> = LazyLock::new(|| {
        let mut registry = Registry::new();
        mirlo_text::register(&mut registry);
        Arc::new(registry)
    });
    SHARED.clone()
}

fn new_ir() -> Ir {
    Ir::new(registry())
}

fn try_parse(source: impl AsRef<[u8]>) -> Result<Ir, ParseError> {
    mirlo_text::parse(registry(), source, &ParseOptions::new())
}

#[track_caller]
fn parse(source: impl AsRef<[u8]>) -> Ir {
    try_parse(source).unwrap()
}

#[track_caller]
fn refusal(source: impl AsRef<[u8]>) -> String {
    try_parse(source).expect_err("the text is refused").to_string()
}

#[track_caller]
fn text(ir: &Ir, options: PrintOptions) -> String {
    String::from_utf8(mirlo_text::to_text(ir.root(), &options).unwrap()).unwrap()
}

#[track_caller]
fn attr_text(ir: &Ir, attr: Attr) -> String {
    let mut text = Vec::new();
    ItemPrinter::new(ir).print(attr.into(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// An op with this attribute.
fn holding(attr: &str) -> String {
    format!("\"my.op\"() {{a = {attr}}} : () -> ()\n")
}

/// Aliases from `name0` to `name{length}`, each made by putting the one before it for every `@` in `link`.
fn chain(name: &str, first: &str, link: &str, length: usize) -> String {
    let links =
        (0..length).map(|index| format!("{name}{} = {}\n", index + 1, link.replace('@', &format!("{name}{index}"))));
    format!("{name}0 = {first}\n{}", String::from_iter(links))
}
