//! A flag for each pass.

use clap::{Arg, ArgAction, ArgMatches, Command};
use mirlo::Error;
use mirlo::transform::{Pass, Pipeline};

pub(super) const HEADING: &str = "Passes, which run in the order given";

const PIPELINE: &str = "pass-pipeline";

pub(super) fn with_flags(command: Command, passes: &[Pass]) -> Command {
    // Clap records the position of each value, but of a mere switch only the last.
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::Append).help_heading(HEADING);
    let mut passes = Vec::from_iter(passes);
    passes.sort_by_key(|pass| pass.name());
    let passes = passes.into_iter().map(|pass| {
        let flag = flag(pass.name()).num_args(0).default_missing_value("").help(pass.summary());
        match pass.options() {
            [] => flag,
            options => flag.num_args(..=1).require_equals(true).value_name("OPTIONS").help(format!(
                "{}; options: {}",
                pass.summary(),
                options.join(", ")
            )),
        }
    });
    let help = "Run these passes, which may be nested: 'builtin.module(inline,func.func(cse))'";
    command.args(passes).arg(flag(PIPELINE).short('p').value_name("PIPELINE").help(help))
}

/// The passes that were asked for, in order.
pub(super) fn pipeline(matches: &ArgMatches, passes: &[Pass]) -> Result<Pipeline, Error> {
    let mentions = |pass: Option<_>| {
        let name = pass.map_or(PIPELINE, Pass::name);
        let texts = matches.get_many::<String>(name).into_iter().flatten();
        matches.indices_of(name).into_iter().flatten().zip(texts.map(move |text| (pass, text)))
    };
    let mut mentions: Vec<_> = passes.iter().map(Some).chain([None]).flat_map(mentions).collect();
    mentions.sort_by_key(|&(position, _)| position);
    Ok(mentions.into_iter().try_fold(Pipeline::parse("", passes)?, |pipeline, (_, mention)| match mention {
        (Some(pass), options) => pipeline.then(pass, options),
        (None, text) => pipeline.then_parse(text),
    })?)
}
