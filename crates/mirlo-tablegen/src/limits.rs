//! What an import does not go past. Records share their parts and may form cycles, so a small dump can stand for a
//! dialect of any size, and the parser of definitions looks names up in lists.

/// The ops, types and attributes of a dialect, and the cases of an enum.
pub(crate) const DECLARATIONS: usize = 8192;
/// The fields of one kind, the parameters or the traits of a declaration, and the conditions that a rule lacks.
pub(crate) const PARTS: usize = 256;
/// The predicates of a constraint, with those that are shared counted each time.
pub(crate) const PREDICATES: usize = 2048;
/// Predicates inside each other, and constraints that wrap each other.
pub(crate) const NESTING: usize = 64;
/// The length of a definition.
pub(crate) const BYTES: usize = 64 << 20;

/// Fails if `count` of `what` are more than `limit`.
pub(crate) fn check(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count > limit { Err(format!("it passes the limit of {limit} {what}")) } else { Ok(()) }
}
