//! Parsing a long run of ops, such as a module's functions, on several threads.
//!
//! Where an op starts is guessed from how a line starts, and another thread parses a piece from there into an IR of its
//! own. The piece is taken only if this parser arrives at just that byte between two ops, and nothing in it depends on
//! the text before it. So the result is always that of one thread, and a piece with a fault is simply parsed again.

use std::iter::successors;
use std::ops::Range;

use mirlo_core::{Block, Ir, limits};

use super::file::Aliases;
use super::locations::Locations;
use super::tokens::Cursor;
use super::{Backing, Mark, ParseOptions, Parser, Result};
use crate::lexical::{is_bare, run, suffix_length};

/// How many bytes a piece has at least.
const PIECE: usize = 1 << 20;

/// Each piece starts from a copy of what the text before the first has interned. To pay for that it is at least as long
/// as that text, and to bound its memory there must be room for so many.
const FEWEST_PIECES: usize = 10;

/// How deeply types and attributes nest in a piece. The rest is left to the caller's thread, whose stack may be larger.
const PIECE_NESTING: usize = 64;

/// How many modules may be wrapped around the ops that are shared.
const WRAPPERS: usize = 4;

pub(super) enum Sharing {
    /// No run of ops was long enough so far, and so many more ops are looked at without a pause.
    Untried(usize),
    /// Ops from this offset on may be.
    From(usize),
    /// There is one try, which bounds the work that is in vain.
    Over,
}

impl Default for Sharing {
    fn default() -> Self {
        Self::Untried(WRAPPERS)
    }
}

/// What all pieces start from.
struct Stock<'a> {
    ir: Ir,
    aliases: Aliases<'a>,
    source: &'a [u8],
    options: &'a ParseOptions,
    default_dialect: Option<&'a str>,
    scopes: usize,
}

struct Piece {
    ir: Ir,
    end: Cursor,
    spent: u64,
    deepest: usize,
    /// Where each alias was first mentioned, and what waits for one to be defined.
    mentions: Vec<Mark>,
    locations: Locations,
}

