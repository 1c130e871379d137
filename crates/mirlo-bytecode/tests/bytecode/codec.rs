//! Dialects' versions and their own encodings.

use std::sync::Arc;

use mirlo_bytecode::{
    CodecHook, Decoder, DialectCodec, DialectVersion, Encoder, File, LazyReader, ReadError, ReadErrorKind, ReadOptions,
    WriteError, WriteOptions, to_bytes,
};
use mirlo_core::limits::NESTING;
use mirlo_core::registry::{Dialect, Knowledge};
use mirlo_core::{
    Attr, AttrKind, AttrRef, Ir, Op, Payload, Registry, ResourceOwner, ResourceValue, Type, TypeKind, TypeRef,
};
use mirlo_text::ParseOptions;

use crate::{assert_unwritable, on_small_stack, parse, read, round_trip, write};

/// At version 2, which renamed `toy.old` to `toy.new` and added the attribute `#toy.list`.
struct Toy;

fn version(number: u64) -> DialectVersion {
    DialectVersion::from_numbers(&[number])
}

fn list(ir: &mut Ir, parameters: &[Option<Attr>]) -> Result<Attr, mirlo_core::Error> {
    let (dialect, mnemonic) = (ir.name("toy"), ir.name("list"));
    ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::Parameters { mnemonic, parameters }, ty: None })
}

impl DialectCodec for Toy {
    fn version(&self) -> Option<DialectVersion> {
        Some(version(2))
    }

    fn upgrade(&self, ir: &mut Ir, root: Op, from: &DialectVersion) -> Result<(), ReadError> {
        if *from != version(1) {
            return Err(ReadError::new(ReadErrorKind::Unsupported, "toy is too new"));
        }
        let new = ir.op_name("toy.new");
        let old: Vec<_> = ir.at(root).walk().filter(|op| op.name() == "toy.old").map(Op::from).collect();
        old.into_iter().for_each(|op| ir.rename_op(op, new));
        Ok(())
    }

    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        if let AttrKind::Dialect { payload: Payload::Parameters { parameters, .. }, .. } = attr.kind() {
            if out.dialect_version() == Some(&version(1)) {
                return Err(WriteError::unsupported("toy 1 has no lists"));
            }
            out.count(parameters.len());
            parameters.iter().for_each(|&parameter| out.optional_attr(parameter));
        }
        Ok(())
    }

    fn read_attr(&self, input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
        assert_eq!((input.version(), input.dialect_version()), (6, Some(version(2))));
        let mut parameters = Vec::new();
        for _ in 0..input.count()? {
            parameters.push(input.optional_attr()?);
        }
        Ok(list(input.ir(), &parameters)?)
    }

    /// Stores one of everything beside the text of a type.
    fn write_type(&self, out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
        let TypeKind::Dialect { payload: Payload::Text { text, .. }, .. } = ty.kind() else { return Ok(()) };
        out.string(text);
        out.varint(u64::MAX);
        out.signed(-3);
        out.bool(true);
        out.blob(&vec![9; 1000].into());
        out.ty(Type::F64);
        out.attr(Attr::UNIT);
        out.resource(ty.ir().resources().last().unwrap().id());
        out.number(Attr::TRUE)
    }

    fn read_type(&self, input: &mut Decoder<'_>) -> Result<Type, ReadError> {
        let text = input.string()?;
        assert_eq!((input.varint()?, input.signed()?, input.bool()?), (u64::MAX, -3, true));
        assert_eq!((&*input.blob()?, input.ty()?, input.attr()?), (&[9; 1000][..], Type::F64, Attr::UNIT));
        let resource = input.resource()?;
        assert!(input.ir().at(resource).key() == "second");
        assert_eq!(input.number(Type::I1)?, Attr::TRUE);
        let (text, dialect) = (input.ir().at(text).to_vec(), input.ir().name("toy"));
        Ok(input.ir().intern_type(TypeKind::Dialect { dialect, payload: Payload::text(&text) })?)
    }
}

fn registry() -> Arc<Registry> {
    let (mut registry, mut toy) = (Registry::new(), Dialect::new("toy", Knowledge::Outlined));
    toy.extensions_mut().insert(CodecHook::new(Toy));
    registry.add(toy);
    Arc::new(registry)
}

