//! Finding the patterns for an op without comparing names.

use mirlo_core::{OpName, OpNameRef, SideTable};

use crate::Pattern;

/// The patterns that an op's definition names in its `canonicalize` clause, as an extension of that definition.
#[derive(Clone, Default)]
pub(crate) struct Canonical(pub(crate) Vec<Pattern>);

/// Sorts patterns by the name of their root, when that name is first met.
pub(crate) struct PatternTable<'a> {
    given: &'a [Pattern],
    adds_canonical: bool,
    by_name: SideTable<OpName, Option<Vec<Pattern>>>,
}

impl<'a> PatternTable<'a> {
    pub(crate) fn new(given: &'a [Pattern]) -> Self {
        Self { given, adds_canonical: false, by_name: SideTable::default() }
    }

    /// Each op's own patterns come after the `given` ones.
    pub(crate) fn with_canonical(given: &'a [Pattern]) -> Self {
        Self { adds_canonical: true, ..Self::new(given) }
    }

    #[inline]
    pub(crate) fn patterns(&mut self, name: OpNameRef<'_>) -> &[Pattern] {
        self.by_name[name.id()].get_or_insert_with(|| {
            let own = name.definition().filter(|_| self.adds_canonical).and_then(|op| op.extensions().get());
            let own = own.into_iter().flat_map(|Canonical(patterns)| patterns);
            self.given.iter().filter(|pattern| pattern.is_for(name)).chain(own).cloned().collect()
        })
    }
}
