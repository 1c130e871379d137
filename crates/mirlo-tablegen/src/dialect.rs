//! Which dialect of a dump to import, and the order of the work.

use mirlo_spec::ast::Kind;

use crate::importer::{Importer, Losses, Section, is_word};
use crate::internal::Known;
use crate::omission::one_line;
use crate::records::{Record, Records};
use crate::{Error, Import, OmissionKind, limits};

const HOOKS: &[&str] = &[
    "hasOperationAttrVerify",
    "hasRegionArgAttrVerify",
    "hasRegionResultAttrVerify",
    "hasConstantMaterializer",
    "hasCanonicalizer",
    "hasOperationInterfaceFallback",
    "isExtensible",
];

/// The dialect called `name`, or else the only one with ops, or else the only one with types or attributes.
pub(crate) fn choose<'a>(records: &'a Records, name: Option<&str>) -> Result<Record<'a>, Error> {
    let all: Vec<_> = records.instances("Dialect").filter(|dialect| name_of(*dialect) != "builtin").collect();
    let list = |dialects: &[Record]| one_line(&Vec::from_iter(dialects.iter().map(|&it| name_of(it))).join(", "));
    if all.is_empty() {
        return Err(Error::new("this dump has no dialect: make it from the .td file that declares the ops"));
    }
    if let Some(name) = name {
        let missing =
            || Error::new(format_args!("this dump has no dialect '{}', only: {}", one_line(name), list(&all)));
        return all.iter().copied().find(|&dialect| name_of(dialect) == name).ok_or_else(missing);
    }
    let having =
        |class| Vec::from_iter(all.iter().copied().filter(|&dialect| members(dialect, class).next().is_some()));
    let candidates = ["Op", "AttrOrTypeDef"].into_iter().map(having).find(|dialects| !dialects.is_empty());
    match candidates.as_deref().unwrap_or(&all) {
        [only] => Ok(*only),
        several => Err(Error::new(format_args!("this dump has several dialects, so name one: {}", list(several)))),
    }
}

pub(crate) fn import<'a>(dialect: Record<'a>, known: Known<'a>) -> Result<Import, Error> {
    let (name, head) = (name_of(dialect), format!("dialect {}", name_of(dialect)));
    let ast = mirlo_spec::parse(head.as_bytes(), None, None).ok().filter(|_| is_word(name));
    let ast = ast.ok_or_else(|| Error::new(format_args!("'{}' cannot be the name of a dialect", one_line(name))))?;
    let mut ops: Vec<_> = members(dialect, "Op").collect();
    let refuse = |cause| Error::new(format_args!("the dialect '{}' is too large: {cause}", one_line(name)));
    let count = ops.len() + members(dialect, "AttrOrTypeDef").count();
    limits::check(count, limits::DECLARATIONS, "ops, types and attributes").map_err(refuse)?;

    let (mut importer, mut losses) = (Importer::new(dialect, ast, known), Losses::of(name));
    losses.add_hooks(dialect, HOOKS);
    for (kind, class, bit, plural) in [
        (Kind::Type, "TypeDef", "useDefaultTypePrinterParser", "types"),
        (Kind::Attr, "AttrDef", "useDefaultAttributePrinterParser", "attributes"),
    ] {
        if !dialect.bit(bit) || members(dialect, class).next().is_none() {
            importer.open(kind);
            losses.add(OmissionKind::Syntax, format_args!("any {plural} that the dump lacks are kept as text"));
        }
    }
    for (name, _) in dialect.arguments("discardableAttrs") {
        losses.add_at(name, OmissionKind::Constraint, "the class of a discardable attribute");
    }
    importer.write(Section::Head, Some(dialect), &head, losses);

    importer.items();
    importer.plain_enums();
    ops.sort_by_key(|op| op.text("opName"));
    for op in ops {
        importer.op(op);
        limits::check(importer.length(), limits::BYTES, "bytes of definition").map_err(refuse)?;
    }
    Ok(importer.finish())
}

/// The records of `class` that belong to `dialect`.
pub(crate) fn members<'a>(dialect: Record<'a>, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    dialect.records().instances(class).filter(move |&member| owner(member) == Some(dialect))
}

/// The dialect of an op, a type or an attribute.
pub(crate) fn owner(member: Record) -> Option<Record> {
    member.record("opDialect").or_else(|| member.record("dialect"))
}

pub(crate) fn name_of<'a>(dialect: Record<'a>) -> &'a str {
    dialect.text("name").unwrap_or_default()
}
