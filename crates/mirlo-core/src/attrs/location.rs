//! Locations: where an op came from.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::handle::handle;
use crate::{Attr, AttrKind, Error, Ir, Name, limits};

/// An attribute that is known to be a location. Read it through a [`LocationRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(pub(crate) Attr);

impl Location {
    /// `loc(unknown)`, which is good in every [`Ir`].
    pub const UNKNOWN: Self = Self(Attr::UNKNOWN_LOCATION);
}

impl From<Location> for Attr {
    #[inline]
    fn from(location: Location) -> Self {
        location.0
    }
}

/// A stretch of a source file. Lines and columns count from 1, and 0 means that one is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "MLIR's formats fix its parts")]
pub struct FileRange {
    /// The file's name.
    pub file: Name,
    /// The first line.
    pub line: u32,
    /// The column in the first line.
    pub column: u32,
    /// The last line.
    pub end_line: u32,
    /// The column in the last line.
    pub end_column: u32,
}

impl FileRange {
    /// A range that ends where it starts.
    #[inline]
    pub fn point(file: Name, line: u32, column: u32) -> Self {
        Self { file, line, column, end_line: line, end_column: column }
    }
}

/// What a location is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationKind<'a> {
    /// `unknown`
    Unknown,
    /// `"a.py":1:2`, `"a.py":1:2 to 3:4`
    File(FileRange),
    /// `"name"`, `"name"("a.py":1:2)`
    Name {
        /// The name.
        name: Name,
        /// What it names, often [`Location::UNKNOWN`].
        child: Location,
    },
    /// `callsite("f" at "g")`
    CallSite {
        /// The place inside the function that was called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<"why">["a", "b"]`
    ///
    /// Interning drops unknown and repeated members, and flattens members that are fused with equal metadata. If
    /// there is no metadata and at most one member is left, the result is not fused.
    Fused {
        /// The locations that were merged.
        members: &'a [Location],
        /// What merged them, or anything else.
        metadata: Option<Attr>,
    },
}

/// A [`Location`] with a borrow of its IR.
#[derive(Clone, Copy)]
pub struct LocationRef<'a> {
    ir: &'a Ir,
    id: Location,
}

handle!(Location => LocationRef, index |location| location.0.0.index());

impl<'a> LocationRef<'a> {
    /// What the location is.
    #[inline]
    pub fn kind(self) -> LocationKind<'a> {
        let AttrKind::Location(kind) = self.ir.at(self.id.0).kind() else {
            panic!("this location belongs to another `Ir`")
        };
        kind
    }

    /// The first place in a file that the location mentions, a callee's before its caller's.
    pub fn file_range(self) -> Option<FileRange> {
        let (mut pending, mut seen) = (vec![self.id], FxHashSet::default());
        while let Some(location) = pending.pop() {
            match self.ir.at(location).kind() {
                LocationKind::File(range) => return Some(range),
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { members, .. } => pending.extend(members.iter().rev()),
            }
        }
        None
    }
}

/// # Locations
impl Ir {
    /// Interns a location.
    ///
    /// # Errors
    /// If it nests deeper than the [limit](limits::NESTING).
    #[inline]
    pub fn intern_location(&mut self, kind: LocationKind<'_>) -> Result<Location, Error> {
        match kind {
            LocationKind::Fused { members, metadata } => self.fuse(members, metadata),
            _ => self.interner.attr(AttrKind::Location(kind)).map(Location),
        }
    }

    /// The location of a point in a file.
    #[inline]
    pub fn file_location(&mut self, file: Name, line: u32, column: u32) -> Location {
        let kind = LocationKind::File(FileRange::point(file, line, column));
        self.intern_location(kind).expect("a file's location holds only a name, so it passes no limit")
    }

    fn fuse(&mut self, given: &[Location], metadata: Option<Attr>) -> Result<Location, Error> {
        let mut members = SmallVec::<[Location; 8]>::new();
        let mut seen = FxHashSet::default();
        for member in given.iter().filter(|&&member| member != Location::UNKNOWN) {
            let parts =
                match self.at(*member).kind() {
                    LocationKind::Fused { members, metadata: inner }
                        if inner == metadata && members.len() <= limits::FLATTENED_LOCATIONS =>
                    {
                        if seen.insert(*member) { members } else { &[] }
                    }
                    _ => std::slice::from_ref(member),
                };
            members.extend(parts.iter().copied().filter(|&part| part != Location::UNKNOWN && seen.insert(part)));
        }
        let members = match (&members[..], metadata) {
            ([], None) => return Ok(Location::UNKNOWN),
            (&[only], None) => return Ok(only),
            ([], Some(_)) => &[Location::UNKNOWN],
            (members, _) => members,
        };
        self.interner.attr(AttrKind::Location(LocationKind::Fused { members, metadata })).map(Location)
    }
}
