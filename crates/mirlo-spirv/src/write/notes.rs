//! Names, decorations and lines.

use mirlo_core::{AttrRef, DictionaryRef, NameRef, OpRef};

use super::{Words, Writer};
use crate::dialect::annotations::{self, Annotation, LINE, NAME};
use crate::dialect::encode::{self, Piece, Pieces};
use crate::dialect::{OpKind, PRECEDED_BY, items};
use crate::error::{Result, bail, fault};
use crate::grammar::{self, Kind, Section, opcode};

/// What the attributes of a phi or of a parameter say.
pub(super) fn of_dictionary(attributes: DictionaryRef<'_>) -> Result<Vec<Annotation<'_>>> {
    collect(attributes.iter().filter(|(key, _)| *key != PRECEDED_BY))
}

/// What is said of the id of an op.
pub(super) fn of_op(op: OpRef<'_>) -> Result<Vec<Annotation<'_>>> {
    let instruction = OpKind::instruction(op);
    let is_operand = |key: &NameRef<'_>| instruction.is_some_and(|own| own.properties().any(|name| *key == name));
    // Upstream has some decorations of variables and functions among their properties.
    let properties = op.properties().and_then(AttrRef::as_dictionary).filter(|_| instruction.is_none());
    let properties =
        properties.into_iter().flat_map(DictionaryRef::iter).filter(|(key, _)| annotations::case_of(key).is_some());
    let others = op.discardable_attributes().iter().filter(|(key, _)| !is_operand(key) && *key != "sym_visibility");
    let mut all = collect(properties.chain(others))?;
    let symbol =
        op.property("sym_name").and_then(AttrRef::as_bytes).filter(|symbol| !annotations::is_anonymous(symbol));
    all.extend(symbol.filter(|_| op.attribute(NAME).is_none()).map(Annotation::Name));
    Ok(all)
}

fn collect<'a>(entries: impl Iterator<Item = (NameRef<'a>, AttrRef<'a>)>) -> Result<Vec<Annotation<'a>>> {
    let mut all = Vec::new();
    for (key, value) in entries.filter(|(key, _)| *key != LINE) {
        annotations::of_entry(&key, value, &mut all)
            .map_err(|why| fault!("has an attribute that cannot be written: {why}"))?;
    }
    Ok(all)
}

impl<'a> Writer<'a> {
    /// Says something of an id, or of one of its members. An id that this refers to is declared first.
    pub(super) fn annotate(
        &mut self,
        id: u32,
        member: Option<u32>,
        all: impl IntoIterator<Item = Annotation<'a>>,
    ) -> Result {
        let target: Words = [id].into_iter().chain(member).collect();
        for annotation in all {
            let (section, opcodes, pieces) = match annotation {
                Annotation::Name(name) => {
                    let mut pieces = Pieces::new();
                    encode::string(name, &mut pieces)?;
                    (Section::Names, [opcode::NAME, opcode::MEMBER_NAME], pieces)
                }
                Annotation::Decoration(number, mut pieces) => {
                    pieces.insert(0, Piece::Word(number));
                    (Section::Decorations, self.decorating_opcodes(number), pieces)
                }
            };
            let words = self.forward_words(&pieces)?;
            self.emit(section, opcodes[usize::from(member.is_some())], &target, &words)?;
        }
        Ok(())
    }

    /// Some front ends give a parameter what is meant for variables. That is valid only through a decoration group.
    pub(super) fn annotate_parameter(&mut self, id: u32, all: Vec<Annotation<'a>>) -> Result {
        const OF_VARIABLES: [&str; 7] =
            ["Binding", "Constant", "DescriptorSet", "Index", "InputAttachmentIndex", "Invariant", "Location"];
        let (grouped, own): (Vec<_>, _) = all.into_iter().partition(|annotation| match *annotation {
            Annotation::Decoration(number, _) => {
                annotations::kind().case(number).is_some_and(|case| OF_VARIABLES.contains(&case.name()))
            }
            Annotation::Name(_) => false,
        });
        if !grouped.is_empty() {
            let group = self.new_id();
            self.annotate(group, None, grouped)?;
            self.emit(Section::Decorations, opcode::DECORATION_GROUP, &[group], &[])?;
            self.emit(Section::Decorations, opcode::GROUP_DECORATE, &[group], &[id])?;
        }
        self.annotate(id, None, own)
    }

    /// The opcodes that apply a decoration to an id and to a member.
    fn decorating_opcodes(&self, decoration: u32) -> [u16; 2] {
        let case = annotations::kind().case(decoration);
        let first = case.and_then(|case| Some((case.name(), case.parameters.first()?.kind)));
        match first {
            Some((name, kind)) if kind.is_id() && name != "ConditionalINTEL" => {
                [opcode::DECORATE_ID, opcode::MEMBER_DECORATE_ID]
            }
            Some(("UserSemantic" | "UserTypeGOOGLE", Kind::String)) if self.tables.has_string_decorations => {
                [opcode::DECORATE_STRING, opcode::MEMBER_DECORATE_STRING]
            }
            _ => [opcode::DECORATE, opcode::MEMBER_DECORATE],
        }
    }

    /// Puts a line, or none, in force for what comes next in a section.
    #[inline]
    pub(super) fn set_line(&mut self, section: Section, line: Option<AttrRef<'a>>) -> Result {
        if std::mem::replace(&mut self.tables.lines[section as usize], line.map(Into::into)) == line.map(Into::into) {
            return Ok(());
        }
        let Some(line) = line else { return self.emit(section, opcode::NO_LINE, &[], &[]) };
        let Some(operands) = items::listed(line, opcode::LINE) else {
            bail!("needs a #spirv.line as its '{LINE}', but has {line}")
        };
        let mut pieces = Pieces::new();
        encode::whole_list(&grammar::known(opcode::LINE).operands, operands, &mut pieces)?;
        self.words(&pieces).and_then(|words| self.emit(section, opcode::LINE, &[], &words))
    }
}
