//! Joining ops that another thread has built to an IR, by appending whole arenas and adding an offset to each link.

use super::Items;
use crate::arena::Shift;
use crate::edit::{Attributes, Change};
use crate::interner::Id;
use crate::ir::{Control, Origin};
use crate::{
    Attr, AttrKind, Block, Dictionary, Error, FileRange, Ir, Location, LocationKind, Name, Op, OpName, Position,
    SideTable, Type, Value,
};

/// Tells what the handles of an IR have become in the one that it was [grafted](Ir::graft) on.
#[derive(Clone, Copy, Debug)]
pub struct Graft {
    ops: Shift<Op>,
    values: Shift<Value>,
}

impl Graft {
    /// What an op has become.
    pub fn op(self, op: Op) -> Op {
        self.ops.of(op)
    }

    /// What a value has become.
    pub fn value(self, value: Value) -> Value {
        self.values.of(value)
    }
}

impl Ir {
    /// Moves the ops of the module at the root of `scion` to the end of `block`. Uses keep their order.
    ///
    /// `stock` must be a [scratch](Self::scratch) of this IR, and `scion` one of `stock`. Nothing may have been
    /// interned in `stock` itself.
    ///
    /// # Errors
    /// As for an [`Importer`](crate::Importer), or if there is no [room](Self::require_room).
    #[doc(hidden)]
    pub fn graft(&mut self, stock: &Self, mut scion: Self, block: Block) -> Result<Graft, Error> {
        self.require_room(scion.entity_count())?;
        let interned = scion.scratch();
        let mut items = Translation::new(stock, &interned, self)?;
        for data in scion.ops.iter_mut() {
            let Attributes { properties, discardable } = data.attributes;
            let (properties, discardable) =
                (properties.map(|it| items.attr(it)), Dictionary(items.attr(discardable.0)));
            data.attributes = Attributes { properties, discardable };
            (data.name, data.location) = (items.op_name(self, data.name), Location(items.attr(data.location.0)));
        }
        scion.values.iter_mut().for_each(|data| data.ty = items.ty(data.ty));
        for (_, location) in scion.blocks.iter_mut().flat_map(|data| &mut data.arguments) {
            *location = Location(items.attr(location.0));
        }

        let root = scion.root;
        let graft = self.append(scion);
        let module = graft.op(root);
        while let Some(op) = self.at(module).body().and_then(|body| body.first_op()).map(Op::from) {
            self.move_op(op, Position::End(block));
            self.journal.note(Change::CreatedOp(op));
        }
        self.erase_op(module).map(|()| graft)
    }

    fn append(&mut self, other: Self) -> Graft {
        let (ops, blocks, regions, values) =
            (self.ops.shift(), self.blocks.shift(), self.regions.shift(), self.values.shift());
        let operands = self.operands.append(other.operands, values, ops);
        let successors = self.successors.append(other.successors, blocks, ops);
        let results = self.results.append(other.results, |value| values.of(value));
        let op_regions = self.op_regions.append(other.op_regions, |region| regions.of(region));
        let control = self.control.append(other.control, |control| Control {
            regions: control.regions.shifted(op_regions),
            successors: control.successors.shifted(successors),
        });
        self.ops.append(other.ops, |data| {
            blocks.apply([&mut data.parent]);
            ops.apply([&mut data.previous, &mut data.next]);
            (data.operands, data.results) = (data.operands.shifted(operands), data.results.shifted(results));
            data.control += if data.control == 0 { 0 } else { control };
        });
        self.blocks.append(other.blocks, |data| {
            regions.apply([&mut data.parent]);
            blocks.apply([&mut data.previous, &mut data.next]);
            ops.apply([&mut data.first, &mut data.last]);
            data.first_use = data.first_use.shifted(successors);
            data.arguments.iter_mut().for_each(|(argument, _)| *argument = values.of(*argument));
        });
        self.regions.append(other.regions, |data| {
            ops.apply([&mut data.parent]);
            blocks.apply([&mut data.first, &mut data.last]);
        });
        self.values.append(other.values, |data| {
            data.first_use = data.first_use.shifted(operands);
            data.set_origin(match data.origin() {
                Origin::Result(op, index) => Origin::Result(ops.of(op), index),
                Origin::Argument(block, index) => Origin::Argument(blocks.of(block), index),
                Origin::Placeholder => Origin::Placeholder,
            });
        });
        Graft { ops, values }
    }
}

/// What each thing that a scion has interned is in the IR that it is grafted on.
struct Translation<'a> {
    scion: &'a Ir,
    /// How many types and attributes the two have in common.
    common: (usize, usize),
    types: Vec<Type>,
    attrs: Vec<Attr>,
    op_names: SideTable<OpName, Option<OpName>>,
}

impl<'a> Translation<'a> {
    fn new(stock: &Ir, scion: &'a Ir, to: &mut Ir) -> Result<Self, Error> {
        let (common, all) = (stock.interner.counts(), scion.interner.counts());
        let mut own = Self { scion, common, types: Vec::new(), attrs: Vec::new(), op_names: SideTable::default() };
        let mut items = Items::new(scion);
        items.common = common;
        for attr in (common.1..all.1).map(Id::new).map(Attr) {
            // Nearly every op has a place of its own, which is not worth remembering.
            let copy = match scion.at(attr).kind() {
                AttrKind::Location(LocationKind::File(range)) => {
                    let range = FileRange { file: Name(own.attr(range.file.0)), ..range };
                    to.intern_location(LocationKind::File(range))?.0
                }
                _ => items.attr(to, attr)?,
            };
            own.attrs.push(copy);
        }
        own.types = (common.0..all.0).map(|index| items.ty(to, Type(Id::new(index)))).collect::<Result<_, _>>()?;
        Ok(own)
    }

    #[inline]
    fn ty(&self, ty: Type) -> Type {
        ty.0.index().checked_sub(self.common.0).map_or(ty, |index| self.types[index])
    }

    #[inline]
    fn attr(&self, attr: Attr) -> Attr {
        attr.0.index().checked_sub(self.common.1).map_or(attr, |index| self.attrs[index])
    }

    #[inline]
    fn op_name(&mut self, to: &mut Ir, name: OpName) -> OpName {
        *self.op_names[name].get_or_insert_with(|| super::import::op_name(to, self.scion.at(name)))
    }
}
