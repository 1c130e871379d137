//! A dialect that brings its own syntax, through each of the hooks.

use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Registry, Trait};
use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Item, OpRef, Payload, RegionRef, Type, TypeKind, TypeRef};
use mirlo_text::syntax::{DialectHook, DialectSyntax, Namer, OpHook, OpState, OpSyntax, Parser, Printer, RegionStyle};
use mirlo_text::{ParseError, ParseOptions, PrintOptions};

use crate::{registry, text};

/// `toy.let "name" : type`, whose result has that name.
struct Let;

impl OpSyntax for Let {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError> {
        let name = parser.keyword_or_string()?;
        op.set(parser, "name", name);
        parser.expect(":")?;
        op.results.push(parser.ty()?);
        Ok(())
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        printer.text(" ").attr(op.attribute("name").unwrap()).text(" : ").ty(op.result(0).ty());
    }

    fn name_results(&self, namer: &mut Namer<'_>, op: OpRef<'_>) {
        namer.name(op.result(0), op.attribute("name").unwrap().as_name().unwrap());
    }
}

/// `toy.each %item: type in [%i + symbol(%n)] { ... }`
struct Each;

impl OpSyntax for Each {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError> {
        let item = parser.typed_argument()?;
        parser.expect("in")?;
        let (map, inputs) = parser.affine_map_of_values("[", "]")?;
        op.set(parser, "map", map);
        parser.resolve_all(op, &[inputs.dimensions, inputs.symbols].concat(), Type::INDEX)?;
        op.regions.push(parser.region(&[item])?);
        Ok(())
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        let AttrKind::AffineMap(map) = op.attribute("map").unwrap().kind() else { panic!("the map is a map") };
        let inputs = Vec::from_iter(op.operands().map(|value| value.id()));
        let (dimensions, symbols) = inputs.split_at(map.dimensions as usize);
        printer.text(" ").argument(op.body().unwrap().argument(0)).text(" in [");
        printer.separated(map.results, |printer, &expr| printer.affine_expr_of_values(expr, dimensions, symbols));
        printer.text("] ").region(op.region(0), RegionStyle::new().without_arguments());
    }

    fn name_arguments(&self, namer: &mut Namer<'_>, region: RegionRef<'_>) {
        region.blocks().flat_map(|block| block.arguments()).for_each(|argument| namer.name(argument, "item"));
    }

    fn default_dialect(&self) -> &str {
        "toy"
    }
}

/// `!toy.box<attribute>` and `#toy.box<attribute>`, of which the attribute has an alias.
struct Boxes;

impl Boxes {
    fn parse<T>(
        parser: &mut Parser<'_>,
        intern: impl FnOnce(&mut Ir, Payload<'_>) -> Result<T, mirlo_core::Error>,
    ) -> Result<Option<T>, ParseError> {
        let mark = parser.mark();
        if !parser.eat("box") {
            return Ok(None);
        }
        let (mnemonic, held) = (parser.name("box"), parser.bracketed("<", ">", Parser::attr)?);
        mark.blame(intern(parser, Payload::Parameters { mnemonic, parameters: &[Some(held)] })).map(Some)
    }

    fn print(printer: &mut Printer<'_>, payload: Payload<'_>) {
        let Payload::Parameters { parameters: &[Some(held)], .. } = payload else { panic!("a box holds one thing") };
        printer.text("box<").attr(held).text(">");
    }
}

impl DialectSyntax for Boxes {
    fn parse_type(&self, parser: &mut Parser<'_>) -> Result<Option<Type>, ParseError> {
        let dialect = parser.name("toy");
        Self::parse(parser, |ir, payload| ir.intern_type(TypeKind::Dialect { dialect, payload }))
    }

    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Option<Attr>, ParseError> {
        let dialect = parser.name("toy");
        Self::parse(parser, |ir, payload| ir.intern_attr(AttrKind::Dialect { dialect, payload, ty }))
    }

