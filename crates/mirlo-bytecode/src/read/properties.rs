//! Decoding an op's properties, whose bytes have no names or tags: only the op's layout tells what they are.

use std::ops::Range;

use mirlo_core::registry::{Knowledge, OpDefinition, Property, Storage};
use mirlo_core::{Attr, Escaped, Ir, NamedAttr, Type};
use smallvec::{SmallVec, smallvec};

use super::items::unexpected;
use super::{Decoder, Items};
use crate::error::require;
use crate::file::in_range;
use crate::format::{order_in, since, stored_order};
use crate::releases::{OpHistory, Releases};
use crate::{File, ReadError, ReadErrorKind};

/// Decodes row `index` of the properties, for an op with row `name` of the op names.
pub(super) fn decode(file: &File, items: &mut Items, name: usize, index: usize) -> Result<Option<Attr>, ReadError> {
    let (row, range) = (&file.dialects.op_names[name], file.properties[index].clone());
    let (text, name, registry) = (file.op_name(name), items.op_name(file, name), items.ir.registry().clone());
    if !row.was_registered {
        let input = &mut Decoder::new(file, items, range, row.dialect);
        let properties = input.attr()?;
        input.cursor.finish("an op's properties")?;
        return Ok(Some(properties));
    }

    // The registry's own copy of the definition can be borrowed while the IR changes.
    let (history, origin) = (items.history.clone(), items.origin);
    let op = items.ir.at(name);
    let definition = registry.dialect(op.dialect()).and_then(|dialect| dialect.op(op.without_dialect()));
    let is_defined = op.knowledge() == Knowledge::Defined;
    let attempt = Attempt { file, range: range.clone(), dialect: row.dialect };
    let changed = history.as_ref().and_then(|history| history.op(&text)).filter(|op| op.entry.members.is_some());
    let decoded = match (changed, definition) {
        (Some(op), _) => attempt.by_candidates(items, op, definition.filter(|_| is_defined)),
        (None, Some(definition)) => attempt.by_definition(items, definition.properties(), origin.nearest),
        (None, None) => {
            let message = format_args!(
                "the properties of '{op}' are in a layout that mirlo does not know; \
                 have a tool that knows the op print the file as generic text"
            );
            return Err(ReadError::unsupported(range.start, message));
        }
    };
    decoded.map_err(|error| {
        if !attempt.is_misfit(&error) {
            return error.at(range.start);
        }
        let (op, producer, cause) = (items.ir.at(name), Escaped(file.producer()), error.message());
        let message =
            format_args!("the properties of '{op}' do not fit its layout: {cause}; the file is by '{producer}'");
        ReadError::unsupported(error.offset().unwrap_or(range.start), message)
    })
}

/// One row of properties, to try layouts on.
struct Attempt<'a> {
    file: &'a File,
    range: Range<usize>,
    dialect: usize,
}

impl Attempt<'_> {
    fn by_definition(&self, items: &mut Items, layout: &[Property], release: u32) -> Result<Option<Attr>, ReadError> {
        let order = order_in(release, self.file.version());
        let mut decode = |with_later: bool| {
            let input = &mut Decoder::new(self.file, items, self.range.clone(), self.dialect);
            by_layout(input, stored_order(layout, order).filter(|property| with_later || !property.is_added_later()))
        };
        match decode(false) {
            Err(error) if layout.iter().any(Property::is_added_later) => decode(true).or(Err(error)),
            decoded => decoded,
        }
    }

    /// Tries the layout of each release that the file may be of. All that fit must agree.
    fn by_candidates(
        &self,
        items: &mut Items,
        op: OpHistory<'_>,
        defined: Option<&OpDefinition>,
    ) -> Result<Option<Attr>, ReadError> {
        let mut outcome = Err(ReadError::malformed(self.range.start, "its release has no such op with properties"));
        // MLIR 16 has no properties.
        for release in (items.origin.candidates & op.entry.releases).iter().filter(|&release| release > 16) {
            let decoded = match defined.filter(|_| release == Releases::OWN) {
                Some(definition) => self.by_definition(items, definition.properties(), release),
                None => self
                    .by_definition(items, &op.layout(release).unwrap_or_default(), release)
                    .and_then(|decoded| check_kinds(&items.ir, op, release, decoded).map(|()| decoded)),
            };
            outcome = match (outcome, decoded) {
                (_, Err(error)) if !self.is_misfit(&error) => return Err(error),
                (Ok(first), Ok(second)) if first != second => {
                    return Err(ReadError::malformed(self.range.start, "releases differ on what they mean"));
                }
                (Ok(first), _) => Ok(first),
                (Err(_), decoded) => decoded,
            };
        }
        outcome
    }

    /// An error inside an attribute is that attribute's, and no matter of the layout.
    fn is_misfit(&self, error: &ReadError) -> bool {
        let is_own = error.offset().is_none_or(|at| (self.range.start..=self.range.end).contains(&at));
        is_own && error.kind() != ReadErrorKind::Limit
    }
}

fn check_kinds(ir: &Ir, op: OpHistory<'_>, release: u32, properties: Option<Attr>) -> Result<(), ReadError> {
    let mut entries = properties.and_then(|all| ir.at(all).as_dictionary()).into_iter().flat_map(|all| all.iter());
    match entries.find(|&(name, value)| !op.members(&name, Releases::only(release)).any(|it| it.fits(value))) {
        Some((name, value)) => Err(unexpected(&format!("another kind of attribute as '{name}'"), value)),
        None => Ok(()),
    }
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
