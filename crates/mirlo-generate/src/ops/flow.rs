//! Blocks, and the branches between them.
//!
//! The tree of dominators comes first. A block may branch to its own children in that tree, and to those of any block
//! above it. That gives every flow graph, also irreducible ones and those with unreachable blocks, and a block may
//! always use the values of the blocks above it.

use mirlo_core::{Attr, Block, BlockPosition, Dictionary, Region, Type, Value};

use super::Parts;
use crate::generator::Generator;

/// The terminator that leaves a region, and the types of its operands.
pub(super) struct Exit {
    pub(super) name: String,
    pub(super) types: Vec<Type>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blocks {
    One,
    Many,
}

/// A region that is being filled.
struct Flow<'a> {
    exit: Option<&'a Exit>,
    /// Where the current block may branch to.
    targets: Vec<Block>,
    blocks_left: usize,
}

impl Generator<'_, '_> {
    /// Fills an empty region. Without an `exit` it has one block, and no terminator.
    pub(super) fn region(&mut self, region: Region, arguments: &[Type], exit: Option<&Exit>, blocks: Blocks) {
        let can_branch = exit.is_some() && (self.has_dialect("cf") || self.has_unknown_dialect());
        let blocks_left = if blocks == Blocks::Many && can_branch { self.dice.of([0, 3, 0, 8]) } else { 0 };
        let (entry, outer) = (self.new_block(arguments, BlockPosition::End(region)), self.block);
        self.region_depth += 1;
        self.fill_from(entry, &mut Flow { exit, targets: Vec::new(), blocks_left });
        self.region_depth -= 1;
        self.block = outer;
    }

    fn new_block(&mut self, arguments: &[Type], position: BlockPosition) -> Block {
        let block = self.ir.create_block();
        for &ty in arguments {
            let location = self.location();
            self.ir.add_argument(block, ty, location);
        }
        self.ir.move_block(block, position);
        block
    }

    /// Fills `block` and all that it dominates.
    fn fill_from(&mut self, block: Block, flow: &mut Flow<'_>) {
        let (in_scope, inherited) = (self.values.len(), flow.targets.len());
        self.block = block;
        self.values.extend(self.ir.at(block).arguments().map(Value::from));
        self.fill(if self.region_depth == 1 && flow.blocks_left == 0 { 20 } else { 6 });

        let count = if self.has_room() { self.dice.of([2, 1, 0, 3]).min(flow.blocks_left) } else { 0 };
        flow.blocks_left -= count;
        let children = Vec::from_iter((0..count).map(|_| self.child_of(block, &flow.targets)));
        flow.targets.extend(&children);
        let mut successors = Vec::from_iter(children.iter().copied().filter(|_| !self.dice.one_in(12)));
        successors.extend(self.several(2, |g| g.rarely(2, |g| g.dice.pick(&flow.targets))).into_iter().flatten());
        self.dice.shuffle(&mut successors);
        match flow.exit {
            _ if !successors.is_empty() => self.branch(&successors),
            Some(Exit { name, types }) => {
                let operands = &self.values_of(types);
                let exit = self.append(name, Parts { operands, ..Parts::default() });
                // Upstream does not print a terminator that is implied, whatever attributes it has.
                if operands.is_empty() && !self.options.beyond_upstream {
                    self.ir.set_discardable_attributes(exit, Dictionary::EMPTY);
                }
            }
            None => {}
        }

        children.into_iter().for_each(|child| self.fill_from(child, flow));
        self.values.truncate(in_scope);
        flow.targets.truncate(inherited);
    }

    /// It may stand before its dominator, so that a reader meets uses before their definitions.
    fn child_of(&mut self, parent: Block, others: &[Block]) -> Block {
        let (like, earlier) = (self.any_values(3), self.rarely(4, |g| g.dice.pick(others)));
        self.new_block(&self.types_of(&like), earlier.map_or(BlockPosition::After(parent), BlockPosition::Before))
    }

    fn branch(&mut self, successors: &[Block]) {
        let forwarded = Vec::from_iter(successors.iter().map(|&block| {
            let types = Vec::from_iter(self.ir.at(block).arguments().map(|argument| argument.ty().id()));
            self.values_of(&types)
        }));
        let sizes = Vec::from_iter(forwarded.iter().map(|values| values.len() as i32));
        let is_unknown = !self.has_dialect("cf") || self.has_unknown_dialect() && self.dice.one_in(8);
        let (name, selector, properties) = match sizes[..] {
            _ if is_unknown => ("any.branch", None, None),
            [_] => ("cf.br", None, None),
            [then, otherwise] if !self.dice.one_in(4) => {
                let segments = self.ir.dense_array_attr(&[1, then, otherwise]);
                ("cf.cond_br", Some(Type::I1), self.properties([("operandSegmentSizes", Some(segments))]))
            }
            _ => ("cf.switch", Some(Type::I32), self.switch_properties(sizes[0], &sizes[1..])),
        };
        let operands = &Vec::from_iter(selector.map(|ty| self.value_of(ty)).into_iter().chain(forwarded.concat()));
        self.append(name, Parts { operands, successors, properties, ..Parts::default() });
    }

    fn switch_properties(&mut self, default: i32, cases: &[i32]) -> Option<Attr> {
        let first = self.dice.of([0, 1, -1]);
        let ty = self.ir.vector_type(&[cases.len() as i64], Type::I32).ok()?;
        let values = self.ir.dense_attr(ty, &Vec::<i32>::from_iter((first..).take(cases.len()))).ok();
        let [segments, case_segments] =
            [&[1, default, cases.iter().sum()], cases].map(|sizes| Some(self.ir.dense_array_attr(sizes)));
        self.properties([
            ("case_values", values),
            ("case_operand_segments", case_segments),
            ("operandSegmentSizes", segments),
        ])
    }
}
