//! The ops that are not pointwise.

/// The pattern for each op of StableHLO or MHLO, by its name without the dialect.
pub(crate) const PATTERNS: &[(&str, crate::Lower)] = &[];
