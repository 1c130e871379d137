//! What is settled once a format has been read whole: that it tells everything about an op, and where its spaces go.

use crate::Error;
use crate::ast::{Arity, Declaration, Element, Field, Kind, Position, SEGMENT_NAMES, Step, Target};
use crate::error::require;

fn for_each_element<'a>(steps: &'a [Step], visit: &mut impl FnMut(&'a Element)) {
    for step in steps {
        visit(&step.element);
        match &step.element {
            Element::Optional { then, otherwise, .. } => {
                [then, otherwise].iter().for_each(|steps| for_each_element(steps, visit))
            }
            Element::Clauses { clauses, .. } => clauses.iter().for_each(|(_, steps)| for_each_element(steps, visit)),
            _ => {}
        }
    }
}

/// All that `steps` read from the text.
pub(super) fn targets(steps: &[Step]) -> Vec<Target> {
    let mut targets = Vec::new();
    for_each_element(steps, &mut |element| match *element {
        Element::Target { target, .. } => targets.push(target),
        Element::Flag(index) => targets.push(Target::Field(Field::Property(index))),
        Element::FunctionalType(inputs, results) => targets.extend([inputs, results]),
        Element::MixedList { operands, property, .. } => {
            targets.extend([Field::Operand(operands), Field::Property(property)].map(Target::Field));
        }
        Element::Custom(_, ref arguments) => {
            targets.extend(arguments.iter().filter(|(_, is_ref)| !is_ref).map(|&(target, _)| target))
        }
        _ => {}
    });
    targets
}

pub(super) fn finish(owner: &mut Declaration, at: Position) -> Result<(), Error> {
    let mut steps = owner.format.take().unwrap_or_default();
    let targets = targets(&steps);
    let count = |wanted: &[Target]| targets.iter().filter(|target| wanted.contains(target)).count();
    let mut formatted = Vec::new();
    for (name, field) in owner.fields() {
        let (own, types) = (Target::Field(field), Target::TypesOf(field));
        let (mentions, type_mentions) = match field {
            Field::Operand(_) => (count(&[own, Target::Operands]), count(&[types, Target::OperandTypes])),
            _ => (count(&[own]), count(&[types, Target::ResultTypes]) * usize::from(matches!(field, Field::Result(_)))),
        };
        require!(at, mentions <= 1 && type_mentions <= 1, "the format has '{name}', or its type, twice");
        let has_other_place =
            matches!(field, Field::Result(_)) || owner.kind == Kind::Op && matches!(field, Field::Property(_));
        require!(at, mentions == 1 || has_other_place, "the format lacks '${name}'");
        formatted.extend((mentions == 1 && matches!(field, Field::Property(_))).then(|| name.to_owned()));
    }
    if owner.kind == Kind::Op {
        let (mut dictionaries, mut has_prop_dict) = (0, false);
        for_each_element(&steps, &mut |element| {
            dictionaries += usize::from(matches!(element, Element::AttrDict { .. }));
            has_prop_dict |= matches!(element, Element::PropDict);
        });
        let is_unconditional = steps.iter().any(|step| matches!(step.element, Element::AttrDict { .. }));
        require!(at, dictionaries == 1 && is_unconditional, "an op's format needs one 'attr-dict', outside any group");
        require_types(owner, &targets, at)?;
        for (side, all) in [Target::Operands, Target::ResultTypes].into_iter().enumerate() {
            if owner.has_segments[side] {
                require!(at, !targets.contains(&all), "the text must tell the size of each group: name each with '$'");
                formatted.push(SEGMENT_NAMES[side].to_owned());
            }
        }
        owner.has_prop_dict = has_prop_dict;
    }
    owner.formatted = formatted;
    Spacing { is_op: owner.kind == Kind::Op, is_open: false, after_punctuation: false }.place(&mut steps);
    owner.format = Some(steps);
    Ok(())
}

/// Checks that each type is in the text, or follows from what is.
fn require_types(op: &Declaration, targets: &[Target], at: Position) -> Result<(), Error> {
    let operands =
        op.operands.iter().enumerate().map(|(index, group)| (group, Field::Operand(index), Target::OperandTypes));
    let results =
        op.results.iter().enumerate().map(|(index, group)| (group, Field::Result(index), Target::ResultTypes));
    let (written, inferred): (Vec<_>, Vec<_>) = operands
        .chain(results)
        .partition(|&(_, field, all)| targets.contains(&Target::TypesOf(field)) || targets.contains(&all));
    let known = op.properties.iter().fold(0, |known, property| known | property.rule.binds(op));
    let known = written.iter().fold(known, |known, (group, ..)| known | group.rule.binds(op));
    let has_written_results = written.iter().any(|(_, field, _)| matches!(field, Field::Result(_)));
    for (group, field, _) in inferred {
        let follows = match field {
            Field::Result(_) if op.infer.is_some() && !has_written_results => true,
            Field::Result(_) => group.arity == Arity::One && group.rule.is_buildable(op, known),
            _ => group.rule.is_buildable(op, known),
        };
        require!(at, follows, "the type of '{0}' does not follow from the format: add 'type(${0})'", group.name);
    }
    Ok(())
}

/// Where spaces go. As in MLIR, this depends only on the order of the elements, not on which groups are printed.
struct Spacing {
    /// Only in the format of an op does an explicit space count as a word.
    is_op: bool,
    /// After an opening bracket, or an explicit space or its explicit absence.
    is_open: bool,
    after_punctuation: bool,
}

impl Spacing {
    fn place(&mut self, steps: &mut [Step]) {
        for step in steps {
            match &mut step.element {
                Element::Literal(text) => {
                    let clinging = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
                    step.has_space = !self.is_open && !clinging.contains(text.as_str());
                    self.is_open = "<({[".contains(text.as_str());
                    self.after_punctuation =
                        !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
                }
                Element::Space => {
                    (self.is_open, self.after_punctuation) =
                        (true, !step.has_space || self.after_punctuation && !self.is_op)
                }
                Element::Newline | Element::Flag(_) => {}
                Element::AttrDict { .. } | Element::PropDict => self.after_punctuation = false,
                Element::Optional { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(|steps| self.place(steps))
                }
                Element::Clauses { clauses, has_commas: false, .. } => {
                    clauses.iter_mut().for_each(|(_, steps)| self.place(steps))
                }
                element => {
                    step.has_space = !(self.is_open && self.after_punctuation);
                    if let Element::Clauses { clauses, .. } = element {
                        clauses.iter_mut().for_each(|(_, steps)| {
                            Self { is_open: true, after_punctuation: true, ..*self }.place(steps)
                        });
                    }
                    (self.is_open, self.after_punctuation) = (false, false);
                }
            }
        }
    }
}
