//! The pass `strip-debuginfo`.

use mirlo_core::{BlockRef, Flow, Ir, Location, Op, Order, RegionRef, Value};

/// Makes the locations of `root`, of all ops inside it and of their blocks' arguments unknown.
///
/// A location that is an attribute's value stays, as it does in MLIR. While the module holds anything
/// [undecoded](mirlo_core::Undecoded), its bytecode keeps the old locations in its tables, file names included.
pub fn strip_debug_info(ir: &mut Ir, root: Op) {
    let mut arguments = Vec::new();
    ir.walk_mut(root, Order::BeforeChildren, |ir, op| {
        ir.set_location(op, Location::UNKNOWN);
        let blocks = ir.at(op).regions().flat_map(RegionRef::blocks);
        arguments.extend(blocks.flat_map(BlockRef::arguments).map(Value::from));
        arguments.drain(..).for_each(|argument| ir.set_argument_location(argument, Location::UNKNOWN));
        Flow::Continue
    });
}
