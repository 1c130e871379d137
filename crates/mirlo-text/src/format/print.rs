//! Writing text by a format.

use mirlo_core::{Attr, OpRef, RegionRef, TypeRef, ValueRef};
use mirlo_define::Parameters;
use mirlo_define::internal::{Schema, Side, Slot, regions, successors};
use mirlo_spec::ast::{Anchor, Declaration, Element, Field, Step, Target};

use super::{DirectiveFunctions, Fields, items, properties};
use crate::syntax::{Printer, RegionStyle};

#[derive(Clone, Copy)]
enum Subject<'a> {
    Op(OpRef<'a>),
    Item(Parameters<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    schema: &'a Schema,
    owner: &'a Declaration,
    subject: Subject<'a>,
}

impl<'a> Writer<'a> {
    pub(super) fn of_op(schema: &'a Schema, owner: &'a Declaration, op: OpRef<'a>) -> Self {
        Self { schema, owner, subject: Subject::Op(op) }
    }

    pub(super) fn of_item(schema: &'a Schema, owner: &'a Declaration, item: Parameters<'a>) -> Self {
        Self { schema, owner, subject: Subject::Item(item) }
    }

    pub(super) fn all(&self, printer: &mut Printer<'_>) {
        self.steps(printer, self.owner.format.as_deref().unwrap_or_default());
    }

    #[inline]
    pub(super) fn op(&self) -> OpRef<'a> {
        let Subject::Op(op) = self.subject else { panic!("this format is not an op's") };
        op
    }

    #[inline]
    pub(super) fn slot(&self, index: usize) -> Slot<'a> {
        let property = &self.owner.properties[index];
        match self.subject {
            Subject::Op(op) => Slot { property, attr: op.property(&property.name) },
            Subject::Item(item) => item.slot(index),
        }
    }

    /// The values that a target is, or whose types it is.
    #[inline]
    pub(super) fn values(&self, target: Target) -> impl ExactSizeIterator<Item = ValueRef<'a>> + use<'a> {
        let (op, owner) = (self.op(), self.owner);
        let (side, range) = match target {
            Target::Field(Field::Operand(group)) | Target::TypesOf(Field::Operand(group)) => {
                (Side::Operands, Side::Operands.range(op, owner, group))
            }
            Target::TypesOf(Field::Result(group)) => (Side::Results, Side::Results.range(op, owner, group)),
            Target::ResultTypes => (Side::Results, 0..op.results().len()),
            _ => (Side::Operands, 0..op.operands().len()),
        };
        range.map(move |index| side.value(op, index))
    }

    #[inline]
    pub(super) fn types(&self, target: Target) -> impl Iterator<Item = TypeRef<'a>> + use<'a> {
        self.values(target).map(ValueRef::ty)
    }

    fn steps(&self, printer: &mut Printer<'_>, steps: &[Step]) {
        for step in steps {
            if step.has_space {
                printer.text(" ");
            }
            match step.element {
                Element::Literal(ref text) => _ = printer.text(text),
                Element::Space | Element::Flag(_) => {}
                Element::Target { target: Target::Field(Field::Region(index)), .. } => {
                    printer.separated(regions(self.op(), index), |printer, region| {
                        printer.region(region, self.style(region))
                    });
                }
                Element::Optional { ref anchor, ref then, ref otherwise } => {
                    self.steps(printer, if self.has(anchor) { then } else { otherwise });
                }
                Element::Clauses { ref clauses, has_commas, .. } => {
                    for (index, (_, steps)) in clauses.iter().filter(|(anchor, _)| self.has(anchor)).enumerate() {
                        self.steps(printer.text(if has_commas && index > 0 { ", " } else { "" }), steps);
                    }
                }
                Element::Custom(hook, ref arguments) => {
                    self.schema.hook::<DirectiveFunctions>(hook).1(printer, &Fields { writer: *self, arguments });
                }
                ref element => self.simple(printer, element),
            }
        }
    }

    /// The elements that hold no region. They are apart to keep the frames of that recursion small.
    #[inline(never)]
    fn simple(&self, printer: &mut Printer<'_>, element: &Element) {
        match *element {
            Element::Newline => printer.newline(),
            Element::Target { target, is_qualified } => self.target(printer, target, is_qualified),
            Element::AttrDict { has_keyword } => {
                let prefix = if has_keyword { " attributes " } else { " " };
                printer.attr_dict_where(self.op(), prefix, |name, value| self.shows(name, value, false))
            }
            Element::PropDict => {
                let all =
                    self.op().properties().and_then(|all| all.as_dictionary()).map_or(&[][..], |all| all.entries());
                let is_shown =
                    |entry: &&mirlo_core::NamedAttr| self.shows(&self.op().ir().at(entry.name), entry.value, true);
                let shown: Vec<_> = all.iter().filter(is_shown).copied().collect();
                if shown.is_empty() { printer } else { printer.text(" <").entries(&shown).text(">") }
            }
            Element::FunctionalType(inputs, results) => printer.signature(self.types(inputs), self.types(results)),
            Element::MixedList { operands, property, brackets: [open, close] } => {
                let constants = self.slot(property).attr.and_then(|attr| attr.as_dense()?.values::<i64>());
                printer
                    .text(open)
                    .mixed_list(constants.into_iter().flatten(), self.values(Target::Field(Field::Operand(operands))))
                    .text(close)
            }
            _ => printer,
        };
    }

    #[inline]
    fn target<'p, 'i>(&self, printer: &'p mut Printer<'i>, target: Target, is_qualified: bool) -> &'p mut Printer<'i> {
        match target {
            Target::Field(Field::Property(index)) => {
                properties::print(printer, self.schema, self.slot(index), is_qualified)
            }
            Target::Field(Field::Successor(index)) => {
                printer.separated(successors(self.op(), index), Printer::successor)
            }
            Target::Field(_) | Target::Operands => printer.values(self.values(target)),
            _ if is_qualified || items::stripped_type(self.owner, target).is_none() => {
                printer.types(self.types(target))
            }
            _ => printer.separated(self.types(target), |printer, ty| printer.stripped(ty.id().into())),
        }
    }

    /// Whether a dictionary has to show this entry: neither the format nor a default tells it.
    #[inline]
    fn shows(&self, name: &[u8], value: Attr, in_prop_dict: bool) -> bool {
        if self.owner.formatted.iter().any(|formatted| formatted.as_bytes() == name) {
            return false;
        }
        let property = self.owner.properties.iter().find(|property| property.name.as_bytes() == name);
        property.is_none_or(|property| {
            in_prop_dict == self.owner.has_prop_dict
                && Slot { property, attr: Some(self.op().ir().at(value)) }.is_notable()
        })
    }

    #[inline]
    fn has(&self, anchor: &Anchor) -> bool {
        anchor.iter().any(|&field| match field {
            Field::Property(index) => self.slot(index).is_notable(),
            Field::Region(index) => regions(self.op(), index).any(|region| !region.is_empty()),
            Field::Successor(index) => successors(self.op(), index).len() > 0,
            Field::Operand(_) | Field::Result(_) => self.values(Target::TypesOf(field)).len() > 0,
        })
    }

    fn style(&self, region: RegionRef<'_>) -> RegionStyle {
        let last = region.entry().and_then(|entry| entry.last_op());
        RegionStyle::new()
            .implicit_terminator(self.owner.implicit_terminator.is_some() && last.is_some_and(says_nothing))
    }
}

fn says_nothing(op: OpRef<'_>) -> bool {
    op.operands().len() + op.results().len() == 0 && op.properties().is_none() && op.discardable_attributes().is_empty()
}
