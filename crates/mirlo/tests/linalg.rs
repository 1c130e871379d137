//! Lowering one's own ops to linalg. What the passes print is pinned in `tests/linalg`.

#![cfg(feature = "linalg")]

use mirlo::dialects::{arith, linalg as ops};
use mirlo::linalg::{self, Lowering};
use mirlo::transform::{Conversion, Failure, Target, TypeConverter};
use mirlo::{DYNAMIC, Decline, Module, Op, Pattern, Position, Rewriter, Type, Value, stablehlo};

const SPARSE: &str = "#sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>";

/// A function that applies `my.op` to its arguments.
fn program(operands: &[&str], result: &str) -> Module {
    let names: Vec<String> = (0..operands.len()).map(|index| format!("%x{index}")).collect();
    let arguments: Vec<String> = names.iter().zip(operands).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let [names, arguments, operands] = [names.join(", "), arguments.join(", "), operands.join(", ")];
    let op = format!(r#""my.op"({names}) {{mode = 1, my.id = 2}} : ({operands}) -> {result}"#);
    Module::parse(format!("func.func @f({arguments}) -> {result} {{\n%0 = {op}\nreturn %0 : {result}\n}}")).unwrap()
}

fn lower(module: &mut Module, lowering: &Lowering) -> Result<(), Failure> {
    let root = module.root().id();
    let outcome = lowering.run(module, root);
    module.verify().unwrap();
    outcome
}

fn names(module: &Module) -> Vec<String> {
    module.walk().skip(2).map(|op| op.name().to_string()).collect()
}

fn square(rw: &mut Rewriter<'_>, _: Op, elements: &[Value]) -> Result<Value, Decline> {
    Ok(arith::muli(rw, elements[0], elements[0])?.result(rw))
}

#[test]
fn the_body_gets_the_types_of_the_converter() {
    let mut module = program(&["tensor<i48>", "tensor<?xui8>"], "tensor<?xi48>");
    let types = linalg::type_converter().rule(|types, ty| (types.at(ty).bit_width() == Some(48)).then_some(Type::I64));
    let lowering = Lowering::new().types(types).pointwise("my.op", |rw, op, elements| {
        assert_eq!(rw.at(op).operand(1).ty().to_string(), "tensor<?xui8>");
        let wide = arith::extui(rw, elements[1], Type::I64)?;
        Ok(arith::addi(rw, elements[0], wide)?.result(rw))
    });
    lower(&mut module, &lowering).unwrap();
    let generic = module.walk().find(|op| op.name() == "linalg.generic").unwrap();
    assert_eq!(generic.result(0).ty().to_string(), "tensor<?xi64>");
    assert_eq!(generic.discardable_attributes().entries().len(), 2);
    let size = module.walk().find(|op| op.name() == "tensor.dim").unwrap();
    assert_eq!(size.operand(0), generic.operand(1));
}

#[test]
fn what_is_not_elementwise_is_refused_and_left_as_it_was() {
    let cases = [
        (&["tensor<2xi8>"][..], "tensor<3xi8>", "the shape of tensor<2xi8> is not that of the result"),
        (&["tensor<2xi8>", "tensor<3xi8>"], "tensor<?xi8>", "the shape of tensor<3xi8> is not that of the result"),
        (&["tensor<2x2xi8>"], "tensor<2xi8>", "the shape of tensor<2x2xi8> is not that of the result"),
        (&["tensor<i8>"], "tensor<2xi8>", "no operand has the rank of the result"),
        (&["tensor<*xi8>"], "tensor<2xi8>", "tensor<*xi8> is not a ranked tensor"),
        (&["i8"], "i8", "i8 is not a ranked tensor"),
        (&["tensor<2xi8>"], "tensor<2xf32>", "its scalar code gives i8, not f32"),
    ];
    for (operands, result, reason) in cases {
        let (mut module, lowering) = (program(operands, result), Lowering::new().pointwise("my.op", square));
        let message = lower(&mut module, &lowering).unwrap_err().to_string();
        assert!(message.starts_with("'my.op' op") && message.contains(reason), "{message}");
        lower(&mut module, &lowering.keep_unsupported(true)).unwrap();
        assert_eq!(names(&module), ["my.op", "func.return"]);
    }
}

#[test]
fn what_a_pattern_builds_is_lowered_in_turn() {
    let mut module = program(&["tensor<2xui8>"], "tensor<2xui8>");
    let double = Pattern::for_op("my.op", |rw, op| {
        let x = rw.at(op).operand(0).id();
        let sum = stablehlo::add(rw, x, x)?;
        rw.replace(op, [sum]);
        Ok(())
    });
    lower(&mut module, &Lowering::new().pattern(double)).unwrap();
    assert_eq!(names(&module), ["tensor.empty", "linalg.generic", "arith.addi", "linalg.yield", "func.return"]);
}

#[test]
fn the_parts_serve_another_conversion() {
    let sparse = format!("tensor<4xi8, {SPARSE}>");
    let mut module = program(&[&sparse], &sparse);
    let pattern = Pattern::for_op("my.op", |rw, op| {
        let attributes = linalg::pruned_attributes(rw, op, &["mode"])?;
        let generic = linalg::pointwise(rw, op, |rw, elements| {
            linalg::sparse_unary(rw, op, elements[0], |rw, entry| square(rw, op, &[entry]))
        })?;
        rw.set_discardable_attributes(generic, attributes);
        Ok(())
    });
    module.convert(&Conversion::partial(Target::new().illegal("my"), [pattern]).types(TypeConverter::new())).unwrap();
    module.verify().unwrap();
    let expected = ["bufferization.alloc_tensor", "linalg.generic", "sparse_tensor.unary", "arith.muli"];
    assert_eq!(names(&module)[..4], expected);
    let generic = module.walk().find(|&op| ops::Generic::of(op).is_some()).unwrap();
    assert!(generic.attribute("mode").is_none() && generic.attribute("my.id").is_some());
}

#[test]
fn loops_are_listed_and_sizes_counted() {
    let mut module = Module::new();
    let loops = linalg::iterator_types(&mut module, 1, 1).unwrap();
    assert_eq!(module.at(loops).to_string(), "[#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>]");

    let (ty, body) = (module.tensor_type(&[DYNAMIC], Type::F32).unwrap(), module.root().body().unwrap().id());
    let refusal = linalg::empty_tensor(&mut module.builder(Position::End(body)), ty, &[]).unwrap_err();
    assert_eq!(refusal.to_string(), "tensor<?xf32> has 1 dynamic sizes, not 0");
}

#[test]
fn a_rule_that_converts_index_is_refused() {
    let mut module = program(&["tensor<?xi32>"], "tensor<?xi32>");
    let types = linalg::type_converter().rule(|_, ty| (ty == Type::INDEX).then_some(Type::I64));
    let failure = lower(&mut module, &Lowering::new().types(types).pointwise("my.op", square)).unwrap_err();
    assert!(failure.message().starts_with("a type rule converts 'index'"), "{failure}");
    assert_eq!(names(&module), ["my.op", "func.return"]);
}
