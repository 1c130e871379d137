//! The attributes of this dialect that other dialects' ops, and the arguments of functions, may have.

use mirlo_core::registry::{Dialect, Knowledge};
use mirlo_core::{AttrKind, AttrRef, NameRef, OpRef};
use mirlo_define::internal::fits;
use mirlo_define::{Effect, effects};
use mirlo_verify::{AttributeVerifier, Context, Error, FunctionAttributeVerifier, FunctionValue, require};

use crate::shared::Verdict;

pub(super) fn register(dialect: &mut Dialect) {
    dialect.extensions_mut().insert(AttributeVerifier::new(verify_on_op));
    dialect.extensions_mut().insert(FunctionAttributeVerifier::new(verify_on_argument));
}

fn verify_on_op(op: OpRef<'_>, name: NameRef<'_>, _: AttrRef<'_>, _: &mut Context<'_>) -> Verdict {
    require!(op, name == "bufferization.manual_deallocation", "has '{name}', which is no attribute for ops");
    // The effects of any other op are not known. One that does not fit its definition is refused for that.
    if op.name().knowledge() == Knowledge::Defined && str::from_utf8(&op.name()).is_ok_and(|own| fits(op, own)) {
        let manages_memory = |effect: &Effect| matches!(effect, Effect::Allocate(_) | Effect::Free(_));
        let has_use = effects(op).is_some_and(|effects| effects.iter().any(manages_memory));
        require!(op, has_use, "neither allocates nor frees, so it cannot have '{name}'");
    }
    Ok(())
}

fn verify_on_argument(owner: FunctionValue<'_>, name: NameRef<'_>, value: AttrRef<'_>, _: &mut Context<'_>) -> Verdict {
    let FunctionValue { function, is_result: false, .. } = owner else { return Ok(()) };
    let (is_valid, wanted) = match name.as_bytes() {
        b"bufferization.writable" => {
            require!(function, function.body().is_some(), "has no body, so no argument can have '{name}'");
            (value.as_bool().is_some(), "a boolean")
        }
        b"bufferization.access" => (
            matches!(value.as_str(), Some("none" | "read" | "write" | "read-write")),
            r#""none", "read", "write" or "read-write""#,
        ),
        b"bufferization.buffer_layout" => (
            matches!(value.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. } | AttrKind::Dialect { .. }),
            "the layout of a memref",
        ),
        _ => return Err(Error::new(function, format_args!("has '{name}', which is no attribute for arguments"))),
    };
    require!(function, is_valid, "needs '{name}' to be {wanted}, but it is {value}");
    Ok(())
}
