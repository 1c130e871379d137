//! Dialect conversion: rewriting until only legal ops are left, while types change.
//!
//! There is no undo log. A pattern edits at once, and casts join what it built to the ops that still have the old
//! types. So the IR is well typed between any two patterns, and each finds its root as it was written.

mod bridge;
mod reconcile;
mod report;
mod retype;
mod run;
mod target;
mod types;

pub(crate) use bridge::Bridge;
use mirlo_core::{Ir, Op, limits};
pub use reconcile::reconcile_casts;
pub use target::Target;
pub use types::{TypeContext, TypeConverter};

use crate::{Failure, Pattern};

/// Applies patterns to the ops that a [`Target`] does not accept, and to those that they build in turn.
///
/// ```
/// use mirlo_core::{Ir, Position, Type};
/// use mirlo_transform::{Conversion, Pattern, Target, TypeConverter};
///
/// let mut ir = Ir::default();
/// let (root, body) = (ir.root().id(), ir.root().body().unwrap().id());
/// let mut builder = ir.builder(Position::End(body));
/// let size = builder.op("high.size").results([Type::INDEX]).value();
/// let print = builder.op("io.print").operands([size]).build();
///
/// let lower_size = Pattern::for_op("high.size", |rw, op| {
///     let ty = rw.convert_type(rw.at(op).result(0).ty().id())?;
///     let size = rw.op("low.size").results([ty]).value();
///     rw.replace(op, [size]);
///     Ok(())
/// });
/// let types = TypeConverter::new().rule(|_, ty| (ty == Type::INDEX).then_some(Type::I64));
/// Conversion::full(Target::new().legal("low").retype("io"), [lower_size]).types(types).run(&mut ir, root)?;
/// assert_eq!(ir.at(print).operand(0).defining_op().unwrap().name(), "low.size");
/// # Ok::<(), mirlo_transform::Failure>(())
/// ```
///
/// An op is tried before those inside it and after it. One that every pattern declines is tried again when an op that
/// it uses, or that uses it, has changed. Nothing is folded, and no dead op is erased.
#[derive(Clone, Debug)]
#[must_use]
pub struct Conversion {
    target: Target,
    patterns: Vec<Pattern>,
    types: TypeConverter,
    is_full: bool,
    max_rewrites: Option<usize>,
}

impl Conversion {
    /// A conversion that fails unless the target says of every op that is left that it is legal, casts included.
    pub fn full(target: Target, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        Self { is_full: true, ..Self::partial(target, patterns) }
    }

    /// A conversion in which an op that the target does not list is converted if a pattern applies, and else stays.
    pub fn partial(target: Target, patterns: impl IntoIterator<Item = Pattern>) -> Self {
        let patterns = patterns.into_iter().collect();
        Self { target, patterns, types: TypeConverter::new(), is_full: false, max_rewrites: None }
    }

    /// Sets how types change. By default none does.
    pub fn types(self, types: TypeConverter) -> Self {
        Self { types, ..self }
    }

    /// Sets after how many rewrites the patterns are taken never to settle, in place of [`limits::rewrites`].
    pub fn max_rewrites(self, max_rewrites: usize) -> Self {
        Self { max_rewrites: Some(max_rewrites), ..self }
    }

    /// Converts what is inside `root`, which must verify. If `root` is a function that the target would
    /// [retype](Target::retype), it is retyped too.
    ///
    /// # Errors
    /// If ops are [left](Failure::leftovers) that may not stay; all else is converted then, and joined to them by casts.
    /// Also if the patterns never settle, or one declines after it has changed the IR.
    pub fn run(&self, ir: &mut Ir, root: Op) -> Result<(), Failure> {
        run::convert(self, ir, root, self.max_rewrites.unwrap_or(limits::rewrites(ir.op_count())))
    }
}
