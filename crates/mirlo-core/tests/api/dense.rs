//! Dense elements and dense arrays.

use std::fmt::Debug;

use mirlo_core::{Attr, AttrKind, DYNAMIC, Element, Error, Ir, Type, TypeKind};

use crate::{invalid, panics};

fn from_bytes(ir: &mut Ir, shape: &[i64], element: Type, bytes: &[u8]) -> Result<Attr, Error> {
    let ty = ir.tensor_type(shape, element)?;
    ir.intern_attr(AttrKind::Dense { ty, data: &bytes.to_vec().into() })
}

#[test]
fn every_element_type_reads_back() {
    fn check<T: Element + PartialEq + Debug>(element: Type, values: &[T]) {
        let mut ir = Ir::default();
        let ty = ir.tensor_type(&[values.len() as i64], element).unwrap();
        for attr in [ir.dense_attr(ty, values).unwrap(), ir.dense_array_attr(values)] {
            let dense = ir.at(attr).as_dense().unwrap();
            assert_eq!(dense.values::<T>().unwrap().collect::<Vec<_>>(), values);
            assert_eq!((dense.len(), dense.is_empty()), (values.len() as u64, values.is_empty()));
        }
    }
    check(Type::I1, &[true, false, false, true, true, true, false, true, false, true]);
    check::<bool>(Type::I1, &[]);
    check(Type::I8, &[i8::MIN, 1]);
    check(Type::I16, &[i16::MIN, 1]);
    check(Type::I32, &[i32::MIN, 1]);
    check(Type::INDEX, &[i64::MIN, 1]);
    check(Type::UI8, &[u8::MAX, 1]);
    check(Type::I16, &[u16::MAX, 1]);
    check(Type::UI32, &[u32::MAX, 1]);
    check(Type::UI64, &[u64::MAX, 1]);
    check(Type::F32, &[0.5f32, -1.0]);
    check::<f64>(Type::F64, &[]);
}

#[test]
fn data_has_one_canonical_form() {
    let mut ir = Ir::default();
    let i4 = ir.integer_type(4).unwrap();
    let complex = ir.intern_type(TypeKind::Complex(i4)).unwrap();
    for (count, element, given, stored, is_splat) in [
        (2, Type::I16, &[1, 2, 1, 2][..], &[1, 2][..], true),
        (3, Type::I1, &[0b111], &[0xFF], true),
        (9, Type::I1, &[0, 0xFE], &[0], true),
        (3, Type::I1, &[0b1111_0101], &[0b101], false),
        (2, i4, &[0xF1, 0x02], &[1, 2], false),
        (2, i4, &[0xF1, 0x01], &[1], true),
        (2, complex, &[0xF1, 0xF2, 1, 2], &[1, 2], true),
    ] {
        let attr = from_bytes(&mut ir, &[count], element, given).unwrap();
        let dense = ir.at(attr).as_dense().unwrap();
        assert_eq!((dense.raw(), dense.is_splat(), dense.element_type().id()), (stored, is_splat, element));
    }
}

#[test]
fn a_splat_can_stand_for_more_than_fits_in_memory() {
    let mut ir = Ir::default();
    let ty = ir.tensor_type(&[1 << 30, 1 << 30], Type::I1).unwrap();
    let attr = ir.dense_attr(ty, &[true]).unwrap();
    let dense = ir.at(attr).as_dense().unwrap();
    assert_eq!((dense.len(), dense.element_bytes(1 << 59)), (1 << 60, &[1][..]));
}

#[test]
fn numbers_of_any_type_widen() {
    let mut ir = Ir::default();
    let i17 = ir.integer_type(17).unwrap();
    for (element, bytes, expected) in
        [(i17, &[0xFF, 0xFF, 1, 2, 0, 0][..], [-1, 2]), (Type::UI8, &[0xFF, 2], [255, 2]), (Type::I1, &[0b01], [1, 0])]
    {
        let attr = from_bytes(&mut ir, &[2], element, bytes).unwrap();
        let dense = ir.at(attr).as_dense().unwrap();
        assert!(dense.integers().unwrap().eq(expected) && dense.floats().is_none() && dense.values::<i8>().is_none());
    }
    let attr = from_bytes(&mut ir, &[2], Type::BF16, &[0x80, 0x3F, 0, 0xC0]).unwrap();
    let dense = ir.at(attr).as_dense().unwrap();
    assert!(dense.floats().unwrap().eq([1.0, -2.0]) && dense.integers().is_none());
    panics(&mut ir, "no element #2", |ir| ir.at(attr).as_dense().unwrap().element_bytes(2).len());
}

#[test]
fn data_must_fit_its_type() {
    let mut ir = Ir::default();
    let ty = ir.tensor_type(&[3], Type::I32).unwrap();
    invalid(ir.dense_attr(ty, &[1.0f32]), "does not hold f32");
    invalid(ir.dense_attr(ty, &[1, 2]), "does not have 2 elements");
    invalid(from_bytes(&mut ir, &[3], Type::I32, &[0; 8]), "8 bytes are neither the 3 elements");
    invalid(from_bytes(&mut ir, &[(1 << 62) + 2], Type::I32, &[0; 8]), "8 bytes are neither");
    invalid(from_bytes(&mut ir, &[DYNAMIC], Type::I8, &[0]), "a static shape");
    let vector = ir.vector_type(&[1], Type::I8).unwrap();
    invalid(from_bytes(&mut ir, &[1], vector, &[0]), "dense numbers cannot have the type");

    let mut array = |element, data| ir.intern_attr(AttrKind::DenseArray { element, data });
    invalid(array(Type::INDEX, &[]), "of one bit or of whole bytes");
    invalid(array(Type::I16, &[0]), "not a whole number");
    invalid(array(Type::I1, &[2]), "only 0 and 1");
}

#[test]
fn large_data_that_differs_only_in_the_middle_is_told_apart() {
    let mut ir = Ir::default();
    let mut intern = |middle: u8| {
        let bytes: Vec<u8> = (0..2000).map(|index| if index == 1000 { middle } else { index as u8 }).collect();
        from_bytes(&mut ir, &[2000], Type::I8, &bytes).unwrap()
    };
    let [first, again] = [(); 2].map(|()| [1, 2, 3].map(&mut intern));
    assert!(first == again && first[0] != first[1] && first[1] != first[2] && first[0] != first[2]);
}
