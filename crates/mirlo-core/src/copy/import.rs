//! Carrying ops from one IR to another.

use rustc_hash::FxHashSet;

use super::{Items, Mapping, Translate, build_ops, check_mapping, plan_ops};
use crate::edit::Attributes;
use crate::error::require;
use crate::{Attr, Dictionary, Error, Ir, Location, Op, OpName, OpNameRef, OpRef, Type};

/// Copies from one IR into another, and remembers what it has copied. Dense data and resources are shared.
///
/// ```
/// # use mirlo_core::{Importer, Ir, Mapping, Position};
/// # let (library, mut program) = (Ir::default(), Ir::default());
/// let copy = Importer::new(&library, &mut program).op(library.root().id(), &mut Mapping::default())?;
/// let body = program.root().body().unwrap().id();
/// program.move_op(copy, Position::End(body));
/// # Ok::<(), mirlo_core::Error>(())
/// ```
pub struct Importer<'a> {
    destination: &'a mut Ir,
    items: Items<'a>,
}

impl<'a> Importer<'a> {
    /// An importer that has copied nothing yet.
    pub fn new(source: &'a Ir, destination: &'a mut Ir) -> Self {
        Self { destination, items: Items::new(source) }
    }

    /// The destination, for placing what was imported.
    pub fn destination(&mut self) -> &mut Ir {
        self.destination
    }

    /// Copies `op` and all that is inside it. The copy is in no block until it is [moved](Ir::move_op).
    ///
    /// # Errors
    /// If it uses an outside value or block that `mapping` has nothing for, or as for [`attr`](Self::attr).
    ///
    /// # Panics
    /// As [`Ir::clone_op`] does.
    #[track_caller]
    pub fn op(&mut self, op: Op, mapping: &mut Mapping) -> Result<Op, Error> {
        let root = self.items.source.at(op);
        let blocks = root.walk().flat_map(OpRef::regions).flat_map(|region| region.blocks());
        let blocks: FxHashSet<_> = blocks.map(|block| block.id()).collect();
        for user in root.walk() {
            let has_operands = user.operands().all(|value| {
                mapping.value(value.id()).is_some()
                    || value.defining_op() == Some(root)
                    || value.block().is_some_and(|block| blocks.contains(&block.id()))
            });
            let has_successors =
                user.successors().all(|to| mapping.block(to.id()).is_some() || blocks.contains(&to.id()));
            require!(
                has_operands && has_successors,
                "cannot import '{}' at {}: it uses something outside the imported op that is not mapped",
                user.name(),
                user.location()
            );
        }
        let plan = plan_ops(root.walk(), self)?;
        check_mapping(self.destination, &plan, &[], mapping);
        build_ops(self.destination, &plan, mapping, false);
        Ok(mapping.ops[&op])
    }

    /// Copies a type.
    ///
    /// # Errors
    /// As for [`attr`](Self::attr).
    pub fn ty(&mut self, ty: Type) -> Result<Type, Error> {
        self.items.ty(self.destination, ty)
    }

    /// Copies an attribute. A resource whose key is taken by other data gets a new key.
    ///
    /// # Errors
    /// If it belongs to a dialect that the destination's registry forbids, or holds anything
    /// [undecoded](crate::Undecoded).
    pub fn attr(&mut self, attr: Attr) -> Result<Attr, Error> {
        self.items.attr(self.destination, attr)
    }
}

impl Translate for Importer<'_> {
    type Error = Error;

    fn ty(&mut self, ty: Type) -> Result<Type, Error> {
        Importer::ty(self, ty)
    }

    fn location(&mut self, location: Location) -> Result<Location, Error> {
        self.attr(location.0).map(Location)
    }

    fn header(&mut self, op: OpRef<'_>) -> Result<(OpName, Attributes), Error> {
        let Attributes { properties, discardable } = op.data.attributes;
        let properties = self.items.optional(self.destination, properties)?;
        let discardable = Dictionary(self.attr(discardable.0)?);
        Ok((op_name(self.destination, op.name()), Attributes { properties, discardable }))
    }
}

impl std::fmt::Debug for Importer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Importer").finish_non_exhaustive()
    }
}

pub(super) fn op_name(to: &mut Ir, name: OpNameRef<'_>) -> OpName {
    if name.is_generic() { to.generic_op_name(name) } else { to.op_name(name) }
}
