//! Every limit that mirlo puts on a module. A refusal names the one that was passed. A later version may raise any.

/// How deeply types, attributes, locations and affine expressions may nest in each other.
///
/// This is checked when one is interned, so code that recurses over them needs no check of its own.
pub const NESTING: usize = 1000;

/// How deeply regions may nest in a file that is read or written. The IR itself has no such limit.
pub const REGION_NESTING: usize = 500;

/// How many ops, blocks, regions and values a reader makes, all together. Edits can go on to twice as many of each.
pub const ENTITIES: usize = 1 << 27;

/// The width of the widest integer type, in bits. This limit is MLIR's own.
pub const INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// How many bits an integer's magnitude may have in decimal, since converting is quadratic. Beyond it, text has hex.
pub const INTEGER_TEXT_BITS: u64 = 1 << 17;

/// How many members a fused location may have and still be flattened into another that it is fused with.
///
/// A larger one stays nested, because flattening a chain of them takes quadratic memory.
pub const FLATTENED_LOCATIONS: usize = 1024;

/// How long the text of a dialect's attribute may be and still replace its alias inside that of an unknown dialect.
///
/// A longer one is embedded and keeps an alias, because debug info would otherwise grow exponentially.
pub const SUBSTITUTED_TEXT: usize = 1024;

/// How many elements a splat may stand for where a dialect's syntax has to spell out each of them.
pub const SPELLED_SPLAT: u64 = 1 << 20;

/// How many ways back to a struct may be spelled out for the upstream form of SPIR-V.
///
/// Upstream nests the body of a struct wherever it is pointed to, so structs that all point to each other explode.
pub const SPELLED_CYCLES: usize = 1 << 18;

/// How many bytes of strings and dense arrays one IR may hold. Dense elements and resources do not count.
pub const POOL_SIZE: usize = u32::MAX as usize;

/// How many bytes of data a reader may make from `size` bytes of input.
///
/// A few bytes can stand for very many: aliases that double, or elements of a very wide integer type.
pub fn read_expansion(size: u64) -> u64 {
    size.saturating_mul(64).saturating_add(128 << 20)
}

/// The same for the text of a single type or attribute, of which one file can hold very many.
pub fn item_expansion(size: u64) -> u64 {
    size.saturating_mul(64).saturating_add(4 << 10)
}

/// How many bytes a writer may make of IR that has `size` bytes when all that is shared in it counts once.
pub fn write_expansion(size: u64) -> u64 {
    size.saturating_mul(1000).saturating_add(64 << 20)
}

/// How many types and sizes a function's run-time signature may have, with the members of each tuple written out.
pub const RUNTIME_TYPE_PARTS: usize = 1 << 20;

/// The width of the widest integers that folds compute with, in bits, since dividing is quadratic.
pub const FOLDED_WIDTH: u32 = 1 << 16;

/// After how many rewrites of an IR with `ops` ops the patterns are taken never to settle.
pub fn rewrites(ops: usize) -> usize {
    ops.saturating_mul(32).saturating_add(100_000)
}

/// How many ops inlining may copy into an IR that has `ops`. Each level of calls can double their number.
pub fn inlined_ops(ops: usize) -> usize {
    ops.saturating_mul(256).saturating_add(1 << 22).min(ENTITIES / 4)
}
