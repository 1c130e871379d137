//! Which of an op's attributes and locations count.

use mirlo_core::{
    Attr, AttrRef, Dictionary, Ir, Item, Location, LocationKind, LocationRef, NameRef, OpName, OpRef, Payload,
};
use rustc_hash::FxHashMap;

use super::classes::{Class, Classes};
use super::{Depth, DiffOptions};
use crate::Module;

/// What ops with the same name and attributes have in common.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The name alone.
    pub(super) name: Class,
    pub(super) symbol: Option<Class>,
    /// The name and all attributes that count, but for one that holds a kernel.
    pub(super) class: Class,
    pub(super) has_kernel: bool,
}

/// An attribute that counts.
#[derive(Clone, Copy)]
pub(super) struct Attribute<'a> {
    /// Empty for properties that are no dictionary.
    pub(super) name: &'a [u8],
    pub(super) value: AttrRef<'a>,
    pub(super) is_property: bool,
    /// Whether it holds a kernel, which can be equal to one of other bytes.
    pub(super) is_kernel: bool,
}

pub(super) struct Attributes<'a> {
    modules: [&'a Module; 2],
    locations: bool,
    depth: Depth,
    /// Where the defaults of properties are made.
    scratch: [Ir; 2],
    headers: FxHashMap<(usize, OpName, Option<Attr>, Dictionary), Header>,
}

impl<'a> Attributes<'a> {
    pub(super) fn new(modules: [&'a Module; 2], options: &DiffOptions, depth: Depth) -> Self {
        let scratch = modules.map(|module| module.scratch());
        Self { modules, locations: options.locations, depth, scratch, headers: FxHashMap::default() }
    }

    pub(super) fn header(&mut self, side: usize, op: OpRef<'a>, classes: &mut Classes<'a>) -> Header {
        let key = (side, op.name().id(), op.properties().map(Attr::from), op.discardable_attributes().id());
        if let Some(&known) = self.headers.get(&key) {
            return known;
        }
        let (name, attributes) = (classes.of_list("op", op.name().as_bytes(), &[]), self.of(side, op));
        let mut parts = vec![name];
        for attribute in &attributes {
            let value = (!attribute.is_kernel).then(|| classes.of(side, attribute.value.id().into()));
            let kind = if attribute.is_property { "property" } else { "attribute" };
            parts.push(classes.of_list(kind, attribute.name, value.as_slice()));
        }
        let header = Header {
            name,
            symbol: op.symbol_name().map(|symbol| classes.of(side, Item::Attr(symbol.id().into()))),
            class: classes.of_list("header", b"", &parts),
            has_kernel: attributes.iter().any(|attribute| attribute.is_kernel),
        };
        *self.headers.entry(key).or_insert(header)
    }

    /// The properties that say something, and then the discardable attributes.
    pub(super) fn of(&mut self, side: usize, op: OpRef<'a>) -> Vec<Attribute<'a>> {
        let kernel = kernel_attribute(op).filter(|_| self.depth == Depth::Model);
        let new = |(name, value): (NameRef<'a>, AttrRef<'a>), is_property| {
            let is_kernel = kernel.is_some_and(|kernel| name == kernel && op.attribute(kernel) == Some(value));
            Attribute { name: name.as_bytes(), value, is_property, is_kernel }
        };
        let mut all = Vec::new();
        match op.properties().map(|properties| (properties, properties.as_dictionary())) {
            Some((_, Some(entries))) => all.extend(entries.iter().map(|entry| new(entry, true))),
            Some((value, None)) => all.push(Attribute { name: b"", value, is_property: true, is_kernel: false }),
            None => {}
        }
        all.retain(|property| !is_implied(&mut self.scratch[side], op, property));
        let counts = |&(_, value): &(_, AttrRef<'_>)| self.locations || !is_spirv_line(op.ir(), value.id().into());
        all.extend(op.discardable_attributes().iter().filter(counts).map(|entry| new(entry, false)));
        all
    }

    pub(super) fn location(&self, location: LocationRef<'_>) -> Option<Item> {
        let is_input = |name: &[u8]| self.modules.iter().any(|module| module.file_name == name);
        self.locations.then(|| match location.kind() {
            LocationKind::File(range) if is_input(&location.ir().at(range.file)) => Location::UNKNOWN.into(),
            _ => location.id().into(),
        })
    }
}

/// Whether it is a `#spirv.line`, in which a shader keeps a location.
pub(super) fn is_spirv_line(ir: &Ir, item: Item) -> bool {
    let Some((dialect, Payload::Parameters { mnemonic, .. })) = ir.payload(item) else { return false };
    dialect == "spirv" && ir.at(mnemonic) == "line"
}

/// Whether a property says no more than its absence would. One format may spell it out and another not.
fn is_implied(scratch: &mut Ir, op: OpRef<'_>, &Attribute { name, value, .. }: &Attribute<'_>) -> bool {
    let Some(property) = op.definition().and_then(|known| known.property(name)) else { return false };
    #[cfg(feature = "stablehlo")]
    if mirlo_stablehlo::is_implied(op, name, value) {
        return true;
    }
    match name {
        b"sym_visibility" => value.as_bytes() == Some(b"public"),
        b"arg_attrs" | b"res_attrs" => {
            value.as_array().is_some_and(|mut all| all.all(|each| each == Attr::from(Dictionary::EMPTY)))
        }
        _ => property.default_value(scratch) == Some(value.id()),
    }
}

#[cfg(feature = "stablehlo")]
fn kernel_attribute(op: OpRef<'_>) -> Option<&'static str> {
    Some(crate::kernels::config::Device::of(op)?.attribute(op))
}

#[cfg(not(feature = "stablehlo"))]
fn kernel_attribute(_: OpRef<'_>) -> Option<&'static str> {
    None
}
