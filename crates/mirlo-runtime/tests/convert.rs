//! Conversions, built in and a user's own, and the check of arguments.

use std::fmt;

use mirlo_core::{Ir, Registry, TypeKind};
use mirlo_runtime::ElementType::{F32, I8, I32};
use mirlo_runtime::{
    Argument, Array, CustomType, ElementType, Fault, Mismatch, RuntimeType, Side, Signature, SignatureError,
    TypeConverter,
};

fn ir() -> Ir {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_text::register(&mut registry);
    Ir::new(registry.into())
}

/// The IR is gone by the time that the result is looked at.
fn signature(converter: &TypeConverter, text: &str) -> Result<Signature, SignatureError> {
    let mut ir = ir();
    let ty = mirlo_text::parse_type(&mut ir, text).unwrap();
    converter.signature(ir.at(ty))
}

fn convert(text: &str) -> Option<RuntimeType> {
    Some(signature(&TypeConverter::new(), &format!("({text}) -> ()")).ok()?.inputs()[0].clone())
}

#[test]
fn built_in_types_convert() {
    for same in [
        "i1",
        "ui4",
        "index",
        "f8E4M3FN",
        "bf16",
        "tensor<f32>",
        "tensor<?x4xi8>",
        "memref<2xf64>",
        "tensor<*xi32>",
        "memref<*xf16>",
        "!async.token",
        "!async.value<memref<?xf32>>",
        "!rt.kernel_context",
        "!stablehlo.token",
        "tuple<>",
        "tuple<i32, tuple<!async.token>>",
    ] {
        assert_eq!(convert(same).unwrap().to_string(), same);
    }
    for (ty, simpler) in [
        ("si32", "i32"),
        ("ui1", "i1"),
        ("complex<f64>", "complex128"),
        ("memref<4xf32, strided<[2]>, 3>", "memref<4xf32>"),
        ("tensor<4xcomplex<f32>, \"packed\">", "tensor<4xcomplex64>"),
    ] {
        assert_eq!(convert(ty).unwrap().to_string(), simpler);
    }
    for other in [
        "i0",
        "i7",
        "i128",
        "f80",
        "tf32",
        "complex<f16>",
        "none",
        "vector<4xf32>",
        "tensor<2xi3>",
        "!my.token",
        "!rt.other",
        "tuple<none>",
    ] {
        assert_eq!(convert(other), None, "{other}");
    }
    assert_eq!(ElementType::of(ir().at(mirlo_core::Type::F32)), Some(F32));
}

#[test]
fn sizes_in_bytes() {
    let bytes = |element, shape: &[Option<u64>]| Array::new(element, shape.iter().copied()).byte_size();
    assert_eq!(bytes(F32, &[]), Some(4));
    assert_eq!(bytes(ElementType::I4, &[Some(3), Some(5)]), Some(15));
    assert_eq!(bytes(F32, &[Some(0), None]), None);
    assert_eq!(bytes(F32, &[Some(1 << 62), Some(1 << 62), Some(0)]), Some(0));
    assert_eq!(bytes(I8, &[Some(i64::MAX as u64)]), Some(i64::MAX as u64));
    assert_eq!(bytes(F32, &[Some(1 << 61)]), None);
}

#[test]
fn a_failure_names_the_first_type_at_fault() {
    let error = |text| signature(&TypeConverter::new(), text).unwrap_err();
    let inputs_first = error("(i1, tuple<vector<4xf32>>, none) -> none");
    assert!(matches!(inputs_first, SignatureError::Unconvertible { side: Side::Input, index: 1, .. }));
    assert_eq!(inputs_first.to_string(), "can't convert input #1 type tuple<vector<4xf32>> to the run time type");
    assert_eq!(error("() -> (i1, i1, i7)").to_string(), "can't convert result #2 type i7 to the run time type");
    assert!(matches!(error("i32"), SignatureError::NotAFunction { .. }));
}