impl<'a> Parser<'a> {
    /// Takes ops of `block` for as long as threads can share them, which may be not at all.
    #[inline]
    pub(super) fn shared_ops(&mut self, block: Block) -> Result<()> {
        let is_due = match self.sharing {
            Sharing::Untried(_) => true,
            Sharing::From(offset) => offset <= self.cursor.offset,
            Sharing::Over => false,
        };
        if is_due && self.values.is_empty() && self.rest().len() > 2 * PIECE && self.is_at_op() {
            self.share(block)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn share(&mut self, block: Block) -> Result<()> {
        let sharing = std::mem::replace(&mut self.sharing, Sharing::Over);
        // Aliases can make much more of a text than its length.
        let made = limits::read_expansion(self.source.len() as u64).saturating_sub(self.budget);
        let stocked = self.cursor.offset.saturating_add(made.try_into().unwrap_or(usize::MAX));
        let is_late = stocked > PIECE.max(self.source.len() / FEWEST_PIECES);
        if !self.options.parallel || self.spill.is_some() || is_late {
            return Ok(());
        }
        let size = stocked.max(PIECE);
        let Some(head) = self.line_head().filter(|head| self.next_start(head, self.cursor.offset, size).is_some())
        else {
            // The first op of a block may be a module with all the others inside. After any other there is a pause, or
            // searching would be quadratic.
            self.sharing = match sharing {
                Sharing::Untried(left @ 1..) if self.at(block).first_op().is_none() => Sharing::Untried(left - 1),
                _ => Sharing::From(self.cursor.offset + size),
            };
            return Ok(());
        };
        self.file_name();
        let stock = Stock {
            ir: self.ir.scratch(),
            aliases: self.aliases.clone(),
            source: self.source,
            options: self.options,
            default_dialect: self.ops.default_dialect,
            scopes: self.regions.open_count(),
        };
        while self.is_at_op() && self.values.is_empty() {
            let starts = successors(Some(self.cursor.offset), |&start| self.next_start(&head, start, size));
            let starts: Vec<usize> = starts.skip(1).take(rayon::current_num_threads()).collect();
            if starts.len() < 2 {
                self.ops_up_to(self.cursor.offset + size, block)?;
            } else if !self.round(&stock, &starts, block)? {
                break;
            }
        }
        Ok(())
    }

    /// A line end, and this line up to the end of the name of the op that comes next. Its siblings start alike.
    fn line_head(&self) -> Option<Vec<u8>> {
        const LONGEST: usize = 100;
        let name = run(self.rest(), |byte| byte == b'"' || is_bare(byte));
        let head = &self.source[self.cursor.line_start..self.cursor.offset + name];
        (name > 0 && head.len() <= LONGEST).then(|| [b"\n", head].concat())
    }

    /// Where an op seems to start, at least `size` bytes after `start` and not much more.
    fn next_start(&self, head: &[u8], start: usize, size: usize) -> Option<usize> {
        let window = self.source.get(start + size..)?;
        let found = memchr::memmem::find(&window[..window.len().min(2 * size)], head)?;
        Some(start + size + found + run(head, |byte| byte.is_ascii_whitespace()))
    }

    /// Parses up to the first of `starts` while other threads go on from there, and tells whether all went well.
    fn round(&mut self, stock: &Stock<'a>, starts: &[usize], block: Block) -> Result<bool> {
        let mut pieces: Vec<Option<Piece>> = starts[1..].iter().map(|_| None).collect();
        let (from, budget) = (self.cursor, self.budget / starts.len() as u64);
        rayon::in_place_scope(|scope| {
            for (piece, bounds) in pieces.iter_mut().zip(starts.windows(2)) {
                scope.spawn(move |_| *piece = stock.piece(from, bounds[0]..bounds[1], budget));
            }
            self.ops_up_to(starts[0], block)
        })?;
        for (piece, &start) in pieces.into_iter().zip(starts) {
            let fits =
                |piece: &Piece| self.cursor.offset == start && self.values.is_empty() && piece.spent <= self.budget;
            let Some(piece) = piece.filter(fits) else { return Ok(false) };
            self.graft(stock, piece, block)?;
        }
        Ok(true)
    }

    fn ops_up_to(&mut self, offset: usize, block: Block) -> Result<()> {
        while self.cursor.offset < offset && self.is_at_op() {
            self.op(block)?;
        }
        Ok(())
    }

    fn is_at_op(&self) -> bool {
        !matches!(self.rest(), [] | [b'^' | b'}' | b'#' | b'!' | b'{', ..])
    }

    fn graft(&mut self, stock: &Stock<'_>, piece: Piece, block: Block) -> Result<()> {
        let graft = self.mark().blame(self.ir.graft(&stock.ir, piece.ir, block))?;
        let mention = |mark: Mark| {
            let name = &self.source[mark.0 + 1..];
            self.aliases.mention(&name[..suffix_length(name)], mark)
        };
        let aliases: Vec<_> = piece.mentions.into_iter().map(mention).collect();
        let Locations { ops, arguments, .. } = piece.locations;
        self.locations.ops.extend(ops.into_iter().map(|(op, alias)| (graft.op(op), aliases[alias.index()])));
        let arguments = arguments.into_iter().map(|(value, alias)| (graft.value(value), aliases[alias.index()]));
        self.locations.arguments.extend(arguments);
        self.regions.deepest = self.regions.deepest.max(piece.deepest);
        (self.cursor, self.budget) = (piece.end, self.budget - piece.spent);
        Ok(())
    }
}

impl Stock<'_> {
    /// The ops that start in `range`, if they are right and stand alone. Lines are counted on `from` an earlier place.
    fn piece(&self, from: Cursor, range: Range<usize>, budget: u64) -> Option<Piece> {
        let (mut ir, registry) = (self.ir.scratch(), self.ir.registry());
        let mut parser = Parser::new(&mut ir, registry, self.source, Backing::default(), self.options, budget);
        (parser.cursor, parser.sharing) = (from, Sharing::Over);
        (parser.aliases, parser.ops.default_dialect) = (Aliases::within(&self.aliases), self.default_dialect);
        parser.depth = limits::NESTING - PIECE_NESTING;
        parser.advance_to(range.start);
        (0..self.scopes).for_each(|_| parser.open_scope());

        let body = parser.root().body()?.id();
        parser.ops_up_to(range.end, body).ok()?;
        let reaches_out = !parser.values.is_empty() || parser.close_scope().is_err() || !parser.distinct.is_empty();
        // Its limits are lower than those of the whole text.
        if reaches_out || parser.has_met_limit || parser.ir.resources().len() != self.ir.resources().len() {
            return None;
        }
        let (mentions, locations) = (parser.aliases.mentions().collect(), std::mem::take(&mut parser.locations));
        let (end, spent, deepest) = (parser.cursor, budget - parser.budget, parser.regions.deepest);
        Some(Piece { ir, end, spent, deepest, mentions, locations })
    }
}
