//! Open, check, edit and write MLIR, with no LLVM.
//!
//! ```
//! use mirlo::{Attr, Module, Op};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("model.mlir");
//! # std::fs::write(&path, r#"%0 = "acme.input"() : () -> f32  "acme.print"(%0) : (f32) -> ()"#)?;
//! let mut module = Module::open(&path)?; // in any format, told by content
//! for op in module.walk().filter(|op| op.dialect() == "acme") {
//!     println!("{} at {} has {} users", op.name(), op.location(), op.users().count());
//! }
//!
//! let prints: Vec<Op> = module.walk().filter(|op| op.name() == "acme.print").map(Op::from).collect();
//! for op in prints {
//!     module.set_attribute(op, "quiet", Attr::UNIT)?;
//! }
//! module.save(&path)?; // verified, in the form and version that it came in
//! # assert!(std::fs::read_to_string(&path)?.contains("{quiet}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Module`] is an [`Ir`] that remembers where it came from, so all that reads and changes IR is documented
//! there. [`OpenOptions`] has the other ways to get one, and [`Summary`] describes a file without loading it.
//!
//! # Features
//!
//! All are on by default.
//!
//! | feature | adds |
//! |---|---|
//! | `dialects` | upstream's dialects, in the [default registry](default_registry) |
//! | `generate` | valid modules and damaged files for fuzzers, and `Arbitrary` for [`Module`] |
//! | `linalg` | the lowering of StableHLO, MHLO and CHLO to linalg |
//! | `parallel` | threads, to read, verify and write large modules; no result depends on them |
//! | `retarget` | `Module::retarget`, which writes for another release of MLIR, or another version of StableHLO or Mosaic |
//! | `runtime` | a function's types as a runtime needs them |
//! | `serde` | versioned wire forms for any dialect, and those of Mosaic kernels; it has nothing to do with the crate serde |
//! | `spirv` | SPIR-V binaries, and their dialect |
//! | `stablehlo` | StableHLO and the dialects that come with it, portable artifacts, `jax.export` files and their kernels |
//! | `tablegen` | importing the definition of a dialect from TableGen |
//! | `transform` | patterns, dialect conversion and passes; cutting a module down to one function |
//! | `weights` | a model's weights to a safetensors file, and back |

#[cfg(all(doctest, feature = "linalg"))]
#[doc = include_str!("../../../docs/linalg.md")]
struct LinalgManual;

mod constants;
pub mod diff;
mod error;
mod format;
#[cfg(feature = "transform")]
mod function;
#[cfg(feature = "generate")]
mod generated;
pub mod graph;
#[cfg(feature = "stablehlo")]
pub mod kernels;
mod known;
mod map;
mod module;
mod naming;
mod open;
mod output;
#[cfg(feature = "transform")]
mod passes;
#[cfg(feature = "stablehlo")]
mod portable;
#[cfg(feature = "retarget")]
pub mod retarget;
#[cfg(feature = "transform")]
mod rewrite;
#[cfg(feature = "spirv")]
mod shader;
pub mod summary;
#[cfg(feature = "tablegen")]
pub mod tablegen;
mod warning;
#[cfg(feature = "weights")]
pub mod weights;

pub use error::{Error, ErrorKind};
pub use format::{Format, is_text};
pub use known::{default_registry, load_dialect};
pub use map::map_file;
pub use mirlo_bytecode as bytecode;
pub use mirlo_core::{Error as IrError, ErrorKind as IrErrorKind, *};
pub use mirlo_define as define;
#[cfg(feature = "dialects")]
pub use mirlo_dialects as dialects;
#[cfg(feature = "generate")]
pub use mirlo_generate as generate;
#[cfg(feature = "linalg")]
pub use mirlo_linalg as linalg;
#[cfg(feature = "runtime")]
pub use mirlo_runtime as runtime;
#[cfg(feature = "serde")]
pub use mirlo_serde as serde;
#[cfg(feature = "spirv")]
pub use mirlo_spirv as spirv;
#[cfg(feature = "stablehlo")]
pub use mirlo_stablehlo::{artifact, chlo, export, mhlo, sdy, stablehlo};
pub use mirlo_text as text;
#[doc(hidden)]
pub use mirlo_text::__generated;
#[cfg(feature = "transform")]
pub use mirlo_transform as transform;
#[cfg(feature = "transform")]
pub use mirlo_transform::{Decline, Pattern, Rewriter};
pub use mirlo_verify as verify;
pub use module::Module;
pub use open::OpenOptions;
pub use output::OutputFile;
#[cfg(feature = "transform")]
pub use passes::passes;
pub use summary::Summary;
pub use warning::{Warning, WarningKind};
