//! The printer.
//!
//! Printing an op takes three passes over it: one [names](names) its values, one [surveys](survey) its types and
//! attributes for aliases and for their size, and the last writes. All that can be refused is refused before that.

mod affine;
mod attrs;
mod dense;
mod floats;
mod item;
mod kept;
pub(crate) mod listing;
mod names;
mod ops;
mod options;
#[cfg(feature = "parallel")]
mod parallel;
mod printer;
mod resources;
mod sizes;
mod survey;
mod syntaxes;
mod templates;
mod types;

use std::io::{self, Write};

use mirlo_core::{OpRef, limits};

pub use self::item::ItemPrinter;
pub(crate) use self::item::{display, substitute};
pub(crate) use self::kept::is_always_embedded;
pub use self::names::Namer;
use self::names::Names;
pub use self::ops::RegionStyle;
pub use self::options::PrintOptions;
pub use self::printer::Printer;
use self::printer::{Plan, Target};
use self::survey::Survey;

/// Why printing failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// Regions nest deeper than their [limit](limits::REGION_NESTING). Nothing was written.
    #[error("regions nest deeper than the limit of {}", limits::REGION_NESTING)]
    TooDeep,
    /// The text would pass its [limit](limits::write_expansion). Nothing was written.
    #[error(
        "text would repeat shared types or attributes so often that it passes the limit of {limit} bytes; \
         bytecode keeps the builtin ones shared"
    )]
    #[non_exhaustive]
    TooLarge {
        /// How many bytes would have been allowed.
        limit: u64,
    },
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes `op` and all that is inside it. The output is buffered, and dense data goes out in pieces.
///
/// An op that is inside another is printed as with [local scope](PrintOptions::local_scope), which also leaves out
/// the last line end.
///
/// # Errors
/// If the text would pass a [limit](limits), or `out` fails.
pub fn print(op: OpRef<'_>, options: &PrintOptions, mut out: impl Write) -> Result<(), PrintError> {
    print_to(op, options, &mut out)
}

fn print_to(op: OpRef<'_>, options: &PrintOptions, out: &mut dyn Write) -> Result<(), PrintError> {
    let options = &PrintOptions {
        generic: options.generic || !options.assume_verified && !options.verifies(op),
        local_scope: options.local_scope || op.block().is_some(),
        parallel: options.parallel && op.ir().op_count() >= 20_000,
        ..options.clone()
    };
    let (names, survey) = both(options, || Names::of(op, options), || Survey::of(op, options));
    let plan = Plan { names, survey: survey? };

    let mut printer = Printer::new(op.ir(), options, Some(&plan), Target::Stream(out, Ok(())));
    printer.alias_definitions(false);
    printer.op(op);
    if !options.local_scope {
        printer.text("\n");
        printer.alias_definitions(true);
        printer.resources();
    }
    Ok(printer.finish()?)
}

fn both<A: Send, B: Send>(
    options: &PrintOptions,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    match options.parallel {
        #[cfg(feature = "parallel")]
        // `a` stays on this thread, whose allocator can reuse what reading has freed.
        true => {
            let mut second = None;
            let first = rayon::in_place_scope(|scope| {
                scope.spawn(|_| second = Some(b()));
                a()
            });
            (first, second.expect("a scope waits for what it spawned"))
        }
        _ => (a(), b()),
    }
}

/// [Prints](print()) into memory.
///
/// # Errors
/// If the text would pass a [limit](limits).
pub fn to_text(op: OpRef<'_>, options: &PrintOptions) -> Result<Vec<u8>, PrintError> {
    let mut text = Vec::new();
    print(op, options, &mut text)?;
    Ok(text)
}
