//! Carrying types, attributes and resources from one IR to another.

use rustc_hash::FxHashMap;

use crate::error::require;
use crate::payload::OwnedPayload;
use crate::{
    AffineExpr, AffineExprKind, AffineMap, Attr, AttrKind, Constraint, DistinctId, Embedded, Error, FileRange,
    IntegerSet, Ir, Item, LocationKind, Name, NamedAttr, Payload, Resource, ResourceOwner, Type, TypeKind,
};

/// The interned things that were carried over from `source`, always into the same IR.
pub(crate) struct Items<'a> {
    pub(super) source: &'a Ir,
    types: FxHashMap<Type, Type>,
    attrs: FxHashMap<Attr, Attr>,
    exprs: FxHashMap<AffineExpr, AffineExpr>,
    resources: FxHashMap<Resource, Resource>,
    /// How many types and attributes, counted from the first, are the same in both.
    pub(super) common: (usize, usize),
    /// Set for a comparison. Distinct attributes are then numbered from zero as they are met, so that those of two
    /// sources can be equal.
    pub(crate) distinct_count: Option<u32>,
}

fn each<T: Copy, U>(list: &[T], import: impl FnMut(T) -> Result<U, Error>) -> Result<Vec<U>, Error> {
    list.iter().copied().map(import).collect()
}

impl<'a> Items<'a> {
    pub(crate) fn new(source: &'a Ir) -> Self {
        let (types, attrs, exprs, resources) = Default::default();
        Self { source, types, attrs, exprs, resources, common: (0, 0), distinct_count: None }
    }

    /// Imports the children first, in a small stack frame, so that rebuilding an item never recurses far.
    fn children(&mut self, to: &mut Ir, item: Item) -> Result<(), Error> {
        let mut result = Ok(());
        self.source.for_each_child(item, |child| {
            if result.is_ok() {
                result = match child {
                    Item::Type(ty) => self.ty(to, ty).map(drop),
                    Item::Attr(attr) => self.attr(to, attr).map(drop),
                };
            }
        });
        result
    }

