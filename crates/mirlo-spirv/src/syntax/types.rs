//! The text of types. Any can list its operands, as in `!spirv.array<f32, @length>`; upstream's have a shorter way too.

use mirlo_core::{Attr, AttrRef, DYNAMIC, Ir, Type, TypeRef};
use mirlo_text::syntax::{Parser, Printer};

use super::{Parsed, lists};
use crate::dialect::annotations::{self, BUILT_IN, OFFSET};
use crate::dialect::items::{self, Attrs};
use crate::dialect::types::{self, Declared, Extras};
use crate::grammar::{Definition, opcode};

pub(super) fn parse(parser: &mut Parser<'_>) -> Parsed<Option<Type>> {
    let Some(definition) = items::type_named(parser.peek_keyword().as_bytes()) else { return Ok(None) };
    let (mark, mut extras, mut operands) = (parser.mark(), Extras::default(), Attrs::new());
    parser.keyword()?;
    if definition.number == opcode::TYPE_STRUCT {
        parser.bracketed("<", ">", |parser| parse_struct(parser, &mut extras, &mut operands))?;
    } else if parser.is_at("<") {
        parser.list("<", ">", |parser| parse_part(parser, definition, &mut extras, &mut operands))?;
    }
    mark.blame(types::intern(parser, definition.number, extras, &operands)).map(Some)
}

/// Takes `= number`.
fn parse_setting(parser: &mut Parser<'_>) -> Parsed<Option<Attr>> {
    parser.expect("=")?;
    parser.integer().map(|number| Some(items::word_attr(parser, number)))
}

fn parse_inner(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let (mark, ty) = (parser.mark(), parser.ty()?);
    mark.blame(parser.type_attr(ty))
}

/// Takes what stands between two commas.
fn parse_part(parser: &mut Parser<'_>, definition: &Definition, extras: &mut Extras, operands: &mut Attrs) -> Parsed {
    use opcode::*;
    let (mark, signature) = (parser.mark(), &definition.operands);
    let is_at_sizes = operands.is_empty() && (parser.is_at_number() || parser.is_at("?") || parser.is_at("*"));
    match definition.number {
        _ if parser.eat("stride") => extras.stride = parse_setting(parser)?,
        _ if parser.eat("distinct") => extras.distinct = parse_setting(parser)?,
        TYPE_POINTER if operands.is_empty() => {
            let pointee = parse_inner(parser)?;
            parser.expect(",")?;
            operands.extend([lists::parse_operand(parser, signature, 0)?, pointee]);
        }
        TYPE_TENSOR if is_at_sizes => {
            let sizes = parser.sizes()?;
            operands.push(parse_inner(parser)?);
            let shape = sizes.map(|sizes| tensor_shape(parser, &sizes)).unwrap_or(Some(Attrs::new()));
            operands.extend(shape.ok_or_else(|| mark.error("a tensor's sizes must all be '?', or all be below 2^32"))?);
        }
        other if is_at_sizes && types::has_sizes(other) => {
            let (sizes, count) = (parser.sizes()?, if definition.number == TYPE_COOPERATIVE_MATRIX { 2 } else { 1 });
            let sizes = sizes.and_then(|sizes| size_attrs(parser, &sizes)).filter(|sizes| sizes.len() == count);
            let sizes = sizes.ok_or_else(|| {
                mark.error(format_args!("this type needs {count} of its sizes here, each below 2^32"))
            })?;
            operands.push(parse_inner(parser)?);
            if definition.number == TYPE_COOPERATIVE_MATRIX {
                parser.expect(",")?;
                operands.push(lists::parse_operand(parser, signature, 1)?);
            }
            operands.extend(sizes);
        }
        _ => operands.push(lists::parse_operand(parser, signature, operands.len())?),
    }
    Ok(())
}

fn size_attrs(ir: &mut Ir, sizes: &[i64]) -> Option<Attrs> {
    sizes.iter().map(|&size| Some(items::word_attr(ir, size.try_into().ok()?))).collect()
}

