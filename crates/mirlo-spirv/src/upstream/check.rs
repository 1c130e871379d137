//! What is left after the conversion, held against what upstream can read and write.

use mirlo_core::{AttrRef, Op, OpRef, TypeRef};
use mirlo_define::internal::OpSchema;
use mirlo_verify::{Context, OpVerifier};
use rustc_hash::FxHashSet;

use crate::dialect::annotations::{self, ON_ARGUMENT};
use crate::dialect::{OpKind, items, types};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{EnumKind, opcode};
use crate::{ModuleRef, Version};

pub(super) const BUILT_IN_CONSTANT: &str =
    "is a built-in, and upstream's writer would drop that from a constant: specialise the module first";

/// The decorations that upstream's writer takes, other than on a member.
const WRITTEN: [&str; 27] = [
    "Aliased",
    "AliasedPointer",
    "Binding",
    "Block",
    "BuiltIn",
    "CacheControlLoadINTEL",
    "CacheControlStoreINTEL",
    "Coherent",
    "Constant",
    "DescriptorSet",
    "FPFastMathMode",
    "FPRoundingMode",
    "Flat",
    "Index",
    "Invariant",
    "LinkageAttributes",
    "Location",
    "NoContraction",
    "NoPerspective",
    "NoSignedWrap",
    "NoUnsignedWrap",
    "NonReadable",
    "NonWritable",
    "Patch",
    "RelaxedPrecision",
    "Restrict",
    "RestrictPointer",
];

pub(super) fn decoration(number: u32) -> Result {
    let is_written = annotations::kind().case(number).is_some_and(|case| WRITTEN.contains(&case.name()));
    ensure!(is_written, "has the decoration {}", annotations::kind().spell(number));
    Ok(())
}

pub(super) fn enumerant(kind: EnumKind, value: u32) -> Result {
    ensure!(kind.upstream_knows(value), "has the {} {}", kind.name, kind.spell(value));
    Ok(())
}

/// Checks each op, and tells which is at fault.
pub(super) fn module(module: OpRef<'_>, culprit: &mut Op) -> Result {
    *culprit = module.id();
    if let Some(vce) = ModuleRef::of(module).and_then(ModuleRef::vce) {
        ensure!(
            (Version { major: 1, minor: 0 }..=Version { major: 1, minor: 6 }).contains(&vce.version),
            "has the version {}",
            vce.version
        );
        vce.capabilities.iter().try_for_each(|&value| enumerant(EnumKind::named("Capability"), value))?;
        for name in vce.extensions {
            ensure!(
                EnumKind::named("Extension").case_named(name).is_some(),
                "has the extension {}",
                mirlo_core::Escaped(name)
            );
        }
    }
    // Most ops share their attributes with many others.
    let (mut context, mut passed) = (Context::new(module.ir()), FxHashSet::default());
    for op in module.walk() {
        *culprit = op.id();
        let declared = OpSchema::of(op).ok_or_else(|| fault!("is an instruction that upstream has no op for"))?;
        let lists = [op.properties(), op.discardable_attributes().id().unless_empty().map(|all| op.ir().at(all))];
        if lists.iter().any(Option::is_some) && passed.insert((op.name().id(), lists.map(|all| all.map(AttrRef::id)))) {
            attributes(op)?;
        }
        match OpKind::of(op) {
            Some(OpKind::Instruction(_)) => declared.verify(op, &mut context).map_err(|error| {
                let why = error.message().split_once(" op ").map_or(error.message(), |(_, why)| why);
                fault!("would become an op that {why}")
            })?,
            Some(OpKind::BranchConditional) => {
                let weights = op.property("branch_weights").and_then(AttrRef::as_array);
                let is_zero = |weight| items::as_word(weight) == Some(0);
                ensure!(!weights.is_some_and(|mut all| all.all(is_zero)), "has no weight above zero");
            }
            Some(OpKind::GlobalVariable) => variable(op, &mut context)?,
            Some(OpKind::Function) => function(op)?,
            _ => {}
        }
        if let Some(constituents) = op.property("constituents").and_then(AttrRef::as_array) {
            let mut targets = constituents.filter_map(|own| context.symbols().resolve(op, own.id()));
            ensure!(
                targets.all(|target| matches!(OpKind::of(target), Some(OpKind::SpecConstant))),
                "has a constituent that is no scalar specialisation constant"
            );
        }
    }
    Ok(())
}

