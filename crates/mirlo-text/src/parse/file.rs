//! The top level of a file: ops, alias definitions and the resource section.

use mirlo_core::{Attr, Escaped, Op, Type, limits};
use rustc_hash::FxHashMap;

use super::{Mark, Parser, Result};

/// An attribute alias that was mentioned, and may not be defined yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct AliasId(u32);

impl AliasId {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct Aliases<'a> {
    /// Those of the text before, if this is a piece of a file.
    outer: Option<&'a Self>,
    types: FxHashMap<&'a [u8], Type>,
    ids: FxHashMap<&'a [u8], AliasId>,
    /// Where each was first mentioned, and its value.
    attrs: Vec<(Mark, Option<Attr>)>,
}

impl<'a> Aliases<'a> {
    #[cfg(feature = "parallel")]
    pub(super) fn within(outer: &'a Self) -> Self {
        Self { outer: Some(outer), ..Self::default() }
    }

    /// Where each attribute alias was first mentioned, in the order of their ids.
    #[cfg(feature = "parallel")]
    pub(super) fn mentions(&self) -> impl Iterator<Item = Mark> {
        self.attrs.iter().map(|&(mark, _)| mark)
    }

    pub(super) fn ty(&self, name: &[u8]) -> Option<Type> {
        self.outer.unwrap_or(self).types.get(name).copied()
    }

    #[inline]
    pub(super) fn attr(&self, name: &[u8]) -> Option<Attr> {
        let defined = self.outer.unwrap_or(self);
        defined.get(*defined.ids.get(name)?).1
    }

    #[inline]
    pub(super) fn get(&self, alias: AliasId) -> (Mark, Option<Attr>) {
        self.attrs[alias.index()]
    }

    #[inline]
    pub(super) fn mention(&mut self, name: &'a [u8], mark: Mark) -> AliasId {
        *self.ids.entry(name).or_insert_with(|| {
            self.attrs.push((mark, self.outer.and_then(|outer| outer.attr(name))));
            AliasId(self.attrs.len() as u32 - 1)
        })
    }
}

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Result<()> {
        let module = self.root().id();
        let body = self.root().body().expect("a new IR is a module with a body").id();
        let start = self.mark();
        self.open_scope();
        loop {
            #[cfg(feature = "parallel")]
            self.shared_ops(body)?;
            match self.rest() {
                [] => break,
                [b'#' | b'!', ..] => self.alias_definition()?,
                [b'{', b'-', b'#', ..] => self.resources()?,
                _ => self.op(body)?,
            }
        }
        self.close_scope()?;
        self.require_all_values_defined()?;
        self.resolve_locations()?;

        let only = self.at(body).first_op().filter(|op| op.next().is_none());
        match only.filter(|op| !self.options.implicit_module || op.name() == "builtin.module").map(Op::from) {
            Some(only) => {
                self.ir.set_root(only);
                start.blame(self.ir.erase_op(module))
            }
            None if !self.options.implicit_module => Err(start.error("expected exactly one op at the top level")),
            None if self.regions.deepest >= limits::REGION_NESTING => {
                Err(self.too_deep("regions", limits::REGION_NESTING))
            }
            None => {
                let file = self.file_name();
                let location = match (self.options.first_line, self.options.first_column) {
                    (1, 1) => self.ir.file_location(file, 0, 0),
                    (line, column) => self.ir.file_location(file, line, column),
                };
                self.ir.set_location(module, location);
                Ok(())
            }
        }
    }

    fn alias_definition(&mut self) -> Result<()> {
        let (mark, sigil) = (self.mark(), self.peek());
        let name = self.suffix(sigil, "an alias")?;
        if name.contains(&b'.') {
            return Err(mark.error("an alias cannot have a '.' in its name: that is for dialects"));
        }
        self.expect("=")?;
        let is_new = if sigil == b'#' {
            let (attr, alias) = (self.attr()?, self.aliases.mention(name, mark));
            self.aliases.attrs[alias.index()].1.replace(attr).is_none()
        } else {
            let ty = self.ty()?;
            self.aliases.types.insert(name, ty).is_none()
        };
        if is_new {
            Ok(())
        } else {
            Err(mark.error(format_args!("the alias '{}{}' is defined twice", char::from(sigil), Escaped(name))))
        }
    }
}
