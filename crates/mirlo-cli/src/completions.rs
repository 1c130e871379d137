//! `mirlo completions`.

use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;
use mirlo::Error;

use crate::{help, streams};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("For bash", "completions bash > ~/.local/share/bash-completion/completions/mirlo"),
    ("For zsh, in a folder of $fpath", "completions zsh > ~/.zfunc/_mirlo"),
    ("For fish", "completions fish > ~/.config/fish/completions/mirlo.fish"),
], ""))]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, mut command: Command) -> Result<ExitCode, Error> {
        // The generator panics if its stream fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "mirlo", &mut script);
        streams::print(&String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
    }
}
