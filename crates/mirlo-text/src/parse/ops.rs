//! Ops, in generic syntax or through their hooks.

use mirlo_core::registry::Knowledge;
use mirlo_core::{Attr, Block, Escaped, Ir, Location, NamedAttr, NewOp, OpName, Position, Region, Type, Value};
use rustc_hash::FxHashMap;

use super::tokens::Cursor;
use super::values::Definition;
use super::{Mark, Operand, ParseError, Parser, Result};
use crate::syntax::{self, OpSyntax};

/// The parts of the op that is being parsed, for its [`OpSyntax`] to fill in.
pub struct OpState {
    /// The operands.
    pub operands: Vec<Value>,
    /// The types of the results.
    pub results: Vec<Type>,
    /// The successors.
    pub successors: Vec<Block>,
    /// The regions.
    pub regions: Vec<Region>,
    /// The properties. It is as good to put one that is stored as an attribute among the attributes.
    pub properties: Vec<NamedAttr>,
    /// The attributes.
    pub attributes: Vec<NamedAttr>,
    name: OpName,
    start: Cursor,
    /// The names before the `=`, each with its count.
    bindings: Vec<(Operand, u32)>,
    /// The operands and their types in generic syntax, which stand far apart.
    generic: (Vec<Operand>, Vec<Type>),
    generic_properties: Option<Attr>,
    shares_location: bool,
}

impl OpState {
    /// The op's name.
    #[inline]
    pub fn name(&self) -> OpName {
        self.name
    }

    /// Where its name stands.
    pub fn mark(&self) -> Mark {
        Mark(self.start.offset)
    }

    /// The location of where its name stands, for what the syntax makes that is not written in the text.
    pub fn location(&self, parser: &mut Parser<'_>) -> Location {
        parser.location_of(self.start)
    }

    /// Gives the op's location to the arguments and the ops directly in its regions, which the syntax only implies.
    pub fn share_location(&mut self) {
        self.shares_location = true;
    }

    /// How many results the text gives names to.
    pub fn named_results(&self) -> u64 {
        self.bindings.iter().map(|&(_, count)| u64::from(count)).sum()
    }

    /// Adds an attribute.
    #[inline]
    pub fn set(&mut self, ir: &mut Ir, name: &str, value: impl Into<Attr>) {
        self.attributes.push(NamedAttr { name: ir.name(name), value: value.into() });
    }

    /// Adds the `operandSegmentSizes` of an op whose operand groups have these sizes.
    pub fn set_operand_segments(&mut self, ir: &mut Ir, sizes: &[usize]) {
        let sizes = ir.dense_array_attr(&sizes.iter().map(|&size| size as i32).collect::<smallvec::SmallVec<[_; 8]>>());
        self.set(ir, "operandSegmentSizes", sizes);
    }

    /// A property or an attribute that was added.
    pub fn get(&self, ir: &Ir, name: &str) -> Option<Attr> {
        self.properties.iter().chain(&self.attributes).find(|entry| ir.at(entry.name) == name).map(|entry| entry.value)
    }

    fn clear(&mut self) {
        self.operands.clear();
        self.results.clear();
        self.successors.clear();
        self.regions.clear();
        self.properties.clear();
        self.attributes.clear();
        self.bindings.clear();
        self.generic.0.clear();
        self.generic.1.clear();
        self.generic_properties = None;
        self.shares_location = false;
    }
}

/// The default dialect, if an op's name needs it, and that name as it is written.
type Written<'a> = (Option<&'a str>, &'a [u8]);

#[derive(Default)]
pub(super) struct Ops<'a> {
    /// The ops in custom syntax.
    custom: FxHashMap<Written<'a>, (OpName, &'a dyn OpSyntax)>,
    /// `None` is the top level's, which is builtin.
    pub(super) default_dialect: Option<&'a str>,
    /// States that are kept for their vectors.
    #[expect(clippy::vec_box, reason = "each moves into a frame of the recursion, which should be small")]
    spare: Vec<Box<OpState>>,
}

/// # Ops
impl<'a> Parser<'a> {
    /// Takes `{...}` if it comes next, and adds its entries to the op's attributes.
    #[inline]
    pub fn attr_dict(&mut self, op: &mut OpState) -> Result<()> {
        if self.peek() == b'{' && !self.is_at("{-#") { self.entries(&mut op.attributes) } else { Ok(()) }
    }

