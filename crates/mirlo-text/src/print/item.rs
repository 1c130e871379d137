//! Printing one type or attribute by itself.

use std::fmt;

use mirlo_core::{Attr, Embedded, Escaped, Ir, Item};

use super::printer::Target;
use super::sizes::Sizes;
use super::{PrintError, PrintOptions, Printer};

pub(super) static DEFAULTS: PrintOptions = PrintOptions::new();
static EXACT: PrintOptions = PrintOptions { is_exact: true, ..PrintOptions::new() };

/// Prints types and attributes one at a time, each as a whole text that needs no aliases.
///
/// The text is for storing, and so is more exact than [`print`](super::print())'s: `a + (b + c)` keeps its parentheses, and floats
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
    /// If the text would pass its [limit](mirlo_core::limits::write_expansion).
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
