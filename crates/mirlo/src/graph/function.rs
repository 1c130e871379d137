//! Finding the function to draw, in any dialect and at any depth.

use mirlo_core::registry::Trait;
use mirlo_core::{AttrKind, Escaped, OpRef, Visibility};
use rustc_hash::FxHashSet;

use super::steps::has_blocks;
use crate::naming::{is_named, listed, symbols};

/// The function that `name` names, or the default one. An error says why there is none.
pub(super) fn choose<'a>(root: OpRef<'a>, name: Option<&[u8]>) -> Result<OpRef<'a>, String> {
    let all = functions(root);
    let defined = Vec::from_iter(all.iter().copied().filter(|&function| has_blocks(function)));
    let Some(name) = name else { return default(root, &defined) };

    let tests: [fn(OpRef<'_>, &[u8]) -> bool; 2] = [has_path, is_named];
    let found = tests.map(|test| Vec::from_iter(all.iter().copied().filter(|&function| test(function, name))));
    let shown = Escaped(name);
    match *found.iter().find(|found| !found.is_empty()).map_or(&[][..], Vec::as_slice) {
        [only] if has_blocks(only) => Ok(only),
        [_] => Err(format!("the function '{shown}' is only declared, and has no body to draw")),
        [] if defined.is_empty() => Err(format!("the module has no function '{shown}', nor any other with a body")),
        [] => Err(format!("the module has no function '{shown}': it has {}", listed(defined.iter().copied()))),
        ref several => Err(format!("'{shown}' names several functions: {}", listed(several.iter().copied()))),
    }
}

fn default<'a>(root: OpRef<'a>, defined: &[OpRef<'a>]) -> Result<OpRef<'a>, String> {
    let entry_points = FxHashSet::from_iter(root.walk().filter_map(entry_point));
    let ranks: [&dyn Fn(OpRef<'_>) -> bool; 6] = [
        &|function| has_path(function, b"main"),
        &|function| is_named(function, b"main"),
        &|function| function.symbol_name().is_some_and(|name| entry_points.contains(name.as_bytes())),
        &|function| function.visibility() == Visibility::Public && function.parent() == Some(root),
        &|function| function.visibility() == Visibility::Public,
        &|_| true,
    ];
    let mut ranks = ranks.iter().map(|test| Vec::from_iter(defined.iter().copied().filter(|&it| test(it))));
    match ranks.find(|candidates| !candidates.is_empty()).as_deref() {
        None => Ok(root),
        Some(&[only]) => Ok(only),
        Some(several) => {
            Err(format!("it is not clear which function to draw: name one of {}", listed(several.iter().copied())))
        }
    }
}

/// The outermost symbols that have a `function_type`.
fn functions(root: OpRef<'_>) -> Vec<OpRef<'_>> {
    let (mut functions, mut walk) = (Vec::new(), root.walk());
    while let Some(op) = walk.next() {
        if op.symbol_name().is_some() && op.attribute("function_type").is_some() && !op.has_trait(Trait::SymbolTable) {
            functions.push(op);
            walk.skip_children();
        }
    }
    functions
}

fn entry_point<'a>(op: OpRef<'a>) -> Option<&'a [u8]> {
    match (op.name() == "spirv.EntryPoint").then(|| op.attribute("fn"))??.kind() {
        AttrKind::SymbolRef { root, .. } => Some(op.ir().at(root).as_bytes()),
        _ => None,
    }
}

fn has_path(function: OpRef<'_>, path: &[u8]) -> bool {
    let mut names = symbols(function);
    let rest = names.next().and_then(|own| path.strip_suffix(&*own));
    let rest =
        rest.and_then(|rest| names.try_fold(rest, |rest, outer| rest.strip_suffix(b"::")?.strip_suffix(&*outer)));
    matches!(rest, Some(b"" | b"@"))
}
