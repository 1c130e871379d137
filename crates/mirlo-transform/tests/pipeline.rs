//! Naming and running passes.

use mirlo_core::{Ir, Location, Position, Type};
use mirlo_transform::{Pass, Pipeline, PipelineError, Progress, strip_debug_info};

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
        Pipeline::parse("", mirlo_transform::passes()).is_ok()
            && Pipeline::parse(" strip-debuginfo, strip-debuginfo ", mirlo_transform::passes()).is_ok()
    );
    let error = Pipeline::parse("strip-debuginfo,strip", mirlo_transform::passes()).unwrap_err();
    assert!(error.to_string().starts_with("there is no pass named 'strip'; the passes are: canonicalize, cse, "));
    assert!(mirlo_transform::passes().map(Pass::name).is_sorted());
}

#[test]
fn invalid_ir_is_blamed_on_the_pass_before() {
    let mut ir = Ir::default();
    let body = ir.root().body().unwrap().id();
    let op = ir.builder(Position::End(body)).op("builtin.nothing").build();
    let pipeline = Pipeline::parse("strip-debuginfo", mirlo_transform::passes()).unwrap();

    let Err(PipelineError::Invalid { pass, source, .. }) = pipeline.run(&mut ir) else { panic!("the IR is not valid") };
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
            Err(mirlo_transform::PipelineError::Failed { source, .. }) => source.to_string(),
            Err(error) => error.to_string(),
        }
    };
    assert_eq!(run("mark{count=1}, mark {count=2 count=3 negate}"), "-3");
    assert_eq!(run("mark"), "no count");
    assert_eq!(run("mark{count=x}"), "the option 'count' cannot be 'x': invalid digit found in string");
    assert_eq!(
        run("mark{cont=1}"),
        "the pass 'mark' has no option 'cont' (did you mean 'count'?); it has: count, negate"
    );
}

/// What a pipeline of `echo` passes does on `module @a { module @b { module @c {} } "my.open"() }`.
fn trace(text: &str) -> String {
    const ECHO: Pass = Pass::new("echo", "Notes its option", |ir, op, options| {
        let note = ir.string_attr(options.get::<String>("x")?.unwrap_or_default());
        Ok(ir.set_attribute(op, "my.note", note)?)
    })
    .taking(&["x", "y"]);
    const WHOLE: Pass = Pass::whole("whole", "Does nothing", |_, _| Ok(()));

    let mut ir = Ir::default();
    let modules = [ir.root().id(), ir.create_module(Location::UNKNOWN), ir.create_module(Location::UNKNOWN)];
    for (index, name) in ["a", "b", "c"].into_iter().enumerate() {
        let (name, body) = (ir.string_attr(name), ir.at(modules[index]).body().unwrap().id());
        ir.set_attribute(modules[index], "sym_name", name).unwrap();
        modules.get(index + 1).inspect(|&&inner| ir.move_op(inner, Position::End(body)));
    }
    ir.builder(Position::After(modules[1])).op("my.open").build();

    let mut seen = Vec::new();
    let mut watch = |progress: Progress<'_>| {
        if let Progress::After(_, op) = progress {
            let note = op.attribute("my.note").and_then(|note| note.as_str()).unwrap_or_default();
            seen.push(format!("{}:{note}", op.symbol_name().unwrap()));
        }
    };
    match Pipeline::parse(text, &[ECHO, WHOLE]).and_then(|pipeline| pipeline.run_watched(&mut ir, &mut watch)) {
        Ok(()) => seen.join(" "),
        Err(PipelineError::Failed { source, .. }) => source.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn pipelines_nest() {
    assert_eq!(trace("builtin.module(echo{x=1}, builtin.module(echo{x=2},any(echo{x=3})),echo)"), "a:1 b:2 c:3 a:");
    assert_eq!(trace("echo,builtin.module(echo)"), "a: b:");
    assert_eq!(trace(" any ( any ( echo ) ) "), "b:");
    assert_eq!(trace("builtin.module(),func.func(echo),whole"), "a:");
    assert_eq!(trace("my.open(echo)"), "'my.open' op is not known to be isolated, so no pipeline can be nested on it");
    assert_eq!(trace("any(any(whole))"), "'builtin.module' op is not the root, and this pass cannot be nested");
}

#[test]
fn values_of_options_may_be_quoted_or_nested() {
    for (given, value) in [
        ("a,b", "a,b"),
        ("", ""),
        ("'é }'", "é }"),
        ("\"a'b\"", "a'b"),
        ("{f{p=1 q=2},g}", "f{p=1 q=2},g"),
        ("f{p=1 q=2},g(h)", "f{p=1 q=2},g(h)"),
        ("{a},{b}", "{a},{b}"),
    ] {
        assert_eq!(trace(&format!("echo{{ x={given} y }},echo{{x}}")), format!("a:{value} a:true"));
    }
}

#[test]
fn a_malformed_pipeline_says_where() {
    for (text, message) in [
        ("echo echo", "expected ',' after 'echo'"),
        ("echo)", "expected ',' after 'echo'"),
        ("echo,", "expected the name of a pass after 'echo,'"),
        ("any(,echo)", "expected the name of a pass after 'any('"),
        ("any(echo", "expected ',' or ')' after 'any(echo'"),
        ("echo{x='}", "expected a closing bracket or quote after 'echo{x='}'"),
    ] {
        assert_eq!(trace(text), message);
    }
}
