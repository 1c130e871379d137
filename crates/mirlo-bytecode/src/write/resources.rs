//! The two sections of resources.

use mirlo_core::{Ir, Resource, ResourceOwner, ResourceRef, ResourceValue, SideTable, limits};
use rustc_hash::FxHashMap;

use super::{Output, Tables};
use crate::format::ResourceKind;
use crate::{SectionKind, WriteError};

/// The resources to write, those of each owner together.
///
/// Who uses one that is not builtin cannot be seen, so all those are kept. Builtin ones come last, where they can be
/// added as they are met without changing an index that was given out.
pub(super) struct Resources {
    external: Vec<Resource>,
    of_dialects: Vec<Resource>,
    indices: SideTable<Resource, Option<u32>>,
}

impl Resources {
    /// Starts with the `pinned` ones, whatever their owners.
    pub(super) fn new(ir: &Ir, pinned: &[Resource]) -> Self {
        let mut kept: Vec<_> = ir.resources().filter(|resource| resource.owner() != ResourceOwner::BUILTIN).collect();
        let mut ranks = FxHashMap::default();
        for (rank, resource) in kept.iter().enumerate() {
            ranks.entry(resource.owner()).or_insert(rank);
        }
        kept.sort_by_key(|resource| ranks[&resource.owner()]);

        let mut resources = Self { external: Vec::new(), of_dialects: Vec::new(), indices: SideTable::default() };
        pinned.iter().for_each(|&resource| _ = resources.index(resource));
        for resource in kept {
            match resource.owner() {
                ResourceOwner::External(_) => resources.external.push(resource.id()),
                _ => drop(resources.index(resource.id())),
            }
        }
        resources
    }

    /// Adds a dialect's resource if it is new.
    pub(super) fn index(&mut self, resource: Resource) -> u32 {
        *self.indices[resource].get_or_insert_with(|| {
            self.of_dialects.push(resource);
            self.of_dialects.len() as u32 - 1
        })
    }
}

pub(super) fn add_sections(ir: &Ir, tables: &mut Tables, file: &mut Output) -> Result<(), WriteError> {
    let Resources { external, of_dialects, .. } = &tables.resources;
    let all: Vec<ResourceRef<'_>> = external.iter().chain(of_dialects).map(|&resource| ir.at(resource)).collect();
    if all.is_empty() {
        return Ok(());
    }
    let shares_owner = |a: &ResourceRef<'_>, b: &ResourceRef<'_>| a.owner() == b.owner();
    let (mut table, mut data) = (Output::default(), Output::default());
    let (mut widest, mut padding) = (1, 0);
    table.count(all[..external.len()].chunk_by(shares_owner).count());
    for group in all.chunk_by(shares_owner) {
        let (owner, is_external) = match group[0].owner() {
            ResourceOwner::Dialect(dialect) => (tables.dialect(ir, dialect), false),
            ResourceOwner::External(tool) => (tables.strings.name(ir, tool), true),
            _ => return Err(refusal(group[0], "the format has no such owner")),
        };
        table.varint(owner);
        table.count(group.len());
        for &resource in group {
            let start = data.len();
            let kind = match resource.value() {
                ResourceValue::Declared if !is_external => ResourceKind::Blob,
                &ResourceValue::Blob { data: ref blob, alignment } => {
                    data.varint(alignment);
                    data.count(blob.len());
                    (widest, padding) = (widest.max(alignment), padding + data.align(alignment));
                    data.blob(blob);
                    ResourceKind::Blob
                }
                &ResourceValue::Bool(flag) => {
                    data.byte(flag.into());
                    ResourceKind::Bool
                }
                ResourceValue::String(string) => {
                    data.varint(tables.strings.other(ir, string));
                    ResourceKind::String
                }
                _ => return Err(refusal(resource, "it needs a blob, a flag or a string as its value")),
            };
            table.varint(tables.strings.name(ir, resource.key().id()));
            table.varint(data.len() - start);
            table.byte(kind as u8);
        }
    }
    if padding + u64::from(widest) > limits::write_expansion(data.len() - padding) {
        let message = format_args!("aligning resources to {widest} bytes takes more padding than the limit allows");
        return Err(WriteError::limit(message));
    }
    file.section(SectionKind::ResourceOffsets, table);
    file.aligned_section(SectionKind::Resources, data, widest);
    Ok(())
}

fn refusal(resource: ResourceRef<'_>, reason: &str) -> WriteError {
    WriteError::unsupported(format_args!("cannot write the resource '{}' as bytecode: {reason}", resource.key()))
}
