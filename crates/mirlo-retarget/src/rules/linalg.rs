//! The changes to linalg.
//!
//! A structured op carries its body, so one that the target lacks needs only its maps to become a `linalg.generic`.

use mirlo_core::{AffineExprKind, Attr, AttrKind, Payload, Type};
use mirlo_serde::Edit;

use super::edit::*;
use super::{Change, Outcome, change, keep, require};
use crate::wire::MEMOIZED_MAPS;

const ELEMENTWISE_17: &str = "linalg.abs linalg.add linalg.ceil linalg.div linalg.div_unsigned linalg.exp linalg.floor \
                              linalg.log linalg.max linalg.mul linalg.negf linalg.sub";
const ELEMENTWISE_19: &str = "linalg.erf linalg.min linalg.powf linalg.reciprocal linalg.round linalg.rsqrt \
                              linalg.select linalg.sqrt linalg.square linalg.tanh";
const FIXED_17: &str = "linalg.conv_3d_ncdhw_fcdhw linalg.depthwise_conv_1d_ncw_cw linalg.depthwise_conv_3d_ncdhw_cdhw";
const FIXED_19: &str = "linalg.batch_mmt4d linalg.batch_vecmat linalg.conv_2d_ngchw_gfchw_q linalg.conv_2d_nhwc_fhwc_q";
const FIXED_20: &str = "linalg.conv_2d_nchw_fchw_q linalg.conv_2d_nhwgc_gfhwc linalg.conv_2d_nhwgc_gfhwc_q";
const TRANSPOSED: &str = "linalg.matmul_transpose_a linalg.matmul_transpose_b \
                          linalg.batch_matmul_transpose_a linalg.batch_matmul_transpose_b";
const WINOGRAD: &str =
    "linalg.winograd_filter_transform linalg.winograd_input_transform linalg.winograd_output_transform";

pub(super) const CHANGES: &[Change] = &[
    change(17, ELEMENTWISE_17, keep, generalize),
    change(17, "linalg.batch_matmul_transpose_a linalg.matmul_transpose_a", keep, generalize),
    change(17, FIXED_17, keep, generalize_by_memoized_maps),
    change(19, ELEMENTWISE_19, keep, generalize),
    change(19, FIXED_19, keep, generalize_by_memoized_maps),
    change(19, "linalg.conv_2d_ngchw_fgchw", name_groups_first, generalize_filters_first),
    change(19, "linalg.conv_2d_ngchw_gfchw", keep, misname_groups_first),
    change(20, FIXED_20, keep, generalize_by_memoized_maps),
    change(19, "linalg.matmul_unsigned", cast_unsigned, keep),
    change(20, "linalg.matmul", keep, drop_maps),
    change(21, "linalg.batch_matmul linalg.batch_reduce_matmul", keep, drop_maps_and_cast),
    change(21, "linalg.contract linalg.elementwise", keep, generalize),
    change(21, "linalg.elemwise_binary linalg.elemwise_unary", generalize, keep),
    change(21, WINOGRAD, name_tile_sizes, number_tile_sizes),
    change(22, "linalg.fill", generalize_converting_fill, keep),
    change(22, "linalg.map", add_output_argument, drop_output_argument),
    change(22, TRANSPOSED, transpose_by_maps, keep),
    change(24, ELEMENTWISE_17, generalize, keep),
    change(24, ELEMENTWISE_19, generalize, keep),
    change(24, "linalg.elementwise", keep, generalize_new_kind),
];

const MAPS: &str = "indexing_maps";

/// The loops of the products, and those that each operand is indexed by.
const PRODUCTS: [(&str, &str, [&str; 3]); 7] = [
    ("linalg.matmul", "m, n, k", ["m, k", "k, n", "m, n"]),
    ("linalg.matmul_transpose_a", "m, n, k", ["k, m", "k, n", "m, n"]),
    ("linalg.matmul_transpose_b", "m, n, k", ["m, k", "n, k", "m, n"]),
    ("linalg.batch_matmul", "b, m, n, k", ["b, m, k", "b, k, n", "b, m, n"]),
    ("linalg.batch_matmul_transpose_a", "b, m, n, k", ["b, k, m", "b, k, n", "b, m, n"]),
    ("linalg.batch_matmul_transpose_b", "b, m, n, k", ["b, m, k", "b, n, k", "b, m, n"]),
    ("linalg.batch_reduce_matmul", "b, m, n, k", ["b, m, k", "b, k, n", "m, n"]),
];

