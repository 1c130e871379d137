//! The dialect's types and attributes as payloads: a mnemonic and parameters.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use mirlo_core::registry::PayloadRole;
use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Item, Payload, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::encode::{self, Pieces};
use super::types::{self, Declared};
use crate::error::{Result, ensure, fault};
use crate::grammar::{self, Definition, EnumKind, Role, opcode};

pub(crate) const DIALECT: &str = "spirv";

pub(crate) type Attrs = SmallVec<[Attr; 8]>;

/// What the parameters of an attribute are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// `#spirv.scope<Device>`: a number. That of a decoration is followed by its operands.
    Enum(EnumKind),
    /// `#spirv.null : f32`, `#spirv.line<"a.comp", 1, 2>`: the operands of an instruction.
    Listed(&'static Definition),
    /// `#spirv.linkage_attributes<linkage_name = "a", linkage_type = <Import>>`: those of a decoration, with keys.
    Record(&'static Record),
    /// `#spirv.vce<v1.0, [Shader], []>`: the word of a version, an array of capabilities and one of strings.
    Vce,
    /// `#spirv.operand`: nothing. It stands for a scope or the like that is not a plain constant.
    Operand,
}

/// A decoration for whose operands upstream has an attribute.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) mnemonic: &'static str,
    pub(crate) decoration: u32,
    pub(crate) keys: [&'static str; 2],
    /// Whether an op holds an array of them.
    pub(crate) is_repeated: bool,
}

#[rustfmt::skip]
pub(crate) const RECORDS: [Record; 3] = [
    Record { mnemonic: "linkage_attributes", decoration: 41, keys: ["linkage_name", "linkage_type"], is_repeated: false },
    Record { mnemonic: "cache_control_load_intel", decoration: 6442, keys: ["cache_level", "load_cache_control"], is_repeated: true },
    Record { mnemonic: "cache_control_store_intel", decoration: 6443, keys: ["cache_level", "store_cache_control"], is_repeated: true },
];

#[derive(Default)]
struct Mnemonics {
    types: FxHashMap<Vec<u8>, &'static Definition>,
    attrs: FxHashMap<Vec<u8>, Form>,
    by_opcode: FxHashMap<u16, String>,
}

static MNEMONICS: LazyLock<Mnemonics> = LazyLock::new(|| {
    let mut all = Mnemonics::default();
    let is_item = |known: &&Definition| matches!(known.role, Role::Type | Role::Constant);
    for definition in grammar::all().iter().filter(is_item).chain([grammar::known(opcode::LINE)]) {
        let mnemonic = spell(definition);
        match definition.role {
            Role::Type => _ = all.types.insert(mnemonic.clone().into(), definition),
            // These are builtin attributes.
            _ if (opcode::CONSTANT_TRUE..=opcode::CONSTANT).contains(&definition.number) => {}
            _ => _ = all.attrs.insert(mnemonic.clone().into(), Form::Listed(definition)),
        }
        all.by_opcode.insert(definition.number, mnemonic);
    }
    let enums = EnumKind::all().map(|kind| (kind.mnemonic, Form::Enum(kind)));
    let records = RECORDS.iter().map(|record| (record.mnemonic, Form::Record(record)));
    let others = enums.chain(records).chain([("vce", Form::Vce), ("operand", Form::Operand)]);
    all.attrs.extend(others.map(|(mnemonic, form)| (mnemonic.into(), form)));
    all
});

/// `OpTypeRayQueryKHR` is `khr.ray_query`, and `OpConstantNull` is `null`.
fn spell(definition: &Definition) -> String {
    let (vendor, name) = definition.name.split_at(definition.name.find('.').map_or(0, |dot| dot + 1));
    let name = name.strip_prefix("Type").or(name.strip_prefix("Constant")).unwrap_or(name);
    match definition.number {
        opcode::TYPE_POINTER => "ptr".to_owned(),
        opcode::TYPE_RUNTIME_ARRAY => "rtarray".to_owned(),
        opcode::TYPE_COOPERATIVE_MATRIX => "coopmatrix".to_owned(),
        _ => vendor.to_lowercase() + &name.to_snake_case(),
    }
}

/// The mnemonic of the type or attribute that the instruction with this opcode is.
pub(crate) fn mnemonic(opcode: u16) -> &'static str {
    &MNEMONICS.by_opcode[&opcode]
}

