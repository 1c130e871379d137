//! Making types: which are valid, and which spellings mean the same.

use crate::error::require;
use crate::registry::{EncodingRules, PayloadRole};
use crate::{Attr, AttrKind, DYNAMIC, Error, ErrorKind, FloatKind, Ir, Signedness, Type, TypeKind, limits};

/// # Types
impl Ir {
    /// Interns a type.
    ///
    /// # Errors
    /// If MLIR has no such type, as with a memref of functions, or it passes a [limit](limits).
    pub fn intern_type(&mut self, kind: TypeKind<'_>) -> Result<Type, Error> {
        if let Some(ty) = self.interner.types.find(kind) {
            return Ok(ty);
        }
        let none_scalable;
        let kind = match kind {
            TypeKind::Vector { shape, scalable: [], element } => {
                none_scalable = vec![false; shape.len()];
                TypeKind::Vector { shape, scalable: &none_scalable, element }
            }
            TypeKind::MemRef { shape, element, layout, memory_space } => TypeKind::MemRef {
                shape,
                element,
                layout: self.canonical_layout(layout, shape.len())?,
                memory_space: self.canonical_memory_space(memory_space)?,
            },
            TypeKind::UnrankedMemRef { element, memory_space } => {
                TypeKind::UnrankedMemRef { element, memory_space: self.canonical_memory_space(memory_space)? }
            }
            _ => kind,
        };
        self.check_type(kind)?;
        self.interner.ty(kind)
    }

    /// The type, if it was interned in exactly this form. If it was not, nothing has it.
    pub fn find_type(&self, kind: TypeKind<'_>) -> Option<Type> {
        self.interner.types.find(kind)
    }

    /// A signless integer type.
    ///
    /// # Errors
    /// If it is wider than the [limit](limits::INTEGER_WIDTH).
    pub fn integer_type(&mut self, width: u32) -> Result<Type, Error> {
        self.intern_type(TypeKind::Integer { width, signedness: Signedness::Signless })
    }

    /// A float type.
    pub fn float_type(&mut self, kind: FloatKind) -> Type {
        self.interner.ty(TypeKind::Float(kind)).expect("a float type holds nothing, so it passes no limit")
    }

    /// A ranked tensor type without an encoding.
    ///
    /// # Errors
    /// As for [`intern_type`](Self::intern_type), like those of the shorthands below.
    pub fn tensor_type(&mut self, shape: &[i64], element: Type) -> Result<Type, Error> {
        self.intern_type(TypeKind::Tensor { shape, element, encoding: None })
    }

    /// A vector type that is not scalable.
    pub fn vector_type(&mut self, shape: &[i64], element: Type) -> Result<Type, Error> {
        self.intern_type(TypeKind::Vector { shape, scalable: &[], element })
    }

    /// A ranked memref type with the identity layout, in the default memory.
    pub fn memref_type(&mut self, shape: &[i64], element: Type) -> Result<Type, Error> {
        self.intern_type(TypeKind::MemRef { shape, element, layout: None, memory_space: None })
    }

    /// A function type.
    pub fn function_type(&mut self, inputs: &[Type], results: &[Type]) -> Result<Type, Error> {
        self.intern_type(TypeKind::Function { inputs, results })
    }

    /// `ty` with another element type. If `ty` has no elements, the result is `element` itself.
    pub fn with_element_type(&mut self, ty: Type, element: Type) -> Result<Type, Error> {
        let shape = &self.at(ty).shape().unwrap_or_default().to_vec();
        match self.at(ty).kind() {
            TypeKind::Vector { scalable, .. } => {
                let scalable = &scalable.to_vec();
                self.intern_type(TypeKind::Vector { shape, scalable, element })
            }
            TypeKind::Tensor { encoding, .. } => self.intern_type(TypeKind::Tensor { shape, element, encoding }),
            TypeKind::UnrankedTensor { .. } => self.intern_type(TypeKind::UnrankedTensor { element }),
            TypeKind::MemRef { layout, memory_space, .. } => {
                self.intern_type(TypeKind::MemRef { shape, element, layout, memory_space })
            }
            TypeKind::UnrankedMemRef { memory_space, .. } => {
                self.intern_type(TypeKind::UnrankedMemRef { element, memory_space })
            }
            _ => Ok(element),
        }
    }

