//! A definition together with its hooks, and the registry entries that are made of it.

use std::any::Any;
use std::sync::Arc;

use mirlo_core::registry::{Dialect, EncodingRules, Knowledge, OpDefinition, PayloadRules, Property, Storage, Trait};
use mirlo_core::{Attr, Ir, OpRef, Type};
use mirlo_spec::ast::{self, Declaration, HookId, Kind, Native, Presence, PropertyKind, SEGMENT_NAMES};
use mirlo_verify::VerifierHook;

use crate::DefinitionError;
use crate::hooks::{Extend, ExtendOp, Hook, Upgrade};
use crate::properties::Given;
use crate::rules::Solver;

/// A loaded definition. It is an extension of its dialect.
#[derive(Clone)]
pub struct Schema(Arc<(ast::Dialect, Vec<Hook>)>);

/// The declaration of an op. It is an extension of that op's definition.
#[derive(Clone)]
pub struct OpSchema {
    /// The dialect's.
    pub schema: Schema,
    index: usize,
}

impl Schema {
    /// Loads a definition that the generator has checked, with its hooks in the order that it names them.
    ///
    /// # Panics
    /// If it takes an enum, or a case of one, that the `others` lack. The generator cannot see that.
    pub fn embedded(source: &str, base: Option<&str>, others: &[&Schema], hooks: Vec<Hook>) -> Self {
        let find = |name: &str| others.iter().copied().find(|other| other.ast().name == name);
        Self::new(source.as_bytes(), base.map(str::as_bytes), &find, hooks)
            .unwrap_or_else(|error| panic!("in a dialect's definition, {error}"))
    }

    pub(crate) fn new<'a>(
        source: &[u8],
        base: Option<&[u8]>,
        find: &dyn Fn(&str) -> Option<&'a Schema>,
        hooks: Vec<Hook>,
    ) -> Result<Self, DefinitionError> {
        let foreign =
            |dialect: &str, name: &str| find(dialect)?.ast().enums.iter().find(|known| known.name == name).cloned();
        let ast = mirlo_spec::parse(source, base, Some(&foreign))?;
        if let Some(hook) = ast.hooks.get(hooks.len()) {
            let advice = "which a definition that is loaded at run time cannot have: compile it in, from build.rs";
            return Err(hook.at.error(format_args!("'{}' is a Rust hook, {advice}", hook.path)));
        }
        Ok(Self(Arc::new((ast, hooks))))
    }

    /// The definition.
    #[inline]
    pub fn ast(&self) -> &ast::Dialect {
        &self.0.0
    }

    /// The functions of a hook.
    #[inline]
    pub fn hook<T: Any>(&self, id: HookId) -> &T {
        self.0.1[id].0.downcast_ref().expect("the generator gives each hook the type of its role")
    }

    /// The registry's entry. An op's own is made when the op is first named.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::new(&self.ast().name, Knowledge::Defined);
        for (index, declaration) in self.ast().declarations.iter().enumerate() {
            for (position, name) in declaration.names.iter().enumerate().filter(|_| declaration.kind == Kind::Op) {
                let op = OpSchema { schema: self.clone(), index };
                dialect.add_lazy_op(name, move || op.definition(position));
            }
        }
        let schema = self.clone();
        dialect.extensions_mut().insert(PayloadRules::new(move |ir, payload, role| {
            schema.check_payload(ir, payload, role).map_err(|error| error.to_string())
        }));
        let schema = self.clone();
        dialect.extensions_mut().insert(EncodingRules::new(move |encoding, shape, element| {
            schema.check_encoding(encoding, shape, element).map_err(|error| error.to_string())
        }));
        dialect.extensions_mut().insert(self.clone());
        self.ast().extend.iter().for_each(|&hook| self.hook::<Extend>(hook).0(&mut dialect));
        dialect
    }
}

impl OpSchema {
    /// The schema of `op`, if it has one.
    #[inline]
    pub fn of(op: OpRef<'_>) -> Option<&Self> {
        op.definition()?.extensions().get()
    }

    /// What the definition says of the op.
    #[inline]
    pub fn declaration(&self) -> &Declaration {
        &self.schema.ast().declarations[self.index]
    }

    /// The entry of the op whose name is at `position` in the declaration.
    fn definition(self, position: usize) -> OpDefinition {
        let op = self.declaration();
        let segments =
            [&op.operands, &op.results].into_iter().zip(SEGMENT_NAMES).zip(op.has_segments).filter(|(_, has)| *has);
        let segments = segments
            .map(|((groups, name), _)| Property::new(name).stored_as(Storage::SegmentSizes(groups.len() as u32)));
        let mut properties: Vec<Property> =
            (0..op.properties.len()).map(|index| self.property(index)).chain(segments).collect();
        // Bytecode has the attributes by name, and then the native ones as they are declared.
        properties.sort_by_cached_key(|property| match property.storage() {
            Storage::Attribute | Storage::SegmentSizes(_) => (false, property.name().to_owned()),
            _ => (true, String::new()),
        });
        let traits = op.traits.iter().map(|name| Trait::named(name).expect("the language has only the core's traits"));
        let mut definition = OpDefinition::new(properties, traits);
        for &(_, hook) in op.transforms.iter().filter(|(only, _)| only.is_none_or(|only| only == position)) {
            self.schema.hook::<ExtendOp>(hook).0(&mut definition);
        }
        definition.extensions_mut().insert(VerifierHook::new(self.clone()));
        definition.extensions_mut().insert(self);
        definition
    }

    fn property(&self, index: usize) -> Property {
        let declared = &self.declaration().properties[index];
        let native = self.declaration().native.iter().find(|(native, _)| *native == index);
        let mut property = match (Property::new(&declared.name), native) {
            (property, _) if declared.kind == PropertyKind::NativeFlag => property.stored_as(Storage::Unit),
            (property, Some(&(_, native))) => property.stored_as(storage(native)),
            (property, None) if declared.is_optional() => property.optional(),
            (property, None) => property,
        };
        if let Some(&(_, is_apart)) = self.declaration().later.iter().find(|(later, _)| *later == index) {
            property = if is_apart { property.apart_from_attributes() } else { property }.added_later();
        }
        if let Some(hook) = self.schema.ast().upgrade {
            let op = self.clone();
            property = property.with_upgrade(move |ir, old| op.upgrade(ir, hook, index, old));
        }
        let (op, Presence::Stored(default)) = (self.clone(), declared.presence.clone()) else { return property };
        property.with_default(move |ir: &mut Ir| {
            let attr = op.schema.attr_of(ir, &op.declaration().properties[index], Given::from(&default));
            attr.ok().flatten().expect("a default was checked with its definition")
        })
    }

    fn upgrade(&self, ir: &mut Ir, hook: HookId, index: usize, old: Attr) -> Option<Attr> {
        let fits =
            |ir: &Ir, attr| Solver::new(&self.schema, self.declaration()).property(ir, index, Some(attr)).is_ok();
        if fits(ir, old) { None } else { self.schema.hook::<Upgrade>(hook).0(ir, old).filter(|&new| fits(ir, new)) }
    }
}

fn storage(native: Native) -> Storage {
    let of_width = |width| match width {
        8 => Type::I8,
        16 => Type::I16,
        32 => Type::I32,
        _ => Type::I64,
    };
    match native {
        Native::Varint(width) => Storage::Integer(of_width(width)),
        Native::OptionalVarint(width) => Storage::OptionalInteger(of_width(width)),
        Native::Unknown => Storage::Native,
    }
}
