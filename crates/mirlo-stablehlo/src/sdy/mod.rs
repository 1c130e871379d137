//! `sdy`, of the partitioner Shardy: how tensors are split over a mesh of devices.
//!
//! Most shardings are not on this dialect's ops. They are the attribute `sdy.sharding`: a [`ShardingAttr`] on an
//! argument or a result of a function, and a [`ShardingPerValueAttr`] on any op, for its results.
//!
//! ```
//! use mirlo_core::{Ir, Position, Registry, Type};
//! use mirlo_stablehlo::sdy;
//!
//! let mut registry = Registry::new();
//! mirlo_stablehlo::register(&mut registry);
//! let mut ir = Ir::new(registry.into());
//!
//! let axis = sdy::mesh_axis_attr(&mut ir, "x", 4)?;
//! let mesh = sdy::MeshAttr::builder().axes(&[axis]).build(&mut ir)?;
//! let (name, x) = (ir.symbol_attr("devices"), sdy::axis_ref_attr(&mut ir, "x")?);
//! let rows = sdy::DimensionShardingAttr::builder(true).axes(&[x]).build(&mut ir)?;
//! let sharding = sdy::ShardingAttr::builder(name).dim_shardings(&[rows]).build(&mut ir)?;
//!
//! let (ty, body) = (ir.tensor_type(&[8], Type::F32)?, ir.root().body().unwrap().id());
//! let builder = &mut ir.builder(Position::End(body));
//! sdy::mesh(builder, "devices", mesh)?;
//! let input = builder.op("my.input").results([ty]).value();
//! sdy::sharding_constraint(builder, input, sharding)?;
//! mirlo_verify::verify(ir.root())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Returns a [`Fault`] with the formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(mirlo_define::Error::new(format_args!($($message)+)));
        }
    };
}

mod attributes;
mod axes;
mod collectives;
mod computations;
mod factors;
mod meshes;
mod rules;
mod shardings;
mod syntax;
mod traces;
mod values;

use mirlo_core::AttrRef;
use mirlo_verify::{Context, require};

include!(concat!(env!("OUT_DIR"), "/sdy.rs"));

/// What is wrong with an attribute, before it is known on which op.
type Fault = mirlo_define::Error;
type Verdict<T = ()> = Result<T, mirlo_verify::Error>;
type Parsed<T = ()> = Result<T, mirlo_text::ParseError>;

/// The elements of the first parameter of an attribute that only wraps a list.
fn elements(wrapper: AttrRef<'_>) -> Vec<AttrRef<'_>> {
    let ir = wrapper.ir();
    match ir.payload(wrapper.id()) {
        Some((_, mirlo_core::Payload::Parameters { parameters: &[Some(list)], .. })) => {
            ir.at(list).as_array().into_iter().flatten().collect()
        }
        _ => Vec::new(),
    }
}

fn verify_barrier(op: PropagationBarrierRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.allowed_direction() != PropagationDirection::Both, "blocks nothing if it allows BOTH directions");
    Ok(())
}

fn verify_edge(op: DataFlowEdgeRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, op.input().has_one_use(), "must be the only user of its operand");
    if let Some(source) = op.input().defining_op().filter(|source| source.dialect() == "sdy") {
        let (name, computations) = (source.name(), ["sdy.manual_computation", "sdy.named_computation"]);
        require!(op, computations.iter().any(|&it| name == it), "cannot follow '{name}', which is no computation");
    }
    Ok(())
}

fn verify_function_edge(op: FuncDataFlowEdgeRef<'_>, _: &mut Context<'_>) -> Verdict {
    let value = op.operand();
    require!(op, value.has_one_use(), "must be the only user of its operand");
    let fits = match value.defining_op() {
        Some(source) => source.name() == "func.call",
        None => value.block().and_then(|block| block.parent()).is_some_and(|owner| owner.name() == "func.func"),
    };
    require!(op, fits, "needs an argument of a 'func.func' or a result of a 'func.call'");
    Ok(())
}
