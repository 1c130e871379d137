//! Reading into IR that exists.

use mirlo_core::{
    Blob, Block, Importer, Ir, Mapping, Name, Op, OpRef, Position, ResourceOwner, ResourceRef, ResourceValue, Use,
};

use super::{Reader, Root};
use crate::{File, Header, ReadError, ReadErrorKind, ReadOptions};

/// Reads a file's ops onto the end of `block`. They are verified on their own, before they are put there.
///
/// A builtin resource whose key is taken by other data gets a new key.
///
/// # Errors
/// As for [`read`](crate::read), or if the key of any other resource is taken by other data, since what refers to it
/// cannot be seen. What cannot be decoded is refused too, since it is tied to its own file. `ir` is then left as it was.
pub fn read_into(
    ir: &mut Ir,
    block: Block,
    bytes: impl Into<Blob>,
    options: &ReadOptions,
) -> Result<Header, ReadError> {
    // An IR of the file's own keeps a failure from leaving anything behind, and its resource keys from meaning `ir`'s.
    let options = &options.clone().keep_undecoded(false);
    let (source, header) =
        Reader::open(ir.registry().clone(), File::new(bytes)?, options, Root::NewModule, None)?.finish()?;
    import(&source, ir, block)?;
    Ok(header)
}

fn import(source: &Ir, ir: &mut Ir, block: Block) -> Result<(), ReadError> {
    let mut resources = Vec::new();
    for resource in source.resources().filter(|resource| resource.owner() != ResourceOwner::BUILTIN) {
        let (owner, key) = (owner_in(ir, resource), ir.name(resource.key()));
        match ir.find_resource(owner, key).map(|old| ir.at(old).value()) {
            None | Some(ResourceValue::Declared) => resources.push((owner, key, resource.value())),
            Some(old) if [old, &ResourceValue::Declared].contains(&resource.value()) => {}
            Some(_) => {
                let message = format_args!("the IR has another resource '{}' of the same owner", resource.key());
                return Err(ReadError::new(ReadErrorKind::Invalid, message));
            }
        }
    }

    let (mut importer, mut mapping) = (Importer::new(source, ir), Mapping::default());
    let ops = source.root().regions().flat_map(|region| region.ops());
    let copies: Vec<Op> = ops.map(|op| importer.op(op.id(), &mut mapping)).collect::<Result<_, _>>()?;
    copies.into_iter().for_each(|copy| ir.move_op(copy, Position::End(block)));
    source.root().walk().for_each(|op| copy_use_orders(op, ir, &mapping));
    for (owner, key, value) in resources {
        let resource = ir.resource(owner, key);
        ir.set_resource(resource, value.clone())?;
    }
    Ok(())
}

fn owner_in(ir: &mut Ir, resource: ResourceRef<'_>) -> ResourceOwner {
    let mut copy = |name: Name| ir.name(resource.ir().at(name));
    match resource.owner() {
        ResourceOwner::External(tool) => ResourceOwner::External(copy(tool)),
        ResourceOwner::Dialect(dialect) => ResourceOwner::Dialect(copy(dialect)),
        _ => unreachable!("a file has no other owners"),
    }
}

fn copy_use_orders(op: OpRef<'_>, ir: &mut Ir, mapping: &Mapping) {
    let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    for value in op.results().chain(arguments).filter(|value| value.uses().nth(1).is_some()) {
        let uses: Option<Vec<Use>> = value.uses().map(|at| Some(Use { op: mapping.op(at.op)?, ..at })).collect();
        if let (Some(copy), Some(uses)) = (mapping.value(value.id()), uses) {
            ir.reorder_uses(copy, &uses);
        }
    }
}
