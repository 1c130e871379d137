//! The types and attributes of a defined dialect. Their rules are checked when they are interned.

use std::fmt;

use mirlo_core::registry::PayloadRole;
use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Item, Payload, Type, TypeKind, TypeRef};
use mirlo_spec::ast::{Declaration, Enum, Kind, Member};

use crate::Error;
use crate::hooks::{VerifyItem, VerifyTensor};
use crate::properties::{Given, Slot, enum_attr};
use crate::rules::Solver;
use crate::schema::Schema;

/// The parameters of a defined type or attribute. Its generated view dereferences to this.
#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    ir: &'a Ir,
    declaration: &'a Declaration,
    values: &'a [Option<Attr>],
    ty: Option<Type>,
}

impl<'a> Parameters<'a> {
    /// The IR that they belong to.
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// The parameter at a position, unless it is absent.
    ///
    /// # Panics
    /// If fewer are declared.
    pub fn get(self, index: usize) -> Option<AttrRef<'a>> {
        self.values[index].map(|attr| self.ir.at(attr))
    }

    /// The type that follows an attribute after a colon, if one does.
    pub fn ty(self) -> Option<TypeRef<'a>> {
        self.ty.map(|ty| self.ir.at(ty))
    }

    #[doc(hidden)]
    #[inline]
    pub fn slot(self, index: usize) -> Slot<'a> {
        Slot { property: &self.declaration.properties[index], attr: self.get(index) }
    }
}

impl fmt::Debug for Parameters<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(f)
    }
}

