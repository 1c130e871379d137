//! Cloning, importing and comparing.

use mirlo_core::{
    AffineExprKind, AffineMap, AffineOp, Attr, AttrKind, Block, Constraint, Embedded, Importer, IntegerSet, Ir,
    LocationKind, Locations, Mapping, NamedAttr, Op, Payload, Position, Registry, ResourceOwner, ResourceValue, Type,
    TypeKind, Value, limits,
};

use crate::{append, argument, branch, invalid, module, names, nest};

/// A function with a loop and a use before its definition, which also uses a value from outside.
fn function(ir: &mut Ir, body: Block, outside: Value) -> (Op, [Block; 2]) {
    let (op, [entry, looped]) = nest(ir, body, "function");
    let taken = argument(ir, entry);
    let ((early, _), (_, late)) = (append(ir, entry, "early", &[]), append(ir, looped, "late", &[taken, outside]));
    ir.set_operands(early, &[late]);
    [entry, looped].into_iter().for_each(|from| _ = branch(ir, from, &[looped]));
    (op, [entry, looped])
}

fn weights(ir: &mut Ir, data: u8) -> Attr {
    let (key, ty) = (ir.name("weights"), ir.tensor_type(&[1], Type::I8).unwrap());
    let resource = ir.resource(ResourceOwner::BUILTIN, key);
    ir.set_resource(resource, ResourceValue::Blob { data: vec![data].into(), alignment: 1 }).unwrap();
    ir.intern_attr(AttrKind::DenseResource { ty, resource }).unwrap()
}

/// An array that holds every kind of attribute and type.
fn everything(ir: &mut Ir) -> Result<Attr, mirlo_core::Error> {
    let (name, odd) = (ir.name("toy"), ir.integer_type(77)?);
    let (text, distinct) = (Attr::from(name), ir.distinct_attr(Attr::UNIT)?);
    let payloads = [
        Payload::Text { text: b"a<>", embedded: &[Embedded { offset: 2, attr: distinct }] },
        Payload::Parameters { mnemonic: name, parameters: &[Some(text), None] },
    ];
    let strided = ir.intern_attr(AttrKind::Strided { offset: 1, strides: &[2] })?;
    let types = [
        TypeKind::Complex(odd),
        TypeKind::Function { inputs: &[odd], results: &[Type::INDEX] },
        TypeKind::Vector { shape: &[2], scalable: &[true], element: odd },
        TypeKind::Tensor { shape: &[2], element: odd, encoding: Some(text) },
        TypeKind::UnrankedTensor { element: odd },
        TypeKind::MemRef { shape: &[2], element: odd, layout: Some(strided), memory_space: Some(text) },
        TypeKind::UnrankedMemRef { element: odd, memory_space: Some(text) },
        TypeKind::Dialect { dialect: name, payload: payloads[0] },
    ];
    let types = types.into_iter().map(|kind| ir.intern_type(kind)).collect::<Result<Vec<_>, _>>()?;
    let (numbers, strings) = (ir.tensor_type(&[2], Type::I64)?, ir.tensor_type(&[2], types[7])?);
    let (dense, file) = (ir.dense_attr(numbers, &[0i64, 1])?, ir.file_location(name, 1, 2));
    let named = ir.intern_location(LocationKind::Name { name, child: file })?;
    let sides = (ir.affine_expr(AffineExprKind::Dimension(0))?, ir.affine_expr(AffineExprKind::Symbol(0))?);
    let expr = ir.affine_expr(AffineExprKind::Binary(AffineOp::Mod, sides.0, sides.1))?;
    let constraints = &[Constraint { expr, is_equality: false }];
    let attrs = [
        AttrKind::Type(ir.intern_type(TypeKind::Tuple(&types))?),
        AttrKind::Float { ty: Type::F16, bits: 1 },
        AttrKind::String { bytes: b"typed", ty: Some(odd) },
        AttrKind::Dictionary(&[NamedAttr { name, value: ir.integer_attr(odd, 1i128 << 70)? }]),
        AttrKind::SymbolRef { root: name, nested: &[name] },
        AttrKind::DenseArray { element: Type::I8, data: &[1, 2] },
        AttrKind::DenseStrings { ty: strings, strings: &[name] },
        AttrKind::Sparse { ty: numbers, indices: dense, values: dense },
        AttrKind::AffineMap(AffineMap { dimensions: 1, symbols: 1, results: &[expr] }),
        AttrKind::IntegerSet(IntegerSet { dimensions: 1, symbols: 1, constraints }),
        AttrKind::Location(LocationKind::CallSite { callee: named, caller: file }),
        AttrKind::Location(LocationKind::Fused { members: &[named, file], metadata: Some(distinct) }),
        AttrKind::Dialect { dialect: name, payload: payloads[1], ty: Some(odd) },
    ];
    let mut attrs = attrs.into_iter().map(|kind| ir.intern_attr(kind)).collect::<Result<Vec<_>, _>>()?;
    attrs.push(weights(ir, 1));
    ir.array_attr(&attrs)
}

