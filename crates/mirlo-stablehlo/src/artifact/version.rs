//! The versions of StableHLO.

use std::fmt::{self, Display};
use std::str::FromStr;

use mirlo_core::Escaped;

use super::Error;

/// A version of StableHLO, such as `1.15.0`. What an artifact can hold depends only on the first two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    /// The first version with portable artifacts.
    pub const OLDEST: Self = Self::new(0, 9, 0);
    /// The newest version that mirlo knows.
    pub const NEWEST: Self = Self::new(1, 20, 0);

    /// The version with these numbers, whether or not there is one.
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    /// The version of MLIR's bytecode that its artifacts have.
    pub(crate) fn bytecode_version(self) -> u32 {
        match (self.major, self.minor) {
            (0, ..10) => 0,
            (0, ..12) => 1,
            (0, ..14) => 3,
            (0, 14) => 4,
            _ => 6,
        }
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split('.').map(|number| number.parse().ok().filter(|_| !number.starts_with('+')));
        match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[major, minor, patch]) => Ok(Self::new(major, minor, patch)),
            _ => Err(Error::BadVersion { version: Escaped(text.as_bytes()).to_string() }),
        }
    }
}
