//! The kernels of two calls, compared as programs.

use mirlo_core::{AttrRef, Item, OpRef};

use super::classes::Classes;
use super::{Depth, DiffOptions, Hunk, NEW, OLD, describe, of_modules};
use crate::kernels::config::{Around, Config, Device};
use crate::{Module, OpenOptions};

/// How the kernels differ, and a note if they or the rest of their attributes do. Gives `None` unless both open.
pub(super) fn compare(
    calls: [OpRef<'_>; 2],
    classes: &mut Classes<'_>,
    options: &DiffOptions,
) -> Option<(Vec<Hunk>, Option<String>)> {
    let device = Device::of(calls[NEW]).filter(|&device| Device::of(calls[OLD]) == Some(device))?;
    let [old, new] = calls.map(|call| Config::of(call, device).ok().flatten());
    let configs = [old?, new?];
    let [old, new] = [OLD, NEW].map(|side| {
        let options = OpenOptions::new().registry(calls[side].ir().registry().clone()).file_name("kernel");
        options.verify(false).parallel(false).read(configs[side].kernel.clone()).ok()
    });
    let wire = [old?, new?];
    // At the highest version, two that were written at different ones are equal.
    let upgraded = |kernel: &Module| {
        let mut kernel = kernel.clone();
        device.scheme().deserialize(&mut kernel).ok().map(|_| kernel)
    };
    let kernels = upgraded(&wire[OLD]).zip(upgraded(&wire[NEW])).map_or(wire, Into::into);

    let name = calls[NEW].attribute("kernel_name").and_then(AttrRef::as_bytes);
    let place = name.map_or("a kernel".into(), |name| format!("the kernel '{}'", describe::name(name)));
    let hunks = of_modules(kernels.each_ref(), options, Depth::Kernel);
    let inside = (!hunks.is_empty()).then(|| "the kernel differs, as shown below".to_owned());
    let notes = inside.into_iter().chain(surroundings(configs.map(|config| config.around), classes));
    let note = notes.reduce(|first, second| format!("{first}; {second}"));
    Some((hunks.into_iter().map(|hunk| hunk.within(&place)).collect(), note))
}

fn surroundings(around: [Around; 2], classes: &mut Classes<'_>) -> Option<String> {
    match around {
        [Around::Json(mut old, old_body), Around::Json(mut new, new_body)] => {
            old.splice(old_body, *b"...");
            new.splice(new_body, *b"...");
            describe::first_difference(&old, &new).map(|note| format!("beside the kernel, {note}"))
        }
        [Around::Entries(old), Around::Entries(new)] => {
            let [old, new] = [classes.irs[OLD].at(old), classes.irs[NEW].at(new)].map(|all| {
                let others = all.iter().filter(|&(name, _)| name != "module");
                Vec::from_iter(others.flat_map(|(name, value)| [name.id().into(), value.id()]).map(Item::Attr))
            });
            let are_equal = old.len() == new.len() && old.into_iter().zip(new).all(|it| classes.are_equal(it.into()));
            (!are_equal).then(|| "the entries beside the kernel differ".into())
        }
        _ => unreachable!("one device keeps its kernels in one way"),
    }
}