/// A module whose one op has the attribute that `make` gives.
fn holding(make: impl FnOnce(&mut Ir) -> Attr) -> Ir {
    let (mut ir, body) = module();
    let attr = make(&mut ir);
    ir.builder(Position::End(body)).op("holder").attribute("a", attr).build();
    ir
}

#[test]
fn a_clone_uses_its_own_values_and_the_same_outside_ones() {
    let (mut ir, body) = module();
    let (_, outside) = append(&mut ir, body, "outside", &[]);
    let ((op, [entry, looped]), mut mapping) = (function(&mut ir, body, outside), Mapping::default());
    let copy = ir.clone_op(op, &mut mapping);
    assert!(ir.at(op).is_equivalent(ir.at(copy), Locations::Compare) && ir.at(copy).block().is_none());
    assert_eq!((mapping.op(op), mapping.value(outside), mapping.block(body)), (Some(copy), None, None));
    assert!(ir.at(mapping.block(entry).unwrap()).successors().eq(mapping.block(looped)));
    ir.erase_op(op).unwrap();
    assert_eq!(names(ir.at(outside).users()), "late");
}

#[test]
fn a_mapping_redirects_outside_uses() {
    let (mut ir, body) = module();
    let [old, new] = ["old", "new"].map(|name| append(&mut ir, body, name, &[]).1);
    let ((op, [entry, looped]), mut mapping) = (function(&mut ir, body, old), Mapping::default());
    mapping.map_value(old, new);
    mapping.map_block(looped, entry);
    let jump = ir.clone_op(ir.at(entry).last_op().unwrap().id(), &mut mapping);
    assert!(ir.at(jump).successors().eq([entry]));

    let region = ir.clone_region(ir.at(op).region(0).id(), &mut mapping);
    assert_eq!((&*names(ir.at(region).ops()), ir.at(region).parent()), ("early br late br", None));
    assert_eq!(ir.at(new).users().next().unwrap().block().unwrap(), mapping.block(looped).unwrap());
}

#[test]
fn an_import_needs_a_mapping_for_what_is_outside() {
    let ((mut source, body), (mut destination, to)) = (module(), module());
    let (old, new) = (append(&mut source, body, "old", &[]).1, append(&mut destination, to, "new", &[]).1);
    let ((op, [entry, _]), mut mapping) = (function(&mut source, body, old), Mapping::default());
    let mut importer = Importer::new(&source, &mut destination);
    invalid(importer.op(op, &mut mapping), "cannot import 'late'");
    invalid(importer.op(source.at(entry).last_op().unwrap().id(), &mut mapping), "cannot import 'br'");
    assert_eq!(importer.destination().op_count(), 2);

    mapping.map_value(old, new);
    let copy = importer.op(op, &mut mapping).unwrap();
    assert_eq!(names(destination.at(copy).walk()), "function early br late br");
    assert_eq!(names(destination.at(new).users()), "late");
}

#[test]
fn every_kind_of_item_is_imported() {
    let source = holding(|ir| everything(ir).unwrap());
    // Other items come first, so that no handle is right by chance.
    let mut destination = holding(|ir| ir.integer_type(5).and_then(|ty| ir.type_attr(ty)).unwrap());
    let copy = Importer::new(&source, &mut destination).op(source.root().id(), &mut Mapping::default()).unwrap();
    assert!(source.root().is_equivalent(destination.at(copy), Locations::Compare));

    let mut registry = Registry::new();
    registry.forbid_unknown_dialects();
    let mut strict = Ir::new(registry.into());
    invalid(Importer::new(&source, &mut strict).op(source.root().id(), &mut Mapping::default()), "forbids");
}