    fn print_type(&self, printer: &mut Printer<'_>, ty: TypeRef<'_>) {
        let TypeKind::Dialect { payload, .. } = ty.kind() else { panic!("{ty} is not the dialect's") };
        Self::print(printer, payload);
    }

    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>) {
        let AttrKind::Dialect { payload, .. } = attr.kind() else { panic!("{attr} is not the dialect's") };
        Self::print(printer, payload);
    }

    fn alias(&self, _: &Ir, item: Item) -> Option<&str> {
        matches!(item, Item::Attr(_)).then_some("box 2")
    }
}

fn parse(source: &str) -> Result<Ir, ParseError> {
    let mut toy = Dialect::new("toy", Knowledge::Defined);
    toy.extensions_mut().insert(DialectHook::new(Boxes));
    for (name, hook) in [("let", OpHook::new(Let)), ("each", OpHook::new(Each))] {
        let mut definition = OpDefinition::new([], [Trait::NoTerminator]);
        definition.extensions_mut().insert(hook);
        toy.add_op(name, definition);
    }
    toy.add_op("plain", OpDefinition::default());
    let mut registry = Registry::clone(&registry());
    registry.add(toy);
    registry.add(Dialect::new("sketch", Knowledge::Outlined));
    mirlo_text::parse(registry.into(), source, &ParseOptions::new())
}

/// `printed` must also be what its own generic form prints as.
#[track_caller]
fn check(source: &str, printed: &str) {
    let ir = parse(source).unwrap();
    assert_eq!(text(&ir, PrintOptions::new()), printed);
    assert_eq!(text(&parse(&text(&ir, PrintOptions::new().generic(true))).unwrap(), PrintOptions::new()), printed);
}

#[test]
fn suggested_names_are_made_valid_and_unique() {
    let names = ["x", "x", "x_0", "y", "y", "arg0", "7 up", "a+", ""];
    let source = String::from_iter(names.map(|name| format!("toy.let {name:?} : i1\n")));
    let printed = text(&parse(&source).unwrap(), PrintOptions::new());
    let given = Vec::from_iter(printed.split_whitespace().filter(|word| word.starts_with('%')));
    assert_eq!(given, ["%x", "%x_0", "%x_0_1", "%y", "%y_2", "%arg0_3", "%_7_up", "%a2B", "%0"]);
}

#[test]
fn an_op_declares_its_regions_arguments_and_default_dialect() {
    check(
        "%a = toy.let n : index
         toy.each %b: index in [%a] { each %c: i1 in [%b + %b + 1, symbol(%a)] { %d = toy.let n : i1 } }
         toy.each %b: i1 in [] {}",
        r#"module {
  %n = toy.let "n" : index
  toy.each %item: index in [%n] {
    each %item_0: i1 in [%item * 2 + 1, symbol(%n)] {
      %n_1 = let "n" : i1
    }
  }
  toy.each %item: i1 in [] {
  }
}
"#,
    );
}

#[test]
fn types_and_attributes_are_taken_apart_or_kept() {
    check(
        "%a = toy.let a : !toy<box< #toy.box<#toy.box<1>> >>  %b = toy.let b : !toy.other< 1 >",
        r#"#box_2_ = #toy.box<1 : i64>
#box_2_1 = #toy.box<#box_2_>
module {
  %a = toy.let "a" : !toy.box<#box_2_1>
  %b = toy.let "b" : !toy.other< 1 >
}
"#,
    );
}

#[test]
fn errors_in_and_around_hooks_have_their_place() {
    for (source, error) in [
        ("toy.let a i1", "1:10: expected ':', found 'i1'"),
        ("toy.let a : !toy.box<?>", "1:22: expected an attribute, found '?'"),
        ("toy.let a : !toy<box<1> 2>", "1:25: expected nothing more, found '2'"),
        (
            "toy.each %a: i1 in [] {^b:}",
            "1:24: the op names this region's arguments, so its first block takes no label",
        ),
        ("toy.plain", "1:1: 'toy.plain' has only generic syntax"),
        ("sketch.op", "1:1: the custom syntax of the dialect 'sketch' is not known: use generic syntax"),
        ("\"my.op\"() ({let}) : () -> ()", "1:13: the dialect 'builtin' has no op 'let'"),
    ] {
        let found = parse(source).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}