impl Schema {
    /// The type or attribute with this mnemonic.
    #[inline]
    pub fn member(&self, kind: Kind, mnemonic: &[u8]) -> Option<Member<'_>> {
        self.ast().member(kind, mnemonic)
    }

    /// The parameters of `item`, if it is the one that has this name in the declaration at `index`.
    #[inline]
    pub fn parameters<'a>(&'a self, index: usize, name: &str, ir: &'a Ir, item: Item) -> Option<Parameters<'a>> {
        let (dialect, Payload::Parameters { mnemonic, parameters: values }) = ir.payload(item)? else { return None };
        let ty = if let Item::Attr(attr) = item { ir.at(attr).ty().map(Type::from) } else { None };
        let declaration = &self.ast().items[index];
        let is_it = ir.at(mnemonic) == name && dialect == self.ast().name.as_str();
        (is_it && values.len() == declaration.properties.len()).then_some(Parameters { ir, declaration, values, ty })
    }

    /// As [`parameters`](Self::parameters), but `item` may also be of a dialect that inherits the declaration.
    pub fn parameters_like<'a>(&'a self, index: usize, name: &str, ir: &'a Ir, item: Item) -> Option<Parameters<'a>> {
        let inherited = || {
            let heir = ir.registry().dialect(ir.payload(item)?.0)?.extensions().get::<Self>()?;
            let is_heir = heir.ast().base.as_ref() == Some(&self.ast().name);
            match heir.member(self.ast().items[index].kind, name.as_bytes())? {
                Member::Declared(index, found) if is_heir && found.is_inherited => {
                    heir.parameters(index, name, ir, item)
                }
                _ => None,
            }
        };
        self.parameters(index, name, ir, item).or_else(inherited)
    }

    /// Interns an enum's attribute.
    pub fn enum_attr(&self, ir: &mut Ir, known: &Enum, bits: u64) -> Result<Attr, Error> {
        enum_attr(ir, known, bits)
    }

    /// Interns a type or an attribute. A parameter that is absent gets its default, if it has one.
    pub fn intern(
        &self,
        ir: &mut Ir,
        index: usize,
        name: &[u8],
        values: &mut [Option<Attr>],
        ty: Option<Type>,
    ) -> Result<Item, Error> {
        let declaration = &self.ast().items[index];
        for (property, value) in declaration.properties.iter().zip(&mut *values) {
            if let (None, Some(default)) = (&value, property.default()) {
                *value = self.attr_of(ir, property, default.into())?;
            }
        }
        let (dialect, mnemonic) = (ir.name(&self.ast().name), ir.name(name));
        let payload = Payload::Parameters { mnemonic, parameters: values };
        Ok(match declaration.kind {
            Kind::Type => ir.intern_type(TypeKind::Dialect { dialect, payload })?.into(),
            _ => ir.intern_attr(AttrKind::Dialect { dialect, payload, ty })?.into(),
        })
    }

    /// What the builder of a type or an attribute does.
    pub fn build(
        &self,
        ir: &mut Ir,
        index: usize,
        name: &str,
        given: &[Option<Given<'_>>],
        ty: Option<Type>,
    ) -> Result<Item, Error> {
        let values = self.ast().items[index].properties.iter().zip(given);
        let values = values.map(|(property, given)| given.map_or(Ok(None), |given| self.attr_of(ir, property, given)));
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        self.intern(ir, index, name.as_bytes(), &mut values, ty)
    }

    pub(crate) fn check_payload(&self, ir: &Ir, payload: Payload<'_>, role: PayloadRole) -> Result<(), Error> {
        let (kind, sigil, noun, ty) = match role {
            PayloadRole::Type => (Kind::Type, '!', "type", None),
            PayloadRole::Attr(ty) => (Kind::Attr, '#', "attribute", ty),
        };
        let dialect = &self.ast().name;
        let (mnemonic, values) = match payload {
            Payload::Parameters { mnemonic, parameters } => (mnemonic, parameters),
            Payload::Text { text, .. } if self.ast().keeps(kind, mnemonic_of(text)) => return Ok(()),
            // A case that only another release has is held as text, which no property of that enum accepts.
            Payload::Text { text, embedded: [] }
                if matches!(self.member(kind, mnemonic_of(text)), Some(Member::Enum(_))) =>
            {
                return Ok(());
            }
            _ => return Err(Error::new(format_args!("the dialect '{dialect}' is defined, and has no such {noun}"))),
        };
        let mnemonic = ir.at(mnemonic);
        let checked = match (self.member(kind, &mnemonic), values) {
            (None, _) => Err(Error::new("does not exist")),
            (Some(Member::Enum(known)), &[Some(number)]) if ty.is_none() => {
                let bits = ir.at(number).as_i64().filter(|_| ir.at(number).ty().is_some_and(|ty| ty == Type::I64));
                bits.filter(|bits| known.allows(bits.cast_unsigned()))
                    .map(drop)
                    .ok_or_else(|| Error::new("has no such case"))
            }
            (Some(Member::Declared(_, declaration)), _) if values.len() == declaration.properties.len() => {
                self.check_parameters(Parameters { ir, declaration, values, ty })
            }
            (Some(_), _) => Err(Error::new("does not take these parameters, or a type")),
        };
        checked.map_err(|error| Error::new(format_args!("'{sigil}{dialect}.{mnemonic}' {error}")))
    }

    pub(crate) fn check_encoding(&self, attr: AttrRef<'_>, shape: &[i64], element: TypeRef<'_>) -> Result<(), Error> {
        let AttrKind::Dialect { payload: Payload::Parameters { mnemonic, parameters: values }, ty, .. } = attr.kind()
        else {
            return Ok(());
        };
        let (ir, mnemonic) = (attr.ir(), attr.ir().at(mnemonic));
        let Some(Member::Declared(_, declaration)) = self.member(Kind::Attr, &mnemonic) else { return Ok(()) };
        let Some(hook) = declaration.verify_tensor else { return Ok(()) };
        self.hook::<VerifyTensor>(hook).0(Parameters { ir, declaration, values, ty }, shape, element)
            .map_err(|error| Error::new(format_args!("'#{}.{mnemonic}' {error}", self.ast().name)))
    }

    fn check_parameters(&self, item: Parameters<'_>) -> Result<(), Error> {
        let mut solver = Solver::new(self, item.declaration);
        item.values.iter().enumerate().try_for_each(|(index, &value)| solver.property(item.ir, index, value))?;
        solver.own_type(item.ir, item.ty)?;
        item.declaration.verify.iter().try_for_each(|&hook| self.hook::<VerifyItem>(hook).0(item))
    }
}

/// The word that the text of a type or an attribute starts with.
pub fn mnemonic_of(text: &[u8]) -> &[u8] {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
    &text[..text.iter().take_while(is_part).count()]
}

/// What was built of the declaration of a type.
pub fn as_type(item: Item) -> Type {
    let Item::Type(ty) = item else { unreachable!("a type was declared") };
    ty
}

/// What was built of the declaration of an attribute.
pub fn as_attr(item: Item) -> Attr {
    let Item::Attr(attr) = item else { unreachable!("an attribute was declared") };
    attr
}
