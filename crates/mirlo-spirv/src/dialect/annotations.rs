//! Names and decorations.
//!
//! In a list, such as that of a struct's member, a name is a string and a decoration is `#spirv.decoration<Offset, 4>`.
//! On an op they are `name = "x"` and `offset = 4 : i32`, with the list `decorations` for those that have no such place.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use mirlo_core::{Attr, AttrRef, Escaped, Ir, NamedAttr};
use rustc_hash::FxHashMap;

use super::encode::{self, Piece, Pieces};
use super::items::{self, Attrs, Form, RECORDS, Record};
use crate::error::{Result, bail, fault};
use crate::grammar::{Case, Count, EnumKind};

/// A string, or an array of any other number of them.
pub(crate) const NAME: &str = "name";
/// The `#spirv.line` that is in force.
pub(crate) const LINE: &str = "line";
pub(crate) const OTHERS: &str = "decorations";
/// Where upstream has the one decoration of a function's argument.
pub(crate) const ON_ARGUMENT: &str = "spirv.decoration";

pub(crate) const BLOCK: u32 = 2;
pub(crate) const BUFFER_BLOCK: u32 = 3;
pub(crate) const ARRAY_STRIDE: u32 = 6;
pub(crate) const BUILT_IN: u32 = 11;
pub(crate) const OFFSET: u32 = 35;

/// Something that is said of an id.
pub(crate) enum Annotation<'a> {
    Name(&'a [u8]),
    /// Its number and its operands.
    Decoration(u32, Pieces),
}

static CASES: LazyLock<FxHashMap<Vec<u8>, &'static Case>> =
    LazyLock::new(|| kind().cases().iter().map(|case| (case.name().to_snake_case().into_bytes(), case)).collect());

pub(crate) fn kind() -> EnumKind {
    static KIND: LazyLock<EnumKind> = LazyLock::new(|| EnumKind::named("Decoration"));
    *KIND
}

/// The decoration that an op's attribute of this name is.
pub(crate) fn case_of(attribute: &[u8]) -> Option<&'static Case> {
    CASES.get(attribute).copied()
}

fn record_of(decoration: u32) -> Option<&'static Record> {
    RECORDS.iter().find(|record| record.decoration == decoration)
}

/// The attribute of a decoration in a list.
pub(crate) fn decoration(ir: &mut Ir, number: u32, operands: &[Attr]) -> Result<Attr> {
    items::enum_attr_with(ir, kind(), number, operands)
}

/// The number of a decoration in a list, and its operands.
pub(crate) fn as_decoration(attr: AttrRef<'_>) -> Option<(u32, impl Iterator<Item = AttrRef<'_>> + Clone)> {
    let (number, (_, parameters)) = items::enum_value(attr, kind()).zip(items::form(attr))?;
    Some((number, items::each(attr.ir(), &parameters[1..])))
}

/// The value of `name` that says these names.
pub(crate) fn names_attr(ir: &mut Ir, names: &[Attr]) -> Result<Attr> {
    Ok(if let &[only] = names { only } else { ir.array_attr(names)? })
}

/// Adds the attributes that say a list of decorations. None gets a name that `is_taken` for something else.
pub(crate) fn attach(
    ir: &mut Ir,
    decorations: &[Attr],
    is_taken: impl Fn(&str) -> bool,
    entries: &mut impl Extend<NamedAttr>,
) -> Result {
    let mut sorted: Vec<(u32, Attrs, Attr)> = (decorations.iter())
        .filter_map(|&attr| {
            as_decoration(ir.at(attr)).map(|(number, operands)| (number, operands.map(Attr::from).collect(), attr))
        })
        .collect();
    sorted.sort_by_key(|&(number, ..)| number);
    let mut others = Attrs::new();
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        let is_repeated = record_of(same[0].0).is_some_and(|record| record.is_repeated);
        let key = kind().case(same[0].0).map(|case| (case, case.name().to_snake_case()));
        let Some((case, key)) = key.filter(|(_, key)| !is_taken(key) && (same.len() == 1 || is_repeated)) else {
            others.extend(same.iter().map(|&(.., attr)| attr));
            continue;
        };
        let values = same.iter().map(|(_, operands, _)| value_attr(ir, case, operands)).collect::<Result<Attrs>>()?;
        let value = if is_repeated { ir.array_attr(&values)? } else { values[0] };
        entries.extend([NamedAttr { name: ir.name(key), value }]);
    }
    if !others.is_empty() {
        entries.extend([NamedAttr { name: ir.name(OTHERS), value: ir.array_attr(&others)? }]);
    }
    Ok(())
}

