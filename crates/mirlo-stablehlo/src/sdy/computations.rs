//! The rules of `manual_computation` and `named_computation`.

use mirlo_core::{AttrRef, DYNAMIC, Name, OpRef, TypeKind, TypeRef, ValueRef};
use mirlo_verify::{Context, Error, require};
use rustc_hash::FxHashSet;

use super::axes::Axis;
use super::meshes::{self, Grid};
use super::shardings::{self, Layout, blame};
use super::{Fault, ManualComputationRef, NamedComputationRef, Verdict, elements};

/// The operands or the results of a computation, and what its body has for them.
struct Side<'a> {
    noun: &'static str,
    outer: Vec<TypeRef<'a>>,
    inner: Vec<TypeRef<'a>>,
    shardings: Option<AttrRef<'a>>,
}

/// Checks what both kinds of computation ask for.
fn sides<'a>(op: OpRef<'a>, context: &mut Context<'_>) -> Verdict<[Side<'a>; 2]> {
    let arguments = op.body().into_iter().flat_map(|body| body.arguments()).map(ValueRef::ty).collect();
    let returned = op.body().and_then(|body| body.last_op()).into_iter().flat_map(OpRef::operand_types).collect();
    let side = |noun, outer, inner, name: &str| Side { noun, outer, inner, shardings: op.property(name) };
    let sides = [
        side("operand", op.operand_types().collect(), arguments, "in_shardings"),
        side("result", op.result_types().collect(), returned, "out_shardings"),
    ];
    for Side { noun, outer, inner, shardings } in &sides {
        let (wanted, found) = (outer.len(), inner.len());
        require!(op, found == wanted, "needs a value in its body for each {noun}, so {wanted}, but has {found}");
        if let Some(shardings) = *shardings {
            shardings::check_each(op, noun, outer.iter().copied(), shardings, context)?;
        }
    }
    Ok(sides)
}

pub(super) fn verify_named(op: NamedComputationRef<'_>, context: &mut Context<'_>) -> Verdict {
    for Side { noun, outer, inner, .. } in sides(*op, context)? {
        for (index, (outer, inner)) in outer.into_iter().zip(inner).enumerate() {
            require!(op, outer == inner, "has {outer} for {noun} #{index}, but its body has {inner}");
        }
    }
    Ok(())
}

pub(super) fn verify_manual(op: ManualComputationRef<'_>, context: &mut Context<'_>) -> Verdict {
    let names = || shardings::manual_axes(*op).map(|name| op.ir().at(name));
    let outer = shardings::manual_axes_around(*op, context);
    for name in names() {
        require!(
            op,
            !outer.contains(&name.id()),
            "has the axis \"{name}\", which is manual in a computation around it"
        );
    }

    let (manual, mut used) = (shardings::manual_axes(*op).collect(), Vec::new());
    for Side { noun, outer, inner, shardings } in sides(*op, context)? {
        for (index, layout) in shardings.into_iter().flat_map(elements).filter_map(Layout::of).enumerate() {
            let mesh = meshes::resolve(*op, layout.mesh, context).map_err(blame(*op, noun, index))?;
            used.push(mesh);
            let Some((&outer, &inner)) = outer.get(index).zip(inner.get(index)) else { continue };
            let shape = local_shape(&layout, &Grid::new(mesh), &manual, outer).map_err(blame(*op, noun, index))?;
            let Some((shape, element)) = shape.zip(outer.element_type()) else { continue };
            let wanted = TypeKind::Tensor { shape: &shape, element: element.id(), encoding: None };
            if inner.kind() != wanted {
                let wanted = context.scratch().intern_type(wanted).map_err(|error| Error::new(op, error))?;
                let wanted = context.scratch().at(wanted);
                let message = format_args!("needs {wanted} in its body for {noun} #{index}, but has {inner}");
                return Err(Error::new(op, message));
            }
        }
    }

    if !used.is_empty() && !manual.is_empty() {
        let mixed = || Error::new(op, "has manual axes, so all its shardings need one mesh, or an empty one");
        let mesh = Grid::new(meshes::common(used).ok_or_else(mixed)?);
        for name in names() {
            require!(op, mesh.has(name.id()), "has the manual axis \"{name}\", which its mesh lacks");
        }
    }
    Ok(())
}

/// The shape of one device's part of a `global` value, unless that has no shape.
fn local_shape(
    layout: &Layout<'_>,
    mesh: &Grid<'_>,
    manual: &FxHashSet<Name>,
    global: TypeRef<'_>,
) -> Result<Option<Vec<i64>>, Fault> {
    let is_manual = |axis: &Axis<'_>| manual.contains(&axis.name.id());
    let mut shape = global.shape().map(<[i64]>::to_vec);
    for (index, dimension) in layout.dimensions.iter().enumerate() {
        let (split, free) = dimension.axes.split_at(dimension.axes.iter().take_while(|it| is_manual(it)).count());
        if let Some(late) = free.iter().find(|it| is_manual(it)) {
            return Err(Fault::new(format_args!("has the manual axis {late} after the free axis {}", free[0])));
        }
        if let Some(size) = shape.as_mut().map(|shape| &mut shape[index]).filter(|size| **size != DYNAMIC) {
            let pieces = mesh.pieces(split);
            ensure!(*size % pieces == 0, "splits dimension {index}, of size {size}, by hand into {pieces} pieces");
            *size /= pieces;
        }
    }
    Ok(shape)
}
