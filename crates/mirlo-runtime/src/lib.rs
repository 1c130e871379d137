//! MLIR's types as the plain types that a runtime works with.
//!
//! ```
//! use mirlo_core::{DYNAMIC, Ir, Type};
//! use mirlo_runtime::{Argument, ElementType, TypeConverter};
//!
//! let mut ir = Ir::default();
//! let batch = ir.tensor_type(&[DYNAMIC, 4], Type::F32)?;
//! let function = ir.function_type(&[batch], &[Type::I32])?;
//! let signature = TypeConverter::new().signature(ir.at(function))?;
//! drop(ir); // the results own their data
//!
//! assert_eq!(signature.inputs()[0].to_string(), "tensor<?x4xf32>");
//! assert!(signature.check(&[Argument::Array(ElementType::F32, &[32, 4])]).is_ok());
//! let mismatch = signature.check(&[Argument::Array(ElementType::F32, &[32, 5])]).unwrap_err();
//! assert_eq!(mismatch.to_string(), "argument #0 does not fit tensor<?x4xf32>: dimension 1 has size 5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod custom;
mod element;
mod function;
mod signature;
mod types;

pub use convert::{Side, SignatureError, TypeConverter};
pub use custom::{Custom, CustomType};
pub use element::ElementType;
pub use function::{Function, LookupError};
pub use signature::{Argument, Fault, Mismatch, Signature};
pub use types::{Array, RuntimeType};
