//! The printer.
//!
//! Printing an op takes three passes over it: one [names](names) its values, one [surveys](survey) its types and
//! attributes for aliases and for their size, and the last writes. All that can be refused is refused before that.

mod affine;
mod attrs;
mod dense;
mod floats;
mod kept;
pub(crate) mod listing;
mod names;
mod ops;
#[cfg(feature = "parallel")]
mod parallel;
mod printer;
mod resources;
mod sizes;
mod survey;
mod syntaxes;
mod templates;
mod types;

use std::fmt;
use std::io::{self, Write};

use mirlo_core::{Attr, Embedded, Escaped, Ir, Item, OpRef, limits};

pub(crate) use self::kept::is_always_embedded;
pub use self::names::Namer;
use self::names::Names;
pub use self::ops::RegionStyle;
pub use self::printer::Printer;
use self::printer::{Plan, Target};
use self::sizes::Sizes;
use self::survey::Survey;

/// How an op is printed. The defaults are those of `mlir-opt`.
#[derive(Clone, Debug)]
#[must_use]
pub struct PrintOptions {
    generic: bool,
    debug_info: bool,
    local_scope: bool,
    assume_verified: bool,
    parallel: bool,
    elide_elements_over: Option<u64>,
    elide_resources_over: Option<u64>,
    hex_elements_over: Option<u64>,
    /// Whether to depart from mlir-opt where its text reads back as something slightly different.
    is_exact: bool,
}

impl PrintOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            assume_verified: false,
            parallel: true,
            elide_elements_over: None,
            elide_resources_over: None,
            hex_elements_over: Some(100),
            is_exact: false,
        }
    }

    /// Sets whether every op is in generic syntax, even one that has its own.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Sets whether locations are printed.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Sets whether aliases and resources are left out, so that the op's text is all there is.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Sets whether the op is known to verify. Custom syntax relies on that, so otherwise the printer verifies it,
    /// and prints generic syntax if it fails. A false promise can make the printer panic.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// Sets whether a large module is printed on several threads, as it is by default with the feature `parallel`.
    /// The text is the same either way.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// Prints `dense_resource<__elided__>` for more elements than `count` that are no splat. They are not read.
    pub fn elide_elements_over(self, count: u64) -> Self {
        Self { elide_elements_over: Some(count), ..self }
    }

    /// Leaves out each resource whose text would be longer than `length`. It is not read.
    pub fn elide_resources_over(self, length: u64) -> Self {
        Self { elide_resources_over: Some(length), ..self }
    }

    /// Sets above how many elements dense numbers are one hex string: 100 by default, and never with `None`.
    pub fn hex_elements_over(self, count: Option<u64>) -> Self {
        Self { hex_elements_over: count, ..self }
    }
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self::new()
    }
}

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
        generic: options.generic || !options.assume_verified && mirlo_verify::verify(op).is_err(),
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

static DEFAULTS: PrintOptions = PrintOptions::new();
static EXACT: PrintOptions = PrintOptions { is_exact: true, ..PrintOptions::new() };

/// Prints types and attributes one at a time, each as a whole text that needs no aliases.
///
/// The text is for storing, and so is more exact than [`print()`]'s: `a + (b + c)` keeps its parentheses, and floats
/// wider than `f64` are in hex. The limit on size holds for all that one printer prints together.
pub struct ItemPrinter<'a> {
    ir: &'a Ir,
    sizes: Sizes<'a>,
}

impl<'a> ItemPrinter<'a> {
    /// A printer for the types and attributes of `ir`.
    pub fn new(ir: &'a Ir) -> Self {
        Self { ir, sizes: Sizes::new(ir, &EXACT) }
    }

    /// Appends the text of `item` to `out`. Its distinct attributes are numbered from zero.
    ///
    /// # Errors
    /// If the text would pass its [limit](limits::write_expansion).
    pub fn print(&mut self, item: Item, out: &mut Vec<u8>) -> Result<(), PrintError> {
        self.print_sharing(item, &[], out)
    }

    /// As [`print`](Self::print), but these distinct attributes get numbers that an `ItemParser` takes for shared.
    pub fn print_sharing(&mut self, item: Item, shared: &[(Attr, u64)], out: &mut Vec<u8>) -> Result<(), PrintError> {
        self.sizes.count(item, false);
        self.sizes.check()?;
        let mut printer = Printer::new(self.ir, &EXACT, None, Target::Memory);
        printer.distinct_numbers.extend(shared.iter().copied());
        append(printer, item, out, usize::MAX);
        Ok(())
    }
}

/// Appends the text of `item` to `out`. It stops early once `out` is longer than `cap`.
fn append(mut printer: Printer<'_>, item: Item, out: &mut Vec<u8>, cap: usize) {
    (printer.out, printer.cap) = (std::mem::take(out), cap);
    printer.item(item);
    *out = printer.out;
}

/// Appends the text of `item` to a dialect's `text`, with holes for what is embedded. Fails if that grows past `cap`.
pub(crate) fn substitute(
    ir: &Ir,
    item: Item,
    text: &mut Vec<u8>,
    embedded: &mut Vec<Embedded>,
    cap: usize,
) -> Option<()> {
    append(Printer::new(ir, &DEFAULTS, None, Target::Template(embedded)), item, text, cap);
    (text.len() + embedded.len() <= cap).then_some(())
}

pub(crate) fn display(ir: &Ir, item: Item, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    const LONGEST: usize = 1000;
    let mut text = Vec::new();
    append(Printer::new(ir, &DEFAULTS, None, Target::Memory), item, &mut text, LONGEST);
    if text.len() > LONGEST {
        text.truncate(LONGEST);
        text.extend(b"...");
    }
    fmt::Display::fmt(&Escaped(&text), f)
}
