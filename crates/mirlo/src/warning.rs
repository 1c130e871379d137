//! What a module's user should know, though nothing failed.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use mirlo_bytecode::UndecodedGroup;
use mirlo_bytecode::internal::Origin;
use mirlo_core::{Escaped, UndecodedKind};

use crate::Module;

/// Something about a [`Module`] that its user should know. `Display` shows it as `file: warning: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    file_name: String,
    message: String,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// Some bytecode was [not decoded](crate::Undecoded). It is written again as bytecode, but text has placeholders.
    Undecoded,
    /// Some ops break their rules, which may be because of what was not decoded. They are generic.
    Unverified,
    /// Locations were stripped, but bytecode that is written will still have the old ones in its tables.
    NamesRemain,
    /// Locations were stripped, but not inside the Triton kernels that the module calls.
    KernelNamesRemain,
    /// A pass erased no symbol, since undecoded bytecode may refer to any.
    SymbolsRemain,
    /// Weights were extracted, but the tables of bytecode keep the dense ones, since undecoded bytecode may refer to them.
    WeightsRemain,
    /// There were no weights to extract.
    NoWeights,
    /// Some ops are in the form of another release of MLIR. They are generic: no rule, view or fold applies to them.
    OtherRelease,
}

impl Warning {
    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// What it says, without the file's name.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.file_name, self.message)
    }
}

/// # Warnings
impl Module {
    /// What opening it and running passes on it had to say, in that order and each thing once.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn warn(&mut self, kind: WarningKind, message: impl Display) {
        let warning = Warning { kind, file_name: Escaped(&self.file_name).to_string(), message: message.to_string() };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn warn_of_undecoded(&mut self) {
        if self.root().find_undecoded().is_some() {
            let what = listed(mirlo_bytecode::undecoded(self));
            let message = format_args!("not decoded: {what}; text has 'undecoded<...>' there, and cannot be read back");
            self.warn(WarningKind::Undecoded, message);
            let names: BTreeSet<_> = self.misfits().map(|op| op.name().as_bytes()).collect();
            if !names.is_empty() && self.origin() == Origin::OWN {
                let names = some_of(names.into_iter());
                let message = format_args!("not valid as far as the file was decoded, so left generic: {names}");
                self.warn(WarningKind::Unverified, message);
            }
        }
    }

    pub(crate) fn warn_of_other_release(&mut self) {
        let names: BTreeSet<_> = self.ops_of_other_release().map(|op| op.name().as_bytes()).collect();
        if !names.is_empty() {
            let names = some_of(names.into_iter());
            let message =
                format_args!("not as MLIR 22 defines them, so left generic: {names}; retargeting converts them");
            self.warn(WarningKind::OtherRelease, message);
        }
    }

    /// Says what `pass`, which has run, could not do because of undecoded bytecode.
    #[cfg(feature = "transform")]
    pub(crate) fn warn_after(&mut self, pass: &str) {
        if pass == "strip-debuginfo" && self.calls_triton() {
            let message = "the module is not anonymous: its Triton kernels keep their locations and file names";
            self.warn(WarningKind::KernelNamesRemain, message);
        }
        match pass {
            "strip-debuginfo" if !mirlo_bytecode::undecoded(self).is_empty() => self.warn(
                WarningKind::NamesRemain,
                "the bytecode is not anonymous: its tables keep the old locations and file names, \
                 since what was not decoded may refer to them",
            ),
            "symbol-dce" | "inline" if self.root().find_undecoded().is_some() => self.warn(
                WarningKind::SymbolsRemain,
                format_args!("'{pass}' erases no symbol, since what was not decoded may refer to any"),
            ),
            _ => {}
        }
    }

    #[cfg(feature = "transform")]
    fn calls_triton(&self) -> bool {
        let has_calls =
            ["stablehlo.custom_call", "mhlo.custom_call"].iter().any(|name| self.find_op_name(name).is_some());
        let mut targets = self.walk().filter_map(|op| op.property("call_target_name")?.as_bytes());
        has_calls && targets.any(|target| matches!(target, b"__gpu$xla.gpu.triton" | b"triton_kernel_call"))
    }
}

/// As in `properties of 'a.b', 'a.c' and 2 more; types of 'a'`.
fn listed(groups: &[UndecodedGroup]) -> String {
    let parts = groups.chunk_by(|a, b| a.kind == b.kind).map(|groups| {
        let plural = if groups[0].kind == UndecodedKind::Properties { "" } else { "s" };
        format!("{}{plural} of {}", groups[0].kind, some_of(groups.iter().map(|group| &*group.owner)))
    });
    parts.collect::<Vec<_>>().join("; ")
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a [u8]>) -> String {
    const NAMED: usize = 3;
    let more = if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
    names.take(NAMED).map(|name| format!("'{:.80}'", Escaped(name))).collect::<Vec<_>>().join(", ") + &more
}
