//! Where an op's properties go: into a row of their own, or among its attributes.

use std::cmp::Reverse;

use bumpalo::Bump;
use mirlo_core::registry::{OpDefinition, Property, Storage};
use mirlo_core::{Attr, AttrRef, Dictionary, Ir, NamedAttr, OpName, OpRef, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::survey::refusal;
use super::{Output, Tables, releases};
use crate::WriteError;
use crate::format::{order_in, segment_sizes, since, stored_order};
use crate::releases::Releases;

/// How all ops with one name, one set of properties and one set of attributes are stored.
pub(super) struct Form<'b> {
    name: OpName,
    attributes: Option<Attr>,
    fields: &'b [Field],
    /// The pinned row that holds the properties, in place of `fields`.
    row: Option<u32>,
    pub(super) uses: u32,
}

/// What the ops of one [`Form`] refer to.
#[derive(Clone, Copy)]
pub(super) struct FormIndices {
    pub(super) name: u32,
    pub(super) attributes: Option<u32>,
    pub(super) properties: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Field {
    Attr(Attr),
    Optional(Option<Attr>),
    Varint(u64),
    Bool(bool),
}

pub(super) type Fields = SmallVec<[Field; 16]>;

impl<'b> Form<'b> {
    pub(super) fn of(op: OpRef<'_>, ir: &mut Ir, tables: &Tables, bump: &'b Bump) -> Result<Self, WriteError> {
        let options = &tables.options;
        if let row @ Some(_) = pinned_row(op, tables)? {
            let attributes = op.discardable_attributes().id().unless_empty();
            return Ok(Self { name: op.name().id(), attributes, fields: &[], row, uses: 0 });
        }
        let (mut fields, mut moved) = (Fields::new(), SmallVec::<[NamedAttr; 8]>::new());
        match (op.definition(), op.properties()) {
            _ if let Some(history) = releases::history_for(op, tables) => {
                (fields, moved) = releases::properties(op, ir, history, tables).map_err(|it| refusal(op, it))?;
            }
            (Some(definition), _) => {
                let entries = entries(op)?;
                if let Some(extra) = entries.iter().find(|entry| definition.property(ir.at(entry.name)).is_none()) {
                    let name = ir.at(extra.name);
                    return Err(refusal(
                        op,
                        format_args!("its layout has no property '{name}': make that an attribute"),
                    ));
                }
                if let Err(cause) =
                    by_layout(op, ir, definition.properties(), (Releases::OWN, options.version), &mut fields)
                {
                    fields.clear();
                    for &entry in entries {
                        moved.extend(as_attribute(ir, definition, entry).map_err(|()| refusal(op, &cause))?);
                    }
                }
            }
            (None, None) => {}
            (None, Some(_)) if moves_to_attributes(op, tables) => moved.extend_from_slice(entries(op)?),
            (None, Some(properties)) if options.version >= since::PROPERTIES => {
                fields.push(Field::Attr(properties.id()))
            }
            (None, Some(_)) => {
                let reason = "it has properties, and is not known: write version 5 or later, or make them attributes";
                return Err(refusal(op, reason));
            }
        }
        let mut attributes = op.discardable_attributes().id();
        if !moved.is_empty() {
            moved.extend_from_slice(ir.at(attributes).entries());
            let cannot_merge = |error| refusal(op, format_args!("its properties cannot join its attributes: {error}"));
            attributes = ir.dictionary(&moved).map_err(cannot_merge)?;
        }
        let (name, attributes, fields) = (op.name().id(), attributes.unless_empty(), bump.alloc_slice_copy(&fields));
        Ok(Self { name, attributes, fields, row: None, uses: 0 })
    }

