//! The generator: from a definition, thin Rust that names its parts. The definition itself is embedded and interpreted.

mod enums;
mod items;
mod ops;
mod properties;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::Error;
use crate::ast::{Dialect, Hook, Role};

/// Appends a formatted line.
macro_rules! emit {
    ($out:expr, $($text:tt)*) => {{
        $out.push_str(&format!($($text)*));
        $out.push('\n');
    }};
}
use emit;

/// Makes the Rust side of a dialect, for a build script.
///
/// ```no_run
/// // build.rs
/// mirlo_spec::Generator::new().build("src/toy.dialect");
/// ```
///
/// The module that is to hold the dialect then has `include!(concat!(env!("OUT_DIR"), "/toy.rs"));`. That gives it
/// `fn dialect()`, for the registry; two views and a builder for each op; a view and a builder for each type and
/// attribute; and a Rust type for each enum. The hooks and the other dialects that the definition names must be in
/// scope there.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    library: String,
    base: Option<String>,
    has_views: bool,
}

impl Generator {
    /// A generator for a crate that depends on `mirlo`.
    pub fn new() -> Self {
        Self { library: "::mirlo".to_owned(), base: None, has_views: true }
    }

    /// Sets the path under which the generated code finds `mirlo`, or else `mirlo_text`. With the latter, folds and
    /// patterns need `mirlo_transform` beside it.
    pub fn library(self, path: &str) -> Self {
        Self { library: path.to_owned(), ..self }
    }

    /// Sets the text of the definition that another may `inherit` from.
    pub fn base(self, definition: &str) -> Self {
        Self { base: Some(definition.to_owned()), ..self }
    }

    /// Generates no views, builders or enums: only `dialect()`. Hooks then take an `OpRef` or `Parameters`.
    pub fn without_views(self) -> Self {
        Self { has_views: false, ..self }
    }

    /// Writes `OUT_DIR/NAME.rs` for the definition `NAME.dialect`. A mistake in it fails the build, and is shown with
    /// its file, line and column.
    pub fn build(&self, definition: impl AsRef<Path>) {
        let path = definition.as_ref();
        println!("cargo::rerun-if-changed={}", path.display());
        let written = fs::read(path).map_err(|error| format!(" {error}")).and_then(|source| {
            let code = self.generate(source).map_err(|error| error.to_string())?;
            let folder =
                env::var_os("OUT_DIR").map(PathBuf::from).ok_or(" OUT_DIR is not set: call this from build.rs")?;
            let out = folder.join(path.file_name().unwrap_or_default()).with_extension("rs");
            fs::write(&out, code).map_err(|error| format!(" cannot write {}: {error}", out.display()))
        });
        if let Err(message) = written {
            println!("cargo::error={}:{message}", path.display());
        }
    }

