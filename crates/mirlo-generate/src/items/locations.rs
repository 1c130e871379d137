//! Locations.

use mirlo_core::{FileRange, Location, LocationKind};

use crate::generator::{Generator, Maker};

const LOCATIONS: &[(usize, Maker<Location>)] = &[
    (8, |_| Some(Location::UNKNOWN)),
    (4, |g| g.file_location()),
    (1, |g| {
        let (name, child) = (g.string(), g.location());
        g.ir.intern_location(LocationKind::Name { name, child }).ok()
    }),
    (1, |g| {
        let (callee, caller) = (g.location(), g.location());
        g.ir.intern_location(LocationKind::CallSite { callee, caller }).ok()
    }),
    (1, |g| {
        let (members, metadata) = (&g.several(3, Generator::location), g.rarely(3, |g| Some(g.attr())));
        g.ir.intern_location(LocationKind::Fused { members, metadata }).ok()
    }),
];

impl Generator<'_, '_> {
    pub(crate) fn location(&mut self) -> Location {
        self.one_of(LOCATIONS).unwrap_or(Location::UNKNOWN)
    }

    fn file_location(&mut self) -> Option<Location> {
        // Upstream reads an empty name as `-`.
        let file = if self.options.beyond_upstream { self.string() } else { self.word() };
        let mut range = FileRange::point(file, self.dice.number() as u32, self.dice.byte().into());
        if self.dice.one_in(3) {
            range.end_line = range.line.saturating_add(self.dice.of([0, 1]));
            range.end_column = self.dice.number() as u32;
        }
        self.ir.intern_location(LocationKind::File(range)).ok()
    }
}
