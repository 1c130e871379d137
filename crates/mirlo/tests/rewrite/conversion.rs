//! Dialect conversion.

use mirlo::dialects::arith;
use mirlo::transform::{Conversion, Target, TypeConverter};
use mirlo::{Decline, Op, Pattern, Rewriter, Type, TypeKind, Value};

use crate::{assert_is, parse};

/// `index` becomes `i64`, a tuple its members, and `none` nothing.
fn types() -> TypeConverter {
    TypeConverter::new().rule(|_, ty| (ty == Type::INDEX).then_some(Type::I64)).split(|types, ty| {
        match types.at(ty).kind() {
            TypeKind::None => Some(Vec::new()),
            TypeKind::Tuple(members) => {
                let members = members.to_vec();
                types.convert_all(&members).ok()
            }
            _ => None,
        }
    })
}

fn operands(rw: &Rewriter, op: Op) -> Vec<Value> {
    rw.at(op).operands().map(Value::from).collect()
}

/// Builds an op like the root under another name, with converted types.
fn lower(from: &str, to: &'static str) -> Pattern {
    Pattern::for_op(from, move |rw, op| {
        let values = rw.converted_all(&operands(rw, op))?;
        let types = rw.convert_types(&rw.at(op).result_types().map(Type::from).collect::<Vec<_>>())?;
        let new = rw.op(to).operands(values).results(types).build();
        rw.replace_with(op, new);
        Ok(())
    })
}

fn target() -> Target {
    Target::new().illegal("high").legal("low").retype("func").retype("cf").retype("scf")
}

#[track_caller]
fn check(conversion: Conversion, input: &str, expected: &str) {
    let mut module = parse(input);
    module.convert(&conversion).unwrap();
    assert_is(&module, expected);
}

#[test]
fn signatures_calls_branches_and_loops_are_retyped() {
    // The use in ^use comes before its definition in the text.
    let input = r#"
      func.func private @g(tensor<?xindex> {my.a}, (index) -> index) -> (index {my.b})
      func.func @f(%t: tensor<?xindex>, %c: i1, %h: (index) -> index) -> index {
        cf.br ^define
      ^use(%a: index):
        %1 = "high.op"(%0, %a) : (index, index) -> index
        %2 = scf.while (%i = %1) : (index) -> index { scf.condition(%c) %i : index } do {
        ^bb0(%j: index):
          %k = func.call_indirect %h(%j) : (index) -> index
          scf.yield %k : index
        }
        return %2 : index
      ^define:
        %0 = call @g(%t, %h) : (tensor<?xindex>, (index) -> index) -> index
        cf.br ^use(%0 : index)
      }"#;
    let conversion = Conversion::full(target(), [lower("high.op", "low.op")]).types(types());
    check(conversion, input, &input.replace("index", "i64").replace("high", "low"));
}

#[test]
fn a_type_may_become_several_or_none() {
    let program = |types: &str, parameters: &str, values: &str, result: &str, name: &str| {
        format!(
            r#"func.func @f({parameters}, %c: i1, %flag: i8 {{my.flag}}) -> ({types}) {{
              cf.cond_br %c, ^a({values} : {types}), ^b
            ^b:
              cf.switch %flag : i8, [default: ^b, 1: ^a({values} : {types}), 2: ^b]
            ^a({arguments}):
              {result} = "{name}.op"({passed}) : ({types}) -> ({types})
              return {returned} : {types}
            }}"#,
            arguments = parameters.replace('%', "%p").replace(" {my.t}", ""),
            passed = values.replace('%', "%p"),
            returned = values.replace('%', "%r"),
        )
    };
    let nested = "tuple<index, tuple<f32, i8>>";
    let input =
        program(&format!("none, {nested}"), &format!("%n: none, %t: {nested} {{my.t}}"), "%n, %t", "%rn, %rt", "high");
    let flat = "%x: i64 {my.t}, %y: f32 {my.t}, %z: i8 {my.t}";
    let expected = program("i64, f32, i8", flat, "%x, %y, %z", "%rx, %ry, %rz", "low");
    check(Conversion::full(target(), [lower("high.op", "low.op")]).types(types()), &input, &expected);
}

const MIXED: &str = r#"
  %0 = "other.source"() : () -> index
  %1 = "high.op"(%0) : (index) -> index
  %2 = "high.op"(%0, %1) : (index, index) -> index
  "other.sink"(%2) : (index) -> ()"#;

const BRIDGED: &str = r#"
  %0 = "other.source"() : () -> index
  %a = builtin.unrealized_conversion_cast %0 : index to i64
  %1 = "low.op"(%a) : (i64) -> i64
  %2 = "low.op"(%a, %1) : (i64, i64) -> i64
  %b = builtin.unrealized_conversion_cast %2 : i64 to index
  "other.sink"(%b) : (index) -> ()"#;

