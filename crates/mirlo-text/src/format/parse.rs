//! Reading text by a format.

use mirlo_core::Attr;
use mirlo_define::internal::Schema;
use mirlo_spec::ast::{Anchor, Arity, Declaration, Element, Field, Step, Target};

use super::{DirectiveFunctions, Result, Slots, Targets, items, properties};
use crate::syntax::{OpState, Parser};

pub(super) struct Reader<'a> {
    pub(super) schema: &'a Schema,
    pub(super) owner: &'a Declaration,
    pub(super) slots: &'a mut Slots,
    /// `None` for a type or an attribute, whose format has nothing that needs it.
    pub(super) op: Option<&'a mut OpState>,
}

impl Reader<'_> {
    pub(super) fn steps(&mut self, parser: &mut Parser<'_>, steps: &[Step]) -> Result {
        self.group(parser, steps, &[])
    }

    /// Once a group has begun, a property that is its `anchor` is no longer optional.
    fn group(&mut self, parser: &mut Parser<'_>, steps: &[Step], anchor: &[Field]) -> Result {
        for step in steps {
            match step.element {
                Element::Literal(ref text) => parser.expect(text)?,
                Element::Space | Element::Newline => {}
                Element::Target { target: Target::Field(Field::Region(index)), .. } => self.regions(parser, index)?,
                Element::Target { target: Target::Field(field @ Field::Property(index)), .. }
                    if anchor.contains(&field) =>
                {
                    let value = properties::parse(parser, self.schema, &self.owner.properties[index])?;
                    self.slots.field(field).property = Some(value);
                }
                Element::Target { target, is_qualified } => self.target(parser, target, is_qualified)?,
                Element::Optional { ref anchor, ref then, ref otherwise } => {
                    self.group(parser, if self.starts(parser, then) { then } else { otherwise }, anchor)?;
                }
                Element::Clauses { ref clauses, has_commas, is_lax } => {
                    let ends_in_comma = self.clauses(parser, clauses, has_commas)?;
                    if ends_in_comma && !is_lax {
                        return Err(parser.expected("the name of a parameter"));
                    }
                }
                Element::Custom(hook, ref arguments) => {
                    for &(target, _) in arguments.iter().filter(|(target, is_ref)| !is_ref && is_types(*target)) {
                        self.slots.of(target).has_types = true;
                    }
                    self.schema.hook::<DirectiveFunctions>(hook).0(
                        parser,
                        &mut Targets { slots: self.slots, arguments },
                    )?;
                }
                ref element => self.simple(parser, element)?,
            }
        }
        Ok(())
    }

    /// The elements that hold no region. They are apart to keep the frames of that recursion small.
    #[inline(never)]
    fn simple(&mut self, parser: &mut Parser<'_>, element: &Element) -> Result {
        match (element, self.op.as_deref_mut()) {
            (&Element::Flag(index), _) => self.slots.field(Field::Property(index)).property = Some(Attr::UNIT),
            (Element::AttrDict { has_keyword: false }, Some(op)) => parser.attr_dict(op)?,
            (Element::AttrDict { has_keyword: true }, Some(op)) => parser.keyword_attr_dict(op)?,
            (Element::PropDict, Some(op)) if parser.is_at("<") => {
                let properties = parser.bracketed("<", ">", Parser::dictionary_literal)?;
                op.properties.extend(parser.at(properties).entries());
            }
            (&Element::FunctionalType(inputs, results), _) => {
                let mut first = std::mem::take(&mut self.slots.of(inputs).types);
                parser.signature(&mut first, &mut self.slots.of(results).types)?;
                self.slots.of(inputs).types = first;
                (self.slots.of(inputs).has_types, self.slots.of(results).has_types) = (true, true);
            }
            (&Element::MixedList { operands, property, brackets: [open, close] }, _) => {
                let constants =
                    parser.mixed_list_into(open, close, &mut self.slots.field(Field::Operand(operands)).operands)?;
                self.slots.field(Field::Property(property)).property = Some(constants);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the text has the optional group that consists of `steps`.
    fn starts(&self, parser: &Parser<'_>, steps: &[Step]) -> bool {
        let first = steps.iter().find_map(|step| match step.element {
            Element::Literal(ref text) => Some(parser.is_at(text)),
            Element::Target { target, .. } => Some(self.is_at(parser, target)),
            Element::MixedList { brackets: [open, _], .. } => Some(parser.is_at(open)),
            _ => None,
        });
        first.unwrap_or(false)
    }

    #[inline]
    fn is_at(&self, parser: &Parser<'_>, target: Target) -> bool {
        match target {
            Target::Field(Field::Property(index)) => {
                properties::is_at(parser, self.schema, &self.owner.properties[index])
            }
            Target::Field(Field::Region(_)) => parser.is_at("{"),
            Target::Field(Field::Successor(_)) => parser.is_at("^"),
            Target::Field(_) | Target::Operands => parser.is_at_operand(),
            _ => parser.is_at_type(),
        }
    }

    #[inline(never)]
    fn target(&mut self, parser: &mut Parser<'_>, target: Target, is_qualified: bool) -> Result {
        let arity = match target {
            Target::Field(field) | Target::TypesOf(field) => self.owner.arity(field),
            _ => Arity::Variadic,
        };
        let is_there = arity == Arity::One || self.is_at(parser, target);
        let slot = self.slots.of(target);
        slot.has_types |= is_types(target);
        match target {
            _ if !is_there => {}
            Target::Field(Field::Property(index)) => {
                slot.property = Some(properties::parse(parser, self.schema, &self.owner.properties[index])?);
            }
            Target::Field(Field::Successor(_)) => repeat(parser, arity, &mut slot.successors, Parser::successor)?,
            Target::Field(_) | Target::Operands if arity == Arity::Variadic => {
                parser.operands_into(&mut slot.operands)?
            }
            Target::Field(_) | Target::Operands => slot.operands.push(parser.operand()?),
            _ => match items::stripped_type(self.owner, target).filter(|_| !is_qualified) {
                Some(name) => slot.types.push(items::parse_stripped_type(parser, name)?),
                None => repeat(parser, arity, &mut slot.types, Parser::ty)?,
            },
        }
        Ok(())
    }

    fn regions(&mut self, parser: &mut Parser<'_>, index: usize) -> Result {
        let (arity, regions) = (self.owner.regions[index].arity, &mut self.slots.field(Field::Region(index)).regions);
        if arity == Arity::One || parser.is_at("{") {
            repeat(parser, arity, regions, |parser| parser.region(&[]))?;
        }
        for &region in regions.iter() {
            match &self.op {
                Some(op) if self.owner.implicit_terminator.is_some() => parser.ensure_terminator(op, region),
                _ if self.owner.traits.contains(&"SingleBlock") => _ = parser.ensure_block(region),
                _ => {}
            }
        }
        Ok(())
    }

    /// Tells whether a comma follows the last.
    fn clauses(&mut self, parser: &mut Parser<'_>, clauses: &[(Anchor, Vec<Step>)], has_commas: bool) -> Result<bool> {
        let mut seen = vec![false; clauses.len()];
        let mut is_due = false;
        while let Some(index) = clauses.iter().position(|(_, steps)| self.starts(parser, steps)) {
            if std::mem::replace(&mut seen[index], true) {
                return Err(parser.mark().error(format_args!("'{}' is given twice", parser.peek_keyword())));
            }
            let (anchor, steps) = &clauses[index];
            self.group(parser, steps, if has_commas { anchor } else { &[] })?;
            is_due = has_commas && parser.eat(",");
            if has_commas && !is_due {
                break;
            }
        }
        Ok(is_due)
    }
}

fn is_types(target: Target) -> bool {
    matches!(target, Target::TypesOf(_) | Target::OperandTypes | Target::ResultTypes)
}

#[inline]
fn repeat<'a, T>(
    parser: &mut Parser<'a>,
    arity: Arity,
    list: &mut Vec<T>,
    item: impl Fn(&mut Parser<'a>) -> Result<T>,
) -> Result {
    loop {
        list.push(item(parser)?);
        if arity != Arity::Variadic || !parser.eat(",") {
            return Ok(());
        }
    }
}
