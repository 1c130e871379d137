//! What is known about dialects and their ops.
//!
//! ```
//! use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Registry, Trait};
//!
//! let mut toy = Dialect::new("toy", Knowledge::Defined);
//! toy.add_op("return", OpDefinition::new([], [Trait::Terminator]));
//! toy.add_op("constant", OpDefinition::new([Property::new("value")], [Trait::ConstantLike]));
//! let mut registry = Registry::new();
//! registry.add(toy);
//!
//! assert_eq!(registry.knowledge("toy"), Knowledge::Defined);
//! assert_eq!(registry.knowledge("acme"), Knowledge::Unknown);
//! ```
//!
//! A registry holds no handles, so any number of IRs and threads share one. Dialects and ops can be added lazily;
//! they then cost nothing until a file names them.

mod extensions;
mod op;
mod payload;
mod property;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

pub use extensions::Extensions;
pub use op::{OpDefinition, Trait};
pub use payload::{EncodingRules, PayloadRole, PayloadRules, ShapedTypes};
pub use property::{Property, Storage};

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// How well a dialect is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knowledge {
    /// Not at all. Its ops are generic, and its types and attributes are text.
    Unknown,
    /// The properties and traits of its ops are known. Ops and properties beyond those are allowed.
    Outlined,
    /// In full. Its ops are verified, and an op that it lacks is an error.
    Defined,
}

/// The dialects that an [`Ir`](crate::Ir) knows. Clones share their dialects.
#[derive(Clone)]
pub struct Registry {
    dialects: BTreeMap<String, Arc<Lazy<Dialect>>>,
    extensions: Extensions,
    allows_unknown_dialects: bool,
}

impl Registry {
    /// A registry that has the builtin dialect, and allows unknown ones.
    pub fn new() -> Self {
        let mut registry =
            Self { dialects: BTreeMap::new(), extensions: Extensions::default(), allows_unknown_dialects: true };
        registry.add_lazy("builtin", builtin);
        registry
    }

    /// Adds a dialect, in place of any with the same name.
    pub fn add(&mut self, dialect: Dialect) {
        self.add_lazy(&dialect.name.clone(), || dialect);
    }

    /// Adds a dialect that `load` makes when it is first needed, in place of any with the same name.
    pub fn add_lazy(&mut self, name: &str, load: impl FnOnce() -> Dialect + Send + 'static) {
        self.dialects.insert(name.to_owned(), Arc::new(Lazy::new(Box::new(load))));
    }

    /// A dialect, which is loaded if it was not.
    pub fn dialect(&self, name: impl AsRef<[u8]>) -> Option<&Dialect> {
        self.dialects.get(str::from_utf8(name.as_ref()).ok()?).map(|dialect| &***dialect)
    }

    /// The names of all dialects, sorted.
    pub fn dialect_names(&self) -> impl Iterator<Item = &str> {
        self.dialects.keys().map(String::as_str)
    }

    /// How well a dialect is known.
    pub fn knowledge(&self, dialect: impl AsRef<[u8]>) -> Knowledge {
        self.dialect(dialect).map_or(Knowledge::Unknown, Dialect::knowledge)
    }

    /// Whether ops, types and attributes of unknown dialects are valid.
    pub fn allows_unknown_dialects(&self) -> bool {
        self.allows_unknown_dialects
    }

    /// Makes ops, types and attributes of unknown dialects invalid.
    pub fn forbid_unknown_dialects(&mut self) {
        self.allows_unknown_dialects = false;
    }

    /// The hooks that belong to no single dialect.
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// The hooks that belong to no single dialect, for changing.
    pub fn extensions_mut(&mut self) -> &mut Extensions {
        &mut self.extensions
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.dialect_names()).finish()
    }
}

/// A named set of op definitions, with hooks. Clones share their definitions.
#[derive(Clone)]
pub struct Dialect {
    name: String,
    knowledge: Knowledge,
    ops: BTreeMap<String, Arc<Lazy<Arc<OpDefinition>>>>,
    allows_unknown_ops: bool,
    extensions: Extensions,
}

impl Dialect {
    /// A dialect with no ops yet.
    pub fn new(name: &str, knowledge: Knowledge) -> Self {
        let (ops, extensions) = Default::default();
        Self { name: name.to_owned(), knowledge, ops, allows_unknown_ops: false, extensions }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How well it is known.
    pub fn knowledge(&self) -> Knowledge {
        self.knowledge
    }

    /// Adds an op, by its name without the dialect's.
    pub fn add_op(&mut self, name: &str, definition: OpDefinition) {
        self.add_lazy_op(name, || definition);
    }

    /// Adds an op that `load` defines when it is first needed.
    pub fn add_lazy_op(&mut self, name: &str, load: impl FnOnce() -> OpDefinition + Send + 'static) {
        self.ops.insert(name.to_owned(), Arc::new(Lazy::new(Box::new(|| Arc::new(load())))));
    }

    /// An op, by its name without the dialect's.
    pub fn op(&self, name: impl AsRef<[u8]>) -> Option<&OpDefinition> {
        self.shared_op(name.as_ref()).map(|definition| &**definition)
    }

    pub(crate) fn shared_op(&self, name: &[u8]) -> Option<&Arc<OpDefinition>> {
        self.ops.get(str::from_utf8(name).ok()?).map(|definition| &***definition)
    }

    /// The names of all ops, without the dialect's, sorted.
    pub fn op_names(&self) -> impl Iterator<Item = &str> {
        self.ops.keys().map(String::as_str)
    }

    /// Whether an op that it does not list may have its prefix, even though it is defined.
    pub fn allows_unknown_ops(&self) -> bool {
        self.allows_unknown_ops
    }

    /// Lets ops that it does not list have its prefix.
    pub fn allow_unknown_ops(&mut self) {
        self.allows_unknown_ops = true;
    }

    /// The dialect's hooks.
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// The dialect's hooks, for changing.
    pub fn extensions_mut(&mut self) -> &mut Extensions {
        &mut self.extensions
    }
}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dialect({}, {:?})", self.name, self.knowledge)
    }
}

fn builtin() -> Dialect {
    use Trait::*;
    let mut dialect = Dialect::new("builtin", Knowledge::Defined);
    let symbol = ["sym_name", "sym_visibility"].map(|name| Property::new(name).optional());
    let traits = [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, GraphRegions, SymbolTable, Symbol];
    dialect.add_op("module", OpDefinition::new(symbol, traits.into_iter().chain([AffineScope])));
    dialect.add_op("unrealized_conversion_cast", OpDefinition::new([], [NoMemoryEffect, AlwaysSpeculatable]));
    dialect
}
