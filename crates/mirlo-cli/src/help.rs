//! The end of each command's `--help`.

use clap::builder::{StyledStr, Styles};

use crate::style::{FAINT, paint};

/// Examples, each with what it is for and its arguments, and then a `note` unless that is empty.
pub(crate) fn examples(examples: &[(&str, &str)], note: &str) -> StyledStr {
    let heading = paint(*Styles::styled().get_header(), "Examples:");
    let examples = examples
        .iter()
        .map(|(purpose, arguments)| format!("\n  {}\n  mirlo {arguments}", paint(FAINT, format_args!("# {purpose}"))));
    format!("{heading}{}\n\n{note}", String::from_iter(examples)).trim_end().to_owned().into()
}

#[test]
fn each_command_has_examples_that_it_accepts() {
    let mut mirlo = crate::command(&crate::OptTool::new("opt"));
    mirlo.build();
    for command in mirlo.get_subcommands().filter(|command| command.get_name() != "help").chain([&mirlo]) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  mirlo ")));
        assert!(!examples.is_empty(), "'{command}' has no examples");
        for example in examples {
            let words = shlex::split(example).unwrap().into_iter().take_while(|word| word != "|" && word != ">");
            if let Err(error) = mirlo.clone().try_get_matches_from(words) {
                assert_eq!(error.kind(), clap::error::ErrorKind::DisplayHelp, "{example}\n{error}");
            }
        }
    }
}
