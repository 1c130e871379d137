//! How errors read.

use std::io;

use mirlo::bytecode::WriteOptions;
use mirlo::{ErrorKind, Module, OpenOptions};

/// The source line of the error in `text`, and the caret under it.
fn excerpt(text: impl AsRef<[u8]>) -> [String; 2] {
    let error = Module::parse(text).unwrap_err().to_string();
    assert!(error.len() < 64 << 10);
    [1, 2].map(|index| error.lines().nth(index).unwrap().to_owned())
}

#[test]
fn the_caret_stands_under_the_fault_whatever_comes_before() {
    for (text, line, column) in [
        (&b"\n  \"builtin.x\"() : () -> ()\r\n"[..], "  \"builtin.x\"() : () -> ()", 3),
        (b"\xEF\xBB\xBF\t\"builtin.x\"() : () -> ()", "    \"builtin.x\"() : () -> ()", 5),
        (b"\"\xC3\xA9\xFF\x1B\"(%a) : (i1) -> () // \x07", r#""é\FF\1B"(%a) : (i1) -> () // \07"#, 11),
    ] {
        assert_eq!(excerpt(text), [line.to_owned(), format!("{:>column$}", "^")]);
    }
}

#[test]
fn a_long_line_is_cut_between_characters() {
    let filler = "é".repeat(100_000);
    let [line, caret] = excerpt(format!(r#""{filler}x"(%a) {{a = "{filler}"}} : (i1) -> ()"#));
    assert!(line.starts_with("...é") && line.ends_with("é...") && line.len() < 300, "{line}");
    assert_eq!(line.chars().nth(caret.len() - 1), Some('%'));
}

#[test]
fn a_long_name_loses_its_middle() {
    let error = Module::parse(format!(r#""builtin.{}"() : () -> ()"#, "x".repeat(1 << 20))).unwrap_err();
    assert!(
        error.message().ends_with("xx' op does not exist in the dialect 'builtin'") && error.to_string().len() < 4000
    );
}

#[test]
fn a_part_of_a_file_counts_from_where_it_starts() {
    let options = OpenOptions::new().file_name("part").starting_at(7, 10);
    for (text, position) in [(" \"builtin.x\"() : () -> ()", (7, 11)), ("\n \"my.op\"(%a) : (i1) -> ()", (8, 10))] {
        assert_eq!(options.parse(text).unwrap_err().line_and_column(), Some(position));
    }
}

#[test]
fn an_error_in_bytecode_has_an_offset() {
    let (text, mut bytes) = (r#""builtin.x"() : () -> () loc("a.py":1:2)"#, Vec::new());
    OpenOptions::new().verify(false).parse(text).unwrap().write_bytecode(&WriteOptions::new(), &mut bytes).unwrap();
    let options = OpenOptions::new().file_name("a.mlirbc");

    let invalid = options.read(bytes.clone()).unwrap_err();
    let headline = format!("a.mlirbc: error: offset {:#x}: {}", invalid.offset().unwrap(), invalid.message());
    assert_eq!(invalid.to_string(), format!("{headline}\na.py:1:2: note: this is the location that the op carries"));
    bytes.pop();
    let cut = options.read(bytes).unwrap_err();
    assert!(cut.to_string().starts_with("a.mlirbc: error: offset 0x"));
    assert_eq!((invalid.kind(), cut.kind()), (ErrorKind::Invalid, ErrorKind::Unreadable));
}

#[test]
fn a_failing_file_keeps_its_kind_and_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent/model.mlir");
    for error in [Module::open(&path).unwrap_err(), Module::new().save(&path).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::NotFound));
        assert!(error.to_string().starts_with(&format!("{}: error: cannot ", path.display())));
    }
}

#[test]
fn the_errors_of_the_layers_keep_their_positions() {
    let mut module = Module::new();
    let error = mirlo::Error::from(mirlo::text::parse_type(&mut module, "tensor<4x>").unwrap_err());
    assert_eq!((error.kind(), error.line_and_column()), (ErrorKind::Unreadable, Some((1, 10))));
    let error = mirlo::Error::from(mirlo::define::load(module.registry(), "dialect a\nnonsense").unwrap_err());
    assert!(error.to_string().starts_with("<input>:2:1: error: "), "{error}");
}

/// That this compiles means that `?` makes a `mirlo::Error` or a boxed error of each, on any thread.
#[test]
#[cfg(all(feature = "linalg", feature = "runtime", feature = "spirv"))]
fn every_error_converts_and_crosses_threads() {
    fn size<E: std::error::Error + Send + Sync + Into<mirlo::Error> + 'static>() -> usize {
        size_of::<E>()
    }
    use mirlo::{artifact, bytecode, define, runtime, serde, spirv, text, transform, verify};

    // Those that hot paths return are one pointer wide.
    let narrow = [
        size::<mirlo::Error>(),
        size::<mirlo::IrError>(),
        size::<define::Error>(),
        size::<verify::Error>(),
        size::<text::ParseError>(),
        size::<bytecode::ReadError>(),
        size::<transform::Failure>(),
    ];
    assert_eq!(narrow, [size_of::<usize>(); 7]);
    let others = [
        size::<define::DefinitionError>(),
        size::<text::PrintError>(),
        size::<bytecode::WriteError>(),
        size::<spirv::ReadError>(),
        size::<artifact::Error>(),
        size::<serde::Error>(),
        size::<transform::PipelineError>(),
        size::<runtime::SignatureError>(),
        size::<runtime::LookupError>(),
        size::<runtime::Mismatch>(),
    ];
    assert!(others.iter().all(|&size| size <= 128), "{others:?}");
}
