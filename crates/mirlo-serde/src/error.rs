//! Why a module was not serialized or deserialized.

use mirlo_verify::Place;

/// Why a module was not serialized or deserialized. It is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target is negative, or above the highest version.
    #[error("cannot serialize to version {target}: the versions are 0 to {highest}")]
    #[non_exhaustive]
    BadTarget {
        /// What was asked for.
        target: i64,
        /// The highest version.
        highest: u32,
    },
    /// The registry forbids unknown dialects, which is what the wire form consists of.
    #[error("cannot serialize: the registry forbids unknown dialects, and so the prefixed ops")]
    UnknownDialectsForbidden,
    /// The root has no version.
    #[error("the module is not serialized: it has no version attribute '{attribute}'")]
    #[non_exhaustive]
    MissingStamp {
        /// The name of the version attribute.
        attribute: String,
    },
    /// The version is not an integer, or is negative.
    #[error("the version '{attribute}' must be an integer of 0 or more, but it is {found}")]
    #[non_exhaustive]
    BadStamp {
        /// The name of the version attribute.
        attribute: String,
        /// Its value.
        found: String,
    },
    /// The version is above the highest.
    #[error("the module has version {version}, but the highest that is known is {highest}")]
    #[non_exhaustive]
    TooNew {
        /// Its version, or the largest `u64` if it is even larger.
        version: u64,
        /// The highest version.
        highest: u32,
    },
    /// An op of a serialized module lacks the prefix.
    #[error("'{op}' is in a serialized module, but lacks the prefix '{prefix}'")]
    #[non_exhaustive]
    MissingPrefix {
        /// The op's name.
        op: String,
        /// Where it is.
        place: Box<Place>,
        /// The prefix.
        prefix: String,
    },
    /// A property has the name of one of its op's other attributes, and the wire form has one dictionary for both.
    #[error("'{op}' cannot be serialized: it has both a property and an attribute called '{name}'")]
    #[non_exhaustive]
    NameClash {
        /// The op's name.
        op: String,
        /// Where it is.
        place: Box<Place>,
        /// The name that is used twice.
        name: String,
    },
    /// A rule refused an op.
    #[error("'{op}' cannot go from version {from} to {to}: {reason}")]
    #[non_exhaustive]
    Refused {
        /// The op's name, without the prefix.
        op: String,
        /// Where it is.
        place: Box<Place>,
        /// The version before the step that failed.
        from: u32,
        /// The version after it.
        to: u32,
        /// What the rule said.
        reason: String,
    },
}

impl Error {
    /// Where the op at fault is, if an op is.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::MissingPrefix { place, .. } | Self::NameClash { place, .. } | Self::Refused { place, .. } => {
                Some(place)
            }
            _ => None,
        }
    }
}
