//! The text of a program's entries.
//!
//! Custom syntax does not give each entry a line of its own. The arguments of a function's block stand in the
//! function's line, a generic op has its attributes at its end, and the body of a `linalg.matmul` is implied. So each
//! entry has an *owner*: the op whose text speaks for it.

use mirlo_core::{Block, Escaped, Op, SideTable};
use mirlo_text::PrintOptions;
use mirlo_text::internal::Listing;
use rustc_hash::FxHashMap;

use super::judge::Judge;
use super::program::{Link, Part, Program};
use super::{NEW, OLD};

pub(super) struct Text<'a> {
    program: &'a Program<'a>,
    listing: Listing<'a>,
    places: Vec<Place>,
    /// The outlines of the ops with regions that were asked for, by part.
    pieces: FxHashMap<Part, Vec<u8>>,
}

#[derive(Clone, Copy)]
struct Place {
    owner: u32,
    depth: u8,
    is_implied: bool,
}

impl<'a> Text<'a> {
    /// Both sides use the names of the new one, so that two lines differ only where their ops do.
    pub(super) fn of_both(judge: &Judge<'a>, changes: usize) -> [Self; 2] {
        // Any number of ops may share a huge attribute, so the more have changed, the less of each is printed.
        let room = ((16 << 20) / changes.max(1)).clamp(2 << 10, Listing::ROOM);
        let [mut old, new] = judge.programs.each_ref().map(|program| Self::new(program, judge.options.locations, room));
        let (olds, news) = (&judge.programs[OLD], &judge.programs[NEW]);
        let values =
            olds.positions().flat_map(|entry| (0..olds.value_count(entry)).map(move |index| Link { entry, index }));
        let values = values.map(|link| (olds.value(link), judge.wiring.counterpart(link).map(|it| news.value(it))));
        let blocks = olds.positions().filter_map(|entry| {
            let counterpart = || news.block(judge.wiring.counterpart(Link { entry, index: Link::ITSELF })?.entry);
            Some((olds.block(entry)?, counterpart()))
        });
        old.listing.take_names(&new.listing, values, blocks);
        [old, new]
    }

    fn new(program: &'a Program<'a>, locations: bool, room: usize) -> Self {
        /// Beyond this, a line would be mostly indentation.
        const DEEPEST: u8 = 40;
        let module = program.module;
        let options = PrintOptions::new().debug_info(locations).assume_verified(module.is_verified);
        let listing = Listing::new(module.root(), &options).with_room(room);
        let (mut is_shown, mut is_left_out) = <(SideTable<Block, bool>, SideTable<Op, bool>)>::default();
        let mut places = Vec::<Place>::with_capacity(program.entries.len());
        for (position, entry) in (0..).zip(&program.entries) {
            let outer = places.get(entry.parent as usize).copied();
            let own =
                Place { owner: position, depth: outer.map_or(0, |it| DEEPEST.min(it.depth + 1)), is_implied: false };
            let is_implied =
                |op: Op| is_left_out[op] || module.at(op).block().is_some_and(|block| !is_shown[block.id()]);
            let place = match (entry.part, outer) {
                (Part::Op(op), Some(outer)) if is_implied(op) => Place { owner: outer.owner, is_implied: true, ..own },
                (Part::Block(block), Some(outer)) => Place { is_implied: !is_shown[block], ..outer },
                (Part::End(_), Some(outer)) => outer,
                _ => own,
            };
            if entry.end.is_some() && !place.is_implied {
                let (blocks, terminators) = listing.shown_blocks(program.op(position));
                blocks.into_iter().for_each(|block| is_shown[block] = true);
                terminators.into_iter().for_each(|op| is_left_out[op] = true);
            }
            places.push(place);
        }
        Self { program, listing, places, pieces: FxHashMap::default() }
    }

    pub(super) fn owner(&self, position: u32) -> usize {
        self.places[position as usize].owner as usize
    }

    fn is_implied(&self, position: u32) -> bool {
        self.places[position as usize].is_implied
    }

    /// The lines that an entry has in the module's text, which may be none.
    pub(super) fn lines(&mut self, position: u32) -> Vec<String> {
        let (entry, op) = (self.program.at(position), self.program.op(position));
        if self.is_implied(position) {
            return Vec::new();
        } else if op.regions().len() == 0 {
            return self.indented(position, &self.listing.line(op));
        }
        if !self.pieces.contains_key(&entry.part) {
            let outline = self.listing.outline(op);
            self.pieces.extend([(Part::Op(op.id()), outline.head), (Part::End(op.id()), outline.tail)]);
            self.pieces.extend(outline.labels.into_iter().map(|(block, label)| (Part::Block(block), label)));
        }
        self.indented(position, self.pieces.get(&entry.part).map_or(&[], Vec::as_slice))
    }

    /// Lines that say all about an entry, whether or not the module's text has them.
    pub(super) fn generic_lines(&self, position: u32) -> Vec<String> {
        let text = match self.program.at(position).part {
            Part::Op(_) => self.listing.generic_line(self.program.op(position)),
            Part::Block(block) => self.listing.label(self.program.module.at(block)),
            Part::End(_) => b"}".into(),
        };
        self.indented(position, &text)
    }

    /// An entry's lines without their indentation, which is no difference.
    pub(super) fn bare(lines: &[String]) -> impl Iterator<Item = &str> {
        lines.iter().map(|line| line.trim_start())
    }

    fn indented(&self, position: u32, text: &[u8]) -> Vec<String> {
        let indent = 2 * usize::from(self.places[position as usize].depth);
        let lines = text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        lines.map(|line| format!("{:indent$}{}", "", Escaped(line))).collect()
    }
}
