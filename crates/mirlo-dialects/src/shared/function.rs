//! Ops that are functions, and calls of them.
//!
//! Such an op has one region, and the properties `sym_name`, `sym_visibility`, `function_type`, `arg_attrs` and
//! `res_attrs`. Its syntax is `private @name(%a: i32 {attrs}) -> (i32 {attrs}) attributes {...} { ... }`.

use mirlo_core::{Attr, Dictionary, OpRef, Type, TypeRef, ValueRef, Visibility};
use mirlo_text::syntax::{OpState, Parser, Printer, RegionStyle};
use mirlo_verify::{Context, Error, FunctionValue, require};

use super::{Parsed, Verdict, same_types};

const IN_SIGNATURE: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// The types of the inputs or of the results, with the attributes of each.
#[derive(Default)]
struct Side {
    types: Vec<Type>,
    attributes: Vec<Attr>,
}

impl Side {
    /// Takes a type, and the attributes that may follow it.
    fn parse_one(&mut self, parser: &mut Parser<'_>) -> Parsed<Type> {
        let ty = parser.ty()?;
        self.types.push(ty);
        self.attributes.push(if parser.is_at("{") { parser.dictionary_literal()? } else { Dictionary::EMPTY }.into());
        Ok(ty)
    }

    fn store(&self, parser: &mut Parser<'_>, op: &mut OpState, name: &str) -> Parsed {
        if self.attributes.iter().any(|&attributes| attributes != Dictionary::EMPTY.into()) {
            let all = op.mark().blame(parser.array_attr(&self.attributes))?;
            op.set(parser, name, all);
        }
        Ok(())
    }
}

pub(crate) fn parse(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    let arguments = parse_signature(parser, op)?;
    parser.keyword_attr_dict(op)?;
    if !parser.is_at("{") || parser.is_at("{-#") {
        op.regions.push(parser.create_region());
        return Ok(());
    }
    let (mark, body) = (parser.mark(), parser.region(&arguments)?);
    op.regions.push(body);
    if parser.at(body).is_empty() { Err(mark.error("a function's body cannot be empty")) } else { Ok(()) }
}

#[inline(never)]
fn parse_signature(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Vec<mirlo_text::syntax::Argument>> {
    if let Some(visibility) = ["private", "public", "nested"].into_iter().find(|word| parser.eat(word)) {
        let visibility = parser.name(visibility);
        op.set(parser, "sym_visibility", visibility);
    }
    parser.property(op, "sym_name")?;
    let (mut inputs, mut results, mut arguments) = (Side::default(), Side::default(), Vec::new());
    parser.list("(", ")", |parser| {
        // Either all arguments have names or none has, as the first shows.
        if arguments.is_empty() && (!inputs.types.is_empty() || !parser.is_at("%")) {
            inputs.parse_one(parser)?;
            return parser.skip_location();
        }
        let mut argument = parser.argument()?;
        parser.expect(":")?;
        argument.ty = inputs.parse_one(parser)?;
        parser.argument_location(&mut argument)?;
        arguments.push(argument);
        Ok(())
    })?;
    match parser.eat("->") {
        true if parser.is_at("(") => parser.list("(", ")", |parser| results.parse_one(parser).map(drop))?,
        true => results.types.push(parser.ty()?),
        false => {}
    }
    let ty =
        op.mark().blame(parser.function_type(&inputs.types, &results.types).and_then(|ty| parser.type_attr(ty)))?;
    op.set(parser, "function_type", ty);
    inputs.store(parser, op, "arg_attrs")?;
    results.store(parser, op, "res_attrs")?;
    Ok(arguments)
}

pub(crate) fn print(printer: &mut Printer<'_>, op: OpRef<'_>) {
    print_signature(printer, op);
    printer.keyword_attr_dict(op, &IN_SIGNATURE);
    if op.body().is_some() {
        printer.text(" ").region(op.region(0), RegionStyle::new().without_arguments());
    }
}

#[inline(never)]
fn print_signature(printer: &mut Printer<'_>, op: OpRef<'_>) {
    let (inputs, results) = signature(op).unwrap_or_default();
    let attributes = |name: &str, index: usize| match op.property(name)?.kind() {
        mirlo_core::AttrKind::Array(all) => op.ir().at(all[index]).as_dictionary().filter(|own| !own.is_empty()),
        _ => None,
    };
    let with_attributes = |printer: &mut Printer<'_>, name: &str, index: usize| {
        if let Some(own) = attributes(name, index) {
            printer.text(" ").entries(own.entries());
        }
    };
    if let Some(visibility) = op.property("sym_visibility").and_then(|visibility| visibility.as_bytes()) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").property(op, "sym_name").text("(").separated(
        inputs.iter().enumerate(),
        |printer, (index, &ty)| {
            let argument = op.body().map(|entry| entry.argument(index));
            with_attributes(
                if let Some(argument) = argument { printer.argument(argument) } else { printer.ty(ty) },
                "arg_attrs",
                index,
            );
            if let Some(argument) = argument { printer.argument_location(argument) } else { printer }
        },
    );
    printer.text(")");
    match results {
        [] => {}
        [only] if attributes("res_attrs", 0).is_none() => _ = printer.text(" -> ").result_types([*only]),
        _ => {
            printer.text(" -> (").separated(results.iter().enumerate(), |printer, (index, &ty)| {
                with_attributes(printer.ty(ty), "res_attrs", index);
                printer
            });
            printer.text(")");
        }
    }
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
