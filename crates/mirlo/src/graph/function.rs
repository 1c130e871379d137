//! Finding the function to draw, in any dialect and at any depth.

use mirlo_core::registry::Trait;
use mirlo_core::{AttrRef, Escaped, Op, OpRef, SymbolTables, Visibility};
use rustc_hash::FxHashSet;

use super::steps::has_blocks;
use crate::naming::{is_named, listed, symbols};

type Test<'t> = &'t dyn Fn(OpRef<'_>) -> bool;

/// The function that `name` names, or the default one. An error says why there is none.
pub(super) fn choose<'a>(root: OpRef<'a>, name: Option<&[u8]>) -> Result<OpRef<'a>, String> {
    let (all, entry_points) = (functions(root), entry_points(root));
    let defined = best(&all, &[&has_blocks]);
    let Some(name) = name else { return default(root, &defined, &entry_points) };
    let (shown, entered) = (Escaped(name), entered(&entry_points, |own| own == name));
    match *best(&all, &[&|op| has_path(op, name), &|op| is_named(op, name), &|op| entered.contains(&op.id())]) {
        [only] if has_blocks(only) => Ok(only),
        [_] => Err(format!("the function '{shown}' is only declared, and has no body to draw")),
        [] if defined.is_empty() => Err(format!("the module has no function '{shown}', nor any other with a body")),
        [] => Err(format!("the module has no function '{shown}': it has {}", listed(defined.into_iter()))),
        ref several => Err(format!("'{shown}' names several functions: {}", listed(several.iter().copied()))),
    }
}

fn default<'a>(root: OpRef<'a>, defined: &[OpRef<'a>], entry_points: &[(&[u8], Op)]) -> Result<OpRef<'a>, String> {
    let entered = entered(entry_points, |_| true);
    let tests: [Test<'_>; 6] = [
        &|op| has_path(op, b"main"),
        &|op| is_named(op, b"main"),
        &|op| entered.contains(&op.id()),
        &|op| op.visibility() == Visibility::Public && op.parent().map(Op::from) == Some(root.id()),
        &|op| op.visibility() == Visibility::Public,
        &|_| true,
    ];
    match *best(defined, &tests) {
        [] => Ok(root),
        [only] => Ok(only),
        ref several => {
            Err(format!("it is not clear which function to draw: name one of {}", listed(several.iter().copied())))
        }
    }
}

/// Those that pass the first test that any passes.
fn best<'a>(functions: &[OpRef<'a>], tests: &[Test<'_>]) -> Vec<OpRef<'a>> {
    let mut passing = tests.iter().map(|test| Vec::from_iter(functions.iter().copied().filter(|&op| test(op))));
    passing.find(|found| !found.is_empty()).unwrap_or_default()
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

/// Those of SPIR-V, with their functions. In a stripped shader, no other name means anything.
fn entry_points<'a>(root: OpRef<'a>) -> Vec<(&'a [u8], Op)> {
    let mut tables = SymbolTables::default();
    let entry_point = |op: OpRef<'a>| {
        let function = tables.resolve(op, op.attribute("fn")?.id())?;
        Some((
            op.attribute("name").and_then(AttrRef::as_bytes).unwrap_or(function.symbol_name()?.as_bytes()),
            function.id(),
        ))
    };
    root.walk().filter(|op| op.name() == "spirv.EntryPoint").filter_map(entry_point).collect()
}

/// The functions of the entry points whose names are `wanted`.
fn entered(entry_points: &[(&[u8], Op)], wanted: impl Fn(&[u8]) -> bool) -> FxHashSet<Op> {
    entry_points.iter().filter(|(name, _)| wanted(name)).map(|&(_, function)| function).collect()
}

fn has_path(function: OpRef<'_>, path: &[u8]) -> bool {
    let mut names = symbols(function);
    let rest = names.next().and_then(|own| path.strip_suffix(&*own));
    let rest =
        rest.and_then(|rest| names.try_fold(rest, |rest, outer| rest.strip_suffix(b"::")?.strip_suffix(&*outer)));
    matches!(rest, Some(b"" | b"@"))
}
