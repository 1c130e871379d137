//! A definition together with its hooks, and the registry entries that are made of it.

use std::any::Any;
use std::sync::Arc;

use mirlo_core::registry::{Dialect, EncodingRules, Knowledge, OpDefinition, PayloadRules, Property, Storage, Trait};
use mirlo_core::{Attr, Ir, OpRef, Type};
use mirlo_spec::Deferred;
use mirlo_spec::ast::{self, Declaration, HookId, Native, Presence, PropertyKind, SEGMENT_NAMES};
use mirlo_verify::VerifierHook;

use crate::DefinitionError;
use crate::hooks::{Extend, ExtendOp, Hook, Upgrade};
use crate::properties::Given;
use crate::rules::Solver;

/// A loaded definition. It is an extension of its dialect.
#[derive(Clone)]
pub struct Schema(Arc<Loaded>);

struct Loaded {
    ast: ast::Dialect,
    hooks: Vec<Hook>,
    /// The ops that `ast` lacks.
    deferred: Option<Deferred>,
}

/// The declaration of an op. It is an extension of that op's definition.
#[derive(Clone)]
pub struct OpSchema {
    /// The dialect's.
    pub schema: Schema,
    declaration: Arc<Declaration>,
}

impl Schema {
    /// Loads a definition that the generator has checked, with its hooks in the order that it names them.
    ///
    /// # Panics
    /// If it takes an enum, or a case of one, that the `others` lack. The generator cannot see that.
    pub fn embedded(embedded: &'static [u8], base: Option<&'static str>, others: &[&Schema], hooks: Vec<Hook>) -> Self {
        let foreign =
            |dialect: &str, name: &str| others.iter().find(|other| other.ast().name == dialect)?.enumeration(name);
        let named = |&Hook { path, role, .. }: &Hook| ast::Hook { path: path.into(), role, at: Default::default() };
        let read = Deferred::new(embedded, base.map(str::as_bytes), &foreign, hooks.iter().map(named).collect());
        let (ast, deferred) = checked(read);
        Self(Arc::new(Loaded { ast, hooks, deferred: Some(deferred) }))
    }

    /// Loads a definition that comes at run time.
    pub(crate) fn load<'a>(source: &[u8], find: &dyn Fn(&str) -> Option<&'a Schema>) -> Result<Self, DefinitionError> {
        let ast = mirlo_spec::parse(source, None, Some(&|dialect, name| find(dialect)?.enumeration(name)))?;
        if let Some(hook) = ast.hooks.first() {
            let advice = "which a definition that is loaded at run time cannot have: compile it in, from build.rs";
            return Err(hook.at.error(format_args!("'{}' is a Rust hook, {advice}", hook.path)));
        }
        Ok(Self(Arc::new(Loaded { ast, hooks: Vec::new(), deferred: None })))
    }

    fn enumeration(&self, name: &str) -> Option<ast::Enum> {
        self.ast().enums.iter().find(|known| known.name == name).cloned()
    }

    /// The definition. That of a compiled one lacks its hooks, and the ops that are deferred.
    #[inline]
    pub fn ast(&self) -> &ast::Dialect {
        &self.0.ast
    }

    /// The functions of a hook.
    #[inline]
    pub fn hook<T: Any>(&self, id: HookId) -> &T {
        self.0.hooks[id].functions.downcast_ref().expect("the generator gives each hook the type of its role")
    }

    pub(crate) fn hook_path(&self, id: HookId) -> &str {
        self.0.hooks[id].path
    }

    /// The registry's entry. An op's own is made when the op is first named.
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::new(&self.ast().name, Knowledge::Defined);
        let mut add = |name: &str, index: usize, declaration: fn(&Loaded, usize) -> Declaration| {
            let (schema, own_name) = (self.clone(), name.to_owned());
            dialect.add_lazy_op(name, move || {
                OpSchema { declaration: Arc::new(declaration(&schema.0, index)), schema }.definition(&own_name)
            });
        };
        for (index, op) in self.ast().ops.iter().enumerate() {
            op.names.iter().for_each(|name| add(name, index, |loaded, index| loaded.ast.ops[index].clone()));
        }
        for (index, name) in self.0.deferred.iter().flat_map(Deferred::names) {
            add(name, index, |loaded, index| checked(loaded.deferred.as_ref().expect("it has the name").read(index)));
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
        &self.declaration
    }

    /// The entry of one of the declaration's ops.
    fn definition(self, name: &str) -> OpDefinition {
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
        for &(_, hook) in op.transforms.iter().filter(|(only, _)| only.is_none_or(|only| op.names[only] == name)) {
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

fn checked<T>(read: Result<T, DefinitionError>) -> T {
    read.unwrap_or_else(|error| panic!("in a dialect's definition, {}", error.message()))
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