    pub(crate) fn ty(&mut self, to: &mut Ir, ty: Type) -> Result<Type, Error> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        let mut copy = ty;
        if ty.0.index() >= self.common.0 {
            self.children(to, ty.into())?;
            copy = self.rebuild_type(to, ty)?;
        }
        self.types.insert(ty, copy);
        Ok(copy)
    }

    pub(crate) fn attr(&mut self, to: &mut Ir, attr: Attr) -> Result<Attr, Error> {
        if let Some(&known) = self.attrs.get(&attr) {
            return Ok(known);
        }
        let mut copy = attr;
        if attr.0.index() >= self.common.1 {
            self.children(to, attr.into())?;
            copy = self.rebuild_attr(to, attr)?;
        }
        self.attrs.insert(attr, copy);
        Ok(copy)
    }

    pub(crate) fn optional(&mut self, to: &mut Ir, attr: Option<Attr>) -> Result<Option<Attr>, Error> {
        attr.map(|attr| self.attr(to, attr)).transpose()
    }

    #[inline(never)]
    fn rebuild_type(&mut self, to: &mut Ir, ty: Type) -> Result<Type, Error> {
        use TypeKind::*;
        let (new, attr) = (|ty: Type| self.types[&ty], |attr: Option<Attr>| attr.map(|attr| self.attrs[&attr]));
        let all = |types: &[Type]| types.iter().copied().map(new).collect::<Vec<_>>();
        let (dialect_name, owned);
        let kind = match self.source.at(ty).kind() {
            scalar @ (Integer { .. } | Index | Float(_) | None) => scalar,
            Complex(part) => Complex(new(part)),
            Tuple(members) => Tuple(&all(members)),
            Function { inputs, results } => Function { inputs: &all(inputs), results: &all(results) },
            Vector { shape, scalable, element } => Vector { shape, scalable, element: new(element) },
            Tensor { shape, element, encoding } => Tensor { shape, element: new(element), encoding: attr(encoding) },
            UnrankedTensor { element } => UnrankedTensor { element: new(element) },
            MemRef { shape, element, layout, memory_space } => {
                MemRef { shape, element: new(element), layout: attr(layout), memory_space: attr(memory_space) }
            }
            UnrankedMemRef { element, memory_space } => {
                UnrankedMemRef { element: new(element), memory_space: attr(memory_space) }
            }
            Dialect { dialect, payload } => {
                (dialect_name, owned) = (to.name(self.source.at(dialect)), self.payload(to, payload)?);
                Dialect { dialect: dialect_name, payload: owned.borrow() }
            }
        };
        to.intern_type(kind)
    }

    #[inline(never)]
    fn rebuild_attr(&mut self, to: &mut Ir, attr: Attr) -> Result<Attr, Error> {
        use AttrKind::*;
        let (new, ty) = (|attr: Attr| self.attrs[&attr], |ty: crate::Type| self.types[&ty]);
        let (name, place) =
            (|name: Name| Name(new(name.0)), |location: crate::Location| crate::Location(new(location.0)));
        let names = |names: &[Name]| names.iter().copied().map(name).collect::<Vec<_>>();
        let owned;
        let kind = match self.source.at(attr).kind() {
            plain @ (Unit | Strided { .. } | Location(LocationKind::Unknown)) => plain,
            Integer { ty: old, value } => Integer { ty: ty(old), value },
            Float { ty: old, bits } => Float { ty: ty(old), bits },
            String { bytes, ty: old } => String { bytes, ty: old.map(ty) },
            Type(old) => Type(ty(old)),
            Array(elements) => Array(&elements.iter().copied().map(new).collect::<Vec<_>>()),
            Dictionary(entries) => {
                let entry = |old: &NamedAttr| NamedAttr { name: name(old.name), value: new(old.value) };
                Dictionary(&entries.iter().map(entry).collect::<Vec<_>>())
            }
            SymbolRef { root, nested } => SymbolRef { root: name(root), nested: &names(nested) },
            DenseArray { element, data } => DenseArray { element: ty(element), data },
            Dense { ty: old, data } => Dense { ty: ty(old), data },
            DenseStrings { ty: old, strings } => DenseStrings { ty: ty(old), strings: &names(strings) },
            DenseResource { ty: old, resource } => {
                DenseResource { ty: ty(old), resource: self.resource(to, resource)? }
            }
            Sparse { ty: old, indices, values } => Sparse { ty: ty(old), indices: new(indices), values: new(values) },
            AffineMap(map) => {
                AffineMap(self::AffineMap { results: &each(map.results, |expr| self.expr(to, expr))?, ..map })
            }
            IntegerSet(set) => {
                let constraint = |old: Constraint| Ok(Constraint { expr: self.expr(to, old.expr)?, ..old });
                IntegerSet(self::IntegerSet { constraints: &each(set.constraints, constraint)?, ..set })
            }
            Distinct { referenced, .. } => {
                let Some(count) = self.distinct_count else { return to.distinct_attr(new(referenced)) };
                self.distinct_count = Some(count + 1);
                Distinct { id: DistinctId(count), referenced: new(referenced) }
            }
            Location(LocationKind::File(range)) => {
                Location(LocationKind::File(FileRange { file: name(range.file), ..range }))
            }
            Location(LocationKind::Name { name: old, child }) => {
                Location(LocationKind::Name { name: name(old), child: place(child) })
            }
            Location(LocationKind::CallSite { callee, caller }) => {
                Location(LocationKind::CallSite { callee: place(callee), caller: place(caller) })
            }
            Location(LocationKind::Fused { members, metadata }) => Location(LocationKind::Fused {
                members: &members.iter().copied().map(place).collect::<Vec<_>>(),
                metadata: metadata.map(new),
            }),
            Dialect { dialect, payload, ty: old } => {
                owned = self.payload(to, payload)?;
                Dialect { dialect: to.name(self.source.at(dialect)), payload: owned.borrow(), ty: old.map(ty) }
            }
        };
        to.intern_attr(kind)
    }

    fn payload(&self, to: &mut Ir, payload: Payload<'_>) -> Result<OwnedPayload, Error> {
        Ok(match payload {
            Payload::Text { text, embedded } => {
                let embedded = embedded.iter().map(|&old| Embedded { attr: self.attrs[&old.attr], ..old });
                OwnedPayload::Text(text.into(), embedded.collect())
            }
            Payload::Parameters { mnemonic, parameters } => {
                let parameters = parameters.iter().map(|old| old.map(|old| self.attrs[&old]));
                OwnedPayload::Parameters(to.name(self.source.at(mnemonic)), parameters.collect())
            }
            Payload::Undecoded(undecoded) => {
                let (kind, is_comparing) = (undecoded.kind, self.distinct_count.is_some());
                require!(
                    is_comparing,
                    "cannot import undecoded bytecode ({kind}): it refers to the tables of its file"
                );
                OwnedPayload::Undecoded(undecoded.clone().into())
            }
        })
    }

    fn expr(&mut self, to: &mut Ir, expr: AffineExpr) -> Result<AffineExpr, Error> {
        if let Some(&known) = self.exprs.get(&expr) {
            return Ok(known);
        }
        let kind = match self.source.at(expr).kind() {
            AffineExprKind::Binary(op, lhs, rhs) => {
                AffineExprKind::Binary(op, self.expr(to, lhs)?, self.expr(to, rhs)?)
            }
            leaf => leaf,
        };
        // Simplifying what was simplified can change it again.
        let copy = to.unsimplified_expr(kind)?;
        self.exprs.insert(expr, copy);
        Ok(copy)
    }

    fn resource(&mut self, to: &mut Ir, resource: Resource) -> Result<Resource, Error> {
        if let Some(&known) = self.resources.get(&resource) {
            return Ok(known);
        }
        let (old, known_before) = (self.source.at(resource), to.resources().len());
        let key = to.name(old.key());
        let mut copy = to.resource(ResourceOwner::BUILTIN, key);
        if to.resources().len() == known_before && to.at(copy).value() != old.value() {
            copy = to.fresh_resource(ResourceOwner::BUILTIN, key);
        }
        to.set_resource(copy, old.value().clone())?;
        self.resources.insert(resource, copy);
        Ok(copy)
    }
}
