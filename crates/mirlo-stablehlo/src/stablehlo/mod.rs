//! `stablehlo`: the ops that JAX and other frameworks export.

mod views;

pub use crate::rules::window::WindowDimension;
use crate::{rules, syntax};

include!(concat!(env!("OUT_DIR"), "/stablehlo.rs"));
