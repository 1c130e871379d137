//! Dialects, definitions and extensions.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mirlo_core::internal::Spelling;
use mirlo_core::registry::{
    Dialect, EncodingRules, Extensions, Knowledge, OpDefinition, Property, Registry, Storage, Trait,
};
use mirlo_core::{Attr, AttrKind, Ir, Payload, Type, TypeKind};

#[test]
fn dialects_and_ops_load_once_and_only_when_named() {
    static LOADS: AtomicUsize = AtomicUsize::new(0);
    let mut registry = Registry::new();
    registry.add_lazy("toy", || {
        LOADS.fetch_add(10, Ordering::Relaxed);
        let mut toy = Dialect::new("toy", Knowledge::Outlined);
        toy.add_lazy_op("unused", || unreachable!("nothing names it"));
        toy.add_lazy_op("return", || {
            LOADS.fetch_add(1, Ordering::Relaxed);
            OpDefinition::new([], [Trait::Terminator])
        });
        toy
    });
    assert!(registry.dialect_names().eq(["builtin", "toy"]));
    let irs = [(); 2].map(|()| Ir::new(Arc::new(registry.clone())));
    assert_eq!(LOADS.load(Ordering::Relaxed), 0);

    for mut ir in irs {
        let name = ir.op_name("toy.return");
        let (knowledge, definition) = (ir.at(name).knowledge(), ir.at(name).definition().unwrap());
        assert!(knowledge == Knowledge::Outlined && definition.has_trait(Trait::Terminator));
        assert!(!definition.has_trait(Trait::Symbol));
    }
    assert!(registry.dialect("toy").unwrap().op_names().eq(["return", "unused"]));
    assert_eq!((LOADS.load(Ordering::Relaxed), registry.knowledge(b"\xFF")), (11, Knowledge::Unknown));
}

#[test]
fn a_dialect_replaces_one_of_its_name() {
    let mut registry = Registry::new();
    registry.add(Dialect::new("toy", Knowledge::Outlined));
    registry.add(Dialect::new("toy", Knowledge::Defined));
    assert_eq!(registry.knowledge("toy"), Knowledge::Defined);
    assert!(registry.dialect("toy").unwrap().op("absent").is_none());
}

#[test]
fn a_property_says_how_it_is_stored() {
    let flag = Property::new("flag").optional().stored_as(Storage::Unit).with_default(|_| Attr::FALSE);
    let (definition, mut ir) = (OpDefinition::new([Property::new("plain"), flag], []), Ir::default());
    let facts = ["plain", "flag"].map(|name| definition.property(name).unwrap()).map(|property| {
        (property.is_optional(), property.storage(), property.has_default(), property.default_value(&mut ir))
    });
    assert_eq!(facts, [(false, Storage::Attribute, false, None), (true, Storage::Unit, true, Some(Attr::FALSE))]);
}

#[test]
fn extensions_hold_one_value_of_each_type() {
    let mut extensions = Extensions::default();
    extensions.insert(1u8);
    extensions.insert(2u16);
    extensions.insert(3u8);
    assert_eq!((extensions.get(), extensions.get(), extensions.get::<u32>()), (Some(&3u8), Some(&2u16), None));
}

#[test]
fn display_uses_the_spelling_of_the_registry() {
    assert_eq!(Ir::default().at(Type::INDEX).to_string(), "Index");
    let mut registry = Registry::new();
    registry.extensions_mut().insert(Spelling(|_, _, f| f.write_str("spelt")));
    let ir = Ir::new(registry.into());
    assert_eq!(format!("{} {}", ir.at(Type::INDEX), ir.at(Attr::UNIT)), "spelt spelt");
}

#[test]
fn a_dialect_tells_which_tensors_its_encodings_suit() {
    let mut toy = Dialect::new("toy", Knowledge::Outlined);
    toy.extensions_mut().insert(EncodingRules::new(|_, shape, element| {
        if shape.len() == 1 && element == Type::F32 { Ok(()) } else { Err("only for rows of f32".to_owned()) }
    }));
    let mut registry = Registry::new();
    registry.add(toy);
    let mut ir = Ir::new(registry.into());
    let dialect = ir.name("toy");
    let encoding = ir.intern_attr(AttrKind::Dialect { dialect, payload: Payload::text("row"), ty: None }).ok();

    let row = ir.intern_type(TypeKind::Tensor { shape: &[4], element: Type::F32, encoding }).unwrap();
    let matrix = ir.intern_type(TypeKind::Tensor { shape: &[4, 4], element: Type::F32, encoding });
    assert_eq!(matrix.unwrap_err().to_string(), "only for rows of f32");
    assert!(ir.with_element_type(row, Type::I1).is_err());
}
