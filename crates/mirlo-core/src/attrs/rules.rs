//! Making attributes: which are valid, and which spellings mean the same.

use crate::error::require;
use crate::registry::PayloadRole;
use crate::{Attr, AttrKind, Dense, Error, Ir, Name, ResourceOwner, Type, TypeKind, TypeRef};

/// # Attributes
impl Ir {
    /// Interns an attribute.
    ///
    /// # Errors
    /// If its parts do not fit each other, as data of the wrong length for its type, or it passes a
    /// [limit](crate::limits).
    pub fn intern_attr(&mut self, mut kind: AttrKind<'_>) -> Result<Attr, Error> {
        if let AttrKind::String { ty, .. } | AttrKind::Dialect { ty, .. } = &mut kind {
            ty.take_if(|ty| *ty == Type::NONE);
        }
        match kind {
            AttrKind::Integer { ty, value } => return self.checked_integer(ty, value),
            AttrKind::Dictionary(entries) => return self.dictionary(entries).map(Attr::from),
            AttrKind::Dense { ty, data } => return self.checked_dense(ty, data),
            AttrKind::DenseStrings { ty, strings } => return self.checked_strings(ty, strings),
            AttrKind::Location(location) => return self.intern_location(location).map(Attr::from),
            AttrKind::IntegerSet(set) => return self.checked_set(set),
            AttrKind::AffineMap(map) => self.check_inputs(map.dimensions, map.symbols, map.results.iter().copied())?,
            AttrKind::Float { ty, bits } => {
                let fits = self.at(ty).as_float().is_some_and(|kind| bits >> (kind.width() - 1) <= 1);
                require!(fits, "the bits {bits:#X} are not a float of type {}", self.at(ty));
            }
            AttrKind::DenseArray { element, data } => check_dense_array(self.at(element), data)?,
            AttrKind::DenseResource { ty, resource } => {
                require!(self.at(ty).element_type().is_some(), "a dense resource cannot have the type {}", self.at(ty));
                require!(self.at(resource).owner() == ResourceOwner::BUILTIN, "a dense resource must be a builtin one");
            }
            AttrKind::Sparse { ty, indices, values } => self.check_sparse(ty, indices, values)?,
            AttrKind::Dialect { dialect, payload, ty } => match self.find_attr(kind) {
                Some(known) => return Ok(known),
                None => payload.check(self, dialect, PayloadRole::Attr(ty))?,
            },
            _ => {}
        }
        self.interner.attr(kind)
    }

    /// The attribute, if it was interned in exactly this form. If it was not, nothing has it.
    pub fn find_attr(&self, kind: AttrKind<'_>) -> Option<Attr> {
        self.interner.attrs.find(kind).ok()
    }

    /// A string attribute. It panics when [`name`](Self::name) does.
    pub fn string_attr(&mut self, bytes: impl AsRef<[u8]>) -> Attr {
        self.name(bytes).into()
    }

    /// A reference to a symbol, `@name`.
    pub fn symbol_attr(&mut self, name: impl AsRef<[u8]>) -> Attr {
        let root = self.name(name);
        self.interner.attr(AttrKind::SymbolRef { root, nested: &[] }).expect("a reference passes no limit")
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Errors
    /// If `ty` is not a float type.
    pub fn float_attr(&mut self, ty: Type, value: f64) -> Result<Attr, Error> {
        let not_float = || Error::invalid(format_args!("a float cannot have the type {}", self.at(ty)));
        let bits = self.at(ty).as_float().ok_or_else(not_float)?.bits_of(value);
        self.interner.attr(AttrKind::Float { ty, bits })
    }

    /// An attribute that holds a type.
    ///
    /// # Errors
    /// If it would nest deeper than the [limit](crate::limits::NESTING), like the two below.
    pub fn type_attr(&mut self, ty: Type) -> Result<Attr, Error> {
        self.interner.attr(AttrKind::Type(ty))
    }

    /// An array of attributes.
    pub fn array_attr(&mut self, elements: &[Attr]) -> Result<Attr, Error> {
        self.interner.attr(AttrKind::Array(elements))
    }

    /// A new `distinct` attribute, which is equal to no other.
    pub fn distinct_attr(&mut self, referenced: Attr) -> Result<Attr, Error> {
        self.interner.attr(AttrKind::Distinct { id: self.interner.attrs.fresh_distinct_id(), referenced })
    }

    /// The number and type of the elements of a type that must have a static shape.
    pub(super) fn static_elements(&self, ty: Type) -> Result<(u64, TypeRef<'_>), Error> {
        let ty = self.at(ty);
        ty.element_count().zip(ty.element_type()).ok_or_else(|| {
            Error::invalid(format_args!("elements need a type with a static shape of under 2^63 elements, not {ty}"))
        })
    }

    fn checked_strings(&mut self, ty: Type, strings: &[Name]) -> Result<Attr, Error> {
        let ((count, element), given) = (self.static_elements(ty)?, strings.len());
        require!(element.dense_size().is_none(), "dense strings cannot have the type {element}");
        require!(given == 1 || given as u64 == count, "{} has {count} elements, not {given}", self.at(ty));
        let is_uniform = strings.windows(2).all(|pair| pair[0] == pair[1]);
        self.interner
            .attr(AttrKind::DenseStrings { ty, strings: if is_uniform { &strings[..given.min(1)] } else { strings } })
    }

    fn check_sparse(&self, ty: Type, indices: Attr, values: Attr) -> Result<(), Error> {
        let (element, shape) = (self.static_elements(ty)?.1, self.at(ty).shape().unwrap_or_default());
        let dense_type = |attr: Attr| match self.at(attr).kind() {
            AttrKind::Dense { ty, .. } | AttrKind::DenseStrings { ty, .. } => Some(self.at(ty)),
            _ => None,
        };
        let values_type = dense_type(values).filter(|ty| ty.element_type() == Some(element));
        let Some(&[count]) = values_type.and_then(TypeRef::shape) else {
            return Err(Error::invalid(format_args!("sparse values must be a dense list of {element}")));
        };
        let rank = shape.len() as i64;
        let has_rows = dense_type(indices)
            .and_then(TypeRef::shape)
            .is_some_and(|rows| rows == [count, rank] || rank == 1 && rows == [count]);
        let indices = self.at(indices).as_dense().filter(|_| has_rows);
        let Some((indices, coordinates)) = indices.and_then(|dense| Some((dense, dense.values::<i64>()?))) else {
            return Err(Error::invalid(format_args!("sparse indices must be {count} rows of {rank} `i64`s")));
        };
        let checked = if indices.is_splat() { shape.len() } else { usize::MAX };
        for (position, (coordinate, &size)) in coordinates.zip(shape.iter().cycle()).take(checked).enumerate() {
            require!(
                (0..size).contains(&coordinate),
                "sparse index #{} lies outside {}",
                position / shape.len(),
                self.at(ty)
            );
        }
        Ok(())
    }
}

fn check_dense_array(element: TypeRef<'_>, data: &[u8]) -> Result<(), Error> {
    let width = element.bit_width().filter(|_| element.kind() != TypeKind::Index).unwrap_or(0);
    let is_allowed = width == 1 || width > 0 && width.is_multiple_of(8);
    require!(is_allowed, "a dense array holds integers or floats of one bit or of whole bytes, not {element}");
    require!(Dense::plain(element, data).is_some(), "{} bytes are not a whole number of {element}", data.len());
    require!(width > 1 || data.iter().all(|&byte| byte <= 1), "a dense array of {element} holds only 0 and 1");
    Ok(())
}
