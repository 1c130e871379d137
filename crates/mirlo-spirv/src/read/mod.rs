//! The reader: from a binary to the faithful form.
//!
//! A [survey] finds where each id is defined and what is said of it. Then come the declarations, in order, and then the
//! functions. The reader accepts only what the writer can give back, so whatever is read survives a round trip.

mod constants;
mod control;
mod function;
mod globals;
mod ids;
mod notes;
mod operands;
mod survey;
mod types;
mod values;

use std::sync::Arc;

use mirlo_core::{Attr, Dictionary, Ir, Location, NamedAttr, NewOp, Op, OpName, Registry, limits};
use mirlo_verify::VerifyOptions;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::ids::Ids;
use crate::dialect::items;
use crate::error::{Fault, Result, fault};
use crate::grammar::{self, Definition, EnumKind, Set};
use crate::{Binary, Instruction, ReadError};

type Entries = SmallVec<[NamedAttr; 6]>;

/// Reads a module in the faithful form, and verifies it. The root of the IR is its `spirv.module`.
///
/// # Errors
/// If the binary is damaged: an instruction does not fit the grammar or stands where it cannot, an id is undefined or
/// defined twice, a value is used where it may not be defined. The error has the word at which that instruction starts.
///
/// # Panics
/// If `registry` lacks this crate's [dialect](crate::dialect).
pub fn read(registry: Arc<Registry>, binary: &Binary<'_>) -> Result<Ir, ReadError> {
    read_with(registry, binary, &VerifyOptions::new())
}

/// [`read`], with the options for verifying.
pub fn read_with(registry: Arc<Registry>, binary: &Binary<'_>, options: &VerifyOptions) -> Result<Ir, ReadError> {
    assert!(
        crate::internal::is_registered(&registry),
        "reading SPIR-V needs a registry with the dialect of mirlo-spirv"
    );
    let mut reader = Reader {
        ir: Ir::new(registry),
        binary,
        offset: 0,
        budget: limits::read_expansion(size_of_val(binary.words()) as u64),
        ids: Ids::new(binary),
        notes: FxHashMap::default(),
        sets: FxHashMap::default(),
        types: types::Seen::default(),
        declared: Vec::new(),
        op_names: vec![None; grammar::all().len()],
        enums: FxHashMap::default(),
        labels: FxHashMap::default(),
        last_line: None,
        origins: Vec::new(),
    };
    // Ops ask for their room. Of blocks, arguments and placeholders there is at most one for each word.
    reader.ir.require_room(binary.words().len()).map_err(|error| ReadError::new(0, error))?;
    reader.module().map_err(|fault| reader.blame(&fault))?;
    let Reader { ir, origins, .. } = reader;
    mirlo_verify::verify_with(ir.root(), options).map_err(|error| {
        let origin = ir.at(error.op()).ancestors().map(Op::from);
        let origin = [error.op()].into_iter().chain(origin).find_map(|op| origins.iter().find(|(own, _)| *own == op));
        ReadError::new(origin.map_or(0, |&(_, offset)| offset as usize), error.message())
    })?;
    Ok(ir)
}

struct Reader<'a> {
    ir: Ir,
    binary: &'a Binary<'a>,
    /// Where the instruction starts that a fault is blamed on.
    offset: usize,
    /// How many more bytes may be made of words that stand for many.
    budget: u64,
    ids: Ids,
    /// The names and decorations of each id that has any.
    notes: FxHashMap<u32, Vec<notes::Note>>,
    /// For each import that can be used, the set whose ops its instructions are, if not `spirv.ExtInst`.
    sets: FxHashMap<u32, Option<Set>>,
    types: types::Seen,
    /// The ops of the module that have not been made yet.
    declared: Vec<globals::Declaration>,
    /// By the index of a definition.
    op_names: Vec<Option<OpName>>,
    enums: FxHashMap<(EnumKind, u32), Attr>,
    /// The names of the blocks of the current function that a merge refers to.
    labels: FxHashMap<u32, Attr>,
    /// The offset of the `OpLine` that was last looked at, and what it became.
    last_line: Option<(usize, Attr, Location)>,
    /// The offset of the instruction of each op, for the verifier's complaints.
    origins: Vec<(Op, u32)>,
}

impl<'a> Reader<'a> {
    #[cold]
    fn blame(&self, fault: &Fault) -> ReadError {
        match (self.offset != 0).then(|| self.binary.at(self.offset).name()).flatten() {
            Some(name) => ReadError::new(self.offset, format_args!("{name} {fault}")),
            None => ReadError::new(self.offset, fault),
        }
    }

    /// The instruction at `offset`, which gets the blame from now on.
    #[inline]
    fn turn_to(&mut self, offset: usize) -> Instruction<'a> {
        self.offset = offset;
        self.binary.at(offset)
    }

    /// Works on the instruction at `offset`, and comes back unless that fails.
    fn aside<T>(&mut self, offset: usize, work: impl FnOnce(&mut Self, Instruction<'a>) -> Result<T>) -> Result<T> {
        let (back, instruction) = (self.offset, self.turn_to(offset));
        work(self, instruction).inspect(|_| self.offset = back)
    }

    /// Accounts for copies of this many words: a group decorates many ids, and many cases can lead to the same phis.
    #[inline]
    fn spend(&mut self, words: usize) -> Result {
        const BYTES_OF_A_COPY: u64 = 32;
        let left = self.budget.checked_sub(words as u64 * BYTES_OF_A_COPY);
        self.budget =
            left.ok_or_else(|| fault!("stands for more than the limit read_expansion allows a file of this size"))?;
        Ok(())
    }

    #[inline]
    fn op_name(&mut self, definition: &Definition) -> OpName {
        *self.op_names[definition.index].get_or_insert_with(|| self.ir.op_name(format!("spirv.{}", definition.name)))
    }

    #[inline]
    fn enum_attr(&mut self, kind: EnumKind, value: u32) -> Result<Attr> {
        if let Some(&known) = self.enums.get(&(kind, value)) {
            return Ok(known);
        }
        items::enum_attr(&mut self.ir, kind, value).inspect(|&attr| _ = self.enums.insert((kind, value), attr))
    }

    #[inline]
    fn entry(&mut self, name: &str, value: impl Into<Attr>) -> NamedAttr {
        NamedAttr { name: self.ir.name(name), value: value.into() }
    }

    /// Makes the op of the current instruction.
    #[inline]
    fn create(&mut self, new: NewOp<'_>, entries: &[NamedAttr]) -> Result<Op> {
        let attributes = if entries.is_empty() { Dictionary::EMPTY } else { self.ir.dictionary(entries)? };
        self.ir.require_room(1)?;
        let op = self.ir.create_op(new.attributes(attributes));
        self.origins.push((op, self.offset as u32));
        Ok(op)
    }
}
