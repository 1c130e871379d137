//! Attributes other than numbers, dense data and locations.

use mirlo_core::{Attr, AttrKind, Dictionary, Embedded, Escaped, Ir, Name, NamedAttr, Payload, Type, TypeKind};

use crate::invalid;

#[test]
fn accessors_give_their_own_kind_only() {
    let mut ir = Ir::default();
    let (text, bytes, symbol) = (ir.string_attr("a"), ir.string_attr(b"\xFF"), ir.symbol_attr("a"));
    let (ty, array) = (ir.type_attr(Type::I8).unwrap(), ir.array_attr(&[text, bytes]).unwrap());
    assert_eq!([text, bytes, symbol].map(|attr| ir.at(attr).as_str()), [Some("a"), None, None]);
    assert_eq!([Attr::TRUE, false.into(), text].map(|attr| ir.at(attr).as_bool()), [Some(true), Some(false), None]);
    assert_eq!(ir.at(bytes).as_bytes(), Some(&[0xFF][..]));
    assert_eq!(ir.at(symbol).as_flat_symbol(), ir.at(text).as_name());
    assert!(ir.at(ty).as_type().unwrap() == Type::I8 && ir.at(ty).ty().is_none());
    assert!(ir.at(array).as_array().unwrap().eq([text, bytes]));

    let unit = ir.at(Attr::UNIT);
    assert!(unit.as_array().is_none() && unit.as_dictionary().is_none() && unit.as_location().is_none());
    assert!(unit.as_i64().is_none() && unit.as_f64().is_none() && unit.as_dense().is_none());
    assert!(unit.as_type().is_none() && unit.as_affine_map().is_none() && unit.as_flat_symbol().is_none());
}

#[test]
fn a_name_is_a_string_without_a_type() {
    let mut ir = Ir::default();
    assert_eq!((ir.find_name("builtin"), ir.find_name("a")), (Some(Name::BUILTIN), None));
    let kinds = [None, Some(Type::NONE), Some(Type::I1)].map(|ty| AttrKind::String { bytes: b"a", ty });
    let [plain, none, typed] = kinds.map(|kind| ir.intern_attr(kind).unwrap());
    assert!(plain == none && plain == ir.name("a").into() && ir.find_attr(kinds[2]) == Some(typed));
    assert!(ir.at(typed).as_name().is_none() && ir.at(typed).ty().unwrap() == Type::I1);
}

#[test]
fn a_dictionary_is_sorted_by_bytes() {
    let mut ir = Ir::default();
    let sorted = ["A", "B", "a", "a.b", "aa", "b", "c", "d", "e", "z", "é"];
    // A look-up scans a small dictionary, and bisects a large one.
    for keys in [&sorted[..3], &sorted[..]] {
        let entry = |key| NamedAttr { name: ir.name(key), value: ir.string_attr(key) };
        let entries: Vec<_> = keys.iter().rev().map(entry).collect();
        let dictionary = ir.dictionary(&entries).unwrap();
        let dictionary = ir.at(dictionary);
        assert!(dictionary.iter().map(|(key, _)| key).eq(keys.iter().copied()));
        assert!(keys.iter().all(|&key| dictionary.get(key).unwrap().as_str() == Some(key)));
        assert!(dictionary.get("ab").is_none() && !dictionary.is_empty());
    }
    assert_eq!(ir.dictionary(&[]).map(Dictionary::unless_empty), Ok(None));
    let [named, unnamed] = ["a", ""].map(|key| NamedAttr { name: ir.name(key), value: Attr::UNIT });
    invalid(ir.dictionary(&[named, named]), "'a' is given twice");
    invalid(ir.dictionary(&[named, unnamed]), "cannot be empty");
}

#[test]
fn a_distinct_attribute_is_equal_only_to_itself() {
    let mut ir = Ir::default();
    assert_ne!(ir.distinct_attr(Attr::UNIT).unwrap(), ir.distinct_attr(Attr::UNIT).unwrap());
}

#[test]
fn embedded_attributes_lie_in_order_within_the_text() {
    let mut ir = Ir::default();
    let dialect = ir.name("toy");
    let mut intern = |offsets: [u32; 2]| {
        let embedded = &offsets.map(|offset| Embedded { offset, attr: Attr::UNIT });
        ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::Text { text: b"ab", embedded }, ty: None })
    };
    assert!(intern([0, 2]).is_ok());
    invalid(intern([1, 0]), "in order");
    invalid(intern([0, 3]), "within the text");
}

#[test]
fn dense_strings_become_a_splat_when_equal() {
    let mut ir = Ir::default();
    let [a, b] = ["a", "b"].map(|text| ir.name(text));
    let element = ir.intern_type(TypeKind::Dialect { dialect: a, payload: Payload::text("string") }).unwrap();
    let [ty, numbers] = [element, Type::I8].map(|element| ir.tensor_type(&[2], element).unwrap());
    let mut intern = |ty, strings: &[Name]| ir.intern_attr(AttrKind::DenseStrings { ty, strings });
    assert_eq!(intern(ty, &[a, a]).unwrap(), intern(ty, &[a]).unwrap());
    assert_ne!(intern(ty, &[a, b]).unwrap(), intern(ty, &[a]).unwrap());
    invalid(intern(ty, &[a, b, a]), "has 2 elements, not 3");
    invalid(intern(numbers, &[a]), "dense strings cannot have the type");
}

#[test]
fn sparse_indices_lie_inside_the_shape() {
    let mut ir = Ir::default();
    let (ty, list) = (ir.tensor_type(&[2, 3], Type::I8).unwrap(), ir.tensor_type(&[2], Type::I8).unwrap());
    let (rows, values) = (ir.tensor_type(&[2, 2], Type::I64).unwrap(), ir.dense_attr(list, &[5i8, 6]).unwrap());
    let [inside, outside, splat] =
        [&[0i64, 2, 1, 0][..], &[0, 2, 2, 0], &[2]].map(|it| ir.dense_attr(rows, it).unwrap());
    let mut intern = |indices, values| ir.intern_attr(AttrKind::Sparse { ty, indices, values });
    assert!(intern(inside, values).is_ok());
    invalid(intern(outside, values), "sparse index #1 lies outside");
    invalid(intern(splat, values), "sparse index #0 lies outside");
    invalid(intern(values, values), "must be 2 rows of 2");
    invalid(intern(inside, inside), "sparse values must be");
}

#[test]
fn escaping_leaves_only_harmless_text() {
    assert_eq!(Escaped("é\x1B[0m\n\u{202E}".as_bytes()).to_string(), r"é\1B[0m\0A\E2\80\AE");
    assert_eq!(format!("{:>6}", Escaped(b"a\xFF")), r"  a\FF");
}
