//! `mhlo`: the dialect of XLA that StableHLO grew out of, in generic syntax and bytecode.
//!
//! It inherits most of its ops and attributes from [`stablehlo`](crate::stablehlo), and has no views of its own.
//! StableHLO's read both, through `like`:
//!
//! ```
//! use mirlo_stablehlo::stablehlo::TransposeRef;
//!
//! let mut registry = mirlo_core::Registry::new();
//! mirlo_stablehlo::register(&mut registry);
//! let text = r#"
//!     %0 = "my.input"() : () -> tensor<2x3xf32>
//!     %1 = "mhlo.transpose"(%0) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
//! "#;
//! let ir = mirlo_text::parse(registry.into(), text, &mirlo_text::ParseOptions::new())?;
//! assert!(ir.root().walk().find_map(TransposeRef::of).is_none());
//! assert_eq!(ir.root().walk().find_map(TransposeRef::like).unwrap().permutation(), [1, 0]);
//! # Ok::<(), mirlo_text::ParseError>(())
//! ```

pub(crate) mod attributes;
mod ops;
mod spelling;

use crate::{rules, syntax};

include!(concat!(env!("OUT_DIR"), "/mhlo.rs"));
