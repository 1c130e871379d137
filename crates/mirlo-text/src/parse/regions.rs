//! Regions, blocks and their labels.

use mirlo_core::{Block, BlockPosition, Escaped, Region, Type, limits};
use rustc_hash::FxHashMap;

use super::locations::Trailing;
use super::tokens::Cursor;
use super::values::Definition;
use super::{Mark, Operand, Parser, Result};

/// An argument that a region will have, where an op's syntax declares it outside that region.
#[derive(Clone, Copy)]
pub struct Argument {
    /// Its type, which is `none` until it is set.
    pub ty: Type,
    name: Operand,
    start: Cursor,
    location: Option<Trailing>,
}

/// The names of one open region.
struct Scope<'a> {
    /// Each block, and where it was first used as long as it is not defined.
    labels: FxHashMap<&'a [u8], (Block, Option<Mark>)>,
    outer_values: usize,
}

#[derive(Default)]
pub(super) struct Regions<'a> {
    open: Vec<Scope<'a>>,
    /// How many were open at most, the top level aside.
    pub(super) deepest: usize,
}

impl Regions<'_> {
    pub(super) fn open_count(&self) -> usize {
        self.open.len()
    }
}

/// # Regions and blocks
impl<'a> Parser<'a> {
    /// Takes the name of an argument.
    pub fn argument(&mut self) -> Result<Argument> {
        Ok(Argument { start: self.cursor, name: self.value_name()?, ty: Type::NONE, location: None })
    }

    /// Takes `%name: type`.
    pub fn typed_argument(&mut self) -> Result<Argument> {
        let argument = self.argument()?;
        self.expect(":")?;
        Ok(Argument { ty: self.ty()?, ..argument })
    }

    /// Takes the `loc(...)` of an argument, if one comes next.
    pub fn argument_location(&mut self, argument: &mut Argument) -> Result<()> {
        argument.location = Some(self.trailing_location(argument.start)?);
        Ok(())
    }

    /// Takes a `loc(...)` that nothing keeps, as on the argument of a function without a body, if one comes next.
    pub fn skip_location(&mut self) -> Result<()> {
        if self.is_at("loc") { self.trailing_location(self.cursor).map(drop) } else { Ok(()) }
    }

    /// Takes `{ ... }`. If there are `arguments`, they are the entry block's, which then has no label.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let region = self.open_region()?;
        if !arguments.is_empty() || !matches!(self.peek(), b'^' | b'}') {
            let entry = self.unlabelled_entry(region, arguments)?;
            self.block_body(entry)?;
        }
        while self.peek() == b'^' {
            let block = self.label(region)?;
            self.block_body(block)?;
        }
        self.expect("}")?;
        self.close_scope()?;
        Ok(region)
    }

    /// Takes `^label`, which may be defined later in the region.
    pub fn successor(&mut self) -> Result<Block> {
        let (mark, name) = (self.mark(), self.suffix(b'^', "a block, such as '^bb1'")?);
        mark.blame(self.ir.require_room(1))?;
        let scope = self.regions.open.last_mut().ok_or_else(|| mark.error("there are no blocks here"))?;
        Ok(scope.labels.entry(name).or_insert_with(|| (self.ir.create_block(), Some(mark))).0)
    }

    pub(super) fn open_scope(&mut self) {
        self.regions.deepest = self.regions.deepest.max(self.regions.open.len());
        self.regions.open.push(Scope { labels: FxHashMap::default(), outer_values: self.values.count() });
    }

    pub(super) fn close_scope(&mut self) -> Result<()> {
        let scope = self.regions.open.pop().expect("each scope is closed once");
        // The names of the top level go with the parser, which is quicker.
        if !self.regions.open.is_empty() {
            self.values.truncate(scope.outer_values);
        }
        match scope.labels.iter().filter_map(|(&name, &(_, used))| Some((used?, name))).min() {
            Some((mark, name)) => {
                Err(mark.error(format_args!("there is no block '^{}' in this region", Escaped(name))))
            }
            None => Ok(()),
        }
    }

    fn open_region(&mut self) -> Result<Region> {
        if self.regions.open_count() > limits::REGION_NESTING {
            return Err(self.too_deep("regions", limits::REGION_NESTING));
        }
        self.mark().blame(self.ir.require_room(1))?;
        self.expect("{")?;
        self.open_scope();
        Ok(self.ir.create_region())
    }

    fn block_body(&mut self, block: Block) -> Result<()> {
        loop {
            #[cfg(feature = "parallel")]
            self.shared_ops(block)?;
            if matches!(self.rest(), [] | [b'^' | b'}', ..]) {
                return Ok(());
            }
            self.op(block)?;
        }
    }

    #[inline(never)]
    fn unlabelled_entry(&mut self, region: Region, arguments: &[Argument]) -> Result<Block> {
        if self.peek() == b'^' {
            return Err(self.mark().error("the op names this region's arguments, so its first block takes no label"));
        }
        let block = self.ir.create_block();
        self.ir.move_block(block, BlockPosition::End(region));
        arguments.iter().try_for_each(|argument| self.declare(block, argument))?;
        Ok(block)
    }

    /// Takes `^label(%arguments: types):`.
    #[inline(never)]
    fn label(&mut self, region: Region) -> Result<Block> {
        let (mark, name, block) = (self.mark(), self.peek_suffix()?, self.successor()?);
        let known = self.regions.open.last_mut().and_then(|scope| scope.labels.get_mut(name));
        if known.and_then(|(_, used)| used.take()).is_none() {
            return Err(mark.error(format_args!("the block '^{}' is defined twice", Escaped(name))));
        }
        self.ir.move_block(block, BlockPosition::End(region));
        if self.is_at("(") {
            self.list("(", ")", |parser| {
                let mut argument = parser.typed_argument()?;
                parser.argument_location(&mut argument)?;
                parser.declare(block, &argument)
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn declare(&mut self, block: Block, argument: &Argument) -> Result<()> {
        argument.name.mark.blame(self.ir.require_room(1))?;
        let location = argument.location.unwrap_or_else(|| Trailing::Known(self.location_of(argument.start)));
        let value = self.ir.add_argument(block, argument.ty, location.for_now());
        self.locations.defer_argument(value, location);
        self.define(argument.name, Definition::One(value))
    }
}