    /// Takes `attributes {...}` if it comes next, and adds its entries to the op's attributes.
    pub fn keyword_attr_dict(&mut self, op: &mut OpState) -> Result<()> {
        if self.eat("attributes") { self.entries(&mut op.attributes) } else { Ok(()) }
    }

    /// Gives the op `count` results of one type, where the text only claims that number.
    ///
    /// # Errors
    /// If they are more than the [limit](mirlo_core::limits::read_expansion) allows for a text of this size.
    pub fn repeated_results(&mut self, op: &mut OpState, ty: Type, count: u64) -> Result<()> {
        const BYTES_OF_A_RESULT: u64 = 64;
        self.spend(count.saturating_mul(BYTES_OF_A_RESULT), op.mark())?;
        op.results.extend((0..count).map(|_| ty));
        Ok(())
    }

    /// Takes an op, and appends it to `block`.
    pub(super) fn op(&mut self, block: Block) -> Result<()> {
        let (mut op, syntax) = self.op_start()?;
        if let Some(syntax) = syntax {
            let outer = self.ops.default_dialect.replace(syntax.default_dialect());
            syntax.parse(self, &mut op)?;
            self.ops.default_dialect = outer;
        } else {
            self.generic_head(&mut op)?;
            if self.peek() == b'(' {
                self.list("(", ")", |parser| parser.region(&[]).map(|region| op.regions.push(region)))?;
            }
            self.generic_tail(&mut op)?;
        }
        self.op_end(block, op)
    }

    /// Takes the names of the results and of the op.
    #[inline(never)]
    fn op_start(&mut self) -> Result<(Box<OpState>, Option<&'a dyn OpSyntax>)> {
        self.release_text(self.cursor.offset);
        let mut op = self.ops.spare.pop().unwrap_or_else(|| {
            let (operands, results, successors, regions, properties, attributes, bindings, generic) =
                Default::default();
            let (name, start, generic_properties) = (self.root().name().id(), self.cursor, None);
            #[rustfmt::skip]
            let state = OpState {
                operands, results, successors, regions, properties, attributes, name, start, bindings, generic,
                generic_properties, shares_location: false,
            };
            Box::new(state)
        });
        if self.peek() == b'%' {
            self.separated(|parser| parser.binding().map(|binding| op.bindings.push(binding)))?;
            self.expect("=")?;
        }
        op.start = self.cursor;
        if self.peek() != b'"' {
            let syntax;
            (op.name, syntax) = self.custom_name()?;
            return Ok((op, Some(syntax)));
        }
        let name = self.string()?;
        if name.is_empty() {
            return Err(op.mark().error("an op's name cannot be empty"));
        }
        op.name = self.ir.op_name(name);
        Ok((op, None))
    }

    #[inline]
    fn binding(&mut self) -> Result<(Operand, u32)> {
        let name = self.value_name()?;
        if !self.eat(":") {
            return Ok((name, 1));
        }
        match (self.mark(), self.integer()?) {
            (mark, 0) => Err(mark.error("a name must stand for one result at least")),
            (_, count) => Ok((name, count)),
        }
    }

    #[inline]
    fn custom_name(&mut self) -> Result<(OpName, &'a dyn OpSyntax)> {
        let word = self.peek_word();
        let default = self.ops.default_dialect.unwrap_or("builtin");
        // No empty string goes into the key, since memcmp takes a slow path for those on some processors.
        let default = Some(default).filter(|default| !default.is_empty() && !word.contains(&b'.'));
        let found = match self.ops.custom.get(&(default, word)) {
            Some(&found) => found,
            None => {
                let found = self.find_custom(default, word)?;
                self.ops.custom.insert((default, word), found);
                found
            }
        };
        self.advance(word.len());
        Ok(found)
    }

