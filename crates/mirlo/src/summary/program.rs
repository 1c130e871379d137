//! What the IR of a file tells: its functions and its constants.

use std::cmp::Reverse;
use std::fmt::Display;

use mirlo_core::{Attr, AttrKind, AttrRef, Ir, OpRef, ResourceValue, SideTable, Type, TypeRef, Visibility, limits};

use crate::constants::{self, resource_of};
use crate::naming::{function_type, qualified_name};

/// A function, in a [`Summary`](super::Summary).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionSummary {
    /// Its symbol, after those of the modules around it but the outermost: `kernels::blur`.
    pub name: String,
    /// Its type, as text.
    pub signature: String,
    /// From where it may be called.
    pub visibility: Visibility,
    /// How many ops its body has, without those of functions inside it. A declaration has none.
    pub ops: u64,
}

/// A constant that is no splat, in a [`Summary`](super::Summary). Equal ones are stored once, and count as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConstantSummary {
    /// The name that it has in a file of weights.
    pub name: String,
    /// Its type, as text.
    pub ty: String,
    /// The size of its numbers in bytes. A resource without data has 0.
    pub size: u64,
    /// Whether it is a `dense_resource`.
    pub is_resource: bool,
}

/// Spells names and types until a [limit](limits::read_expansion) is reached, since a small file can use a huge one
/// many times over. After that each is `...`.
pub(super) struct Speller {
    bytes_left: u64,
}

impl Speller {
    pub(super) fn new(file_size: u64) -> Self {
        Self { bytes_left: limits::read_expansion(file_size) }
    }

    fn spell<T: Display>(&mut self, text: impl FnOnce() -> T) -> String {
        let text = if self.bytes_left > 0 { text().to_string() } else { "...".to_owned() };
        self.bytes_left = self.bytes_left.saturating_sub(text.len() as u64);
        text
    }
}

pub(super) fn functions(ir: &Ir, speller: &mut Speller) -> Vec<FunctionSummary> {
    let summary = |(op, ty)| FunctionSummary {
        name: speller.spell(|| qualified_name(op)),
        signature: signature(ty, speller),
        visibility: op.visibility(),
        ops: own_ops(op),
    };
    ir.root().walk().filter_map(|op| Some((op, function_type(op)?))).map(summary).collect()
}

/// `Display` would cut a long type short, and a model can have thousands of arguments.
fn signature(ty: TypeRef<'_>, speller: &mut Speller) -> String {
    let Some((inputs, results)) = ty.as_function().filter(|_| speller.bytes_left > 0) else {
        return speller.spell(|| ty);
    };
    let mut list = |types: &[Type]| Vec::from_iter(types.iter().map(|&it| speller.spell(|| ty.ir().at(it)))).join(", ");
    match results {
        &[only] if ty.ir().at(only).as_function().is_none() => format!("({}) -> {}", list(inputs), list(results)),
        _ => format!("({}) -> ({})", list(inputs), list(results)),
    }
}

fn own_ops(function: OpRef<'_>) -> u64 {
    let (mut walk, mut count) = (function.walk(), 0);
    walk.next();
    while let Some(op) = walk.next() {
        count += 1;
        if function_type(op).is_some() {
            walk.skip_children();
        }
    }
    count
}

/// The largest first.
pub(super) fn constants(ir: &Ir, speller: &mut Speller) -> Vec<ConstantSummary> {
    let (mut sizes, mut counted) = (SideTable::default(), SideTable::<_, bool>::default());
    let summaries = constants::survey(ir).into_iter().filter_map(|constant| {
        let (attr, holder) = (ir.at(constant.attr), constant.holder.map(|op| ir.at(op)));
        let resource = resource_of(attr);
        if resource.is_some_and(|resource| std::mem::replace(&mut counted[resource.id()], true)) {
            return None;
        }
        let ty = attr.ty().or_else(|| holder?.result_types().next()).or_else(|| holder?.property("type")?.as_type())?;
        let (ty, size) = (speller.spell(|| ty), size(attr, &mut sizes));
        Some(ConstantSummary { name: constant.name, ty, size, is_resource: resource.is_some() })
    });
    let mut summaries = Vec::from_iter(summaries);
    summaries.sort_by_key(|constant| Reverse(constant.size));
    summaries
}

fn size(attr: AttrRef<'_>, known: &mut SideTable<Attr, Option<u64>>) -> u64 {
    match attr.kind() {
        AttrKind::Dense { data, .. } => data.len() as u64,
        _ if let Some(ResourceValue::Blob { data, .. }) = resource_of(attr).map(|it| it.value()) => data.len() as u64,
        _ if let Some(size) = known[attr.id()] => size,
        _ if let Some(elements) = attr.as_array() => {
            let sum = elements.fold(0, |sum, element| size(element, known).saturating_add(sum));
            *known[attr.id()].insert(sum)
        }
        _ => attr.ty().and_then(TypeRef::dense_size).unwrap_or(0) as u64,
    }
}
