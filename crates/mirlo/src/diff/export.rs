//! What two `jax.export` files hold beside their functions' modules.

use super::{Depth, DiffOptions, Hunk, Line, LineKind, NEW, OLD, of_modules};
use crate::{Error, Format, Module};

/// A file of another format has none of this, and a format is no difference.
pub(super) fn of_envelopes(modules: [&Module; 2], options: &DiffOptions) -> Result<Vec<Hunk>, Error> {
    let [Format::Export(old), Format::Export(new)] = modules.map(Module::format) else { return Ok(Vec::new()) };
    let old_fields = old.fields().map_err(|error| modules[OLD].blame(error))?;
    let new_fields = new.fields().map_err(|error| modules[NEW].blame(error))?;
    let mut hunks = Vec::new();
    for (order, (olds, news)) in old_fields.into_iter().zip(new_fields).enumerate() {
        let changed = olds.iter().zip(&news).filter(|(old, new)| old != new);
        let mut lines: Vec<_> = changed.flat_map(|((name, old), (_, new))| field(name, old, new)).collect();
        if order == 0 {
            let counts = [old, new].map(|export| export.gradient_count().to_string());
            if counts[OLD] != counts[NEW] {
                lines.extend(field("vjp_order", &counts[OLD], &counts[NEW]));
            }
            if old.unknown_fields() != new.unknown_fields() {
                lines.push(Line::new(LineKind::Changed, "fields of a later JAX").noting("these cannot be compared"));
            }
        }
        let fields = (!lines.is_empty()).then(|| Hunk { place: "the fields of the export".into(), lines });
        if order == 0 {
            hunks.extend(fields);
        } else {
            let ops =
                of_modules([&modules[OLD].gradient(order)?, &modules[NEW].gradient(order)?], options, Depth::Model);
            hunks.extend(ops.into_iter().chain(fields).map(|hunk| hunk.within(format_args!("gradient {order}"))));
        }
    }
    Ok(hunks)
}

fn field(name: &str, old: &str, new: &str) -> [Line; 2] {
    Line::pair(&format!("{name} = {old}"), &format!("{name} = {new}"))
}
