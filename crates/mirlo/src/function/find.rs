//! Which function a name means.

use mirlo_core::{Escaped, Op, RegionRef};

use super::Source;
use crate::Error;
use crate::naming::{function_type, is_named, listed};

/// The outermost function that has this name. No function's body is read for it.
pub(super) fn function(source: &mut dyn Source, name: &[u8]) -> Result<Op, Error> {
    let (mut level, mut others) = (vec![source.ir().root().id()], Vec::new());
    while !level.is_empty() {
        let (functions, containers): (Vec<Op>, Vec<Op>) =
            level.into_iter().partition(|&op| function_type(source.ir().at(op)).is_some());
        let found = Vec::from_iter(functions.iter().map(|&op| source.ir().at(op)).filter(|&op| is_named(op, name)));
        match found[..] {
            [] => others.extend(functions),
            [only] => return Ok(only.id()),
            _ => {
                let (name, all) = (Escaped(name), listed(found.into_iter()));
                return Err(Error::refused(None, format_args!("several functions are named '{name}': {all}")));
            }
        }
        containers.iter().try_for_each(|&op| source.load(op))?;
        let members = containers.iter().flat_map(|&op| source.ir().at(op).regions()).flat_map(RegionRef::ops);
        level = members.filter(|op| op.regions().len() > 0).map(Op::from).collect();
    }
    let root = source.ir().root();
    #[cfg(feature = "spirv")]
    if let Some(shader) = mirlo_spirv::ModuleRef::of(root)
        && let Some(point) = shader.entry_points().find(|point| point.name == name)
        && let Some(function) = shader.op().symbol(point.function)
    {
        return Ok(function.id());
    }
    let others = others.iter().map(|&op| root.ir().at(op));
    let symbols = others.clone().filter_map(|op| str::from_utf8(op.symbol_name()?.as_bytes()).ok());
    let advice = match str::from_utf8(name).ok().and_then(|name| mirlo_verify::internal::nearest_name(name, symbols)) {
        Some(near) => format!("did you mean '{}'?", Escaped(near.as_bytes())),
        None if others.len() > 0 => format!("it has {}", listed(others)),
        None if root.find_undecoded().is_some() => "it has none whose name could be decoded".to_owned(),
        None => "it has none".to_owned(),
    };
    Err(Error::refused(None, format_args!("the module has no function '{}'; {advice}", Escaped(name))))
}
