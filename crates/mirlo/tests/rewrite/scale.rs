//! Shapes on which a careless pass takes quadratic time or overflows the stack. Work is measured in edits.

use std::fmt::Write;

use mirlo::dialects::{arith, scf};
use mirlo::{Module, Position, Type};

use crate::parse;

const SIZE: usize = 5000;

fn repeated(line: impl Fn(usize, usize) -> String) -> String {
    (0..SIZE).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index, index + 1)).unwrap();
        text
    })
}

/// Runs the passes on a small stack, and gives how many ops are left.
#[track_caller]
fn run(mut module: Module, passes: &'static str) -> usize {
    let (revision, size) = (module.revision(), module.op_count() as u64);
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || module.run(passes).map(|()| module));
    let module = thread.unwrap().join().unwrap().unwrap();
    assert!(module.revision() - revision < 40 * size, "{} edits of {size} ops", module.revision() - revision);
    module.op_count()
}

#[test]
fn long_chains_of_ops() {
    let chain = |op: &str, returned: usize| {
        let body = repeated(|old, new| format!("%{new} = {op} %{old}, %{old} : i32"));
        parse(&format!("func.func @f() -> i32 {{ %0 = arith.constant 3 : i32\n{body} return %{returned} : i32 }}"))
    };
    assert_eq!(run(chain("arith.muli", SIZE), "canonicalize"), 4);
    assert_eq!(run(chain("arith.remui", 0), "canonicalize"), 4);

    let casts = repeated(|old, new| format!("%{new} = builtin.unrealized_conversion_cast %{old} : i{old} to i{new}"));
    let back = format!(r#"%r = builtin.unrealized_conversion_cast %{SIZE} : i{SIZE} to i0  "my.use"(%r) : (i0) -> ()"#);
    assert_eq!(run(parse(&format!(r#"%0 = "my.a"() : () -> i0 {casts} {back}"#)), "reconcile-unrealized-casts"), 3);
}

#[test]
fn long_chains_of_blocks() {
    let blocks = repeated(|old, new| {
        format!("^b{old}(%a{old}: i32): %s{old} = arith.addi %x, %x : i32  cf.cond_br %c, ^b{new}(%s{old} : i32), ^end")
    });
    let last = format!("^b{SIZE}(%last: i32): \"my.a\"() : () -> ()  return  ^end: return");
    let module = parse(&format!("func.func @f(%c: i1, %x: i32) {{ cf.br ^b0(%x : i32) {blocks} {last} }}"));
    assert_eq!(run(module.clone(), "cse"), SIZE + 7);
    assert!(run(module, "canonicalize") <= SIZE + 6);
}

#[test]
fn long_chains_of_calls() {
    let functions = repeated(|old, new| {
        format!(
            "func.func private @f{old}(%x: f32) -> f32 {{
          %y = math.exp %x : f32  %z = call @f{new}(%y) : (f32) -> f32  return %z : f32 }}"
        )
    });
    let ends = format!("func.func private @f{SIZE}(%x: f32) -> f32 {{ return %x : f32 }}");
    assert_eq!(run(parse(&format!("{functions} {ends}")), "symbol-dce"), 1);
    assert_eq!(run(parse(&format!("{} {ends}", functions.replacen("private", "", 1))), "inline"), SIZE + 3);
}

#[test]
fn calls_that_double_are_refused_before_any_is_inlined() {
    let functions = (0..60).map(|old| {
        format!("func.func @f{old}() {{ {} return }}\n", format!("call @f{}() : () -> ()\n", old + 1).repeat(2))
    });
    let mut module = parse(&(functions.collect::<String>() + "func.func @f60() { return }"));
    let revision = module.revision();
    assert!(module.run("inline").unwrap_err().message().contains("would pass the limit"));
    assert_eq!(module.revision(), revision);
}

#[test]
fn many_regions_that_differ_only_inside() {
    let choices = repeated(|old, new| {
        let choice = format!("scf.if %c -> i32 {{ scf.yield %{old} : i32 }} else {{ scf.yield %0 : i32 }}");
        format!("%a{new} = {choice} %b{new} = {choice} %{new} = arith.addi %a{new}, %b{new} : i32")
    });
    let module = parse(&format!("func.func @f(%c: i1, %0: i32) -> i32 {{ {choices} return %{SIZE} : i32 }}"));
    assert_eq!(run(module, "cse"), 4 * SIZE + 3);
}

/// Loops within loops, deeper than a file may have them, each with a constant.
fn nest(innermost: &str) -> Module {
    let mut module = parse(&format!("func.func @f(%n: index, %m: memref<index>) {{ {innermost} return }}"));
    let body = module.root().symbol("f").unwrap().body().unwrap();
    let (bound, first, last) = (body.argument(0).id(), body.first_op().unwrap().id(), body.last_op().unwrap().id());
    let (one, mut inner) = (module.integer_attr(Type::INDEX, 1).unwrap(), vec![first]);
    let builder = &mut module.builder(Position::Before(last));
    for _ in 0..SIZE {
        let step = arith::constant(builder.move_to(Position::Before(last)), one).unwrap();
        let start = arith::addi(builder, step, step).unwrap();
        let outer = scf::r#for(builder, start, bound, step, &[], &[]).unwrap();
        let region = outer.region(builder);
        let block = builder.block(region, [Type::INDEX]);
        builder.move_to(Position::End(block));
        inner.iter().for_each(|&op| builder.insert(op));
        scf::r#yield(builder, &[]).unwrap();
        inner = vec![step.into(), start.into(), outer.into()];
    }
    module
}

#[test]
fn deep_nests() {
    let kept = nest("memref.store %n, %m[] : memref<index>");
    assert_eq!(run(kept.clone(), "cse,symbol-dce,inline{default-pipeline=}"), 2 * SIZE + 6);
    assert_eq!(run(kept, "canonicalize"), 2 * SIZE + 6);
    let dead = nest("%0 = memref.load %m[] : memref<index>");
    assert_eq!(run(dead.clone(), "cse,cse,cse"), 3);
    assert_eq!(run(dead, "canonicalize"), 3);
}
