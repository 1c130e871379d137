//! The custom call that JAX exports for a `reduce_window` whose window depends on a symbolic size.

use mirlo_core::{Op, Type, Value};
use mirlo_dialects::{func, linalg};
use mirlo_transform::{Decline, Rewriter};

use super::build::{
    Index, ONE, Operand, Padding, Result, Tensor, finish, generic, identity, known, operands, require, results,
    types_of,
};

/// The operands are inputs and initial values, and then the window's sizes, strides, two dilations and padding.
///
/// No affine map has a dynamic stride, so the generic works out where it reads. Its body calls the computation.
pub(super) fn reduce(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let callee = rw.at(op).property("called_computations").and_then(|all| all.as_array()?.next()?.as_flat_symbol());
    let callee = callee.ok_or(Decline::because("it calls no computation"))?.as_bytes().to_vec();
    let (all, count) = (Tensor::all(rw, operands(rw, op))?, rw.at(op).results().len());
    require!(count > 0 && all.len() == 2 * count + 5, "it needs two operands for each result, and five more");
    let (inputs, initial) = (&all[..count], &all[count..2 * count]);
    let [lengths, strides, base_dilations, dilations, edges] = std::array::from_fn(|number| all[2 * count + number]);
    let rank = inputs[0].rank(rw);
    require!(edges.shape(rw) == [rank as i64, 2], "it needs a pair of paddings for each dimension");

    let (mut window, mut padding) = (Vec::new(), Vec::new());
    for axis in 0..rank {
        window.push([lengths.entry(rw, axis)?, strides.entry(rw, axis)?, dilations.entry(rw, axis)?]);
        let [low, high] = [0, 1].map(|side| edges.index(rw, &known(&[axis as i64, side])));
        padding.push(Padding { low: low?, high: high?, interior: base_dilations.entry(rw, axis)?.sub(rw, ONE) });
    }
    let (mut padded, mut fills) = (Vec::new(), Vec::new());
    for (input, initial) in inputs.iter().zip(initial) {
        require!(input.rank(rw) == rank && input.element == initial.element, "its inputs do not fit each other");
        let fill = initial.item(rw)?;
        padded.push(input.pad(rw, fill, &padding)?);
        fills.push(fill);
    }
    let mut sizes = padded[0].sizes(rw);
    for (size, &[length, stride, dilation]) in sizes.iter_mut().zip(&window) {
        let reach = length.sub(rw, ONE).mul(rw, dilation);
        *size = size.sub(rw, reach).steps(rw, stride);
    }
    let start = inputs.iter().zip(fills).map(|(input, fill)| Tensor::filled(rw, &sizes, input.element, fill));
    let accumulators: Vec<Tensor> = start.collect::<Result<_>>()?;
    let frame = Tensor::empty(rw, &window.iter().map(|&[length, ..]| length).collect::<Vec<_>>(), Type::F32)?;
    let frame = Operand::new(frame, &(rank..2 * rank).collect::<Vec<_>>());

    let reduced = generic(rw, &[frame], &accumulators, &identity(rank), |rw, _, old| {
        let (mut at, mut elements) = (Vec::new(), old.to_vec());
        for (axis, &[_, stride, dilation]) in window.iter().enumerate() {
            let position = Index::Dynamic(linalg::index(rw, axis as i64)?.result(rw)).mul(rw, stride);
            let offset = Index::Dynamic(linalg::index(rw, (rank + axis) as i64)?.result(rw)).mul(rw, dilation);
            at.push(position.add(rw, offset));
        }
        for input in &padded {
            elements.push(input.get(rw, &at)?);
        }
        let hold = |(element, like): (Value, &Tensor)| Ok(Tensor::holding(rw, element, like.element)?.value);
        let arguments: Vec<Value> = elements.into_iter().zip(inputs.iter().cycle()).map(hold).collect::<Result<_>>()?;
        let types = types_of(rw, &arguments[..count]);
        let call = func::call(rw, &arguments, &types, &callee)?.into();
        inputs.iter().zip(results(rw, call)).map(|(like, new)| like.with(new).item(rw)).collect()
    })?;
    finish(rw, op, reduced)
}
