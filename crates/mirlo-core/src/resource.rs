//! Resources: named data that is kept beside the ops, such as a model's weights.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::require;
use crate::handle::handle;
use crate::{Blob, Error, Ir, Name, NameRef};

/// A named piece of data. Read it through a [`ResourceRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource(u32);

/// Whose a resource is. Keys are unique for each owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceOwner {
    /// A dialect's, whose attributes refer to it.
    Dialect(Name),
    /// A tool's. Nothing in the IR refers to it.
    External(Name),
}

impl ResourceOwner {
    /// The owner of what `dense_resource` attributes refer to.
    pub const BUILTIN: Self = Self::Dialect(Name::BUILTIN);
}

/// What a resource holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceValue {
    /// Nothing: only its key is known.
    Declared,
    /// Bytes.
    Blob {
        /// The bytes, which may lie at any address here.
        data: Blob,
        /// The alignment that they get in a file: a power of two.
        alignment: u32,
    },
    /// A flag.
    Bool(bool),
    /// A string.
    String(Vec<u8>),
}

/// A [`Resource`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct ResourceRef<'a> {
    ir: &'a Ir,
    id: Resource,
    data: &'a ResourceData,
}

handle!(Resource => ResourceRef, index |id| id.0 as usize, data |ir| &ir.interner.resources.list[id.0 as usize]);

impl<'a> ResourceRef<'a> {
    /// Whose it is.
    pub fn owner(self) -> ResourceOwner {
        self.data.owner
    }

    /// Its name.
    pub fn key(self) -> NameRef<'a> {
        self.ir.at(self.data.key)
    }

    /// What it holds.
    pub fn value(self) -> &'a ResourceValue {
        &self.data.value
    }
}

#[derive(Clone)]
struct ResourceData {
    owner: ResourceOwner,
    key: Name,
    value: ResourceValue,
}

#[derive(Clone, Default)]
pub(crate) struct Resources {
    list: Vec<ResourceData>,
    by_key: FxHashMap<(ResourceOwner, Name), Resource>,
}

/// # Resources
impl Ir {
    /// All resources, in the order that they were added, used or not.
    pub fn resources(&self) -> impl ExactSizeIterator<Item = ResourceRef<'_>> + Clone {
        (0..self.interner.resources.list.len() as u32).map(|index| self.at(Resource(index)))
    }

    /// The resource with this owner and key, which is declared if there was none.
    pub fn resource(&mut self, owner: ResourceOwner, key: Name) -> Resource {
        if let Some(resource) = self.find_resource(owner, key) {
            return resource;
        }
        let resources = Arc::make_mut(&mut self.interner.resources);
        let resource = Resource(resources.list.len() as u32);
        resources.list.push(ResourceData { owner, key, value: ResourceValue::Declared });
        resources.by_key.insert((owner, key), resource);
        resource
    }

    /// The resource with this owner and key, if there is one.
    pub fn find_resource(&self, owner: ResourceOwner, key: Name) -> Option<Resource> {
        self.interner.resources.by_key.get(&(owner, key)).copied()
    }

    /// Declares a resource that is new. If `key` is taken, it gets a suffix: `_1`, `_2` and so on.
    pub fn fresh_resource(&mut self, owner: ResourceOwner, key: Name) -> Resource {
        let mut candidate = key;
        for suffix in 1u64.. {
            if self.find_resource(owner, candidate).is_none() {
                break;
            }
            candidate = self.name([&*self.at(key), format!("_{suffix}").as_bytes()].concat());
        }
        self.resource(owner, candidate)
    }

    /// Sets what a resource holds.
    ///
    /// # Errors
    /// If an alignment is not a power of two, or a resource of the builtin dialect is given a flag or a string.
    pub fn set_resource(&mut self, resource: Resource, value: ResourceValue) -> Result<(), Error> {
        let old = self.at(resource);
        match value {
            ResourceValue::Declared => {}
            ResourceValue::Blob { alignment, .. } => {
                require!(
                    alignment.is_power_of_two(),
                    "the alignment of '{}' is {alignment}, not a power of two",
                    old.key()
                );
            }
            _ => require!(old.owner() != ResourceOwner::BUILTIN, "the builtin resource '{}' must be a blob", old.key()),
        }
        Arc::make_mut(&mut self.interner.resources).list[resource.0 as usize].value = value;
        Ok(())
    }
}