    pub(super) fn count(&self, tables: &mut Tables) {
        tables.op_names.count(self.name, self.uses);
        if let Some(attributes) = self.attributes {
            tables.attrs.count(attributes, self.uses);
        }
        for &field in self.fields {
            if let Field::Attr(attr) | Field::Optional(Some(attr)) = field {
                tables.attrs.count(attr, 1);
            }
        }
    }
}

/// The row that the op's properties were read from, if its file's rows are pinned and they have not changed.
fn pinned_row(op: OpRef<'_>, tables: &Tables) -> Result<Option<u32>, WriteError> {
    let properties = op.properties().map(Attr::from);
    let row = tables.source.as_ref().and_then(|source| source.rows.get(&(op.ir().find_name(op.name())?, properties)));
    match properties.filter(|_| row.is_none()) {
        Some(properties) if op.ir().undecoded(properties).is_some() => {
            Err(refusal(op, "its properties are undecoded, and were not read for an op of this name"))
        }
        Some(_)
            if op.definition().is_none()
                && releases::history_for(op, tables).is_none()
                && tables.is_registered(op.name())
                && !moves_to_attributes(op, tables) =>
        {
            Err(refusal(op, "its file stores such properties by a layout that is not known: make them attributes"))
        }
        _ => Ok(row.copied()),
    }
}

/// Whether the properties of an op without a definition go among its attributes. A reader knows one that is generic.
fn moves_to_attributes(op: OpRef<'_>, tables: &Tables) -> bool {
    tables.options.properties_as_attributes || op.name().is_generic()
}

fn entries(op: OpRef<'_>) -> Result<&[NamedAttr], WriteError> {
    let properties = op.properties().unwrap_or(op.ir().at(Attr::from(Dictionary::EMPTY)));
    let dictionary = properties.as_dictionary().ok_or_else(|| refusal(op, "its properties are not a dictionary"))?;
    Ok(dictionary.entries())
}

/// Any reader that knows an op takes its properties out of its attributes, but only those that MLIR holds as
/// attributes. Another can at most be left out, if it has the value that it then gets.
fn as_attribute(ir: &mut Ir, definition: &OpDefinition, entry: NamedAttr) -> Result<Option<NamedAttr>, ()> {
    match definition.property(ir.at(entry.name)) {
        Some(property) if !is_native(property) && !property.is_apart_from_attributes() => Ok(Some(entry)),
        Some(property) if property.default_value(ir) == Some(entry.value) => Ok(None),
        _ => Err(()),
    }
}

pub(super) fn is_native(property: &Property) -> bool {
    !matches!(property.storage(), Storage::Attribute | Storage::SegmentSizes(_))
}

/// Fails with the reason why the layout cannot be used.
pub(super) fn by_layout(
    op: OpRef<'_>,
    ir: &mut Ir,
    layout: &[Property],
    (release, version): (u32, u32),
    fields: &mut Fields,
) -> Result<(), String> {
    if version < since::PROPERTIES {
        return Err("one of its properties is no attribute to MLIR: write version 5 or later".into());
    }
    // Filling a gap adds a property, so it is done only where there is no other way.
    let fills_gaps = layout.iter().any(|property| is_native(property) && op.property(property.name()).is_some());
    let is_newer = layout.iter().any(|property| property.is_added_later() && op.property(property.name()).is_some());
    for property in
        stored_order(layout, order_in(release, version)).filter(|property| is_newer || !property.is_added_later())
    {
        let (name, given) = (property.name(), op.property(property.name()).map(Attr::from));
        if property.storage() == Storage::Attribute && property.is_optional() {
            fields.push(Field::Optional(given));
            continue;
        }
        let value = given.or_else(|| fills_gaps.then(|| property.default_value(ir))?);
        let value = ir.at(value.ok_or_else(|| format!("it lacks the property '{name}'"))?);
        add_field(value, property.storage(), version, fields)
            .ok_or_else(|| format!("its layout cannot hold {value} as the property '{name}'"))?;
    }
    Ok(())
}

fn add_field(value: AttrRef<'_>, storage: Storage, version: u32, fields: &mut Fields) -> Option<()> {
    match storage {
        Storage::Attribute => fields.push(Field::Attr(value.id())),
        Storage::SegmentSizes(count) => match (segment_sizes(value, count)?, version) {
            (sizes, since::NATIVE_SEGMENT_SIZES..) => add_segment_sizes(sizes.map(|size| size as u64), fields),
            _ => fields.push(Field::Attr(value.id())),
        },
        Storage::Integer(ty) => fields.push(integer(value, ty)?),
        Storage::OptionalInteger(ty) => {
            let mut elements = value.as_array().filter(|elements| elements.len() <= 1)?;
            fields.push(Field::Bool(elements.len() == 1));
            if let Some(element) = elements.next() {
                fields.push(integer(element, ty)?);
            }
        }
        Storage::Unit if value == Attr::UNIT || value == Attr::FALSE => fields.push(Field::Bool(value == Attr::UNIT)),
        _ => return None,
    }
    Some(())
}

fn integer(value: AttrRef<'_>, ty: Type) -> Option<Field> {
    let width = value.ty().filter(|&found| found == ty)?.bit_width()?;
    Some(Field::Varint(value.as_integer()?.word(0) & u64::MAX >> (64 - width)))
}

/// All sizes, or if at most half are not zero just those, each with its position in its low bits.
fn add_segment_sizes(sizes: impl Iterator<Item = u64> + Clone, fields: &mut Fields) {
    let used = (0u64..).zip(sizes.clone()).filter(|&(_, size)| size != 0);
    let (count, used_count) = (sizes.clone().count() as u64, used.clone().count() as u64);
    let width = used.clone().last().map_or(0, |(position, _)| u64::BITS - position.leading_zeros());
    if used_count > count / 2 || width > 8 {
        fields.extend([count << 1].into_iter().chain(sizes).map(Field::Varint));
    } else {
        fields.push(Field::Varint(used_count << 1 | 1));
        fields.extend((used_count > 0).then_some(Field::Varint(width.into())));
        fields.extend(used.map(|(position, size)| Field::Varint(size << width | position)));
    }
}

/// Encodes the fields of each form, and gives its indices. Equal bytes share a row, whatever op they are for.
pub(super) fn section(forms: &[Form<'_>], tables: &Tables, bump: &Bump) -> (Output, Vec<FormIndices>) {
    let indices = forms.iter().map(|form| FormIndices {
        name: tables.op_names.index(form.name),
        attributes: form.attributes.map(|attributes| tables.attrs.index(attributes)),
        properties: form.row,
    });
    let mut indices: Vec<_> = indices.collect();
    let mut with_fields: Vec<_> = forms.iter().zip(&mut indices).filter(|(form, _)| !form.fields.is_empty()).collect();
    with_fields.sort_by_key(|(form, _)| Reverse(form.uses));

    let (mut rows, mut row) = (Output::default(), Output::default());
    let mut known_rows = FxHashMap::<&[u8], u32>::default();
    let mut count = 0;
    let mut add = |bytes: &[u8]| {
        rows.count(bytes.len());
        rows.bytes(bytes);
        count += 1;
        count - 1
    };
    if let Some(file) = tables.source.as_ref().map(|source| &source.file) {
        known_rows
            .extend(file.properties.iter().map(|range| &file.bytes[range.clone()]).map(|bytes| (bytes, add(bytes))));
    }
    for (form, indices) in with_fields {
        for &field in form.fields {
            match field {
                Field::Attr(attr) => row.varint(tables.attrs.index(attr)),
                Field::Optional(attr) => row.flagged(attr.map_or(0, |attr| tables.attrs.index(attr)), attr.is_some()),
                Field::Varint(number) => row.varint(number),
                Field::Bool(flag) => row.byte(flag.into()),
            }
        }
        let bytes = &*bump.alloc_slice_fill_iter(row.drain());
        indices.properties = Some(*known_rows.entry(bytes).or_insert_with(|| add(bytes)));
    }
    let mut out = Output::default();
    out.varint(count);
    out.append(rows);
    (out, indices)
}
