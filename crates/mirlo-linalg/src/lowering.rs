//! The conversion as a whole.

use mirlo_core::{Ir, Op, OpRef, Type, Value};
use mirlo_transform::{Conversion, Decline, Failure, Pattern, Rewriter, Target, TypeConverter};

use crate::scalar::Function;
use crate::{Lower, bitcast, chlo, pointwise, shardings, special, structured, type_converter};

/// The dialects that must go.
const SOURCES: [&str; 4] = ["stablehlo", "mhlo", "chlo", "sdy"];
const TERMINATORS: [&str; 3] = ["stablehlo.return", "mhlo.return", "sdy.return"];
/// The dialects of the result, without those that are retyped.
const TARGETS: [&str; 7] = ["affine", "arith", "bufferization", "complex", "linalg", "math", "sparse_tensor"];
/// The dialects whose ops only hand values on, and so work with any type.
const RETYPED: [&str; 4] = ["cf", "func", "scf", "tensor"];

/// Lowers StableHLO, MHLO and CHLO to linalg, together with any ops of your own.
///
/// Ops of other dialects stay. Where they take or give an unsigned type, a `builtin.unrealized_conversion_cast` joins
/// them to the rest.
#[derive(Clone, Debug)]
#[must_use]
pub struct Lowering {
    patterns: Vec<Pattern>,
    /// The ops that must go, besides those of [`SOURCES`].
    own_ops: Vec<String>,
    types: TypeConverter,
    keeps_unsupported: bool,
}

impl Default for Lowering {
    fn default() -> Self {
        Self { patterns: Vec::new(), own_ops: Vec::new(), types: type_converter(), keeps_unsupported: false }
    }
}

impl Lowering {
    /// What `--stablehlo-legalize-to-linalg` does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also lowers the elementwise op with this full name, by [`pointwise()`]. `body` gets the op and one element of each
    /// operand, and builds the element of the result.
    pub fn pointwise<F>(mut self, name: &str, body: F) -> Self
    where
        F: Fn(&mut Rewriter<'_>, Op, &[Value]) -> Result<Value, Decline> + Send + Sync + 'static,
    {
        let lower = move |rw: &mut Rewriter<'_>, op| pointwise(rw, op, |rw, elements| body(rw, op, elements)).map(drop);
        self.own_ops.push(name.to_owned());
        self.pattern(Pattern::for_op(name, lower).called("pointwise"))
    }

    /// Adds a pattern, which is tried before those of this crate. The StableHLO ops that it builds are lowered in turn.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.patterns.push(pattern);
        self
    }

    /// Sets how types change. Make it by adding rules to [`type_converter`], which is the default. `index` must stay.
    pub fn types(self, types: TypeConverter) -> Self {
        Self { types, ..self }
    }

    /// Sets whether an op that cannot be lowered stays. By default it is an error.
    pub fn keep_unsupported(self, keeps_unsupported: bool) -> Self {
        Self { keeps_unsupported, ..self }
    }

    /// Lowers what is inside `root`, which must verify.
    ///
    /// # Errors
    /// If an op cannot be lowered and may not stay. All others are lowered then. Also if the [types](Self::types) convert
    /// `index`, before anything has changed.
    pub fn run(&self, ir: &mut Ir, root: Op) -> Result<(), Failure> {
        if self.types.convert_all(ir, &[Type::INDEX]) != Ok(vec![Type::INDEX]) {
            return Err(Failure::new(
                "a type rule converts 'index', which linalg and tensor need for sizes and positions",
            ));
        }
        let target = TARGETS.into_iter().fold(Target::new().legal("sdy.mesh"), Target::legal);
        let target = RETYPED.into_iter().fold(target, Target::retype);
        let refused = SOURCES.into_iter().chain(self.own_ops.iter().map(String::as_str));
        let target = refused.filter(|_| !self.keeps_unsupported).fold(target, Target::illegal);
        // If an op stays, its terminator is no news.
        let is_at_home = |op: OpRef<'_>| op.parent().is_some_and(|parent| is_source(&parent.dialect()));
        let target = TERMINATORS.into_iter().fold(target, |target, name| target.legal_if(name, is_at_home));
        let patterns = self.patterns.iter().cloned().chain(patterns());
        Conversion::partial(target, patterns).types(self.types.clone()).run(ir, root)?;
        Ok(shardings::forget(ir, root)?)
    }
}

fn patterns() -> impl Iterator<Item = Pattern> {
    let functions = Function::ALL.iter().map(|function| function.name());
    let by_rule = functions.chain(["compare", "convert", "reduce_precision", "select"]);
    let by_rule = by_rule.map(|name| (name, pointwise::by_rule as Lower));
    let all = by_rule.chain([("bitcast_convert", bitcast::lower as Lower)]).chain(structured::PATTERNS.iter().copied());
    let special = special::ALL.iter().map(|function| (function.name, pointwise::by_rule as Lower));
    let shardings = shardings::PATTERNS.iter().map(|&(name, lower)| Pattern::for_op(name, lower).called(name));
    of_dialects(["stablehlo", "mhlo"], all)
        .chain(of_dialects(["chlo", "mhlo"], special))
        .chain(chlo::patterns())
        .chain(shardings)
}

fn of_dialects(
    dialects: [&str; 2],
    table: impl Iterator<Item = (&'static str, Lower)>,
) -> impl Iterator<Item = Pattern> {
    table.flat_map(move |(name, lower)| {
        dialects.map(|dialect| Pattern::for_op(&format!("{dialect}.{name}"), lower).called(name))
    })
}

/// Whether this is one of the dialects that must go.
pub(crate) fn is_source(dialect: &[u8]) -> bool {
    SOURCES.iter().any(|source| source.as_bytes() == dialect)
}
