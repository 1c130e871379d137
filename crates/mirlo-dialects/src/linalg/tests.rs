//! What the file tests cannot see: the loops of ops, and the regions of ops that are built from Rust.

use mirlo_core::{Ir, Op, Registry};
use mirlo_define::Enumeration;
use mirlo_text::{ParseOptions, PrintOptions};

use super::{Structured, add_implicit_region, indexing_maps};

/// Parses one op, in which `%0`, `%1` and `%3` have the types of those ranks.
fn parse(op: &str) -> (Ir, Op) {
    let mut registry = Registry::new();
    crate::register(&mut registry);
    mirlo_text::register(&mut registry);
    let text = format!(
        "!t0 = memref<f32> !t1 = memref<?xf32> !t3 = memref<?x?x?xf32>
        %0, %1, %3 = builtin.unrealized_conversion_cast to !t0, !t1, !t3 {op}"
    );
    let ir = mirlo_text::parse(registry.into(), text, &ParseOptions::new()).unwrap();
    let op = ir.root().body().unwrap().last_op().unwrap().id();
    (ir, op)
}

/// `expected` has the first letter of each loop's kind, and the results of each map.
#[track_caller]
fn check_loops(op: &str, expected: &str) {
    let (mut ir, op) = parse(op);
    let kinds = Structured::of(ir.at(op)).unwrap().iterator_types();
    let mut found: String = kinds.into_iter().flat_map(Enumeration::names).map(|name| &name[..1]).collect();
    for map in indexing_maps(&mut ir, op).unwrap() {
        found += ir.at(map).to_string().split_once("->").unwrap().1.trim_end_matches('>');
    }
    assert_eq!(found, expected);
}

#[test]
fn tells_loops_and_maps() {
    check_loops("linalg.add ins(%0, %1 : !t0, !t1) outs(%1 : !t1)", "p () (d0) (d0)");
    check_loops(
        "linalg.reduce { arith.addf } ins(%3 : !t3) outs(%1 : !t1) dimensions = [0, 2]",
        "rpr (d0, d1, d2) (d1)",
    );
    check_loops("linalg.broadcast ins(%1 : !t1) outs(%3 : !t3) dimensions = [2, 0]", "ppp (d1) (d0, d1, d2)");
    check_loops(
        "linalg.transpose ins(%3 : !t3) outs(%3 : !t3) permutation = [1, 2, 0]",
        "ppp (d2, d0, d1) (d0, d1, d2)",
    );
    check_loops(
        "linalg.contract indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>,
            affine_map<(i, j) -> (j)>] ins(%1, %1 : !t1, !t1) outs(%1 : !t1)",
        "rp (d0) (d0) (d1)",
    );
    check_loops(
        "linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>} ins(%3, %1 : !t3, !t1) outs(%3 : !t3)",
        "pppr (d0, d1 * 2 + d3, d2) (d3) (d0, d1, d2)",
    );
}

#[test]
fn adds_what_the_syntax_implies() {
    let generic = |ir: &Ir| mirlo_text::to_text(ir.root(), &PrintOptions::new().generic(true)).unwrap();
    for text in [
        "linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>} ins(%3, %3 : !t3, !t3) outs(%3 : !t3)",
        "linalg.batch_matmul ins(%3, %3 : !t3, !t3) outs(%3 : !t3)",
        "linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%1 : !t1) outs(%1 : !t1)",
        "linalg.transpose ins(%1 : !t1) outs(%1 : !t1) permutation = [0]",
    ] {
        let (mut ir, op) = parse(text);
        let (expected, region) = (generic(&ir), ir.at(op).region(0).id());
        assert!(add_implicit_region(&mut ir, op).unwrap_err().to_string().ends_with("needs an empty region"));
        ir.clear_region(region).unwrap();
        ir.remove_attribute(op, "indexing_maps");
        ir.remove_attribute(op, "linalg.memoized_indexing_maps");
        add_implicit_region(&mut ir, op).unwrap();
        assert_eq!(generic(&ir), expected, "{text}");
    }
}
