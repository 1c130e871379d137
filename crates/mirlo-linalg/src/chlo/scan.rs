//! `scan`, as a `while` that reads a slice of each input in each step, and writes one of each output.

use mirlo_core::{Block, DYNAMIC, Mapping, Op, Type, Value};
use mirlo_stablehlo::stablehlo as hlo;
use mirlo_transform::{Decline, Rewriter};

use super::{malformed, replace};
use crate::code::compute_tensor;
use crate::sizes;
use crate::types::{element_of, shape_of};

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result<(), Decline> {
    let view = rw.at(op);
    let number = |name| view.property(name).and_then(|number| number.as_i64());
    let counts = view.property("operandSegmentSizes").and_then(|counts| counts.as_dense_array::<i32>()?.next());
    let (axis, count) = number("dimension").zip(counts).ok_or_else(malformed)?;
    let is_reverse = view.property("is_reverse").and_then(|flag| flag.as_bool()) == Some(true);
    let (axis, operands) = (axis as usize, view.operands().map(Value::from).collect::<Vec<_>>());
    let (inputs, inits) = operands.split_at(count as usize);
    let outputs: Vec<Type> = view.result_types().take(view.results().len() - inits.len()).map(Type::from).collect();
    let sequences = view.operand_types().take(inputs.len()).chain(view.result_types().take(outputs.len()));
    let shapes = sequences.map(shape_of).collect::<Result<Vec<_>, _>>()?;
    if shapes.iter().any(|shape| shape.contains(&DYNAMIC)) {
        return Err(Decline::because("its inputs and outputs need static shapes"));
    }
    let steps = shapes.first().and_then(|shape| shape.get(axis).copied()).ok_or_else(malformed)?;

    // The loop carries its counter, the outputs, and what the scan carries.
    let mut state = vec![zeros(rw, &[], Type::I64)?];
    for &output in &outputs {
        let (shape, element) = (shape_of(rw.at(output))?.to_vec(), element_of(rw.at(output)));
        state.push(zeros(rw, &shape, element)?);
    }
    state.extend(inits);
    if steps == 0 {
        return replace(rw, op, &state[1..]);
    }
    let types: Vec<Type> = state.iter().map(|&value| rw.at(value).ty().id()).collect();
    let repeat = Op::from(hlo::r#while(rw, &state)?);
    let [condition, body] = [0, 1].map(|index| rw.at(repeat).region(index).id());
    let [condition, body] = [condition, body].map(|region| rw.block(region, types.iter().copied()));
    rw.within(condition, |rw| {
        let counter = rw.at(condition).argument(0).id();
        let goes_on = compute_tensor(rw, counter, |code| code.value(counter, Type::I64).lt(steps as f64))?;
        Ok::<_, Decline>(hlo::r#return(rw, &[goes_on])?)
    })?;
    rw.within(body, |rw| {
        let state: Vec<Value> = rw.at(body).arguments().map(Value::from).collect();
        let (counter, (filled, carried)) = (state[0], state[1..].split_at(outputs.len()));
        let position = match is_reverse {
            true => compute_tensor(rw, counter, |code| (steps - 1) as f64 - code.value(counter, Type::I64))?,
            false => counter,
        };
        let step = Step { axis, position, zero: zeros(rw, &[], Type::I64)? };
        let slices = inputs.iter().map(|&input| step.read(rw, input)).collect::<Result<Vec<_>, _>>()?;
        let own = rw.at(op).body().ok_or_else(malformed)?.id();
        let results = copy(rw, own, &[&slices, carried].concat())?;

        let mut next = vec![compute_tensor(rw, counter, |code| code.value(counter, Type::I64) + 1.0)?];
        for (index, result) in results.into_iter().enumerate() {
            next.push(match filled.get(index) {
                Some(&output) => step.write(rw, output, result)?,
                None => sizes::cast(rw, result, types[index + 1])?,
            });
        }
        Ok::<_, Decline>(hlo::r#return(rw, &next)?)
    })?;
    let results: Vec<Value> = rw.at(repeat).results().skip(1).map(Value::from).collect();
    replace(rw, op, &results)
}

/// Where one step reads and writes.
struct Step {
    axis: usize,
    position: Value,
    zero: Value,
}

impl Step {
    fn read(&self, rw: &mut Rewriter<'_>, input: Value) -> Result<Value, Decline> {
        let (starts, mut shape, element) = self.slice_of(rw, input)?;
        let slice = hlo::dynamic_slice(rw, input, &starts, &shape)?;
        shape.remove(self.axis);
        let ty = rw.tensor_type(&shape, element)?;
        Ok(hlo::reshape(rw, slice, ty)?.result(rw))
    }

    fn write(&self, rw: &mut Rewriter<'_>, output: Value, slice: Value) -> Result<Value, Decline> {
        let (starts, mut shape, element) = self.slice_of(rw, output)?;
        let thick = rw.tensor_type(&shape, element)?;
        shape.remove(self.axis);
        let thin = rw.tensor_type(&shape, element)?;
        let slice = sizes::cast(rw, slice, thin)?;
        let slice = hlo::reshape(rw, slice, thick)?;
        Ok(hlo::dynamic_update_slice(rw, output, slice, &starts)?.result(rw))
    }

    /// The starts, the shape and the elements of this step's slice.
    fn slice_of(&self, rw: &Rewriter<'_>, whole: Value) -> Result<(Vec<Value>, Vec<i64>, Type), Decline> {
        let mut shape = shape_of(rw.at(whole).ty())?.to_vec();
        let mut starts = vec![self.zero; shape.len()];
        (starts[self.axis], shape[self.axis]) = (self.position, 1);
        Ok((starts, shape, element_of(rw.at(whole).ty())))
    }
}

/// Copies the ops of `block` to the cursor, and gives what it returns.
fn copy(rw: &mut Rewriter<'_>, block: Block, arguments: &[Value]) -> Result<Vec<Value>, Decline> {
    let mut mapping = Mapping::default();
    for (index, &argument) in arguments.iter().enumerate() {
        let own = rw.at(block).argument(index);
        let (own, ty) = (own.id(), own.ty().id());
        mapping.map_value(own, sizes::cast(rw, argument, ty)?);
    }
    let ops: Vec<Op> = rw.at(block).ops().map(Op::from).collect();
    let (&last, ops) = ops.split_last().ok_or_else(malformed)?;
    for &op in ops {
        let copy = rw.clone_op(op, &mut mapping);
        rw.insert(copy);
    }
    rw.at(last).operands().map(|value| mapping.value(value.id()).ok_or_else(malformed)).collect()
}

fn zeros(rw: &mut Rewriter<'_>, shape: &[i64], element: Type) -> Result<Value, Decline> {
    let ty = rw.tensor_type(shape, element)?;
    let size = rw.at(element).dense_size().ok_or(Decline::because("quantized elements are not supported"))?;
    let zeros = rw.intern_attr(mirlo_core::AttrKind::Dense { ty, data: &vec![0; size].into() })?;
    Ok(hlo::constant(rw, zeros)?.output(rw))
}
