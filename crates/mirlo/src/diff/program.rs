//! A module as a flat list, in the order of its text.

use std::ops::Range;

use mirlo_core::{Block, BlockRef, Item, Op, OpRef, RegionRef, SideTable, Value, ValueKind, ValueRef};

use super::attributes::Attributes;
use super::classes::{Class, Classes};
use crate::Module;

/// What an entry stands for. The nesting of ops follows from the order of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// An op, without what is inside it.
    Op(Op),
    /// The start of a block, with its arguments.
    Block(Block),
    /// The end of an op that has regions.
    End(Op),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) part: Part,
    /// The entry of the op around it, which for an end is the op that ends. The root has its own.
    pub(super) parent: u32,
    /// For an op with regions, the entry of its end.
    pub(super) end: Option<u32>,
    /// The name of an op. All blocks share one, and so do all ends.
    pub(super) name: Class,
    pub(super) symbol: Option<Class>,
    /// All that counts about it but its links, and a kernel that it holds.
    pub(super) shape: Class,
    pub(super) has_kernel: bool,
    links_end: u32,
}

/// What an entry refers to: one of the values that another defines, or that entry itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Link {
    pub(super) entry: u32,
    pub(super) index: u32,
}

impl Link {
    /// The index for a successor, and for the op that a block or an end belongs to.
    pub(super) const ITSELF: u32 = u32::MAX;
    /// For a value or a block that is not under the root.
    pub(super) const NOWHERE: Self = Self { entry: 0, index: u32::MAX - 1 };
}

pub(super) struct Program<'a> {
    pub(super) module: &'a Module,
    pub(super) entries: Vec<Entry>,
    pub(super) links: Vec<Link>,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        side: usize,
        module: &'a Module,
        root: Op,
        classes: &mut Classes<'a>,
        attributes: &mut Attributes<'a>,
    ) -> Self {
        let mut program = Self { module, entries: Vec::with_capacity(module.op_count()), links: Vec::new() };
        let (block, end) = (classes.of_list("block", b"", &[]), classes.of_list("end", b"", &[]));
        let (mut pending, mut parts) = (vec![(Part::Op(root), 0)], Vec::new());
        while let Some((part, parent)) = pending.pop() {
            let own = program.entries.len() as u32;
            let mut entry =
                Entry { part, parent, end: None, name: end, symbol: None, shape: end, has_kernel: false, links_end: 0 };
            parts.clear();
            let counts = match part {
                Part::Op(op) => {
                    let op = module.at(op);
                    pending.extend(op.next().map(|next| (Part::Op(next.id()), parent)));
                    pending.extend((op.regions().len() > 0).then_some((Part::End(op.id()), own)));
                    pending
                        .extend(op.regions().rev().filter_map(RegionRef::entry).map(|it| (Part::Block(it.id()), own)));
                    let header = attributes.header(side, op, classes);
                    (entry.name, entry.symbol, entry.has_kernel) = (header.name, header.symbol, header.has_kernel);
                    parts.push(header.class);
                    [op.operands().len(), op.successors().len(), op.regions().len()]
                }
                Part::Block(id) => {
                    let own = module.at(id);
                    pending.extend(own.next().map(|next| (Part::Block(next.id()), parent)));
                    pending.extend(own.first_op().map(|first| (Part::Op(first.id()), parent)));
                    entry.name = block;
                    parts.push(block);
                    [own.region().map_or(0, RegionRef::number), 0, 0]
                }
                Part::End(_) => {
                    program.entries[parent as usize].end = Some(own);
                    [0; 3]
                }
            };
            program.for_each_item(part, attributes, |item| parts.push(classes.of(side, item)));
            entry.shape = classes.of_shape(counts, &parts);
            program.entries.push(entry);
        }
        program.link();
        program
    }

    /// Comes after all entries are known, since a use may precede its definition.
    fn link(&mut self) {
        let (mut ops, mut blocks) = <(SideTable<Op, Option<u32>>, SideTable<Block, Option<u32>>)>::default();
        for (position, entry) in (0..).zip(&self.entries) {
            match entry.part {
                Part::Op(op) => ops[op] = Some(position),
                Part::Block(block) => blocks[block] = Some(position),
                Part::End(_) => {}
            }
        }
        let link = |entry: Option<u32>, index| entry.map_or(Link::NOWHERE, |entry| Link { entry, index });
        let operand = |value: ValueRef<'_>| match value.kind() {
            ValueKind::Result { op, index } => link(ops[op], index as u32),
            ValueKind::Argument { block, index } => link(blocks[block], index as u32),
            _ => Link::NOWHERE,
        };
        let successor = |block: BlockRef<'_>| link(blocks[block.id()], Link::ITSELF);
        for entry in &mut self.entries {
            if let Part::Op(op) = entry.part {
                let op = self.module.at(op);
                self.links.extend(op.operands().map(operand).chain(op.successors().map(successor)));
            } else {
                self.links.push(Link { entry: entry.parent, index: Link::ITSELF });
            }
            entry.links_end = self.links.len() as u32;
        }
    }

    /// Visits the types and locations that count for a part.
    pub(super) fn for_each_item(&self, part: Part, attributes: &Attributes<'_>, visit: impl FnMut(Item)) {
        let ty = |value: ValueRef<'_>| Item::Type(value.ty().id());
        match part {
            Part::Op(op) => {
                let op = self.module.at(op);
                op.operands().chain(op.results()).map(ty).chain(attributes.location(op.location())).for_each(visit);
            }
            Part::Block(block) => {
                let arguments = self.module.at(block).arguments();
                let locations = arguments.clone().filter_map(|value| attributes.location(value.location()));
                arguments.map(ty).chain(locations).for_each(visit);
            }
            Part::End(_) => {}
        }
    }

    pub(super) fn positions(&self) -> Range<u32> {
        0..self.entries.len() as u32
    }

    #[inline]
    pub(super) fn at(&self, position: u32) -> &Entry {
        &self.entries[position as usize]
    }

    /// The operands and successors of an op, or the op that a block or an end belongs to.
    #[inline]
    pub(super) fn links_of(&self, position: u32) -> &[Link] {
        let start = position.checked_sub(1).map_or(0, |before| self.at(before).links_end);
        &self.links[start as usize..self.at(position).links_end as usize]
    }

    /// The op of an entry, or the one that it belongs to.
    pub(super) fn op(&self, position: u32) -> OpRef<'a> {
        match self.at(position).part {
            Part::Op(op) | Part::End(op) => self.module.at(op),
            Part::Block(block) => self.module.at(block).parent().expect("the block is under the root"),
        }
    }

    /// How many values an entry defines.
    pub(super) fn value_count(&self, position: u32) -> u32 {
        match self.at(position).part {
            Part::Op(op) => self.module.at(op).results().len() as u32,
            Part::Block(block) => self.module.at(block).arguments().len() as u32,
            Part::End(_) => 0,
        }
    }

    pub(super) fn value(&self, link: Link) -> Value {
        match self.at(link.entry).part {
            Part::Op(op) | Part::End(op) => self.module.at(op).result(link.index as usize).id(),
            Part::Block(block) => self.module.at(block).argument(link.index as usize).id(),
        }
    }

    pub(super) fn block(&self, position: u32) -> Option<Block> {
        if let Part::Block(block) = self.at(position).part { Some(block) } else { None }
    }
}