#[test]
fn tuples_that_double_are_refused() {
    let mut ir = ir();
    let doubled = (0..64).fold(mirlo_core::Type::I1, |ty, _| ir.intern_type(TypeKind::Tuple(&[ty, ty])).unwrap());
    let function = ir.function_type(&[doubled], &[]).unwrap();
    assert_eq!(TypeConverter::new().signature(ir.at(function)), Err(SignatureError::TooLarge));
}

#[derive(Debug, PartialEq)]
struct Lanes(ElementType, u64);

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} lanes of {}", self.1, self.0)
    }
}

impl CustomType for Lanes {
    fn accepts(&self, argument: &Argument<'_>) -> bool {
        *argument == Argument::Array(self.0, &[self.1])
    }
}

#[test]
fn own_conversions_run_in_order_after_the_built_in_ones_and_at_any_depth() {
    let converter = TypeConverter::new()
        .rule(|_, ty| match ty.kind() {
            TypeKind::Vector { .. } => Some(Lanes(ElementType::of(ty.element_type()?)?, ty.element_count()?).into()),
            _ => None,
        })
        .rule(|_, _| Some(RuntimeType::Token));
    let converted =
        signature(&converter, "(vector<4xf32>, !async.value<vector<2xi8>>, tuple<none, vector<1xi7>>, i8) -> ()")
            .unwrap();
    let shown: Vec<_> = converted.inputs().iter().map(RuntimeType::to_string).collect();
    assert_eq!(
        shown,
        ["4 lanes of f32", "!async.value<2 lanes of i8>", "tuple<!stablehlo.token, !stablehlo.token>", "i8"]
    );

    let RuntimeType::Custom(custom) = &converted.inputs()[0] else { panic!() };
    assert_eq!(custom.downcast_ref(), Some(&Lanes(F32, 4)));
    assert!(converted.inputs()[0] == Lanes(F32, 4).into() && converted.inputs()[0] != Lanes(F32, 5).into());
    let own = Signature::new(vec![Lanes(F32, 4).into()], Vec::new());
    assert!(own.check(&[Argument::Array(F32, &[4])]).is_ok() && own.check(&[Argument::Opaque]).is_err());
}

#[test]
fn arguments_are_checked() {
    let text = "(memref<?x4xf32>, tensor<*xi8>, tuple<i32, !async.value<i32>>, !rt.kernel_context) -> ()";
    let signature = signature(&TypeConverter::new(), text).unwrap();
    let pair = [Argument::Scalar(I32), Argument::Async(&Argument::Scalar(I32))];
    let good = [Argument::Array(F32, &[9, 4]), Argument::Array(I8, &[]), Argument::Tuple(&pair), Argument::Opaque];
    assert_eq!(signature.check(&good), Ok(()));
    assert!(matches!(signature.check(&good[1..]), Err(Mismatch::Count { expected: 4, found: 3, .. })));

    for (position, argument, wanted) in [
        (0, Argument::Array(I32, &[9, 4]), Fault::Element(I32)),
        (0, Argument::Array(F32, &[4]), Fault::Rank(1)),
        (0, Argument::Array(F32, &[4, 9]), Fault::Size { dimension: 1, size: 9 }),
        (1, Argument::Array(F32, &[1]), Fault::Element(F32)),
        (1, Argument::Scalar(I8), Fault::Kind),
        (2, Argument::Tuple(&pair[1..]), Fault::Members(1)),
        (
            2,
            Argument::Tuple(&[pair[0], Argument::Async(&Argument::Scalar(I8))]),
            Fault::Member(1, Fault::Element(I8).into()),
        ),
        (3, Argument::Scalar(I8), Fault::Kind),
    ] {
        let mut arguments = good;
        arguments[position] = argument;
        let mismatch = signature.check(&arguments).unwrap_err();
        assert!(
            matches!(&mismatch, Mismatch::Argument { index, fault, .. } if (*index, fault) == (position, &wanted)),
            "{mismatch}"
        );
    }
}