    fn check_type(&self, kind: TypeKind<'_>) -> Result<(), Error> {
        use TypeKind::*;
        if let Tensor { shape, .. } | MemRef { shape, .. } = kind {
            require!(shape.iter().all(|&size| size >= 0 || size == DYNAMIC), "a size cannot be negative: {shape:?}");
        }
        if let Tensor { shape, element, encoding: Some(encoding) } = kind {
            self.check_encoding(encoding, shape, element)?;
        }
        // Any dialect's type may be an element, since only that dialect could tell otherwise.
        let is_scalar = |ty: Type| matches!(self.at(ty).kind(), Integer { .. } | Index | Float(_) | Dialect { .. });
        let fits_tensor = |ty: Type| is_scalar(ty) || matches!(self.at(ty).kind(), Complex(_) | Vector { .. });
        let (container, element, fits) = match kind {
            Integer { width, .. } if width > limits::INTEGER_WIDTH => {
                let message = format_args!("an integer type is wider than the limit of {} bits", limits::INTEGER_WIDTH);
                return Err(Error::new(ErrorKind::Limit, message));
            }
            Complex(part) => ("complex number", part, matches!(self.at(part).kind(), Integer { .. } | Float(_))),
            Vector { shape, scalable, element } => {
                require!(shape.iter().all(|&size| size > 0), "the sizes of a vector must be static and positive");
                require!(scalable.len() == shape.len(), "a vector needs one `scalable` flag for each size");
                ("vector", element, is_scalar(element))
            }
            Tensor { element, .. } | UnrankedTensor { element } => ("tensor", element, fits_tensor(element)),
            MemRef { element, .. } | UnrankedMemRef { element, .. } => {
                let is_memref = matches!(self.at(element).kind(), MemRef { .. } | UnrankedMemRef { .. });
                ("memref", element, is_memref || fits_tensor(element))
            }
            Dialect { dialect, payload } => return payload.check(self, dialect, PayloadRole::Type),
            _ => return Ok(()),
        };
        require!(fits, "a {container} cannot have elements of type {}", self.at(element));
        Ok(())
    }

    fn check_encoding(&self, encoding: Attr, shape: &[i64], element: Type) -> Result<(), Error> {
        let AttrKind::Dialect { dialect, .. } = self.at(encoding).kind() else { return Ok(()) };
        let dialect = self.registry().dialect(self.at(dialect)).filter(|_| self.undecoded(encoding).is_none());
        let rules = dialect.and_then(|dialect| dialect.extensions().get::<EncodingRules>());
        rules.map_or(Ok(()), |rules| rules.0(self.at(encoding), shape, self.at(element)).map_err(Error::invalid))
    }

    fn canonical_layout(&self, layout: Option<Attr>, rank: usize) -> Result<Option<Attr>, Error> {
        let Some(attr) = layout.map(|layout| self.at(layout)) else { return Ok(None) };
        let (dimensions, is_identity) = match attr.kind() {
            AttrKind::AffineMap(map) => (map.dimensions as usize, map.is_identity(self)),
            AttrKind::Strided { strides, .. } => (strides.len(), false),
            other => {
                require!(matches!(other, AttrKind::Dialect { .. }), "{attr} cannot be the layout of a memref");
                (rank, false)
            }
        };
        require!(dimensions == rank, "the layout is for rank {dimensions}, but the memref has rank {rank}");
        Ok(layout.filter(|_| !is_identity))
    }

    fn canonical_memory_space(&self, space: Option<Attr>) -> Result<Option<Attr>, Error> {
        use AttrKind::*;
        let Some(attr) = space.map(|space| self.at(space)) else { return Ok(None) };
        let is_allowed = matches!(attr.kind(), Integer { .. } | String { .. } | Dictionary(_) | Dialect { .. });
        require!(is_allowed, "{attr} cannot be the memory space of a memref");
        Ok(space.filter(|_| attr.as_i64() != Some(0)))
    }
}