/// The `m` and `r` of each case of `fmr`.
const TILE_SIZES: [[i64; 2]; 3] = [[2, 3], [4, 3], [2, 5]];

/// The maps that the op's name implies. All but the products work on each element, and take a scalar for any.
fn implied_maps(op: &mut Edit<'_>) -> Outcome<Attr> {
    let maps = match PRODUCTS.into_iter().find(|(name, ..)| is(op, op.op().id(), name)) {
        Some((_, loops, maps)) => joined(maps.map(|map| format!("affine_map<({loops}) -> ({map})>"))),
        None => {
            let ranks: Vec<_> = op.op().operand_types().map(|ty| ty.shape().map_or(0, <[i64]>::len)).collect();
            let loops = |rank| joined((0..rank).map(|dimension| format!("d{dimension}")));
            let all = loops(ranks.last().copied().unwrap_or(0));
            joined(ranks.into_iter().map(|rank| format!("affine_map<({all}) -> ({})>", loops(rank))))
        }
    };
    parse(op, format_args!("[{maps}]"))
}

/// The op's own maps, unless it has none.
fn given_maps(op: &Edit<'_>) -> Option<Attr> {
    op.get(MAPS).filter(|maps| maps.as_array().is_some_and(|maps| maps.len() > 0)).map(Attr::from)
}

fn generalize(op: &mut Edit<'_>) -> Outcome {
    /// A map takes no space for its dimensions, but the list of iterators does.
    const MOST_LOOPS: u32 = 1 << 10;
    let maps = given_maps(op).map_or_else(|| implied_maps(op), Ok)?;
    let output = op.at(maps).as_array().and_then(|mut maps| maps.next_back()?.as_affine_map());
    let output = output.filter(|map| map.dimensions <= MOST_LOOPS).ok_or_else(|| lacking("a map for its output"))?;
    let iterator = |dimension| {
        let is_kept = output.results.iter().any(|&result| op.at(result).kind() == AffineExprKind::Dimension(dimension));
        if is_kept { "#linalg.iterator_type<parallel>" } else { "#linalg.iterator_type<reduction>" }
    };
    let iterators = joined((0..output.dimensions).map(iterator));
    for in_the_body in ["cast", "fun", "kind", MEMOIZED_MAPS] {
        op.remove(in_the_body);
    }
    op.rename("linalg.generic");
    op.set(MAPS, maps)?;
    set_text(op, "iterator_types", format_args!("[{iterators}]"))
}

fn memoized_maps(op: &Edit<'_>) -> Outcome<Attr> {
    op.get(MEMOIZED_MAPS).map(Attr::from).ok_or_else(|| lacking(format_args!("'{MEMOIZED_MAPS}' to tell its maps")))
}

/// Those maps have the strides and the dilations worked in.
fn generalize_by_memoized_maps(op: &mut Edit<'_>) -> Outcome {
    let maps = memoized_maps(op)?;
    op.remove("strides");
    op.remove("dilations");
    op.set(MAPS, maps)?;
    generalize(op)
}

/// Despite its name, `conv_2d_ngchw_fgchw` once took its filter as `gfchw`. The groups are loop 1.
fn has_groups_first(op: &Edit<'_>) -> Outcome<bool> {
    let filter = op.at(memoized_maps(op)?).as_array().and_then(|mut maps| maps.nth(1)?.as_affine_map());
    let first = filter.and_then(|map| map.results.first().copied()).ok_or_else(|| lacking("a map for its filter"))?;
    Ok(op.at(first).kind() == AffineExprKind::Dimension(1))
}

fn name_groups_first(op: &mut Edit<'_>) -> Outcome {
    if has_groups_first(op)? { rename(op, "linalg.conv_2d_ngchw_gfchw") } else { Ok(()) }
}

