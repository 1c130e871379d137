//! A flag for each pass of the library.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use mirlo::transform::Pass;

pub(super) const HEADING: &str = "Passes, which run in the order given";

/// The passes that were asked for, in order, and each as often as it was.
pub(super) struct Passes(Vec<&'static Pass>);

impl Passes {
    pub(super) fn iter(&self) -> impl Iterator<Item = &'static Pass> {
        self.0.iter().copied()
    }
}

impl Args for Passes {
    fn augment_args(command: Command) -> Command {
        command.args(Pass::all().map(|pass| {
            // Clap records the position of each value, but of a mere switch only the last.
            let flag = Arg::new(pass.name()).action(ArgAction::Append).num_args(0).default_missing_value("");
            flag.long(pass.name()).help(pass.summary()).help_heading(HEADING)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Passes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mentions =
            |pass: &'static Pass| matches.indices_of(pass.name()).into_iter().flatten().map(move |at| (at, pass));
        let mut mentions: Vec<_> = Pass::all().flat_map(mentions).collect();
        mentions.sort_by_key(|&(position, _)| position);
        Ok(Self(mentions.into_iter().map(|(_, pass)| pass).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|passes| *self = passes)
    }
}
