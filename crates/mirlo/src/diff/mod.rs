//! Comparing programs, not their spelling.
//!
//! ```
//! use mirlo::{Module, diff::DiffOptions};
//!
//! let old = Module::parse(r#"%x = "my.read"() : () -> f32  "my.print"(%x) : (f32) -> ()"#)?;
//! let new = Module::parse(r#"%a = "my.time"() : () -> i64  %b = "my.read"() : () -> f32  "my.print"(%b) : (f32) -> ()"#)?;
//! assert!(old.diff(&old, &DiffOptions::new())?.is_empty());
//!
//! let diff = old.diff(&new, &DiffOptions::new().context(0))?;
//! assert_eq!(diff.to_string(), "@@ the top level, at <input>:1:6 @@\n+  %0 = \"my.time\"() : () -> i64\n");
//! # Ok::<(), mirlo::Error>(())
//! ```
//!
//! | counts | does not count |
//! |---|---|
//! | ops and their order, operands, successors, regions, types and attributes | the names of values and blocks, and aliases |
//! | every bit of a constant's elements or of a resource | the key of a `dense_resource` that has data, and resources that nothing uses |
//! | the kernels in a model, as programs | formats and their versions, and the order of use lists |
//! | the gradients and the other fields of two `jax.export` files | a property that says what its absence would |
//! | locations, [if asked](DiffOptions::locations) | |
//!
//! The verdict rests on no hash or guess. Which lines are shown for it is a heuristic, which takes time nearly in
//! proportion to the modules' size. [Undecoded](crate::Undecoded) bytecode counts as different unless the two files
//! have the same tables.

// Each module becomes a flat `program`, whose types and attributes are numbered by `classes` that both sides share.
// `align` guesses which entries belong together, `judge` decides which of those are equal, and `show` writes the rest.
mod align;
mod attributes;
mod classes;
mod data;
mod describe;
#[cfg(feature = "stablehlo")]
mod export;
mod judge;
#[cfg(feature = "stablehlo")]
mod kernels;
mod order;
mod program;
mod report;
mod resources;
mod show;
mod text;
mod wiring;

use self::classes::Classes;
use self::judge::Judge;
use self::program::Program;
pub use self::report::{Diff, Hunk, Line, LineKind};
use crate::{Error, Module, Op};

/// How to [compare](Module::diff) two modules.
#[derive(Clone, Debug)]
#[must_use]
pub struct DiffOptions {
    locations: bool,
    context: usize,
}

impl DiffOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self { locations: false, context: 3 }
    }

    /// Whether the locations of ops and arguments count, as by default they do not. One that only tells where an op
    /// stands in either of the two files is taken as unknown. The `OpLine`s of SPIR-V are locations too.
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// How many unchanged lines are shown before and after a change: 3 by default.
    pub fn context(self, context: usize) -> Self {
        Self { context, ..self }
    }
}

impl Default for DiffOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    /// What differs between this program and a `new` one, in any format. See [`diff`](self).
    ///
    /// # Errors
    /// If both are `jax.export` files, and a gradient or a field of one is damaged.
    pub fn diff(&self, new: &Module, options: &DiffOptions) -> Result<Diff, Error> {
        let hunks = of_modules([self, new], options, Depth::Model);
        #[cfg(feature = "stablehlo")]
        let hunks = hunks.into_iter().chain(export::of_envelopes([self, new], options)?).collect();
        Ok(Diff { hunks })
    }
}

/// Positions in a pair that has something of each module.
const OLD: usize = 0;
const NEW: usize = 1;

/// What is being compared. Whatever a kernel embeds is compared as bytes, which bounds the recursion.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "stablehlo"), expect(dead_code))]
enum Depth {
    Model,
    Kernel,
}

fn of_modules(modules: [&Module; 2], options: &DiffOptions, depth: Depth) -> Vec<Hunk> {
    let mut classes = Classes::new(modules, options);
    let mut attributes = attributes::Attributes::new(modules, options, depth);
    let roots = [root(modules[OLD], modules[NEW]), root(modules[NEW], modules[OLD])];
    let programs = [OLD, NEW].map(|side| Program::new(side, modules[side], roots[side], &mut classes, &mut attributes));
    let resources = resources::of(&mut classes);
    let mut judge = Judge::new(&programs, align::align(&programs), classes, attributes, options);
    let rows = judge.rows();
    let ops = if rows.iter().all(|row| row.is_same) { Vec::new() } else { show::hunks(&mut judge, &rows) };
    ops.into_iter().chain(judge.kernel_hunks).chain(resources).collect()
}

/// Where the comparison starts. A parser puts a bare `builtin.module` around any other root, such as that of SPIR-V.
fn root(own: &Module, other: &Module) -> Op {
    let root = own.root();
    let is_bare = root.name() == "builtin.module"
        && other.root().name() != "builtin.module"
        && root.properties().is_none()
        && root.discardable_attributes().is_empty()
        && root.regions().len() == 1
        && root.region(0).has_one_block();
    let body = root.body().filter(|body| is_bare && body.arguments().len() == 0);
    body.and_then(|body| body.first_op()).filter(|op| op.next().is_none()).unwrap_or(root).id()
}