    /// The Rust code for a definition.
    ///
    /// # Errors
    /// At the first mistake in it.
    pub fn generate(&self, definition: impl AsRef<[u8]>) -> Result<String, Error> {
        let dialect = crate::parse(definition.as_ref(), self.base.as_ref().map(String::as_bytes), None)?;
        let base = self.base.as_deref().filter(|_| dialect.base.is_some());
        let mut out = String::new();
        emit!(out, "use {}::__generated as rt;", self.library);
        let transform = match self.library.strip_suffix("mirlo_text") {
            Some(prefix) => format!("{prefix}mirlo_transform"),
            None => format!("{}::transform", self.library),
        };
        registration(&mut out, &dialect, &transform, &crate::embed(definition.as_ref(), &dialect), base);
        if !self.has_views {
            return Ok(out);
        }
        for own in dialect.enums.iter().filter(|known| known.dialect == dialect.name) {
            enums::enumeration(&mut out, own);
        }
        for op in &dialect.ops {
            op.names.iter().for_each(|name| ops::op(&mut out, &dialect, op, name));
        }
        for (index, item) in dialect.items.iter().enumerate() {
            item.names.iter().for_each(|name| items::item(&mut out, &dialect, index, name));
        }
        Ok(out)
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

fn registration(out: &mut String, dialect: &Dialect, transform: &str, embedded: &[u8], base: Option<&str>) {
    let hooks = dialect.hooks.iter().map(|Hook { path, role, .. }| {
        format!("rt::Hook::new({path:?}, rt::Role::{role:?}, {}),\n", glue(path, *role, transform))
    });
    let others: BTreeSet<&str> =
        dialect.enums.iter().map(|known| &*known.dialect).filter(|name| *name != dialect.name).collect();
    let others = others.iter().map(|name| format!("{}::schema(),", identifier(name)));
    emit!(
        out,
        "/// The `{name}` dialect, to be added to a registry.
        pub fn dialect() -> rt::Dialect {{ schema().dialect() }}
        #[doc(hidden)]
        pub fn schema() -> &'static rt::Schema {{
            static SCHEMA: ::std::sync::LazyLock<rt::Schema> =
                ::std::sync::LazyLock::new(|| rt::Schema::embedded(b\"{embedded}\", {base:?}, &[{others}], vec![{hooks}]));
            &SCHEMA
        }}",
        name = dialect.name,
        embedded = embedded.escape_ascii(),
        others = others.collect::<String>(),
        hooks = hooks.collect::<String>(),
    );
}

/// The hook as a value. `view` lets a function take an op's own view, or a plain reference.
fn glue(path: &str, role: Role, transform: &str) -> String {
    let path = path
        .split("::")
        .map(|part| if ["self", "super", "crate"].contains(&part) { part.to_owned() } else { escaped(part) });
    let f = path.collect::<Vec<_>>().join("::");
    match role {
        Role::OpSyntax => format!("rt::OpFunctions({f}::parse, |printer, op| {f}::print(printer, rt::view(op)))"),
        Role::ItemSyntax => {
            format!("rt::ItemFunctions({f}::parse, |printer, item| {f}::print(printer, rt::view(item)))")
        }
        Role::SyntaxFits => format!("rt::SyntaxFits(|op| {f}(rt::view(op)))"),
        Role::Directive => format!("rt::DirectiveFunctions({f}::parse, {f}::print)"),
        Role::NameResults => format!("rt::NameResults(|namer, op| {f}(namer, rt::view(op)))"),
        Role::NameArguments => format!("rt::NameArguments({f})"),
        Role::VerifyOp => format!("rt::VerifyOp(|op, context| rt::blame(op, {f}(rt::view(op), context)))"),
        Role::VerifyItem => format!("rt::VerifyItem(|item| {f}(rt::view(item)))"),
        Role::VerifyTensor => format!("rt::VerifyTensor(|item, shape, element| {f}(rt::view(item), shape, element))"),
        Role::Infer => format!("rt::Infer({f})"),
        Role::Relate => format!("rt::Relate({f})"),
        Role::Upgrade => format!("rt::Upgrade({f})"),
        Role::TestType => format!("rt::TestType({f})"),
        Role::TestAttr => format!("rt::TestAttr({f})"),
        Role::Extend => format!("rt::Extend({f})"),
        Role::DeriveType => format!("rt::DeriveType({f})"),
        Role::Fold => {
            format!("rt::ExtendOp(|op| {transform}::internal::set_fold(op, |ir, op| {f}(ir, rt::view(op))))")
        }
        Role::Canonicalize => {
            format!("rt::ExtendOp(|op| {transform}::internal::add_pattern(op, {f:?}, |rw, op| {f}(rw, rt::view(op))))")
        }
        Role::Constants => format!("rt::Extend(|dialect| {transform}::internal::set_constants(dialect, {f}))"),
    }
}

fn escaped(name: &str) -> String {
    const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final \
        fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true \
        try type typeof unsafe unsized use virtual where while yield";
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("r#{name}") } else { name.to_owned() }
}

/// The name of a function, a method or a parameter.
fn identifier(name: &str) -> String {
    const TAKEN: [&str; 10] = ["self", "super", "crate", "dialect", "schema", "builder", "ir", "of", "like", "at"];
    let name = name.to_snake_case();
    if TAKEN.contains(&&*name) { name + "_" } else { escaped(&name) }
}

/// The name of a type or a variant.
fn type_name(name: &str) -> String {
    let name = name.to_upper_camel_case();
    if name.starts_with(char::is_alphabetic) && name != "Self" { name } else { format!("Case{name}") }
}

/// A doc comment of `first`, if it is not empty, and `second`.
fn doc(first: &str, second: &str) -> String {
    format!("#[doc = {:?}]", if first.is_empty() { second.to_owned() } else { format!("{first}\n\n{second}") })
}
