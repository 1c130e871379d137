//! Putting a value's uses in the order that they had when it was written.

use mirlo_core::{Ir, Use, Value};
use smallvec::{SmallVec, smallvec};

use crate::error::require;
use crate::file::UseOrder;
use crate::{File, ReadError};

/// Reading leaves the uses from the last in the file to the first, and `order` tells where each of those belongs.
pub(super) fn apply(file: &File, ir: &mut Ir, value: Value, order: &UseOrder) -> Result<(), ReadError> {
    let uses: SmallVec<[Use; 8]> = ir.at(value).uses().collect();
    let (count, offset, mut cursor) = (uses.len(), order.numbers.start, file.cursor(order.numbers.clone()));
    if count < 2 {
        return Ok(());
    }
    let mut places: SmallVec<[usize; 8]> = if order.is_pairs { (0..count).collect() } else { SmallVec::new() };
    while !cursor.is_empty() {
        let place = cursor.index(count, "a use")?;
        match order.is_pairs {
            true => places[cursor.index(count, "a use")?] = place,
            false => places.push(place),
        }
    }
    require!(offset, places.len() == count, "expected an order of {count} uses, found one of {}", places.len());
    let mut ordered: SmallVec<[Option<Use>; 8]> = smallvec![None; count];
    for (place, at) in places.into_iter().zip(uses) {
        require!(offset, ordered[place].replace(at).is_none(), "expected an order of uses, found place {place} twice");
    }
    ir.reorder_uses(value, &ordered.into_iter().flatten().collect::<SmallVec<[Use; 8]>>());
    Ok(())
}
