//! Interning: each distinct type, attribute, affine expression and op name is stored once, and known by a number.
//!
//! Each table is shared between an IR, its clones and its scratch IRs until one of them adds to it.

mod ascending;
mod attrs;
mod op_names;
mod table;
mod types;

use std::sync::Arc;

pub use self::op_names::{OpName, OpNameRef};
pub(crate) use self::table::{Id, Table, hash_of};
use crate::affine::Exprs;
use crate::resource::Resources;
use crate::{Attr, AttrKind, Error, ErrorKind, Ir, Location, NameRef, Payload, Type, TypeKind, limits};

#[derive(Clone)]
pub(crate) struct Interner {
    pub(crate) types: Arc<types::Types>,
    pub(crate) attrs: Arc<attrs::Attrs>,
    pub(crate) exprs: Arc<Exprs>,
    pub(crate) op_names: Arc<op_names::OpNames>,
    pub(crate) resources: Arc<Resources>,
    /// Whether anything is [marked](MARK).
    pub(crate) has_undecoded: bool,
}

/// Set in the stored depth of a type or an attribute that is undecoded, or holds something that is.
const MARK: u16 = 1 << 15;

impl Interner {
    pub(crate) fn new() -> Self {
        let (types, attrs) = (Arc::new(types::Types::new()), Arc::new(attrs::Attrs::new()));
        let (exprs, op_names, resources) = Default::default();
        Self { types, attrs, exprs, op_names, resources, has_undecoded: false }
    }

    /// How many types and attributes there are.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.types.table.len(), self.attrs.table.len())
    }

    #[inline]
    pub(crate) fn is_marked(&self, item: Item) -> bool {
        self.depth(item) & MARK != 0
    }

    #[inline]
    fn depth(&self, item: Item) -> u16 {
        match item {
            Item::Type(ty) => self.types.table.depth(ty.0),
            Item::Attr(attr) => self.attrs.table.depth(attr.0),
        }
    }
}

/// Works out the stored depth of a new type or attribute from those of its children.
struct Depth {
    deepest: u16,
    marks: u16,
}

impl Depth {
    #[inline]
    fn new(is_undecoded: bool) -> Self {
        Self { deepest: 0, marks: if is_undecoded { MARK } else { 0 } }
    }

    #[inline]
    fn add(&mut self, child: u16) {
        (self.deepest, self.marks) = (self.deepest.max(child & !MARK), self.marks | child);
    }

    #[inline]
    fn finish(self) -> Result<u16, Error> {
        Ok(depth_above(self.deepest)? | self.marks & MARK)
    }
}

/// The depth of something whose deepest child has `deepest`.
#[inline]
pub(crate) fn depth_above(deepest: u16) -> Result<u16, Error> {
    if usize::from(deepest) >= limits::NESTING {
        let message = format_args!("types and attributes nest deeper than the limit of {}", limits::NESTING);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(deepest + 1)
}

/// A type or an attribute. The two nest in each other, so code that looks through either meets both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "MLIR interns these two, and a walker must handle both")]
pub enum Item {
    /// A type.
    Type(Type),
    /// An attribute, which may be a name or a location.
    Attr(Attr),
}

impl From<Type> for Item {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attr> for Item {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

impl From<Location> for Item {
    fn from(location: Location) -> Self {
        Self::Attr(location.into())
    }
}

impl Ir {
    /// The dialect and the payload of a type or an attribute that is not builtin.
    #[inline]
    pub fn payload(&self, item: impl Into<Item>) -> Option<(NameRef<'_>, Payload<'_>)> {
        let (dialect, payload) = match item.into() {
            Item::Type(ty) => match self.at(ty).kind() {
                TypeKind::Dialect { dialect, payload } => (dialect, payload),
                _ => return None,
            },
            Item::Attr(attr) => match self.at(attr).kind() {
                AttrKind::Dialect { dialect, payload, .. } => (dialect, payload),
                _ => return None,
            },
        };
        Some((self.at(dialect), payload))
    }

    /// Calls `visit` with each type and attribute directly inside `item`, names included, in the order of its text.
    ///
    /// Items are shared, so a recursion that does not remember what it has seen can take exponential time.
    #[inline]
    pub fn for_each_child(&self, item: Item, visit: impl FnMut(Item)) {
        match item {
            Item::Type(ty) => self.at(ty).kind().for_each_child(visit),
            Item::Attr(attr) => self.at(attr).kind().for_each_child(visit),
        }
    }
}
