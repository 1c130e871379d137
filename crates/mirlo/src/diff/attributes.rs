//! Which of an op's attributes and locations count.

use mirlo_core::{Attr, AttrRef, Dictionary, Ir, Item, Location, LocationKind, LocationRef, OpName, OpRef, Payload};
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
    /// Whether it holds a kernel, which can be equal to one of other bytes.
    pub(super) is_kernel: bool,
}

/// The properties of an op, or its discardable attributes, with all that decides which of them count. Any number of
/// ops may share a large group, so nothing is done for one twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Group {
    side: usize,
    /// The name of the op whose properties they are, or `None` for discardable attributes.
    owner: Option<OpName>,
    all: Option<Attr>,
    /// The op's attribute that holds a kernel.
    kernel: Option<(&'static str, Attr)>,
}

pub(super) struct Attributes<'a> {
    modules: [&'a Module; 2],
    locations: bool,
    depth: Depth,
    /// Where the defaults of properties are made.
    scratch: [Ir; 2],
    headers: FxHashMap<(usize, OpName, Option<Attr>, Dictionary), Header>,
    classes: FxHashMap<Group, Class>,
}

impl<'a> Attributes<'a> {
    pub(super) fn new(modules: [&'a Module; 2], options: &DiffOptions, depth: Depth) -> Self {
        let scratch = modules.map(|module| module.scratch());
        let (headers, classes) = Default::default();
        Self { modules, locations: options.locations, depth, scratch, headers, classes }
    }

    pub(super) fn header(&mut self, side: usize, op: OpRef<'a>, classes: &mut Classes<'a>) -> Header {
        let key = (side, op.name().id(), op.properties().map(Attr::from), op.discardable_attributes().id());
        if let Some(&known) = self.headers.get(&key) {
            return known;
        }
        let (name, groups) = (classes.of_list("op", op.name().as_bytes(), &[]), self.groups(side, op));
        let [properties, discardable] = groups.map(|group| self.class(op, group, classes));
        let header = Header {
            name,
            symbol: op.symbol_name().map(|symbol| classes.of(side, Item::Attr(symbol.id().into()))),
            class: classes.of_list("header", b"", &[name, properties, discardable]),
            has_kernel: groups[0].kernel.is_some(),
        };
        *self.headers.entry(key).or_insert(header)
    }

    fn class(&mut self, op: OpRef<'a>, group: Group, classes: &mut Classes<'a>) -> Class {
        if let Some(&known) = self.classes.get(&group) {
            return known;
        }
        let mut parts = Vec::new();
        for attribute in self.of(op, group) {
            let value = (!attribute.is_kernel).then(|| classes.of(group.side, attribute.value.id().into()));
            parts.push(classes.of_list("attribute", attribute.name, value.as_slice()));
        }
        *self.classes.entry(group).or_insert(classes.of_list("group", b"", &parts))
    }

    /// The properties, and then the discardable attributes.
    pub(super) fn groups(&self, side: usize, op: OpRef<'_>) -> [Group; 2] {
        let kernel = kernel_attribute(op).filter(|_| self.depth == Depth::Model);
        let kernel = kernel.and_then(|name| Some((name, op.attribute(name)?.id())));
        [
            Group { side, owner: Some(op.name().id()), all: op.properties().map(Attr::from), kernel },
            Group { side, owner: None, all: Some(op.discardable_attributes().id().into()), kernel },
        ]
    }

    /// Those in one of the op's groups that say something.
    pub(super) fn of(&mut self, op: OpRef<'a>, group: Group) -> Vec<Attribute<'a>> {
        let Some(value) = group.all.map(|all| op.ir().at(all)) else { return Vec::new() };
        let Some(entries) = value.as_dictionary() else {
            return vec![Attribute { name: b"", value, is_kernel: false }];
        };
        let all = entries.iter().map(|(name, value)| {
            let is_kernel = group.kernel.is_some_and(|(kernel, holder)| name == kernel && value.id() == holder);
            Attribute { name: name.as_bytes(), value, is_kernel }
        });
        let counts = |attribute: &Attribute<'_>| match group.owner {
            Some(_) => !is_implied(&mut self.scratch[group.side], op, attribute),
            None => self.locations || !is_spirv_line(op.ir(), attribute.value.id().into()),
        };
        all.filter(counts).collect()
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
    if mirlo_stablehlo::internal::is_implied(op, name, value) {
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
