//! A flag for each pass of the library.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use mirlo::Error;
use mirlo::transform::{Pass, Pipeline};

pub(super) const HEADING: &str = "Passes, which run in the order given";

/// The passes that were asked for, in order, each with its options.
pub(super) struct Passes(Vec<(&'static Pass, String)>);

impl Passes {
    pub(super) fn pipeline(&self) -> Result<Pipeline, Error> {
        Ok(self.0.iter().try_fold(Pipeline::new(), |pipeline, (pass, options)| pipeline.then(pass, options))?)
    }
}

impl Args for Passes {
    fn augment_args(command: Command) -> Command {
        command.args(mirlo::passes().map(|pass| {
            // Clap records the position of each value, but of a mere switch only the last.
            let flag = Arg::new(pass.name()).action(ArgAction::Append).num_args(0).default_missing_value("");
            let flag = flag.long(pass.name()).help(pass.summary()).help_heading(HEADING);
            match pass.options() {
                [] => flag,
                options => flag.num_args(..=1).require_equals(true).value_name("OPTIONS").help(format!(
                    "{}; options: {}",
                    pass.summary(),
                    options.join(", ")
                )),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Passes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mentions = |pass: &'static Pass| {
            let options = matches.get_many::<String>(pass.name()).into_iter().flatten();
            matches
                .indices_of(pass.name())
                .into_iter()
                .flatten()
                .zip(options.map(move |options| (pass, options.clone())))
        };
        let mut mentions: Vec<_> = mirlo::passes().flat_map(mentions).collect();
        mentions.sort_by_key(|&(position, _)| position);
        Ok(Self(mentions.into_iter().map(|(_, mention)| mention).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|passes| *self = passes)
    }
}
