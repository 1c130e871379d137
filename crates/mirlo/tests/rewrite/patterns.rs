//! Patterns under the walking and the greedy driver.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mirlo::dialects::{arith, scf};
use mirlo::transform::Driver;
use mirlo::{Attr, Decline, ErrorKind, Op, Pattern, Position, Rewriter, Type};

use crate::{assert_is, parse};

const SUM: &str = "func.func @f(%x: i32, %y: i64) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}";

fn rename(from: &str, to: &'static str) -> Pattern {
    Pattern::for_op(from, move |rw, op| {
        rw.op(to).build();
        rw.erase(op);
        Ok(())
    })
}

#[test]
fn what_a_declining_pattern_built_is_erased() {
    fn wasteful(rw: &mut Rewriter, op: arith::Addi) -> Result<(), Decline> {
        let (x, region) = (op.lhs(rw), rw.create_region());
        let product = arith::muli(rw, x, x)?.result(rw);
        let (entry, exit) = (rw.block(region, [Type::I32]), rw.block(region, []));
        rw.within(entry, |rw| rw.op("my.jump").operands([product]).successors([exit]).build());
        rw.within(exit, |rw| rw.op("my.jump").successors([exit]).build());
        rw.op("my.holder").regions([region]).build();
        let (stray, copy) = (rw.create_region(), rw.clone_op(op.into(), &mut Default::default()));
        let block = rw.block(stray, []);
        rw.move_op(copy, Position::End(block));
        let y = op.at(rw).block().unwrap().argument(1).id();
        arith::addi(rw, x, y)?;
        Ok(())
    }
    let (mut module, patterns, mut reasons) = (parse(SUM), [Pattern::new(wasteful)], Vec::new());
    let driver = Driver::greedy(&patterns).on_decline(|_, it, why| reasons.push(format!("{}: {why}", it.name())));
    assert_eq!(module.rewrite_with(driver).unwrap(), 0);
    assert_eq!(reasons, ["wasteful: 'arith.addi' op needs the operand 'rhs' to be i32, but it is i64"]);
    assert_is(&module, SUM);
}

#[test]
fn declining_after_an_edit_names_the_pattern() {
    let fickle = Pattern::new(|rw, op: arith::Addi| {
        rw.set_attribute(op.into(), "my.seen", Attr::UNIT)?;
        Err(Decline::because("no"))
    });
    let error = parse(SUM).rewrite(&[fickle.called("fickle")]).unwrap_err();
    assert_eq!(error.message(), "'arith.addi' op was declined by 'fickle' after that pattern had changed the IR: no");
    assert_eq!(error.line_and_column(), Some((2, 8)));
}

#[test]
fn what_cannot_be_erased_declines() {
    let patterns = [
        Pattern::for_op("my.a", |rw, op| {
            rw.erase(op);
            Ok(())
        }),
        Pattern::for_op("my.a", |rw, op| {
            rw.replace(op, [rw.at(op).operand(0).id()]);
            Ok(())
        }),
        Pattern::for_all(|_, _| Ok(())),
    ];
    let graph = r#"%0 = "my.a"(%0) : (i1) -> i1  "my.b"(%0) : (i1) -> ()"#;
    let (mut module, mut reasons) = (parse(graph), Vec::new());
    module.rewrite_with(Driver::walk(&patterns).on_decline(|_, _, why| reasons.push(why.to_string()))).unwrap();
    assert!(reasons[0].starts_with("cannot erase a result of 'my.a': 'my.b' at "), "{reasons:?}");
    assert_eq!(reasons[1..3], ["'my.a' cannot be replaced by a value of its own", "it changed nothing"]);
    assert_is(&module, graph);
}

#[test]
fn a_walk_visits_once_and_the_greedy_driver_until_the_end() {
    let patterns = [rename("my.a", "my.b"), rename("my.b", "my.c"), rename("my.a", "my.never")];
    let input = r#"%0 = arith.constant 1 : i8  "my.a"() : () -> ()"#;
    let mut module = parse(input);
    assert_eq!(module.rewrite_with(Driver::walk(&patterns)).unwrap(), 1);
    assert_is(&module, &input.replace("my.a", "my.b"));
    let mut module = parse(input);
    assert_eq!(module.rewrite(&patterns).unwrap(), 2);
    assert_is(&module, r#""my.c"() : () -> ()"#);
}

#[test]
fn patterns_that_never_settle_are_named() {
    let patterns = [
        rename("my.a", "my.b").called("once"),
        rename("my.b", "my.c").called("to"),
        rename("my.c", "my.b").called("fro"),
    ];
    let error = parse(r#""my.a"() : () -> ()"#).rewrite(&patterns).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert!(error.message().ends_with("limit of 100064 rewrites; these patterns do not settle: fro, to"), "{error}");

    let idle = [Pattern::new(|rw, op: arith::Addi| {
        let x = op.lhs(rw);
        Ok(arith::muli(rw, x, x).map(drop)?)
    })];
    assert!(parse(SUM).rewrite_with(Driver::greedy(&idle).max_rewrites(50)).is_err());
}

#[test]
fn a_block_is_inlined_and_the_cursor_outlives_the_root() {
    let unwrap = Pattern::new(|rw, op: scf::ExecuteRegion| {
        let body = op.at(rw).body().unwrap().id();
        let values = rw.inline(body, &[])?;
        rw.replace(op, values);
        rw.op("my.after").build();
        Ok(())
    });
    let mut module = parse(
        r#"func.func @f() -> i8 {
          %0 = scf.execute_region -> i8 { %1 = "my.a"() : () -> i8  scf.yield %1 : i8 }
          return %0 : i8
        }"#,
    );
    module.rewrite(&[unwrap]).unwrap();
    assert_is(&module, r#"func.func @f() -> i8 { %1 = "my.a"() : () -> i8  "my.after"() : () -> ()  return %1 : i8 }"#);
}

#[test]
fn a_driver_stays_inside_its_root() {
    let input = r#"func.func @f(%c: i1, %x: f32) {
      %0 = arith.negf %x : f32
      scf.if %c { %1 = arith.negf %0 : f32 }
      return
    }"#;
    let mut module = parse(input);
    let root = module.walk().find_map(scf::If::of).unwrap().into();
    Driver::greedy(&[]).run(&mut module, root).unwrap();
    assert_is(&module, &input.replace("%1 = arith.negf %0 : f32", ""));
}

#[test]
fn a_pattern_that_breaks_the_ir_is_found_out() {
    let widen = Pattern::new(|rw, op: arith::Addi| {
        rw.replace(op, [op.at(rw).block().unwrap().argument(1).id()]);
        Ok(())
    });
    assert_eq!(parse(SUM).rewrite(&[widen]).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_handle_kept_across_a_pass_that_erased_its_op_is_caught() {
    let mut module = parse(&SUM.replace("return %0", "return %x"));
    let sum = module.walk().find_map(arith::Addi::of).unwrap();
    let (op, result): (Op, _) = (sum.into(), sum.result(&module));
    module.run("cse").unwrap();
    // These take the slots that were freed.
    module.builder(Position::Detached).op("my.new").results([Type::I32]).build();

    assert!(!module.is_live(op) && !module.is_live(result));
    let message = |read: &dyn Fn()| *catch_unwind(AssertUnwindSafe(read)).unwrap_err().downcast::<String>().unwrap();
    assert_eq!(message(&|| _ = sum.lhs(&module)), "this op was erased, or belongs to another `Ir`");
    assert_eq!(message(&|| _ = module.at(result).ty()), "this value was erased, or belongs to another `Ir`");
}
