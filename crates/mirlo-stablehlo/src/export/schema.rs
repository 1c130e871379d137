//! The tables of a `jax.export` file, as of August 2026, as far as it takes to tell numbers from offsets.

use self::Field::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Table {
    Exported,
    Tree,
    Value,
    Sharding,
    NamedSharding,
    Mesh,
    Device,
    Partitioning,
    Partition,
    Effect,
    DisabledCheck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// A number of this many bytes. All other fields are offsets.
    Scalar(usize),
    /// A vector of those.
    Scalars(usize),
    Strings,
    One(Table),
    Many(Table),
    Artifact,
}

const STRING: Field = Scalars(1);

/// The positions of some fields of [`Table::Exported`].
pub(super) const FUNCTION_NAME: usize = 1;
pub(super) const PLATFORMS: usize = 9;
pub(super) const ARTIFACT: usize = 13;
pub(super) const CALLING_CONVENTION: usize = 14;
pub(super) const GRADIENT: usize = 17;
pub(super) const JAX_VERSION: usize = 26;

impl Table {
    /// The fields, in the order of their slots.
    #[rustfmt::skip]
    pub(super) fn fields(self) -> &'static [Field] {
        use Table::*;
        match self {
            Exported => &[
                // The version of the schema, the function's name, what it takes and gives.
                Scalar(2), STRING, One(Tree), Many(Value), One(Tree), Many(Value),
                // Devices, the shardings of both sides, platforms, ordered and other effects, disabled checks.
                Scalar(2), Many(Sharding), Many(Sharding), Strings, Many(Effect), Many(Effect), Many(DisabledCheck),
                // The module, its calling convention, the arguments that it kept, whether it has global constants.
                Artifact, Scalar(2), Scalars(2), Scalar(1),
                // The gradient, devices again, three pools, four lists of indices into those, the version of JAX.
                One(Exported), Scalar(4), Many(Value), Many(Mesh), Many(NamedSharding),
                Scalars(4), Scalars(4), Scalars(4), Scalars(4), STRING,
            ],
            Tree => &[Scalar(1), Many(Tree), Strings, STRING, Scalars(1)],
            Value => &[Scalar(1), Strings, Scalar(1), Scalar(1)],
            Sharding => &[Scalar(1), Scalars(1), One(NamedSharding)],
            NamedSharding => &[One(Mesh), One(Partitioning), STRING, Scalar(4)],
            Mesh => &[Scalars(4), Strings, Scalars(1), One(Device)],
            Device => &[STRING, Scalar(4), STRING],
            Partitioning => &[Many(Partition), Strings, Strings],
            Partition => &[Strings],
            Effect => &[STRING],
            DisabledCheck => &[Scalar(1), STRING],
        }
    }
}
