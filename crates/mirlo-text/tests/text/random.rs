//! Properties, over inputs from a fixed seed.

use fastrand::Rng;
use mirlo_core::{AffineExprKind, AffineExprRef, AffineOp, Attr, AttrKind, FloatKind, Ir, Signedness, TypeKind};
use mirlo_text::{PrintOptions, parse_attr};

use crate::{attr_text, new_ir, try_parse};

fn repeat(count: usize, mut check: impl FnMut(&mut Rng, &mut Ir)) {
    let (mut rng, mut ir) = (Rng::with_seed(22), new_ir());
    (0..count).for_each(|_| check(&mut rng, &mut ir));
}

#[track_caller]
fn assert_reads_back(ir: &mut Ir, attr: Attr) {
    let text = attr_text(ir, attr);
    assert_eq!(parse_attr(ir, &text), Ok(attr), "{text}");
}

#[test]
fn floats_of_up_to_64_bits_read_back() {
    repeat(500, |rng, ir| {
        for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 64) {
            let (ty, bits) = (ir.float_type(kind), rng.u128(..1 << kind.width()));
            let attr = ir.intern_attr(AttrKind::Float { ty, bits }).unwrap();
            assert_reads_back(ir, attr);
        }
    });
}

#[test]
fn dense_integers_of_any_width_read_back() {
    repeat(500, |rng, ir| {
        let signedness = rng.choice([Signedness::Signless, Signedness::Signed, Signedness::Unsigned]).unwrap();
        let (width, shape) = (rng.u32(1..200) >> rng.u32(..8), [rng.i64(0..15), rng.i64(1..15)]);
        let (element, count) = (ir.intern_type(TypeKind::Integer { width, signedness }).unwrap(), shape[0] * shape[1]);
        let length = if width == 1 { (count as u32).div_ceil(8) } else { count as u32 * width.div_ceil(8) };
        let (ty, data) = (ir.tensor_type(&shape, element).unwrap(), Vec::from_iter((0..length).map(|_| rng.u8(..))));
        let attr = ir.intern_attr(AttrKind::Dense { ty, data: &data.into() }).unwrap();
        assert_reads_back(ir, attr);
    });
}

#[test]
fn any_bytes_read_back_as_a_string_and_as_a_symbol() {
    repeat(500, |rng, ir| {
        let bytes = Vec::from_iter((0..rng.u8(..4)).map(|_| rng.u8(..)));
        for attr in [ir.string_attr(&bytes), ir.symbol_attr(&bytes)] {
            assert_reads_back(ir, attr);
        }
    });
}

#[test]
fn affine_expressions_keep_their_value_through_simplifying_and_printing() {
    repeat(2000, |rng, ir| {
        let inputs = [rng.i64(-50..50), rng.i64(-50..50), rng.i64(1..9)];
        let (expr, value) = random_expr(rng, inputs, 4);
        let mut text = format!("affine_map<(d0, d1)[s0] -> ({expr})>");
        for _ in 0..2 {
            let attr = parse_attr(ir, &text).unwrap();
            let AttrKind::AffineMap(map) = ir.at(attr).kind() else { panic!("{text} is a map") };
            assert_eq!(evaluate(ir, ir.at(map.results[0]), inputs), value, "{text} at {inputs:?}");
            text = attr_text(ir, attr);
        }
    });
}

/// An expression, and its value where `d0`, `d1` and `s0` are `inputs`.
fn random_expr(rng: &mut Rng, inputs: [i64; 3], depth: u32) -> (String, i64) {
    if depth == 0 {
        let (index, constant) = (rng.usize(..4), rng.i64(-8..9));
        return inputs
            .get(index)
            .map_or((constant.to_string(), constant), |&value| (["d0", "d1", "s0"][index].into(), value));
    }
    let [(x, a), (y, b)] = [depth - 1, rng.u32(..depth)].map(|depth| random_expr(rng, inputs, depth));
    let (q, c) = rng.choice([("2", 2), ("3", 3), ("4", 4), ("8", 8), ("s0", inputs[2])]).unwrap();
    match rng.u8(..7) {
        0 => (format!("({x} + {y})"), a + b),
        1 => (format!("({x} - {y})"), a - b),
        2 => (format!("({x} * {q})"), a * c),
        3 => (format!("({x} mod {q})"), a.rem_euclid(c)),
        4 => (format!("({x} floordiv {q})"), a.div_euclid(c)),
        5 => (format!("({x} ceildiv {q})"), -(-a).div_euclid(c)),
        _ => (format!("({y} + {x} - {x} floordiv {q} * {q})"), b + a.rem_euclid(c)),
    }
}

fn evaluate(ir: &Ir, expr: AffineExprRef<'_>, inputs: [i64; 3]) -> i64 {
    let (op, [a, b]) = match expr.kind() {
        AffineExprKind::Binary(op, lhs, rhs) => (op, [lhs, rhs].map(|side| evaluate(ir, ir.at(side), inputs))),
        AffineExprKind::Dimension(index) => return inputs[index as usize],
        _ => return expr.as_constant().unwrap_or(inputs[2]),
    };
    match op {
        AffineOp::Add => a + b,
        AffineOp::Mul => a * b,
        AffineOp::Mod => a.rem_euclid(b),
        AffineOp::FloorDiv => a.div_euclid(b),
        _ => -(-a).div_euclid(b),
    }
}

#[test]
fn damaged_text_is_refused_inside_itself_or_prints_what_reads_back() {
    const SOURCE: &[u8] = br#"#m = affine_map<(i)[n] -> (i + n * 2)>
        %0:2 = "my.a"() <{p = [1.5, @f::@g]}> ({
        ^b(%x: memref<?xf32, #m>):
          "my.b"(%0#1)[^c] {d = dense<[(1, 2)]> : tensor<1xcomplex<i8>>} : (i1) -> () loc(fused<#my.a<#m>>["f":1:2])
        ^c:
          module @m attributes {my.r = dense_resource<r> : tensor<1xi8>} {} loc(#l)
        }) : () -> (!my.t<"\22">, i1)
        #l = loc(callsite("a" at unknown))
        {-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}"#;
    let mut accepted = 0;
    repeat(3000, |rng, _| {
        let (mut source, start) = (SOURCE.to_vec(), rng.usize(..SOURCE.len()));
        let patch = SOURCE[rng.usize(..SOURCE.len())..].iter().take(rng.usize(..4)).copied();
        source.splice(start..source.len().min(start + rng.usize(..4)), patch);
        match try_parse(&source) {
            Err(error) => assert!(error.offset() <= source.len()),
            Ok(ir) => {
                let printed = mirlo_text::to_text(ir.root(), &PrintOptions::new().debug_info(true)).unwrap();
                assert_eq!(try_parse(printed).map(|again| again.op_count()), Ok(ir.op_count()));
                accepted += 1;
            }
        }
    });
    assert!(accepted > 100);
}
