//! The rules for attributes whose names have a dialect's prefix, on any op and in the signatures of functions.

use mirlo_core::{AttrRef, NameRef, OpRef, Registry, TypeRef};

use crate::{Context, Error};

type CheckAttribute = fn(OpRef<'_>, NameRef<'_>, AttrRef<'_>, &mut Context<'_>) -> Result<(), Error>;

/// The rules for discardable attributes whose names have a dialect's prefix, as an
/// [extension](mirlo_core::registry::Dialect::extensions_mut) of that dialect.
#[derive(Clone, Copy, Debug)]
pub struct AttributeVerifier(CheckAttribute);

impl AttributeVerifier {
    /// Wraps a function that is given an op, and the name and the value of one such attribute. The op may be of any
    /// dialect, and is not verified yet.
    pub fn new(check: CheckAttribute) -> Self {
        Self(check)
    }
}

/// An argument or a result of a function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FunctionValue<'a> {
    /// The function.
    pub function: OpRef<'a>,
    /// Whether it is a result.
    pub is_result: bool,
    /// Its position among the arguments or the results.
    pub index: usize,
    /// Its type.
    pub ty: TypeRef<'a>,
}

impl<'a> FunctionValue<'a> {
    /// An argument.
    pub fn argument(function: OpRef<'a>, index: usize, ty: TypeRef<'a>) -> Self {
        Self { function, is_result: false, index, ty }
    }

    /// A result.
    pub fn result(function: OpRef<'a>, index: usize, ty: TypeRef<'a>) -> Self {
        Self { function, is_result: true, index, ty }
    }

    /// Shows one of its attributes to the dialect whose prefix that has. The verifier of a function calls this.
    ///
    /// # Errors
    /// Those of the dialect's [`FunctionAttributeVerifier`].
    pub fn check(self, name: NameRef<'_>, value: AttrRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        let hook = rules_for(self.function.ir().registry(), name, |rules| rules.2);
        hook.filter(|_| is_readable(value)).map_or(Ok(()), |hook| hook.0(self, name, value, context))
    }
}

type CheckFunctionAttribute = fn(FunctionValue<'_>, NameRef<'_>, AttrRef<'_>, &mut Context<'_>) -> Result<(), Error>;

/// Like an [`AttributeVerifier`], for the attributes of the arguments and the results of functions.
#[derive(Clone, Copy, Debug)]
pub struct FunctionAttributeVerifier(CheckFunctionAttribute);

impl FunctionAttributeVerifier {
    /// Wraps a function that is given an argument or a result, and the name and the value of one such attribute.
    pub fn new(check: CheckFunctionAttribute) -> Self {
        Self(check)
    }
}

/// Gives the attributes with this prefix their rules, which then apply without the dialect being loaded.
///
/// That is worth it for a large dialect whose prefix turns up in files that use nothing else of it.
pub fn add_attribute_rules(
    registry: &mut Registry,
    prefix: &'static str,
    on_ops: AttributeVerifier,
    on_functions: FunctionAttributeVerifier,
) {
    let others = registry.extensions().get::<Detached>().into_iter().flat_map(|all| &all.0).copied();
    let all = [(prefix, on_ops, on_functions)].into_iter().chain(others).collect();
    registry.extensions_mut().insert(Detached(all));
}

type Rules = (&'static str, AttributeVerifier, FunctionAttributeVerifier);

struct Detached(Vec<Rules>);

/// Shows each discardable attribute to the dialect whose prefix it has.
#[inline]
pub(crate) fn check(op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
    op.discardable_attributes().iter().try_for_each(|(name, value)| {
        let hook = rules_for(op.ir().registry(), name, |rules| rules.1);
        let applies = is_readable(value) && !op.name().is_generic();
        hook.filter(|_| applies).map_or(Ok(()), |hook| hook.0(op, name, value, context))
    })
}

fn is_readable(value: AttrRef<'_>) -> bool {
    !value.ir().holds_undecoded(value.id())
}

fn rules_for<T: Copy + Send + Sync + 'static>(
    registry: &Registry,
    name: NameRef<'_>,
    pick: fn(&Rules) -> T,
) -> Option<T> {
    let prefix = &name[..name.iter().position(|&byte| byte == b'.')?];
    let mut detached = registry.extensions().get::<Detached>().into_iter().flat_map(|all| &all.0);
    let found = detached.find(|rules| rules.0.as_bytes() == prefix);
    found.map(pick).or_else(|| registry.dialect(prefix)?.extensions().get().copied())
}
