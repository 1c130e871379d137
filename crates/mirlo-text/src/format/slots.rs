//! Where the parts of an op wait while its format is read. They come in any order, and types after their values.

use mirlo_core::{Attr, Block, Region, Type};
use mirlo_spec::ast::{Declaration, Field, Target};

use crate::syntax::Operand;

/// What was read of one field. Only the members of its kind are used.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) operands: Vec<Operand>,
    pub(super) types: Vec<Type>,
    /// Whether the text has had its say on the types, even if that was none.
    pub(super) has_types: bool,
    pub(super) property: Option<Attr>,
    pub(super) regions: Vec<Region>,
    pub(super) successors: Vec<Block>,
}

/// A slot for all operands, one for all results, and one for each field. They are used again, for their vectors.
#[derive(Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// Where the operands, results, properties, regions and successors start.
    starts: [usize; 5],
}

impl Slots {
    #[inline]
    pub(super) fn reset(&mut self, owner: &Declaration) {
        let counts = [
            owner.operands.len(),
            owner.results.len(),
            owner.properties.len(),
            owner.regions.len(),
            owner.successors.len(),
        ];
        let mut end = 2;
        self.starts = counts.map(|count| {
            end += count;
            end - count
        });
        if self.slots.len() < end {
            self.slots.resize_with(end, Slot::default);
        }
        for slot in &mut self.slots[..end] {
            slot.operands.clear();
            slot.types.clear();
            slot.regions.clear();
            slot.successors.clear();
            (slot.has_types, slot.property) = (false, None);
        }
    }

    #[inline]
    fn position(&self, target: Target) -> usize {
        let field = match target {
            Target::Operands | Target::OperandTypes => return 0,
            Target::ResultTypes => return 1,
            Target::Field(field) | Target::TypesOf(field) => field,
        };
        match field {
            Field::Operand(index) => self.starts[0] + index,
            Field::Result(index) => self.starts[1] + index,
            Field::Property(index) => self.starts[2] + index,
            Field::Region(index) => self.starts[3] + index,
            Field::Successor(index) => self.starts[4] + index,
        }
    }

    #[inline]
    pub(super) fn of(&mut self, target: Target) -> &mut Slot {
        let position = self.position(target);
        &mut self.slots[position]
    }

    #[inline]
    pub(super) fn field(&mut self, field: Field) -> &mut Slot {
        self.of(Target::Field(field))
    }

    /// The slot of all operands or of all results, and that of one group.
    pub(super) fn whole_and_part(&mut self, whole: Target, part: Field) -> [&mut Slot; 2] {
        let positions = [self.position(whole), self.position(Target::Field(part))];
        self.slots.get_disjoint_mut(positions).expect("each has a slot of its own")
    }
}
