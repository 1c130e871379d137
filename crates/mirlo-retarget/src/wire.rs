//! To and from the wire form, in which upstream's ops have a prefix, and their properties are among their attributes.

use mirlo_bytecode::internal::{OpHistory, Origin, Releases};
use mirlo_core::{Attr, AttrRef, Dictionary, Ir, NamedAttr, Op, OpName, OpRef};
use rustc_hash::FxHashMap;

use crate::{Error, Journey, conform, items, values};

pub(crate) const PREFIX: &str = "(retargeting).";

/// Where upstream keeps the maps of a named linalg op, once it has worked them out.
pub(crate) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

type Parts = (OpName, Option<Attr>, Dictionary);

/// The name of an op, without the prefix.
pub(crate) fn name_of(op: OpRef<'_>) -> &[u8] {
    let name = op.name().as_bytes();
    name.strip_prefix(PREFIX.as_bytes()).unwrap_or(name)
}

pub(crate) fn enter(ir: &mut Ir, journey: Journey<'_>) -> Result<(), Error> {
    if let Some(op) = ir.root().walk().find(|op| op.name().starts_with(PREFIX.as_bytes())) {
        return Err(Error::refused(op, journey.release, "its name has a prefix that is reserved"));
    }
    let ops: Vec<_> = ir.root().walk().filter(|op| journey.history.has_dialect(&op.dialect())).map(Op::from).collect();
    remake(ir, journey, &ops, |ir, (name, properties, attributes)| {
        let (text, is_generic) = (ir.at(name).to_vec(), ir.at(name).is_generic());
        let properties = properties.map(|all| ir.at(all).as_dictionary().ok_or("its properties are no dictionary"));
        let properties = properties.transpose()?.map_or(&[][..], |all| all.entries());
        let mut entries = [properties, ir.at(attributes).entries()].concat();
        if let Some(op) = journey.history.op(&text).filter(|op| op.entry.members.is_some()) {
            let mut names = properties.iter().map(|property| ir.at(property.name));
            if let Some(name) = names.find(|name| op.members(name, Releases::ALL).next().is_none()) {
                return Err(format!("no release has its property '{name}'"));
            }
            // An op that is bound to its definition has that one's numbers.
            let from = if is_generic { journey.origin } else { Origin::OWN };
            entries.iter_mut().try_for_each(|entry| renumber(ir, op, from.candidates, journey.release, entry))?;
        }
        // These releases would trust the maps, and have the loops of this one op in another order.
        if text == b"linalg.conv_3d_ncdhw_fcdhw" && (17..=20).contains(&journey.release) {
            entries.retain(|entry| ir.at(entry.name) != MEMOIZED_MAPS);
        }
        let merged = ir.dictionary(&entries).map_err(|_| "it has a property and an attribute of one name")?;
        Ok((ir.op_name([PREFIX.as_bytes(), &text].concat()), None, merged))
    })
}

pub(crate) fn leave(ir: &mut Ir, journey: Journey<'_>) -> Result<(), Error> {
    let ops: Vec<_> = ir.root().walk().filter(|op| op.name().starts_with(PREFIX.as_bytes())).map(Op::from).collect();
    let plain = |ir: &Ir, name: OpName| ir.at(name)[PREFIX.len()..].to_vec();
    remake(ir, journey, &ops, |ir, (name, _, attributes)| {
        let (properties, attributes) = conform::attributes(ir, journey, &plain(ir, name), attributes)?;
        Ok((name, properties.unless_empty(), attributes))
    })?;
    for op in ops.iter().map(|&op| ir.at(op)) {
        values::check(op, journey).map_err(|reason| Error::refused(op, journey.release, reason))?;
    }
    // This comes before definitions add their defaults, which the writer leaves out where the target lacks them.
    items::check(ir, journey)?;
    let target = Origin { candidates: journey.target(), nearest: journey.release };
    remake(ir, journey, &ops, |ir, (name, properties, attributes)| {
        let name = ir.op_name(plain(ir, name));
        Ok(journey.history.bind(ir, target, (name, properties, attributes)))
    })
}

/// Gives each op the parts that `change` makes of its own. Ops with equal parts share one call.
fn remake(
    ir: &mut Ir,
    journey: Journey<'_>,
    ops: &[Op],
    change: impl Fn(&mut Ir, Parts) -> Result<Parts, String>,
) -> Result<(), Error> {
    let (mut known, blank) = (FxHashMap::<Parts, Parts>::default(), ir.op_name(PREFIX));
    for &op in ops {
        let old = ir.at(op);
        let old = (old.name().id(), old.properties().map(Attr::from), old.discardable_attributes().id());
        let new @ (name, properties, attributes) = match known.get(&old) {
            Some(&new) => new,
            None => change(ir, old).map_err(|reason| Error::refused(ir.at(op), journey.release, reason))?,
        };
        known.insert(old, new);
        // No definition may see one half of the change.
        ir.rename_op(op, blank);
        ir.set_properties(op, properties);
        ir.set_discardable_attributes(op, attributes);
        ir.rename_op(op, name);
    }
    Ok(())
}

/// Gives the cases of an enum that is stored as integers the numbers that they have in `to`.
fn renumber(ir: &mut Ir, op: OpHistory<'_>, from: Releases, to: u32, entry: &mut NamedAttr) -> Result<(), String> {
    let name = ir.at(entry.name).to_string();
    let Some(member) = op.members(name.as_bytes(), from).find(|member| op.enumeration(member).is_some()) else {
        return Ok(());
    };
    let case = |ir: &mut Ir, case: Attr| {
        let Some((ty, number)) = ir.at(case).ty().map(|ty| ty.id()).zip(ir.at(case).as_i64()) else { return Ok(case) };
        let mut numbers = from.iter().map(|from| op.renumbered(member, from, to, number));
        let first = numbers.next().flatten().ok_or_else(|| format!("there its '{name}' has no such case"))?;
        if numbers.any(|other| other != Some(first)) {
            return Err(format!("releases differ on what its '{name}' means, and the file does not tell its own"));
        }
        ir.integer_attr(ty, first).map_err(|error| error.to_string())
    };
    entry.value = match ir.at(entry.value).as_array().map(|cases| Vec::from_iter(cases.map(AttrRef::id))) {
        Some(cases) => {
            let cases = cases.into_iter().map(|old| case(ir, old)).collect::<Result<Vec<_>, _>>()?;
            ir.array_attr(&cases).map_err(|error| error.to_string())?
        }
        None => case(ir, entry.value)?,
    };
    Ok(())
}
