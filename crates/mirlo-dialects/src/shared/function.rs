//! Ops that are functions, and calls of them.
//!
//! Such an op has one region, and the properties `sym_name`, `sym_visibility`, `function_type`, `arg_attrs` and
//! `res_attrs`. Its syntax is `private @name(%a: i32 {attrs}) -> (i32 {attrs}) attributes {...} { ... }`.

use mirlo_core::{OpRef, Type, TypeRef, ValueRef, Visibility};
use mirlo_text::syntax::{OpState, Parser, Printer};
use mirlo_verify::{Context, Error, FunctionValue, require};

use super::{Parsed, Verdict, same_types};

const IN_SIGNATURE: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if let Some(visibility) = ["private", "public", "nested"].into_iter().find(|word| parser.eat(word)) {
        let visibility = parser.name(visibility);
        op.set(parser, "sym_visibility", visibility);
    }
    parser.property(op, "sym_name")?;
    let arguments = parser.function_signature(op)?;
    parser.keyword_attr_dict(op)?;
    parser.function_body(op, &arguments)
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if let Some(visibility) = op.property("sym_visibility").and_then(|visibility| visibility.as_bytes()) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").property(op, "sym_name").function_signature(op);
    printer.keyword_attr_dict(op, &IN_SIGNATURE).function_body(op);
}

/// The inputs and the results of a function.
pub(crate) fn signature(op: OpRef<'_>) -> Option<(&[Type], &[Type])> {
    op.property("function_type")?.as_type()?.as_function()
}

pub(crate) fn verify(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let (inputs, results) = signature(op).unwrap_or_default();
    for (name, noun, types) in [("arg_attrs", "argument", inputs), ("res_attrs", "result", results)] {
        let Some(all) = op.property(name).and_then(|all| all.as_array()) else { continue };
        require!(op, all.len() == types.len(), "has {} {noun}s, but {} entries in '{name}'", types.len(), all.len());
        for (index, (own, &ty)) in all.zip(types).enumerate() {
            let owner = if name == "arg_attrs" { FunctionValue::argument } else { FunctionValue::result };
            for (key, value) in own.as_dictionary().into_iter().flat_map(|own| own.iter()) {
                require!(op, key.contains(&b'.'), "needs a dialect's prefix on the {noun} attribute '{key}'");
                owner(op, index, op.ir().at(ty)).check(key, value, context)?;
            }
        }
    }
    let Some(entry) = op.body() else {
        require!(op, op.visibility() != Visibility::Public, "has no body, so it cannot be public");
        return Ok(());
    };
    same_types(op, "entry argument", entry.arguments().map(ValueRef::ty), "its type has", inputs.iter().copied())
}

/// The type of the function that the property `reference` of `op` names, which must be a `kind`.
pub(crate) fn resolve<'a>(
    op: OpRef<'a>,
    reference: &str,
    kind: &str,
    context: &mut Context<'_>,
) -> Verdict<TypeRef<'a>> {
    let symbol =
        op.property(reference).ok_or_else(|| Error::new(op, format_args!("needs the property '{reference}'")))?;
    let found = context.symbols().resolve(op, symbol.id()).filter(|found| found.name() == kind);
    // The function may not have been verified yet.
    let ty = found.and_then(|found| found.property("function_type")?.as_type()).filter(|ty| ty.as_function().is_some());
    ty.ok_or_else(|| Error::new(op, format_args!("refers to {symbol}, but there is no '{kind}' of that name")))
}

/// Checks the arguments and the results of a call against the type of its callee.
pub(crate) fn check_call<'a>(
    op: OpRef<'a>,
    arguments: impl ExactSizeIterator<Item = ValueRef<'a>>,
    callee: TypeRef<'_>,
) -> Verdict {
    let (inputs, results) = callee.as_function().unwrap_or_default();
    same_types(op, "argument", arguments.map(ValueRef::ty), "the callee takes", inputs.iter().copied())?;
    same_types(op, "result", op.result_types(), "the callee returns", results.iter().copied())
}
