//! What generated builders and setters do.

use mirlo_core::{Attr, Block, Builder, Ir, NamedAttr, NewOp, Op, Region, Type, Value};
use mirlo_spec::ast::{Arity, Field, SEGMENT_NAMES};

use crate::Error;
use crate::properties::Given;
use crate::rules::Solver;
use crate::schema::OpSchema;

/// The arguments of a builder, group by group.
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
pub struct Parts<'a> {
    /// The operands.
    pub operands: &'a [&'a [Value]],
    /// The types of the results. A group whose type is inferred is empty.
    pub results: &'a [&'a [Type]],
    /// The required properties, each with its position.
    pub properties: &'a [(usize, Given<'a>)],
    /// The successors.
    pub successors: &'a [&'a [Block]],
    /// How many regions the variadic one stands for.
    pub extra_regions: usize,
}

/// Builds an op at the cursor.
pub fn build(builder: &mut Builder<'_>, name: &str, parts: &Parts<'_>) -> Result<Op, Error> {
    let (id, location) = (builder.op_name(name), builder.location());
    let schema = builder.at(id).definition().and_then(|definition| definition.extensions().get::<OpSchema>()).cloned();
    let schema =
        schema.ok_or_else(|| Error::new(format_args!("'{name}' cannot be built: the registry lacks its dialect")))?;
    let (properties, results) =
        complete(builder, &schema, parts).map_err(|error| Error::new(format_args!("'{name}' op {error}")))?;
    let properties = builder.dictionary(&properties)?.unless_empty();

    let fixed = schema.declaration().regions.iter().filter(|region| region.arity == Arity::One).count();
    let regions: Vec<Region> = (0..fixed + parts.extra_regions).map(|_| builder.create_region()).collect();
    let (operands, successors) = (parts.operands.concat(), parts.successors.concat());
    let new = NewOp::new(id, location).operands(&operands).results(&results).successors(&successors);
    let op = builder.create_op(new.regions(&regions).properties(properties));
    builder.insert(op);
    Ok(op)
}

/// Checks the parts, and gives the properties and the types of the results.
fn complete(ir: &mut Ir, schema: &OpSchema, parts: &Parts<'_>) -> Result<(Vec<NamedAttr>, Vec<Type>), Error> {
    let op = schema.declaration();
    // Without segments, nothing would tell where one group ends and the next begins.
    let mut varying = op.operands.iter().zip(parts.operands).filter(|(group, _)| group.arity != Arity::One);
    if let Some((first, values)) = varying.next().filter(|_| !op.has_segments[0])
        && let Some((other, _)) = varying.find(|(_, others)| others.len() != values.len())
    {
        return Err(Error::new(format_args!("needs as many '{}' as '{}'", other.name, first.name)));
    }
    let (mut solver, mut properties) = (Solver::new(&schema.schema, op), Vec::new());
    for &(index, given) in parts.properties {
        let value = schema.schema.attr_of(ir, &op.properties[index], given)?;
        solver.property(ir, index, value)?;
        properties.extend(value.map(|value| NamedAttr { name: ir.name(&op.properties[index].name), value }));
    }
    for derived in [false, true] {
        for (index, values) in
            parts.operands.iter().enumerate().filter(|(index, _)| op.operands[*index].is_derived == derived)
        {
            values.iter().try_for_each(|&value| solver.value(ir, Field::Operand(index), ir.at(value).ty().id()))?;
        }
        for (index, types) in
            parts.results.iter().enumerate().filter(|(index, _)| op.results[*index].is_derived == derived)
        {
            types.iter().try_for_each(|&ty| solver.value(ir, Field::Result(index), ty))?;
        }
    }

    let mut results: Vec<Vec<Type>> = parts.results.iter().map(|types| types.to_vec()).collect();
    for (index, types) in
        results.iter_mut().enumerate().filter(|(index, _)| op.infer.is_none() && op.infers_result(*index))
    {
        types.push(solver.infer(ir, Field::Result(index))?);
    }
    let sizes: [Vec<i32>; 2] = [
        parts.operands.iter().map(|group| group.len() as i32).collect(),
        results.iter().map(|group| group.len() as i32).collect(),
    ];
    for side in (0..2).filter(|&side| op.has_segments[side]) {
        properties.push(NamedAttr { name: ir.name(SEGMENT_NAMES[side]), value: ir.dense_array_attr(&sizes[side]) });
    }
    let operand_types: Vec<Type> =
        parts.operands.iter().copied().flatten().map(|&value| ir.at(value).ty().id()).collect();
    let results = solver.infer_by_hook(ir, &operand_types, &properties).unwrap_or_else(|| Ok(results.concat()))?;
    Ok((properties, results))
}

/// Sets one property of an op that has a schema.
pub fn set_property(ir: &mut Ir, op: Op, index: usize, given: Given<'_>) -> Result<(), Error> {
    let schema = OpSchema::of(ir.at(op)).expect("this op is not the one that the view is for").clone();
    let property = &schema.declaration().properties[index];
    let value: Option<Attr> = schema.schema.attr_of(ir, property, given)?;
    let checked = Solver::new(&schema.schema, schema.declaration()).property(ir, index, value);
    checked.map_err(|error| Error::new(format_args!("'{}' op {error}", ir.at(op).name())))?;
    match value {
        Some(value) => ir.set_property(op, &property.name, value)?,
        None => _ = ir.remove_attribute(op, &property.name),
    }
    Ok(())
}