#[test]
fn casts_join_converted_ops_to_those_that_stay() {
    let patterns = || [lower("high.op", "low.op")];
    check(Conversion::partial(target(), patterns()).types(types()), MIXED, BRIDGED);

    let full = |target: Target| Conversion::full(target.legal("other"), patterns()).types(types());
    check(full(target().legal("builtin")), MIXED, BRIDGED);
    let error = parse(MIXED).convert(&full(target())).unwrap_err();
    let message = "'builtin.unrealized_conversion_cast' op from (index) to (i64) is left: there is no materialization";
    assert_eq!(error.message(), message);
}

#[test]
fn a_later_conversion_sees_through_the_casts_of_an_earlier_one() {
    let mut module = parse(BRIDGED);
    module.convert(&Conversion::partial(Target::new().retype("other"), []).types(types())).unwrap();
    module.run("reconcile-unrealized-casts").unwrap();
    assert_is(&module, &MIXED.replace("index", "i64").replace("high", "low"));
}

#[test]
fn materializations_stand_in_for_casts() {
    let types = types().materialize(|_, _, _| Err(Decline::because("not mine"))).materialize(|rw, values, types| {
        let (&[value], &[ty]) = (values, types) else { return Err(Decline::because("it is not one to one")) };
        Ok(vec![arith::index_cast(rw, value, ty)?.out(rw)])
    });
    let conversion = Conversion::full(target().legal("other").legal("arith"), [lower("high.op", "low.op")]);
    check(conversion.types(types), MIXED, &BRIDGED.replace("builtin.unrealized_conversion_cast", "arith.index_cast"));
}

#[test]
fn the_narrowest_rule_of_a_target_counts() {
    let target = Target::new()
        .legal("*")
        .legal_with_contents("high.box")
        .legal_if("high.op", |op| op.attribute("keep").is_some())
        .illegal("high")
        .illegal("middle");
    let patterns = [lower("high.op", "middle.op"), lower("middle.op", "low.op"), lower("other.op", "low.op")];
    let kept = r#"
      "high.op"() {keep} : () -> ()
      "high.box"() ({ "high.op"() : () -> () }) : () -> ()
      "other.op"() : () -> ()"#;
    let with = |name: &str| format!(r#"{kept} "{name}"() : () -> ()"#);
    check(Conversion::full(target, patterns), &with("high.op"), &with("low.op"));
}

#[test]
fn a_declined_op_is_tried_again_when_its_users_have_gone() {
    let unused = Pattern::for_op("high.op", |rw, op| {
        rw.erase(op);
        Ok(())
    });
    check(
        Conversion::partial(target(), [unused]),
        &MIXED.replace(r#""other.sink"(%2) : (index) -> ()"#, ""),
        r#"%0 = "other.source"() : () -> index"#,
    );
}

#[test]
fn a_failure_lists_what_is_left_and_why() {
    let picky = |reason: &'static str| {
        Pattern::for_op("high.odd", move |rw, op| {
            rw.converted_all(&operands(rw, op))?;
            Err(Decline::because(reason))
        })
    };
    let patterns = [picky("too odd").called("first"), picky("not odd enough").called("second")];
    let input = format!(
        "%0 = \"low.op\"() : () -> index\n\"high.odd\"(%0) : (index) -> ()\n{}",
        "\"high.even\"() : () -> ()\n".repeat(9)
    );
    let (mut module, conversion) = (parse(&input), Conversion::partial(target(), patterns).types(types()));
    let error = module.convert(&conversion).unwrap_err().to_string();
    let lines: Vec<&str> = error.lines().collect();
    let first =
        "<input>:2:1: error: 'high.odd' op cannot be converted: too odd (in 'first'); not odd enough (in 'second')";
    assert_eq!(
        lines[..2],
        [first, "<input>:3:1: note: 'high.even' op cannot be converted: there is no pattern for it"]
    );
    assert_eq!(lines[8..], ["note: also left: 2 'high.even'"]);
    assert_is(&module, &input);

    let root = module.root().id();
    let failure = conversion.run(&mut module, root).unwrap_err();
    let left: Vec<Op> = failure.leftovers().iter().map(|leftover| leftover.op).collect();
    assert_eq!(left, module.walk().skip(2).map(Op::from).collect::<Vec<_>>());
    assert_eq!(failure.leftovers()[0].declines[1], ("second", Decline::because("not odd enough")));
}

#[test]
fn a_type_that_cannot_hold_its_converted_parts_is_a_reason() {
    let types = TypeConverter::new().split(|_, ty| (ty == Type::I64).then(|| vec![Type::I32; 2]));
    let error = parse("func.func private @f(tensor<2xi64>)").convert(&Conversion::full(target(), []).types(types));
    let message = "'func.func' op cannot be converted: i64 converts to 2 types, not to one (in 'retype')";
    assert_eq!(error.unwrap_err().message(), message);
}

#[test]
fn patterns_that_go_in_circles_are_named() {
    let patterns = [lower("high.op", "high.other").called("to"), lower("high.other", "high.op").called("fro")];
    let error = parse(MIXED).convert(&Conversion::partial(target(), patterns).max_rewrites(100)).unwrap_err();
    assert!(error.message().ends_with("these patterns do not settle: fro, to"), "{error}");
}
