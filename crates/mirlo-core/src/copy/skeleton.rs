//! Building ops on one thread while another interns what they are going to refer to.

use crate::interner::Id;
use crate::{Attr, Ir, Location, NewOp, OpName, Type};

/// An IR whose ops have numbers in place of names, attributes, locations and types. Only its structure can be read.
#[derive(Debug)]
pub struct Skeleton {
    /// What the ops are built in.
    pub ir: Ir,
    /// What all its ops but the root are called.
    name: OpName,
}

impl Skeleton {
    /// An empty module, with the registry of `like`.
    pub fn new(like: &Ir) -> Self {
        let mut ir = like.scratch();
        Self { name: ir.op_name(""), ir }
    }

    /// An op that is to get the name and the attributes of a form.
    #[inline]
    pub fn op(&self, form: usize, location: Location) -> NewOp<'static> {
        NewOp::new(self.name, location).properties(Some(Attr(Id::new(form))))
    }

    /// What stands in for a location.
    #[inline]
    pub fn location(number: usize) -> Location {
        Location(Attr(Id::new(number)))
    }

    /// What stands in for a type.
    #[inline]
    pub fn ty(number: usize) -> Type {
        Type(Id::new(number))
    }

    /// Puts in what the numbers stand for in `interned`, which gives up its own ops. Fails if one stands for nothing.
    pub fn fill(
        self,
        interned: &mut Ir,
        forms: &[NewOp<'_>],
        locations: &[Option<Location>],
        types: &[Option<Type>],
    ) -> Option<()> {
        let Self { mut ir, name } = self;
        let forms: Vec<_> = forms.iter().map(|form| (form.name, interned.settle(form.name, form.attributes))).collect();
        for data in ir.ops.iter_mut().filter(|data| data.name == name) {
            (data.name, data.attributes) = *forms.get(data.attributes.properties?.0.index())?;
            data.location = (*locations.get(data.location.0.0.index())?)?;
        }
        for data in ir.values.iter_mut() {
            data.ty = (*types.get(data.ty.0.index())?)?;
        }
        for (_, location) in ir.blocks.iter_mut().flat_map(|data| &mut data.arguments) {
            *location = (*locations.get(location.0.0.index())?)?;
        }
        std::mem::swap(&mut ir.interner, &mut interned.interner);
        std::mem::swap(ir.extensions_mut(), interned.extensions_mut());
        *interned = ir;
        Some(())
    }
}