#[test]
fn the_deepest_and_most_shared_attribute_is_imported_once() {
    let mut source = Ir::default();
    let deepest = (1..limits::NESTING).fold(Attr::UNIT, |inner, _| source.array_attr(&[inner, inner]).unwrap());
    let mut destination = Ir::default();
    let copy = Importer::new(&source, &mut destination).attr(deepest).unwrap();
    let levels = std::iter::successors(Some(destination.at(copy)), |attr| attr.as_array()?.next());
    assert_eq!(levels.count(), limits::NESTING);
}

#[test]
fn an_imported_resource_keeps_its_key_unless_that_holds_other_data() {
    let mut source = Ir::default();
    let attr = weights(&mut source, 1);
    for (present, keys) in [(1, &["weights"][..]), (2, &["weights", "weights_1"])] {
        let mut destination = Ir::default();
        weights(&mut destination, present);
        let copy = Importer::new(&source, &mut destination).attr(attr).unwrap();
        assert_eq!(destination.at(copy).as_dense().unwrap().raw(), [1]);
        assert!(destination.resources().map(|resource| resource.key()).eq(keys.iter().copied()));
    }
}

#[test]
fn any_difference_is_seen() {
    let (mut ir, body) = module();
    let (_, outside) = append(&mut ir, body, "outside", &[]);
    let (_, [entry, looped]) = function(&mut ir, body, outside);
    let (op, jump) = (ir.at(entry).first_op().unwrap().id(), ir.at(looped).last_op().unwrap().id());
    let (taken, name, file) = (argument(&ir, entry), ir.op_name("other"), ir.name("a.py"));
    let place = ir.file_location(file, 1, 1);
    let verdicts = |edit: &dyn Fn(&mut Ir)| {
        let mut edited = ir.clone();
        edit(&mut edited);
        [Locations::Compare, Locations::Ignore].map(|locations| {
            let verdict = ir.root().is_equivalent(edited.root(), locations);
            assert_eq!(edited.root().is_equivalent(ir.root(), locations), verdict);
            verdict
        })
    };
    assert_eq!(verdicts(&|_| {}), [true, true]);
    assert_eq!(verdicts(&|ir| ir.set_location(op, place)), [false, true]);
    assert_eq!(verdicts(&|ir| ir.set_argument_location(taken, place)), [false, true]);
    let edits: [&dyn Fn(&mut Ir); 10] = [
        &|ir| ir.rename_op(op, name),
        &|ir| ir.set_attribute(op, "a", Attr::UNIT).unwrap(),
        &|ir| ir.set_property(op, "a", Attr::UNIT).unwrap(),
        &|ir| ir.set_operand(op, 0, taken),
        &|ir| ir.set_operands(op, &[]),
        &|ir| ir.set_successors(jump, &[entry]),
        &|ir| ir.set_type(taken, Type::I1),
        &|ir| _ = ir.add_result(op, Type::I1),
        &|ir| _ = ir.add_region(op),
        &|ir| ir.move_op(op, Position::Start(looped)),
    ];
    edits.into_iter().for_each(|edit| assert_eq!(verdicts(edit), [false, false]));
}

#[test]
fn an_outside_value_is_not_equal_to_an_inside_one() {
    let (mut ir, body) = module();
    let (cycle, result) = append(&mut ir, body, "op", &[]);
    ir.set_operands(cycle, &[result]);
    let (user, _) = append(&mut ir, body, "op", &[result]);
    assert!(!ir.at(cycle).is_equivalent(ir.at(user), Locations::Ignore));
    assert!(!ir.at(user).is_equivalent(ir.at(cycle), Locations::Ignore));
}

#[test]
fn across_irs_resources_compare_by_contents_and_distinct_attributes_by_recurrence() {
    let same = |a: Ir, b: Ir| a.root().is_equivalent(b.root(), Locations::Compare);
    let stored = |data| holding(|ir| weights(ir, data));
    assert!(same(stored(1), stored(1)) && !same(stored(1), stored(2)));
    let picked = |picks: [usize; 2]| {
        holding(|ir| {
            let distinct = [(); 2].map(|()| ir.distinct_attr(Attr::UNIT).unwrap());
            ir.array_attr(&picks.map(|pick| distinct[pick])).unwrap()
        })
    };
    assert!(same(picked([0, 1]), picked([1, 0])) && !same(picked([0, 1]), picked([0, 0])));
}
