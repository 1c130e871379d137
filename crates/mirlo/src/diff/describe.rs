//! Saying in a line how things differ that are too large to show.

use mirlo_core::{
    AttrKind, AttrRef, Blob, Dense, Escaped, Ir, Item, Payload, ResourceRef, ResourceValue, Signedness, TypeRef,
};
use mirlo_text::internal::Listing;
use rustc_hash::FxHashMap;

use super::classes::{Classes, children};
use super::data::pieces;
use super::report::without_middle;
use super::{NEW, OLD};

/// A name from a file.
pub(super) fn name(name: &[u8]) -> String {
    without_middle(&Escaped(name).to_string(), 100)
}

/// What the text of items leaves out. Many items may share a large part, which is gone through once.
#[derive(Default)]
pub(super) struct Hidden(FxHashMap<[Item; 2], Option<String>>);

impl Hidden {
    /// How two items that are not equal first differ, if their text leaves that out.
    pub(super) fn between(&mut self, classes: &mut Classes<'_>, mut items: [Item; 2]) -> Option<String> {
        let mut path = Vec::new();
        let note = loop {
            if let Some(known) = self.0.get(&items) {
                break known.clone();
            }
            path.push(items);
            let [old, new] = [OLD, NEW].map(|side| children(classes.irs[side], items[side]));
            if old.len() != new.len() {
                break None;
            }
            match old.into_iter().zip(new).map(Into::into).find(|&inner| !classes.are_equal(inner)) {
                Some(inner) => items = inner,
                None => break innermost(classes.irs, items),
            }
        };
        self.0.extend(path.into_iter().map(|items| (items, note.clone())));
        note
    }
}

/// The same for two items whose parts are equal.
fn innermost(irs: [&Ir; 2], items: [Item; 2]) -> Option<String> {
    match [OLD, NEW].map(|side| irs[side].payload(items[side]).map(|(_, payload)| payload)) {
        [Some(Payload::Text { text: old, .. }), Some(Payload::Text { text: new, .. })] => return strings(old, new),
        [Some(Payload::Undecoded(_)), _] | [_, Some(Payload::Undecoded(_))] => {
            return Some("undecoded bytecode, which may or may not mean the same".into());
        }
        _ => {}
    }
    let [Item::Attr(old), Item::Attr(new)] = items else { return None };
    let attrs @ [old, new] = [irs[OLD].at(old), irs[NEW].at(new)];
    let is_left_out =
        |attr: AttrRef<'_>| attr.as_dense().is_some_and(|it| !it.is_splat() && it.len() > Listing::MOST_ELEMENTS);
    match (old.kind(), new.kind()) {
        (AttrKind::Distinct { .. }, AttrKind::Distinct { .. }) => Some("it holds another distinct attribute".into()),
        (AttrKind::String { bytes: old, .. }, AttrKind::String { bytes: new, .. }) => strings(old, new),
        (AttrKind::DenseResource { resource: a, .. }, AttrKind::DenseResource { resource: b, .. }) => {
            elements(attrs).or_else(|| resources([irs[OLD].at(a), irs[NEW].at(b)]))
        }
        (AttrKind::DenseResource { .. }, AttrKind::Dense { .. })
        | (AttrKind::Dense { .. }, AttrKind::DenseResource { .. }) => {
            let are_comparable = attrs.iter().all(|attr| attr.as_dense().is_some());
            elements(attrs).or_else(|| are_comparable.then(|| "the elements are equal".into()))
        }
        _ if attrs.into_iter().any(is_left_out) => elements(attrs),
        _ => None,
    }
}

