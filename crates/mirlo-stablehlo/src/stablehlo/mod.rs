//! `stablehlo`: the ops that JAX and other frameworks export.
//!
//! Each op has a builder, which infers the types of its results where they follow from its operands and properties.
//!
//! ```
//! use mirlo_core::{Ir, Position, Registry, Type};
//! use mirlo_stablehlo::stablehlo as hlo;
//!
//! let mut registry = Registry::new();
//! mirlo_stablehlo::register(&mut registry);
//! let mut ir = Ir::new(registry.into());
//! let body = ir.root().body().unwrap().id();
//! let builder = &mut ir.builder(Position::End(body));
//!
//! let ty = builder.tensor_type(&[2, 3], Type::F32)?;
//! let x = hlo::iota(builder, ty, 1)?;
//! let rows = hlo::DotAttr::builder().lhs_contracting_dimensions(&[1]).rhs_contracting_dimensions(&[1]);
//! let rows = rows.build(builder)?;
//! let gram = hlo::dot_general(builder, x, x, rows)?.at(builder);
//! assert_eq!(gram.result().ty().shape(), Some(&[2, 2][..]));
//! assert_eq!(gram.dimensions().lhs_contracting_dimensions(), [1]);
//! assert!(hlo::transpose(builder, x, &[0, 0]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A result need only agree with what is inferred: it may know more or less of a dynamic size, and have other scales if
//! it is quantized. [`Ir::set_type`](mirlo_core::Ir::set_type) gives it such a type.

mod views;

pub use crate::register;
pub use crate::rules::window::WindowDimension;
use crate::{rules, syntax};

include!(concat!(env!("OUT_DIR"), "/stablehlo.rs"));
