//! What a `jax.export` file says beside its modules, as text that is the same however the file stores it.

use std::fmt::{Display, Write};
use std::ops::Range;

use mirlo_bytecode::{ReadError, ReadErrorKind};
use mirlo_core::{Escaped, limits};

use super::flatbuffer::{Flatbuffer, Read, WORD, damaged};
use super::schema::{Field, GRADIENT, Table};

/// How a field of the root table is read.
#[derive(Clone, Copy)]
enum Source {
    Slot(usize),
    /// The first slot that is not zero.
    Either(usize, usize),
    /// Newer files hold `indices` into a `pool` in place of a `list`. Where they count from 1, 0 stands for none.
    Pooled {
        list: usize,
        indices: usize,
        pool: usize,
        first: usize,
    },
}

/// By the names that `jax.export.Exported` has for them. The versions of the schema and of JAX are left out.
const FIELDS: &[(&str, Source)] = &[
    ("fun_name", Source::Slot(1)),
    ("in_tree", Source::Slot(2)),
    ("in_avals", Source::Pooled { list: 3, indices: 22, pool: 19, first: 0 }),
    ("out_tree", Source::Slot(4)),
    ("out_avals", Source::Pooled { list: 5, indices: 23, pool: 19, first: 0 }),
    ("nr_devices", Source::Either(18, 6)),
    ("in_shardings", Source::Pooled { list: 7, indices: 24, pool: 21, first: 1 }),
    ("out_shardings", Source::Pooled { list: 8, indices: 25, pool: 21, first: 1 }),
    ("platforms", Source::Slot(9)),
    ("ordered_effects", Source::Slot(10)),
    ("unordered_effects", Source::Slot(11)),
    ("disabled_safety_checks", Source::Slot(12)),
    ("calling_convention_version", Source::Slot(14)),
    ("module_kept_var_idx", Source::Slot(15)),
    ("uses_global_constants", Source::Slot(16)),
];

const MESH_POOL: usize = 20;

#[rustfmt::skip]
const DTYPES: &[&str] = &[
    "bool", "i8", "i16", "i32", "i64", "ui8", "ui16", "ui32", "ui64", "f16", "f32", "f64", "c64", "c128", "bf16", "i4",
    "ui4", "f8_e4m3b11fnuz", "f8_e4m3fn", "f8_e4m3fnuz", "f8_e5m2", "f8_e5m2fnuz", "f0", "f8_e4m3", "f8_e3m4",
    "f8_e8m0fnu", "f4_e2m1fn", "key_fry", "key_rbg", "key_unsafe_rbg",
];

/// The fields of the function and of each of `gradients`.
pub(super) fn of(file: Flatbuffer<'_>, gradients: usize) -> Read<Vec<Vec<(&'static str, String)>>> {
    let room = limits::read_expansion(file.0.len() as u64);
    let mut speller = Speller { file, exported: file.follow(0)?, text: String::new(), room, depth: 0 };
    let spell = |_| {
        let fields = FIELDS.iter().map(|&(name, source)| Ok((name, speller.source(source)?))).collect();
        speller.exported = speller.child(speller.exported, GRADIENT)?.unwrap_or(speller.exported);
        fields
    };
    (0..=gradients).map(spell).collect()
}

struct Speller<'a> {
    file: Flatbuffer<'a>,
    /// The table of the function that is being spelled.
    exported: usize,
    text: String,
    /// How much more text there may be. Tables are shared, and text is not.
    room: u64,
    depth: usize,
}

