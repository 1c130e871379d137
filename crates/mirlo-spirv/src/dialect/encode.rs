//! Holds attributes and ops against the grammar, and gives the operands of the instruction that they are.
//!
//! The writer turns those into words. For the verifier it is enough that they can be had.

use std::iter::Peekable;

use mirlo_core::{Attr, AttrKind, AttrRef, OpRef, Type, Value};
use smallvec::SmallVec;

use super::items::{self, Form};
use super::types;
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{self, Count, Definition, Kind, Operand, Role, opcode};

/// The property of an op outside a function that holds what would be its operands inside one.
pub(crate) const OPERANDS: &str = "operands";

/// The property that can be [implied](implied_storage_class).
pub(crate) const STORAGE: &str = "storage";

/// One word of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Word(u32),
    /// The id of a value.
    Value(Value),
    /// The id of a type, a constant, a string or a symbol.
    Global(Attr),
    /// The id of an `i32` with these bits.
    Number(u32),
    /// The id of the block with this label.
    Label(Attr),
}

pub(crate) type Pieces = SmallVec<[Piece; 8]>;

/// Whether the operands of a constant are members of its type, so that they may be arrays without a type.
pub(crate) fn has_constituents(definition: &Definition) -> bool {
    matches!(definition.number, opcode::CONSTANT_COMPOSITE | opcode::CONSTANT_REPLICATE)
}

/// Encodes attributes that stand for the operands of `signature` in order, with nothing left over.
pub(crate) fn whole_list<'a>(
    signature: &[Operand],
    attrs: impl Iterator<Item = AttrRef<'a>>,
    out: &mut Pieces,
) -> Result {
    let mut attrs = attrs.peekable();
    list(signature, &mut attrs, out)?;
    attrs.next().map_or(Ok(()), |extra| Err(fault!("has no place for {extra}")))
}

fn list<'a>(
    signature: &[Operand],
    attrs: &mut Peekable<impl Iterator<Item = AttrRef<'a>>>,
    out: &mut Pieces,
) -> Result {
    for operand in signature {
        let mut seen = 0;
        while operand.count.goes_on(seen, attrs.peek().is_some()) {
            let attr = attrs.next().ok_or_else(|| fault!("lacks {}", describe(operand.kind)))?;
            one(operand.kind, attr, out)?;
            seen += 1;
        }
    }
    Ok(())
}

/// Encodes one attribute, and gives the operands that its value brings.
fn one(kind: Kind, attr: AttrRef<'_>, out: &mut Pieces) -> Result<SmallVec<[Operand; 2]>> {
    let wrong = || fault!("needs {}, but has {attr}", describe(kind));
    let mut brought = SmallVec::new();
    let piece = match kind {
        Kind::EnumId(known) if let Some(value) = items::enum_value(attr, known) => {
            known.knows(value).then_some(Piece::Number(value))
        }
        Kind::Id | Kind::EnumId(_) => is_global(attr).then_some(Piece::Global(attr.id())),
        Kind::Label => attr.as_name().map(|_| Piece::Label(attr.id())),
        Kind::Integer => items::as_word(attr).map(Piece::Word),
        Kind::Float => match attr.kind() {
            AttrKind::Float { ty: Type::F32, bits } => Some(Piece::Word(bits as u32)),
            _ => None,
        },
        Kind::String => return string(attr.as_bytes().ok_or_else(wrong)?, out).map(|()| brought),
        Kind::Opcode => attr.as_bytes().and_then(grammar::computed_named).map(|computed| {
            brought.extend_from_slice(&computed.operands);
            Piece::Word(computed.number.into())
        }),
        Kind::Enum(known) => items::enum_value(attr, known).and_then(|value| {
            brought = known.parameters(value)?;
            Some(Piece::Word(value))
        }),
    };
    out.push(piece.ok_or_else(wrong)?);
    Ok(brought)
}

/// Whether an attribute stands for an id.
pub(crate) fn is_global(attr: AttrRef<'_>) -> bool {
    use AttrKind::*;
    match attr.kind() {
        Type(_)
        | String { ty: None, .. }
        | SymbolRef { nested: [], .. }
        | Integer { .. }
        | Float { .. }
        | Dense { .. } => true,
        _ => matches!(items::form(attr), Some((Form::Listed(definition), _)) if definition.role == Role::Constant),
    }
}

fn describe(kind: Kind) -> String {
    match kind {
        Kind::Id => "a type, a constant, a string or a symbol".to_owned(),
        Kind::Label => "the name of a label".to_owned(),
        Kind::Integer => "an integer of 32 bits".to_owned(),
        Kind::Float => "an f32".to_owned(),
        Kind::String => "a string".to_owned(),
        Kind::Opcode => "the name of an instruction that has a value".to_owned(),
        Kind::Enum(known) | Kind::EnumId(known) => format!("a known #spirv.{}", known.mnemonic),
    }
}

