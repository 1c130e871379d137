//! The passes that can be asked for by name.

use mirlo_core::{Ir, Op};

use crate::strip_debug_info;

const PASSES: &[Pass] = &[Pass {
    name: "strip-debuginfo",
    summary: "Make the location of every op and block argument unknown",
    run: strip_debug_info,
}];

/// A transformation with a name, which is that of mlir-opt's flag.
#[derive(Clone, Debug)]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    pub(crate) run: fn(&mut Ir, Op),
}

impl Pass {
    /// All passes, sorted by name.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        PASSES.iter()
    }

    /// The pass of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|pass| pass.name == name)
    }

    /// Its name, such as `strip-debuginfo`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &str {
        self.summary
    }
}
