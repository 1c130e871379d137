//! What the Khronos grammar says of each instruction. The reader, the writer, the verifier and the syntax all walk it.

mod enums;
pub(crate) mod opcode;
mod role;
mod table;

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

pub(crate) use self::enums::{Case, EnumKind};
pub(crate) use self::role::{Role, Section};
pub(crate) use self::table::generator;

/// One kind of instruction, of the core or of an extended set.
#[derive(Debug)]
pub(crate) struct Definition {
    /// The name of its op, without `spirv.`.
    pub(crate) name: &'static str,
    /// Its opcode, or its number in its set.
    pub(crate) number: u16,
    pub(crate) set: Option<Set>,
    pub(crate) results: Results,
    pub(crate) operands: Vec<Operand>,
    pub(crate) role: Role,
    /// Its position among [`all`].
    pub(crate) index: usize,
    specified_name: OnceLock<String>,
}

/// What comes between an opcode and the operands. The number of each is that of its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Results {
    None = 0,
    Untyped = 1,
    Typed = 2,
}

/// A place in an instruction, or after a case of an enum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub(crate) kind: Kind,
    pub(crate) count: Count,
    /// The property that holds it. An id without one is an operand of the op.
    pub(crate) property: Option<&'static str>,
    /// The property that holds what its value brings along.
    pub(crate) parameters: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Id,
    /// The id of a block that is no successor.
    Label,
    Integer,
    Float,
    String,
    /// An opcode, which brings that instruction's operands.
    Opcode,
    Enum(EnumKind),
    /// The id of an integer that is a value of the enum.
    EnumId(EnumKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    One,
    Optional,
    Any,
}

impl Count {
    /// Whether an operand that stood `seen` times stands once more, given whether anything is left.
    #[inline]
    pub(crate) fn goes_on(self, seen: usize, is_any_left: bool) -> bool {
        match self {
            Self::One => seen == 0,
            Self::Optional => seen == 0 && is_any_left,
            Self::Any => is_any_left,
        }
    }
}

impl Kind {
    pub(crate) fn is_id(self) -> bool {
        matches!(self, Self::Id | Self::EnumId(_))
    }
}

/// An extended instruction set, by the name that imports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set(pub(crate) &'static str);

impl Set {
    /// The set that a name imports. The versions of one without semantics count as the same.
    pub(crate) fn imported_by(name: &[u8]) -> Option<Self> {
        let unversioned = |name: &[u8]| match name.iter().rposition(|byte| !byte.is_ascii_digit()) {
            Some(last) if Self::is_non_semantic(name) => last + 1,
            _ => name.len(),
        };
        let is_it = |set: &Self| set.0.as_bytes()[..unversioned(set.0.as_bytes())] == name[..unversioned(name)];
        TABLE.sets.iter().copied().find(is_it)
    }

    /// Whether the instructions of the set with this name change no meaning. All their operands are then ids.
    pub(crate) fn is_non_semantic(name: &[u8]) -> bool {
        name.starts_with(b"NonSemantic.")
    }

    /// Whether its instructions describe the source for a debugger.
    pub(crate) fn is_debug_info(self) -> bool {
        self.0.contains("DebugInfo")
    }

    pub(crate) fn instruction(self, number: u32) -> Option<&'static Definition> {
        Some(&TABLE.definitions[*TABLE.extended.get(&(self, number))?])
    }
}

impl Definition {
    /// Its name in the specification: `OpFooKHR` for `KHR.Foo`, but `GL.Sqrt` for one of a set.
    pub(crate) fn specified_name(&self) -> &str {
        self.specified_name.get_or_init(|| match self.name.split_once('.') {
            _ if self.set.is_some() => self.name.to_owned(),
            Some((vendor, name)) => format!("Op{name}{vendor}"),
            None => format!("Op{}", self.name),
        })
    }

    /// The opcode that it is written with.
    #[inline]
    pub(crate) fn opcode(&self) -> u16 {
        if self.set.is_some() { opcode::EXT_INST } else { self.number }
    }

    /// The names of the properties that hold its operands.
    pub(crate) fn properties(&self) -> impl Iterator<Item = &'static str> {
        self.operands.iter().flat_map(|operand| operand.property.into_iter().chain(operand.parameters))
    }
}

struct Table {
    definitions: Vec<Definition>,
    /// For each opcode, a position among the definitions, or one past them.
    core: Vec<u16>,
    sets: Vec<Set>,
    extended: FxHashMap<(Set, u32), usize>,
}

static TABLE: LazyLock<Table> = LazyLock::new(table::instructions);

/// Every instruction, of the core and of all sets.
pub(crate) fn all() -> &'static [Definition] {
    &TABLE.definitions
}

/// The instruction with an opcode.
#[inline]
pub(crate) fn core(opcode: u16) -> Option<&'static Definition> {
    TABLE.definitions.get(usize::from(*TABLE.core.get(usize::from(opcode))?))
}

/// The instruction with one of the opcodes that [`opcode`] names.
pub(crate) fn known(opcode: u16) -> &'static Definition {
    core(opcode).expect("the table has every opcode that the code names")
}

/// The instruction that `OpSpecConstantOp` performs, if it is one that has a value.
pub(crate) fn computed(opcode: u32) -> Option<&'static Definition> {
    core(opcode.try_into().ok()?).filter(|known| known.role == Role::Local && known.results == Results::Typed)
}

/// The same, by the name of its op.
pub(crate) fn computed_named(name: &[u8]) -> Option<&'static Definition> {
    computed(all().iter().find(|known| known.name.as_bytes() == name && known.set.is_none())?.number.into())
}