impl Speller<'_> {
    fn source(&mut self, source: Source) -> Read<String> {
        let at = self.exported;
        match source {
            Source::Either(slot, _) if self.number(Table::Exported, at, slot)? != 0 => {
                self.slot(Table::Exported, at, slot)
            }
            Source::Pooled { indices, pool, first, .. } if !self.elements(at, indices, WORD)?.is_empty() => {
                self.list(self.elements(at, indices, WORD)?, WORD, |this, index| {
                    let Field::Many(table) = Table::Exported.fields()[pool] else { unreachable!("pools hold tables") };
                    match this.file.number(index, WORD)?.checked_sub(first) {
                        Some(number) => this.table(table, this.pooled(pool, number, index)?),
                        None => this.put("None"),
                    }
                })
            }
            Source::Slot(slot) | Source::Either(_, slot) | Source::Pooled { list: slot, .. } => {
                self.slot(Table::Exported, at, slot)
            }
        }?;
        Ok(std::mem::take(&mut self.text))
    }

    fn table(&mut self, table: Table, at: usize) -> Read<()> {
        match table {
            Table::Tree => self.tree(at),
            Table::Value => self.value(at),
            Table::Sharding => match (self.child(at, 2)?, self.child(at, 1)?) {
                (Some(named), _) => self.table(Table::NamedSharding, named),
                (None, Some(_)) => self.record(table, at, "HloSharding", 1, &["proto"]),
                (None, None) => self.put("None"),
            },
            Table::NamedSharding => {
                match self.elements(self.exported, MESH_POOL, WORD)?.is_empty() {
                    true => self.slot(table, at, 0)?,
                    false => self.table(Table::Mesh, self.pooled(MESH_POOL, self.number(table, at, 3)?, at)?)?,
                }
                self.record(table, at, ".sharding", 1, &["spec", "memory_kind"])
            }
            Table::Mesh => self.record(table, at, "Mesh", 0, &["axis_sizes", "axis_names", "axis_types", "device"]),
            Table::Device => self.record(table, at, "Device", 0, &["kind", "cores", "platform"]),
            Table::Partitioning => self.record(table, at, "P", 0, &["axes", "reduced", "unreduced"]),
            Table::DisabledCheck => self.record(table, at, "Check", 0, &["kind", "target"]),
            Table::Partition | Table::Effect => self.slot(table, at, 0),
            Table::Exported => unreachable!("a gradient is no field"),
        }
    }

    /// `tuple[*, dict["w"][*]]`
    fn tree(&mut self, at: usize) -> Read<()> {
        if self.depth == limits::NESTING / 4 {
            return Err(limit(format_args!("a tree nests deeper than the limit of {}", self.depth)).at(at));
        }
        let kind = self.number(Table::Tree, at, 0)?;
        self.case(&["*", "None", "tuple", "list", "dict", "custom"], kind)?;
        self.depth += 1;
        for slot in [3, 4, 2, 1] {
            if !self.elements(at, slot, 1)?.is_empty() {
                self.slot(Table::Tree, at, slot)?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// `f32[batch, 3]`
    fn value(&mut self, at: usize) -> Read<()> {
        let [kind, dtype, memory] = [0, 2, 3].map(|slot| self.number(Table::Value, at, slot));
        self.case(&["", "token "], kind?)?;
        self.case(DTYPES, dtype?)?;
        self.list(self.elements(at, 1, WORD)?, WORD, |this, size| this.put(Escaped(this.file.string(size)?)))?;
        // Files from before there were memory spaces mean the device.
        self.case(&["", "", " on the host", " anywhere"], memory?)
    }

    /// `Name(a=1, b=2)`, of the slots from `first` on, without those that are empty.
    fn record(&mut self, table: Table, at: usize, name: &str, first: usize, slots: &[&str]) -> Read<()> {
        self.put(format_args!("{name}("))?;
        let mut separator = "";
        for (slot, name) in (first..).zip(slots) {
            let is_there = match table.fields()[slot] {
                Field::Scalar(_) => true,
                Field::One(_) => self.child(at, slot)?.is_some(),
                _ => !self.elements(at, slot, 1)?.is_empty(),
            };
            if is_there {
                self.put(format_args!("{}{name}=", std::mem::replace(&mut separator, ", ")))?;
                self.slot(table, at, slot)?;
            }
        }
        self.put(")")
    }

    fn slot(&mut self, table: Table, at: usize, slot: usize) -> Read<()> {
        let file = self.file;
        match table.fields()[slot] {
            Field::Scalar(_) => self.put(self.number(table, at, slot)?),
            Field::Scalars(1) => self.quoted(&file.0[self.elements(at, slot, 1)?]),
            Field::Scalars(size) => {
                self.list(self.elements(at, slot, size)?, size, |this, it| this.put(file.number(it, size)?))
            }
            Field::Strings => self.list(self.elements(at, slot, WORD)?, WORD, |this, it| this.quoted(file.string(it)?)),
            Field::Many(each) => {
                self.list(self.elements(at, slot, WORD)?, WORD, |this, it| this.table(each, file.follow(it)?))
            }
            Field::One(inner) => match self.child(at, slot)? {
                Some(child) => self.table(inner, child),
                None => self.put("None"),
            },
            Field::Artifact => unreachable!("a module is no field"),
        }
    }

    fn list(&mut self, all: Range<usize>, size: usize, mut each: impl FnMut(&mut Self, usize) -> Read<()>) -> Read<()> {
        self.put("[")?;
        for (index, element) in all.step_by(size).enumerate() {
            self.put(if index > 0 { ", " } else { "" })?;
            each(self, element)?;
        }
        self.put("]")
    }

    fn case(&mut self, names: &[&str], number: usize) -> Read<()> {
        match names.get(number) {
            Some(name) => self.put(name),
            None => self.put(format_args!("<{number}>")),
        }
    }

    fn quoted(&mut self, bytes: &[u8]) -> Read<()> {
        self.put(format_args!("\"{}\"", bytes.escape_ascii()))
    }

    fn put(&mut self, text: impl Display) -> Read<()> {
        let before = self.text.len();
        write!(self.text, "{text}").expect("a string takes any text");
        let room = self.room.checked_sub((self.text.len() - before) as u64);
        self.room = room
            .ok_or_else(|| limit("the shared tables of the jax.export file expand past the limit").at(self.exported))?;
        Ok(())
    }

    /// The table that `number` names in a pool. `user` is where the number stands.
    fn pooled(&self, pool: usize, number: usize, user: usize) -> Read<usize> {
        let link = self.elements(self.exported, pool, WORD)?.step_by(WORD).nth(number);
        self.file.follow(link.ok_or_else(|| damaged(user, "an index leads out of its pool"))?)
    }

    fn number(&self, table: Table, at: usize, slot: usize) -> Read<usize> {
        let Field::Scalar(size) = table.fields()[slot] else { unreachable!("the slot holds a number") };
        self.file.field(at, slot)?.map_or(Ok(0), |position| self.file.number(position, size))
    }

    fn child(&self, at: usize, slot: usize) -> Read<Option<usize>> {
        self.file.field(at, slot)?.map(|link| self.file.follow(link)).transpose()
    }

    fn elements(&self, at: usize, slot: usize, size: usize) -> Read<Range<usize>> {
        self.child(at, slot)?.map_or(Ok(0..0), |vector| self.file.elements(vector, size))
    }
}

fn limit(message: impl Display) -> ReadError {
    ReadError::new(ReadErrorKind::Limit, message)
}
