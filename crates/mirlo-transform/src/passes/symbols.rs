//! Which ops refer to which symbols.

use std::rc::Rc;

use mirlo_core::registry::Trait;
use mirlo_core::{Attr, AttrKind, Ir, Item, Name, OpRef, Payload, RegionRef, SymbolTables, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Failure;
use crate::effects::is_unused;

/// A symbol table, and whether all references to its symbols are in sight.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) op: OpRef<'a>,
    is_hidden: bool,
    /// Whether there is undecoded bytecode, which may refer to any symbol.
    keeps_all: bool,
}

impl<'a> Table<'a> {
    /// The table that a pass runs on.
    pub(super) fn outermost(op: OpRef<'a>) -> Result<Self, Failure> {
        if !op.has_trait(Trait::SymbolTable) {
            return Err(Failure::of(op, "is not known to be a symbol table, which this pass needs"));
        }
        let keeps_all = op.ancestors().last().unwrap_or(op).find_undecoded().is_some();
        Ok(Self { op, is_hidden: op.block().is_none(), keeps_all }.inner(op))
    }

    pub(super) fn inner(self, op: OpRef<'a>) -> Self {
        Self { op, is_hidden: self.is_hidden || !is_symbol(op) || op.visibility() == Visibility::Private, ..self }
    }

    pub(super) fn members(self) -> impl Iterator<Item = OpRef<'a>> {
        self.op.regions().flat_map(RegionRef::ops)
    }

    /// Whether a member is a symbol that may go once nothing refers to it.
    pub(super) fn can_discard(self, member: OpRef<'_>) -> bool {
        let is_closed = || match member.visibility() {
            Visibility::Private => true,
            Visibility::Nested => self.is_hidden,
            _ => false,
        };
        !self.keeps_all && is_symbol(member) && is_closed() && is_unused(member)
    }
}

fn is_symbol(op: OpRef<'_>) -> bool {
    op.has_trait(Trait::Symbol) && op.symbol_name().is_some()
}

/// `member` and the ops inside it whose references are looked up in the same table. An inner table is the last of those.
pub(super) fn in_same_table(member: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    let mut walk = member.walk();
    std::iter::from_fn(move || {
        walk.next().inspect(|op| _ = op.has_trait(Trait::SymbolTable).then(|| walk.skip_children()))
    })
}

/// The names in `@outer::@inner`.
type Path = Vec<Name>;

/// Finds the references in attributes, looking through each attribute once.
#[derive(Default)]
#[expect(missing_debug_implementations, reason = "internal")]
pub struct References {
    pub(super) tables: SymbolTables,
    paths: FxHashMap<Item, Rc<[Path]>>,
    /// What is known to hold none.
    barren: FxHashSet<Item>,
}

impl References {
    /// The references at any depth of a type or an attribute.
    pub fn paths(&mut self, ir: &Ir, item: Item) -> Rc<[Path]> {
        let paths = self.paths.entry(item).or_insert_with(|| {
            let mut search = Search { ir, barren: &mut self.barren, seen: FxHashSet::default(), paths: Vec::new() };
            search.visit(item);
            search.paths.into()
        });
        paths.clone()
    }

    /// Calls `found` with each symbol that the attributes of `user` name in `table`, and before it with those around it.
    pub(super) fn of<'a>(&mut self, user: OpRef<'a>, table: OpRef<'a>, mut found: impl FnMut(OpRef<'a>)) {
        for attr in
            user.properties().map(Attr::from).into_iter().chain(user.discardable_attributes().id().unless_empty())
        {
            for path in self.paths(user.ir(), attr.into()).iter() {
                path.iter()
                    .try_fold(table, |table, &name| self.tables.find(table, name).inspect(|&symbol| found(symbol)));
            }
        }
    }
}

struct Search<'a> {
    ir: &'a Ir,
    barren: &'a mut FxHashSet<Item>,
    seen: FxHashSet<Item>,
    paths: Vec<Path>,
}

impl Search<'_> {
    /// Tells whether `item` holds a reference.
    fn visit(&mut self, item: Item) -> bool {
        if self.barren.contains(&item) || !self.seen.insert(item) {
            return !self.barren.contains(&item);
        }
        let (ir, before) = (self.ir, self.paths.len());
        if let Item::Attr(attr) = item
            && let AttrKind::SymbolRef { root, nested } = ir.at(attr).kind()
        {
            self.paths.push([&[root], nested].concat());
        } else if let Some((_, Payload::Text { text, .. })) = ir.payload(item) {
            self.scan(text);
        }
        let mut holds = self.paths.len() > before;
        ir.for_each_child(item, |child| holds |= self.visit(child));
        if !holds {
            self.barren.insert(item);
        }
        holds
    }

    /// Whatever looks like a reference in the text of an unknown dialect may be one.
    fn scan(&mut self, mut text: &[u8]) {
        while let Some(at) = text.iter().position(|&byte| byte == b'@') {
            let continues = text[..at] == *b"::";
            let (name, length) = name_at(&text[at + 1..]);
            text = &text[at + 1 + length..];
            let Some(name) = self.ir.find_name(name) else { continue };
            match self.paths.last_mut().filter(|_| continues) {
                Some(path) => path.push(name),
                None => self.paths.push(vec![name]),
            }
        }
    }
}

/// The bare or quoted name that `text` starts with, and how many bytes spell it.
fn name_at(text: &[u8]) -> (Vec<u8>, usize) {
    let Some(mut rest) = text.strip_prefix(b"\"") else {
        let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte)).count();
        return (text[..length].to_vec(), length);
    };
    let (mut name, digit) = (Vec::new(), |byte: u8| char::from(byte).to_digit(16));
    loop {
        let (byte, length) = match *rest {
            [] => return (name, text.len()),
            [b'"', ..] => return (name, text.len() - rest.len() + 1),
            [b'\\', high, low, ..] if let Some((high, low)) = digit(high).zip(digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        name.push(byte);
        rest = &rest[length..];
    }
}
