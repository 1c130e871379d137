//! Why a pipeline could not be made or run.

use mirlo_core::Escaped;

use crate::Pass;

/// Why a [`Pipeline`](crate::Pipeline) could not be made or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No pass has this name.
    #[error("there is no pass named '{}'; the passes are: {}", Escaped(.name.as_bytes()), pass_names())]
    #[non_exhaustive]
    UnknownPass {
        /// What was asked for.
        name: String,
    },
    /// The IR did not verify after a pass.
    #[error("the IR is not valid after the pass '{pass}'")]
    #[non_exhaustive]
    Invalid {
        /// The name of the pass.
        pass: String,
        /// What the verifier found.
        source: mirlo_verify::Error,
    },
}

fn pass_names() -> String {
    Pass::all().map(Pass::name).collect::<Vec<_>>().join(", ")
}
