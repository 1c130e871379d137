//! The attributes of this dialect that modules, and the arguments of functions, may have. Most have no rules.

use mirlo_core::{AttrRef, NameRef, OpRef, Payload, Registry, Type, TypeRef};
use mirlo_verify::{AttributeVerifier, Context, Error, FunctionAttributeVerifier, FunctionValue, require};

use crate::rules::calls::{leaves_in, part};
use crate::rules::{Integers, element, integers, parameters, sizes_agree};

/// Nearly every model has such an attribute, and few have anything else of this dialect.
pub(crate) fn register(registry: &mut Registry) {
    let (on_ops, on_arguments) =
        (AttributeVerifier::new(verify_on_op), FunctionAttributeVerifier::new(verify_on_argument));
    mirlo_verify::add_attribute_rules(registry, "mhlo", on_ops, on_arguments);
}

fn verify_on_op(op: OpRef<'_>, name: NameRef<'_>, value: AttrRef<'_>, _: &mut Context<'_>) -> Result<(), Error> {
    require!(op, !is(value, "result_alias") || signature(op).is_some(), "is no function, so it cannot have {value}");
    let entries = || value.as_array().ok_or_else(|| Error::new(op, format_args!("needs '{name}' to be an array")));
    let inputs = || {
        let main = Some(op).filter(|op| op.name() == "builtin.module").and_then(|module| module.symbol("main"));
        let missing = || Error::new(op, format_args!("has '{name}', so it must be a module with a function @main"));
        main.and_then(signature).map(|(inputs, _)| inputs).ok_or_else(missing)
    };
    match name.as_bytes() {
        b"mhlo.spmd_parameters_shardings" => {
            let (found, wanted) = (entries()?.len(), inputs()?.len());
            require!(op, found == wanted, "needs an entry in '{name}' for each argument, so {wanted}, but has {found}");
        }
        b"mhlo.cross_program_prefetches" if entries()?.len() > 0 => {
            let inputs = inputs()?;
            for entry in entries()? {
                let path: Integers = parameters(entry).take(2).flat_map(integers).collect();
                let fits = is(entry, "cross_program_prefetch") && part(op.ir(), inputs, &path).is_some();
                require!(op, fits, "needs each of '{name}' to prefetch a part of an argument, but has {entry}");
            }
        }
        _ => {}
    }
    Ok(())
}

fn verify_on_argument(
    owner: FunctionValue<'_>,
    name: NameRef<'_>,
    value: AttrRef<'_>,
    _: &mut Context<'_>,
) -> Result<(), Error> {
    let FunctionValue { function, is_result: false, index, ty, .. } = owner else { return Ok(()) };
    if is(value, "result_alias") {
        let (mut lists, ir) = (parameters(value).map(integers), function.ir());
        let inner: Integers = [0].into_iter().chain(lists.next().unwrap_or_default()).collect();
        let (path, results): (Integers, _) =
            (lists.take(2).flatten().collect(), signature(function).unwrap_or_default().1);
        let is_like = |(a, b): (TypeRef<'_>, TypeRef<'_>)| sizes_agree(a, b) && element(a) == element(b);
        let fits = part(ir, &[ty.id()], &inner).zip(part(ir, results, &path)).is_some_and(is_like);
        require!(function, fits, "needs '{name}' of argument #{index} to name a result of its type, but has {value}");
    }
    if name == "mhlo.parameter_replication" {
        let leaves = || leaves_in(function.ir(), &[ty.id()], |_| true);
        let fits = value.as_array().is_some_and(|all| all.len() <= 1 || all.len() as u64 == leaves());
        require!(function, fits, "needs '{name}' of argument #{index} to have one entry, or one for each tensor in it");
    }
    Ok(())
}

fn is(attr: AttrRef<'_>, wanted: &str) -> bool {
    let Some((dialect, Payload::Parameters { mnemonic, .. })) = attr.ir().payload(attr.id()) else { return false };
    dialect == "mhlo" && attr.ir().at(mnemonic) == wanted
}

fn signature(function: OpRef<'_>) -> Option<(&[Type], &[Type])> {
    function.attribute("function_type")?.as_type()?.as_function()
}
