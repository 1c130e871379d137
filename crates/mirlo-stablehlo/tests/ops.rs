//! The ops of stablehlo and chlo from Rust: builders, views, effects, and input that is meant to hurt.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use mirlo_bytecode::{ReadOptions, WriteOptions};
use mirlo_core::{Builder, Ir, Locations, Op, Position, Registry, Type, Value};
use mirlo_define::{Effect, effects};
use mirlo_stablehlo::stablehlo::WindowDimension;
use mirlo_stablehlo::{chlo, stablehlo as hlo};
use mirlo_text::{ParseOptions, PrintOptions};

fn registry() -> Arc<Registry> {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    mirlo_stablehlo::register(&mut registry);
    mirlo_text::register(&mut registry);
    Arc::new(registry)
}

fn parse(text: &str) -> Ir {
    mirlo_text::parse(registry(), text, &ParseOptions::new()).unwrap()
}

fn file(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stablehlo").join(name)).unwrap()
}

/// Builds with values of these types at hand, and verifies the outcome.
fn build<const N: usize>(types: [&str; N], body: impl FnOnce(&mut Builder<'_>, [Value; N])) {
    let mut ir = parse(&format!("\"my.values\"() : () -> ({})", types.join(", ")));
    let block = ir.root().body().unwrap();
    let (values, block) = (std::array::from_fn(|index| block.first_op().unwrap().result(index).id()), block.id());
    body(&mut ir.builder(Position::End(block)), values);
    mirlo_verify::verify(ir.root()).unwrap();
}

fn results(ir: &Ir, op: impl Into<Op>) -> String {
    ir.at(op.into()).result_types().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ")
}

/// Gives an op a body that returns its first argument.
fn keep_first(builder: &mut Builder<'_>, op: impl Into<Op>) {
    let (op, scalar) = (op.into(), builder.tensor_type(&[], Type::F32).unwrap());
    let region = builder.at(op).region(0).id();
    let block = builder.block(region, [scalar; 2]);
    let first = builder.at(block).argument(0).id();
    hlo::r#return(builder.move_to(Position::End(block)), &[first]).unwrap();
    builder.move_to(Position::After(op));
}

#[test]
fn builders_infer_types() {
    let bounded = "tensor<?x6xf32, #stablehlo.bounds<5, ?>>";
    build(
        ["tensor<4x6xf32>", "tensor<?x?xf32>", bounded, "tensor<f32>", "tensor<3x1xi32>"],
        |b, [x, any, few, zero, at]| {
            macro_rules! check {
                ($built:expr, $types:expr) => {{
                    let op = $built.unwrap();
                    assert_eq!(results(b, op), $types);
                    op
                }};
            }
            let sum = check!(hlo::add(b, any, x), "tensor<4x6xf32>");
            check!(hlo::compare(b, sum, x, hlo::ComparisonDirection::Lt), "tensor<4x6xi1>");
            let z = check!(hlo::fft(b, x, hlo::FftType::Rfft, &[6]), "tensor<4x4xcomplex<f32>>");
            check!(hlo::abs(b, z), "tensor<4x4xf32>");
            check!(hlo::transpose(b, few, &[1, 0]), "tensor<6x?xf32, #stablehlo.bounds<?, 5>>");
            check!(hlo::concatenate(b, &[x, few], 0), "tensor<?x6xf32, #stablehlo.bounds<9, ?>>");
            check!(hlo::slice(b, x, &[1, 0], &[4, 5], &[1, 2]), "tensor<3x3xf32>");
            check!(hlo::pad(b, x, zero, &[1, 0], &[0, -1], &[1, 0]), "tensor<8x5xf32>");
            let rows = hlo::GatherAttr::builder()
                .offset_dims(&[1])
                .collapsed_slice_dims(&[0])
                .start_index_map(&[0])
                .index_vector_dim(1)
                .build(b)
                .unwrap();
            let gather = check!(hlo::gather(b, x, at, rows, &[1, 2]), "tensor<3x2xf32>");
            assert_eq!(gather.at(b).dimensions().collapsed_slice_dims(), [0]);
            let reduce = check!(hlo::reduce(b, &[x], &[zero], &[0]), "tensor<6xf32>");
            keep_first(b, reduce);
            let pair = check!(hlo::tuple(b, &[zero, at]), "tuple<tensor<f32>, tensor<3x1xi32>>");
            check!(hlo::get_tuple_element(b, pair, 1), "tensor<3x1xi32>");
            check!(hlo::after_all(b, &[]), "!stablehlo.token");
            check!(chlo::broadcast_add(b, zero, x), "tensor<4x6xf32>");
            check!(chlo::top_k(b, x, 2), "tensor<4x2xf32>, tensor<4x2xi32>");
        },
    );
}

#[test]
fn a_builder_that_refuses_builds_nothing() {
    build(["tensor<2xf32>", "tensor<3xf32>"], |b, [two, three]| {
        let count = b.op_count();
        let error = hlo::multiply(b, two, three).unwrap_err().to_string();
        assert_eq!(
            error,
            "'stablehlo.multiply' op needs one shape throughout, but has tensor<2xf32> and tensor<3xf32>"
        );
        assert!(hlo::concatenate(b, &[], 0).is_err());
        assert!(hlo::reduce(b, &[two, two], &[], &[]).is_err());
        let numbers = hlo::ScatterAttr::builder()
            .inserted_window_dims(&[0])
            .scatter_dims_to_operand_dims(&[0])
            .index_vector_dim(1)
            .build(b)
            .unwrap();
        let indices = b.tensor_type(&[2], Type::I32).unwrap();
        let indices = b.create_placeholder(indices);
        assert!(hlo::scatter(b, &[two], indices, &[], numbers).is_err());
        assert!(hlo::scatter(b, &[two], indices, &[two, two], numbers).is_err());
        assert_eq!(b.op_count(), count);
    });
}

#[test]
fn a_product_tells_its_free_dimensions() {
    build(["tensor<2x3x4x5xbf16>", "tensor<4x7x2xbf16>"], |b, [lhs, rhs]| {
        let numbers = hlo::DotAttr::builder()
            .lhs_batching_dimensions(&[0])
            .rhs_batching_dimensions(&[2])
            .lhs_contracting_dimensions(&[2])
            .rhs_contracting_dimensions(&[0])
            .build(b)
            .unwrap();
        let product = hlo::dot_general(b, lhs, rhs, numbers).unwrap();
        assert_eq!(results(b, product), "tensor<2x3x5x7xbf16>");
        assert_eq!((product.at(b).lhs_free_dimensions(), product.at(b).rhs_free_dimensions()), (vec![1, 3], vec![1]));
        let (result, wider) = (product.result(b), b.tensor_type(&[2, 3, 5, 7], Type::F32).unwrap());
        b.set_type(result, wider);
    });
}

#[test]
fn a_window_decides_the_shape() {
    build(["tensor<1x9x4xf32>", "tensor<3x4x8xf32>", "tensor<f32>"], |b, [image, kernel, zero]| {
        let numbers = hlo::ConvAttr::builder()
            .input_batch_dimension(0)
            .input_feature_dimension(2)
            .input_spatial_dimensions(&[1])
            .kernel_input_feature_dimension(1)
            .kernel_output_feature_dimension(2)
            .kernel_spatial_dimensions(&[0])
            .output_batch_dimension(0)
            .output_feature_dimension(2)
            .output_spatial_dimensions(&[1])
            .build(b)
            .unwrap();
        let convolution = hlo::convolution(b, image, kernel, numbers, 1, 1).unwrap();
        let mut window = convolution.at(b).window().unwrap();
        assert_eq!((&window[..], &*results(b, convolution)), (&[WindowDimension::new(3)][..], "tensor<1x7x8xf32>"));

        (window[0].stride, window[0].padding_low, window[0].is_reversed) = (2, 2, true);
        convolution.set_window(b, &window).unwrap();
        let mut stuck = window.clone();
        stuck[0].stride = 0;
        assert!(convolution.set_window(b, &stuck).is_err());
        assert_eq!((convolution.at(b).window().unwrap(), &*results(b, convolution)), (window, "tensor<1x5x8xf32>"));

        let pool = hlo::reduce_window(b, &[image], &[zero], &[1, 1, 1]).unwrap();
        let mut window = [1, 2, 4].map(WindowDimension::new);
        window[1].window_dilation = 3;
        pool.set_window(b, &window).unwrap();
        assert_eq!((&pool.at(b).window().unwrap()[..], &*results(b, pool)), (&window[..], "tensor<1x6x1xf32>"));
        keep_first(b, pool);
    });
}

#[test]
fn a_custom_call_has_the_effects_that_it_admits() {
    build([], |b, []| {
        let call = hlo::custom_call(b, &[], &[], "print").unwrap();
        assert_eq!(effects(b.at(Op::from(call))), Some(Vec::new()));
        call.set_has_side_effect(b, true).unwrap();
        assert!(effects(b.at(Op::from(call))).unwrap().contains(&Effect::Write(None)));
    });
}

#[test]
fn properties_of_newer_releases_survive_bytecode() {
    let text = file("stablehlo-differences.mlir");
    let ir = parse(text.split("// -----").find(|part| part.contains("@newer")).unwrap());
    let bytes = mirlo_bytecode::to_bytes(ir.root(), &WriteOptions::new()).unwrap();
    let (back, _) = mirlo_bytecode::read(registry(), bytes, &ReadOptions::new()).unwrap();
    assert!(back.root().is_equivalent(ir.root(), Locations::Ignore));
}

#[test]
fn tuples_that_share_their_members_are_not_spelled_out() {
    let aliases: String = (1..200).map(|level| format!("!t{level} = tuple<!t{0}, !t{0}>\n", level - 1)).collect();
    let verdict = |leaf: &str| {
        mirlo_verify::verify(parse(&format!("!t0 = {leaf}\n{aliases}stablehlo.custom_call @f() : () -> !t199")).root())
    };
    assert!(verdict("tensor<f32>").is_ok());
    assert!(verdict("memref<f32>").is_err());
}

/// Whatever verifies with another number in some place can be printed, and what is printed verifies.
#[test]
fn no_number_is_too_extreme() {
    const NUMBERS: [i64; 8] = [0, 1, 2, -1, 1 << 32, i64::MAX, i64::MIN, i64::MIN + 1];
    let (registry, mut random, mut valid) = (registry(), fastrand::Rng::with_seed(7), 0);
    let read = |text: &[u8]| {
        let ir = mirlo_text::parse(registry.clone(), text, &ParseOptions::new()).ok()?;
        mirlo_verify::verify(ir.root()).is_ok().then_some(ir)
    };
    let text = file("stablehlo-ops.mlir") + "\n" + &file("chlo-ops.mlir");
    let functions = text.split("\n\n").filter(|part| part.starts_with("func.func") && read(part.as_bytes()).is_some());
    for function in functions {
        let is_number = |&at: &usize| function[at + 1..].starts_with(char::is_numeric);
        let places: Vec<usize> =
            function.match_indices([' ', '[', '<', ':']).map(|(at, _)| at).filter(is_number).collect();
        for _ in 0..places.len().min(100) {
            let (before, rest) = function.split_at(places[random.usize(..places.len())] + 1);
            let (number, after) = (NUMBERS[random.usize(..NUMBERS.len())], rest.trim_start_matches(char::is_numeric));
            let Some(ir) = read(format!("{before}{number}{after}").as_bytes()) else { continue };
            let printed = mirlo_text::to_text(ir.root(), &PrintOptions::new()).unwrap();
            assert!(read(&printed).is_some(), "{}", String::from_utf8_lossy(&printed));
            valid += 1;
        }
    }
    assert!(valid > 20, "only {valid} stayed valid");
}
