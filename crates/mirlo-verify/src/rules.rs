//! Which rules apply to the ops of one name.

use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Trait};
use mirlo_core::{OpNameRef, OpRef};

use crate::{Context, Error, OpVerifier, VerifierHook, attributes, builtin, require, structure, symbols};

/// What is looked up once for each name.
pub(crate) struct Rules<'a> {
    definition: Option<&'a OpDefinition>,
    hook: Option<&'a dyn OpVerifier>,
    /// The rules of a builtin op hold whatever defines it.
    builtin: Option<&'a dyn OpVerifier>,
    is_defined: bool,
}

impl<'a> Rules<'a> {
    /// The rules for the name of `op`, unless no op may have that name.
    #[cold]
    pub(crate) fn of(op: OpRef<'a>) -> Result<Self, Error> {
        let (name, definition) = (op.name(), op.definition());
        if definition.is_none() {
            check_unknown_name(op)?;
        }
        let attached = definition.and_then(|definition| definition.extensions().get::<VerifierHook>());
        let (hook, builtin) = (attached.map(|verifier| &*verifier.0), builtin::verifier(&name));
        Ok(Self { definition, hook, builtin, is_defined: name.knowledge() == Knowledge::Defined })
    }

    /// Checks what comes before the op's regions.
    #[inline(always)]
    pub(crate) fn before_regions(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        structure::check_successors(op)?;
        attributes::check(op, context)?;
        let Some(definition) = self.definition else { return Ok(()) };
        structure::check_traits(op, definition)?;
        if self.is_defined {
            check_properties(op, definition)?;
        }
        if definition.has_trait(Trait::Symbol) {
            symbols::check_parent(op)?;
            if self.is_defined {
                symbols::check_attributes(op, definition)?;
            }
        }
        self.builtin.map_or(Ok(()), |hook| hook.verify(op, context))?;
        self.hook.map_or(Ok(()), |hook| hook.verify(op, context))
    }

    /// Checks what comes after them.
    #[inline(always)]
    pub(crate) fn after_regions(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        if self.definition.is_some_and(|definition| definition.has_trait(Trait::SymbolTable)) {
            symbols::check_table(op)?;
        }
        self.hook.map_or(Ok(()), |hook| hook.verify_regions(op, context))
    }
}

#[inline]
fn check_properties(op: OpRef<'_>, definition: &OpDefinition) -> Result<(), Error> {
    let Some(given) = op.properties() else { return Ok(()) };
    require!(op, !definition.properties().is_empty(), "takes no properties, but has {given}");
    require!(op, given.as_dictionary().is_some(), "needs a dictionary of properties, but has {given}");
    Ok(())
}

fn check_unknown_name(op: OpRef<'_>) -> Result<(), Error> {
    let (name, dialect) = (op.name(), op.dialect());
    require!(op, !name.is_empty(), "needs a name that is not empty");
    match name.knowledge() {
        Knowledge::Outlined => Ok(()),
        _ if op.ir().registry().dialect(dialect).is_some_and(Dialect::allows_unknown_ops) => Ok(()),
        // To MLIR, a name with nothing after the dialect's is in no dialect.
        Knowledge::Defined if !name.without_dialect().is_empty() => {
            let advice = nearest_op(name).map(|nearest| format!("; did you mean '{dialect}.{nearest}'?"));
            Err(Error::new(op, format_args!("does not exist in the dialect '{dialect}'{}", advice.unwrap_or_default())))
        }
        _ if op.ir().registry().allows_unknown_dialects() => Ok(()),
        _ => Err(Error::new(op, "is of no known dialect, and the registry forbids unknown dialects")),
    }
}

/// The op of the same dialect, without its prefix, that is the fewest typing mistakes away, if those are few enough.
pub fn nearest_op(name: OpNameRef<'_>) -> Option<&str> {
    let wanted = str::from_utf8(name.without_dialect()).ok()?;
    nearest_name(wanted, name.ir().registry().dialect(name.dialect())?.op_names())
}

/// The candidate that is the fewest typing mistakes away, if those are few enough.
pub fn nearest_name<'a>(wanted: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = wanted.len().div_ceil(3);
    // Lengths are compared first, so that a huge name costs nothing.
    let candidates = candidates.filter(|candidate| candidate.len().abs_diff(wanted.len()) <= tolerance);
    let (distance, nearest) = candidates.map(|candidate| (strsim::osa_distance(wanted, candidate), candidate)).min()?;
    (distance <= tolerance).then_some(nearest)
}
