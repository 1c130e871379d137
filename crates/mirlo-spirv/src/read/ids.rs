//! What each id stands for.

use mirlo_core::{Attr, Block, Op, Type, Value};
use rustc_hash::FxHashMap;

use crate::Binary;
use crate::error::{Result, ensure, fault};

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    /// Its instruction has not been read yet.
    Pending,
    Type(Type),
    /// A constant without a name or a decoration. The attribute of a composite may not tell its type.
    Constant(Attr, Type),
    /// A string without those, and whether anything uses it.
    String(Attr, bool),
    /// A reference to an op of the module, and whether that may be used yet.
    Symbol(Attr, bool),
    Value(Value),
    /// A value that is used before it is defined.
    Placeholder(Value),
    /// An op of the type void, which gets a result only if it is used.
    Void(Op),
    Block(Block),
}

pub(super) struct Slot {
    /// Where it is defined.
    pub(super) offset: u32,
    pub(super) meaning: Meaning,
    /// For something global, the value that stands for it in the function that starts at this offset.
    pub(super) local: Option<(u32, Value)>,
}

/// The ids that are defined. Memory grows with their number, and not with their size.
pub(super) struct Ids {
    slots: Vec<Slot>,
    /// For an id, one more than its position among the slots.
    dense: Vec<u32>,
    /// The same for ids from this on, which only a module with many gaps has.
    sparse: (u32, FxHashMap<u32, u32>),
}

impl Ids {
    pub(super) fn new(binary: &Binary<'_>) -> Self {
        Self { slots: Vec::new(), dense: Vec::new(), sparse: (binary.words().len() as u32, FxHashMap::default()) }
    }

    pub(super) fn define(&mut self, id: u32, offset: usize) -> Result {
        ensure!(id != 0, "defines the id 0, which there cannot be");
        let place = if id < self.sparse.0 {
            self.dense.resize(self.dense.len().max(id as usize + 1), 0);
            &mut self.dense[id as usize]
        } else {
            self.sparse.1.entry(id).or_default()
        };
        ensure!(
            *place == 0,
            "defines %{id}, which is defined twice: first at offset {}",
            self.slots[*place as usize - 1].offset
        );
        self.slots.push(Slot { offset: offset as u32, meaning: Meaning::Pending, local: None });
        *place = self.slots.len() as u32;
        Ok(())
    }

    #[inline]
    pub(super) fn get(&mut self, id: u32) -> Result<&mut Slot> {
        let place =
            self.dense.get(id as usize).or_else(|| self.sparse.1.get(&id)).and_then(|place| place.checked_sub(1));
        place.map(|place| &mut self.slots[place as usize]).ok_or_else(|| fault!("uses %{id}, which is undefined"))
    }

    #[inline]
    pub(super) fn set(&mut self, id: u32, meaning: Meaning) -> Result {
        self.get(id).map(|slot| slot.meaning = meaning)
    }
}
