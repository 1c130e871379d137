//! The parser: recursive descent over bytes, with no separate tokens.

mod affine;
mod attrs;
mod data;
mod dense;
mod dialect;
mod error;
mod file;
mod item;
mod kept;
mod locations;
mod numbers;
mod ops;
mod options;
#[cfg(feature = "parallel")]
mod parallel;
mod regions;
mod resources;
mod tokens;
mod types;
mod values;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use mirlo_core::{Attr, Blob, Ir, Registry, limits};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::affine::AffineOperands;
pub use self::data::Spill;
pub use self::error::{ParseError, ParseErrorKind};
pub use self::item::{ItemParser, parse_attr, parse_type};
pub use self::ops::OpState;
pub use self::options::ParseOptions;
pub use self::regions::Argument;
pub use self::tokens::Mark;
pub use self::values::Operand;

type Result<T, E = ParseError> = std::result::Result<T, E>;

/// Parses a file. The result is not verified.
///
/// # Errors
/// At the first fault in the text, or if it passes a [limit](limits).
pub fn parse(registry: Arc<Registry>, source: impl AsRef<[u8]>, options: &ParseOptions) -> Result<Ir> {
    file(registry, source.as_ref(), Backing::default(), options)
}

/// [Parses](parse) a file, and [releases](Blob::release) the text as it goes. So of a mapped file little is in memory at
/// once.
///
/// # Errors
/// As for [`parse`].
pub fn parse_blob(registry: Arc<Registry>, source: &Blob, options: &ParseOptions) -> Result<Ir> {
    file(registry, source, Backing { blob: Some(source), spill: None }, options).inspect(|_| source.release())
}

/// As [`parse_blob`], with the data of large constants and resources in `spill`.
pub fn parse_spilling(
    registry: Arc<Registry>,
    source: &Blob,
    options: &ParseOptions,
    spill: &mut (dyn Spill + 'static),
) -> Result<Ir> {
    file(registry, source, Backing { blob: Some(source), spill: Some(spill) }, options).inspect(|_| source.release())
}

/// What keeps a large file out of memory.
#[derive(Default)]
struct Backing<'a> {
    blob: Option<&'a Blob>,
    spill: Option<&'a mut (dyn Spill + 'static)>,
}

fn file(registry: Arc<Registry>, source: &[u8], backing: Backing<'_>, options: &ParseOptions) -> Result<Ir> {
    let (mut ir, budget) = (Ir::new(registry), limits::read_expansion(source.len() as u64));
    run(&mut ir, source, backing, options, budget, |parser| parser.file())?;
    Ok(ir)
}

fn run<T>(
    ir: &mut Ir,
    source: &[u8],
    backing: Backing<'_>,
    options: &ParseOptions,
    budget: u64,
    parse: impl FnOnce(&mut Parser<'_>) -> Result<T>,
) -> Result<T> {
    let registry = ir.registry().clone();
    let mut parser = Parser::new(ir, &registry, source, backing, options, budget);
    parser.advance(0);
    let parsed = parse(&mut parser).and_then(|parsed| match parser.rest() {
        [] => Ok(parsed),
        _ => Err(parser.unexpected("the end of the text")),
    });
    parsed.map_err(|error| error.placed_in(source, options))
}

/// The parser, as a [syntax hook](crate::syntax) sees it. It dereferences to the IR that it builds.
///
/// It always stands at the start of a token. A method that fails leaves it anywhere, so an error ends the parse.
pub struct Parser<'a> {
    ir: &'a mut Ir,
    registry: &'a Registry,
    options: &'a ParseOptions,
    source: &'a [u8],
    /// What holds the source, if it is to be released, and up to where it has been.
    blob: Option<&'a Blob>,
    released: usize,
    spill: Option<&'a mut (dyn Spill + 'static)>,
    cursor: tokens::Cursor,
    /// How many more bytes may be made beyond those of the source.
    budget: u64,
    /// How many types and attributes are open.
    depth: usize,
    /// Whether either of those has refused something. A hook may have taken that for a mismatch, and gone on.
    has_met_limit: bool,
    aliases: file::Aliases<'a>,
    distinct: FxHashMap<u64, Attr>,
    /// What is known from other texts, if this is one type or attribute among several.
    items: Option<ItemParser>,
    /// The attributes that proved too long to be copied into an unknown dialect's text.
    shared: FxHashSet<Attr>,
    dialects: dialect::Dialects<'a>,
    ops: ops::Ops<'a>,
    regions: regions::Regions<'a>,
    values: values::Values<'a>,
    locations: locations::Locations,
    #[cfg(feature = "parallel")]
    sharing: parallel::Sharing,
    pub(crate) spare_slots: Vec<crate::format::Slots>,
}

impl<'a> Parser<'a> {
    fn new(
        ir: &'a mut Ir,
        registry: &'a Registry,
        source: &'a [u8],
        Backing { blob, spill }: Backing<'a>,
        options: &'a ParseOptions,
        budget: u64,
    ) -> Self {
        Self {
            ir,
            registry,
            options,
            source,
            blob,
            released: 0,
            spill,
            cursor: tokens::Cursor::new(source, options.first_line),
            budget,
            has_met_limit: false,
            depth: 0,
            aliases: Default::default(),
            distinct: Default::default(),
            items: None,
            shared: Default::default(),
            dialects: Default::default(),
            ops: Default::default(),
            regions: Default::default(),
            values: Default::default(),
            locations: Default::default(),
            #[cfg(feature = "parallel")]
            sharing: Default::default(),
            spare_slots: Vec::new(),
        }
    }

    /// The IR's registry, without a borrow of the parser.
    pub(crate) fn shared_registry(&self) -> &'a Registry {
        self.registry
    }

    /// Releases all text before `offset` whenever that has moved by a few megabytes, which for a literal that is read
    /// again is backwards. It starts from the top, as a use of an old name brings its page back.
    #[inline]
    fn release_text(&mut self, offset: usize) {
        const STRIDE: usize = 2 << 20;
        if let Some(blob) = self.blob.filter(|_| offset.abs_diff(self.released) > STRIDE) {
            blob.slice(0..offset.max(self.released)).release();
            self.released = offset;
        }
    }

    /// Runs `parse` one level deeper, or refuses to at the [limit](limits::NESTING). A hook that recurses by itself, and
    /// not through [`attr`](Self::attr) or [`ty`](Self::ty), needs this.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            self.has_met_limit = true;
            return Err(self.too_deep("types and attributes", limits::NESTING));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    #[cold]
    fn too_deep(&self, what: &str, limit: usize) -> ParseError {
        self.mark().error(format_args!("{what} nest deeper than the limit of {limit}")).past_limit()
    }

    /// Accounts for `bytes` that are about to be made from the text at `mark`.
    fn spend(&mut self, bytes: u64, mark: Mark) -> Result<()> {
        self.budget = self.budget.checked_sub(bytes).ok_or_else(|| self.over_budget(mark))?;
        Ok(())
    }

    #[cold]
    fn over_budget(&mut self, mark: Mark) -> ParseError {
        self.has_met_limit = true;
        mark.error("this expands to more data than the limit for a text of this size").past_limit()
    }
}

impl Deref for Parser<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Parser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
