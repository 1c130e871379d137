//! Encodings in bytecode.

use super::Kind;

/// One encoding of a type or an attribute: a number, and then an enum's case or some parameters.
#[derive(Clone, Debug)]
pub struct Code {
    pub kind: Kind,
    pub mnemonic: String,
    pub number: u64,
    /// The positions of the parameters that it stores. It serves only where the others say nothing.
    pub fields: Vec<(usize, Form)>,
}

/// How a parameter is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As its rule suggests.
    Plain,
    /// After a byte that tells whether it is there.
    Flagged,
    /// A flag that is a varint, not a byte.
    Varint,
    /// As a reference to its attribute, whatever that is.
    Whole,
}
