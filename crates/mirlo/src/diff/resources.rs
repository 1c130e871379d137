//! The resources whose uses cannot be seen. The others are compared where they are used.

use std::collections::BTreeMap;

use mirlo_core::{ResourceOwner, ResourceRef, ResourceValue};

use super::classes::Classes;
use super::{Hunk, Line, LineKind, NEW, OLD, describe};

pub(super) fn of(classes: &mut Classes<'_>) -> Option<Hunk> {
    let mut all = BTreeMap::<_, [Option<ResourceRef<'_>>; 2]>::new();
    let may_hide_uses = classes.irs.iter().any(|ir| ir.root().find_undecoded().is_some());
    for side in [OLD, NEW] {
        let ir = classes.irs[side];
        for resource in ir.resources().filter(|resource| *resource.value() != ResourceValue::Declared) {
            let owner = match resource.owner() {
                ResourceOwner::BUILTIN if !may_hide_uses => continue,
                ResourceOwner::Dialect(name) => ("dialect", ir.at(name).as_bytes()),
                ResourceOwner::External(name) => ("external", ir.at(name).as_bytes()),
                owner => unreachable!("{owner:?} is newer than this code"),
            };
            all.entry((owner, resource.key().as_bytes())).or_default()[side] = Some(resource);
        }
    }
    let mut lines = Vec::new();
    for (((kind, owner), key), resources) in all {
        let text = |it| format!("{kind} {}, {}: {}", describe::name(owner), describe::name(key), summary(it));
        match resources {
            [Some(old), Some(new)] if classes.of_resource(old) == classes.of_resource(new) => {}
            [Some(old), Some(new)] if text(old) == text(new) => {
                let note = describe::resources([old, new]).unwrap_or_default();
                lines.push(Line::new(LineKind::Changed, &text(new)).noting(&note));
            }
            [Some(old), Some(new)] => lines.extend(Line::pair(&text(old), &text(new))),
            [old, new] => {
                lines.extend(old.map(|old| Line::new(LineKind::Removed, &text(old))));
                lines.extend(new.map(|new| Line::new(LineKind::Added, &text(new))));
            }
        }
    }
    (!lines.is_empty()).then(|| Hunk { place: "resources".into(), lines })
}

fn summary(resource: ResourceRef<'_>) -> String {
    match resource.value() {
        ResourceValue::Blob { data, .. } => format!("{} bytes", data.len()),
        ResourceValue::Bool(flag) => flag.to_string(),
        ResourceValue::String(text) => format!("\"{}\"", text.escape_ascii()),
        other => format!("{other:?}"),
    }
}
