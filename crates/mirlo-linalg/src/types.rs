//! The types of the result.

use mirlo_core::{Ir, Signedness, Type, TypeKind, TypeRef};
use mirlo_transform::{Decline, TypeContext, TypeConverter};

use crate::lowering::is_source;

/// The rules that turn HLO's types into those that linalg and arith take.
///
/// Integers become signless, a tuple becomes its members, a token becomes nothing, and a tensor loses its bounds.
pub fn type_converter() -> TypeConverter {
    TypeConverter::new().rule(without_sign).rule(without_bounds).split(members)
}

fn without_sign(types: &mut TypeContext<'_>, ty: Type) -> Option<Type> {
    Some(signless(types, ty)).filter(|&new| new != ty)
}

fn without_bounds(types: &mut TypeContext<'_>, ty: Type) -> Option<Type> {
    let TypeKind::Tensor { shape, element, encoding: Some(encoding) } = types.at(ty).kind() else { return None };
    let shape = types.payload(encoding).filter(|(dialect, _)| is_source(dialect)).map(|_| shape.to_vec())?;
    let element = types.convert(element).ok()?;
    types.tensor_type(&shape, element).ok()
}

fn members(types: &mut TypeContext<'_>, ty: Type) -> Option<Vec<Type>> {
    match types.at(ty).kind() {
        TypeKind::Tuple(members) => {
            let members = members.to_vec();
            types.convert_all(&members).ok()
        }
        _ => mirlo_stablehlo::stablehlo::TokenType::like(types.at(ty)).map(|_| Vec::new()),
    }
}

/// An integer type without its sign. Any other type stays.
pub(crate) fn signless(ir: &mut Ir, ty: Type) -> Type {
    match ir.at(ty).as_integer() {
        Some((width, Signedness::Signed | Signedness::Unsigned)) => ir.integer_type(width).unwrap_or(ty),
        _ => ty,
    }
}

/// The type of a tensor's elements, or a scalar's own.
pub(crate) fn element_of(ty: TypeRef<'_>) -> Type {
    ty.element_type().unwrap_or(ty).id()
}

/// The sizes of a ranked tensor.
pub(crate) fn shape_of(ty: TypeRef<'_>) -> Result<&[i64], Decline> {
    match ty.kind() {
        TypeKind::Tensor { shape, .. } => Ok(shape),
        _ => Err(Decline::because(format!("{ty} is not a ranked tensor"))),
    }
}
