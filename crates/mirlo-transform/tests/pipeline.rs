//! Naming and running passes.

use mirlo_core::{Ir, Location, Position, Type};
use mirlo_transform::{Error, Pass, Pipeline, strip_debug_info};

#[test]
fn stripping_reaches_all_under_the_op_and_nothing_else() {
    let mut ir = Ir::default();
    let (body, file, region) = (ir.root().body().unwrap().id(), ir.name("a.py"), ir.create_region());
    let place = ir.file_location(file, 1, 2);
    let mut builder = ir.builder(Position::End(body));
    let outside = builder.locate_at(place).op("my.outside").build();
    let owner = builder.op("my.owner").regions([region]).attribute("origin", place).build();
    let block = builder.block(region, [Type::I1]);
    let inner = builder.move_to(Position::End(block)).op("my.inner").build();

    strip_debug_info(&mut ir, owner);
    assert_eq!([owner, inner].map(|op| ir.at(op).location().id()), [Location::UNKNOWN; 2]);
    assert_eq!(ir.at(block).argument(0).location(), Location::UNKNOWN);
    assert_eq!(ir.at(outside).location(), place);
    assert_eq!(ir.at(owner).attribute("origin").unwrap().as_location().unwrap(), place);
}

#[test]
fn an_unknown_name_lists_the_passes() {
    assert!(
        Pipeline::parse("", Pass::all()).is_ok()
            && Pipeline::parse(" strip-debuginfo, strip-debuginfo ", Pass::all()).is_ok()
    );
    let error = Pipeline::parse("strip-debuginfo,strip", Pass::all()).unwrap_err();
    assert!(error.to_string().starts_with("there is no pass named 'strip'; the passes are: canonicalize, cse, "));
    assert!(Pass::all().map(Pass::name).is_sorted());
}

#[test]
fn invalid_ir_is_blamed_on_the_pass_before() {
    let mut ir = Ir::default();
    let body = ir.root().body().unwrap().id();
    let op = ir.builder(Position::End(body)).op("builtin.nothing").build();
    let pipeline = Pipeline::parse("strip-debuginfo", Pass::all()).unwrap();

    let Err(Error::Invalid { pass, source, .. }) = pipeline.run(&mut ir) else { panic!("the IR is not valid") };
    assert_eq!((pass, source.op()), ("strip-debuginfo", op));
    assert_eq!(pipeline.verify_each(false).run(&mut ir), Ok(()));
}

#[test]
fn a_pass_gets_its_options() {
    const MARK: Pass = Pass::whole("mark", "Marks the root", |ir, options| {
        let count: i32 = options.get("count")?.ok_or(mirlo_transform::Failure::new("no count"))?;
        let count =
            ir.integer_attr(mirlo_core::Type::I32, if options.get("negate")? == Some(true) { -count } else { count });
        ir.set_attribute(ir.root().id(), "my.count", count.unwrap()).map_err(mirlo_transform::Failure::new)
    })
    .taking(&["count", "negate"]);
    let run = |text: &str| {
        let mut ir = mirlo_core::Ir::default();
        match Pipeline::parse(text, [MARK].iter()).and_then(|pipeline| pipeline.run(&mut ir)) {
            Ok(()) => ir.root().attribute("my.count").unwrap().as_i64().unwrap().to_string(),
            Err(mirlo_transform::Error::Failed { source, .. }) => source.to_string(),
            Err(error) => error.to_string(),
        }
    };
    assert_eq!(run("mark{count=1}, mark {count=2 count=3 negate}"), "-3");
    assert_eq!(run("mark"), "no count");
    assert_eq!(run("mark{count=x}"), "the option 'count' cannot be 'x': invalid digit found in string");
    assert_eq!(run("mark{cont=1}"), "the pass 'mark' has no option 'cont'; it has: count, negate");
}
