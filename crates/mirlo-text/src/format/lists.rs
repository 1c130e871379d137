//! Lists that mix constants with values, as the offsets of a slice do: `[%i, 4]`.

use mirlo_core::{Attr, DYNAMIC, Value};
use smallvec::SmallVec;

use super::Result;
use crate::syntax::{Operand, Parser, Printer};

/// A list of constants and values, as it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MixedList {
    /// An `array<i64>` of all items, with [`DYNAMIC`] for each value.
    pub constants: Attr,
    /// The values.
    pub operands: Vec<Operand>,
}

impl Parser<'_> {
    /// Takes `open`, integers and operands with commas between them, and `close`.
    pub fn mixed_list(&mut self, open: &str, close: &str) -> Result<MixedList> {
        let mut operands = Vec::new();
        Ok(MixedList { constants: self.mixed_list_into(open, close, &mut operands)?, operands })
    }

    pub(super) fn mixed_list_into(&mut self, open: &str, close: &str, operands: &mut Vec<Operand>) -> Result<Attr> {
        let mut constants = SmallVec::<[i64; 8]>::new();
        self.list(open, close, |parser| {
            if parser.is_at("%") {
                operands.push(parser.operand()?);
                constants.push(DYNAMIC);
            } else {
                constants.push(parser.integer()?);
            }
            Ok(())
        })?;
        Ok(self.dense_array_attr(&constants))
    }
}

impl Printer<'_> {
    /// Prints `constants` with commas between them, and the next of `values` for each that is [`DYNAMIC`].
    pub fn mixed_list(
        &mut self,
        constants: impl IntoIterator<Item = i64>,
        values: impl IntoIterator<Item = impl Into<Value>>,
    ) -> &mut Self {
        let mut values = values.into_iter();
        self.separated(constants, |printer, constant| match (constant == DYNAMIC).then(|| values.next()).flatten() {
            Some(value) => printer.value(value),
            None => printer.integer(constant),
        })
    }
}
