//! Turns a default, which the records hold as a C++ expression, into the attribute that mlir-opt prints for it.
//!
//! Booleans, integers and enum cases are understood. Anything else is `None`.

use crate::tablegen::Record;
use crate::tablegen::cpp::{enum_case, integer, unqualified};

/// The text of `expression` as a value of the attribute constraint `attr`.
pub(crate) fn attribute(attr: Record, expression: &str) -> Option<String> {
    if let Some(info) = enum_of(attr) {
        return match definition_of(attr) {
            Some(definition) => enum_attribute(definition, enum_case(info, expression)?),
            None => enum_integer(info, expression),
        };
    }
    match attr.text("storageType")? {
        "::mlir::BoolAttr" => Some((integer(expression)? != 0).to_string()),
        "::mlir::IntegerAttr" => {
            let ty = attr.chain("baseAttr").find_map(|attr| attr.record("valueType"))?;
            Some(typed(integer(expression)?, &integer_type(ty)?))
        }
        _ => None,
    }
}

/// The text of `expression`, a case of the enum `info`, as a signless integer.
pub(super) fn enum_integer(info: Record, expression: &str) -> Option<String> {
    let ty = info.int("bitwidth").map(|width| format!("i{width}")).or_else(|| integer_type(info.record("valueType")?));
    Some(typed(enum_case(info, expression)?.int("value")?, &ty?))
}

/// The enum whose cases `attr` holds.
fn enum_of(attr: Record) -> Option<Record> {
    attr.chain("baseAttr").flat_map(|attr| attr.chain("enum")).find(|record| record.is_enum()).or_else(|| {
        // A constraint written by hand is tied to its enum by nothing but the name of a C++ type.
        let name = unqualified(attr.text("returnType")?);
        let mut enums = ["EnumInfo", "EnumAttrInfo"].into_iter().flat_map(|class| attr.records().instances(class));
        enums.find(|info| info.text("className") == Some(name))
    })
}

/// The dialect attribute that `attr` is stored as, if it is not a builtin one.
pub(crate) fn definition_of(attr: Record) -> Option<Record> {
    attr.records().instances("AttrDef").find(|definition| definition.text("storageType") == attr.text("storageType"))
}

/// Prints the dialect attribute `definition`, whose one parameter is `case`.
fn enum_attribute(definition: Record, case: Record) -> Option<String> {
    let dialect = definition.record("dialect")?.text("name")?;
    let (mnemonic, case) = (definition.text("mnemonic")?, case.text("str")?);
    match definition.text("assemblyFormat")?.split_whitespace().collect::<Vec<_>>()[..] {
        ["`<`", _parameter, "`>`"] => Some(format!("#{dialect}.{mnemonic}<{case}>")),
        [_parameter] => Some(format!("#{dialect}<{mnemonic} {case}>")),
        _ => None,
    }
}

pub(crate) fn integer_type(ty: Record) -> Option<String> {
    if ty.name() == "Index" {
        return Some("index".to_owned());
    }
    let signedness = ["I", "SI", "UI"].into_iter().find(|class| ty.is_a(class))?;
    Some(format!("{}{}", signedness.to_lowercase(), ty.int("bitwidth")?))
}

fn typed(value: i64, ty: &str) -> String {
    if ty == "i1" { (value != 0).to_string() } else { format!("{value} : {ty}") }
}
