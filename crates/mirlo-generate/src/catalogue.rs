//! What the definitions of dialects offer to one module.

use mirlo_core::Registry;
use mirlo_core::registry::Trait;
use mirlo_define::internal::{OpSchema, Schema, Solver};
use mirlo_spec::ast::{Declaration, Kind};

use crate::{Dice, GenerateOptions};

/// An op, a type or an attribute that a definition declares.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) declaration: &'a Declaration,
    /// Without the dialect's.
    pub(crate) name: &'a str,
}

impl<'a> Declared<'a> {
    pub(crate) fn ops(registry: &'a Registry, schema: &'a Schema) -> impl Iterator<Item = Self> {
        registry.dialect(&schema.ast().name).into_iter().flat_map(move |dialect| {
            dialect.op_names().filter_map(move |name| {
                let declaration = dialect.op(name)?.extensions().get::<OpSchema>()?.declaration();
                Some(Self { schema, declaration, name })
            })
        })
    }

    pub(crate) fn items(schema: &'a Schema) -> impl Iterator<Item = Self> {
        let items = schema.ast().items.iter();
        items.flat_map(move |declaration| declaration.names.iter().map(move |name| Self { schema, declaration, name }))
    }

    pub(crate) fn full_name(self) -> String {
        format!("{}.{}", self.schema.ast().name, self.name)
    }

    pub(crate) fn has_trait(self, wanted: Trait) -> bool {
        self.declaration.traits.iter().any(|name| Trait::named(name) == Some(wanted))
    }

    pub(crate) fn solver(self) -> Solver<'a> {
        Solver::new(self.schema, self.declaration)
    }
}

pub(crate) fn schema<'a>(registry: &'a Registry, dialect: &str) -> Option<&'a Schema> {
    registry.dialect(dialect)?.extensions().get()
}

/// The declarations of a few dialects. Ops of one dialect fit together, so a module of few has more for passes to do.
#[derive(Default)]
pub(crate) struct Catalogue<'a> {
    /// Ops that neither end a block nor have regions. Those of a dialect that was drawn twice are here twice.
    pub(crate) plain: Vec<Declared<'a>>,
    pub(crate) with_regions: Vec<Declared<'a>>,
    pub(crate) constants: Vec<Declared<'a>>,
    pub(crate) symbols: Vec<Declared<'a>>,
    pub(crate) types: Vec<Declared<'a>>,
    pub(crate) attrs: Vec<Declared<'a>>,
}

impl<'a> Catalogue<'a> {
    /// Most programs have these beside their own, so half of the modules do.
    const COMMON: [&'static str; 2] = ["arith", "scf"];
    /// These give the structure. They have few other ops, so they do not count among the dialects that are drawn.
    const STRUCTURAL: [&'static str; 3] = ["builtin", "func", "cf"];
    const MOST_DRAWN: usize = 3;

    pub(crate) fn draw(registry: &'a Registry, options: &GenerateOptions, dice: &mut Dice<'_>) -> Self {
        let find = |name: &str| options.allows(name).then(|| schema(registry, name)).flatten();
        let others = registry.dialect_names().filter(|name| !Self::STRUCTURAL.contains(name));
        let mut drawn: Vec<&Schema> = others.filter_map(find).collect();
        let has_others = !drawn.is_empty();
        if drawn.len() > Self::MOST_DRAWN {
            drawn = (0..=dice.below(Self::MOST_DRAWN)).filter_map(|_| dice.pick(&drawn)).collect();
            drawn.extend(Self::COMMON.into_iter().filter(|_| !dice.one_in(2)).filter_map(find));
        }
        drawn.extend(Self::STRUCTURAL.into_iter().filter(|_| !has_others || dice.one_in(8)).filter_map(find));
        let mut catalogue = Self::default();
        let declared =
            drawn.into_iter().flat_map(|schema| Declared::ops(registry, schema).chain(Declared::items(schema)));
        declared.for_each(|declared| catalogue.add(declared));
        catalogue
    }

    fn add(&mut self, declared: Declared<'a>) {
        let list = match declared.declaration.kind {
            Kind::Type => &mut self.types,
            Kind::Attr => &mut self.attrs,
            Kind::Op if declared.has_trait(Trait::Terminator) || !declared.declaration.successors.is_empty() => {
                return;
            }
            Kind::Op if declared.has_trait(Trait::Symbol) => &mut self.symbols,
            Kind::Op if declared.declaration.regions.is_empty() => &mut self.plain,
            Kind::Op => &mut self.with_regions,
        };
        list.push(declared);
        self.constants.extend(declared.has_trait(Trait::ConstantLike).then_some(declared));
    }
}