/// Only its maps will tell it from the op that has this name now.
fn misname_groups_first(op: &mut Edit<'_>) -> Outcome {
    memoized_maps(op)?;
    rename(op, "linalg.conv_2d_ngchw_fgchw")
}

fn generalize_filters_first(op: &mut Edit<'_>) -> Outcome {
    if has_groups_first(op)? { Ok(()) } else { generalize_by_memoized_maps(op) }
}

fn generalize_converting_fill(op: &mut Edit<'_>) -> Outcome {
    let (value, element) = (type_of(op, operand(op, 0)?), op.at(operand(op, 1)?).ty().element_type());
    if element.is_some_and(|element| element != value) { generalize(op) } else { Ok(()) }
}

/// A kind that the registry's release lacks is held as text.
fn generalize_new_kind(op: &mut Edit<'_>) -> Outcome {
    match op.get("kind").map(|kind| kind.kind()) {
        Some(AttrKind::Dialect { payload: Payload::Text { .. }, .. }) => generalize(op),
        _ => Ok(()),
    }
}

fn cast_unsigned(op: &mut Edit<'_>) -> Outcome {
    op.rename("linalg.matmul");
    set_text(op, "cast", "#linalg.type_fn<cast_unsigned>")
}

fn drop_maps(op: &mut Edit<'_>) -> Outcome {
    let implied = implied_maps(op)?;
    if given_maps(op).is_some_and(|maps| maps != implied) {
        return generalize(op);
    }
    op.remove(MAPS);
    Ok(())
}

fn drop_maps_and_cast(op: &mut Edit<'_>) -> Outcome {
    let signed = parse(op, "#linalg.type_fn<cast_signed>")?;
    if op.get("cast").is_some_and(|cast| cast != signed) { generalize(op) } else { drop_maps(op) }
}

fn transpose_by_maps(op: &mut Edit<'_>) -> Outcome {
    let (maps, is_batch) = (implied_maps(op)?, op.name_of(op.op().id()).starts_with(b"linalg.batch"));
    op.rename(if is_batch { "linalg.batch_matmul" } else { "linalg.matmul" });
    op.remove(MEMOIZED_MAPS);
    op.set(MAPS, maps)
}

fn name_tile_sizes(op: &mut Edit<'_>) -> Outcome {
    let [Some(m), Some(r)] = ["m", "r"].map(|name| op.remove(name).and_then(|it| op.at(it).as_i64())) else {
        return Ok(());
    };
    let case = TILE_SIZES.iter().position(|&sizes| sizes == [m, r]).ok_or_else(|| lacking("a known size of tile"))?;
    set_text(op, "fmr", format_args!("{case} : i32"))
}

fn number_tile_sizes(op: &mut Edit<'_>) -> Outcome {
    let Some(case) = op.remove("fmr") else { return Ok(()) };
    let sizes = op.at(case).as_i64().and_then(|case| TILE_SIZES.get(usize::try_from(case).ok()?));
    let sizes = sizes.ok_or_else(|| lacking("a known size of tile"))?;
    ["m", "r"].into_iter().zip(sizes).try_for_each(|(name, size)| set_text(op, name, size))
}

fn add_output_argument(op: &mut Edit<'_>) -> Outcome {
    let (block, count, location) = (body(op)?, op.op().operands().len(), op.op().location().id());
    if op.at(block).arguments().len() + 1 == count {
        let element: Option<Type> = op.op().operand(count - 1).ty().element_type().map(|ty| ty.id());
        op.add_argument(block, element.ok_or_else(|| lacking("an output with a shape"))?, location);
    }
    Ok(())
}

fn drop_output_argument(op: &mut Edit<'_>) -> Outcome {
    let mut arguments = op.at(body(op)?).arguments();
    let has_output = arguments.len() == op.op().operands().len();
    let Some(output) = arguments.next_back().filter(|_| has_output) else { return Ok(()) };
    require(!output.is_used(), "there its body cannot read its output")?;
    let output = output.id();
    drop(arguments);
    Ok(op.erase_value(output)?)
}
