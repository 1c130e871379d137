//! Converting the types of an op that otherwise stays what it is.

use mirlo_core::{Attr, Block, BlockPosition, Ir, NewOp, Op, OpRef, Position, Region, Type, Value};
use smallvec::SmallVec;

use super::bridge::Bridge;
use crate::operands::{resize_groups, resize_operands};
use crate::{Decline, Rewriter};

/// The property in which a function has its type.
const SIGNATURE: &str = "function_type";

/// Every type that [`Rewriter::retype`] looks at.
fn types_of(op: OpRef<'_>) -> impl Iterator<Item = Type> {
    let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    let values = op.operands().chain(op.results()).chain(arguments).map(|value| value.ty());
    values.chain(op.property(SIGNATURE).and_then(|ty| ty.as_type())).map(Type::from)
}

impl Bridge {
    /// Whether no type of `op` needs converting.
    pub(super) fn is_converted(&mut self, ir: &mut Ir, op: Op) -> bool {
        let all: SmallVec<[Type; 8]> = types_of(ir.at(op)).collect();
        let mut types = self.types(ir);
        all.into_iter().all(|ty| types.expand(ty).is_ok_and(|new| *new == [ty]))
    }
}

impl Rewriter<'_> {
    /// Converts the types of the operands and results of `op`, of the arguments of its blocks and successors, and its
    /// `function_type`. That is all it takes for a function, a call, a return, a branch or a loop.
    ///
    /// Returns the op, which is a new one if the results have changed.
    ///
    /// # Errors
    /// As for [`convert_types`](Self::convert_types). Nothing has changed then.
    pub fn retype(&mut self, op: impl Into<Op>) -> Result<Op, Decline> {
        let op = op.into();
        self.convert_types(&types_of(self.at(op)).collect::<Vec<_>>())?;
        let operands: Vec<Value> = self.at(op).operands().map(Value::from).collect();
        let [inputs, outputs] = match self.at(op).property(SIGNATURE).and_then(|ty| ty.as_type()?.as_function()) {
            Some((inputs, outputs)) => [inputs.to_vec(), outputs.to_vec()],
            None => [self.at(op).operand_types().map(Type::from).collect(), result_types(self.at(op))],
        };
        for (property, types) in [("arg_attrs", inputs), ("res_attrs", outputs)] {
            self.spread_attributes(op, property, &types)?;
        }
        if let Some(old) = self.at(op).property(SIGNATURE).and_then(|ty| ty.as_type()).map(Type::from) {
            let new = self.convert_type(old)?;
            let new = self.type_attr(new)?;
            self.set_property(op, SIGNATURE, new)?;
        }
        let counts = self.counts(&self.at(op).operand_types().map(Type::from).collect::<Vec<_>>())?;
        let converted = self.converted_all(&operands)?;
        if converted != operands {
            resize_operands(self, op, &converted, &counts)?;
        }
        let regions: Vec<Region> = self.at(op).regions().map(Region::from).collect();
        regions.into_iter().try_for_each(|region| self.convert_region(region))?;
        // The op that holds them may be one that keeps its types.
        let successors: Vec<Block> = self.at(op).successors().map(Block::from).collect();
        successors.into_iter().try_for_each(|block| self.convert_block(block))?;
        self.retype_results(op)
    }

    fn retype_results(&mut self, op: Op) -> Result<Op, Decline> {
        let old = result_types(self.at(op));
        let (types, counts) = (self.convert_types(&old)?, self.counts(&old)?);
        if types == old {
            return Ok(op);
        }
        let count = self.at(op).regions().len();
        let regions: Vec<Region> = (0..count).map(|_| self.create_region()).collect();
        for (index, &region) in regions.iter().enumerate() {
            let old = self.at(op).region(index).id();
            self.move_blocks(old, BlockPosition::End(region));
        }
        let original = self.at(op);
        let operands: Vec<Value> = original.operands().map(Value::from).collect();
        let successors: Vec<_> = original.successors().map(Into::into).collect();
        let new = NewOp::new(original.name().id(), original.location().id())
            .operands(&operands)
            .results(&types)
            .successors(&successors)
            .regions(&regions)
            .properties(original.properties().map(Attr::from))
            .attributes(original.discardable_attributes().id());
        let new = self.create_op(new);
        self.move_op(new, Position::Before(op));
        resize_groups(self, new, "resultSegmentSizes", &counts)?;
        self.replace_with(op, new);
        Ok(new)
    }

    /// How many types each one becomes.
    fn counts(&mut self, types: &[Type]) -> Result<Vec<usize>, Decline> {
        types.iter().map(|&ty| Ok(self.convert_types(&[ty])?.len())).collect()
    }

    /// Repeats the attributes of each argument or result for all that it becomes. If there are fewer attributes than
    /// types, as when a call's first operand is its callee, they are those of the last.
    fn spread_attributes(&mut self, op: Op, property: &str, types: &[Type]) -> Result<(), Decline> {
        let Some(old) = self.at(op).property(property).and_then(|all| all.as_array()) else { return Ok(()) };
        let old: Vec<Attr> = old.map(Attr::from).collect();
        let counts = self.counts(&types[types.len().saturating_sub(old.len())..])?;
        if counts.iter().any(|&count| count != 1) {
            let new = old.into_iter().zip(counts).flat_map(|(own, count)| std::iter::repeat_n(own, count));
            let new = self.array_attr(&new.collect::<Vec<_>>())?;
            self.set_property(op, property, new)?;
        }
        Ok(())
    }
}

fn result_types(op: OpRef<'_>) -> Vec<Type> {
    op.result_types().map(Type::from).collect()
}
