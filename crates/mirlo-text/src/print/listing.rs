//! The text of one op at a time, for people to read in a diff or a picture. It cannot be parsed.

use mirlo_core::{Block, BlockRef, Item, Op, OpRef, RegionRef, Value};

use super::item::DEFAULTS;
use super::names::Names;
use super::printer::{Plan, Target};
use super::survey::Survey;
use super::{PrintOptions, Printer, RegionStyle};

/// Prints the ops under one root in any order, each without the ops inside it, and so without recursion.
///
/// Values have the names that they have in the whole text. There are no aliases, and large data is left out.
pub struct Listing<'a> {
    options: PrintOptions,
    plan: Plan<'a>,
    room: usize,
}

/// The text of an op, cut where the ops inside it would stand.
#[derive(Default)]
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
pub struct Outline {
    /// All up to the brace that opens the first block.
    pub head: Vec<u8>,
    /// What comes before the ops of each block that the syntax shows, such as `} else {` or a label.
    pub labels: Vec<(Block, Vec<u8>)>,
    /// All from the brace that closes the last block.
    pub tail: Vec<u8>,
}

/// What a printer notes as it meets the regions of the op that it lists.
#[derive(Default)]
pub(super) struct Cuts {
    /// The op whose blocks are labelled. Any other region is `{...}`.
    opened: Option<Op>,
    outline: Outline,
    implicit_terminators: Vec<Op>,
}

impl<'a> Listing<'a> {
    /// Dense data with more elements is `dense<...>`, unless it is a splat.
    pub const MOST_ELEMENTS: u64 = 32;
    /// A string of more bytes is cut.
    pub const LONGEST_STRING: usize = 200;
    /// The bytes after which a piece of text is cut by default. Without aliases, a shared attribute can be endless.
    pub const ROOM: usize = 16 << 10;

    /// A listing of `root`, in generic syntax if that does not verify.
    pub fn new(root: OpRef<'a>, options: &PrintOptions) -> Self {
        let generic = options.generic || !options.assume_verified && !options.verifies(root);
        let options = PrintOptions { generic, is_exact: true, ..options.clone() };
        let options = options.elide_elements_over(Self::MOST_ELEMENTS);
        let plan = Plan { names: Names::of(root, &options), survey: Survey::new(root.ir(), &DEFAULTS) };
        Self { options, plan, room: Self::ROOM }
    }

    /// Cuts each piece of text after `room` bytes, and some more for each value in it.
    pub fn with_room(self, room: usize) -> Self {
        Self { room, ..self }
    }

    /// Gives each value and block the name that its counterpart has in `other`. One that has none gets `old` before
    /// its own name. All must be listed.
    pub fn take_names(
        &mut self,
        other: &Listing<'_>,
        values: impl Iterator<Item = (Value, Option<Value>)>,
        blocks: impl Iterator<Item = (Block, Option<Block>)>,
    ) {
        self.plan.names.take_from(&other.plan.names, values, blocks);
    }

    /// An op, with `{...}` for each region.
    pub fn line(&self, op: OpRef<'_>) -> Vec<u8> {
        self.cut(op, &self.options, None, self.room_for(op)).outline.head
    }

    /// The same in generic syntax, which leaves nothing to be implied.
    pub fn generic_line(&self, op: OpRef<'_>) -> Vec<u8> {
        self.cut(op, &self.options.clone().generic(true), None, self.room_for(op)).outline.head
    }

    /// An op, with the labels of its blocks.
    pub fn outline(&self, op: OpRef<'_>) -> Outline {
        self.opened(op, self.room_for(op)).outline
    }

    /// The blocks that the [outline](Self::outline) of an op shows, and the terminators in those that it leaves out.
    pub fn shown_blocks(&self, op: OpRef<'_>) -> (Vec<Block>, Vec<Op>) {
        let cuts = self.opened(op, 0);
        (cuts.outline.labels.into_iter().map(|(block, _)| block).collect(), cuts.implicit_terminators)
    }

    /// `^bb1(%0: i32):`
    pub fn label(&self, block: BlockRef<'_>) -> Vec<u8> {
        self.text(self.room(block.arguments().len()), |printer| _ = printer.bare_label(block))
    }