fn with_lists(depth: usize) -> Ir {
    let mut ir = Ir::new(registry());
    let attr = (0..depth).fold(Attr::UNIT, |inner, _| list(&mut ir, &[None, Some(inner)]).unwrap());
    ir.set_attribute(ir.root().id(), "t.v", attr).unwrap();
    ir
}

fn old_file(number: u64) -> Vec<u8> {
    let options = WriteOptions::new().dialect_version("toy", version(number)).dialect_version("unused", version(9));
    to_bytes(parse(r#""toy.old"() : () -> ()"#).root(), &options).unwrap()
}

#[test]
fn own_encodings_and_text_go_side_by_side() {
    let source = r#""toy.new"() {v = #toy.plain} : () -> !toy.thing<1>"#;
    let mut ir = mirlo_text::parse(registry(), source, &ParseOptions::new()).unwrap();
    for key in ["first", "second"] {
        let (owner, key) = (ResourceOwner::Dialect(ir.name("toy")), ir.name(key));
        let resource = ir.resource(owner, key);
        ir.set_resource(resource, ResourceValue::Bool(true)).unwrap();
    }
    round_trip(&ir, &WriteOptions::new());
    let has = |text: &[u8]| write(&ir).windows(text.len()).any(|window| window == text);
    assert!(has(b"#toy.plain") && !has(b"!toy.thing"));
    assert!(read(write(&ir)).unwrap().root().find_undecoded().is_some());
}

#[test]
fn a_codec_may_refuse_an_older_version() {
    let options = WriteOptions::new().dialect_version("toy", version(1));
    assert_unwritable(with_lists(1).root(), &options, "toy 1 has no lists");
}

#[test]
fn an_older_file_is_upgraded() {
    let eager = mirlo_bytecode::read(registry(), old_file(1), &ReadOptions::new());
    let lazy = LazyReader::new(registry(), old_file(1), &ReadOptions::new()).unwrap().finish(|_| true);
    for (ir, header) in [eager.unwrap(), lazy.unwrap()] {
        assert!(ir.root().walk().last().unwrap().name() == "toy.new");
        assert!(header.dialect_versions().eq([(&b"toy"[..], &version(2))]));
    }
}

#[test]
fn a_failed_upgrade_points_at_the_version() {
    let error = mirlo_bytecode::read(registry(), old_file(3), &ReadOptions::new()).unwrap_err();
    assert_eq!(error.message(), "toy is too new");
    assert!(old_file(3)[error.offset().unwrap()..].starts_with(version(3).as_bytes()));
}

#[test]
fn the_version_of_an_unknown_dialect_is_kept() {
    let (ir, header) = mirlo_bytecode::read(crate::registry(), old_file(1), &ReadOptions::new()).unwrap();
    let file = File::new(to_bytes(ir.root(), &WriteOptions::like(&header)).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(file.dialects().map(|dialect| dialect.version)), [None, Some(version(1))]);
    assert_unwritable(ir.root(), &WriteOptions::like(&header).version(5), "'toy' is undecoded, which cannot be");
    let marked = WriteOptions::new().dialect_version("toy", version(7));
    assert_unwritable(ir.root(), &marked.version(0), "write version 1 or later");
}

#[test]
fn the_deepest_encodings_fit_a_small_stack() {
    on_small_stack(|| drop(round_trip(&with_lists(NESTING - 2), &WriteOptions::new())));
}

#[test]
fn the_deepest_text_inside_the_deepest_encodings_is_refused() {
    on_small_stack(|| {
        let (mut ir, deep) = (Ir::new(registry()), ["[".repeat(2 * NESTING), "]".repeat(2 * NESTING)].concat());
        let plain = format!("#toy.{}", "a".repeat(deep.len() - 5));
        let innermost = mirlo_text::parse_attr(&mut ir, &plain).unwrap();
        let attr = (0..NESTING - 2).fold(innermost, |inner, _| list(&mut ir, &[Some(inner)]).unwrap());
        ir.set_attribute(ir.root().id(), "t.v", attr).unwrap();

        let mut bytes = write(&ir);
        let start = bytes.windows(plain.len()).position(|text| text == plain.as_bytes()).unwrap();
        bytes[start..][..deep.len()].copy_from_slice(deep.as_bytes());
        let error = mirlo_bytecode::read(registry(), bytes, &ReadOptions::new()).unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Limit);
    });
}