/// The operands that tell a tensor's rank, and its sizes if they are known.
fn tensor_shape(ir: &mut Ir, sizes: &[i64]) -> Option<Attrs> {
    let mut operands = size_attrs(ir, &[sizes.len() as i64])?;
    if sizes.iter().any(|&size| size != DYNAMIC) {
        let (element, sizes) = (ir.type_attr(Type::I32).ok()?, size_attrs(ir, sizes)?);
        let ty = types::intern(ir, opcode::TYPE_ARRAY, Extras::default(), &[element, operands[0]]).ok()?;
        operands.push(items::intern(ir, items::mnemonic(opcode::CONSTANT_COMPOSITE), &sizes, Some(ty)).ok()?);
    }
    Some(operands)
}

/// Takes `Name, ("member": f32 [0, Flat]), Block, distinct=1`, of which any part can be left out.
fn parse_struct(parser: &mut Parser<'_>, extras: &mut Extras, members: &mut Attrs) -> Parsed {
    let mut lists: Option<Vec<Attrs>> = None;
    let mut decorations = Attrs::new();
    parser.separated(|parser| {
        if lists.is_none() && parser.is_at("(") {
            let member = |parser: &mut Parser<'_>| {
                let (ty, annotations) = parse_member(parser)?;
                members.push(ty);
                Ok(annotations)
            };
            lists = Some(parser.collect("(", ")", member)?);
        } else if lists.is_some() && !parser.is_at("distinct") {
            decorations.push(parse_annotation(parser)?);
        } else {
            let (is_distinct, word) = (parser.is_at("distinct"), parser.keyword_or_string()?);
            if is_distinct && parser.is_at("=") {
                extras.distinct = parse_setting(parser)?;
            } else if extras.name.replace(word.into()).is_some() || lists.is_some() {
                return Err(parser.expected("the members in parentheses, after one name"));
            }
        }
        Ok(())
    })?;
    let all = lists.map(|lists| types::annotations_attr(parser, extras.name, lists.into_iter().chain([decorations])));
    extras.annotations = parser.mark().blame(all.transpose())?;
    Ok(())
}

fn parse_member(parser: &mut Parser<'_>) -> Parsed<(Attr, Attrs)> {
    let mut annotations = Attrs::new();
    if parser.is_at("\"") {
        annotations.push(parse_annotation(parser)?);
        parser.expect(":")?;
    }
    let ty = parse_inner(parser)?;
    if parser.is_at("[") {
        parser.list("[", "]", |parser| parse_annotation(parser).map(|annotation| annotations.push(annotation)))?;
    }
    Ok((ty, annotations))
}

/// Takes a name, an offset, `Flat`, `MatrixStride=16` or `#spirv.decoration<...>`.
fn parse_annotation(parser: &mut Parser<'_>) -> Parsed<Attr> {
    let (mark, kind) = (parser.mark(), annotations::kind());
    if parser.is_at("\"") {
        return parser.keyword_or_string().map(Attr::from);
    } else if parser.is_at("#") {
        return parser.attr();
    }
    let is_offset = parser.is_at_number();
    let number = if is_offset { OFFSET } else { lists::parse_value(parser, kind)? };
    let signature = kind.parameters(number).unwrap_or_default();
    let operand = (is_offset || parser.eat("=")).then(|| lists::parse_operand(parser, &signature, 0)).transpose()?;
    mark.blame(annotations::decoration(parser, number, operand.as_slice()))
}

pub(super) fn print(printer: &mut Printer<'_>, ty: TypeRef<'_>) {
    let Some(declared) = Declared::of(ty) else { return };
    printer.text(items::mnemonic(declared.opcode()));
    let mut parts = Parts { printer, is_open: false };
    if declared.opcode() == opcode::TYPE_STRUCT {
        print_struct(&mut parts, declared);
    } else if print_short(&mut parts, declared).is_none() {
        for operand in declared.operands() {
            lists::print_operand(parts.next(), operand);
        }
    }
    for (key, number) in [("stride=", declared.extras.stride), ("distinct=", declared.extras.distinct)] {
        if let Some(number) = number {
            lists::print_operand(parts.next().text(key), declared.ir.at(number));
        }
    }
    if parts.is_open {
        printer.text(">");
    }
}

/// Prints the bracket before the first part of a type, and a comma before each other.
struct Parts<'p, 'i> {
    printer: &'p mut Printer<'i>,
    is_open: bool,
}

impl<'i> Parts<'_, 'i> {
    fn next(&mut self) -> &mut Printer<'i> {
        self.printer.text(if std::mem::replace(&mut self.is_open, true) { ", " } else { "<" })
    }
}

