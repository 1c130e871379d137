//! The cases of enums and flags, and their attributes.

use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Payload, Signedness, TypeKind};
use mirlo_spec::ast::Enum;

use crate::Error;
use crate::schema::Schema;

/// The Rust type of an `enum` or of `flags` in a definition.
pub trait Enumeration: Copy + 'static {
    /// The number that MLIR has for it.
    fn bits(self) -> u64;

    /// The case, or the set of flags, with this number.
    fn from_bits(bits: u64) -> Option<Self>;

    #[doc(hidden)]
    fn origin() -> (&'static Schema, &'static str);

    /// The case with this name.
    fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::from_bits(declared::<Self>().value_of(name.as_ref())?)
    }

    /// Its name, or the names of its flags.
    fn names(self) -> impl Iterator<Item = &'static str> {
        declared::<Self>().spelling(self.bits())
    }

    /// The value of an attribute that is of this enum.
    fn of(attr: AttrRef<'_>) -> Option<Self> {
        Self::from_bits(enum_bits(declared::<Self>(), attr)?)
    }

    /// Interns it as an attribute.
    ///
    /// # Errors
    /// If the registry has another dialect under this one's name, or forbids it as unknown.
    fn to_attr(self, ir: &mut Ir) -> Result<Attr, Error> {
        enum_attr(ir, declared::<Self>(), self.bits())
    }
}

/// What the definition says of an enum.
pub fn declared<E: Enumeration>() -> &'static Enum {
    let (schema, name) = E::origin();
    schema.ast().enums.iter().find(|known| known.name == name).expect("the type was generated from this definition")
}

/// The number in an attribute that is a valid one of the enum.
#[inline]
pub fn enum_bits(known: &Enum, attr: AttrRef<'_>) -> Option<u64> {
    let ir = attr.ir();
    let number = match (&known.mnemonic, attr.kind()) {
        (None, AttrKind::Integer { ty, .. }) => (ir.at(ty).kind()
            == TypeKind::Integer { width: known.width, signedness: Signedness::Signless })
        .then_some(attr),
        (
            Some(name),
            AttrKind::Dialect {
                dialect,
                payload: Payload::Parameters { mnemonic, parameters: &[Some(number)] },
                ty: None,
            },
        ) => (ir.at(mnemonic) == name.as_str() && ir.at(dialect) == known.dialect.as_str()).then(|| ir.at(number)),
        _ => None,
    };
    u64::try_from(number?.as_i64()?).ok().filter(|&bits| known.allows(bits))
}

pub(crate) fn enum_attr(ir: &mut Ir, known: &Enum, bits: u64) -> Result<Attr, Error> {
    let ty = ir.integer_type(known.width)?;
    let number = ir.integer_attr(ty, bits)?;
    let Some(mnemonic) = &known.mnemonic else { return Ok(number) };
    let (dialect, mnemonic) = (ir.name(&known.dialect), ir.name(mnemonic));
    let payload = Payload::Parameters { mnemonic, parameters: &[Some(number)] };
    Ok(ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None })?)
}