/// How two resources differ, unless their keys show that.
pub(super) fn resources(resources: [ResourceRef<'_>; 2]) -> Option<String> {
    use ResourceValue::{Blob, Declared, String};
    match resources.map(ResourceRef::value) {
        [Blob { data: old, alignment: a }, Blob { data: new, alignment: b }] => {
            bytes([old, new]).or_else(|| Some(format!("the alignment was {a} and is {b}")))
        }
        [Blob { .. }, Declared] => Some("the resource has lost its data".into()),
        [Declared, Blob { .. }] => Some("the resource had no data".into()),
        [String(old), String(new)] => strings(old, new),
        _ => None,
    }
}

/// Where two long strings first differ.
pub(super) fn strings(old: &[u8], new: &[u8]) -> Option<String> {
    (old.len().max(new.len()) > Listing::LONGEST_STRING).then(|| first_difference(old, new)).flatten()
}

pub(super) fn first_difference(old: &[u8], new: &[u8]) -> Option<String> {
    let at = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let [a, b] = [old, new].map(|text| Escaped(&text[at.saturating_sub(16)..text.len().min(at + 24)]));
    (old != new).then(|| format!("around byte {at}, '{a}' became '{b}'"))
}

fn bytes([old, new]: [&Blob; 2]) -> Option<String> {
    if old.len() != new.len() {
        return Some(format!("{} bytes became {}", old.len(), new.len()));
    }
    let (mut count, mut first) = (0, None);
    for_each_differing([old, new], 1, |index| (count, first) = (count + 1, first.or(Some(index))));
    Some(format!("{}, the first at offset {}", how_many(count, old.len() as u64, "bytes"), first?))
}

/// Compares numbers of one type. Gives `None` if none differs, or either has none.
fn elements(attrs: [AttrRef<'_>; 2]) -> Option<String> {
    let [old, new] = [attrs[OLD].as_dense()?, attrs[NEW].as_dense()?];
    if old.len() != new.len() {
        return None;
    }
    let (mut count, mut first, mut largest) = (0, None, None::<f64>);
    let mut visit = |index| {
        (count, first) = (count + 1, first.or(Some(index)));
        if let Some((old, new)) = number(old, index).zip(number(new, index)).filter(|(old, new)| !(new - old).is_nan())
        {
            largest = Some(largest.unwrap_or(0.0).max((new - old).abs()));
        }
    };
    let size = old.element_type().dense_size().filter(|&size| size > 0)?;
    match attrs.map(|attr| blob(attr).filter(|blob| Some(blob.len() as u64) == old.len().checked_mul(size as u64))) {
        [Some(old), Some(new)] => for_each_differing([old, new], size, visit),
        // One is a splat or has packed bits. The other has data, which bounds the time.
        _ => (0..old.len()).filter(|&index| old.element_bytes(index) != new.element_bytes(index)).for_each(&mut visit),
    }
    let (first, shape) = (first?, attrs[NEW].ty().and_then(|ty| ty.as_shaped().shape()));
    let mut values = [old, new].map(|dense| spelled(dense, first));
    if values[OLD] == values[NEW] {
        values = [old, new].map(|dense| bits(dense, first));
    }
    let largest = largest.filter(|_| count > 1).map(|it| format!(" by at most {it:.3e}")).unwrap_or_default();
    let place = coordinates(first, shape.unwrap_or(&[old.len().cast_signed()]));
    Some(format!(
        "{}{largest}, {place:?} was {} and is {}",
        how_many(count, old.len(), "elements"),
        values[OLD],
        values[NEW]
    ))
}

fn how_many(count: u64, total: u64, things: &str) -> String {
    format!("{count} of {total} {things} {}", if count == 1 { "differs" } else { "differ" })
}

fn for_each_differing([old, new]: [&Blob; 2], size: usize, mut visit: impl FnMut(u64)) {
    let mut start = 0;
    for (old, new) in pieces(old, size).zip(pieces(new, size)) {
        if *old != *new {
            let pairs = (start..).zip(old.chunks(size).zip(new.chunks(size)));
            pairs.filter(|(_, (old, new))| old != new).for_each(|(index, _)| visit(index));
        }
        start += (old.len() / size) as u64;
    }
}

fn blob(attr: AttrRef<'_>) -> Option<&Blob> {
    match attr.kind() {
        AttrKind::Dense { data, .. } => Some(data),
        AttrKind::DenseResource { resource, .. } => match attr.ir().at(resource).value() {
            ResourceValue::Blob { data, .. } => Some(data),
            _ => None,
        },
        _ => None,
    }
}

fn coordinates(mut index: u64, shape: &[i64]) -> Vec<u64> {
    let mut coordinates = vec![0; shape.len()];
    for (coordinate, size) in coordinates.iter_mut().zip(shape).rev() {
        (*coordinate, index) = (index % size.cast_unsigned(), index / size.cast_unsigned());
    }
    coordinates
}

fn raw(dense: Dense<'_>, index: u64) -> u128 {
    dense.element_bytes(index).iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

fn integer(ty: TypeRef<'_>, bits: u128) -> Option<i128> {
    let (width, signedness) = ty.as_integer().filter(|(width, _)| (1..=64).contains(width))?;
    let (high, spare) = (bits << (128 - width), 128 - width);
    Some(if signedness == Signedness::Unsigned || width == 1 { (high >> spare) as i128 } else { high as i128 >> spare })
}

fn number(dense: Dense<'_>, index: u64) -> Option<f64> {
    let (ty, bits) = (dense.element_type(), raw(dense, index));
    ty.as_float().map(|kind| kind.to_f64(bits)).or_else(|| Some(integer(ty, bits)? as f64))
}

fn spelled(dense: Dense<'_>, index: u64) -> String {
    let ty = dense.element_type();
    match (integer(ty, raw(dense, index)), number(dense, index)) {
        (Some(integer), _) => integer.to_string(),
        (None, Some(float)) if ty.bit_width() <= Some(32) => format!("{:?}", float as f32),
        (None, Some(float)) => format!("{float:?}"),
        (None, None) => bits(dense, index),
    }
}

fn bits(dense: Dense<'_>, index: u64) -> String {
    let digits = String::from_iter(dense.element_bytes(index).iter().rev().map(|byte| format!("{byte:02X}")));
    format!("0x{}", without_middle(&digits, 64))
}