pub(crate) fn type_named(mnemonic: &[u8]) -> Option<&'static Definition> {
    MNEMONICS.types.get(mnemonic).copied()
}

pub(crate) fn attr_named(mnemonic: &[u8]) -> Option<Form> {
    MNEMONICS.attrs.get(mnemonic).copied()
}

/// The mnemonic and the parameters of one of the dialect's types or attributes.
#[inline]
pub(crate) fn payload(ir: &Ir, item: impl Into<Item>) -> Option<(&[u8], &[Option<Attr>])> {
    let (dialect, Payload::Parameters { mnemonic, parameters }) = ir.payload(item)? else { return None };
    (dialect == DIALECT).then(|| (ir.at(mnemonic).as_bytes(), parameters))
}

/// The attributes in a list of parameters.
pub(crate) fn each<'a>(ir: &'a Ir, parameters: &'a [Option<Attr>]) -> impl Iterator<Item = AttrRef<'a>> + Clone {
    parameters.iter().flatten().map(|&attr| ir.at(attr))
}

/// The form of one of the dialect's attributes, and its parameters.
pub(crate) fn form(attr: AttrRef<'_>) -> Option<(Form, &[Option<Attr>])> {
    let (mnemonic, parameters) = payload(attr.ir(), attr.id())?;
    Some((attr_named(mnemonic)?, parameters))
}

/// The operands of an attribute, if it is the instruction with this opcode.
pub(crate) fn listed(attr: AttrRef<'_>, opcode: u16) -> Option<impl Iterator<Item = AttrRef<'_>> + Clone> {
    let (Form::Listed(definition), operands) = form(attr)? else { return None };
    (definition.number == opcode).then(|| each(attr.ir(), operands))
}

pub(crate) fn intern(ir: &mut Ir, mnemonic: &str, parameters: &[Attr], ty: Option<Type>) -> Result<Attr> {
    let parameters: &SmallVec<[_; 8]> = &parameters.iter().copied().map(Some).collect();
    let payload = Payload::Parameters { mnemonic: ir.name(mnemonic), parameters };
    let dialect = ir.name(DIALECT);
    Ok(ir.intern_attr(AttrKind::Dialect { dialect, payload, ty })?)
}

/// A word as an `i32`.
pub(crate) fn word_attr(ir: &mut Ir, word: u32) -> Attr {
    ir.integer_attr(Type::I32, word).expect("a word fits in i32")
}

/// The word that an integer of any type is, read as signed or not.
#[inline]
pub(crate) fn as_word(attr: AttrRef<'_>) -> Option<u32> {
    let number = attr.as_i64()?;
    u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned)).ok()
}

/// The same, but only for an `i32`.
#[inline]
pub(crate) fn as_plain_word(attr: AttrRef<'_>) -> Option<u32> {
    as_word(attr).filter(|_| attr.ty().is_some_and(|ty| ty == Type::I32))
}

pub(crate) fn enum_attr(ir: &mut Ir, kind: EnumKind, value: u32) -> Result<Attr> {
    enum_attr_with(ir, kind, value, &[])
}

/// The same with the operands of a decoration. The number is an `i64`, as in the enums of `spirv.dialect`.
pub(crate) fn enum_attr_with(ir: &mut Ir, kind: EnumKind, value: u32, operands: &[Attr]) -> Result<Attr> {
    let parameters: Attrs = [ir.integer_attr(Type::I64, value)?].into_iter().chain(operands.iter().copied()).collect();
    intern(ir, kind.mnemonic, &parameters, None)
}

/// The value of an attribute, if it is of this enum.
#[inline]
pub(crate) fn enum_value(attr: AttrRef<'_>, kind: EnumKind) -> Option<u32> {
    let (_, parameters) =
        payload(attr.ir(), attr.id()).filter(|(mnemonic, _)| *mnemonic == kind.mnemonic.as_bytes())?;
    as_word(each(attr.ir(), parameters).next()?)
}

/// The enum of an attribute, and its value.
pub(crate) fn as_enum(attr: AttrRef<'_>) -> Option<(EnumKind, u32)> {
    let (Form::Enum(kind), _) = form(attr)? else { return None };
    Some((kind, enum_value(attr, kind)?))
}

