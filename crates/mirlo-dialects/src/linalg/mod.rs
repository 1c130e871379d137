//! `linalg`: nests of loops over tensors and memrefs, from `generic` to named ops such as `matmul`.
//!
//! [`Structured`] and [`indexing_maps`] tell the loops of any of them. The builders leave regions empty, so a named op
//! needs [`add_implicit_region`] before it verifies:
//!
//! ```
//! use mirlo_core::{Ir, Position, Registry, Type};
//! use mirlo_dialects::linalg::{self, IteratorType, Structured};
//!
//! let mut registry = Registry::new();
//! mirlo_dialects::register(&mut registry);
//! mirlo_text::register(&mut registry);
//! let mut ir = Ir::new(registry.into());
//! let (matrix, body) = (ir.tensor_type(&[4, 4], Type::F32)?, ir.root().body().unwrap().id());
//!
//! let mut builder = ir.builder(Position::End(body));
//! let a = builder.op("my.matrix").results([matrix]).value();
//! let product = linalg::matmul(&mut builder, &[a, a], &[a], &[matrix])?.into();
//! linalg::add_implicit_region(&mut ir, product)?;
//! mirlo_verify::verify(ir.root())?;
//!
//! assert_eq!(Structured::of(ir.at(product)).unwrap().iterator_types()[2], IteratorType::Reduction);
//! let maps = linalg::indexing_maps(&mut ir, product)?;
//! assert_eq!(ir.at(maps[1]).to_string(), "affine_map<(d0, d1, d2) -> (d2, d1)>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod body;
mod contraction;
mod shapes;
mod structured;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod verify;

use mirlo_core::{OpRef, RegionRef};
use mirlo_text::syntax::Namer;
use mirlo_verify::{Context, Error, require};

use self::structured::scalar_of;
pub use self::structured::{Structured, add_implicit_region, indexing_maps};
use crate::shared::{Verdict, same_types};

include!(concat!(env!("OUT_DIR"), "/linalg.rs"));

fn name_in_and_out(namer: &mut Namer<'_>, region: RegionRef<'_>) {
    name_arguments(namer, region, "out");
}

fn name_in_and_init(namer: &mut Namer<'_>, region: RegionRef<'_>) {
    name_arguments(namer, region, "init");
}

fn name_arguments(namer: &mut Namer<'_>, region: RegionRef<'_>, output: &str) {
    let inputs = region.parent().and_then(Structured::of).map_or(0, |op| op.inputs().len());
    for (index, argument) in region.entry().into_iter().flat_map(|body| body.arguments()).enumerate() {
        namer.name(argument, if index < inputs { "in" } else { output });
    }
}

fn owner(op: OpRef<'_>) -> Verdict<Structured<'_>> {
    op.parent().and_then(Structured::of).ok_or_else(|| Error::new(op, "must stand directly in a structured op"))
}

fn verify_yield(op: YieldRef<'_>, _: &mut Context<'_>) -> Verdict {
    let elements = owner(*op)?.outputs().map(|output| scalar_of(output.ty()));
    same_types(*op, "operand", op.operand_types(), "the outputs take", elements)
}

fn verify_index(op: IndexRef<'_>, _: &mut Context<'_>) -> Verdict {
    let (loops, dim) = (owner(*op)?.loop_count(), op.dim());
    require!(op, dim < loops as i64, "asks for loop #{dim}, but the op around it has {loops}");
    Ok(())
}
