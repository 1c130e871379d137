//! The versions of Mosaic, the compiler of JAX's Pallas kernels, as of jaxlib 0.10.2.
//!
//! A kernel that a newer JAX wrote can be made readable for an older TPU library:
//!
//! ```
//! # use mirlo_serde::mosaic::TPU;
//! # let mut kernel = mirlo_core::Ir::default();
//! # TPU.serialize(&mut kernel, 15)?;
//! TPU.deserialize(&mut kernel)?;
//! TPU.serialize(&mut kernel, 9)?;
//! # assert_eq!(TPU.version_of(&kernel)?, 9);
//! # Ok::<(), mirlo_serde::Error>(())
//! ```
//!
//! That applies the rules, and no more: it does not check that the older library knows every op in the kernel.

mod gpu;
mod tpu;

pub use gpu::GPU;
pub use tpu::TPU;

use crate::{Edit, Refusal};

type Outcome<T = ()> = Result<T, Refusal>;

const SIZES: &str = "operandSegmentSizes";

fn require(holds: bool, otherwise: &str) -> Outcome {
    if holds { Ok(()) } else { Err(Refusal::because(otherwise)) }
}

/// The sizes of the op's `N` groups of operands.
fn sizes<const N: usize>(op: &Edit<'_>) -> Outcome<[i32; N]> {
    let sizes = op.get(SIZES).and_then(|sizes| Vec::from_iter(sizes.as_dense_array()?).try_into().ok());
    sizes.ok_or_else(|| Refusal::because(format_args!("it needs '{SIZES}' to be an array<i32> of {N} sizes")))
}

fn set_sizes(op: &mut Edit<'_>, sizes: &[i32]) -> Outcome {
    let sizes = op.dense_array_attr(sizes);
    op.set(SIZES, sizes)
}