/// Whether an attribute is `#spirv.operand`.
pub(crate) fn is_operand_mark(attr: AttrRef<'_>) -> bool {
    matches!(payload(attr.ir(), attr.id()), Some((b"operand", _)))
}

/// The rules of all the dialect's types and attributes. Text, which a later MLIR's are kept as, has none.
pub(super) fn check(ir: &Ir, payload: Payload<'_>, role: PayloadRole) -> Result {
    let Payload::Parameters { mnemonic, parameters } = payload else { return Ok(()) };
    let mnemonic = ir.at(mnemonic);
    let unknown = || fault!("the dialect '{DIALECT}' has no '{mnemonic}' with such parameters");
    let PayloadRole::Attr(ty) = role else {
        return types::check(Declared::new(ir, &mnemonic, parameters).ok_or_else(unknown)?);
    };
    let form = attr_named(&mnemonic).filter(|_| !parameters.contains(&None)).ok_or_else(unknown)?;
    let is_constant = matches!(form, Form::Listed(definition) if definition.role == Role::Constant);
    ensure!(
        ty.is_some() == is_constant,
        "#spirv.{mnemonic} {} a type",
        if is_constant { "needs" } else { "cannot have" }
    );
    let (mut given, pieces) = (each(ir, parameters), &mut Pieces::new());
    let decorations = EnumKind::named("Decoration");
    match form {
        Form::Enum(kind) => {
            let value = given.next().filter(|number| number.ty().is_some_and(|ty| ty == Type::I64));
            let value = value.and_then(|number| number.as_i64()?.try_into().ok()).ok_or_else(unknown)?;
            let operands = kind.parameters(value).filter(|_| kind == decorations).unwrap_or_default();
            // Upstream has an attribute for a decoration without its operands.
            if parameters.len() == 1 { Ok(()) } else { encode::whole_list(&operands, given, pieces) }
        }
        Form::Listed(definition) if encode::has_constituents(definition) => {
            let is_counted = definition.number == opcode::CONSTANT_COMPOSITE || parameters.len() == 1;
            (is_counted && given.all(|own| own.as_array().is_some() || encode::is_global(own)))
                .then_some(())
                .ok_or_else(unknown)
        }
        Form::Listed(definition) => encode::whole_list(&definition.operands, given, pieces),
        Form::Record(record) => {
            encode::whole_list(&decorations.parameters(record.decoration).unwrap_or_default(), given, pieces)
        }
        Form::Vce => Vce::new(ir, parameters).map(drop).ok_or_else(unknown),
        Form::Operand => parameters.is_empty().then_some(()).ok_or_else(unknown),
    }
}

/// The version, capabilities and extensions of a module.
pub(crate) struct Vce<'a> {
    pub(crate) version: crate::Version,
    pub(crate) capabilities: Vec<u32>,
    pub(crate) extensions: Vec<&'a [u8]>,
}

impl<'a> Vce<'a> {
    pub(crate) fn of(attr: AttrRef<'a>) -> Option<Self> {
        let (Form::Vce, parameters) = form(attr)? else { return None };
        Self::new(attr.ir(), parameters)
    }

    fn new(ir: &'a Ir, parameters: &[Option<Attr>]) -> Option<Self> {
        let &[Some(version), Some(capabilities), Some(extensions)] = parameters else { return None };
        Some(Self {
            version: crate::Version::from_word(as_word(ir.at(version))?),
            capabilities: ir.at(capabilities).as_array()?.map(as_word).collect::<Option<_>>()?,
            extensions: ir.at(extensions).as_array()?.map(AttrRef::as_bytes).collect::<Option<_>>()?,
        })
    }

    pub(crate) fn intern(&self, ir: &mut Ir) -> Result<Attr> {
        let capabilities: Vec<Attr> = self.capabilities.iter().map(|&number| word_attr(ir, number)).collect();
        let extensions: Vec<Attr> = self.extensions.iter().map(|name| ir.string_attr(name)).collect();
        let parameters =
            [word_attr(ir, self.version.word()), ir.array_attr(&capabilities)?, ir.array_attr(&extensions)?];
        intern(ir, "vce", &parameters, None)
    }
}
