//! Affine expressions, maps and sets.

use fastrand::Rng;
use mirlo_core::AffineExprKind::{Binary, Constant, Dimension, Symbol};
use mirlo_core::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use mirlo_core::{AffineExpr, AffineMap, AttrKind, Constraint, ErrorKind, IntegerSet, Ir, limits};

use crate::invalid;

/// Builds an expression from its postfix form, such as `d0 2 *`.
fn build(ir: &mut Ir, postfix: &str) -> Result<AffineExpr, mirlo_core::Error> {
    let mut stack = Vec::new();
    for word in postfix.split(' ') {
        let operator = [("+", Add), ("*", Mul), ("mod", Mod), ("floordiv", FloorDiv), ("ceildiv", CeilDiv)];
        let kind = match (operator.iter().find(|(name, _)| *name == word), word.split_at(1)) {
            (Some(&(_, op)), _) => {
                let rhs = stack.pop().unwrap();
                Binary(op, stack.pop().unwrap(), rhs)
            }
            (_, ("d", index)) => Dimension(index.parse().unwrap()),
            (_, ("s", index)) => Symbol(index.parse().unwrap()),
            _ => Constant(word.parse().unwrap()),
        };
        stack.push(ir.affine_expr(kind)?);
    }
    Ok(stack[0])
}

fn apply(op: AffineOp, a: i64, b: i64) -> i64 {
    match op {
        Add => a + b,
        Mul => a * b,
        Mod => a.rem_euclid(b),
        FloorDiv => a.div_euclid(b),
        _ => -(-a).div_euclid(b),
    }
}

/// The value where the two dimensions and the symbol are `point`.
fn evaluate(ir: &Ir, expr: AffineExpr, point: [i64; 3]) -> i64 {
    match ir.at(expr).kind() {
        Dimension(index) => point[index as usize],
        Binary(op, lhs, rhs) => apply(op, evaluate(ir, lhs, point), evaluate(ir, rhs, point)),
        _ => ir.at(expr).as_constant().unwrap_or(point[2]),
    }
}

#[test]
fn expressions_are_simplified_as_they_are_built() {
    let mut ir = Ir::default();
    for (given, simple) in [
        ("d0 d0 +", "d0 2 *"),
        ("2 d0 + 3 +", "d0 5 +"),
        ("s0 d0 +", "d0 s0 +"),
        ("d0 2 + d1 +", "d0 d1 + 2 +"),
        ("d0 0 * d1 1 * +", "d1"),
        ("d0 8 * 4 ceildiv", "d0 2 *"),
        ("d0 4 * d1 + 4 floordiv", "d0 d1 4 floordiv +"),
        ("d0 4 * d1 + 8 mod 4 mod", "d1 4 mod"),
        ("d0 d0 4 floordiv -4 * +", "d0 4 mod"),
        ("-7 2 floordiv 7 -2 ceildiv * -7 5 mod +", "15"),
    ] {
        assert_eq!(build(&mut ir, given).unwrap(), build(&mut ir, simple).unwrap(), "{given}");
    }
    for (stays, op) in
        [("9223372036854775807 1 +", Add), ("1 0 floordiv", FloorDiv), ("-9223372036854775808 -1 ceildiv", CeilDiv)]
    {
        let expr = build(&mut ir, stays).unwrap();
        assert!(ir.at(expr).sides_of(op).is_some() && ir.at(expr).is_symbolic(), "{stays}");
    }
}

#[test]
fn simplifying_never_changes_a_value() {
    let (mut ir, mut random) = (Ir::default(), Rng::with_seed(1));
    let leaves = ["s0", "2", "3", "4", "8", "1", "-1", "-4", "0", "d0", "d1"].map(|leaf| build(&mut ir, leaf).unwrap());
    for _ in 0..3000 {
        let (point, mut exprs) = ([random.i64(-30..30), random.i64(-30..30), random.i64(1..9)], leaves[8..].to_vec());
        for _ in 0..8 {
            let op = random.choice([Add, Add, Mul, Mod, FloorDiv, CeilDiv]).unwrap();
            let right_sides = match op {
                Add if random.bool() => &exprs,
                Add | Mul => &leaves[..9],
                _ => &leaves[..6],
            };
            let (lhs, rhs) = (*random.choice(&exprs).unwrap(), *random.choice(right_sides).unwrap());
            let expr = ir.affine_expr(Binary(op, lhs, rhs)).unwrap();
            assert_eq!(evaluate(&ir, expr, point), apply(op, evaluate(&ir, lhs, point), evaluate(&ir, rhs, point)));
            exprs.push(expr);
        }
    }
}

#[test]
fn what_is_not_affine_or_too_deep_is_refused() {
    let mut ir = Ir::default();
    invalid(build(&mut ir, "d0 d1 *"), "a product is not affine");
    invalid(build(&mut ir, "s0 d0 mod"), "a division is not affine");
    let chain = format!("d0{}", " s0 floordiv".repeat(limits::NESTING));
    assert_eq!(build(&mut ir, &chain).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn maps_and_sets_use_only_their_inputs() {
    let mut ir = Ir::default();
    let results = &["d1", "s0"].map(|leaf| build(&mut ir, leaf).unwrap());
    let mut map = |dimensions, symbols| ir.intern_attr(AttrKind::AffineMap(AffineMap { dimensions, symbols, results }));
    invalid(map(1, 1), "d1 is used, but there are 1 dimensions");
    invalid(map(2, 0), "s0 is used");
    let maps = [map(2, 1).unwrap(), ir.identity_map(2)];
    assert_eq!(maps.map(|map| ir.at(map).as_affine_map().unwrap().is_identity(&ir)), [false, true]);

    let [always, outside] = ["0", "d0"].map(|it| [Constraint { expr: build(&mut ir, it).unwrap(), is_equality: true }]);
    let mut set =
        |constraints| ir.intern_attr(AttrKind::IntegerSet(IntegerSet { dimensions: 0, symbols: 0, constraints }));
    assert_eq!(set(&[]).unwrap(), set(&always).unwrap());
    invalid(set(&outside), "d0 is used");
}
