//! The rest of what the guide shows, and what it promises of views and builders.

use mirlo::define::{Effect, Enumeration, effects};
use mirlo::{Module, OpenOptions, Position, Registry, Type};

const PROGRAM: &str = "
func.func @next(%q: !toy.queue<i32, 8>) -> i8 {
  %x = toy.pop %q : <i32, 8>
  %low = toy.bits %x from 0 : i32 to i8
  return %low : i8
}";

fn open(text: &str) -> Result<Module, mirlo::Error> {
    let mut registry = Registry::clone(&mirlo::default_registry());
    registry.add(toy::dialect());
    OpenOptions::new().registry(registry.into()).parse(text)
}

fn text(module: &Module) -> String {
    let mut text = Vec::new();
    module.write_text(&Default::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn views_read_and_builders_build() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = open(PROGRAM)?;
    let bits = module.walk().find_map(toy::Bits::of).unwrap();
    let value = bits.value(&module);

    let builder = &mut module.builder(Position::Before(bits.into()));
    let twice = toy::add(builder, value, value)?.set_overflow(builder, toy::Overflow::Saturate)?;
    let thrice = toy::add(builder, twice, value)?.sum(builder);
    module.set_operand(bits.into(), 0, thrice);
    module.verify()?;

    let expected = "%head = toy.pop %arg0 : <i32, 8>
    %0 = toy.add %head, %head saturate : i32
    %1 = toy.add %0, %head : i32
    %2 = toy.bits %1 from 0 : i32 to i8";
    assert!(text(&module).contains(expected), "{}", text(&module));
    assert_eq!((twice.overflow(&module), bits.low(&module)), (toy::Overflow::Saturate, 0));
    Ok(())
}

#[test]
fn it_folds_and_simplifies() -> Result<(), mirlo::Error> {
    let mut module = open(
        "func.func @f(%x: i32) -> (i4, i8) {
           %half = toy.bits %x from 16 : i32 to i16
           %0 = toy.bits %half from 4 : i16 to i4
           %c = arith.constant 0x1234 : i16
           %1 = toy.bits %c from 4 : i16 to i8
           return %0, %1 : i4, i8
         }",
    )?;
    module.run("canonicalize")?;
    let expected = "%c35_i8 = arith.constant 35 : i8
    %0 = toy.bits %arg0 from 20 : i32 to i4
    return %0, %c35_i8";
    assert!(text(&module).contains(expected), "{}", text(&module));
    Ok(())
}

#[test]
fn the_hook_refuses() {
    let error = open(&PROGRAM.replace("from 0", "from 30")).unwrap_err();
    assert_eq!(error.message(), "'toy.bits' op reads up to bit 38 of only 32");
    assert_eq!(error.line_and_column(), Some((4, 10)));
}

#[test]
fn builders_and_setters_refuse_and_change_nothing() {
    let mut module = open(PROGRAM).unwrap();
    let (bits, before) = (module.walk().find_map(toy::Bits::of).unwrap(), text(&module));
    let (wide, count) = (bits.value(&module), module.op_count());
    let error = toy::add(&mut module.builder(Position::After(bits.into())), wide, bits).unwrap_err();
    assert_eq!(error.to_string(), "'toy.add' op needs the operand 'rhs' to be i32, but it is i8");
    let error = bits.set_low(&mut module, -1).unwrap_err();
    assert!(error.to_string().ends_with("'low' to be a number of i32, 0 or more, but it is -1 : i32"), "{error}");
    assert_eq!((text(&module), module.op_count()), (before, count));
}

#[test]
fn a_builder_needs_its_dialect() {
    let mut module = Module::new();
    let value = module.create_placeholder(Type::I32);
    let error = toy::add(&mut module.builder(Position::Detached), value, value).unwrap_err();
    assert_eq!(error.to_string(), "'toy.add' cannot be built: the registry lacks its dialect");
}

#[test]
fn an_op_that_does_not_fit_has_no_view() {
    let mut module = open(PROGRAM).unwrap();
    let op = module.walk().find_map(toy::Bits::of).unwrap().into();
    assert!(toy::Add::of(module.at(op)).is_none());
    module.remove_attribute(op, "low");
    assert!(toy::Bits::of(module.at(op)).is_none());
}

#[test]
fn types_have_views_and_builders() {
    let mut module = open(PROGRAM).unwrap();
    let pop = module.walk().find_map(toy::PopRef::of).unwrap();
    let (queue, ty) = (pop.queue().id(), pop.queue().ty().id());
    assert_eq!(effects(*pop), Some(vec![Effect::Read(Some(queue)), Effect::Write(Some(queue))]));

    let view = toy::QueueType::of(module.at(ty)).unwrap();
    assert_eq!((view.element().id(), view.depth()), (Type::I32, 8));
    assert!(toy::QueueType::of(module.at(Type::I32)).is_none());
    assert_eq!(toy::queue_type(&mut module, Type::I32, 8), Ok(ty));
    assert!(toy::queue_type(&mut module, Type::I32, 0).is_err());
}

#[test]
fn enums_convert() {
    let mut module = open("").unwrap();
    let attr = toy::Overflow::from_name("saturate").unwrap().to_attr(&mut module).unwrap();
    assert_eq!(module.at(attr).to_string(), "1 : i32");
    assert_eq!(Enumeration::of(module.at(attr)), Some(toy::Overflow::Saturate));
    assert_eq!(toy::Overflow::Wrap.names().collect::<Vec<_>>(), ["wrap"]);
    assert_eq!(toy::Overflow::from_bits(2), None);
}

#[test]
fn it_survives_bytecode() {
    let (module, mut bytes) = (open(PROGRAM).unwrap(), Vec::new());
    module.write_bytecode(&Default::default(), &mut bytes).unwrap();
    let again = OpenOptions::new().registry(module.registry().clone()).read(bytes).unwrap();
    assert!(again.root().is_equivalent(module.root(), mirlo::Locations::Compare));
}

/// Each block of code in the guide's walk-through stands in this crate, so none can rot.
#[test]
fn the_guide_shows_this_code() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let files = [include_str!("../src/toy.dialect"), include_str!("../src/lib.rs"), include_str!("../build.rs")];
    let sources = squeezed(&files.concat()) + &squeezed(include_str!("guide.rs"));
    let (walk_through, _) = include_str!("../../../docs/dialects.md").split_once("## Reference").unwrap();
    let blocks = walk_through.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let shown: Vec<_> = blocks.filter(|(language, _)| ["rust", "dialect", "mlir"].contains(language)).collect();
    assert!(shown.len() >= 6);
    for (_, code) in shown {
        assert!(sources.contains(&squeezed(code)), "{code}");
    }
}
