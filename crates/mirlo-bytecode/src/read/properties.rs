//! Decoding an op's properties, whose bytes have no names or tags: only the op's layout tells what they are.

use mirlo_core::registry::{Property, Storage};
use mirlo_core::{Attr, Escaped, NamedAttr, Type};
use smallvec::{SmallVec, smallvec};

use super::items::unexpected;
use super::{Decoder, Items};
use crate::error::require;
use crate::file::in_range;
use crate::format::{since, stored_order};
use crate::{File, ReadError, ReadErrorKind};

/// Decodes row `index` of the properties, for an op with row `name` of the op names.
pub(super) fn decode(file: &File, items: &mut Items, name: usize, index: usize) -> Result<Option<Attr>, ReadError> {
    let (row, range) = (&file.dialects.op_names[name], file.properties[index].clone());
    let (name, registry, offset) = (items.op_name(file, name), items.ir.registry().clone(), range.start);
    let input = &mut Decoder::new(file, items, range, row.dialect);
    if !row.was_registered {
        let properties = input.attr()?;
        input.cursor.finish("an op's properties")?;
        return Ok(Some(properties));
    }

    // The registry's own copy of the definition can be borrowed while the IR changes.
    let op = input.items.ir.at(name);
    let Some(definition) = registry.dialect(op.dialect()).and_then(|dialect| dialect.op(op.without_dialect())) else {
        let message = format_args!(
            "the properties of '{op}' are in a layout that mirlo does not know; \
             have a tool that knows the op print the file as generic text"
        );
        return Err(ReadError::unsupported(offset, message));
    };
    let (layout, version) = (definition.properties(), input.version());
    let mut decoded = by_layout(input, stored_order(layout, version).filter(|property| !property.is_added_later()));
    if decoded.is_err() && layout.iter().any(Property::is_added_later) {
        let again = &mut Decoder::new(file, input.items, file.properties[index].clone(), row.dialect);
        decoded = by_layout(again, stored_order(layout, version)).or(decoded);
    }
    decoded.map_err(|error| {
        // An error inside an attribute is that attribute's, and no matter of the layout.
        let is_own = error.offset().is_none_or(|at| (offset..=input.cursor.rest().end).contains(&at));
        if !is_own || error.kind() == ReadErrorKind::Limit {
            return error.at(offset);
        }
        let (op, producer, cause) = (input.items.ir.at(name), Escaped(file.producer()), error.message());
        let message =
            format_args!("the properties of '{op}' do not fit its layout: {cause}; the file is by '{producer}'");
        ReadError::unsupported(error.offset().unwrap_or(offset), message)
    })
}

fn by_layout<'a>(
    input: &mut Decoder<'_>,
    layout: impl Iterator<Item = &'a Property>,
) -> Result<Option<Attr>, ReadError> {
    let mut entries = SmallVec::<[NamedAttr; 8]>::new();
    for property in layout {
        if let Some(value) = field(input, property)? {
            entries.push(NamedAttr { name: input.ir().name(property.name()), value });
        }
    }
    input.cursor.finish("the properties")?;
    Ok(input.ir().dictionary(&entries)?.unless_empty())
}

fn field(input: &mut Decoder<'_>, property: &Property) -> Result<Option<Attr>, ReadError> {
    Ok(Some(match property.storage() {
        Storage::Attribute if property.is_optional() => return input.optional_attr(),
        Storage::Attribute => input.attr()?,
        Storage::SegmentSizes(count) if input.version() >= since::NATIVE_SEGMENT_SIZES => {
            let sizes = segment_sizes(input, count as usize)?;
            input.ir().dense_array_attr(&sizes)
        }
        Storage::SegmentSizes(count) => {
            let sizes = input.attr()?;
            let sizes = input.items.ir.at(sizes);
            if crate::format::segment_sizes(sizes, count).is_none() {
                return Err(unexpected(&format!("the sizes of {count} segments"), sizes));
            }
            sizes.id()
        }
        Storage::Integer(ty) => integer(input, ty)?,
        Storage::OptionalInteger(ty) => {
            let value = input.bool()?.then(|| integer(input, ty)).transpose()?;
            input.ir().array_attr(value.as_slice())?
        }
        Storage::Unit => [Attr::FALSE, Attr::UNIT][usize::from(input.bool()?)],
        _ => return Err(input.error(format_args!("the encoding of '{}' is not known", property.name()))),
    }))
}

fn integer(input: &mut Decoder<'_>, ty: Type) -> Result<Attr, ReadError> {
    let number = input.varint()?;
    Ok(input.ir().integer_attr(ty, number)?)
}

/// All sizes, or else those that are not zero, each with its position in its low bits.
fn segment_sizes(input: &mut Decoder<'_>, count: usize) -> Result<SmallVec<[i32; 8]>, ReadError> {
    let (offset, cursor) = (input.cursor.position(), &mut input.cursor);
    let (stored, is_sparse) = cursor.flagged_count("segments")?;
    require!(offset, stored == count || is_sparse && stored < count, "expected {count} segments, found {stored}");
    let width = if is_sparse && stored > 0 { cursor.index(9, "the width of a position")? } else { 0 };
    let mut sizes = smallvec![0; count];
    for index in 0..stored as u64 {
        let both = cursor.varint("the size of a segment")?;
        let (size, position) = (both >> width, if is_sparse { both % (1 << width) } else { index });
        require!(offset, size <= i32::MAX as u64, "expected a segment's size of at most 31 bits, found {size}");
        sizes[in_range(offset, position, count, "a segment")?] = size as i32;
    }
    Ok(sizes)
}