fn attributes(op: OpRef<'_>) -> Result {
    let properties = op.properties().and_then(AttrRef::as_dictionary).into_iter().flat_map(|all| all.iter());
    for (key, value) in properties.chain(op.discardable_attributes().iter()) {
        let inner = items::form(value).map_or(&[][..], |(_, parameters)| parameters);
        let mut enums = [value].into_iter().chain(items::each(op.ir(), inner)).filter_map(items::as_enum);
        enums.try_for_each(|(kind, value)| enumerant(kind, value))?;
        if let Some(name) = value.as_bytes().filter(|_| key == "built_in") {
            ensure!(matches!(OpKind::of(op), Some(OpKind::GlobalVariable)), "{BUILT_IN_CONSTANT}");
            let kind = EnumKind::named("BuiltIn");
            enumerant(kind, kind.parse(name).unwrap_or(u32::MAX))?;
        }
    }
    for (key, value) in op.discardable_attributes().iter() {
        let listed = value.as_array().and_then(|mut all| annotations::as_decoration(all.next()?));
        match (annotations::case_of(&key), listed) {
            _ if key == "spec_id" && matches!(OpKind::of(op), Some(OpKind::SpecConstant)) => {}
            (Some(case), _) => decoration(case.value)?,
            (_, Some((number, _))) => bail!("has the decoration {} in a list", annotations::kind().spell(number)),
            _ => ensure!(key.contains(&b'.') || matches!(OpKind::of(op), Some(OpKind::Module)), "has '{key}'"),
        }
    }
    Ok(())
}

fn storage_class(ty: TypeRef<'_>) -> Option<&'static str> {
    let (kind, value) = items::as_enum(types::as_pointer(ty)?.0)?;
    Some(kind.case(value)?.name())
}

fn variable(op: OpRef<'_>, context: &mut Context<'_>) -> Result {
    let class = op.property("type").and_then(|ty| storage_class(ty.as_type()?));
    ensure!(!matches!(class, Some("Function" | "Generic")), "is in the storage class {}", class.unwrap_or_default());
    let Some(initializer) = op.property("initializer") else { return Ok(()) };
    let is_allowed = |target: OpRef<'_>| match OpKind::of(target) {
        Some(OpKind::Instruction(definition)) => definition.opcode() == opcode::SPEC_CONSTANT_COMPOSITE,
        kind => matches!(kind, Some(OpKind::SpecConstant)),
    };
    let target = initializer.as_flat_symbol().and_then(|_| context.symbols().resolve(op, initializer.id()));
    ensure!(target.is_some_and(is_allowed), "has an initializer that is no specialisation constant");
    Ok(())
}

fn function(op: OpRef<'_>) -> Result {
    let linkage = op
        .property("linkage_attributes")
        .and_then(items::form)
        .and_then(|(_, parts)| items::each(op.ir(), parts).find_map(items::as_enum));
    let is_imported = linkage.and_then(|(kind, value)| kind.case(value)).is_some_and(|case| case.name() == "Import");
    ensure!(op.body().is_some() || is_imported, "has no body, and is not imported");
    let (inputs, _) = op.property("function_type").and_then(|ty| ty.as_type()?.as_function()).unwrap_or_default();
    let mut attributes = op.property("arg_attrs").and_then(AttrRef::as_array).into_iter().flatten();
    for (index, ty) in inputs.iter().map(|&ty| op.ir().at(ty)).enumerate() {
        let decoration =
            attributes.next().and_then(|own| annotations::as_decoration(own.as_dictionary()?.get(ON_ARGUMENT)?));
        let decoration =
            decoration.and_then(|(number, _)| annotations::kind().case(number)).map_or("", |case| case.name());
        let is_physical = |ty: Option<TypeRef<'_>>| ty.and_then(storage_class) == Some("PhysicalStorageBuffer");
        let pointee = types::as_pointer(ty).map(|(_, pointee)| pointee);
        let element = pointee.and_then(|pointee| types::Declared::with(pointee, opcode::TYPE_ARRAY)?.inner(0));
        let wanted = match () {
            () if is_physical(pointee) => ["AliasedPointer", "RestrictPointer"],
            () if is_physical(element.or(Some(ty))) => ["Aliased", "Restrict"],
            () => continue,
        };
        ensure!(wanted.contains(&decoration), "needs parameter #{index} to be {}", wanted.join(" or "));
    }
    Ok(())
}
