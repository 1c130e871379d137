//! An op's name, properties and discardable attributes.

use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Registry, Storage};
use mirlo_core::{Attr, DictionaryRef, ErrorKind, Ir, Locations, Mapping, NamedAttr, Op, Position};

use crate::{invalid, refuses};

fn toy(knowledge: Knowledge) -> Ir {
    let properties = [
        Property::new("flag").with_default(|_| Attr::FALSE),
        Property::new("operandSegmentSizes").stored_as(Storage::SegmentSizes(2)),
        Property::new("value"),
    ];
    let (mut registry, mut dialect) = (Registry::new(), Dialect::new("toy", knowledge));
    dialect.add_op("op", OpDefinition::new(properties, []));
    registry.add(dialect);
    Ir::new(registry.into())
}

fn build(ir: &mut Ir, name: &str, attributes: &[&str]) -> Op {
    let mut builder = ir.builder(Position::Detached);
    attributes.iter().fold(builder.op(name), |op, key| op.attribute(key, true)).build()
}

/// The keys, as generic syntax would group them.
fn keys(ir: &Ir, op: Op) -> String {
    let list = |dictionary: DictionaryRef<'_>| dictionary.iter().map(|(key, _)| key.to_string()).collect::<Vec<_>>();
    let properties = ir.at(op).properties().map(|properties| list(properties.as_dictionary().unwrap()));
    format!("<{}> {{{}}}", properties.unwrap_or_default().join(" "), list(ir.at(op).discardable_attributes()).join(" "))
}

#[test]
fn a_known_op_takes_its_properties_from_its_attributes_and_a_defined_one_gains_defaults() {
    for (knowledge, name, expected) in [
        (Knowledge::Defined, "toy.op", "<flag operandSegmentSizes value> {other}"),
        (Knowledge::Outlined, "toy.op", "<operandSegmentSizes value> {other}"),
        (Knowledge::Outlined, "toy.unknown", "<> {operand_segment_sizes other value}"),
    ] {
        let mut ir = toy(knowledge);
        let op = build(&mut ir, name, &["value", "other", "operand_segment_sizes"]);
        assert_eq!(keys(&ir, op), expected);
    }
}

#[test]
fn renaming_keeps_all_and_sorts_it_anew() {
    let mut ir = toy(Knowledge::Outlined);
    let op = build(&mut ir, "my.op", &["value", "other"]);
    for name in ["toy.op", "my.op"] {
        let interned = ir.op_name(name);
        ir.rename_op(op, interned);
        assert!(ir.at(op).name() == name && keys(&ir, op) == "<value> {other}");
    }
}

#[test]
fn setting_and_removing_find_the_right_dictionary() {
    let mut ir = toy(Knowledge::Outlined);
    let op = build(&mut ir, "toy.op", &[]);
    ["value", "other", "both"].into_iter().for_each(|key| ir.set_attribute(op, key, Attr::TRUE).unwrap());
    ir.set_property(op, "both", Attr::UNIT).unwrap();
    ir.set_attribute(op, "both", Attr::FALSE).unwrap();
    assert_eq!(keys(&ir, op), "<both value> {both other}");
    assert!(ir.at(op).attribute("both").unwrap() == Attr::FALSE && ir.at(op).property("other").is_none());

    let removed = ["both", "both", "both", "value"].map(|key| ir.remove_attribute(op, key));
    assert_eq!(removed, [Some(Attr::FALSE), Some(Attr::TRUE), None, Some(Attr::TRUE)]);
    assert_eq!(ir.at(op).properties(), None);
    refuses(&mut ir, ErrorKind::Invalid, "cannot be empty", |ir| ir.set_attribute(op, "", Attr::UNIT));
}

#[test]
fn a_property_wins_over_an_attribute_of_its_name() {
    let mut ir = toy(Knowledge::Defined);
    let op = build(&mut ir, "toy.op", &["value"]);
    let entries = ["value", "other"].map(|key| NamedAttr { name: ir.name(key), value: Attr::UNIT });
    let dictionary = ir.dictionary(&entries).unwrap();
    ir.set_discardable_attributes(op, dictionary);
    assert!(keys(&ir, op) == "<flag value> {other}" && ir.at(op).property("value").unwrap() == Attr::TRUE);
    ir.set_properties(op, None);
    assert_eq!(keys(&ir, op), "<flag> {other}");
}

#[test]
fn a_removed_property_of_a_defined_op_goes_back_to_its_default() {
    let mut ir = toy(Knowledge::Defined);
    let op = build(&mut ir, "toy.op", &["flag"]);
    assert_eq!(ir.remove_attribute(op, "flag"), Some(Attr::TRUE));
    let copy = ir.clone_op(op, &mut Mapping::default());
    assert!(ir.at(op).is_equivalent(ir.at(copy), Locations::Compare));
    assert_eq!(ir.at(op).property("flag").unwrap(), Attr::FALSE);
}

#[test]
fn properties_need_not_be_a_dictionary() {
    let mut ir = Ir::default();
    let op = build(&mut ir, "my.op", &["a"]);
    ir.set_properties(op, Some(Attr::UNIT));
    invalid(ir.set_property(op, "a", Attr::UNIT), "the properties of 'my.op' are not a dictionary");
    assert_eq!(ir.remove_attribute(op, "a"), Some(Attr::TRUE));
    assert_eq!(ir.at(op).properties().unwrap(), Attr::UNIT);
}
