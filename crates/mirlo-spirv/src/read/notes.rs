//! What is said of an id from elsewhere: its names, its decorations, and the line that it comes from.

use mirlo_core::{Attr, AttrRef, Location};

use super::ids::Meaning;
use super::operands::Words;
use super::{Entries, Reader};
use crate::Instruction;
use crate::dialect::annotations::{self, ARRAY_STRIDE, LINE, NAME};
use crate::dialect::items::{self, Attrs};
use crate::error::{Result, ensure};
use crate::grammar::{self, opcode};

/// An instruction that names or decorates an id.
#[derive(Clone, Copy)]
pub(super) struct Note {
    offset: u32,
    /// The member of a struct that it is about.
    pub(super) member: Option<u32>,
    is_name: bool,
}

fn is_about_member(opcode: u16) -> bool {
    use opcode::*;
    matches!(
        opcode,
        MEMBER_NAME | MEMBER_DECORATE | MEMBER_DECORATE_ID | MEMBER_DECORATE_STRING | GROUP_MEMBER_DECORATE
    )
}

impl Reader<'_> {
    pub(super) fn is_note(&self, instruction: Instruction<'_>) -> bool {
        use opcode::*;
        is_about_member(instruction.opcode())
            || matches!(instruction.opcode(), NAME | DECORATE | DECORATE_ID | DECORATE_STRING | GROUP_DECORATE)
    }

    /// Files the instructions at these offsets under their targets, and spells out the groups.
    pub(super) fn collect_notes(&mut self, offsets: &[usize]) -> Result {
        let is_group = |&offset: &usize| {
            matches!(self.binary.at(offset).opcode(), opcode::GROUP_DECORATE | opcode::GROUP_MEMBER_DECORATE)
        };
        let (groups, single): (Vec<usize>, Vec<usize>) = offsets.iter().copied().partition(is_group);
        for offset in single {
            let instruction = self.turn_to(offset);
            let (target, member) = self.target(&mut Words::of(instruction), instruction.opcode())?;
            let is_name = matches!(instruction.opcode(), opcode::NAME | opcode::MEMBER_NAME);
            self.notes.entry(target).or_default().push(Note { offset: offset as u32, member, is_name });
        }
        for offset in groups {
            let instruction = self.turn_to(offset);
            let mut words = Words::of(instruction);
            let group = words.next()?;
            ensure!(
                self.opcode_of(group)? == opcode::DECORATION_GROUP,
                "needs a group of decorations, which %{group} is not"
            );
            let shared = self.notes.get(&group).cloned().unwrap_or_default();
            while !words.is_empty() {
                let (target, member) = self.target(&mut words, instruction.opcode())?;
                ensure!(self.opcode_of(target)? != opcode::DECORATION_GROUP, "cannot decorate another group");
                self.spend(shared.iter().map(|note| self.binary.at(note.offset as usize).words().len()).sum())?;
                for note in shared.iter().filter(|note| !note.is_name) {
                    self.notes.entry(target).or_default().push(Note { member, ..*note });
                }
            }
        }
        Ok(())
    }

    pub(super) fn opcode_of(&mut self, id: u32) -> Result<u16> {
        Ok(self.binary.at(self.ids.get(id)?.offset as usize).opcode())
    }

    fn target(&mut self, words: &mut Words<'_>, opcode: u16) -> Result<(u32, Option<u32>)> {
        let (target, member) = (words.next()?, is_about_member(opcode).then(|| words.next()).transpose()?);
        let is_struct = self.opcode_of(target)? == opcode::TYPE_STRUCT;
        ensure!(is_struct || member.is_none(), "is about a member of %{target}, which is no struct");
        Ok((target, member))
    }

    /// A name as a string, or a decoration as `#spirv.decoration`.
    pub(super) fn annotation(&mut self, note: Note) -> Result<Attr> {
        self.aside(note.offset as usize, |reader, instruction| {
            let (mut words, opcode) = (Words::of(instruction), instruction.opcode());
            reader.target(&mut words, opcode)?;
            if note.is_name {
                return Ok(reader.ir.string_attr(words.string()?)).and_then(|name| words.end().map(|()| name));
            }
            let (number, kind, mut operands) = (words.next()?, annotations::kind(), Attrs::new());
            let has_literals = matches!(opcode, opcode::DECORATE | opcode::MEMBER_DECORATE);
            ensure!(has_literals || kind.knows(number), "has the unknown decoration {number}");
            reader.list(&kind.parameters(number).unwrap_or_default(), &mut words, &mut operands)?;
            words.end()?;
            annotations::decoration(&mut reader.ir, number, &operands)
        })
    }

    /// The annotations of an id, but not of its members, that are names or else decorations.
    fn own_annotations(&mut self, id: u32, is_name: bool) -> Result<Attrs> {
        let notes =
            self.notes.get(&id).into_iter().flatten().filter(|note| note.member.is_none() && note.is_name == is_name);
        notes.copied().collect::<Vec<_>>().into_iter().map(|note| self.annotation(note)).collect()
    }

    pub(super) fn names(&mut self, id: u32) -> Result<Attrs> {
        self.own_annotations(id, true)
    }

    pub(super) fn decorations(&mut self, id: u32) -> Result<Attrs> {
        self.own_annotations(id, false)
    }

    /// Takes away the `ArrayStride` of an id, if it has just one.
    pub(super) fn take_stride(&mut self, id: u32) -> Option<Attr> {
        let notes = self.notes.get_mut(&id)?;
        let stride = |(index, note): (usize, &Note)| match self.binary.at(note.offset as usize).operands() {
            &[_, ARRAY_STRIDE, stride] if !note.is_name => Some((index, stride)),
            _ => None,
        };
        let [(index, stride)] = notes.iter().enumerate().filter_map(stride).collect::<Vec<_>>()[..] else {
            return None;
        };
        notes.remove(index);
        Some(items::word_attr(&mut self.ir, stride))
    }

    /// Forgets what the type of a struct holds, which is all but any second name.
    pub(super) fn keep_other_names(&mut self, id: u32) {
        if let Some(notes) = self.notes.get_mut(&id) {
            *notes = notes.iter().copied().filter(|note| note.is_name && note.member.is_none()).skip(1).collect();
        }
    }

    /// Adds the attributes that say all that is noted of an id. `is_taken` tells the names that the op has other uses for.
    #[inline]
    pub(super) fn annotate(&mut self, id: u32, is_taken: impl Fn(&str) -> bool, entries: &mut Entries) -> Result {
        if !self.notes.contains_key(&id) {
            return Ok(());
        }
        let (names, decorations) = (self.names(id)?, self.decorations(id)?);
        let symbol = match self.ids.get(id)?.meaning {
            Meaning::Symbol(symbol, _) => {
                self.ir.at(symbol).as_flat_symbol().filter(|own| !annotations::is_anonymous(own))
            }
            _ => None,
        };
        let is_implied = names[..] == *symbol.map(|symbol| Attr::from(symbol.id())).as_slice();
        if !is_implied {
            let names = annotations::names_attr(&mut self.ir, &names)?;
            entries.push(self.entry(NAME, names));
        }
        annotations::attach(&mut self.ir, &decorations, is_taken, entries)
    }

    /// Notes which line is in force after an `OpLine` or an `OpNoLine`.
    pub(super) fn follow_line(&mut self, instruction: Instruction<'_>, line: &mut Option<usize>) -> Result {
        *line = (instruction.opcode() == opcode::LINE).then_some(instruction.offset());
        let (wanted, found) = (if line.is_some() { 3 } else { 0 }, instruction.operands().len());
        ensure!(found == wanted, "needs {wanted} operands, but has {found}");
        Ok(())
    }

    /// Adds the attribute for the `OpLine` at this offset, if there is one, and gives the location that says the same.
    #[inline]
    pub(super) fn add_line(&mut self, line: Option<usize>, entries: &mut Entries) -> Result<Location> {
        let Some(offset) = line else { return Ok(Location::UNKNOWN) };
        let (_, attr, location) = match self.last_line.filter(|last| last.0 == offset) {
            Some(last) => last,
            None => self.aside(offset, Self::line)?,
        };
        self.last_line = Some((offset, attr, location));
        entries.push(self.entry(LINE, attr));
        Ok(location)
    }

    fn line(&mut self, instruction: Instruction<'_>) -> Result<(usize, Attr, Location)> {
        let (&[file, line, column], mut operands) = (instruction.operands(), Attrs::new()) else {
            unreachable!("it was counted")
        };
        ensure!(self.opcode_of(file)? == opcode::STRING, "needs a string as its file, which %{file} is not");
        self.list(&grammar::known(opcode::LINE).operands, &mut Words::of(instruction), &mut operands)?;
        let file = AttrRef::as_name(self.ir.at(operands[0])).map(|file| file.id());
        let location = file.map_or(Location::UNKNOWN, |file| self.ir.file_location(file, line, column));
        Ok((
            instruction.offset(),
            items::intern(&mut self.ir, items::mnemonic(opcode::LINE), &operands, None)?,
            location,
        ))
    }
}
