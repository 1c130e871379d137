//! The verifier of a defined op: what its declaration says, and then its hooks.

use mirlo_core::registry::Trait;
use mirlo_core::{DYNAMIC, OpRef, Type, TypeKind, TypeRef};
use mirlo_spec::ast::{Arity, Declaration, Field, HookId, SEGMENT_NAMES};
use mirlo_verify::{Context, Error, OpVerifier, require};
use smallvec::SmallVec;

use crate::groups::{Side, ranges};
use crate::hooks::{Relate, VerifyOp};
use crate::rules::Solver;
use crate::schema::OpSchema;
use crate::signature::{Passed, Signature};

impl OpVerifier for OpSchema {
    fn verify(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        let declaration = self.declaration();
        let signature = Signature::of(op);
        if !signature.is_some_and(|signature| context.cache::<Passed>().contains(&signature)) {
            self.check_signature(op, context)?;
            signature.inspect(|&signature| context.cache::<Passed>().add(signature));
        }
        check_parent(op, declaration)?;
        check_blocks(op, declaration)?;
        self.run(&declaration.verify, op, context)
    }

    fn verify_regions(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        if let Some(wanted) = &self.declaration().implicit_terminator {
            for last in op.regions().filter_map(|region| region.entry()?.last_op()) {
                require!(
                    op,
                    last.name() == wanted.as_str(),
                    "needs each region to end in '{wanted}', not '{}'",
                    last.name()
                );
            }
        }
        self.run(&self.declaration().verify_regions, op, context)
    }
}

impl OpSchema {
    /// Whether `op` has the parts, properties and types that are declared, and passes the `verify` hooks.
    pub fn admits(&self, op: OpRef<'_>) -> bool {
        self.check_fields(op).is_ok() && self.run(&self.declaration().verify, op, &mut Context::new(op.ir())).is_ok()
    }

    /// The rules that look at nothing but what a [`Signature`] holds.
    #[inline(never)]
    fn check_signature(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        let solver = self.check_fields(op)?;
        if op.has_trait(Trait::Elementwise) {
            check_elementwise(op)?;
        }
        if self.declaration().infer.is_some() {
            let relation = self.declaration().up_to.map(|hook| self.schema.hook::<Relate>(hook));
            check_inferred(op, &solver, relation, context)?;
        }
        self.run(&self.declaration().verify_types, op, context)
    }

