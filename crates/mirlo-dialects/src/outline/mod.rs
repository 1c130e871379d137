//! The tables in `outlines/`, which `cargo xtask outlines` derives from upstream's `.td` files.
//!
//! A dialect has one file. Each line that is not a `#` comment describes all the ops that it names:
//!
//! ```text
//! addi muli | Commutative Elementwise | overflowFlags? = #arith.overflow<none>
//! ```
//!
//! The last column lists the properties, with `;` between them, in the order of bytecode version 5. Version 6 differs
//! only in that it moves segment sizes to the end.
//!
//! | property | meaning |
//! |---|---|
//! | `x` | a required attribute |
//! | `x?` | an attribute that bytecode can leave out |
//! | `x:segments(3)` | [`Storage::SegmentSizes`] |
//! | `x:varint(i32)` | [`Storage::Integer`] |
//! | `x:optional_varint(i64)` | [`Storage::OptionalInteger`] |
//! | `x:flag` | [`Storage::Unit`] |
//!
//! A default may follow, spelled as mlir-opt prints it. After `=` it is one that MLIR stores in an op that lacks the
//! property. After `else` it is only what the absence means, so it is not the [`Property`]'s default. Attributes with
//! defaults other than booleans, integers and enum cases are merely optional.
//!
//! [`Property`]: mirlo_core::registry::Property
//! [`Storage::SegmentSizes`]: mirlo_core::registry::Storage::SegmentSizes
//! [`Storage::Integer`]: mirlo_core::registry::Storage::Integer
//! [`Storage::OptionalInteger`]: mirlo_core::registry::Storage::OptionalInteger
//! [`Storage::Unit`]: mirlo_core::registry::Storage::Unit

mod parse;
#[cfg(test)]
mod tests;

use mirlo_core::registry::{Dialect, Knowledge};

const TABLES: &[(&str, &str)] = include!("../../outlines/index.rs");

/// The outlines of all dialects, by name.
pub(crate) fn all() -> impl Iterator<Item = Outline> {
    TABLES.iter().map(|&(name, table)| Outline { name, table })
}

/// The table of one dialect, not yet read.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) name: &'static str,
    table: &'static str,
}

impl Outline {
    /// Indexes the ops by name, and leaves the rest of each line for when one of its ops is asked for.
    pub(crate) fn load(self) -> Dialect {
        let mut dialect = Dialect::new(self.name, Knowledge::Outlined);
        for line in self.table.lines().filter(|line| !line.starts_with('#')) {
            let (ops, columns) = line.split_once('|').unwrap_or_else(|| self.malformed(line));
            for op in ops.split_ascii_whitespace() {
                dialect.add_lazy_op(op, move || parse::definition(columns).unwrap_or_else(|| self.malformed(line)));
            }
        }
        if self.name == "llvm" {
            crate::llvm::add_attributes(&mut dialect);
        }
        dialect
    }

    /// No input can lead here: the tables are part of the crate, and a test reads all of them.
    fn malformed(self, line: &str) -> ! {
        panic!("outlines/{}.txt has a malformed line: {line}", self.name)
    }
}
