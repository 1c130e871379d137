//! What is known about one kind of op.

use std::sync::LazyLock;

use super::{Extensions, Property};

/// A fact that holds for every op of some name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trait {
    /// It ends a block.
    Terminator,
    /// Its regions use no value from outside it.
    IsolatedFromAbove,
    /// A region of one block needs no terminator.
    NoTerminator,
    /// Each region has at most one block.
    SingleBlock,
    /// Its regions take no arguments.
    NoRegionArguments,
    /// In a region of one block, a value may be used before it is defined.
    GraphRegions,
    /// The symbols directly inside it have different names, and references inside it are looked up among them.
    SymbolTable,
    /// It can be referred to by its `sym_name`.
    Symbol,
    /// The order of its operands does not matter.
    Commutative,
    /// Its result is the value of one of its attributes.
    ConstantLike,
    /// It leaves its region and hands its operands to the parent.
    ReturnLike,
    /// On vectors and tensors it works on each element alone.
    Elementwise,
    /// It neither reads, writes, allocates nor frees.
    NoMemoryEffect,
    /// Besides its own, it has the effects of the ops inside it.
    RecursiveMemoryEffects,
    /// It ends, and has no undefined behaviour, whatever its operands.
    AlwaysSpeculatable,
    /// The values that are defined directly in its regions may be symbols of affine maps.
    AffineScope,
    /// What is allocated on the stack in its regions is freed when control leaves them.
    AllocationScope,
    /// Its last operands become the arguments of its successors, in order. If it has the property
    /// `case_operand_segments`, that holds how many go to each of the last successors.
    Branch,
    /// It does nothing but call the symbol that its property `callee` names, with its operands and for its results.
    Call,
    /// The blocks of its regions matter even where no branch leads to them, so generic passes erase none.
    FixedBlocks,
}

impl Trait {
    /// Every trait.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::Terminator, Self::IsolatedFromAbove, Self::NoTerminator, Self::SingleBlock, Self::NoRegionArguments,
        Self::GraphRegions, Self::SymbolTable, Self::Symbol, Self::Commutative, Self::ConstantLike, Self::ReturnLike,
        Self::Elementwise, Self::NoMemoryEffect, Self::RecursiveMemoryEffects, Self::AlwaysSpeculatable,
        Self::AffineScope, Self::AllocationScope, Self::Branch, Self::Call, Self::FixedBlocks,
    ];

    /// The trait whose variant has this name.
    pub fn named(name: &str) -> Option<Self> {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| Trait::ALL.iter().map(|it| format!("{it:?}")).collect());
        NAMES.iter().position(|known| known == name).map(|position| Self::ALL[position])
    }
}

/// The properties, traits and hooks of an op.
#[derive(Clone, Debug, Default)]
pub struct OpDefinition {
    properties: Vec<Property>,
    amends_properties: bool,
    traits: u64,
    extensions: Extensions,
}

impl OpDefinition {
    /// A definition without hooks. The properties are in the order that bytecode stores them.
    pub fn new(properties: impl IntoIterator<Item = Property>, traits: impl IntoIterator<Item = Trait>) -> Self {
        let traits = traits.into_iter().fold(0, |set, member| set | 1 << member as u32);
        let properties: Vec<_> = properties.into_iter().collect();
        let amends_properties = properties.iter().any(Property::is_amended);
        Self { properties, amends_properties, traits, extensions: Extensions::default() }
    }

    /// Whether any property has a default or an upgrade.
    #[inline]
    pub(crate) fn amends_properties(&self) -> bool {
        self.amends_properties
    }

    /// The properties, in the order that bytecode stores them.
    #[inline]
    pub fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// One property.
    pub fn property(&self, name: impl AsRef<[u8]>) -> Option<&Property> {
        self.properties.iter().find(|property| property.name().as_bytes() == name.as_ref())
    }

    /// Whether the op has a trait.
    #[inline]
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 != 0
    }

    /// The op's hooks.
    #[inline]
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// The op's hooks, for changing.
    pub fn extensions_mut(&mut self) -> &mut Extensions {
        &mut self.extensions
    }
}
