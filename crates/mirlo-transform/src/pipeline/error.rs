//! Why a pipeline could not be made or run.

use mirlo_core::Escaped;

use crate::Failure;

/// Why a [`Pipeline`](crate::Pipeline) could not be made or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// The text of a pipeline, or of a pass's options, is malformed.
    #[error("expected {expected} after '{}'", Escaped(.read.as_bytes()))]
    #[non_exhaustive]
    Syntax {
        /// The text up to the mistake.
        read: String,
        /// What should have come next.
        expected: &'static str,
    },
    /// No pass has this name.
    #[error("there is no pass named {}; the passes are: {}", misspelt(.name, .known), .known.join(", "))]
    #[non_exhaustive]
    UnknownPass {
        /// What was asked for.
        name: String,
        /// The passes that there are.
        known: Vec<&'static str>,
    },
    /// A pass has no option of this name.
    #[error("the pass '{pass}' has no option {}; it has: {}", misspelt(.name, .known), .known.join(", "))]
    #[non_exhaustive]
    UnknownOption {
        /// The name of the pass.
        pass: &'static str,
        /// What was asked for.
        name: String,
        /// The options that it has.
        known: &'static [&'static str],
    },
    /// A pass failed.
    #[error("the pass '{pass}' failed")]
    #[non_exhaustive]
    Failed {
        /// The name of the pass.
        pass: &'static str,
        /// What it said.
        source: Failure,
    },
    /// The IR did not verify after a pass.
    #[error("the IR is not valid after the pass '{pass}'")]
    #[non_exhaustive]
    Invalid {
        /// The name of the pass.
        pass: &'static str,
        /// What the verifier found.
        source: mirlo_verify::Error,
    },
}

/// A name in quotes, and the known one that it is likeliest to stand for.
fn misspelt(name: &str, known: &[&str]) -> String {
    let hint = mirlo_verify::internal::nearest_name(name, known.iter().copied())
        .map(|near| format!(" (did you mean '{near}'?)"));
    format!("'{}'{}", Escaped(name.as_bytes()), hint.unwrap_or_default())
}
