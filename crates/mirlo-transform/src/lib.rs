//! Passes that need no dialect, and the pipeline that runs them.
//!
//! ```
//! use mirlo_core::{Ir, Location};
//! use mirlo_transform::{Pass, Pipeline};
//!
//! let mut ir = Ir::default();
//! let (root, file) = (ir.root().id(), ir.name("model.py"));
//! let location = ir.file_location(file, 12, 4);
//! ir.set_location(root, location);
//!
//! Pipeline::parse("strip-debuginfo", Pass::all())?.run(&mut ir)?;
//! assert_eq!(ir.root().location(), Location::UNKNOWN);
//! # Ok::<(), mirlo_transform::Error>(())
//! ```
//!
//! Each pass is also a plain function, such as [`strip_debug_info`].

mod error;
pub mod fold;
mod pass;
mod pipeline;
mod strip_debug_info;

pub use error::Error;
pub use pass::{Failure, Pass, PassOptions};
pub use pipeline::Pipeline;
pub use strip_debug_info::strip_debug_info;