/// Encodes a literal string.
pub(crate) fn string(bytes: &[u8], out: &mut Pieces) -> Result {
    ensure!(!bytes.contains(&0), "has a string with a zero byte, which SPIR-V cannot hold");
    let (whole, rest) = bytes.as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    out.extend(whole.iter().chain([&last]).map(|&word| Piece::Word(u32::from_le_bytes(word))));
    Ok(())
}

/// Encodes the operands of an op that is one instruction.
pub(crate) fn op(op: OpRef<'_>, definition: &Definition, out: &mut Pieces) -> Result {
    if definition.role == Role::Anywhere && op.symbol_name().is_some() {
        let given =
            op.property(OPERANDS).map(|given| given.as_array().ok_or_else(|| fault!("needs an array of '{OPERANDS}'")));
        let given = given.transpose()?.into_iter().flatten();
        if let Some(wrong) = given.clone().find(|&attr| !is_global(attr)) {
            bail!("needs {} in '{OPERANDS}', but has {wrong}", describe(Kind::Id));
        }
        Encoder { op, definition, ids: given.map(|attr| Piece::Global(attr.id())).peekable(), out }.all()
    } else {
        Encoder { op, definition, ids: op.operands().map(|value| Piece::Value(value.id())).peekable(), out }.all()
    }
}

/// Upstream's `GenericCastToPtrExplicit` leaves its `storage` to the type of its result.
fn implied_storage_class<'a>(op: OpRef<'a>, property: &str) -> Option<AttrRef<'a>> {
    Some(types::as_pointer(op.result_types().next().filter(|_| property == STORAGE)?)?.0)
}

struct Encoder<'a, 'o, I: Iterator> {
    op: OpRef<'a>,
    definition: &'a Definition,
    ids: Peekable<I>,
    out: &'o mut Pieces,
}

impl<I: Iterator<Item = Piece>> Encoder<'_, '_, I> {
    #[inline]
    fn all(mut self) -> Result {
        // Only the last operands of an instruction can be left out.
        let mut gap = None;
        for operand in &self.definition.operands {
            let before = self.out.len();
            match operand.property {
                None => self.ids(operand.count)?,
                Some(name) => self.property(operand, name)?,
            }
            match (self.out.len() == before, gap, operand.property) {
                (true, None, name) => gap = Some(name),
                (false, Some(Some(left_out)), _) => bail!("needs '{left_out}', since it has what follows that"),
                (false, Some(None), name) => bail!("needs another operand before '{}'", name.unwrap_or_default()),
                _ => {}
            }
        }
        ensure!(self.ids.peek().is_none(), "has too many operands for {}", self.definition.specified_name());
        Ok(())
    }

    #[inline]
    fn ids(&mut self, count: Count) -> Result {
        let mut seen = 0;
        while count.goes_on(seen, self.ids.peek().is_some()) {
            let id = self.ids.next();
            self.out.push(id.ok_or_else(|| fault!("has too few operands for {}", self.definition.specified_name()))?);
            seen += 1;
        }
        Ok(())
    }

    fn property(&mut self, operand: &Operand, name: &str) -> Result {
        let (op, within) = (self.op, |why| fault!("{why} in '{name}'"));
        let parameters = operand.parameters.and_then(|name| op.attribute(name));
        let brought = match (op.attribute(name), operand.count) {
            // An entry point is named after its function, unless it says otherwise.
            (None, Count::One)
                if name == "name"
                    && let Some(function) = op.property("fn").and_then(AttrRef::as_flat_symbol) =>
            {
                return string(&function, self.out);
            }
            (None, Count::One) if let Some(storage_class) = implied_storage_class(op, name) => {
                one(operand.kind, storage_class, self.out)?
            }
            (None, Count::One) => bail!("needs the property '{name}'"),
            (None, _) => SmallVec::new(),
            (Some(attr), Count::Any) => {
                let all = attr.as_array().ok_or_else(|| fault!("needs an array as '{name}', but has {attr}"))?;
                return whole_list(&[*operand], all, self.out).map_err(within);
            }
            (Some(attr), _) if matches!(operand.kind, Kind::EnumId(_)) && items::is_operand_mark(attr) => {
                return self.ids(Count::One);
            }
            (Some(attr), _) => one(operand.kind, attr, self.out).map_err(within)?,
        };
        if brought.is_empty() && parameters.is_none() {
            return Ok(());
        }
        let within = |why| fault!("{why} in '{}'", operand.parameters.unwrap_or(name));
        let each = parameters.and_then(AttrRef::as_array);
        let lone = parameters.filter(|_| each.is_none());
        let mut attrs = each.into_iter().flatten().chain(lone).peekable();
        for parameter in brought {
            if parameter.kind.is_id() && !matches!(self.definition.role, Role::Global(_)) {
                self.ids(parameter.count)?;
            } else {
                list(&[parameter], &mut attrs, self.out).map_err(within)?;
            }
        }
        whole_list(&[], attrs, self.out).map_err(within)
    }
}
