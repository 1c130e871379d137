//! Locations, and the `loc(...)` after an op or an argument, whose alias may be defined later.

use mirlo_core::{FileRange, Location, LocationKind, Name, Op, Value};
use smallvec::SmallVec;

use super::file::AliasId;
use super::tokens::Cursor;
use super::{Mark, Parser, Result};

/// The location of an op or an argument, as far as it is known where that stands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trailing {
    Known(Location),
    Deferred(AliasId),
}

impl Trailing {
    pub(super) fn for_now(self) -> Location {
        if let Self::Known(location) = self { location } else { Location::UNKNOWN }
    }
}

#[derive(Default)]
pub(super) struct Locations {
    file: Option<Name>,
    pub(super) ops: Vec<(Op, AliasId)>,
    pub(super) arguments: Vec<(Value, AliasId)>,
}

impl Locations {
    #[inline]
    pub(super) fn defer_op(&mut self, op: Op, location: Trailing) {
        if let Trailing::Deferred(alias) = location {
            self.ops.push((op, alias));
        }
    }

    pub(super) fn defer_argument(&mut self, argument: Value, location: Trailing) {
        if let Trailing::Deferred(alias) = location {
            self.arguments.push((argument, alias));
        }
    }
}

impl Parser<'_> {
    /// Takes what stands inside `loc(...)`.
    pub(super) fn location(&mut self) -> Result<Location> {
        self.nested(|parser| match parser.peek() {
            b'#' => parser.aliased_location(),
            b'"' => parser.named_location(),
            _ if parser.eat("unknown") => Ok(Location::UNKNOWN),
            _ if parser.is_at("callsite") => parser.call_site(),
            _ if parser.is_at("fused") => parser.fused_location(),
            _ => Err(parser.expected("a location")),
        })
    }

    /// Takes `loc(...)` if it comes next. Otherwise the location is the place where `start` stood.
    #[inline]
    pub(super) fn trailing_location(&mut self, start: Cursor) -> Result<Trailing> {
        if self.eat("loc") {
            let written = self.bracketed("(", ")", Self::written_location)?;
            if !self.options.ignore_locations {
                return Ok(written);
            }
        }
        Ok(Trailing::Known(self.location_of(start)))
    }

    /// Gives a location to the arguments and the ops directly in the regions of `op`.
    pub(super) fn locate_inside(&mut self, op: Op, location: Trailing) {
        let blocks = self.at(op).regions().flat_map(|region| region.blocks());
        let arguments: SmallVec<[Value; 4]> =
            blocks.clone().flat_map(|block| block.arguments()).map(Into::into).collect();
        let ops: SmallVec<[Op; 4]> = blocks.flat_map(|block| block.ops()).map(Into::into).collect();
        for argument in arguments {
            self.ir.set_argument_location(argument, location.for_now());
            self.locations.defer_argument(argument, location);
        }
        for inner in ops {
            self.ir.set_location(inner, location.for_now());
            self.locations.defer_op(inner, location);
        }
    }

    #[inline]
    pub(super) fn location_of(&mut self, at: Cursor) -> Location {
        let column = self.options.column(at.line, at.offset - at.line_start);
        let file = self.file_name();
        self.ir.file_location(file, at.line, column)
    }

    #[inline]
    pub(super) fn file_name(&mut self) -> Name {
        *self.locations.file.get_or_insert_with(|| self.ir.name(&self.options.file_name))
    }

    /// Gives each op and argument that waited for an alias its location.
    pub(super) fn resolve_locations(&mut self) -> Result<()> {
        let Locations { ops, arguments, .. } = std::mem::take(&mut self.locations);
        for (op, alias) in ops {
            let location = self.deferred_location(alias)?;
            self.ir.set_location(op, location);
        }
        for (argument, alias) in arguments {
            let location = self.deferred_location(alias)?;
            self.ir.set_argument_location(argument, location);
        }
        Ok(())
    }

    #[inline]
    fn written_location(&mut self) -> Result<Trailing> {
        if self.peek() != b'#' {
            return self.location().map(Trailing::Known);
        }
        let (mark, name) = (self.mark(), self.peek_suffix()?);
        self.advance(1 + name.len());
        let alias = self.aliases.mention(name, mark);
        match self.aliases.get(alias) {
            (_, Some(attr)) => self.as_location(mark, attr).map(Trailing::Known),
            (_, None) => Ok(Trailing::Deferred(alias)),
        }
    }

    #[inline]
    fn deferred_location(&self, alias: AliasId) -> Result<Location> {
        let (mark, attr) = self.aliases.get(alias);
        self.as_location(mark, attr.ok_or_else(|| mark.error("this location alias is never defined"))?)
    }

    fn aliased_location(&mut self) -> Result<Location> {
        let (mark, attr) = (self.mark(), self.dialect_attr(None)?);
        self.as_location(mark, attr)
    }

    #[inline]
    fn as_location(&self, mark: Mark, attr: mirlo_core::Attr) -> Result<Location> {
        let location = self.at(attr).as_location().map(Location::from);
        location.ok_or_else(|| mark.error(format_args!("expected a location, found {}", self.at(attr))))
    }

    fn named_location(&mut self) -> Result<Location> {
        let (mark, name) = (self.mark(), self.keyword_or_string()?);
        let kind = match self.peek() {
            b':' => LocationKind::File(self.file_range(name)?),
            b'(' => LocationKind::Name { name, child: self.bracketed("(", ")", Self::location)? },
            _ => LocationKind::Name { name, child: Location::UNKNOWN },
        };
        mark.blame(self.ir.intern_location(kind))
    }

    fn file_range(&mut self, file: Name) -> Result<FileRange> {
        self.expect(":")?;
        let line = self.integer()?;
        if !self.eat(":") {
            return Ok(FileRange::point(file, line, 0));
        }
        let start = FileRange::point(file, line, self.integer()?);
        if !self.eat("to") {
            return Ok(start);
        }
        let end_line = if self.is_at(":") { line } else { self.integer()? };
        self.expect(":")?;
        Ok(FileRange { end_line, end_column: self.integer()?, ..start })
    }

    fn call_site(&mut self) -> Result<Location> {
        let mark = self.mark();
        self.expect("callsite")?;
        let callee = self.bracketed("(", "at", Self::location)?;
        let caller = self.location()?;
        self.expect(")")?;
        mark.blame(self.ir.intern_location(LocationKind::CallSite { callee, caller }))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let (mark, mut members) = (self.mark(), SmallVec::<[Location; 4]>::new());
        self.expect("fused")?;
        let metadata = self.is_at("<").then(|| self.bracketed("<", ">", Self::attr)).transpose()?;
        self.list("[", "]", |parser| parser.location().map(|member| members.push(member)))?;
        mark.blame(self.ir.intern_location(LocationKind::Fused { members: &members, metadata }))
    }
}
