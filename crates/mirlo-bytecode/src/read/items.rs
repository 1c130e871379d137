//! Turning the rows of a file's tables into interned things, each once.

use mirlo_core::{
    Attr, AttrKind, AttrRef, Dictionary, Ir, Location, Name, NewOp, OpName, Resource, ResourceOwner, Type,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::{Entries, Slot};
use super::ops::Labels;
use super::properties;
use super::undecoded::Kept;
use crate::error::require;
use crate::file::{Budget, Form, Weights};
use crate::releases::{History, Origin, Parts};
use crate::{File, ReadError, ReadErrorKind};

/// The IR that is being built, and what each row has become in it.
pub(super) struct Items {
    pub(super) ir: Ir,
    pub(super) budget: Budget,
    pub(super) weights: Weights,
    names: Vec<Option<Name>>,
    op_names: Vec<Option<OpName>>,
    /// The same bytes mean something else for each layout. Most rows serve one, and have it here with their meaning.
    properties: Vec<Option<(Layout, Option<Attr>)>>,
    more_properties: FxHashMap<(Layout, usize), Option<Attr>>,
    /// See [`pay_for_merge`](Self::pay_for_merge).
    paid_merges: FxHashSet<(OpName, Option<Attr>, Dictionary)>,
    /// Those of dialects, which are the ones that entries refer to.
    pub(super) resources: Vec<Resource>,
    pub(super) entries: Entries,
    pub(super) kept: Kept,
    pub(super) origin: Origin,
    /// Only if the file may be of another release.
    pub(super) history: Option<History>,
    bound: FxHashMap<Parts, Parts>,
}

/// The op whose layout a row of properties is read by, or none if the writer did not know the op.
type Layout = Option<OpName>;

impl Items {
    pub(super) fn new(file: &File, mut ir: Ir) -> Result<Self, ReadError> {
        let origin = Origin::of(file.producer());
        Ok(Self {
            origin,
            history: History::of(ir.registry()).filter(|_| origin != Origin::OWN),
            bound: FxHashMap::default(),
            resources: add_resources(file, &mut ir)?,
            ir,
            budget: Budget::new(file.bytes.len()),
            weights: Weights::default(),
            names: vec![None; file.strings.len()],
            op_names: vec![None; file.dialects.op_names.len()],
            properties: vec![None; file.properties.len()],
            more_properties: FxHashMap::default(),
            paid_merges: FxHashSet::default(),
            entries: Entries::new(file),
            kept: Kept::default(),
        })
    }

    #[inline]
    pub(super) fn name(&mut self, file: &File, index: usize) -> Result<Name, ReadError> {
        if let Some(name) = self.names[index] {
            return Ok(name);
        }
        // `Ir::name` would panic at the limit.
        let attr = self.ir.intern_attr(AttrKind::String { bytes: file.string(index), ty: None })?;
        Ok(*self.names[index].insert(self.ir.at(attr).as_name().expect("a string without a type is a name").id()))
    }

    #[inline]
    pub(super) fn op_name(&mut self, file: &File, index: usize) -> OpName {
        *self.op_names[index].get_or_insert_with(|| self.ir.op_name(file.op_name(index)))
    }

    #[inline]
    pub(super) fn properties(&mut self, file: &File, name: usize, index: usize) -> Result<Option<Attr>, ReadError> {
        let layout = file.dialects.op_names[name].was_registered.then(|| self.op_name(file, name));
        match self.properties[index] {
            Some((first, known)) if first == layout => return Ok(known),
            Some(_) if let Some(&known) = self.more_properties.get(&(layout, index)) => return Ok(known),
            _ => {}
        }
        let decoded = properties::decode(file, self, name, index)
            .or_else(|error| self.keep_row(file, name, index, error).map(Some))?;
        if self.properties[index].get_or_insert((layout, decoded)).0 != layout {
            self.more_properties.insert((layout, index), decoded);
        }
        Ok(decoded)
    }

    /// The parts that an op with these in the file is made from.
    #[inline]
    fn bind(&mut self, parts: Parts) -> Parts {
        match &self.history {
            Some(history) if history.has_dialect(&self.ir.at(parts.0).dialect()) => {
                *self.bound.entry(parts).or_insert_with(|| history.bind(&mut self.ir, self.origin, parts))
            }
            _ => parts,
        }
    }

    /// Each row that was read by the layout of an op, with that op and what the row became, by rising row.
    pub(super) fn rows_by_layout(&self) -> Vec<(OpName, usize, Option<Attr>)> {
        let first = self
            .properties
            .iter()
            .enumerate()
            .filter_map(|(row, read)| Some((read.as_ref()?.0?, row, read.as_ref()?.1)));
        let more = self.more_properties.iter().filter_map(|(&(layout, row), &read)| Some((layout?, row, read)));
        let mut all: Vec<_> = first.chain(more).collect();
        all.sort_by_key(|&(_, row, _)| row);
        all
    }

    /// An op's attributes are gone through anew for each name and set of properties that they come with, to move
    /// properties out of them or in. That is worth paying for only if they are many.
    #[inline]
    fn pay_for_merge(
        &mut self,
        offset: usize,
        name: OpName,
        properties: Option<Attr>,
        attributes: Dictionary,
    ) -> Result<(), ReadError> {
        let entries = self.ir.at(attributes).entries();
        if entries.len() > 16 && self.paid_merges.insert((name, properties, attributes)) {
            self.budget.spend(offset, size_of_val(entries))?;
        }
        Ok(())
    }

    #[inline]
    fn dictionary(&mut self, file: &File, index: usize) -> Result<Dictionary, ReadError> {
        match self.entry(file, index)? {
            Slot::Dictionary(dictionary) => Ok(dictionary),
            other => Err(unexpected("a dictionary", self.ir.at(other.attr()))),
        }
    }

    #[inline]
    pub(super) fn attr(&mut self, file: &File, index: usize) -> Result<Attr, ReadError> {
        self.entry(file, index).map(Slot::attr)
    }
}

impl Labels for Items {
    #[inline]
    fn ir(&mut self) -> &mut Ir {
        &mut self.ir
    }

    #[inline]
    fn op(&mut self, file: &File, form: Form, location: Location, offset: usize) -> Result<NewOp<'static>, ReadError> {
        let name = self.op_name(file, form.name);
        let attributes = form.attributes.map_or(Ok(Dictionary::EMPTY), |index| self.dictionary(file, index))?;
        let properties = form.properties.map_or(Ok(None), |index| self.properties(file, form.name, index))?;
        let is_undecoded = properties.is_some_and(|properties| self.ir.undecoded(properties).is_some());
        let name = if is_undecoded { self.ir.generic_op_name(file.op_name(form.name)) } else { name };
        if form.attributes.is_some() {
            self.pay_for_merge(offset, name, properties, attributes)?;
        }
        let (name, properties, attributes) = self.bind((name, properties, attributes));
        Ok(NewOp::new(name, location).attributes(attributes).properties(properties))
    }

    #[inline]
    fn location(&mut self, file: &File, index: Option<usize>) -> Result<Location, ReadError> {
        let Some(index) = index else { return Ok(Location::UNKNOWN) };
        match self.entry(file, index)? {
            Slot::Location(location) => Ok(location),
            other => self.keep_location(file, index, other.attr()),
        }
    }

    #[inline]
    fn ty(&mut self, file: &File, index: usize) -> Result<Type, ReadError> {
        match self.entry(file, file.entries.attr_count + index)? {
            Slot::Type(ty) => Ok(ty),
            _ => unreachable!("the last entries become types"),
        }
    }
}

fn add_resources(file: &File, ir: &mut Ir) -> Result<Vec<Resource>, ReadError> {
    let mut handles = Vec::new();
    for (entry, row) in file.resources().zip(&file.resources) {
        let (name, key) = (ir.name(entry.owner), ir.name(entry.key));
        let owner = if entry.is_external { ResourceOwner::External(name) } else { ResourceOwner::Dialect(name) };
        let is_first = ir.find_resource(owner, key).is_none();
        require!(row.offset, is_first, "expected one resource '{}' of '{}', found a second", ir.at(key), ir.at(name));
        let resource = ir.resource(owner, key);
        ir.set_resource(resource, entry.value.clone()).map_err(|error| ReadError::from(error).at(row.offset))?;
        handles.extend((!entry.is_external).then_some(resource));
    }
    Ok(handles)
}

#[cold]
pub(super) fn unexpected(expected: &str, found: AttrRef<'_>) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, format_args!("expected {expected}, found {found}"))
}
