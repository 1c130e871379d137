//! Which ops a conversion may leave.

use std::fmt;
use std::sync::Arc;

use mirlo_core::{OpNameRef, OpRef};

/// Says which ops are legal, so that a [`Conversion`](crate::Conversion) leaves them alone.
///
/// Each method takes the name of an op, the name of a dialect, or `*` for all else. An op's own rule comes before its
/// dialect's, and of two rules for one name the later counts.
///
/// ```
/// let target = mirlo_transform::Target::new()
///     .illegal("toy")
///     .legal("toy.print")
///     .legal_if("arith.addi", |op| op.result(0).ty().bit_width() != Some(64))
///     .retype("func");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Target {
    rules: Vec<(String, Rule)>,
}

#[derive(Clone)]
pub(super) enum Rule {
    Legal,
    LegalWithContents,
    Illegal,
    LegalIf(Arc<dyn Fn(OpRef<'_>) -> bool + Send + Sync>),
    Retype,
    Unlisted,
}

impl Target {
    /// A target that lists no op.
    pub fn new() -> Self {
        Self::default()
    }

    /// These ops may stay.
    pub fn legal(self, name: &str) -> Self {
        self.with(name, Rule::Legal)
    }

    /// These ops may stay, and so may all that is inside them.
    pub fn legal_with_contents(self, name: &str) -> Self {
        self.with(name, Rule::LegalWithContents)
    }

    /// These ops must go.
    pub fn illegal(self, name: &str) -> Self {
        self.with(name, Rule::Illegal)
    }

    /// Those of these ops that `predicate` accepts may stay, and the others must go or change.
    pub fn legal_if(self, name: &str, predicate: impl Fn(OpRef<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.with(name, Rule::LegalIf(Arc::new(predicate)))
    }

    /// These ops may stay once none of their types needs converting. If no pattern applies to one, it is
    /// [retyped](crate::Rewriter::retype). So `retype("func")` converts functions, calls and returns.
    pub fn retype(self, name: &str) -> Self {
        self.with(name, Rule::Retype)
    }

    fn with(mut self, name: &str, rule: Rule) -> Self {
        self.rules.push((name.to_owned(), rule));
        self
    }

    /// Whether any op is legal with its contents.
    pub(super) fn shelters(&self) -> bool {
        self.rules.iter().any(|(_, rule)| matches!(rule, Rule::LegalWithContents))
    }

    pub(super) fn rule(&self, op: OpNameRef<'_>) -> Rule {
        let listed = |name: &[u8]| self.rules.iter().rfind(|(listed, _)| listed.as_bytes() == name);
        let found = [op.as_bytes(), op.dialect().as_bytes(), b"*"].into_iter().find_map(listed);
        found.map_or(Rule::Unlisted, |(_, rule)| rule.clone())
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.rules.iter().map(|(name, _)| name)).finish()
    }
}
