//! The table of resources.

use std::ops::Range;

use mirlo_core::{Blob, ResourceValue};

use super::{Budget, Cursor, Dialects, Strings, Weights};
use crate::ReadError;
use crate::format::ResourceKind;

/// A resource of a [`File`](crate::File).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ResourceEntry<'a> {
    /// The name of the dialect or the tool whose it is.
    pub owner: &'a [u8],
    /// Whether the owner is a tool.
    pub is_external: bool,
    /// Its name.
    pub key: &'a [u8],
    /// What it holds. A blob is a slice of the file.
    pub value: &'a ResourceValue,
}

pub(crate) struct ResourceRow {
    /// Where the table lists it.
    pub(crate) offset: usize,
    owner: Range<usize>,
    is_external: bool,
    key: Range<usize>,
    value: ResourceValue,
}

impl ResourceRow {
    pub(super) fn entry<'a>(&'a self, file: &'a [u8]) -> ResourceEntry<'a> {
        let (owner, key) = (&file[self.owner.clone()], &file[self.key.clone()]);
        ResourceEntry { owner, is_external: self.is_external, key, value: &self.value }
    }
}

pub(super) fn parse(
    file: &Blob,
    mut table: Cursor<'_>,
    mut data: Cursor<'_>,
    strings: &Strings,
    dialects: &Dialects,
    budget: &mut Budget,
) -> Result<Vec<ResourceRow>, ReadError> {
    let (mut rows, mut weights) = (Vec::new(), Weights::default());
    let mut external_groups = 0..table.count("groups of external resources")?;
    while !external_groups.is_empty() || !table.is_empty() {
        let is_external = external_groups.next().is_some();
        let owner = match is_external {
            true => strings.read(&mut table)?,
            false => dialects.rows[table.index(dialects.rows.len(), "a dialect")?].name.clone(),
        };
        for _ in 0..table.count("resources")? {
            let (offset, key) = (table.position(), strings.read(&mut table)?);
            let (len, kind) = (table.varint("the size of a resource")?, kind(&mut table)?);
            let contents = data.skip(len, "a resource")?;
            let value = match len {
                0 if !is_external => ResourceValue::Declared,
                _ => value(file, data.within(contents), kind, strings, &mut weights)?,
            };
            let copied = if let ResourceValue::String(string) = &value { string.len() } else { 0 };
            budget.spend(offset, owner.len() + key.len() + copied)?;
            rows.push(ResourceRow { offset, owner: owner.clone(), is_external, key, value });
        }
    }
    Ok(rows)
}

fn kind(table: &mut Cursor<'_>) -> Result<ResourceKind, ReadError> {
    let (offset, code) = (table.position(), table.byte("the kind of a resource")?);
    ResourceKind::from_code(code.into())
        .ok_or_else(|| ReadError::malformed(offset, format_args!("expected the kind of a resource, found {code}")))
}

fn value(
    file: &Blob,
    mut data: Cursor<'_>,
    kind: ResourceKind,
    strings: &Strings,
    weights: &mut Weights,
) -> Result<ResourceValue, ReadError> {
    let value = match kind {
        ResourceKind::Blob => {
            let (alignment, len) = (data.alignment()?, data.varint("the size of a blob")?);
            data.padding(alignment)?;
            ResourceValue::Blob { data: weights.slice(file, data.skip(len, "a blob")?), alignment }
        }
        ResourceKind::Bool => ResourceValue::Bool(data.bool("a resource")?),
        ResourceKind::String => ResourceValue::String(file[strings.read(&mut data)?].to_vec()),
    };
    data.finish("a resource")?;
    Ok(value)
}
