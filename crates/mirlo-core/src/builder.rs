//! Building ops one after another at a cursor.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::{Attr, Block, BlockPosition, Ir, Location, NamedAttr, NewOp, Op, OpName, Position, Region, Type, Value};

/// A cursor at which ops are built, each after the one before. It dereferences to its [`Ir`].
#[derive(Debug)]
pub struct Builder<'a> {
    ir: &'a mut Ir,
    position: Position,
    location: Location,
}

impl Ir {
    /// A builder at `position`. Its ops take the location of the op that it stands beside, or else an unknown one.
    #[track_caller]
    pub fn builder(&mut self, position: Position) -> Builder<'_> {
        let location = match position {
            Position::Before(op) | Position::After(op) => self.at(op).location().id(),
            _ => Location::UNKNOWN,
        };
        Builder { ir: self, position, location }
    }
}

impl<'a> Builder<'a> {
    /// Where the next op goes.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Sets where the next op goes.
    pub fn move_to(&mut self, position: Position) -> &mut Self {
        self.position = position;
        self
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops get.
    pub fn locate_at(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// Starts an op.
    pub fn op(&mut self, name: impl AsRef<[u8]>) -> OpBuilder<'_, 'a> {
        OpBuilder {
            name: self.ir.op_name(name),
            builder: self,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            properties: SmallVec::new(),
            attributes: SmallVec::new(),
        }
    }

    /// Appends a block with these arguments to `region`. The cursor stays where it is.
    pub fn block(&mut self, region: Region, arguments: impl IntoIterator<Item = Type>) -> Block {
        let block = self.ir.create_block();
        self.ir.move_block(block, BlockPosition::End(region));
        for ty in arguments {
            self.ir.add_argument(block, ty, self.location);
        }
        block
    }

    /// Moves an existing op to the cursor.
    #[track_caller]
    pub fn insert(&mut self, op: Op) {
        self.ir.move_op(op, self.position);
        if let Position::Start(_) | Position::After(_) = self.position {
            self.position = Position::After(op);
        }
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

/// An op that is being put together. Each method adds to what it has.
#[derive(Debug)]
#[must_use = "nothing is made until `build` or `value` is called"]
pub struct OpBuilder<'b, 'a> {
    builder: &'b mut Builder<'a>,
    name: OpName,
    operands: SmallVec<[Value; 4]>,
    results: SmallVec<[Type; 4]>,
    successors: SmallVec<[Block; 2]>,
    regions: SmallVec<[Region; 2]>,
    properties: SmallVec<[NamedAttr; 4]>,
    attributes: SmallVec<[NamedAttr; 2]>,
}

impl OpBuilder<'_, '_> {
    /// Adds operands.
    pub fn operands(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        self.operands.extend(values);
        self
    }

    /// Adds results of these types.
    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.results.extend(types);
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.successors.extend(blocks);
        self
    }

    /// Adds regions from [`Ir::create_region`].
    pub fn regions(mut self, regions: impl IntoIterator<Item = Region>) -> Self {
        self.regions.extend(regions);
        self
    }

    /// Adds a property.
    pub fn property(mut self, name: impl AsRef<[u8]>, value: impl Into<Attr>) -> Self {
        self.properties.push(NamedAttr { name: self.builder.name(name), value: value.into() });
        self
    }

    /// Adds an attribute, which is discardable unless the op's definition has a property of this name.
    pub fn attribute(mut self, name: impl AsRef<[u8]>, value: impl Into<Attr>) -> Self {
        self.attributes.push(NamedAttr { name: self.builder.name(name), value: value.into() });
        self
    }

    /// Makes the op and inserts it at the cursor.
    ///
    /// # Panics
    /// If the properties or attributes do not make a [dictionary](Ir::dictionary), as when a name is given twice.
    #[track_caller]
    pub fn build(self) -> Op {
        // A bad cursor panics now, while there is no op to leave behind.
        self.builder.block_at(self.builder.position);
        let dictionaries = (self.builder.dictionary(&self.properties), self.builder.dictionary(&self.attributes));
        let (properties, attributes) = match dictionaries {
            (Ok(properties), Ok(attributes)) => (properties, attributes),
            (Err(error), _) | (_, Err(error)) => panic!("cannot build '{}': {error}", self.builder.at(self.name)),
        };
        let new = NewOp::new(self.name, self.builder.location)
            .operands(&self.operands)
            .results(&self.results)
            .successors(&self.successors)
            .regions(&self.regions)
            .properties(properties.unless_empty())
            .attributes(attributes);
        let op = self.builder.create_op(new);
        self.builder.insert(op);
        op
    }

    /// [Builds](Self::build) the op and returns its result.
    ///
    /// # Panics
    /// If it does not have exactly one.
    #[track_caller]
    pub fn value(self) -> Value {
        assert!(self.results.len() == 1, "`value` needs one result, not {}", self.results.len());
        let builder = self.builder;
        let op = OpBuilder { builder: &mut *builder, ..self }.build();
        builder.at(op).result(0).id()
    }
}