    /// Checks all that a view relies on: the numbers of the op's parts, its properties and its types.
    #[inline]
    pub(crate) fn check_fields(&self, op: OpRef<'_>) -> Result<Solver<'_>, Error> {
        let (ir, declaration) = (op.ir(), self.declaration());
        let (regions, successors) = (&declaration.regions, &declaration.successors);
        check_count(op, "region", op.regions().len(), regions.len(), regions.last().map(|last| last.arity))?;
        check_count(
            op,
            "successor",
            op.successors().len(),
            successors.len(),
            successors.last().map(|last| last.arity),
        )?;
        check_groups(op, declaration, Side::Operands)?;
        check_groups(op, declaration, Side::Results)?;

        let (mut solver, blame) = (Solver::new(&self.schema, declaration), |error| Error::new(op, error));
        let mut declared = declaration.has_segments.iter().filter(|&&has| has).count();
        for (index, property) in declaration.properties.iter().enumerate() {
            let attr = op.property(&property.name);
            declared += usize::from(attr.is_some());
            solver.property(ir, index, attr.map(Into::into)).map_err(blame)?;
        }
        if let Some(all) =
            op.properties().and_then(|all| all.as_dictionary()).filter(|all| all.entries().len() > declared)
        {
            for (name, _) in all.iter() {
                require!(
                    op,
                    op.definition().is_some_and(|known| known.property(name).is_some()),
                    "has no property '{name}'"
                );
            }
        }
        for derived in [false, true] {
            for (side, field) in
                [(Side::Operands, Field::Operand as fn(usize) -> Field), (Side::Results, Field::Result)]
            {
                let groups = side.of(op, declaration).0;
                if groups.iter().all(|group| group.is_derived != derived) {
                    continue;
                }
                for (index, mut range) in ranges(op, declaration, side).enumerate() {
                    if groups[index].is_derived == derived {
                        range
                            .try_for_each(|at| solver.value(ir, field(index), side.value(op, at).ty().id()))
                            .map_err(blame)?;
                    }
                }
            }
        }
        Ok(solver)
    }

    #[inline]
    fn run(&self, hooks: &[HookId], op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        hooks.iter().try_for_each(|&hook| self.schema.hook::<VerifyOp>(hook).0(op, context))
    }
}

/// `declared` counts the last too, which may stand for any number.
#[inline]
fn check_count(op: OpRef<'_>, noun: &str, found: usize, declared: usize, last: Option<Arity>) -> Result<(), Error> {
    let (least, more) = if last == Some(Arity::Variadic) { (declared - 1, " or more") } else { (declared, "") };
    let plural = if least == 1 && more.is_empty() { "" } else { "s" };
    require!(
        op,
        found == least || found > least && !more.is_empty(),
        "needs {least}{more} {noun}{plural}, but has {found}"
    );
    Ok(())
}

#[inline]
fn check_groups(op: OpRef<'_>, declaration: &Declaration, side: Side) -> Result<(), Error> {
    let ((groups, found), noun) = (side.of(op, declaration), side.noun());
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
    if declaration.has_segments[side as usize] {
        let (name, count) = (SEGMENT_NAMES[side as usize], groups.len());
        let is_valid =
            side.segments(op).is_some_and(|sizes| sizes.len() == count && sizes.iter().all(|size| size[3] < 0x80));
        require!(op, is_valid, "needs the property '{name}' to be an array<i32> of {count} sizes");
    } else if fixed == groups.len() {
        return check_count(op, noun, found, fixed, None);
    } else {
        check_count(op, noun, found, fixed + 1, Some(Arity::Variadic))?;
    }
    let mut total = 0;
    for (group, range) in groups.iter().zip(ranges(op, declaration, side)) {
        let (name, size) = (&group.name, range.len());
        require!(op, group.arity != Arity::One || size == 1, "needs one {noun} for '{name}', but has {size}");
        require!(
            op,
            group.arity != Arity::Optional || size <= 1,
            "needs at most one {noun} for '{name}', but has {size}"
        );
        total = range.end;
    }
    require!(op, total == found, "has {found} {noun}s, but its groups take {total}");
    Ok(())
}

#[inline]
fn check_parent(op: OpRef<'_>, declaration: &Declaration) -> Result<(), Error> {
    let names = &declaration.parents;
    let fits =
        names.is_empty() || op.parent().is_some_and(|parent| names.iter().any(|name| parent.name() == name.as_str()));
    require!(op, fits, "must stand directly in '{}'", names.join("' or '"));
    Ok(())
}

#[inline]
fn check_blocks(op: OpRef<'_>, declaration: &Declaration) -> Result<(), Error> {
    for region in op.regions() {
        let declared = &declaration.regions[region.number().min(declaration.regions.len() - 1)];
        let (fits, wanted) = match declared.blocks {
            Arity::One => (region.has_one_block(), "one block"),
            Arity::Optional => (region.has_one_block() || region.is_empty(), "at most one block"),
            Arity::Variadic => continue,
        };
        require!(op, fits, "needs {wanted} in its region '{}', but has {}", declared.name, region.blocks().count());
    }
    Ok(())
}

/// Vectors or tensors among the operands make all results such, of one shape. Scalar operands apply to each element.
#[inline]
fn check_elementwise(op: OpRef<'_>) -> Result<(), Error> {
    use TypeKind::{Tensor, UnrankedTensor, Vector};
    let is_mapped = |ty: &TypeRef<'_>| matches!(ty.kind(), Vector { .. } | Tensor { .. } | UnrankedTensor { .. });
    let Some(first) = op.operand_types().find(is_mapped) else {
        require!(
            op,
            !op.result_types().any(|ty| is_mapped(&ty)),
            "has only scalar operands, so its results must be scalars"
        );
        return Ok(());
    };
    let mut sizes: SmallVec<[i64; 4]> = first.shape().unwrap_or_default().into();
    for other in op.operand_types().filter(is_mapped).chain(op.result_types()).filter(|&other| other != first) {
        let agrees = match (first.kind(), other.kind()) {
            (Vector { shape, scalable, .. }, Vector { shape: same, scalable: also, .. }) => {
                (shape, scalable) == (same, also)
            }
            (UnrankedTensor { .. }, UnrankedTensor { .. }) => true,
            (Tensor { .. }, Tensor { shape, .. }) => shape.len() == sizes.len() && merge_sizes(&mut sizes, shape),
            _ => false,
        };
        require!(op, agrees, "works on each element, so it needs one shape throughout, but has {first} and {other}");
    }
    Ok(())
}

fn merge_sizes(known: &mut [i64], shape: &[i64]) -> bool {
    known
        .iter_mut()
        .zip(shape)
        .filter(|(_, size)| **size != DYNAMIC)
        .all(|(known, &size)| [DYNAMIC, size].contains(&std::mem::replace(known, size)))
}

fn check_inferred(
    op: OpRef<'_>,
    solver: &Solver<'_>,
    relation: Option<&Relate>,
    context: &mut Context<'_>,
) -> Result<(), Error> {
    let operand_types: SmallVec<[Type; 4]> = op.operand_types().map(Type::from).collect();
    let properties = op.properties().and_then(|all| all.as_dictionary()).map_or(&[][..], |all| all.entries());
    let scratch = context.scratch();
    let Some(inferred) = solver.infer_by_hook(scratch, &operand_types, properties) else { return Ok(()) };
    let inferred = inferred.map_err(|error| Error::new(op, error))?;
    check_count(op, "result", op.results().len(), inferred.len(), None)?;
    for (index, (found, wanted)) in op.result_types().zip(inferred).enumerate() {
        let (found, wanted) = (scratch.at(found.id()), scratch.at(wanted));
        let fits = found == wanted || relation.is_some_and(|relation| relation.0(found, wanted));
        let verb = if relation.is_some() { "agree with" } else { "be" };
        require!(op, fits, "needs result #{index} to {verb} {wanted}, but it is {found}");
    }
    Ok(())
}
