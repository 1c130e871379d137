//! The state of one run.
//!
//! The generator knows the rules of structure, and what definitions declare. For all else it guesses and asks: a method
//! gives `None` if the interner or the verifier has refused what it tried, and its caller tries something else.

use std::sync::Arc;

use mirlo_core::{Attr, Block, Ir, Name, Op, Registry, Value};

use crate::catalogue::Catalogue;
use crate::{Dice, GenerateOptions};

/// Generates a `builtin.module` that verifies.
///
/// It has functions, branches and nested regions, every builtin type, attribute and location, resources, and values
/// whose uses are in any order. Other ops are made from the definitions in `registry`.
pub fn module(registry: Arc<Registry>, options: &GenerateOptions, dice: &mut Dice<'_>) -> Ir {
    let ir = Ir::new(registry.clone());
    let mut generator = Generator {
        block: ir.root().body().expect("a module has a body").id(),
        ir,
        registry: &registry,
        catalogue: Catalogue::draw(&registry, options, dice),
        options,
        dice,
        values: Vec::new(),
        symbols: Vec::new(),
        names_given: 0,
        distinct: Vec::new(),
        item_depth: 0,
        region_depth: 0,
    };
    generator.root();
    generator.ir
}

/// A way to make a `T`, as tables list them.
pub(crate) type Maker<T> = fn(&mut Generator<'_, '_>) -> Option<T>;

pub(crate) struct Generator<'a, 'd> {
    pub(crate) ir: Ir,
    pub(crate) dice: &'a mut Dice<'d>,
    pub(crate) options: &'a GenerateOptions,
    pub(crate) registry: &'a Registry,
    pub(crate) catalogue: Catalogue<'a>,
    /// New ops go to its end.
    pub(crate) block: Block,
    /// What they may use, the newest last.
    pub(crate) values: Vec<Value>,
    /// Those of the nearest symbol table.
    pub(crate) symbols: Vec<(Name, Op)>,
    pub(crate) names_given: usize,
    /// The `distinct` attributes that may occur again.
    pub(crate) distinct: Vec<Attr>,
    item_depth: usize,
    pub(crate) region_depth: usize,
}

impl Generator<'_, '_> {
    const ITEM_DEPTH: usize = 4;

    /// Makes a type, an attribute or a location inside the current one, unless that is too deep.
    pub(crate) fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.item_depth += 1;
        let made = (self.item_depth <= Self::ITEM_DEPTH).then(|| make(self)).flatten();
        self.item_depth -= 1;
        made
    }

    /// Makes something inside the current item, by a row of `table`.
    pub(crate) fn one_of<T>(&mut self, table: &[(usize, Maker<T>)]) -> Option<T> {
        self.nested(|this| this.dice.weighted(table)(this))
    }

    /// Up to `most` things.
    pub(crate) fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.dice.below(most + 1)).map(|_| make(self)).collect()
    }

    /// Something, once in `times`.
    pub(crate) fn rarely<T>(&mut self, times: usize, make: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.dice.one_in(times).then(|| make(self)).flatten()
    }

    /// The first of a few guesses that is not refused.
    pub(crate) fn insist<T>(&mut self, mut guess: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..5).find_map(|_| guess(self))
    }

    pub(crate) fn has_unknown_dialect(&self) -> bool {
        self.options.unknown_dialects && self.registry.allows_unknown_dialects()
    }

    pub(crate) fn has_dialect(&self, name: &str) -> bool {
        self.options.allows(name) && crate::catalogue::schema(self.registry, name).is_some()
    }
}