    /// `%0`
    pub fn value(&self, value: Value) -> Vec<u8> {
        self.text(self.room(0), |printer| _ = printer.value(value))
    }

    /// A type or an attribute, cut after `longest` bytes.
    pub fn item(&self, item: Item, longest: usize) -> Vec<u8> {
        self.text(longest, |printer| printer.item(item))
    }

    fn text(&self, cap: usize, print: impl FnOnce(&mut Printer<'_>)) -> Vec<u8> {
        let mut printer = self.printer(&self.options, None, cap);
        print(&mut printer);
        printer.take_piece()
    }

    /// Custom syntax may have the regions in another order than the op has. Then it is not used.
    fn opened(&self, op: OpRef<'_>, cap: usize) -> Cuts {
        let cuts = self.cut(op, &self.options, Some(op.id()), cap);
        let regions = cuts.outline.labels.iter().map(|&(block, _)| op.ir().at(block).region().map(RegionRef::number));
        if regions.is_sorted() { cuts } else { self.cut(op, &self.options.clone().generic(true), Some(op.id()), cap) }
    }

    fn cut(&self, op: OpRef<'_>, options: &PrintOptions, opened: Option<Op>, cap: usize) -> Cuts {
        let mut printer = self.printer(options, opened, cap);
        let op = printer.ir.at(op.id());
        if printer.are_results_regrouped(op) {
            printer.values(op.results()).text(" = ");
        } else {
            printer.result_names(op);
        }
        printer.inline_op(op);
        if options.debug_info {
            printer.trailing_location(op.location().id());
        }
        let rest = printer.take_piece();
        let Target::Listing(mut cuts) = printer.target else { unreachable!("a printer keeps its target") };
        *if cuts.outline.labels.is_empty() { &mut cuts.outline.head } else { &mut cuts.outline.tail } = rest;
        *cuts
    }

    fn printer<'p>(&'p self, options: &'p PrintOptions, opened: Option<Op>, cap: usize) -> Printer<'p> {
        let target = Target::Listing(Box::new(Cuts { opened, ..Cuts::default() }));
        let mut printer = Printer::new(self.plan.survey.ir, options, Some(&self.plan), target);
        printer.cap = cap;
        printer
    }

    /// How long a piece of text with this many values may get.
    fn room(&self, values: usize) -> usize {
        self.room + 512 * values
    }

    fn room_for(&self, op: OpRef<'_>) -> usize {
        let arguments: usize = op.regions().filter_map(RegionRef::entry).map(|entry| entry.arguments().len()).sum();
        self.room(op.operands().len() + op.results().len() + arguments)
    }
}

impl Printer<'_> {
    pub(super) fn is_listing(&self) -> bool {
        matches!(self.target, Target::Listing(_))
    }

    /// What printing a region comes to in a listing.
    #[inline(never)]
    pub(super) fn listed_region(&mut self, region: RegionRef<'_>, style: RegionStyle) -> &mut Self {
        if region.is_empty() || region.parent().map(Op::from) != self.cuts().opened {
            return self.text(if region.is_empty() { "{}" } else { "{...}" });
        }
        self.text("{\n");
        if self.cuts().outline.labels.is_empty() {
            self.cuts().outline.head = self.take_piece();
        }
        for block in region.blocks() {
            if style.labels(block) {
                self.bare_label(block);
            }
            let label = self.take_piece();
            self.cuts().implicit_terminators.extend(style.hidden_terminator(block).map(Op::from));
            self.cuts().outline.labels.push((block.id(), label));
        }
        self.text("}")
    }

    fn bare_label(&mut self, block: BlockRef<'_>) -> &mut Self {
        self.name_and_arguments(block).text(":")
    }

    fn cuts(&mut self) -> &mut Cuts {
        let Target::Listing(cuts) = &mut self.target else { unreachable!("only a listing is cut") };
        cuts
    }

    /// Empties the buffer. Past the cap, types and attributes are missing from the text, so that part goes.
    fn take_piece(&mut self) -> Vec<u8> {
        if self.is_full() {
            self.out.truncate(self.cap);
            self.text("...");
        }
        self.cache = Default::default();
        std::mem::take(&mut self.out)
    }
}
