//! Which types exist, and which are the same.

use mirlo_core::{
    Attr, AttrKind, DYNAMIC, ErrorKind, FloatKind, Ir, Item, Name, Payload, Signedness, Type, TypeKind, limits,
};

use crate::invalid;

fn memref(ir: &mut Ir, layout: Option<Attr>, memory_space: Option<Attr>) -> Result<Type, mirlo_core::Error> {
    ir.intern_type(TypeKind::MemRef { shape: &[2], element: Type::F32, layout, memory_space })
}

#[test]
fn the_constants_are_what_they_say() {
    let mut ir = Ir::default();
    for (width, signless, unsigned) in [
        (8, Type::I8, Type::UI8),
        (16, Type::I16, Type::UI16),
        (32, Type::I32, Type::UI32),
        (64, Type::I64, Type::UI64),
    ] {
        assert_eq!(ir.integer_type(width), Ok(signless));
        assert_eq!(ir.at(unsigned).as_integer(), Some((width, Signedness::Unsigned)));
    }
    let floats = [FloatKind::BF16, FloatKind::F16, FloatKind::F32, FloatKind::F64].map(|kind| ir.float_type(kind));
    assert_eq!(floats, [Type::BF16, Type::F16, Type::F32, Type::F64]);
    let widths = [Type::I1, Type::INDEX, Type::BF16, Type::NONE].map(|ty| ir.at(ty).bit_width());
    assert_eq!(widths, [Some(1), Some(64), Some(16), None]);
}

#[test]
fn spellings_of_one_type_give_one_handle() {
    let mut ir = Ir::default();
    let (identity, zero) = (ir.identity_map(1), ir.integer_attr(Type::I32, 0).unwrap());
    assert_eq!(memref(&mut ir, Some(identity), Some(zero)), ir.memref_type(&[2], Type::F32));
    let unranked = [Some(zero), None].map(|memory_space| TypeKind::UnrankedMemRef { element: Type::F32, memory_space });
    assert_eq!(ir.intern_type(unranked[0]), ir.intern_type(unranked[1]));

    let vector = TypeKind::Vector { shape: &[4], scalable: &[false], element: Type::I1 };
    assert_eq!(ir.find_type(vector), None);
    assert_eq!(ir.vector_type(&[4], Type::I1).ok(), ir.find_type(vector));
}

#[test]
fn what_mlir_has_no_type_for_is_refused() {
    let mut ir = Ir::default();
    let (function, tensor) = (ir.function_type(&[], &[]).unwrap(), ir.tensor_type(&[], Type::F32).unwrap());
    invalid(ir.memref_type(&[1], function), "a memref cannot have elements");
    invalid(ir.tensor_type(&[1], tensor), "a tensor cannot have elements");
    invalid(ir.vector_type(&[1], Type::NONE), "a vector cannot have elements");
    invalid(ir.intern_type(TypeKind::Complex(Type::INDEX)), "a complex number cannot have elements");
    invalid(ir.tensor_type(&[-1], Type::F32), "cannot be negative");
    invalid(ir.vector_type(&[0], Type::F32), "static and positive");
    invalid(ir.vector_type(&[DYNAMIC], Type::F32), "static and positive");
    invalid(
        ir.intern_type(TypeKind::Vector { shape: &[1], scalable: &[true; 2], element: Type::I1 }),
        "one `scalable`",
    );
    let map = ir.identity_map(2);
    invalid(memref(&mut ir, Some(map), None), "for rank 2, but the memref has rank 1");
    invalid(memref(&mut ir, Some(Attr::UNIT), None), "cannot be the layout");
    invalid(memref(&mut ir, None, Some(Attr::UNIT)), "cannot be the memory space");
    let payload = Payload::text("x");
    invalid(ir.intern_type(TypeKind::Dialect { dialect: Name::BUILTIN, payload }), "no such type");
    let dialect = ir.name("1st");
    invalid(ir.intern_type(TypeKind::Dialect { dialect, payload }), "cannot be the name of a dialect");
}

#[test]
fn what_an_unknown_dialect_has_fits_anywhere() {
    let mut ir = Ir::default();
    let (dialect, payload) = (ir.name("toy"), Payload::text("x"));
    let ty = ir.intern_type(TypeKind::Dialect { dialect, payload }).unwrap();
    let attr = ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None }).ok();
    assert!(ir.vector_type(&[2], ty).is_ok() && attr.is_some() && memref(&mut ir, attr, attr).is_ok());
}

#[test]
fn limits_are_named() {
    let mut ir = Ir::default();
    let deepest = (1..limits::NESTING).fold(Type::I1, |ty, _| ir.intern_type(TypeKind::Tuple(&[ty])).unwrap());
    assert!(ir.integer_type(limits::INTEGER_WIDTH).is_ok());
    let errors = [ir.function_type(&[deepest], &[]).err(), ir.type_attr(deepest).err(), ir.integer_type(1 << 24).err()];
    assert!(
        errors.map(Option::unwrap).iter().all(|it| it.kind() == ErrorKind::Limit && it.to_string().contains("limit"))
    );
    assert!(limits::read_expansion(u64::MAX) == u64::MAX && limits::write_expansion(u64::MAX) == u64::MAX);
}

#[test]
fn elements_are_counted_without_wrapping() {
    let mut ir = Ir::default();
    for (shape, count) in [
        (&[][..], Some(1)),
        (&[2, 3], Some(6)),
        (&[2, DYNAMIC], None),
        (&[1 << 32, 1 << 31], None),
        (&[1 << 62, 1 << 62, 0], Some(0)),
    ] {
        let ty = ir.tensor_type(shape, Type::I8).unwrap();
        assert_eq!((ir.at(ty).shape(), ir.at(ty).element_count()), (Some(shape), count));
    }
}

#[test]
fn only_the_element_type_changes() {
    let (mut ir, space) = (Ir::default(), Some(Attr::TRUE));
    let containers = |element| {
        [
            TypeKind::Vector { shape: &[2], scalable: &[true], element },
            TypeKind::Tensor { shape: &[2], element, encoding: space },
            TypeKind::UnrankedTensor { element },
            TypeKind::MemRef { shape: &[2], element, layout: None, memory_space: space },
            TypeKind::UnrankedMemRef { element, memory_space: space },
        ]
    };
    for (old, new) in containers(Type::F32).into_iter().zip(containers(Type::I1)) {
        let old = ir.intern_type(old).unwrap();
        let changed = ir.with_element_type(old, Type::I1).unwrap();
        assert!(ir.at(changed).kind() == new && ir.at(changed).element_type().unwrap() == Type::I1);
    }
    assert_eq!(ir.with_element_type(Type::F32, Type::I1), Ok(Type::I1));
}

#[test]
fn children_come_in_the_order_of_the_text() {
    let mut ir = Ir::default();
    let function = ir.function_type(&[Type::I1, Type::I8], &[Type::F32]).unwrap();
    assert_eq!(ir.at(function).as_function(), Some((&[Type::I1, Type::I8][..], &[Type::F32][..])));
    let (placed, mut children) = (memref(&mut ir, None, Some(Attr::TRUE)).unwrap(), Vec::new());
    for item in [function.into(), placed.into(), Attr::TRUE.into()] {
        ir.for_each_child(item, |child| children.push(child));
    }
    let [i1, i8, f32] = [Type::I1, Type::I8, Type::F32].map(Item::Type);
    assert_eq!(children, [i1, i8, f32, f32, Item::Attr(Attr::TRUE), i1]);
}