    fn find_custom(&mut self, default: Option<&str>, word: &[u8]) -> Result<(OpName, &'a dyn OpSyntax)> {
        if word.is_empty() {
            return Err(self.unexpected("an op"));
        }
        let name = self.ir.op_name(default.map_or(word.to_vec(), |default| [default.as_bytes(), b".", word].concat()));
        let text = self.at(name);
        let definition = self.registry.dialect(text.dialect()).and_then(|dialect| dialect.op(text.without_dialect()));
        match definition.and_then(|definition| syntax::of_op(&text, definition)).filter(|hook| !hook.is_generic()) {
            Some(syntax) => Ok((name, syntax)),
            None => Err(self.no_custom_syntax(name, word)),
        }
    }

    #[cold]
    fn no_custom_syntax(&self, name: OpName, written: &[u8]) -> ParseError {
        const ADVICE: &str =
            "use generic syntax (`mlir-opt --mlir-print-op-generic` writes it) or bytecode, or load its definition";
        let (name, dialect, written) = (self.at(name), self.at(name).dialect(), Escaped(written));
        self.mark().error(match name.knowledge() {
            _ if !name.contains(&b'.') => format!("'{written}' is not an op: here a name needs its dialect's prefix"),
            Knowledge::Defined if name.definition().is_none() => {
                let advice = mirlo_verify::internal::nearest_op(name)
                    .map(|nearest| format!("; did you mean '{dialect}.{nearest}'?"));
                let op = Escaped(name.without_dialect());
                format!("the dialect '{dialect}' has no op '{op}'{}", advice.unwrap_or_default())
            }
            Knowledge::Defined => format!("'{name}' has only generic syntax"),
            Knowledge::Outlined => format!("the custom syntax of the dialect '{dialect}' is not known: {ADVICE}"),
            _ => format!("the dialect '{dialect}' is unknown, so its custom syntax cannot be read: {ADVICE}"),
        })
    }

    /// Takes `(operands)[successors] <properties>`.
    #[inline(never)]
    fn generic_head(&mut self, op: &mut OpState) -> Result<()> {
        self.list("(", ")", |parser| parser.operand().map(|operand| op.generic.0.push(operand)))?;
        if self.peek() == b'[' {
            self.list("[", "]", |parser| parser.successor().map(|block| op.successors.push(block)))?;
        }
        if self.peek() == b'<' {
            op.generic_properties = Some(self.bracketed("<", ">", Self::attr)?);
        }
        Ok(())
    }

    /// Takes `{attributes} : (types) -> types`.
    #[inline(never)]
    fn generic_tail(&mut self, op: &mut OpState) -> Result<()> {
        self.attr_dict(op)?;
        self.expect(":")?;
        let (mark, (operands, mut types)) = (self.mark(), std::mem::take(&mut op.generic));
        self.signature(&mut types, &mut op.results)?;
        self.resolve_each(op, &operands, &types, mark)?;
        op.generic = (operands, types);
        Ok(())
    }

    /// Takes the location, makes the op, and names its results.
    #[inline(never)]
    fn op_end(&mut self, block: Block, mut state: Box<OpState>) -> Result<()> {
        self.require_defined_outside(&state)?;
        let (mark, location) = (state.mark(), self.trailing_location(state.start)?);
        mark.blame(self.ir.require_room(1 + state.results.len()))?;
        let attributes = mark.blame(self.ir.dictionary(&state.attributes))?;
        let properties = mark.blame(self.ir.dictionary(&state.properties))?.unless_empty();
        let new = NewOp::new(state.name, location.for_now()).operands(&state.operands).results(&state.results);
        let new = new.successors(&state.successors).regions(&state.regions).attributes(attributes);
        let op = self.ir.create_op(new.properties(state.generic_properties.or(properties)));
        self.ir.move_op(op, Position::End(block));
        self.locations.defer_op(op, location);
        if state.shares_location {
            self.locate_inside(op, location);
        }

        let (named, count) = (state.named_results(), state.results.len());
        if let Some((first, _)) = state.bindings.first().filter(|_| named != count as u64) {
            return Err(first.mark.error(format_args!("expected {named} result(s) to name, found {count}")));
        }
        let mut first = 0;
        for &(name, count) in &state.bindings {
            let one = self.at(op).result(first as usize).id();
            self.define(
                name,
                if count == 1 { Definition::One(one) } else { Definition::Results { op, first, count } },
            )?;
            first += count;
        }
        state.clear();
        self.ops.spare.push(state);
        Ok(())
    }
}
