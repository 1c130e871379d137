//! Evaluates the formulas by folding their scalar code, and compares them with `libm` and with known values.

use std::f64::consts::PI;
use std::sync::Arc;

use mirlo_core::{Ir, Position, Registry, Type};
use mirlo_transform::{Driver, fold};

use super::Special;
use crate::code::compute;

const EULER: f64 = 0.577_215_664_901_532_9;

/// Checks a function at each list of arguments, in both precisions, to so many units in the last place.
#[track_caller]
fn check(name: &str, units: f64, cases: impl IntoIterator<Item = (Vec<f64>, f64)>) {
    let mut registry = Registry::new();
    mirlo_dialects::register(&mut registry);
    let mut ir = Ir::new(Arc::new(registry));
    let (root, body) = (ir.root().id(), ir.root().body().unwrap().id());
    let formula = Special::named(name.as_bytes()).unwrap().formula;
    for (arguments, wanted) in cases {
        for (element, unit) in [(Type::F32, f64::from(f32::EPSILON)), (Type::F64, f64::EPSILON)] {
            let builder = &mut ir.builder(Position::End(body));
            let value = compute(builder, |code| {
                formula(&arguments.iter().map(|&argument| code.number(element, argument)).collect::<Vec<_>>())
            });
            let user = builder.op("my.use").operands([value.unwrap()]).build();
            Driver::greedy(&[]).run(&mut ir, root).unwrap();
            let found = fold::constant(ir.at(user).operand(0)).and_then(|found| found.as_f64());
            let found = found.unwrap_or_else(|| panic!("{name}{arguments:?} does not fold"));
            let is_close = found == wanted || (found - wanted).abs() <= units * unit * wanted.abs();
            assert!(is_close, "{name}{arguments:?} is {found:e}, not {wanted:e}, to {units} units of {unit:e}");
            ir.erase_op(user).unwrap();
        }
    }
}

/// Points that `f32` holds exactly, with the function's value.
fn sweep(low: f64, high: f64, function: fn(f64) -> f64) -> impl Iterator<Item = (Vec<f64>, f64)> {
    let points = (0..24).map(move |step| f64::from((low + (high - low) * (f64::from(step) + 0.3) / 24.0) as f32));
    points.map(move |x| (vec![x], function(x)))
}

#[test]
fn elementary_functions() {
    check("asin", 4.0, sweep(-1.0, 1.0, libm::asin));
    check("acos", 4.0, sweep(-1.0, 1.0, libm::acos));
    check("atanh", 4.0, sweep(-1.0, 1.0, libm::atanh));
    check("asinh", 4.0, sweep(-3.0, 3.0, libm::asinh).chain(sweep(-1e30, 1e30, libm::asinh)));
    check("acosh", 4.0, sweep(1.0, 3.0, libm::acosh).chain(sweep(1.0, 1e30, libm::acosh)));
    check("sinh", 4.0, sweep(-2.0, 2.0, libm::sinh).chain([(vec![89.0], libm::sinh(89.0))]));
    check("cosh", 4.0, sweep(-2.0, 2.0, libm::cosh).chain([(vec![89.0], libm::cosh(89.0))]));
}

#[test]
fn error_functions() {
    check("erf", 8.0, sweep(-4.0, 4.0, libm::erf).chain(sweep(0.0, 1e-9, libm::erf)));
    check("erfc", 64.0, sweep(-3.0, 9.0, libm::erfc));
    let inverse = |x: f64| {
        let newton = |y: f64, _| y + (libm::erfc(y) - (1.0 - x)) * libm::exp(y * y) * PI.sqrt() / 2.0;
        (0..60).fold(0.0, newton)
    };
    check("erf_inv", 16.0, sweep(0.2, 1.0, inverse).chain(sweep(0.999_99, 1.0, inverse)));
}

#[test]
fn bessel_function() {
    let by_power_series = |x: f64| {
        let terms = (1..100).scan(x / 2.0, |term, k| {
            *term *= x * x / 4.0 / f64::from(k * (k + 1));
            Some(*term)
        });
        (x / 2.0 + terms.sum::<f64>()) * libm::exp(-x.abs())
    };
    check("bessel_i1e", 64.0, sweep(-8.0, 8.0, by_power_series).chain(sweep(8.0, 60.0, by_power_series)));
}

#[test]
fn gamma_functions() {
    check("lgamma", 16.0, sweep(0.0, 12.0, libm::lgamma).chain(sweep(8.0, 1e6, libm::lgamma)));
    check("lgamma", 16.0, [-0.25, -1.5, -20.125].map(|x| (vec![x], libm::lgamma(x))));
    let half = -EULER - libm::log(4.0);
    check("digamma", 16.0, [(vec![1.0], -EULER), (vec![0.5], half), (vec![-1.5], half + 2.0 + 2.0 / 3.0)]);
    check("zeta", 8.0, [(vec![2.0, 1.0], PI * PI / 6.0), (vec![4.0, 0.5], PI.powi(4) / 6.0)]);
    check("polygamma", 16.0, [(vec![1.0, 0.5], PI * PI / 2.0), (vec![3.0, 1.0], PI.powi(4) / 15.0)]);
}
