//! The dialects of upstream MLIR, for mirlo.
//!
//! ```
//! use mirlo_core::registry::{Knowledge, Registry, Trait};
//!
//! let mut registry = Registry::new();
//! mirlo_dialects::register(&mut registry);
//! assert_eq!(registry.knowledge("gpu"), Knowledge::Outlined);
//!
//! let module = registry.dialect("gpu").unwrap().op("module").unwrap();
//! assert!(module.has_trait(Trait::SymbolTable));
//! let names: Vec<_> = module.properties().iter().map(|property| property.name()).collect();
//! assert_eq!(names, ["offloadingHandler", "sym_name", "targets"]);
//! ```
//!
//! The dialects that have a module here are *defined*: they have custom syntax, a verifier, folds, and typed views with
//! builders. Every other that mlir-opt 22 declares in TableGen is *outlined*: the properties, defaults and traits of its
//! ops are known. That is enough to read and write them in bytecode, and to verify their structure.

pub mod affine;
pub mod arith;
pub mod r#async;
pub mod bufferization;
pub mod builtin;
pub mod cf;
pub mod complex;
pub mod func;
pub mod index;
pub mod linalg;
mod llvm;
pub mod math;
pub mod memref;
mod numbers;
mod outline;
pub mod quant;
mod releases;
pub mod scf;
pub mod shape;
mod shared;
pub mod sparse_tensor;
pub mod tensor;
#[cfg(test)]
mod tests;
pub mod ub;
pub mod vector;

use mirlo_core::Registry;
use mirlo_core::registry::Dialect;

type Load = fn() -> Dialect;

const DEFINED: &[(&str, Load)] = &[
    // Each has a module with its definition, its hooks and its generated views.
    ("affine", affine::dialect),
    ("arith", arith::dialect),
    ("bufferization", bufferization::dialect),
    ("async", r#async::dialect),
    ("builtin", builtin::dialect),
    ("cf", cf::dialect),
    ("complex", complex::dialect),
    ("func", func::dialect),
    ("linalg", linalg::dialect),
    ("scf", scf::dialect),
    ("index", index::dialect),
    ("math", math::dialect),
    ("memref", memref::dialect),
    ("sparse_tensor", sparse_tensor::dialect),
    ("tensor", tensor::dialect),
    ("quant", quant::dialect),
    ("shape", shape::dialect),
    ("ub", ub::dialect),
    ("vector", vector::dialect),
];

/// Adds upstream's dialects to `registry`, in place of any with the same names.
///
/// This takes microseconds: a dialect is indexed when it is first looked up, and an op is parsed when it is.
pub fn register(registry: &mut Registry) {
    for outline in outline::all() {
        registry.add_lazy(outline.name, move || outline.load());
    }
    for &(name, load) in DEFINED {
        registry.add_lazy(name, load);
    }
    registry.extensions_mut().insert(releases::history());
}
