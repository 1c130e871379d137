//! The translations of stablehlo-translate.

use clap::Args;
use mirlo::Error;

use super::{Job, TRANSLATION};

#[derive(Args)]
pub(super) struct StableHlo {
    /// Print a module as StableHLO text
    #[arg(long, help_heading = "StableHLO", group = TRANSLATION)]
    deserialize: bool,
}

impl StableHlo {
    pub(super) fn run(&self, job: &mut Job<'_>) -> Result<(), Error> {
        if self.deserialize {
            job.print(job.open()?)?;
        }
        Ok(())
    }
}
