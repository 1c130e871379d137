//! The few forms of attribute that a default takes. They are read here, as this crate knows no file format.

use mirlo_core::{Attr, AttrKind, Ir, Payload, Type};

/// An attribute that belongs to no IR yet.
#[derive(Clone, Copy)]
pub(super) enum Literal {
    /// `true`
    Bool(bool),
    /// `1 : i32`
    Integer(i64, Type),
    /// `[]`
    EmptyArray,
    /// `#arith.fastmath<none>` or `#acc<data_clause acc_copy>`
    Dialect { dialect: &'static str, body: &'static str },
}

impl Literal {
    /// Reads one of the forms above.
    pub(super) fn parse(text: &'static str) -> Option<Self> {
        if let Some(text) = text.strip_prefix('#') {
            let (dialect, body) = text.split_once('.').or_else(|| text.strip_suffix('>')?.split_once('<'))?;
            Some(Self::Dialect { dialect, body })
        } else if let Some((value, ty)) = text.split_once(" : ") {
            Some(Self::Integer(value.parse().ok()?, integer_type(ty)?))
        } else if text == "[]" {
            Some(Self::EmptyArray)
        } else {
            text.parse().ok().map(Self::Bool)
        }
    }

    /// The attribute in `ir`, whose registry must know the outlines' dialects or allow unknown ones.
    pub(super) fn intern(self, ir: &mut Ir) -> Attr {
        let attr = match self {
            Self::Bool(value) => Ok(value.into()),
            Self::Integer(value, ty) => ir.integer_attr(ty, value),
            Self::EmptyArray => ir.array_attr(&[]),
            Self::Dialect { dialect, body } => {
                let dialect = ir.name(dialect);
                ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text(body), ty: None })
            }
        };
        attr.expect("an outline's default is a valid attribute")
    }
}

/// One of the types that enums and integer defaults have.
pub(super) fn integer_type(text: &str) -> Option<Type> {
    match text {
        "i8" => Some(Type::I8),
        "i16" => Some(Type::I16),
        "i32" => Some(Type::I32),
        "i64" => Some(Type::I64),
        _ => None,
    }
}
