//! Encoding builtin attributes and types. For those that have no encoding nothing is written, and they become text.

use mirlo_core::{Attr, AttrKind, AttrRef, FileRange, Ir, Item, LocationKind, Type, TypeKind, TypeRef};
use smallvec::SmallVec;

use super::{Encoder, Tables};
use crate::WriteError;
use crate::format::{AttrCode, PLAIN_TYPES, SIGNEDNESS, TypeCode, since_release};

/// Interns what the encoding of `item` refers to and the IR does without.
#[inline]
pub(super) fn prepare(ir: &mut Ir, tables: &mut Tables, item: Item) {
    match item {
        Item::Type(ty) => {
            if let TypeKind::MemRef { shape, layout: None, .. } = ir.at(ty).kind() {
                let rank = shape.len();
                tables.identity_maps.entry(rank).or_insert_with(|| ir.identity_map(rank as u32));
            }
        }
        Item::Attr(attr) => {
            if let AttrKind::SymbolRef { nested: nested @ [_, ..], .. } = ir.at(attr).kind() {
                for root in SmallVec::<[_; 4]>::from_slice(nested) {
                    ir.intern_attr(AttrKind::SymbolRef { root, nested: &[] }).expect("a reference passes no limit");
                }
            }
        }
    }
}

pub(super) fn write_type(out: &mut Encoder<'_>, ty: TypeRef<'_>) -> Result<(), WriteError> {
    match ty.kind() {
        TypeKind::Integer { width, signedness } => {
            out.varint(TypeCode::Integer as u64);
            let signedness = SIGNEDNESS.iter().take_while(|&&other| other != signedness).count();
            out.varint(u64::from(width) << 2 | signedness as u64);
        }
        TypeKind::Complex(part) => {
            out.varint(TypeCode::Complex as u64);
            out.ty(part);
        }
        TypeKind::Tuple(members) => {
            out.varint(TypeCode::Tuple as u64);
            list(out, members, Encoder::ty);
        }
        TypeKind::Function { inputs, results } => {
            out.varint(TypeCode::Function as u64);
            list(out, inputs, Encoder::ty);
            list(out, results, Encoder::ty);
        }
        TypeKind::Vector { shape, scalable, element } => {
            if scalable.contains(&true) && out.tables.origin.is_before(since_release::SCALABLE_FLAGS) {
                if !scalable.is_sorted() {
                    let message = format_args!("MLIR 16 has no {ty}: only the last dimensions can be scalable");
                    return Err(WriteError::unsupported(message));
                }
                out.varint(TypeCode::ScalableVector as u64);
                out.count(scalable.iter().filter(|&&is_scalable| is_scalable).count());
            } else if scalable.contains(&true) {
                out.varint(TypeCode::ScalableVector as u64);
                list(out, scalable, Encoder::bool);
            } else {
                out.varint(TypeCode::Vector as u64);
            }
            shaped(out, shape, element);
        }
        TypeKind::Tensor { shape, element, encoding } => {
            code_and_attr(out, TypeCode::Tensor, TypeCode::TensorWithEncoding, encoding);
            shaped(out, shape, element);
        }
        TypeKind::UnrankedTensor { element } => {
            out.varint(TypeCode::UnrankedTensor as u64);
            out.ty(element);
        }
        TypeKind::MemRef { shape, element, layout, memory_space } => {
            code_and_attr(out, TypeCode::MemRef, TypeCode::MemRefWithSpace, memory_space);
            shaped(out, shape, element);
            out.attr(layout.unwrap_or_else(|| out.tables.identity_maps[&shape.len()]));
        }
        TypeKind::UnrankedMemRef { element, memory_space } => {
            code_and_attr(out, TypeCode::UnrankedMemRef, TypeCode::UnrankedMemRefWithSpace, memory_space);
            out.ty(element);
        }
        kind => {
            if let Some(&(code, _)) = PLAIN_TYPES.iter().find(|(_, plain)| *plain == kind) {
                out.varint(code as u64);
            }
        }
    }
    Ok(())
}

