//! How a dialect gives its ops, types and attributes a syntax of their own.
//!
//! ```
//! use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Registry};
//! use mirlo_core::{OpRef, Type};
//! use mirlo_text::syntax::{OpHook, OpState, OpSyntax, Parser, Printer};
//! use mirlo_text::{ParseError, ParseOptions, PrintOptions};
//!
//! /// `%0 = toy.input : i32`
//! struct Input;
//!
//! impl OpSyntax for Input {
//!     fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError> {
//!         parser.expect(":")?;
//!         op.results.push(parser.ty()?);
//!         Ok(())
//!     }
//!
//!     fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
//!         printer.text(" : ").ty(op.result(0).ty());
//!     }
//! }
//!
//! let mut input = OpDefinition::default();
//! input.extensions_mut().insert(OpHook::new(Input));
//! let mut toy = Dialect::new("toy", Knowledge::Defined);
//! toy.add_op("input", input);
//! let mut registry = Registry::new();
//! registry.add(toy);
//!
//! let ir = mirlo_text::parse(registry.into(), "%x = toy.input : i32", &ParseOptions::new())?;
//! assert_eq!(mirlo_text::to_text(ir.root(), &PrintOptions::new())?, b"module {\n  %0 = toy.input : i32\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use mirlo_core::registry::OpDefinition;
use mirlo_core::{Attr, AttrRef, Ir, Item, Name, OpRef, Registry, Type, TypeRef};
use mirlo_define::internal::{OpSchema, Schema};

use crate::ParseError;
pub use crate::format::{Fields, ItemState, MixedList, Targets};
pub use crate::parse::{AffineOperands, Argument, Mark, OpState, Operand, Parser};
pub use crate::print::{Namer, Printer, RegionStyle};

/// The custom syntax of an op: all that stands between its name and its location.
pub trait OpSyntax: Send + Sync + 'static {
    /// Reads the op's parts into `op`.
    ///
    /// # Errors
    /// If the text is not of this syntax.
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result<(), ParseError>;

    /// Prints an op that has been verified. It may be called more than once for one printing.
    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>);

    /// Whether the op has only generic syntax after all, and this hook is for its names.
    fn is_generic(&self) -> bool {
        false
    }

    /// Whether this syntax can say all of `op`, which has been verified. If not, it is printed in generic syntax.
    fn fits(&self, op: OpRef<'_>) -> bool {
        let _ = op;
        true
    }

    /// Suggests names for the op's results.
    fn name_results(&self, namer: &mut Namer<'_>, op: OpRef<'_>) {
        let _ = (namer, op);
    }

    /// Suggests names for the arguments of the blocks in one of the op's regions.
    fn name_arguments(&self, namer: &mut Namer<'_>, region: mirlo_core::RegionRef<'_>) {
        let _ = (namer, region);
    }

    /// The dialect whose ops go without its prefix directly inside this op.
    fn default_dialect(&self) -> &str {
        ""
    }
}

/// An [`OpSyntax`], as it goes into [`OpDefinition::extensions_mut`].
pub struct OpHook(Box<dyn OpSyntax>);

impl OpHook {
    /// Wraps `syntax`.
    pub fn new(syntax: impl OpSyntax) -> Self {
        Self(Box::new(syntax))
    }
}

/// The syntax hook of an op, if it has one.
#[inline]
pub(crate) fn of_op<'a>(name: &[u8], definition: &'a OpDefinition) -> Option<&'a dyn OpSyntax> {
    let extensions = definition.extensions();
    let declared = || extensions.get::<OpSchema>().map(|schema| schema as &dyn OpSyntax);
    extensions.get::<OpHook>().map(|hook| &*hook.0).or_else(|| crate::builtin::syntax(name)).or_else(declared)
}

/// The syntax of a dialect's types and attributes: all that follows `!dialect.` or `#dialect.`, from the mnemonic on.
///
/// What it parses must have [`Parameters`](mirlo_core::Payload::Parameters), and only such is given to it to print.
pub trait DialectSyntax: Send + Sync + 'static {
    /// Reads a type. After `Ok(None)` it is kept as text instead.
    ///
    /// # Errors
    /// If the text is not of this syntax.
    fn parse_type(&self, parser: &mut Parser<'_>) -> Result<Option<Type>, ParseError>;

    /// Reads an attribute, which has the type `ty` if a colon or the context gives one. After `Ok(None)` it is kept
    /// as text instead.
    ///
    /// # Errors
    /// If the text is not of this syntax.
    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Option<Attr>, ParseError>;

    /// Prints a type.
    fn print_type(&self, printer: &mut Printer<'_>, ty: TypeRef<'_>);

    /// Prints an attribute, without its type.
    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>);

    /// The name of an alias that `item` is printed under. It gets a number if several have that name.
    fn alias<'a>(&'a self, ir: &'a Ir, item: Item) -> Option<&'a str> {
        let _ = (ir, item);
        None
    }

    /// Whether the text of `item` spells out this parameter of it, which then earns no alias. The elements of an
    /// array still do.
    fn inlines(&self, ir: &Ir, item: Item, parameter: Attr) -> bool {
        let _ = (ir, item, parameter);
        false
    }
}

/// A [`DialectSyntax`], as it goes into [`Dialect::extensions_mut`](mirlo_core::registry::Dialect::extensions_mut).
pub struct DialectHook(Box<dyn DialectSyntax>);

impl DialectHook {
    /// Wraps `syntax`.
    pub fn new(syntax: impl DialectSyntax) -> Self {
        Self(Box::new(syntax))
    }
}

pub(crate) fn of_dialect<'a>(registry: &'a Registry, name: &[u8]) -> Option<&'a dyn DialectSyntax> {
    let extensions = registry.dialect(name)?.extensions();
    let declared = || extensions.get::<Schema>().map(|schema| schema as &dyn DialectSyntax);
    extensions.get::<DialectHook>().map(|hook| &*hook.0).or_else(declared)
}

pub(crate) fn of_dialect_in(ir: &Ir, name: Name) -> Option<&dyn DialectSyntax> {
    of_dialect(ir.registry(), &ir.at(name))
}