fn has_one_operand(case: &Case) -> bool {
    matches!(case.parameters[..], [only] if only.count == Count::One)
}

fn value_attr(ir: &mut Ir, case: &Case, operands: &[Attr]) -> Result<Attr> {
    if let Some(record) = record_of(case.value) {
        return items::intern(ir, record.mnemonic, operands, None);
    }
    Ok(match (operands, operands.first().and_then(|&first| items::as_enum(ir.at(first)))) {
        _ if case.parameters.is_empty() => Attr::UNIT,
        (_, Some((kind, value))) if case.value == BUILT_IN => ir.string_attr(kind.spell(value).to_string()),
        (&[only], _) if has_one_operand(case) => only,
        _ => ir.array_attr(operands)?,
    })
}

/// What a member of a list says.
pub(crate) fn of_attr(attr: AttrRef<'_>) -> Result<Annotation<'_>> {
    match (attr.as_bytes(), as_decoration(attr)) {
        (Some(name), _) => Ok(Annotation::Name(name)),
        (_, Some((number, operands))) => of_operands(number, operands),
        _ => bail!("{attr} is neither a name nor a decoration"),
    }
}

fn of_operands<'a>(number: u32, operands: impl Iterator<Item = AttrRef<'a>> + Clone) -> Result<Annotation<'a>> {
    let mut pieces = Pieces::new();
    let encoded = encode::whole_list(&kind().parameters(number).unwrap_or_default(), operands, &mut pieces);
    encoded.map_err(|why| fault!("the decoration {} {why}", kind().spell(number)))?;
    Ok(Annotation::Decoration(number, pieces))
}

/// Adds what an attribute of an op says. One with a dialect's prefix is none of SPIR-V's business.
pub(crate) fn of_entry<'a>(key: &[u8], value: AttrRef<'a>, all: &mut Vec<Annotation<'a>>) -> Result {
    let one_or_each = || value.as_array().into_iter().flatten().chain(value.as_array().is_none().then_some(value));
    let Some(case) = case_of(key) else {
        if ![NAME, OTHERS, ON_ARGUMENT].iter().any(|known| known.as_bytes() == key) {
            return key.contains(&b'.').then_some(()).ok_or_else(|| fault!("'{}' is no decoration", Escaped(key)));
        }
        return one_or_each().try_for_each(|own| of_attr(own).map(|annotation| all.push(annotation)));
    };
    if let Some(record) = record_of(case.value) {
        for own in one_or_each() {
            match items::form(own) {
                Some((Form::Record(found), operands)) if found.decoration == case.value => {
                    all.push(of_operands(case.value, items::each(own.ir(), operands))?);
                }
                _ => bail!("'{}' needs a #spirv.{}, but has {own}", Escaped(key), record.mnemonic),
            }
        }
    } else if let (BUILT_IN, Some(name)) = (case.value, value.as_bytes()) {
        let number = EnumKind::named("BuiltIn").parse(name).ok_or_else(|| fault!("there is no built-in {value}"))?;
        all.push(Annotation::Decoration(BUILT_IN, [Piece::Word(number)].into_iter().collect()));
    } else if value != Attr::FALSE || !case.parameters.is_empty() {
        let is_flag = case.parameters.is_empty() && (value == Attr::UNIT || value == Attr::TRUE);
        all.push(of_operands(case.value, one_or_each().filter(|_| !is_flag))?);
    }
    Ok(())
}

/// Whether a symbol stands for an id without a name, as `spirv_var_7` does.
pub(crate) fn is_anonymous(symbol: &[u8]) -> bool {
    let digits = symbol.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    symbol.starts_with(b"spirv_") && digits > 0 && symbol[..symbol.len() - digits].ends_with(b"_")
}