/// Prints the operands in upstream's way, if that can say them.
fn print_short(parts: &mut Parts<'_, '_>, declared: Declared<'_>) -> Option<()> {
    let size = |index| declared.operand(index).and_then(items::as_plain_word);
    match declared.opcode() {
        opcode::TYPE_POINTER => {
            let (storage_class, pointee) = declared.operand(0).zip(declared.inner(1))?;
            lists::print_operand(parts.next().ty(pointee).text(", "), storage_class);
        }
        opcode::TYPE_ARRAY | opcode::TYPE_MATRIX | opcode::TYPE_VECTOR => {
            let (length, element) = size(1).zip(declared.inner(0))?;
            parts.next().integer(length).text(" x ").ty(element);
        }
        opcode::TYPE_COOPERATIVE_MATRIX => {
            let ((rows, columns), element) = size(2).zip(size(3)).zip(declared.inner(0))?;
            parts.next().integer(rows).text("x").integer(columns).text("x").ty(element);
            for own in [1, 4].into_iter().filter_map(|index| declared.operand(index)) {
                lists::print_operand(parts.next(), own);
            }
        }
        opcode::TYPE_TENSOR => {
            let (sizes, element) = types::tensor_sizes(declared).zip(declared.inner(0))?;
            let printer = parts.next().text(if sizes.is_empty() { "*x" } else { "" });
            sizes.iter().fold(printer, |printer, &size| printer.integer_or_dynamic(size).text("x")).ty(element);
        }
        _ => return None,
    }
    Some(())
}

fn print_struct(parts: &mut Parts<'_, '_>, declared: Declared<'_>) {
    if let Some(name) = declared.extras.name.and_then(|name| declared.ir.at(name).as_bytes()) {
        parts.next().keyword_or_string(name);
    }
    if declared.is_reference() {
        return;
    }
    let is_upstreams = is_upstreams(declared);
    let printer = parts.next().text("(").separated(declared.operands().enumerate(), |printer, (index, member)| {
        let mut annotations: Vec<AttrRef<'_>> = declared.annotations(index).collect();
        if let Some(name) = annotations.first().and_then(|first| first.as_bytes()) {
            printer.string(name).text(": ");
            annotations.remove(0);
        }
        printer.attr(member);
        if annotations.is_empty() {
            return printer;
        }
        printer.text(" [").separated(annotations, |printer, own| print_annotation(printer, own, is_upstreams)).text("]")
    });
    printer.text(")");
    for own in declared.decorations() {
        print_annotation(parts.next(), own, is_upstreams);
    }
}

fn print_annotation<'p, 'i>(
    printer: &'p mut Printer<'i>,
    attr: AttrRef<'_>,
    is_upstreams: bool,
) -> &'p mut Printer<'i> {
    let Some((number, mut operands)) = annotations::as_decoration(attr) else { return printer.attr(attr) };
    let (Some(case), operand, None) = (annotations::kind().case(number), operands.next(), operands.next()) else {
        return printer.attr(attr);
    };
    match (operand, operand.and_then(items::as_enum)) {
        (None, _) => printer.text(case.name()),
        (Some(offset), _) if number == OFFSET => lists::print_operand(printer, offset),
        (_, Some((_, value))) if number == BUILT_IN && is_upstreams => printer.text("BuiltIn=").integer(value),
        (Some(operand), _) => lists::print_operand(printer.text(case.name()).text("="), operand),
    }
}

/// Whether upstream could have a struct, as far as names go. Its text is then upstream's, byte for byte.
fn is_upstreams(declared: Declared<'_>) -> bool {
    let mut annotations = (0..declared.operands().count()).filter_map(|member| declared.annotations(member).next());
    declared.extras.distinct.is_none() && annotations.all(|first| first.as_bytes().is_none())
}

/// A struct that only mirlo can have is printed once, under its name.
pub(super) fn alias(ty: TypeRef<'_>) -> Option<&str> {
    let declared = Declared::with(ty, opcode::TYPE_STRUCT).filter(|own| !own.is_reference() && !is_upstreams(*own))?;
    let name = declared.extras.name.and_then(|name| ty.ir().at(name).as_str());
    Some(name.filter(|name| !name.is_empty()).unwrap_or("struct"))
}
