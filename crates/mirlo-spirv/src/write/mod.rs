//! The writer: from either form to a binary.
//!
//! Each section has words of its own. A type, a constant or a string is declared when it is first needed, so it comes
//! before its users, and equal ones are declared once.

mod constants;
mod control;
mod function;
mod globals;
mod notes;
mod types;

use mirlo_core::{Attr, AttrRef, Ir, Name, OpRef, Type, limits};
use mirlo_verify::Error;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ModuleRef;
use crate::binary::{HEADER_WORDS, MAGIC};
use crate::dialect::encode::Piece;
use crate::dialect::types::Extras;
use crate::error::{Fault, Result, bail, ensure};
use crate::grammar::{self, Section, Set, opcode};

type Words = SmallVec<[u32; 8]>;

/// Verifies a module in either form, and writes it. `op` is a `spirv.module`, or holds one and nothing else.
///
/// The ids are numbered anew. As bytes, the words may be stored in either order.
///
/// # Errors
/// If it does not verify, or holds what SPIR-V cannot: an op, a type or a constant of another dialect, an attribute
/// that is no decoration, an instruction that is too long.
pub fn write(op: OpRef<'_>) -> Result<Vec<u32>, Error> {
    mirlo_verify::verify(op).and_then(|()| write_verified(op))
}

/// [`write()`], for an op that has been verified.
pub fn write_verified(op: OpRef<'_>) -> Result<Vec<u32>, Error> {
    let module = ModuleRef::find(op)?;
    let mut writer =
        Writer { ir: op.ir(), culprit: module.op(), is_faithful: module.is_faithful(), tables: Tables::default() };
    let (version, generator) = writer.module(module).map_err(|fault| Error::new(writer.culprit, fault))?;
    let mut words = Vec::with_capacity(HEADER_WORDS + writer.tables.sections.iter().map(Vec::len).sum::<usize>());
    words.extend([MAGIC, version, generator, writer.tables.last_id + 1, 0]);
    writer.tables.sections.into_iter().for_each(|section| words.extend(section));
    Ok(words)
}

struct Writer<'a> {
    ir: &'a Ir,
    /// The op that a fault is blamed on.
    culprit: OpRef<'a>,
    is_faithful: bool,
    tables: Tables<'a>,
}

#[derive(Default)]
struct Tables<'a> {
    last_id: u32,
    sections: [Vec<u32>; Section::COUNT],
    /// The `#spirv.line` that is in force at the end of each section.
    lines: [Option<Attr>; Section::COUNT],
    symbols: FxHashMap<Name, globals::Symbol<'a>>,
    imports: FxHashMap<Set, u32>,
    strings: FxHashMap<Attr, u32>,
    types: FxHashMap<Type, u32>,
    structs: types::Structs,
    constants: FxHashMap<(Attr, Type), u32>,
    /// Types and constants by their instruction without its result, since several of MLIR's can be the same one.
    declared: FxHashMap<(u16, Words, Extras), u32>,
    /// Whether an extended instruction has had to follow a function.
    has_late_remarks: bool,
    /// Whether the module may use the instructions that continue another, and `OpDecorateString`.
    has_long_composites: bool,
    has_string_decorations: bool,
    /// How many declarations are waiting for the current one.
    depth: usize,
}

impl<'a> Writer<'a> {
    fn new_id(&mut self) -> u32 {
        self.tables.last_id += 1;
        self.tables.last_id
    }

    /// Appends an instruction, of which `head` is the type and the result, to a section.
    fn emit(&mut self, section: Section, opcode: u16, head: &[u32], operands: &[u32]) -> Result {
        const MOST_WORDS: usize = u16::MAX as usize;
        let (own, rest) = operands.split_at(operands.len().min(MOST_WORDS - 1 - head.len()));
        let words = &mut self.tables.sections[section as usize];
        words.push(((1 + head.len() + own.len()) as u32) << 16 | u32::from(opcode));
        words.extend(head.iter().chain(own));
        match opcode::continuation(opcode).filter(|_| self.tables.has_long_composites) {
            _ if rest.is_empty() => Ok(()),
            Some(next) => rest.chunks(MOST_WORDS - 1).try_for_each(|part| self.emit(section, next, &[], part)),
            None => bail!("needs an {} of more than {MOST_WORDS} words", grammar::known(opcode).specified_name()),
        }
    }

    /// The id of a type or a constant, which is declared unless an equal one was.
    fn declare(&mut self, opcode: u16, ty: Option<u32>, operands: &[u32]) -> Result<u32> {
        let key = (opcode, ty.into_iter().chain(operands.iter().copied()).collect(), Extras::default());
        if let Some(&id) = self.tables.declared.get(&key) {
            return Ok(id);
        }
        let id = self.new_id();
        self.tables.declared.insert(key, id);
        self.emit(Section::Globals, opcode, &ty.into_iter().chain([id]).collect::<Words>(), operands).map(|()| id)
    }

    /// Runs what may have to declare other things first.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        work(self).inspect(|_| self.tables.depth -= 1)
    }

    fn descend(&mut self) -> Result {
        self.tables.depth += 1;
        ensure!(
            self.tables.depth <= limits::NESTING,
            "needs declarations that nest more deeply than the limit NESTING, {}",
            limits::NESTING
        );
        Ok(())
    }

    /// The word of a piece that is not a function's own.
    fn word(&mut self, piece: Piece) -> Result<u32> {
        match piece {
            Piece::Word(word) => Ok(word),
            Piece::Global(attr) => self.global(self.ir.at(attr)),
            Piece::Number(bits) => self.number(bits),
            Piece::Value(_) | Piece::Label(_) => Err(Fault::new("can only be in a function")),
        }
    }

    fn words(&mut self, pieces: &[Piece]) -> Result<Words> {
        pieces.iter().map(|&piece| self.word(piece)).collect()
    }

    /// The same for an instruction that may refer forward, so that the symbols keep their order.
    fn forward_words(&mut self, pieces: &[Piece]) -> Result<Words> {
        let word = |&piece: &Piece| match piece {
            Piece::Global(attr) if let Some(symbol) = self.ir.at(attr).as_flat_symbol() => self.symbol_id(symbol),
            _ => self.word(piece),
        };
        pieces.iter().map(word).collect()
    }

    /// The id that an attribute stands for.
    fn global(&mut self, attr: AttrRef<'a>) -> Result<u32> {
        if let Some(ty) = attr.as_type() {
            self.complete_type(ty)
        } else if let Some(symbol) = attr.as_flat_symbol() {
            self.symbol(symbol)
        } else if let Some(string) = attr.as_name() {
            self.string(string)
        } else if let Some(ty) = attr.ty() {
            self.constant(attr, ty)
        } else {
            bail!("has {attr}, which is no type, constant, string or symbol")
        }
    }
}