#[inline]
pub(super) fn write_attr(out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
    let kind = match attr.kind() {
        AttrKind::Location(LocationKind::File(range @ FileRange { file, line, column, .. }))
            if !is_point(range) && out.tables.origin.nearest < since_release::FILE_RANGES =>
        {
            AttrKind::Location(LocationKind::File(FileRange::point(file, line, column)))
        }
        kind => kind,
    };
    let Some(code) = attr_code(kind) else { return Ok(()) };
    out.varint(code as u64);
    match kind {
        AttrKind::Integer { ty, .. } | AttrKind::Float { ty, .. } => {
            out.ty(ty);
            out.number(attr.id())?;
        }
        AttrKind::String { bytes, ty: Some(ty) } => {
            out.string(bytes);
            out.ty(ty);
        }
        AttrKind::String { ty: None, .. } => attr.as_name().into_iter().for_each(|name| out.name(name.id())),
        AttrKind::Type(ty) => out.ty(ty),
        AttrKind::Array(elements) => list(out, elements, Encoder::attr),
        AttrKind::Dictionary(entries) => list(out, entries, |out, entry| {
            out.attr(entry.name);
            out.attr(entry.value);
        }),
        AttrKind::SymbolRef { root, nested: [] } => out.attr(root),
        AttrKind::SymbolRef { root, nested } => {
            out.attr(root);
            list(out, nested, |out, root| {
                out.attr(out.ir.find_attr(AttrKind::SymbolRef { root, nested: &[] }).expect("it was prepared"));
            });
        }
        AttrKind::DenseArray { element, data } => {
            out.ty(element);
            out.varint(attr.as_dense().map_or(0, |dense| dense.len()));
            out.sized(data);
        }
        AttrKind::Dense { ty, data } => {
            out.ty(ty);
            out.blob(data);
        }
        AttrKind::DenseStrings { ty, strings } => {
            out.ty(ty);
            out.varint((strings.len() == 1).into());
            strings.iter().for_each(|&string| out.name(string));
        }
        AttrKind::DenseResource { ty, resource } => {
            out.ty(ty);
            out.resource(resource);
        }
        AttrKind::Sparse { ty, indices, values } => {
            out.ty(ty);
            out.attr(indices);
            out.attr(values);
        }
        AttrKind::Distinct { referenced, .. } => out.attr(referenced),
        AttrKind::Location(location) => write_location(out, location),
        _ => {}
    }
    Ok(())
}

#[inline]
fn attr_code(kind: AttrKind<'_>) -> Option<AttrCode> {
    Some(match kind {
        AttrKind::Unit => AttrCode::Unit,
        AttrKind::Integer { .. } => AttrCode::Integer,
        AttrKind::Float { .. } => AttrCode::Float,
        AttrKind::String { ty: None, .. } => AttrCode::String,
        AttrKind::String { .. } => AttrCode::TypedString,
        AttrKind::Type(_) => AttrCode::Type,
        AttrKind::Array(_) => AttrCode::Array,
        AttrKind::Dictionary(_) => AttrCode::Dictionary,
        AttrKind::SymbolRef { nested: [], .. } => AttrCode::FlatSymbolRef,
        AttrKind::SymbolRef { .. } => AttrCode::SymbolRef,
        AttrKind::DenseArray { .. } => AttrCode::DenseArray,
        AttrKind::Dense { .. } => AttrCode::Dense,
        AttrKind::DenseStrings { .. } => AttrCode::DenseStrings,
        AttrKind::DenseResource { .. } => AttrCode::DenseResource,
        AttrKind::Sparse { .. } => AttrCode::Sparse,
        AttrKind::Distinct { .. } => AttrCode::Distinct,
        AttrKind::Location(LocationKind::Unknown) => AttrCode::UnknownLocation,
        AttrKind::Location(LocationKind::File(range)) if is_point(range) => AttrCode::FilePoint,
        AttrKind::Location(LocationKind::File(_)) => AttrCode::FileRange,
        AttrKind::Location(LocationKind::Name { .. }) => AttrCode::NameLocation,
        AttrKind::Location(LocationKind::CallSite { .. }) => AttrCode::CallSite,
        AttrKind::Location(LocationKind::Fused { metadata: None, .. }) => AttrCode::Fused,
        AttrKind::Location(LocationKind::Fused { .. }) => AttrCode::FusedWithMetadata,
        _ => return None,
    })
}

#[inline]
fn write_location(out: &mut Encoder<'_>, location: LocationKind<'_>) {
    match location {
        LocationKind::File(range @ FileRange { file, line, column, end_line, end_column }) => {
            out.attr(file);
            let number = |out: &mut Encoder<'_>, number: u32| out.varint(number.into());
            if is_point(range) {
                number(out, line);
                number(out, column);
            } else if line == end_line {
                list(out, &[line, column, end_column], number);
            } else {
                list(out, &[line, column, end_line, end_column], number);
            }
        }
        LocationKind::Name { name, child } => {
            out.attr(name);
            out.attr(child);
        }
        LocationKind::CallSite { callee, caller } => {
            out.attr(callee);
            out.attr(caller);
        }
        LocationKind::Fused { members, metadata } => {
            list(out, members, Encoder::attr);
            metadata.into_iter().for_each(|metadata| out.attr(metadata));
        }
        _ => {}
    }
}

#[inline]
fn is_point(range: FileRange) -> bool {
    range == FileRange::point(range.file, range.line, range.column)
}

fn code_and_attr(out: &mut Encoder<'_>, without: TypeCode, with: TypeCode, attr: Option<Attr>) {
    out.varint(if attr.is_some() { with } else { without } as u64);
    attr.into_iter().for_each(|attr| out.attr(attr));
}

fn shaped(out: &mut Encoder<'_>, shape: &[i64], element: Type) {
    list(out, shape, Encoder::signed);
    out.ty(element);
}

#[inline]
fn list<'a, T: Copy>(out: &mut Encoder<'a>, elements: &[T], write: impl Fn(&mut Encoder<'a>, T)) {
    out.count(elements.len());
    elements.iter().for_each(|&element| write(out, element));
}
